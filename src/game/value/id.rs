//! Kinds of entry, slugs, and full ids.

use std::fmt;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

struct KindFacts {
    /// As in `[[encounter_table]]`.
    key: &'static str,
    /// Its name in a sentence.
    noun: &'static str,
    section_title: &'static str,
    has_card: bool,
    /// What else people call it, in the singular.
    synonyms: &'static [&'static str],
}

macro_rules! kinds {
    ($($kind:ident { $($facts:tt)+ })+) => {
        /// In the order of a book's sections.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Kind {
            $($kind,)+
        }

        const KINDS: &[(Kind, KindFacts)] = &[$((Kind::$kind, KindFacts { $($facts)+ }),)+];
    };
}

kinds! {
    Adversary {
        key: "adversary", noun: "adversary", section_title: "Adversaries",
        has_card: true, synonyms: &["monster", "creature", "critter", "creeper", "enemy"],
    }
    EncounterTable {
        key: "encounter_table", noun: "encounter table", section_title: "Encounter Tables",
        has_card: false, synonyms: &["encounter"],
    }
    Table {
        key: "table", noun: "table", section_title: "Tables",
        has_card: false, synonyms: &[],
    }
    TraitTable {
        key: "trait_table", noun: "trait table", section_title: "Magnificent Traits",
        has_card: false, synonyms: &["trait"],
    }
    Item {
        key: "item", noun: "item", section_title: "Items",
        has_card: true, synonyms: &[],
    }
    Condition {
        key: "condition", noun: "Condition", section_title: "Conditions",
        has_card: true, synonyms: &[],
    }
    Folk {
        key: "folk", noun: "Folk", section_title: "Folk",
        has_card: false, synonyms: &[],
    }
    Homeland {
        key: "homeland", noun: "Homeland", section_title: "Homelands",
        has_card: false, synonyms: &[],
    }
    Class {
        key: "class", noun: "Class", section_title: "Classes",
        has_card: false, synonyms: &[],
    }
    Region {
        key: "region", noun: "region", section_title: "Regions",
        has_card: false, synonyms: &[],
    }
    Travel {
        key: "travel", noun: "travel procedure", section_title: "Travel",
        has_card: false, synonyms: &[],
    }
    HexMap {
        key: "hex_map", noun: "hex map", section_title: "Hex Maps",
        has_card: false, synonyms: &["map", "hexmap", "hexcrawl"],
    }
    Location {
        key: "location", noun: "location", section_title: "Locations",
        has_card: false, synonyms: &["place", "dungeon", "site"],
    }
    Npc {
        key: "npc", noun: "NPC", section_title: "NPCs",
        has_card: false, synonyms: &["person", "people"],
    }
    Shop {
        key: "shop", noun: "shop", section_title: "Shops",
        has_card: false, synonyms: &["store", "merchant"],
    }
    Character {
        key: "character", noun: "character", section_title: "Characters",
        has_card: false, synonyms: &["pc", "pregen"],
    }
}

impl Kind {
    pub const TABLES: &[Kind] = &[Kind::EncounterTable, Kind::Table, Kind::TraitTable];

    pub fn all() -> impl Iterator<Item = Kind> {
        KINDS.iter().map(|(kind, _)| *kind)
    }

    pub fn key(self) -> &'static str {
        KINDS[self as usize].1.key
    }

    pub fn noun(self) -> &'static str {
        KINDS[self as usize].1.noun
    }

    pub fn section_title(self) -> &'static str {
        KINDS[self as usize].1.section_title
    }

    /// Whether its entries are printed as cards to cut out.
    #[cfg_attr(not(feature = "pdf"), allow(dead_code, reason = "cards are a PDF"))]
    pub fn has_card(self) -> bool {
        KINDS[self as usize].1.has_card
    }

    /// What its keyed parts are called, if it has any.
    pub fn part_noun(self) -> Option<&'static str> {
        match self {
            Kind::HexMap => Some("hex"),
            Kind::Location => Some("area"),
            _ => None,
        }
    }

    pub fn synonyms(self) -> &'static [&'static str] {
        KINDS[self as usize].1.synonyms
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

/// An entry's full id: `pack/kind/slug`. That of an area or a hex goes on with `#part`.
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
        without_part(&self.0).rsplit('/').next().unwrap_or_default()
    }

    /// The id of one of this entry's parts.
    pub fn with_part(&self, slug: &str) -> Id {
        Id([without_part(&self.0), slug].join("#").into())
    }

    pub fn part(&self) -> Option<&str> {
        Some(self.0.split_once('#')?.1)
    }

    /// The entry that this is, or is a part of.
    pub fn entry(&self) -> Id {
        match self.part() {
            Some(_) => Id(without_part(&self.0).into()),
            None => self.clone(),
        }
    }

    pub fn is_srd(&self) -> bool {
        self.pack() == SRD
    }
}

pub fn without_part(id: &str) -> &str {
    id.split_once('#').map_or(id, |(entry, _)| entry)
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

pub fn same_word(a: &str, b: &str) -> bool {
    a.eq_ignore_ascii_case(b) || (!a.is_ascii() && a.to_lowercase() == b.to_lowercase())
}

/// The form in which names are compared: the slug, or for a name such as `???` its signs.
pub fn name_key(name: &str) -> String {
    match slug(name) {
        slug if slug.is_empty() => name.nfc().filter(|c| !c.is_whitespace()).collect(),
        slug => slug,
    }
}

/// The form that a name has in an id. It is empty for a name without letters or digits.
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
}
