//! Every key, declared once: those of each kind of entry, and those of the manifest.

pub mod adversary;
pub mod character;
mod entry;
pub mod fight;
pub mod hex_map;
pub mod item;
pub mod location;
pub mod manifest;
pub mod npc;
pub mod sheet;
pub mod shop;
pub mod table;
pub mod travel;

use super::keys::{Form, Key, Shape};
use super::read::{Reader, Record, Toml, Value};
use crate::game::value::id::Kind;
pub use entry::{SourceHead, SourcePart};

/// The sections of `eem.toml`.
pub const MANIFEST: &Shape = manifest::Manifest::SHAPE;

macro_rules! source_kinds {
    ($($kind:ident($record:ty),)+) => {
        #[derive(Debug)]
        pub enum Body {
            $($kind(Box<$record>),)+
        }

        impl Body {
            pub fn read(kind: Kind, toml: &Toml<'_>, reader: &mut Reader<'_>) -> Option<Body> {
                match kind {
                    $(Kind::$kind => Some(Body::$kind(Box::new(Value::read(toml, reader)?))),)+
                }
            }

            pub fn head(&self) -> SourceHead<'_> {
                match self {
                    $(Body::$kind(entry) => SourceHead {
                        header: entry.header,
                        name: &entry.name,
                        id: &entry.id,
                        description: &entry.description,
                        image: &entry.image,
                        secret: &entry.secret,
                        gm_only: &entry.gm_only,
                        allow: &entry.allow,
                    },)+
                }
            }
        }

        pub fn shape_of(kind: Kind) -> &'static Shape {
            match kind {
                $(Kind::$kind => <$record>::SHAPE,)+
            }
        }
    };
}

source_kinds! {
    Adversary(adversary::Adversary),
    EncounterTable(table::EncounterTable),
    Table(table::Table),
    TraitTable(table::TraitTable),
    Item(item::Item),
    Condition(item::Condition),
    Folk(character::Folk),
    Homeland(character::Homeland),
    Class(character::Class),
    Region(travel::Region),
    Travel(travel::Procedure),
    HexMap(hex_map::HexMap),
    Location(location::Location),
    Npc(npc::Npc),
    Shop(shop::Shop),
    Character(sheet::Character),
}

impl Body {
    pub fn parts(&self) -> Vec<SourcePart> {
        match self {
            Body::HexMap(map) => map.parts(),
            Body::Location(location) => location.parts(),
            _ => Vec::new(),
        }
    }
}

/// The last key of a path that starts in a record of this shape, such as `ability.rows.1-5.text`.
/// A path counts no place in a list. One that ends in a roll or a map's name gives the key above.
pub fn key_at(shape: &'static Shape, path: &[impl AsRef<str>]) -> Option<&'static Key> {
    let (name, mut rest) = path.split_first()?;
    let key = shape.key(name.as_ref())?;

    if let Some((next, below)) = rest.split_first() {
        let is_key_of_row = key.shape().and_then(|row| row.key(next.as_ref())).is_some();
        if key.form == Form::Map || (key.form == Form::Rows && !is_key_of_row) {
            rest = below;
        }
    }
    if rest.is_empty() {
        return Some(key);
    }
    key_at(key.shape()?, rest)
}

/// The keys of every kind of entry, and of all their parts.
pub fn entry_keys() -> Vec<&'static Key> {
    let mut shapes: Vec<&Shape> = Kind::all().map(shape_of).collect();
    let mut keys = Vec::new();
    while let Some(shape) = shapes.pop() {
        keys.extend(shape.keys);
        shapes.extend(shape.keys.iter().filter_map(Key::shape));
    }
    keys
}
