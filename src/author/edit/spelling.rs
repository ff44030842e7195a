//! How eemc writes a value that is new to a file.

use serde_json::{Map, Value};

use super::declared::{is_rows, is_signed, plain_keyword, rank};
use super::path::{Step, child, keys_of};
use crate::base::quoting;
use crate::base::words::joined;

/// A list that is longer takes a line for each element.
const LIST_WIDTH: usize = 80;
pub const INDENT: &str = "  ";

/// The text of a member that is not yet in a file.
#[derive(Clone, Debug, Default)]
pub struct Phrase {
    pub above: Vec<String>,
    pub core: String,
    /// A comment, with the blanks before it.
    pub beside: String,
}

impl Phrase {
    pub fn plain(core: String) -> Phrase {
        Phrase {
            core,
            ..Phrase::default()
        }
    }

    pub fn has_comments(&self) -> bool {
        !self.above.is_empty() || !self.beside.is_empty()
    }

    pub fn lines(&self, indent: &str, comma: &str) -> String {
        let mut lines = String::new();
        for comment in &self.above {
            lines += &format!("{indent}{comment}\n");
        }
        lines + &format!("{indent}{}{comma}{}\n", self.core, self.beside)
    }
}

/// What follows the `=`.
pub fn inline(path: &[Step], value: &Value) -> String {
    match value {
        Value::Null => quoting::string(""),
        Value::String(text) => quoting::prose(plain_keyword(path, text).as_ref().unwrap_or(text)),
        Value::Number(number) if number.as_u64() > Some(0) && is_signed(path) => {
            format!("+{number}")
        }
        Value::Bool(_) | Value::Number(_) => value.to_string(),
        Value::Array(elements) => list(path, elements),
        Value::Object(keys) => {
            let pair = |(key, value)| pair(&child(path, key), path.len(), value);
            let pairs = in_order(path, keys).into_iter().map(pair);
            braced(&Vec::from_iter(pairs.map(Phrase::plain)))
        }
    }
}

fn list(path: &[Step], elements: &[Value]) -> String {
    let element = |(at, value)| inline(&child(path, at), value);
    let elements: Vec<String> = elements.iter().enumerate().map(element).collect();
    let line = joined(&elements, ", ");
    if elements.is_empty() || !(is_rows(path) || line.len() > LIST_WIDTH) {
        return format!("[{line}]");
    }

    let lines = elements
        .iter()
        .map(|element| format!("{INDENT}{element},\n"));
    format!("[\n{}]", String::from_iter(lines))
}

/// An inline table. Only comments spread it over lines, which takes TOML 1.1.
pub fn braced(pairs: &[Phrase]) -> String {
    if pairs.is_empty() {
        return "{}".into();
    }
    if pairs.iter().any(Phrase::has_comments) {
        let lines = pairs.iter().map(|pair| pair.lines(INDENT, ","));
        return format!("{{\n{}}}", String::from_iter(lines));
    }
    let cores = pairs.iter().map(|pair| &pair.core);
    format!("{{ {} }}", joined(cores, ", "))
}

pub fn dotted(path: &[Step]) -> String {
    joined(keys_of(path).into_iter().map(quoting::key), ".")
}

/// `key = value`, for a place below the first `depth` steps of `path`.
pub fn pair(path: &[Step], depth: usize, value: &Value) -> String {
    format!("{} = {}", dotted(&path[depth..]), inline(path, value))
}

/// The same for a place outside any brackets, where each keyed row takes a line.
pub fn statements(path: &[Step], depth: usize, value: &Value) -> Vec<String> {
    match value {
        Value::Object(rows) if is_rows(path) && !rows.is_empty() => in_order(path, rows)
            .into_iter()
            .map(|(roll, row)| pair(&child(path, roll), depth, row))
            .collect(),
        _ => vec![pair(path, depth, value)],
    }
}

/// Whether a value is written under headers: a list of records, or a part of the manifest.
pub fn takes_headers(path: &[Step], value: &Value) -> bool {
    match value {
        Value::Object(_) => path.len() == 1,
        Value::Array(elements) => {
            !is_rows(path) && !elements.is_empty() && elements.iter().all(Value::is_object)
        }
        _ => false,
    }
}

/// A table or a list of tables, under headers.
pub fn sections(path: &[Step], value: &Value) -> String {
    let keys = match value {
        Value::Object(keys) => in_order(path, keys),
        Value::Array(elements) => {
            let section = |(at, value)| sections(&child(path, at), value);
            return joined(elements.iter().enumerate().map(section), "\n");
        }
        _ => Vec::new(),
    };

    let mut text = match path.last() {
        Some(Step::Index(_)) => format!("[[{}]]\n", dotted(path)),
        _ => format!("[{}]\n", dotted(path)),
    };
    let mut below = String::new();
    for (key, value) in keys {
        let inner = child(path, key);
        if takes_headers(&inner, value) {
            below += &format!("\n{}", sections(&inner, value));
        } else {
            text += &joined(statements(&inner, path.len(), value), "\n");
            text.push('\n');
        }
    }
    text + &below
}

/// A key whose value is null is not written.
fn in_order<'a>(path: &[Step], keys: &'a Map<String, Value>) -> Vec<(&'a str, &'a Value)> {
    let given = keys.iter().filter(|(_, value)| !value.is_null());
    let mut keys: Vec<_> = given.map(|(key, value)| (key.as_str(), value)).collect();
    keys.sort_by_cached_key(|(key, _)| rank(&child(path, *key)));
    keys
}
