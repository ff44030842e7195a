//! The words of a piece of prose, for the lints that read sentences.

use crate::prose::{MarkKind, Prose};

/// A run of letters and digits.
pub struct Word<'a> {
    pub text: &'a str,
    pub start: usize,
    /// What stands between it and the word before.
    pub gap: &'a str,
}

impl Word<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn is(&self, text: &str) -> bool {
        self.text.eq_ignore_ascii_case(text)
    }

    pub fn is_any(&self, texts: &[&str]) -> bool {
        texts.iter().any(|text| self.is(text))
    }

    pub fn is_number(&self) -> bool {
        crate::value::is_digits(self.text)
    }

    /// Whether only a space parts it from the word before.
    pub fn follows(&self) -> bool {
        matches!(self.gap, " " | "\n")
    }
}

/// Links and traits are names, which their own checks cover, so their words are left out.
pub fn split(prose: &Prose) -> Vec<Word<'_>> {
    let text = prose.words.as_str();
    let mut names = prose
        .marks
        .iter()
        .filter(|mark| matches!(mark.kind, MarkKind::Link { .. } | MarkKind::Trait))
        .peekable();
    let mut words = Vec::with_capacity(text.len() / 5);
    let (mut at, mut last_end) = (0, 0);
    while let Some(skipped) = text[at..].find(char::is_alphanumeric) {
        let start = at + skipped;
        at = text[start..].find(|c: char| !c.is_alphanumeric()).map_or(text.len(), |len| start + len);
        while names.next_if(|name| name.range.end <= start).is_some() {}
        if names.peek().is_none_or(|name| name.range.start > start) {
            words.push(Word { text: &text[start..at], start, gap: &text[last_end..start] });
            last_end = at;
        }
    }
    words
}
