//! An editor's questions about the areas of a location.

use serde_json::json;

use super::editor::{Editor, edited};
use super::fen;

const MILL: &str = r#"[[location]]
name = "The Mill"
[[location.area]]
name = "Porch"
text = "See [[#Loft]]."
exits = ["Loft", 2]
[[location.area]]
name = "Loft"
text = "Sacks."
[[npc]]
name = "Bo"
home = "The Mill#Loft"
"#;

fn mill() -> Editor {
    let mut editor = fen();
    editor.type_in("mill.toml", MILL);
    editor
}

#[test]
fn areas_skills_and_stats_are_completed() {
    let mut editor = mill();
    let hut = "[[location]]\nname = \"Hut\"\n[[location.area]]\nname = \"Attic\"\n\
               [[location.area]]\nname = \"Door\"\n";
    let pc = "[[character]]\nname = \"Nettle\"\n";
    for (name, head, typed, label, result) in [
        (
            "intro.md",
            "",
            "[[The Mill#L‸",
            "The Mill#Loft",
            "[[The Mill#Loft]]",
        ),
        (
            "a.toml",
            "[[npc]]\n",
            "home = \"‸\"",
            "The Mill#Porch",
            "home = \"The Mill#Porch\"",
        ),
        (
            "a.toml",
            "[[npc]]\n",
            "stats = \"B‸ (L1-G)\"",
            "Bog Eel",
            "stats = \"Bog Eel (L1-G)\"",
        ),
        (
            "a.toml",
            hut,
            "exits = [\"‸\"]",
            "Attic",
            "exits = [\"Attic\"]",
        ),
        (
            "a.toml",
            hut,
            "exits = [{ to = \"‸\" }]",
            "Attic",
            "exits = [{ to = \"Attic\" }]",
        ),
        (
            "a.toml",
            pc,
            "skills = { ‸ }",
            "Punting",
            "skills = { Punting =  }",
        ),
    ] {
        let typed = format!("{head}{typed}");
        let offers = editor.ask("completion", name, &typed, json!({})).unwrap();
        let mut offers = offers["items"].as_array().unwrap().iter();
        let offer = offers.find(|offer| offer["label"] == label).expect(&typed);
        let text = edited(&editor.text(name), &[offer["textEdit"].clone()]);
        assert_eq!(text, format!("{head}{result}"));
    }
}

#[test]
fn each_half_of_a_link_leads_to_its_own_definition() {
    let mut editor = mill();
    for (typed, line) in [("[[The M‸ill#Loft]]", 1), ("[[The Mill#Lo‸ft]]", 7)] {
        let found = editor.ask("definition", "intro.md", typed, json!({}));
        assert_eq!(found.unwrap()[0]["range"]["start"]["line"], line);
    }

    let hover = editor.ask("hover", "intro.md", "[[The Mill#Lo‸ft]]", json!({}));
    let shown = hover.unwrap()["contents"]["value"].to_string();
    assert!(
        shown.contains("Sacks.") && !shown.contains("See "),
        "{shown}"
    );
}

#[test]
fn renaming_an_area_or_its_location_mends_exits_homes_and_links() {
    let mut editor = mill();
    for (typed, name, result) in [
        (
            "[[The Mill#Lo‸ft]], [[The Mill#2]]",
            "Attic",
            "[[The Mill#Attic]], [[The Mill#2]]",
        ),
        ("[[The Mi‸ll#attic]]", "Old Mill", "[[Old Mill#attic]]"),
    ] {
        let edit = editor.ask("rename", "intro.md", typed, json!({ "newName": name }));
        editor.apply(&edit.unwrap());
        assert_eq!(editor.text("intro.md"), result);
    }
    let expected = MILL
        .replace("Loft", "Attic")
        .replace("The Mill", "Old Mill")
        .replace("Mill\"\n", "Mill\"\nid = \"the-mill\"\n")
        .replace("Attic\"\ntext", "Attic\"\nid = \"loft\"\ntext");
    assert_eq!(editor.text("mill.toml"), expected);
    assert_eq!(editor.faults("mill.toml"), [""; 0]);

    let taken = json!({ "newName": "porch" });
    let refusal = editor.ask("rename", "intro.md", "[[Old Mill#At‸tic]]", taken);
    assert!(refusal.unwrap_err().message.contains("stands for an area"));
}
