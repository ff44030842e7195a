//! The game's things, as plain data.

pub mod model;
pub mod prose;
pub mod value;
