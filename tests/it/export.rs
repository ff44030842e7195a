//! What the exports hold. Parsers that are not ours read them back in .ci/checks/exports.sh.

use std::collections::{BTreeMap, HashSet};

use crate::common::{MANIFEST, Scratch, assert_has, creature, each, seeded};
use proptest::prelude::*;
use serde_json::{Value, json};

const ALL: &str = "foundry,obsidian,homebrewery,roll20";

/// Returns what it said.
fn export(pack: &Scratch, targets: &str) -> String {
    pack.run(&["build", "--to", targets]).exits(0).stderr
}

fn awkward(targets: &str) -> (Scratch, String) {
    let pack = Scratch::copy_of("tests/external/exports/awkward");
    let said = export(&pack, targets);
    (pack, said)
}

fn files(pack: &Scratch, folder: &str) -> BTreeMap<String, Vec<u8>> {
    let root = pack.path(folder);
    let found = walkdir::WalkDir::new(&root)
        .into_iter()
        .map(|entry| entry.unwrap().into_path());
    let name = |path: &std::path::Path| {
        path.strip_prefix(&root)
            .unwrap()
            .to_string_lossy()
            .replace('\\', "/")
    };
    found
        .filter(|path| path.is_file())
        .map(|path| (name(&path), std::fs::read(&path).unwrap()))
        .collect()
}

fn all_text(pack: &Scratch, target: &str) -> String {
    let files = files(pack, &format!("build/{target}"));
    files
        .into_values()
        .filter_map(|bytes| String::from_utf8(bytes).ok())
        .collect()
}

fn roll_table(pack: &Scratch, file: &str) -> Value {
    serde_json::from_str(&pack.read(&format!("build/foundry/src/tables/{file}.json"))).unwrap()
}

fn column(table: &Value, field: &str) -> Value {
    each(&table["results"], field)
}

#[test]
fn the_same_pack_gives_the_same_bytes() {
    let [first, second] = [(); 2].map(|()| Scratch::copy_of("content/soggy-fen"));
    assert_has(
        &export(&first, ALL),
        &["Wrote foundry/, obsidian/, homebrewery/ and roll20/ to build."],
    );
    export(&second, ALL);
    assert!(files(&first, "build").contains_key("foundry/soggy-fen.zip"));
    assert!(files(&first, "build") == files(&second, "build"));
}

#[test]
fn foundry_ids_outlast_names_order_and_versions() {
    let table = |name: &str| {
        format!(
            "[[table]]\nid = \"loot\"\nname = \"{name}\"\ndie = \"d2\"\nrows = [\"A.\", \"B.\"]\n"
        )
    };
    let pack = Scratch::pack(&(table("Loot") + &creature("Eel", "")));
    export(&pack, "foundry");
    assert_eq!(roll_table(&pack, "table-loot")["_id"], "TzEUa7rolpWHDU0B");
    pack.write(
        "fen.toml",
        creature("Eel", "") + &table("Other").replace("loot", "other") + &table("Booty"),
    );
    pack.write("eem.toml", MANIFEST.replace("1.0.0", "2.0.0"));
    export(&pack, "foundry");
    let table = roll_table(&pack, "table-loot");
    assert_eq!(
        json!([table["_id"], table["name"]]),
        json!(["TzEUa7rolpWHDU0B", "Booty"])
    );
}

#[test]
fn foundry_tables_keep_their_meaning() {
    let (pack, said) = awkward("foundry");
    let digits = roll_table(&pack, "table-digits");
    assert_eq!(digits["formula"], "1d6*10+1d6");
    assert_eq!(
        column(&digits, "name"),
        json!(["", "", "", "Picks", "Picks", "Picks", "Percent"])
    );
    assert_eq!(column(&digits, "weight"), json!([4, 4, 28, 28, 28, 28, 28]));
    let percent = roll_table(&pack, "table-percent");
    assert_eq!(column(&percent, "range"), json!([[1, 95], [96, 100]]));
    assert_eq!(
        column(&roll_table(&pack, "table-haggle"), "range"),
        json!([[-99, -1], [0, 11], [12, 13], [14, 99]])
    );
    assert_eq!(
        column(&roll_table(&pack, "trait-table-borrowed"), "type"),
        json!(["text", "text", "text", "text"])
    );
    assert_has(
        &said,
        &[
            "cannot be rolled, in Percent.",
            "by hand, in Borrowed, Pong and Step 4.",
            "formula of Haggle.",
        ],
    );
}

#[test]
fn dice_roller_gets_ranges_that_it_can_read() {
    let (pack, said) = awkward("obsidian");
    let note = |name: &str| pack.read(&format!("build/obsidian/Tables/{name}.md"));
    assert_has(&note("Percent"), &["| 96-100 |", "Nothing \\| at all\\^"]);
    assert_has(&note("Digits"), &["| dice: 1d6*10+1d6 |"]);
    let buttons = ["`dice: [[Picks#^table]]`"; 3].join(" · ");
    assert_has(&note("Picks"), &[&buttons, "| 7-99 |"]);
    assert_has(
        &note("Below Zero"),
        &["| dice: 1d4-3+2 |", "| 0 | Minus two. |"],
    );
    assert_has(
        &said,
        &[
            "raised alike in Below Zero and Haggle.",
            "the links to notes.pdf.",
        ],
    );
}

#[test]
fn roll20_gets_weights_and_escapes() {
    let (pack, said) = awkward("roll20");
    let expected = [
        "!import-table --Picks --hide\n!import-table-item --Picks --Low. --15 --\n",
        "--Borrowed --<%%91%%>dry<%%93%%> Does not <%%-%%> ever <%%-%%>- drip. --1 --\n",
    ];
    assert_has(&pack.read("build/roll20/tables.txt"), &expected);
    assert_has(
        &said,
        &[
            "were left out of Haggle.",
            "leaves out the Adversaries, Chapters, Conditions and Hex Maps.",
        ],
    );
}

#[test]
fn homebrewery_keeps_the_games_brackets() {
    let (pack, said) = awkward("homebrewery");
    let brew = pack.read("build/homebrewery/paste.txt");
    assert_has(
        &brew,
        &[
            "\n&#91;trusty&#93;: Cannot be dropped.\n",
            "\n&#91;trusty&#93;(1) and",
            "\n&#45;: Centred",
        ],
    );
    assert_has(&said, &["marks the place of", "logo (small).svg."]);
}

#[test]
fn homebrewery_says_what_no_page_can_hold() {
    let pack = Scratch::with(&[("eem.toml", &format!("{MANIFEST}chapters = [\"a.md\"]"))]);
    pack.write(
        "a.md",
        format!("# Wide\n\n| {} |\n|---|\n| Row |\n", "header ".repeat(600)),
    );
    assert_has(&export(&pack, "homebrewery"), &["may be cut off, in Wide."]);
}

#[test]
fn odds_that_an_author_broke_are_reported() {
    let pack = Scratch::pack(
        "[[table]]\nname = \"Holes\"\ndie = \"d6\"\nallow = [\"table-gap\"]\nrows.1-2 = \"A.\"",
    );
    assert_eq!(
        export(&pack, ALL)
            .matches("may differ from the book's, in Holes.")
            .count(),
        3
    );
}

#[test]
fn every_export_carries_the_licence_and_marks_the_srd() {
    let (pack, _) = awkward(ALL);
    for target in ALL.split(',') {
        let text = all_text(&pack, target);
        assert_has(
            &text,
            &[
                "Ben Costa",
                "A notice that stands in",
                "Terms that stand in",
                "From the SRD",
            ],
        );
        assert_eq!(text.contains("<svg"), target != "homebrewery");
    }
}

#[test]
fn a_link_to_another_pack_brings_its_numbers_and_none_of_its_prose() {
    let rows = "[[table]]\nname = \"Meet\"\ndie = \"d2\"\nrows = [\"An [[Eel]].\", \"Nobody.\"]";
    let pack = Scratch::with(&[
        (
            "eem.toml",
            &format!("{MANIFEST}[dependencies]\npond = {{ path = \"pond\", version = \"1\" }}"),
        ),
        ("fen.toml", rows),
        ("pond/eem.toml", &MANIFEST.replace("fen", "pond")),
        (
            "pond/eel.toml",
            &creature("Eel", "description = \"Secret words.\""),
        ),
    ]);
    export(&pack, ALL);
    for text in ALL.split(',').map(|target| all_text(&pack, target)) {
        assert_has(&text, &["Defense -1 · Block 0 · Dread 1d6"]);
        assert!(!text.contains("Secret"));
    }
}

#[test]
fn a_pack_without_tables_gets_no_empty_compendium() {
    let pack = Scratch::pack(&creature("Eel", ""));
    assert_has(
        &export(&pack, ALL),
        &["roll20: only tables can be imported"],
    );
    assert!(!pack.read("build/foundry/module.json").contains("RollTable"));
}

fn conditions(names: &[String]) -> Scratch {
    let condition = |(at, name)| {
        format!(
            "[[condition]]\nid = \"c{at}\"\nname = {}\ndescription = \"Odd.\"\n",
            json!(name)
        )
    };
    Scratch::pack(&names.iter().enumerate().map(condition).collect::<String>())
}

#[test]
fn names_that_windows_refuses_are_mended() {
    let pack = conditions(
        &[
            "NUL", "aux. Eel", "What?", "what", "../Up", "Map.png", "Fen",
        ]
        .map(String::from),
    );
    export(&pack, "obsidian");
    let names: Vec<String> = files(&pack, "build/obsidian/Conditions")
        .into_keys()
        .collect();
    assert_eq!(
        names,
        [
            "Fen.md",
            "Map png.md",
            "NUL_.md",
            "Up.md",
            "What.md",
            "aux_. Eel.md",
            "what 2.md"
        ]
    );
    assert_has(
        &pack.read("build/obsidian/Conditions/What.md"),
        &["aliases: [\"What?\"]", "\n# What?\n"],
    );
    assert!(pack.path("build/obsidian/Fen 2.md").exists());
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn every_name_gets_a_file_of_its_own(names in prop::collection::vec("[aAéÉ./\\\\:?*# ]{0,3}(a|A|a 2|con|é{150})[. ]?", 1..25)) {
        let pack = conditions(&names);
        export(&pack, "obsidian");
        let notes = files(&pack, "build/obsidian/Conditions");
        prop_assert_eq!(notes.keys().map(|name| name.to_lowercase()).collect::<HashSet<_>>().len(), names.len());
        for name in notes.keys() {
            prop_assert!(name.len() < 120 && !name.starts_with('.') && !name.contains(['/', ':', '?', '*', '#']), "{}", name);
        }
    }

    #[test]
    fn foundry_never_nests_past_five_tables(next in prop::collection::vec(prop::collection::vec(0..10usize, 0..3), 10)) {
        let table = |(at, next): (usize, &Vec<usize>)| {
            let then = json!(next.iter().map(|next| format!("T{next}")).collect::<Vec<_>>());
            format!("[[table]]\nname = \"T{at}\"\ndie = \"d2\"\nrows = [\"Stop.\", {{ text = \"Go.\", then = {then} }}]\n")
        };
        let pack = Scratch::pack(&next.iter().enumerate().map(table).collect::<String>());
        export(&pack, "foundry");
        let mut rolled: HashSet<String> = (0..10).map(|at| format!("t{at}")).collect();
        for _ in 0..5 {
            let names = rolled.iter().map(|name| column(&roll_table(&pack, &format!("table-{name}")), "name"));
            rolled = names.flat_map(|names| serde_json::from_value::<Vec<String>>(names).unwrap()).map(|name| name.to_lowercase()).collect();
            rolled.remove("");
        }
        prop_assert!(rolled.is_empty());
    }
}

#[test]
fn a_pack_id_in_another_script_gets_an_ascii_module_id() {
    let pack = Scratch::with(&[
        ("eem.toml", &MANIFEST.replace("fen", "болото")),
        ("a.toml", &creature("Угорь", "")),
    ]);
    export(&pack, ALL);
    let manifest: Value = serde_json::from_str(&pack.read("build/foundry/module.json")).unwrap();
    let id = manifest["id"].as_str().unwrap();
    assert!(
        id.is_ascii() && pack.path(format!("build/foundry/{id}.zip")).exists(),
        "{id}"
    );
}

#[test]
fn a_folder_named_like_a_compendium_is_no_obstacle() {
    let pack = Scratch::pack("");
    pack.run(&["new", "table", "Loot"]).exits(0);
    assert!(pack.path("tables").is_dir());
    pack.run(&["build", "--to", "foundry"]).exits(0);
}
