//! Who and what leads to each place.

use std::collections::HashMap;

use super::entries::Entries;
use super::location::{Area, Exit};
use super::parts::Part;
use crate::game::value::id::Id;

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
