//! Puts each footnote's text where it is cited.

use std::collections::HashMap;
use std::ops::Range;

use pulldown_cmark::{Event, Tag, TagEnd};

use super::{Builder, Events};
use crate::game::prose::definitions::label_key;
use crate::game::prose::marks::Slip;
use crate::game::prose::rich::{Callout, Group, Node, on_one_line, visit};

type Recorded<'a> = Vec<(Event<'a>, Range<usize>)>;

/// A note that is cited again is copied. Past this much copying, only its number is.
const COPIED_BYTES: usize = 1 << 16;

#[derive(Default)]
pub struct Footnotes<'a> {
    by_label: HashMap<String, Note<'a>>,
    cited: u32,
    copied_bytes: usize,
}

struct Note<'a> {
    /// Empty while they are being read, as a note may cite itself.
    events: Recorded<'a>,
    place: Range<usize>,
    number: Option<u32>,
}

impl<'a> Builder<'a> {
    /// Reads a whole text that has footnotes.
    pub(super) fn with_footnotes(&mut self, events: impl Events<'a>) -> Vec<Node> {
        let body = self.take_definitions(events);
        let blocks = self.children(&mut body.into_iter(), 0);

        let notes = std::mem::take(&mut self.footnotes.by_label).into_values();
        let mut uncited: Vec<_> = notes.filter(|note| note.number.is_none()).collect();
        uncited.sort_by_key(|note| note.place.start);
        for note in uncited {
            self.slip(Slip::UncitedFootnote, note.place);
        }
        blocks
    }

    fn take_definitions(&mut self, events: impl Events<'a>) -> Recorded<'a> {
        let (mut body, mut open) = (Vec::new(), Vec::new());
        for (event, place) in events {
            match event {
                Event::Start(Tag::FootnoteDefinition(label)) => {
                    open.push((label_key(&label), std::mem::take(&mut body)));
                }
                Event::End(TagEnd::FootnoteDefinition) => {
                    let Some((label, outer)) = open.pop() else {
                        continue;
                    };
                    let len = self.source[place.clone()].trim_end().len();
                    let note = Note {
                        events: std::mem::replace(&mut body, outer),
                        place: place.start..place.start + len,
                        number: None,
                    };
                    if let Some(earlier) = self.footnotes.by_label.insert(label, note) {
                        self.slip(Slip::UncitedFootnote, earlier.place);
                    }
                }
                event => body.push((event, place)),
            }
        }
        body
    }

    pub(super) fn footnote(&mut self, label: &str, place: Range<usize>, depth: usize) -> Node {
        let (label, notes) = (label_key(label), &mut self.footnotes);
        let Some(note) = notes.by_label.get_mut(&label) else {
            return Node::text(&self.source[place]);
        };
        if note.number.is_none() {
            notes.cited += 1;
        } else {
            notes.copied_bytes += note.place.len();
        }
        let is_first = note.number.is_none();
        let group = Group::Footnote(*note.number.get_or_insert(notes.cited));
        if !is_first && notes.copied_bytes > COPIED_BYTES {
            return Node::Group(group, Vec::new());
        }

        let events = std::mem::take(&mut note.events);
        let (cells, first_mark) = (std::mem::take(&mut self.cells), self.marks.len());
        let blocks = self.children(&mut events.clone().into_iter(), depth + 1);
        self.cells = cells;
        self.barrier(place.end);
        if let Some(note) = self.footnotes.by_label.get_mut(&label) {
            note.events = events;
        }

        // On one line, a secret would be as the rest of the note. So all of the note is withheld.
        let mut has_secret = false;
        visit(&blocks, &mut |node| {
            has_secret |= matches!(node, Node::Group(Group::Callout(Callout::Secret), _));
        });
        if has_secret {
            self.marks.truncate(first_mark);
            self.slip(Slip::SecretInFootnote, place);
            return Node::text("");
        }
        Node::Group(group, on_one_line(&blocks).into_owned())
    }
}
