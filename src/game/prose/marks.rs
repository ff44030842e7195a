//! Parsed prose, with the places of the game's marks in it.

use std::ops::Range;
use std::sync::Arc;

use super::origin::Origin;
use super::rich::Rich;
use crate::base::source::{At, Span};
use crate::game::value::dice::Dice;
use crate::game::value::level_tag::{Flaw, LevelTag};
use crate::game::value::range::Roll;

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
    pub slips: Vec<At<Slip>>,
    pub pasted: Vec<Pasted>,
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
    /// `![[map.png]]`, which may lie in any folder.
    WikiImage,
    /// A Markdown link to a relative address.
    Url(String),
    /// What a table's row holds beyond the last column.
    SurplusCells,
    DiceTable(Box<TypedRolls>),
    Trait,
    LevelTag(Result<LevelTag, Flaw>),
    /// Markdown nested past the limit, which is read as plain text.
    TooDeep,
}

/// The die and the rolls of a Markdown table, as they stand in its cells.
#[derive(Debug)]
pub struct TypedRolls {
    pub die: At<Dice>,
    /// `None` for a cell that holds something else.
    pub rolls: Vec<At<Option<Roll>>>,
}

/// What will not print as its author meant.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Slip {
    Html,
    ForeignMarkup,
    /// With the signs that would close it.
    UnclosedComment(&'static str),
    /// A `%%` within a line, which nothing closes.
    HalfComment,
    /// A key's whole value is a comment.
    NothingPrinted,
    UnclosedCode,
    UnclosedBlock,
    BreakWithinLine,
    MisplacedBreak,
    MisplacedCallout,
    /// A callout such as `[!secrets]`, which is a sidebar.
    AlmostSecret,
    /// A plain quote right below a secret, which may be meant as its second paragraph.
    QuoteAfterSecret,
    /// `\[!secret\]`, as word processors save it.
    EscapedSecret,
    /// `gm_only: true` in front matter, which is not read.
    SecretFrontMatter,
    UncitedFootnote,
    UndefinedFootnote,
    SecretInFootnote,
    UnknownAttributes,
    StrayAttributes,
    /// A caption or a size, on a picture that is part of a line.
    MisplacedLayout,
}

/// A picture whose bytes stand in the text.
#[derive(Clone, Debug)]
pub struct Pasted {
    /// Its name among the book's pictures. Until it is resolved, its node has the scheme too.
    pub path: String,
    pub bytes: Arc<[u8]>,
    pub span: Span,
}

impl Pasted {
    pub const SCHEME: &'static str = "data:image/";
}

impl Prose {
    /// Where a part of [`Prose::words`] stands in its file.
    pub fn span(&self, range: Range<usize>) -> Span {
        self.origin.span(range)
    }
}
