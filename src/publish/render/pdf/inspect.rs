//! Looks at the laid-out pages for what typst passes over in silence: missing glyphs and
//! overflowing text.
//!
//! The templates label each block `owner-N`. Its frame is the room that the text within it has.

use std::collections::{BTreeMap, BTreeSet};

use typst::layout::{Abs, Frame, FrameItem, Point, Size};
use typst::text::TextItem;
use typst_layout::PagedDocument;

use crate::base::diagnostic::Diagnostic;
use crate::base::source::{At, Sources, Span};
use crate::base::words::{and_list, printable, quoted};
use crate::compile::lint::print::{MISSING_GLYPH, TEXT_OVERFLOW};

/// By owner.
#[derive(Default)]
pub struct Flaws {
    missing: BTreeMap<usize, BTreeSet<char>>,
    /// The first text that is too wide.
    too_wide: BTreeMap<usize, String>,
    /// The first text that lies below its column.
    pub too_tall: BTreeMap<usize, String>,
}

#[derive(Clone, Copy)]
struct Room {
    owner: usize,
    top_left: Point,
    bottom_right: Point,
}

pub fn flaws(document: &PagedDocument) -> Flaws {
    let mut flaws = Flaws::default();
    for page in document.pages() {
        let room = Room {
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
        }
    }
}

impl Flaws {
    fn look_at(&mut self, frame: &Frame, origin: Point, room: Room) {
        for (offset, item) in frame.items() {
            let at = origin + *offset;
            match item {
                FrameItem::Group(group) => {
                    let owner = group
                        .label
                        .and_then(|label| label.resolve().strip_prefix("owner-")?.parse().ok());
                    let at = at + Point::new(group.transform.tx, group.transform.ty);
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
        for glyph in text.glyphs.iter().filter(|glyph| glyph.id == 0) {
            self.missing
                .entry(room.owner)
                .or_default()
                .extend(text.text.get(glyph.range()).unwrap_or_default().chars());
        }
        // Punctuation may hang a little into the margin.
        let slack = Abs::pt(3.0);
        let is_too_tall = at.y > room.bottom_right.y + slack;
        let is_too_wide =
            at.x + text.width() > room.bottom_right.x + slack || at.x < room.top_left.x - slack;
        if text.text.trim().is_empty() || !(is_too_tall || is_too_wide) {
            return;
        }

        let flawed = if is_too_tall {
            &mut self.too_tall
        } else {
            &mut self.too_wide
        };
        flawed
            .entry(room.owner)
            .or_insert_with(|| text.text.trim().into());
    }

    pub fn diagnostics(mut self, owners: &[At<String>], sources: &Sources) -> Vec<Diagnostic> {
        // The contents and the index repeat the entries' names.
        let owned: BTreeSet<char> = self
            .missing
            .range(1..)
            .flat_map(|(_, chars)| chars)
            .copied()
            .collect();
        self.missing
            .entry(0)
            .or_default()
            .retain(|c| !owned.contains(c));
        let owner = |at: usize| owners.get(at).unwrap_or(&owners[0]);
        let mut faults = Vec::new();
        for (at, chars) in self.missing.iter().filter(|(_, chars)| !chars.is_empty()) {
            let names = and_list(
                chars
                    .iter()
                    .map(|c| format!("{} (U+{:04X})", printable(&c.to_string()), *c as u32)),
            );
            let help = "Put a font that has it in a folder, and name that as `fonts` \
                        under [theme] in eem.toml; or write something else.";
            let span = place(
                owner(*at).span,
                &chars.first().map(char::to_string).unwrap_or_default(),
                sources,
            );
            faults.push(MISSING_GLYPH.at(
                span,
                format!("no font has {names}, in {}", owner(*at).value),
                help,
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
