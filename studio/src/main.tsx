import "./styles/index.css";
import { Compiler } from "./compiler/Compiler";
import { OpenPack } from "./pack/OpenPack";

const compiler = new Compiler(new OpenPack("example", new Map()));
void compiler.ask({ type: "describe" }).then((description) => {
  document.title = description.version;
});
