//! A location's picture, with the key of each area drawn where the author pinned it.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::lettering::{Lettering, escaped, text};
use super::shapes::{INK, Point, Rect, point, printed_opening, put, short};
use super::{Drawing, Spot, page_room};
use crate::game::model::book::Book;
use crate::game::model::location::Location;
use crate::game::model::theme::Image;

/// The keys' share of the picture's longer side. In a column of print they are about 8 points.
const TYPE_SHARE: f64 = 0.034;

/// The picture, if it has keys to bear.
pub fn picture<'a>(location: &Location, book: &'a Book) -> Option<&'a Image> {
    let image = book.assets.images.get(location.head.image.as_ref()?)?;
    let has_pins = location.areas.iter().any(|area| area.at.is_some());
    (has_pins && proportions(image).is_some()).then_some(image)
}

pub fn drawing(location: &Location, book: &Book) -> Option<Drawing> {
    let image = picture(location, book)?;
    let ((width, height), (most_width, most_height)) = (proportions(image)?, page_room(book));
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
        "<image {sheet} preserveAspectRatio=\"none\" href=\"data:{};base64,",
        image.media_type
    );
    BASE64_STANDARD.encode_string(&image.bytes, &mut svg);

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

/// Its width and height, in any unit.
fn proportions(image: &Image) -> Option<(f64, f64)> {
    let (width, height) = if image.media_type == "image/svg+xml" {
        svg_proportions(&String::from_utf8_lossy(&image.bytes))?
    } else {
        let size = imagesize::blob_size(&image.bytes).ok()?;
        (size.width as f64, size.height as f64)
    };
    (width / height)
        .is_normal()
        .then_some((width.abs(), height.abs()))
}

/// One that states no size is shown as a browser would show it.
fn svg_proportions(text: &str) -> Option<(f64, f64)> {
    let options = roxmltree::ParsingOptions {
        allow_dtd: true,
        ..Default::default()
    };
    let document = roxmltree::Document::parse_with_options(text, options).ok()?;
    let root = document.root_element();
    let length = |name| {
        let number = root.attribute(name)?.trim();
        number.trim_end_matches(char::is_alphabetic).parse().ok()
    };
    let view = || {
        let numbers = root.attribute("viewBox")?.split([' ', ',', '\t', '\n']);
        let mut numbers = numbers.filter_map(|number| number.parse().ok());
        Some((numbers.nth(2)?, numbers.next()?))
    };
    let stated = length("width").zip(length("height"));
    Some(stated.or_else(view).unwrap_or((300.0, 150.0)))
}
