//! A stand-in for the page, which makes the Studio's requests as that does.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::Studio;

mod adventures;
mod fights;
mod forms;
mod maps;
mod pack;
mod tables;

struct Page {
    studio: Studio,
    files: BTreeMap<String, String>,
}

impl Page {
    fn with(content: &str) -> Page {
        let mut page = Page {
            studio: Studio::default(),
            files: BTreeMap::new(),
        };
        let mut files = page.ask(json!({ "type": "start", "name": "Soggy Fen" }));
        let content = json!({ "path": "a.toml", "text": content });
        files.as_array_mut().unwrap().push(content);
        page.take(&json!({ "write": files, "remove": [] }));
        page
    }

    fn answer(&mut self, request: &Value) -> Value {
        serde_json::from_str(&self.studio.answer(&request.to_string())).unwrap()
    }

    #[track_caller]
    fn ask(&mut self, request: Value) -> Value {
        let answer = self.answer(&request);
        assert!(answer["refused"].is_null(), "{request}: {answer}");
        answer[request["type"].as_str().unwrap()].clone()
    }

    #[track_caller]
    fn edit(&mut self, change: Value) -> Value {
        let changed = self.ask(json!({ "type": "edit", "change": change }));
        self.take(&changed);
        changed["select"].clone()
    }

    fn refusal(&mut self, change: Value) -> String {
        let answer = self.answer(&json!({ "type": "edit", "change": change }));
        answer["refused"].as_str().unwrap().into()
    }

    fn take(&mut self, changed: &Value) {
        let (write, remove) = (&changed["write"], &changed["remove"]);
        let text = |value: &Value| value.as_str().unwrap().to_owned();
        for file in write.as_array().unwrap() {
            self.files.insert(text(&file["path"]), text(&file["text"]));
        }
        for file in remove.as_array().unwrap() {
            self.files.remove(&text(file));
        }
        self.ask(json!({ "type": "sync", "reset": false, "write": write, "remove": remove }));
    }

    #[track_caller]
    fn set(&mut self, place: &Value, key: &str, value: Value) {
        self.edit(json!({ "type": "set", "place": below(place, json!(key)), "value": value }));
    }

    fn read(&mut self, place: &Value) -> Value {
        self.ask(json!({ "type": "read", "place": place }))
    }

    fn faults(&mut self) -> Vec<Value> {
        let report = self.ask(json!({ "type": "check" }));
        report["faults"].as_array().unwrap().clone()
    }

    /// Each row as its roll and its text.
    fn rows(&mut self, table: &Value) -> Vec<String> {
        let reading = self.read(table);
        let rows = reading["values"]["rows"].as_array().unwrap().iter();
        let text = |value: &Value| value.as_str().unwrap().to_owned();
        rows.map(|row| text(&row["roll"]) + " " + &text(&row["values"]["text"]))
            .collect()
    }
}

fn at(path: Value) -> Value {
    json!({ "file": "a.toml", "path": path })
}

fn below(place: &Value, step: Value) -> Value {
    let mut place = place.clone();
    place["path"].as_array_mut().unwrap().push(step);
    place
}

const EEL: &str = "# Keep me.\n[[adversary]]\nname = \"Eel\"   # and me\nlevel = \"1-4\"\n\
                   classes = \"G, b\"\nparley = 1\nattack = +1\ndefense = -1\ndread = \"1d6\"\n";

const FINDS: &str = "[[table]]\nname = \"Finds\"\ndie = \"d6\"\n\
                     rows.4-6 = \"An [[Eel]].\"\nrows.1-3 = { text = \"A boot.\" }\n";
