//! A hex map to paint on, whatever faults it still has.

use serde_json::Value;

use super::messages::{Brush, MapHex, MapView, Place};
use super::paths::written;
use super::workspace::{Refusable, Workspace};
use crate::base::words::joined;
use crate::game::model::Entry;
use crate::game::model::book::Book;
use crate::game::model::hex_map::{Ground, HexMap, IndexedMap, Terrain};
use crate::game::value::hex::HexAt;
use crate::game::value::keyword::Keyword;
use crate::publish::draw::hex_map::{Sheet, swatch};

pub const HEX: &str = "hex";
pub const AT: &str = "at";

/// The letter that a terrain gets when it is first painted, in the order of [`Terrain`].
const LETTERS: &str = ".afpjhmsdwn~-";

/// `place` may be anywhere in the map's entry.
pub fn at(workspace: &Workspace, place: &Place) -> Refusable<Option<MapView>> {
    let book = &workspace.analysis()?.book;
    let Some(Entry::HexMap(map)) = workspace.entry(place) else {
        return Ok(None);
    };
    let (sheet, indexed) = (Sheet::new(map, book, book.labels()), IndexedMap::new(map));

    let list = entry_of(place).child(HEX);
    let layout = workspace.layout(&place.file);
    let records = layout.as_ref().and_then(|it| written(it, &list.path));
    let mut keyed = vec![None; indexed.all().count()];
    for (index, at) in keyed_hexes(records.unwrap_or(&Value::Null)) {
        if let Some(at) = indexed.place(at) {
            keyed[at].get_or_insert(list.child(index));
        }
    }

    let hex = |(at, keyed): (HexAt, Option<Place>)| {
        let mut label = vec![at.to_string()];
        label.extend(indexed.ground(at).map(|ground| describe(ground, book)));
        label.extend(indexed.keyed(at).and_then(|hex| hex.name.clone()));
        MapHex {
            at: at.to_string(),
            outline: sheet.outline(at),
            label: label.join(", "),
            keyed,
        }
    };
    let brush = |(letter, ground): (char, Ground)| Brush {
        letter: letter.into(),
        label: describe(&ground, book),
        svg: swatch(ground.terrain),
    };
    Ok(Some(MapView {
        svg: sheet.svg(),
        width: sheet.width,
        height: sheet.height,
        columns: map.columns.into(),
        rows: map.rows.into(),
        hexes: indexed.all().zip(keyed).map(hex).collect(),
        brushes: brushes(map).into_iter().map(brush).collect(),
    }))
}

pub fn entry_of(place: &Place) -> Place {
    Place {
        file: place.file.clone(),
        path: place.path.iter().take(2).cloned().collect(),
    }
}

/// The position and the number of each record of a map's `hex` that has one.
pub fn keyed_hexes(records: &Value) -> impl Iterator<Item = (usize, HexAt)> {
    let records = records.as_array().into_iter().flatten().enumerate();
    records.filter_map(|(index, record)| Some((index, hex_number(record)?)))
}

pub fn hex_number(record: &Value) -> Option<HexAt> {
    match &record[AT] {
        Value::String(typed) => HexAt::parse(typed).ok(),
        other => HexAt::parse(&other.to_string()).ok(),
    }
}

fn describe(ground: &Ground, book: &Book) -> String {
    let name = ground.name.as_deref().unwrap_or(ground.terrain.word());
    let region = ground.region.as_ref().map(|id| book.name_of(id));
    joined([name].into_iter().chain(region), ", ")
}

/// The legend's letters, and then a free one for each terrain that it lacks.
pub fn brushes(map: &HexMap) -> Vec<(char, Ground)> {
    let listed = map.legend.iter();
    let listed = listed.filter_map(|(letter, ground)| Some((letter.parse().ok()?, ground.clone())));
    let mut brushes: Vec<(char, Ground)> = listed.collect();
    brushes.sort_by_key(|(_, ground)| ground.terrain);

    for (terrain, usual) in Terrain::all().zip(LETTERS.chars()) {
        if map.legend.values().any(|ground| ground.terrain == terrain) {
            continue;
        }
        // A letter that the grid has and the legend lacks would change hexes that were not painted.
        let is_free = |letter: &char| {
            let is_in_grid = map.grid.iter().any(|row| row.contains(*letter));
            !is_in_grid && brushes.iter().all(|(taken, _)| taken != letter)
        };
        let spare = ('A'..='Z').chain('0'..='9');
        let mut letters = [usual, usual.to_ascii_uppercase()].into_iter().chain(spare);
        if let Some(letter) = letters.find(is_free) {
            let (name, region) = (None, None);
            brushes.push((
                letter,
                Ground {
                    terrain,
                    name,
                    region,
                },
            ));
        }
    }
    brushes
}
