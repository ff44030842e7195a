//! Small values, each read as people type it.

pub mod colour;
pub mod dice;
pub mod hex;
pub mod id;
pub mod keyword;
pub mod language;
pub mod level_tag;
pub mod measure;
pub mod range;
pub mod tag_words;

use std::borrow::Cow;

use crate::base::limits;

/// Why typed text is not a value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Problem {
    /// It looks nothing like one.
    Unreadable,
    /// It can be read, but makes no sense.
    Senseless {
        reason: String,
        instead: Option<String>,
    },
    /// It is past a limit, which the text states.
    TooLarge(String),
}

impl Problem {
    pub fn senseless(reason: impl Into<String>) -> Problem {
        Problem::Senseless {
            reason: reason.into(),
            instead: None,
        }
    }
}

pub fn is_dash(c: char) -> bool {
    matches!(c, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}')
}

/// Lower case, with one kind of dash, and spaces only where they part two numbers.
pub fn squeezed(text: &str) -> Cow<'_, str> {
    if text.bytes().all(|byte| byte.is_ascii_graphic()) {
        let has_capitals = text.bytes().any(|byte| byte.is_ascii_uppercase());
        return if has_capitals {
            text.to_ascii_lowercase().into()
        } else {
            text.into()
        };
    }
    let mut result = String::with_capacity(text.len());
    for word in text.split_whitespace() {
        if result.ends_with(|c: char| c.is_ascii_digit())
            && word.starts_with(|c: char| c.is_ascii_digit())
        {
            result.push(' ');
        }
        result.extend(word.chars().map(|c| {
            if is_dash(c) {
                '-'
            } else {
                c.to_ascii_lowercase()
            }
        }));
    }
    result.into()
}

pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

pub fn parse_number(text: &str) -> Result<i32, Problem> {
    let text = squeezed(text);
    if !is_digits(text.strip_prefix(['+', '-']).unwrap_or(&text)) {
        return Err(Problem::Unreadable);
    }
    let within_limit = |number: &i32| (-limits::NUMBER..=limits::NUMBER).contains(number);
    let too_large = || {
        Problem::TooLarge(format!(
            "A number lies between -{0} and {0}.",
            limits::NUMBER
        ))
    };
    text.parse().ok().filter(within_limit).ok_or_else(too_large)
}
