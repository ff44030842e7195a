//! Pasted text, Markdown and spreadsheets to TOML.
//!
//! A spreadsheet goes through [`delimited`] and [`sheet`]. Anything else becomes [`lines`], which
//! [`document`] cuts into stat blocks and tables. Both fill a [`draft`], which writes the TOML.
//! Every look ahead or back is over a fixed number of lines, so time grows with the input and no faster.

/// A regular expression, compiled on first use.
macro_rules! pattern {
    ($($part:expr),+) => {{
        static PATTERN: std::sync::LazyLock<regex::Regex> = std::sync::LazyLock::new(|| {
            regex::Regex::new(&[$($part),+].concat()).expect("the patterns are tested")
        });
        &*PATTERN
    }};
}

mod abilities;
mod columns;
mod delimited;
mod die;
mod document;
mod draft;
mod fields;
mod layout;
mod lines;
mod markdown;
mod rows;
mod sheet;
mod stats;
mod text;
mod titles;

use draft::Draft;

pub struct Imported {
    /// The entries, and the notes as comments.
    pub toml: String,
    pub entries: usize,
    /// In the order of their lines.
    pub notes: Vec<Note>,
}

pub struct Note {
    pub line: usize,
    pub weight: Weight,
    pub message: String,
    /// The author's words that it is about.
    pub kept: String,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Weight {
    /// Only a comment, as another note has said what there is to say.
    Aside,
    Doubt,
    /// The file no longer holds the value that its author typed.
    Loss,
}

/// `file_name` may be empty. Its extension hints at the format, and its stem names a table that has no title.
pub fn import(text: &str, file_name: &str) -> Imported {
    let (stem, extension) = file_name.rsplit_once('.').unwrap_or((file_name, ""));
    let extension = extension.to_ascii_lowercase();
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let mut draft = Draft::new(stem);
    let is_sheet = matches!(extension.as_str(), "csv" | "tsv");
    if let Some(records) = delimited::records(&text, is_sheet, &mut draft) {
        sheet::read(&records, None, &mut draft);
    } else {
        draft.is_markdown =
            matches!(extension.as_str(), "md" | "markdown") || markdown::is_markdown(&text);
        let mut lines = lines::split(&text, 1, &mut draft);
        if draft.is_markdown {
            lines = markdown::unwrapped(lines, &mut draft);
        }
        document::read(lines, &mut draft);
    }
    draft.finish()
}
