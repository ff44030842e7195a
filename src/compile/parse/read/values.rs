//! The types of value that keys of several kinds share.

use super::field::Field;
use super::reader::{Reader, Scalar, Toml, Value};
use crate::base::diagnostic::spelling::nearest;
use crate::base::limits;
use crate::base::words::{joined, or_list};
use crate::compile::parse::keys::{Choices, FileSort, ValueType, WordList};
use crate::game::prose::{Prose, one_line};
use crate::game::value::dice::Dice;
use crate::game::value::id::{Kind, slug};
use crate::game::value::keyword::Keyword;
use crate::game::value::range::Levels;
use crate::game::value::{Problem, parse_number};

/// Plain text on one line.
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

/// A path as it is written. Two spaces in it are not one, as they are in a name.
#[derive(Clone, Debug)]
pub struct FilePath(pub String);

impl Value for FilePath {
    const TYPE: ValueType = ValueType::File(FileSort::Text);

    fn read(toml: &Toml<'_>, reader: &mut Reader<'_>) -> Option<FilePath> {
        const EXPECTED: &str = "a path in quotes";

        let path = match toml.get_ref().as_str() {
            Some(written) if !written.contains(char::is_control) => written.trim().to_owned(),
            _ if toml.get_ref().is_integer() => Name::read(toml, reader)?.0,
            _ => one_line(&reader.string(toml, EXPECTED)?.text),
        };
        let problem = if path.is_empty() {
            Problem::Unreadable
        } else if path.chars().nth(limits::PATH_CHARS).is_some() {
            Problem::TooLarge(format!(
                "A path has at most {} characters.",
                limits::PATH_CHARS
            ))
        } else {
            return Some(FilePath(path));
        };
        reader.problem(reader.span(toml.span()), problem, EXPECTED);
        None
    }
}

/// The name or id of another entry.
#[derive(Clone, Debug)]
pub struct Reference {
    pub name: String,
    /// The kinds that its key may name.
    pub kinds: &'static [Kind],
}

impl Value for Reference {
    const TYPE: ValueType = ValueType::Reference(&[]);

    fn read(toml: &Toml<'_>, reader: &mut Reader<'_>) -> Option<Reference> {
        let Name(name) = Name::read(toml, reader)?;
        let kinds = match reader.declared {
            ValueType::Reference(kinds) => kinds,
            _ => &[],
        };
        Some(Reference { name, kinds })
    }
}

/// Plain text of any length.
#[derive(Clone, Debug)]
pub struct Text(pub String);

impl Scalar for Text {
    const TYPE: ValueType = ValueType::Text;
    const EXPECTED: &'static str = "text in quotes";

    fn parse(text: &str) -> Result<Text, Problem> {
        Ok(Text(joined(text.trim().lines().map(one_line), "\n")))
    }
}

#[derive(Clone, Debug)]
pub struct Slug(pub String);

impl Scalar for Slug {
    const TYPE: ValueType = ValueType::Slug;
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
    const TYPE: ValueType = ValueType::Number {
        min: -limits::NUMBER,
        max: limits::NUMBER,
    };
    const EXPECTED: &'static str = "a whole number, such as 2 or -1";

    fn parse(text: &str) -> Result<i32, Problem> {
        parse_number(text)
    }
}

/// A whole number that makes no sense below `MIN`.
#[derive(Clone, Copy, Debug)]
pub struct AtLeast<const MIN: i32>(pub i32);

impl<const MIN: i32> Scalar for AtLeast<MIN> {
    const TYPE: ValueType = ValueType::Number {
        min: MIN,
        max: limits::NUMBER,
    };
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

/// A whole number from `MIN` to `MAX`.
#[derive(Clone, Copy, Debug)]
pub struct Within<const MIN: i32, const MAX: i32>(i32);

impl<const MIN: i32, const MAX: i32> Scalar for Within<MIN, MAX> {
    const TYPE: ValueType = ValueType::Number { min: MIN, max: MAX };
    const EXPECTED: &'static str = "a whole number, such as 2";

    fn parse(text: &str) -> Result<Self, Problem> {
        let range = || format!("This number lies between {MIN} and {MAX}.");
        match parse_number(text)? {
            number if number > MAX => Err(Problem::TooLarge(range())),
            number if number < MIN => Err(Problem::senseless(range())),
            number => Ok(Within(number)),
        }
    }
}

impl<const MIN: i32, const MAX: i32> Field<Within<MIN, MAX>> {
    pub fn small<T: TryFrom<i32>>(&self) -> Option<T> {
        self.get()?.0.try_into().ok()
    }
}

/// A share of a picture's width or height.
#[derive(Clone, Copy, Debug)]
pub struct Percent(pub f64);

impl Value for Percent {
    const TYPE: ValueType = ValueType::Percent;

    fn read(toml: &Toml<'_>, reader: &mut Reader<'_>) -> Option<Percent> {
        const EXPECTED: &str = "percents from 0 to 100, such as [20, 65]";

        let typed = match toml.get_ref().as_str() {
            Some(text) => text,
            None if toml.get_ref().is_integer() || toml.get_ref().is_float() => {
                &reader.text[toml.span()]
            }
            None => return reader.wrong_type(toml, EXPECTED),
        };
        match typed.trim_matches([' ', '%']).parse() {
            Ok(percent @ 0.0..=100.0) => Some(Percent(percent)),
            _ => {
                reader.problem(reader.span(toml.span()), Problem::Unreadable, EXPECTED);
                None
            }
        }
    }
}

impl Scalar for Dice {
    const TYPE: ValueType = ValueType::Dice(&["1d4", "1d6", "1d8", "1d10", "1d12", "1d20", "2d6"]);
    const EXPECTED: &'static str = "dice, such as \"1d6\" or \"2d8+1\"";

    fn parse(text: &str) -> Result<Dice, Problem> {
        Dice::parse(text)
    }
}

impl Scalar for Levels {
    const TYPE: ValueType = ValueType::Levels;
    const EXPECTED: &'static str = "a Level or a range of Levels, such as 3 or \"1-4\"";

    fn parse(text: &str) -> Result<Levels, Problem> {
        Levels::parse(text)
    }
}

impl<K: Keyword> Scalar for K {
    const TYPE: ValueType = ValueType::Keyword(Choices::of::<K>());
    const EXPECTED: &'static str = "a word in quotes";

    fn parse(text: &str) -> Result<K, Problem> {
        <K as Keyword>::parse(text)
            .ok_or_else(|| unknown_keyword(text, K::NOUN, K::all().map(K::word).collect()))
    }
}

pub fn unknown_keyword(typed: &str, noun: &str, choices: Vec<&str>) -> Problem {
    let instead = nearest(typed.trim(), choices.iter().copied()).map(String::from);
    Problem::Senseless {
        reason: format!("A {noun} is {}.", or_list(choices)),
        instead,
    }
}

impl Value for bool {
    const TYPE: ValueType = ValueType::Flag;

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
}

impl Value for Prose {
    const TYPE: ValueType = ValueType::Prose;

    fn read(toml: &Toml<'_>, reader: &mut Reader<'_>) -> Option<Prose> {
        reader
            .string(toml, "text in quotes")
            .map(Prose::parse_value)
    }
}

/// Declares a word that an editor completes from a list, and that a lint checks against it.
macro_rules! listed_word {
    ($name:ident, $list:expr) => {
        #[derive(Clone, Debug)]
        pub struct $name(pub String);

        impl Scalar for $name {
            const TYPE: ValueType = ValueType::Word($list);
            const EXPECTED: &'static str = "a word in quotes";

            fn parse(text: &str) -> Result<$name, Problem> {
                Name::parse(text).map(|name| $name(name.0))
            }
        }
    };
}

listed_word!(Descriptor, WordList::Descriptors);
listed_word!(Skill, WordList::Skills);
listed_word!(CheckName, WordList::Checks);
listed_word!(LintCode, WordList::LintCodes);
