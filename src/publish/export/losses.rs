//! What an export could not carry, which its author is told after the build.

use std::collections::{BTreeMap, BTreeSet};

use crate::base::words::{and_list, shortened};
use crate::game::model::book::Book;
use crate::game::model::table::Table;

pub const BY_HAND: &str =
    "a `then` that loops or sets off too many rolls is a link to follow by hand, in";
pub const FILE_LINKS: &str = "only the words are left of the links to";

/// Each thing that a tool cannot do, with the names of the entries that it touches.
#[derive(Default)]
pub struct Losses(BTreeMap<&'static str, BTreeSet<String>>);

impl Losses {
    pub(super) fn add(&mut self, loss: &'static str, name: impl Into<String>) {
        self.0.entry(loss).or_default().insert(name.into());
    }

    /// What no tool's tables can say.
    pub(super) fn add_table(&mut self, table: &Table, book: &Book) {
        let (rows, name) = (&table.rolls.rows, &table.head.name);
        let mut next_tables = rows.iter().flat_map(|row| &row.then);
        if next_tables.any(|next| !book.is_own(next)) {
            self.add(
                "another pack's table is named but cannot be rolled, in",
                name,
            );
        }

        let overlaps = rows.windows(2).any(|pair| pair[0].max >= pair[1].min);
        let ways = rows
            .iter()
            .try_fold(0u64, |sum, row| sum.checked_add(row.weight));
        if overlaps || ways != table.rolls.die.ways() {
            let loss = "rows leave a gap or overlap, so the odds may differ from the book's, in";
            self.add(loss, name);
        }
    }

    pub fn lines(&self) -> impl Iterator<Item = String> {
        self.0
            .iter()
            .map(|(loss, names)| format!("{loss} {}.", a_few(names)))
    }
}

pub fn a_few<'a>(names: impl IntoIterator<Item = &'a String>) -> String {
    const MOST: usize = 8;
    let mut names = names.into_iter();
    let first = names.by_ref().take(MOST);
    let mut shown: Vec<String> = first.map(|name| shortened(name, 160)).collect();
    match names.count() {
        0 => {}
        more => shown.push(format!("{more} more")),
    }
    and_list(shown)
}
