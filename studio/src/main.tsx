import "./styles/index.css";
import "./app/app.css";
import { render } from "preact";
import { App } from "./app/App";
import { Navigation } from "./app/Navigation";
import { applyTheme } from "./app/theme";
import { Compiler } from "./compiler/Compiler";
import { OpenPack } from "./pack/OpenPack";

// If this fails, the loader says so.
void open();

async function open(): Promise<void> {
  applyTheme();

  const compiler = new Compiler(new OpenPack("", new Map()));
  const navigation = new Navigation(compiler, await compiler.ask({ type: "describe" }));
  await navigation.follow();

  render(<App navigation={navigation} />, document.getElementById("app") ?? document.body);
  document.getElementById("loading")?.remove();
}
