//! Every word that eemc adds to a book. The code names a label, and never spells or compares it.

mod english;
mod faults;
mod file;
mod placeholders;
mod shipped;
mod terms;
mod wording;

pub use crate::game::model::labels::Labels;
pub use faults::faults;
pub use file::file_for;
pub use placeholders::fill;
pub use wording::for_count;
