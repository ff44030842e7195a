//! The names of places in the one-page book.

use crate::game::model::book::Book;
use crate::game::value::id::{Id, Kind, slug};

/// No slug has two hyphens in a row, so anchors that are joined by two cannot collide.
pub fn anchor(id: &Id, book: &Book) -> String {
    let mut own = [id.kind().map_or("entry", Kind::key), id.slug()].join("-");
    if let Some(part) = id.part() {
        own.extend(["--", part]);
    }
    if book.is_own(id) {
        own
    } else {
        format!("{}--{own}", id.pack())
    }
}

/// The first is 1.
pub fn chapter_anchor(number: usize) -> String {
    format!("chapter--{number}")
}

pub fn trait_anchor(table: &Id, name: &str, book: &Book) -> String {
    format!("{}--{}", anchor(table, book), slug(name))
}
