//! `eemc import` on text and Markdown, and what the command does with files.

use std::fs;

use crate::common::{Run, Scratch, each, sample, seeded};
use proptest::prelude::*;
use serde_json::{Value, json};

const STATS: &str =
    "Level 1-4 Classes G, B Parley 1 Attack +1 Defense -1 Block 0 Dread 1d6 Actions 1";

fn import(name: &str, text: &str) -> Run {
    Scratch::with(&[(name, text)]).run(&["import", name])
}

#[track_caller]
fn compiled(text: &str) -> Value {
    Scratch::pack(&import("copy.txt", text).exits(0).stdout).data_pack()
}

#[test]
fn every_sample_imports_as_recorded_and_checks_clean() {
    for name in [
        "bestiary.txt",
        "tables.txt",
        "tables.md",
        "adversaries.csv",
        "items.csv",
        "loot.csv",
    ] {
        let toml = import(name, &sample(name)).exits(0).stdout;
        assert_eq!(toml, sample(&format!("{name}.expected")), "{name}");
        assert_eq!(Scratch::pack(&toml).faults(), [""; 0], "{name}");
    }
}

#[test]
fn text_gives_the_same_entries_however_it_was_saved() {
    let entries = |text: &str| -> Vec<String> {
        let toml = import("copy.txt", text).exits(0).stdout;
        toml.lines()
            .filter(|line| !line.is_empty() && !line.starts_with('#'))
            .map(String::from)
            .collect()
    };
    for text in [sample("bestiary.txt"), sample("tables.txt")] {
        let changes = [
            ("\n", "\r\n"),
            ("\n", "\r"),
            ("\n", " \t\n"),
            ("\n", "\n   "),
            (" ", "\u{a0}"),
            (" ", "  "),
            ("–", "-"),
            ("–", " – "),
            ("\n", "\0\x0c\n"),
            ("ü", "u\u{308}"),
            ("fl", "ﬂ"),
            ("Mud Grümbler", "\u{feff}MUD GRÜMBLER"),
            ("Belly Flop", "\x1b[1mBELLY FLOP\x1b[0m"),
        ];
        for (from, to) in changes {
            assert_eq!(
                entries(&text.replace(from, to)),
                entries(&text),
                "{from:?} as {to:?}"
            );
        }
    }
}

#[test]
fn an_abilitys_wrapped_lines_change_no_stat() {
    let stats = "Level 2 Classes G Parley 1 Attack +1 Defense -1 Dread 1d6";
    for heading in ["", "Abilities\n"] {
        let text = format!(
            "Newt\n{stats}\n{heading}Splash\nLarge targets\nstay dry, and may\nBlock 2 Dread\n\
             Mud Crown (G)\nIt glares."
        );
        let newt = &compiled(&text)["adversaries"][0];
        assert_eq!((&newt["block"], &newt["sizes"]), (&json!(0), &json!([])));
        assert_eq!(
            each(&newt["abilities"], "name"),
            json!(["Splash", "Mud Crown"])
        );
        assert_eq!(
            newt["abilities"][0]["text"],
            "Large targets stay dry, and may Block 2 Dread"
        );
    }
}

#[test]
fn other_layouts_of_a_stat_block_give_the_same_adversary() {
    let plain = format!(
        "Newt\nSmall, Solo\n{STATS}\nAbilities\nSulk (B)\nIt glares.\nDive\nIt sinks.\n\
         Vulnerabilities\nSalt."
    );
    let layouts = [
        format!("NEWT {STATS} Small, Solo\nAbilities: Sulk (B): It glares.\nDive: It sinks.\nVulnerabilities: Salt."),
        format!("Newt\n{}\nSize: Small\nNumber: Solo\nSulk (B) – It glares.\nDive – It sinks.\n\nVULNERABILITIES\nSalt.", "Level: 1 to 4\nClass: Goon or Bruiser\nParley: 1\nAttack: 1\nDefence: -1\nBlock: 0\nDread: d6\nActions: 1"),
        "## Newt\n*Creature · Small, Solo*\n\n| Level | Classes | Parley |\n|-|-|-|\n| 1–4 | G, B | 1 |\n\n- **Attack** +1, **Defense** -1\n- **Block:** 0\n- **Dread** 1d6\n- **Actions** 1\n\n### Abilities\n**Sulk (B).** It glares.\n\n***Dive.*** It sinks.\n### Vulnerabilities\nSalt.".into(),
    ];
    for layout in layouts {
        assert_eq!(compiled(&layout), compiled(&plain), "{layout}");
    }
}

#[test]
fn what_is_not_understood_is_reported_and_kept() {
    let text = format!(
        "My notes, in no order.\n\nNewt\n{}\nAbilities\nSulk\nIt is half-\nsunk.\n17\n\n{STATS}",
        STATS.replace("Dread 1d6", "\nSpeed 30\nDread lots\n")
    );
    let run = import("copy.txt", &text).exits(0);
    for (line, words) in [
        (1, "My notes"),
        (5, "Speed 30"),
        (6, "lots"),
        (3, "needs `dread`"),
        (11, "half-sunk"),
        (12, "17"),
        (14, "no name"),
    ] {
        let says = |output: &str, start: String| {
            output
                .lines()
                .any(|found| found.starts_with(&start) && found.contains(words))
        };
        assert!(
            says(&run.stderr, format!("copy.txt:{line}: note: ")),
            "{words}\n{}",
            run.stderr
        );
        assert!(
            says(&run.stdout, format!("# Line {line}: ")),
            "{words}\n{}",
            run.stdout
        );
    }
}

#[test]
fn words_stay_text_and_the_games_marks_stay_marks() {
    let rows = [
        "*Very* _wet_ `boot` \\",
        "1. Then [a](b) &amp; <https://example.com>",
        "# of eels",
        "+ none",
        "> 3",
        "A [trusty](1) gaff, Bandits (2xL1-G)",
    ];
    let text: String = (1..)
        .zip(rows)
        .map(|(roll, row)| format!("{roll} {row}\n"))
        .collect();
    let pack = Scratch::pack(&import("finds.txt", &text).exits(0).stdout);
    let shown = pack.run(&["show", "Finds"]).exits(0).stdout;
    for (roll, row) in (1..).zip(rows) {
        assert!(
            shown.contains(&format!("{roll}  {row}\n")),
            "{row}\n{shown}"
        );
    }
    assert_eq!(
        pack.data_pack()["tables"][0]["rows"][5]["adversaries"][0]["id"],
        "srd/adversary/bandit"
    );
}

#[test]
fn the_die_comes_from_the_rows() {
    let cases = [
        ("1-4 5-8", "1d8"),
        ("2-6 7 8-12", "2d6"),
        ("3-10 11-18", "3d6"),
        ("11-16 21-36 41-66", "d66"),
        ("01-50 51-00", "1d100"),
        ("1. 1. 1. 1.", "1d4"),
        ("1 2 3 4 5", "1d5"),
        ("1-2 3-5 6-8 9-11 12+", "1d12"),
    ];
    for (rolls, die) in cases {
        let text: String = rolls
            .split(' ')
            .map(|roll| format!("{roll} Fog.\n"))
            .collect();
        let table = &compiled(&format!("Weather\n{text}"))["tables"][0];
        assert_eq!(
            (&table["die"], table["rows"].as_array().unwrap().len()),
            (&json!(die), rolls.split(' ').count())
        );
    }
}

#[test]
fn a_number_starts_a_row_only_where_it_fits() {
    let cases = [
        (
            "1–3 A pedlar selling\n2 soggy hats\n4–6 Fog",
            json!(["A pedlar selling 2 soggy hats", "Fog"]),
        ),
        (
            "1–3 A pedlar selling\n4 soggy hats\n4–6 Fog",
            json!(["A pedlar selling 4 soggy hats", "Fog"]),
        ),
        (
            "1–3 A pedlar selling\n1 Copper Coin\n4–6 Fog",
            json!(["A pedlar selling 1 Copper Coin", "Fog"]),
        ),
        (
            "1–3 Fog.\n4–6 You all suffer\n7 Dread.",
            json!(["Fog.", "You all suffer 7 Dread."]),
        ),
        ("1 a boot\n2 an eel", json!(["a boot", "an eel"])),
        (
            "d2\tResult\n1\t3 eels\n2\t1d4 boots",
            json!(["3 eels", "1d4 boots"]),
        ),
        ("1\nA boot.\n2\nAn eel.", json!(["A boot.", "An eel."])),
    ];
    for (text, rows) in cases {
        assert_eq!(
            each(&compiled(text)["tables"][0]["rows"], "text"),
            rows,
            "{text}"
        );
    }
}

#[test]
fn a_gap_or_an_overlap_is_left_for_check() {
    for (text, fault) in [
        ("1-2 Fog\n4-6 Rain", "table-gap \"d6\""),
        ("1-3 Fog\n3-6 Rain", "table-overlap 3-6"),
    ] {
        assert_eq!(
            Scratch::pack(&import("sky.txt", text).exits(0).stdout).faults(),
            [fault]
        );
    }
}

#[test]
fn tables_and_stat_blocks_part_from_each_other() {
    let pack = compiled(&format!(
        "Newt\n{STATS}\nAbilities\nSulk\nIt glares.\n\nLoot\n1 A boot.\n2 An eel.\n1 Fog.\n\
         2 Rain.\nToad\n{STATS}"
    ));
    assert_eq!(each(&pack["adversaries"], "name"), json!(["Newt", "Toad"]));
    assert_eq!(
        each(&pack["adversaries"][0]["abilities"], "name"),
        json!(["Sulk"])
    );
    assert_eq!(each(&pack["tables"], "name"), json!(["Loot", "Copy"]));
}

#[test]
fn a_table_that_may_be_an_ability_gets_a_note() {
    let run = import(
        "a.txt",
        &format!("Newt\n{STATS}\n\nSmells\nRoll when the wind turns.\n1 Eggs\n2 Fish"),
    );
    assert!(
        run.stderr
            .starts_with("a.txt:6: note: read as an ability's results"),
        "{}",
        run.stderr
    );
}

#[test]
fn it_reads_standard_input_and_never_overwrites() {
    let scratch = Scratch::with(&[("in.txt", &sample("tables.txt"))]);
    let mut command = scratch.command(&["import", "-", "--out", "new/tables.toml"]);
    let output = command
        .stdin(fs::File::open(scratch.path("in.txt")).unwrap())
        .output()
        .unwrap();
    assert!(output.status.success() && output.stdout.is_empty());
    assert_eq!(
        scratch.read("new/tables.toml"),
        sample("tables.txt.expected")
    );
    scratch.write("mine.toml", "# mine");
    assert!(
        scratch
            .run(&["import", "in.txt", "--out", "mine.toml"])
            .exits(2)
            .stderr
            .contains("already exists")
    );
    assert_eq!(scratch.read("mine.toml"), "# mine");
}

#[test]
fn failures_name_their_cause() {
    let scratch = Scratch::with(&[
        ("empty.txt", ""),
        ("letter.txt", "Dear Aunt,\nhow are you?"),
    ]);
    scratch.write("huge.txt", vec![b'a'; (8 << 20) + 1]);
    for (file, status, cause) in [
        ("empty.txt", 1, "nothing to import"),
        ("letter.txt", 1, "nothing to import"),
        ("huge.txt", 2, "8 MiB"),
        ("gone.txt", 2, "cannot read gone.txt"),
    ] {
        let run = scratch
            .run(&["import", file, "--out", "out.toml"])
            .exits(status);
        assert!(
            run.stderr.contains(cause) && !scratch.path("out.toml").exists(),
            "{}",
            run.stderr
        );
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn shuffled_and_cut_samples_give_toml_or_a_message(
        picks in prop::collection::vec((any::<prop::sample::Index>(), 0..60usize, "[\"*|,\t\n #1-3\\\\é\x7f]{0,2}"), 1..80),
        name in prop::sample::select(&["a.txt", "a.md", "a.csv"][..]),
    ) {
        let all = ["bestiary.txt", "tables.txt", "tables.md", "adversaries.csv", "loot.csv"].map(sample).concat();
        let lines: Vec<&str> = all.lines().collect();
        let line = |(pick, length, noise): &(prop::sample::Index, usize, String)| {
            format!("{}{noise}\n", pick.get(&lines).chars().take(*length * 2).collect::<String>())
        };
        let run = import(name, &picks.iter().map(line).collect::<String>());
        prop_assert!(run.status == 0 || run.status == 1 && run.stderr.contains("error: "), "{}", run.stderr);
        prop_assert!(run.stdout.parse::<toml::Table>().is_ok(), "{}", run.stdout);
    }
}
