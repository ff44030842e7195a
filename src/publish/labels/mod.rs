//! Every word that eemc adds to a book. The code names a label, and never spells or compares it.

mod english;
mod wording;

pub use wording::{Labels, fill};
