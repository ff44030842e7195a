//! What has been understood so far, and its TOML.

use super::text::{escaped, name_from};
use super::{Imported, Note, Weight};
use crate::author::scaffold::quoted;
use crate::base::words::{self, printable};
use crate::game::value::id::{Kind, slug};
use crate::game::value::range::Roll;

/// The order in which keys are written.
const ORDER: &str = "name plural only type description level classes size number descriptors parley wrangle \
    attack defense slots cost traits usage block dread actions courage_per_level charges curse \
    vulnerabilities social combat defeat victory text set check die rolls";

/// Keys with their values in TOML, and perhaps a table's rows.
#[derive(Default)]
pub struct DraftEntry {
    keys: Vec<(&'static str, String)>,
    pub rows: Vec<(Roll, String)>,
}

impl DraftEntry {
    pub fn has(&self, key: &str) -> bool {
        self.keys.iter().any(|(found, _)| *found == key)
    }

    pub fn is(&self, key: &str, text: &str) -> bool {
        self.keys
            .iter()
            .any(|(found, value)| *found == key && *value == quoted(text))
    }

    pub fn set(&mut self, key: &'static str, toml: String) {
        self.keys.retain(|(found, _)| *found != key);
        self.keys.push((key, toml));
    }

    fn write(&self, header: &str, out: &mut String) {
        *out += &format!("\n[[{header}]]\n");
        let mut keys: Vec<_> = self.keys.iter().collect();
        keys.sort_by_cached_key(|(key, _)| ORDER.split(' ').position(|found| found == *key));
        for (key, value) in keys {
            *out += &format!("{key} = {value}\n");
        }
        for (roll, value) in &self.rows {
            let key = roll.to_string().replace('–', "-");
            let key = if key.contains(['+', ' ']) {
                quoted(&key)
            } else {
                key
            };
            *out += &format!("rows.{key} = {value}\n");
        }
    }
}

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
    /// The longest line: the nearest thing to the width at which the text was wrapped.
    pub width: usize,
    pub entries: Vec<Entry>,
    notes: Vec<Note>,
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

    pub fn note(&mut self, weight: Weight, line: usize, message: impl Into<String>, kept: &str) {
        self.notes.push(Note {
            line,
            weight,
            message: message.into(),
            kept: kept.into(),
        });
    }

    pub fn doubt(&mut self, line: usize, message: impl Into<String>, kept: &str) {
        self.note(Weight::Doubt, line, message, kept);
    }

    pub fn not_understood(&mut self, line: usize, text: &str) {
        self.doubt(line, "not understood, so kept as a comment", text);
    }

    /// Starts an entry, with a made-up name if it has none.
    pub fn entry(&mut self, kind: Kind, line: usize, name: Option<&str>) -> Entry {
        let name = name
            .map(|name| self.name(name))
            .filter(|name| !slug(name).is_empty())
            .unwrap_or_else(|| {
                let title = if kind == Kind::Adversary {
                    String::new()
                } else {
                    std::mem::take(&mut self.file_title)
                };
                self.unnamed += usize::from(title.is_empty());
                let name = if title.is_empty() {
                    format!("Unnamed {} {}", kind.noun(), self.unnamed)
                } else {
                    title
                };
                let message = format!(
                    "this {} has no name above it, so it is called {}",
                    kind.noun(),
                    words::quoted(&name)
                );
                self.doubt(line, message, "");
                name
            });
        let mut record = DraftEntry::default();
        record.set("name", quoted(&name));
        Entry {
            kind,
            line,
            record,
            abilities: Vec::new(),
        }
    }

    pub fn name(&self, typed: &str) -> String {
        if self.is_markdown {
            name_from(&super::markdown::plain(typed))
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

    /// Each entry is followed by the notes on its lines.
    pub fn finish(mut self) -> Imported {
        self.entries.sort_by_key(|entry| entry.line);
        self.notes.sort_by_key(|note| note.line);
        let (mut toml, mut notes) = (String::new(), self.notes.as_slice());
        let mut comments_before = |line: usize, toml: &mut String| {
            let (due, later) = notes.split_at(notes.partition_point(|note| note.line < line));
            *toml += if due.is_empty() { "" } else { "\n" };
            for note in due {
                let colon = if note.kept.is_empty() { "" } else { ": " };
                *toml += &printable(&format!(
                    "# Line {}: {}{colon}{}",
                    note.line, note.message, note.kept
                ));
                toml.push('\n');
            }
            notes = later;
        };
        for entry in &self.entries {
            comments_before(entry.line, &mut toml);
            entry.record.write(entry.kind.key(), &mut toml);
            entry
                .abilities
                .iter()
                .for_each(|ability| ability.write("adversary.ability", &mut toml));
        }
        comments_before(usize::MAX, &mut toml);
        Imported {
            toml: toml.trim_start().into(),
            entries: self.entries.len(),
            notes: self.notes,
        }
    }
}

pub fn list<T: AsRef<str>>(items: impl IntoIterator<Item = T>) -> String {
    format!(
        "[{}]",
        words::joined(items.into_iter().map(|item| quoted(item.as_ref())), ", ")
    )
}
