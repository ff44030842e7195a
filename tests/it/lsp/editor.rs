//! An editor in miniature, which talks to the real server.

use std::collections::BTreeMap;
use std::io::{BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};

use lsp_server::{Message, Notification, Request, ResponseError};
use serde_json::{Value, json};
use url::Url;

use crate::common::Scratch;

pub struct Editor {
    pub scratch: Scratch,
    pub server: Child,
    output: BufReader<ChildStdout>,
    /// By URI.
    buffers: BTreeMap<String, String>,
    shown: BTreeMap<String, Vec<Value>>,
    /// The URI of each publication so far.
    pub published: Vec<String>,
}

impl Editor {
    pub fn new(scratch: Scratch) -> Editor {
        Editor::knowing(scratch, json!({})).0
    }

    /// Also returns what the server offers to an editor with these capabilities.
    pub fn knowing(scratch: Scratch, capabilities: Value) -> (Editor, Value) {
        let mut server = scratch
            .command(&["lsp", "--stdio"])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let output = BufReader::new(server.stdout.take().unwrap());
        let mut editor = Editor {
            scratch,
            server,
            output,
            buffers: BTreeMap::new(),
            shown: BTreeMap::new(),
            published: Vec::new(),
        };
        let mut result = editor
            .request("initialize", json!({ "capabilities": capabilities }))
            .unwrap();
        editor.notify("initialized", json!({}));
        (editor, result["capabilities"].take())
    }

    pub fn uri(&self, name: &str) -> String {
        Url::from_file_path(self.scratch.path(name)).unwrap().into()
    }

    pub fn send_raw(&mut self, body: &str) {
        write!(
            self.server.stdin.as_mut().unwrap(),
            "Content-Length: {}\r\n\r\n{body}",
            body.len()
        )
        .unwrap();
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send_raw(&json!(Notification::new(method.into(), params)).to_string());
    }

    pub fn request(&mut self, method: &str, params: Value) -> Result<Value, ResponseError> {
        self.send_raw(&json!(Request::new(7.into(), method.into(), params)).to_string());
        loop {
            match Message::read(&mut self.output)
                .unwrap()
                .expect("the server has ended")
            {
                Message::Response(response) => return response.response_result,
                Message::Notification(Notification { method, params })
                    if method.ends_with("publishDiagnostics") =>
                {
                    let uri = params["uri"].as_str().unwrap().to_owned();
                    self.shown.insert(
                        uri.clone(),
                        params["diagnostics"].as_array().unwrap().clone(),
                    );
                    self.published.push(uri);
                }
                _ => {}
            }
        }
    }

    /// Opens the file if need be, and replaces its text without saving.
    pub fn type_in(&mut self, name: &str, text: &str) {
        self.set(self.uri(name), text.into());
    }

    fn set(&mut self, uri: String, text: String) {
        match self.buffers.insert(uri.clone(), text.clone()) {
            None => self.notify(
                "textDocument/didOpen",
                json!({ "textDocument": { "uri": uri, "text": text } }),
            ),
            Some(_) => self.notify(
                "textDocument/didChange",
                json!({ "textDocument": { "uri": uri }, "contentChanges": [{ "text": text }] }),
            ),
        }
    }

    pub fn text(&self, name: &str) -> String {
        self.text_at(&self.uri(name))
    }

    fn text_at(&self, uri: &str) -> String {
        let saved =
            || std::fs::read_to_string(Url::parse(uri).unwrap().to_file_path().unwrap()).unwrap();
        self.buffers.get(uri).cloned().unwrap_or_else(saved)
    }

    pub fn diagnostics(&mut self, name: &str) -> Vec<Value> {
        // Any answer comes after the diagnostics of all earlier edits.
        self.request("workspace/symbol", json!({ "query": "no such name" }))
            .unwrap();
        self.shown.get(&self.uri(name)).cloned().unwrap_or_default()
    }

    /// Each fault as its code and the text that it marks.
    pub fn faults(&mut self, name: &str) -> Vec<String> {
        let text = self.text(name);
        let marked = |fault: &Value| {
            format!(
                "{} {}",
                fault["code"].as_str().unwrap(),
                &text[bytes(&text, &fault["range"])]
            )
        };
        self.diagnostics(name).iter().map(marked).collect()
    }

    /// Types `marked`, and asks at its `‸`.
    pub fn ask(
        &mut self,
        method: &str,
        name: &str,
        marked: &str,
        mut params: Value,
    ) -> Result<Value, ResponseError> {
        let (before, after) = marked.split_once('‸').unwrap();
        self.type_in(name, &[before, after].concat());
        let column = before.rsplit('\n').next().unwrap().encode_utf16().count();
        params["textDocument"] = json!({ "uri": self.uri(name) });
        params["position"] = json!({ "line": before.matches('\n').count(), "character": column });
        self.request(&format!("textDocument/{method}"), params)
    }

    pub fn actions(&mut self, name: &str, range: &Value, kind: &str) -> Vec<Value> {
        let params = json!({ "textDocument": { "uri": self.uri(name) }, "range": range, "context": { "only": [kind] } });
        self.request("textDocument/codeAction", params)
            .unwrap()
            .as_array()
            .unwrap()
            .clone()
    }

    /// Takes the first quick fix of the first fault.
    pub fn quick_fix(&mut self, name: &str) {
        let fault = self.diagnostics(name).remove(0);
        let actions = self.actions(name, &fault["range"], "quickfix");
        self.apply(
            &actions
                .first()
                .unwrap_or_else(|| panic!("no fix for {fault}"))["edit"],
        );
    }

    pub fn apply(&mut self, edit: &Value) {
        for (uri, edits) in edit["changes"].as_object().unwrap() {
            let text = edited(&self.text_at(uri), edits.as_array().unwrap());
            self.set(uri.clone(), text);
        }
    }

    /// Each location as its file's name and the text that it marks.
    pub fn places(&self, locations: &Value) -> Vec<String> {
        let place = |location: &Value| {
            let uri = location["uri"].as_str().unwrap();
            let text = self.text_at(uri);
            format!(
                "{} {}",
                uri.rsplit('/').next().unwrap(),
                &text[bytes(&text, &location["range"])]
            )
        };
        locations
            .as_array()
            .into_iter()
            .flatten()
            .map(place)
            .collect()
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        // Waiting closes the server's input, which ends it.
        self.server.wait().unwrap();
    }
}

pub fn bytes(text: &str, range: &Value) -> std::ops::Range<usize> {
    let offset = |position: &Value| {
        let number = |key: &str| position[key].as_u64().unwrap() as usize;
        let start: usize = text
            .split_inclusive('\n')
            .take(number("line"))
            .map(str::len)
            .sum();
        let units: Vec<u16> = text[start..]
            .encode_utf16()
            .take(number("character"))
            .collect();
        start + String::from_utf16(&units).unwrap().len()
    };
    offset(&range["start"])..offset(&range["end"])
}

/// `edits` are in order.
pub fn edited(text: &str, edits: &[Value]) -> String {
    let mut result = text.to_owned();
    for edit in edits.iter().rev() {
        result.replace_range(
            bytes(text, &edit["range"]),
            edit["newText"].as_str().unwrap(),
        );
    }
    result
}
