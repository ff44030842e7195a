//! `eemc fight` as an author uses it. `fight_exact.rs` checks its odds.

use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use serde_json::{Value, json};

use crate::common::{Scratch, creature, project, seeded};

fn fight(pack: &Scratch, whom: &str, options: &str) -> Value {
    let fixed = ["fight", whom, "--seed", "1", "--format", "json"];
    let arguments: Vec<&str> = fixed
        .into_iter()
        .chain(options.split_whitespace())
        .collect();
    pack.run(&arguments).exits(0).json()
}

fn refusal(pack: &Scratch, arguments: &[&str]) -> String {
    pack.run(&[&["fight"], arguments].concat()).exits(2).stderr
}

fn ability(fight: &str) -> String {
    format!("[[adversary.ability]]\nname = \"Trick\"\ntext = \"So.\"\nfight = {{ {fight} }}\n")
}

/// The rounds of a fight with an Eel that no PC can harm.
fn rounds_against(keys: &str, options: &str) -> Vec<Vec<String>> {
    let pack = Scratch::pack(&creature("Eel", &format!("actions = 2\n{}", ability(keys))));
    let options = format!("--log --runs 1 --dread 0 --block 20 {options}");
    serde_json::from_value(fight(&pack, "Eel (L4-B)", &options)["log"]["rounds"].take()).unwrap()
}

/// How often each of the first rounds has these words.
fn counts<const N: usize>(rounds: &[Vec<String>], words: &str) -> [usize; N] {
    std::array::from_fn(|at| {
        rounds[at]
            .iter()
            .filter(|line| line.contains(words))
            .count()
    })
}

/// These figures are a promise.
#[test]
fn a_seed_gives_the_same_fights_on_any_number_of_threads() {
    let whom = "Troll (L3-B), Bandits (1d4xL1-G), Manticore (L5-B), Cultist (L1-B)";
    let arguments = [
        "fight",
        whom,
        "--courage",
        "40",
        "--runs",
        "600",
        "--seed",
        "1",
    ];
    let printed = ["1", "3"].map(|threads| {
        let folder = Scratch::empty();
        let mut command = folder.command(&[&arguments[..], &["--format", "json"]].concat());
        command
            .env("RAYON_NUM_THREADS", threads)
            .output()
            .unwrap()
            .stdout
    });
    assert_eq!(printed[0], printed[1]);

    let found: Value = serde_json::from_slice(&printed[0]).unwrap();
    let total = |field: &str| (found[field].as_f64().unwrap() * 600.0).round();
    assert_eq!(
        ["win_share", "mean_rounds", "mean_pcs_defeated"].map(total),
        [41.0, 3336.0, 2299.0]
    );
}

#[test]
fn adversaries_are_read_as_people_type_them() {
    let srd = Scratch::empty();
    let clean = fight(&srd, "Troll (L3-B), Bandit (4xL1-G)", "--runs 5");
    assert_eq!(
        clean["not_modelled"],
        json!(["Heckle", "Sweeping Blow", "Hidden Archers"])
    );
    for typed in [
        "a troll (l3–b) and four Bandits (L1-G).",
        "[[Troll]] (L3B); [[Bandit]]s (4 × L1-G)",
        "Troll(L3-B) + 4 bandits (L1-Goon)",
    ] {
        assert_eq!(fight(&srd, typed, "--runs 5"), clean, "{typed}");
    }

    for (typed, cause) in [
        ("Troll, Bandits (4xL1-G)", "`Troll` needs a level tag"),
        ("Troll (L3-B), Bandits", "`Bandits` needs a level tag"),
        ("Troll (L3)", "needs a level tag"),
        ("Troll (L3-B/C)", "one Level and one Class"),
        ("Trol (L3-B)", "Did you mean `Troll`?"),
        ("Troll (L3-G)", "cannot be a Level 3 Goon"),
        ("(L3-B)", "needs a name"),
        ("2 Trolls (3xL3-B)", "counted twice"),
        (
            "Bandits (60xL1-G), Guards (41xL1-G)",
            "at most 100 adversaries",
        ),
        ("Travel Check", "no level tags"),
        ("", "no adversary, table or location"),
    ] {
        let said = refusal(&srd, &[typed]);
        assert!(said.contains(cause), "{typed}: {said}");
    }
    assert!(refusal(&srd, &["Troll", "--log"]).contains("one fight"));
    assert!(refusal(&srd, &["Troll", "--party", "Nettle"]).contains("no character"));
    assert!(refusal(&srd, &["Troll", "--party", "A", "--pcs", "2"]).contains("cannot be used"));
}

#[test]
fn too_much_work_is_refused_at_once() {
    let pack = Scratch::pack(&creature(
        "Eel",
        "allow = [\"actions-range\"]\nactions = 21",
    ));
    assert!(refusal(&pack, &["Eel (L1-G)"]).contains("20 Actions"));
    assert!(refusal(&pack, &["Troll", "--runs", "1000001"]).contains("1000000"));
    assert!(refusal(&pack, &["Troll", "--runs", "1000000"]).contains("fewer --runs"));
    let endless = ["Bandits (100xL9-C)", "--runs", "1000000", "--block", "30"];
    assert!(refusal(&pack, &endless).contains("fewer --runs"));
}

#[test]
fn an_ability_is_used_as_often_as_it_may_be() {
    for (limit, uses) in [
        ("", [2, 2, 2, 2]),
        ("every = 1,", [1, 1, 1, 1]),
        ("every = 3,", [1, 0, 0, 1]),
        ("once = true,", [1, 0, 0, 0]),
    ] {
        let rounds = rounds_against(&format!("when = \"attack\", {limit} ranged = true"), "");
        assert_eq!(counts(&rounds, "Eel uses Trick"), uses);
        assert_eq!(counts(&rounds, "Eel shoots at"), uses);
        assert_eq!(counts(&rounds, "Eel attacks"), uses.map(|uses| 2 - uses));
    }

    let rounds = rounds_against(
        "when = \"attack\", every = 1, targets = 9, ranged = true",
        "",
    );
    for pc in 1..=4 {
        assert_eq!(counts(&rounds, &format!("shoots at PC {pc}")), [1, 1, 1]);
    }

    let countered = |options| {
        let rounds = rounds_against("when = \"attack\", hit_and_run = true", options);
        let is_answered = |lines: &[String]| {
            lines[0].contains("Eel attacks") && lines[1].contains("Counterattacks")
        };
        rounds.concat().windows(2).any(is_answered)
    };
    assert_eq!([countered(""), countered("--ranged 4")], [false, true]);
}

#[test]
fn conditions_take_effect_as_a_turn_starts() {
    let afflicted = |keys: &str| rounds_against(&format!("when = \"start\", {keys}"), "--pcs 1");

    let bleeding = afflicted("conditions = \"Bleeding\"");
    assert_eq!(bleeding.len(), 5, "1 + 2 + 3 + 4 is less than 13");
    assert_eq!(
        counts(&bleeding, "suffers 3 Dread (Bleeding)"),
        [0, 0, 1, 0]
    );

    let poisoned = afflicted("conditions = \"Poisoned\"").concat();
    assert_eq!(
        poisoned
            .iter()
            .filter(|line| line.contains("(Poisoned)"))
            .count(),
        12
    );

    let burning = afflicted("conditions = \"Burning\", rounds = 2");
    assert_eq!(counts(&burning, "(Burning)"), [1, 1, 0]);

    let stunned = afflicted("conditions = [\"Stunned\", \"Prone\"]");
    assert_eq!(counts(&stunned, "adversaries have the Initiative"), [1]);
    assert_eq!(counts(&stunned, "Eel attacks PC 1 with Advantage"), [2, 0]);
    assert_eq!(counts(&stunned, "PC 1 attacks"), [0, 1, 1]);

    let asleep = afflicted("conditions = \"Unconscious\", rounds = 3");
    assert_eq!(counts(&asleep, "PC 1 attacks"), [0, 0, 0, 1]);
    assert_eq!(counts(&asleep, "PC 1 Counterattacks"), [0, 0]);

    let paralyzed = afflicted("conditions = \"Paralyzed\"");
    assert_eq!(counts(&paralyzed, "for Vitality"), [0, 1]);
    assert_eq!(counts(&paralyzed, "loses their Action"), [1]);
}

#[test]
fn a_group_calls_for_reinforcements_once_and_within_a_limit() {
    let srd = Scratch::empty();
    let log = fight(&srd, "Gangsters (3xL2-C)", "--log --runs 1 --courage 99")["log"].to_string();
    assert_eq!(log.matches("uses The Gang").count(), 1);
    assert!(
        (3..=6).contains(&log.matches("(L2-G) joins").count()),
        "{log}"
    );

    let swarm = "when = \"round\", reinforcements = { count = 100, adversary = \"Gremlin\" }";
    let pack = Scratch::pack(&creature("Eel", &ability(swarm)));
    let found = fight(&pack, "Eel (L4-B)", "--log --runs 1 --block 20 --dread 0");
    assert_eq!(
        found["log"].to_string().matches("(L1-G) joins").count(),
        500
    );
    assert_eq!(found["capped_share"], 1.0);
}

#[test]
fn rulings_can_be_changed() {
    let srd = Scratch::empty();
    let told =
        |whom, options: &str| fight(&srd, whom, &format!("--log --runs 1 {options}")).to_string();
    assert!(!told("Troll (L9-C)", "").contains("wakes"));
    assert!(told("Troll (L9-C)", "--wake").contains("wakes"));
    assert!(told("Troll (L9-C)", "").contains("with 59 Courage"));
    assert_ne!(
        told("Trolls (3xL9-C)", "--rolled-courage")
            .matches("with 59 Courage")
            .count(),
        3
    );
    assert!(told("Troll (L9-C)", "--size huge").contains("uses Sweeping Blow"));
    assert!(!told("Troll (L9-C)", "--size Large").contains("Sweeping Blow"));
}

#[test]
fn rows_areas_and_cells_come_out_as_they_would_alone() {
    let pack = Scratch::pack(&creature(
        "<b>Eel",
        "id = \"eel\"\n[[adversary.ability]]\nname = \"Sulk\"\ntext = \"So.\"\n\
         [[encounter_table]]\nname = \"Ford\"\ndie = \"d4\"\nrows = [\"Mud.\", \
         \"[[eel]] (L2-B) and Bandits (1d4xL1-G).\", \"Old Margery (L1-G).\", \"Rain.\"]\n\
         [[location]]\nname = \"Mill\"\n\
         area = [{ name = \"Porch\" }, { name = \"Loft\", text = \"[[eel]] (L2-B)\" }]\n\
         [[npc]]\nname = \"Dip\"\nstats = \"eel (L2-B)\"",
    ));
    let rounds = |found: &Value| found["mean_rounds"].as_f64().unwrap();
    let alone = |whom| rounds(&fight(&pack, whom, "--runs 50"));

    let table = fight(&pack, "Ford", "--runs 50 --html out.html");
    assert_eq!(table["fights"].as_array().unwrap().len(), 2);
    assert_eq!(
        rounds(&table["fights"][0]),
        alone("Dip, Bandits (1d4xL1-G)")
    );
    assert!(
        table["fights"][1]["notes"]
            .to_string()
            .contains("Old Margery (L1-G) is left out")
    );
    assert_eq!(table["not_modelled"], json!(["Sulk", "Hidden Archers"]));
    let page = pack.read("out.html");
    assert!(
        page.contains("&lt;b&gt;Eel (L2-B)") && !page.contains("<b>Eel") && page.contains("Sulk")
    );

    let area = &fight(&pack, "Mill", "--runs 50")["fights"][0];
    assert_eq!([&area["key"], &area["name"]], ["2", "Loft"]);
    assert_eq!(rounds(area), alone("eel (L2-B)"));

    let grid = fight(&pack, "eel", "--runs 50 --count 2 --html out.html");
    assert_eq!(rounds(&grid["fights"][3]), alone("eel (2xL2-B)"));
    assert_eq!(pack.read("out.html").matches("<td").count(), 8);
    assert!(refusal(&pack, &["Dip", "--html", "fen.toml"]).contains("left as it is"));
}

#[test]
fn columns_that_are_rolled_apart_are_fought_apart() {
    for (roll_each, fights) in [(false, 1), (true, 2)] {
        let pack = Scratch::pack(&format!(
            "[[table]]\nname = \"Ford\"\ndie = \"d2\"\ncolumns = [\"Day\", \"Night\"]\n\
             roll_each = {roll_each}\nrows.1-2 = [\"A Guard (L1-G)\", \"A Ghost (L1-G)\"]"
        ));
        let found = fight(&pack, "Ford", "--runs 1");
        assert_eq!(found["fights"].as_array().unwrap().len(), fights);
    }
}

#[test]
fn each_key_of_fight_must_have_an_effect() {
    for (keys, fault) in [
        ("when = \"hit\", ranged = true", "fight-keys ranged"),
        ("when = \"hit\", once = false", "fight-keys \"hit\""),
        ("when = \"never\", first = true", "fight-keys first"),
        ("when = \"action\", every = 2", "fight-keys \"action\""),
        (
            "when = \"attack\", on = 9, advantage = true",
            "fight-keys on",
        ),
        (
            "when = \"action\", dread = 1, resist = 9",
            "fight-keys resist",
        ),
        (
            "when = \"action\", dread = 1, rounds = 2",
            "fight-keys rounds",
        ),
        (
            "when = \"action\", dread = 1, once = true, every = 2",
            "fight-keys every",
        ),
        (
            "when = \"round\", reinforcements = { count = 1, class = \"C\" }",
            "fight-keys \"C\"",
        ),
        (
            "when = \"round\", reinforcements = { count = 101 }",
            "input-limit 101",
        ),
        (
            "when = \"round\", reinforcements = { count = 1, adversary = \"Yeti\" }",
            "unknown-reference Yeti",
        ),
        (
            "when = \"hit\", conditions = \"Soggy\"",
            "invalid-value Soggy",
        ),
        (
            "when = \"hit\", condition = \"Prone\"",
            "unknown-key condition",
        ),
        (
            "when = \"attack\", targets = \"all\"",
            "invalid-value \"all\"",
        ),
        (
            "when = \"action\", dread = 1, check = \"Luck\"",
            "unknown-skill \"Luck\"",
        ),
        ("dread = 1", "missing-key { dread = 1 }"),
    ] {
        assert_eq!(
            Scratch::pack(&creature("Eel", &ability(keys))).faults(),
            [fault]
        );
    }
}

#[test]
fn fight_is_inherited_stored_and_compared() {
    let release = |keys| {
        let variant = "[[adversary]]\nname = \"Elver\"\nextends = \"Eel\"";
        Scratch::pack(&(creature("Eel", &ability(keys)) + variant))
    };
    let old = release("when = \"Hit\", on = \"9\", conditions = \"PRONE, stunned\"");
    assert_eq!(
        old.data_pack()["adversaries"][1]["abilities"][0]["fight"],
        json!({ "when": "hit", "on": 9, "conditions": ["prone", "stunned"] })
    );

    let new = release("when = \"hit\", on = 12, conditions = [\"Prone\", \"Stunned\"]");
    let stored = old.path("build/fen.json");
    let notes = new.run(&["diff", stored.to_str().unwrap(), "."]).stdout;
    assert!(notes.contains("Ability Trick: fight: on"), "{notes}");
}

#[test]
fn the_docs_give_the_srds_true_coverage() {
    let data = Scratch::copy_of("content/srd").data_pack();
    let adversaries = data["adversaries"].as_array().unwrap().iter();
    let (mut whole, mut part, mut idle, mut rest) = (0, 0, 0, 0);
    for ability in adversaries.flat_map(|one| one["abilities"].as_array().unwrap()) {
        let fight = &ability["fight"];
        if fight["when"] == "never" {
            idle += 1;
        } else if fight["left_out"].is_string() {
            part += 1;
        } else if fight.is_object()
            || ability["set"].is_object()
            || ability["gives_courage"] == true
        {
            whole += 1;
        } else {
            rest += 1;
        }
    }
    let claim = format!(
        "Of the SRD's {} abilities, {whole} are modelled whole, {part} in part and {rest} not at \
         all; {idle} change nothing in a fight.",
        whole + part + idle + rest
    );
    let page = std::fs::read_to_string(project("docs/reference/rulings.md")).unwrap();
    assert!(page.replace('\n', " ").contains(&claim), "{claim}");
}

#[test]
fn every_adversary_of_the_srd_and_the_example_can_be_fought() {
    let example = Scratch::copy_of("content/soggy-fen");
    let names = |pack: &Scratch| {
        let adversaries = pack.data_pack()["adversaries"].take();
        let armed = adversaries
            .as_array()
            .unwrap()
            .iter()
            .filter(|one| !one["attack"].is_null());
        let tag = |one: &Value| {
            let last = one["courage"].as_array().unwrap().last().unwrap().clone();
            let [name, class] = [&one["name"], &last["class"]].map(|word| word.as_str().unwrap());
            format!("{name} (L{}-{class})", last["level"])
        };
        armed.map(tag).collect::<Vec<_>>()
    };
    let all = [names(&example), names(&Scratch::copy_of("content/srd"))].concat();
    let options = "--runs 3 --log --pcs 20 --courage 200 --wake --ranged 5 --size Huge --bladed";
    let found = fight(&example, &all.join(", "), options);
    assert_eq!(found["log"]["opening"].as_array().unwrap().len(), all.len());
    let log = found["log"].to_string();
    for used in [
        "Scare",
        "Hex",
        "Nephews",
        "Sweeping Blow",
        "Thick Skin",
        "Rend",
    ] {
        assert!(log.contains(&format!("uses {used}")), "{used}");
    }
}

const OCCASIONS: &[&str] = &[
    "attack",
    "counterattack",
    "hit",
    "action",
    "start",
    "round",
    "attacked",
    "defeated",
    "always",
];
const KEYS: &[&str] = &[
    "every = 50",
    "targets = \"1d100-99\"",
    "everyone = true",
    "dread = \"9d9-1000000\"",
    "extra_dread = \"d66\"",
    "ranged = true",
    "conditions = \"Paralyzed, Bleeding, Poisoned, Unconscious, Stunned, Burning\"",
    "rounds = \"1d4-3\"",
    "disadvantage = true",
    "half_dread = true",
    "check = \"Vitality\"",
    "results = [{ up_to = 9, dread = 1000000, attack = -3 }]",
    "reinforcements = { count = \"1d4-2\", chance = 5 }",
    "first = true",
    "last_attack = true",
];

proptest! {
    #![proptest_config(seeded(10))]

    /// Even keys that make no sense together, where their lint is allowed.
    #[test]
    fn any_abilities_give_figures_that_fit_together(
        fights in prop::collection::vec((select(OCCASIONS), subsequence(KEYS, 1..8)), 8),
        ruling in select(&["--wake", "--ranged 2", "--rolled-courage"][..]),
    ) {
        let mut lines = "allow = [\"fight-keys\"]\n".to_owned();
        for (at, (when, keys)) in fights.iter().enumerate() {
            let keys = format!("when = \"{when}\", {}", keys.join(", "));
            lines += &ability(&keys).replace("Trick", &format!("Trick {at}"));
        }
        let pack = Scratch::pack(&creature("Eel", &lines));
        let found = fight(&pack, "Eels (2xL2-B)", &format!("--runs 10 --log {ruling}"));

        let figure = |field: &str| found[field].as_f64().unwrap();
        let lost = 1.0 - figure("win_share") - figure("unfinished_share");
        prop_assert!(lost > -1e-9 && figure("mean_rounds") <= 50.0);
        prop_assert!(figure("mean_pcs_defeated") >= 4.0 * lost - 1e-9);
        prop_assert!(figure("mean_pcs_defeated") <= 4.0 * figure("any_defeated_share") + 1e-9);
        prop_assert!((lost - 1e-9..=1.0).contains(&figure("courage_lost_share")));
    }
}

#[test]
fn a_scene_says_whom_it_leaves_out_or_counts_twice() {
    let pack = Scratch::pack(
        "[[npc]]\nname = \"Dip\"\nstats = \"Troll (L5-C)\"\nhome = \"Mill#Loft\"\n\
         [[table]]\nname = \"Ford\"\ndie = \"d2\"\n\
         rows = [\"[[Dip]] and a Bandit (L1-G).\", \"Dip (L1-G).\"]\n\
         [[location]]\nname = \"Mill\"\narea = [\
         { name = \"Loft\", text = \"A Bandit (L1-G).\" }, \
         { name = \"Hall\", text = \"[[Dip]] (L5-C) waits.\" }, \
         { name = \"Pit\", read = \"A Bandit (L1-G).\", secret = \"The Bandit (L1-G) naps.\" }, \
         { name = \"Den\", text = \"[[Dip]] is a Troll (L5-C).\" }, { name = \"Porch\" }, \
         { name = \"Yard\", text = \"A [[Troll]] (L5-C), six [[Bandit]]s and a [[Bandit]].\" }]",
    );
    let fights = |whom| fight(&pack, whom, "--runs 20")["fights"].take();
    let (mill, ford) = (fights("Mill"), fights("Ford"));

    let untagged = json!(["Bandit takes no part, unless you give it a level tag."]);
    assert_eq!(mill[4]["notes"], untagged);

    let bystander = json!(["Dip takes no part, unless you write Dip (L5-C)."]);
    assert_eq!([&mill[0]["notes"], &ford[0]["notes"]], [&bystander; 2]);
    let alone = fight(&pack, "Dip", "--runs 20");
    assert_eq!(mill[1]["mean_rounds"], alone["mean_rounds"]);
    assert_eq!([&mill[1]["notes"], &mill[3]["notes"]], [&json!([]); 2]);
    assert!(
        mill[2]["notes"]
            .to_string()
            .contains("tagged more than once")
    );
    assert!(
        ford[1]["notes"]
            .to_string()
            .contains("as Troll comes at Levels")
    );

    assert_eq!(fights("Mill#Pit"), json!([mill[2]]));
    assert!(refusal(&pack, &["Mill#Porch"]).contains("Porch has no level tags"));
    assert!(refusal(&pack, &["Troll", "L3-B"]).contains("`L3-B` needs parentheses"));
}
