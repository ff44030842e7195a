//! `eemc import` on CSV and TSV.

use crate::common::{Run, Scratch, sample};

fn import(name: &str, bytes: impl AsRef<[u8]>, options: &[&str]) -> Run {
    let scratch = Scratch::empty();
    scratch.write(name, bytes);
    scratch.run(&[&["import", name], options].concat())
}

#[track_caller]
fn entries(run: Run) -> toml::Table {
    run.exits(0).stdout.parse().unwrap()
}

fn saved_with(separator: u8, text: &str) -> String {
    let mut writer = csv::WriterBuilder::new()
        .delimiter(separator)
        .from_writer(Vec::new());
    for record in csv::ReaderBuilder::new()
        .has_headers(false)
        .from_reader(text.as_bytes())
        .records()
    {
        writer.write_record(&record.unwrap()).unwrap();
    }
    String::from_utf8(writer.into_inner().unwrap()).unwrap()
}

#[test]
fn a_sheet_gives_the_same_entries_however_it_was_saved() {
    for name in ["adversaries.csv", "items.csv", "loot.csv"] {
        let text = sample(name);
        let (header, rows) = text.split_once('\n').unwrap();
        let variations = [
            saved_with(b';', &text),
            saved_with(b'\t', &text),
            format!("sep=;\n{}", saved_with(b';', &text)),
            format!("\u{feff}{}", text.replace('\n', "\r\n")),
            format!("Loot,,\n,,\n\n{text},,\n"),
            format!("{}\n{rows}", header.to_uppercase().replace(',', " , ")),
            text.replace(",2,", ",2.0,")
                .replace(",-1,", ",−1,")
                .replace(",1-4,", ",'1-4,"),
            format!("{text}Total,,3\n"),
        ];
        for variation in variations {
            for file in ["loot.csv", "loot.txt"] {
                assert_eq!(
                    entries(import(file, &variation, &[])),
                    entries(import(name, &text, &[])),
                    "{file}\n{variation}"
                );
            }
        }
    }
}

#[test]
fn other_encodings_need_a_mark_or_the_option() {
    let text = sample("items.csv");
    let expected = entries(import("a.csv", &text, &[]));
    let utf_16: Vec<u8> = format!("\u{feff}{text}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    assert_eq!(entries(import("a.csv", &utf_16, &[])), expected);
    let windows = encoding_rs::WINDOWS_1252.encode(&text).0;
    for (bytes, encoding, line) in [
        (&*windows, "windows-1252", 3),
        (&utf_16[2..], "utf-16le", 1),
    ] {
        let message = import("a.csv", bytes, &[]).exits(2).stderr;
        assert!(
            message.contains(&format!("a.csv:{line}:")) && message.contains("--encoding"),
            "{message}"
        );
        assert_eq!(
            entries(import("a.csv", bytes, &["--encoding", encoding])),
            expected
        );
    }
    assert!(
        import("a.csv", &text, &["--encoding", "elvish"])
            .exits(2)
            .stderr
            .contains("windows-1252")
    );
}

#[test]
fn a_range_that_became_a_date_is_an_error() {
    for date in [
        "3-Aug",
        "Aug-03",
        "8-Mar-26",
        "3. Aug",
        "03/08/2026",
        "2026-08-03",
        "03.08.2026",
        "46237",
    ] {
        for (name, range, line) in [("adversaries.csv", "3-8", 5), ("loot.csv", "4-5", 4)] {
            let run = import(name, sample(name).replace(range, date), &[]).exits(1);
            let error = run
                .stderr
                .lines()
                .find(|found| found.starts_with(&format!("{name}:{line}: error: ")))
                .unwrap();
            assert!(
                error.contains("into a date") && error.contains(date),
                "{error}"
            );
            assert!(run.stdout.contains("[[") && run.stdout.contains(date));
        }
    }
}

#[test]
fn an_unknown_column_is_reported_once_and_its_cells_are_kept() {
    let run = import(
        "a.csv",
        "Item,Slots,Smell\nBoot,1,Peat\nEel,0,Eel,Wriggles\n",
        &[],
    )
    .exits(0);
    assert_eq!(run.stderr.matches("Smell").count(), 1);
    assert!(
        run.stderr.contains("a.csv:3: note: column 4 has no header"),
        "{}",
        run.stderr
    );
    for comment in [
        "# Line 2: `Smell`: Peat",
        "# Line 3: `Smell`: Eel",
        "Wriggles",
    ] {
        assert!(run.stdout.contains(comment), "{}", run.stdout);
    }
}

#[test]
fn a_sheet_that_cannot_be_read_says_why() {
    let cases = [
        ("Level,Dread\n1-4,1d6\n2,1d8\n", "need Name and Level"),
        ("Name,Slots\n", "no rows stand below"),
        ("Name,Slots\nBoot,#NAME?\n", "with an error"),
        (
            "Name,Slots,Description\nBoot,1,\"Wet\nEel,0,Long\n",
            "never closed",
        ),
    ];
    for (text, cause) in cases {
        let message = import("a.csv", text, &[]).exits(1).stderr;
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn tables_come_in_several_shapes() {
    let cases = [
        (
            "1-3,Fog\n4-6,Rain\n",
            "[[table]]\nname = 'Sky'\ndie = 'd6'\nrows = { 1-3 = 'Fog', 4-6 = 'Rain' }",
        ),
        (
            "From,To,Weather\n1,3,Fog\n4,4,Rain\n",
            "[[table]]\nname = 'Weather'\ndie = 'd4'\nrows = { 1-3 = 'Fog', 4 = 'Rain' }",
        ),
        (
            "d2,Name,Text\n1,Fog,Thick.\n2,Rain,\n",
            "[[table]]\nname = 'Sky'\ndie = 'd2'\n\
             rows = { 1 = { name = 'Fog', text = 'Thick.' }, 2 = { name = 'Rain' } }",
        ),
        (
            "Roll,Trait,Effect\n1,damp,Drips.\n2,cleave,\n",
            "[[trait_table]]\nname = 'Sky'\ndie = 'd2'\n\
             rows = { 1 = '[damp] Drips.', 2 = '[cleave]' }",
        ),
        (
            "Table,Roll,Result\nDay,1-4,Fog\nNight,1,Fog\n,2,Owl\n",
            "table = [{ name = 'Day', die = 'd4', rows = { 1-4 = 'Fog' } }, { name = 'Night', die \
             = 'd2', rows = { 1 = 'Fog', 2 = 'Owl' } }]",
        ),
    ];
    for (text, expected) in cases {
        assert_eq!(
            entries(import("sky.csv", text, &[])),
            expected.parse().unwrap(),
            "{text}"
        );
    }
}
