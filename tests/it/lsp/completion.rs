use serde_json::{Value, json};

use super::editor::{Editor, edited};
use super::fen;

fn offers(editor: &mut Editor, name: &str, marked: &str) -> Vec<Value> {
    editor.ask("completion", name, marked, json!({})).unwrap()["items"]
        .as_array()
        .unwrap()
        .clone()
}

#[test]
fn a_choice_gives_the_text_that_was_meant() {
    let mut editor = fen();
    for (name, head, typed, label, result) in [
        ("a.toml", "", "[[adv‸]]", "adversary", "[[adversary]]"),
        ("a.toml", "", "‸", "item", "[[item]]"),
        (
            "a.toml",
            "[[adversary]]\n",
            "[[adversary.‸",
            "adversary.ability",
            "[[adversary.ability]]",
        ),
        (
            "a.toml",
            "[[adversary]]\r\n",
            "dr‸\r\n",
            "dread",
            "dread = \r\n",
        ),
        ("a.toml", "[[adversary]]\n", "d‸r = 1", "dread", "dread = 1"),
        (
            "a.toml",
            "[[adversary]]\nsize = [\n[[adversary.ability]]\n",
            "‸",
            "only",
            "only = ",
        ),
        (
            "a.toml",
            "[[adversary.ability]]\n",
            "set = { block = 1, ‸ }",
            "dread",
            "set = { block = 1, dread =  }",
        ),
        (
            "a.toml",
            "[[adversary]]\n",
            "type = ‸",
            "Critter",
            "type = \"Critter\"",
        ),
        (
            "a.toml",
            "[[adversary]]\n",
            "size = [\"Tiny\", \"‸\"]",
            "Huge",
            "size = [\"Tiny\", \"Huge\"]",
        ),
        (
            "a.toml",
            "[[adversary]]\n",
            "size = \"Tiny, H‸\"",
            "Huge",
            "size = \"Tiny, Huge\"",
        ),
        (
            "a.toml",
            "[[adversary]]\n",
            "extends = \"Bo‸\"",
            "Bog Eel",
            "extends = \"Bog Eel\"",
        ),
        (
            "a.toml",
            "[[table]]\n",
            "check = \"‸\"",
            "Punting",
            "check = \"Punting\"",
        ),
        (
            "a.toml",
            "[[table]]\n",
            "rows.1 = { then = [‸] }",
            "Poles",
            "rows.1 = { then = [\"Poles\"] }",
        ),
        (
            "a.toml",
            "[[item]]\n",
            "traits = [\"so‸\"]",
            "sodden",
            "traits = [\"sodden\"]",
        ),
        (
            "a.toml",
            "[[item]]\n",
            "allow = [\"‸\"]",
            "item-slots",
            "allow = [\"item-slots\"]",
        ),
        (
            "a.toml",
            "[[table]]\n",
            "rows = [\"🎲 [[Bog E‸\"]",
            "Bog Eel",
            "rows = [\"🎲 [[Bog Eel]]\"]",
        ),
        (
            "a.toml",
            "[[item]]\ncurse = \"\"\"\n",
            "It is [so‸\n\"\"\"",
            "sodden",
            "It is [sodden]\n\"\"\"",
        ),
        ("intro.md", "", "A [[Tr‸]]s", "Troll", "A [[Troll]]s"),
        (
            "intro.md",
            "",
            "[[Tr‸x|it]] and [[Bandit]]",
            "Troll",
            "[[Troll|it]] and [[Bandit]]",
        ),
        ("intro.md", "", "You are DA‸.", "DAMP", "You are DAMP."),
        ("eem.toml", "", "[li‸", "lints", "[lints]"),
        (
            "eem.toml",
            "[lints]\n",
            "stat‸",
            "stat-outlier",
            "stat-outlier = ",
        ),
    ] {
        let offers = offers(&mut editor, name, &[head, typed].concat());
        let choice = offers
            .iter()
            .find(|item| item["label"] == label)
            .unwrap_or_else(|| panic!("{typed}: {offers:?}"));
        assert_eq!(
            edited(&editor.text(name), &[choice["textEdit"].clone()]),
            [head, result].concat()
        );
    }
}

#[test]
fn nothing_is_offered_that_does_not_fit() {
    let mut editor = fen();
    for typed in [
        "# na‸",
        "name = \"[[‸\"",
        "rows.‸",
        "description = \"Some da‸\"",
        "die = \"d6\"‸",
    ] {
        assert_eq!(
            offers(&mut editor, "a.toml", &format!("[[table]]\n{typed}")),
            [""; 0],
            "{typed}"
        );
    }
    let keys = offers(
        &mut editor,
        "a.toml",
        "[[condition]]\nname = \"A\"\n‸\nid = \"a\"\n[[condition]]\nallow = []",
    );
    assert_eq!(
        keys.iter().map(|item| &item["label"]).collect::<Vec<_>>(),
        ["description", "image", "secret", "gm_only", "allow"]
    );
}
