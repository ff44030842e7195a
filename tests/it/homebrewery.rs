//! The text for Homebrewery. `tests/external/exports` lays its pages out in a browser.

use proptest::prelude::*;

use crate::common::{MANIFEST, Scratch, creature, seeded};

/// The text, and what the build said.
fn brew(chapter: &str, entries: &str) -> (String, String) {
    let pack = Scratch::with(&[
        ("eem.toml", &format!("{MANIFEST}chapters = [\"a.md\"]")),
        ("a.md", &format!("# Tale\n\n{chapter}")),
        ("fen.toml", entries),
    ]);
    let said = pack.run(&["build", "--to", "homebrewery"]).exits(0).stderr;
    (pack.read("build/homebrewery/paste.txt"), said)
}

fn words(count: usize) -> String {
    let words: Vec<String> = (0..count).map(|at| format!("w{at}")).collect();
    words.join(" ")
}

fn table(columns: usize, rows: usize, cell: &str) -> String {
    let row = |cell: &str| format!("|{}\n", format!(" {cell} |").repeat(columns));
    row("Header") + &row("---") + &row(cell).repeat(rows)
}

#[test]
fn callouts_are_the_themes_boxes() {
    let chapter = "> Mud.\n\n> [!note] Eels\n> Bite.\n\n> [!secret]\n> A key.\n\n\
        - [x] Done[^1]\n\n[^1]: Nearly.";
    let (text, _) = brew(chapter, "");
    for expected in [
        "{{descriptive\nMud.\n}}",
        "{{note\n##### Eels\n\nBite.\n}}",
        "{{note\n##### Secret\n\nA key.\n}}",
        "- ☑ Done¹",
        "\n¹ Nearly.",
    ] {
        assert!(text.contains(expected), "no {expected} in {text}");
    }
}

#[test]
fn the_authors_breaks_are_kept() {
    let (text, _) = brew("A.\n\nB.\n\nC.\n\n\\column\n\nD.\n\n\\page\n\nE.", "");
    let expected = "C.\n\n\\column\n\nD.\n\n{{pageNumber,auto}}\n\n\\page\n\nE.";
    assert!(text.contains(expected), "{text}");
}

#[test]
fn a_table_takes_the_width_that_it_needs() {
    let wide_tables = |columns| {
        let (text, said) = brew(&table(columns, 3, "Marshmallow"), "");
        assert!(!said.contains("cut off"), "{said}");
        text.matches("{{wide\n| Header").count()
    };
    assert_eq!([3, 9, 24].map(wide_tables), [0, 1, 3]);

    let (_, said) = brew(&table(1, 1, &"m".repeat(200)), "");
    assert!(said.contains("may be cut off, in Tale."), "{said}");
}

#[test]
fn a_stat_block_is_whole_if_a_column_holds_it_and_each_row_of_stats_is_styled() {
    let with_abilities = |count| {
        let ability = |at| {
            format!(
                "[[adversary.ability]]\nname = 'A{at}'\ntext = '{}'\n",
                words(20)
            )
        };
        brew(
            "Mud.",
            &creature("Eel", &(0..count).map(ability).collect::<String>()),
        )
        .0
    };
    let text = with_abilities(12);
    assert_eq!(text.matches("{{monster,frame").count(), 1);
    assert_eq!(text.matches("{{stats\n***\n\n| ").count(), 3);
    assert_eq!(
        with_abilities(24).matches("{{monster,frame,wide").count(),
        1
    );
    assert!(with_abilities(80).contains("{{monster,frame\n#### Eel, continued"));
}

#[test]
fn an_item_that_is_cut_keeps_one_number_and_its_italics() {
    let (text, _) = brew(&format!("1. One\n2. *{}*\n3. Three", words(1500)), "");
    let numbered = text
        .lines()
        .filter(|line| line.starts_with(|c: char| c.is_ascii_digit()));
    let numbers: Vec<&str> = numbered.map(|line| &line[..2]).collect();
    assert_eq!(numbers, ["1.", "2.", "3."]);

    let parts: Vec<&str> = text.lines().filter(|line| line.contains("*w")).collect();
    assert!(parts.len() > 2);
    for part in parts {
        let part = part.trim_start_matches("2. ");
        assert!(
            part.starts_with("*w") && !part.ends_with(" *") && part.ends_with('*'),
            "{part}"
        );
    }
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn no_word_is_lost_and_no_column_ends_in_a_heading(
        blocks in prop::collection::vec((0..6_usize, 1..900_usize), 1..14)
    ) {
        let (mut chapter, mut count) = (String::new(), 0);
        for (sort, length) in blocks {
            let text: Vec<String> = (count..count + length).map(|at| format!("w{at}")).collect();
            count += length;
            let lines: Vec<String> = text.chunks(40).map(|line| line.join(" ")).collect();
            chapter += &match sort {
                0 => text.join(" "),
                1 => format!("## Head\n\n### Under\n\n**{}**", text.join(" ")),
                2 => format!("> {}", lines.join("\n>\n> ")),
                3 => format!("## Head\n\n- {}", lines.join("\n- ")),
                4 => format!("| A |\n|---|\n| {} |", lines.join(" |\n| ")),
                _ => format!("| A |\n|---|\n| {} |", text.join(" ")),
            };
            chapter += "\n\n";
        }

        let (text, said) = brew(&chapter, "");
        prop_assert!(!said.contains("cut off"), "{said}");
        let found = text.split(|c: char| !c.is_alphanumeric());
        let found = found.filter_map(|word| word.strip_prefix('w')?.parse::<usize>().ok());
        prop_assert!(found.eq(0..count));
        for end in ["Head\n\n\\column", "Under\n\n\\column", "Head\n\n{{page", "Under\n\n{{page"] {
            prop_assert!(!text.contains(end));
        }
    }
}
