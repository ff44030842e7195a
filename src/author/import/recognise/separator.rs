//! Whether a text is a spreadsheet's. Its separator is the one that makes a row of headers.

use super::columns::Header;
use crate::author::import::layout::cells::Cells;
use crate::author::import::layout::{delimited, rolls};

/// How many records may stand above the header.
const MOST_TITLE_ROWS: usize = 50;

/// `is_sheet` is for a file whose name says that it is one.
pub fn of(text: &str, is_sheet: bool) -> Option<u8> {
    let separators = if is_sheet { &b"|\t;,"[..] } else { b"\t;," };
    let fits = separators
        .iter()
        .map(|separator| (fit(text, *separator, is_sheet), *separator));
    let (fit, separator) = fits.max_by_key(|(fit, _)| *fit)?;
    (fit > 0 || is_sheet).then_some(separator)
}

/// The most headers that the separator finds in a row, or 1 for numbered rows alone.
fn fit(text: &str, separator: u8, is_sheet: bool) -> usize {
    let text = delimited::as_standard(text, separator);
    let records = delimited::parse(&text, separator).take(MOST_TITLE_ROWS + 1);
    let records: Vec<Cells> = records.map(|(record, _)| record).collect();

    let is_numbered = |record: &&Cells| {
        let first = record.filled().next();
        record.cells.len() > 1 && first.is_some_and(|(_, cell)| rolls::roll(cell).is_some())
    };
    let numbered = records.iter().filter(is_numbered).count();
    // Tables copied from a web page have tabs too, among titles and prose. They are read as lines.
    let has_prose = records.iter().skip(1).any(|record| record.cells.len() == 1);
    let is_narrow = records.iter().all(|record| record.cells.len() <= 2);
    let has_entries = records
        .iter()
        .any(|row| matches!(Header::of(row), Some(Header::Entries(_))));
    if !is_sheet && separator == b'\t' && numbered > 0 && !has_entries && (is_narrow || has_prose) {
        return 0;
    }

    let mut fit = usize::from(numbered > 1 && (is_sheet || numbered + 1 >= records.len()));
    for (at, record) in records.iter().enumerate() {
        if let Some(header) = Header::of(record)
            && (is_sheet || heads_rows(&records, at))
        {
            fit = fit.max(header.known_titles(record));
        }
    }
    fit
}

/// A line of prose may start "1d6, and", but the lines below it do not keep its number of commas.
fn heads_rows(records: &[Cells], at: usize) -> bool {
    let (above, below) = (&records[..at], &records[at + 1..]);
    let alike = below
        .iter()
        .filter(|row| row.cells.len() == records[at].cells.len());
    alike.count() * 2 > below.len() && above.iter().filter(|row| !row.is_blank()).count() <= 3
}
