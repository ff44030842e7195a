//! Finds the game's things in lines and cells, and adds them to the draft.

mod abilities;
mod columns;
mod dashes;
mod document;
mod folded;
mod grids;
mod labels;
mod profile;
mod rows;
mod separator;
mod sheet;
mod stats;
mod titles;

use super::draft::Draft;
use super::layout::{delimited, lines, markdown};

pub fn read(text: &str, extension: &str, draft: &mut Draft) {
    let is_sheet = matches!(extension, "csv" | "tsv");
    if let Some(separator) = separator::of(text, is_sheet) {
        let records = delimited::records(text, separator, &mut draft.notes);
        sheet::read(&records, None, draft);
        return;
    }

    draft.is_markdown = matches!(extension, "md" | "markdown") || markdown::is_markdown(text);
    let mut lines = lines::split(text, 1, draft.is_markdown, &mut draft.notes);
    if draft.is_markdown {
        lines = grids::unwrapped(lines, draft);
    }
    document::read(lines, draft);
}
