//! The keyed parts of entries, and who and what leads to each place.

use std::collections::HashMap;

use super::entries::{Entries, Entry};
use super::hex_map::Hex;
use super::location::{Area, Exit};
use crate::game::value::id::Id;

/// A part of an entry that a link can name, such as an area.
#[derive(Clone, Copy, Debug)]
pub struct Part<'a> {
    /// What follows the `#` of its id.
    pub slug: &'a str,
    pub key: &'a str,
    /// May be empty.
    pub name: &'a str,
    pub gm_only: bool,
}

impl Part<'_> {
    /// What a link to it prints.
    pub fn label(&self) -> String {
        with_key(self.name, self.key)
    }
}

/// "Loft (3)". Words that already give the key stay as they are.
pub fn with_key(words: &str, key: &str) -> String {
    if words.is_empty() || words == key {
        key.into()
    } else if words.ends_with(&format!("({key})")) {
        words.into()
    } else {
        format!("{words} ({key})")
    }
}

impl<'a> Entry<'a> {
    pub fn parts(self) -> Vec<Part<'a>> {
        match self {
            Entry::HexMap(map) => map.hexes.iter().map(Hex::as_part).collect(),
            Entry::Location(location) => location.areas.iter().map(Area::as_part).collect(),
            _ => Vec::new(),
        }
    }
}

/// One pack's look-up tables, each by the id of a place.
#[derive(Debug, Default)]
pub struct Places {
    /// The key, the name, and whether it is the GM's.
    parts: HashMap<Id, (String, String, bool)>,
    residents: HashMap<Id, Vec<Id>>,
    /// The location, area and exit of each way in.
    arrivals: HashMap<Id, Vec<[usize; 3]>>,
}

impl Places {
    pub fn new(entries: &Entries) -> Places {
        let mut places = Places::default();
        for entry in entries.iter() {
            for part in entry.parts() {
                let facts = (part.key.into(), part.name.into(), part.gm_only);
                places.parts.insert(entry.id().with_part(part.slug), facts);
            }
        }

        let npcs = entries.npcs.iter().map(|npc| (&npc.home, &npc.head));
        let shops = entries.shops.iter().map(|shop| (&shop.home, &shop.head));
        for (home, head) in npcs.chain(shops) {
            if let Some(home) = home {
                let residents = places.residents.entry(home.clone()).or_default();
                residents.push(head.id.clone());
            }
        }

        for (location_at, location) in entries.locations.iter().enumerate() {
            for (area_at, area) in location.areas.iter().enumerate() {
                for (exit_at, exit) in area.exits.iter().enumerate() {
                    let arrivals = places.arrivals.entry(exit.to.clone()).or_default();
                    arrivals.push([location_at, area_at, exit_at]);
                }
            }
        }
        places
    }

    pub fn part(&self, id: &str) -> Option<Part<'_>> {
        let (id, (key, name, gm_only)) = self.parts.get_key_value(id)?;
        Some(Part {
            slug: id.part()?,
            key,
            name,
            gm_only: *gm_only,
        })
    }

    pub fn residents(&self, id: &Id) -> &[Id] {
        self.residents.get(id).map_or(&[], Vec::as_slice)
    }

    /// `entries` are those that the tables were made from.
    pub fn arrivals<'a>(&self, id: &Id, entries: &'a Entries) -> Vec<(&'a Area, &'a Exit)> {
        let arrival = |[location, area, exit]: &[usize; 3]| {
            let area = &entries.locations[*location].areas[*area];
            (area, &area.exits[*exit])
        };
        let listed = self.arrivals.get(id).into_iter().flatten();
        listed.map(arrival).collect()
    }
}
