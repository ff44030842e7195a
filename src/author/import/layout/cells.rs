//! A row of a spreadsheet, or of any other grid.

use crate::base::words::joined;

pub struct Cells {
    pub line: usize,
    pub cells: Vec<String>,
}

impl Cells {
    pub fn filled(&self) -> impl Iterator<Item = (usize, &str)> {
        self.cells
            .iter()
            .map(String::as_str)
            .enumerate()
            .filter(|(_, cell)| !cell.is_empty())
    }

    pub fn text(&self) -> String {
        joined(self.filled().map(|(_, cell)| cell), " | ")
    }
}
