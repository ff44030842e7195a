//! Whether a text is a spreadsheet's. Its separator is the one that makes a row of headers.

use super::columns;
use crate::author::import::layout::cells::Cells;
use crate::author::import::layout::delimited::{parse, without_preamble};
use crate::game::value::range::Roll;

/// `is_sheet` is for a file whose name says that it is one.
pub fn of(text: &str, is_sheet: bool) -> Option<u8> {
    let text = without_preamble(text);
    let separators = if is_sheet { &b"|\t;,"[..] } else { b"\t;," };
    let (fit, separator) = separators
        .iter()
        .map(|separator| (fit(text, *separator, is_sheet), *separator))
        .max_by_key(|(fit, _)| *fit)?;
    (fit > 0 || is_sheet).then_some(separator)
}

/// How many records may stand above the header.
const MOST_TITLE_ROWS: usize = 50;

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
