//! `eemc import` on layouts that can be read in more than one way.

use crate::common::Scratch;
use toml::{Table, Value};

const HEAD: &str = "Troll\nLevel 3 Classes B Parley 1\n";
const STATS: &str = "Attack +1 Defense -1 Block 1 Dread 1d8 Actions 2\n";

/// The first entry of this kind, and the notes.
#[track_caller]
fn first(kind: &str, name: &str, text: &str) -> (Value, String) {
    let run = Scratch::with(&[(name, text)])
        .run(&["import", name])
        .exits(0);
    (
        run.stdout.parse::<Table>().unwrap()[kind][0].clone(),
        run.stderr,
    )
}

fn value(toml: &str) -> Value {
    format!("value = {toml}").parse::<Table>().unwrap()["value"].clone()
}

#[track_caller]
fn has_rows(name: &str, text: &str, die: &str, rows: &str) -> String {
    let (table, notes) = first("table", name, text);
    assert_eq!(
        (table["die"].as_str(), &table["rows"]),
        (Some(die), &value(&format!("{{ {rows} }}"))),
        "{text}"
    );
    notes
}

#[test]
fn a_dash_makes_a_range_only_if_the_next_row_agrees() {
    for (text, rows) in [
        (
            "1 -1 Attack\n2 -2 Vim\n3 +1 Block\n4 None",
            "1='-1 Attack', 2='-2 Vim', 3='+1 Block', 4='None'",
        ),
        (
            "1 -2 Attack\n2 -1 Block\n3 x\n4 y",
            "1='-2 Attack', 2='-1 Block', 3='x', 4='y'",
        ),
        (
            "1 - 2 eels\n2 - 3 hats\n3 - A boot\n4 - Net",
            "1='2 eels', 2='3 hats', 3='A boot', 4='Net'",
        ),
        ("1 - 2 Fog\n3 - 4 Rain", "1-2='Fog', 3-4='Rain'"),
        ("1 -2 Fog\n3 -4 Rain", "1-2='Fog', 3-4='Rain'"),
        ("1 - Fog\n2 - 4 - Rain", "1='Fog', 2-4='Rain'"),
        (
            "| d4 | Result |\n|-|-|\n| 1 - 3 | -4 Vim |\n| 4 | -6 Vim |",
            "1-3='-4 Vim', 4='-6 Vim'",
        ),
    ] {
        assert_eq!(
            has_rows("a.txt", &format!("Loot\n{text}"), "d4", rows),
            "Imported 1 entry\n"
        );
    }
    let notes = has_rows(
        "a.txt",
        "Loot\n1 - Hat\n2 - 6 eels",
        "d2",
        "1='Hat', 2='6 eels'",
    );
    assert!(notes.contains("not as row 2–6"), "{notes}");
}

#[test]
fn a_table_in_columns_is_one_table() {
    for (name, text) in [
        ("a.txt", "Loot\n1 Boot 4 Eel\n2 Hat 5 Net\n3 Cup 6 Oar"),
        (
            "a.txt",
            "Loot\nd6 Item d6 Item\n1 Boot 4 Eel\n2 Hat 5 Net\n3 Cup 6 Oar",
        ),
        ("a.txt", "Loot\n1 Boot 3 Cup 5 Net\n2 Hat 4 Eel 6 Oar"),
        ("a.txt", "Loot\n1 Boot 2 Hat\n3 Cup 4 Eel\n5 Net 6 Oar"),
        (
            "a.md",
            "# Loot\n| d6 | Item | d6 | Item |\n|-|-|-|-|\n|1|Boot|4|Eel|\n|2|Hat|5|Net|\n\
             |3|Cup|6|Oar|",
        ),
        (
            "a.csv",
            "d6,Find,,d6,Find\n1,Boot,,5,Net\n2,Hat,,6,Oar\n3,Cup,,,\n4,Eel,,,",
        ),
    ] {
        has_rows(
            name,
            text,
            "d6",
            "1='Boot', 2='Hat', 3='Cup', 4='Eel', 5='Net', 6='Oar'",
        );
    }
    let notes = has_rows(
        "a.txt",
        "Pay\n1 Gain 3 eels\n2 Gain 4 eels",
        "d2",
        "1='Gain 3 eels', 2='Gain 4 eels'",
    );
    assert!(notes.contains("second column"), "{notes}");
}

#[test]
fn columns_beside_a_die_belong_to_a_table() {
    for titles in ["Weather | Effect", "Result | Description"] {
        let text =
            format!("# Sky\n| d2 | {titles} |\n|-|-|-|\n| 1 | **Fog** | Slow |\n| 2 | Sun | |");
        has_rows(
            "a.md",
            &text,
            "d2",
            "1={name='Fog', text='Slow'}, 2={name='Sun'}",
        );
    }
    has_rows(
        "a.csv",
        "d2,Item,Cost\n1,Rope,Copper\n2,Net,Silver",
        "d2",
        "1=['Rope', 'Copper'], 2=['Net', 'Silver']",
    );
    assert_eq!(
        first("item", "a.csv", "#,Item,Slots\n1,Rope,2").0["slots"],
        value("2")
    );
}

#[test]
fn open_rows_that_start_above_one_roll_several_dice() {
    let notes = has_rows(
        "a.txt",
        "React\n2-5 Cross\n6-8 Wary\n9+ Kind",
        "2d6",
        "2-5='Cross', 6-8='Wary', '9+'='Kind'",
    );
    assert!(notes.contains("so `die` is 2d6"), "{notes}");
    has_rows(
        "a.txt",
        "React\n3-11 Cross\n12+ Kind",
        "3d6",
        "3-11='Cross', '12+'='Kind'",
    );
}

#[test]
fn footers_and_courage_become_comments() {
    let plain = format!("{HEAD}{STATS}Abilities\nSweep\nIt hits all.\nIt may also trip.");
    for (before, line, cause) in [
        ("It may", "The Soggy Fen 12", "footer"),
        ("It may", "12 | The Soggy Fen", "footer"),
        ("It may", "Page 12", "footer"),
        ("Level", "Courage 3", "Level and Class"),
        ("Attack", "COURAGE: 11 (3d6)", "Level and Class"),
        ("Abilities", "Courage 3", "Level and Class"),
    ] {
        let (troll, notes) = first(
            "adversary",
            "a.txt",
            &plain.replace(before, &format!("{line}\n{before}")),
        );
        assert_eq!(troll, first("adversary", "a.txt", &plain).0, "{line}");
        assert!(notes.contains(cause) && notes.contains(line), "{notes}");
    }
}

#[test]
fn an_emphasised_profile_is_no_description() {
    for (profile, prose) in [
        ("*Large, Solo, Aquatic*", ""),
        ("_Large, Solo, Aquatic_", "It lurks."),
    ] {
        let text = format!("## Troll\n{profile}\n\n{prose}\n\nLevel 3 Classes B Parley 1\n{STATS}");
        let troll = first("adversary", "a.md", &text).0;
        let found = Value::from(
            ["name", "size", "number", "descriptors"]
                .map(|key| troll[key].clone())
                .to_vec(),
        );
        assert_eq!(found, value("['Troll', 'Large', 'Solo', ['Aquatic']]"));
        assert_eq!(
            troll
                .get("description")
                .and_then(Value::as_str)
                .unwrap_or_default(),
            prose
        );
    }
}

#[test]
fn labels_may_stand_above_their_values() {
    let grid = "Attack Defense Block Dread Actions\n+1 -1 1 1d8 2\n";
    for text in [
        format!("{HEAD}{grid}"),
        format!("{HEAD}{}", grid.to_uppercase()),
        format!("Troll\nLevel Class Parley\n3 B 1\n{grid}"),
    ] {
        assert_eq!(
            first("adversary", "a.txt", &text),
            first("adversary", "a.txt", &format!("{HEAD}{STATS}"))
        );
    }
    let (troll, notes) = first(
        "adversary",
        "a.txt",
        &format!("{HEAD}{}", grid.replace(" 1 ", " ")),
    );
    assert!(
        notes.contains("do not pair up") && troll.get("ability").is_none(),
        "{notes}"
    );
}

#[test]
fn bullets_and_paired_columns_give_abilities() {
    let block = |abilities: &str| format!("{HEAD}{STATS}Abilities\n{abilities}");
    for (name, text) in [
        ("a.txt", block("• Sweep. Hits all.\n• Spit. Spits.")),
        ("a.txt", block("- Sweep: Hits all.\n- Spit: Spits.")),
        ("a.txt", block("Sweep\nHits all.\n•Spit. Spits.")),
        ("a.csv", "Name,Level,Ability 1,Ability 1 Text,Ability 2,Ability 2 Text\nRat,1,Sweep,Hits all.,Spit,Spits.".into()),
        ("a.csv", "Name,Level,Ability 1 Name,Ability 2 Name,Ability 2 Effect,Ability 1 Effect\nRat,1,Sweep,Spit,Spits.,Hits all.".into()),
    ] {
        let expected = value("[{name='Sweep', text='Hits all.'}, {name='Spit', text='Spits.'}]");
        assert_eq!(first("adversary", name, &text).0["ability"], expected, "{text}");
    }
}

fn names_and_texts(file: &str, text: &str) -> Vec<String> {
    let (adversary, _) = first("adversary", file, text);
    let shown = |ability: &Value| {
        format!(
            "{}={}",
            ability["name"].as_str().unwrap(),
            ability["text"].as_str().unwrap()
        )
    };
    adversary["ability"]
        .as_array()
        .unwrap()
        .iter()
        .map(shown)
        .collect()
}

#[test]
fn an_ability_starts_without_a_full_stop_before_it_or_after_its_name() {
    let expected = ["Bite=It bites", "Claw=It claws", "Roar=It roars"];
    for lines in [
        "Bite: It bites\nClaw: It claws\nRoar (B): It roars",
        "Bite. It bites\nClaw. It claws\nRoar (B) It roars",
    ] {
        let text = format!("{HEAD}{STATS}Abilities\n{lines}");
        let sheet = format!("Name,Level,Abilities\nTroll,3,\"{lines}\"");
        assert_eq!(names_and_texts("a.txt", &text), expected);
        assert_eq!(names_and_texts("a.csv", &sheet), expected);
    }
    let mixed = format!("{HEAD}{STATS}Abilities\nBite\nIt bites.\nRoar (B) It roars.");
    assert_eq!(
        names_and_texts("a.txt", &mixed),
        ["Bite=It bites.", "Roar=It roars."]
    );
}

#[test]
fn a_number_that_is_wrapped_stays_whole() {
    for stats in [
        "Dread 1d6\n+2 Actions 3",
        "Dread 1d6 +\n2 Actions 3",
        "Dread 1d6\n+ 2\nActions 3",
    ] {
        let (troll, _) = first(
            "adversary",
            "a.txt",
            &format!("{HEAD}Attack +1 Defense -1 {stats}"),
        );
        assert_eq!(
            (&troll["dread"], &troll["actions"]),
            (&value("'1d6+2'"), &value("3")),
            "{stats}"
        );
    }
    let text =
        format!("{HEAD}{STATS}Abilities\nCall\nSummons 1–\n3 newts (L1-\nG) at −\n1 Attack.");
    assert_eq!(
        names_and_texts("a.txt", &text),
        ["Call=Summons 1–3 newts (L1-G) at −1 Attack."]
    );
}

#[test]
fn of_two_skills_the_first_is_the_check_and_the_doubt_is_told() {
    let text = format!(
        "{HEAD}{STATS}Abilities\nGaze\nMettle Check (or Might Check if held):\n1-5 Stunned.\n\
         6+ Fine."
    );
    let (troll, notes) = first("adversary", "a.txt", &text);
    assert_eq!(troll["ability"][0]["check"].as_str(), Some("Mettle"));
    assert!(notes.contains("several Skills"), "{notes}");
}

#[test]
fn rolls_and_table_names_are_read_as_people_type_them() {
    has_rows(
        "a.txt",
        "Loot\n1 Boot\n2 Hat\n3 or 4 Eel\n5,6 Cup",
        "d6",
        "1='Boot', 2='Hat', 3-4='Eel', 5-6='Cup'",
    );
    has_rows(
        "a.txt",
        "Loot (d10)\n1-5 Boot\n6-9 Hat\n0 Crown",
        "d10",
        "1-5='Boot', 6-9='Hat', 10='Crown'",
    );
    has_rows(
        "a.csv",
        "Table,Roll,Result\nLOOT,1,Boot\nLoot,2-4,Eel",
        "d4",
        "1='Boot', 2-4='Eel'",
    );
}
