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

use crate::base::limits;
use crate::game::value::id::Kind;
use draft::Draft;
pub use notes::{Note, Weight};
pub use recognise::pasted::pasted_rows;

/// What to tell an author whose text gave no entry.
pub const NOTHING_FOUND: &str = "A stat block needs lines such as `Level 1-4` and `Dread 1d6`, \
    a table needs numbered rows, and a spreadsheet needs rows below a row of headers.";

pub struct Imported {
    /// The entries, and the notes as comments.
    pub toml: String,
    pub entries: Vec<ImportedEntry>,
    /// Those that the author should read, in the order of their lines.
    pub notes: Vec<Note>,
}

pub struct ImportedEntry {
    pub kind: Kind,
    pub name: String,
}

impl Imported {
    /// Whether nothing was understood, or the text had lost something before it came.
    pub fn has_errors(&self) -> bool {
        self.entries.is_empty() || self.notes.iter().any(|note| note.weight == Weight::Loss)
    }
}

/// `file_name` may be empty. Its extension hints at the format, and its stem names a table that has
/// no title.
pub fn import(text: &str, file_name: &str) -> Imported {
    let (stem, extension) = file_name.rsplit_once('.').unwrap_or((file_name, ""));
    let mut draft = Draft::new(stem);
    if text.len() > limits::FILE_BYTES {
        let message = format!(
            "this text is larger than {} MiB. Split it, and import each part",
            limits::FILE_BYTES >> 20
        );
        draft.notes.add(Weight::Loss, 1, message, "");
    } else {
        let text = text
            .trim_start_matches('\u{feff}')
            .replace("\r\n", "\n")
            .replace('\r', "\n");
        recognise::read(&text, &extension.to_ascii_lowercase(), &mut draft);
    }

    let (toml, entries, mut notes) = draft.finish();
    notes.retain(|note| note.weight != Weight::Aside);
    let entries = entries.into_iter().map(|entry| ImportedEntry {
        kind: entry.kind,
        name: entry.name,
    });
    Imported {
        toml,
        entries: entries.collect(),
        notes,
    }
}
