//! A location's picture, with the key of each area drawn where the author pinned it.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::lettering::{Lettering, escaped, text};
use super::picture::Picture;
use super::shapes::{INK, Point, Rect, point, printed_opening, put, short};
use super::{Drawing, Spot, page_room};
use crate::game::model::book::Book;
use crate::game::model::location::Location;

/// The keys' share of the page's width. In a column of print they are about 8 points.
const TYPE_SHARE: f64 = 0.034;

/// The picture, if it has keys to bear.
pub fn picture<'a>(location: &Location, book: &'a Book) -> Option<Picture<'a>> {
    let image = book.assets.images.get(location.head.image.as_ref()?)?;
    let has_pins = location.areas.iter().any(|area| area.at.is_some());
    has_pins.then(|| Picture::new(image))?
}

pub fn drawing(location: &Location, book: &Book) -> Option<Drawing> {
    let picture = picture(location, book)?;
    let (width, height) = (picture.width, picture.height);
    let (most_width, most_height) = page_room(book);
    let scale = (most_width / width).min(most_height / height);
    let sheet = Rect::new(
        Point::default(),
        short(width * scale),
        short(height * scale),
    );

    let mut svg = printed_opening(sheet);
    put!(
        &mut svg,
        "<title>{}</title>\n",
        escaped(&location.head.name)
    );
    put!(
        &mut svg,
        "<image {} href=\"data:{};base64,",
        picture.filling(sheet.width, sheet.height),
        picture.media_type
    );
    BASE64_STANDARD.encode_string(&picture.bytes, &mut svg);

    let lettering = Lettering::new(&book.assets.theme);
    let size = short(most_width * TYPE_SHARE);
    put!(
        &mut svg,
        "\"/>\n<g font-family=\"{}\" font-size=\"{size}\" font-weight=\"bold\" \
         text-anchor=\"middle\" fill=\"{INK}\">\n",
        lettering.families
    );
    let mut spots = Vec::new();
    for area in &location.areas {
        let Some([across, down]) = area.at else {
            continue;
        };
        let height = 1.4 * size;
        let width = height.max(lettering.width(&area.key, size) + 0.5 * size);
        // A key at the very edge moves in, so that all of it shows.
        let room = Rect::around(sheet.middle(), sheet.width - width, sheet.height - height);
        let pin = point(across * sheet.width, down * sheet.height) * 0.01;
        let place = Rect::around(room.grown(-0.15 * size).nearest(pin), width, height);

        draw_badge(&mut svg, place, area.gm_only);
        text(&mut svg, place.middle(), size, "", &area.key);
        spots.push(Spot::new(place, sheet, &area.id, area.as_part()));
    }
    svg.push_str("</g>\n</svg>\n");

    Some(Drawing {
        svg: svg.into_bytes().into(),
        width: sheet.width,
        height: sheet.height,
        is_page: false,
        spots,
    })
}

/// White outside the ring too, so that it shows on dark art. A broken ring is for the GM only.
fn draw_badge(svg: &mut String, place: Rect, is_gm_only: bool) {
    let line = short(place.height * 0.06);
    let (outer, radius) = (place.grown(1.6 * line), short(place.height / 2.0));
    put!(
        svg,
        "<rect {outer} rx=\"{}\" fill=\"#ffffff\"/>",
        short(outer.height / 2.0)
    );
    put!(
        svg,
        "<rect {place} rx=\"{radius}\" fill=\"none\" stroke=\"{INK}\" "
    );
    if is_gm_only {
        put!(svg, "stroke-dasharray=\"{}\" ", short(line * 2.62));
    }
    put!(svg, "stroke-width=\"{line}\"/>\n");
}
