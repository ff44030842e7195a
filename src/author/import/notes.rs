//! What the importer tells the author.

pub struct Note {
    pub line: usize,
    pub weight: Weight,
    pub message: String,
    /// The author's words that it is about.
    pub kept: String,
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
        self.doubt(line, "not understood, so kept as a comment", text);
    }

    pub fn in_order(mut self) -> Vec<Note> {
        self.0.sort_by_key(|note| note.line);
        self.0
    }
}
