//! Trees, hills and waves, strewn wherever nothing else stands.

use std::collections::BTreeMap;

use super::Chart;
use super::lattice::{middle, wobble};
use super::looks::{Growth, Look, put_art};
use super::room::{Room, Use};
use crate::game::model::hex_map::Terrain;
use crate::game::value::hex::HexAt;
use crate::publish::draw::shapes::{Point, Rect, point, short};

/// The size of a piece that has no room for its usual one.
const SHRUNK: f64 = 0.6;

/// The size of a terrain's art, and its places about the middle of a hex.
struct Planting {
    scale: f64,
    places: &'static [(i8, i8)],
}

impl Planting {
    /// A smaller hex gets fewer and larger pieces. `hex_points` is its width in print.
    fn new(growth: Growth, hex_points: f64) -> Planting {
        #[rustfmt::skip]
        let (scale, places): (f64, &[(i8, i8)]) = match (growth, hex_points as u32) {
            (Growth::None, _) => (1.0, &[]),
            (_, ..17) => (lone_scale(growth), &[(0, 0)]),
            (Growth::Massive, ..28) => (1.25, &[(-11, -12), (11, 14)]),
            (Growth::Massive, _) => (0.95, &[(-15, -7), (19, 1), (-5, 22)]),
            (Growth::Thick, ..28) => (1.4, &[(-17, -14), (19, -10), (-1, 18)]),
            (Growth::Thick, ..44) => (1.05, &[
                (-15, -14), (15, -16), (-30, 5), (0, 3), (30, 4), (-15, 24), (15, 24),
            ]),
            (Growth::Thick, _) => (0.85, &[
                (-25, -19), (0, -14), (25, -20), (-36, 2), (-13, 4), (12, 4), (36, 1),
                (-21, 24), (0, 27), (21, 24),
            ]),
            (Growth::Thin, ..28) | (Growth::Scattered, ..28) => (1.35, &[(-14, -14), (13, 15)]),
            (Growth::Thin, _) => (0.9, &[(-22, -6), (21, -1), (-2, 24)]),
            (Growth::Scattered, ..44) => (1.05, &[(-21, -4), (21, -7), (1, 23)]),
            (Growth::Scattered, _) => (0.85, &[(-25, -11), (24, -13), (0, 3), (-19, 24), (19, 22)]),
        };
        Planting { scale, places }
    }
}

/// For one piece that has a hex to itself.
pub fn lone_scale(growth: Growth) -> f64 {
    if growth == Growth::Massive { 1.6 } else { 2.3 }
}

pub(super) fn draw(svg: &mut String, chart: &Chart<'_>, room: &Room) {
    let mut by_terrain: BTreeMap<Terrain, Vec<HexAt>> = BTreeMap::new();
    for at in chart.map.all() {
        let terrain = chart.map.terrain(at).unwrap_or(Terrain::Blank);
        by_terrain.entry(terrain).or_default().push(at);
    }

    for (terrain, hexes) in by_terrain {
        let look = chart.palette.look(terrain);
        let planting = Planting::new(look.growth, chart.hex_points());
        let (mut whole, mut small) = (Vec::new(), Vec::new());
        for at in hexes {
            for place in planted(at, look, &planting) {
                if let Some(place) = cleared(place, look, planting.scale, room) {
                    whole.push(place);
                } else if chart.has_numbers() && look.growth != Growth::Thin {
                    // So that a hex with a town and its name still shows its terrain.
                    let aside = middle(at) + outwards(place - middle(at));
                    let scale = planting.scale * SHRUNK;
                    let tried = [place, aside].into_iter();
                    small.extend(
                        tried
                            .filter_map(|it| cleared(it, look, scale, room))
                            .take(1),
                    );
                }
            }
        }

        let line = chart.at_least(1.15 * planting.scale, 0.3);
        draw_pieces(
            svg,
            small,
            look,
            short(planting.scale * SHRUNK),
            line * 0.85,
        );
        draw_pieces(svg, whole, look, planting.scale, line);
    }
}

fn draw_pieces(svg: &mut String, mut places: Vec<Point>, look: Look, scale: f64, line: f64) {
    if places.is_empty() {
        return;
    }
    // What is nearer hides what is behind it.
    places.sort_by(|a, b| a.y.total_cmp(&b.y));
    look.open_group(svg, scale, line);
    for place in places {
        let is_varied = wobble(place).x > 0.35;
        put_art(svg, look.art[usize::from(is_varied)], place, scale);
    }
    svg.push_str("</g>\n");
}

fn planted(at: HexAt, look: Look, planting: &Planting) -> impl Iterator<Item = Point> {
    let middle = middle(at);
    let mirror = wobble(middle).x.signum();
    let places = planting.places.iter().map(move |(across, down)| {
        let place = middle + point(f64::from(*across) * mirror, f64::from(*down));
        place + wobble(place) * 3.0
    });

    let is_bare = look.growth == Growth::Thin && planting.places.len() == 1;
    places.filter(move |_| !is_bare || wobble(middle).y > 0.3)
}

/// The same bearing from a hex's middle, close to its rim.
fn outwards(offset: Point) -> Point {
    offset * (33.0 / offset.length().max(1.0))
}

/// The place, or one close by, if the piece would hide nothing there.
fn cleared(place: Point, look: Look, scale: f64, room: &Room) -> Option<Point> {
    let (width, height) = match look.growth {
        Growth::Massive => (28.0, 24.0),
        Growth::Thick => (17.0, 23.0),
        _ => (22.0, 17.0),
    };
    let is_clear = |place: &Point| {
        !room.has(
            Rect::around(*place, width * scale, height * scale),
            Use::Coast,
        )
    };
    let nudges = [(0.0, 0.0), (0.0, 5.0), (-5.0, 1.0), (5.0, 1.0), (0.0, -5.0)];
    let places = nudges.map(|(across, down)| place + point(across, down));
    places.into_iter().find(is_clear)
}
