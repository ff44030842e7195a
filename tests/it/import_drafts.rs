//! `eemc import draft.md --out DIR`.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, json};

use crate::common::{Scratch, each, seeded};

pub const STATS: &str = "Level 1-3 Classes G, B Parley 1\nAttack +1 Defense -1 Dread 1d6";
pub const PNG: &str = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAA\
                       DUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";

/// Imports `file` into `pack/`, which must pass `check`. Returns the data pack.
#[track_caller]
pub fn imported(scratch: &Scratch, file: &str) -> Value {
    scratch.run(&["import", file, "--out", "pack"]).exits(0);
    scratch
        .run(&["build", "pack", "--to", "json,md", "--out", "out"])
        .exits(0);
    serde_json::from_str(&built(scratch, "json")).unwrap()
}

pub fn built(scratch: &Scratch, extension: &str) -> String {
    let files = std::fs::read_dir(scratch.path("out")).unwrap();
    let mut paths = files.map(|file| file.unwrap().path());
    let is_book = |path: &std::path::PathBuf| {
        let is_hidden = path.file_name().unwrap().to_string_lossy().starts_with('.');
        path.extension().is_some_and(|found| found == extension) && !is_hidden
    };
    std::fs::read_to_string(paths.find(is_book).unwrap()).unwrap()
}

/// Fills each `@` with a word of its own.
pub fn with_words(text: &str) -> (String, Vec<String>) {
    let (mut filled, mut words) = (String::new(), Vec::new());
    for (at, piece) in text.split('@').enumerate() {
        if at > 0 {
            let letter = |digit: char| char::from(b'a' + digit as u8 - b'0');
            words.push(format!(
                "Qu{}x",
                at.to_string().chars().map(letter).collect::<String>()
            ));
            filled += &words[at - 1];
        }
        filled += piece;
    }
    (filled, words)
}

/// The words that the book does not print.
pub fn unprinted(scratch: &Scratch, words: Vec<String>) -> Vec<String> {
    let book = built(scratch, "md") + &imported_name(scratch);
    let printed: BTreeSet<&str> = book.split(|c: char| !c.is_alphabetic()).collect();
    words
        .into_iter()
        .filter(|word| !printed.contains(word.as_str()))
        .collect()
}

fn imported_name(scratch: &Scratch) -> String {
    serde_json::from_str::<Value>(&built(scratch, "json")).unwrap()["pack"]["name"].to_string()
}

fn draft(text: &str) -> (Scratch, Value) {
    let scratch = Scratch::with(&[("draft.md", text)]);
    let data = imported(&scratch, "draft.md");
    (scratch, data)
}

#[test]
fn headings_make_chapters_and_entries_stand_where_they_stood() {
    let (scratch, data) = draft(&format!(
        "# The Drowned Mill\n\n## The Road\n\nMud.\n\n### Toll Toad\n\nA stickler.\n\n{STATS}\n\n\
         **Croak.** All Close suffer 1 Dread.\n\nThe road goes on.\n\n\
         ### Inns\n\n| d2 | Sign | Keeper |\n|-|-|-|\n| 1 | Eel | Bo |\n| 2 | Boot | Tam |\n\n\
         ## To Do\n\n1. Draw the map\n2. Playtest\n3. Print\n4. Sell\n\n- [ ] Cover\n- [x] Title\n"
    ));
    assert_eq!(data["pack"]["name"], "The Drowned Mill");
    assert_eq!(
        each(&data["chapters"], "title"),
        json!(["The Road", "To Do"])
    );
    assert_eq!(
        scratch.read("pack/chapters/01-the-road.md"),
        "# The Road\n\nMud.\n\n![[Toll Toad]]\n\nThe road goes on.\n\n![[Inns]]\n"
    );
    assert_eq!(
        scratch.read("pack/chapters/02-to-do.md"),
        "# To Do\n\n1. Draw the map\n2. Playtest\n3. Print\n4. Sell\n\n- [ ] Cover\n- [x] Title\n"
    );
    let toad = &data["adversaries"][0];
    assert_eq!(toad["description"], "A stickler.");
    assert_eq!(
        each(&toad["abilities"], "text"),
        json!(["All Close suffer 1 Dread."])
    );
    assert_eq!(
        each(&data["tables"], "columns"),
        json!([["Sign", "Keeper"]])
    );
}

#[test]
fn a_comment_within_an_entry_stays_in_the_chapter() {
    let (scratch, data) = draft(&format!(
        "# Mill\n\n## Toad\n\n{STATS}\n\n**Croak.** It is loud. <!-- hush one -->\n\n\
         ## Inns\n\n| d2 | Result |\n|-|-|\n| 1 | Eel %%hush two%% |\n| 2 | Boot |\n"
    ));
    let abilities = &data["adversaries"][0]["abilities"];
    assert_eq!(each(abilities, "text"), json!(["It is loud."]));
    assert_eq!(
        each(&data["tables"][0]["rows"], "text"),
        json!(["Eel", "Boot"])
    );
    assert!(
        scratch
            .read("pack/chapters/01-toad.md")
            .contains("<!-- hush one -->")
    );
    assert!(
        scratch
            .read("pack/chapters/02-inns.md")
            .contains("%%hush two%%")
    );
    assert!(!built(&scratch, "md").contains("hush"));
}

#[test]
fn a_drafts_front_matter_is_what_a_chapters_is() {
    for matter in [
        "---\ndate created: hush\n---",
        "---\n# hush\ntags: [a]\n---",
        "+++\nstatus = \"hush\"\n+++",
        "```metadata\nnote: hush\n```\n\n```css\n.hush {}\n```",
    ] {
        let (scratch, _) = draft(&format!("{matter}\n\n# Road\n\nMud.\n\n# Mill\n\nFlour.\n"));
        assert!(!built(&scratch, "md").contains("hush"), "{matter}");
    }
}

#[test]
fn only_rows_that_are_rolled_become_tables() {
    for (text, names) in [
        ("**Loot (d2)**\n\n1. Eel\n2. Boot", json!(["Loot"])),
        ("Roll 1d2:\n\n- Eel\n- Boot", json!(["Mill"])),
        ("**Finds (d2)**\n\n5. Eel\n6. Boot", json!(["Finds"])),
        (
            "## Rumours\n\n| d2 | Rumour |\n|-|-|\n|1|Eel|\n|2|Boot|\n\nSo.",
            json!(["Rumours"]),
        ),
        ("Weather\n1-4 Fog\n5-6 Sun", json!(["Weather"])),
        (
            "| d2 | A |\n|-|-|\n|1|a|\n|2|b|\n\n| d2 | B |\n|-|-|\n|1|a|\n|2|b|",
            json!(["B", "Mill"]),
        ),
        ("Roll 1d2:\n\n- [ ] Eel\n- [ ] Boot", json!([])),
        ("| Level | XP |\n|-|-|\n| 1 | 0 |\n| 2 | 4 |", json!([])),
        (
            "| d6 | Find |\n|-|-|\n| 1-2 | Eel |\n| 4-6 | Boot |",
            json!([]),
        ),
        (
            "%%\n\n| d2 | Find |\n|-|-|\n| 1 | Eel |\n| 2 | Boot |\n\n%%",
            json!([]),
        ),
        ("> [!secret]\n> Roll 1d2:\n> 1. Eel\n> 2. Boot", json!([])),
    ] {
        let (_, data) = draft(&format!("# Mill\n\n{text}\n\n# End\n"));
        assert_eq!(each(&data["tables"], "name"), names, "{text}");
    }
}

#[test]
fn pictures_notes_and_links_follow_their_text() {
    let scratch = Scratch::with(&[
        (
            "notes/img/Old Map.svg",
            "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 1 1'/>",
        ),
        ("private.svg", "<svg/>"),
        (
            "notes/draft.md",
            &format!(
                "---\ntitle: Fen\nauthor: Us\n---\n# One\n\n![][image1] Eels.[^a] [On](#the-end), \
                 [out][site].\n\n<img alt='Map' src='img/Old%20Map.svg' width=9>\n\n![Mine](../private.svg)\n\n\
                 # Two\n\n## The End\n\n[^a]: Long ones.\n\n[site]: https://example.com\n\
                 [image1]: <data:image/png;base64,{PNG}>\n"
            )
            .replace('\n', "\r\n"),
        ),
    ]);
    let data = imported(&scratch, "notes/draft.md");
    assert_eq!(data["pack"]["authors"], json!(["Us"]));
    let one = scratch.read("pack/chapters/01-one.md");
    for part in [
        "![](../art/picture.png) Eels.[^a] [On](02-two.md#the-end), [out](https://example.com).",
        "![Map](../art/old-map.svg)",
        "Mine <!-- ../private.svg -->",
        "[^a]: Long ones.",
    ] {
        assert!(one.contains(part), "{part} in {one}");
    }
    assert_eq!(
        scratch.read("pack/chapters/02-two.md"),
        "# Two\n\n## The End\n"
    );
    assert_eq!(
        std::fs::read_dir(scratch.path("pack/art")).unwrap().count(),
        2
    );
}

#[test]
fn nothing_is_replaced_and_a_file_is_still_a_file() {
    let table = "# Loot\n\n1. Eel\n2. Boot\n";
    let scratch = Scratch::with(&[
        ("a.md", table),
        ("a.txt", table),
        ("pack/chapters/01-loot.md", "Mine."),
    ]);
    let refused = scratch.run(&["import", "a.md", "--out", "pack"]).exits(2);
    assert!(
        refused.stderr.contains("01-loot.md already exists"),
        "{}",
        refused.stderr
    );
    assert_eq!(scratch.read("pack/chapters/01-loot.md"), "Mine.");
    assert!(!scratch.path("pack/eem.toml").exists());

    for (file, out) in [("a.md", "loot.toml"), ("a.txt", "loot")] {
        scratch.run(&["import", file, "--out", out]).exits(0);
        assert!(scratch.read(out).starts_with("[[table]]"));
    }
}

const PIECES: &[&str] = &[
    "# @",
    "## @ @",
    "### @",
    "@ walks by *@*, and **@** waits.",
    "**@.** It bites @.",
    "**@**",
    "Abilities",
    "@ (B)",
    "Roll 1d2:",
    "1. @\n2. @\n   - @",
    "- @\n- @",
    "- [ ] @\n- [x] @",
    "1-3 @\n\n4-6 @",
    "| d2 | @ |\n|-|-|\n| 1 | @ |\n| 2 | @<br>@ |",
    "| d2 @ | @ | @ |\n|-|-|-|\n| 1 | @ | |\n| 2 | @ | @ |\n| @ | @ | @ |",
    "| @ | @ |\n|-|-|\n| @ | @ |",
    "**@**\n\nSTATS",
    "#### @\n\nIt is @.\n\nSTATS\n\n**Combat**\n\nIt fights @.",
    "> [!note] @\n> Level 2 Classes B Parley 1 Attack +1 Defense -1 Dread 1d6\n>\n> It hums @.",
    "> It reads @.",
    "It is [@](https://example.com).",
    "<!-- unsaid -->",
    "| d2 | @ |\n|-|-|\n| 1 | @ <!-- unsaid --> |\n| 2 | @ |",
    "| d2 | @ |\n|-|-|\n| 1 | \\<!-- @ --> |\n| 2 | `%%@%%` |",
    "**@** %%unsaid%%\n\nSTATS <!-- unsaid -->",
];

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 40, ..seeded(3) })]

    #[test]
    fn no_word_is_lost(pieces in prop::collection::vec(select(PIECES), 100..140)) {
        let (text, words) = with_words(&pieces.join("\n\n").replace("STATS", STATS));
        let (scratch, _) = draft(&text);
        prop_assert_eq!(unprinted(&scratch, words), [""; 0], "{}", text);
        prop_assert!(!built(&scratch, "md").contains("unsaid"));
    }
}
