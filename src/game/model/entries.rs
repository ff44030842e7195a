//! Entries of any kind.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::character::Offer;
use super::head::Head;
use super::parts::Part;
use super::{adversary, character, hex_map, item, location, npc, sheet, shop, table, travel};
use crate::game::value::id::{Id, Kind};

/// Declares the lists of a data pack, one for each kind, and the types that hold any one entry.
macro_rules! entry_lists {
    ($($(#[$doc:meta])* $list:ident: $kind:ident($model:ty),)+) => {
        #[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
        pub struct Entries {
            $($(#[$doc])* #[serde(default)] pub $list: Vec<$model>,)+
        }

        /// An entry of any kind.
        #[derive(Clone, Copy, Debug, Serialize)]
        #[serde(untagged)]
        pub enum Entry<'a> {
            $($kind(&'a $model),)+
        }

        /// An entry of any kind, on its way into [`Entries`].
        #[allow(clippy::large_enum_variant, reason = "most entries are the large kind")]
        pub enum OwnedEntry {
            $($kind($model),)+
        }

        impl Entries {
            pub fn push(&mut self, entry: OwnedEntry) {
                match entry {
                    $(OwnedEntry::$kind(entry) => self.$list.push(entry),)+
                }
            }

            /// By kind, then in source order.
            pub fn iter(&self) -> impl Iterator<Item = Entry<'_>> {
                std::iter::empty()$(.chain(self.$list.iter().map(Entry::$kind)))+
            }

            pub fn names_mut(&mut self) -> impl Iterator<Item = (Kind, &mut String)> {
                std::iter::empty()
                    $(.chain(self.$list.iter_mut().map(|it| (Kind::$kind, &mut it.head.name))))+
            }

            pub fn get(&self, kind: Kind, at: usize) -> Entry<'_> {
                match kind {
                    $(Kind::$kind => Entry::$kind(&self.$list[at]),)+
                }
            }

            pub fn count(&self, kind: Kind) -> usize {
                match kind {
                    $(Kind::$kind => self.$list.len(),)+
                }
            }
        }

        impl<'a> Entry<'a> {
            pub fn head(self) -> &'a Head {
                match self {
                    $(Entry::$kind(entry) => &entry.head,)+
                }
            }

            pub fn kind(self) -> Kind {
                match self {
                    $(Entry::$kind(_) => Kind::$kind,)+
                }
            }
        }
    };
}

entry_lists! {
    /// Creatures, critters and creepers.
    adversaries: Adversary(adversary::Adversary),
    /// Tables of what the party meets.
    encounter_tables: EncounterTable(table::Table),
    /// All other tables.
    tables: Table(table::Table),
    /// Tables of Magnificent traits.
    trait_tables: TraitTable(table::Table),
    /// Mundane, Magnificent and Magic items, and Relics.
    items: Item(item::Item),
    /// Conditions.
    conditions: Condition(item::Condition),
    /// Folk that a PC can belong to.
    folk: Folk(character::Folk),
    /// Homelands that a PC can come from.
    homelands: Homeland(character::Homeland),
    /// Classes for PCs.
    classes: Class(character::Class),
    /// Places to travel through.
    regions: Region(travel::Region),
    /// Procedures for travel.
    travel: Travel(travel::Procedure),
    /// Maps of hexes.
    hex_maps: HexMap(hex_map::HexMap),
    /// Places with keyed areas.
    locations: Location(location::Location),
    /// People whom the party meets.
    npcs: Npc(npc::Npc),
    /// Places to buy things.
    shops: Shop(shop::Shop),
    /// PCs that are ready to play.
    characters: Character(sheet::Character),
}

impl<'a> Entry<'a> {
    pub fn id(self) -> &'a Id {
        &self.head().id
    }

    pub fn name(self) -> &'a str {
        &self.head().name
    }

    pub fn as_adversary(self) -> Option<&'a adversary::Adversary> {
        if let Entry::Adversary(adversary) = self {
            Some(adversary)
        } else {
            None
        }
    }

    pub fn offer(self, at: usize) -> Option<Offer<'a>> {
        let (name, text, level) = match self {
            Entry::Class(class) => class
                .abilities
                .get(at)
                .map(|it| (&it.name, &it.text, it.level))?,
            Entry::Folk(folk) => {
                let perk = folk.perks.iter().chain(&folk.quirks).nth(at)?;
                (&perk.name, &perk.text, 1)
            }
            _ => return None,
        };
        Some(Offer { name, text, level })
    }

    pub fn offers(self) -> impl Iterator<Item = Offer<'a>> {
        (0..).map_while(move |at| self.offer(at))
    }

    pub fn parts(self) -> Vec<Part<'a>> {
        match self {
            Entry::HexMap(map) => map.hexes.iter().map(hex_map::Hex::as_part).collect(),
            Entry::Location(location) => {
                location.areas.iter().map(location::Area::as_part).collect()
            }
            _ => Vec::new(),
        }
    }

    /// A table of any of the three kinds.
    pub fn as_table(self) -> Option<&'a table::Table> {
        match self {
            Entry::EncounterTable(table) | Entry::Table(table) | Entry::TraitTable(table) => {
                Some(table)
            }
            _ => None,
        }
    }
}
