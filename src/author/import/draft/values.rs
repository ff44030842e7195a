//! One value of an adversary or an item, from a stat line or a spreadsheet's cell.

use super::record::list;
use super::{Draft, Entry};
use crate::author::import::notes::Weight;
use crate::base::quoting::string as quoted;
use crate::base::words::{self, capitalized};
use crate::compile::parse::kinds::adversary::OrAny;
use crate::compile::parse::read::{AtLeast, Scalar};
use crate::game::model::adversary::{AdversaryType, Attempts, Number, Size};
use crate::game::model::item::{Cost, ItemType};
use crate::game::model::pack::DESCRIPTORS;
use crate::game::value::dice::Dice;
use crate::game::value::id::Kind;
use crate::game::value::keyword::{AdversaryClass, Keyword};
use crate::game::value::range::{Levels, Roll};
use crate::game::value::{Problem, parse_number};

/// Whether a spreadsheet has replaced what was typed, as it does with `3-8`. If so, says so.
pub fn is_spoiled(noun: &str, typed: &str, is_range: bool, line: usize, draft: &mut Draft) -> bool {
    let date = || {
        pattern!(
            r"^(?:[0-9]{1,2}[-. /]+[A-Za-zÀ-я]{3,9}\.?(?:[-. /]+[0-9]{2,4})?|[A-Za-zÀ-я]{3,9}\.?[-/][0-9]{1,4}|",
            r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\.? [0-9]{1,2}(?:, [0-9]{4})?|",
            r"[0-9]{1,4}[-./][0-9]{1,2}[-./][0-9]{1,4}(?:[ T][0-9:]+)?|[0-9]{1,2}/[0-9]{1,2}|[34][0-9]{4})$"
        )
    };
    let message = if is_range
        && Roll::parse(typed).map_or(true, |roll| roll.min > 9999)
        && date().is_match(typed)
    {
        format!(
            "a spreadsheet turned this {noun} into a date. Format the column as text, and type the range \
             again, as in 3-8"
        )
    } else if pattern!(r"^(?:#[A-Z/0]+[!?]|#N/A|###+|Err:[0-9]+)$").is_match(typed) {
        format!(
            "a spreadsheet replaced this {noun} with an error. Format the column as text, and type it again"
        )
    } else {
        return false;
    };
    draft.notes.add(Weight::Loss, line, message, typed);
    true
}

pub fn parts(text: &str) -> impl Iterator<Item = &str> {
    pattern!(r"[,/;&·\n\[\]]| or | and ")
        .split(text)
        .map(str::trim)
        .filter(|part| !part.is_empty())
}

fn keyword<K: Keyword>(text: &str) -> Result<String, Problem> {
    <K as Scalar>::parse(text).map(|keyword| quoted(&keyword.word().to_lowercase()))
}

fn choices<K: Keyword>(text: &str) -> Result<String, Problem> {
    let word = |part| OrAny::<K>::parse(part).map(|found| found.0.map_or("Any", K::word));
    Ok(
        match parts(text)
            .map(word)
            .collect::<Result<Vec<_>, _>>()?
            .as_slice()
        {
            [one] => quoted(one),
            several => list(several),
        },
    )
}

pub fn descriptor(word: &str) -> Option<&'static str> {
    DESCRIPTORS
        .into_iter()
        .find(|known| known.eq_ignore_ascii_case(word))
}

/// A value in TOML.
pub fn value(kind: Kind, key: &str, text: &str, draft: &Draft) -> Result<String, Problem> {
    let or_number = |text: String| {
        if parse_number(&text).is_ok() {
            text
        } else {
            quoted(&text)
        }
    };
    Ok(match key {
        "level" => or_number(Levels::parse(text)?.to_string().replace('–', "-")),
        "classes" => {
            let classes = parts(text)
                .flat_map(str::split_whitespace)
                .map(<AdversaryClass as Scalar>::parse);
            list(
                classes
                    .collect::<Result<Vec<_>, _>>()?
                    .into_iter()
                    .map(AdversaryClass::letter),
            )
        }
        "parley" | "wrangle" => or_number(Attempts::parse(text)?.to_string()),
        "attack" | "defense" => format!("{:+}", parse_number(text)?),
        "block" | "actions" | "slots" | "courage_per_level" => {
            AtLeast::<0>::parse(text)?.0.to_string()
        }
        "dread" | "usage" | "charges" => or_number(Dice::parse(text)?.to_string()),
        "type" if kind == Kind::Item => keyword::<ItemType>(text)?,
        "type" => keyword::<AdversaryType>(text)?,
        "cost" => keyword::<Cost>(&pattern!(r"(?i) coins?$").replace(text, ""))?,
        "size" => choices::<Size>(text)?,
        "number" => choices::<Number>(text)?,
        "descriptors" => list(
            parts(text).map(|word| descriptor(word).map_or_else(|| draft.name(word), String::from)),
        ),
        "traits" => list(parts(text).map(str::to_lowercase)),
        "plural" => quoted(&draft.name(text)),
        _ => draft.prose(text),
    })
}

/// Sets the key, or says why not.
pub fn set(entry: &mut Entry, key: &'static str, text: &str, line: usize, draft: &mut Draft) {
    let noun = capitalized(key);
    if is_spoiled(&noun, text, key == "level", line, draft) {
        return;
    }
    let reason = match value(entry.kind, key, text, draft) {
        Ok(toml) => return entry.record.set(key, toml),
        Err(Problem::Senseless { reason, .. } | Problem::TooLarge(reason)) => reason,
        Err(Problem::Unreadable) => match key {
            "level" => "It takes a number, or a range such as 1-4.".into(),
            "dread" | "usage" | "charges" => "It takes dice, such as 1d6.".into(),
            "parley" | "wrangle" => {
                "It takes a number, with (D) for Disadvantage, as in 1 (D).".into()
            }
            _ => "It takes a whole number.".into(),
        },
    };
    draft.notes.doubt(
        line,
        format!("not understood as {noun}. {reason} Kept as a comment"),
        text,
    );
}

/// Says what the entry still needs before it can check clean.
pub fn note_missing(entry: &Entry, draft: &mut Draft) {
    let record = &entry.record;
    let needed: &[&str] = match entry.kind {
        Kind::Item => &["slots"],
        _ if record.is("type", "creeper") => &[],
        _ if record.has("wrangle") || record.is("type", "critter") => {
            &["level", "classes", "wrangle", "attack", "defense", "dread"]
        }
        _ => &["level", "classes", "parley", "attack", "defense", "dread"],
    };
    let missing = words::and_list(
        needed
            .iter()
            .filter(|key| !record.has(key))
            .map(|key| format!("`{key}`")),
    );
    if !missing.is_empty() {
        draft.notes.doubt(
            entry.line,
            format!("this {} still needs {missing}", entry.kind.noun()),
            "",
        );
    }
}
