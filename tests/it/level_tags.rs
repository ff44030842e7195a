//! Whom a row's level tags bring, and Levels far out of range.

use serde_json::Value;

use crate::common::{MANIFEST, Scratch, creature, items};

fn table(row: &str) -> String {
    format!("[[encounter_table]]\nname = \"Ford\"\ndie = \"d4\"\nrows.1-4 = {row}\n")
}

/// Each mention of the row, as its count and label.
fn mentions(pack: &Scratch) -> Vec<String> {
    let data = pack.data_pack();
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    items(&data["encounter_tables"][0]["rows"][0]["adversaries"])
        .iter()
        .map(|mention| format!("{} {}", text(&mention["count"]), text(&mention["label"])))
        .collect()
}

#[test]
fn a_count_is_read_or_warned_of() {
    for (text, mention, warns) in [
        ("1d6 hungry Bandits (L1-G)", "1d6 Bandits", false),
        ("1d6 *hungry* [[Bandit]]s (L1-G)", "1d6 Bandits", false),
        ("2–4 Bandits (L1-G)", "1d3+1 Bandits", false),
        ("Three Old Wives (L1-G)", "3 Old Wives", false),
        ("In room 12 Bandits (L1-G) wait", "1 Bandits", true),
        ("In room 12 Bandits (3xL1-G) wait", "3 Bandits", false),
        ("3 hungry Bandit (L1-G)", "1 Bandit", true),
    ] {
        let pack = Scratch::pack(&table(&format!("\"{text}\"")));
        assert_eq!(mentions(&pack), [mention]);
        let warnings = vec!["level-tag-count (L1-G)"; usize::from(warns)];
        assert_eq!(pack.faults(), warnings, "{text}");
    }

    let never_rolled = creature("Eel", "description = \"In room 12 Bandits (L1-G) wait.\"");
    assert_eq!(Scratch::pack(&never_rolled).faults(), [""; 0]);
}

#[test]
fn a_tag_in_a_title_counts_once() {
    for (name, text, expected) in [
        ("3 Bandits (L1-G)", "They wait.", &["3 Bandits"][..]),
        ("Bandits (3xL1-G)", "Three Bandits (L1-G).", &["3 Bandits"]),
        ("Bandits (3xL1-G)", "The Bandits (L1-G).", &["3 Bandits"]),
        (
            "Bandits (3xL1-G)",
            "A Bandit (L2-B).",
            &["3 Bandits", "1 Bandit"],
        ),
    ] {
        let pack = Scratch::pack(&table(&format!(
            "{{ name = \"{name}\", text = \"{text}\" }}"
        )));
        assert_eq!(mentions(&pack), expected);

        let roll = pack.run(&["roll", "Ford", "--format", "json"]).json();
        let groups = items(&roll["results"][0]["rolls"][0]["adversaries"]);
        assert_eq!(
            (groups.len(), &groups[0]["count"]),
            (expected.len(), &3.into())
        );
    }
}

#[test]
fn the_faults_of_a_tag_in_a_title_only_warn() {
    for (tag, code) in [
        ("(L1G)", "level-tag-format"),
        ("(999d9xL1-G)", "level-tag-format"),
        ("(L300-G)", "level-range"),
        ("(L1-G)", "level-tag-doubtful"),
    ] {
        let pack = Scratch::pack(&table(&format!("{{ name = \"Dragon {tag}\" }}")));
        assert_eq!(pack.faults(), [format!("{code} {tag}")]);
        pack.run(&["roll", "Ford"]).exits(0);
    }
}

#[test]
fn a_huge_level_is_out_of_range_and_past_the_limit_only_where_that_is_allowed() {
    let with_level = |level: &str| creature("Eel", "").replace("\"1-4\"", level);
    for (content, marked) in [
        (with_level("300"), "300"),
        (with_level("\"1-1000000\""), "\"1-1000000\""),
        (table("\"A Bandit (L300-B)\""), "(L300-B)"),
    ] {
        assert_eq!(
            Scratch::pack(&content).faults(),
            [format!("level-range {marked}")]
        );

        let by_entry = Scratch::pack(&format!("{content}allow = [\"level-range\"]"));
        let by_pack = Scratch::pack(&content);
        by_pack.write(
            "eem.toml",
            format!("{MANIFEST}[lints]\nlevel-range = \"allow\""),
        );
        for pack in [by_entry, by_pack] {
            assert_eq!(pack.faults(), [format!("input-limit {marked}")]);
        }
    }
}
