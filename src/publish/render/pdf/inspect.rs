//! Looks at the laid-out pages for what typst passes over in silence: missing glyphs and
//! overflowing text.
//!
//! The frame of an owner's block is the room that the text within it has.

use std::collections::{BTreeMap, BTreeSet};

use typst::layout::{Abs, Frame, FrameItem, Point, Size};
use typst::text::TextItem;
use typst::visualize::{Color, FixedStroke, Geometry};
use typst_layout::{Page, PagedDocument};

use super::frames::{inside, owner};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::{At, Sources, Span};
use crate::base::words::quoted;
use crate::compile::lint::print::{
    GLYPH_HELP, MISSING_GLYPH, TEXT_OVERFLOW, is_invisible, named_characters,
};

/// By owner.
#[derive(Default)]
pub struct Flaws {
    missing: BTreeMap<usize, BTreeSet<char>>,
    /// The first text that is too wide.
    too_wide: BTreeMap<usize, String>,
    /// The first text that lies below its column.
    pub too_tall: BTreeMap<usize, String>,
    marks: Vec<Mark>,
}

/// Where a flaw is.
struct Mark {
    page: usize,
    top_left: Point,
    size: Size,
}

#[derive(Clone, Copy)]
struct Room {
    /// The first is 0.
    page: usize,
    owner: usize,
    top_left: Point,
    bottom_right: Point,
}

pub fn flaws(document: &PagedDocument) -> Flaws {
    let mut flaws = Flaws::default();
    for (at, page) in document.pages().iter().enumerate() {
        let room = Room {
            page: at,
            owner: 0,
            top_left: Point::zero(),
            bottom_right: page.frame.size().to_point(),
        };
        flaws.look_at(&page.frame, Point::zero(), room);
    }
    flaws
}

impl Room {
    fn narrowed(self, owner: usize, at: Point, size: Size) -> Room {
        Room {
            owner,
            top_left: at.max(self.top_left),
            bottom_right: (at + size.to_point()).min(self.bottom_right),
            ..self
        }
    }
}

impl Flaws {
    fn look_at(&mut self, frame: &Frame, origin: Point, room: Room) {
        for (offset, item) in frame.items() {
            let at = origin + *offset;
            match item {
                FrameItem::Group(group) => {
                    // Turned text, as on a spine, is not judged by its width.
                    if group.transform.kx.get() != 0.0 {
                        continue;
                    }
                    let (owner, at) = (owner(group), inside(group, at));
                    self.look_at(
                        &group.frame,
                        at,
                        owner.map_or(room, |owner| room.narrowed(owner, at, group.frame.size())),
                    );
                }
                FrameItem::Text(text) => self.look_at_text(text, at, room),
                _ => {}
            }
        }
    }

    fn look_at_text(&mut self, text: &TextItem, at: Point, room: Room) {
        let mark = |left: Abs, width: Abs| Mark {
            page: room.page,
            top_left: Point::new(left, at.y - text.size),
            size: Size::new(width, text.size * 1.4),
        };
        let mut left = at.x;
        for glyph in &text.glyphs {
            let width = glyph.x_advance.at(text.size);
            if glyph.id == 0 {
                let characters = text.text.get(glyph.range()).unwrap_or_default().chars();
                let missing = self.missing.entry(room.owner).or_default();
                missing.extend(characters.filter(|c| !is_invisible(*c)));
                self.marks.push(mark(left, width));
            }
            left += width;
        }

        // Punctuation may hang a little into the margin.
        let slack = Abs::pt(3.0);
        let is_too_tall = at.y > room.bottom_right.y + slack;
        let is_too_wide =
            at.x + text.width() > room.bottom_right.x + slack || at.x < room.top_left.x - slack;
        if text.text.trim().is_empty() || !(is_too_tall || is_too_wide) {
            return;
        }

        self.marks.push(mark(at.x, text.width()));
        let flawed = if is_too_tall {
            &mut self.too_tall
        } else {
            &mut self.too_wide
        };
        flawed
            .entry(room.owner)
            .or_insert_with(|| text.text.trim().into());
    }

    /// Draws a red box round each flaw, or at the edge where it has left the page.
    pub fn mark(&self, pages: &mut [Page]) {
        let red = FixedStroke::from_pair(Color::from_u8(230, 0, 0, 255), Abs::pt(1.5));
        for mark in &self.marks {
            let frame = &mut pages[mark.page].frame;
            let lowest = Point::new(mark.top_left.x, frame.height() - mark.size.y);
            let shape = Geometry::Rect(mark.size).stroked(red.clone());
            let item = FrameItem::Shape(shape, typst::syntax::Span::detached());
            frame.push(mark.top_left.min(lowest), item);
        }
    }

    pub fn diagnostics(&self, owners: &[At<String>], sources: &Sources) -> Vec<Diagnostic> {
        // The contents and the index repeat the entries' names.
        let owned: BTreeSet<char> = self
            .missing
            .range(1..)
            .flat_map(|(_, chars)| chars)
            .copied()
            .collect();
        let mut missing = self.missing.clone();
        missing.entry(0).or_default().retain(|c| !owned.contains(c));
        let owner = |at: usize| owners.get(at).unwrap_or(&owners[0]);
        let mut faults = Vec::new();
        for (at, chars) in missing.iter().filter(|(_, chars)| !chars.is_empty()) {
            let names = named_characters(chars);
            let span = place(
                owner(*at).span,
                &chars.first().map(char::to_string).unwrap_or_default(),
                sources,
            );
            faults.push(MISSING_GLYPH.at(
                span,
                format!("no font has {names}, in {}", owner(*at).value),
                GLYPH_HELP,
            ));
        }
        let overflows = [
            (
                &self.too_wide,
                "is wider than its column",
                "Shorten the word, put a space or hyphen in it, or give the table fewer columns.",
            ),
            (
                &self.too_tall,
                "falls below its column",
                "Split the text, or use a larger paper.",
            ),
        ];
        for (flawed, what, help) in overflows {
            for (at, text) in flawed {
                let message = format!("{} {what}, in {}", quoted(text), owner(*at).value);
                faults.push(TEXT_OVERFLOW.at(place(owner(*at).span, text, sources), message, help));
            }
        }
        faults
    }
}

/// Where `text` stands between its owner's name and the next entry, or else the name.
fn place(owner: Span, text: &str, sources: &Sources) -> Span {
    let start = owner.start as usize;
    let rest = &sources.get(owner.file).text[start..];
    let is_next_entry = |(at, _): &(usize, &str)| {
        !rest[*at..]
            .split(']')
            .next()
            .is_some_and(|header| header.contains('.'))
    };
    let end = match rest.match_indices("\n[[").find(is_next_entry) {
        Some((at, _)) if start > 0 => at,
        _ => rest.len(),
    };
    rest[..end].find(text).map_or(owner, |at| {
        Span::new(owner.file, start + at..start + at + text.len())
    })
}
