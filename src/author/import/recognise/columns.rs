//! What a spreadsheet's row of headers says about the rows below it.

use std::collections::{HashMap, VecDeque};

use super::labels;
use crate::author::import::draft::Draft;
use crate::author::import::layout::cells::Cells;
use crate::author::import::layout::markdown;
use crate::author::import::notes::Weight;
use crate::base::words::quoted;
use crate::game::value::dice::Dice;
use crate::game::value::id::Kind;
use crate::game::value::range::Roll;

/// What each column holds.
pub struct Columns<'a> {
    pub kind: Kind,
    pub keys: Vec<Option<&'static str>>,
    pub titles: &'a [String],
    /// Whether the header repeats, with more of the same table below each repeat.
    pub is_folded: bool,
}

pub fn die_in(title: &str) -> Option<Dice> {
    let found = pattern!(r"(?i)^(?:roll )?\(?([0-9]*d(?:[0-9]+|%)(?:[-+][0-9]+)?)\)?(?: roll)?$")
        .captures(title.trim())?;
    Dice::parse(&found[1]).ok()
}

/// The title of a column of rolls, as a line of text would give it.
pub fn die_of(title: &str) -> String {
    die_in(title).map_or("Roll".into(), |die| die.short())
}

pub fn key(title: &str) -> Option<&'static str> {
    let title = markdown::plain(title);
    if title.trim() == "#" || die_in(&title).is_some() {
        Some("roll")
    } else {
        labels::key(&title)
    }
}

/// A die also stands in the rows of adversaries and items, so it is not enough.
fn is_table_header(header: &Cells, keys: &[Option<&str>]) -> bool {
    let has = |key: &str| keys.contains(&Some(key));
    let starts_with_roll = header
        .filled()
        .next()
        .is_some_and(|(at, _)| keys[at] == Some("roll"));
    let names_results = ["text", "name", "table", "traits"].into_iter().any(has);
    (starts_with_roll || has("roll") && names_results || has("min") && has("max"))
        && header.filled().count() > 1
        && header.filled().all(|(_, cell)| Roll::parse(cell).is_err())
}

/// The titles that a header such as `d6, Item, d6, Item` repeats.
fn repeated(titles: &[String]) -> Option<&[String]> {
    let first = titles.first().filter(|first| key(first) == Some("roll"))?;
    let once = &titles[..titles.iter().skip(1).position(|title| title == first)? + 1];
    (once.len() > 1
        && titles
            .chunks(once.len())
            .all(|again| once.starts_with(again)))
    .then_some(once)
}

/// The column that names a table's results, where another holds their text.
fn name_column(titles: &[String], keys: &[Option<&str>]) -> Option<usize> {
    let is_text = |key: &Option<&str>| matches!(key, Some("text" | "description"));
    let is_aside = |title: &str| {
        pattern!(r"(?i)^$|%|\b(?:odds|chance|probability|weight|notes?|page|id)\b").is_match(title)
    };
    let text = keys.iter().rposition(is_text)?;
    let before = (0..text)
        .find(|at| is_text(&keys[*at]) || keys[*at].is_none() && !is_aside(&titles[*at]))?;
    let is_free = !keys
        .iter()
        .any(|key| matches!(key, Some("name" | "traits")));
    (is_free && keys[before + 1..].iter().any(is_text) && keys[before] != Some("description"))
        .then_some(before)
}

impl Columns<'_> {
    pub fn of(header: &Cells) -> Option<Columns<'_>> {
        let mut keys: Vec<_> = header.cells.iter().map(|title| key(title)).collect();
        let is_table = is_table_header(header, &keys);
        let titles = repeated(&header.cells).unwrap_or(&header.cells);
        keys.truncate(titles.len());
        // A first column headed `#` may only count the rows.
        let is_rolled = |title: &str| die_in(title).is_some() || title.eq_ignore_ascii_case("roll");
        let has_die = is_table
            && header
                .filled()
                .next()
                .is_some_and(|(_, title)| is_rolled(&markdown::plain(title)));
        let has = |key: &str| keys.contains(&Some(key));
        let (kind, own) = if has("name")
            && !has_die
            && labels::STATS
                .iter()
                .any(|stat| *stat != "block" && has(stat))
            && !has("slots")
        {
            let own = "name plural type description level classes size number descriptors parley wrangle attack defense \
                block dread actions courage_per_level abilities ability_text vulnerabilities social combat defeat victory";
            (Kind::Adversary, own)
        } else if has("name")
            && !has_die
            && ["slots", "cost", "usage", "charges"].into_iter().any(has)
        {
            (
                Kind::Item,
                "name type description slots cost traits usage block charges curse",
            )
        } else if is_table {
            (Kind::Table, "roll min max table name traits text")
        } else {
            return None;
        };
        let (same, other) = if kind == Kind::Table {
            ("text", "description")
        } else {
            ("description", "text")
        };
        if let Some(at) = name_column(titles, &keys).filter(|_| kind == Kind::Table) {
            keys[at] = Some("name");
        }
        let mut seen = Vec::new();
        for key in &mut keys {
            *key = key.map(|key| if key == other { same } else { key });
            *key = key.filter(|key| own.split(' ').any(|own| own == *key) && !seen.contains(key));
            seen.extend(key.filter(|key| !matches!(*key, "abilities" | "ability_text")));
        }
        if kind == Kind::Table && !seen.contains(&"text") && !seen.contains(&"traits") {
            let mut spare =
                (0..titles.len()).filter(|at| keys[*at].is_none() && !titles[*at].is_empty());
            // A Cost or a Level is a detail of the result, not the result.
            let unknown = spare.clone().find(|at| key(&titles[*at]).is_none());
            let results = unknown
                .or(keys.iter().position(|key| *key == Some("name")))
                .or_else(|| spare.next())?;
            keys[results] = Some("text");
        }
        Some(Columns {
            kind,
            keys,
            titles,
            is_folded: kind == Kind::Table && titles.len() < header.cells.len(),
        })
    }

    /// For each column such as `Ability 1`, the column `Ability 1 Text`.
    pub fn ability_texts(&self) -> HashMap<usize, usize> {
        let (mut names, mut texts) = (HashMap::new(), HashMap::new());
        let numbered = |key| {
            let columns = self
                .titles
                .iter()
                .enumerate()
                .filter(move |(at, _)| self.key(*at) == Some(key));
            columns.map(|(at, title)| (title.replace(|c: char| !c.is_ascii_digit(), ""), at))
        };
        for (number, at) in numbered("abilities") {
            names
                .entry(number)
                .or_insert_with(VecDeque::new)
                .push_back(at);
        }
        for (number, at) in numbered("ability_text") {
            texts.extend(
                names
                    .get_mut(&number)
                    .and_then(VecDeque::pop_front)
                    .map(|name| (name, at)),
            );
        }
        texts
    }

    pub fn key(&self, at: usize) -> Option<&'static str> {
        self.keys.get(at).copied().flatten()
    }

    pub fn cell<'a>(&self, record: &'a Cells, key: &str) -> &'a str {
        record
            .filled()
            .find(|(at, _)| self.key(*at) == Some(key))
            .map_or("", |(_, cell)| cell)
    }

    pub fn title(&self, key: &str) -> &str {
        self.keys
            .iter()
            .position(|found| *found == Some(key))
            .and_then(|at| self.titles.get(at))
            .map_or("", String::as_str)
    }

    pub fn keep_unknown(&self, record: &Cells, draft: &mut Draft) {
        for (at, cell) in record.filled().filter(|(at, _)| self.key(*at).is_none()) {
            match self.titles.get(at).filter(|title| !title.is_empty()) {
                Some(title) => draft
                    .notes
                    .add(Weight::Aside, record.line, quoted(title), cell),
                None => draft.notes.doubt(
                    record.line,
                    format!(
                        "column {} has no header, so its cell is kept as a comment",
                        at + 1
                    ),
                    cell,
                ),
            }
        }
    }
}

/// How many columns of this row are understood, if it is a header.
pub fn known_headers(record: &Cells) -> usize {
    Columns::of(record).map_or(0, |columns| columns.keys.iter().flatten().count())
}

/// Whether it is just rolls and their results, so that it may belong to an ability.
pub fn is_plain_table(records: &[Cells]) -> bool {
    let is_row = |record: &Cells| {
        Roll::parse(&markdown::plain(&record.cells[0])).is_ok() && !record.cells[1].is_empty()
    };
    records.len() > 1
        && records.iter().all(|record| record.cells.len() == 2)
        && records[1..].iter().all(is_row)
        && key(&records[0].cells[1]).is_none_or(|key| {
            !matches!(key, "max" | "traits") || records[1].cells[1].starts_with('[')
        })
}
