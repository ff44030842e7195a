//! What a variant of one of the SRD's adversaries takes from it, and is told.

use serde_json::{Value, json};

use crate::common::{MANIFEST, Scratch};

fn variant(parent: &str, lines: &str) -> Scratch {
    Scratch::pack(&format!(
        "[[adversary]]\nname = \"Kin\"\nextends = \"{parent}\"\n{lines}\n"
    ))
}

fn last_adversary(pack: &Scratch) -> Value {
    let data = pack.data_pack();
    data["adversaries"]
        .as_array()
        .unwrap()
        .last()
        .unwrap()
        .clone()
}

#[test]
fn what_the_srds_copy_lacks_is_told_to_the_author_and_not_the_reader() {
    let parents = [
        "Bounty Hunter",
        "Chimera",
        "Dragon",
        "Drake",
        "Faerie",
        "Harpy",
        "Kobold",
        "Pirate",
        "Wyvern",
    ];
    let entry =
        |parent| format!("[[adversary]]\nname = \"Bog {parent}\"\nextends = \"{parent}\"\n");
    let pack = Scratch::pack(&parents.map(entry).concat());
    assert_eq!(
        pack.faults(),
        parents.map(|parent| format!("incomplete-ability {parent}"))
    );
    let book = pack.built("md");
    assert!(
        !book.contains("this pack") && !book.contains("Rulebook"),
        "{book}"
    );

    let own = "ability = [{ name = \"Drake Type\", text = \"It is green.\" }]";
    for lines in [own, "without = \"Drake Type\""] {
        assert!(variant("Drake", lines).faults().is_empty());
    }

    let manifest = format!("{MANIFEST}chapters = [\"one.md\"]");
    let pack = Scratch::with(&[("eem.toml", &manifest), ("one.md", "# One\n\n![[Drake]]\n")]);
    assert_eq!(pack.faults(), ["incomplete-ability [[Drake]]"]);
}

#[test]
fn courage_goes_with_the_ability_that_gives_it() {
    let reworded = "ability = [{ name = \"Courageous Heart\", text = \"Brave.\" }]";
    let without = "without = [\"Courageous Heart\"]";
    let elder = |lines: &str| {
        format!("{lines}\n[[adversary]]\nname = \"Foal\"\nextends = \"Kin\"\n{without}")
    };
    for (lines, courage) in [
        ("", 48),
        (reworded, 48),
        (without, 33),
        (&format!("{without}\ncourage_per_level = 1"), 38),
        (&elder(reworded), 33),
    ] {
        let found = last_adversary(&variant("Unicorn", lines));
        assert_eq!(found["courage"][0]["average"], courage, "{lines}");
    }
}

#[test]
fn a_stat_that_an_inherited_ability_weakens_is_reported() {
    let stronger = "attack = 3\ndread = \"1d12\"\nactions = 3";
    let pack = variant("Bandit", stronger);
    assert_eq!(
        pack.faults(),
        ["3", "\"1d12\"", "3"].map(|value| format!("stat-overridden {value}"))
    );
    let message = pack.diagnostics()[0]["message"].to_string();
    assert!(
        message.contains("weaker than this as a Champion"),
        "{message}"
    );

    for lines in [
        "attack = 2\ndread = \"1d8\"",
        &format!("{stronger}\nclasses = \"G, B\""),
        &format!("{stronger}\nwithout = \"Bandit Leader\""),
    ] {
        assert!(variant("Bandit", lines).faults().is_empty(), "{lines}");
    }
}

#[test]
fn the_srd_is_credited_only_with_what_is_left_of_it() {
    let combat = "attack = 1\ndefense = 1\ndread = \"1d8\"";
    let profile = "level = 2\nclasses = \"G\"\nsize = \"Small\"\nnumber = \"Solo\"";
    for (lines, parts) in [
        ("attack = 1".into(), json!(["stats"])),
        (format!("{combat}\n{profile}"), json!(["parley"])),
        (format!("{combat}\n{profile}\nparley = 1"), json!([])),
    ] {
        let pack = variant("Bandit", &lines);
        assert_eq!(last_adversary(&pack)["srd_parts"], parts);
        assert_eq!(pack.built("md").contains("base stats"), parts[0] == "stats");
    }
}
