//! The colours and the art of each terrain. Every colour is solid, as print wants.

use crate::game::model::hex_map::{Symbol, Terrain};
use crate::game::value::keyword::Keyword;
use crate::publish::draw::shapes::{INK, Point, put, short};

/// Its `<defs>` hold each piece of art under its name.
const ART: &str = include_str!("../art.svg");

const WHITE: &str = "#ffffff";

#[derive(Clone, Copy)]
pub struct Palette {
    pub paper: &'static str,
    pub grid: &'static str,
    pub numbers: &'static str,
    /// For roofs, borders and what only the GM knows.
    pub accent: &'static str,
    pub beach: &'static str,
    pub shallows: &'static str,
    pub shore: &'static str,
    /// The line that follows a coast, out in the water.
    pub echo: &'static str,
    /// For the names of rivers.
    pub deep: &'static str,
    pub road: &'static str,
    pub verge: &'static str,
    is_low_ink: bool,
}

/// How a terrain's art is strewn over a hex.
#[derive(Clone, Copy, PartialEq)]
pub enum Growth {
    None,
    /// Open ground, which may go bare where hexes are small.
    Thin,
    Scattered,
    Thick,
    Massive,
}

#[derive(Clone, Copy)]
pub struct Look {
    /// The usual piece, and the one that varies it.
    pub art: [&'static str; 2],
    pub growth: Growth,
    pub ground: &'static str,
    fill: &'static str,
    shade: &'static str,
    line: &'static str,
}

impl Palette {
    pub fn new(is_low_ink: bool) -> Palette {
        let colour = |usual, low_ink| if is_low_ink { low_ink } else { usual };
        Palette {
            paper: colour("#fdf9ee", WHITE),
            grid: colour("#a2957a", "#a0a0a0"),
            numbers: colour("#51452f", "#444444"),
            accent: colour("#a8432a", "#555555"),
            beach: colour("#f6ecc9", WHITE),
            shallows: colour("#d5e8ea", WHITE),
            shore: colour("#3f6a7d", INK),
            echo: colour("#86b1c1", "#999999"),
            deep: colour("#1f4d63", INK),
            road: colour("#f7e3b0", INK),
            verge: colour(INK, WHITE),
            is_low_ink,
        }
    }

    pub fn look(self, terrain: Terrain) -> Look {
        use Growth::{Massive, Scattered, Thick, Thin};
        #[rustfmt::skip]
        let (art, growth, [ground, fill, shade, line]) = match terrain {
            Terrain::Plains =>
                (["tuft", "blades"], Thin, ["#e9e9bd", "#e9e9bd", "#b9bd7e", "#7d8547"]),
            Terrain::Farmland =>
                (["field", "sheaf"], Scattered, ["#f0e2a9", "#e6c96f", "#c9a64a", "#846628"]),
            Terrain::Forest =>
                (["oak", "birch"], Thick, ["#c7d8a0", "#9fbf77", "#769c59", "#35502c"]),
            Terrain::Pines =>
                (["pine", "pine"], Thick, ["#bdd1b2", "#86ab8a", "#5c8669", "#28463a"]),
            Terrain::Jungle =>
                (["palm", "fern"], Thick, ["#abd0a0", "#6bb073", "#4c9059", "#1f4c31"]),
            Terrain::Hills =>
                (["hill", "knoll"], Massive, ["#e5d9ab", "#dfcf98", "#c2ab6e", "#6d5830"]),
            Terrain::Mountains =>
                (["peak", "crag"], Massive, ["#d9cfbd", "#ece5d7", "#ab9d89", "#463b30"]),
            Terrain::Swamp =>
                (["reeds", "pool"], Scattered, ["#c9d3b6", "#b3d2d3", "#6b5334", "#425c48"]),
            Terrain::Desert =>
                (["dune", "cactus"], Scattered, ["#f7e4b6", "#bcc487", "#e6c583", "#94702f"]),
            Terrain::Wasteland =>
                (["snag", "rocks"], Scattered, ["#dfc9b6", "#eadccd", "#b3947d", "#5f4538"]),
            Terrain::Snow =>
                (["flake", "drift"], Scattered, ["#f6f9fa", WHITE, "#c9d8e2", "#6f8ba0"]),
            Terrain::Water =>
                (["wave", "ripple"], Thin, ["#b6d5de", "#b6d5de", "#8db8c7", "#52839a"]),
            Terrain::Blank =>
                (["", ""], Growth::None, [self.paper; 4]),
        };
        let colour = |usual, low_ink| if self.is_low_ink { low_ink } else { usual };
        // A faint tint is all that tells a lake from a clearing.
        let bare = if terrain == Terrain::Water {
            "#e9e9e9"
        } else {
            WHITE
        };
        Look {
            art,
            growth,
            ground: colour(ground, bare),
            fill: colour(fill, WHITE),
            shade: colour(shade, "#d4d4d4"),
            line: colour(line, "#444444"),
        }
    }

    /// Draws a symbol, or a pin where a hex has none, on a patch of paper of its own shape.
    pub fn symbol(self, svg: &mut String, symbol: Option<Symbol>, at: Point, scale: f64) {
        let name = symbol.map_or("pin".into(), |symbol| symbol.word().to_lowercase());
        self.emblem(svg, &name, at, scale);
    }

    pub fn emblem(self, svg: &mut String, name: &str, at: Point, scale: f64) {
        let Palette { paper, accent, .. } = self;
        put!(
            svg,
            "<g transform=\"translate({at}) scale({})\" fill=\"{WHITE}\" color=\"{accent}\">\
             <use href=\"#{name}\" stroke=\"{paper}\" stroke-width=\"5.5\"/>\
             <use href=\"#{name}\" stroke=\"{INK}\" stroke-width=\"1.7\"/></g>\n",
            short(scale)
        );
    }

    /// The broken ring that marks what only the GM knows.
    pub fn gm_ring(self, svg: &mut String, at: Point, radius: f64) {
        let Palette { paper, accent, .. } = self;
        let [x, y, line, dash] = [at.x, at.y, 1.0 + radius / 11.0, radius * 0.314].map(short);
        put!(
            svg,
            "<circle cx=\"{x}\" cy=\"{y}\" r=\"{}\" fill=\"{paper}\" stroke=\"{accent}\" \
             stroke-width=\"{line}\" stroke-dasharray=\"{dash}\" stroke-linecap=\"butt\"/>\n",
            short(radius)
        );
    }
}

impl Look {
    /// Opens a group for its art, in which lengths are multiplied by `scale`.
    pub fn open_group(self, svg: &mut String, scale: f64, line_width: f64) {
        let Look {
            fill, shade, line, ..
        } = self;
        put!(
            svg,
            "<g transform=\"scale({scale})\" fill=\"{fill}\" color=\"{shade}\" \
             stroke=\"{line}\" stroke-width=\"{}\">\n",
            short(line_width / scale)
        );
    }
}

/// Draws a piece of art in a group that [`Look::open_group`] began with this scale.
pub fn put_art(svg: &mut String, name: &str, at: Point, scale: f64) {
    let (x, y) = ((at.x / scale).round() as i64, (at.y / scale).round() as i64);
    put!(svg, "<use href=\"#{name}\" x=\"{x}\" y=\"{y}\"/>\n");
}

/// The definitions of the art that `body` uses.
pub fn art_for(body: &str) -> String {
    let mut definitions = String::from("<defs>\n");
    for line in ART.lines() {
        if let Some(name) = line.split('"').nth(1)
            && line.contains(" id=")
            && body.contains(&format!("\"#{name}\""))
        {
            definitions.extend([line, "\n"]);
        }
    }
    definitions + "</defs>\n"
}
