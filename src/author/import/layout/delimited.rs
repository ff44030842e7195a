//! CSV and TSV as records.

use super::cells::Cells;
use super::lines::tidy;
use crate::author::import::notes::{Notes, Weight};

/// Each record with its first line, and with the text that it was read from.
pub fn parse(text: &str, separator: u8) -> impl Iterator<Item = (Cells, &str)> {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let (mut record, mut start, mut line) = (csv::StringRecord::new(), 0, 1);
    std::iter::from_fn(move || {
        reader
            .read_record(&mut record)
            .ok()
            .filter(|found| *found)?;
        let end = reader.position().byte() as usize;
        let source = text.get(start..end)?;
        let first = line + source.len() - source.trim_start_matches('\n').len();
        (start, line) = (end, line + source.matches('\n').count());
        Some((
            Cells {
                line: first,
                cells: record.iter().map(String::from).collect(),
            },
            source,
        ))
    })
}

/// Drops Excel's own first line. Its line break stays, so that lines keep their numbers.
pub fn without_preamble(text: &str) -> &str {
    pattern!(r#"^"?sep=."?[,;\t]*\n"#)
        .find(text)
        .map_or(text, |found| &text[found.end() - 1..])
}

pub fn records(text: &str, separator: u8, notes: &mut Notes) -> Vec<Cells> {
    let read = |(mut record, source): (Cells, &str)| {
        if source.trim().contains('\n') && source.matches('"').count() % 2 == 1 {
            let message = "a quotation mark in this row is never closed, so the rows below it ran into one cell";
            notes.add(Weight::Loss, record.line, message, "");
        }
        for cell in &mut record.cells {
            let lines = cell.lines().map(|line| tidy(line, record.line, notes));
            *cell = lines.collect::<Vec<_>>().join("\n").trim().into();
        }
        record
    };
    parse(without_preamble(text), separator).map(read).collect()
}
