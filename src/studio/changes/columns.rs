//! Keeps the cells of a table's rows in step with its columns.

use serde_json::{Value, json};

use super::draft::Draft;
use crate::author::edit::Step;
use crate::studio::messages::{Change, Place};
use crate::studio::rows::{CELLS, COLUMNS, ROWS, TEXT, TableSource};
use crate::studio::workspace::Refusable;

/// What a change does to the columns of a table.
pub struct Rearrangement {
    /// The table or the ability.
    owner: Place,
    /// For each column that it then has, which it was before.
    sources: Vec<Option<usize>>,
}

impl Rearrangement {
    /// Nothing for a change that leaves every cell where it is.
    pub fn by(change: &Change, draft: &Draft<'_>) -> Refusable<Option<Rearrangement>> {
        let (Change::Set { place, .. }
        | Change::Insert { list: place, .. }
        | Change::Duplicate { place }
        | Change::Remove { place }
        | Change::Move { place, .. }) = change
        else {
            return Ok(None);
        };
        let list = match place.index() {
            Some(_) => place.parent(),
            None => place.clone(),
        };
        let owner = list.parent();
        if list.path.last() != Some(&Step::from(COLUMNS)) || !owner.child(ROWS).is_rows() {
            return Ok(None);
        }

        let table = draft.value(&owner)?;
        let old = TableSource::new(&table).columns;
        let mut sources: Vec<Option<usize>> = (0..old.len()).map(Some).collect();
        match (change, place.index().filter(|at| *at < old.len())) {
            (Change::Insert { index, values, .. }, _) => {
                let at = index.unwrap_or(old.len()).min(old.len());
                sources.splice(at..at, vec![None; values.len()]);
            }
            (Change::Duplicate { .. }, Some(at)) => sources.insert(at, Some(at)),
            (Change::Remove { .. }, Some(at)) => drop(sources.remove(at)),
            (Change::Remove { .. }, None) => sources.clear(),
            (Change::Move { to, .. }, Some(at)) => {
                let moved = sources.remove(at);
                sources.insert(to.index().unwrap_or(at).min(sources.len()), moved);
            }
            (Change::Set { value, .. }, None) if place.index().is_none() => {
                sources = matched(&old, value.as_array().map_or(&[], Vec::as_slice));
            }
            (Change::Set { .. }, None) => sources.push(None),
            _ => return Ok(None),
        }
        // What a plain table said becomes its first column.
        if let ([], Some(first)) = (&old[..], sources.first_mut()) {
            *first = Some(0);
        }
        Ok(Some(Rearrangement { owner, sources }))
    }

    /// When the last column goes, what the rows said stays as their text.
    pub fn move_cells(&self, draft: &mut Draft<'_>) -> Refusable<()> {
        let table = draft.value(&self.owner)?;
        for (at, row) in TableSource::new(&table).rows.into_iter().enumerate() {
            let old = cells(row);
            let cell = |source: &Option<usize>| source.and_then(|at| old.get(at).cloned());
            let new = self
                .sources
                .iter()
                .map(|source| cell(source).unwrap_or(json!("")));
            let content = match self.sources.len() {
                0 => as_text(&old),
                _ => new.collect(),
            };
            draft.set(&self.owner.child(ROWS).child(at), saying(row, content))?;
        }
        if self.sources.is_empty() {
            draft.set(&self.owner.child("roll_each"), Value::Null)?;
        }
        Ok(())
    }
}

/// A title stands for the column that had it, or else renames the one in its place.
fn matched(old: &[&Value], new: &[Value]) -> Vec<Option<usize>> {
    let source = |(at, title): (usize, &Value)| {
        let is_in_place = old.get(at) == Some(&title);
        let is_renamed = old.get(at).is_some_and(|was| !new.contains(was));
        let elsewhere = old.iter().position(|was| *was == title);
        match elsewhere {
            Some(was) if !is_in_place => Some(was),
            _ => (is_in_place || is_renamed).then_some(at),
        }
    };
    new.iter().enumerate().map(source).collect()
}

/// A new row, with a cell for each of a table's columns.
pub fn fitted(row: Value, columns: usize) -> Value {
    let mut cells = cells(&row);
    if columns == 0 || cells.len() >= columns && row.is_array() {
        return row;
    }
    cells.resize(columns.max(cells.len()), json!(""));
    saying(&row, cells.into())
}

/// A row that is only text has one.
fn cells(row: &Value) -> Vec<Value> {
    let content = row.get(CELLS).or(row.get(TEXT)).unwrap_or(row);
    match content {
        Value::Array(cells) => cells.clone(),
        Value::Object(_) | Value::Null => Vec::new(),
        text => vec![text.clone()],
    }
}

fn as_text(cells: &[Value]) -> Value {
    let text = |cell: &Value| cell.as_str().map_or(cell.to_string(), String::from);
    let texts: Vec<String> = cells
        .iter()
        .map(text)
        .filter(|text| !text.is_empty())
        .collect();
    texts.join(" · ").into()
}

/// The row with other cells, or with a text in their place.
fn saying(row: &Value, content: Value) -> Value {
    let Value::Object(keys) = row else {
        return content;
    };
    let mut keys = keys.clone();
    keys.retain(|key, _| key != CELLS && key != TEXT);
    if keys.is_empty() {
        return content;
    }
    let key = if content.is_array() { CELLS } else { TEXT };
    keys.insert(key.into(), content);
    keys.into()
}
