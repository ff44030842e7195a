//! Checks and publishes third-party supplements for the tabletop game Land of Eem.
//!
//! ```
//! let pack = eemc::Pack::from_texts([("fen.toml", "[[condition]]\nname = \"Damp\"\ncolour = 3")])?;
//! assert_eq!(pack.diagnostics()[0].code(), "unknown-key");
//! assert!(pack.render(eemc::Format::Html).is_err());
//! # Ok::<(), eemc::Error>(())
//! ```

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod api;
mod cli;
mod compile;
mod diagnostic;
mod diff;
mod disk;
mod export;
mod files;
mod fix;
mod ide;
mod import;
#[cfg(fuzzing)]
pub mod invariants;
#[cfg(all(test, not(fuzzing)))]
mod invariants;
mod limits;
mod lint;
mod lsp;
mod model;
mod overlay;
mod parse;
mod play;
mod prose;
mod publish;
mod render;
mod report;
mod resolve;
mod scaffold;
mod schema;
mod serve;
mod source;
mod value;
mod view;
mod words;

pub use api::{Diagnostic, Error, Format, Pack};
pub use diagnostic::Severity;

/// The command line. It is not part of the library's interface.
#[doc(hidden)]
pub fn run() -> std::process::ExitCode {
    cli::run()
}
