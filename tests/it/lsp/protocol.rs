use serde_json::{Value, json};

use super::editor::{Editor, edited};
use super::fen;
use crate::common::Scratch;

#[test]
fn an_option_is_offered_only_to_an_editor_that_knows_it() {
    let (_, plain) = Editor::knowing(Scratch::empty(), json!({}));
    assert_eq!(plain["renameProvider"], true);
    assert_eq!(plain["codeActionProvider"], true);

    let known = json!({ "textDocument": {
        "rename": { "prepareSupport": true },
        "codeAction": { "codeActionLiteralSupport": {} },
    } });
    let (_, full) = Editor::knowing(Scratch::empty(), known);
    assert_eq!(full["renameProvider"], json!({ "prepareProvider": true }));
    assert_eq!(full["codeActionProvider"]["codeActionKinds"][0], "quickfix");
}

#[test]
fn formatting_is_that_of_the_command() {
    let mut editor = fen();
    let mut format = |name: &str, text: &str| {
        editor.type_in(name, text);
        let params = json!({ "textDocument": { "uri": editor.uri(name) }, "options": {} });
        match editor.request("textDocument/formatting", params).unwrap() {
            Value::Array(edits) => Some(edited(text, &edits)),
            _ => None,
        }
    };
    for (old, new) in [
        (
            "[[item]]\r\nslots='2'\r\nname = \"🎲é\"",
            "[[item]]\r\nname = \"🎲é\"\r\nslots = 2\r\n",
        ),
        ("\u{feff}[[ item ]]\n\n\n", "\u{feff}[[item]]\n"),
        ("[[item]]\n[[item]]\n", "[[item]]\n\n[[item]]\n"),
        ("[[item]]\n", "[[item]]\n"),
    ] {
        assert_eq!(format("a.toml", old).as_deref(), Some(new));
    }
    assert_eq!(format("a.toml", "[[item]]\nslots='2'\nname = Net"), None);
    assert_eq!(format("intro.md", "a='b'"), None);
}

#[cfg(unix)]
#[test]
fn unsaved_edits_reach_a_dependent_by_whichever_path() {
    use crate::common::{MANIFEST, creature};

    let manifest = format!("{MANIFEST}[dependencies]\nhill = {{ path = \"../hill\" }}\n");
    let scratch = Scratch::with(&[
        ("real/fen/eem.toml", &manifest),
        ("real/hill/eem.toml", &MANIFEST.replace("fen", "hill")),
        ("real/hill/goat.toml", &creature("Goat", "")),
    ]);
    std::os::unix::fs::symlink("real", scratch.path("link")).unwrap();
    let mut editor = Editor::new(scratch);

    let kid = "[[adversary]]\nname = \"Kid\"\nextends = \"Go‸at\"";
    editor.type_in("link/fen/a.toml", &kid.replace('‸', ""));
    assert_eq!(editor.faults("link/fen/a.toml"), [""; 0]);
    editor.type_in("link/hill/goat.toml", &creature("Sheep", ""));
    assert_eq!(editor.faults("link/fen/a.toml"), ["unknown-reference Goat"]);

    editor.type_in("link/hill/new/goat.toml", &creature("Goat", ""));
    assert_eq!(editor.faults("link/fen/a.toml"), [""; 0]);
    let found = editor.ask("definition", "link/fen/a.toml", kid, json!({}));
    let unsaved = editor.uri("link/hill/new/goat.toml");
    assert_eq!(found.unwrap()[0]["uri"], unsaved);

    let params = json!({ "textDocument": { "uri": unsaved } });
    editor.notify("textDocument/didClose", params);
    assert_eq!(editor.faults("link/fen/a.toml"), ["unknown-reference Goat"]);
}
