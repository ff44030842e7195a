//! Resolved values, spelt as an author would write them. It is what a key that is left out means.

use serde_json::{Map, Value};

use super::keys::{Key, Shape, ValueType, WordList};
use super::kinds::shape_of;
use crate::base::words::capitalized;
use crate::game::model::Entry;

/// The field in which a data pack holds the keys that give an ability a table.
pub const ABILITY_TABLES: &str = "tables";

/// The entry's value for each key of its kind, be it its own, inherited or a default.
/// A reference is a full id, prose is the data pack's Markdown, and rows are a list.
pub fn all_written(entry: Entry<'_>) -> Map<String, Value> {
    let shape = shape_of(entry.kind());
    let mut record = serde_json::to_value(entry).unwrap_or_default();

    // A data pack holds no paths.
    for key in shape.keys {
        if let ValueType::File(_) = key.value {
            record[key.field] = entry.head().image.clone().into();
        }
    }
    respelt_record(shape, &record)
}

/// The same, for one key.
pub fn as_written(entry: Entry<'_>, key: &Key) -> Option<Value> {
    all_written(entry).remove(key.name)
}

fn respelt_record(shape: &Shape, record: &Value) -> Map<String, Value> {
    let mut values = Map::new();
    for key in shape.keys {
        if let Some(value) = respelt(key, stored(record, key)) {
            values.insert(key.name.into(), value);
        }
    }
    // A row's text is made from its cells.
    if let (Some(cells), Some(text)) = (shape.list_shorthand(), shape.shorthand())
        && values.contains_key(cells.name)
    {
        values.shift_remove(text.name);
    }
    values
}

/// The key's field in a record of the data pack, or null.
fn stored<'a>(record: &'a Value, key: &Key) -> &'a Value {
    record
        .get(key.field)
        .unwrap_or(&record[ABILITY_TABLES][0][key.field])
}

/// `None` for a value that says nothing.
pub fn respelt(key: &Key, stored: &Value) -> Option<Value> {
    Some(match (key.value, stored) {
        (_, Value::Null) => return None,
        (_, Value::Array(items)) if items.is_empty() => return None,
        (_, Value::String(text)) if text.is_empty() => return None,
        // An empty cell keeps its place.
        (_, Value::Array(_)) if key.is_shorthand => stored.clone(),
        (_, Value::Array(items)) => items.iter().filter_map(|item| respelt(key, item)).collect(),
        (ValueType::Record(shape), _) => respelt_record(shape, stored).into(),
        (ValueType::Levels, _) if stored["min"] == stored["max"] => stored["min"].clone(),
        (ValueType::Levels, _) => format!("{}-{}", stored["min"], stored["max"]).into(),
        (ValueType::Attempts, _) if stored["disadvantage"] == true => {
            format!("{} (D)", stored["attempts"]).into()
        }
        (ValueType::Attempts, _) => stored["attempts"].clone(),
        // Equipment is typed as a line, and stored as its parts.
        (ValueType::Line, Value::Object(_)) if stored["slots"].is_null() => stored["name"].clone(),
        (ValueType::Line, Value::Object(_)) => {
            format!("{} ({})", stored["name"].as_str()?, stored["slots"]).into()
        }
        (ValueType::Keyword(choices), Value::String(word)) => (choices.find)(word)?.into(),
        (ValueType::Word(list), Value::String(word)) if list != WordList::Traits => {
            capitalized(word).into()
        }
        _ => stored.clone(),
    })
}
