//! Paints, resizes and keys a hex map.

use std::collections::HashSet;

use serde_json::json;

use super::draft::Draft;
use super::lists;
use crate::author::edit::grid;
use crate::base::limits;
use crate::base::words::{and_list, quoted};
use crate::compile::parse::kinds::hex_map::GRID;
use crate::game::model::Entry;
use crate::game::model::hex_map::{HexMap, IndexedMap, Terrain};
use crate::game::value::hex::HexAt;
use crate::game::value::keyword::Keyword;
use crate::studio::map::{AT, HEX, brushes, entry_of, keyed_hexes};
use crate::studio::messages::Place;
use crate::studio::workspace::{Refusable, Workspace};

const LEGEND: &str = "legend";

pub fn paint(draft: &mut Draft<'_>, place: &Place, hexes: &[String], brush: &str) -> Refusable<()> {
    let map = IndexedMap::new(model(draft.workspace, place)?);
    let hexes = hexes.iter().map(|typed| hex(typed, &map));
    let hexes: HashSet<HexAt> = hexes.collect::<Refusable<_>>()?;

    let letter = brush.parse().map_err(|_| no_brush(brush))?;
    list_in_legend(draft, place, letter)?;
    change_grid(draft, place, |text| grid::painted(text, &hexes, letter))
}

pub fn resize(draft: &mut Draft<'_>, place: &Place, columns: usize, rows: usize) -> Refusable<()> {
    const MOST: usize = limits::MAP_SIDE;
    if !(1..=MOST).contains(&columns) || !(1..=MOST).contains(&rows) {
        return Err(format!(
            "A map has from 1 to {MOST} columns, and as many rows."
        ));
    }

    let map = model(draft.workspace, place)?;
    let is_cut_off = |at: &HexAt| at.column as usize > columns || at.row as usize > rows;
    let on_paths = map.paths.iter().flat_map(|path| path.through.clone());
    let used = map.hexes.iter().map(|hex| hex.at).chain(on_paths);
    let indexed = IndexedMap::new(map);
    let mut lost: Vec<HexAt> = used
        .filter(|at| is_cut_off(at) && indexed.contains(*at))
        .collect();
    lost.sort();
    lost.dedup();
    if !lost.is_empty() {
        return Err(format!(
            "That would cut off {}, which a key or a path names. Move or remove those first.",
            and_list(lost)
        ));
    }

    let brushes = brushes(map);
    let plains = brushes.iter().find(|it| it.1.terrain == Terrain::Plains);
    let letter = plains
        .or(brushes.first())
        .map_or('.', |(letter, _)| *letter);
    let is_full = |row: &String| row.chars().count() >= columns;
    if rows > map.grid.len() || !map.grid[..rows].iter().all(is_full) {
        list_in_legend(draft, place, letter)?;
    }
    change_grid(draft, place, |text| {
        grid::resized(text, columns, rows, letter)
    })
}

/// Returns the place of the hex's record, which is added if there is none.
pub fn key_hex(draft: &mut Draft<'_>, place: &Place, typed: &str) -> Refusable<Place> {
    let at = hex(typed, &IndexedMap::new(model(draft.workspace, place)?))?;
    let list = entry_of(place).child(HEX);
    let known = keyed_hexes(&draft.value(&list)?).find(|(_, keyed)| *keyed == at);
    match known {
        Some((index, _)) => Ok(list.child(index)),
        None => lists::insert(draft, &list, None, vec![json!({ AT: at })]),
    }
}

fn model<'a>(workspace: &'a Workspace, place: &Place) -> Refusable<&'a HexMap> {
    match workspace.entry(place) {
        Some(Entry::HexMap(map)) => Ok(map),
        _ => Err("That map is gone.".into()),
    }
}

fn hex(typed: &str, map: &IndexedMap<'_>) -> Refusable<HexAt> {
    let at = HexAt::parse(typed).ok().filter(|at| map.contains(*at));
    at.ok_or_else(|| format!("The map has no hex {}.", quoted(typed)))
}

fn no_brush(letter: &str) -> String {
    format!("The legend has no letter {}.", quoted(letter))
}

/// Adds the brush with this letter, unless the legend has it.
fn list_in_legend(draft: &mut Draft<'_>, place: &Place, letter: char) -> Refusable<()> {
    let (map, key) = (model(draft.workspace, place)?, letter.to_string());
    if map.legend.contains_key(&key) {
        return Ok(());
    }
    let brush = brushes(map).into_iter().find(|brush| brush.0 == letter);
    let (_, ground) = brush.ok_or_else(|| no_brush(&key))?;
    let listing = entry_of(place).child(LEGEND).child(key.as_str());
    draft.set(&listing, ground.terrain.word().to_lowercase())
}

fn change_grid(
    draft: &mut Draft<'_>,
    place: &Place,
    change: impl FnOnce(&str) -> String,
) -> Refusable<()> {
    let grid = entry_of(place).child(GRID);
    let typed = draft.value(&grid)?;
    let is_blank = typed.is_null() || typed.as_str().is_some_and(|it| it.trim().is_empty());
    // Reading stops at the limit, so a change would lose what lies beyond it.
    if model(draft.workspace, place)?.rows == 0 && !is_blank {
        return Err("Mend the fault in the map's grid first.".into());
    }
    let old = typed.as_str().unwrap_or_default().replace("\r\n", "\n");
    draft.set(&grid, change(&old))
}
