//! Does what needs the place of things, once the pages are set: links, and the numbers of pages.
//!
//! A link that typst resolves itself has its entry laid out three times, which doubles a large
//! book's time and memory. So the templates leave marks, which `templates/page.typ` describes.

use typst::foundations::Label;
use typst::introspection::{Introspector, Location, Tag};
use typst::layout::{Abs, Frame, FrameItem, GroupItem, Point};
use typst::model::{Destination, LinkMarker};
use typst::text::{Glyph, TextItem};
use typst::utils::PicoStr;
use typst_layout::{Page, PagedDocument, PagedIntrospector};

use super::frames::{labelled, walk};

const SCHEME: &str = "eemc:";

/// Without `has_links`, as on paper, nothing can be clicked.
pub fn pages(document: PagedDocument, has_links: bool) -> Vec<Page> {
    let (mut pages, places) = (document.pages().to_vec(), document.introspector().clone());
    // Frames that it still shared would be copied as they are changed.
    drop(document);
    for (page, number) in pages.iter_mut().zip(1..) {
        let mut is_plate = false;
        walk(&page.frame, Point::zero(), &mut |_, item| {
            is_plate |= matches!(item, FrameItem::Group(it) if labelled(it, "plate").is_some());
        });
        let finisher = Finisher {
            is_plate,
            places: &places,
            number,
            has_links,
        };
        finisher.finish(&mut page.frame);
    }
    pages
}

/// The anchor in an address such as `eemc:item-rope#12`, and the number of that link.
pub fn jump(url: &str) -> Option<(&str, Option<usize>)> {
    let address = url.strip_prefix(SCHEME)?;
    Some(match address.split_once('#') {
        Some((anchor, number)) => (anchor, number.parse().ok()),
        None => (address, None),
    })
}

fn location_of(anchor: &str, places: &PagedIntrospector) -> Option<Location> {
    let label = Label::new(PicoStr::intern(anchor))?;
    places.query_label(label).ok()?.location()
}

pub fn page_of(anchor: &str, places: &PagedIntrospector) -> Option<usize> {
    Some(places.position(location_of(anchor, places)?)?.page.get())
}

struct Finisher<'a> {
    places: &'a PagedIntrospector,
    number: usize,
    has_links: bool,
    /// A picture fills the page.
    is_plate: bool,
}

impl Finisher<'_> {
    fn finish(&self, frame: &mut Frame) {
        frame.retain(|item| self.finish_item(item));
    }

    /// Returns whether it is kept.
    fn finish_item(&self, item: &mut FrameItem) -> bool {
        match item {
            FrameItem::Group(group) => {
                if !self.suits(group) {
                    return false;
                }
                if let Some(mark) = labelled(group, "page:") {
                    self.write_number(&mut group.frame, &mark);
                }
                self.finish(&mut group.frame);
            }
            FrameItem::Link(..) if !self.has_links => return false,
            FrameItem::Link(Destination::Url(url), size) => {
                let Some((anchor, _)) = jump(url) else {
                    return true;
                };
                // A theme may leave out what is linked to.
                let Some(location) = location_of(anchor, self.places) else {
                    return false;
                };
                *item = FrameItem::Link(Destination::Location(location), *size);
            }
            // A screen reader is to say the link's words, not its address.
            FrameItem::Tag(Tag::Start(content, _)) if content.is::<LinkMarker>() => {
                if let Some(marker) = content.to_packed_mut::<LinkMarker>()
                    && marker.alt.as_ref().is_some_and(|alt| jump(alt).is_some())
                {
                    marker.alt = Some(marker.body.plain_text());
                }
            }
            _ => {}
        }
        true
    }

    /// Whether it belongs on this page.
    fn suits(&self, group: &GroupItem) -> bool {
        if let Some(side) = labelled(group, "side:") {
            return (side == "odd") == (self.number % 2 == 1);
        }
        if let Some(anchors) = labelled(group, "between:") {
            let (first, next) = anchors.split_once(':').unwrap_or_default();
            let is_reached =
                |anchor| page_of(anchor, self.places).is_some_and(|page| page <= self.number);
            return is_reached(first) && !is_reached(next);
        }
        !(self.is_plate && labelled(group, "footer").is_some())
    }

    /// `mark` is the side to align with, a colon, and an anchor or nothing for this page.
    fn write_number(&self, frame: &mut Frame, mark: &str) {
        let (side, anchor) = mark.split_once(':').unwrap_or_default();
        let number = match anchor {
            "" => Some(self.number),
            _ => page_of(anchor, self.places),
        };
        let digits = number.map_or("–".into(), |number| number.to_string());
        let spare = replace_zeros(frame, &digits);
        if side == "right" {
            frame.translate_visual(Point::with_x(spare));
        }
    }
}

/// Returns how much narrower the text has become.
fn replace_zeros(frame: &mut Frame, digits: &str) -> Abs {
    let mut spare = Abs::zero();
    frame.retain(|item| {
        match item {
            FrameItem::Group(group) => spare += replace_zeros(&mut group.frame, digits),
            FrameItem::Text(text) => {
                let width = text.width();
                rewrite(text, digits);
                spare += width - text.width();
            }
            _ => {}
        }
        true
    });
    spare
}

fn rewrite(text: &mut TextItem, digits: &str) {
    let Some(zero) = text.glyphs.first().cloned() else {
        return;
    };
    let glyph = |(at, digit): (usize, char)| {
        let id = text.font.ttf().glyph_index(digit).map_or(0, |id| id.0);
        Glyph {
            id,
            x_advance: text.font.x_advance(id).unwrap_or(zero.x_advance),
            range: at as u16..(at + digit.len_utf8()) as u16,
            ..zero.clone()
        }
    };
    text.glyphs = digits.char_indices().map(glyph).collect();
    text.text = digits.into();
}
