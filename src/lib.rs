//! Checks and publishes third-party supplements for the tabletop game Land of Eem.
//!
//! ```
//! let text = "[[condition]]\nname = \"Damp\"\ncolour = 3\ndescription = \"Drips.\"";
//! let pack = eemc::Pack::from_texts([("fen.toml", text)])?;
//! assert_eq!(pack.diagnostics()[0].code(), "unknown-key");
//! assert!(pack.render(eemc::Format::Html).is_err());
//! # Ok::<(), eemc::Error>(())
//! ```

#![forbid(unsafe_code)]
#![warn(missing_docs)]
// What only the command line calls is unused there.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]

mod api;
#[cfg(not(target_family = "wasm"))]
mod app;
mod author;
mod base;
mod compile;
mod game;
#[cfg(fuzzing)]
pub mod invariants;
#[cfg(all(test, not(fuzzing)))]
mod invariants;
mod play;
mod publish;
mod studio;

pub use api::{Diagnostic, Error, Format, Pack};
pub use base::diagnostic::Severity;
#[doc(hidden)]
pub use studio::Studio;

/// The command line. It is not part of the library's interface.
#[cfg(not(target_family = "wasm"))]
#[doc(hidden)]
pub fn run() -> std::process::ExitCode {
    app::cli::run()
}
