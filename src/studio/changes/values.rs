//! Writes what was entered in a field.

use serde_json::{Map, Value};

use super::draft::Draft;
use crate::author::edit::{self, Step};
use crate::compile::parse::keys::{Choices, Form, Key, Need, Shape, ValueType};
use crate::compile::parse::kinds::adversary::ANY;
use crate::game::value::parse_number;
use crate::game::value::range::Roll;
use crate::studio::describe::{NO, YES};
use crate::studio::messages::Place;
use crate::studio::rows::TableSource;
use crate::studio::workspace::Refusable;

/// The step that stands for a row's roll.
const ROLL: &str = "roll";

pub fn set(draft: &mut Draft<'_>, place: &Place, value: Value) -> Refusable<()> {
    let record = place.parent();
    if place.path.last() == Some(&Step::from(ROLL))
        && record.parent().is_rows()
        && let Some(index) = record.index()
    {
        return set_roll(draft, &record.parent(), index, &value);
    }

    let key = place.key().ok_or("That field does not exist.")?;
    let mut value = spelt(key, value);
    if let (ValueType::Keyword(choices), Value::Array(words)) = (key.value, &mut value) {
        settle_any(choices, &draft.value(place)?, words);
    }
    if place.index().is_some() || !is_empty(key, &value) {
        return draft.set(place, value);
    }
    clear(draft, place)
}

/// Of "Any" and particular words, the one that was chosen last stays.
fn settle_any(choices: Choices, old: &Value, words: &mut Vec<Value>) {
    let is_any = |word: &Value| word.as_str().and_then(choices.find) == Some(ANY);
    if words.len() < 2 || !words.iter().any(is_any) {
        return;
    }
    let was_any = is_any(old) || old.as_array().is_some_and(|old| old.iter().any(is_any));
    words.retain(|word| is_any(word) != was_any);
}

/// Takes a key away, and with its last key a record that may be left out.
pub fn clear(draft: &mut Draft<'_>, place: &Place) -> Refusable<()> {
    draft.edit(&place.file, |text| edit::remove(text, &place.path))?;

    let record = place.parent();
    let is_optional = record.key().is_some_and(|key| key.need == Need::Optional);
    if is_optional && record.index().is_none() {
        let rest = draft.value(&record)?;
        if rest.as_object().is_some_and(Map::is_empty) {
            return clear(draft, &record);
        }
    }
    Ok(())
}

/// A value as an author would type it: numbers without quotes, and nothing empty in a record.
pub fn spelt(key: &Key, value: Value) -> Value {
    match (key.value, value) {
        (_, Value::Array(items)) => items.into_iter().map(|item| spelt(key, item)).collect(),
        (ValueType::Record(shape), Value::Object(values)) if key.form != Form::Map => {
            spelt_record(shape, values)
        }
        (
            ValueType::Number { .. } | ValueType::Attempts | ValueType::Percent,
            Value::String(typed),
        ) => parse_number(&typed).map_or(typed.into(), Value::from),
        (ValueType::Flag, Value::String(choice)) if choice == YES || choice == NO => {
            (choice == YES).into()
        }
        (_, value) => value,
    }
}

fn spelt_record(shape: &Shape, mut values: Map<String, Value>) -> Value {
    let mut record = Map::new();
    for key in shape.keys {
        let value = spelt(key, values.shift_remove(key.name).unwrap_or_default());
        if !is_empty(key, &value) {
            record.insert(key.name.into(), value);
        }
    }

    if let Some(cells) = shape.list_shorthand()
        && record.len() == 1
        && let Some(cells) = record.get(cells.name)
    {
        return cells.clone();
    }
    match shape.shorthand() {
        Some(key) if record.keys().all(|name| name == key.name) => {
            record.shift_remove(key.name).unwrap_or("".into())
        }
        _ => record.into(),
    }
}

fn is_empty(key: &Key, value: &Value) -> bool {
    match value {
        Value::Null => true,
        Value::Bool(false) => !key.has_three_states,
        Value::String(text) => text.is_empty(),
        Value::Array(items) => items.is_empty(),
        _ => false,
    }
}

fn set_roll(draft: &mut Draft<'_>, rows: &Place, index: usize, value: &Value) -> Refusable<()> {
    let typed = value
        .as_str()
        .map_or(value.to_string(), |text| text.trim().into());
    let Ok(roll) = Roll::parse(&typed) else {
        return Err("A roll is a number such as 7, a range such as 3-5, or 12+.".into());
    };

    let owner = draft.value(&rows.parent())?;
    let table = TableSource::new(&owner);
    let mut rolls = table.rolls();
    let same = rolls
        .iter()
        .position(|other| Roll::parse(other) == Ok(roll));
    if same == Some(index) {
        return Ok(());
    }
    if same.is_some() {
        return Err(format!("Another row is already rolled on {roll}."));
    }

    if table.typed_rolls.is_some() {
        let row = rows.child(index);
        return draft.edit(&row.file, |text| edit::rename_key(text, &row.path, &typed));
    }
    *rolls.get_mut(index).ok_or("That row is gone.")? = typed;
    set_rolls(draft, rows, &rolls)
}

pub fn set_rolls(draft: &mut Draft<'_>, rows: &Place, rolls: &[String]) -> Refusable<()> {
    let rolls: Vec<&str> = rolls.iter().map(String::as_str).collect();
    draft.edit(&rows.file, |text| edit::renumber(text, &rows.path, &rolls))
}
