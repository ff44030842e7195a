//! Changes to an author's files.

pub mod edit;
pub mod fix;
pub mod ide;
pub mod import;
pub mod scaffold;
