//! A roll on a table, the rolls that it leads to, and whom the party meets.

use serde::Serialize;

use super::odds::row_at;
use super::roller::{Roller, Terms, Throw, TooMuch};
use super::{MOST_CHAINED, MOST_COURAGES};
use crate::base::limits;
use crate::game::model::adversary::Adversary;
use crate::game::model::book::Book;
use crate::game::model::table::{Mention, Rolls, Row, Table};
use crate::game::prose::rich::Rich;
use crate::game::value::id::Id;
use crate::game::value::keyword::AdversaryClass;

/// A table, an ability's table, or dice without rows.
#[derive(Clone, Copy)]
pub struct Rollable<'a> {
    pub id: Option<&'a Id>,
    pub name: &'a str,
    pub rolls: &'a Rolls,
}

impl<'a> From<&'a Table> for Rollable<'a> {
    fn from(table: &'a Table) -> Rollable<'a> {
        Rollable {
            id: Some(&table.head.id),
            name: &table.head.name,
            rolls: &table.rolls,
        }
    }
}

#[derive(Serialize)]
pub struct Chain<'a> {
    /// Each is followed by those that it led to.
    pub rolls: Vec<TableRoll<'a>>,
    pub cut_short: bool,
}

#[derive(Serialize)]
pub struct TableRoll<'a> {
    pub table: Option<&'a Id>,
    pub name: &'a str,
    /// How many `then`s led here.
    pub depth: usize,
    #[serde(flatten)]
    pub throw: Throw,
    pub row: Option<&'a Row>,
    /// Where each column is rolled apart: the one that this roll is for.
    #[serde(flatten)]
    pub column: Option<Column<'a>>,
    pub adversaries: Vec<Group<'a>>,
}

#[derive(Clone, Copy, Serialize)]
pub struct Column<'a> {
    #[serde(skip)]
    pub at: usize,
    #[serde(rename = "column")]
    pub title: &'a str,
    /// The result.
    pub cell: Option<&'a Rich>,
}

impl<'a> TableRoll<'a> {
    /// The row, if this roll brings its title and its next tables, as only a first column's does.
    pub fn leading_row(&self) -> Option<&'a Row> {
        self.row
            .filter(|_| self.column.is_none_or(|column| column.at == 0))
    }

    /// What was rolled: the row's text, or one cell of it.
    pub fn text(&self) -> Option<&'a Rich> {
        match self.column {
            Some(column) => column.cell,
            None => self.row.map(|row| &row.text),
        }
    }

    /// The level tags in what was rolled.
    pub fn mentions(&self) -> impl Iterator<Item = &'a Mention> + use<'a> {
        let at = self.column.map(|column| column.at);
        let all = self.row.into_iter().flat_map(|row| &row.adversaries);
        all.filter(move |mention| at.is_none_or(|at| mention.column.unwrap_or(0) == at))
    }
}

/// The adversaries of one level tag.
#[derive(Serialize)]
pub struct Group<'a> {
    pub id: Option<&'a Id>,
    pub label: &'a str,
    pub count: i32,
    pub level: i32,
    pub class: AdversaryClass,
    pub courage: Vec<i32>,
    /// At that Level and Class.
    pub stats: Option<Box<Adversary>>,
}

impl<'a> Chain<'a> {
    /// `terms` apply to the first table only.
    pub fn roll(
        first: Rollable<'a>,
        terms: Terms,
        book: Option<&'a Book>,
        roller: &mut Roller,
    ) -> Result<Self, TooMuch> {
        // The rolls that wait their turn, last first: a table, a depth, and perhaps a column.
        let picks = |table: Rollable<'a>, depth: usize| {
            let columns: Vec<Option<usize>> = match table.rolls.roll_each {
                true => (0..table.rolls.columns.len()).map(Some).collect(),
                false => vec![None],
            };
            let all = std::iter::repeat_n(columns, table.rolls.picks as usize).flatten();
            all.map(move |column| (table, depth, column))
        };
        let mut waiting: Vec<_> = picks(first, 0).collect();
        waiting.reverse();
        let mut rolls = Vec::new();
        while rolls.len() < MOST_CHAINED
            && let Some((table, depth, column)) = waiting.pop()
        {
            let throw = roller.throw(
                &table.rolls.die,
                if depth == 0 { terms } else { Terms::default() },
            );
            let row = row_at(table.rolls, throw.total).map(|at| &table.rolls.rows[at]);
            let step = TableRoll {
                table: table.id,
                name: table.name,
                depth,
                throw,
                row,
                column: column.map(|at| Column {
                    at,
                    title: &table.rolls.columns[at],
                    cell: row.map(|row| &row.cells[at]),
                }),
                adversaries: Vec::new(),
            };
            let next = step
                .leading_row()
                .into_iter()
                .flat_map(|row| &row.then)
                .filter_map(|id| book?.table(id));
            let next: Vec<_> = next
                .flat_map(|table| picks(table.into(), depth + 1))
                .take(MOST_CHAINED)
                .collect();
            roller.charge(10 + next.len())?;
            waiting.extend(next.into_iter().rev());
            rolls.push(step);
        }
        Ok(Chain {
            rolls,
            cut_short: !waiting.is_empty(),
        })
    }

    /// Rolls the count of each level tag, and each adversary's Courage.
    pub fn roll_adversaries(
        mut self,
        book: &'a Book,
        roller: &mut Roller,
    ) -> Result<Self, TooMuch> {
        for step in &mut self.rolls {
            let Some(row) = step.row else { continue };
            roller.charge(row.text.to_plain().len() / 10)?;
            for mention in step.mentions() {
                step.adversaries.push(Group::roll(mention, book, roller)?);
            }
        }
        Ok(self)
    }
}

impl<'a> Group<'a> {
    fn roll(
        mention: &'a Mention,
        book: &'a Book,
        roller: &mut Roller,
    ) -> Result<Group<'a>, TooMuch> {
        let (level, class) = (mention.level.clamp(0, limits::LEVEL), mention.class);
        let adversary = mention.id.as_ref().and_then(|id| book.adversary(id));
        let per_level = adversary.map_or(0, |adversary| adversary.courage_per_level);
        let dice = class.courage(level, per_level);
        let count = roller.roll(&mention.count).max(0);
        let courage: Vec<i32> = (0..count)
            .take(MOST_COURAGES)
            .map(|_| roller.roll(&dice))
            .collect();
        let stats = adversary.map(|adversary| Box::new(adversary.at(level, class)));
        let abilities = stats.iter().flat_map(|stats| &stats.abilities);
        roller.charge(
            courage.len()
                + 20
                + abilities
                    .map(|ability| ability.text.to_plain().len() / 10)
                    .sum::<usize>(),
        )?;
        Ok(Group {
            id: mention.id.as_ref(),
            label: &mention.label,
            count,
            level,
            class,
            courage,
            stats,
        })
    }
}
