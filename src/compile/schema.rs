//! The JSON Schemas for editors and other programs, made from the table of keys and the model.

use serde_json::{Map, Value, json};

use crate::base::diagnostic::{DefaultLevel, Rule};
use crate::compile::lint::RULES;
use crate::compile::parse::data_pack;
use crate::compile::parse::keys::{Form, Key, Need, Shape, ValueType, WordList};
use crate::compile::parse::kinds::{MANIFEST, shape_of};
use crate::game::value::id::Kind;

#[derive(Clone, Copy)]
pub enum SchemaKind {
    /// Files of entries
    Source,
    /// eem.toml
    Manifest,
    /// The built .json file
    Pack,
}

impl SchemaKind {
    pub const ALL: [SchemaKind; 3] = [SchemaKind::Source, SchemaKind::Manifest, SchemaKind::Pack];

    /// Its path in a pack, and in this project.
    pub fn path(self) -> &'static str {
        match self {
            SchemaKind::Source => "schema/source.schema.json",
            SchemaKind::Manifest => "schema/manifest.schema.json",
            SchemaKind::Pack => "schema/pack.schema.json",
        }
    }

    pub fn schema(self) -> Value {
        let draft = json!({ "$schema": "http://json-schema.org/draft-07/schema#" });
        match self {
            SchemaKind::Source => merged(draft, source()),
            SchemaKind::Manifest => merged(draft, manifest()),
            SchemaKind::Pack => data_pack::schema().to_value(),
        }
    }

    pub fn text(self) -> String {
        format!("{:#}\n", self.schema())
    }
}

fn source() -> Value {
    let mut lists = Map::new();
    for kind in Kind::all() {
        let shape = shape_of(kind);
        let list = json!({ "description": shape.help, "type": "array", "items": record(shape) });
        lists.insert(kind.key().into(), list);
    }
    json!({
        "title": "eemc source file",
        "description": "Entries of a Land of Eem supplement.",
        "type": "object",
        "properties": lists,
        "additionalProperties": false
    })
}

fn manifest() -> Value {
    let mut schema = record(MANIFEST);
    schema["title"] = "eemc manifest".into();

    let lints = &mut schema["properties"]["lints"];
    for rule in adjustable_rules() {
        lints["properties"][rule.code] =
            json!({ "description": rule.rule, "anyOf": lints["additionalProperties"]["anyOf"] });
    }
    schema
}

/// The rules that an author can allow.
pub fn adjustable_rules() -> impl Iterator<Item = &'static Rule> {
    RULES
        .iter()
        .copied()
        .filter(|rule| rule.level != DefaultLevel::Always)
}

fn record(shape: &Shape) -> Value {
    let mut properties = Map::new();
    let mut required = Vec::new();
    for key in shape.keys {
        let schema = merged(json!({ "description": key.help }), values(key));
        properties.insert(key.name.into(), schema);
        if key.need == Need::Required {
            required.push(key.name);
        }
    }
    json!({
        "description": shape.help,
        "type": "object",
        "properties": properties,
        "required": required,
        "additionalProperties": false
    })
}

/// Accepts at least what eemc reads for the key.
fn values(key: &Key) -> Value {
    let one = one_value(key.value);
    match key.form {
        Form::One => one,
        Form::List if key.shape().is_some_and(|shape| shape.shorthand().is_none()) => {
            json!({ "type": "array", "items": one })
        }
        Form::List if key.is_shorthand => json!({ "anyOf": [cells(), one, { "type": "number" }] }),
        Form::List | Form::Words => json!({ "anyOf": [{ "type": "array", "items": one }, one] }),
        Form::Map => json!({ "type": "object", "additionalProperties": one }),
        Form::Rows => json!({
            "anyOf": [
                { "type": "array", "items": one },
                { "type": "object", "additionalProperties": one }
            ]
        }),
    }
}

fn cells() -> Value {
    json!({ "type": "array", "items": { "type": ["string", "number"] } })
}

fn one_value(value: ValueType) -> Value {
    let suggestions = match value {
        ValueType::Prose => return json!({ "type": "string" }),
        ValueType::Flag => return json!({ "type": ["boolean", "string"] }),
        ValueType::Record(shape) if shape.list_shorthand().is_some() => {
            return json!({ "anyOf": [{ "type": "string" }, cells(), record(shape)] });
        }
        ValueType::Percent => return json!({ "type": ["number", "string"] }),
        ValueType::Record(shape) if let Some(key) = shape.shorthand() => {
            return json!({ "anyOf": [one_value(key.value), record(shape)] });
        }
        ValueType::Record(shape) => return record(shape),
        ValueType::Word(WordList::LintCodes) => adjustable_rules().map(|rule| rule.code).collect(),
        _ => value.suggestions(),
    };

    // An editor offers the suggestions, and accepts any other spelling.
    let any = match value {
        ValueType::Measure(_) => json!({ "type": ["string", "number"] }),
        _ => json!({ "type": ["string", "integer"] }),
    };
    if suggestions.is_empty() {
        return any;
    }
    json!({ "anyOf": [{ "type": "string", "enum": suggestions }, any] })
}

/// The fields of `first`, then the others of `second`.
fn merged(mut first: Value, second: Value) -> Value {
    if let (Some(fields), Value::Object(others)) = (first.as_object_mut(), second) {
        for (name, value) in others {
            fields.entry(name).or_insert(value);
        }
    }
    first
}
