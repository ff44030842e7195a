//! What keeps a pack true to the SRD, and says where eemc goes beyond it.

use crate::common::{MANIFEST, Scratch, creature};

/// The faults of a table whose rows are these texts.
fn in_rows(texts: &[&str]) -> Vec<String> {
    let rows = serde_json::json!(texts);
    let die = texts.len();
    Scratch::pack(&format!(
        "[[table]]\nname = \"A\"\ndie = \"d{die}\"\nrows = {rows}"
    ))
    .faults()
}

#[test]
fn withheld_names_and_pages_are_found_in_prose() {
    let faults = in_rows(&[
        "Two Gwarglebeasts of the QUAGMASH, and a *clunch* dragon.",
        "As in Rickety Stitch, or Dungeoneer Adventures.",
        "See the Core Rulebook p 190.",
        "A rickety stitch holds the clunch wall, where the dungeoneer adventures. Mind p 2.",
    ]);
    let expected = [
        "withheld-name Gwarglebeasts",
        "withheld-name QUAGMASH",
        "withheld-name clunch* dragon",
        "withheld-name Rickety Stitch",
        "withheld-name Dungeoneer Adventures",
        "page-reference p 190",
    ];
    assert_eq!(faults, expected);
}

#[test]
fn withheld_names_are_found_in_titles() {
    let ability = "[[adversary.ability]]\nname = \"Quagmash Stomp\"\ndie = \"d2\"\n\
                   rows.1-2 = { name = \"Clunch Dragon\" }";
    let pack = Scratch::pack(&creature("Gwarglebeast", ability));
    pack.write(
        "eem.toml",
        MANIFEST.replace("\"Fen\"", "\"Into the Quagmash\""),
    );
    let faults = pack.faults();
    assert!(
        faults
            .iter()
            .all(|fault| fault.starts_with("withheld-name")),
        "{faults:?}"
    );
    assert_eq!(faults.len(), 4);
}

#[test]
fn only_a_checks_modifier_is_capped() {
    let faults = in_rows(&[
        "+5 to Sneak Checks.",
        "Suffer a −4 penalty on your next Check.",
        "Gain +6 Might, and all Checks have -7.",
        "It has +8 to Attacks.",
        "Gain +3 to Sneak Checks, +5 Courage and 1d6+4 Might potions.",
        "On a 3-5 Check, or a Might Check with +4 Dread. Pass a Check. +5 Courage.",
    ]);
    assert_eq!(
        faults,
        ["+5", "−4", "+6", "-7", "+8"].map(|typed| format!("modifier-range {typed}"))
    );

    let region = |modifier: i32| {
        let region = format!(
            "[[region]]\nname = \"A\"\ncheck_modifier = {modifier}\nallow = \"region-tables\""
        );
        Scratch::pack(&region).faults()
    };
    assert_eq!(
        (region(-9), region(-3)),
        (vec!["modifier-range -9".into()], vec![])
    );
}

#[test]
fn entries_that_the_game_has_no_place_for_only_warn() {
    let pack = Scratch::pack(
        "[[item]]\nname = \"Oar\"\ntype = \"mundane\"\nslots = 1\ntraits = [\"cleave\"]\n\
         [[condition]]\nname = \"Damp\"\n\
         [[folk]]\nname = \"Eelkin\"\nsize = \"small\"\nbonuses = [\"Attack\", \"Sneak\"]\n\
         penalties = [\"any\"]\nallow = \"folk-options\"\n\
         [[trait_table]]\nname = \"Mine\"\ndie = \"d6\"\nrows = [\"[cleave] Hits two foes.\", \
         \"[true] +3 Dread.\", \"[quick] +2 Initiative.\", \"[bonk]\", \"[damp] Drips.\", \
         \"[parry] Stops one Counterattack each Combat.\"]",
    );
    let expected = [
        "mundane-trait traits",
        "empty-condition \"Damp\"",
        "folk-skill Attack",
        "folk-skill any",
        "redefined-trait [cleave]",
        "redefined-trait [true]",
    ];
    assert_eq!(pack.faults(), expected);
    pack.run(&["check"]).exits(0);
}

#[test]
fn a_notice_that_was_never_pasted_is_found() {
    for (notice, count) in [
        ("Paste the publisher's notice here.", 1),
        ("TODO", 1),
        ("Used here by licence.", 0),
    ] {
        let pack = Scratch::pack(&creature("Eel", ""));
        pack.write(
            "eem.toml",
            format!("{MANIFEST}[release]\nnotice = \"{notice}\""),
        );
        let faults = pack.faults();
        let found = faults
            .iter()
            .filter(|fault| fault.starts_with("placeholder-notice"));
        assert_eq!(found.count(), count, "{notice}");
    }
}

#[test]
fn a_message_says_what_is_inferred() {
    for (content, word) in [
        (creature("Eel", "").replace("1-4", "1-12"), "infer"),
        (
            "[[item]]\nname = \"Oar\"\nslots = 1\ncharges = 2".into(),
            "infer",
        ),
        (
            "[[adversary]]\nname = \"Midges\"\ntype = \"creeper\"\nactions = 0".into(),
            "lacks",
        ),
    ] {
        let faults = Scratch::pack(&content).diagnostics();
        assert!(
            faults[0]["help"].as_str().unwrap().contains(word),
            "{faults:?}"
        );
    }
}

#[test]
fn the_srds_combat_tables_have_its_bands() {
    let pack = Scratch::pack("");
    for (table, rolls, third) in [
        (
            "Melee Attack",
            "1–2 3–5 6–8 9–11 12+",
            "Hit with a Counterattack",
        ),
        ("Ranged Attack", "1–2 3–5 6–8 9–11 12+", "Grazing Shot"),
        ("Defy Death", "1–5 6–8 9+", "Wound"),
    ] {
        let odds = pack
            .run(&["odds", table, "--format", "json"])
            .exits(0)
            .json();
        let rows = odds["rows"].as_array().unwrap();
        let found: Vec<&str> = rows
            .iter()
            .map(|row| row["roll"].as_str().unwrap())
            .collect();
        assert_eq!(
            (found.join(" ").as_str(), rows[2]["name"].as_str()),
            (rolls, Some(third))
        );
    }
}

#[test]
fn a_modifier_is_capped_however_its_roll_is_named() {
    let faults = in_rows(&[
        "+5 to sneak checks, and -4 on attack rolls.",
        "It gains +4 Attacks a round, and +6 to Courage.",
    ]);
    assert_eq!(faults, ["modifier-range +5", "modifier-range -4"]);

    let pack = Scratch::pack(
        "[[condition]]\nname = \"Oiled\"\ndescription = \"+7 Punting, and +8 Discrétion.\"",
    );
    pack.write(
        "eem.toml",
        format!("{MANIFEST}[vocabulary]\nskills = [\"Punting\"]"),
    );
    pack.write("theme/labels.toml", "[skills]\nsneak = \"Discrétion\"");
    assert_eq!(pack.faults(), ["modifier-range +7", "modifier-range +8"]);
}

#[test]
fn withheld_names_are_found_in_areas_and_the_blurb() {
    let pack = Scratch::pack("[[location]]\nname = \"Mill\"\narea = [{ name = \"Quagmash\" }]");
    pack.write(
        "eem.toml",
        format!("{MANIFEST}[print]\nblurb = \"Gwarglebeasts!\""),
    );
    let mut faults = pack.faults();
    faults.sort();
    assert_eq!(
        faults,
        [
            "withheld-name \"Gwarglebeasts!\"",
            "withheld-name \"Quagmash\""
        ]
    );
}

#[test]
fn no_text_of_the_srd_speaks_of_its_pack() {
    let pack = Scratch::copy_of("content/srd");
    let mut data = pack.data_pack();
    data["pack"].take();
    let entries = data.to_string();
    assert!(entries.contains("Travel Modifiers"));
    for remark in ["this pack", "our copy", "eemc"] {
        assert!(!entries.contains(remark), "{remark}");
    }
}
