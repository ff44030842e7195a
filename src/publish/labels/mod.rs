//! Every word that eemc adds to a book. The code names a label, and never spells or compares it.

mod english;
mod faults;
mod file;
mod shipped;
mod terms;
mod wording;

pub use crate::game::model::labels::Labels;
pub use faults::faults;
pub use file::file_for;
pub use wording::{fill, for_count};
