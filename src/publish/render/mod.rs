//! Lays out the view in each format.

mod drawing;
mod filters;
pub mod html;
mod jinja;
pub mod markdown;
#[cfg(feature = "pdf")]
pub mod pdf;
mod pictures;
mod screen;
pub mod templates;
pub mod terminal;
mod variables;

use crate::base::diagnostic::Diagnostic;
use crate::game::model::book::Book;
use crate::publish::labels;
use crate::publish::view::book::BookView;

/// A file that a build writes.
pub struct Output {
    /// From the output folder, with `/`.
    pub path: String,
    pub bytes: Vec<u8>,
}

impl Output {
    pub fn new(path: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Output {
        Output {
            path: path.into(),
            bytes: bytes.into(),
        }
    }
}

/// Finds the mistakes in a pack's own templates, which only using them can show.
pub fn template_faults(book: &Book) -> Vec<Diagnostic> {
    let faults = labels::faults(book.labels());
    if !faults.is_empty() || book.assets.theme.templates.is_empty() {
        return faults;
    }
    let view = BookView::new(book);
    let failures = [html::page(&view).err(), markdown::page(&view).err()];
    failures
        .into_iter()
        .flatten()
        .map(|fault| *fault)
        .chain(templates::misnamed(&book.assets.theme))
        .collect()
}
