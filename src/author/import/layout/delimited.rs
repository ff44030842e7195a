//! CSV and TSV as records.

use regex::Captures;

use super::cells::Cells;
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
        if !reader.read_record(&mut record).ok()? {
            return None;
        }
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
fn without_preamble(text: &str) -> &str {
    pattern!(r#"^"?sep=."?[,;\t]*\n"#)
        .find(text)
        .map_or(text, |found| &text[found.end() - 1..])
}

pub fn records(text: &str, separator: u8, notes: &mut Notes) -> Vec<Cells> {
    // A copy from a chat brings its code fence along.
    let is_fence = |source: &str| pattern!("^```[a-z]*$").is_match(source.trim());
    let read = |(mut record, source): (Cells, &str)| {
        if source.trim().contains('\n') && source.matches('"').count() % 2 == 1 {
            let message = "a quotation mark in this row is never closed, \
                so the rows below it ran into one cell";
            notes.add(Weight::Loss, record.line, message, "");
        }
        record.tidy(notes);
        record
    };
    parse(&as_standard(text, separator), separator)
        .filter(|(_, source)| !is_fence(source))
        .map(read)
        .collect()
}

/// Mends the quotation marks of a file that was typed by hand. A space may stand before one that
/// opens a cell, and those of `"Halt," she says` are part of the text.
pub fn as_standard(text: &str, separator: u8) -> String {
    const QUOTED: &str = r#") *("(?:[^"]|"")*")"#;
    let quoted_start = match separator {
        b',' => pattern!("(?m)(^|,", QUOTED),
        b';' => pattern!("(?m)(^|;", QUOTED),
        b'|' => pattern!(r"(?m)(^|\|", QUOTED),
        _ => pattern!("(?m)(^|\t", QUOTED),
    };
    let text = without_preamble(text);

    let mended = |found: &Captures| {
        let (before, quoted) = (&found[1], &found[2]);
        let end = found.get(0).map_or(0, |whole| whole.end());
        let next = text[end..].bytes().find(|byte| *byte != b' ');
        if next.is_none_or(|next| next == separator || next == b'\n') || quoted.contains('\n') {
            format!("{before}{quoted}")
        } else {
            format!("{before}\"{}\"", quoted.replace('"', "\"\""))
        }
    };
    quoted_start.replace_all(text, mended).into_owned()
}
