//! What knows nothing of the game.

pub mod diagnostic;
pub mod files;
pub mod gate;
pub mod limits;
pub mod overlay;
pub mod quoting;
pub mod source;
pub mod threads;
pub mod words;
