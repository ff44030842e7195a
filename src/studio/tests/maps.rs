//! Painting a hex map.

use serde_json::{Value, json};

use super::{Page, at};

const FEN: &str = "[[hex_map]]\nname = \"The Fen\"\ngrid = \"\"\"\n  .  .  f\n  .  f  f\n  \"\"\"\n\
    legend = { \".\" = \"plains\", f = \"forest\" } # Mine.\nhex = [{ at = 302, name = \"Stump\" }]\n";

fn place() -> Value {
    at(json!(["hex_map", 0]))
}

fn on_map(mut change: Value) -> Value {
    change["map"] = place();
    change
}

impl Page {
    fn map(&mut self) -> Value {
        self.ask(json!({"type": "map", "place": place()}))
    }

    fn text(&self) -> &str {
        &self.files["a.toml"]
    }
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
    page.edit(on_map(
        json!({"type": "paint", "hexes": ["0101", "0202"], "brush": "~"}),
    ));
    let expected = FEN
        .replace(".  .  f\n  .  f", "~  .  f\n  .  ~")
        .replace("\"forest\" }", "\"forest\", \"~\" = \"water\" }");
    assert_eq!(page.text(), expected);

    let refused = page.refusal(on_map(
        json!({"type": "paint", "hexes": ["0401"], "brush": "f"}),
    ));
    assert!(refused.contains("no hex"));
}

#[test]
fn resizing_keeps_the_spacing_and_every_key() {
    let mut page = Page::with(FEN);
    page.edit(on_map(json!({"type": "resize", "columns": 4, "rows": 3})));
    assert!(
        page.text()
            .contains("\n  .  .  f  .\n  .  f  f  .\n  .  .  .  .\n  \"\"\"")
    );
    page.edit(on_map(json!({"type": "resize", "columns": 3, "rows": 2})));
    assert_eq!(page.text(), FEN);

    let refused = page.refusal(on_map(json!({"type": "resize", "columns": 2, "rows": 2})));
    assert!(refused.contains("0302"));
}

#[test]
fn a_new_map_is_sized_painted_and_keyed() {
    let mut page = Page::with("[[hex_map]]\nname = \"The Fen\"\n");
    assert_eq!(page.map()["hexes"], json!([]));
    page.edit(on_map(json!({"type": "resize", "columns": 3, "rows": 2})));
    page.edit(on_map(
        json!({"type": "paint", "hexes": ["0301"], "brush": "m"}),
    ));
    for _ in 0..2 {
        let keyed = page.edit(on_map(json!({"type": "keyHex", "at": "0201"})));
        assert_eq!(keyed["path"], json!(["hex_map", 0, "hex", 0]));
    }
    assert!(
        page.text().contains("\"\"\"\n. . m\n. . .\n\"\"\""),
        "{}",
        page.text()
    );
    assert_eq!(page.faults(), [] as [Value; 0]);
}

#[test]
fn the_forms_fields_keep_a_map_sound() {
    let mut page = Page::with(&format!("{FEN}[[npc]]\nname = \"Bo\"\nhome = \"Stump\"\n"));
    for (path, value) in [
        (json!(["hex_map", 0, "hex", 0, "name"]), "Log"),
        (json!(["hex_map", 0, "legend", "f", "name"]), "Alders"),
        (json!(["hex_map", 0, "legend", ".", "terrain"]), "Hills"),
    ] {
        page.edit(json!({"type": "set", "place": at(path), "value": value}));
    }
    assert!(page.text().contains("home = \"Log\""), "{}", page.text());
    let legend = "{ \".\" = \"Hills\", f = { terrain = \"forest\", name = \"Alders\" } }";
    assert!(page.text().contains(legend), "{}", page.text());
}
