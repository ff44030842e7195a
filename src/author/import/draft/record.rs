//! The keys of one entry or ability.

use std::collections::BTreeMap;

use crate::base::quoting;
use crate::base::words;
use crate::compile::parse::keys::Shape;
use crate::game::value::range::Roll;

/// Keys with their values in TOML, and perhaps a table's rows.
pub struct DraftRecord {
    pub shape: &'static Shape,
    /// The value of each of the shape's keys, by its position.
    values: BTreeMap<usize, String>,
    pub rows: Vec<(Roll, String)>,
}

impl DraftRecord {
    pub fn new(shape: &'static Shape) -> DraftRecord {
        DraftRecord {
            shape,
            values: BTreeMap::new(),
            rows: Vec::new(),
        }
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.values
            .get(&self.shape.position(key)?)
            .map(String::as_str)
    }

    pub fn set(&mut self, key: &str, toml: String) {
        let position = self
            .shape
            .position(key)
            .expect("only a record's own keys are set");
        self.values.insert(position, toml);
    }

    fn assignments(&self) -> impl Iterator<Item = String> {
        self.values
            .iter()
            .map(|(at, value)| format!("{} = {value}", self.shape.keys[*at].name))
    }

    pub fn inline(&self) -> String {
        format!("{{ {} }}", words::joined(self.assignments(), ", "))
    }

    pub fn write(&self, header: &str, out: &mut String) {
        *out += &format!("\n[[{header}]]\n");
        for assignment in self.assignments() {
            *out += &format!("{assignment}\n");
        }
        for (roll, value) in &self.rows {
            let key = quoting::key(&roll.to_string().replace('–', "-"));
            *out += &format!("rows.{key} = {value}\n");
        }
    }
}

pub fn list<T: AsRef<str>>(items: impl IntoIterator<Item = T>) -> String {
    let items = items.into_iter().map(|item| quoting::string(item.as_ref()));
    format!("[{}]", words::joined(items, ", "))
}
