//! A table's rows, where each has its roll for a key.

use std::collections::{HashMap, HashSet};

use serde_json::Value;

use super::clipping::Clipping;
use super::layout::{Layout, Member, Syntax};
use super::path::{EditError, Edited, Step, child};
use super::spelling::Phrase;
use super::{keys, members, spelling};
use crate::game::value::range::Roll;

/// The keys of a table, in the order of the file.
pub fn keys_in(layout: &Layout, table: &[Step]) -> Vec<String> {
    let (run, places) = layout.parts(table);
    let mut seen = HashSet::new();
    let keys = places
        .into_iter()
        .filter_map(|at| run.members[at].path[table.len()].key());
    keys.filter(|key| seen.insert(*key))
        .map(String::from)
        .collect()
}

pub fn renumber(layout: &Layout, rows: &[Step], rolls: &[&str]) -> Edited {
    let mut seen = HashSet::new();
    if let Some(twice) = rolls.iter().find(|roll| !seen.insert(**roll)) {
        return Err(EditError::Taken(child(rows, *twice)));
    }

    match (layout.get(rows), layout.inline(rows)) {
        (None, _) => Err(EditError::Missing(rows.to_vec())),
        (Some(Value::Object(old)), _) if old.len() == rolls.len() => {
            let pairs = keys_in(layout, rows).into_iter().zip(rolls.iter().copied());
            let new_rolls: HashMap<String, &str> = pairs.collect();
            keys::rename(layout, rows, |old| new_rolls.get(old).copied())
        }
        (Some(Value::Array(old)), Some(list)) if old.len() == rolls.len() => {
            key_list(layout, list, rolls)
        }
        (Some(Value::Array(old)), None) if old.len() == rolls.len() => {
            let old = (0..old.len()).map(Step::Index);
            respell(layout, rows, old.zip(rolls.iter().copied()).collect())
        }
        _ => Err(EditError::Unfit(rows.to_vec())),
    }
}

/// Turns `rows = [...]` into keyed rows in its place.
fn key_list(layout: &Layout, list: &Member, rolls: &[&str]) -> Edited {
    let mut rows: Vec<Phrase> = Vec::new();
    let mut from = list.value.start;
    for row in &list.inner {
        let mut phrase = members::phrase_of(layout, row, layout.text[row.value.clone()].into());
        // A comment that is no row's own stays between the same two.
        phrase.above = layout.comments(from..row.core.start);
        rows.push(phrase);
        from = row.beside.end;
    }
    let Some(last) = rows.last_mut() else {
        return layout.spliced(Vec::new());
    };
    last.above.extend(layout.comments(from..list.value.end));

    let rows = rows.into_iter().zip(rolls.iter().copied()).collect();
    if layout.find(&list.path).0.holder.is_some() {
        let braced = spelling::braced(&keyed(&list.path, list.path.len(), rows));
        return layout.spliced(vec![(list.value.clone(), braced)]);
    }

    let mut rows = keyed(&list.path, list.depth, rows);
    rows[0].above.extend(layout.comments(list.beside.clone()));
    let indent = layout.indent(list);
    let lines = rows.iter().map(|row| row.lines(&indent, "")).collect();
    layout.spliced(vec![(list.above.end..list.whole().end, lines)])
}

fn keyed(path: &[Step], depth: usize, rows: Vec<(Phrase, &str)>) -> Vec<Phrase> {
    let pair = |(row, roll): (Phrase, &str)| {
        let key = spelling::dotted(&child(&path[depth..], roll));
        Phrase {
            core: format!("{key} = {}", row.core),
            ..row
        }
    };
    rows.into_iter().map(pair).collect()
}

/// Writes rows that have headers or dotted keys again, as one pair each.
fn respell(layout: &Layout, path: &[Step], rolls: Vec<(Step, &str)>) -> Edited {
    let mut rows = Vec::new();
    for (old, roll) in &rolls {
        let row = child(path, old.clone());
        let value = layout.get(&row).ok_or(EditError::Missing(row.clone()))?;
        rows.push((Clipping::of(layout, &row, value).phrase(&row), *roll));
    }

    // Rows go one by one, so that each takes its comments, and a header above them all stays.
    let mut text = layout.spliced(Vec::new())?;
    for (old, _) in rolls.iter().rev() {
        text = keys::remove(&Layout::read(&text)?, &child(path, old.clone()))?;
    }
    let rest = keys::with_table(Layout::read(&text)?, &path[..path.len() - 1])?;

    let is_in_brackets = rest.parts(&path[..path.len() - 1]).0.holder.is_some();
    let braced = || spelling::braced(&keyed(path, path.len(), rows.clone()));
    if let Some(emptied) = rest.inline(path) {
        return rest.spliced(vec![(emptied.value.clone(), braced())]);
    }
    if is_in_brackets {
        return keys::add_pairs(&rest, path, |depth| {
            let key = spelling::dotted(&path[depth..]);
            vec![Phrase::plain(format!("{key} = {}", braced()))]
        });
    }
    let new = match rest.get(path) {
        Some(_) => child(path, rolls[0].1),
        None => path.to_vec(),
    };
    keys::add_pairs(&rest, &new, |depth| keyed(path, depth, rows.clone()))
}

/// The file with each of these keyed rows as one pair, which can stand before or after any other.
fn as_pairs(layout: Layout, rows: &[Step]) -> Edited<Layout> {
    let (run, places) = layout.parts(rows);
    let is_pair =
        |member: &Member| member.syntax == Syntax::Pair && member.path.len() == rows.len() + 1;
    if places.into_iter().all(|at| is_pair(&run.members[at])) {
        return Ok(layout);
    }

    let rolls = keys_in(&layout, rows);
    let same = rolls.iter().map(|roll| (Step::from(&**roll), &**roll));
    Layout::read(&respell(&layout, rows, same.collect())?)
}

/// Puts a row at a place among keyed rows. If its own roll is taken, it gets one past all others.
pub fn paste(layout: Layout, rows: &[Step], index: usize, row: &Clipping) -> Edited {
    let layout = as_pairs(layout, rows)?;
    let taken = keys_in(&layout, rows);
    let roll = match &row.key {
        Some(own) if !taken.contains(own) => own.clone(),
        _ => {
            let rolls = taken.iter().filter_map(|roll| Roll::parse(roll).ok());
            (rolls.map(|roll| roll.max).max().unwrap_or(0) + 1).to_string()
        }
    };

    let path = child(rows, &*roll);
    let spell = |depth| keyed(rows, depth, vec![(row.phrase(&path), &roll)]);
    let (run, places) = layout.parts(rows);
    let Some(first) = places.first() else {
        return keys::add_pairs(&layout, &path, spell);
    };
    let new = &spell(run.members[*first].depth)[0];
    layout.spliced(match index.checked_sub(1) {
        Some(previous) => members::insert_after(&layout, run, places[previous], new),
        None => members::insert_before(&layout, run, *first, new),
    })
}
