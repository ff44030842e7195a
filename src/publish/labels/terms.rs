//! The labels that are spelt where the game's kinds, keywords and keys are declared.

use std::fmt::Display;

use crate::base::words::{capitalized, listed};
use crate::compile::parse::keys::{Inheritance, Key};
use crate::compile::parse::kinds::entry_keys;
use crate::game::model::adversary::{AdversaryType, Number, Size};
use crate::game::model::book::Book;
use crate::game::model::character::{FolkSize, Heritage};
use crate::game::model::hex_map::{PathType, Symbol, Terrain};
use crate::game::model::item::{Cost, ItemType};
use crate::game::model::labels::{Given, LabelSection, Labels, letter_key};
use crate::game::model::pack::DESCRIPTORS;
use crate::game::model::table::EncounterType;
use crate::game::value::id::{Kind, SRD};
use crate::game::value::keyword::{AdversaryClass, Keyword};

/// All but the Classes and Skills, which have sections of their own.
pub(super) fn terms() -> Vec<&'static str> {
    fn words<K: Keyword>() -> Vec<&'static str> {
        K::all().map(K::word).collect()
    }

    let is_printed = |key: &&Key| key.is_guidance || matches!(key.inheritance, Inheritance::AsText);
    let keys = entry_keys().into_iter().filter(is_printed);
    let groups = [
        Kind::all().map(Kind::noun).collect(),
        Kind::all().map(Kind::section_title).collect(),
        keys.map(|key| key.label).collect(),
        EncounterType::all().map(EncounterType::title).collect(),
        words::<AdversaryType>(),
        words::<Size>(),
        words::<Number>(),
        words::<ItemType>(),
        words::<Cost>(),
        words::<FolkSize>(),
        words::<Heritage>(),
        words::<Terrain>(),
        words::<Symbol>(),
        words::<PathType>(),
        DESCRIPTORS.into(),
        // Printed only to credit the SRD with them.
        vec!["Type", "Size", "Number", "Descriptors"],
    ];
    groups.concat()
}

impl Labels {
    /// A word that a pack adds to the vocabulary is its author's, and stays as it is.
    pub fn term<'a>(&'a self, term: &'a str) -> &'a str {
        use LabelSection::{Classes, Skills, Terms};

        let find = |labels: &'a Labels| {
            if labels.has(Classes)
                && let Some(class) = AdversaryClass::all().find(|class| class.letter() == term)
            {
                return labels.given(Classes, &letter_key(class));
            }
            let mut sections = [Classes, Skills, Terms].into_iter();
            sections.find_map(|section| labels.given_for(section, term))
        };
        self.layers().find_map(find).map_or(term, Given::text)
    }

    /// The name of one of the SRD's rows or abilities. Its entries are renamed as a pack is read.
    pub fn srd_name<'a>(&'a self, name: &'a str) -> &'a str {
        let given = self.given_for(LabelSection::Srd, name);
        given.map_or(name, Given::text)
    }

    pub fn kind(&self, kind: Kind) -> String {
        capitalized(self.term(kind.noun()))
    }

    pub fn section(&self, kind: Kind) -> &str {
        self.term(kind.section_title())
    }

    pub fn key(&self, key: &Key) -> &str {
        self.term(key.label)
    }

    /// An adversary's key, by the word that its stat block has for it if there is one.
    pub fn inherited_key(&self, key: &Key) -> &str {
        match key.name {
            "level" => self.level(),
            "classes" => self.classes(),
            "parley" => self.parley(),
            "wrangle" => self.wrangle(),
            "courage_per_level" => self.courage(),
            _ => self.key(key),
        }
    }

    pub fn keyword(&self, keyword: impl Keyword) -> &str {
        self.term(keyword.word())
    }

    pub fn class_letter(&self, class: AdversaryClass) -> &str {
        self.term(class.letter())
    }

    pub fn encounters(&self, sort: EncounterType) -> &str {
        self.term(sort.title())
    }

    /// A Skill or a descriptor, given as the data pack holds it.
    pub fn vocabulary(&self, lower_case: &str, book: &Book) -> String {
        self.term(&book.spelling(lower_case)).into()
    }

    pub fn pack_title<'a>(&'a self, pack: &'a str, book: &'a Book) -> &'a str {
        if pack == SRD {
            return self.the_srd();
        }
        let found = book.base_packs.pack(pack);
        found.map_or(pack, |found| &found.data.pack.name)
    }

    pub fn all_of(&self, items: impl IntoIterator<Item = impl Display>) -> String {
        let more = |count| self.list_more(count);
        listed(items, more, |others, last| self.list_and(others, last))
    }

    pub fn one_of(&self, items: impl IntoIterator<Item = impl Display>) -> String {
        let more = |count| self.list_more(count);
        listed(items, more, |others, last| self.list_or(others, last))
    }
}
