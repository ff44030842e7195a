//! `check --fix` and `--diff`.

use std::fs;

use crate::common::{MANIFEST, Scratch, creature, seeded};
use proptest::prelude::*;

/// Lines of one file, each as it may be mistyped and as it is mended.
const LINES: &[(&str, &str)] = &[
    ("[[Adversary]]", "[[adversary]]"),
    (
        "Name = “Mud “Bog” Grümbler”",
        "name = \"Mud “Bog” Grümbler\"",
    ),
    ("level = 1-4", "level = \"1-4\""),
    ("classes = [G, B]", "classes = [\"G\", \"B\"]"),
    ("PARLEY\u{a0}= 1", "parley = 1"),
    ("attack = +1", "attack = +1"),
    ("Defence = -1", "defense = -1"),
    ("dread = 1d6", "dread = \"1d6\""),
    ("[[encounter_table]]", "[[encounter_table]]"),
    ("name = ‘Dangers’", "name = \"Dangers\""),
    ("check = \"Mettle\"", "check = \"Mettle\""),
    (
        "rows.1-11 = “🎲 A [[Bandit]] (L2B).”",
        "rows.1-11 = \"🎲 A [[Bandit]] (L2-B).\"",
    ),
    ("rows.12+ = “Nothing.”", "rows.\"12+\" = \"Nothing.\""),
];

const SLIPPED: &str = "[[table]]\nname = \"Loot\"\ndie = d2\nrows = [\"a\", \"b\"]";

fn encoded(text: &str, encoding: usize) -> Vec<u8> {
    let marked = format!("\u{feff}{text}");
    match encoding {
        0 => text.into(),
        1 => marked.into(),
        2 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn fixes_give_the_clean_file_and_keep_every_other_byte(
        lines in prop::collection::vec(
            (any::<bool>(), "[ \t]{0,2}", "( # [a-z “”🎲=]{0,9})?", "\r?\n(\r?\n)?"),
            LINES.len(),
        ),
        encoding in 0..4usize,
    ) {
        let (mut typed, mut clean) = (String::new(), String::new());
        for ((slip, mended), (is_slipped, indent, comment, end)) in LINES.iter().zip(&lines) {
            typed.extend([indent.as_str(), if *is_slipped { slip } else { mended }, comment, end]);
            clean.extend([indent.as_str(), mended, comment, end]);
        }
        let pack = Scratch::pack("");
        pack.write("fen.toml", encoded(&typed, encoding));
        pack.run(&["check", "--fix"]).exits(0);
        prop_assert_eq!(fs::read(pack.path("fen.toml")).unwrap(), encoded(&clean, encoding));
    }

    #[test]
    fn fixes_settle_on_any_text(
        pieces in prop::collection::vec(
            prop::sample::select(vec![
                "\n", "\n", "\nname = ", "\nrows.", "\n[[table]]\n", "\n[table]\n", "\nrows = [\n", " = ", "[", "]", "{", "}",
                ",", "\"", "\"\"\"", "'", "“", "”", "“““", "”””", "‘", "’", "\u{a0}", "1d6", "12+", "(L4B)", "#", "\\", "é", "\r",
            ]),
            200,
        ),
    ) {
        let pack = Scratch::pack(&pieces.concat());
        pack.run(&["check", "--fix"]).exits(1);
        prop_assert_eq!(pack.read("fen.toml").matches('\n').count(), pieces.concat().matches('\n').count());
        prop_assert_eq!(pack.run(&["check", "--diff"]).stdout, "");
    }
}

#[test]
fn what_could_mean_two_things_is_left_alone() {
    for line in [
        "size = \"Smal\"",
        "damage = 3",
        "social = “Yes” or “no”",
        "social = “It never closes",
        "social = \"It says “hi”",
        "social = “””",
        "social = Wants the # 1 spot",
        "social = \"\"\"\n“Bad \\q escape”\n\"\"\"",
        "social = \"\"\"\n“Never closed”",
        "size = \"Small\", \"Large\"",
        "size = Small]",
        "size = [\"Small\",\n[[Adversary]]",
        "social = \"\"\"It says \"a, b, c\" \\q\"\"\"",
    ] {
        let text = creature("Eel", line);
        let pack = Scratch::pack(&text);
        pack.run(&["check", "--fix"]).exits(1);
        assert_eq!(pack.read("fen.toml"), text);
    }
}

#[test]
fn a_long_list_is_mended_whole() {
    let table = |open: &str, close: &str| {
        let rows = format!("  {open}An eel.{close},\n").repeat(2000);
        format!("[[table]]\nname = \"Eels\"\ndie = \"d1000\"\nrows = [\n{rows}]\n")
    };
    let pack = Scratch::pack(&table("“", "”"));
    pack.run(&["check", "--fix"]).exits(1);
    assert_eq!(pack.read("fen.toml"), table("\"", "\""));
}

#[test]
fn slips_are_mended_in_every_layout() {
    let ability = |open: &str, close: &str, name: &str| {
        format!("{open}adversary.ability{close}\nname = \"{name}\"\ntext = \"a\"\n")
    };
    let two = |open: &str, close: &str| {
        let abilities = ability(open, close, "Bite") + &ability(open, close, "Sulk");
        ["Eel", "Toad"]
            .map(|name| {
                creature(name, &abilities)
                    .replace("[[adversary]]", &format!("{open}adversary{close}"))
            })
            .concat()
    };
    let table = |rows: String| {
        format!("[[table]]\nname = \"T\"\ndie = \"d100\"\nrows = [\n{rows}\"\"\"\n“Hi”\n\"\"\"]\n")
    };
    for (typed, clean) in [
        (two("[", "]"), two("[[", "]]")),
        (
            creature("Eel", "size = [\n  Tiny,\n  Small\n]"),
            creature("Eel", "size = [\n  \"Tiny\",\n  \"Small\"\n]"),
        ),
        (table("“a”,\n".repeat(99)), table("\"a\",\n".repeat(99))),
    ] {
        let pack = Scratch::pack(&typed);
        pack.run(&["check", "--fix"]).exits(0);
        assert_eq!(pack.read("fen.toml"), clean);
    }
}

#[test]
fn diff_previews_and_writes_nothing() {
    let pack = Scratch::with(&[("eem.toml", MANIFEST), ("my loot.toml", SLIPPED)]);
    assert!(
        pack.run(&["check"])
            .stderr
            .contains("1 error. `eemc check --fix` mends 1.")
    );
    for arguments in [&["check", "--diff"][..], &["check", "--fix", "--diff"]] {
        assert_eq!(
            pack.run(arguments).exits(1).stdout,
            "--- a/my loot.toml\t\n+++ b/my loot.toml\t\n@@ -1,4 +1,4 @@\n [[table]]\n name = \"Loot\"\n\
             -die = d2\n+die = \"d2\"\n rows = [\"a\", \"b\"]\n\\ No newline at end of file\n"
        );
        assert_eq!(pack.read("my loot.toml"), SLIPPED);
    }
    pack.run(&["check", "--fix"]).exits(0);
    assert_eq!(pack.run(&["check", "--diff"]).exits(0).stdout, "");
}

#[test]
fn a_diff_cannot_steer_the_terminal() {
    let pack = Scratch::pack(&format!("# \x1b[2J\n{SLIPPED}"));
    assert!(pack.run(&["check", "--diff"]).stdout.contains(" # ␛[2J\n"));
}

#[test]
fn only_the_files_asked_about_are_mended() {
    let manifest =
        format!("{MANIFEST}chapters = [\"a.md\"]\n[dependencies]\nhill = {{ path = \"hill\" }}\n");
    let other = SLIPPED.replace("Loot", "Junk");
    let pack = Scratch::with(&[
        ("eem.toml", &manifest),
        ("a.md", "A [[Bandit]] (L2B).\n"),
        ("a.toml", SLIPPED),
        ("b.toml", &other),
        ("hill/eem.toml", &MANIFEST.replace("fen", "hill")),
        ("hill/c.toml", SLIPPED),
    ]);
    pack.run(&["check", "--fix", "a.toml"]).exits(0);
    assert!(pack.read("a.toml").contains("\"d2\"") && pack.read("b.toml") == other);
    pack.run(&["check", "--fix"]).exits(1);
    assert_eq!(
        (pack.read("a.md"), pack.read("hill/c.toml")),
        ("A [[Bandit]] (L2-B).\n".into(), SLIPPED.into())
    );
    pack.run(&["check", "--fix", ".", "hill"]).exits(0);
}

#[test]
fn a_read_only_file_stops_every_write() {
    let pack = Scratch::with(&[
        ("eem.toml", MANIFEST),
        ("a.toml", SLIPPED),
        ("b.toml", SLIPPED),
    ]);
    let mut permissions = fs::metadata(pack.path("b.toml")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(pack.path("b.toml"), permissions).unwrap();
    assert!(
        pack.run(&["check", "--fix"])
            .exits(2)
            .stderr
            .contains("b.toml is read-only")
    );
    assert_eq!(pack.read("a.toml"), SLIPPED);
}

#[cfg(unix)]
#[test]
fn a_link_is_written_through() {
    let scratch = Scratch::with(&[("real.txt", SLIPPED)]);
    std::os::unix::fs::symlink("real.txt", scratch.path("link.toml")).unwrap();
    scratch.run(&["check", "--fix", "link.toml"]).exits(0);
    assert!(scratch.path("link.toml").is_symlink());
    assert_eq!(scratch.read("real.txt"), SLIPPED.replace("d2", "\"d2\""));
}

#[test]
fn a_key_is_mended_wherever_it_is_repeated() {
    let table = |[a, b, c]: [&str; 3]| {
        format!(
            "[[table]]\nname = \"T\"\ndie = \"d6\"\n{a}.1-2 = \"a\"\n{b} . \"3-4\" = \"b\"\n{c}.5-6.text = \"c\"\n\
             {c}.5-6.name = \"C\"\n"
        )
    };
    let eel = |keys: [&str; 3]| {
        let abilities = keys.iter().zip(["Bite", "Sulk", "Coil"]);
        let ability =
            |(key, name)| format!("[[adversary.{key}]]\nname = \"{name}\"\ntext = \"a\"\n");
        creature("Eel", &abilities.map(ability).collect::<String>())
    };
    let clean = table(["rows"; 3]) + &eel(["ability"; 3]);
    for (rows, abilities) in [
        (["Rows"; 3], ["Ability"; 3]),
        (["rows", "Rows", "Rows"], ["Ability", "ability", "Ability"]),
        (["ROWS", "Rows", "rows"], ["ABILITY", "Ability", "ability"]),
    ] {
        let pack = Scratch::pack(&(table(rows) + &eel(abilities)));
        pack.run(&["check", "--fix"]).exits(0);
        assert_eq!(pack.read("fen.toml"), clean);
    }
    let twice = table(["rows"; 3]) + "Rows.1-2 = \"d\"\n";
    let pack = Scratch::pack(&twice);
    pack.run(&["check", "--fix"]).exits(1);
    assert_eq!(pack.read("fen.toml"), twice);
}

#[test]
fn curly_quotes_are_one_fault_with_a_sound_fix() {
    for (typed, clean) in [
        ("“““\nLong text.\n”””", "\"\"\"\nLong text.\n\"\"\""),
        (
            "“””\r\n“Hi” \\ #3\r\n“”” # note",
            "\"\"\"\r\n“Hi” \\\\ #3\r\n\"\"\" # note",
        ),
        ("\"\"\"\nLong text.\n”””", "\"\"\"\nLong text.\n\"\"\""),
        ("“““Short.”””", "\"\"\"Short.\"\"\""),
        ("“one\ntwo”", "\"\"\"one\ntwo\"\"\""),
        (
            "“one “a”,\n“b”\nthree”\n# note",
            "\"\"\"one “a”,\n“b”\nthree\"\"\"\n# note",
        ),
        (r#"“He said "no" \ ok”"#, r#""He said \"no\" \\ ok""#),
        (
            r#"“a\nB \"c\" \\"d" \users\”"#,
            r#""a\nB \"c\" \\\"d\" \\users\\""#,
        ),
    ] {
        let eel = |text: &str| creature("Eel", &format!("description = {text}\nsize = \"Small\""));
        let pack = Scratch::pack(&eel(typed));
        assert_eq!(pack.faults().len(), 1, "{typed}");
        pack.run(&["check", "--fix"]).exits(0);
        assert_eq!(pack.read("fen.toml"), eel(clean));
    }
}

#[test]
fn advice_on_quotes_keeps_all_the_words() {
    for (typed, advice) in [
        (
            "Found in room #3 of the mill.",
            "`\"Found in room #3 of the mill.\"`. Outside quotes, # starts a comment",
        ),
        ("#1 in the fen", "`\"#1 in the fen\"`"),
        ("Slimy # a note", "`\"Slimy\"`"),
        ("“It never closes", "this text has no closing quote"),
        ("“““\nIt never\ncloses", "is never closed"),
    ] {
        let faults =
            Scratch::pack(&creature("Eel", &format!("description = {typed}"))).diagnostics();
        let [fault] = faults.as_slice() else {
            panic!("{faults:?}")
        };
        let said = format!(
            "{} {}",
            fault["message"].as_str().unwrap(),
            fault["help"].as_str().unwrap()
        );
        assert!(said.contains(advice), "{said}");
    }
}

#[test]
fn text_that_starts_with_a_trait_or_link_is_quoted_whole_or_not_at_all() {
    let table = "[[trait_table]]\nname = \"T\"\ndie = \"d4\"\n";
    let lines = [
        ("description", "[[Bandit]]s like these."),
        ("rows.1", "[barbed] Hurts."),
        ("rows.2-4", "[cleave]"),
    ];
    let typed = |quote: &str| {
        lines.iter().fold(table.to_owned(), |text, (key, value)| {
            text + &format!("{key} = {quote}{value}{quote}\n")
        })
    };
    let pack = Scratch::pack(&typed(""));
    pack.run(&["check", "--fix"]).exits(0);
    assert_eq!(pack.read("fen.toml"), typed("\""));
    for rows in [
        "rows = [\n  [barbed] Hurts.,\n  [cleave],\n]\n",
        "rows = [[cleave]]\n",
        "rolls = [two] times\n",
    ] {
        let pack = Scratch::pack(&format!("{table}{rows}"));
        pack.run(&["check", "--fix"]).exits(1);
        assert_eq!(pack.read("fen.toml"), format!("{table}{rows}"));
    }
}
