//! The book as it is read. Each kind of entry becomes a few sorts of block, which every format
//! lays out.

mod adversary;
pub mod anchors;
mod blocks;
pub mod book;
mod callouts;
mod character;
mod entry;
mod item;
mod jumps;
pub mod links;
mod location;
mod npc;
mod sheet;
mod shop;
pub mod table;
mod travel;
mod writer;

pub use adversary::{class_letters, stat_line};
pub use blocks::{
    Block, BlockBody, BlockRole, EntryView, PartView, Stat, StatRole, TableView, demoted,
};
