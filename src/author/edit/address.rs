//! From a caller's path to the place that it means in one file.

use serde_json::Value;

use super::declared::{is_rows, list_shorthand};
use super::layout::Layout;
use super::path::{EditError, Edited, Step, child};
use super::rows;
use crate::game::value::range::Roll;

/// A path in the file's own terms: a keyed row by its roll as it is typed there, and a value that
/// stands for a list of one, or a list that stands for a row, without the step that leads into it.
pub fn resolved(layout: &Layout, path: &[Step]) -> Vec<Step> {
    let mut result: Vec<Step> = Vec::new();
    for step in path {
        match (layout.get(&result), step) {
            (Some(rows @ Value::Object(_)), _)
                if is_rows(&result) && step.follow(rows).is_none() =>
            {
                let rolls = rows::keys_in(layout, &result);
                let typed = match step {
                    Step::Index(index) => rolls.get(*index),
                    Step::Key(key) => rolls.iter().find(|typed| is_same_roll(typed, key)),
                };
                result.push(typed.map_or(step.clone(), |typed| Step::from(&**typed)));
            }
            (Some(one), Step::Index(0)) if !one.is_array() && !result.is_empty() => {}
            (Some(Value::Array(_)), Step::Key(key)) if list_shorthand(&result) == Some(key) => {}
            _ => result.push(step.clone()),
        }
    }
    result
}

fn is_same_roll(one: &str, other: &str) -> bool {
    Roll::parse(one).is_ok_and(|roll| Roll::parse(other) == Ok(roll))
}

/// The list that an element is in, and its index there.
pub fn position(layout: &Layout, path: &[Step]) -> Edited<(Vec<Step>, usize)> {
    let missing = || EditError::Missing(path.to_vec());
    let (last, list) = path.split_last().ok_or_else(missing)?;
    let (list, path) = (resolved(layout, list), resolved(layout, path));
    layout.get(&path).ok_or_else(missing)?;

    let index = match last {
        Step::Index(index) => Some(*index),
        Step::Key(_) if is_rows(&list) => {
            let rolls = rows::keys_in(layout, &list);
            rolls.iter().position(|roll| child(&list, &**roll) == path)
        }
        Step::Key(_) => None,
    };
    let index = index.ok_or(EditError::Unfit(path))?;
    Ok((list, index))
}

pub fn length(layout: &Layout, list: &[Step]) -> usize {
    match layout.get(list) {
        None => 0,
        Some(Value::Array(elements)) => elements.len(),
        Some(Value::Object(rows)) if is_rows(list) => rows.len(),
        Some(_) => 1,
    }
}
