//! Kinds of entry, slugs, and full ids.

use std::fmt;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// In the order of a book's sections.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    Adversary,
    EncounterTable,
    Table,
    TraitTable,
    Item,
    Condition,
    Folk,
    Homeland,
    Class,
    Region,
    Travel,
}

/// Each kind with its key in TOML, its name in a sentence, and the title of its section.
const KINDS: &[(Kind, &str, &str, &str)] = &[
    (Kind::Adversary, "adversary", "adversary", "Adversaries"),
    (
        Kind::EncounterTable,
        "encounter_table",
        "encounter table",
        "Encounter Tables",
    ),
    (Kind::Table, "table", "table", "Tables"),
    (
        Kind::TraitTable,
        "trait_table",
        "trait table",
        "Magnificent Traits",
    ),
    (Kind::Item, "item", "item", "Items"),
    (Kind::Condition, "condition", "Condition", "Conditions"),
    (Kind::Folk, "folk", "Folk", "Folk"),
    (Kind::Homeland, "homeland", "Homeland", "Homelands"),
    (Kind::Class, "class", "Class", "Classes"),
    (Kind::Region, "region", "region", "Regions"),
    (Kind::Travel, "travel", "travel procedure", "Travel"),
];

impl Kind {
    pub const TABLES: &[Kind] = &[Kind::EncounterTable, Kind::Table, Kind::TraitTable];

    pub fn all() -> impl Iterator<Item = Kind> {
        KINDS.iter().map(|names| names.0)
    }

    pub fn key(self) -> &'static str {
        KINDS[self as usize].1
    }

    pub fn noun(self) -> &'static str {
        KINDS[self as usize].2
    }

    pub fn section_title(self) -> &'static str {
        KINDS[self as usize].3
    }

    pub fn from_key(key: &str) -> Option<Kind> {
        Kind::all().find(|kind| kind.key() == key)
    }

    /// Also takes `Trait Table` and `trait-table`.
    pub fn parse(text: &str) -> Option<Kind> {
        Kind::from_key(&slug(text).replace('-', "_"))
    }
}

pub const SRD: &str = "srd";

/// An entry's full id: `pack/kind/slug`.
#[derive(
    Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(transparent)]
pub struct Id(#[schemars(regex(pattern = r"^[^/\s]+/[a-z_]+/[^/\s]+$"))] Arc<str>);

impl Id {
    pub fn new(pack: &str, kind: Kind, slug: &str) -> Id {
        Id([pack, kind.key(), slug].join("/").into())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn pack(&self) -> &str {
        self.0.split('/').next().unwrap_or_default()
    }

    pub fn kind(&self) -> Option<Kind> {
        Kind::from_key(self.0.split('/').nth(1)?)
    }

    pub fn slug(&self) -> &str {
        self.0.rsplit('/').next().unwrap_or_default()
    }

    pub fn is_srd(&self) -> bool {
        self.pack() == SRD
    }
}

impl std::borrow::Borrow<str> for Id {
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// The form in which names are compared. It is empty for a name without letters or digits.
pub fn slug(name: &str) -> String {
    let is_plain_word =
        |word: &[u8]| !word.is_empty() && word.iter().all(u8::is_ascii_alphanumeric);
    if name
        .as_bytes()
        .split(|byte| matches!(byte, b' ' | b'-'))
        .all(is_plain_word)
    {
        // Nearly every name, and several times faster.
        let lower_case = name.bytes().map(|byte| {
            if byte == b' ' {
                b'-'
            } else {
                byte.to_ascii_lowercase()
            }
        });
        String::from_utf8(lower_case.collect()).unwrap_or_default()
    } else if name.is_ascii() {
        hyphenated(name.chars().map(|c| c.to_ascii_lowercase()), name.len())
    } else {
        let plain = name.nfkd().flat_map(char::to_lowercase);
        hyphenated(plain, name.len()).nfc().collect()
    }
}

fn hyphenated(lower_case: impl Iterator<Item = char>, capacity: usize) -> String {
    let mut slug = String::with_capacity(capacity);
    let mut gap = false;
    for c in lower_case {
        if matches!(c, '\'' | '’' | '‘' | 'ʼ') {
            continue;
        }
        if !c.is_ascii() && is_combining_mark(c) {
            // In other scripts a mark makes another letter.
            if !gap && slug.ends_with(|last| last > '\u{24f}') {
                slug.push(c);
            }
        } else if c.is_alphanumeric() {
            if std::mem::take(&mut gap) && !slug.is_empty() {
                slug.push('-');
            }
            slug.push(unstroked(c));
        } else {
            gap = true;
        }
    }
    slug
}

/// Unicode does not treat a stroke as an accent, but readers do.
fn unstroked(c: char) -> char {
    match c {
        'ø' => 'o',
        'ł' => 'l',
        'đ' => 'd',
        'ħ' => 'h',
        _ => c,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slugs_drop_latin_accents_and_keep_other_scripts() {
        assert_eq!(slug("Grümbler’s Aunt"), "grumblers-aunt");
        assert_eq!(slug(" Gru\u{308}mbler -- No. 2! "), "grumbler-no-2");
        assert_eq!(slug("Водяной дед"), "водяной-дед");
        assert_eq!(slug("ガマ"), "ガマ");
        assert_eq!(slug("?!"), "");
    }

    #[test]
    fn kinds_are_listed_in_their_own_order() {
        assert!(
            Kind::all()
                .enumerate()
                .all(|(at, kind)| kind as usize == at)
        );
    }
}
