//! Parses a text as if some edits had been made, with every place still true to the file.

use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::complaints::{self, Cause, Complaint};
use crate::base::diagnostic::{Edit, edited};

pub struct Respelt {
    text: String,
    /// For each edit: its place in `text`, and where what it replaced ends in the file.
    moves: Vec<(Range<usize>, usize)>,
}

impl Respelt {
    /// `edits` are in order, and apart.
    pub fn new(typed: &str, edits: &[Edit]) -> Respelt {
        let mut moves = Vec::new();
        let (mut end, mut typed_end) = (0, 0);
        for Edit { span, text } in edits {
            let start = end + span.start as usize - typed_end;
            (end, typed_end) = (start + text.len(), span.end as usize);
            moves.push((start..end, typed_end));
        }
        Respelt {
            text: edited(typed, 0, edits),
            moves,
        }
    }

    pub fn parse(&self) -> (DeTable<'_>, Vec<Complaint>) {
        let (mut root, mut complaints) = complaints::parse(&self.text);
        for complaint in &mut complaints {
            complaint.at = self.in_file(complaint.at.clone());
        }
        let is_too_deep = complaints
            .iter()
            .any(|complaint| complaint.cause == Cause::TooDeep);
        if !self.moves.is_empty() && !is_too_deep {
            root = self.placed_table(root);
        }
        (root, complaints)
    }

    fn in_file(&self, range: Range<usize>) -> Range<usize> {
        let place = |offset: usize| {
            let earlier = self.moves.partition_point(|(edit, _)| edit.start < offset);
            match self.moves[..earlier].last() {
                Some((edit, typed_end)) => typed_end + offset.saturating_sub(edit.end),
                None => offset,
            }
        };
        place(range.start)..place(range.end)
    }

    fn placed_table<'a>(&self, table: DeTable<'a>) -> DeTable<'a> {
        let mut placed = DeTable::default();
        for (key, value) in table {
            let key = Spanned::new(self.in_file(key.span()), key.into_inner());
            placed.insert(key, self.placed(value));
        }
        placed
    }

    fn placed<'a>(&self, value: Spanned<DeValue<'a>>) -> Spanned<DeValue<'a>> {
        let span = self.in_file(value.span());
        let value = match value.into_inner() {
            DeValue::Table(table) => DeValue::Table(self.placed_table(table)),
            DeValue::Array(items) => {
                DeValue::Array(items.into_iter().map(|item| self.placed(item)).collect())
            }
            plain => plain,
        };
        Spanned::new(span, value)
    }
}
