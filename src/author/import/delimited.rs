//! CSV and TSV as records. The separator is the one that makes a row of headers.

use super::Weight;
use super::columns::{self, Cells};
use super::draft::Draft;
use super::lines::tidy;
use crate::game::value::range::Roll;

/// How many records may stand above the header.
const MOST_TITLE_ROWS: usize = 50;

/// Each record with its first line, and with the text that it was read from.
fn parse(text: &str, separator: u8) -> impl Iterator<Item = (Cells, &str)> {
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

/// How well the separator fits: the most headers that it finds in a row, or 1 for numbered rows alone.
fn fit(text: &str, separator: u8, is_sheet: bool) -> usize {
    let records: Vec<Cells> = parse(text, separator)
        .take(MOST_TITLE_ROWS + 1)
        .map(|(record, _)| record)
        .collect();
    let is_numbered =
        |record: &Cells| record.cells.len() > 1 && Roll::parse(&record.cells[0]).is_ok();
    // Tables copied from a web page have tabs too, among titles and other tables.
    if !is_sheet
        && separator == b'\t'
        && records.iter().all(|record| record.cells.len() <= 2)
        && records.iter().any(is_numbered)
    {
        return 0;
    }
    let numbered = records.iter().filter(|record| is_numbered(record)).count();
    // A line of prose may start "1d6, and", but the lines below it do not keep its number of commas.
    let heads_rows = |at: &usize| {
        let below = &records[at + 1..];
        is_sheet
            || below
                .iter()
                .filter(|row| row.cells.len() == records[*at].cells.len())
                .count()
                * 2
                > below.len()
                && records[..*at]
                    .iter()
                    .filter(|above| above.filled().next().is_some())
                    .count()
                    <= 3
    };
    let headers = (0..records.len())
        .filter(heads_rows)
        .map(|at| columns::known_headers(&records[at]))
        .max()
        .unwrap_or(0);
    headers.max(usize::from(
        numbered > 1 && (is_sheet || numbered + 1 >= records.len()),
    ))
}

/// The records, if the text is a spreadsheet's. `is_sheet` is for a file whose name says so.
pub fn records(text: &str, is_sheet: bool, draft: &mut Draft) -> Option<Vec<Cells>> {
    // Excel's own first line. Its line break stays, so that lines keep their numbers.
    let text = pattern!(r#"^"?sep=."?[,;\t]*\n"#)
        .find(text)
        .map_or(text, |found| &text[found.end() - 1..]);
    let separators = if is_sheet { &b"|\t;,"[..] } else { b"\t;," };
    let (fit, separator) = separators
        .iter()
        .map(|separator| (fit(text, *separator, is_sheet), *separator))
        .max_by_key(|(fit, _)| *fit)?;
    if fit == 0 && !is_sheet {
        return None;
    }
    let read = |(mut record, source): (Cells, &str)| {
        if source.trim().contains('\n') && source.matches('"').count() % 2 == 1 {
            let message = "a quotation mark in this row is never closed, so the rows below it ran into one cell";
            draft.note(Weight::Loss, record.line, message, "");
        }
        for cell in &mut record.cells {
            let lines = cell.lines().map(|line| tidy(line, record.line, draft));
            *cell = lines.collect::<Vec<_>>().join("\n").trim().into();
        }
        record
    };
    Some(parse(text, separator).map(read).collect())
}
