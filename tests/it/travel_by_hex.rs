//! Journeys across a hex map, and parties of characters.

use serde_json::{Value, json};

use crate::common::Scratch;

const FEN: &str = r#"
[[hex_map]]
name = "The Fen"
grid = """
. . . s s s
. . . s s s
. . . s s s
. . . s s s
"""
legend = { "." = "plains", s = { terrain = "swamp", region = "The Reeds" } }
hex = [{ at = "0603", name = "The Stump" }]

[[region]]
name = "The Reeds"
hex_modifier = -1
check_modifier = 2
allow = ["region-tables"]

[[character]]
name = "Nettle"
class = "Eel Catcher"
courage = 12
dread = "1d6"
attributes = { vim = 2, vigor = 1, knack = 0, knowhow = -1 }
skills = { Realms = 2, Vitality = -1 }
"#;

fn journey(pack: &Scratch, options: &str) -> Value {
    let mut words = vec!["travel", "The Fen", "--format", "json"];
    words.extend(options.split(' '));
    pack.run(&words).exits(0).json()
}

fn turns(journey: &Value) -> impl Iterator<Item = &Value> {
    let days = journey["days"].as_array().unwrap().iter();
    days.flat_map(|day| day["turns"].as_array().unwrap())
}

/// Its column, and its height in half hexes.
fn place(at: &Value) -> (i32, i32) {
    let number: i32 = at.as_str().unwrap().parse().unwrap();
    let (column, row) = (number / 100, number % 100);
    (column, 2 * row + (column + 1) % 2)
}

#[test]
fn a_party_goes_hex_by_hex_and_really_strays() {
    let (pack, mut strays) = (Scratch::pack(FEN), 0);
    for seed in 1..=8 {
        let options = format!("--from 0102 --via 0604 --via 0101 --to 0603 --seed {seed}");
        let journey = journey(&pack, &options);
        let mut at = &json!("0102");
        for turn in turns(&journey) {
            assert_eq!(&turn["from"]["at"], at);
            let is_in_reeds = place(at).0 > 3;
            assert_eq!(turn["from"]["region"].is_string(), is_in_reeds);
            let path = turn["path"].as_array().unwrap();
            assert!(path.len() <= if is_in_reeds { 1 } else { 2 });
            assert_eq!(turn["hexes"], path.len());

            for visit in path {
                let (from, to) = (place(at), place(&visit["at"]));
                let side = match (to.0 - from.0, to.1 - from.1) {
                    (0, -2) => "north",
                    (1, -1) => "northeast",
                    (1, 1) => "southeast",
                    (0, 2) => "south",
                    (-1, 1) => "southwest",
                    (-1, -1) => "northwest",
                    step => panic!("{step:?} is no step"),
                };
                if turn["direction"].is_string() {
                    assert_eq!(turn["direction"], side);
                    strays += 1;
                }
                at = &visit["at"];
            }
        }
        assert_eq!(at, "0603");
        assert_eq!(turns(&journey).last().unwrap()["remaining"], 0);
        assert_eq!(
            journey["crossed_on_day"],
            journey["days"].as_array().unwrap().len()
        );
    }
    assert!(strays > 0);
}

#[test]
fn a_survey_times_the_crossing() {
    let survey = journey(
        &Scratch::pack(FEN),
        "--from 0101 --to the-stump --runs 50 --seed 1",
    );
    assert_eq!(
        (&survey["to"], &survey["days_to_cross"]["min"]),
        (&json!("0603"), &json!(2))
    );
}

#[test]
fn a_character_brings_their_skills() {
    let options = "--from 0101 --to 0201 --party nettle,Nettle:-3,Bo --seed 1";
    let pc = |name, a, b| json!({"name": name, "travel_modifier": a, "push_modifier": b});
    assert_eq!(
        journey(&Scratch::pack(FEN), options)["party"],
        json!([pc("Nettle", 2, -1), pc("Nettle", -3, -1), pc("Bo", 0, 0)])
    );
}

#[test]
fn slips_are_explained() {
    let pack = Scratch::pack(FEN);
    for (words, message) in [
        (&["The Fen"][..], "--from 0101 --to"),
        (
            &["The Reeds", "--from", "0101", "--to", "0201"],
            "no hex map called",
        ),
        (
            &["The Fen", "--from", "0101", "--to", "0306"],
            "from 0101 to 0604",
        ),
        (
            &["The Fen", "--from", "0101", "--to", "Stumpp"],
            "no hex called",
        ),
        (
            &["The Fen", "--from", "0101", "--to", "1,1"],
            "in 0101 already",
        ),
        (&["The Reeds", "--party", "Netle"], "Did you mean"),
    ] {
        let run = pack.run(&[&["travel"], words].concat());
        assert!(run.stderr.contains(message), "{}", run.stderr);
    }
}
