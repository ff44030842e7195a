use proptest::prelude::*;
use serde_json::json;

use super::editor::Editor;
use super::fen;
use crate::common::{MANIFEST, Scratch, creature, seeded};

#[test]
fn unsaved_and_new_files_are_part_of_the_pack() {
    let mut editor = fen();
    editor.type_in("intro.md", "é𝄆 [[Toll Toad]]");
    assert_eq!(editor.faults("intro.md"), ["unknown-reference Toll Toad"]);
    editor.type_in("new folder/toad.toml", &creature("Toll Toad", ""));
    assert_eq!(editor.faults("intro.md"), [""; 0]);
    editor.notify(
        "textDocument/didClose",
        json!({ "textDocument": { "uri": editor.uri("new folder/toad.toml") } }),
    );
    assert_eq!(editor.faults("intro.md").len(), 1);
    editor
        .scratch
        .write("toad.toml", creature("Toll Toad", "hp = 3"));
    editor.notify(
        "workspace/didChangeWatchedFiles",
        json!({ "changes": [{ "uri": editor.uri("toad.toml"), "type": 1 }] }),
    );
    assert_eq!(
        (editor.faults("intro.md"), editor.faults("toad.toml")),
        (vec![], vec!["unknown-key hp".into()])
    );
}

#[test]
fn only_what_changed_is_published() {
    let mut editor = fen();
    editor.type_in("a.toml", "hp = 3");
    editor.type_in("intro.md", "Fine.");
    editor.diagnostics("a.toml");
    editor.published.clear();
    editor.type_in("intro.md", "Still fine.");
    editor.diagnostics("a.toml");
    editor.type_in("intro.md", "[[Nobody]]");
    editor.diagnostics("a.toml");
    assert_eq!(editor.published, [editor.uri("intro.md")]);
}

#[test]
fn positions_follow_the_editors_line_ends_and_mark() {
    let mut editor = fen();
    for (text, line, character) in [
        ("a\rb\r\nc\n𝄆 [[Nobody]]", 3, 5),
        ("\u{feff}é [[Nobody]]", 0, 5),
    ] {
        editor.type_in("intro.md", text);
        assert_eq!(
            editor.diagnostics("intro.md")[0]["range"]["start"],
            json!({ "line": line, "character": character })
        );
    }
    editor.type_in("intro.md", "a\r𝄆 [[Nobody]]");
    let range =
        json!({ "start": { "line": 1, "character": 5 }, "end": { "line": 1, "character": 99 } });
    let change = json!([{ "range": range, "text": "Troll]]" }]);
    editor.notify(
        "textDocument/didChange",
        json!({ "textDocument": { "uri": editor.uri("intro.md") }, "contentChanges": change }),
    );
    assert!(editor.diagnostics("intro.md").is_empty());
}

#[test]
fn files_of_other_tools_get_no_noise() {
    let mut editor = Editor::new(Scratch::empty());
    editor.type_in("Cargo.toml", "[package]\nname = 3d\n[[bin]]\n");
    editor.type_in("README.md", "[[Nobody]]");
    editor.type_in("eel.toml", &creature("Eel", "hp = 3"));
    assert_eq!(editor.faults("eel.toml"), ["unknown-key hp"]);
    assert_eq!(editor.published, [editor.uri("eel.toml")]);
}

#[test]
fn a_dependencys_edits_reach_the_pack() {
    let scratch = Scratch::with(&[
        (
            "fen/eem.toml",
            &format!("{MANIFEST}[dependencies]\nhill = {{ path = \"../hill\" }}\n"),
        ),
        ("hill/eem.toml", &MANIFEST.replace("fen", "hill")),
        ("hill/goat.toml", &creature("Goat", "")),
    ]);
    let mut editor = Editor::new(scratch);
    let found = editor.ask(
        "definition",
        "fen/a.toml",
        "[[adversary]]\nname = \"Kid\"\nextends = \"Go‸at\"",
        json!({}),
    );
    assert_eq!(editor.places(&found.unwrap()), ["goat.toml \"Goat\""]);
    editor
        .scratch
        .write("hill/goat.toml", creature("Sheep", ""));
    editor.notify(
        "textDocument/didSave",
        json!({ "textDocument": { "uri": editor.uri("hill/goat.toml") } }),
    );
    assert_eq!(editor.faults("fen/a.toml"), ["unknown-reference Goat"]);
}

#[test]
fn bad_messages_are_answered_and_end_nothing() {
    let mut editor = fen();
    editor.type_in("intro.md", "[[Nobody]]");
    editor.send_raw("{ not JSON");
    editor.notify("textDocument/didChange", json!([1]));
    editor.notify(
        "textDocument/didOpen",
        json!({ "textDocument": { "uri": "untitled:1", "text": "[[adversary]]" } }),
    );
    let mut hover = |params| {
        editor
            .request("textDocument/hover", params)
            .map_err(|error| error.code)
    };
    assert_eq!(hover(json!(null)), Err(-32602));
    assert_eq!(
        hover(json!({ "textDocument": { "uri": "untitled:1" } })),
        Ok(json!(null))
    );
    let far = json!({ "textDocument": { "uri": editor.uri("intro.md") }, "position": { "line": 99, "character": 99 } });
    assert!(editor.request("textDocument/completion", far).is_ok());
    assert_eq!(
        editor.request("no/such", json!({})).unwrap_err().code,
        -32601
    );
    assert_eq!(editor.faults("intro.md").len(), 1);
    editor.request("shutdown", json!(null)).unwrap();
    editor.notify("exit", json!(null));
    assert_eq!(editor.server.wait().unwrap().code(), Some(0));
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn no_half_typed_file_fails_a_request(
        pieces in prop::collection::vec(
            prop::sample::select(vec![
                "\n", "\r\n", "\r", "\n[[adversary]]\n", "\n[[trait_table]]\n", "\nname = \"é\"", "\nsocial = \"", "\nsize = \"",
                "\nrows = [", "\ntraits = ", " = ", "[", "]", "[[", "]]", "{", "}", ",", ".", "\"", "\"\"\"", "'", "“", "#", "\\",
                "🎲", "Bog Eel", "[sodden]", "DAMP", "`", " ",
            ]),
            1..24,
        ),
        name in prop::sample::select(vec!["a.toml", "a.toml", "intro.md", "eem.toml"]),
    ) {
        let mut editor = fen();
        editor.type_in(name, &pieces.concat());
        let text = pieces.concat();
        for (line, content) in text.split(['\n', '\r']).enumerate() {
            for character in 0..=content.len() {
                let at = json!({ "line": line, "character": character });
                for method in ["hover", "completion", "references", "rename", "codeAction", "documentSymbol"] {
                    let params = json!({
                        "textDocument": { "uri": editor.uri(name) }, "position": at, "newName": "New",
                        "range": { "start": at, "end": at }, "context": { "triggerKind": 2 },
                    });
                    let code = editor.request(&format!("textDocument/{method}"), params).err().map(|error| error.code);
                    prop_assert!(code.is_none() || (method, code) == ("rename", Some(-32803)), "{method} at {at}");
                }
            }
        }
    }
}
