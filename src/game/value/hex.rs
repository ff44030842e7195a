//! A hex's number, and steps on a grid of flat-topped hexes whose even columns sit lower.

use std::borrow::Cow;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Problem, is_digits, squeezed};

/// `0302` is column 3, row 2. Both count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct HexAt {
    pub column: i32,
    pub row: i32,
}

/// A side of a hex, in the order of the d6 that a Lost party rolls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Side {
    North,
    Northeast,
    Southeast,
    South,
    Southwest,
    Northwest,
}

impl Side {
    pub const ALL: [Side; 6] = [
        Side::North,
        Side::Northeast,
        Side::Southeast,
        Side::South,
        Side::Southwest,
        Side::Northwest,
    ];

    /// The side that lies this many further clockwise.
    pub fn turned(self, sides: usize) -> Side {
        Side::ALL[(self as usize + sides) % 6]
    }
}

impl HexAt {
    pub fn new(column: i32, row: i32) -> HexAt {
        HexAt { column, row }
    }

    /// Reads `0302`, `003002` and `3, 2`, and `302`, which is what a number makes of the first.
    pub fn parse(text: &str) -> Result<HexAt, Problem> {
        let text = squeezed(text);
        let from_parts = |(column, row): (&str, &str)| {
            let is_number = |part: &str| is_digits(part) && part.len() <= 3;
            if !is_number(column) || !is_number(row) {
                return None;
            }
            Some(HexAt::new(column.parse().ok()?, row.parse().ok()?))
        };
        let parts = match text.len() {
            _ if !is_digits(&text) => text.split_once([',', '.', '-', ' ', '/']),
            3 => Some(text.split_at(1)),
            4 => Some(text.split_at(2)),
            5 => return either([3, 2].map(|at| from_parts(text.split_at(at)))),
            6 => Some(text.split_at(3)),
            _ => None,
        };
        parts.and_then(from_parts).ok_or(Problem::Unreadable)
    }

    pub fn is_in_low_column(self) -> bool {
        self.column % 2 == 0
    }

    pub fn neighbour(self, side: Side) -> HexAt {
        let drop = i32::from(self.is_in_low_column());
        let (across, down) = match side {
            Side::North => (0, -1),
            Side::Northeast => (1, drop - 1),
            Side::Southeast => (1, drop),
            Side::South => (0, 1),
            Side::Southwest => (-1, drop),
            Side::Northwest => (-1, drop - 1),
        };
        HexAt::new(self.column + across, self.row + down)
    }

    /// In columns across, and in half hexes down.
    fn offset_to(self, other: HexAt) -> (i32, i32) {
        let halves = |at: HexAt| 2 * at.row + i32::from(at.is_in_low_column());
        (other.column - self.column, halves(other) - halves(self))
    }

    /// The fewest steps between them.
    pub fn distance(self, other: HexAt) -> i32 {
        let (across, down) = self.offset_to(other);
        across.abs() + (down.abs() - across.abs()).max(0) / 2
    }

    /// The hexes of the straightest way to `goal`, without this one. It keeps to the rows that
    /// its ends are in or between, and so to any map that has both.
    pub fn line_to(self, goal: HexAt) -> impl Iterator<Item = HexAt> {
        let (across, down) = self.offset_to(goal);
        let rows = self.row.min(goal.row)..=self.row.max(goal.row);
        let step = move |from: &HexAt| {
            let aside = |next: &HexAt| {
                let (next_across, next_down) = self.offset_to(*next);
                (next_across * down - next_down * across).abs()
            };
            let neighbours = Side::ALL.into_iter().map(|side| from.neighbour(side));
            neighbours
                .filter(|next| next.distance(goal) < from.distance(goal))
                .min_by_key(|next| (!rows.contains(&next.row), aside(next)))
        };
        std::iter::successors(Some(self), step).skip(1)
    }
}

/// Five digits are a long column and a short row, or the other way round.
fn either(readings: [Option<HexAt>; 2]) -> Result<HexAt, Problem> {
    let needs_five = |at: &HexAt| at.column.min(at.row) >= 1 && at.column.max(at.row) >= 100;
    match readings.map(|reading| reading.filter(needs_five)) {
        [Some(at), None] | [None, Some(at)] => Ok(at),
        _ => Err(Problem::senseless(
            "It is not clear where the column ends. Past 99, give the column and the row three \
             digits each, as in \"101007\".",
        )),
    }
}

impl fmt::Display for HexAt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = if self.column.max(self.row) > 99 { 3 } else { 2 };
        write!(f, "{:0digits$}{:0digits$}", self.column, self.row)
    }
}

impl From<HexAt> for String {
    fn from(at: HexAt) -> String {
        at.to_string()
    }
}

impl TryFrom<String> for HexAt {
    type Error = &'static str;

    fn try_from(text: String) -> Result<HexAt, &'static str> {
        HexAt::parse(&text).map_err(|_| "not the number of a hex")
    }
}

impl schemars::JsonSchema for HexAt {
    fn schema_name() -> Cow<'static, str> {
        "HexAt".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({
            "description": "A hex's column and then its row, from 1. Each has two digits, \
                or three if either is past 99.",
            "type": "string",
            "pattern": "^([0-9]{4}|[0-9]{6})$"
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_a_hex_as_people_type_it() {
        for typed in ["0302", "302", "003002", "3,2", " 03, 02", "03.02", "3–2"] {
            assert_eq!(HexAt::parse(typed), Ok(HexAt::new(3, 2)), "{typed}");
        }
        assert_eq!(HexAt::parse("10007"), Ok(HexAt::new(100, 7)));
        assert_eq!(HexAt::parse("07100"), Ok(HexAt::new(7, 100)));
        assert_eq!(HexAt::new(7, 100).to_string(), "007100");
        for typed in ["", "32", "C2", "-302", "10107", "1,2,3", "0302030"] {
            assert!(HexAt::parse(typed).is_err(), "{typed}");
        }
    }

    #[test]
    fn a_line_is_the_shortest_way_and_keeps_to_the_map() {
        let all = || (1..=7).flat_map(|column| (1..=5).map(move |row| HexAt::new(column, row)));
        for (from, to) in all().flat_map(|from| all().map(move |to| (from, to))) {
            let line: Vec<HexAt> = [from].into_iter().chain(from.line_to(to)).collect();
            assert_eq!(line.len() as i32, from.distance(to) + 1);
            assert_eq!(line.last(), Some(&to));
            assert!(line.iter().all(|at| all().any(|known| known == *at)));
            assert!(line.windows(2).all(|step| step[0].distance(step[1]) == 1));
        }
    }
}
