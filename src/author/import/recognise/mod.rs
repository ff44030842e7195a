//! Finds the game's things in lines and cells, and adds them to the draft.

mod abilities;
mod bullets;
mod columns;
mod dashes;
mod document;
mod folded;
mod grids;
mod heads;
mod labels;
mod parts;
pub mod pasted;
mod printed;
mod profile;
mod results;
mod rows;
mod separator;
mod shapes;
mod sheet;
mod stats;
pub mod survey;
mod tables;
mod titles;

use super::draft::{Draft, table};
use super::layout::cells::Cells;
use super::layout::lines::Line;
use super::layout::{delimited, furniture, lines, markdown};

pub fn read(text: &str, extension: &str, draft: &mut Draft) {
    if let Some(separator) = separator_of(text, extension) {
        let records = delimited::records(text, separator, &mut draft.notes);
        return read_records(records, draft);
    }
    draft.is_markdown = matches!(extension, "md" | "markdown") || markdown::is_markdown(text);
    read_lines(text, draft);
}

/// Nothing unless the text is a spreadsheet's.
pub fn separator_of(text: &str, extension: &str) -> Option<u8> {
    separator::of(text, matches!(extension, "csv" | "tsv"))
}

pub fn read_records(records: Vec<Cells>, draft: &mut Draft) {
    for found in sheet::read(records, draft) {
        table::add(found, "", draft);
    }
}

pub fn read_lines(text: &str, draft: &mut Draft) {
    let mut lines = lines_of(text, draft);
    bullets::number(&mut lines, &mut draft.notes);
    document::read(lines, draft);
}

fn lines_of(text: &str, draft: &mut Draft) -> Vec<Line> {
    let lines = lines::split(text, 1, draft.is_markdown, &mut draft.notes);
    let lines = furniture::removed(lines, draft.is_markdown, &mut draft.notes);
    grids::gathered(&lines, draft)
}
