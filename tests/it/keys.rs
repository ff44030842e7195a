//! What follows from the table of keys, and names that are told apart without letters.

use serde_json::{Value, json};

use crate::common::{MANIFEST, Scratch, creature, each, variant};

fn ability(name: &str) -> String {
    format!("[[adversary.ability]]\nname = \"{name}\"\ntext = \"It does {name}\"\n")
}

fn shown(pack: &Scratch, name: &str) -> Value {
    pack.run(&["show", name, "--format", "json"])
        .exits(0)
        .json()
}

#[test]
fn abilities_without_letters_are_told_apart() {
    let parent = creature("Eel", &(ability("???") + &ability("...")));
    let children = [
        (ability("!!!"), json!(["???", "...", "!!!"])),
        (ability("... (B)"), json!(["???", "..."])),
        ("without = [\"???\"]".into(), json!(["..."])),
    ];
    for (lines, abilities) in children {
        let pack = Scratch::pack(&(parent.clone() + &variant("Elver", "Eel", &lines)));
        assert_eq!(each(&shown(&pack, "Elver")["abilities"], "name"), abilities);
    }

    let pack = Scratch::pack(&(parent + &variant("Elver", "Eel", "without = [\"!!!\"]")));
    assert!(pack.faults()[0].contains("unknown-reference"));
}

#[test]
fn entries_without_letters_are_told_apart() {
    let condition = |name: &str, id: &str, text: &str| {
        format!("[[condition]]\nname = \"{name}\"\nid = \"{id}\"\ndescription = \"{text}\"\n")
    };
    let startled = condition("!!!", "startled", "Then [[???]].");
    let faults = Scratch::pack(&startled).faults();
    assert!(faults[0].contains("unknown-reference"), "{faults:?}");

    let pack = Scratch::pack(&(startled + &condition("???", "puzzled", "Lost for words.")));
    let description = shown(&pack, "!!!")["description"].to_string();
    assert!(
        description.contains("fen/condition/puzzled"),
        "{description}"
    );
}

#[test]
fn rows_without_letters_have_their_own_effects() {
    let pack = |rows: &[&str]| {
        let effects: String = rows
            .iter()
            .map(|row| format!("[[travel.effect]]\nrow = \"{row}\"\ntired = true\n"))
            .collect();
        Scratch::pack(&format!(
            "[[table]]\nname = \"Wading\"\ncheck = \"Realms\"\n\
             rows.1-6 = {{ name = \"!!!\" }}\nrows.7-12 = {{ name = \"???\" }}\n\
             [[travel]]\nname = \"Wade\"\ncheck = \"Wading\"\n\
             day = {{ turns = 1, hexes = 1 }}\nnight = {{ turns = 1, hexes = 1 }}\n\
             intruders = {{ die = \"d6\", chance = 1 }}\n{effects}"
        ))
    };
    assert_eq!(pack(&["!!!", "???"]).faults(), [""; 0]);
    assert_eq!(pack(&["..."]).faults().len(), 1);

    let tiring = |rows: &[&str]| {
        let text = pack(rows).run(&["show", "Wade"]).exits(0).stdout;
        text.matches("Tired").count()
    };
    assert_eq!(tiring(&["!!!", "???"]), tiring(&["!!!"]) + 1);
}

fn diff(old: &str, new: &str) -> Value {
    let releases = Scratch::with(&[
        ("old/eem.toml", MANIFEST),
        ("old/a.toml", old),
        ("new/eem.toml", MANIFEST),
        ("new/a.toml", new),
    ]);
    releases
        .run(&["diff", "old", "new", "--format", "json"])
        .json()
}

#[test]
fn only_content_that_tells_an_entry_apart_shows_a_rename() {
    let parent = creature("Pike", "description = \"All teeth.\"");
    let entries = [
        ("[[condition]]\nname = \"NAME\"".into(), false),
        (
            "[[item]]\nname = \"NAME\"\nslots = 1\ncost = \"copper\"".into(),
            false,
        ),
        ("[[region]]\nname = \"NAME\"\nhexes = 4".into(), false),
        (variant("NAME", "Bandit", ""), false),
        (variant("NAME", "Pike", "block = 1"), false),
        (variant("NAME", "Bandit", "combat = \"Bites.\""), true),
        (variant("NAME", "Pike", &ability("Snap")), true),
        (
            "[[condition]]\nname = \"NAME\"\ndescription = \"Drips.\"".into(),
            true,
        ),
        (
            "[[table]]\nname = \"NAME\"\ndie = \"d2\"\nrows = [\"Eel\", \"Toad\"]".into(),
            true,
        ),
        (creature("NAME", ""), true),
    ];
    for (entry, is_renamed) in entries {
        let release = |name| parent.clone() + &entry.replace("NAME", name);
        let diff = diff(&release("Damp"), &release("Dry"));
        let counts =
            ["renamed", "added", "removed"].map(|list| diff[list].as_array().unwrap().len());
        assert_eq!(
            counts,
            if is_renamed { [1, 0, 0] } else { [0, 1, 1] },
            "{entry}"
        );
        assert_eq!(diff["required"], "major");
    }
}

#[test]
fn twins_that_go_are_not_guessed_between() {
    let old = creature("Eel", "") + &creature("Pike", "");
    let diff = diff(&old, &creature("Toad", ""));
    assert_eq!(diff["renamed"], json!([]));
    assert_eq!(each(&diff["removed"], "name"), json!(["Eel", "Pike"]));
}

#[test]
fn a_diff_shows_each_value_by_its_type() {
    let old = creature("Eel", "combat = \"*Bites*.\"");
    let new = old
        .replace("1-4", "1-5")
        .replace("parley = 1", "parley = \"2 (D)\"")
        .replace("attack = 1", "attack = 2\nblock = 2")
        .replace("Bites", "Flees");
    assert_eq!(
        diff(&old, &new)["changed"][0]["changes"],
        json!([
            { "field": "Level", "old": "1–4", "new": "1–5" },
            { "field": "Parley", "old": "1", "new": "2 (D)" },
            { "field": "Attack", "old": "+1", "new": "+2" },
            { "field": "Block", "old": "0", "new": "2" },
            { "field": "Combat", "old": "Bites.", "new": "Flees." },
        ])
    );
}

#[test]
fn a_part_under_a_header_of_its_own_is_sent_to_its_entry() {
    for (typed, meant) in [("abilities", "adversary.ability"), ("perk", "folk.perk")] {
        let pack = Scratch::pack(&format!("[[{typed}]]\nname = \"Sulk\""));
        let run = pack.run(&["check", "--format", "json"]).exits(1);
        assert!(run.stdout.contains(meant), "{}", run.stdout);
    }
}
