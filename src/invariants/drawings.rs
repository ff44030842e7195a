//! What holds for the maps of any pack, sound or not, as the Studio draws them all.

use crate::compile::pipeline::Analysis;
use crate::publish::draw::Drawing;

/// Each is XML with finite numbers, and its links lie on it.
pub fn are_sound(analysis: &Analysis) {
    let book = &analysis.book;
    for entry in book.own.entries().iter() {
        let Some(drawing) = Drawing::of(entry, book, book.labels()) else {
            continue;
        };
        let bytes = drawing.image().bytes;
        let svg = std::str::from_utf8(&bytes).expect("it is text");
        let svg = roxmltree::Document::parse(svg).expect("it is XML");

        let attributes = svg.descendants().flat_map(|node| node.attributes());
        for attribute in attributes.filter(|it| !["href", "font-family"].contains(&it.name())) {
            let value = attribute.value();
            assert!(!value.contains("NaN") && !value.contains("inf"), "{value}");
        }
        for spot in &drawing.spots {
            let middle = [spot.x + spot.width / 2.0, spot.y + spot.height / 2.0];
            assert!(middle.iter().all(|share| (0.0..=1.0).contains(share)));
        }
    }
}
