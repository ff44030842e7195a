//! The JSON Schemas for editors and other programs, made from the types that eemc reads and writes.

use serde_json::{Value, json};

use crate::base::diagnostic::DefaultLevel;
use crate::compile::lint::RULES;
use crate::compile::parse::manifest::Manifest;
use crate::compile::parse::reader::Value as _;
use crate::compile::parse::values::LINT_CODES;
use crate::compile::parse::{data_pack, entry};

#[derive(Clone, Copy, clap::ValueEnum)]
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
        let mut schema = match self {
            SchemaKind::Source => entry::schema().to_value(),
            SchemaKind::Manifest => manifest(),
            SchemaKind::Pack => return data_pack::schema().to_value(),
        };
        fill_in_lint_codes(&mut schema);
        let mut root = serde_json::Map::from_iter([(
            "$schema".into(),
            json!("http://json-schema.org/draft-07/schema#"),
        )]);
        root.extend(schema.as_object().cloned().unwrap_or_default());
        root.into()
    }

    pub fn text(self) -> String {
        format!("{:#}\n", self.schema())
    }
}

fn adjustable_rules() -> impl Iterator<Item = &'static crate::base::diagnostic::Rule> {
    RULES
        .iter()
        .copied()
        .filter(|rule| rule.level != DefaultLevel::Always)
}

fn manifest() -> Value {
    let mut schema = Manifest::schema().to_value();
    schema["title"] = "eemc manifest".into();
    let lints = &mut schema["properties"]["lints"];
    for rule in adjustable_rules() {
        lints["properties"][rule.code] =
            json!({ "description": rule.rule, "anyOf": lints["additionalProperties"]["anyOf"] });
    }
    schema
}

fn fill_in_lint_codes(schema: &mut Value) {
    match schema {
        Value::Array(items) if items.as_slice() == [LINT_CODES] => {
            *items = adjustable_rules().map(|rule| rule.code.into()).collect()
        }
        Value::Array(items) => items.iter_mut().for_each(fill_in_lint_codes),
        Value::Object(fields) => fields.values_mut().for_each(fill_in_lint_codes),
        _ => {}
    }
}
