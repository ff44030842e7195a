// Runs the packaged extension, from the folder in EXTENSION, against stand-ins for VS Code and its language client.
const assert = require("node:assert/strict");
const Module = require("node:module");
const { test } = require("node:test");

test("the server follows the setting eemc.path", async (context) => {
  const events = [];
  let path = "";
  let changed;
  const vscode = {
    commands: { registerCommand() {} },
    window: { showErrorMessage: async (message) => void events.push(message) },
    workspace: {
      createFileSystemWatcher() {},
      getConfiguration: (section) => ({ get: (key) => ({ "eemc.path": path })[`${section}.${key}`] }),
      onDidChangeConfiguration: (listener) => (changed = listener),
    },
  };
  class LanguageClient {
    constructor(_id, _name, server) {
      this.line = [server.command, ...server.args].join(" ");
    }
    async start() {
      if (this.line.startsWith("missing")) throw new Error("ENOENT");
      events.push(`start ${this.line}`);
    }
    async dispose() {
      events.push(`stop ${this.line}`);
    }
  }
  const load = Module._load;
  context.mock.method(Module, "_load", (name, parent, ...rest) => {
    if (name === "vscode") return vscode;
    if (name !== "vscode-languageclient/node") return load(name, parent, ...rest);
    assert.ok(Module.createRequire(parent.filename).resolve(name).startsWith(process.env.EXTENSION));
    return { LanguageClient };
  });
  const change = (name, value) => {
    path = value;
    return changed({ affectsConfiguration: (asked) => asked === name });
  };

  const extension = require(process.env.EXTENSION);
  await extension.activate({ subscriptions: [] });
  await change("editor.fontSize", "");
  await change("eemc.path", "missing");
  await change("eemc.path", " /opt/my tools/eemc ");
  await extension.deactivate();
  assert.deepEqual(events, [
    "start eemc lsp",
    "stop eemc lsp",
    'Could not start "missing". Install eemc, or give its full path in the setting eemc.path.',
    "start /opt/my tools/eemc lsp",
    "stop /opt/my tools/eemc lsp",
  ]);
});
