//! Goes through a faulty file statement by statement, and keeps those that can be read.

use std::ops::Range;

use super::complaints::is_toml;
use super::faults;
use super::grammar::{Grammar, is_key, meant_kind};
use super::headers::Header;
use super::lines::{first_line, first_word, is_assignment, names_in};
use super::misspelt_kinds::MisspeltKinds;
use super::statements::{Statement, long_texts, statements};
use crate::base::diagnostic::{Diagnostic, Edit, edited};
use crate::base::source::{FileId, Span};
use crate::compile::parse::read::Damage;
use crate::game::value::id::Kind;

#[derive(Default)]
pub struct Sifted {
    /// The text with spaces for what cannot be read, so that every offset stays true.
    pub sound: String,
    /// What makes its headers those that were meant, in order.
    pub respellings: Vec<Edit>,
    pub faults: Vec<Diagnostic>,
    pub damage: Vec<Damage>,
    pub lost_names: Vec<String>,
    /// From each unclosed quote to the next header that is beyond doubt.
    pub maybe_prose: Vec<Range<usize>>,
}

pub fn sift(file: FileId, text: &str, grammar: Grammar) -> Sifted {
    let mut sifter = Sifter {
        file,
        text,
        grammar,
        sifted: Sifted::default(),
        misspelt: MisspeltKinds::default(),
        place: Place::default(),
        is_in_prose: false,
    };
    for statement in statements(text) {
        let typed = &text[statement.range.clone()];
        if sifter.take(&statement) {
            sifter.sifted.sound.push_str(typed);
        } else {
            let blanks = typed
                .bytes()
                .map(|byte| if byte == b'\n' { '\n' } else { ' ' });
            sifter.sifted.sound.extend(blanks);
            sifter.sifted.lost_names.extend(names_in(typed));
        }
    }

    let mut sifted = sifter.sifted;
    sifted.faults.append(&mut sifter.misspelt.faults);
    sifted.damage.sort_by_key(|damage| damage.header);
    sifted
}

struct Sifter<'a> {
    file: FileId,
    text: &'a str,
    grammar: Grammar,
    sifted: Sifted,
    misspelt: MisspeltKinds<'a>,
    place: Place<'a>,
    /// No key or header has come since a quote was left open.
    is_in_prose: bool,
}

/// Where in the file's entries a statement stands.
#[derive(Default)]
struct Place<'a> {
    /// Where the nearest header starts.
    header: usize,
    /// Where the entry's own header starts.
    entry: usize,
    kind: Option<Kind>,
    is_below_unknown_kind: bool,
    /// The path of a header that could not be read. Its keys would fall into the table above it.
    lost_header: Option<Vec<&'a str>>,
    /// Where the last statement with triple quotes ends, if it stands below the nearest header.
    last_long_text: Option<usize>,
}

impl<'a> Sifter<'a> {
    /// Returns whether the statement can be read.
    fn take(&mut self, statement: &Statement) -> bool {
        let typed = &self.text[statement.range.clone()];
        let mut found = faults::of_statement(self.file, self.text, statement, self.grammar);
        let (header, is_sound) = (Header::in_line(first_line(typed)), found.faults.is_empty());

        // The further lines of text whose quote is never closed are the same fault.
        self.is_in_prose &= !self.ends_prose(typed, header.as_ref(), is_sound);
        if self.is_in_prose {
            self.note_damage(self.place.header, first_word(typed));
            return false;
        }

        self.sifted.faults.append(&mut found.faults);
        let is_read = match header {
            Some(header) => {
                let line = Span::new(self.file, statement.range.clone());
                self.take_header(header, line, is_sound)
            }
            None if self.place.lost_header.is_some() => false,
            None if is_sound => true,
            None => {
                self.note_damage(self.place.header, first_word(typed));
                false
            }
        };

        if found.leaves_text_open {
            self.start_prose(statement);
        } else if !long_texts(typed).is_empty() {
            self.place.last_long_text = Some(statement.range.end);
        }
        is_read
    }

    fn ends_prose(&self, typed: &str, header: Option<&Header<'_>>, is_sound: bool) -> bool {
        if let Some(header) = header {
            return match self.grammar {
                Grammar::Content => header.is_double && meant_kind(header.path[0]).is_some(),
                Grammar::Manifest => self.grammar.repeats(&header.path).is_some(),
            };
        }
        let key = first_word(typed);
        is_assignment(typed) && (is_key(key) || (is_sound && key.starts_with(char::is_lowercase)))
    }

    fn start_prose(&mut self, statement: &Statement) {
        self.is_in_prose = true;

        // A quote that follows no key was meant to close a text, whose opening one was used up.
        let start = match self.place.last_long_text {
            Some(end) if !is_key(first_word(&self.text[statement.range.clone()])) => end,
            _ => statement.range.end,
        };
        let stretches = &mut self.sifted.maybe_prose;
        if stretches
            .last()
            .is_none_or(|last| last.end < self.text.len())
        {
            stretches.push(start..self.text.len());
        }
    }

    fn take_header(&mut self, header: Header<'a>, line: Span, is_sound: bool) -> bool {
        let start = line.start as usize + header.range.start;
        self.place.last_long_text = None;
        if is_sound
            && self.grammar.repeats(&header.path).is_some()
            && let Some(stretch) = self.sifted.maybe_prose.last_mut()
        {
            stretch.end = stretch.end.min(start);
        }

        let Some((name, edits)) = self.as_meant(&header, line, is_sound) else {
            match header.path.get(1) {
                Some(part) => self.note_damage(self.place.entry, part),
                None => self.note_damage(0, first_word(header.path[0])),
            }
            self.place.lost_header = Some(header.path);
            return false;
        };

        // TOML would give the part of an entry that is not read to the entry before that.
        let kind = name.split('.').next().and_then(Kind::from_key);
        let is_part = header.is_part() || name.contains('.');
        let is_below_lost =
            |lost: &Vec<&str>| header.path.len() > lost.len() && header.path.starts_with(lost);
        if self.place.lost_header.as_ref().is_some_and(is_below_lost) {
            return false;
        }
        if is_part && kind.is_some() && self.place.is_below_unknown_kind {
            self.place.lost_header = Some(header.path);
            return false;
        }

        self.sifted.respellings.extend(edits);
        self.place.header = start;
        self.place.lost_header = None;
        if !is_part {
            self.place.entry = start;
            self.place.kind = kind;
            self.place.is_below_unknown_kind = kind.is_none();
        }
        true
    }

    /// What the header's name should start with, and the edits that make it so. `None` if it cannot
    /// be read.
    fn as_meant(
        &mut self,
        header: &Header<'a>,
        line: Span,
        is_sound: bool,
    ) -> Option<(String, Vec<Edit>)> {
        if !is_sound {
            let text = header.mended(self.grammar)?;
            let name = text.trim_matches(['[', ']']).to_owned();
            self.grammar.repeats(&name.split('.').collect::<Vec<_>>())?;
            let edits = vec![Edit {
                span: line.part(header.range.clone()),
                text,
            }];
            let is_only_fault = is_toml(&edited(&self.text[line.range()], line.start, &edits));
            return is_only_fault.then_some((name, edits));
        }

        let typed = header.path[0];
        if self.grammar == Grammar::Content
            && Kind::from_key(typed).is_none()
            && let Some(mended) = self.misspelt.mend(header, line, self.place.kind)
        {
            return Some(mended);
        }
        Some((typed.into(), Vec::new()))
    }

    fn note_damage(&mut self, header: usize, key: &str) {
        let key = key.to_ascii_lowercase();
        self.sifted.damage.push(Damage { header, key });
    }
}
