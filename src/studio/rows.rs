//! A table as its author wrote it: its rows in the order of the file, and the roll of each.

use serde_json::Value;

use crate::compile::resolve::table::{check_die, list_rolls};
use crate::game::value::dice::Dice;
use crate::game::value::range::Roll;

pub const DIE: &str = "die";
pub const ROWS: &str = "rows";
pub const COLUMNS: &str = "columns";
pub const CELLS: &str = "cells";
pub const TEXT: &str = "text";
const CHECK: &str = "check";

pub struct TableSource<'a> {
    pub rows: Vec<&'a Value>,
    /// The title of each column.
    pub columns: Vec<&'a Value>,
    /// Absent for a plain list.
    pub typed_rolls: Option<Vec<&'a str>>,
    /// Absent if there is none, or none that can be read.
    pub die: Option<Dice>,
    /// Neither a die nor a Check has been chosen.
    pub is_undecided: bool,
    pub is_check: bool,
}

impl<'a> TableSource<'a> {
    /// `owner` is the table or the ability.
    pub fn new(owner: &'a Value) -> TableSource<'a> {
        let (rows, typed_rolls) = match &owner[ROWS] {
            Value::Array(rows) => (rows.iter().collect(), None),
            Value::Object(rows) => (
                rows.values().collect(),
                Some(rows.keys().map(String::as_str).collect()),
            ),
            _ => (Vec::new(), None),
        };
        let columns = match &owner[COLUMNS] {
            Value::Array(titles) => titles.iter().collect(),
            Value::Null => Vec::new(),
            title => vec![title],
        };
        let is_check = !owner[CHECK].is_null();
        let die = match &owner[DIE] {
            Value::String(typed) => Dice::parse(typed).ok(),
            Value::Null if is_check => Some(check_die()),
            _ => None,
        };
        let is_undecided = owner[DIE].is_null() && !is_check;
        TableSource {
            rows,
            columns,
            typed_rolls,
            die,
            is_undecided,
            is_check,
        }
    }

    /// A row of a plain list that no total is left for counts on from the last.
    pub fn rolls(&self) -> Vec<String> {
        if let Some(typed) = &self.typed_rolls {
            return typed.iter().map(|roll| roll.to_string()).collect();
        }
        let count = self.rows.len();
        let placed = match &self.die {
            Some(die) => list_rolls(die, self.is_check, count),
            None => vec![None; count],
        };

        let mut highest = 0;
        let mut rolls = Vec::new();
        for roll in placed {
            let roll = roll.unwrap_or(Roll::closed(highest + 1, highest + 1));
            highest = roll.max;
            rolls.push(typed(roll));
        }
        rolls
    }

    pub fn chances(&self) -> Vec<Option<f64>> {
        let odds = self
            .die
            .as_ref()
            .and_then(|die| die.distribution().zip(die.ways()));
        let chance = |roll: &String| {
            let (distribution, ways) = odds.as_ref()?;
            let (min, max) = Roll::parse(roll).ok()?.reach();
            Some(distribution.weight(min, max) as f64 / *ways as f64)
        };
        self.rolls().iter().map(chance).collect()
    }

    /// Whether its rows are numbered 1, 2, 3 and so on.
    pub fn is_counted(&self) -> bool {
        let mut rolls = self.rolls().into_iter().zip(1..);
        rolls.all(|(roll, number)| Roll::parse(&roll) == Ok(Roll::closed(number, number)))
    }

    /// Whether it has a side for each row, and so should gain and lose sides with them.
    pub fn die_follows_rows(&self) -> bool {
        let has_a_side_each = self.die == Some(Dice::new(1, self.rows.len() as u32));
        !self.is_check && self.is_counted() && (self.is_undecided || has_a_side_each)
    }

    /// The die's totals shared out among the rows. Nothing if there are too few.
    pub fn even_rolls(&self) -> Option<Vec<String>> {
        let die = self.die.as_ref()?;
        let (lowest, highest) = die.ends();
        let totals: Vec<i32> = die.totals(lowest, highest).collect();
        let count = self.rows.len();
        if totals.len() < count {
            return None;
        }
        let share = |row: usize| {
            let (first, next) = (row * totals.len() / count, (row + 1) * totals.len() / count);
            typed(Roll::closed(totals[first], totals[next - 1]))
        };
        Some((0..count).map(share).collect())
    }
}

/// With the hyphen of a keyboard.
fn typed(roll: Roll) -> String {
    roll.to_string().replace('–', "-")
}
