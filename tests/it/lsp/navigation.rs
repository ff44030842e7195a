use serde_json::json;

use super::editor::bytes;
use super::fen;

#[test]
fn hover_shows_the_entry_the_key_or_the_rule() {
    let mut editor = fen();
    for (name, typed, shown) in [
        ("intro.md", "🎲 [[bog e‸el]]", "**Dread** 1d6"),
        ("intro.md", "[[Tro‸ll]]", "From the SRD"),
        ("intro.md", "[[Pol‸es]]", "| --- |"),
        ("intro.md", "A [sod‸den] pole", "**[sodden]** Drips."),
        ("intro.md", "You are DA‸MP.", "Wet through."),
        ("intro.md", "12 H‸P", "**foreign-term**"),
        ("a.toml", "[[item]]\ntraits = \"cleave, sod‸den\"", "Drips."),
        (
            "a.toml",
            "[[adversary]]\ndre‸ad = 1d6",
            "The Dread that its Hits inflict",
        ),
        ("a.toml", "[[adversary.abil‸ity]]", "Its abilities"),
        (
            "a.toml",
            "[[item]]\nallow = [\"item-sl‸ots\"]",
            "**item-slots**",
        ),
    ] {
        let hover = editor.ask("hover", name, typed, json!({})).unwrap();
        assert!(
            hover["contents"]["value"]
                .as_str()
                .is_some_and(|text| text.contains(shown)),
            "{typed}: {hover}"
        );
    }
    for typed in ["`DA‸MP`", "da‸mp", "[sod‸den](https://example.com)"] {
        assert_eq!(
            editor.ask("hover", "intro.md", typed, json!({})).unwrap(),
            json!(null),
            "{typed}"
        );
    }
}

#[test]
fn definitions_and_references_cross_files() {
    let mut editor = fen();
    editor.type_in(
        "a.toml",
        "# DAMP\n[[item]]\nname = \"Pole\"\ntraits = [\"sodden\"]\ncurse = \"DAMP [[bog-eel]]\"",
    );
    for (typed, places) in [
        (
            "[[Bog‸ Eel]]",
            ["fen.toml \"Bog Eel\"", "a.toml bog-eel", "intro.md Bog Eel"],
        ),
        (
            "[Sod‸den]",
            ["fen.toml sodden", "a.toml sodden", "intro.md Sodden"],
        ),
        (
            "[[DA‸MP]]",
            ["fen.toml \"Damp\"", "a.toml DAMP", "intro.md DAMP"],
        ),
    ] {
        let found = editor
            .ask("definition", "intro.md", typed, json!({}))
            .unwrap();
        assert_eq!(editor.places(&found), places[..1]);
        let found = editor.ask(
            "references",
            "intro.md",
            typed,
            json!({ "context": { "includeDeclaration": true } }),
        );
        assert_eq!(editor.places(&found.unwrap()), places);
    }
}

#[test]
fn rename_keeps_the_id_and_follows_every_reference() {
    let mut editor = fen();
    editor.type_in(
        "a.toml",
        "[[adversary]]\nname = \"Elver\"\nextends = \"Bog Eel\"",
    );
    let chapter = "[[Bog‸ Eel]]s, [[bog eel|it]], [[bog-eel]], [[fen/adversary/bog-eel]]";
    let edit = editor
        .ask(
            "rename",
            "intro.md",
            chapter,
            json!({ "newName": "Old \"Tom\"" }),
        )
        .unwrap();
    editor.apply(&edit);
    assert_eq!(
        editor.text("intro.md"),
        "[[Old \"Tom\"]]s, [[old \"tom\"|it]], [[bog-eel]], [[fen/adversary/bog-eel]]"
    );
    assert!(
        editor
            .text("a.toml")
            .ends_with(r#"extends = "Old \"Tom\"""#)
    );
    assert!(
        editor
            .text("fen.toml")
            .contains("name = \"Old \\\"Tom\\\"\"\nid = \"bog-eel\"\nlevel")
    );
    assert!(
        ["intro.md", "a.toml", "fen.toml"]
            .iter()
            .all(|name| editor.faults(name).is_empty())
    );
}

#[test]
fn rename_fits_the_entry_as_it_is_typed() {
    let mut editor = fen();
    for (typed, name, result) in [
        (
            "condition = [{ name = 'C‸old', description = 'Brr.' }]",
            "Icy",
            "condition = [{ name = \"Icy\", id = \"cold\", description = 'Brr.' }]",
        ),
        (
            "[[condition]]\nname = \"C‸old\"\nid = \"c\"\ndescription = 'Brr.'",
            "Icy",
            "[[condition]]\nname = \"Icy\"\nid = \"c\"\ndescription = 'Brr.'",
        ),
        (
            "[[condition]]\r\n  name = \"C‸old\" # brr\r\ndescription = \"COLD, [[Cold]]\"",
            "Ice/Snow",
            "[[condition]]\r\n  name = \"Ice/Snow\" # brr\r\n  id = \"cold\"\r\n\
             description = \"ICE/SNOW, [[fen/condition/cold]]\"",
        ),
    ] {
        let edit = editor
            .ask("rename", "a.toml", typed, json!({ "newName": name }))
            .unwrap();
        editor.apply(&edit);
        assert_eq!(
            (editor.text("a.toml"), editor.faults("a.toml")),
            (result.into(), vec![])
        );
    }
}

#[test]
fn rename_says_why_it_will_not() {
    let mut editor = fen();
    for (typed, name, reason) in [
        ("[[Tro‸ll]]", "Ogre", "belongs to the SRD"),
        ("[[Bog‸ Eel]]", "damp", "already stands for a Condition"),
        ("[[Bog‸ Eel]] [[Troll]]", "Troll", "srd/adversary/troll"),
        ("[[Bog‸ Eel]]", " ", "a letter or digit"),
        ("Noth‸ing", "Eel", "Put the cursor"),
    ] {
        let error = editor
            .ask("rename", "intro.md", typed, json!({ "newName": name }))
            .unwrap_err();
        assert!(error.message.contains(reason), "{}", error.message);
    }
}

#[test]
fn symbols_are_entries_and_headings() {
    let mut editor = fen();
    let first = "[[item]]\nname = \"Gaff\"\n[[item.upgrade]]\nxp = 1";
    let text = format!("‸{first}\n\n[[condition]]\nname = \"Cold\"\n");
    let symbols = editor
        .ask("documentSymbol", "a.toml", &text, json!({}))
        .unwrap();
    assert_eq!(
        (&symbols[0]["name"], &symbols[1]["detail"]),
        (&json!("Gaff"), &json!("Condition"))
    );
    assert_eq!(
        bytes(&editor.text("a.toml"), &symbols[0]["range"]),
        0..first.len()
    );
    let symbols = editor
        .ask(
            "documentSymbol",
            "intro.md",
            "‸# Fen\n\n## Reeds\n",
            json!({}),
        )
        .unwrap();
    assert_eq!(symbols[1]["name"], "Reeds");
    let found = editor
        .request("workspace/symbol", json!({ "query": "EEL" }))
        .unwrap();
    assert_eq!(
        editor.places(&json!([found[0]["location"]])),
        ["fen.toml \"Bog Eel\""]
    );
}

#[test]
fn a_level_tag_and_its_plain_words_lead_to_the_adversary() {
    let mut editor = fen();
    for typed in [
        "Two Bog E‸els (L2-G)",
        "Two Bog Eels (L2‸-G)",
        "[[Bog Eel]] (L2‸-G)",
        "*bo‸g\neel* (L2-G)",
    ] {
        let hover = editor.ask("hover", "intro.md", typed, json!({})).unwrap();
        let shown = hover["contents"]["value"].as_str().unwrap();
        assert!(
            shown.contains("Bog Eel") && shown.contains("Goon") && !shown.contains("Bruiser"),
            "{shown}"
        );
        let found = editor
            .ask("definition", "intro.md", typed, json!({}))
            .unwrap();
        assert_eq!(editor.places(&found), ["fen.toml \"Bog Eel\""]);
    }
    let hover = editor
        .ask("hover", "intro.md", "Bog Eel (L9‸-G)", json!({}))
        .unwrap();
    assert!(
        hover["contents"]["value"]
            .as_str()
            .unwrap()
            .contains("Bruiser"),
        "{hover}"
    );
    assert_eq!(
        editor
            .ask("hover", "intro.md", "Old Mar‸gery (L2-G)", json!({}))
            .unwrap(),
        json!(null)
    );
}

#[test]
fn plain_words_before_a_tag_are_listed_and_renamed() {
    let chapter = "Bog Eel‸s (L2-G), a **bog eel** (L1-B), a Troll (L6-B), a Bog Eel.";
    let mut editor = fen();
    let found = editor
        .ask("references", "intro.md", chapter, json!({}))
        .unwrap();
    assert_eq!(
        editor.places(&found),
        ["intro.md Bog Eels", "intro.md bog eel"]
    );
    assert!(
        editor
            .ask(
                "rename",
                "intro.md",
                "Bog‸ *Eel* (L2-G)",
                json!({ "newName": "Newt" })
            )
            .is_err()
    );
    for (name, plural, singular) in [
        ("Mud Rat", "Mud Rats", "mud rat"),
        ("Fen Fly", "Fen Flies", "fen fly"),
        ("Leech", "Leeches", "leech"),
        ("Eel (Old)", "[[Eel (Old)]]s", "[[eel (old)]]"),
    ] {
        let mut editor = fen();
        let edit = editor
            .ask("rename", "intro.md", chapter, json!({ "newName": name }))
            .unwrap();
        editor.apply(&edit);
        let renamed =
            format!("{plural} (L2‸-G), a **{singular}** (L1-B), a Troll (L6-B), a Bog Eel.");
        assert_eq!(editor.text("intro.md"), renamed.replace('‸', ""));
        let found = editor
            .ask("references", "intro.md", &renamed, json!({}))
            .unwrap();
        assert_eq!(editor.places(&found).len(), 2, "{name}");
    }
}
