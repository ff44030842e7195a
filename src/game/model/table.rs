use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::head::Head;
use crate::base::words::shortened;
use crate::game::prose::rich::{Node, Rich};
use crate::game::value::dice::{Dice, Distribution};
use crate::game::value::id::Id;
use crate::game::value::keyword::{AdversaryClass, keywords};
use crate::game::value::level_tag::{LevelTag, Whom};
use crate::game::value::range::Roll;

keywords! {
    /// When an encounter table is rolled.
    EncounterType, "type of encounter table" { Perilous, Dangerous, Discovery, Intruder }
}

impl EncounterType {
    /// What a table of this type holds.
    pub fn title(self) -> &'static str {
        match self {
            EncounterType::Perilous => "Perilous Encounters",
            EncounterType::Dangerous => "Dangerous Encounters",
            EncounterType::Discovery => "Discoveries",
            EncounterType::Intruder => "Wandering Intruders",
        }
    }
}

/// An encounter table, a trait table or a general table.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Table {
    #[serde(flatten)]
    pub head: Head,
    /// When an encounter table is rolled, if its author said.
    pub r#type: Option<EncounterType>,
    #[serde(flatten)]
    pub rolls: Rolls,
}

/// A die and its rows.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Rolls {
    /// What to roll.
    pub die: Dice,
    /// For a Check: the Skill whose modifier applies, `attack`, or `any`.
    pub check: Option<String>,
    /// How many results to pick.
    #[serde(rename = "rolls")]
    pub picks: u32,
    /// The title of each column. A table with one result in a row has none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub columns: Vec<String>,
    /// Whether each column is rolled apart. A row's `name` and `then` go with the first.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub roll_each: bool,
    /// The rows, from the lowest roll.
    pub rows: Vec<Row>,
}

/// One result of a table.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct Row {
    /// The lowest total that gives this row.
    pub min: i32,
    /// The highest total that gives this row.
    pub max: i32,
    /// Whether lower totals give it too.
    pub open_min: bool,
    /// Whether higher totals give it too.
    pub open_max: bool,
    /// How many of the die's outcomes give it, without a modifier.
    pub weight: u64,
    /// The row's title.
    pub name: Option<String>,
    /// In a trait table, the trait's name, in lower case.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub r#trait: Option<String>,
    /// The result, or the trait's effect. With columns, it is all the cells, under their titles.
    pub text: Rich,
    /// What it says in each of the table's columns.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cells: Vec<Rich>,
    /// The tables to roll next, in order.
    pub then: Vec<Id>,
    /// One mention for each level tag in the title and the text.
    pub adversaries: Vec<Mention>,
    /// Whether the text was borrowed from the SRD.
    pub from_srd: bool,
    /// Whether the text was borrowed from a table that is kept from the players.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub from_gm_only: bool,
}

/// A level tag, and whom it is about.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Mention {
    /// The adversary, or null if the words before the tag name none.
    pub id: Option<Id>,
    /// The words before the tag.
    pub label: String,
    /// Whether the adversary was guessed from plain words, not linked.
    pub inferred: bool,
    /// How many there are.
    pub count: Dice,
    /// The tag's Level.
    pub level: i32,
    /// The tag's Class.
    pub class: AdversaryClass,
    /// In a table with columns, the cell that it stands in, from 0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub column: Option<usize>,
}

impl Row {
    /// One that says nothing yet. `odds` are the die's.
    pub fn new(roll: Roll, die: &Dice, odds: Option<&Distribution>) -> Row {
        let (lowest, highest) = die.ends();
        let min = if roll.open_min {
            lowest.min(roll.max)
        } else {
            roll.min
        };
        let max = if roll.open_max {
            highest.max(roll.min)
        } else {
            roll.max
        };
        Row {
            min,
            max,
            open_min: roll.open_min,
            open_max: roll.open_max,
            weight: odds.map_or(0, |odds| odds.weight(min, max)),
            ..Row::default()
        }
    }

    /// Gives it a cell for each column, and a text that holds them all. Surplus cells join the last.
    pub fn set_cells(&mut self, columns: &[String], mut cells: Vec<Rich>) {
        if cells.len() > columns.len() {
            let surplus = cells.split_off(columns.len().saturating_sub(1));
            cells.push(side_by_side(surplus));
        }
        if columns.is_empty() {
            self.text = cells.pop().unwrap_or_default();
            return;
        }
        cells.resize(columns.len(), Rich::default());

        let filled = columns
            .iter()
            .zip(&cells)
            .filter(|(_, cell)| !cell.is_empty());
        self.text = side_by_side(filled.map(|(title, cell)| titled(title, cell)).collect());
        self.cells = cells;
    }
}

/// "**Sign:** The Eel"
fn titled(title: &str, cell: &Rich) -> Rich {
    let mut title = shortened(title, 60);
    if !title.ends_with([':', '?', '!', '…']) {
        title.push(':');
    }
    cell.after(vec![Node::strong(title)])
}

/// On one line, if each is one paragraph.
pub fn side_by_side(mut texts: Vec<Rich>) -> Rich {
    texts.retain(|text| !text.is_empty());
    let lines: Option<Vec<&[Node]>> = texts.iter().map(Rich::as_inline).collect();
    match lines {
        Some(lines) if !lines.is_empty() => Rich::paragraph(lines.join(&Node::text(" · "))),
        _ => Rich::new(texts.iter().flat_map(Rich::blocks).cloned().collect()),
    }
}

impl Mention {
    /// Nothing for a tag whose text has not been resolved.
    pub fn of(tag: &LevelTag) -> Option<Mention> {
        let whom = tag.whom.as_deref()?;
        Some(Mention {
            id: whom.adversary.clone(),
            label: whom.label.clone(),
            inferred: false,
            count: whom.count.clone(),
            level: tag.level,
            class: tag.class,
            column: None,
        })
    }

    pub fn whom(&self) -> Whom {
        Whom {
            adversary: self.id.clone(),
            label: self.label.clone(),
            count: self.count.clone(),
        }
    }
}

impl Rolls {
    /// A plain table without rows.
    pub fn of(die: Dice) -> Rolls {
        Rolls {
            die,
            check: None,
            picks: 1,
            columns: Vec::new(),
            roll_each: false,
            rows: Vec::new(),
        }
    }

    /// One column, as a plain table. Each result names the column.
    pub fn column(&self, at: usize) -> Rolls {
        let own_row = |row: &Row| {
            let mut own = Row {
                text: titled(&self.columns[at], &row.cells[at]),
                cells: Vec::new(),
                ..row.clone()
            };
            own.adversaries.retain(|met| met.column.unwrap_or(0) == at);
            if at > 0 {
                (own.name, own.then) = (None, Vec::new());
            }
            own
        };
        Rolls {
            check: self.check.clone(),
            picks: self.picks,
            rows: self.rows.iter().map(own_row).collect(),
            ..Rolls::of(self.die.clone())
        }
    }

    /// Whether its rows fit its columns, as those of a compiled table always do.
    pub fn has_sound_columns(&self) -> bool {
        let count = self.columns.len();
        self.rows.iter().all(|row| row.cells.len() == count) && (count > 0 || !self.roll_each)
    }

    /// The roll as the table prints it.
    /// A Check's first row is open, but is printed like the SRD's "1–2".
    pub fn label(&self, row: &Row) -> String {
        let (lowest, highest) = self.die.ends();
        let open_min = row.open_min && (self.check.is_none() || row.max < lowest);
        let open_max = row.open_max && !(row.open_min && row.min <= lowest && row.max >= highest);
        Roll {
            min: row.min,
            max: row.max,
            open_min: open_min && row.open_max == open_max,
            open_max,
        }
        .to_string()
    }

    /// The row's chance without a modifier.
    pub fn chance(&self, row: &Row) -> f64 {
        row.weight as f64 / self.die.ways().unwrap_or(1) as f64
    }

    /// Whether every total is as likely as every other.
    pub fn is_flat(&self) -> bool {
        match &self.die {
            Dice::D66 => true,
            Dice::Sum { pools, .. } => pools.iter().map(|pool| pool.count).sum::<u32>() <= 1,
        }
    }
}
