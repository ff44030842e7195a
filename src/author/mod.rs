//! Changes to an author's files.

pub mod edit;
pub mod fix;
pub mod fmt;
pub mod ide;
pub mod import;
pub mod language_server;
pub mod scaffold;
