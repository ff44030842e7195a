//! What a spreadsheet's row of headers says about the rows below it.

use std::collections::{HashMap, VecDeque};

use super::labels::{self, Section};
use crate::author::import::layout::captions::{DIE, dice_in};
use crate::author::import::layout::cells::Cells;
use crate::author::import::layout::{markdown, rolls};
use crate::compile::parse::keys::{Key, Need, ValueType};
use crate::game::value::id::{Kind, slug};

pub enum Header {
    /// Each row is an adversary or an item.
    Entries(Columns),
    /// Each row is a result of a table.
    Results,
}

pub struct Columns {
    pub kind: Kind,
    columns: Vec<Option<Column>>,
}

/// What a column of adversaries or items holds.
#[derive(Clone, Copy)]
pub enum Column {
    Name,
    Value(&'static Key),
    Abilities,
    /// The text of the ability that another column names.
    AbilityText,
}

/// What a column of a table holds, going by its title.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Roll,
    LowestRoll,
    HighestRoll,
    /// The name of the table, where a sheet has several.
    Table,
    Name,
    Trait,
    Text,
}

pub fn role(title: &str) -> Option<Role> {
    let title = markdown::plain(title);
    let words = slug(&pattern!(DIE).replace_all(&title, ""));
    let has_die = dice_in(&title).next().is_some();
    Some(match words.as_str() {
        "" if has_die || title.trim() == "#" => Role::Roll,
        "result" | "roll-a" | "roll-result" if has_die => Role::Roll,
        "roll" | "rolls" | "die" | "dice" | "die-roll" | "dice-roll" | "d" | "no" | "range" => {
            Role::Roll
        }
        "min" | "from" | "low" => Role::LowestRoll,
        "max" | "to" | "high" => Role::HighestRoll,
        "table" => Role::Table,
        "name" | "title" => Role::Name,
        "trait" | "traits" => Role::Trait,
        "text" | "result" | "results" | "effect" | "encounter" | "outcome" | "event"
        | "description" | "desc" => Role::Text,
        _ => return None,
    })
}

impl Header {
    pub fn of(record: &Cells) -> Option<Header> {
        // Titles are not numbers, so most rows are passed over at once.
        let is_number = |(_, cell): (usize, &str)| rolls::roll(&markdown::plain(cell)).is_some();
        let (_, first) = record.filled().next()?;
        if record.filled().count() < 2 || is_number((0, first)) {
            return None;
        }

        let roles: Vec<_> = record.filled().map(|(_, title)| role(title)).collect();
        let has = |role| roles.contains(&Some(role));
        let names_results = [Role::Text, Role::Name, Role::Table, Role::Trait]
            .into_iter()
            .any(has);
        let has_rolls = roles[0] == Some(Role::Roll)
            || has(Role::Roll) && names_results
            || has(Role::LowestRoll) && has(Role::HighestRoll);
        let is_table = has_rolls && !record.filled().any(is_number);

        // A first column headed `#` may only count the rows.
        let is_rolled = dice_in(first).next().is_some() || slug(first) == "roll";
        match Columns::of(record) {
            Some(columns) if !(is_table && is_rolled) => Some(Header::Entries(columns)),
            _ => is_table.then_some(Header::Results),
        }
    }

    /// How many of its titles are understood.
    pub fn known_titles(&self, record: &Cells) -> usize {
        match self {
            Header::Entries(columns) => columns.columns.iter().flatten().count(),
            Header::Results => record
                .filled()
                .filter_map(|(_, title)| role(title))
                .count()
                .max(2),
        }
    }
}

/// The kind that a column with this title is a sure sign of.
pub fn kind_shown_by(title: &str) -> Option<Kind> {
    let title = markdown::plain(title);
    match (labels::adversary_key(&title), labels::item_key(&title)) {
        (Some(_), None) if labels::stat(&title).is_some() => Some(Kind::Adversary),
        (None, Some(key)) if !matches!(key.value, ValueType::Prose | ValueType::Word(_)) => {
            Some(Kind::Item)
        }
        _ => None,
    }
}

fn column(kind: Kind, title: &str) -> Option<Column> {
    let title = markdown::plain(title);
    let key = if kind == Kind::Item {
        labels::item_key(&title)?
    } else if let Some(column) = ability_column(&title) {
        return Some(column);
    } else {
        labels::adversary_key(&title)?
    };
    Some(if key.name == "name" {
        Column::Name
    } else {
        Column::Value(key)
    })
}

/// `Abilities`, `Ability 1` or `Ability 1 Text`.
fn ability_column(title: &str) -> Option<Column> {
    let numbered = pattern!(r"^ability-?[0-9]*(?:-name|-(text|desc|description|effect))?-?[0-9]*$");
    match numbered.captures(&slug(title)) {
        Some(found) if found.get(1).is_some() => Some(Column::AbilityText),
        Some(_) => Some(Column::Abilities),
        None => (labels::section(title)? == Section::Abilities).then_some(Column::Abilities),
    }
}

impl Columns {
    fn of(header: &Cells) -> Option<Columns> {
        let signs: Vec<Kind> = header
            .filled()
            .filter_map(|(_, title)| kind_shown_by(title))
            .collect();
        // An item may have a Level, but no adversary has Item Slots.
        let is_needed_by_items = |(_, title): (usize, &str)| match column(Kind::Item, title) {
            Some(Column::Value(key)) => key.need == Need::Required,
            _ => false,
        };
        let is_adversary =
            signs.contains(&Kind::Adversary) && !header.filled().any(is_needed_by_items);
        let kind = if is_adversary {
            Kind::Adversary
        } else {
            Kind::Item
        };
        if !signs.contains(&kind) {
            return None;
        }

        // Of two columns for one key, the first counts.
        let mut seen = Vec::new();
        let mut columns = Vec::new();
        for title in &header.cells {
            let found = column(kind, title);
            let key = match found {
                Some(Column::Name) => "name",
                Some(Column::Value(key)) => key.name,
                _ => {
                    columns.push(found);
                    continue;
                }
            };
            if seen.contains(&key) {
                columns.push(None);
            } else {
                columns.push(found);
                seen.push(key);
            }
        }
        seen.contains(&"name").then_some(Columns { kind, columns })
    }

    pub fn get(&self, at: usize) -> Option<Column> {
        self.columns.get(at).copied().flatten()
    }

    /// For each column such as `Ability 1`, the column `Ability 1 Text`.
    pub fn ability_texts(&self, header: &Cells) -> HashMap<usize, usize> {
        let number = |title: &str| title.replace(|c: char| !c.is_ascii_digit(), "");
        let mut names: HashMap<String, VecDeque<usize>> = HashMap::new();
        for (at, title) in header.filled() {
            if let Some(Column::Abilities) = self.get(at) {
                names.entry(number(title)).or_default().push_back(at);
            }
        }

        let mut texts = HashMap::new();
        for (at, title) in header.filled() {
            if let Some(Column::AbilityText) = self.get(at)
                && let Some(name) = names.get_mut(&number(title)).and_then(VecDeque::pop_front)
            {
                texts.insert(name, at);
            }
        }
        texts
    }
}
