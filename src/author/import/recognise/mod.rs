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
mod tables;
mod titles;

use super::draft::{Draft, table};
use super::layout::{delimited, furniture, lines, markdown};

pub fn read(text: &str, extension: &str, draft: &mut Draft) {
    let is_sheet = matches!(extension, "csv" | "tsv");
    if let Some(separator) = separator::of(text, is_sheet) {
        let records = delimited::records(text, separator, &mut draft.notes);
        for found in sheet::read(records, draft) {
            table::add(found, "", draft);
        }
        return;
    }

    draft.is_markdown = matches!(extension, "md" | "markdown") || markdown::is_markdown(text);
    let lines = lines::split(text, 1, draft.is_markdown, &mut draft.notes);
    let lines = furniture::removed(lines, draft.is_markdown, &mut draft.notes);
    let mut lines = grids::gathered(&lines, draft);
    bullets::number(&mut lines, &mut draft.notes);
    document::read(lines, draft);
}
