//! The pack as a whole: starting it, its other files, import and pictures.

use serde_json::{Value, json};

use super::{EEL, Page};

#[test]
fn a_new_pack_prints_the_srds_summaries_only_if_asked() {
    let mut page = Page::with("");
    for is_asked in [false, true] {
        let files = page.ask(json!({ "type": "start", "name": "Fen", "srdText": is_asked }));
        let manifest = files[0]["text"].as_str().unwrap();
        assert_eq!(manifest.contains("srd_text = true"), is_asked);
    }
}

#[test]
fn a_chapter_comes_and_goes_with_its_file() {
    let mut page = Page::with(EEL);
    let manifest = page.files["eem.toml"].clone();
    let chapter = page.edit(json!({ "type": "addChapter", "title": "The Mill" }));
    assert_eq!(chapter["file"], "chapters/the-mill.md");

    let listed = page.ask(json!({ "type": "check" }))["chapters"][0]["listed"].clone();
    let key = json!({ "file": "eem.toml", "path": ["pack", "chapters", 0, "gm_only"] });
    page.edit(json!({ "type": "set", "place": key, "value": true }));
    let chapter = &page.ask(json!({ "type": "check" }))["chapters"][0];
    assert_eq!(
        (&chapter["gmOnly"], &chapter["listed"]),
        (&json!(true), &listed)
    );

    page.edit(json!({ "type": "remove", "place": listed }));
    assert_eq!(
        page.files.keys().collect::<Vec<_>>(),
        ["a.toml", "eem.toml"]
    );
    assert_eq!(page.files["eem.toml"], manifest);
}

#[test]
fn the_labels_can_be_copied_changed_and_previewed() {
    let mut page = Page::with("[[table]]\nname = 'Butin'\ndie = 'd2'\nrows = ['A.', 'B.']");
    let about = json!({ "file": "eem.toml", "path": ["pack"] });
    page.set(&about, "language", json!("fr"));
    let add = json!({ "type": "addTemplate", "name": "labels.toml" });
    let file = "theme/labels.toml";
    assert_eq!(page.edit(add.clone()), json!({ "file": file, "path": [] }));
    assert!(page.faults().is_empty());

    let mut change = |from: &str, to: &str| {
        let text = page.files[file].replace(from, to);
        page.take(&json!({ "write": [{ "path": file, "text": text }], "remove": [] }));
        // Asking again keeps the author's file.
        page.edit(add.clone());
        let preview = page.ask(json!({ "type": "preview", "of": { "type": "book", "at": null } }));
        (preview["html"].to_string(), page.faults())
    };
    let (html, faults) = change("Résultat\"", "Trouvaille\"");
    assert!(html.contains("Trouvaille") && faults.is_empty());
    let (_, faults) = change("Par {authors}", "Par {auteurs}");
    assert_eq!(faults[0]["place"], json!({ "file": file, "path": [] }));
}

#[test]
fn a_draft_is_imported_as_a_pack_and_other_files_are_named() {
    let mut page = Page::with("");
    let import = |file: Value| json!({ "type": "import", "file": file });
    let text = "# Fen\n\n## Road\n\nMud.\n\n| d2 | Find |\n|-|-|\n| 1 | Eel |\n| 2 | Boot |\n";
    let draft = page.ask(import(json!({ "path": "fen.md", "text": text })));
    let files = draft["pack"].as_array().unwrap();
    let paths: Vec<&Value> = files.iter().map(|file| &file["path"]).collect();
    assert_eq!(
        paths,
        ["chapters/01-road.md", "tables/road.toml", "eem.toml"]
    );
    assert!(draft["html"].as_str().unwrap().contains("Boot"));

    let pasted = page.ask(import(
        json!({ "path": "", "text": "Finds\n1 Eel\n2 Boot" }),
    ));
    assert!(pasted["pack"].is_null() && pasted["entries"][0]["name"] == "Finds");
    let pdf = page.answer(&import(
        json!({ "path": "a.pdf", "base64": "JVBERi0xLjc=" }),
    ));
    assert!(
        pdf["refused"]
            .as_str()
            .unwrap()
            .starts_with("This is a PDF.")
    );
}

#[test]
fn an_entry_can_be_had_as_a_picture() {
    let mut page = Page::with("[[condition]]\nname = \"Damp\"\ndescription = \"Wet.\"");
    let request = |file: &str, path: Value| json!({ "type": "picture", "place": { "file": file, "path": path } });
    let refused = page.answer(&request("eem.toml", json!([])));
    assert_eq!(
        refused["refused"],
        "Only an entry can be made into a picture."
    );

    let published = page.ask(request("a.toml", json!(["condition", 0])));
    assert_eq!(published["faults"], json!([]));
    if cfg!(feature = "pdf") {
        assert_eq!(published["files"][0]["path"], "damp.png");
    }
}
