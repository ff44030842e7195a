//! Authors' prose: CommonMark with the game's marks in it, parsed once.

mod definitions;
pub mod dice_table;
mod layout;
pub mod markdown;
mod marks;
mod mask;
mod names;
mod nodes;
pub mod origin;
mod parse;
pub mod plainly;
pub mod rich;
mod sweep;
pub mod verbatim;

pub use marks::{BARRIER, Mark, MarkKind, Pasted, Prose, Slip};
pub use mask::is_picture;
pub use names::{is_trait_name, one_line};
pub use sweep::front_matter;
