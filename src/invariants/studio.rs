//! What holds for any request of the Studio, and so for any edit of a form, on any pack.

use std::collections::HashSet;

use serde_json::{Value, json};

use super::sample::Sample;
use crate::author::edit;
use crate::studio::Studio;

/// Every request is answered, and no edit spoils a file that was TOML. Each line up to the first
/// form feed is a request, and the rest is parted as `Sample::of` says.
pub fn studio(text: &str) {
    let (requests, pack) = text.split_once('\x0c').unwrap_or((text, ""));
    let mut page = Page::default();
    let files = Sample::of(pack).0.into_iter();
    let files = files.map(|(path, text)| json!({ "path": path, "text": text }));
    page.take(&json!({ "write": Vec::from_iter(files), "remove": [] }));

    for request in requests.lines() {
        let answer = page.ask(request);
        if answer.get("sync").is_some() {
            page.sound.clear();
        }
        let Some(changed) = answer.get("edit") else {
            continue;
        };
        for (path, text) in written(changed) {
            let is_spoilt = page.sound.contains(path) && edit::read(text).is_err();
            assert!(!is_spoilt, "{request} gives {text}");
        }
        page.take(changed);
    }
}

#[derive(Default)]
struct Page {
    studio: Studio,
    /// The files that are known to be TOML.
    sound: HashSet<String>,
}

impl Page {
    fn ask(&mut self, request: &str) -> Value {
        serde_json::from_str(&self.studio.answer(request)).expect("an answer is JSON")
    }

    fn take(&mut self, changed: &Value) {
        let (write, remove) = (&changed["write"], &changed["remove"]);
        let sync = json!({ "type": "sync", "reset": false, "write": write, "remove": remove });
        assert_eq!(self.ask(&sync.to_string()), json!({ "sync": null }));

        self.sound
            .retain(|path| !list(remove).any(|gone| gone == path));
        for (path, text) in written(changed) {
            if path.ends_with(".toml") && edit::read(text).is_ok() {
                self.sound.insert(path.into());
            }
        }
    }
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

/// The path and the text of each file.
fn written(changed: &Value) -> impl Iterator<Item = (&str, &str)> {
    list(&changed["write"]).filter_map(|file| file["path"].as_str().zip(file["text"].as_str()))
}
