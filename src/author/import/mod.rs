//! Pasted text, Markdown and spreadsheets to TOML.
//!
//! [`layout`] makes lines and cells of the text, and knows nothing of the game. [`recognise`] finds
//! stat blocks and tables in them, and fills the [`draft`], which writes the TOML. Each stage adds
//! its doubts to the [`notes`]. Every look ahead or back is over a fixed number of lines, so time
//! grows with the input and no faster.

/// A regular expression, compiled on first use.
macro_rules! pattern {
    ($($part:expr),+) => {{
        static PATTERN: std::sync::LazyLock<regex::Regex> = std::sync::LazyLock::new(|| {
            regex::Regex::new(&[$($part),+].concat()).expect("the patterns are tested")
        });
        &*PATTERN
    }};
}

mod draft;
mod layout;
mod notes;
mod recognise;

use draft::Draft;
pub use notes::{Note, Weight};

pub struct Imported {
    /// The entries, and the notes as comments.
    pub toml: String,
    pub entries: usize,
    /// In the order of their lines.
    pub notes: Vec<Note>,
}

/// `file_name` may be empty. Its extension hints at the format, and its stem names a table that has
/// no title.
pub fn import(text: &str, file_name: &str) -> Imported {
    let (stem, extension) = file_name.rsplit_once('.').unwrap_or((file_name, ""));
    let text = text.replace("\r\n", "\n").replace('\r', "\n");

    let mut draft = Draft::new(stem);
    recognise::read(&text, &extension.to_ascii_lowercase(), &mut draft);

    let entries = draft.entries.len();
    let (toml, notes) = draft.finish();
    Imported {
        toml,
        entries,
        notes,
    }
}
