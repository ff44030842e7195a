//! Parses a file as TOML, reporting every statement that isn't and reading the rest.

pub mod complaints;
mod conflicts;
mod faults;
mod grammar;
mod headers;
mod lines;
mod misspelt_kinds;
pub mod outline;
mod respelling;
mod sifting;
mod slips;
mod statements;

use std::ops::Range;

use toml::de::DeTable;

use super::read::Damage;
use crate::base::diagnostic::Diagnostic;
use crate::base::diagnostic::reading::FILE_ENCODING;
use crate::base::source::{FileId, Span};
use crate::game::value::id::Kind;
use complaints::Cause;
pub use grammar::{Grammar, meant_part};
pub use lines::names_in;
use respelling::Respelt;
pub use statements::entry_starts;

#[derive(Default)]
pub struct Document<'a> {
    pub root: DeTable<'a>,
    pub faults: Vec<Diagnostic>,
    /// In order of `header`.
    pub damage: Vec<Damage>,
    pub lost_names: Vec<String>,
    pub maybe_prose: MaybeProse,
}

/// The stretches that follow an unclosed quote, in order. What looks like a key there may be text.
#[derive(Default)]
pub struct MaybeProse(Vec<Range<usize>>);

impl MaybeProse {
    /// Makes a guess of each fix for a fault in these stretches.
    pub fn doubt(&self, faults: &mut [Diagnostic]) {
        for fault in faults {
            let start = fault.span.start as usize;
            let next = self.0.partition_point(|stretch| stretch.end <= start);
            if self
                .0
                .get(next)
                .is_some_and(|stretch| stretch.contains(&start))
            {
                for fix in &mut fault.fixes {
                    fix.safe = false;
                }
            }
        }
    }
}

pub fn with_document<T>(
    file: FileId,
    text: &str,
    grammar: Grammar,
    read: impl FnOnce(Document<'_>) -> T,
) -> T {
    let (root, complaints) = complaints::parse(text);
    let is_toml = complaints.is_empty();
    let is_kind = |key: &str| Kind::from_key(key).is_some();
    if is_toml && (grammar == Grammar::Manifest || root.keys().all(|key| is_kind(key.get_ref()))) {
        return read(Document {
            root,
            ..Document::default()
        });
    }
    drop((root, complaints));

    if !text.contains('\n')
        && let Some(at) = text.find('\r')
    {
        return read(with_lone_returns(Span::new(file, at..at), text));
    }

    // What cannot be read is blanked, and headers are read as they were meant.
    let mut sifted = sifting::sift(file, text, grammar);
    let respelt = Respelt::new(&sifted.sound, &sifted.respellings);
    let (mut root, mut complaints) = respelt.parse();

    if complaints
        .iter()
        .any(|complaint| complaint.cause == Cause::TooDeep)
    {
        root = DeTable::default();
    } else if is_toml {
        // Only a respelt header can have caused these, and it has been reported.
        complaints.clear();
    }
    sifted
        .faults
        .extend(conflicts::faults(file, text, &complaints));
    read(Document {
        root,
        faults: sifted.faults,
        damage: sifted.damage,
        lost_names: sifted.lost_names,
        maybe_prose: MaybeProse(sifted.maybe_prose),
    })
}

fn with_lone_returns<'a>(first: Span, text: &str) -> Document<'a> {
    let message = "this file's lines end in CR alone, which TOML does not allow";
    let help = "Open it in your editor, and save it with LF or CRLF line ends.";
    Document {
        faults: vec![FILE_ENCODING.at(first, message, help)],
        lost_names: names_in(&text.replace('\r', "\n")).collect(),
        ..Document::default()
    }
}
