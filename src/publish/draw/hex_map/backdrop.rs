//! The grid alone, for a virtual table that lays its own grid over it.

use super::Chart;
use super::lattice::{HEX_HEIGHT, HEX_WIDTH, middle};
use crate::game::model::book::Book;
use crate::game::model::hex_map::HexMap;
use crate::game::value::hex::HexAt;
use crate::publish::draw::shapes::{Point, Rect, opening, point};
use crate::publish::labels::Labels;

/// What any graphics card can hold, along one side.
const MOST_PIXELS: f64 = 8000.0;
const MOST_HEX_PIXELS: f64 = 200.0;
/// A map with more hexes gets less detail in each.
const MOST_DETAILED_HEXES: u32 = 2500;

/// One column and half a hex lie before hex 0101, and as much after the last.
const MARGIN: Point = point(0.75 * HEX_WIDTH, 0.5 * HEX_HEIGHT);

/// Its lengths are in pixels.
pub struct Backdrop {
    pub svg: String,
    pub width: u32,
    pub height: u32,
    /// From the middle of a hex to the middle of the next.
    pub hex_pixels: u32,
}

impl Backdrop {
    pub fn new(map: &HexMap, book: &Book, labels: &Labels) -> Backdrop {
        let is_detailed = u32::from(map.columns) * u32::from(map.rows) <= MOST_DETAILED_HEXES;
        let chart = Chart::new(map, book, labels).sized(if is_detailed { 56.0 } else { 16.0 });

        let whole = point(chart.bounds.width, chart.bounds.height) + MARGIN * 2.0;
        let most = MOST_PIXELS / whole.x.max(whole.y) * HEX_HEIGHT;
        let hex_pixels = most.min(MOST_HEX_PIXELS).floor();
        let scale = hex_pixels / HEX_HEIGHT;
        let (width, height) = ((whole.x * scale).ceil(), (whole.y * scale).ceil());

        let view = Rect::new(MARGIN * -1.0, width / scale, height / scale);
        let mut body = format!("<rect {view} fill=\"{}\"/>\n", chart.palette.paper);
        chart.draw(&mut body);
        Backdrop {
            svg: chart.document(
                opening(view, &width.to_string(), &height.to_string()),
                &body,
            ),
            width: width as u32,
            height: height as u32,
            hex_pixels: hex_pixels as u32,
        }
    }

    pub fn middle(&self, at: HexAt) -> (i64, i64) {
        let place = (middle(at) + MARGIN) * (f64::from(self.hex_pixels) / HEX_HEIGHT);
        (place.x.round() as i64, place.y.round() as i64)
    }
}
