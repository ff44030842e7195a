//! The book in other tools' formats. Each export is a folder of files, and a list of what it could
//! not carry.

mod chains;
mod dice;
pub mod foundry;
pub mod homebrewery;
pub mod losses;
pub mod names;
mod nodes;
pub mod obsidian;
mod output;
mod pages;
pub mod roll20;

pub use output::Export;
