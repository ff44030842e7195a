//! Roads, rivers and trails, as curves through their hexes.

use std::collections::HashSet;

use super::Chart;
use super::lattice::{middle, wobble};
use super::looks::Palette;
use super::room::{Room, Use};
use crate::base::limits;
use crate::game::model::hex_map::{MapPath, PathType, Terrain};
use crate::game::value::hex::{HexAt, Side};
use crate::publish::draw::shapes::{INK, Pen, Point, Rect, point, put, short};

/// A river passes the middle of a hex by, so that a town stands on its bank, and a road beside it.
const RIVER_OFFSET: Point = point(-15.0, 15.0);

pub struct Course<'a> {
    pub path: &'a MapPath,
    /// What the curve passes through.
    points: Vec<Point>,
    /// Those of them that are on land, or all if none is.
    on_land: Vec<Point>,
}

/// One of the strokes that a path is made of. All paths get each in turn, so that they join.
#[derive(Clone, Copy)]
pub enum Layer {
    Outer,
    Inner,
}

pub(super) fn courses<'a>(chart: &Chart<'a>) -> Vec<Course<'a>> {
    let mut courses = Vec::new();
    let paths = &chart.map.map.paths;
    let ends = paths
        .iter()
        .flat_map(|path| [path.through.first(), path.through.last()]);
    let keyed = chart.map.map.hexes.iter().map(|hex| hex.at);
    let stops: HashSet<HexAt> = ends.flatten().copied().chain(keyed).collect();

    let mut room = 2 * limits::MAP_PATH_HEXES;
    for path in paths {
        // One that leaves the map has a fault, and is drawn as far as it can be.
        let on_map = path.hexes().take_while(|at| chart.map.contains(*at));
        let hexes: Vec<HexAt> = on_map.take(room).collect();
        room -= hexes.len();
        if hexes.len() > 1 {
            courses.push(course(path, &hexes, &stops, chart));
        }
    }
    courses
}

/// It cuts corners, but not at `stops`, where something stands or another path may join it.
fn course<'a>(
    path: &'a MapPath,
    hexes: &[HexAt],
    stops: &HashSet<HexAt>,
    chart: &Chart<'_>,
) -> Course<'a> {
    let sort = path.r#type;
    let (offset, meander) = match sort {
        PathType::River => (RIVER_OFFSET, 7.0),
        PathType::Trail => (point(0.0, 6.0), 5.0),
        PathType::Road => (point(0.0, 6.0), 0.0),
    };
    // Among tiny hexes, a path that kept well inside each would be a zigzag.
    let easing = if chart.hex_points() < 12.0 { 0.5 } else { 0.25 };

    let last = hexes.len() - 1;
    let mut course = Vec::from_iter(way_out(hexes[0], hexes[1], sort, chart));
    course.extend(hexes);
    course.extend(way_out(hexes[last], hexes[last - 1], sort, chart));

    let (mut points, mut on_land) = (Vec::<Point>::new(), Vec::new());
    for (at, hex) in course.iter().enumerate() {
        let mut place = middle(*hex);
        if !stops.contains(hex)
            && at > 0
            && let Some(next) = course.get(at + 1)
        {
            let straight = middle(course[at - 1]).halfway_to(middle(*next));
            place = place + (straight - place) * easing + wobble(place) * 4.0;
        }
        place = place + offset;
        let first_new = points.len();
        if let Some(before) = points.last().filter(|_| meander > 0.0) {
            // Back towards the middle of the side that it crosses, so that it keeps to its hexes.
            let halfway = before.halfway_to(place) - offset * 0.5;
            points.push(halfway + wobble(halfway) * meander);
        }
        points.push(place);
        if chart
            .map
            .terrain(*hex)
            .is_some_and(|it| it != Terrain::Water)
        {
            on_land.extend(&points[first_new..]);
        }
    }
    if on_land.is_empty() {
        on_land.clone_from(&points);
    }
    Course {
        path,
        points,
        on_land,
    }
}

/// A path that ends at the rim, with nothing there to end at, runs on off the map.
fn way_out(end: HexAt, before: HexAt, sort: PathType, chart: &Chart<'_>) -> Option<HexAt> {
    let is_a_goal = sort != PathType::River && chart.map.keyed(end).is_some();
    if is_a_goal || chart.map.terrain(end) == Some(Terrain::Water) {
        return None;
    }
    let ahead = Side::ALL
        .into_iter()
        .find(|side| before.neighbour(*side) == end)?;
    let choices = [0, 1, 5].map(|turn| end.neighbour(ahead.turned(turn)));
    choices.into_iter().find(|at| !chart.map.contains(*at))
}

impl Course<'_> {
    /// The start, the two control points and the end of each piece of a Catmull-Rom spline.
    fn pieces(&self) -> impl Iterator<Item = [Point; 4]> {
        let (points, last) = (&self.points, self.points.len() - 1);
        let slope = move |at: usize| (points[last.min(at + 1)] - points[at.max(1) - 1]) * 0.19;
        (0..last).map(move |at| {
            let (from, to) = (points[at], points[at + 1]);
            [from, from + slope(at), to - slope(at + 1), to]
        })
    }

    pub(super) fn mark(&self, room: &mut Room, chart: &Chart<'_>) {
        const STEPS: u8 = 14;
        let width = self.path.r#type.width(chart) * 0.8;
        for [from, first, second, to] in self.pieces() {
            for step in 0..STEPS {
                let done = f64::from(step) / f64::from(STEPS);
                let left = 1.0 - done;
                let place = (from * left + first * (3.0 * done)) * (left * left)
                    + (second * (3.0 * left) + to * done) * (done * done);
                room.mark(Rect::around(place, width, width), Use::Path);
            }
        }
    }

    /// Its points, from the middle outwards, as places to name or mark it.
    pub fn middle_first(&self) -> impl Iterator<Item = Point> {
        let half = self.on_land.len() / 2;
        let places = (0..half.max(1)).flat_map(move |away| [half - away, half + away + 1]);
        places.filter_map(|at| self.on_land.get(at).copied())
    }
}

impl PathType {
    fn width(self, chart: &Chart<'_>) -> f64 {
        match self {
            PathType::River => chart.at_least(8.5, 1.9),
            PathType::Road => chart.at_least(5.6, 1.7),
            PathType::Trail => chart.at_least(4.6, 1.5),
        }
    }
}

pub(super) fn draw(
    svg: &mut String,
    courses: &[Course<'_>],
    sort: PathType,
    layer: Layer,
    chart: &Chart,
) {
    let mut line = Pen::default();
    for course in courses.iter().filter(|course| course.path.r#type == sort) {
        line.jump(course.points[0]);
        for [_, first, second, to] in course.pieces() {
            line.curve(first, second, to);
        }
    }
    if !line.is_empty() {
        stroke(svg, &line, sort, layer, sort.width(chart), chart.palette);
    }
}

pub fn stroke(
    svg: &mut String,
    line: &Pen,
    sort: PathType,
    layer: Layer,
    width: f64,
    palette: Palette,
) {
    let (colour, share) = match (sort, layer) {
        (PathType::River, Layer::Outer) => (palette.shore, 1.0),
        (PathType::River, Layer::Inner) => (palette.look(Terrain::Water).ground, 0.66),
        (PathType::Road, Layer::Outer) => (palette.verge, 1.0),
        (PathType::Road, Layer::Inner) => (palette.road, 0.54),
        (PathType::Trail, Layer::Outer) => (palette.paper, 1.0),
        (PathType::Trail, Layer::Inner) => (INK, 0.42),
    };
    put!(
        svg,
        "<path d=\"{line}\" fill=\"none\" stroke=\"{colour}\" stroke-width=\"{}\"",
        short(width * share)
    );
    if matches!((sort, layer), (PathType::Trail, Layer::Inner)) {
        put!(svg, " stroke-dasharray=\"{}\"", short(width * 1.1));
    }
    svg.push_str("/>\n");
}
