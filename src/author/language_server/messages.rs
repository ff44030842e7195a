//! The envelopes of JSON-RPC.

use std::panic::{AssertUnwindSafe, catch_unwind};

use gen_lsp_types::{ErrorCodes, LspErrorCodes, MessageType};
use serde_json::{Value, json};

/// Why a message could not be acted on.
pub struct Failure {
    code: i32,
    pub message: String,
}

pub type Reply = Result<Value, Failure>;

impl Failure {
    pub fn new(code: impl Into<i32>, message: impl Into<String>) -> Failure {
        Failure {
            code: code.into(),
            message: message.into(),
        }
    }
}

impl From<serde_json::Error> for Failure {
    fn from(error: serde_json::Error) -> Failure {
        Failure::new(ErrorCodes::InvalidParams, error.to_string())
    }
}

/// A refusal, in words for the author.
impl From<String> for Failure {
    fn from(message: String) -> Failure {
        Failure::new(LspErrorCodes::RequestFailed, message)
    }
}

/// A bug in eemc fails one message, and not the author's whole sitting.
pub fn guarded<T>(work: impl FnOnce() -> Result<T, Failure>) -> Result<T, Failure> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| {
        let message = "eemc has a bug. The server's log says where.";
        Err(Failure::new(ErrorCodes::InternalError, message))
    })
}

pub fn response(id: &Value, answer: Reply) -> Value {
    let mut response = json!({ "jsonrpc": "2.0", "id": id });
    match answer {
        Ok(result) => response["result"] = result,
        Err(Failure { code, message }) => {
            response["error"] = json!({ "code": code, "message": message });
        }
    }
    response
}

pub fn notification(method: &str, params: Value) -> Value {
    let mut notification = json!({ "jsonrpc": "2.0", "method": method });
    notification["params"] = params;
    notification
}

/// A line for the editor's log.
pub fn log(message: &str) -> Value {
    let params = json!({ "type": MessageType::Warning, "message": message });
    notification("window/logMessage", params)
}

/// An error that the editor shows at once.
pub fn alert(message: &str) -> Value {
    let params = json!({ "type": MessageType::Error, "message": format!("eemc: {message}") });
    notification("window/showMessage", params)
}
