//! Maps of hexes: their ground, the hexes that are keyed, and the paths across them.

use std::collections::{BTreeMap, HashMap};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::head::Head;
use super::parts::Part;
use crate::base::limits;
use crate::game::prose::rich::Rich;
use crate::game::value::hex::HexAt;
use crate::game::value::id::Id;
use crate::game::value::keyword::keywords;

pub const MILES_IN_A_HEX: i32 = 6;

keywords! {
    /// How the ground of a hex is drawn.
    Terrain, "terrain" {
        Plains | "Plain" | "Grass" | "Grassland" | "Grasslands" | "Meadow" | "Steppe",
        Farmland | "Farm" | "Farms" | "Fields",
        Forest | "Forests" | "Wood" | "Woods" | "Woodland",
        Pines | "Pine" | "Conifers" | "Taiga",
        Jungle | "Rainforest",
        Hills | "Hill",
        Mountains | "Mountain" | "Peaks",
        Swamp | "Marsh" | "Bog" | "Fen" | "Wetland" | "Wetlands",
        Desert | "Sand" | "Dunes",
        Wasteland | "Wastes" | "Badlands" | "Barrens",
        Snow | "Ice" | "Tundra" | "Glacier",
        Water | "Lake" | "Sea" | "Ocean",
        Blank | "Unknown" | "Unexplored",
    }
}

keywords! {
    /// What is drawn in a keyed hex.
    Symbol, "symbol" {
        Village | "Hamlet",
        Town | "City",
        Castle | "Fort" | "Keep",
        Tower,
        Ruin | "Ruins",
        Temple | "Shrine" | "Church" | "Chapel",
        Inn | "Tavern" | "House" | "Hut",
        Mill,
        Bridge,
        Camp,
        Cave,
        Mine,
        Dungeon,
        Lair | "Skull",
        Stones | "Monument",
        Landmark | "Star",
    }
}

keywords! {
    /// A sort of line across a map.
    PathType, "path" { Road, River | "Stream", Trail | "Track" }
}

/// A map of flat-topped hexes, each 6 miles across. Even columns sit half a hex lower.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct HexMap {
    #[serde(flatten)]
    pub head: Head,
    /// How many hexes it has from west to east.
    #[schemars(range(max = limits::MAP_SIDE))]
    pub columns: u8,
    /// How many hexes it has from north to south.
    #[schemars(range(max = limits::MAP_SIDE))]
    pub rows: u8,
    /// Its rows from the north, each with one letter of the legend for each hex.
    pub grid: Vec<String>,
    /// What each letter stands for.
    pub legend: BTreeMap<String, Ground>,
    /// The hexes that are keyed, in the order of their numbers.
    pub hexes: Vec<Hex>,
    /// Its roads, rivers and trails.
    pub paths: Vec<MapPath>,
}

/// What a letter of a map's grid stands for.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Ground {
    /// How it is drawn.
    pub terrain: Terrain,
    /// What the legend calls it, in place of the terrain's own name.
    pub name: Option<String>,
    /// The region that such a hex is in.
    pub region: Option<Id>,
}

/// A keyed hex.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Hex {
    /// The map's id, a `#`, and its number.
    pub id: Id,
    /// Its number.
    pub at: HexAt,
    /// Its name, as plain text.
    pub name: Option<String>,
    /// What is drawn in it.
    pub symbol: Option<Symbol>,
    /// What the GM is told of it.
    pub text: Option<Rich>,
    /// The location that is there.
    pub location: Option<Id>,
    /// Its region, in place of the legend's.
    pub region: Option<Id>,
    /// What only the GM may know.
    pub secret: Option<Rich>,
    /// Whether players may not know that anything is there.
    pub gm_only: bool,
}

/// A road, river or trail.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct MapPath {
    /// Which of the three it is.
    pub r#type: PathType,
    /// Its name, as plain text.
    pub name: Option<String>,
    /// The hexes that it joins, in order. Between two of them it takes the straightest way.
    pub through: Vec<HexAt>,
    /// Whether players may not know of it.
    pub gm_only: bool,
}

impl Hex {
    pub fn as_part(&self) -> Part<'_> {
        let number = self.id.part().unwrap_or_default();
        Part {
            slug: number,
            key: number,
            name: self.name.as_deref().unwrap_or_default(),
            gm_only: self.gm_only,
        }
    }
}

impl MapPath {
    /// In steps from hex to hex.
    pub fn length(&self) -> usize {
        let lines = self.through.windows(2);
        lines.map(|ends| ends[0].distance(ends[1]) as usize).sum()
    }

    /// Each hex that it crosses.
    pub fn hexes(&self) -> impl Iterator<Item = HexAt> {
        let lines = self.through.windows(2);
        let rest = lines.flat_map(|ends| ends[0].line_to(ends[1]));
        self.through.first().copied().into_iter().chain(rest)
    }
}

/// A map with its look-up tables.
pub struct IndexedMap<'a> {
    pub map: &'a HexMap,
    /// Row by row.
    grounds: Vec<Option<&'a Ground>>,
    keyed: HashMap<HexAt, &'a Hex>,
}

impl<'a> IndexedMap<'a> {
    pub fn new(map: &'a HexMap) -> IndexedMap<'a> {
        let mut grounds = Vec::new();
        for row in 0..usize::from(map.rows) {
            let mut letters = map.grid.get(row).map_or("", String::as_str).chars();
            for _ in 0..map.columns {
                let ground = |letter: char| map.legend.get(letter.encode_utf8(&mut [0; 4]));
                grounds.push(letters.next().and_then(ground));
            }
        }
        IndexedMap {
            map,
            grounds,
            keyed: map.hexes.iter().map(|hex| (hex.at, hex)).collect(),
        }
    }

    /// Row by row.
    pub fn all(&self) -> impl Iterator<Item = HexAt> + use<> {
        let (columns, rows) = (i32::from(self.map.columns), i32::from(self.map.rows));
        (1..=rows).flat_map(move |row| (1..=columns).map(move |column| HexAt::new(column, row)))
    }

    /// The hex's place in [`IndexedMap::all`], if it is on the map.
    pub fn place(&self, at: HexAt) -> Option<usize> {
        let (columns, rows) = (i32::from(self.map.columns), i32::from(self.map.rows));
        let is_on_map = at.column >= 1 && at.column <= columns && at.row >= 1 && at.row <= rows;
        is_on_map.then(|| ((at.row - 1) * columns + at.column - 1) as usize)
    }

    pub fn contains(&self, at: HexAt) -> bool {
        self.place(at).is_some()
    }

    pub fn ground(&self, at: HexAt) -> Option<&'a Ground> {
        self.grounds[self.place(at)?]
    }

    /// `None` off the map. A hex whose letter is at fault is blank.
    pub fn terrain(&self, at: HexAt) -> Option<Terrain> {
        let ground = self.grounds[self.place(at)?];
        Some(ground.map_or(Terrain::Blank, |ground| ground.terrain))
    }

    pub fn keyed(&self, at: HexAt) -> Option<&'a Hex> {
        self.keyed.get(&at).copied()
    }

    pub fn region(&self, at: HexAt) -> Option<&'a Id> {
        let own = self.keyed(at).and_then(|hex| hex.region.as_ref());
        own.or_else(|| self.ground(at)?.region.as_ref())
    }
}
