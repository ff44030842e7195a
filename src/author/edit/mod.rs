//! Edits TOML. Each function takes a file's text and returns its new text.
//!
//! A value is addressed by its [`Step`]s, be it spelt with headers, dotted keys or brackets.
//! Every byte that an edit is not about stays as it was. A member's own comments are those on the
//! lines right above it and the one beside it.

mod address;
mod clipping;
pub(super) mod declared;
pub mod grid;
mod keys;
pub mod layout;
mod members;
mod path;
mod rows;
pub(super) mod sections;
mod spelling;
#[cfg(test)]
mod tests;

use serde_json::{Map, Value, json};

use address::{length, position, resolved};
pub use clipping::Clipping;
pub use declared::list_shorthand;
use declared::{is_row, is_rows, shorthand};
use layout::Layout;
pub use path::{EditError, Edited, Step, child};
use spelling::Phrase;

/// What a file holds, as that is written.
pub fn read(text: &str) -> Edited<Value> {
    Ok(Layout::read(text)?.value)
}

/// Makes any missing parents, and removes the key for a null. Of a table or a list, only the parts
/// that differ are written.
pub fn set(text: &str, path: &[Step], value: &Value) -> Edited {
    if value.is_null() {
        return remove(text, path);
    }
    let layout = Layout::read(text)?;
    let path = resolved(&layout, path);

    let known = (0..=path.len()).rfind(|steps| layout.get(&path[..*steps]).is_some());
    let (there, new) = path.split_at(known.unwrap_or_default());
    let old = layout.get(there).unwrap_or(&Value::Null);
    match (old, new) {
        (_, []) => change(text, &layout, there, old, value),
        (Value::Object(_), [Step::Key(_), below @ ..]) => {
            let value = nested(below, value).ok_or(EditError::Missing(path.clone()))?;
            keys::add(&layout, &path[..=there.len()], &value)
        }
        (Value::String(_), [Step::Key(key)]) if shorthand(there) == Some(key) => {
            set(text, there, value)
        }
        (Value::String(_), [Step::Key(_), ..]) if let Some(key) = shorthand(there) => {
            let record = wrapped(&layout, there, &format!("{{ {key} = "), " }")?;
            set(&record, &path, value)
        }
        (Value::Array(_), [Step::Key(_), ..]) if let Some(key) = list_shorthand(there) => {
            let record = wrapped(&layout, there, &format!("{{ {key} = "), " }")?;
            set(&record, &path, value)
        }
        (_, [Step::Index(index), below @ ..]) => {
            let value = nested(below, value).ok_or(EditError::Missing(path.clone()))?;
            insert(text, &child(there, *index), &value)
        }
        _ => Err(EditError::Unfit(there.to_vec())),
    }
}

/// An element or a row takes its comments along, and a plain key leaves them. A key that is not
/// there is no error.
pub fn remove(text: &str, path: &[Step]) -> Edited {
    let layout = Layout::read(text)?;
    let is_all_cells = matches!(
        path.split_last(),
        Some((Step::Key(key), row)) if list_shorthand(row) == Some(key)
    );
    let path = resolved(&layout, path);
    match (layout.get(&path), path.split_last()) {
        (_, None) => Err(EditError::Unfit(path)),
        (Some(_), _) if is_all_cells && is_row(&path) => set(text, &path, &"".into()),
        (Some(_), _) => keys::remove(&layout, &path),
        (None, Some((Step::Index(_), _))) => Err(EditError::Missing(path)),
        (None, Some((Step::Key(key), row))) => {
            if shorthand(row) == Some(key) && layout.get(row).is_some_and(Value::is_string) {
                return set(text, row, &"".into());
            }
            Ok(text.into())
        }
    }
}

/// Gives a key, such as a row's roll, another name in its place.
pub fn rename_key(text: &str, path: &[Step], name: &str) -> Edited {
    let layout = Layout::read(text)?;
    let path = resolved(&layout, path);
    let (Some(_), Some((Step::Key(old), table))) = (layout.get(&path), path.split_last()) else {
        return Err(EditError::Missing(path));
    };

    let new = child(table, name);
    if new != path && layout.get(&new).is_some() {
        return Err(EditError::Taken(new));
    }
    keys::rename(&layout, table, |key| (key == old).then_some(name))
}

/// Gives each row a roll, in the order of the file. A plain list becomes keyed rows.
pub fn renumber(text: &str, rows: &[Step], rolls: &[&str]) -> Edited {
    let layout = Layout::read(text)?;
    rows::renumber(&layout, &resolved(&layout, rows), rolls)
}

/// Adds an element so that it has the index that ends `path`. See [`paste`].
pub fn insert(text: &str, path: &[Step], value: &Value) -> Edited {
    paste(text, path, &Clipping::new(value.clone()))
}

/// Puts a copy of an element right after it.
pub fn duplicate(text: &str, path: &[Step]) -> Edited {
    let (list, index) = position(&Layout::read(text)?, path)?;
    paste(text, &child(&list, index + 1), &copy(text, path)?)
}

/// Moves an element within its list, so that it has the index `to`. A keyed row keeps its roll.
pub fn move_to(text: &str, path: &[Step], to: usize) -> Edited {
    let layout = Layout::read(text)?;
    let (list, from) = position(&layout, path)?;
    if to >= length(&layout, &list) {
        return Err(EditError::Missing(child(&list, to)));
    }
    if from == to {
        return Ok(text.into());
    }

    let (rest, clipping) = cut(text, path)?;
    paste(&rest, &child(&list, to), &clipping)
}

pub fn copy(text: &str, path: &[Step]) -> Edited<Clipping> {
    let layout = Layout::read(text)?;
    let path = resolved(&layout, path);
    match layout.get(&path) {
        Some(value) if !path.is_empty() => Ok(Clipping::of(&layout, &path, value)),
        _ => Err(EditError::Missing(path)),
    }
}

/// The text without an element, and that element, to [`paste`] in this file or another.
pub fn cut(text: &str, path: &[Step]) -> Edited<(String, Clipping)> {
    let clipping = copy(text, path)?;
    Ok((remove(text, path)?, clipping))
}

/// Adds an element so that it has the index that ends `path`, in a list that need not exist yet.
/// Among keyed rows, one without a free roll of its own gets the next, until they are renumbered.
pub fn paste(text: &str, path: &[Step], clipping: &Clipping) -> Edited {
    let layout = Layout::read(text)?;
    let Some((&Step::Index(index), list @ [.., _])) = path.split_last() else {
        return Err(EditError::Unfit(path.to_vec()));
    };
    let list = resolved(&layout, list);
    if index > length(&layout, &list) {
        return Err(EditError::Missing(path.to_vec()));
    }

    let path = child(&list, index);
    match (layout.get(&list), layout.inline(&list)) {
        (None, _) => start_list(text, &layout, &list, clipping),
        (Some(Value::Object(_)), _) if is_rows(&list) => {
            rows::paste(layout, &list, index, clipping)
        }
        (Some(Value::Array(_)), Some(holder)) => {
            let (run, new) = (holder.run(), clipping.phrase(&path));
            layout.spliced(match index.checked_sub(1) {
                Some(previous) => members::insert_after(&layout, run, previous, &new),
                None if !run.members.is_empty() => members::insert_before(&layout, run, 0, &new),
                None => members::insert_first(&layout, holder, &new, is_tall(&list, &new)),
            })
        }
        (Some(Value::Array(_)), None) => paste_sections(&layout, &list, index, clipping),
        // One value without brackets is a list of one.
        (Some(_), _) => paste(&wrapped(&layout, &list, "[", "]")?, &path, clipping),
    }
}

fn start_list(text: &str, layout: &Layout, list: &[Step], clipping: &Clipping) -> Edited {
    let first = child(list, 0);
    if spelling::takes_headers(list, &json!([clipping.value]))
        && let Some(end) = keys::end_of_sections(layout, &list[..list.len() - 1])
    {
        let new = sections::insert(layout, end, &clipping.sections(&first));
        return layout.spliced(vec![new]);
    }
    let is_keyed = is_rows(list) && clipping.key.is_some();
    let empty = if is_keyed { json!({}) } else { json!([]) };
    paste(&set(text, list, &empty)?, &first, clipping)
}

fn paste_sections(layout: &Layout, list: &[Step], index: usize, clipping: &Clipping) -> Edited {
    let mut clipping = clipping.clone();
    if clipping.value.is_string()
        && let Some(key) = shorthand(&child(list, index))
    {
        clipping.value = json!({ key: clipping.value });
    }
    if clipping.value.is_array()
        && let Some(key) = list_shorthand(&child(list, index))
    {
        clipping.value = json!({ key: clipping.value });
    }
    if !clipping.value.is_object() {
        return Err(EditError::Unfit(list.to_vec()));
    }

    let neighbour = sections::ranges(layout, &child(list, index.saturating_sub(1)));
    let offset = match index {
        0 => neighbour[0].start,
        _ => neighbour[neighbour.len() - 1].end,
    };
    let new = clipping.sections(&child(list, index));
    layout.spliced(vec![sections::insert(layout, offset, &new)])
}

fn is_tall(list: &[Step], element: &Phrase) -> bool {
    is_rows(list) || element.core.starts_with('{')
}

fn change(text: &str, layout: &Layout, path: &[Step], old: &Value, new: &Value) -> Edited {
    match (old, new) {
        _ if old == new => Ok(text.into()),
        (Value::Object(old), Value::Object(new)) if !old.is_empty() && !new.is_empty() => {
            change_keys(text.into(), path, old, new)
        }
        (Value::Array(old), Value::Array(new)) if !old.is_empty() && !new.is_empty() => {
            change_elements(text.into(), path, old, new)
        }
        _ => keys::replace(layout, path, new),
    }
}

fn change_keys(
    mut text: String,
    table: &[Step],
    old: &Map<String, Value>,
    new: &Map<String, Value>,
) -> Edited {
    for (key, value) in new {
        if old.get(key) != Some(value) {
            text = set_exactly(&text, &child(table, &**key), value)?;
        }
    }
    for key in old.keys().filter(|key| !new.contains_key(*key)) {
        text = remove(&text, &child(table, &**key))?;
    }
    Ok(text)
}

/// Like [`set`], but `1-2` is not taken for a `1–2` that is about to go.
fn set_exactly(text: &str, path: &[Step], value: &Value) -> Edited {
    let layout = Layout::read(text)?;
    if is_row(path) && layout.get(path).is_none() && !value.is_null() {
        return keys::add(&layout, path, value);
    }
    set(text, path, value)
}

/// The elements that both lists start and end with are left alone.
fn change_elements(mut text: String, list: &[Step], old: &[Value], new: &[Value]) -> Edited {
    let is_same = |(old, new): &(&Value, &Value)| old == new;
    let start = old.iter().zip(new).take_while(is_same).count();
    let (old, new) = (&old[start..], &new[start..]);
    let pairs = old.iter().rev().zip(new.iter().rev());
    let end = pairs.take_while(is_same).count();
    let (old, new) = (&old[..old.len() - end], &new[..new.len() - end]);

    for (at, value) in new.iter().enumerate() {
        let path = child(list, start + at);
        match old.get(at) {
            Some(same) if same == value => {}
            Some(_) => text = set(&text, &path, value)?,
            None => text = insert(&text, &path, value)?,
        }
    }
    for at in (new.len()..old.len()).rev() {
        text = remove(&text, &child(list, start + at))?;
    }
    Ok(text)
}

/// `value` inside the parents that `path` names. A new list has only a first element.
fn nested(path: &[Step], value: &Value) -> Option<Value> {
    match path.split_first() {
        None => Some(value.clone()),
        Some((Step::Key(key), rest)) => Some(json!({ key: nested(rest, value)? })),
        Some((Step::Index(0), rest)) => Some(json!([nested(rest, value)?])),
        Some((Step::Index(_), _)) => None,
    }
}

fn wrapped(layout: &Layout, path: &[Step], before: &str, after: &str) -> Edited {
    let member = layout.inline(path).ok_or(EditError::Unfit(path.to_vec()))?;
    layout.spliced(vec![
        members::insertion(member.value.start, before.into()),
        members::insertion(member.value.end, after.into()),
    ])
}
