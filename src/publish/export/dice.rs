//! Tables and their dice, as other tools take them.

use crate::game::model::book::Book;
use crate::game::model::table::{Rolls, Table};
use crate::game::value::dice::Dice;

/// The pack's own tables, of every kind.
pub fn own_tables(book: &Book) -> impl Iterator<Item = &Table> {
    book.own
        .entries()
        .iter()
        .filter_map(|entry| entry.as_table())
}

/// Other tools give one result for a roll, so each column that is rolled apart is a table there.
pub fn columns_apart(table: &Table) -> Vec<(&str, Rolls)> {
    let titles = table.rolls.columns.iter().filter(|_| table.rolls.roll_each);
    let apart = |(at, title)| (String::as_str(title), table.rolls.column(at));
    titles.enumerate().map(apart).collect()
}

/// Other tools read `d66` as one die with 66 sides.
pub fn formula(die: &Dice) -> String {
    if *die == Dice::D66 {
        "1d6*10+1d6".into()
    } else {
        die.to_string()
    }
}

/// Other tools have no open ends, so one is moved further out than any modifier reaches.
pub fn far_end(end: i32) -> i32 {
    if end < 50 { 99 } else { end + 99 }
}
