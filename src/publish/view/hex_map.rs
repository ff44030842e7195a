use std::collections::BTreeSet;

use super::writer::{EntryWriter, entry_links};
use crate::base::words::joined;
use crate::game::model::hex_map::{Hex, HexMap, IndexedMap, MapPath, Terrain};
use crate::game::prose::rich::{Group, Node, Rich};
use crate::game::value::id::Id;

pub fn write(writer: &mut EntryWriter<'_>, map: &HexMap) {
    let (book, labels, indexed) = (writer.book, writer.labels, IndexedMap::new(map));
    writer.view.subtitle += &format!(" · {}", labels.map_size(map.columns, map.rows));

    let regions: BTreeSet<&Id> = indexed.all().filter_map(|at| indexed.region(at)).collect();
    let regions: Vec<Id> = regions.into_iter().cloned().collect();
    if !regions.is_empty() {
        let links = Rich::paragraph(entry_links(&regions, ", ", book));
        writer.field(labels.map_regions(), &links);
    }
    for path in &map.paths {
        write_path(writer, path);
    }
    writer.residents(&map.head.id);
    writer.own_secret();
    for hex in &map.hexes {
        write_hex(writer, hex, &indexed);
    }
}

/// The drawing says all there is to say of most paths.
fn write_path(writer: &mut EntryWriter<'_>, path: &MapPath) {
    let labels = writer.labels;
    if path.name.is_none() && !path.gm_only {
        return;
    }
    let mut text = joined(&path.through, " – ");
    if let Some(name) = &path.name {
        text = labels.named_path(name, text);
    }
    if path.gm_only {
        text += &format!(" ({})", labels.gm_only());
    }
    writer.field(labels.keyword(path.r#type), &Rich::plain(text));
}

fn write_hex(writer: &mut EntryWriter<'_>, hex: &Hex, map: &IndexedMap<'_>) {
    let (book, labels) = (writer.book, writer.labels);
    writer.part(&hex.id);

    let mut facts = Vec::new();
    match map.ground(hex.at) {
        Some(ground) if let Some(name) = &ground.name => facts.push(Node::text(name)),
        Some(ground) if ground.terrain != Terrain::Blank => {
            facts.push(Node::text(labels.keyword(ground.terrain)));
        }
        _ => {}
    }
    facts.extend(hex.symbol.map(|symbol| Node::text(labels.keyword(symbol))));
    facts.extend(
        map.region(hex.at)
            .map(|id| Node::entry(id, book.name_of(id))),
    );
    if !facts.is_empty() {
        let line = facts.into_iter().flat_map(|fact| [Node::text(" · "), fact]);
        let line = Node::Group(Group::Emphasis, line.skip(1).collect());
        writer.prose(&Rich::paragraph(vec![line]));
    }

    if let Some(text) = &hex.text {
        writer.prose(text);
    }
    if let Some(location) = &hex.location {
        let link = Rich::paragraph(writer.place_link(location));
        writer.field(labels.hex_location(), &link);
    }
    writer.residents(&hex.id);
    if let Some(secret) = &hex.secret {
        writer.secret(secret);
    }
}
