//! A scene for each hex map, on Foundry's own grid, with a note in each keyed hex.

use serde_json::{Value, json};

use super::module::{Module, document_id, part_page_id, stats};
use crate::game::model::Entry;
use crate::game::model::book::Book;
use crate::game::model::hex_map::{Hex, HexMap, MILES_IN_A_HEX};
use crate::game::value::id::{Id, slug};
use crate::publish::draw::hex_map::Backdrop;
use crate::publish::export::losses::Losses;
use crate::publish::export::names::Names;
use crate::publish::render::Output;

/// `GRID_TYPES.HEXEVENQ`: flat-topped hexes, in columns that are counted from 0, of which the
/// odd ones sit higher. With one spare column and row, its numbers are the map's own.
const HEX_GRID: u8 = 5;

/// Each scene with the key that its id comes from, and their pictures.
pub fn documents(module: &Module<'_>, losses: &mut Losses) -> (Vec<(String, Value)>, Vec<Output>) {
    let (book, mut names) = (module.view.book, Names::default());
    let (mut documents, mut pictures) = (Vec::new(), Vec::new());
    for entry in module.view.entries() {
        let Some(Entry::HexMap(map)) = book.get(entry.id.as_str()) else {
            continue;
        };
        if !map.hexes.is_empty() {
            let loss = "import the journal with Keep Document IDs, or the notes open nothing in";
            losses.add(loss, &map.head.name);
        }

        let backdrop = Backdrop::new(&as_players_see_it(map, book), book, module.view.labels);
        let path = format!("scenes/{}.svg", names.claim(&slug(entry.id.slug()), '-'));
        documents.push((entry.id.to_string(), scene(module, map, &backdrop, &path)));
        pictures.push(Output::new(path, backdrop.svg));
    }
    (documents, pictures)
}

/// Everyone at the table sees a scene's picture. Only the GM sees its notes.
fn as_players_see_it(map: &HexMap, book: &Book) -> HexMap {
    let mut map = map.clone();
    map.hexes.retain(|hex| !hex.gm_only);
    map.paths.retain(|path| !path.gm_only);

    let is_gm_only = |id: &mut Id| {
        let entry = book.get(id.as_str());
        entry.is_some_and(|entry| entry.head().gm_only == Some(true))
    };
    for ground in map.legend.values_mut() {
        ground.region.take_if(is_gm_only);
    }
    for hex in &mut map.hexes {
        hex.region.take_if(is_gm_only);
        hex.location = None;
    }
    map
}

fn scene(module: &Module<'_>, map: &HexMap, backdrop: &Backdrop, picture: &str) -> Value {
    let key = map.head.id.as_str();
    let (id, journal) = (document_id(&format!("{key}#scene")), document_id(key));
    let note = |hex: &Hex| {
        let note_id = document_id(&format!("{}#note", hex.id));
        let (x, y) = backdrop.middle(hex.at);
        json!({
            "_id": note_id, "_key": format!("!scenes.notes!{id}.{note_id}"),
            "entryId": journal, "pageId": part_page_id(hex.id.as_str()),
            "x": x, "y": y, "iconSize": (backdrop.hex_pixels / 4).max(32),
            "text": hex.as_part().label(), "global": false, "flags": {},
        })
    };
    json!({
        "_id": id, "_key": format!("!scenes!{id}"), "name": map.head.name,
        "width": backdrop.width, "height": backdrop.height,
        // Padding would move the picture off the grid.
        "padding": 0,
        "background": {"src": module.url(picture)},
        "grid": {
            "type": HEX_GRID, "size": backdrop.hex_pixels, "distance": MILES_IN_A_HEX,
            // The picture has the lines already.
            "units": module.view.labels.miles_unit(), "alpha": 0,
        },
        "tokenVision": false, "fog": {"exploration": false},
        "journal": journal, "notes": map.hexes.iter().map(note).collect::<Value>(),
        "drawings": [], "tokens": [], "lights": [], "regions": [], "sounds": [], "templates": [],
        "tiles": [], "walls": [],
        "folder": null, "sort": 0, "ownership": {"default": 0}, "flags": module.flags(key),
        "_stats": stats(),
    })
}
