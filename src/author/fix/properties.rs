//! TOML is never called a syntax error, and no fix that is offered leaves anything but TOML.

use std::path::Path;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::diagnosed;
use crate::base::diagnostic::reading::TOML_SYNTAX;
use crate::base::diagnostic::{Diagnostic, edited};
use crate::base::files::{MANIFEST, Memory};
use crate::compile::pipeline::Input;

const PACK: &str = "[pack]\nid = \"fen\"\nname = \"Fen\"\nversion = \"1.0.0\"\n";

/// Names for the guesses to arrive at, each awkward to quote.
const NAMED: &str = r#"
[[adversary]]
name = "Newt's \"Own\" \\ Aunt"
type = "creeper"
ability = [{ name = "नमस्ते हमला", text = "a" }, { name = "0070", text = "a" }]
"#;

const HEADERS: &[&str] = &[
    "[[adversary]]",
    "[[adversary]]\nextends = 'Newts Own Aunt'",
    "[[adversary.ability]]",
    "[[Adversary]]",
    "[[adversery]]",
    "[[adversery.ability]]",
    "[adversary]",
    "[Table]",
    "[[table]]",
    "[table.rows]",
    "[[ability]]",
    "[[ 'monster' ]]",
    "[[zzz]]",
    "[lints]",
    "[theme]",
];

const KEYS: &[&str] = &[
    "name",
    "Name",
    "nmae",
    "id",
    "description",
    "without",
    "extends",
    "parley",
    "wrangle",
    "type",
    "rows",
    "Rows.1",
    "rows.1",
    "1",
    "rows.3-1",
    "rows.1-3",
    "ability",
    "size",
    "allow",
    "traits",
    "stat-outlier",
    "stat-outlyer",
    "a.\"b=“““\"",
];

const VALUES: &[&str] = &[
    "7",
    "0x10",
    "true",
    "'critter'",
    "\"Smal, Hugh\"",
    "\"3 (D)\"",
    "\"\\\"00700\\\"\"",
    "'00700'",
    "[\"नमस्ते हमल\"]",
    "'Newts Own Aun'",
    "\"[[Newts Own Aun]] (L1G), STUNED [cleve]\"",
    "'''[[Newts Own Aun]]'''",
    "\"É É\"",
    "\"\\u0007\"",
    "{ name = 'A', Text = 'b' }",
    "{\n  name = 'A',\n  text = 'b',\n}",
    "[\n[true]\n]",
    "[\n  'a', # ]\n  'b',\n]",
];

/// What a long text may hold that looks like TOML, sound or broken.
const LINES: &[&str] = &[
    "Roll it.",
    "Total =",
    "text =",
    "rows = [",
    "[[table]]",
    "[barbed]",
    "name = “Eel”",
    "x = “““",
    "”””",
    "# 1",
    "level = 1-4",
    "",
];

fn long_text() -> impl Strategy<Value = String> {
    let lines = prop::collection::vec(select(LINES), 0..4);
    (lines, select(&["\"\"\"", "'''"][..]))
        .prop_map(|(lines, quotes)| format!("{quotes}\n{}{quotes}", lines.join("\n")))
}

/// Random statements, less those that would make the file invalid.
fn toml_after(start: &'static str) -> impl Strategy<Value = String> {
    let value = prop_oneof![2 => select(VALUES).prop_map(String::from), 1 => long_text()];
    let pair = (select(KEYS), value).prop_map(|(key, value)| format!("{key} = {value}"));
    let statement = prop_oneof![1 => select(HEADERS).prop_map(String::from), 3 => pair];

    (prop::collection::vec(statement, 1..25), any::<bool>()).prop_map(move |(statements, crlf)| {
        let mut text = start.to_owned();
        for statement in statements {
            let longer = format!("{text}{statement}\n");
            if is_toml(&longer) {
                text = longer;
            }
        }
        if crlf {
            text.replace('\n', "\r\n")
        } else {
            text
        }
    })
}

fn is_toml(text: &str) -> bool {
    text.parse::<toml::Table>().is_ok()
}

/// The faults of one file of a pack.
fn faults_of(name: &str, text: &str) -> Vec<Diagnostic> {
    let root = Path::new("/fen");
    let files = Memory::of(
        root,
        [(MANIFEST, PACK), ("named.toml", NAMED), (name, text)],
    );
    let analysis = diagnosed(&Input::Pack(root.into()), &files, None).unwrap();

    let file = analysis.sources.find(&root.join(name));
    let mut faults = analysis.diagnostics;
    faults.retain(|fault| Some(fault.span.file) == file);
    faults
}

fn assert_fixes_leave_toml(text: &str, faults: &[Diagnostic]) {
    for fix in faults.iter().flat_map(|fault| &fault.fixes) {
        let mended = edited(text, 0, &fix.edits);
        assert!(is_toml(&mended), "{fix:?} gives\n{mended}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 80,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn toml_has_no_syntax_fault_before_or_after_any_fix(
        content in toml_after("[[adversary]]\n"),
        headless in toml_after(""),
        manifest in toml_after(PACK),
    ) {
        for (name, text) in [("a.toml", content), ("a.toml", headless), (MANIFEST, manifest)] {
            let faults = faults_of(name, &text);
            let is_syntax = |fault: &&Diagnostic| fault.rule.code == TOML_SYNTAX.code;
            assert!(faults.iter().find(is_syntax).is_none(), "{text}\n{faults:?}");
            assert_fixes_leave_toml(&text, &faults);
        }
    }

    #[test]
    fn the_fix_of_a_broken_line_mends_all_of_it(
        edits in prop::collection::vec(
            (any::<Index>(), 0..3usize, select(&[
                "", "\"", "'", "“", "”", ":", ",", "[", "]", "\\", "\u{a0}", "+", "#", "//", "1d6",
            ][..])),
            1..4,
        ),
        line in select(&[
            "dread = \"1d6\"", "dread = 1d6", "rows.12+ = “Nothing.”", "classes = [G, \"B\"]",
            "set = { dread = 1d6 }", "name: Bog Eel", "[[adversary.ability]]",
        ][..]),
    ) {
        let mut line = line.to_owned();
        for (at, len, new) in edits {
            let start = line.floor_char_boundary(at.index(line.len() + 1));
            line.replace_range(start..line.ceil_char_boundary(start + len), new);
        }
        let text = format!("[[adversary]]\n{line}\n");
        assert_fixes_leave_toml(&text, &faults_of("a.toml", &text));
    }
}
