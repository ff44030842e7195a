//! Painting a map in the Studio.

use eemc::Studio;
use serde_json::{Value, json};

use crate::common::MANIFEST;

const FEN: &str = "[[hex_map]]\nname = \"The Fen\"\ngrid = \"\"\"\n  .  .  f\n  .  f  f\n  \"\"\"\n\
    legend = { \".\" = \"plains\", f = \"forest\" } # Mine.\nhex = [{ at = 302, name = \"Stump\" }]\n";

struct Page {
    studio: Studio,
    text: String,
}

impl Page {
    fn with(text: &str) -> Page {
        let mut page = Page {
            studio: Studio::default(),
            text: text.into(),
        };
        page.write(
            json!([{"path": "eem.toml", "text": MANIFEST}, {"path": "a.toml", "text": text}]),
        );
        page
    }

    fn ask(&mut self, request: Value) -> Value {
        serde_json::from_str(&self.studio.answer(&request.to_string())).unwrap()
    }

    fn write(&mut self, files: Value) {
        self.ask(json!({"type": "sync", "reset": false, "write": files, "remove": []}));
    }

    fn map(&mut self) -> Value {
        self.ask(json!({"type": "map", "place": place()}))["map"].take()
    }

    fn edit(&mut self, mut change: Value) -> Value {
        change["map"] = place();
        let answer = self.ask(json!({"type": "edit", "change": change}));
        if let Some(text) = answer["edit"]["write"][0]["text"].as_str() {
            self.text = text.into();
            self.write(answer["edit"]["write"].clone());
        }
        answer
    }
}

fn place() -> Value {
    json!({"file": "a.toml", "path": ["hex_map", 0]})
}

#[test]
fn a_map_with_faults_is_still_drawn() {
    let map = Page::with(&FEN.replace(".  f  f", "~  f")).map();
    assert_eq!((&map["columns"], &map["rows"]), (&json!(3), &json!(2)));
    assert_eq!(map["hexes"][2]["label"], "0301, Forest");
    assert_eq!(
        map["hexes"][5]["keyed"]["path"],
        json!(["hex_map", 0, "hex", 0])
    );
    assert_eq!(
        map["hexes"][0]["outline"]
            .as_str()
            .unwrap()
            .split(' ')
            .count(),
        6
    );

    let brushes = map["brushes"].as_array().unwrap();
    let water = brushes.iter().find(|it| it["label"] == "Water").unwrap();
    assert_eq!((brushes.len(), &water["letter"]), (13, &json!("A")));
}

#[test]
fn painting_changes_only_the_letters_and_the_legend() {
    let mut page = Page::with(FEN);
    page.edit(json!({"type": "paint", "hexes": ["0101", "0202"], "brush": "~"}));
    let expected = FEN
        .replace(".  .  f\n  .  f", "~  .  f\n  .  ~")
        .replace("\"forest\" }", "\"forest\", \"~\" = \"water\" }");
    assert_eq!(page.text, expected);

    let refused = page.edit(json!({"type": "paint", "hexes": ["0401"], "brush": "f"}));
    assert!(refused["refused"].as_str().unwrap().contains("no hex"));
}

#[test]
fn resizing_keeps_the_spacing_and_every_key() {
    let mut page = Page::with(FEN);
    page.edit(json!({"type": "resize", "columns": 4, "rows": 3}));
    assert!(
        page.text
            .contains("\n  .  .  f  .\n  .  f  f  .\n  .  .  .  .\n  \"\"\"")
    );
    page.edit(json!({"type": "resize", "columns": 3, "rows": 2}));
    assert_eq!(page.text, FEN);

    let refused = page.edit(json!({"type": "resize", "columns": 2, "rows": 2}));
    assert!(refused["refused"].as_str().unwrap().contains("0302"));
}

#[test]
fn a_new_map_is_sized_painted_and_keyed() {
    let mut page = Page::with("[[hex_map]]\nname = \"The Fen\"\n");
    assert_eq!(page.map()["hexes"], json!([]));
    page.edit(json!({"type": "resize", "columns": 3, "rows": 2}));
    page.edit(json!({"type": "paint", "hexes": ["0301"], "brush": "m"}));
    for _ in 0..2 {
        let keyed = page.edit(json!({"type": "keyHex", "at": "0201"}));
        assert_eq!(
            keyed["edit"]["select"]["path"],
            json!(["hex_map", 0, "hex", 0])
        );
    }
    assert!(
        page.text.contains("\"\"\"\n. . m\n. . .\n\"\"\""),
        "{}",
        page.text
    );
    assert_eq!(
        page.ask(json!({"type": "check"}))["check"]["faults"],
        json!([])
    );
}

#[test]
fn the_forms_fields_keep_a_map_sound() {
    let mut page = Page::with(&format!("{FEN}[[npc]]\nname = \"Bo\"\nhome = \"Stump\"\n"));
    for (path, value) in [
        (json!(["hex_map", 0, "hex", 0, "name"]), "Log"),
        (json!(["hex_map", 0, "legend", "f", "name"]), "Alders"),
        (json!(["hex_map", 0, "legend", ".", "terrain"]), "Hills"),
    ] {
        let place = json!({"file": "a.toml", "path": path});
        page.edit(json!({"type": "set", "place": place, "value": value}));
    }
    assert!(page.text.contains("home = \"Log\""), "{}", page.text);
    let legend = "{ \".\" = \"Hills\", f = { terrain = \"forest\", name = \"Alders\" } }";
    assert!(page.text.contains(legend), "{}", page.text);
}
