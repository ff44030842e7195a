//! A header as it was typed, well formed or not, and how it should have been.

use std::ops::Range;

use super::grammar::{Grammar, meant_kind};

pub struct Header<'a> {
    /// Its place in its line, without any comment.
    pub range: Range<usize>,
    /// The place of its first key, with any quotes.
    pub first: Range<usize>,
    /// Its keys, without their quotes.
    pub path: Vec<&'a str>,
    pub is_double: bool,
}

impl<'a> Header<'a> {
    pub fn in_line(line: &'a str) -> Option<Header<'a>> {
        let before_comment = line.split('#').next().unwrap_or(line).trim_end();
        let typed = before_comment.trim_start();
        let name = typed
            .strip_prefix('[')?
            .trim_start_matches(['[', ' ', '\t']);
        let name_start = before_comment.len() - name.len();

        let keys: Vec<&str> = name.trim_end_matches([']', ' ', '\t']).split('.').collect();
        Some(Header {
            range: before_comment.len() - typed.len()..before_comment.len(),
            first: name_start..name_start + keys[0].trim_end().len(),
            path: keys
                .iter()
                .map(|key| key.trim().trim_matches(['"', '\'']))
                .collect(),
            is_double: typed.starts_with("[["),
        })
    }

    pub fn is_part(&self) -> bool {
        self.path.len() > 1
    }

    /// What a header that is not well formed was meant to be, if it holds only a name.
    pub fn mended(&self, grammar: Grammar) -> Option<String> {
        let is_word = |key: &&str| {
            !key.is_empty()
                && key
                    .chars()
                    .all(|c| c.is_ascii_alphanumeric() || "_- ".contains(c))
        };
        if !self.path.iter().all(is_word) || !self.path[0].starts_with(char::is_alphabetic) {
            return None;
        }

        let name = self.path.join(".").to_lowercase().replace(' ', "_");
        let mut path: Vec<&str> = name.split('.').collect();
        if grammar == Grammar::Content
            && let Some(kind) = meant_kind(path[0])
        {
            path[0] = kind.key();
        }
        let repeats = grammar.repeats(&path).or(Grammar::Manifest.repeats(&path));

        let name = path.join(".");
        if repeats.unwrap_or(self.is_double) {
            Some(format!("[[{name}]]"))
        } else {
            Some(format!("[{name}]"))
        }
    }
}
