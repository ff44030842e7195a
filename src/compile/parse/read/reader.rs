//! Reads TOML values as typed ones, collecting faults instead of stopping at the first.

use std::ops::Range;

use toml::Spanned;
use toml::de::DeValue;

use super::strings;
use crate::base::diagnostic::Diagnostic;
use crate::base::diagnostic::reading::{INPUT_LIMIT, INVALID_VALUE};
use crate::base::diagnostic::spelling::did_you_mean;
use crate::base::source::{FileId, Span};
use crate::base::words::quoted;
use crate::compile::parse::keys::{Form, Shape, ValueType, WordList};
use crate::compile::parse::labels::with_english_tags;
use crate::game::model::labels::Labels;
use crate::game::prose::origin::Traced;
use crate::game::value::Problem;

pub type Toml<'a> = Spanned<DeValue<'a>>;

/// A type that a key can have.
pub trait Value: Sized {
    const FORM: Form = Form::One;
    const TYPE: ValueType;

    /// Returns `None` only after reporting why.
    fn read(toml: &Toml<'_>, reader: &mut Reader<'_>) -> Option<Self>;

    /// Tells a collection that one of its parts could not be read.
    fn mark_incomplete(&mut self) {}
}

/// A value that is typed as a number or a short string.
pub trait Scalar: Sized {
    /// Completes "`key` takes …".
    const EXPECTED: &'static str;
    const TYPE: ValueType = ValueType::Line;

    fn parse(text: &str) -> Result<Self, Problem>;
}

impl<T: Scalar> Value for T {
    const TYPE: ValueType = <T as Scalar>::TYPE;

    fn read(toml: &Toml<'_>, reader: &mut Reader<'_>) -> Option<T> {
        let parsed = match toml.get_ref() {
            DeValue::Integer(number) if number.radix() == 10 => T::parse(number.as_str()),
            DeValue::Integer(_) => T::parse(&reader.text[toml.span()]),
            DeValue::Float(number) if matches!(<T as Scalar>::TYPE, ValueType::Measure(_)) => {
                T::parse(number.as_str())
            }
            _ => T::parse(&reader.string(toml, T::EXPECTED)?.text),
        };
        parsed
            .map_err(|problem| reader.problem(reader.span(toml.span()), problem, T::EXPECTED))
            .ok()
    }
}

/// A key whose statement could not be read, and so is not also missing.
pub struct Damage {
    /// Where the header above it starts.
    pub header: usize,
    pub key: String,
}

pub struct Reader<'a> {
    file: FileId,
    pub text: &'a str,
    damage: &'a [Damage],
    /// Absent for the manifest, which is read before them.
    pub labels: Option<&'a Labels>,
    /// The key whose value is being read.
    pub key: &'static str,
    /// The type that it is declared with.
    pub declared: ValueType,
    /// The kinds of table that enclose it, from the outside in.
    pub enclosing: Vec<&'static Shape>,
    /// Keys of an enclosing table that were typed below one of its parts.
    pub strayed: Vec<&'static str>,
    pub faults: Vec<Diagnostic>,
}

impl<'a> Reader<'a> {
    pub fn new(file: FileId, text: &'a str, damage: &'a [Damage]) -> Reader<'a> {
        Reader {
            file,
            text,
            damage,
            labels: None,
            key: "",
            declared: ValueType::Line,
            enclosing: Vec::new(),
            strayed: Vec::new(),
            faults: Vec::new(),
        }
    }

    pub fn span(&self, range: Range<usize>) -> Span {
        Span::new(self.file, range)
    }

    pub fn report(&mut self, fault: Diagnostic) {
        self.faults.push(fault);
    }

    /// The keys under this header whose lines are not TOML.
    pub fn damaged_keys(&self, header: usize) -> impl Iterator<Item = &'a str> + use<'a> {
        let below = &self.damage[self.damage.partition_point(|damage| damage.header < header)..];
        below
            .iter()
            .take_while(move |damage| damage.header == header)
            .map(|damage| damage.key.as_str())
    }

    pub fn wrong_type<T>(&mut self, toml: &Toml<'_>, expected: &str) -> Option<T> {
        let found = match toml.get_ref() {
            DeValue::String(_) => "text",
            DeValue::Integer(_) => "a number",
            DeValue::Float(_) => "a number with a decimal point",
            DeValue::Boolean(_) => "true or false",
            DeValue::Datetime(_) => "a date or time",
            DeValue::Array(_) => "a list",
            DeValue::Table(_) => "a group of keys",
        };
        let message = format!("`{}` cannot be {found}", self.key);
        let mut help = format!("`{}` takes {expected}.", self.key);
        if self.key == "secret" && toml.get_ref().is_bool() {
            help += " To keep all of it from the players, write gm_only = true.";
        }
        self.report(INVALID_VALUE.at(self.span(toml.span()), message, help));
        None
    }

    pub fn problem(&mut self, span: Span, problem: Problem, expected: &str) {
        let (key, raw) = (self.key, &self.text[span.range()]);
        let typed = raw.trim_matches(['"', '\'']);
        let message = match typed.trim() {
            "" => format!("`{key}` is empty"),
            typed => format!("`{key}` cannot be {}", quoted(typed)),
        };
        self.report(match problem {
            Problem::Unreadable => {
                INVALID_VALUE.at(span, message, format!("`{key}` takes {expected}."))
            }
            Problem::Senseless { reason, instead } => {
                let help = did_you_mean(instead.as_deref(), &reason);
                let quote = if raw.starts_with(['"', '\'']) {
                    "\""
                } else {
                    ""
                };
                INVALID_VALUE
                    .at(span, message, help)
                    .guess(instead.map(|text| format!("{quote}{text}{quote}")))
            }
            Problem::TooLarge(limit) => {
                INPUT_LIMIT.at(span, format!("{} is too large", quoted(typed)), limit)
            }
        });
    }

    /// A string without its indent, odd spaces and control characters.
    pub fn string<'t>(&mut self, toml: &'t Toml<'_>, expected: &str) -> Option<Traced<'t>> {
        let DeValue::String(decoded) = toml.get_ref() else {
            return self.wrong_type(toml, expected);
        };
        let raw = &self.text[toml.span()];
        let start = self.span(toml.span());
        let text = strings::traced(decoded, raw, start, &mut self.faults);
        Some(self.in_english(text))
    }

    /// With the game's words in place of the author's, for a Skill and in level tags.
    fn in_english<'t>(&self, mut typed: Traced<'t>) -> Traced<'t> {
        let Some(labels) = self.labels else {
            return typed;
        };
        if let ValueType::Word(WordList::Skills | WordList::Checks) = self.declared
            && let Some(skill) = labels.english_skill(&typed.text)
        {
            typed.text = skill.into();
        }
        with_english_tags(typed, labels)
    }
}
