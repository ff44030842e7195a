//! The plain spelling of keys and values. What cannot be read is left as it was typed.

use serde_json::{Map, Value};

use crate::author::edit::Step;
use crate::author::edit::declared::{Declared, is_rows};
use crate::author::edit::layout::Layout;
use crate::base::quoting;
use crate::base::words::joined;
use crate::compile::parse::keys::{Form, Key, ValueType};
use crate::compile::parse::read::Scalar;
use crate::game::model::adversary::Attempts;
use crate::game::value::dice::Dice;
use crate::game::value::parse_number;
use crate::game::value::range::{Levels, Roll};

/// The keys of `path` from `depth` on, with dots between them.
pub fn dotted_key(layout: &Layout, path: &[Step], depth: usize) -> String {
    let mut parts = Vec::new();
    for (at, step) in path.iter().enumerate().skip(depth) {
        let Step::Key(typed) = step else { continue };
        let plain = match layout.get(&path[..at]) {
            Some(Value::Object(rows)) if is_rows(&path[..at]) => roll(typed, rows),
            _ => None,
        };
        parts.push(quoting::key(plain.as_ref().unwrap_or(typed)));
    }
    parts.join(".")
}

/// Two spellings of one roll are a fault of the table. As one key, they would not even be TOML.
fn roll(typed: &str, rows: &Map<String, Value>) -> Option<String> {
    let roll = Roll::parse(typed).ok()?;
    let plain = with_hyphen(roll);
    let is_twin = |other: &String| other != typed && Roll::parse(other) == Ok(roll);
    if plain == typed || rows.keys().any(is_twin) {
        return None;
    }
    Some(plain)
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
            [] => None,
            [one] => Some(one.clone()),
            several => Some(format!("[{}]", joined(several, ", "))),
        },
        Declared::Several(key) if key.form == Form::List => value(key, text),
        Declared::One(key) if key.form == Form::Words => value(key, text)
            .or_else(|| Some(words(key, text)?.join(", ")).filter(|all| !all.is_empty())),
        Declared::One(key) => value(key, text),
        _ => None,
    }
}

fn words(key: &Key, text: &str) -> Option<Vec<String>> {
    let words = text.split([',', '/', ';']).map(str::trim);
    let words = words.filter(|word| !word.is_empty());
    words.map(|word| value(key, word)).collect()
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
        ValueType::Dice(common) => {
            let dice = Dice::parse(text).ok()?;
            // A table's die is a d6, and Dread is 1d6.
            if common.iter().any(|die| die.starts_with('d')) {
                dice.short()
            } else {
                dice.to_string()
            }
        }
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
        | ValueType::Colour => text.into(),
        ValueType::Text | ValueType::Prose | ValueType::Record(_) => return None,
    };

    // Single quotes stay where they spare the author an escape.
    if plain.contains(['"', '\\']) {
        return None;
    }
    Some(quoting::string(&plain))
}

fn number(key: &Key, text: &str) -> Option<String> {
    match parse_number(text).ok()? {
        number if number > 0 && (key.is_signed || text.contains('+')) => Some(format!("+{number}")),
        number => Some(number.to_string()),
    }
}
