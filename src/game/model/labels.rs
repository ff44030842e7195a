//! A book's language, and its author's words for those that eemc adds. `publish::labels` has the
//! words themselves.

use std::collections::HashMap;

use super::pack::{OTHER_CHECKS, SKILLS};
use crate::base::source::At;
use crate::game::value::id::{Kind, name_key, slug};
use crate::game::value::keyword::{AdversaryClass, Keyword};
use crate::game::value::language::Plural;
use crate::game::value::tag_words::TagWords;

/// In the theme's folder.
pub const LABELS_FILE: &str = "labels.toml";
/// Among the Classes.
pub const LEVEL_LETTER: &str = "level_letter";

#[derive(Debug)]
pub struct Labels {
    pub language: String,
    /// For each section, by `label_key`.
    given: [HashMap<String, Given>; LabelSection::ALL.len()],
    /// Absent where level tags are spelt as in English.
    pub tags: Option<TagWords>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LabelSection {
    Words,
    Terms,
    Classes,
    Skills,
    Conditions,
    Srd,
}

impl LabelSection {
    pub const ALL: [LabelSection; 6] = {
        use LabelSection::*;
        [Words, Terms, Classes, Skills, Conditions, Srd]
    };

    /// The one that has the names of the SRD's entries of a kind.
    pub fn of_names(kind: Kind) -> LabelSection {
        match kind {
            Kind::Condition => LabelSection::Conditions,
            _ => LabelSection::Srd,
        }
    }

    pub fn key(self) -> &'static str {
        ["words", "terms", "classes", "skills", "conditions", "srd"][self as usize]
    }
}

/// One key of the file.
#[derive(Debug)]
pub struct Given {
    /// As it is typed.
    pub key: At<String>,
    /// At least one. A text that is given without a plural form counts as `other`.
    pub forms: Vec<(Plural, At<String>)>,
}

impl Given {
    pub fn text(&self) -> &str {
        &self.forms[0].1.value
    }

    pub fn form(&self, wanted: Plural) -> Option<&str> {
        let found = self.forms.iter().find(|(form, _)| *form == wanted);
        found.map(|(_, text)| text.value.as_str())
    }
}

/// The key for an English word, and the form in which keys are compared.
pub fn label_key(word: &str) -> String {
    slug(word).replace('-', "_")
}

pub fn letter_key(class: AdversaryClass) -> String {
    label_key(class.word()) + "_letter"
}

impl Default for Labels {
    fn default() -> Labels {
        Labels::new("en", Vec::new())
    }
}

impl Labels {
    pub fn new(language: &str, all: Vec<(LabelSection, Given)>) -> Labels {
        let mut labels = Labels {
            language: language.into(),
            given: Default::default(),
            tags: None,
        };
        for (section, given) in all {
            labels.given[section as usize].insert(label_key(&given.key.value), given);
        }
        labels.tags = labels.tag_words();
        labels
    }

    fn tag_words(&self) -> Option<TagWords> {
        let mut is_changed = false;
        let mut word = |key: &str, english: &str| {
            let given = self.given(LabelSection::Classes, key);
            let word = given.map_or(english, Given::text);
            is_changed |= word != english;
            word.to_owned()
        };
        let level = word(LEVEL_LETTER, "L");
        let class = |class: AdversaryClass| {
            let name = word(&label_key(class.word()), class.word());
            (name, word(&letter_key(class), class.letter()))
        };
        let classes = AdversaryClass::all().map(class).collect();
        is_changed.then_some(TagWords { level, classes })
    }

    pub fn given(&self, section: LabelSection, key: &str) -> Option<&Given> {
        self.given[section as usize].get(key)
    }

    /// What the author gave for an English word.
    pub fn given_for(&self, section: LabelSection, english: &str) -> Option<&Given> {
        if !self.has(section) {
            return None;
        }
        self.given(section, &label_key(english))
    }

    pub fn all_given(&self, section: LabelSection) -> impl Iterator<Item = (&String, &Given)> {
        self.given[section as usize].iter()
    }

    pub fn has(&self, section: LabelSection) -> bool {
        !self.given[section as usize].is_empty()
    }

    /// Whether the pack's files are read differently for them.
    pub fn change_reading(&self) -> bool {
        self.tags.is_some() || self.has(LabelSection::Skills)
    }

    /// The SRD's name for a Skill that is typed in the author's word.
    pub fn english_skill(&self, typed: &str) -> Option<&'static str> {
        if !self.has(LabelSection::Skills) {
            return None;
        }
        let typed = name_key(typed);
        SKILLS.into_iter().chain(OTHER_CHECKS).find(|english| {
            let given = self.given_for(LabelSection::Skills, english);
            given.is_some_and(|given| name_key(given.text()) == typed)
        })
    }
}
