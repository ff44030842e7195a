//! What the importer tells the author.

const UNREAD: &str = "not understood, so kept as a comment";

pub struct Note {
    /// The sheet that it is about, or the file of a new pack. Empty for the imported file itself.
    pub part: String,
    /// From 1, or 0 if it is about no one line.
    pub line: usize,
    pub weight: Weight,
    pub message: String,
    /// The author's words that it is about.
    pub kept: String,
}

impl Note {
    pub fn is_unread(&self) -> bool {
        self.message == UNREAD
    }

    /// "line 3", "sheet Loot, row 3" or "tables/loot.toml". It may be empty.
    pub fn place(&self) -> String {
        match (self.part.as_str(), self.line) {
            (part, 0) => part.into(),
            ("", line) => format!("line {line}"),
            (sheet, row) => format!("{sheet}, row {row}"),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Weight {
    /// Only a comment in the TOML: the author has nothing to check.
    Aside,
    Doubt,
    /// The file no longer holds the value that its author typed.
    Loss,
}

#[derive(Default)]
pub struct Notes(Vec<Note>);

impl Notes {
    pub fn add(&mut self, weight: Weight, line: usize, message: impl Into<String>, kept: &str) {
        self.0.push(Note {
            part: String::new(),
            line,
            weight,
            message: message.into(),
            kept: kept.into(),
        });
    }

    pub fn doubt(&mut self, line: usize, message: impl Into<String>, kept: &str) {
        self.add(Weight::Doubt, line, message, kept);
    }

    pub fn aside(&mut self, line: usize, message: impl Into<String>, kept: &str) {
        self.add(Weight::Aside, line, message, kept);
    }

    pub fn not_understood(&mut self, line: usize, text: &str) {
        self.doubt(line, UNREAD, text);
    }

    pub fn in_order(mut self) -> Vec<Note> {
        self.0.sort_by_key(|note| note.line);
        self.0
    }
}
