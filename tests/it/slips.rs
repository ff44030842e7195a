//! A slip is told for what it is, hides no other fault, and its fix changes no word.

use crate::common::{MANIFEST, Scratch, creature, project};

/// The text of the first edit that the only fault offers.
fn offered(pack: &Scratch) -> String {
    let faults = pack.diagnostics();
    assert_eq!(faults.len(), 1, "{faults:#?}");
    faults[0]["fixes"][0]["edits"][0]["text"]
        .as_str()
        .unwrap()
        .into()
}

#[test]
fn a_long_text_may_end_like_a_key() {
    let description = "description = \"\"\"\nRoll it.\nTotal =\"\"\"\n";
    let pack = Scratch::pack(&creature("Eel", description));
    pack.write("eem.toml", format!("{MANIFEST}{description}"));
    assert_eq!(pack.faults(), [""; 0]);

    let beside_a_slip = format!("{description}size = Small\nsocial = \"\"\"\nShy.\n\"\"\"");
    pack.write("fen.toml", creature("Eel", &beside_a_slip));
    assert_eq!(pack.faults(), ["toml-syntax Small"]);
}

#[test]
fn what_follows_an_unclosed_quote_is_not_mended() {
    let prose = "Courage = Level x 2\nDefence = 3\n[[Table]]\nblock = a lot\nSize = “Small”\n";
    let next = |die: &str| format!("[[table]]\nname = \"T\"\ndie = {die}\nrows = [\"a\", \"b\"]\n");
    for opening in [
        "description = \"\"\"\nIt grows.\n",
        "description = '''\n",
        "description = “““\n",
        "description = \"It grows.\n",
        "description = “It grows.\n",
    ] {
        let eel =
            |level: &str| creature("Eel", &format!("{opening}{prose}")).replace("\"1-4\"", level);
        let pack = Scratch::pack(&(eel("1-4") + &next("d2")));
        pack.run(&["check", "--fix"]).exits(1);
        assert_eq!(pack.read("fen.toml"), eel("\"1-4\"") + &next("\"d2\""));
    }

    // Here the quotes that open the row close the description.
    let swapped = "[[table]]\ndescription = \"\"\"\nA table.\nrows = [\n\"\"\"\n\
                   Courage = Level x 2\n\"\"\"]\n";
    let pack = Scratch::pack(swapped);
    pack.run(&["check", "--fix"]).exits(1);
    assert_eq!(pack.read("fen.toml"), swapped);
}

#[test]
fn an_unclosed_quote_is_one_fault_and_hides_no_key() {
    let lines = "description = \"\"\"\nCourage = Level x 2\nMore.\nblock = \"lots\"";
    assert_eq!(
        Scratch::pack(&creature("Eel", lines)).faults(),
        ["toml-syntax \"\"\"", "invalid-value \"lots\""]
    );
}

#[test]
fn straightened_quotes_keep_their_backslashes() {
    let eel = |text: &str| creature("Eel", &format!("description = {text}"));
    for (typed, clean) in [
        (
            r"“C:\temp\bog\fen\eel\reed\xaa”",
            r#""C:\\temp\\bog\\fen\\eel\\reed\\xaa""#,
        ),
        (
            "“““\nC:\\temp\nCourage = Level x 2\n”””",
            "\"\"\"\nC:\\\\temp\nCourage = Level x 2\n\"\"\"",
        ),
        (r"“Caf\u00e9.\n\nClosed.”", r#""Caf\u00e9.\n\nClosed.""#),
        (r"“C:\new”", r"“C:\new”"),
    ] {
        let pack = Scratch::pack(&eel(typed));
        pack.run(&["check", "--fix"])
            .exits(i32::from(typed == clean));
        assert_eq!(pack.read("fen.toml"), eel(clean));
    }
}

#[test]
fn a_number_without_its_digits_is_a_syntax_fault() {
    for (typed, code) in [
        ("0x", "toml-syntax"),
        ("0b", "toml-syntax"),
        ("1_d6", "toml-syntax"),
        ("0x2", "invalid-value"),
    ] {
        let pack = Scratch::pack(&format!("[[item]]\nname = \"Net\"\nslots = {typed}"));
        assert_eq!(pack.faults(), [format!("{code} {typed}")]);
        assert!(!pack.run(&["check"]).stderr.contains("cannot be a number"));
    }
}

#[test]
fn a_broken_header_is_offered_the_brackets_that_it_takes() {
    for typed in ["[pack", "[[pack]", "[Pack"] {
        let pack = Scratch::pack(&creature("Eel", ""));
        pack.write("eem.toml", MANIFEST.replace("[pack]", typed));
        assert_eq!(offered(&pack), "[pack]");
    }

    let ability = "name = \"Hop\"\ntext = \"Far.\"";
    for (lines, mended) in [
        (
            format!("[adversary.ability\n{ability}"),
            "[[adversary.ability]]",
        ),
        (
            format!("[[adversary.ability]]\n{ability}\n[adversary.ability.set\nblock = 1"),
            "[adversary.ability.set]",
        ),
        (format!("[[abilities]]\n{ability}"), "adversary.ability"),
    ] {
        assert_eq!(offered(&Scratch::pack(&creature("Eel", &lines))), mended);
    }
}

#[test]
fn a_fix_mends_the_slips_that_its_own_hides() {
    let pack = Scratch::pack(&creature("Eel", "").replace("dread = \"1d6\"", "dread: 1d6"));
    assert_eq!(offered(&pack), " = \"1d6\"");
}

#[test]
fn a_guess_is_quoted_as_toml() {
    let parent = creature("Eel", "ability = [{ name = \"नमस्ते हमला\", text = \"a\" }]");
    let child = "[[adversary]]\nname = \"Elver\"\nextends = \"Eel\"\nwithout = [\"नमस्ते हमल\"]";
    assert_eq!(offered(&Scratch::pack(&(parent + child))), "\"नमस्ते हमला\"");
}

#[test]
fn a_misspelt_kind_hides_no_other_fault() {
    for (header, part, fault) in [
        ("[[adversery]]", "adversery", "unknown-key adversery"),
        ("[[adversery]]", "adversary", "unknown-key adversery"),
        ("[[monster]]", "monster", "unknown-key monster"),
        ("[Adversaries]", "adversary", "unknown-key Adversaries"),
        ("[[adversary]", "adversary", "toml-syntax [[adversary]"),
    ] {
        let lines =
            format!("block = \"lots\"\n[[{part}.ability]]\nname = \"Hop\"\ntext = \"[[Pyke]]\"");
        let eel = creature("Eel", &lines).replacen("[[adversary]]", header, 1);
        let pack = Scratch::pack(&(eel + &creature("Pike", "social = \"[[Eel]]\"")));
        assert_eq!(
            pack.faults(),
            [fault, "invalid-value \"lots\"", "unknown-reference Pyke"]
        );
    }
}

#[test]
fn every_rule_is_listed() {
    let mut declared = Vec::new();
    for file in walkdir::WalkDir::new(project("src")) {
        let code = std::fs::read_to_string(file.unwrap().path()).unwrap_or_default();
        for rule in code.split("Rule = Rule {").skip(1) {
            declared.push(rule.split('"').nth(1).unwrap().to_owned());
        }
    }

    let page = Scratch::empty().run(&["explain", "--markdown"]).stdout;
    let mut listed: Vec<&str> = page
        .lines()
        .filter_map(|line| line.strip_prefix("## "))
        .collect();
    listed.sort_unstable();
    declared.sort_unstable();
    assert_eq!(declared, listed);
}
