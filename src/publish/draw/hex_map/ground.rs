//! The land and the water: patches of colour with wandering borders, the coast, and the grid.

use std::collections::BTreeMap;

use super::Chart;
use super::lattice::{corner, trace_side, wobble};
use super::looks::Look;
use super::room::{Room, Use};
use crate::game::model::hex_map::{IndexedMap, Terrain};
use crate::game::value::hex::{HexAt, Side};
use crate::publish::draw::shapes::{INK, Pen, Point, Rect, put, short};

/// How far a border's corner may stray from its hex's. It never gets near the hex's middle.
const WANDER: f64 = 7.0;

/// The outline of each terrain's hexes.
#[derive(Default)]
pub struct Ground {
    patches: BTreeMap<Terrain, Pen>,
    /// Where water meets land, which is not all of its outline.
    coast: Pen,
    /// Points along it.
    shore: Vec<Point>,
}

impl Ground {
    pub(super) fn new(chart: &Chart<'_>) -> Ground {
        let (map, mut ground) = (&chart.map, Ground::default());
        let is_border = |at: HexAt, side| map.terrain(at) != map.terrain(at.neighbour(side));
        let mut is_traced = vec![[false; 6]; map.all().count()];
        for (start, first_side) in map.all().flat_map(|at| Side::ALL.map(|side| (at, side))) {
            // Walk clockwise around the patch, until this side comes again.
            let (mut at, mut side) = (start, first_side);
            while is_border(at, side)
                && let Some(place) = map.place(at)
                && !std::mem::replace(&mut is_traced[place][side as usize], true)
            {
                let next = if is_border(at, side.turned(1)) {
                    (at, side.turned(1))
                } else {
                    (at.neighbour(side.turned(1)), side.turned(5))
                };
                ground.turn_corner(chart, (at, side), next);
                (at, side) = next;
            }
        }
        ground
    }

    /// Draws from the middle of one side to the middle of the next.
    fn turn_corner(&mut self, chart: &Chart<'_>, from: (HexAt, Side), to: (HexAt, Side)) {
        let terrain = chart.map.terrain(from.0).unwrap_or(Terrain::Blank);
        let beyond = |(at, side): (HexAt, Side)| chart.map.terrain(at.neighbour(side));
        let (before, after) = (beyond(from), beyond(to));

        let tip = wandering_corner(chart, to.0, to.1);
        let start = wandering_corner(chart, from.0, from.1).halfway_to(tip);
        let end = wandering_corner(chart, to.0, to.1.turned(1)).halfway_to(tip);

        // Where three terrains meet, rounding them all would leave a hole. A beach fills water's.
        let is_inland = before.is_some() && after.is_some();
        let is_round = is_inland && (before == after || terrain == Terrain::Water);
        let patch = self.patches.entry(terrain).or_default();
        patch.jump(start);
        if is_round {
            patch.bend(tip, end);
        } else {
            patch.line(tip);
            patch.line(end);
        }

        if terrain != Terrain::Water {
            return;
        }
        if is_round {
            let bulge = start.halfway_to(end).halfway_to(tip);
            let between = [start, end].map(|it| it.halfway_to(bulge));
            self.shore.extend([start, between[0], bulge, between[1]]);
            self.coast.jump(start);
            self.coast.bend(tip, end);
        } else if before.is_some() {
            self.coast.jump(start);
            self.coast.line(tip);
        } else if after.is_some() {
            self.coast.jump(tip);
            self.coast.line(end);
        }
    }

    /// Keeps trees out of the water, and waves off the land.
    pub fn mark_coast(&self, room: &mut Room) {
        for place in &self.shore {
            room.mark(Rect::around(*place, 5.0, 5.0), Use::Coast);
        }
    }

    pub(super) fn draw_land(&self, svg: &mut String, chart: &Chart<'_>) {
        let palette = chart.palette;
        put!(svg, "<use href=\"#edge\" fill=\"{}\"/>\n", palette.beach);
        for (terrain, patch) in &self.patches {
            let Look { ground, .. } = palette.look(*terrain);
            if *terrain != Terrain::Water {
                // The stroke hides the seam between two patches.
                put!(
                    svg,
                    "<path d=\"{patch}\" fill=\"{ground}\" stroke=\"{ground}\"/>\n"
                );
            }
        }
        if !self.coast.is_empty() {
            put!(
                svg,
                "<defs><path id=\"coast\" d=\"{}\"/></defs>\n",
                self.coast
            );
            stroke(svg, "coast", palette.beach, 13.0);
        }
    }

    pub(super) fn draw_water(&self, svg: &mut String, chart: &Chart<'_>) {
        let Some(water) = self.patches.get(&Terrain::Water) else {
            return;
        };
        let palette = chart.palette;
        put!(
            svg,
            "<defs><path id=\"water\" d=\"{water}\"/></defs><use href=\"#water\" fill=\"{}\"/>\n",
            palette.look(Terrain::Water).ground
        );
        if self.coast.is_empty() {
            return;
        }

        // A line that echoes the coast tells water from land where there is no colour.
        svg.push_str("<clipPath id=\"in-water\"><use href=\"#water\"/></clipPath>\n");
        svg.push_str("<g clip-path=\"url(#in-water)\">\n");
        let band = chart.at_least(13.0, 2.4);
        stroke(
            svg,
            "coast",
            palette.echo,
            band + 2.0 * chart.at_least(0.6, 0.2),
        );
        stroke(svg, "coast", palette.shallows, band);
        svg.push_str("</g>\n");
        stroke(svg, "coast", palette.shore, chart.at_least(1.7, 0.5));
    }
}

/// Draws the line that is defined as `name`.
pub fn stroke(svg: &mut String, name: &str, colour: &str, width: f64) {
    put!(
        svg,
        "<use href=\"#{name}\" fill=\"none\" stroke=\"{colour}\" stroke-width=\"{}\"/>\n",
        short(width)
    );
}

/// The map's own edge stays straight.
fn wandering_corner(chart: &Chart<'_>, at: HexAt, side: Side) -> Point {
    let exact = corner(at, side);
    let others = [side, side.turned(5)].map(|side| at.neighbour(side));
    if others.iter().all(|other| chart.map.contains(*other)) {
        exact + wobble(exact) * WANDER
    } else {
        exact
    }
}

/// Defines the outline of the whole map as `edge`, and `in-map` to cut things off at it.
pub(super) fn define_edge(svg: &mut String, chart: &Chart<'_>) {
    let (start, mut edge) = ((HexAt::new(1, 1), Side::North), Pen::default());
    let (mut at, mut side) = start;
    loop {
        trace_side(&mut edge, at, side);
        side = side.turned(1);
        if chart.map.contains(at.neighbour(side)) {
            (at, side) = (at.neighbour(side), side.turned(4));
        }
        if (at, side) == start {
            break;
        }
    }
    put!(
        svg,
        "<defs><path id=\"edge\" d=\"{edge}z\"/></defs>\
         <clipPath id=\"in-map\"><use href=\"#edge\"/></clipPath>\n"
    );
}

pub(super) fn draw_edge(svg: &mut String, chart: &Chart<'_>) {
    stroke(svg, "edge", INK, chart.at_least(1.6, 0.7));
}

pub(super) fn draw_grid(svg: &mut String, chart: &Chart<'_>) {
    let lines = sides_between(&chart.map, |_, _| true);
    put!(
        svg,
        "<path d=\"{lines}\" fill=\"none\" stroke=\"{}\" stroke-width=\"{}\"/>\n",
        chart.palette.grid,
        short(chart.at_least(0.7, 0.18))
    );
}

/// Where one region ends. A coast is border enough.
pub fn borders(map: &IndexedMap<'_>) -> Pen {
    let is_water = |at| map.terrain(at) == Some(Terrain::Water);
    sides_between(map, |one, other| {
        map.region(one) != map.region(other) && is_water(one) == is_water(other)
    })
}

/// A row of dots of this size.
pub fn draw_border(svg: &mut String, line: impl std::fmt::Display, colour: &str, dot: f64) {
    let [dot, gap] = [dot, dot * 2.2].map(short);
    put!(
        svg,
        "<path d=\"{line}\" fill=\"none\" stroke=\"{colour}\" stroke-width=\"{dot}\" \
         stroke-dasharray=\"0.01 {gap}\"/>\n"
    );
}

/// Each side that two hexes of the map share, once.
fn sides_between(map: &IndexedMap<'_>, is_wanted: impl Fn(HexAt, HexAt) -> bool) -> Pen {
    let mut pen = Pen::default();
    for at in map.all() {
        for side in [Side::Northeast, Side::Southeast, Side::South] {
            let other = at.neighbour(side);
            if map.contains(other) && is_wanted(at, other) {
                trace_side(&mut pen, at, side);
            }
        }
    }
    pen
}
