//! What an export makes.

use super::losses::Losses;
use crate::game::model::book::Book;
use crate::publish::render::Output;

pub struct Export {
    pub target: &'static str,
    /// Their paths start at its folder.
    pub files: Vec<Output>,
    pub losses: Losses,
}

impl Export {
    pub fn folder(&self, book: &Book) -> String {
        book.edition.named(self.target)
    }
}

pub fn json_file(path: impl Into<String>, value: &serde_json::Value) -> Output {
    Output::new(path, format!("{value:#}\n"))
}
