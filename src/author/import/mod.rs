//! Pasted text, Markdown and spreadsheets to TOML, and a long draft to a whole pack.
//!
//! [`layout`] makes lines and cells of the text, and knows nothing of the game. [`recognise`] finds
//! stat blocks and tables in them, and fills the [`draft`], which writes the TOML. Each stage adds
//! its doubts to the [`notes`]. Every look ahead or back is over a fixed number of lines, so time
//! grows with the input and no faster.
//!
//! [`office`] makes Markdown or cells of other programs' files. [`manuscript`] cuts Markdown into
//! chapters, and hands its stat blocks and tables to the stages above, one by one.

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
mod manuscript;
mod notes;
mod office;
mod recognise;

use crate::base::limits;
use crate::base::words::printable;
use crate::game::value::id::Kind;
use draft::{Draft, DraftEntry};
use manuscript::Manuscript;
pub use manuscript::{Beside, Pack, checked, has_headings};
use notes::Notes;
pub use notes::{Note, Weight};
use office::workbook::{self, Sheet};
pub use office::{EXTENSIONS, is_binary, not_text};
use office::{Opened, word};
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
    /// For a draft: its chapters, its pictures and those entries.
    pub pack: Option<Pack>,
}

pub struct ImportedEntry {
    pub kind: Kind,
    pub name: String,
}

impl From<DraftEntry> for ImportedEntry {
    fn from(DraftEntry { kind, name, .. }: DraftEntry) -> ImportedEntry {
        ImportedEntry { kind, name }
    }
}

impl Imported {
    fn new(
        toml: String,
        entries: Vec<ImportedEntry>,
        mut notes: Vec<Note>,
        pack: Option<Pack>,
    ) -> Imported {
        notes.retain(|note| note.weight != Weight::Aside);
        Imported {
            toml,
            entries,
            notes,
            pack,
        }
    }

    fn of(draft: Draft) -> Imported {
        let (toml, entries, notes) = draft.finish();
        Imported::new(
            toml,
            entries.into_iter().map(Into::into).collect(),
            notes,
            None,
        )
    }

    /// Whether the text had lost something before it came.
    pub fn has_losses(&self) -> bool {
        self.notes.iter().any(|note| note.weight == Weight::Loss)
    }

    /// Its own pack, or else one of its entries, if it has any.
    pub fn take_pack(&mut self, file_name: &str) -> Option<Pack> {
        let of_entries = || manuscript::of_entries(&self.toml, name_parts(file_name).0);
        self.pack
            .take()
            .or_else(|| (!self.entries.is_empty()).then(of_entries))
    }
}

/// `file_name` may be empty. Its extension hints at the format, and its stem names a table that has
/// no title.
pub fn import(text: &str, file_name: &str) -> Imported {
    let (stem, extension) = name_parts(file_name);
    let mut draft = Draft::new(stem);
    if text.len() > limits::FILE_BYTES {
        let message = format!(
            "this text is larger than {} MiB. Split it, and import each part",
            limits::FILE_BYTES >> 20
        );
        draft.notes.add(Weight::Loss, 1, message, "");
    } else {
        recognise::read(&with_plain_line_ends(text), &extension, &mut draft);
    }
    Imported::of(draft)
}

/// Reads Markdown as a whole pack. A spreadsheet's text gives only entries, as in [`import`].
/// An error says what the file is and what to do, in a sentence that starts with "this".
pub fn import_draft(text: &str, file_name: &str, beside: Beside<'_>) -> Result<Imported, String> {
    let (stem, extension) = name_parts(file_name);
    let text = with_plain_line_ends(text);
    if !is_markdown_file(file_name) && recognise::separator_of(&text, &extension).is_some() {
        return Ok(import(&text, file_name));
    }
    let draft = Manuscript {
        title: None,
        text,
        art: Default::default(),
    };
    manuscript::import(draft, stem, beside, Notes::default())
}

/// Reads a document or a workbook, and refuses other such files by name. Nothing for text.
pub fn import_binary(bytes: &[u8], file_name: &str) -> Result<Option<Imported>, String> {
    let (stem, extension) = name_parts(file_name);
    Ok(Some(match office::open(bytes, &extension)? {
        Opened::Text => return Ok(None),
        Opened::Excel(archive) => of_sheets(workbook::excel(&archive)?, stem),
        Opened::OpenSheets(archive) => of_sheets(workbook::open_sheets(&archive)?, stem),
        Opened::Word(archive) => {
            let mut notes = Notes::default();
            manuscript::import(word::read(&archive, &mut notes)?, stem, &|_| None, notes)?
        }
    }))
}

pub fn is_markdown_file(file_name: &str) -> bool {
    matches!(name_parts(file_name).1.as_str(), "md" | "markdown")
}

/// Each as its CSV would be read. A sheet's own name stands in for the file's.
fn of_sheets(mut sheets: Vec<Sheet>, stem: &str) -> Imported {
    let unnamed =
        pattern!("(?i)^(?:sheet|feuille|feuil|tabelle|hoja|foglio|blad|planilha|лист) ?[0-9]*$");
    sheets.retain(|sheet| !sheet.rows.is_empty() || !sheet.uncomputed.is_empty());
    let has_several = sheets.len() > 1;

    let mut all = Imported::of(Draft::default());
    for mut sheet in sheets {
        let mut draft = Draft::new(&match unnamed.is_match(&sheet.name) {
            true if has_several => format!("{stem} {}", sheet.name),
            true => stem.into(),
            false => sheet.name.clone(),
        });
        sheet.uncomputed.dedup();
        for row in sheet.uncomputed {
            let message =
                "a formula's result is not in the file. Open it in a spreadsheet, and save it";
            draft.notes.add(Weight::Loss, row, message, "");
        }
        for row in &mut sheet.rows {
            row.tidy(&mut draft.notes);
        }
        recognise::read_records(sheet.rows, &mut draft);

        let (own, name) = (Imported::of(draft), printable(&sheet.name));
        if has_several {
            let gap = if all.toml.is_empty() { "" } else { "\n" };
            all.toml += &format!("{gap}# From the sheet {name}\n\n");
        }
        all.toml += &own.toml;
        all.entries.extend(own.entries);
        let on_sheet = |note| Note {
            part: format!("sheet {name}"),
            ..note
        };
        all.notes.extend(own.notes.into_iter().map(on_sheet));
    }
    all
}

/// The stem, and the extension in lower case.
fn name_parts(file_name: &str) -> (&str, String) {
    let (stem, extension) = file_name.rsplit_once('.').unwrap_or((file_name, ""));
    (stem, extension.to_ascii_lowercase())
}

fn with_plain_line_ends(text: &str) -> String {
    let text = text.trim_start_matches('\u{feff}');
    text.replace("\r\n", "\n").replace('\r', "\n")
}
