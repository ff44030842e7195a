//! What the schemas say about a place in a TOML file.

use std::sync::LazyLock;

use serde_json::Value;

use crate::base::files::MANIFEST;
use crate::base::source::SourceFile;
use crate::compile::parse::recovery::outline::Piece;
use crate::compile::schema::SchemaKind;

/// Every form that a value may take. A list stands for its items too.
pub struct Forms(Vec<&'static Value>);

impl Forms {
    pub fn at(file: &SourceFile, path: &[String]) -> Forms {
        static SOURCE: LazyLock<Value> = LazyLock::new(|| SchemaKind::Source.schema());
        static PACK: LazyLock<Value> = LazyLock::new(|| SchemaKind::Manifest.schema());
        let root = Forms::of(Some(if file.path.ends_with(MANIFEST) {
            &PACK
        } else {
            &SOURCE
        }));
        path.iter().fold(root, |forms, key| forms.child(key))
    }

    fn of(schema: Option<&'static Value>) -> Forms {
        let mut forms: Vec<&Value> = schema.into_iter().collect();
        let mut next = 0;
        while let Some(&form) = forms.get(next) {
            forms.extend(
                form["anyOf"]
                    .as_array()
                    .into_iter()
                    .flatten()
                    .chain(form.get("items")),
            );
            next += 1;
        }
        Forms(forms)
    }

    pub fn child(&self, key: &str) -> Forms {
        let named = self.0.iter().find_map(|form| form["properties"].get(key));
        let any = || {
            self.0
                .iter()
                .map(|form| &form["additionalProperties"])
                .find(|form| form.is_object())
        };
        Forms::of(named.or_else(any))
    }

    pub fn keys(&self) -> impl Iterator<Item = &'static str> {
        let tables = self
            .0
            .iter()
            .filter_map(|form| form["properties"].as_object());
        tables.flat_map(|keys| keys.keys()).map(String::as_str)
    }

    pub fn keywords(&self) -> Vec<&'static str> {
        let words = self.0.iter().find_map(|form| form["enum"].as_array());
        words
            .into_iter()
            .flatten()
            .filter_map(Value::as_str)
            .collect()
    }

    pub fn description(&self) -> Option<&'static str> {
        self.0.first()?["description"].as_str()
    }

    /// The one type that the value must have, if there is just one.
    pub fn only_type(&self) -> Option<&'static str> {
        self.0.first()?["type"].as_str()
    }

    pub fn is_flag(&self) -> bool {
        self.0.iter().any(|form| form["type"][0] == "boolean")
    }

    pub fn may_be_list(&self) -> bool {
        self.0.iter().any(|form| form["type"] == "array")
    }
}

/// Names, numbers and keywords all take an integer too, so what takes only a string is prose.
pub fn is_prose(file: &SourceFile, piece: &Piece) -> bool {
    let is_text = |form: &&Value| form["type"] == "string" && form.get("enum").is_none();
    piece.is_string_value() && Forms::at(file, &piece.path).0.iter().any(is_text)
}
