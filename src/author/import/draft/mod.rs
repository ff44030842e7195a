//! What has been understood so far, and its TOML.

pub mod die;
pub mod record;
pub mod table;
pub mod values;

use super::layout::markdown;
use super::layout::text::{escaped, name_from};
use super::notes::{Note, Notes};
use crate::base::quoting;
use crate::base::words::{self, printable};
use crate::compile::parse::kinds::shape_of;
use crate::game::value::id::{Kind, slug};
use record::DraftRecord;

pub struct DraftEntry {
    pub kind: Kind,
    pub name: String,
    pub line: usize,
    pub record: DraftRecord,
    pub abilities: Vec<DraftRecord>,
}

#[derive(Default)]
pub struct Draft {
    /// Whether the author's prose is Markdown already.
    pub is_markdown: bool,
    pub entries: Vec<DraftEntry>,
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
    pub fn entry(&mut self, kind: Kind, line: usize, name: Option<&str>) -> DraftEntry {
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

        let mut record = DraftRecord::new(shape_of(kind));
        record.set("name", quoting::string(&name));
        DraftEntry {
            kind,
            name,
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
        let paragraphs = text.lines().filter(|line| !line.is_empty());
        let paragraphs = paragraphs.map(|line| escaped(line, self.is_markdown));
        quoting::prose(&words::joined(paragraphs, "\n\n"))
    }

    /// The TOML, in which each entry is followed by the notes on its lines.
    pub fn finish(mut self) -> (String, Vec<DraftEntry>, Vec<Note>) {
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
        (toml.trim_start().into(), self.entries, notes)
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
