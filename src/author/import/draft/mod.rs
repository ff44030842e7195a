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

impl DraftEntry {
    /// It starts with an empty line.
    pub fn toml(&self) -> String {
        let mut toml = String::new();
        self.record.write(self.kind.key(), &mut toml);
        for ability in &self.abilities {
            ability.write("adversary.ability", &mut toml);
        }
        toml
    }
}

#[derive(Default)]
pub struct Draft {
    /// Whether the author's prose is Markdown already.
    pub is_markdown: bool,
    /// Whether it is a passage of a long draft, where every word counts, even a column's title.
    pub is_of_manuscript: bool,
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

    /// For a passage of a long draft. `section` names a table that has no title.
    pub fn of_manuscript(section: &str) -> Draft {
        Draft {
            is_markdown: true,
            is_of_manuscript: true,
            file_title: words::shortened(section, 100),
            ..Draft::default()
        }
    }

    /// Starts an entry, with a made-up name if it has none.
    pub fn entry(&mut self, kind: Kind, line: usize, name: Option<&str>) -> DraftEntry {
        let mut name = self.name(name.unwrap_or_default());
        if slug(&name).is_empty()
            && self.is_of_manuscript
            && kind != Kind::Adversary
            && !slug(&self.file_title).is_empty()
        {
            // In a draft, a table without a title goes by its section as a matter of course.
            name = self.file_title.clone();
        } else if slug(&name).is_empty() {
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
    pub fn finish(self) -> (String, Vec<DraftEntry>, Vec<Note>) {
        let (entries, notes) = self.into_parts();

        let (mut toml, mut unwritten) = (String::new(), notes.as_slice());
        for entry in &entries {
            let due = unwritten.partition_point(|note| note.line < entry.line);
            write_comments(&unwritten[..due], &mut toml);
            unwritten = &unwritten[due..];
            toml += &entry.toml();
        }
        write_comments(unwritten, &mut toml);
        (toml.trim_start().into(), entries, notes)
    }

    /// Both in the order of their lines.
    pub fn into_parts(mut self) -> (Vec<DraftEntry>, Vec<Note>) {
        self.entries.sort_by_key(|entry| entry.line);
        (self.entries, self.notes.in_order())
    }
}

pub fn write_comments(notes: &[Note], toml: &mut String) {
    if !notes.is_empty() {
        toml.push('\n');
    }
    for note in notes {
        let colon = if note.kept.is_empty() { "" } else { ": " };
        let place = match note.line {
            0 => "Note".into(),
            line => format!("Line {line}"),
        };
        *toml += &printable(&format!("# {place}: {}{colon}{}", note.message, note.kept));
        toml.push('\n');
    }
}
