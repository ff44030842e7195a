use std::collections::BTreeMap;

use super::resolver::Resolver;
use crate::compile::parse::kinds::hex_map::{self as source, is_letter};
use crate::compile::parse::read::{Field, Reference};
use crate::game::model::Head;
use crate::game::model::hex_map::{Ground, Hex, HexMap, MapPath, Terrain};
use crate::game::value::id::Id;

pub fn build<'a>(head: Head, source: &'a source::HexMap, resolver: &mut Resolver<'a>) -> HexMap {
    let rows = source.grid.get().map_or(&[][..], |grid| &grid.rows);
    let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
    let letters = |row: &Vec<source::Letter>| row.iter().map(|hex| hex.letter).collect();

    let hexes = source.hex.values();
    let mut hexes: Vec<Hex> = hexes
        .filter_map(|source| hex(&head.id, source, resolver))
        .collect();
    hexes.sort_by_key(|hex| hex.at);
    HexMap {
        head,
        columns: columns as u8,
        rows: rows.len() as u8,
        grid: rows.iter().map(letters).collect(),
        legend: legend(source, resolver),
        hexes,
        paths: source.path.values().filter_map(path).collect(),
    }
}

fn reference(field: &Field<Reference>, resolver: &mut Resolver<'_>) -> Option<Id> {
    let (name, span) = field.at()?;
    resolver.named(name, span).map(|id| id.value)
}

fn legend(source: &source::HexMap, resolver: &mut Resolver<'_>) -> BTreeMap<String, Ground> {
    let mut legend = BTreeMap::new();
    for (typed, ground) in source.legend.get().iter().flat_map(|legend| &legend.0) {
        let Some(ground) = ground else { continue };
        let ground = Ground {
            terrain: ground.terrain.copied().unwrap_or(Terrain::Blank),
            name: ground.name.owned(),
            region: reference(&ground.region, resolver),
        };
        legend.insert(typed.value.matches(is_letter).collect(), ground);
    }
    legend
}

/// Its text is checked even if its number is at fault.
fn hex<'a>(map: &Id, source: &'a source::Hex, resolver: &mut Resolver<'a>) -> Option<Hex> {
    Some(Hex {
        name: source.name.owned(),
        symbol: source.symbol.copied(),
        text: resolver.optional_prose(&source.text),
        location: reference(&source.location, resolver),
        region: reference(&source.region, resolver),
        secret: resolver.optional_prose(&source.secret),
        gm_only: source.gm_only.copied() == Some(true),
        at: source.at.copied()?,
        id: map.with_part(&source.at.get()?.to_string()),
    })
}

fn path(source: &source::MapPath) -> Option<MapPath> {
    Some(MapPath {
        r#type: source.r#type.copied()?,
        name: source.name.owned(),
        through: source.through.values().copied().collect(),
        gm_only: source.gm_only.copied() == Some(true),
    })
}
