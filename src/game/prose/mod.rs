//! Authors' prose: CommonMark with the game's marks in it, parsed once.

pub mod markdown;
mod mask;
mod nodes;
pub mod origin;
mod parse;
pub mod rich;
pub mod verbatim;

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::base::source::Span;
use crate::game::value::level_tag::{Flaw, LevelTag};
use origin::{Origin, Traced};
use rich::Rich;

/// Stands in [`Prose::words`] for code and between blocks, so that no phrase runs across them.
pub const BARRIER: char = '\0';

/// Prose as it was written, before its links are resolved.
#[derive(Debug)]
pub struct Prose {
    pub rich: Rich,
    /// The text without its Markdown, for finding phrases.
    pub words: String,
    /// In reading order. Links and images have the order of their nodes in `rich`.
    pub marks: Vec<Mark>,
    origin: Origin,
}

#[derive(Debug)]
pub struct Mark {
    /// Its place in [`Prose::words`].
    pub range: Range<usize>,
    pub kind: MarkKind,
}

#[derive(Debug)]
pub enum MarkKind {
    /// `target` is a place in [`Prose::words`]. `suffix` is the `s` of `[[Bandit]]s`.
    Link {
        target: Range<usize>,
        label: Option<String>,
        suffix: Range<usize>,
    },
    Image,
    /// A Markdown link to a relative address.
    Url(String),
    /// What a table's row holds beyond the last column.
    SurplusCells,
    Trait,
    LevelTag(Result<LevelTag, Flaw>),
    /// Markdown nested past the limit, which is read as plain text.
    TooDeep,
}

impl Prose {
    pub fn parse(text: Traced<'_>) -> Prose {
        parse::parse(text, mask::masked)
    }

    /// For the value of a key, where one line such as `- 1 to all Checks` is no list.
    pub fn parse_value(text: Traced<'_>) -> Prose {
        parse::parse(text, mask::masked_value)
    }

    /// Where a part of [`Prose::words`] stands in its file.
    pub fn span(&self, range: Range<usize>) -> Span {
        self.origin.span(range)
    }
}

/// Words of letters, spaces, hyphens and apostrophes.
pub fn is_trait_name(name: &str) -> bool {
    let is_allowed = |c: char| c.is_alphabetic() || is_combining_mark(c) || " \n-'’".contains(c);
    name.starts_with(char::is_alphabetic) && name.chars().all(is_allowed)
}

/// A name as it is printed: single spaces, composed accents.
pub fn one_line(text: &str) -> String {
    if text
        .as_bytes()
        .split(|byte| *byte == b' ')
        .all(|word| !word.is_empty() && word.iter().all(u8::is_ascii_graphic))
    {
        return text.into();
    }
    let mut line = String::with_capacity(text.len());
    for word in text.split_whitespace() {
        line.extend([if line.is_empty() { "" } else { " " }, word]);
    }
    if line.is_ascii() {
        line
    } else {
        line.nfc().collect()
    }
}
