//! One value of an adversary or an item, from a stat line or a spreadsheet's cell.

use super::Weight;
use super::draft::{Draft, Entry, list};
use crate::author::scaffold::quoted;
use crate::base::words::{self, capitalized};
use crate::compile::parse::kinds::adversary::OrAny;
use crate::compile::parse::read::{AtLeast, Scalar};
use crate::game::model::adversary::{AdversaryType, Attempts, Number, Size};
use crate::game::model::item::{Cost, ItemType};
use crate::game::model::pack::DESCRIPTORS;
use crate::game::value::dice::Dice;
use crate::game::value::id::{Kind, slug};
use crate::game::value::keyword::{AdversaryClass, Keyword};
use crate::game::value::range::{Levels, Roll};
use crate::game::value::{Problem, parse_number};

pub const STATS: [&str; 9] = [
    "level", "classes", "parley", "wrangle", "attack", "defense", "block", "dread", "actions",
];
pub const GUIDANCE: [&str; 5] = ["vulnerabilities", "social", "combat", "defeat", "victory"];

/// Each key, then the other labels and headers that mean it, as slugs.
const LABELS: &[&str] = &[
    "name adversary monster creature item item-name adversary-name title",
    "level levels level-range lvl",
    "classes class",
    "size sizes",
    "number numbers",
    "descriptors descriptor tags",
    "attack atk",
    "defense defence def",
    "actions action",
    "abilities",
    "vulnerabilities vulnerability weakness weaknesses",
    "description desc",
    "slots slot item-slots",
    "cost price",
    "traits trait",
    "usage usage-die",
    "text result results effect encounter outcome event",
    "roll die dice d no range",
    "min from low",
    "max to high",
    "parley",
    "wrangle",
    "block",
    "dread",
    "type",
    "plural",
    "social",
    "combat",
    "defeat",
    "victory",
    "charges",
    "curse",
    "table",
    "courage_per_level courage-per-level",
];

pub fn key(label: &str) -> Option<&'static str> {
    let label = slug(label);
    if let Some(found) =
        pattern!(r"^ability-?[0-9]*(?:-name|-(text|desc|description|effect))?-?[0-9]*$")
            .captures(&label)
    {
        return Some(if found.get(1).is_some() {
            "ability_text"
        } else {
            "abilities"
        });
    }
    LABELS
        .iter()
        .find(|labels| labels.split(' ').any(|found| found == label))?
        .split(' ')
        .next()
}

/// The stat that a label names. Courage is among them, though it is no key.
pub fn stat(label: &str) -> Option<&'static str> {
    key(label)
        .filter(|key| STATS.contains(key))
        .or((slug(label) == "courage").then_some("courage"))
}

/// Whether this is a Courage and its value. If so, says why it is not imported.
pub fn is_courage(text: &str, line: usize, draft: &mut Draft) -> bool {
    let is_courage =
        pattern!(r"(?i)^courage[ :=]+[0-9](?:[0-9d+ ()/,–-]|\b[gbc]\b)*\.?$").is_match(text);
    if is_courage {
        draft.doubt(
            line,
            "Courage follows from Level and Class, so this is kept as a comment",
            text,
        );
    }
    is_courage
}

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
    draft.note(Weight::Loss, line, message, typed);
    true
}

fn parts(text: &str) -> impl Iterator<Item = &str> {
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

fn descriptor(word: &str) -> Option<&'static str> {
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
    draft.doubt(
        line,
        format!("not understood as {noun}. {reason} Kept as a comment"),
        text,
    );
}

/// Which key a word of `Folk, Solo/Group, Fast` belongs to, if it is one of the game's.
fn profile_key(word: &str) -> Option<&'static str> {
    let known = [
        ("type", <AdversaryType as Keyword>::parse(word).is_some()),
        (
            "size",
            <Size as Keyword>::parse(word).is_some() || word.eq_ignore_ascii_case("any size"),
        ),
        (
            "number",
            <Number as Keyword>::parse(word).is_some() || word.eq_ignore_ascii_case("any number"),
        ),
        ("descriptors", descriptor(word).is_some()),
    ];
    known
        .into_iter()
        .find(|(_, fits)| *fits)
        .map(|(key, _)| key)
}

fn profile_words(text: &str) -> Vec<String> {
    let text = pattern!(r"(?i-u)\b(?:size|number|descriptors?|type):").replace_all(text, ",");
    let words = parts(&text).flat_map(|part| {
        match part.split(' ').all(|word| profile_key(word).is_some()) {
            true => part.split(' ').collect(),
            false => vec![part],
        }
    });
    words.map(String::from).collect()
}

/// Whether this is a list of sizes, numbers and descriptors, of which some may be the author's own.
pub fn is_profile(text: &str) -> bool {
    let is_term =
        |word: &String| crate::game::prose::is_trait_name(word) && word.split(' ').count() <= 3;
    let words = profile_words(text);
    words.iter().all(is_term) && words.iter().any(|word| profile_key(word).is_some())
}

pub fn set_profile(entry: &mut Entry, text: &str, line: usize, draft: &mut Draft) {
    let words = profile_words(text);
    for key in ["type", "size", "number", "descriptors"] {
        let own = words
            .iter()
            .filter(|word| profile_key(word).unwrap_or("descriptors") == key);
        match words::joined(own, ", ") {
            text if text.is_empty() => {}
            text => set(entry, key, &text, line, draft),
        }
    }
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
        draft.doubt(
            entry.line,
            format!("this {} still needs {missing}", entry.kind.noun()),
            "",
        );
    }
}
