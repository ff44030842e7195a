//! Numbers and names. Each name takes the best place that is left, and none covers another.

use std::collections::BTreeMap;

use super::Chart;
use super::lattice::{HEX_HEIGHT, HEX_WIDTH, middle};
use super::paths::Course;
use super::room::{Room, Use};
use crate::base::words::shortened;
use crate::game::model::hex_map::{Hex, PathType, Terrain};
use crate::game::value::hex::HexAt;
use crate::game::value::id::Id;
use crate::publish::draw::SMALLEST_TYPE;
use crate::publish::draw::lettering::{LEADING, text};
use crate::publish::draw::shapes::{INK, Point, Rect, point, put, short};

/// The key has the whole of a longer name.
const MOST_LETTERS: usize = 48;
/// How many places along a path, or hexes of a region, are tried for its name.
const MOST_TRIES: usize = 24;

/// Around what is named, from the best: below, above, to each side, and then aslant.
#[rustfmt::skip]
const BEARINGS: [(f64, f64); 12] = [
    (0.0, 1.0), (0.0, -1.0), (1.0, 0.0), (-1.0, 0.0), (0.5, 1.0), (-0.5, 1.0),
    (0.5, -1.0), (-0.5, -1.0), (1.0, 1.0), (-1.0, 1.0), (1.0, -1.0), (-1.0, -1.0),
];

/// How a sort of name is set.
#[derive(Clone, Copy)]
struct Style {
    size: f64,
    colour: &'static str,
    attributes: &'static str,
    /// After each letter, as a share of the size.
    spacing: f64,
}

struct Placed {
    lines: Vec<String>,
    place: Rect,
    cost: f64,
    /// What it names, where that is too far off to be plain.
    leader: Option<Rect>,
}

pub struct Names<'a> {
    chart: &'a Chart<'a>,
    pub room: Room,
    pub svg: String,
}

impl<'a> Names<'a> {
    pub(super) fn new(chart: &'a Chart<'a>, mut room: Room) -> Names<'a> {
        for at in chart.map.all().filter(|_| chart.has_numbers()) {
            let is_keyed = chart.map.keyed(at).is_some();
            let usage = if is_keyed { Use::Taken } else { Use::Number };
            room.mark(number_place(at, chart), usage);
        }
        Names {
            chart,
            room,
            svg: String::new(),
        }
    }

    /// Where hexes are too small to hold numbers, its number stands in for a name that is absent
    /// or finds no room.
    pub fn name_hex(&mut self, hex: &Hex, symbol: Rect) {
        let chart = self.chart;
        let location = hex.location.as_ref();
        let location = location.and_then(|id| chart.book.get(id.as_str()));
        let name = hex.name.as_deref().or(location.map(|entry| entry.name()));

        let mut style = Style {
            size: chart.at_least(14.0, SMALLEST_TYPE).min(12.0 * chart.point),
            colour: INK,
            attributes: " font-weight=\"bold\"",
            spacing: 0.0,
        };
        if hex.gm_only {
            style.colour = chart.palette.accent;
            style.attributes = " font-weight=\"bold\" font-style=\"italic\"";
        }
        let beside = |words: &str| self.best(words, style, [symbol], &BEARINGS);
        let further = |words: &str| {
            let far = symbol.grown(1.2 * style.size);
            let leader = Some(symbol);
            let placed = self.best(words, style, [far], &BEARINGS)?;
            Some(Placed { leader, ..placed })
        };
        let mut placed = name.and_then(|name| beside(name).or_else(|| further(name)));
        if placed.is_none() && !chart.has_numbers() {
            placed = beside(&hex.at.to_string());
        }
        self.write(placed, style);
    }

    pub fn name_path(&mut self, course: &Course<'_>) {
        let (chart, Some(name)) = (self.chart, &course.path.name) else {
            return;
        };
        let is_river = course.path.r#type == PathType::River;
        let style = Style {
            size: chart.at_least(13.5, SMALLEST_TYPE).min(11.0 * chart.point),
            colour: if is_river { chart.palette.deep } else { INK },
            attributes: " font-style=\"italic\"",
            spacing: 0.02,
        };
        let gap = chart.at_least(11.0, 3.0);
        let places = course.middle_first().take(MOST_TRIES);
        let places = places.map(|place| Rect::around(place, gap, gap));
        self.write(self.best(name, style, places, &BEARINGS[..4]), style);
    }

    /// Each is named once, where it is broadest and there is room.
    pub fn name_regions(&mut self) {
        let chart = self.chart;
        let mut regions: BTreeMap<&Id, Vec<HexAt>> = BTreeMap::new();
        for at in chart.map.all() {
            if let Some(region) = chart.map.region(at) {
                regions.entry(region).or_default().push(at);
            }
        }

        let style = Style {
            size: chart.at_least(12.5, 8.0).min(11.0 * chart.point),
            colour: chart.palette.accent,
            attributes: " font-weight=\"bold\"",
            spacing: 0.14,
        };
        for (id, mut hexes) in regions {
            let Some(region) = chart.book.get(id.as_str()) else {
                continue;
            };
            let name = region.name().to_uppercase();
            let sum = hexes
                .iter()
                .fold(Point::default(), |sum, at| sum + middle(*at));
            let heart = sum * (1.0 / hexes.len() as f64);
            // In columns to each side of the name's middle.
            let reach = (chart.lettering.width(&name, style.size) / (1.5 * HEX_WIDTH)) as i32;
            let reach = reach.min(MOST_TRIES as i32);
            hexes.sort_by_cached_key(|at| {
                let under = (-reach..=reach).map(|across| HexAt::new(at.column + across, at.row));
                let outside = under.filter(|it| chart.map.region(*it) != Some(id)).count();
                (outside, (middle(*at) - heart).length() as i64)
            });

            let places = hexes.into_iter().take(MOST_TRIES).flat_map(|at| {
                [8.0, 22.0].map(|down| Rect::around(middle(at) + point(0.0, down), 0.0, 0.0))
            });
            self.write(self.best(&name, style, places, &[(0.0, 0.0)]), style);
        }
    }

    /// The cheapest place at one of `bearings` from one of `things`. Earlier ones are preferred.
    fn best(
        &self,
        name: &str,
        style: Style,
        things: impl IntoIterator<Item = Rect>,
        bearings: &[(f64, f64)],
    ) -> Option<Placed> {
        let (chart, name) = (
            self.chart,
            shortened(&self.chart.typeset(name), MOST_LETTERS),
        );
        let width_of = |line: &String| {
            // Letters that stand apart need as much more room at their ends.
            let spacing = style.spacing * (line.chars().count() + 6) as f64;
            chart.lettering.width(line, style.size) + spacing * style.size
        };
        let settings = [1, 2, 3].map(|count| chart.lettering.lines(&name, count));

        // Larger type covers more, and is no worse for it.
        let per_point = (SMALLEST_TYPE * chart.point / style.size).powi(2);

        let mut best: Option<Placed> = None;
        for (thing_rank, thing) in things.into_iter().enumerate() {
            for lines in &settings {
                let width = lines.iter().map(width_of).fold(0.0, f64::max) + 2.0 * chart.point;
                let height = lines.len() as f64 * LEADING * style.size;
                // In points: a name should be compact, and not much wider than its hex.
                let overhang = (width - 1.1 * HEX_WIDTH).max(0.0) / chart.point;
                let shape = 0.9 * overhang + 12.0 * (lines.len() * lines.len()) as f64;

                for (rank, (across, down)) in bearings.iter().enumerate() {
                    let reach = point(thing.width + width, thing.height + height) * 0.5;
                    let reach = reach + point(chart.point, chart.point);
                    let middle = thing.middle() + point(across * reach.x, down * reach.y);
                    let place = Rect::around(middle, width, height);

                    let least = shape + 14.0 * rank as f64 + 3.0 * thing_rank as f64;
                    let to_beat = best.as_ref().map_or(f64::MAX, |best| best.cost);
                    if least < to_beat
                        && let Some(hidden) = self.room.cost(place).map(|it| it * per_point)
                        && least + hidden < to_beat
                    {
                        best = Some(Placed {
                            lines: lines.clone(),
                            place,
                            cost: least + hidden,
                            leader: None,
                        });
                    }
                }
            }
        }
        best
    }

    fn write(&mut self, placed: Option<Placed>, style: Style) {
        let Some(Placed {
            lines,
            place,
            leader,
            ..
        }) = placed
        else {
            return;
        };
        let (svg, chart) = (&mut self.svg, self.chart);
        self.room.mark(place, Use::Taken);
        if let Some(thing) = leader {
            let from = place.nearest(thing.middle());
            put!(
                svg,
                "<path d=\"M{from}L{}\" stroke=\"{INK}\" stroke-width=\"{}\"/>\n",
                thing.nearest(from),
                short(0.5 * chart.point)
            );
        }

        let [size, halo, spacing] = [1.0, 0.27, style.spacing].map(|it| short(it * style.size));
        put!(
            svg,
            "<g font-size=\"{size}\" fill=\"{}\" stroke=\"{}\" stroke-width=\"{halo}\" \
             letter-spacing=\"{spacing}\"{}>\n",
            style.colour,
            chart.palette.paper,
            style.attributes
        );
        for (at, line) in lines.iter().enumerate() {
            let down = (at as f64 + 0.45) * LEADING * style.size;
            text(
                svg,
                point(place.middle().x, place.top + down),
                size,
                "",
                line,
            );
        }
        svg.push_str("</g>\n");
    }

    /// Comes last, as a name may take the place of a number that has no key.
    pub fn number_hexes(&mut self) {
        let (svg, chart) = (&mut self.svg, self.chart);
        if !chart.has_numbers() {
            return;
        }
        let size = number_size(chart);
        put!(
            svg,
            "<g font-size=\"{}\" fill=\"{}\" stroke-width=\"{}\">\n",
            short(size),
            chart.palette.numbers,
            short(size * 0.3)
        );
        for at in chart.map.all() {
            let place = number_place(at, chart);
            let terrain = chart.map.terrain(at).unwrap_or(Terrain::Blank);
            let mut attributes = format!(" stroke=\"{}\"", chart.palette.look(terrain).ground);
            if chart.map.keyed(at).is_some() {
                put!(&mut attributes, " font-weight=\"bold\" fill=\"{INK}\"");
            } else if self.room.has(place, Use::Taken) {
                continue;
            }
            text(svg, place.middle(), size, &attributes, &at.to_string());
        }
        svg.push_str("</g>\n");
    }
}

fn number_size(chart: &Chart<'_>) -> f64 {
    chart.at_least(8.5, SMALLEST_TYPE).min(9.0 * chart.point)
}

fn number_place(at: HexAt, chart: &Chart<'_>) -> Rect {
    let size = number_size(chart);
    let middle = middle(at) - point(0.0, HEX_HEIGHT / 2.0 - 0.66 * size);
    Rect::around(middle, 2.0 * size, 0.7 * size)
}

/// Numbers the columns and the rows along the map's four sides.
pub(super) fn draw_rulers(svg: &mut String, chart: &Chart<'_>) {
    let (size, bounds) = (SMALLEST_TYPE * chart.point, chart.bounds);
    put!(
        svg,
        "<g font-size=\"{}\" fill=\"{}\">\n",
        short(size),
        chart.palette.numbers
    );
    // Every one if they fit, or else every second, fifth or tenth.
    let numbers = |count: u8, gap: f64, needed: f64| {
        let fits = |step: &i32| f64::from(*step) * gap >= needed * size;
        let step = [1, 2, 5, 10].into_iter().find(fits).unwrap_or(20);
        (1..=i32::from(count)).filter(move |number| number % step == 0)
    };

    for column in numbers(chart.map.map.columns, 0.75 * HEX_WIDTH, 1.7) {
        let x = middle(HexAt::new(column, 1)).x;
        for y in [-0.8 * size, bounds.bottom() + 0.8 * size] {
            text(svg, point(x, y), size, "", &format!("{column:02}"));
        }
    }
    let last = i32::from(chart.map.map.columns);
    for row in numbers(chart.map.map.rows, HEX_HEIGHT, 1.2) {
        for (column, x) in [(1, -1.1 * size), (last, bounds.right() + 1.1 * size)] {
            let y = middle(HexAt::new(column, row)).y;
            text(svg, point(x, y), size, "", &format!("{row:02}"));
        }
    }
    svg.push_str("</g>\n");
}
