//! The resolved pack as plain data.
//! These types are the data pack, and their comments are its schema.

pub mod adversary;
pub mod book;
pub mod character;
pub mod dice_table;
pub mod edition;
mod entries;
mod fields;
pub mod fight;
pub mod fonts;
mod head;
pub mod headings;
pub mod hex_map;
pub mod item;
pub mod labels;
pub mod location;
pub mod npc;
pub mod pack;
pub mod parts;
mod places;
pub mod sheet;
pub mod shop;
pub mod table;
pub mod theme;
pub mod travel;

pub use entries::{Entries, Entry, OwnedEntry};
pub use head::{Head, Named};
pub use parts::Part;
