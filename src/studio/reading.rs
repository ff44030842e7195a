//! What a form shows of an entry, or of the manifest.

use serde_json::{Map, Value, json};

use super::describe::{NO, YES};
use super::messages::{Place, Reading, Row};
use super::paths::written;
use super::report::{is_syntax, position};
use super::rows::TableSource;
use super::workspace::{Refusable, Workspace, name_of_source};
use crate::author::ide::entry_at;
use crate::author::ide::subject::Subject;
use crate::base::source::Span;
use crate::base::words::percent;
use crate::compile::parse::keys::{Form, Inheritance, Key, Shape, ValueType};
use crate::compile::parse::read::WORD_SEPARATORS;
use crate::compile::parse::written::as_written;
use crate::compile::pipeline::Analysis;
use crate::game::model::Entry;

pub fn at(workspace: &Workspace, place: &Place) -> Refusable<Reading> {
    let analysis = workspace.analysis()?;
    let Some(layout) = workspace.layout(&place.file) else {
        let mut faults = analysis.diagnostics.iter().filter(|fault| is_syntax(fault));
        let first = faults.find(|fault| name_of_source(analysis, fault.span.file) == place.file);
        let (line, column) = first.map_or((1, 0), |fault| position(analysis, fault.span));
        return Ok(Reading::Broken { line, column });
    };
    let (Some(shape), Some(typed)) = (place.shape(), written(&layout, &place.path)) else {
        return Ok(Reading::Gone);
    };

    let entry = workspace.entry(place);
    Ok(Reading::Record {
        values: record(shape, typed),
        inherited: entry.map_or(json!({}), |entry| inherited(shape, entry, typed, analysis)),
        users: entry.map_or(Vec::new(), |entry| users(entry, analysis)),
    })
}

/// A record in the one spelling that forms know.
fn record(shape: &Shape, typed: &Value) -> Value {
    let mut values = Map::new();
    for key in shape.keys {
        let value = match typed {
            Value::Object(keys) => keys.get(key.name),
            _ if key.is_shorthand && typed.is_array() == (key.form == Form::List) => Some(typed),
            _ => None,
        };
        if let Some(value) = value {
            values.insert(key.name.into(), field(key, value, typed));
        }
    }
    values.into()
}

fn field(key: &Key, value: &Value, owner: &Value) -> Value {
    match (key.form, value) {
        (Form::One, _) => single(key, value),
        (Form::Rows, _) => rows(key, owner),
        (Form::Map, _) => {
            let pairs = value.as_object().into_iter().flatten();
            pairs
                .map(|(name, value)| (name.clone(), single(key, value)))
                .collect()
        }
        (_, Value::Array(items)) => items.iter().map(|item| single(key, item)).collect(),
        (Form::Words, Value::String(text)) => {
            let words = text.split(WORD_SEPARATORS).map(str::trim);
            let words = words.filter(|word| !word.is_empty());
            words.map(|word| single(key, &word.into())).collect()
        }
        _ => json!([single(key, value)]),
    }
}

fn single(key: &Key, value: &Value) -> Value {
    match (key.value, value) {
        (ValueType::Record(shape), _) => record(shape, value),
        (ValueType::Keyword(choices), Value::String(typed)) => {
            (choices.find)(typed).unwrap_or(typed).into()
        }
        (_, Value::Bool(true)) if key.has_three_states => YES.into(),
        (_, Value::Bool(false)) if key.has_three_states => NO.into(),
        (ValueType::Flag, Value::Bool(_))
        | (ValueType::Number { .. } | ValueType::Percent, Value::Number(_))
        | (_, Value::String(_)) => value.clone(),
        _ => value.to_string().into(),
    }
}

fn rows(key: &Key, owner: &Value) -> Value {
    let table = TableSource::new(owner);
    let rows = table.rows.iter().zip(table.rolls()).zip(table.chances());
    let row = |((typed, roll), chance): ((&&Value, String), Option<f64>)| {
        json!(Row {
            roll,
            odds: chance.map(percent),
            chance,
            values: single(key, typed)
        })
    };
    rows.map(row).collect()
}

fn inherited(shape: &Shape, entry: Entry<'_>, typed: &Value, analysis: &Analysis) -> Value {
    if let Entry::Location(location) = entry {
        let keys = location.areas.iter().map(|area| json!({ "key": area.key }));
        return json!({ "area": keys.collect::<Value>() });
    }

    let parent = entry.as_adversary().and_then(|own| own.extends.as_ref());
    let Some(parent) = parent.and_then(|id| analysis.book.get(id.as_str())) else {
        return json!({});
    };

    let mut values = Map::new();
    for key in shape.keys {
        // Where it has no value of its own, what it ends up with is what it took.
        let is_taken = typed.get(key.name).is_none() && key.inheritance != Inheritance::ByName;
        let source = if is_taken { entry } else { parent };
        if key.inheritance != Inheritance::Never
            && let Some(value) = as_written(source, key)
        {
            values.insert(key.name.into(), value);
        }
    }
    record(shape, &values.into())
}

fn users(entry: Entry<'_>, analysis: &Analysis) -> Vec<String> {
    let mut names = Vec::new();
    for span in Subject::Entry(entry.id().clone()).uses(analysis) {
        let name = owner(span, analysis);
        if !names.contains(&name) {
            names.push(name);
        }
    }
    names
}

/// The name of the entry or chapter that holds a span.
fn owner(span: Span, analysis: &Analysis) -> String {
    if let Some(entry) = entry_at(analysis, span.file, span.start as usize) {
        return entry.name().into();
    }

    let file = name_of_source(analysis, span.file);
    let mut chapters = analysis.book.data().chapters.iter();
    match chapters.find(|chapter| chapter.path == file) {
        Some(chapter) => chapter.title.clone(),
        None => file,
    }
}
