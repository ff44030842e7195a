//! A table as it stood on the page.

use crate::game::value::dice::Dice;
use crate::game::value::range::Roll;

#[derive(Clone, Default)]
pub struct PageTable {
    pub title: Option<Caption>,
    pub clues: Clues,
    pub rows: Vec<Row>,
}

#[derive(Clone)]
pub struct Caption {
    pub line: usize,
    pub text: String,
}

/// What stands above the rows.
#[derive(Clone, Default)]
pub struct Clues {
    pub die: Option<Dice>,
    pub check: Option<String>,
    /// Whether each row starts with its chance, as eemc prints it.
    pub has_odds: bool,
    /// Whether the results' column is headed as one of traits.
    pub has_traits: bool,
    /// The title of the results' column, if it says more than "Result".
    pub column: String,
    /// What eemc prints below a table's name, such as "Perilous Encounters".
    pub sort: String,
    pub picks: Option<u32>,
    /// The titles, if the rows have cells.
    pub columns: Vec<String>,
    pub roll_each: bool,
}

#[derive(Clone)]
pub struct Row {
    pub line: usize,
    pub roll: Roll,
    pub name: String,
    /// One paragraph to a line. In a table with columns, it is all the cells.
    pub text: String,
    pub cells: Vec<String>,
}

impl Row {
    pub fn new(line: usize, roll: Roll, text: &str) -> Row {
        Row {
            line,
            roll,
            name: String::new(),
            text: text.into(),
            cells: Vec::new(),
        }
    }
}
