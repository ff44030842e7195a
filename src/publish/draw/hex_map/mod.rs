//! Draws a hex map. The grid is scaled to fill the book's page, and the size that this gives a hex
//! decides how much detail it gets, so that type and lines stay large enough to print.

mod backdrop;
mod ground;
mod lattice;
mod looks;
mod margins;
mod names;
mod paths;
mod room;
mod scenery;

use super::lettering::{Lettering, escaped};
use super::shapes::{INK, Point, Rect, point, printed_opening, put, short};
use super::{Drawing, Spot, page_room};
use crate::base::words::joined;
use crate::game::model::book::Book;
use crate::game::model::hex_map::{HexMap, IndexedMap, PathType, Terrain};
use crate::game::value::hex::{HexAt, Side};
use crate::publish::labels::Labels;
use crate::publish::punctuation::Punctuation;
pub use backdrop::Backdrop;
use ground::Ground;
use lattice::{HEX_WIDTH, middle};
use looks::{Palette, art_for};
use margins::{INSET, Legend, SCALE_HEIGHT, Sample, TITLE_HEIGHT};
use names::Names;
use paths::{Course, Layer};
use room::{Room, Use};

/// In points, as are the next two.
const WIDEST_HEX: f64 = 140.0;
/// A narrower hex has no room for its number, and the map gets rulers.
const NARROWEST_NUMBERED_HEX: f64 = 29.0;
const RULER: f64 = 14.0;

/// A map as it is laid out on its page. Lengths are in points.
pub struct Sheet<'a> {
    chart: Chart<'a>,
    legend: Legend,
    pub width: f64,
    pub height: f64,
    /// The top left corner of the grid's box.
    origin: Point,
}

/// What the layers of the grid are drawn with. Lengths are in the units of [`lattice`].
struct Chart<'a> {
    map: IndexedMap<'a>,
    book: &'a Book,
    labels: &'a Labels,
    palette: Palette,
    lettering: Lettering,
    bounds: Rect,
    /// How long a printed point is.
    point: f64,
}

impl<'a> Sheet<'a> {
    pub fn new(map: &'a HexMap, book: &'a Book, labels: &'a Labels) -> Sheet<'a> {
        let (chart, (width, most_height)) = (Chart::new(map, book, labels), page_room(book));
        let bounds = chart.bounds;
        let legend = Legend::new(&chart, width - 2.0 * INSET, most_height / 6.0);

        let around = 2.0 * INSET + TITLE_HEIGHT + SCALE_HEIGHT + legend.height();
        let scale_with = |ruler: f64| {
            let across = (width - 2.0 * (INSET + ruler)) / bounds.width;
            let down = (most_height - around - 2.0 * ruler).max(100.0) / bounds.height;
            across.min(down).min(WIDEST_HEX / HEX_WIDTH)
        };
        let has_numbers = scale_with(0.0) * HEX_WIDTH >= NARROWEST_NUMBERED_HEX;
        let ruler = if has_numbers { 0.0 } else { RULER };
        let scale = scale_with(ruler);

        Sheet {
            chart: chart.sized(scale * HEX_WIDTH),
            legend,
            width,
            height: short(around + 2.0 * ruler + bounds.height * scale),
            origin: point(
                (width - bounds.width * scale) / 2.0,
                INSET + TITLE_HEIGHT + ruler,
            ),
        }
    }

    /// The hex's corners on the sheet, as the `points` of a polygon.
    pub fn outline(&self, at: HexAt) -> String {
        let corners = Side::ALL.map(|side| self.on_sheet(lattice::corner(at, side)));
        joined(
            corners.map(|it| format!("{},{}", short(it.x), short(it.y))),
            " ",
        )
    }

    fn on_sheet(&self, place: Point) -> Point {
        self.origin + place * (1.0 / self.chart.point)
    }

    fn whole(&self) -> Rect {
        Rect::new(Point::default(), self.width, self.height)
    }

    pub fn drawing(&self) -> Drawing {
        let (map, size) = (self.chart.map.map, self.chart.hex_points().max(10.0));
        let hexes = map.hexes.iter();
        let spots = hexes
            .filter(|hex| self.chart.map.contains(hex.at))
            .map(|hex| {
                let place = Rect::around(self.on_sheet(middle(hex.at)), 0.75 * size, 0.85 * size);
                Spot::new(place, self.whole(), &hex.id, hex.as_part())
            });
        Drawing {
            svg: self.svg().into_bytes().into(),
            width: self.width,
            height: self.height,
            is_page: true,
            spots: spots.collect(),
        }
    }

    pub fn svg(&self) -> String {
        let (chart, inner) = (&self.chart, self.whole().grown(-INSET));
        let band = |top: f64, height: f64| Rect::new(point(inner.left, top), inner.width, height);
        let legend = band(inner.bottom() - self.legend.height(), self.legend.height());

        let svg = &mut String::new();
        margins::draw_frame(svg, self.whole(), chart.palette);
        margins::draw_title(svg, band(inner.top, TITLE_HEIGHT), chart);
        let scale = 1.0 / chart.point;
        put!(
            svg,
            "<g transform=\"translate({}) scale({scale:.6})\">\n",
            self.origin
        );
        chart.draw(svg);
        if !chart.has_numbers() {
            names::draw_rulers(svg, chart);
        }
        svg.push_str("</g>\n");
        let strip = band(legend.top - SCALE_HEIGHT, SCALE_HEIGHT);
        margins::draw_scale(svg, strip, chart);
        self.legend.draw(svg, legend, chart.palette);
        chart.document(printed_opening(self.whole()), svg)
    }
}

/// One hex of a terrain, as a legend shows it.
pub fn swatch(terrain: Terrain) -> String {
    let mut body = String::new();
    Sample::Terrain(terrain).draw(&mut body, Point::default(), 19.0, Palette::new(false));
    let opening = printed_opening(Rect::around(Point::default(), 20.0, 20.0));
    format!("{opening}{}{body}</svg>\n", art_for(&body))
}

impl<'a> Chart<'a> {
    fn new(map: &'a HexMap, book: &'a Book, labels: &'a Labels) -> Chart<'a> {
        Chart {
            map: IndexedMap::new(map),
            book,
            labels,
            palette: Palette::new(book.assets.theme.low_ink),
            lettering: Lettering::new(&book.assets.theme),
            bounds: lattice::bounds(map.columns, map.rows),
            point: 1.0,
        }
    }

    /// For hexes that are printed this many points wide.
    fn sized(self, hex_points: f64) -> Chart<'a> {
        let point = HEX_WIDTH / hex_points;
        Chart { point, ..self }
    }

    /// An author's words, with the quotes and dashes of the book's language.
    fn typeset(&self, words: &str) -> String {
        let mut words = words.to_owned();
        Punctuation::of(&self.labels.language).set_plain(&mut words);
        words
    }

    fn document(&self, opening: String, body: &str) -> String {
        format!(
            "{opening}<title>{}</title>\n{}<g font-family=\"{}\" fill=\"{INK}\" \
             text-anchor=\"middle\" paint-order=\"stroke\">\n{body}</g>\n</svg>\n",
            escaped(&self.map.map.head.name),
            art_for(body),
            self.lettering.families
        )
    }

    /// A length that grows with the hexes. It is never printed shorter than `points`, nor more
    /// than a few times as long.
    fn at_least(&self, units: f64, points: f64) -> f64 {
        units.clamp(points * self.point, 3.2 * points * self.point)
    }

    fn hex_points(&self) -> f64 {
        HEX_WIDTH / self.point
    }

    fn has_numbers(&self) -> bool {
        self.hex_points() >= NARROWEST_NUMBERED_HEX
    }

    /// What matters most chooses its place first, and is drawn last.
    fn draw(&self, svg: &mut String) {
        let courses = paths::courses(self);
        let mut room = Room::new(self.bounds.grown(3.0 * self.point), self.point);
        for course in &courses {
            course.mark(&mut room, self);
        }
        let ground = Ground::new(self);
        ground.mark_coast(&mut room);
        let mut marks = String::new();
        let names = self.draw_marks(&mut marks, &courses, room);

        let path = |svg: &mut String, sort, layer| paths::draw(svg, &courses, sort, layer, self);
        ground::define_edge(svg, self);
        svg.push_str("<g clip-path=\"url(#in-map)\">\n");
        ground.draw_land(svg, self);
        // A river's banks end at the coast, and its water runs on through it.
        path(svg, PathType::River, Layer::Outer);
        ground.draw_water(svg, self);
        path(svg, PathType::River, Layer::Inner);
        ground::draw_grid(svg, self);
        scenery::draw(svg, self, &names.room);
        let borders = ground::borders(&self.map);
        if !borders.is_empty() {
            ground::draw_border(svg, borders, self.palette.accent, self.at_least(2.8, 1.0));
        }
        for sort in [PathType::Trail, PathType::Road] {
            path(svg, sort, Layer::Outer);
            path(svg, sort, Layer::Inner);
        }
        svg.push_str("</g>\n");
        ground::draw_edge(svg, self);
        svg.extend([marks, names.svg]);
    }

    /// Draws the symbols, and finds places for the names.
    fn draw_marks(&self, svg: &mut String, courses: &[Course<'_>], mut room: Room) -> Names<'_> {
        // A symbol may fill a small hex, and outgrow a tiny one.
        let scale = if self.has_numbers() {
            1.0
        } else {
            self.at_least(1.7, 0.2)
        };

        // Out from under a number that is large for its hex.
        let drop = if self.has_numbers() {
            (7.0 * self.point - 16.0).max(0.0)
        } else {
            0.0
        };

        let mut symbols = Vec::new();
        for hex in &self.map.map.hexes {
            if !self.map.contains(hex.at) {
                continue;
            }
            let at = middle(hex.at) + point(0.0, drop);
            let (width, height) = match hex.symbol {
                _ if hex.gm_only => (52.0, 52.0),
                Some(_) => (46.0, 38.0),
                None => (21.0, 21.0),
            };
            let place = Rect::around(at, width * scale, height * scale);
            if hex.gm_only {
                self.palette.gm_ring(svg, at, place.width / 2.0);
            }
            let shrunk = if hex.gm_only { 0.8 } else { 1.0 };
            self.palette.symbol(svg, hex.symbol, at, scale * shrunk);
            room.mark(place, Use::Taken);
            symbols.push((hex, place));
        }

        let size = self.at_least(17.0, 7.0);
        for course in courses.iter().filter(|course| course.path.gm_only) {
            let mut places = course.middle_first().map(|at| Rect::around(at, size, size));
            if let Some(place) = places.find(|place| !room.has(*place, Use::Taken)) {
                self.palette.gm_ring(svg, place.middle(), size / 2.0);
                room.mark(place, Use::Taken);
            }
        }

        let mut names = Names::new(self, room);
        for (hex, place) in symbols {
            names.name_hex(hex, place);
        }
        for course in courses {
            names.name_path(course);
        }
        names.name_regions();
        names.number_hexes();
        names
    }
}
