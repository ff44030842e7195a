//! The keys of one entry or ability.

use crate::base::quoting::string as quoted;
use crate::base::words;
use crate::game::value::range::Roll;

/// The order in which keys are written.
const ORDER: &str = "name plural only type description level classes size number descriptors parley wrangle \
    attack defense slots cost traits usage block dread actions courage_per_level charges curse \
    vulnerabilities social combat defeat victory text set check die rolls";

/// Keys with their values in TOML, and perhaps a table's rows.
#[derive(Default)]
pub struct DraftEntry {
    keys: Vec<(&'static str, String)>,
    pub rows: Vec<(Roll, String)>,
}

impl DraftEntry {
    pub fn has(&self, key: &str) -> bool {
        self.keys.iter().any(|(found, _)| *found == key)
    }

    pub fn is(&self, key: &str, text: &str) -> bool {
        self.keys
            .iter()
            .any(|(found, value)| *found == key && *value == quoted(text))
    }

    pub fn set(&mut self, key: &'static str, toml: String) {
        self.keys.retain(|(found, _)| *found != key);
        self.keys.push((key, toml));
    }

    pub fn write(&self, header: &str, out: &mut String) {
        *out += &format!("\n[[{header}]]\n");
        let mut keys: Vec<_> = self.keys.iter().collect();
        keys.sort_by_cached_key(|(key, _)| ORDER.split(' ').position(|found| found == *key));
        for (key, value) in keys {
            *out += &format!("{key} = {value}\n");
        }
        for (roll, value) in &self.rows {
            let key = roll.to_string().replace('–', "-");
            let key = if key.contains(['+', ' ']) {
                quoted(&key)
            } else {
                key
            };
            *out += &format!("rows.{key} = {value}\n");
        }
    }
}

pub fn list<T: AsRef<str>>(items: impl IntoIterator<Item = T>) -> String {
    format!(
        "[{}]",
        words::joined(items.into_iter().map(|item| quoted(item.as_ref())), ", ")
    )
}
