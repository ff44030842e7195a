//! What stands around the grid, in points: the frame, the title, the scale and the legend.

use std::collections::{BTreeMap, BTreeSet};

use super::Chart;
use super::ground::{borders, draw_border};
use super::lattice::{self, HEX_HEIGHT, HEX_WIDTH};
use super::looks::{Growth, Palette, put_art};
use super::paths::{self, Layer};
use super::scenery::lone_scale;
use crate::base::words::joined;
use crate::game::model::hex_map::{IndexedMap, MILES_IN_A_HEX, PathType, Symbol, Terrain};
use crate::game::value::hex::{HexAt, Side};
use crate::publish::draw::SMALLEST_TYPE;
use crate::publish::draw::lettering::text;
use crate::publish::draw::shapes::{INK, Pen, Point, Rect, point, put, short};
use crate::publish::labels::Labels;

/// From the sheet's edge to anything inside its frame.
pub const INSET: f64 = 12.0;
pub const TITLE_HEIGHT: f64 = 30.0;
pub const SCALE_HEIGHT: f64 = 36.0;

const TYPE_SIZE: f64 = 8.0;
/// The widths of a legend's samples: the usual one, and that of a legend that takes too much room.
const SAMPLE_WIDTHS: [f64; 2] = [17.0, 13.0];

/// What a line of the legend explains.
#[derive(Clone, Copy)]
pub enum Sample {
    Terrain(Terrain),
    Path(PathType),
    Border,
    Symbol(Option<Symbol>),
    GmOnly,
}

/// Only what is on the map, so that the players' legend tells them nothing more.
pub struct Legend {
    lines: Vec<(Sample, String)>,
    rows: usize,
    column_widths: Vec<f64>,
    sample_width: f64,
    type_size: f64,
}

impl Legend {
    /// It is set smaller if it would be taller than `fair_height`.
    pub(super) fn new(chart: &Chart<'_>, width: f64, fair_height: f64) -> Legend {
        let usual = Legend::set(chart, width, SAMPLE_WIDTHS[0], TYPE_SIZE);
        if usual.height() <= fair_height {
            return usual;
        }
        Legend::set(chart, width, SAMPLE_WIDTHS[1], SMALLEST_TYPE)
    }

    /// In as few rows as fit, with each column as wide as its longest line.
    fn set(chart: &Chart<'_>, width: f64, sample_width: f64, type_size: f64) -> Legend {
        let (lettering, extra) = (&chart.lettering, sample_width + 6.0);
        let mut lines = lines(&chart.map, chart.labels);
        for (_, name) in &mut lines {
            *name = lettering.fitted(&chart.typeset(name), type_size, width / 2.0 - extra);
        }

        let widths_in = |rows: usize| -> Vec<f64> {
            let widest = |column: &[(Sample, String)]| {
                let widths = column.iter().map(|it| lettering.width(&it.1, type_size));
                widths.fold(0.0, f64::max) + extra
            };
            lines.chunks(rows).map(widest).collect()
        };
        let fits = |rows: &usize| widths_in(*rows).iter().sum::<f64>() <= width;
        let rows = (1..lines.len()).find(fits).unwrap_or(lines.len().max(1));
        Legend {
            column_widths: widths_in(rows),
            lines,
            rows,
            sample_width,
            type_size,
        }
    }

    pub fn height(&self) -> f64 {
        self.rows as f64 * self.sample_width + 4.0
    }

    pub fn draw(&self, svg: &mut String, place: Rect, palette: Palette) {
        let (sample_width, size) = (self.sample_width, self.type_size);
        rule(svg, point(place.left, place.top), place.width, 0.4);

        let spare = place.width - self.column_widths.iter().sum::<f64>();
        let gaps = self.column_widths.len().max(1) as f64;
        let gap = (spare / gaps).min(20.0);
        let mut left = place.left + (spare - gap * (gaps - 1.0)) / 2.0;

        put!(svg, "<g font-size=\"{size}\" text-anchor=\"start\">\n");
        for (column, width) in self.lines.chunks(self.rows).zip(&self.column_widths) {
            for (row, (sample, name)) in column.iter().enumerate() {
                let level = place.top + 6.0 + (row as f64 + 0.5) * sample_width;
                let middle = point(left + sample_width / 2.0, level);
                sample.draw(svg, middle, sample_width, palette);
                text(svg, point(left + sample_width + 3.5, level), size, "", name);
            }
            left += width + gap;
        }
        svg.push_str("</g>\n");
    }
}

fn lines(map: &IndexedMap<'_>, labels: &Labels) -> Vec<(Sample, String)> {
    let mut terrains: BTreeMap<Terrain, BTreeSet<&str>> = BTreeMap::new();
    for ground in map.all().filter_map(|at| map.ground(at)) {
        if ground.terrain != Terrain::Blank || ground.name.is_some() {
            let name = ground.name.as_deref();
            let name = name.unwrap_or_else(|| labels.keyword(ground.terrain));
            terrains.entry(ground.terrain).or_default().insert(name);
        }
    }
    let mut lines = Vec::new();
    for (terrain, names) in terrains {
        lines.push((Sample::Terrain(terrain), joined(names.iter().take(4), ", ")));
    }

    let (hexes, paths) = (&map.map.hexes, &map.map.paths);
    for sort in BTreeSet::from_iter(paths.iter().map(|path| path.r#type)) {
        lines.push((Sample::Path(sort), labels.keyword(sort).into()));
    }
    if !borders(map).is_empty() {
        lines.push((Sample::Border, labels.region_border().into()));
    }
    for symbol in BTreeSet::from_iter(hexes.iter().map(|hex| hex.symbol)) {
        let name = symbol.map_or(labels.keyed_hex(), |symbol| labels.keyword(symbol));
        lines.push((Sample::Symbol(symbol), name.into()));
    }
    if hexes.iter().any(|hex| hex.gm_only) || paths.iter().any(|path| path.gm_only) {
        lines.push((Sample::GmOnly, labels.gm_only().into()));
    }
    lines
}

impl Sample {
    pub fn draw(self, svg: &mut String, at: Point, width: f64, palette: Palette) {
        let scale = short(width / HEX_WIDTH);
        put!(svg, "<g transform=\"translate({at}) scale({scale})\">\n");
        let mut line = Pen::default();
        line.jump(point(-44.0, 10.0));
        line.curve(point(-15.0, -40.0), point(15.0, 40.0), point(44.0, -10.0));

        let origin = Point::default();
        match self {
            Sample::Terrain(terrain) => draw_swatch(svg, terrain, palette),
            Sample::Path(sort) => {
                let width = if sort == PathType::River { 20.0 } else { 14.0 };
                for layer in [Layer::Outer, Layer::Inner] {
                    paths::stroke(svg, &line, sort, layer, width, palette);
                }
            }
            Sample::Border => draw_border(svg, "M-44 12l22-24h44l22 24", palette.accent, 8.0),
            Sample::Symbol(symbol) => palette.symbol(svg, symbol, origin, 1.85),
            Sample::GmOnly => palette.gm_ring(svg, origin, 38.0),
        }
        svg.push_str("</g>\n");
    }
}

fn draw_swatch(svg: &mut String, terrain: Terrain, palette: Palette) {
    let (look, first) = (palette.look(terrain), HexAt::new(1, 1));
    let corners = Side::ALL.map(|side| lattice::corner(first, side) - lattice::middle(first));
    put!(
        svg,
        "<path d=\"M{}z\" fill=\"{}\" stroke=\"{}\" stroke-width=\"2.2\"/>\n",
        joined(corners, "L"),
        look.ground,
        palette.numbers
    );
    if look.growth != Growth::None {
        let scale = lone_scale(look.growth);
        look.open_group(svg, scale, 2.5);
        put_art(svg, look.art[0], Point::default(), scale);
        svg.push_str("</g>\n");
    }
}

fn rule(svg: &mut String, from: Point, length: f64, width: f64) {
    let length = short(length);
    put!(
        svg,
        "<path d=\"M{from}h{length}\" stroke=\"{INK}\" stroke-width=\"{width}\"/>\n"
    );
}

fn diamond(svg: &mut String, at: Point, colour: &str) {
    put!(
        svg,
        "<path d=\"M{at}m-3 0l3-3l3 3l-3 3z\" fill=\"{colour}\"/>\n"
    );
}

pub fn draw_frame(svg: &mut String, sheet: Rect, palette: Palette) {
    put!(svg, "<rect {sheet} fill=\"{}\"/>\n", palette.paper);
    for (inset, width) in [(1.0, 1.5), (4.0, 0.4)] {
        put!(
            svg,
            "<rect {} fill=\"none\" stroke=\"{INK}\" stroke-width=\"{width}\" \
             stroke-linejoin=\"miter\"/>\n",
            sheet.grown(-inset)
        );
    }
}

pub(super) fn draw_title(svg: &mut String, place: Rect, chart: &Chart<'_>) {
    let (name, lettering) = (&chart.typeset(&chart.map.map.head.name), &chart.lettering);
    let size = short((place.width / lettering.width(name, 1.0)).clamp(10.0, 19.0) - 0.01);
    let name = lettering.fitted(name, size, place.width);
    let middle = place.middle() - point(0.0, 3.0);
    let attributes = format!(" font-size=\"{size}\" font-weight=\"bold\"");
    text(svg, middle, size, &attributes, &name);

    // A rule on each side, where the title leaves room.
    let start = lettering.width(&name, size) / 2.0 + 10.0;
    let length = (place.width / 2.0 - start - 12.0).min(80.0);
    for side in [-1.0, 1.0].into_iter().filter(|_| length > 12.0) {
        let from = middle + point(side * start, 0.0);
        rule(svg, from, side * length, 0.5);
        diamond(svg, from, chart.palette.accent);
    }
}

/// The compass, a bar that is a whole number of hexes long, and what a hex measures.
pub(super) fn draw_scale(svg: &mut String, place: Rect, chart: &Chart<'_>) {
    let labels = chart.labels;
    let (level, palette) = (place.middle().y + 2.0, chart.palette);
    palette.emblem(svg, "compass", point(place.left + 18.0, level), 0.42);
    put!(svg, "<g font-size=\"{TYPE_SIZE}\">\n");
    let north = point(place.left + 23.0, level - 12.0);
    let bold = " font-weight=\"bold\" text-anchor=\"start\"";
    text(svg, north, TYPE_SIZE, bold, labels.north());

    let hex = HEX_HEIGHT / HEX_WIDTH * chart.hex_points();
    let is_long_enough = |step: &i32| f64::from(*step) * hex >= 16.0;
    let step = [1, 2, 5, 10].into_iter().find(is_long_enough).unwrap_or(20);
    let length = f64::from(step) * hex;
    let count = ((place.width * 0.3 / length) as i32).clamp(1, 4);

    let left = place.right() - 26.0 - f64::from(count) * length;
    for piece in 0..count {
        let start = point(left + f64::from(piece) * length, level + 1.0);
        let fill = if piece % 2 == 0 { INK } else { palette.paper };
        let bar = Rect::new(start, length, 2.6);
        put!(
            svg,
            "<rect {bar} fill=\"{fill}\" stroke=\"{INK}\" stroke-width=\"0.5\"/>\n"
        );
    }
    let end = point(left + f64::from(count) * length, level - 5.0);
    text(svg, point(left, end.y), TYPE_SIZE, "", "0");
    text(
        svg,
        end,
        TYPE_SIZE,
        "",
        &labels.miles(count * step * MILES_IN_A_HEX),
    );

    let words = labels.map_scale(MILES_IN_A_HEX);
    let italic = " font-style=\"italic\" text-anchor=\"end\"";
    text(
        svg,
        point(left - 9.0, level + 2.0),
        TYPE_SIZE,
        italic,
        &words,
    );
    svg.push_str("</g>\n");
}
