//! A table as it stood on the page.

use crate::game::value::dice::Dice;
use crate::game::value::range::Roll;

pub struct Row {
    pub line: usize,
    pub roll: Roll,
    pub name: String,
    pub text: String,
}

/// What stands above the rows.
#[derive(Default)]
pub struct Clues {
    pub die: Option<Dice>,
    pub check: Option<String>,
    /// Whether each row starts with its chance, as eemc prints it.
    pub has_odds: bool,
    /// The title of the results' column, if it says more than "Result".
    pub column: String,
    /// What eemc prints below a table's name, such as "Perilous Encounters".
    pub sort: String,
    pub picks: Option<u32>,
}
