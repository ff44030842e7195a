//! What has been understood so far, and its TOML.

pub mod record;
pub mod table;
pub mod values;

use super::layout::markdown;
use super::layout::text::{escaped, name_from};
use super::notes::{Note, Notes};
use crate::base::quoting::string as quoted;
use crate::base::words::{self, printable};
use crate::game::value::id::{Kind, slug};
use record::DraftEntry;

pub struct Entry {
    pub kind: Kind,
    pub line: usize,
    pub record: DraftEntry,
    pub abilities: Vec<DraftEntry>,
}

#[derive(Default)]
pub struct Draft {
    /// Whether the author's prose is Markdown already.
    pub is_markdown: bool,
    pub entries: Vec<Entry>,
    pub notes: Notes,
    file_title: String,
    unnamed: usize,
}

impl Draft {
    pub fn new(file_stem: &str) -> Draft {
        Draft {
            file_title: name_from(&slug(file_stem).replace('-', " ").to_uppercase()),
            ..Draft::default()
        }
    }

    /// Starts an entry, with a made-up name if it has none.
    pub fn entry(&mut self, kind: Kind, line: usize, name: Option<&str>) -> Entry {
        let mut name = self.name(name.unwrap_or_default());
        if slug(&name).is_empty() {
            name = self.made_up_name(kind);
            let message = format!(
                "this {} has no name above it, so it is called {}",
                kind.noun(),
                words::quoted(&name)
            );
            self.notes.doubt(line, message, "");
        }

        let mut record = DraftEntry::default();
        record.set("name", quoted(&name));
        Entry {
            kind,
            line,
            record,
            abilities: Vec::new(),
        }
    }

    fn made_up_name(&mut self, kind: Kind) -> String {
        if kind != Kind::Adversary && !self.file_title.is_empty() {
            return std::mem::take(&mut self.file_title);
        }
        self.unnamed += 1;
        format!("Unnamed {} {}", kind.noun(), self.unnamed)
    }

    pub fn name(&self, typed: &str) -> String {
        if self.is_markdown {
            name_from(&markdown::plain(typed))
        } else {
            name_from(typed)
        }
    }

    /// A TOML string that compiles to the author's paragraphs, which are one to a line.
    pub fn prose(&self, text: &str) -> String {
        let paragraphs: Vec<String> = text
            .lines()
            .filter(|line| !line.is_empty())
            .map(|line| quoted(&escaped(line, self.is_markdown)))
            .collect();
        if let [only] = paragraphs.as_slice() {
            return only.clone();
        }
        let unquoted = paragraphs
            .iter()
            .map(|paragraph| &paragraph[1..paragraph.len() - 1]);
        format!("\"\"\"\n{}\"\"\"", words::joined(unquoted, "\n\n"))
    }

    /// The TOML, in which each entry is followed by the notes on its lines, and those notes.
    pub fn finish(mut self) -> (String, Vec<Note>) {
        self.entries.sort_by_key(|entry| entry.line);
        let notes = self.notes.in_order();

        let (mut toml, mut unwritten) = (String::new(), notes.as_slice());
        for entry in &self.entries {
            let due = unwritten.partition_point(|note| note.line < entry.line);
            write_comments(&unwritten[..due], &mut toml);
            unwritten = &unwritten[due..];

            entry.record.write(entry.kind.key(), &mut toml);
            for ability in &entry.abilities {
                ability.write("adversary.ability", &mut toml);
            }
        }
        write_comments(unwritten, &mut toml);
        (toml.trim_start().into(), notes)
    }
}

fn write_comments(notes: &[Note], toml: &mut String) {
    if !notes.is_empty() {
        toml.push('\n');
    }
    for note in notes {
        let colon = if note.kept.is_empty() { "" } else { ": " };
        *toml += &printable(&format!(
            "# Line {}: {}{colon}{}",
            note.line, note.message, note.kept
        ));
        toml.push('\n');
    }
}
