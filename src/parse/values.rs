//! The types of value that keys of several kinds share.

use schemars::{Schema, json_schema};
use toml::de::DeValue;

use super::reader::{Reader, Scalar, Toml, Value};
use super::record::Field;
use crate::diagnostic::reading::INVALID_VALUE;
use crate::diagnostic::spelling::nearest;
use crate::limits;
use crate::prose::{Prose, one_line};
use crate::source::At;
use crate::value::dice::Dice;
use crate::value::id::slug;
use crate::value::keyword::Keyword;
use crate::value::range::Levels;
use crate::value::{Problem, parse_number};
use crate::words::or_list;

/// A name, a reference or a path: plain text on one line.
#[derive(Clone, Debug)]
pub struct Name(pub String);

impl Scalar for Name {
    const EXPECTED: &'static str = "a name in quotes";

    fn parse(text: &str) -> Result<Name, Problem> {
        match one_line(text) {
            name if name.is_empty() => Err(Problem::Unreadable),
            name if name.chars().nth(limits::NAME_CHARS).is_some() => {
                Err(Problem::TooLarge(format!("A name has at most {} characters.", limits::NAME_CHARS)))
            }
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
        Ok(Text(crate::words::joined(text.trim().lines().map(one_line), "\n")))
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
                Err(Problem::Senseless { reason, instead: Some(slug).filter(|slug| !slug.is_empty()) })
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
            number if number < MIN => Err(Problem::senseless(format!("The least that it can be is {MIN}."))),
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
    Problem::Senseless { reason: format!("A {noun} is {}.", or_list(choices)), instead }
}

/// Makes an editor offer these words, and accept any other spelling.
pub fn suggesting<'a>(words: impl IntoIterator<Item = &'a str>) -> Schema {
    let words: Vec<&str> = words.into_iter().collect();
    json_schema!({ "anyOf": [{ "type": "string", "enum": words }, { "type": ["string", "integer"] }] })
}

impl Value for bool {
    fn read(toml: &Toml<'_>, reader: &mut Reader<'_>) -> Option<bool> {
        let spelled = toml.get_ref().as_str().and_then(|text| text.trim().to_lowercase().parse().ok());
        toml.get_ref().as_bool().or(spelled).or_else(|| reader.wrong_type(toml, "true or false"))
    }

    fn schema() -> Schema {
        json_schema!({ "type": ["boolean", "string"] })
    }
}

impl Value for Prose {
    fn read(toml: &Toml<'_>, reader: &mut Reader<'_>) -> Option<Prose> {
        reader.string(toml, "text in quotes").map(Prose::parse)
    }

    fn schema() -> Schema {
        json_schema!({ "type": "string" })
    }
}

/// A list. One value without brackets is a list of one.
#[derive(Clone, Debug)]
pub struct List<T> {
    pub items: Vec<At<T>>,
    /// False if an item could not be read, so that the list's length means nothing.
    pub complete: bool,
}

impl<T: Value> Value for List<T> {
    fn read(toml: &Toml<'_>, reader: &mut Reader<'_>) -> Option<List<T>> {
        let tomls = elements(toml, reader);
        let read =
            |toml: &Toml<'_>| Some(At { value: T::read(toml, reader)?, span: reader.span(toml.span()) });
        let items: Vec<At<T>> = tomls.iter().filter_map(read).collect();
        Some(List { complete: items.len() == tomls.len(), items })
    }

    fn schema() -> Schema {
        match T::schema() {
            item if item.get("properties").is_some() => json_schema!({ "type": "array", "items": item }),
            item => json_schema!({ "anyOf": [{ "type": "array", "items": item }, item] }),
        }
    }

    fn mark_incomplete(&mut self) {
        self.complete = false;
    }
}

/// The items of a list. A record outside any list is reported, and read all the same.
pub fn elements<'a, 'i>(toml: &'a Toml<'i>, reader: &mut Reader<'_>) -> &'a [Toml<'i>] {
    match toml.get_ref() {
        DeValue::Array(items) => return items,
        DeValue::Table(_) if is_single(toml, reader.text) => {
            let (span, typed) = (reader.span(toml.span()), &reader.text[toml.span()]);
            let (message, help) = match typed.starts_with('[') {
                true => (
                    "this header needs double brackets",
                    format!("There can be several, so write [{typed}]."),
                ),
                false => ("this needs to be in a list", "Put brackets around it: [{ … }].".into()),
            };
            reader.report(INVALID_VALUE.at(span, message, help).fix(span, format!("[{typed}]")));
        }
        DeValue::Table(_) => {
            let help = format!(
                "Start each one with a header that ends in `{}]]`, above any of its parts.",
                reader.key
            );
            let message = format!("there is no `{}` that this belongs to", reader.key);
            reader.report(INVALID_VALUE.at(reader.span(toml.span()), message, help));
            return &[];
        }
        _ => {}
    }
    std::slice::from_ref(toml)
}

/// A table with a header or braces of its own, not one that a dotted key implies.
fn is_single(toml: &Toml<'_>, text: &str) -> bool {
    text[toml.span()].starts_with(['[', '{'])
}

/// A list of keywords or short words, which may also be one string: `"G, B"` or `"Solo/ Group"`.
#[derive(Clone, Debug)]
pub struct Words<T>(pub List<T>);

impl<T: Scalar> Value for Words<T> {
    fn read(toml: &Toml<'_>, reader: &mut Reader<'_>) -> Option<Words<T>> {
        let mut list = List { items: Vec::new(), complete: true };
        let is_list = toml.get_ref().is_array();
        let tomls = toml.get_ref().as_array().map_or(std::slice::from_ref(toml), |items| items);
        for toml in tomls {
            let Some(string) = reader.string(toml, "words in quotes, such as [\"one\", \"two\"]") else {
                list.complete = false;
                continue;
            };
            // In a list, "Hunting/Trapping" is one Proficiency.
            let is_whole = is_list && T::parse(&string.text).is_ok();
            let mut start = 0;
            for part in string.text.split(|c| !is_whole && matches!(c, ',' | '/' | ';')) {
                let word = start + part.len() - part.trim_start().len();
                let span = string.origin.span(word..word + part.trim().len());
                start += part.len() + 1;
                match T::parse(part) {
                    _ if part.trim().is_empty() => {}
                    Ok(value) => list.items.push(At { value, span }),
                    Err(problem) => {
                        list.complete = false;
                        reader.problem(span, problem, T::EXPECTED);
                    }
                }
            }
        }
        Some(Words(list))
    }

    fn schema() -> Schema {
        List::<T>::schema()
    }

    fn mark_incomplete(&mut self) {
        self.0.complete = false;
    }
}

impl<T> Field<List<T>> {
    pub fn items(&self) -> &[At<T>] {
        self.get().map_or(&[], |list| &list.items)
    }

    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.items().iter().map(|item| &item.value)
    }

    /// The number of items, unless a fault makes it uncertain.
    pub fn count(&self) -> Option<usize> {
        (!self.is_broken() && self.get().is_none_or(|list| list.complete)).then(|| self.items().len())
    }
}

impl<T> Field<Words<T>> {
    pub fn items(&self) -> &[At<T>] {
        self.get().map_or(&[], |words| &words.0.items)
    }

    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.items().iter().map(|item| &item.value)
    }

    /// The number of items, unless a fault makes it uncertain.
    pub fn count(&self) -> Option<usize> {
        (!self.is_broken() && self.get().is_none_or(|words| words.0.complete)).then(|| self.items().len())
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

vocabulary_word!(Descriptor, crate::model::pack::DESCRIPTORS);
vocabulary_word!(Skill, crate::model::pack::SKILLS);
vocabulary_word!(CheckName, crate::model::pack::SKILLS.into_iter().chain(crate::model::pack::OTHER_CHECKS));
// The schema's writer knows the lints, and puts their codes in place of this.
vocabulary_word!(LintCode, [LINT_CODES]);
pub const LINT_CODES: &str = "LINT-CODES";
