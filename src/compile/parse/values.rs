//! The types of value that keys of several kinds share.

use schemars::{Schema, json_schema};

use super::reader::{Reader, Scalar, Toml, Value};
use super::record::Field;
use crate::base::diagnostic::spelling::nearest;
use crate::base::limits;
use crate::base::words::or_list;
use crate::game::prose::{Prose, one_line};
use crate::game::value::dice::Dice;
use crate::game::value::id::slug;
use crate::game::value::keyword::Keyword;
use crate::game::value::range::Levels;
use crate::game::value::{Problem, parse_number};

/// A name, a reference or a path: plain text on one line.
#[derive(Clone, Debug)]
pub struct Name(pub String);

impl Scalar for Name {
    const EXPECTED: &'static str = "a name in quotes";

    fn parse(text: &str) -> Result<Name, Problem> {
        match one_line(text) {
            name if name.is_empty() => Err(Problem::Unreadable),
            name if name.chars().nth(limits::NAME_CHARS).is_some() => Err(Problem::TooLarge(
                format!("A name has at most {} characters.", limits::NAME_CHARS),
            )),
            name => Ok(Name(name)),
        }
    }
}

impl Field<Name> {
    pub fn text(&self) -> Option<&str> {
        self.get().map(|name| name.0.as_str())
    }

    pub fn owned(&self) -> Option<String> {
        self.text().map(String::from)
    }
}

/// Plain text of any length.
#[derive(Clone, Debug)]
pub struct Text(pub String);

impl Scalar for Text {
    const EXPECTED: &'static str = "text in quotes";

    fn parse(text: &str) -> Result<Text, Problem> {
        Ok(Text(crate::base::words::joined(
            text.trim().lines().map(one_line),
            "\n",
        )))
    }
}

#[derive(Clone, Debug)]
pub struct Slug(pub String);

impl Scalar for Slug {
    const EXPECTED: &'static str = "lower-case words joined by hyphens, such as \"bog-eel\"";

    fn parse(text: &str) -> Result<Slug, Problem> {
        let Name(typed) = Name::parse(text)?;
        match slug(&typed) {
            slug if slug == typed => Ok(Slug(slug)),
            slug => {
                let reason = "An id is lower-case words and digits, joined by hyphens.".into();
                Err(Problem::Senseless {
                    reason,
                    instead: Some(slug).filter(|slug| !slug.is_empty()),
                })
            }
        }
    }
}

impl Scalar for i32 {
    const EXPECTED: &'static str = "a whole number, such as 2 or -1";

    fn parse(text: &str) -> Result<i32, Problem> {
        parse_number(text)
    }
}

/// A whole number that makes no sense below `MIN`.
#[derive(Clone, Copy, Debug)]
pub struct AtLeast<const MIN: i32>(pub i32);

impl<const MIN: i32> Scalar for AtLeast<MIN> {
    const EXPECTED: &'static str = "a whole number, such as 2";

    fn parse(text: &str) -> Result<Self, Problem> {
        match parse_number(text)? {
            number if number < MIN => Err(Problem::senseless(format!(
                "The least that it can be is {MIN}."
            ))),
            number => Ok(AtLeast(number)),
        }
    }
}

impl<const MIN: i32> Field<AtLeast<MIN>> {
    pub fn number(&self) -> Option<i32> {
        self.get().map(|number| number.0)
    }
}

impl Scalar for Dice {
    const EXPECTED: &'static str = "dice, such as \"1d6\" or \"2d8+1\"";

    fn parse(text: &str) -> Result<Dice, Problem> {
        Dice::parse(text)
    }

    fn schema() -> Schema {
        suggesting(["1d4", "1d6", "1d8", "1d10", "1d12", "1d20", "2d6"])
    }
}

impl Scalar for Levels {
    const EXPECTED: &'static str = "a Level or a range of Levels, such as 3 or \"1-4\"";

    fn parse(text: &str) -> Result<Levels, Problem> {
        Levels::parse(text)
    }
}

impl<K: Keyword> Scalar for K {
    const EXPECTED: &'static str = "a word in quotes";

    fn parse(text: &str) -> Result<K, Problem> {
        <K as Keyword>::parse(text)
            .ok_or_else(|| unknown_keyword(text, K::NOUN, K::all().map(K::word).collect()))
    }

    fn schema() -> Schema {
        suggesting(K::all().map(K::word))
    }
}

pub fn unknown_keyword(typed: &str, noun: &str, choices: Vec<&str>) -> Problem {
    let instead = nearest(typed.trim(), choices.iter().copied()).map(String::from);
    Problem::Senseless {
        reason: format!("A {noun} is {}.", or_list(choices)),
        instead,
    }
}

/// Makes an editor offer these words, and accept any other spelling.
pub fn suggesting<'a>(words: impl IntoIterator<Item = &'a str>) -> Schema {
    let words: Vec<&str> = words.into_iter().collect();
    json_schema!({ "anyOf": [{ "type": "string", "enum": words }, { "type": ["string", "integer"] }] })
}

impl Value for bool {
    fn read(toml: &Toml<'_>, reader: &mut Reader<'_>) -> Option<bool> {
        let spelled = toml
            .get_ref()
            .as_str()
            .and_then(|text| text.trim().to_lowercase().parse().ok());
        toml.get_ref()
            .as_bool()
            .or(spelled)
            .or_else(|| reader.wrong_type(toml, "true or false"))
    }

    fn schema() -> Schema {
        json_schema!({ "type": ["boolean", "string"] })
    }
}

impl Value for Prose {
    fn read(toml: &Toml<'_>, reader: &mut Reader<'_>) -> Option<Prose> {
        reader
            .string(toml, "text in quotes")
            .map(Prose::parse_value)
    }

    fn schema() -> Schema {
        json_schema!({ "type": "string" })
    }
}

/// Declares a name that an editor completes from a list, and that a lint checks against the vocabulary.
macro_rules! vocabulary_word {
    ($name:ident, $suggestions:expr) => {
        #[derive(Clone, Debug)]
        pub struct $name(pub String);

        impl Scalar for $name {
            const EXPECTED: &'static str = "a word in quotes";

            fn parse(text: &str) -> Result<$name, Problem> {
                Name::parse(text).map(|name| $name(name.0))
            }

            fn schema() -> Schema {
                suggesting($suggestions)
            }
        }
    };
}

vocabulary_word!(Descriptor, crate::game::model::pack::DESCRIPTORS);
vocabulary_word!(Skill, crate::game::model::pack::SKILLS);
vocabulary_word!(
    CheckName,
    crate::game::model::pack::SKILLS
        .into_iter()
        .chain(crate::game::model::pack::OTHER_CHECKS)
);
// The schema's writer knows the lints, and puts their codes in place of this.
vocabulary_word!(LintCode, [LINT_CODES]);
pub const LINT_CODES: &str = "LINT-CODES";
