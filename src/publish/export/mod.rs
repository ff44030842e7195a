//! The book in other tools' formats. Each export is a folder of files, and a list of what it could not carry.

mod chains;
pub mod foundry;
pub mod homebrewery;
mod names;
mod nodes;
pub mod obsidian;
mod pages;
pub mod record;
pub mod roll20;

use std::collections::{BTreeMap, BTreeSet};

use crate::base::words::{and_list, shortened};
use crate::game::model::book::Book;
use crate::game::model::table::Table;
use crate::game::value::dice::Dice;
use crate::publish::render::Output;

pub struct Export {
    /// Also the name of its folder.
    pub target: &'static str,
    /// Their paths start at that folder.
    pub files: Vec<Output>,
    pub losses: Losses,
}

/// Each thing that a tool cannot do, with the names of the entries that it touches.
#[derive(Default)]
pub struct Losses(BTreeMap<&'static str, BTreeSet<String>>);

impl Losses {
    fn add(&mut self, loss: &'static str, name: impl Into<String>) {
        self.0.entry(loss).or_default().insert(name.into());
    }

    /// What no tool's tables can say.
    fn add_table(&mut self, table: &Table, book: &Book) {
        let (rolls, name) = (&table.rolls, &table.head.name);
        if rolls
            .rows
            .iter()
            .flat_map(|row| &row.then)
            .any(|next| !book.is_own(next))
        {
            self.add(
                "another pack's table is named but cannot be rolled, in",
                name,
            );
        }
        let overlaps = rolls.rows.windows(2).any(|pair| pair[0].max >= pair[1].min);
        if overlaps
            || rolls
                .rows
                .iter()
                .try_fold(0u64, |sum, row| sum.checked_add(row.weight))
                != rolls.die.ways()
        {
            self.add(
                "rows leave a gap or overlap, so the odds may differ from the book's, in",
                name,
            );
        }
    }

    pub fn lines(&self) -> impl Iterator<Item = String> {
        self.0
            .iter()
            .map(|(loss, names)| format!("{loss} {}.", a_few(names)))
    }
}

fn a_few<'a>(names: impl IntoIterator<Item = &'a String>) -> String {
    const MOST: usize = 8;
    let mut names = names.into_iter();
    let first: Vec<String> = names
        .by_ref()
        .take(MOST)
        .map(|name| shortened(name, 160))
        .collect();
    let more = Some(names.count())
        .filter(|more| *more > 0)
        .map(|more| format!("{more} more"));
    and_list(first.into_iter().chain(more))
}

/// The pack's own tables, of every kind.
fn tables(book: &Book) -> impl Iterator<Item = &Table> {
    book.own
        .entries()
        .iter()
        .filter_map(|entry| entry.as_table())
}

/// Other tools read `d66` as one die with 66 sides.
fn formula(die: &Dice) -> String {
    if *die == Dice::D66 {
        "1d6*10+1d6".into()
    } else {
        die.to_string()
    }
}

/// Other tools have no open ends, so one is moved further out than any modifier reaches.
fn far_end(end: i32) -> i32 {
    if end < 50 { 99 } else { end + 99 }
}

fn json_file(path: impl Into<String>, value: &serde_json::Value) -> Output {
    Output::new(path, format!("{value:#}\n"))
}
