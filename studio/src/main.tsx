import "./styles/index.css";
import "./app/app.css";
import { render } from "preact";
import { App } from "./app/App";
import { Navigation } from "./app/Navigation";
import { applyTheme } from "./app/theme";
import { Compiler } from "./compiler/Compiler";
import { messageOf } from "./compiler/errors";
import { OpenPack } from "./pack/OpenPack";

const loading = document.getElementById("loading");

open().catch((error: unknown) => {
  const message = document.createElement("p");
  message.role = "alert";
  message.textContent =
    `The Studio could not start: ${messageOf(error)} Your packs are untouched. ` +
    "It needs a current Chrome, Edge, Firefox or Safari, and the whole of its file.";
  loading?.querySelector("progress")?.replaceWith(message);
});

async function open(): Promise<void> {
  applyTheme();

  const compiler = new Compiler(new OpenPack("", new Map()));
  const navigation = new Navigation(compiler, await compiler.ask({ type: "describe" }));
  await navigation.follow();

  render(<App navigation={navigation} />, document.getElementById("app") ?? document.body);
  loading?.remove();
}
