//! Decides which of a row's next tables a tool may roll by itself.

use std::collections::HashMap;

use super::dice::own_tables;
use crate::game::model::book::Book;
use crate::game::model::table::{Row, Table};
use crate::game::value::id::Id;

/// Foundry fails on deeper nesting, and Dice Roller has no limit to save it from a loop.
const MOST_TABLES: usize = 5;
/// Foundry needs a row for each pick, and Dice Roller a button.
pub const MOST_PICKS: u32 = 10;

/// For each table: when it was settled, and the length of the longest chain that starts with it.
pub struct Chains<'a> {
    book: &'a Book,
    settled: HashMap<&'a Id, Option<(usize, usize)>>,
}

/// A row, parted into what is read and what is rolled.
pub struct Parted<'a> {
    /// Its `then` holds only what is left to the reader.
    pub row: Row,
    pub rolled: Vec<&'a Table>,
    /// Whether one of the pack's own tables is left to the reader.
    pub is_cut: bool,
}

impl<'a> Chains<'a> {
    /// A table is settled after all those that it leads to, unless they lead back to it.
    pub fn new(book: &'a Book) -> Chains<'a> {
        let mut chains = Chains {
            book,
            settled: HashMap::new(),
        };
        let next_ids = |table: &'a Table| table.rolls.rows.iter().flat_map(|row| &row.then);
        let mut stack: Vec<(&Table, bool)> = own_tables(book).map(|table| (table, false)).collect();
        stack.reverse();
        let mut order = 0;
        while let Some((table, is_explored)) = stack.pop() {
            if is_explored {
                let below = next_ids(table).filter_map(|next| chains.rollable(next, order));
                // Columns that are rolled apart are tables below their own.
                let own = 1 + usize::from(table.rolls.roll_each);
                let length = own + below.map(|(_, length)| length).max().unwrap_or(0);
                chains.settled.insert(&table.head.id, Some((order, length)));
                order += 1;
            } else if !chains.settled.contains_key(&table.head.id) {
                chains.settled.insert(&table.head.id, None);
                stack.push((table, true));
                stack.extend(
                    next_ids(table).filter_map(|next| Some((chains.own_table(next)?, false))),
                );
            }
        }
        chains
    }

    pub fn part(&self, table: &Table, row: &Row) -> Parted<'a> {
        let order = self
            .settled
            .get(&table.head.id)
            .copied()
            .flatten()
            .map_or(0, |(order, _)| order);
        let mut parted = Parted {
            row: row.clone(),
            rolled: Vec::new(),
            is_cut: false,
        };
        parted.row.then.retain(|next| {
            let rollable = self.rollable(next, order).map(|(table, _)| table);
            parted.rolled.extend(rollable);
            parted.is_cut |= rollable.is_none() && self.book.is_own(next);
            rollable.is_none()
        });
        parted
    }

    fn own_table(&self, id: &Id) -> Option<&'a Table> {
        self.book.own.get(id.as_str())?.as_table()
    }

    /// The table and its chain's length, if a table that is settled at `order` may roll it.
    fn rollable(&self, id: &Id, order: usize) -> Option<(&'a Table, usize)> {
        let (table, (settled, length)) = (self.own_table(id)?, (*self.settled.get(id)?)?);
        (settled < order && length < MOST_TABLES && table.rolls.picks <= MOST_PICKS)
            .then_some((table, length))
    }
}
