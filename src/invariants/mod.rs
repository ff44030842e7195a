//! What must hold for any input at all. The fuzzer and the property tests both run these.

mod drawings;
mod editor;
mod exports;
mod import;
mod outputs;
mod pipeline;
mod prose;
mod reading;
mod sample;
mod studio;
#[cfg(test)]
mod tests;
mod values;

pub use editor::editor;
pub use import::{import, office};
pub use outputs::outputs;
pub use pipeline::pipeline;
pub use prose::prose;
pub use studio::studio;
pub use values::{dice, level_tags, ranges};
