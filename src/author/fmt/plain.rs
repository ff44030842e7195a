//! The plain spelling of keys and values. What cannot be read is left as it was typed.

use std::collections::HashSet;

use serde_json::Value;

use crate::author::edit::declared::{Declared, is_rows};
use crate::author::edit::{Step, child};
use crate::base::quoting;
use crate::base::words::joined;
use crate::compile::parse::keys::{Form, Key, ValueType};
use crate::compile::parse::read::{Scalar, WORD_SEPARATORS};
use crate::game::model::adversary::Attempts;
use crate::game::value::dice::Dice;
use crate::game::value::parse_number;
use crate::game::value::range::{Levels, Roll};

/// Keyed rows in which a roll is spelt in two ways. That is a fault of the table, but as one key
/// twice it would not even be TOML.
pub type Clashes = HashSet<Vec<Step>>;

pub fn find_clashes(path: &[Step], value: &Value, found: &mut Clashes) {
    match value {
        Value::Object(rows) if is_rows(path) => {
            let mut seen = HashSet::new();
            let mut rolls = rows.keys().filter_map(|typed| roll(typed));
            if !rolls.all(|roll| seen.insert(roll)) {
                found.insert(path.to_vec());
            }
        }
        Value::Object(keys) => {
            for (key, value) in keys {
                find_clashes(&child(path, key.as_str()), value, found);
            }
        }
        Value::Array(elements) => {
            for (at, value) in elements.iter().enumerate() {
                find_clashes(&child(path, at), value, found);
            }
        }
        _ => {}
    }
}

/// The keys of `path` from `depth` on, with dots between them.
pub fn dotted_key(path: &[Step], depth: usize, clashes: &Clashes) -> String {
    let mut parts = Vec::new();
    for (at, step) in path.iter().enumerate().skip(depth) {
        let Step::Key(typed) = step else { continue };
        let table = &path[..at];
        match roll(typed) {
            Some(roll) if is_rows(table) && !clashes.contains(table) => {
                parts.push(quoting::key(&roll));
            }
            _ => parts.push(quoting::key(typed)),
        }
    }
    parts.join(".")
}

fn roll(typed: &str) -> Option<String> {
    Roll::parse(typed).ok().map(with_hyphen)
}

fn with_hyphen(range: impl ToString) -> String {
    range.to_string().replace('–', "-")
}

/// What to write for the string at `path`, unless it stays as it is.
pub fn string(path: &[Step], text: &str) -> Option<String> {
    // Reading drops these with a fault, which must not vanish unseen.
    if text.contains(char::is_control) {
        return None;
    }
    match Declared::at(path) {
        Declared::Several(key) if key.form == Form::Words => match words(key, text)?.as_slice() {
            [one] => Some(one.clone()),
            several => Some(format!("[{}]", joined(several, ", "))),
        },
        Declared::Several(key) if key.form == Form::List => value(key, text),
        // An element such as "G, B" is two.
        Declared::One(key) if key.form == Form::Words => {
            value(key, text).or_else(|| Some(words(key, text)?.join(", ")))
        }
        Declared::One(key) => value(key, text),
        _ => None,
    }
}

fn words(key: &Key, text: &str) -> Option<Vec<String>> {
    let words = text.split(WORD_SEPARATORS).map(str::trim);
    let words = words.filter(|word| !word.is_empty());
    let words: Vec<String> = words.map(|word| value(key, word)).collect::<Option<_>>()?;
    if words.is_empty() { None } else { Some(words) }
}

fn value(key: &Key, text: &str) -> Option<String> {
    let plain = match key.value {
        ValueType::Flag => {
            return Some(text.trim().to_lowercase().parse::<bool>().ok()?.to_string());
        }
        ValueType::Number { .. } => return number(key, text),
        ValueType::Levels => match Levels::parse(text).ok()? {
            Levels { min, max } if min == max => return Some(min.to_string()),
            levels => with_hyphen(levels),
        },
        ValueType::Attempts => match Attempts::parse(text).ok()? {
            attempts if attempts.disadvantage => format!("{} (D)", attempts.attempts),
            attempts => return Some(attempts.attempts.to_string()),
        },
        ValueType::Dice(common) => dice(text, common)?,
        ValueType::Keyword(_) => key.plain_keyword(text)?,
        ValueType::Word(_) => {
            let known = key.value.suggestions();
            let same = known
                .iter()
                .find(|word| word.eq_ignore_ascii_case(text.trim()));
            same.map_or(text, |word| word).into()
        }
        ValueType::Line
        | ValueType::Slug
        | ValueType::Reference(_)
        | ValueType::File(_)
        | ValueType::Measure(_)
        | ValueType::Colour => text.into(),
        ValueType::Text | ValueType::Prose | ValueType::Percent | ValueType::Record(_) => {
            return None;
        }
    };

    // Single quotes stay where they spare the author an escape.
    if plain.contains(['"', '\\']) {
        return None;
    }
    Some(quoting::string(&plain))
}

/// A table's die is a d6, and Dread is 1d6, as the common ones of each key show.
fn dice(text: &str, common: &[&str]) -> Option<String> {
    let dice = Dice::parse(text).ok()?;
    let plain = if common.iter().any(|die| die.starts_with('d')) {
        dice.short()
    } else {
        dice.to_string()
    };
    // One die of 66 sides is not a d66.
    (Dice::parse(&plain) == Ok(dice)).then_some(plain)
}

fn number(key: &Key, text: &str) -> Option<String> {
    match parse_number(text).ok()? {
        number if number > 0 && (key.is_signed || text.contains('+')) => Some(format!("+{number}")),
        number => Some(number.to_string()),
    }
}
