//! One line that has a fault, and the ways to look at it.

use std::ops::Range;

use crate::base::source::Span;
use crate::game::value::Problem;
use crate::game::value::dice::Dice;
use crate::game::value::range::Roll;

pub struct Line<'a> {
    pub text: &'a str,
    pub span: Span,
}

impl Line<'_> {
    pub fn part(&self, range: Range<usize>) -> Span {
        self.span.part(range)
    }

    /// The characters outside straight quotes and comments.
    pub fn unquoted(&self) -> impl Iterator<Item = (usize, char)> {
        let (mut closers, mut escaped, mut last) = ("", false, ' ');
        let visible = self.text.char_indices().filter(move |(_, c)| {
            let was_open = !closers.is_empty();
            match c {
                _ if std::mem::take(&mut escaped) => {}
                '\\' if closers == "\"" => escaped = true,
                _ if closers.contains(*c) => closers = "",
                '"' if !was_open => closers = "\"",
                '\'' if !was_open && !last.is_alphanumeric() => closers = "'",
                _ => {}
            }
            last = *c;
            !was_open && closers.is_empty()
        });
        visible.take_while(|(_, c)| *c != '#')
    }

    pub fn trimmed(&self, range: Range<usize>) -> Range<usize> {
        let text = &self.text[range.clone()];
        let start = range.end - text.trim_start().len();
        start..start + text.trim().len()
    }

    pub fn equals_sign(&self) -> Option<usize> {
        self.unquoted().find(|(_, c)| *c == '=').map(|(at, _)| at)
    }
}

pub fn is_dice_or_range(text: &str) -> bool {
    Dice::parse(text) != Err(Problem::Unreadable) || Roll::parse(text) != Err(Problem::Unreadable)
}
