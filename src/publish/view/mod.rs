//! The book as it is read. Each kind of entry becomes a few sorts of block, which every format
//! lays out.

mod adversary;
pub mod anchors;
mod blocks;
pub mod book;
mod callouts;
mod character;
mod entry;
mod hex_map;
mod item;
mod jumps;
pub mod links;
mod location;
mod npc;
mod numbers;
mod rewriting;
mod sheet;
mod shop;
mod srd_text;
pub mod table;
mod tags;
mod travel;
mod writer;

pub use adversary::{ability_title, class_letters, courage_text, stat_line, stats_as};
pub use blocks::{
    Block, BlockBody, BlockRole, EntryView, PartView, Stat, StatRole, TableView, demoted,
};
