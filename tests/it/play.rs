//! `roll` and `odds`: the odds against brute force, and the rolls against the odds.

use crate::common::{Scratch, creature, project, seeded};
use proptest::prelude::*;
use serde_json::{Value, json};

fn ask(pack: &Scratch, arguments: &[&str]) -> Value {
    pack.run(&[arguments, &["--format", "json"]].concat())
        .exits(0)
        .json()
}

fn chances(odds: &Value) -> Vec<f64> {
    odds["rows"]
        .as_array()
        .unwrap()
        .iter()
        .map(|row| row["chance"].as_f64().unwrap())
        .collect()
}

fn first_rolls(rolled: &Value) -> impl Iterator<Item = &Value> {
    rolled["results"]
        .as_array()
        .unwrap()
        .iter()
        .map(|result| &result["rolls"][0])
}

#[track_caller]
fn assert_close(found: &[f64], expected: &[f64], within: f64) {
    assert_eq!(found.len(), expected.len());
    assert!(
        found
            .iter()
            .zip(expected)
            .all(|(a, b)| (a - b).abs() <= within),
        "{found:?}, not {expected:?}"
    );
}

/// Every way in which the dice can fall.
fn falls(sides: &[i32]) -> Vec<i32> {
    sides.iter().fold(vec![0], |sums, sides| {
        sums.iter()
            .flat_map(|sum| (1..=*sides).map(move |face| sum + face))
            .collect()
    })
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn odds_match_enumeration_and_rolls_match_the_odds(
        sides in prop_oneof![Just(vec![12i32]), prop::collection::vec(2..9i32, 1..4)],
        cuts in prop::collection::vec(any::<bool>(), 24),
        modifier in -6..7i32, is_check: bool, advantage: bool, disadvantage: bool,
    ) {
        let (lowest, highest) = (sides.len() as i32, sides.iter().sum::<i32>());
        let tops: Vec<i32> = (lowest..=highest).filter(|top| *top == highest || cuts[*top as usize]).collect();
        let die = sides.iter().map(|sides| format!("d{sides}")).collect::<Vec<_>>().join("+");
        let mut table = format!("[[table]]\nname = \"T\"\ndie = \"{die}\"\n{}", if is_check { "check = \"Lore\"\n" } else { "" });
        for (at, top) in tops.iter().enumerate() {
            table += &format!("rows.{}-{top} = \"{at}\"\n", if at == 0 { lowest } else { tops[at - 1] + 1 });
        }
        let applied = if is_check && sides == [12] { modifier.clamp(-3, 3) } else { modifier };
        let (falls, mut expected) = (falls(&sides), vec![0.0; tops.len()]);
        for (first, second) in falls.iter().flat_map(|first| falls.iter().map(move |second| (*first, *second))) {
            let kept = match (advantage, disadvantage) {
                (true, false) => first.max(second),
                (false, true) => first.min(second),
                _ => first,
            };
            let row = tops.iter().position(|top| kept + applied <= *top).unwrap_or(tops.len() - 1);
            expected[row] += 1.0 / falls.len().pow(2) as f64;
        }

        let (pack, typed) = (Scratch::pack(&table), modifier.to_string());
        let mut terms = vec!["T", "--modifier", &typed];
        terms.extend(advantage.then_some("--advantage"));
        terms.extend(disadvantage.then_some("--disadvantage"));
        let odds = ask(&pack, &[&["odds"], &terms[..]].concat());
        assert_close(&chances(&odds), &expected, 1e-9);
        prop_assert_eq!(&odds["capped"], applied != modifier);

        let mut shares = vec![0.0; tops.len()];
        for roll in first_rolls(&ask(&pack, &[&["roll", "--times", "2000", "--seed", "1"], &terms[..]].concat())) {
            shares[roll["row"]["text"].as_str().unwrap().parse::<usize>().unwrap()] += 1.0 / 2000.0;
        }
        // Four standard errors.
        assert_close(&shares, &expected, 0.045);
    }
}

#[test]
fn the_travel_check_is_perilous_first_in_both_packs() {
    let (nowhere, shadowdark) = (Scratch::empty(), project("content/shadowdark-travel"));
    let eem = ask(&nowhere, &["odds", "Travel Check"]);
    assert_close(
        &chances(&eem),
        &[2.0, 3.0, 3.0, 3.0, 1.0].map(|ways| ways / 12.0),
        1e-12,
    );
    let port = |modifier| {
        ask(
            &nowhere,
            &[
                "odds",
                "Travel Check",
                "--modifier",
                modifier,
                "--pack",
                shadowdark.to_str().unwrap(),
            ],
        )
    };
    assert_eq!(chances(&port("0")), [0.2, 0.25, 0.25, 0.25, 0.05]);
    assert_eq!(chances(&port("4")), [0.0, 0.25, 0.25, 0.25, 0.25]);
    assert_eq!(
        [&eem["rows"][0]["name"], &port("0")["rows"][0]["name"]],
        ["Perilous Encounter"; 2]
    );
    assert!(
        nowhere
            .run(&["odds", "Check", "--modifier", "5"])
            .stdout
            .contains("+5 is capped at +3")
    );
}

#[test]
fn a_modifier_on_a_d66_counts_outcomes() {
    let pack = Scratch::pack(
        "[[table]]\nname = \"T\"\ndie = \"d66\"\nrows.11-16 = \"A\"\nrows.21-66 = \"B\"",
    );
    assert_close(
        &chances(&ask(&pack, &["odds", "T", "--modifier", "2"])),
        &[4.0 / 36.0, 32.0 / 36.0],
        1e-12,
    );
}

#[test]
fn an_allowed_gap_is_reported() {
    let pack = Scratch::pack(
        "[[table]]\nname = \"T\"\ndie = \"d4\"\nallow = [\"table-gap\"]\nrows.2-3 = \"A\"",
    );
    let odds = ask(&pack, &["odds", "T"]);
    assert_eq!(
        (chances(&odds), &odds["no_row_chance"]),
        (vec![0.5], &json!(0.5))
    );
    assert!(
        pack.run(&["roll", "T", "--times", "20", "--seed", "1"])
            .stdout
            .contains("no row for this roll")
    );
}

#[test]
fn seeds_give_the_same_rolls_in_every_release() {
    let totals = |arguments: &[&str]| {
        let rolled = ask(
            &Scratch::empty(),
            &[&["roll", "--times", "6"], arguments].concat(),
        );
        first_rolls(&rolled)
            .map(|roll| roll["total"].as_i64().unwrap())
            .collect::<Vec<_>>()
    };
    assert_eq!(
        totals(&["d1000", "--seed", "0"]),
        [319, 986, 160, 552, 461, 447]
    );
    assert_eq!(
        totals(&["2d6-1d4+1", "--seed", "7", "--advantage"]),
        [10, 5, 7, 8, 6, 4]
    );
    assert_eq!(
        totals(&["d66", "--seed", "18446744073709551615"]),
        [26, 36, 53, 32, 51, 62]
    );
}

#[test]
fn a_new_seed_is_printed_and_replays() {
    let nowhere = Scratch::empty();
    let first = nowhere
        .run(&["roll", "Travel Check", "--times", "9"])
        .exits(0);
    let seed = first.stderr.split_whitespace().last().unwrap();
    assert_eq!(
        nowhere
            .run(&["roll", "Travel Check", "--times", "9", "--seed", seed])
            .stdout,
        first.stdout
    );
}

#[test]
fn a_roll_follows_then_in_order_and_musters_adversaries() {
    let pack = Scratch::pack(
        r#"table = [
  { name = "A", die = "d4", rows.1-4 = { text = "[[Bandit]]s (1d4+1xL3-C) and Old Margery (L2-G).", then = ["B", "D"] } },
  { name = "B", die = "d4", rows.1-4 = { text = "b", then = ["C"] } },
  { name = "C", die = "d4", rolls = 2, rows.1-4 = "c" },
  { name = "D", die = "d4", rows.1-4 = "d" },
]"#,
    );
    let rolled = ask(&pack, &["roll", "A", "--seed", "5", "--modifier", "9"]);
    let rolls = rolled["results"][0]["rolls"].as_array().unwrap();
    let steps: Vec<String> = rolls
        .iter()
        .map(|roll| {
            format!(
                "{}{}+{}",
                roll["name"].as_str().unwrap(),
                roll["depth"],
                roll["modifier"]
            )
        })
        .collect();
    assert_eq!(steps, ["A0+9", "B1+0", "C2+0", "C2+0", "D1+0"]);
    let (bandits, margery) = (&rolls[0]["adversaries"][0], &rolls[0]["adversaries"][1]);
    assert_eq!(
        json!([bandits["count"], bandits["courage"]]),
        json!([3, [17, 12, 24]])
    );
    assert_eq!(
        json!([bandits["stats"]["dread"], bandits["stats"]["actions"]]),
        json!(["1d10", 2])
    );
    assert_eq!(
        json!([margery["courage"], margery["stats"]]),
        json!([[2], null])
    );
}

#[test]
fn chains_crowds_and_commands_are_bounded() {
    let pack = Scratch::pack(
        r#"table = [
  { name = "Hydra", die = "d100", rows.1 = "End.", rows.2-100 = { text = "More.", then = ["Hydra", "Hydra"] } },
  { name = "Army", die = "d4", rows.1-4 = "[[Bandit]]s (900000xL1-G)" },
]"#,
    );
    let chain = &ask(&pack, &["roll", "Hydra", "--seed", "1"])["results"][0];
    assert_eq!(
        (
            chain["rolls"].as_array().unwrap().len(),
            &chain["cut_short"]
        ),
        (500, &json!(true))
    );
    assert!(
        pack.run(&["roll", "Army"])
            .stdout
            .contains("Courage of the first 100")
    );
    assert!(
        pack.run(&["roll", "Hydra", "--times", "10000"])
            .exits(2)
            .stderr
            .contains("fewer --times")
    );
    assert!(
        pack.run(&["roll", "d6", "--times", "10001"])
            .exits(2)
            .stderr
            .contains("1 to 10000")
    );
    assert!(
        pack.run(&["odds", "100d6"])
            .exits(2)
            .stderr
            .contains("2^53")
    );
    assert!(
        pack.run(&["roll", "101d6"])
            .exits(2)
            .stderr
            .contains("at most 100 dice")
    );
}

#[test]
fn an_ability_is_found_with_its_owner_or_alone() {
    let sulk = "[[adversary.ability]]\nname = \"Sulk\"\ntext = \"Hm.\"\ndie = \"d4\"\n\
        rows.1-4 = \"Sigh.\"";
    let pack = Scratch::pack(&(creature("Toad", sulk) + &creature("Newt", sulk)));
    for (typed, name) in [
        ("newt/sulk", "Newt/Sulk"),
        ("heckle", "Troll/Heckle"),
        ("fen/adversary/toad/Sulk", "Toad/Sulk"),
    ] {
        assert_eq!(ask(&pack, &["odds", typed])["name"], name);
    }
    for (typed, help) in [
        ("Sulk", "`Toad/Sulk` or `Newt/Sulk`"),
        ("Toad", "Try `Toad/Sulk`"),
        ("Hekle", "`Heckle`"),
        ("Travel Chek", "`Travel Check`"),
    ] {
        assert!(
            pack.run(&["roll", typed]).exits(2).stderr.contains(help),
            "{typed}"
        );
    }
}

#[test]
fn a_broken_pack_is_not_rolled_on() {
    let pack = Scratch::pack("[[table]]\nname = \"T\"\ndie = \"d4\"\nrows.1-3 = \"A\"");
    assert!(pack.run(&["roll", "T"]).exits(1).stdout.is_empty());
    pack.run(&["roll", "d4"]).exits(0);
}
