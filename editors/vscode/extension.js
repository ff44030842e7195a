// Starts `eemc lsp`, which does all the work.
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/** @type {LanguageClient | undefined} */
let client;
/** Restarts wait for each other, so that two servers never run at once. */
let restarts = Promise.resolve();

async function stop() {
  const running = client;
  client = undefined;
  // A server that has hung cannot stop in good order, and the client then ends it.
  await running?.dispose().catch(console.error);
}

/** @param {string} command */
async function offerSetting(command) {
  const message = `Could not start "${command}". Install eemc, or give its full path in the setting eemc.path.`;
  if (await vscode.window.showErrorMessage(message, "Open the setting")) {
    await vscode.commands.executeCommand("workbench.action.openSettings", "eemc.path");
  }
}

/** @param {vscode.FileSystemWatcher} fileEvents */
async function start(fileEvents) {
  const command = vscode.workspace.getConfiguration("eemc").get("path", "").trim() || "eemc";
  // By file name, since VS Code knows TOML as a language only through other extensions.
  const documentSelector = [{ scheme: "file", pattern: "**/*.{toml,md}" }];
  const options = { documentSelector, synchronize: { fileEvents } };
  const starting = new LanguageClient("eemc", "eemc", { command, args: ["lsp"] }, options);
  try {
    await starting.start();
    client = starting;
  } catch {
    void offerSetting(command);
  }
}

/** @param {vscode.ExtensionContext} context */
exports.activate = (context) => {
  // Pictures, templates and whole folders bear on a pack's faults too.
  const watcher = vscode.workspace.createFileSystemWatcher("**/*");
  const restart = () => (restarts = restarts.then(stop).then(() => start(watcher)));
  context.subscriptions.push(
    watcher,
    vscode.commands.registerCommand("eemc.restart", restart),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("eemc.path") && restart()),
  );
  return restart();
};

exports.deactivate = () => restarts.then(stop);
