//! Maps of hexes.

use std::collections::HashSet;

use super::SourcePart;
use super::entry::entry;
use crate::base::diagnostic::reading::{INPUT_LIMIT, INVALID_VALUE};
use crate::base::limits;
use crate::base::source::Span;
use crate::compile::parse::keys::ValueType;
use crate::compile::parse::read::{
    List, Name, Named, Reader, Reference, Scalar, Toml, Value, record,
};
use crate::game::model::hex_map::{PathType, Symbol, Terrain};
use crate::game::prose::Prose;
use crate::game::prose::origin::Origin;
use crate::game::value::Problem;
use crate::game::value::hex::HexAt;
use crate::game::value::id::Kind;

/// The one key that is neither compared nor edited as plain text.
pub const GRID: &str = "grid";

entry! {
    /// A map of hexes, which eemc draws.
    HexMap, "hex map" {
        /// A line for each row, with a letter of the legend for each hex. Spaces don't count.
        grid: Grid = "Grid"
            [required, hint("Choose a terrain and paint with it, or key a hex to describe it.")],
        /// What each letter of the grid stands for, such as { f = "forest", "~" = "water" }.
        legend: Named<Ground> = "Legend"
            [required, hint("What each letter of the grid stands for.")],
        /// The hexes that have something in them.
        hex: List<Hex> = "Keyed hexes" [stored_as("hexes")],
        /// Its roads, rivers and trails.
        path: List<MapPath> = "Paths" [stored_as("paths")],
    }
}

record! {
    /// What a letter of the grid stands for. A terrain alone will do.
    Ground, "letter of the legend" {
        /// How it is drawn, such as "forest".
        terrain: Terrain = "Terrain" [required, lower_case, shorthand],
        /// What the map's legend calls it, such as "Reed beds". By default it is the terrain.
        name: Name = "Name",
        /// The region that such a hex is in, whose tables a journey rolls on.
        region: Reference = "Region" [to(&[Kind::Region])],
    }
}

record! {
    /// A hex that has something in it.
    Hex, "hex" {
        /// Its column and its row: "0302" is column 3, row 2.
        at: HexAt = "Hex" [required],
        /// Its name, which is drawn on the map.
        name: Name = "Name",
        /// What is drawn in it, such as "tower".
        symbol: Symbol = "Symbol" [lower_case],
        /// What is there, in Markdown. The players' edition leaves it out.
        text: Prose = "Text",
        /// The location that is there.
        location: Reference = "Location" [to(&[Kind::Location])],
        /// Its region, if that is not the one that the legend gives.
        region: Reference = "Region" [to(&[Kind::Region]), rare],
        /// What only the GM may know, in Markdown.
        secret: Prose = "Secret",
        /// Whether the players' map shows nothing there.
        gm_only: bool = "GM only",
    }
}

record! {
    /// A road, river or trail.
    MapPath, "path" {
        /// Which it is: road, river or trail.
        r#type: PathType = "Type" [required, lower_case],
        /// Its name, which is drawn beside it.
        name: Name = "Name",
        /// The hexes that it joins, such as ["0101", "0302"]. Between two, it goes straight.
        through: List<HexAt> = "Through"
            [required, hint("The hexes that it joins. Between two, it goes straight.")],
        /// Whether the players' map leaves it out.
        gm_only: bool = "GM only" [rare],
    }
}

impl HexMap {
    /// A hex that is keyed twice is one part, so that links to it stay quiet.
    pub fn parts(&self) -> Vec<SourcePart> {
        let (mut parts, mut seen) = (Vec::new(), HashSet::new());
        for hex in self.hex.values() {
            if let Some((at, span)) = hex.at.at()
                && seen.insert(at)
            {
                parts.push(SourcePart {
                    slug: at.to_string(),
                    key: at.to_string(),
                    name: hex.name.owned().unwrap_or_default(),
                    span: hex.name.span().unwrap_or(span),
                });
            }
        }
        parts
    }

    /// The names of the hexes whose place could not be read.
    pub fn unplaced_names(&self) -> impl Iterator<Item = &str> {
        let unplaced = self.hex.values().filter(|hex| hex.at.get().is_none());
        unplaced.filter_map(|hex| hex.name.text())
    }
}

impl Scalar for HexAt {
    const EXPECTED: &'static str = "a hex's column and row in quotes: \"0302\" is column 3, row 2";

    fn parse(text: &str) -> Result<HexAt, Problem> {
        HexAt::parse(text)
    }
}

#[derive(Debug)]
pub struct Grid {
    /// None is empty.
    pub rows: Vec<Vec<Letter>>,
    origin: Origin,
}

#[derive(Clone, Copy, Debug)]
pub struct Letter {
    pub letter: char,
    /// Its place in the grid's text.
    pub offset: usize,
}

impl Letter {
    pub fn end(self) -> usize {
        self.offset + self.letter.len_utf8()
    }
}

impl Grid {
    /// Where some letters of a row stand in the file.
    pub fn span(&self, letters: &[Letter]) -> Span {
        self.origin
            .span(letters[0].offset..letters[letters.len() - 1].end())
    }
}

/// Whether the character is a hex. A keyboard adds an unseen selector to some emoji.
pub fn is_letter(c: char) -> bool {
    !c.is_whitespace() && !matches!(c, '\u{fe0e}' | '\u{fe0f}' | '\u{200b}')
}

/// The letters of each line that has any.
pub fn rows_of(text: &str) -> impl Iterator<Item = Vec<Letter>> {
    let mut start = 0;
    let rows = text.split_inclusive('\n').map(move |line| {
        let letters = line.char_indices().filter(|(_, c)| is_letter(*c));
        let letter = |(at, letter)| Letter {
            letter,
            offset: start + at,
        };
        // One more than fits is enough to refuse the row.
        let row: Vec<Letter> = letters.map(letter).take(limits::MAP_SIDE + 1).collect();
        start += line.len();
        row
    });
    rows.filter(|row| !row.is_empty())
}

impl Value for Grid {
    const TYPE: ValueType = ValueType::Text;

    fn read(toml: &Toml<'_>, reader: &mut Reader<'_>) -> Option<Grid> {
        const MOST: usize = limits::MAP_SIDE;
        const EXPECTED: &str =
            "text between triple quotes, with a line for each row and a letter for each hex";

        let text = reader.string(toml, EXPECTED)?;
        let grid = Grid {
            rows: rows_of(&text.text).take(MOST + 1).collect(),
            origin: text.origin,
        };

        let too_large = |letters: &[Letter], things: &str| {
            let message = format!("this map has more than {MOST} {things}");
            let help = format!("A map has at most {MOST} × {MOST} hexes. Split it into several.");
            INPUT_LIMIT.at(grid.span(letters), message, help)
        };
        let fault = if let Some(row) = grid.rows.iter().find(|row| row.len() > MOST) {
            too_large(&row[MOST..], "columns")
        } else if let Some(row) = grid.rows.get(MOST) {
            too_large(row, "rows")
        } else if grid.rows.is_empty() {
            let help = format!("`grid` takes {EXPECTED}.");
            INVALID_VALUE.at(reader.span(toml.span()), "`grid` is empty", help)
        } else {
            return Some(grid);
        };
        reader.report(fault);
        None
    }
}
