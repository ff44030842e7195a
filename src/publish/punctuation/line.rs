//! Decides what each mark in one block of text is, from the characters around it.

use std::collections::BTreeMap;
use std::ops::Range;

use super::Punctuation;

/// Stands for code, a level tag or an address: a word, of which nothing is changed.
pub const OPAQUE: char = 'x';
const NO_BREAK_SPACE: char = '\u{a0}';
/// It does not break either. A search passes over it, as the author typed no space there.
const THIN_SPACE: char = '\u{202f}';
const LEFT_TO_RIGHT: [char; 2] = ['\u{2066}', '\u{2069}'];

/// English words that start with an apostrophe.
const CLIPPED: [&str; 10] = [
    "bout", "cause", "em", "n", "neath", "til", "tis", "twas", "twere", "twixt",
];

pub struct Line {
    typed: Vec<char>,
    /// The same, with addresses made opaque.
    seen: Vec<char>,
    /// What takes the place of a character.
    changes: BTreeMap<usize, String>,
}

impl Line {
    pub fn set(typed: Vec<char>, marks: &Punctuation) -> Line {
        let mut line = Line {
            seen: without_addresses(&typed),
            typed,
            changes: BTreeMap::new(),
        };
        if marks.has_spaced_marks {
            line.bind_spaces();
        }
        line.set_double_quotes(marks);
        line.set_single_quotes(marks);
        line.set_dashes(marks);
        if marks.is_right_to_left {
            line.isolate_numbers();
        }
        line
    }

    pub fn text(&self, range: Range<usize>) -> String {
        let (mut text, mut done) = (String::with_capacity(range.len() + 8), range.start);
        for (at, change) in self.changes.range(range.clone()) {
            text.extend(&self.typed[done..*at]);
            text.push_str(change);
            done = at + 1;
        }
        text.extend(&self.typed[done..range.end]);
        text
    }

    fn before(&self, at: usize) -> char {
        self.seen[..at].last().copied().unwrap_or(' ')
    }

    fn after(&self, at: usize) -> char {
        self.seen.get(at + 1).copied().unwrap_or(' ')
    }

    fn places_of(&self, mark: char) -> Vec<usize> {
        let places = 0..self.seen.len();
        places.filter(|at| self.seen[*at] == mark).collect()
    }

    fn change(&mut self, at: usize, text: impl Into<String>) {
        self.changes.insert(at, text.into());
    }

    fn starts_word(&self, at: usize) -> bool {
        let before = self.before(at);
        (before.is_whitespace() || "([{/-–—\"'“‘«„".contains(before))
            && !self.after(at).is_whitespace()
    }

    fn ends_word(&self, at: usize) -> bool {
        !self.before(at).is_whitespace() && !self.after(at).is_alphanumeric()
    }

    /// As in `5"` and `6'`.
    fn may_be_measure(&self, at: usize) -> bool {
        self.before(at).is_numeric()
    }

    fn set_double_quotes(&mut self, marks: &Punctuation) {
        let (places, mut is_open) = (self.places_of('"'), false);
        for (index, &at) in places.iter().enumerate() {
            let next = places.get(index + 1).copied();
            // In `"a 5" nail"`, a later mark is plainly the one that closes.
            let closes_later = next.is_some_and(|next| {
                self.ends_word(next) && !self.starts_word(next) && !self.may_be_measure(next)
            });
            if self.may_be_measure(at) && (!is_open || closes_later) {
                continue;
            }

            is_open = if is_open {
                self.before(at).is_whitespace() && self.after(at).is_alphanumeric()
            } else if self.starts_word(at) || next.is_some() && !self.ends_word(at) {
                true
            } else if self.ends_word(at) {
                false
            } else {
                continue;
            };
            self.quote(at, is_open, marks.double, marks);
        }
    }

    fn quote(&mut self, at: usize, opens: bool, [open, close]: [char; 2], marks: &Punctuation) {
        if !marks.has_spaced_marks || open != '«' {
            return self.change(at, if opens { open } else { close });
        }
        let (set, inside) = if opens {
            (format!("{open}{THIN_SPACE}"), Some(at + 1))
        } else {
            (format!("{THIN_SPACE}{close}"), at.checked_sub(1))
        };
        self.change(at, set);
        if let Some(inside) = inside.filter(|inside| self.seen.get(*inside) == Some(&' ')) {
            self.change(inside, "");
        }
    }

    /// One is an apostrophe, unless it has a partner.
    fn set_single_quotes(&mut self, marks: &Punctuation) {
        let mut opening = None;
        for at in self.places_of('\'') {
            if let Some(start) = opening.filter(|_| self.ends_word(at)) {
                self.quote(start, true, marks.single, marks);
                self.quote(at, false, marks.single, marks);
                opening = None;
            } else if !self.may_be_measure(at) || self.after(at).is_alphabetic() {
                self.change(at, marks.apostrophe);
                if self.starts_word(at) && !self.is_clipped(at) {
                    opening = Some(at);
                }
            }
        }
    }

    /// As in `'tis` and `'90s`.
    fn is_clipped(&self, at: usize) -> bool {
        let word = self.seen[at + 1..]
            .iter()
            .take_while(|c| c.is_alphanumeric());
        let word = word.collect::<String>().to_lowercase();
        CLIPPED.contains(&word.as_str()) || word.len() == 3 && word.ends_with("0s")
    }

    fn set_dashes(&mut self, marks: &Punctuation) {
        for start in self.places_of('-') {
            if self.before(start) == '-' {
                continue;
            }
            let length = self.seen[start..].iter().take_while(|c| **c == '-').count();
            let end = start + length;
            let (before, after) = (self.before(start), self.after(end - 1));
            let is_spaced = before.is_whitespace() && after.is_whitespace();
            let dash = match length {
                1 if is_spaced && !self.may_be_minus(start) => marks.dash,
                2 if is_spaced => marks.dash,
                // An option, such as `--fix`.
                2 if before.is_whitespace() && after.is_alphabetic() => continue,
                2 if before.is_numeric() && after.is_numeric() => '–',
                2 | 3 => '—',
                _ => continue,
            };
            self.change(start, dash);
            for at in start + 1..end {
                self.change(at, "");
            }
        }
    }

    /// As in `2d6 - 1`, `Might - d4` and `1 - 6`.
    fn may_be_minus(&self, at: usize) -> bool {
        let mut next = self.seen[at + 1..].iter().skip(1);
        match next.next() {
            Some('d' | 'D') => next.next().is_some_and(char::is_ascii_digit),
            Some(first) => first.is_ascii_digit(),
            None => at == 0,
        }
    }

    fn bind_spaces(&mut self) {
        for at in 1..self.seen.len() {
            if matches!(self.seen[at], ' ' | '\n')
                && (self.before(at) == '«' || ";:!?»".contains(self.after(at)))
            {
                self.change(at, NO_BREAK_SPACE);
            }
        }
    }

    /// Among words that run right to left, `+1` would be shown as `1+`, and `1–6` as `6–1`.
    fn isolate_numbers(&mut self) {
        let is_sign = |c: &char| "+-−–".contains(*c);
        let is_part = |c: &char| c.is_ascii_alphanumeric() || is_sign(c);
        let (mut numbers, mut start) = (Vec::new(), 0);
        for run in self.seen.chunk_by(|a, b| is_part(a) == is_part(b)) {
            // A hyphen may also join a number to a word, as in Hebrew's "ב-3".
            let is_joined = self.before(start).is_alphabetic();
            if run.iter().any(char::is_ascii_digit) && run.iter().any(is_sign) && !is_joined {
                numbers.push((start, start + run.len() - 1));
            }
            start += run.len();
        }
        for (first, last) in numbers {
            let [open, close] = LEFT_TO_RIGHT;
            self.change(first, format!("{open}{}", self.text(first..first + 1)));
            self.change(last, format!("{}{close}", self.text(last..last + 1)));
        }
    }
}

fn without_addresses(typed: &[char]) -> Vec<char> {
    let mut seen = typed.to_vec();
    for word in seen.split_mut(|c| c.is_whitespace() || *c == '"') {
        let has = |part: &[char]| word.windows(part.len()).any(|it| it == part);
        if has(&[':', '/', '/']) || has(&['w', 'w', 'w', '.']) || has(&['@']) {
            // Marks at either end are the sentence's.
            let start = word.iter().position(|c| c.is_alphanumeric());
            let end = word.iter().rposition(|c| c.is_alphanumeric());
            if let Some((start, end)) = start.zip(end) {
                word[start..=end].fill(OPAQUE);
            }
        }
    }
    seen
}
