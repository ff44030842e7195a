//! The language server: the protocol, over standard input and output. The answers come from `ide`.

mod actions;
mod documents;
mod requests;
mod workspace;

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, Receiver, TryRecvError};

use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use serde_json::{Value, json};

use workspace::Workspace;

/// Why a message could not be acted on.
struct Failure(ErrorCode, String);

impl From<serde_json::Error> for Failure {
    fn from(error: serde_json::Error) -> Failure {
        Failure(ErrorCode::InvalidParams, error.to_string())
    }
}

/// A refusal, in words for the author.
impl From<String> for Failure {
    fn from(message: String) -> Failure {
        Failure(ErrorCode::RequestFailed, message)
    }
}

/// A bug in eemc fails one message, and not the author's whole sitting.
fn guarded<T>(work: impl FnOnce() -> Result<T, Failure>) -> Result<T, Failure> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| {
        Err(Failure(
            ErrorCode::InternalError,
            "eemc has a bug. The server's log says where.".into(),
        ))
    })
}

fn send(message: impl Into<Message>) -> io::Result<()> {
    message.into().write(&mut io::stdout().lock())
}

fn log(message: &str) -> io::Result<()> {
    send(Notification::new(
        "window/logMessage".into(),
        json!({ "type": 2, "message": message }),
    ))
}

/// Reads ahead without bound, so that all the edits made during a compilation are seen before the next.
fn incoming() -> Receiver<io::Result<Message>> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        while let Some(read) = Message::read(&mut io::stdin().lock()).transpose() {
            let is_last = read
                .as_ref()
                .is_err_and(|error| error.kind() != io::ErrorKind::InvalidData);
            if sender.send(read).is_err() || is_last {
                break;
            }
        }
    });
    receiver
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Stage {
    #[default]
    New,
    Running,
    ShutDown,
}

#[derive(Default)]
struct Server {
    stage: Stage,
    /// Whether the editor can be asked to watch files.
    can_watch: bool,
    workspace: Workspace,
}

/// Runs until the editor says `exit`, or goes away.
pub fn serve() -> io::Result<()> {
    let (incoming, mut server) = (incoming(), Server::default());
    loop {
        let next = match incoming.try_recv() {
            Err(TryRecvError::Empty) => {
                server.catch_up()?;
                incoming.recv().ok()
            }
            ready => ready.ok(),
        };
        match next {
            None => return server.catch_up(),
            Some(Ok(Message::Notification(note))) if note.method == "exit" => {
                // The protocol sets this status, which no other failure of a command has.
                std::process::exit(i32::from(server.stage != Stage::ShutDown));
            }
            Some(Ok(Message::Notification(note))) => server.note(note)?,
            Some(Ok(Message::Request(Request { id, method, params }))) => {
                server.catch_up()?;
                send(match guarded(|| server.answer(&method, params)) {
                    Ok(result) => Response::new_ok(id, result),
                    Err(Failure(code, message)) => Response::new_err(id, code as i32, message),
                })?;
            }
            Some(Ok(Message::Response(_))) => {}
            Some(Err(error)) => log(&crate::base::words::shortened(&error.to_string(), 300))?,
        }
    }
}

impl Server {
    fn catch_up(&mut self) -> io::Result<()> {
        self.workspace.refresh().into_iter().try_for_each(send)
    }

    fn note(&mut self, Notification { method, params }: Notification) -> io::Result<()> {
        if self.stage != Stage::Running {
            return Ok(());
        } else if method == "initialized" && self.can_watch {
            let watch = json!({
                "id": "files",
                "method": "workspace/didChangeWatchedFiles",
                "registerOptions": { "watchers": [{ "globPattern": "**/*" }] },
            });
            return send(Request::new(
                1.into(),
                "client/registerCapability".into(),
                json!({ "registrations": [watch] }),
            ));
        }
        guarded(|| self.workspace.note(&method, params))
            .or_else(|Failure(_, why)| log(&format!("{method}: {why}")))
    }

    fn answer(&mut self, method: &str, params: Value) -> Result<Value, Failure> {
        match (self.stage, method) {
            (Stage::New, "initialize") => Ok(self.initialize(&params)),
            (Stage::New, _) => Err(Failure(
                ErrorCode::ServerNotInitialized,
                "`initialize` comes first".into(),
            )),
            (Stage::ShutDown, _) => Err(Failure(
                ErrorCode::InvalidRequest,
                "the server has shut down".into(),
            )),
            (Stage::Running, "shutdown") => {
                self.stage = Stage::ShutDown;
                Ok(Value::Null)
            }
            (Stage::Running, _) => requests::answer(&self.workspace, method, params),
        }
    }

    fn initialize(&mut self, params: &Value) -> Value {
        self.stage = Stage::Running;
        self.can_watch = params["capabilities"]["workspace"]["didChangeWatchedFiles"]["dynamicRegistration"]
            == true;
        let folders = params["workspaceFolders"]
            .as_array()
            .into_iter()
            .flatten()
            .map(|folder| &folder["uri"]);
        folders
            .chain([&params["rootUri"]])
            .filter_map(Value::as_str)
            .for_each(|uri| self.workspace.touch(uri));
        json!({
            "serverInfo": { "name": "eemc", "version": env!("CARGO_PKG_VERSION") },
            "capabilities": {
                "positionEncoding": "utf-16",
                // Whole texts: a message that is lost or garbled is then made good by the next.
                "textDocumentSync": { "openClose": true, "change": 1, "save": true },
                "completionProvider": { "triggerCharacters": ["[", "\""] },
                "hoverProvider": true,
                "definitionProvider": true,
                "referencesProvider": true,
                "renameProvider": { "prepareProvider": true },
                "codeActionProvider": { "codeActionKinds": [actions::QUICK_FIX, actions::FIX_ALL] },
                "documentSymbolProvider": true,
                "workspaceSymbolProvider": true,
            },
        })
    }
}
