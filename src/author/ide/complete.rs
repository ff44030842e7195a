//! What could be typed at the cursor.

use std::ops::Range;

use super::choices::{self, Completion, Offer, Sort};
use super::{Cursor, keys, prose};
use crate::base::quoting;
use crate::compile::parse::keys::{Form, ValueType};
use crate::compile::parse::kinds::{MANIFEST, shape_of};
use crate::compile::parse::recovery::outline::{Piece, Role, keys_beside};
use crate::game::value::id::Kind;

impl Cursor<'_> {
    pub fn completions(&self) -> Option<Offer> {
        if let Some(line) = self.prose_line() {
            let (start, text) = (line.start, &self.text()[line]);
            let (range, choices) = prose::completions(self.analysis, text, self.offset - start)?;
            let range = start + range.start..start + range.end;
            return Some((range, self.within_quotes(choices)));
        }

        let piece = self.piece.as_ref()?;
        let range = piece.inner.clone().unwrap_or(self.offset..self.offset);
        if !self.touches(self.span(range.clone())) {
            return None;
        }
        match piece.role {
            Role::Header => Some((self.header_range(piece), self.headers())),
            Role::Key if piece.path.is_empty() => Some((range, self.headers())),
            Role::Key => Some((range, self.keys(piece))),
            Role::Value => self.values(piece, range),
            Role::Comment => None,
        }
    }

    fn within_quotes(&self, mut choices: Vec<Completion>) -> Vec<Completion> {
        let quotes = self.piece.as_ref().map_or("", |piece| piece.quotes);
        for choice in &mut choices {
            choice.text = quoting::between(&choice.text, quotes);
        }
        choices
    }

    /// The whole header, with any closing brackets that the editor has added.
    fn header_range(&self, piece: &Piece) -> Range<usize> {
        let after = self.text()[self.offset..]
            .trim_start_matches(|c: char| c.is_alphanumeric() || "_.".contains(c))
            .trim_start_matches(']');
        piece.table..self.text().len() - after.len()
    }

    fn headers(&self) -> Vec<Completion> {
        let mut headers = Vec::new();
        let mut add = |name: &str, help: &str, text: String| {
            let word = Completion::word(name, Sort::Key, help.trim());
            headers.push(Completion { text, ..word });
        };

        if keys::is_manifest(self.source()) {
            for key in MANIFEST.keys {
                add(key.name, key.help, format!("[{}]", key.name));
            }
            return headers;
        }
        for kind in Kind::all() {
            let shape = shape_of(kind);
            add(kind.key(), shape.help, format!("[[{}]]", kind.key()));
            for key in shape.keys.iter().filter(|key| key.is_list_of_records()) {
                let name = format!("{}.{}", kind.key(), key.name);
                add(&name, key.help, format!("[[{name}]]"));
            }
        }
        headers
    }

    fn keys(&self, piece: &Piece) -> Vec<Completion> {
        let is_dotted = piece.path.len() > piece.table_depth;
        let mut choices = self.keys_below(&piece.path, is_dotted);
        if !is_dotted {
            let given = keys_beside(self.text(), piece);
            choices.retain(|choice| !given.contains(&choice.label));
        }

        let after = self.text()[piece.range.end.max(self.offset)..].trim_start_matches([' ', '\t']);
        if piece.quotes.is_empty() && !after.starts_with(['=', '.']) {
            for choice in &mut choices {
                choice.text += " = ";
            }
        }
        choices
    }

    fn keys_below(&self, path: &[String], is_dotted: bool) -> Vec<Completion> {
        let file = self.source();
        if keys::takes_lint_codes(file, path) {
            return choices::lint_codes(Sort::Key);
        }
        if path == [Kind::Character.key(), "skills"] {
            return choices::skills(self.analysis);
        }
        // After `rows.` comes a roll, and a list has no keys but those of its elements.
        let is_list =
            keys::ends_in(file, path, Form::Rows) || keys::ends_in(file, path, Form::List);
        if keys::ends_in(file, path, Form::Map) || (is_dotted && is_list) {
            return Vec::new();
        }

        let keys = keys::shape(file, path).map_or(&[][..], |shape| shape.keys);
        keys.iter()
            .map(|key| Completion::word(key.name, Sort::Key, key.help))
            .collect()
    }

    fn values(&self, piece: &Piece, mut range: Range<usize>) -> Option<Offer> {
        let key = keys::key(self.source(), &piece.path)?;
        let mut choices = choices::values(self.analysis, key, self.entry());
        if piece.quotes.is_empty() {
            if !matches!(key.value, ValueType::Flag) {
                for choice in &mut choices {
                    choice.text = quoting::string(&choice.text);
                }
            }
            return Some((range, choices));
        }

        let is_unclosed = range.end + piece.quotes.len() > piece.range.end;
        if is_unclosed {
            // The string then runs over whatever follows the cursor.
            range.end = self.offset;
        } else if key.name == "stats" {
            // The level tag stays.
            let rest = &self.text()[self.offset..range.end];
            range.end = self.offset + rest.split('(').next()?.trim_end().len();
        } else if key.form == Form::Words {
            let typed = &self.text()[range.start..self.offset];
            range.start = self.offset - typed.rsplit([',', '/']).next()?.trim_start().len();
            if let Some(at) = self.text()[self.offset..range.end].find([',', '/']) {
                range.end = self.offset + at;
            }
        }
        Some((range, self.within_quotes(choices)))
    }
}
