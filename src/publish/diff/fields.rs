//! Compares two records of a data pack field by field, as the table of keys describes them.

use std::collections::{HashMap, HashSet};

use serde::Deserialize;
use serde_json::{Map, Value};

use super::FieldChange;
use crate::base::words::{capitalized, joined, singular};
use crate::compile::parse::keys::{Form, Key, Shape, ValueType};
use crate::compile::parse::kinds::hex_map::GRID;
use crate::compile::parse::written::ABILITY_TABLES;
use crate::game::model::adversary::Attempts;
use crate::game::model::table::Mention;
use crate::game::prose::rich::Rich;

/// A row's roll is typed where a key would be, so no key stands for these.
const ENDS_OF_ROLL: [&str; 2] = ["min", "max"];

/// With a shape, a field that no key fills is taken to follow from the others.
/// Without one, every field is compared as plain text.
pub fn compare(prefix: &str, shape: Option<&Shape>, old: &Value, new: &Value) -> Vec<FieldChange> {
    let removed = field_names(old).filter(|name| new.get(name).is_none());

    let mut changes = Vec::new();
    for name in field_names(new).chain(removed) {
        let (before, after) = (&old[name], &new[name]);
        if before == after {
            continue;
        }
        if name == ABILITY_TABLES {
            changes.extend(compare(prefix, shape, &before[0], &after[0]));
            continue;
        }
        let key = shape.and_then(|shape| shape.keys.iter().find(|key| key.field == name));
        if shape.is_some() && key.is_none() && !ENDS_OF_ROLL.contains(&name) {
            continue;
        }

        if shape.is_some_and(|shape| follows_from_cells(name, shape, old, new)) {
            continue;
        }

        let words = name.replace('_', " ");
        let field = if prefix.is_empty() {
            capitalized(&words)
        } else {
            format!("{prefix}: {words}")
        };
        changes.extend(compare_values(field, key, before, after));
    }
    changes
}

/// A row's text is made from its cells, so one change would be told twice.
fn follows_from_cells(name: &str, shape: &Shape, old: &Value, new: &Value) -> bool {
    let has_cells = |cells: &Key| old[cells.field].is_array() && new[cells.field].is_array();
    shape.shorthand().is_some_and(|text| text.field == name)
        && shape.list_shorthand().is_some_and(has_cells)
}

fn field_names(record: &Value) -> impl Iterator<Item = &str> {
    let names = record.as_object().into_iter().flat_map(Map::keys);
    names.map(String::as_str)
}

fn compare_values(field: String, key: Option<&Key>, old: &Value, new: &Value) -> Vec<FieldChange> {
    let shape = key.and_then(Key::shape);
    if old[0].is_object() || new[0].is_object() {
        return compare_parts(&field, shape, old, new);
    }
    if key.is_some_and(|key| key.name == GRID) {
        return super::grid::changes(&field, old, new);
    }
    if shape.is_some() && key.is_some_and(|key| key.form == Form::Map) {
        return compare_labelled(&field, shape, named(old), named(new));
    }
    let is_map = key.is_none_or(|key| key.form == Form::Map) && new.is_object();
    if shape.is_some() || is_map {
        return compare(&field, shape, old, new);
    }
    vec![FieldChange {
        field,
        old: shown(key, old),
        new: shown(key, new),
    }]
}

/// Matches abilities, rows and the like by what a reader calls them.
pub fn compare_parts(
    field: &str,
    shape: Option<&Shape>,
    old: &Value,
    new: &Value,
) -> Vec<FieldChange> {
    compare_labelled(field, shape, labelled(old), labelled(new))
}

fn compare_labelled(
    field: &str,
    shape: Option<&Shape>,
    before: Vec<(String, &Value)>,
    after: Vec<(String, &Value)>,
) -> Vec<FieldChange> {
    let singular = singular(field);
    let old_parts: HashMap<&String, &Value> =
        before.iter().map(|(label, part)| (label, *part)).collect();
    let kept: HashSet<&String> = after.iter().map(|(label, _)| label).collect();

    let mut changes = Vec::new();
    for (label, _) in &before {
        if !kept.contains(label) {
            changes.push(FieldChange {
                field: format!("{singular} {label}"),
                old: Some(String::new()),
                new: None,
            });
        }
    }
    for (label, part) in &after {
        let field = format!("{singular} {label}");
        match old_parts.get(label) {
            Some(old) => changes.extend(compare(&field, shape, old, part)),
            None => changes.push(FieldChange {
                field,
                old: None,
                new: Some(String::new()),
            }),
        }
    }

    let order = |parts: &[(String, &Value)]| joined(parts.iter().map(|(label, _)| label), ", ");
    if changes.is_empty() && order(&before) != order(&after) {
        changes.push(FieldChange {
            field: format!("{field}: order"),
            old: Some(order(&before)),
            new: Some(order(&after)),
        });
    }
    changes
}

/// Records that stand under keys of the author's own.
fn named(records: &Value) -> Vec<(String, &Value)> {
    let records = records.as_object().into_iter().flatten();
    records
        .map(|(name, record)| (format!("\"{name}\""), record))
        .collect()
}

fn labelled(list: &Value) -> Vec<(String, &Value)> {
    let mut repeats: HashMap<String, usize> = HashMap::new();
    let mut parts = Vec::new();
    for (at, part) in list.as_array().into_iter().flatten().enumerate() {
        let mut label = label(part).unwrap_or((at + 1).to_string());
        let count = repeats.entry(label.clone()).or_default();
        *count += 1;
        if *count > 1 {
            label = format!("{label} ({count})");
        }
        parts.push((label, part));
    }
    parts
}

fn label(part: &Value) -> Option<String> {
    if let Some(name) = part["trait"].as_str() {
        return Some(format!("[{name}]"));
    }
    if let Some(to) = part["to"].as_str() {
        return Some(format!("to {}", to.trim_start_matches('#')));
    }
    let mut names = ["at", "name", "title", "id"].into_iter();
    range(part).or_else(|| names.find_map(|field| part[field].as_str().map(String::from)))
}

/// A row's roll, or an adversary's Levels.
fn range(value: &Value) -> Option<String> {
    let (min, max) = (value.get("min")?, &value["max"]);
    Some(if value["open_max"] == true {
        format!("{min}+")
    } else if min == max {
        min.to_string()
    } else {
        format!("{min}–{max}")
    })
}

/// A value as a stat block prints it, unless it is absent.
fn shown(key: Option<&Key>, value: &Value) -> Option<String> {
    Some(match (key.map(|key| key.value), value) {
        (_, Value::Null) => return None,
        (_, Value::Array(items)) if items.is_empty() => return None,
        (_, Value::Array(cells)) if key.is_some_and(|key| key.is_shorthand) => {
            joined(cells.iter().filter_map(|cell| shown(key, cell)), " · ")
        }
        (_, Value::Array(items)) => joined(items.iter().filter_map(|item| shown(key, item)), ", "),
        (Some(ValueType::Prose), Value::String(text)) => Rich::from(text.clone()).to_plain(),
        (Some(ValueType::Levels), _) => range(value)?,
        (Some(ValueType::Attempts), _) => Attempts::deserialize(value).ok()?.to_string(),
        (_, Value::Number(number)) if key.is_some_and(|key| key.is_signed) => {
            format!("{:+}", number.as_i64()?)
        }
        (_, Value::String(text)) => text.clone(),
        (Some(ValueType::Percent), Value::Number(number)) => number.as_f64()?.to_string(),
        (Some(ValueType::Reference(_)), Value::Object(_)) => match Mention::deserialize(value) {
            Ok(Mention {
                label,
                level,
                class,
                ..
            }) => format!("{label} (L{level}-{})", class.letter())
                .trim_start()
                .into(),
            Err(_) => value["name"].as_str()?.into(),
        },
        _ => value.to_string(),
    })
}
