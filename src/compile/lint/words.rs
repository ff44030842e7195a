//! The words of a piece of prose, for the lints that read sentences.

use crate::game::prose::{Mark, MarkKind, Prose};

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

    #[inline]
    pub fn is(&self, text: &str) -> bool {
        self.text.eq_ignore_ascii_case(text)
    }

    #[inline]
    pub fn is_any(&self, texts: &[&str]) -> bool {
        texts.iter().any(|text| self.is(text))
    }

    pub fn is_in_capitals(&self) -> bool {
        self.text
            .as_bytes()
            .get(1)
            .is_some_and(|second| !second.is_ascii_lowercase())
            && self.text.chars().all(char::is_uppercase)
    }

    pub fn is_number(&self) -> bool {
        crate::game::value::is_digits(self.text)
    }

    /// Whether only a space parts it from the word before.
    pub fn follows(&self) -> bool {
        matches!(self.gap, " " | "\n")
    }
}

/// Links and traits are names, which their own checks cover, so their words are left out.
pub fn split(prose: &Prose) -> Vec<Word<'_>> {
    split_around(&prose.words, &prose.marks)
}

pub fn of_plain(text: &str) -> Vec<Word<'_>> {
    split_around(text, &[])
}

fn split_around<'a>(text: &'a str, marks: &[Mark]) -> Vec<Word<'a>> {
    let mut names = marks
        .iter()
        .filter(|mark| matches!(mark.kind, MarkKind::Link { .. } | MarkKind::Trait))
        .peekable();
    let mut words = Vec::with_capacity(text.len() / 5);
    let (mut at, mut last_end) = (0, 0);
    loop {
        let start = skip(text, at, false);
        at = skip(text, start, true);
        if start == at {
            break;
        }
        while names.next_if(|name| name.range.end <= start).is_some() {}
        if names.peek().is_none_or(|name| name.range.start > start) {
            words.push(Word {
                text: &text[start..at],
                start,
                gap: &text[last_end..start],
            });
            last_end = at;
        }
    }
    words
}

/// Where the run of letters and digits, or of other characters, that starts at `at` ends. Checking
/// spends more time here than anywhere else, so ASCII is not decoded.
#[inline]
fn skip(text: &str, mut at: usize, alphanumeric: bool) -> usize {
    static IS_ALPHANUMERIC: [bool; 128] = {
        let (mut table, mut byte) = ([false; 128], 0);
        while byte < 128 {
            table[byte as usize] = u8::is_ascii_alphanumeric(&byte);
            byte += 1;
        }
        table
    };
    while let Some(&byte) = text.as_bytes().get(at) {
        let (is_alphanumeric, len) = match IS_ALPHANUMERIC.get(usize::from(byte)) {
            Some(known) => (*known, 1),
            None => text[at..]
                .chars()
                .next()
                .map_or((false, 1), |c| (c.is_alphanumeric(), c.len_utf8())),
        };
        if is_alphanumeric != alphanumeric {
            break;
        }
        at += len;
    }
    at
}
