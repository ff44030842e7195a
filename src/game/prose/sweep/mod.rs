//! Turns Markdown as people write it into Markdown as the parser reads it.
//!
//! What is not for readers is dropped here, so that no later step can print it: front matter,
//! comments and block ids. Homebrewery's blocks become callouts, and `<br>` an entity.

mod comments;
mod foreign;
pub mod front_matter;
mod indent;
mod inline;
mod lines;
mod pasted;
mod signs;

use std::ops::Range;

use super::marks::{Pasted, Slip};
use super::origin::{Origin, Rewrite, Traced};
use crate::base::source::At;
use indent::Indents;
pub use signs::without_markers;

pub struct Swept<'a> {
    pub text: Traced<'a>,
    pub slips: Vec<At<Slip>>,
    pub pasted: Vec<Pasted>,
}

pub fn swept(source: Traced<'_>, is_chapter: bool) -> Swept<'_> {
    if !is_chapter && !has_signs(source.text.as_bytes()) {
        return Swept {
            text: source,
            slips: Vec::new(),
            pasted: Vec::new(),
        };
    }

    let mut sweeper = Sweeper {
        source: &source.text,
        origin: &source.origin,
        is_chapter,
        at: 0,
        copied_to: 0,
        text: String::new(),
        rewrite: Rewrite::default(),
        fence: None,
        indents: Indents::default(),
        braces: Vec::new(),
        callouts: 0,
        foreign_until: 0,
        slips: Vec::new(),
        pasted: Vec::new(),
    };
    sweeper.sweep();
    Swept {
        text: Traced {
            text: sweeper.text.into(),
            origin: source.origin.clone().then(sweeper.rewrite),
        },
        slips: sweeper.slips,
        pasted: sweeper.pasted,
    }
}

/// Most of an entry's prose has none, and is spared the sweep. The fold has no branch, so that it
/// reads many bytes at once.
fn has_signs(text: &[u8]) -> bool {
    let pairs = text.iter().zip(text.get(1..).unwrap_or_default());
    pairs.fold(false, |found, (&first, &second)| {
        let is_any = |signs: &[u8]| signs.iter().fold(false, |is, sign| is | (first == *sign));
        let is_doubled = (first == second) & is_any(b"%{:~=$");
        found | is_any(b"<^\\/") | is_doubled | ((first == b'[') & (second == b'!'))
    })
}

struct Sweeper<'a> {
    source: &'a str,
    origin: &'a Origin,
    is_chapter: bool,
    /// How far `source` has been read.
    at: usize,
    copied_to: usize,
    text: String,
    rewrite: Rewrite,
    fence: Option<Fence>,
    indents: Indents,
    /// Each `{{` that is open, with its place if it starts a callout.
    braces: Vec<Option<Range<usize>>>,
    /// How many of them do.
    callouts: usize,
    /// The end of the last line with foreign markup. One warning is enough for a line.
    foreign_until: usize,
    slips: Vec<At<Slip>>,
    pasted: Vec<Pasted>,
}

/// The line that opened a block of code.
struct Fence {
    signs: Range<usize>,
    quotes: usize,
}

impl<'a> Sweeper<'a> {
    fn sweep(&mut self) {
        if self.is_chapter {
            let matter = &self.source[..front_matter::len(self.source)];
            if let Some(place) = front_matter::secrecy(matter) {
                self.slip(Slip::SecretFrontMatter, place);
            }
            self.replace(0..matter.len(), "");
        }
        while self.at < self.source.len() {
            self.line();
        }
        self.replace(self.source.len()..self.source.len(), "");

        if let Some(fence) = self.fence.take() {
            self.slip(Slip::UnclosedCode, fence.signs);
        }
        for opener in std::mem::take(&mut self.braces).into_iter().flatten() {
            self.slip(Slip::UnclosedBlock, opener);
        }
        if !self.is_chapter && self.text.trim().is_empty() && self.slips.is_empty() {
            self.slip(Slip::NothingPrinted, 0..self.source.trim_end().len());
        }
    }

    fn foreign(&mut self, slip: Slip, place: Range<usize>) {
        let is_closing_tag = self.source[place.clone()].starts_with("</");
        if place.start < self.foreign_until || (is_closing_tag && self.foreign_until > 0) {
            return;
        }
        self.foreign_until = place.start + self.rest_of_line(place.start).len();
        self.slip(slip, place);
    }

    fn slip(&mut self, value: Slip, place: Range<usize>) {
        let span = self.origin.span(place);
        self.slips.push(At { value, span });
    }

    fn replace(&mut self, old: Range<usize>, new: &str) {
        let kept = self.copied_to..old.start;
        self.rewrite
            .push(&mut self.text, &self.source[kept.clone()], kept);
        (self.copied_to, self.at) = (old.end, old.end);

        // A piece of the same length would be traced as a copy, byte by byte.
        let end = if old.len() == new.len() {
            old.start
        } else {
            old.end
        };
        self.rewrite.push(&mut self.text, new, old.start..end);
    }

    fn rest_of_line(&self, start: usize) -> &'a str {
        self.source[start..].split('\n').next().unwrap_or_default()
    }

    fn quote_marks(&self) -> String {
        "> ".repeat(self.callouts)
    }
}
