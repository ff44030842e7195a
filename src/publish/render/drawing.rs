//! A drawing in an HTML page, with a link over each hex or area that has a key.

use std::fmt::Write;

use super::html::escape;
use crate::game::model::book::Book;
use crate::publish::draw::Drawing;
use crate::publish::view::anchors::anchor;

/// `source` and `alt` are escaped already. The links are placed by styles of their own, so that
/// they hold under any theme.
pub fn write(out: &mut String, drawing: &Drawing, source: &str, alt: &str, book: &Book) {
    let class = if drawing.is_page { "map page" } else { "map" };
    let (width, height) = (drawing.width.round(), drawing.height.round());
    let _ = write!(
        out,
        "<span class=\"{class}\"><span style=\"display:block;position:relative\">\
         <img src=\"{source}\" alt=\"{alt}\" width=\"{width}\" height=\"{height}\" \
         style=\"display:block;width:100%;height:auto;margin:0\">"
    );
    for spot in &drawing.spots {
        let [left, top, width, height] =
            [spot.x, spot.y, spot.width, spot.height].map(|share| share * 100.0);
        let (anchor, title) = (escape(&anchor(&spot.target, book)), escape(&spot.title));
        let _ = write!(
            out,
            "<a class=\"spot\" href=\"#{anchor}\" title=\"{title}\" aria-label=\"{title}\" \
             style=\"position:absolute;left:{left:.2}%;top:{top:.2}%;\
             width:{width:.2}%;height:{height:.2}%\"></a>"
        );
    }
    out.push_str("</span></span>");
}
