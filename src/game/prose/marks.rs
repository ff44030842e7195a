//! Parsed prose, with the places of the game's marks in it.

use std::ops::Range;

use super::origin::Origin;
use super::rich::Rich;
use crate::base::source::Span;
use crate::game::value::level_tag::{Flaw, LevelTag};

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
    pub(super) origin: Origin,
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
    /// Where a part of [`Prose::words`] stands in its file.
    pub fn span(&self, range: Range<usize>) -> Span {
        self.origin.span(range)
    }
}
