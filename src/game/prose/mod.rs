//! Authors' prose: CommonMark with the game's marks in it, parsed once.

pub mod markdown;
mod marks;
mod mask;
mod names;
mod nodes;
pub mod origin;
mod parse;
pub mod rich;
pub mod verbatim;

pub use marks::{BARRIER, Mark, MarkKind, Prose};
pub use names::{is_trait_name, one_line};
