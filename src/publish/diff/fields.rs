//! Compares two entries field by field. It reads their JSON, so a new kind needs no code here.

use std::collections::{HashMap, HashSet};

use serde::Serialize;
use serde_json::{Map, Value};

use crate::base::words::{capitalized, joined};
use crate::game::prose::rich::Rich;

#[derive(Serialize)]
pub struct FieldChange {
    /// "Dread", or "Ability Sulk: text".
    pub field: String,
    /// Absent for something added.
    pub old: Option<String>,
    /// Absent for something removed.
    pub new: Option<String>,
}

/// Fields that follow from others.
const DERIVED: &[&str] = &[
    "weight",
    "adversaries",
    "from_srd",
    "srd_parts",
    "open_min",
    "open_max",
];
const PROSE: &[&str] = &[
    "text",
    "description",
    "vulnerabilities",
    "social",
    "combat",
    "defeat",
    "victory",
    "curse",
];

pub fn compare(old: &Value, new: &Value) -> Vec<FieldChange> {
    let mut changes = Vec::new();
    compare_fields("", old, new, &mut changes);
    changes
}

fn compare_fields(prefix: &str, old: &Value, new: &Value, changes: &mut Vec<FieldChange>) {
    let keys = |value: &'_ Value| {
        value
            .as_object()
            .into_iter()
            .flat_map(Map::keys)
            .cloned()
            .collect::<Vec<_>>()
    };
    let all = keys(new)
        .into_iter()
        .chain(keys(old).into_iter().filter(|key| new.get(key).is_none()));
    for key in all.filter(|key| !DERIVED.contains(&key.as_str()) && old[key] != new[key]) {
        let (before, after) = (&old[&key], &new[&key]);
        let name = key.replace('_', " ");
        let field = if prefix.is_empty() {
            capitalized(&name)
        } else {
            format!("{prefix}: {name}")
        };
        let has_parts = |list: &Value| list.get(0).is_some_and(Value::is_object);
        match key.as_str() {
            "courage" if after.is_array() => {}
            "tables" if has_parts(before) || has_parts(after) => {
                compare_fields(prefix, &before[0], &after[0], changes)
            }
            _ if has_parts(before) || has_parts(after) => {
                compare_parts(&field, before, after, changes)
            }
            _ if [before, after]
                .iter()
                .any(|value| value.is_object() && shown(&key, value).is_none()) =>
            {
                compare_fields(&field, before, after, changes)
            }
            _ => changes.push(FieldChange {
                field,
                old: shown(&key, before),
                new: shown(&key, after),
            }),
        }
    }
}

/// Matches abilities, rows and the like by what a reader calls them.
fn compare_parts(field: &str, old: &Value, new: &Value, changes: &mut Vec<FieldChange>) {
    let singular = field.strip_suffix("ies").map_or_else(
        || field.trim_end_matches('s').to_owned(),
        |stem| format!("{stem}y"),
    );
    let (before, after) = (labelled(old), labelled(new));
    let old_parts: HashMap<&String, &Value> =
        before.iter().map(|(label, part)| (label, *part)).collect();
    let kept: HashSet<&String> = after.iter().map(|(label, _)| label).collect();
    let whole = |label: &str, old: bool| FieldChange {
        field: format!("{singular} {label}"),
        old: old.then(String::new),
        new: (!old).then(String::new),
    };
    let first = changes.len();
    changes.extend(
        before
            .iter()
            .filter(|(label, _)| !kept.contains(label))
            .map(|(label, _)| whole(label, true)),
    );
    for (label, part) in &after {
        match old_parts.get(label) {
            Some(old) => compare_fields(&format!("{singular} {label}"), old, part, changes),
            None => changes.push(whole(label, false)),
        }
    }
    let order = |parts: &[(String, &Value)]| joined(parts.iter().map(|(label, _)| label), ", ");
    if changes.len() == first && order(&before) != order(&after) {
        changes.push(FieldChange {
            field: format!("{field}: order"),
            old: Some(order(&before)),
            new: Some(order(&after)),
        });
    }
}

fn labelled(list: &Value) -> Vec<(String, &Value)> {
    let mut repeats: HashMap<String, usize> = HashMap::new();
    let label = |(at, part): (usize, &Value)| {
        let name = || {
            ["name", "title", "id"]
                .iter()
                .find_map(|key| part[key].as_str().map(String::from))
        };
        let roll = || shown("roll", part);
        let label = part["trait"]
            .as_str()
            .map(|name| format!("[{name}]"))
            .or_else(roll)
            .or_else(name)
            .unwrap_or((at + 1).to_string());
        let count = *repeats
            .entry(label.clone())
            .and_modify(|count| *count += 1)
            .or_insert(1);
        if count > 1 {
            format!("{label} ({count})")
        } else {
            label
        }
    };
    let parts = list.as_array().map_or(&[][..], Vec::as_slice);
    parts.iter().enumerate().map(label).zip(parts).collect()
}

/// A value as a stat block prints it, unless it is absent or has fields of its own.
fn shown(key: &str, value: &Value) -> Option<String> {
    Some(match value {
        Value::Null => return None,
        Value::Number(number) if ["attack", "defense"].contains(&key) => {
            format!("{:+}", number.as_i64()?)
        }
        Value::String(text) if PROSE.contains(&key) => Rich::from(text.clone()).to_plain(),
        Value::String(text) => text.clone(),
        Value::Array(items) if items.is_empty() => return None,
        Value::Array(items) => joined(items.iter().filter_map(|item| shown(key, item)), ", "),
        Value::Object(fields) => match (fields.get("min"), fields.get("attempts")) {
            (Some(min), _) if value["open_max"] == true => format!("{min}+"),
            (Some(min), _) if *min == value["max"] => min.to_string(),
            (Some(min), _) => format!("{min}–{}", value["max"]),
            (_, Some(attempts)) => {
                format!(
                    "{attempts}{}",
                    if value["disadvantage"] == true {
                        " (D)"
                    } else {
                        ""
                    }
                )
            }
            _ => return None,
        },
        other => other.to_string(),
    })
}
