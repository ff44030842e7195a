//! The pictures that eemc draws: hex maps, and the keys on a location's picture. Each is one SVG,
//! made from the `Book` alone, which every output treats as it does an author's picture.

pub mod hex_map;
mod keys;
mod lettering;
mod picture;
mod shapes;

use std::sync::Arc;

use crate::base::source::Span;
use crate::game::model::Entry;
use crate::game::model::book::Book;
use crate::game::model::parts::Part;
use crate::game::model::theme::Image;
use crate::game::value::id::Id;
use crate::publish::labels::Labels;
use shapes::Rect;

/// In points. No lettering is smaller, if a drawing is printed at its own size.
const SMALLEST_TYPE: f64 = 7.0;

#[derive(Clone)]
pub struct Drawing {
    svg: Arc<[u8]>,
    /// In points.
    pub width: f64,
    pub height: f64,
    /// Whether it is made for a page of its own.
    pub is_page: bool,
    pub spots: Vec<Spot>,
}

/// A part of a drawing that links to its key. Its place is a share of the drawing's size.
#[derive(Clone)]
pub struct Spot {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
    /// The area or the hex.
    pub target: Id,
    /// Its name and its key, as plain text.
    pub title: String,
}

impl Drawing {
    pub fn of(entry: Entry<'_>, book: &Book, labels: &Labels) -> Option<Drawing> {
        match entry {
            Entry::HexMap(map) => Some(hex_map::Sheet::new(map, book, labels).drawing()),
            Entry::Location(location) => keys::drawing(location, book),
            _ => None,
        }
    }

    pub fn image(&self) -> Image {
        Image {
            bytes: self.svg.clone(),
            media_type: "image/svg+xml",
            span: Span::start_of(0),
        }
    }
}

/// What the entry's drawing goes by among the book's pictures, if it has one.
pub fn path(entry: Entry<'_>, book: &Book) -> Option<String> {
    let is_drawn = match entry {
        Entry::HexMap(_) => true,
        Entry::Location(location) => keys::picture(location, book).is_some(),
        _ => false,
    };
    if !is_drawn {
        return None;
    }

    let id = entry.id();
    let mut stem = format!("{}-{}", id.slug(), entry.kind().key().replace('_', "-"));
    if !book.is_own(id) {
        stem = format!("{}--{stem}", id.pack());
    }
    let mut path = format!("drawn/{stem}.svg");
    while book.assets.images.contains_key(&path) {
        path.insert_str(0, "drawn/");
    }
    Some(path)
}

impl Spot {
    fn new(place: Rect, sheet: Rect, target: &Id, part: Part<'_>) -> Spot {
        Spot {
            x: (place.left - sheet.left) / sheet.width,
            y: (place.top - sheet.top) / sheet.height,
            width: place.width / sheet.width,
            height: place.height / sheet.height,
            target: target.clone(),
            title: part.label(),
        }
    }
}

/// What a page has room for, in points, inside its margins.
fn page_room(book: &Book) -> (f64, f64) {
    let (width, height) = book.assets.theme.text_area();
    (width.max(200.0), (height - 4.0).max(280.0))
}
