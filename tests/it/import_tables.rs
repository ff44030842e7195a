//! `eemc import` on tables as people type them: each is read right, or gets a note.

use crate::common::{Scratch, project, seeded};
use proptest::prelude::*;
use proptest::sample::select;
use toml::{Table, Value};

const STATS: &str = "Level 3 Classes B Parley 1\nAttack +1 Defense -1 Dread 1d8\n";

/// The entries, and the notes without the closing summary.
#[track_caller]
fn import(name: &str, text: &str) -> (Table, String) {
    let run = Scratch::with(&[(name, text)])
        .run(&["import", name])
        .exits(0);
    let notes = run.stderr.rsplit_once("Imported").unwrap().0;
    (run.stdout.parse().unwrap(), notes.into())
}

/// Each table as `Name d4: 1=Fog; 2-4=Sun`, with a row's name in angle brackets.
fn summary(entries: &Table) -> String {
    let text = |value: &Value, key| {
        value
            .get(key)
            .and_then(Value::as_str)
            .unwrap_or("")
            .to_owned()
    };
    let row = |(roll, row): (&String, &Value)| match row.as_str() {
        Some(text) => format!("{roll}={text}"),
        None if row.is_array() => format!("{roll}={row}"),
        None => format!("{roll}=<{}>{}", text(row, "name"), text(row, "text")),
    };
    let table = |table: &Value| {
        let rows: Vec<_> = table["rows"].as_table().unwrap().iter().map(row).collect();
        format!(
            "{} {}: {}",
            text(table, "name"),
            text(table, "die"),
            rows.join("; ")
        )
    };
    let tables: Vec<_> = entries["table"]
        .as_array()
        .unwrap()
        .iter()
        .map(table)
        .collect();
    tables.join("\n").replace("\n\n", " ¶ ")
}

/// `note` is part of a note, or empty if there must be none.
#[track_caller]
fn reads(name: &str, text: &str, expected: &str, note: &str) {
    let (entries, notes) = import(name, text);
    assert!(entries.contains_key("table"), "{text}\n{entries}");
    assert_eq!(summary(&entries), expected, "{text}");
    assert!(
        notes.contains(note) && notes.is_empty() == note.is_empty(),
        "{text}\n{notes}"
    );
}

/// Markdown for rows whose cells are parted by commas. The first is the header.
fn grid(rows: &str) -> String {
    let mut lines: Vec<_> = rows
        .split(';')
        .map(|row| format!("|{}|", row.replace(',', "|")))
        .collect();
    lines.insert(1, "|-|-|".into());
    lines.join("\n") + "\n"
}

#[test]
fn any_sign_may_part_a_roll_from_its_text() {
    let forms = [
        "#- ", "#= ", "# = ", "#=", "# => ", "# -> ", "# → ", "#:", "#.", "#)", "#-", "#—", "# : ",
        "[#] ", "(#) ", "#\\. ", "**#** ", "**#.** ", "# | ", "#\t",
    ];
    for form in forms {
        for rolls in [["1", "2", "3", "4"], ["1-2", "3", "4-5", "6"]] {
            let rows = rolls.iter().zip(["Moss", "Eel", "Reed", "Snail"]);
            let typed = rows
                .clone()
                .map(|(roll, text)| format!("{}{text}\n", form.replace('#', roll)));
            let read: Vec<_> = rows.map(|(roll, text)| format!("{roll}={text}")).collect();
            let expected = format!("Snacks d{}: {}", rolls[3], read.join("; "));
            reads(
                "a.txt",
                &format!("Snacks\n{}", typed.collect::<String>()),
                &expected,
                "",
            );
        }
    }
    let eels = "Catch d3: 1=2 eels; 2=3 eels; 3=A boot";
    reads("a.txt", "Catch\n1- 2 eels\n2- 3 eels\n3- A boot", eels, "");
}

#[test]
fn rolls_are_read_in_any_spelling_in_lines_and_in_cells() {
    for (die, typed, read) in [
        ("d10", ["1-4", "5-8", "9-0"], ["1-4", "5-8", "9-10"]),
        ("d10", ["1~4", "5..9", "0"], ["1-4", "5-9", "10"]),
        (
            "d100",
            ["01-50%", "51 to 98", "99-00"],
            ["1-50", "51-98", "99-100"],
        ),
        (
            "2d6",
            ["5 or less", "6 or 7", "8 or more"],
            ["5-", "6-7", "8+"],
        ),
        ("2d6", ["≤5", "6–9", "≥10"], ["5-", "6-9", "10+"]),
        ("2d6", ["5-", "6-9", "10+"], ["5-", "6-9", "10+"]),
    ] {
        let [a, b, c] = typed;
        let expected = format!(
            "Mood {die}: {}=Glum; {}=Cross; {}=Glad",
            read[0], read[1], read[2]
        );
        reads(
            "a.txt",
            &format!("Mood ({die})\n{a}: Glum\n{b}: Cross\n{c}: Glad"),
            &expected,
            "",
        );
        let cells = format!("{die},Mood;{a},Glum;{b},Cross;{c},Glad");
        reads("a.md", &grid(&cells), &expected, "");
        reads("a.csv", &cells.replace(';', "\n"), &expected, "");
    }
    reads(
        "a.md",
        &grid("d10,Mood;0-4,Glum;5-9,Glad"),
        "Mood d10-1: 0-4=Glum; 5-9=Glad",
        "start at 0",
    );
}

#[test]
fn a_die_that_is_named_counts_even_if_rows_are_missing() {
    let (expected, note) = (
        "Smell d6: 1-2=Peat; 3-4=Fish",
        "d6 can give 5–6, which has no row",
    );
    for title in [
        "dice: 1d6",
        "`dice: d6`",
        "Roll (1d6)",
        "**Die Roll (d6)**",
        "d6 Result",
    ] {
        reads(
            "a.md",
            &grid(&format!("{title},Smell;1-2,Peat;3-4,Fish")),
            expected,
            note,
        );
    }
    for above in [
        "## Smell (d6)",
        "Smell — 1d6",
        "Smell\nRoll a d6:",
        "## Smell\n**Roll 1d6:**",
    ] {
        reads(
            "a.txt",
            &format!("{above}\n1-2 Peat\n3-4 Fish"),
            expected,
            note,
        );
    }
    let text = "Smell\nRoll 1d6 each day.\n1-2 Peat\n3-4 Fish";
    reads("a.txt", text, "Smell d4: 1-2=Peat; 3-4=Fish", "names d6");
}

#[test]
fn a_row_that_was_not_read_leaves_a_note() {
    for (text, note) in [
        (
            "Fog\n1_2 Thin\n3-4 Thick\n5-6 Solid",
            "description, not as a row",
        ),
        (
            "Fog\n1-2 Thin\n3-4 A thick fog that hides the far bank\n6-5 Solid",
            "more of row 3–4",
        ),
        (
            "Fog\nDo this in turn.\n1. Stop.\n2. Listen.",
            "no die is named",
        ),
        ("Fog\n2-4 Thin\n5-8 Thick", "so `die` is 2d4"),
        ("Fog\n1-2 Thin\n5-6 Thick", "3–4, which has no row"),
        ("Fog\n1-4 Thin\n4-6 Thick", "overlap"),
        (
            "Fog\n|Depth|Look|\n|-|-|\n|1|Thin|\n|2|Thick|",
            "read as the rolls: `Depth`",
        ),
    ] {
        let notes = import("a.txt", text).1;
        assert!(notes.contains(note), "{text}\n{notes}");
    }
}

#[test]
fn a_table_is_named_by_its_heading_and_not_by_markup() {
    let rows = grid(",;1,Boot;2,Eel");
    for (above, name) in [
        ("## What is in the net? Roll 1d2:", "What is in the net?"),
        (
            "## What the tide has left in the net since the last full moon",
            "What the tide has left in the net since the last full moon",
        ),
        ("## Net {#net}\n\nOne paragraph.\n\nand another", "Net"),
        ("**d2 things in the net**", "things in the net"),
        ("**Table: Net**\n\n`dice: [[Net#^net]]`", "Net"),
        ("---\ntags: fen\n---\nNet\n===\n<!-- later -->\n#fen", "Net"),
    ] {
        reads(
            "a.md",
            &format!("{above}\n\n{rows}"),
            &format!("{name} d2: 1=Boot; 2=Eel"),
            "",
        );
    }
    for markup in ["^boats", "\n^boats", "{: .wide}", "\\page", "</div>", ""] {
        let text = format!(
            "{}{markup}\n\n{}",
            grid("d2,Boats;1,Punt;2,Raft"),
            grid("d2,Hats;1,Cap;2,Hood")
        );
        reads(
            "a.md",
            &text,
            "Boats d2: 1=Punt; 2=Raft\nHats d2: 1=Cap; 2=Hood",
            "",
        );
    }
}

#[test]
fn every_cell_ends_up_in_its_row() {
    for (cells, rows, note) in [
        (
            ",,;**1**,Crows,They stare.;**2**,Mist,It clings.",
            "1=<Crows>They stare.; 2=<Mist>It clings.",
            "",
        ),
        (
            ",,;**d2**,**Omen**,**Effect**;1,Crows,Dread;2,NE,Wet",
            "1=<Crows>Dread; 2=<NE>Wet",
            "",
        ),
        (
            "d2,Sign,Keeper;1,Eel,Bo;2,Boot,",
            r#"1=["Eel", "Bo"]; 2=["Boot", ""]"#,
            "",
        ),
        (
            "d2,Result,Notes;1,Eel,Wet;2,Boot,",
            r#"1=["Eel", "Wet"]; 2=["Boot", ""]"#,
            "",
        ),
        (
            "d2,Who,Effect;1,[[Bandit]],Toll;2,Eel,Bite",
            r#"1=["[[Bandit]]", "Toll"]; 2=["Eel", "Bite"]"#,
            "",
        ),
        (
            "d2,Name,Effect,;1,Fog,Slow,Wet;2,Sun,Hot,Dry",
            r#"1=["Fog", "Slow", "Wet"]; 2=["Sun", "Hot", "Dry"]"#,
            "`Column 4`",
        ),
        (
            ",,,;1,Eel,Bo,Wet;2,Boot,Tam,Dry",
            "1=Eel ¶ Bo ¶ Wet; 2=Boot ¶ Tam ¶ Dry",
            "column 4",
        ),
        (
            "d2,Result;1,Eel<br>Boot;2,Hat,Cap",
            "1=Eel ¶ Boot; 2=Hat ¶ Cap",
            "column 3",
        ),
        ("Result,d2;Eel,1;Boot,2", "1=Eel; 2=Boot", ""),
        (
            ",;1. Eel,Bites.;2. Boot,Leaks.",
            "1=<Eel>Bites.; 2=<Boot>Leaks.",
            "",
        ),
    ] {
        reads(
            "a.md",
            &format!("## Inns\n\n{}", grid(cells)),
            &format!("Inns d2: {rows}"),
            note,
        );
    }
}

#[test]
fn columns_may_be_lined_up_with_spaces_or_tabs() {
    let ragged = "Sky d3: 1=<Fog>Slow; 2=<Sun>; 3=<Rain>Wet";
    reads(
        "a.txt",
        "Sky\n1 Fog  Slow\n2 Sun\n3 Rain  Wet",
        ragged,
        "as columns",
    );

    let expected = "Sky d3: 1=<Thick fog>Slow going; 2=<Sun>; 3=<Rain>Wet feet";
    for rows in [
        "d3  Weather     Effect\n1   Thick fog   Slow going\n2   Sun\n3   Rain        Wet feet",
        "d3  Weather   Effect\n--  -------   ------\n1   Thick fog Slow\n              going\n\
         2   Sun\n3   Rain      Wet feet",
        "d3\tWeather\tEffect\n1\tThick fog\tSlow going\n2\tSun\t\n3\tRain\tWet feet",
        "d3 | Weather | Effect\n1 | Thick fog | Slow going\n2 | Sun | |\n3 | Rain | Wet feet",
        "+--+--+\n|d3|Weather|Effect|\n+--+--+\n|1|Thick fog|Slow going|\n|2|Sun||\n\
         |3|Rain|Wet feet|",
    ] {
        reads("a.txt", &format!("Sky\nLook up.\n{rows}"), expected, "");
    }
    reads(
        "a.txt",
        "Sky\n1. Fog  Slow\n2. Rain  Wet",
        "Sky d2: 1=<Fog>Slow; 2=<Rain>Wet",
        "as columns",
    );
    reads(
        "a.txt",
        "Sky\n1 Fog.  Slow.\n2 Sun.  Hot.",
        "Sky d2: 1=Fog. Slow.; 2=Sun. Hot.",
        "",
    );
}

#[test]
fn tables_may_lie_side_by_side_or_sideways() {
    for cells in [
        ",,,;1,Newt,3,Toad;2,Eel,4,Crab",
        ",,,;1,Newt,2,Eel;3,Toad,4,Crab",
        ",,,;d4,Pet,,;**1**,Newt,**4**,Crab;2,Eel,,;3,Toad,,",
        ",;1. Newt,3. Toad;2. Eel,4. Crab",
        ",,,;1,2,3,4;Newt,Eel,Toad,Crab",
        "d4,1,2,3,4;Pet,Newt,Eel,Toad,Crab",
    ] {
        let expected = "Pets d4: 1=Newt; 2=Eel; 3=Toad; 4=Crab";
        reads("a.md", &format!("## Pets\n\n{}", grid(cells)), expected, "");
        reads(
            "a.csv",
            &format!("Pets\n{}", cells.replace(';', "\n").replace('*', "")),
            expected,
            "",
        );
    }
    let mood = format!("## Mood\n\n{}", grid(",,;2-5,6-9,10-12;Cross,Wary,Glad"));
    reads(
        "a.md",
        &mood,
        "Mood 2d6: 2-5=Cross; 6-9=Wary; 10-12=Glad",
        "",
    );

    let two = grid("d2,Boats,d2,Hats;1,Punt,1,Cap;2,Raft,2,Hood");
    reads(
        "a.md",
        &two,
        "Boats d2: 1=Punt; 2=Raft\nHats d2: 1=Cap; 2=Hood",
        "side by side",
    );

    let square: String = (1..=6)
        .map(|n| format!(";{n},a{n},b{n},c{n},d{n}x,e{n},f{n}"))
        .collect();
    let (entries, notes) = import("a.md", &grid(&format!(",1,2,3,4,5,6{square}")));
    assert!(
        summary(&entries).contains("d66: 11=a1; 12=b1") && notes.contains("tens down"),
        "{notes}"
    );
}

#[test]
fn lists_may_be_nested_or_only_bulleted() {
    let bullets = "# Net\n1. Boot\n2. Fish:\n- 1-2: Eel\n- 3-4: Pike\n\n3. Hat";
    reads(
        "a.md",
        bullets,
        "Net d3: 1=Boot; 2=Fish: ¶ 1-2: Eel ¶ 3-4: Pike; 3=Hat",
        "",
    );
    reads(
        "a.md",
        "# Net\n1. Boot\n2. Eel ^net",
        "Net d2: 1=Boot; 2=Eel",
        "",
    );
    let nested = "# Net\n1. Fish:\n   1. Eel\n   2. Pike\n2. Boot\n   - Wet";
    reads(
        "a.md",
        nested,
        "Net d2: 1=Fish: ¶ 1\\. Eel ¶ 2\\. Pike; 2=Boot ¶ Wet",
        "",
    );
    reads(
        "a.md",
        "# Net (d2)\n- 3 eels\n- Boot",
        "Net d2: 1=3 eels; 2=Boot",
        "rows 1 to 2",
    );
}

#[test]
fn only_traits_make_a_trait_table() {
    for (title, a, b) in [
        ("Guide", "[Otter](otter.md)", "[Heron](heron.md)"),
        ("Guide", "[Otter][1]", "[[Heron]]"),
        ("Guide", "[x] Otter", "[x] Heron"),
        ("Trait", "Brave", "Counts eels"),
    ] {
        let expected = format!("Guides d2: 1={a}; 2={b}");
        reads(
            "a.md",
            &format!("# Guides\n{}", grid(&format!("d2,{title};1,{a};2,{b}"))),
            &expected,
            "",
        );
    }
    let notes = import("a.txt", "Road\n1 [Fight] Bandits.\n2 [Talk] A pedlar.").1;
    assert!(notes.contains("Magnificent traits"), "{notes}");
}

#[test]
fn quotation_marks_may_be_typed_by_hand() {
    let text = "d3,Find\n1, \"A boot, wet\"\n2, \"An eel\" \n3,\"Halt, you,\" it says";
    reads(
        "a.csv",
        text,
        "Find d3: 1=A boot, wet; 2=An eel; 3=\"Halt, you,\" it says",
        "",
    );
}

#[test]
fn a_word_processors_escapes_change_no_stat() {
    let plain = import(
        "a.md",
        &format!("Troll\n{}", STATS.replace("3", "1-3").replace("d8", "d8+1")),
    );
    for text in [
        "**Troll**  \nLevel 1\\-3 Classes B Parley 1\\\nAttack \\+1 Defense \\-1 Dread 1d8\\+1",
        "Troll\nLevel 1&ndash;3 Classes B Parley 1\nAttack \\+1 Defense &minus;1 Dread 1d8 \\+ 1",
        "# Troll\n|Stat|Value|\n|-|-|\n|Level|1\\-3|\n|Class|B|\n|Parley|1|\n|**Attack**|\\+1|\n\
         |Defense|\\-1|\n|Dread|1d8+1|",
    ] {
        assert_eq!(import("pasted", text), plain, "{text}");
    }
}

#[test]
fn a_mark_beside_a_number_is_no_digit() {
    for slots in ["1²", "①", "1½", "1*2", "1<sup>2</sup>", "1 2"] {
        let (entries, notes) = import("a.md", &grid(&format!("Name,Slots;Rope,{slots}")));
        assert!(
            entries["item"][0].get("slots").is_none() && notes.contains(slots),
            "{notes}"
        );
    }
    assert_eq!(
        import("a.csv", "Name,Slots\nRope,２").0["item"][0]["slots"],
        Value::from(2)
    );
}

#[test]
fn a_headed_passage_between_stat_blocks_is_no_silent_ability() {
    for (abilities, passage) in [
        ("", "The Old Mill\nIt leans."),
        ("", "### The Old Mill\nIt holds 1d6 sacks."),
        ("Abilities\nSweep\nIt hits all.", "The Old Mill\nIt leans."),
        (
            "Abilities\nSweep. It hits all.",
            "The Old Mill\nA Mettle Check opens it.",
        ),
        (
            "Abilities\nSweep\nIt hits all.",
            "THE OLD MILL\nIt holds 1d6 sacks.",
        ),
        (
            "**Abilities**\n\n**Sweep.** It hits all.",
            "**The Old Mill.** It leans.",
        ),
        (
            "### Abilities\n**Sweep.** It hits all.",
            "### The Old Mill\nIt holds 1d6 sacks.",
        ),
    ] {
        let notes = import(
            "a.txt",
            &format!("Troll\n{STATS}{abilities}\n\n{passage}\n\nNewt\n{STATS}"),
        )
        .1;
        assert!(
            notes.to_lowercase().contains("`the old mill`"),
            "{passage}\n{notes}"
        );
    }
    let close = format!("Troll\n{STATS}Abilities\nSweep\nIt hits all.\nThe Old Mill\nIt leans.");
    assert!(import("a.txt", &close).1.contains("`The Old Mill`"));

    let spaced =
        format!("Troll\n{STATS}\nAbilities\n\nSweep\nIt hits all.\n\nSpit\nIt does 1d4 Dread.");
    assert_eq!(import("a.txt", &spaced).1, "");
}

#[test]
fn imported_toml_is_formatted() {
    for name in [
        "bestiary.txt",
        "tables.txt",
        "tables.md",
        "adversaries.csv",
        "items.csv",
    ] {
        let path = project("tests/samples").join(format!("{name}.expected"));
        Scratch::pack(&std::fs::read_to_string(path).unwrap())
            .run(&["fmt", "--check"])
            .exits(0);
    }
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn no_cell_is_lost_and_none_leaves_its_row(
        (rows, columns) in (2..7usize, 1..5usize),
        titles in prop::collection::vec(select(&["", "Name", "Result", "Cost", "Table Manners", "Effect"][..]), 4),
        (name, start, separator) in select(&[("a.md", "| ", " | "), ("a.csv", "", ", "), ("a.txt", "", "\t"), ("a.txt", "", "     ")][..]),
        has_header in any::<bool>(),
    ) {
        let cell = |row: usize, column: usize| format!("Eel r{row}c{column}");
        let mut lines = vec!["Finds".to_owned()];
        if has_header {
            lines.push(format!("{start}d{rows}{separator}{}", titles[..columns].join(separator)));
        }
        for row in 1..=rows {
            let cells: Vec<_> = (0..columns).map(|column| cell(row, column)).collect();
            lines.push(format!("{start}{row}{separator}{}", cells.join(separator)));
        }

        let (entries, notes) = import(name, &lines.join("\n"));
        for row in 1..=rows {
            let read = entries["table"][0]["rows"][row.to_string()].to_string();
            for column in 0..columns {
                prop_assert!(read.contains(&cell(row, column)), "{read}");
            }
            prop_assert!(!read.contains(&format!("{} Eel", cell(row, 0))), "{read}");
        }
        let has_columns = entries["table"][0].get("columns").is_some();
        prop_assert!(columns < 3 || has_columns || notes.contains("paragraphs"), "{notes}");
    }
}
