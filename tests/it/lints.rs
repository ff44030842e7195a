//! Each rule reports what it should, at the exact characters, and nothing else.

use crate::common::{MANIFEST, Scratch, creature};

fn example_pack(example: &str) -> Scratch {
    if !example.starts_with("# file: ") {
        return Scratch::with(&[("example.toml", example)]);
    }
    Scratch::with(
        &example
            .split("# file: ")
            .filter_map(|file| file.split_once('\n'))
            .collect::<Vec<_>>(),
    )
}

#[test]
fn every_example_of_a_rule_is_true() {
    let page = Scratch::empty()
        .run(&["explain", "--markdown"])
        .exits(0)
        .stdout;
    let mut without_examples = Vec::new();
    for section in page.split("\n## ").skip(1) {
        let code = section.lines().next().unwrap();
        let examples: Vec<&str> = section
            .split("```toml\n")
            .skip(1)
            .map(|rest| rest.split("```").next().unwrap())
            .collect();
        let codes = |example: &str| -> Vec<String> {
            let codes = example_pack(example)
                .diagnostics()
                .into_iter()
                .map(|fault| fault["code"].as_str().unwrap().to_owned());
            codes
                .filter(|found| found != "empty-pack" || code == "empty-pack")
                .collect()
        };
        match examples.as_slice() {
            [bad, good] => assert_eq!(
                (codes(bad), codes(good)),
                (vec![code.to_owned()], vec![]),
                "{code}"
            ),
            _ => without_examples.push(code),
        }
    }
    // These need bytes, links or a PDF, and have tests of their own.
    assert_eq!(
        without_examples,
        [
            "file-encoding",
            "skipped-file",
            "text-overflow",
            "low-resolution"
        ]
    );
}

fn faults(content: &str) -> Vec<String> {
    Scratch::pack(content).faults()
}

fn prose_faults(text: &str) -> Vec<String> {
    faults(&format!(
        "[[condition]]\nname = \"Damp\"\ndescription = '''\n{text}'''"
    ))
}

#[test]
fn faults_inside_strings_are_marked_exactly() {
    let text = "description = \"\"\"\r\n    Caf\\u00e9 \\\"🎲\\\" &amp; *a [[Mantacore]]* \
        \\\r\n      (L4B)\r\n\r\n    > 12\u{a0}HP, \\u0007 STUNED\r\n    \"\"\"";
    let expected = [
        "unknown-reference Mantacore",
        "level-tag-format (L4B)",
        "foreign-term 12\u{a0}HP",
        "control-character \\u0007",
        "unknown-condition STUNED",
    ];
    assert_eq!(faults(&creature("Eel", text)), expected);
    assert_eq!(
        faults(&creature("Eel", "size = \"Small/ Hugh\"")),
        ["invalid-value Hugh"]
    );
}

#[test]
fn a_line_that_is_not_toml_hides_no_other_fault_and_causes_none() {
    let linked = "\n[[table]]\nname = \"T\"\ndie = \"d4\"\nrows.1-3 = \"[[Eel]]\"";
    let slips = [
        ("name = \"Eel\"", "name = “Eel”", "toml-syntax “Eel”"),
        ("name = \"Eel\"", "name = Eel", "toml-syntax Eel"),
        ("name = \"Eel\"", "Name = \"Eel\"", "unknown-key Name"),
        ("\"1-4\"", "1-4", "toml-syntax 1-4"),
        ("attack = 1", "attack: 1", "toml-syntax :"),
        ("[\"G\", \"B\"]", "[\"G\", \"B\"", "toml-syntax ["),
        ("\"1d6\"", "\"\"\"1d6", "toml-syntax \"\"\""),
        ("[[adversary]]", "[[adversary]", "toml-syntax [[adversary]"),
        ("[[adversary]]", "[adversary]", "invalid-value [adversary]"),
        (
            "[[adversary]]",
            "[[adversaries]]",
            "unknown-key adversaries",
        ),
        ("attack = 1", "attack = 1,", "toml-syntax ,"),
        ("attack = 1", "attack = 1 // note", "toml-syntax //"),
        (
            "attack = 1",
            "attack = 1\nsocial = \"One\ntwo\n\nthree.\"",
            "toml-syntax",
        ),
        ("[[adversary]]\n", "", "unknown-key name"),
        ("defense", "defence", "unknown-key defence"),
        ("attack = 1", "attack = 1.0", "invalid-value 1.0"),
        (
            "attack = 1",
            "attack = 99999999999999999999",
            "input-limit 99999999999999999999",
        ),
        ("\"1d6\"", "2020-01-01", "invalid-value 2020-01-01"),
    ];
    for (sound, slip, fault) in slips {
        assert_eq!(
            faults(&(creature("Eel", "").replace(sound, slip) + linked)),
            [fault, "table-gap \"d4\""],
            "{slip}"
        );
    }
}

#[test]
fn a_slip_in_a_header_is_one_fault_and_moves_no_ability() {
    let midges = "[[adversary]]\nname = \"Midges\"\ntype = \"creeper\"\n";
    let eel = creature(
        "Eel",
        "[[adversary.ability]]\nname = \"Hop (B)\"\ntext = \"Far.\"",
    );
    for kind in ["Adversary", "adversaries", "monster"] {
        let content = format!(
            "{midges}{}",
            eel.replace("[[adversary]]", &format!("[[{kind}]]"))
        );
        assert_eq!(faults(&content), [format!("unknown-key {kind}")]);
    }
    assert_eq!(
        faults(&(creature("Pike", "") + &eel.replace("[[adversary]]", ""))),
        ["toml-syntax name"]
    );
    assert_eq!(
        Scratch::with(&[("eem.toml", &MANIFEST.replace("[pack]", ""))]).faults(),
        ["missing-key"]
    );
}

#[test]
fn help_names_what_was_meant() {
    let helps = [
        (
            "[[table]]\nname = \"T\"\ndie = \"d4\"\n1-4 = \"a\"".to_owned(),
            "`rows.1-4`",
        ),
        (
            "[[table]]\nname = \"T\"\ncheck = \"Realms Check\"\nrows.1-12 = \"a\"".into(),
            "`Realms`?",
        ),
        (
            "[[encounter table]]\nname = \"T\"\ndie = \"d4\"\nrows.1-4 = \"a\"".into(),
            "`[[encounter_table]]`?",
        ),
        (
            creature("Eel", "social = \"Fears the [Dragon].\""),
            "`[[Dragon]]`?",
        ),
        (creature("Eel", "number = 3"), "Solo, Group, Horde"),
        (
            creature("Eel", "image = \"art\\new.png\""),
            "write / between folders",
        ),
        (creature("Eel", "").replace('\n', "\r"), "line ends"),
        (
            "[[homeland]]\nname = \"H\"\nproficiencies = \"a, b, c, d, e\"\n\
             equipment = \"a (1), b (1)\""
                .into(),
            "its own quotes",
        ),
    ];
    for (content, help) in helps {
        let faults = Scratch::pack(&content).diagnostics();
        assert!(
            faults.len() == 1 && faults[0]["help"].as_str().unwrap().contains(help),
            "{faults:#?}"
        );
    }
    let stray = Scratch::with(&[("eem.toml", &format!("{MANIFEST}[theme]\ncover = \"a.png\""))]);
    assert!(
        stray.diagnostics()[0]["help"]
            .as_str()
            .unwrap()
            .contains("below [pack]")
    );
    let gated = creature(
        "Eel",
        "ability = [{ name = \"Hop (Goons & C only)\", text = \"Far.\" }]",
    );
    assert_eq!(faults(&gated), ["ability-gate \"Hop (Goons & C only)\""]);
}

#[test]
fn a_broken_row_leaves_no_gap() {
    let table = "[[table]]\nname = \"T\"\ndie = \"d12\"\nrows.1-11 = \"a\"\n";
    assert_eq!(
        faults(&format!("{table}rows.12+ = \"b\"")),
        ["toml-syntax 12+"]
    );
    assert_eq!(
        faults(&format!("{table}rows.twelve = \"b\"")),
        ["invalid-value twelve"]
    );
    assert_eq!(faults(&format!("{table}rows.12 = 7")), ["invalid-value 7"]);
}

#[test]
fn a_key_below_an_ability_is_not_also_missing() {
    let content = creature(
        "Eel",
        "[[adversary.ability]]\nname = \"Bite\"\ntext = \"Ow.\"\ndread = \"1d4\"",
    )
    .replace("dread = \"1d6\"", "");
    let pack = Scratch::pack(&content);
    assert_eq!(pack.faults(), ["unknown-key dread"]);
    assert!(
        pack.diagnostics()[0]["help"]
            .as_str()
            .unwrap()
            .contains("move it up")
    );
}

#[test]
fn checks_reach_past_their_die_but_leave_no_holes() {
    let check = |rows: &str| {
        faults(&format!(
            "[[table]]\nname = \"T\"\ncheck = \"Lore\"\n{rows}"
        ))
    };
    assert_eq!(
        check("rows.0- = \"a\"\nrows.1-12 = \"b\"\nrows.\"13+\" = \"c\""),
        [""; 0]
    );
    assert_eq!(
        check("rows.1-12 = \"a\"\nrows.\"14+\" = \"b\""),
        ["table-gap \"Lore\""]
    );
    assert_eq!(
        check("rows.1-8 = \"a\"\nrows.\"9+\" = \"b\"\nrows.14 = \"c\""),
        ["table-overlap 14"]
    );
}

#[test]
fn only_a_loop_that_cannot_end_is_reported_and_only_once() {
    let table = |name: &str, then: &str| {
        format!(
            "[[table]]\nname = \"{name}\"\ndie = \"d4\"\n\
             rows.1-4 = {{ text = \"x\", then = [{then}] }}\n"
        )
    };
    let content = [
        table("Door", "\"Hen\""),
        table("Hen", "\"End\", \"Egg\""),
        table("Egg", "\"Hen\""),
        table("End", ""),
    ]
    .concat();
    assert_eq!(faults(&content), ["reference-cycle Egg"]);
    assert_eq!(
        faults(&(content + "[[table]]\nname = \"Egg\"\nid = \"egg\"")).len(),
        4
    );
}

#[test]
fn level_tags_bind_to_the_longest_name_in_any_number() {
    assert_eq!(
        prose_faults(
            "Thieves (L1-G), **werewolves** (L5-B), a bounty\nhunter (L1-G), Old Margery (L3-C)"
        ),
        [""; 0]
    );
    assert_eq!(
        prose_faults("Two Homunculi (L9-G), *harpies* (L9-G)"),
        ["level-tag-doubtful (L9-G)"; 2]
    );
    assert_eq!(
        prose_faults("The [[Dragon]]’s (L1-G) lair"),
        ["level-tag-mismatch (L1-G)"]
    );
    assert_eq!(
        prose_faults("The dragon. (L1-G) `[[Dragon]] (L1-G)`"),
        [""; 0]
    );
    let content = creature(
        "Pocket Dragon",
        "description = \"Pocket dragons (L1-G) and a dragon (L2-G)\"",
    );
    assert_eq!(faults(&content), ["level-tag-doubtful (L2-G)"]);
}

#[test]
fn prose_lints_know_other_games_and_page_references() {
    let foreign = [
        "hit points",
        "12 HP",
        "7hp",
        "AC 15",
        "Armor Class",
        "saving throw",
        "DC 12",
        "2d6 damage",
        "d8 fire damage",
        "Dex save",
    ];
    for term in foreign.map(|term| term.replace("Dex", "DEX")) {
        assert_eq!(
            prose_faults(&format!("It has {term} today.")),
            [format!("foreign-term {term}")]
        );
    }
    for (text, marked) in [
        ("Curse (p190).", "p190"),
        ("See p. 12.", "p. 12"),
        ("On page 12 of the Core Rulebook.", "page 12"),
    ] {
        assert_eq!(prose_faults(text), [format!("page-reference {marked}")]);
    }
    assert_eq!(
        prose_faults("ONGOING DRED, PARALYSED"),
        [
            "unknown-condition ONGOING DRED",
            "unknown-condition PARALYSED"
        ]
    );
}

#[test]
fn prose_lints_leave_ordinary_english_alone() {
    let text = "The damaged boat takes damage at 5 p.m. 3 hours on. Page 12 of the diary says I TRIED, and the PHONE rings. \
                It may PARALYZE; it STUNS. Make a Travel Check, a Night Check, a Lure Check or a Movement check. \
                A sign reads PLEASE DO NOT FEED THE STUNED EELS [sic]. `12 HP` \\[not a trait] - [x] done. DAMP, [Cold steel].";
    assert_eq!(prose_faults(text), [""; 0]);
}

#[test]
fn levels_and_allow_apply_to_rules_only() {
    let with_lints = |lints: &str, lines: &str| {
        Scratch::with(&[
            ("eem.toml", &format!("{MANIFEST}[lints]\n{lints}")),
            ("fen.toml", &creature("Eel", lines)),
        ])
    };
    with_lints("stat-outlier = \"deny\"", "block = 9")
        .run(&["check"])
        .exits(1);
    with_lints("", "block = 9").run(&["check"]).exits(0);
    with_lints("", "block = 9")
        .run(&["check", "--deny-warnings"])
        .exits(1);
    assert_eq!(
        with_lints("stat-outlyer = \"allow\"", "").faults(),
        ["unknown-key stat-outlyer"]
    );
    assert_eq!(
        with_lints("unknown-key = \"allow\"", "hp = 1").faults(),
        ["invalid-value unknown-key", "unknown-key hp"]
    );
    assert_eq!(
        with_lints("", "allow = [\"nonsense\"]").faults(),
        ["invalid-value nonsense"]
    );
}

#[test]
fn messages_read_well() {
    let pack = Scratch::pack(include_str!("../fixtures/faults.toml"));
    insta::assert_snapshot!(pack.run(&["check"]).exits(1).stderr);
    insta::assert_snapshot!(pack.run(&["check", "--format", "short"]).exits(1).stdout);
}

#[test]
fn json_has_places_in_code_points_and_edits() {
    let fault = Scratch::pack("[[condition]]\nname = \"Damp\"\ndescription = \"é🎲 (L4B)\"")
        .diagnostics()
        .remove(0);
    let place =
        ["line", "column", "end_line", "end_column"].map(|key| fault[key].as_u64().unwrap());
    assert_eq!(
        (fault["file"].as_str(), place),
        (Some("fen.toml"), [3, 19, 3, 24])
    );
    assert_eq!(fault["fixes"][0]["edits"][0]["text"], "(L4-B)");
}
