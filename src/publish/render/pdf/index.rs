//! The alphabetical index.

use minijinja::{Value, context};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::publish::view::book::BookView;

struct Line<'a> {
    /// In lower case, without accents or punctuation.
    key: String,
    name: &'a str,
    anchor: &'a str,
    /// Its kind, or the entry that it is a part of.
    note: String,
}

/// Every entry and area, in a group for each letter.
pub fn alphabetical(view: &BookView<'_>) -> Value {
    let mut lines = Vec::new();
    for entry in view.entries() {
        if let Some(anchor) = &entry.anchor {
            lines.push(Line::new(&entry.name, anchor, view.labels.kind(entry.kind)));
        }
        for part in entry.blocks.iter().filter_map(|block| block.part.as_ref()) {
            // A hex may have only its key.
            if let Some(anchor) = part.anchor.as_ref().filter(|_| !part.name.is_empty()) {
                let note = format!("{} {}", entry.name, part.key);
                lines.push(Line::new(&part.name, anchor, note));
            }
        }
    }
    lines.sort_by(|a, b| a.key.cmp(&b.key));

    let line = |it: &Line<'_>| {
        context! { name => it.name, anchor => it.anchor, note => it.note.as_str() }
    };
    let group = |lines: &[Line<'_>]| {
        context! { letter => lines[0].letter(), lines => lines.iter().map(line).collect::<Value>() }
    };
    let groups = lines.chunk_by(|a, b| a.letter() == b.letter());
    groups.map(group).collect()
}

impl<'a> Line<'a> {
    fn new(name: &'a str, anchor: &'a str, note: String) -> Line<'a> {
        let is_kept = |c: &char| (c.is_alphanumeric() || *c == ' ') && !is_combining_mark(*c);
        let key: String = name.replace('-', " ").nfd().filter(is_kept).collect();
        Line {
            key: key.trim().to_lowercase(),
            name,
            anchor,
            note,
        }
    }

    /// Numbers, and scripts that have no capitals, get no heading.
    fn letter(&self) -> Option<String> {
        let first = self.key.chars().next().filter(|c| c.is_lowercase())?;
        Some(first.to_uppercase().collect())
    }
}
