//! The language server, without a transport: a JSON-RPC message in, and messages out.
//! The answers come from `ide`.

mod actions;
mod documents;
mod messages;
mod question;
mod requests;
mod uri;
mod workspace;

use gen_lsp_types::ErrorCodes;
use serde_json::{Value, json};

use crate::base::files::Files;
use crate::compile::pipeline::{Analysis, Input};
use documents::Documents;
pub use messages::log;
use messages::{Failure, Reply, guarded, notification, response};
use question::Packs;
use workspace::OpenPacks;

/// Follows an editor's open files, and compiles the packs that they are in.
#[derive(Default)]
pub struct LanguageServer {
    stage: Stage,
    /// Whether the editor can be asked to watch files.
    can_watch: bool,
    workspace: OpenPacks,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Stage {
    #[default]
    New,
    Running,
    ShutDown,
    Exited(i32),
}

impl LanguageServer {
    /// Returns the messages to send. An edit is only noted, until a request or [`Self::catch_up`].
    pub fn handle(&mut self, message: &Value, files: &dyn Files) -> Vec<Value> {
        let Some(method) = message["method"].as_str() else {
            return Vec::new();
        };
        let params = &message["params"];
        let Some(id) = message.get("id") else {
            return Vec::from_iter(self.note(method, params));
        };

        let mut messages = self.catch_up(files);
        messages.push(response(id, guarded(|| self.answer(method, params, files))));
        messages
    }

    /// Compiles what has changed, and returns its faults. This is for when no message is waiting.
    pub fn catch_up(&mut self, files: &dyn Files) -> Vec<Value> {
        self.workspace.refresh(files)
    }

    /// What the process should end with, once the editor has said `exit`.
    pub fn exit_status(&self) -> Option<i32> {
        match self.stage {
            Stage::Exited(status) => Some(status),
            _ => None,
        }
    }

    fn note(&mut self, method: &str, params: &Value) -> Option<Value> {
        match (self.stage, method) {
            (stage, "exit") => {
                self.stage = Stage::Exited(i32::from(stage != Stage::ShutDown));
                None
            }
            (Stage::Running, "initialized") if self.can_watch => Some(request_to_watch()),
            (Stage::Running, _) => {
                let failure = guarded(|| self.workspace.note(method, params)).err()?;
                Some(log(&format!("{method}: {}", failure.message)))
            }
            _ => None,
        }
    }

    fn answer(&mut self, method: &str, params: &Value, files: &dyn Files) -> Reply {
        match (self.stage, method) {
            (Stage::New, "initialize") => Ok(self.initialize(params)),
            (Stage::New, _) => Err(Failure::new(
                ErrorCodes::ServerNotInitialized,
                "`initialize` comes first",
            )),
            (Stage::Running, "shutdown") => {
                self.stage = Stage::ShutDown;
                Ok(Value::Null)
            }
            (Stage::Running, _) => {
                let packs = Packs {
                    analyses: self.workspace.analyses().collect(),
                    documents: &self.workspace.documents,
                    saved: files,
                };
                requests::answer(&packs, method, params)
            }
            (Stage::ShutDown | Stage::Exited(_), _) => Err(Failure::new(
                ErrorCodes::InvalidRequest,
                "the server has shut down",
            )),
        }
    }

    fn initialize(&mut self, params: &Value) -> Value {
        let watching = &params["capabilities"]["workspace"]["didChangeWatchedFiles"];
        self.can_watch = watching["dynamicRegistration"] == true;
        self.stage = Stage::Running;

        self.workspace.touch(&params["rootUri"]);
        for folder in params["workspaceFolders"].as_array().into_iter().flatten() {
            self.workspace.touch(&folder["uri"]);
        }
        introduction(params)
    }
}

/// Answers for a host that compiles its one pack itself, and so has no use for notifications.
/// Nothing is kept between messages, so the editor asks for the faults: `textDocument/diagnostic`.
pub fn answer_alone(
    message: &Value,
    input: &Input,
    analysis: &Analysis,
    files: &dyn Files,
) -> Vec<Value> {
    let (Some(id), Some(method)) = (message.get("id"), message["method"].as_str()) else {
        return Vec::new();
    };
    let params = &message["params"];

    let answer = match method {
        "initialize" => {
            let mut result = introduction(params);
            result["capabilities"]["diagnosticProvider"] =
                json!({ "interFileDependencies": true, "workspaceDiagnostics": false });
            Ok(result)
        }
        "shutdown" => Ok(Value::Null),
        _ => {
            let mut documents = Documents::default();
            if let Some(uri) = params["textDocument"]["uri"].as_str() {
                documents.learn_spelling(uri);
            }
            let packs = Packs {
                analyses: vec![(input, analysis)],
                documents: &documents,
                saved: files,
            };
            guarded(|| requests::answer(&packs, method, params))
        }
    };
    vec![response(id, answer)]
}

/// The answer to `initialize`. An option is given only to an editor that says it knows it.
fn introduction(params: &Value) -> Value {
    let mut capabilities = json!({
        "positionEncoding": "utf-16",
        // Whole texts: a message that is lost or garbled is then made good by the next.
        "textDocumentSync": { "openClose": true, "change": 1, "save": true },
        "completionProvider": { "triggerCharacters": ["[", "\""] },
        "hoverProvider": true,
        "definitionProvider": true,
        "referencesProvider": true,
        "renameProvider": true,
        "codeActionProvider": true,
        "documentFormattingProvider": true,
        "documentSymbolProvider": true,
        "workspaceSymbolProvider": true,
    });

    let known = &params["capabilities"]["textDocument"];
    if known["rename"]["prepareSupport"] == true {
        capabilities["renameProvider"] = json!({ "prepareProvider": true });
    }
    if known["codeAction"]["codeActionLiteralSupport"].is_object() {
        let kinds = [actions::QUICK_FIX, actions::FIX_ALL];
        capabilities["codeActionProvider"] = json!({ "codeActionKinds": kinds });
    }
    json!({
        "serverInfo": { "name": "eemc", "version": env!("CARGO_PKG_VERSION") },
        "capabilities": capabilities,
    })
}

fn request_to_watch() -> Value {
    let watch = json!({
        "id": "files",
        "method": "workspace/didChangeWatchedFiles",
        "registerOptions": { "watchers": [{ "globPattern": "**/*" }] },
    });
    let mut request = notification(
        "client/registerCapability",
        json!({ "registrations": [watch] }),
    );
    request["id"] = 1.into();
    request
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::author::fix::diagnosed;
    use crate::base::files::Memory;

    #[test]
    fn a_pack_in_memory_is_answered_for_without_any_greeting() {
        let root = uri::path_of("file:///pack").unwrap();
        let manifest = "[pack]\nid = \"p\"\nname = \"P\"\nversion = \"1.0.0\"";
        let content = "[[condition]]\nname = \"Damp\"\ndescription = \"[[Nobody]]\"";
        let files = Memory::of(&root, [("eem.toml", manifest), ("a,b.toml", content)]);
        let input = Input::Pack(root);
        let analysis = diagnosed(&input, &files, None).unwrap();

        let uri = "file:///pack/a%2Cb.toml";
        let ask = |method: &str| {
            let params = json!({
                "textDocument": { "uri": uri },
                "position": { "line": 1, "character": 9 },
                "newName": "Wet",
            });
            let message = json!({ "id": 1, "method": method, "params": params });
            answer_alone(&message, &input, &analysis, &files)[0]["result"].take()
        };
        let faults = ask("textDocument/diagnostic");
        assert_eq!(faults["items"][0]["code"], "unknown-reference");
        let renamed = ask("textDocument/rename");
        assert_eq!(renamed["changes"][uri][0]["newText"], "\"Wet\"");
    }
}
