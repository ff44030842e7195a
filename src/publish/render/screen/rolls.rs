//! A table as the script rolls it. `templates/screen/data.js` describes each field.

use std::collections::BTreeSet;

use serde::Serialize;

use super::dice::{self, Pools};
use crate::base::limits;
use crate::game::model::book::Book;
use crate::game::model::table::{Mention, Rolls, Row};
use crate::game::prose::dice_table::DiceTable;
use crate::game::prose::rich::{Node, visit};
use crate::game::value::keyword::AdversaryClass;
use crate::game::value::level_tag::Whom;
use crate::game::value::range::Roll;
use crate::play::MOST_MODIFIER;
use crate::play::odds::row_at;
use crate::play::roller::Terms;
use crate::publish::view::anchors::anchor;

#[derive(Serialize)]
pub struct Rollable {
    die: String,
    dice: Pools,
    cap: i32,
    picks: u32,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    steps: Vec<i32>,
    bands: Vec<(i32, Option<usize>)>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    rows: Vec<Sequel>,
    #[serde(skip_serializing_if = "is_one")]
    columns: usize,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    each: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    places: Vec<(usize, usize)>,
}

fn is_one(count: &usize) -> bool {
    *count == 1
}

/// What follows from a row.
#[derive(Serialize)]
struct Sequel {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    then: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    groups: Vec<Group>,
}

/// The adversaries of one level tag: their anchor or else what they are called, how many there
/// are, their Level, their Class, and the column of their table that the tag is in.
#[derive(Serialize)]
pub struct Group(
    String,
    Pools,
    i32,
    AdversaryClass,
    #[serde(skip_serializing_if = "Option::is_none")] Option<usize>,
);

impl Group {
    pub fn new(whom: &Whom, level: i32, class: AdversaryClass, book: &Book) -> Group {
        let adversary = whom.adversary.as_ref().and_then(|id| book.adversary(id));
        let name = match adversary {
            Some(adversary) => anchor(&adversary.head.id, book),
            None if whom.label.is_empty() => class.letter().into(),
            None => whom.label.clone(),
        };
        Group(
            name,
            (&whom.count).into(),
            level.clamp(0, limits::LEVEL),
            class,
            None,
        )
    }
}

impl Rollable {
    pub fn new(rolls: &Rolls, book: &Book) -> Rollable {
        let mut rows: Vec<Sequel> = rolls.rows.iter().map(|row| sequel(row, book)).collect();
        while rows
            .pop_if(|row| row.then.is_empty() && row.groups.is_empty())
            .is_some()
        {}
        Rollable {
            die: rolls.die.short(),
            dice: (&rolls.die).into(),
            cap: Terms::new(rolls, MOST_MODIFIER, false, false).modifier,
            picks: rolls.picks,
            steps: dice::steps(&rolls.die),
            bands: bands(rolls),
            rows,
            columns: rolls.columns.len().max(1),
            each: rolls.roll_each && !rolls.columns.is_empty(),
            places: Vec::new(),
        }
    }

    /// Nothing, unless the table's first header is a die.
    pub fn of_markdown(rows: &[Node], book: &Book) -> Option<Rollable> {
        let table = DiceTable::read(rows)?;
        let results = table.results.iter();
        let mut results: Vec<_> = results.filter_map(|it| Some((it.roll?, it))).collect();
        results.sort_by_key(|(roll, _)| (roll.min, roll.max));

        let rows = results.iter().map(|(roll, it)| row_of(*roll, it.cells));
        let rolls = Rolls {
            rows: rows.collect(),
            ..Rolls::of(table.die.clone())
        };
        let places = results.iter().map(|(_, it)| (it.row, it.column));
        Some(Rollable {
            columns: table.titles.len(),
            places: places.collect(),
            ..Rollable::new(&rolls, book)
        })
    }
}

/// All that rolling needs of a Markdown table's row.
fn row_of(roll: Roll, cells: &[Node]) -> Row {
    let mut adversaries = Vec::new();
    visit(cells, &mut |node| {
        if let Node::LevelTag(tag) = node {
            adversaries.extend(Mention::of(tag));
        }
    });
    Row {
        min: roll.min,
        max: roll.max,
        open_min: roll.open_min,
        open_max: roll.open_max,
        adversaries,
        ..Row::default()
    }
}

fn sequel(row: &Row, book: &Book) -> Sequel {
    let tables = row.then.iter().filter(|id| book.table(id).is_some());
    let group = |mention: &Mention| {
        let mut group = Group::new(&mention.whom(), mention.level, mention.class, book);
        group.4 = mention.column;
        group
    };
    Sequel {
        then: tables.map(|id| anchor(id, book)).collect(),
        groups: row.adversaries.iter().map(group).collect(),
    }
}

/// Each total at which the row changes, with the row from there on.
fn bands(rolls: &Rolls) -> Vec<(i32, Option<usize>)> {
    let (lowest, highest) = rolls.die.ends();
    let mut edges = BTreeSet::from([lowest, highest + 1]);
    edges.extend(rolls.rows.iter().flat_map(|row| [row.min, row.max + 1]));
    let below_all = edges.first().map(|first| first - 1);

    let totals = below_all.into_iter().chain(edges);
    let mut bands: Vec<_> = totals.map(|total| (total, row_at(rolls, total))).collect();
    bands.dedup_by_key(|(_, row)| *row);
    bands
}
