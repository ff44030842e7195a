//! Reads TOML values as typed ones, collecting faults instead of stopping at the first.

use std::ops::Range;

use schemars::{Schema, json_schema};
use toml::Spanned;
use toml::de::DeValue;
use toml_parser::decoder::{Encoding, StringBuilder};

use super::recovery::Damage;
use crate::base::diagnostic::Diagnostic;
use crate::base::diagnostic::reading::{CONTROL_CHARACTER, INPUT_LIMIT, INVALID_VALUE};
use crate::base::source::{At, FileId, Span};
use crate::base::words::quoted;
use crate::game::prose::origin::{Origin, Rewrite, Traced, common_indent};
use crate::game::value::Problem;

pub type Toml<'a> = Spanned<DeValue<'a>>;

/// A type that a key can have.
pub trait Value: Sized {
    /// Returns `None` only after reporting why.
    fn read(toml: &Toml<'_>, reader: &mut Reader<'_>) -> Option<Self>;
    /// Accepts at least what `read` does.
    fn schema() -> Schema;
    /// Tells a collection that one of its parts could not be read.
    fn mark_incomplete(&mut self) {}
}

/// A value that is typed as a number or a short string.
pub trait Scalar: Sized {
    /// Completes "`key` takes …".
    const EXPECTED: &'static str;
    fn parse(text: &str) -> Result<Self, Problem>;
    fn schema() -> Schema {
        json_schema!({ "type": ["string", "integer"] })
    }
}

impl<T: Scalar> Value for T {
    fn read(toml: &Toml<'_>, reader: &mut Reader<'_>) -> Option<T> {
        let parsed = match toml.get_ref() {
            DeValue::Integer(number) if number.radix() == 10 => T::parse(number.as_str()),
            _ => T::parse(&reader.string(toml, T::EXPECTED)?.text),
        };
        parsed
            .map_err(|problem| reader.problem(reader.span(toml.span()), problem, T::EXPECTED))
            .ok()
    }

    fn schema() -> Schema {
        <T as Scalar>::schema()
    }
}

pub struct Reader<'a> {
    file: FileId,
    pub text: &'a str,
    damage: &'a [Damage],
    /// The key whose value is being read.
    pub key: &'static str,
    /// The kinds of table that enclose it, from the outside in.
    pub enclosing: Vec<&'static super::record::Shape>,
    /// Keys of an enclosing table that were typed below one of its parts.
    pub strayed: Vec<&'static str>,
    pub faults: Vec<Diagnostic>,
}

impl<'a> Reader<'a> {
    pub(super) fn new(file: FileId, text: &'a str, damage: &'a [Damage]) -> Reader<'a> {
        Reader {
            file,
            text,
            damage,
            key: "",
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
        self.report(INVALID_VALUE.at(
            self.span(toml.span()),
            message,
            format!("`{}` takes {expected}.", self.key),
        ));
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
                let help =
                    crate::base::diagnostic::spelling::did_you_mean(instead.as_deref(), &reason);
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
        let is_block = raw.starts_with("\"\"\"") || raw.starts_with("'''");
        let origin = if is_block || raw.len() != decoded.len() + 2 {
            Origin::new(self.file, toml.span().start).then(trace_escapes(raw, is_block))
        } else {
            Origin::new(self.file, toml.span().start + 1)
        };
        // Text that starts right after the quotes has no indent to share with the lines below.
        let skipped = usize::from(is_block && !raw[3..].starts_with(['\n', '\r']));
        let indent = if is_block {
            common_indent(decoded.lines().skip(skipped))
        } else {
            0
        };
        Some(tidied(
            Traced {
                text: decoded.as_ref().into(),
                origin,
            },
            indent,
            &mut self.faults,
        ))
    }
}

/// Tidies text, with a fault for each run of control characters that this drops.
pub fn tidied<'t>(text: Traced<'t>, indent: usize, faults: &mut Vec<Diagnostic>) -> Traced<'t> {
    let mut controls: Vec<At<char>> = Vec::new();
    let text = text.tidied(indent, &mut controls);
    for run in controls.chunk_by(|a, b| a.span.end == b.span.start) {
        let span = Span {
            end: run[run.len() - 1].span.end,
            ..run[0].span
        };
        let message = format!(
            "this text holds the control character U+{:04X}",
            run[0].value as u32
        );
        let help = "Delete it, and check that it did not stand for a letter.";
        faults.push(CONTROL_CHARACTER.at(span, message, help).guess(Some("")));
    }
    text
}

/// Decodes a string again, to learn where each piece of it stands.
fn trace_escapes(raw: &str, is_block: bool) -> Rewrite {
    struct Tracer<'s> {
        raw: &'s str,
        next: usize,
        text: String,
        rewrite: Rewrite,
    }
    impl<'s> StringBuilder<'s> for Tracer<'s> {
        fn clear(&mut self) {}

        fn push_str(&mut self, piece: &'s str) -> bool {
            let start = (piece.as_ptr() as usize).wrapping_sub(self.raw.as_ptr() as usize);
            if start <= self.raw.len() {
                self.next = start + piece.len();
                self.rewrite.push(&mut self.text, piece, start..self.next);
            } else {
                self.rewrite
                    .push(&mut self.text, piece, self.next..self.next);
            }
            true
        }

        fn push_char(&mut self, c: char) -> bool {
            let start = self.next
                + self.raw[self.next..]
                    .bytes()
                    .enumerate()
                    .position(|(at, byte)| {
                        byte == b'\\'
                            && !self.raw[self.next + at + 1..].starts_with(char::is_whitespace)
                    })
                    .unwrap_or(0);
            self.next = start
                + match self.raw.as_bytes().get(start + 1) {
                    Some(b'U') => 10,
                    Some(b'u') => 6,
                    Some(b'x') => 4,
                    _ => 2,
                };
            self.rewrite
                .push(&mut self.text, c.encode_utf8(&mut [0; 4]), start..self.next);
            true
        }
    }
    let encoding = match (raw.starts_with('"'), is_block) {
        (true, true) => Encoding::MlBasicString,
        (true, false) => Encoding::BasicString,
        (false, true) => Encoding::MlLiteralString,
        (false, false) => Encoding::LiteralString,
    };
    let mut tracer = Tracer {
        raw,
        next: 0,
        text: String::new(),
        rewrite: Rewrite::default(),
    };
    let span = toml_parser::Span::new_unchecked(0, raw.len());
    let _ = toml_parser::Raw::new_unchecked(raw, Some(encoding), span)
        .decode_scalar(&mut tracer, &mut ());
    tracer.rewrite
}
