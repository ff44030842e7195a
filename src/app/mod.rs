//! The only code that touches the world.

pub mod cli;
pub mod disk;
pub mod lsp;
pub mod serve;
