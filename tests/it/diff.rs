//! `eemc diff`.

use crate::common::{MANIFEST, Scratch, creature};

fn releases(old: &str, new: &str, versions: [&str; 2]) -> Scratch {
    let manifest = |version| MANIFEST.replace("1.0.0", version);
    Scratch::with(&[
        ("old/eem.toml", &manifest(versions[0])),
        ("old/a.toml", old),
        ("new/eem.toml", &manifest(versions[1])),
        ("new/a.toml", new),
    ])
}

#[test]
fn each_sort_of_change_needs_its_version() {
    let eel = creature("Eel", "");
    let changes = [
        (eel.clone(), "none"),
        (eel.replace("1d6", "1d8"), "patch"),
        (creature("Elver", "id = \"eel\""), "patch"),
        (eel.clone() + &creature("Pike", ""), "minor"),
        (eel.replace("1-4", "1-5"), "minor"),
        (eel.replace("1-4", "2-5"), "major"),
        (eel.replace("\"B\"", "\"C\""), "major"),
        (creature("Elver", ""), "major"),
    ];
    let steps = [
        ("none", "1.2.3"),
        ("patch", "1.2.4"),
        ("minor", "1.3.0"),
        ("major", "2.0.0"),
    ];
    for (new, required) in changes {
        let needed = steps
            .iter()
            .position(|(name, _)| *name == required)
            .unwrap();
        for (at, (_, version)) in steps.iter().enumerate() {
            let run = releases(&eel, &new, ["1.2.3", version])
                .run(&["diff", "old", "new", "--format", "json"]);
            assert_eq!(
                run.exits(i32::from(at < needed)).json()["required"],
                required,
                "{new}"
            );
        }
    }
}

#[test]
fn before_1_0_each_step_moves_down() {
    for (version, status) in [("0.3.1", 1), ("0.4.0", 0), ("0.4.0-beta", 0)] {
        releases(
            &creature("Eel", ""),
            &creature("Pike", "block = 1"),
            ["0.3.0", version],
        )
        .run(&["diff", "old", "new"])
        .exits(status);
    }
}

#[test]
fn notes_read_well_and_are_the_same_from_a_data_pack() {
    let old = include_str!("../fixtures/small.toml");
    let edits = [
        ("\"1d6\"", "\"1d8\""),
        ("+1", "+2"),
        ("\"1-3\"", "\"2-3\""),
        (
            "He misses.",
            "He misses by a mile, and is very cross about it.",
        ),
        (
            "Toad Traits\"\ndie",
            "Warts <3\"\nid = \"toad-traits\"\ndie",
        ),
        ("\"[cleave]\"", "\"[slimy] Slips.\""),
        ("name = \"Damp\"", "name = \"Soaked\"\nid = \"wet\""),
    ];
    let new = edits.iter().fold(old.to_owned(), |text, (before, after)| {
        text.replace(before, after)
    }) + &creature("Eel", "");
    let packs = releases(old, &new, ["1.0.0", "1.1.0"]);
    let text = packs.run(&["diff", "old", "new"]).exits(1).stdout;
    insta::assert_snapshot!(text);
    insta::assert_snapshot!(
        packs
            .run(&["diff", "old", "new", "--format", "markdown"])
            .stdout
    );
    packs.run(&["build", "old"]).exits(0);
    assert_eq!(
        packs.run(&["diff", "old/build/fen.json", "new"]).stdout,
        text
    );
}
