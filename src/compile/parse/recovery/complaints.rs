//! The TOML parser's verdict on a text, as causes that code can tell apart.

use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::base::diagnostic::Diagnostic;
use crate::base::diagnostic::reading::INPUT_LIMIT;
use crate::base::limits;
use crate::base::source::Span;

#[derive(Debug)]
pub struct Complaint {
    pub cause: Cause,
    pub at: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    TooDeep,
    Escape,
    Duplicate,
    MissingComma,
    ExtraComma,
    /// A string that starts with this quote.
    UnclosedText(char),
    Other,
}

/// What could be read, and the complaints in the order of the text.
pub fn parse(text: &str) -> (DeTable<'_>, Vec<Complaint>) {
    let (root, errors) = DeTable::parse_recoverable(text);
    let root = root.into_inner();

    let mut complaints: Vec<Complaint> = errors
        .iter()
        .map(|error| Complaint {
            cause: cause_of(error.message()),
            at: error.span().unwrap_or(text.len()..text.len()),
        })
        .collect();
    for value in root.values() {
        inspect(value, 1, &mut complaints);
    }
    complaints.sort_by_key(|complaint| complaint.at.start);

    // A fault at the very end belongs to the last line that has any text.
    let last = text.trim_end().len();
    for Complaint { at, .. } in &mut complaints {
        *at =
            text.floor_char_boundary(at.start.min(last))..text.ceil_char_boundary(at.end.min(last));
    }
    (root, complaints)
}

pub fn earliest(text: &str) -> Option<Complaint> {
    parse(text).1.into_iter().next()
}

pub fn is_toml(text: &str) -> bool {
    earliest(text).is_none()
}

pub fn is_toml_value(text: &str) -> bool {
    is_toml(&format!("v = {text}"))
}

/// The parser tells its errors apart by their words alone, which a test below pins.
fn cause_of(message: &str) -> Cause {
    const WORDS: [(&str, Cause); 8] = [
        ("recurs", Cause::TooDeep),
        ("escape", Cause::Escape),
        ("unicode", Cause::Escape),
        ("duplicate", Cause::Duplicate),
        ("missing comma", Cause::MissingComma),
        ("extra comma", Cause::ExtraComma),
        ("basic string", Cause::UnclosedText('"')),
        ("literal string", Cause::UnclosedText('\'')),
    ];
    let found = WORDS.iter().find(|(words, _)| message.contains(words));
    found.map_or(Cause::Other, |(_, cause)| *cause)
}

/// Finds what the parser lets through: deep nesting, and numbers such as `0x` and `1_d6`.
fn inspect(value: &Spanned<DeValue<'_>>, depth: usize, complaints: &mut Vec<Complaint>) {
    if depth > limits::NESTING {
        let at = value.span().start..value.span().start;
        if complaints
            .last()
            .is_none_or(|last| last.cause != Cause::TooDeep)
        {
            complaints.push(Complaint {
                cause: Cause::TooDeep,
                at,
            });
        }
        return;
    }
    match value.get_ref() {
        DeValue::Array(items) => {
            for item in items {
                inspect(item, depth + 1, complaints);
            }
        }
        DeValue::Table(table) => {
            for item in table.values() {
                inspect(item, depth + 1, complaints);
            }
        }
        DeValue::Integer(number) => {
            let digits = number.as_str().trim_start_matches(['+', '-']);
            if digits.is_empty() || !digits.chars().all(|c| c.is_digit(number.radix())) {
                complaints.push(Complaint {
                    cause: Cause::Other,
                    at: value.span(),
                });
            }
        }
        _ => {}
    }
}

pub fn too_deep(span: Span) -> Diagnostic {
    let message = format!(
        "lists and tables are nested more than {} deep",
        limits::NESTING
    );
    let help = "No entry needs more than a few levels. Look for stray brackets or dots.";
    INPUT_LIMIT.at(span, message, help)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_parser_still_words_each_cause_as_expected() {
        let brackets = format!("a = {}{}", "[".repeat(90), "]".repeat(90));
        let dots = format!("{} = 1", ["a"; 90].join("."));
        for (text, cause) in [
            (brackets.as_str(), Cause::TooDeep),
            (dots.as_str(), Cause::TooDeep),
            (r#"a = "\q""#, Cause::Escape),
            (r#"a = "\u12""#, Cause::Escape),
            ("a = 1\na = 2", Cause::Duplicate),
            ("a = { b = 1, b = 2 }", Cause::Duplicate),
            (r#"a = ["b" "c"]"#, Cause::MissingComma),
            (r#"a = { b = "c" d = 1 }"#, Cause::MissingComma),
            ("a = [1,, 2]", Cause::ExtraComma),
            ("a = { b = 1,, c = 2 }", Cause::ExtraComma),
            ("a = \"b", Cause::UnclosedText('"')),
            ("a = 'b", Cause::UnclosedText('\'')),
            ("a = 1\na.b = 2", Cause::Other),
        ] {
            let (_, errors) = DeTable::parse_recoverable(text);
            assert_eq!(cause_of(errors[0].message()), cause, "{text}");
        }
    }

    #[test]
    fn a_number_has_only_the_digits_of_its_base() {
        for typed in ["0x", "0o", "0b", "1_d6", "0x_", "0b2"] {
            assert!(!is_toml_value(typed), "{typed}");
        }
        for typed in ["0x1F", "0o7", "0b1", "1_000", "-1", "+1"] {
            assert!(is_toml_value(typed), "{typed}");
        }
    }
}
