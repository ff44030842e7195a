//! One value of an adversary or an item, from a stat line or a spreadsheet's cell.

use super::record::list;
use super::{Draft, DraftEntry};
use crate::author::import::notes::{Notes, Weight};
use crate::base::quoting;
use crate::base::words;
use crate::compile::parse::keys::{Choices, Form, Key, Need, ValueType, WordList};
use crate::compile::parse::read::Scalar;
use crate::game::model::adversary::{AdversaryType, Attempts};
use crate::game::model::pack::DESCRIPTORS;
use crate::game::value::dice::Dice;
use crate::game::value::keyword::{AdversaryClass, Keyword};
use crate::game::value::range::Levels;
use crate::game::value::{Problem, parse_number};

/// Sets the key, or says why not.
pub fn set(entry: &mut DraftEntry, key: &Key, text: &str, line: usize, draft: &mut Draft) {
    let is_range = matches!(key.value, ValueType::Levels);
    if is_spoiled(key.label, text, is_range, line, &mut draft.notes) {
        return;
    }
    let reason = match value(key, text, draft) {
        Ok(toml) => return entry.record.set(key.name, toml),
        Err(Problem::Senseless { reason, .. } | Problem::TooLarge(reason)) => reason,
        Err(Problem::Unreadable) => format!("It takes {}.", expected(key.value)),
    };
    let message = format!(
        "not understood as {}. {reason} Kept as a comment",
        key.label
    );
    draft.notes.doubt(line, message, text);
}

/// Whether a cell can hold the key's value. Ids, files and other entries are the pack's affair.
pub fn can_import(key: &Key) -> bool {
    match key.value {
        ValueType::Line | ValueType::Prose => key.form == Form::One || key.form == Form::Words,
        ValueType::Word(list) => matches!(list, WordList::Descriptors | WordList::Traits),
        ValueType::Number { .. }
        | ValueType::Levels
        | ValueType::Attempts
        | ValueType::Dice(_)
        | ValueType::Keyword(_) => true,
        _ => false,
    }
}

/// A value in TOML.
pub fn value(key: &Key, text: &str, draft: &Draft) -> Result<String, Problem> {
    let number_or_string = |text: String| match parse_number(&text) {
        Ok(_) => text,
        Err(_) => quoting::string(&text),
    };
    Ok(match key.value {
        ValueType::Levels => number_or_string(Levels::parse(text)?.to_string().replace('–', "-")),
        ValueType::Attempts => number_or_string(Attempts::parse(text)?.to_string()),
        ValueType::Dice(_) => number_or_string(Dice::parse(text)?.to_string()),
        ValueType::Number { min, max } => match parse_number(text)? {
            number if number < min => Err(Problem::senseless(format!("It is at least {min}.")))?,
            number if number > max => Err(Problem::senseless(format!("It is at most {max}.")))?,
            number if key.is_signed => format!("{number:+}"),
            number => number.to_string(),
        },
        ValueType::Keyword(_) if key.form == Form::One => {
            let word = key.plain_keyword(&pattern!(r"(?i) coins?$").replace(text, ""));
            quoting::string(&word.ok_or(Problem::Unreadable)?)
        }
        ValueType::Keyword(choices) => keywords(choices, text).ok_or(Problem::Unreadable)?,
        ValueType::Word(WordList::Descriptors) => list(
            parts(text).map(|word| descriptor(word).map_or_else(|| draft.name(word), String::from)),
        ),
        ValueType::Word(_) => list(parts(text).map(str::to_lowercase)),
        ValueType::Prose => draft.prose(text),
        _ => quoting::string(&draft.name(text)),
    })
}

/// `"Large"`, `["Solo", "Group"]`, or for Classes their letters.
fn keywords(choices: Choices, text: &str) -> Option<String> {
    let mut words = Vec::new();
    for part in parts(text) {
        match (choices.find)(part) {
            Some(word) => words.push(word),
            None => words.extend(
                part.split(' ')
                    .map(choices.find)
                    .collect::<Option<Vec<_>>>()?,
            ),
        }
    }

    let letter = |word: &&str| <AdversaryClass as Keyword>::parse(word).map(AdversaryClass::letter);
    let letters: Option<Vec<_>> = words.iter().map(letter).collect();
    Some(match (letters, words.as_slice()) {
        (Some(letters), _) => list(letters),
        (None, [one]) => quoting::string(one),
        (None, several) => list(several),
    })
}

fn expected(value: ValueType) -> String {
    match value {
        ValueType::Levels => "a number, or a range such as 1-4".into(),
        ValueType::Dice(_) => "dice, such as 1d6".into(),
        ValueType::Attempts => "a number, with (D) for Disadvantage, as in 1 (D)".into(),
        ValueType::Keyword(choices) => words::or_list((choices.words)()),
        _ => "a whole number".into(),
    }
}

pub fn parts(text: &str) -> impl Iterator<Item = &str> {
    pattern!(r"[,/;&·\n\[\]]| or | and ")
        .split(text)
        .map(str::trim)
        .filter(|part| !part.is_empty())
}

pub fn descriptor(word: &str) -> Option<&'static str> {
    DESCRIPTORS
        .into_iter()
        .find(|known| known.eq_ignore_ascii_case(word))
}

/// Whether a spreadsheet has replaced what was typed, as it does with `3-8`. If so, says so.
pub fn is_spoiled(noun: &str, typed: &str, is_range: bool, line: usize, notes: &mut Notes) -> bool {
    let date = pattern!(
        r"^(?:[0-9]{1,2}[-. /]+[A-Za-zÀ-я]{3,9}\.?(?:[-. /]+[0-9]{2,4})?",
        r"|[A-Za-zÀ-я]{3,9}\.?[-/][0-9]{1,4}",
        r"|(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\.? [0-9]{1,2}(?:, [0-9]{4})?",
        r"|[0-9]{1,4}[-./][0-9]{1,2}[-./][0-9]{1,4}(?:[ T][0-9:]+)?",
        r"|[0-9]{1,2}/[0-9]{1,2}|[34][0-9]{4})$"
    );
    let message = if is_range && date.is_match(typed) {
        format!(
            "a spreadsheet turned this {noun} into a date. Format the column as text, \
             and type the range again, as in 3-8"
        )
    } else if pattern!(r"^(?:#[A-Z/0]+[!?]|#N/A|###+|Err:[0-9]+)$").is_match(typed) {
        format!(
            "a spreadsheet replaced this {noun} with an error. Format the column as text, \
             and type it again"
        )
    } else {
        return false;
    };
    notes.add(Weight::Loss, line, message, typed);
    true
}

/// Says what the entry still needs before it can check clean.
pub fn note_missing(entry: &DraftEntry, notes: &mut Notes) {
    let record = &entry.record;
    let r#type = record.get("type").map(|toml| toml.trim_matches('"'));
    let r#type = r#type.and_then(<AdversaryType as Keyword>::parse);
    let has_stats = r#type != Some(AdversaryType::Creeper);
    let is_critter = r#type == Some(AdversaryType::Critter) || record.get("wrangle").is_some();
    let talk = if is_critter { "wrangle" } else { "parley" };

    let is_needed = |key: &&Key| {
        key.need == Need::Required || has_stats && (key.need == Need::Stat || key.name == talk)
    };
    let needed = record.shape.keys.iter().filter(is_needed);
    let missing = needed.filter(|key| record.get(key.name).is_none());
    let missing = words::and_list(missing.map(|key| format!("`{}`", key.name)));
    if !missing.is_empty() {
        notes.doubt(
            entry.line,
            format!("this {} still needs {missing}", entry.kind.noun()),
            "",
        );
    }
}
