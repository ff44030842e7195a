//! What an export makes.

use super::losses::Losses;
use crate::publish::render::Output;

pub struct Export {
    /// Also the name of its folder.
    pub target: &'static str,
    /// Their paths start at that folder.
    pub files: Vec<Output>,
    pub losses: Losses,
}

pub fn json_file(path: impl Into<String>, value: &serde_json::Value) -> Output {
    Output::new(path, format!("{value:#}\n"))
}
