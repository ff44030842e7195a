//! The kinds `travel` and `region`, and journeys under both shipped procedures.

use crate::common::{MANIFEST, Scratch, items, project};
use serde_json::{Value, json};

const REEDS: &str =
    "[[encounter_table]]\nname = \"Reeds\"\ndie = \"d6\"\nrows.1-6 = \"A rustle.\"\n";
const PUNTING: &str = "[[travel]]\nname = \"Punting\"\ncheck = \"Travel Check\"\nday = { turns = 2, hexes = 3 }\n\
    night = { turns = 2, hexes = 1 }\nintruders = { die = \"d6\", chance = 1 }\n";

fn region(lines: &str) -> String {
    let tables =
        "perilous = \"Reeds\"\ndangerous = \"Reeds\"\ndiscovery = \"Reeds\"\nintruder = \"Reeds\"";
    format!("{REEDS}[[region]]\nname = \"Fen\"\n{tables}\n{lines}\n")
}

fn travel(pack: &Scratch, is_port: bool, arguments: &[&str]) -> Value {
    let port = project("content/shadowdark-travel");
    let procedure = if is_port {
        port.to_str().unwrap()
    } else {
        "Eem Travel"
    };
    let fixed = [
        "travel",
        "Fen",
        "--seed",
        "1",
        "--format",
        "json",
        "--procedure",
        procedure,
    ];
    pack.run(&[&fixed, arguments].concat()).exits(0).json()
}

fn number(value: &Value) -> i64 {
    value.as_i64().unwrap()
}

/// Keeps the books of a logged journey by the written rules, not by the procedures' data.
struct Referee {
    is_port: bool,
    is_difficult: bool,
    tired: [bool; 3],
    checks: usize,
    weather: i64,
    attention: i64,
    progress: i64,
}

impl Referee {
    fn assert_terms(&self, throw: &Value, pc: usize, asked: i64, is_night: bool) {
        let modifier = if self.is_port {
            asked
        } else {
            (asked - i64::from(self.tired[pc])).clamp(-3, 3)
        };
        let has_disadvantage = is_night || (self.is_port && self.tired[pc]);
        let naturals = items(&throw["naturals"]);
        assert_eq!(naturals.len(), 1 + usize::from(has_disadvantage), "{throw}");
        assert_eq!(
            throw["total"],
            naturals.iter().map(number).min().unwrap() + modifier,
            "{throw}"
        );
    }

    fn turn(&mut self, turn: &Value) {
        let (at, pc) = (number(&turn["turn"]), self.checks % 3);
        self.checks += 1;
        assert_eq!(items(&turn["push"]).len(), if at > 2 { 3 } else { 0 });
        for (pc, toll) in items(&turn["push"]).iter().enumerate() {
            if at == 3 {
                self.assert_terms(&toll["check"], pc, [1, 0, 0][pc], false);
            }
            let pays =
                at == 4 || number(&toll["check"]["total"]) < if self.is_port { 12 } else { 6 };
            assert_eq!(number(&toll["dread"]) > 0, pays && !self.is_port);
            self.tired[pc] |= pays;
        }
        assert_eq!(turn["pc"], ["A", "B", "C"][pc]);
        let rolls = items(&turn["check"]["rolls"]);
        self.assert_terms(&rolls[0], pc, [4, 0, -2][pc] + 1 + self.weather, at > 2);
        let tops = if self.is_port {
            [4, 9, 14, 19]
        } else {
            [2, 5, 8, 11]
        };
        let band = tops
            .iter()
            .filter(|top| number(&rolls[0]["total"]) > **top)
            .count();
        let met = [
            json!("perilous"),
            json!("dangerous"),
            Value::Null,
            Value::Null,
            json!("discovery"),
        ];
        assert_eq!(
            (&turn["encounters"][0]["type"], &turn["uneventful"]),
            (&met[band], &json!(band == 3))
        );
        let bump = if band == 2 {
            number(&rolls[1]["total"])
        } else {
            0
        };
        let hexes = match bump {
            1 => i64::from(!self.is_difficult),
            _ if bump == 4 || at > 2 => 1,
            _ => 2,
        };
        assert_eq!(
            turn["direction"].is_string(),
            bump == 1 && !self.is_difficult
        );
        let gain = match turn["direction"].as_str() {
            None | Some("north") => hexes,
            Some(direction) => -i64::from(direction.starts_with("south")),
        };
        self.progress = (self.progress + gain).max(0);
        assert_eq!([&turn["hexes"], &turn["progress"]], [hexes, self.progress]);
        self.weather = if bump == 4 { -2 } else { 0 };
        self.attention += if bump == 5 { 2 } else { 0 };
        self.tired = self.tired.map(|tired| tired || bump == 3);
    }

    fn camp(&mut self, camp: &Value, turns: usize) {
        assert_eq!(camp.is_null(), turns == 0);
        if turns > 0 {
            let chance = 1 + std::mem::take(&mut self.attention) + 2 * i64::from(self.is_port);
            assert_eq!(camp["intruder_chance"], chance);
            let rolls = items(&camp["rolls"]);
            assert_eq!(rolls.len(), if self.is_port { turns } else { 1 });
            assert_eq!(
                items(&camp["encounters"]).len(),
                rolls.iter().filter(|roll| number(roll) <= chance).count()
            );
            self.tired = self.tired.map(|tired| tired && turns < 2);
        }
    }
}

#[test]
fn logs_keep_the_rules_of_both_procedures() {
    for (is_port, is_difficult) in [(false, false), (false, true), (true, false), (true, true)] {
        let pack = Scratch::pack(&region(&format!(
            "difficult = {is_difficult}\ncheck_modifier = 1\nsurroundings = \"Deadly\""
        )));
        for turns in 2..=4 {
            let log = travel(
                &pack,
                is_port,
                &[
                    "--days",
                    "150",
                    "--turns",
                    &turns.to_string(),
                    "--party",
                    "A:+4:1, B, C:-2",
                ],
            );
            let mut referee = Referee {
                is_port,
                is_difficult,
                tired: [false; 3],
                checks: 0,
                weather: 0,
                attention: 0,
                progress: 0,
            };
            for day in items(&log["days"]) {
                items(&day["turns"])
                    .iter()
                    .for_each(|turn| referee.turn(turn));
                referee.camp(&day["camp"], 4 - turns);
            }
            assert_eq!(referee.checks, 150 * turns);
        }
    }
}

#[test]
fn a_watch_in_unsafe_surroundings_needs_no_roll_and_costs_the_watcher_sleep() {
    let pack = Scratch::pack(&region("surroundings = \"unsafe\""));
    let log = travel(&pack, true, &["--days", "99", "--camp", "keep watch"]);
    let camps = || items(&log["days"]).iter().map(|day| &day["camp"]);
    assert!(
        camps().all(|camp| items(&camp["rolls"]).is_empty() == (camp["carried_modifier"] == 0))
    );
    assert!(camps().all(|camp| !items(&camp["rested"]).contains(&camp["on_duty"])));
    assert!(camps().any(|camp| items(&camp["rested"]).len() == 3));
}

#[test]
fn many_runs_match_the_odds() {
    // With no effects, nothing is carried: each Turn has the table's own odds.
    let effects = "effect = [{ row = \"Perilous Encounter\", encounter = \"perilous\" }]\n";
    let pack = Scratch::pack(
        &(PUNTING.to_owned() + effects + &region("hexes = 13\nprocedure = \"Punting\"")),
    );
    let survey = pack
        .run(&[
            "travel", "Fen", "--runs", "3000", "--seed", "1", "--format", "json",
        ])
        .exits(0)
        .json();
    for (key, expected) in [
        ("perilous_per_day", 4.0),
        ("encounters_per_day", 6.0),
        ("uneventful_share", 7.0),
        ("hexes_per_day", 72.0),
    ] {
        assert!(
            (survey[key].as_f64().unwrap() - expected / 12.0).abs() < 0.025,
            "{key}: {survey}"
        );
    }
    assert_eq!(
        survey["days_to_cross"],
        json!({ "share": 1.0, "mean": 3.0, "min": 3, "median": 3, "max": 3 })
    );
    assert!(travel(&pack, false, &["--runs", "9", "--days", "2"])["days_to_cross"].is_null());
}

#[test]
fn the_example_is_crossed_under_both_and_seeds_hold() {
    let content = Scratch::copy_of("content");
    let totals = |procedure| {
        let fixed = [
            "travel",
            "The Open Fen",
            "--pack",
            "soggy-fen",
            "--seed",
            "3",
            "--format",
            "json",
        ];
        let log = content
            .run(&[&fixed[..], &["--procedure", procedure]].concat())
            .exits(0)
            .json();
        assert_eq!(log["crossed_on_day"], items(&log["days"]).len());
        let turns = items(&log["days"])
            .iter()
            .flat_map(|day| items(&day["turns"]));
        turns
            .map(|turn| number(&turn["check"]["rolls"][0]["total"]))
            .collect::<Vec<_>>()
    };
    assert_eq!(totals("Eem Travel"), [8, 8, 7, 0, 5, 8, 2]);
    assert_eq!(totals("shadowdark-travel"), [20, 20, 19, 11, 11]);
    assert_eq!(content.faults(), [""; 0]);
}

#[test]
fn a_built_procedure_plays_as_its_source_does() {
    let port = Scratch::copy_of("content/shadowdark-travel");
    let manifest =
        format!("{MANIFEST}[dependencies]\nshadowdark-travel = {{ path = \"port.json\" }}");
    let content = region("procedure = \"Shadowdark Travel\"");
    let pack = Scratch::with(&[
        ("eem.toml", &manifest),
        ("fen.toml", &content),
        ("port.json", &port.built("json")),
    ]);
    let built = pack.run(&[
        "travel", "Fen", "--days", "30", "--turns", "3", "--seed", "1", "--format", "json",
    ]);
    assert_eq!(
        built.exits(0).json(),
        travel(&pack, true, &["--days", "30", "--turns", "3"])
    );
    assert_eq!(
        pack.data_pack()["regions"][0]["procedure"],
        "shadowdark-travel/travel/shadowdark-travel"
    );
}

#[test]
fn each_fault_is_reported_once_where_it_stands() {
    for (lines, fault) in [
        ("effect = [{ row = \"Lots\" }]", "travel-effect \"Lots\""),
        (
            "effect = [{ row = \"Lost\" }, { row = \"lost\" }]",
            "travel-effect \"lost\"",
        ),
        ("push = [{ turn = 5 }]", "travel-turns 5"),
        (
            "push = [{ turn = 3 }, { turn = \"3\" }]",
            "travel-turns \"3\"",
        ),
        (
            "push = [{ turn = 3, check = \"Vitality\" }]",
            "missing-key { turn = 3, check = \"Vitality\" }",
        ),
        (
            "push = [{ turn = 3, check = \"CON\", target = 12 }]",
            "unknown-skill \"CON\"",
        ),
        (
            "camp = [{ name = \"Nap\", text = \"Zz.\", turns = 3 }]",
            "travel-turns 3",
        ),
        ("tired = { modifier = 101 }", "input-limit 101"),
    ] {
        assert_eq!(
            Scratch::pack(&format!("{PUNTING}{lines}")).faults(),
            [fault]
        );
    }
    let risky = format!("{PUNTING}surroundings = [{{ name = \"Risky\" }}]\n");
    for (content, fault) in [
        (
            PUNTING.replace("Travel Check", "Nope") + "effect = [{ row = \"Lost\" }]",
            "unknown-reference Nope",
        ),
        (region("procedure = \"Nope\""), "unknown-reference Nope"),
        (region("hexes = 0"), "invalid-value 0"),
        (
            "[[region]]\nname = \"Bare\"".into(),
            "region-tables [[region]]",
        ),
        (
            region("")
                .replace("die =", "type = \"perilous\"\ndie =")
                .replace("intruder = \"Reeds\"", "intruder_modifier = -1"),
            "region-tables \"Reeds\"",
        ),
        (
            risky + &region("procedure = \"Punting\"\nsurroundings = \"Riskey\""),
            "unknown-surroundings \"Riskey\"",
        ),
    ] {
        assert_eq!(Scratch::pack(&content).faults(), [fault]);
    }
}

#[test]
fn new_entries_check_clean_and_play() {
    let pack = Scratch::pack("");
    pack.run(&["new", "region", "The \"Wet\" Mile"]).exits(0);
    pack.run(&["new", "travel", "Wading"]).exits(0);
    assert_eq!(pack.faults(), [""; 0]);
    assert!(
        pack.run(&["travel", "the wet mile", "--procedure", "Wading"])
            .exits(0)
            .stdout
            .contains("across on day")
    );
    // The procedure borrows the SRD's tables, whose wording must stay out of the author's book.
    let page = pack.built("md");
    assert!(
        page.contains("Bad Weather")
            && page.contains("next Check -2")
            && !page.contains("grueling")
    );
}

#[test]
fn wrong_plans_are_refused_with_their_cause() {
    let pack = Scratch::pack(&region(""));
    for (arguments, cause) in [
        (&["--turns", "5"][..], "from 1 to 4"),
        (&["--days", "366"], "from 1 to 365"),
        (&["--runs", "0"], "from 1 to 100000"),
        (&["--party", "A:lots"], "whole number"),
        (&["--party", "A,,B"], "a name, a modifier or both"),
        (&["--party", "Scout +2"], "Scout:+2"),
        (&["--camp", "Fishing"], "Story Time, Sleep or Long Sleep"),
        (
            &["--camp", "Long Sleep", "--turns", "3"],
            "leaves 1 Turn in camp",
        ),
        (&["--procedure", "Eem Travle"], "`Eem Travel`"),
        (&["--procedure", "."], "has no travel procedure"),
        (&["--runs", "100000", "--days", "365"], "fewer --runs"),
    ] {
        let stderr = pack
            .run(&[&["travel", "Fen"], arguments].concat())
            .exits(2)
            .stderr;
        assert!(stderr.contains(cause), "{stderr}");
    }
}

#[test]
fn a_failed_look_up_names_the_way_on() {
    let pack = Scratch::pack(&region(""));
    for (arguments, advice) in [
        (
            &["travel", "Fen", "--procedure", "Shadowdark Travel"][..],
            "--procedure FOLDER",
        ),
        (&["roll", "Fen"], "`eemc travel \"Fen\"`"),
        (&["odds", "Eem Travel"], "--procedure \"Eem Travel\""),
        (&["travel", "Reeds"], "`eemc roll \"Reeds\"`"),
        (&["odds", "2d20kh1"], "--advantage"),
        (&["roll", "4dF"], "2d6+1"),
    ] {
        let said = pack.run(arguments).exits(2).stderr;
        assert!(said.contains(advice), "{said}");
    }
}

#[test]
fn surroundings_that_the_procedure_lacks_are_warned_of() {
    let port = project("content/shadowdark-travel");
    let said = |surroundings: &str, procedure: &str| {
        let pack = Scratch::pack(&region(&format!("surroundings = \"{surroundings}\"")));
        pack.run(&["travel", "Fen", "--seed", "1", "--procedure", procedure])
            .exits(0)
            .stderr
    };
    let port = port.to_str().unwrap();
    assert!(said("Riskey", port).contains("Did you mean `Risky`?"));
    assert!(said("Damp", port).contains("Choose "));
    assert_eq!(said("risky", port) + &said("Riskey", "Eem Travel"), "");
}
