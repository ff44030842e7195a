//! An element of a list with its comments, on its way to another place.

use serde_json::Value;

use super::layout::{Layout, Syntax};
use super::path::{Step, keys_of};
use super::spelling::Phrase;
use super::{members, sections, spelling};
use crate::base::words::joined;

/// An entry, an ability or a row. It keeps its spelling wherever the place allows.
#[derive(Clone, Debug)]
pub struct Clipping {
    pub(super) value: Value,
    /// The roll of a keyed row.
    pub(super) key: Option<String>,
    typed: Typed,
    /// All of them, for a place that spells it another way.
    comments: Vec<String>,
}

#[derive(Clone, Debug)]
enum Typed {
    Inline(Phrase),
    Sections {
        keys: String,
        text: String,
    },
    /// It is new, or is spread over dotted keys.
    Otherwise,
}

impl Clipping {
    pub(super) fn new(value: Value) -> Clipping {
        Clipping {
            value,
            key: None,
            typed: Typed::Otherwise,
            comments: Vec::new(),
        }
    }

    /// `path` leads to `value`.
    pub(super) fn of(layout: &Layout, path: &[Step], value: &Value) -> Clipping {
        let (run, places) = layout.find(path);
        let mut comments = Vec::new();
        for member in places.into_iter().map(|at| &run.members[at]) {
            if member.syntax != Syntax::Header && member.depth < path.len() {
                comments.extend(layout.comments(member.above.start..member.beside.end));
            }
        }
        let ranges = sections::ranges(layout, path);
        for range in &ranges {
            comments.extend(layout.comments(range.clone()));
        }

        let typed = match (layout.inline(path), path.last()) {
            (Some(member), _) => {
                let core = layout.text[member.value.clone()].into();
                Typed::Inline(members::phrase_of(layout, member, core))
            }
            (None, Some(Step::Index(_))) => Typed::Sections {
                keys: spelling::dotted(path),
                text: joined(ranges.into_iter().map(|range| &layout.text[range]), "\n"),
            },
            (None, _) => Typed::Otherwise,
        };
        Clipping {
            value: value.clone(),
            key: keys_of(&path[path.len() - 1..]).pop().map(String::from),
            typed,
            comments,
        }
    }

    /// As a value between brackets or after an `=`.
    pub(super) fn phrase(&self, path: &[Step]) -> Phrase {
        match &self.typed {
            Typed::Inline(phrase) => phrase.clone(),
            _ => Phrase {
                above: self.comments.clone(),
                ..Phrase::plain(spelling::inline(path, &self.value))
            },
        }
    }

    /// Under headers.
    pub(super) fn sections(&self, path: &[Step]) -> String {
        if let Typed::Sections { keys, text } = &self.typed
            && *keys == spelling::dotted(path)
        {
            return text.clone();
        }
        let comments = self.comments.iter().map(|comment| format!("{comment}\n"));
        String::from_iter(comments) + &spelling::sections(path, &self.value)
    }
}
