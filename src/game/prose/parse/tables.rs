//! What a table holds that its lints need to know.

use pulldown_cmark::Alignment;

use super::Builder;
use crate::base::source::At;
use crate::game::prose::dice_table::DiceTable;
use crate::game::prose::marks::{Mark, MarkKind, TypedRolls};
use crate::game::prose::rich::{Align, Node};

impl Builder<'_> {
    pub(super) fn mark_rolls(&mut self, rows: &[Node]) {
        let cells = std::mem::take(&mut self.cells);
        let Some(table) = DiceTable::read(rows) else {
            return;
        };
        let span = |row: usize, column: usize| {
            let cell = cells[row][column].clone();
            let typed = &self.source[cell.clone()];
            let start = cell.end - typed.trim_start().len();
            self.origin.span(start..start + typed.trim().len())
        };
        let rolls = table.results.iter().map(|result| At {
            value: result.roll,
            span: span(result.row, result.column),
        });
        let typed = TypedRolls {
            rolls: rolls.collect(),
            die: At {
                value: table.die,
                span: span(0, 0),
            },
        };
        self.marks.push(Mark {
            range: self.words.len()..self.words.len(),
            kind: MarkKind::DiceTable(typed.into()),
        });
    }

    /// The parser passes over them without a word.
    pub(super) fn mark_surplus_cells(&mut self, row_end: usize) {
        let is_frame = |c: char| c == '|' || c.is_whitespace();
        let rest = self
            .source
            .get(self.cell_end..row_end)
            .unwrap_or_default()
            .trim_start_matches(is_frame);
        let (start, len) = (row_end - rest.len(), rest.trim_end_matches(is_frame).len());
        if len > 0 {
            let range = self.aside("\0", start..start + len);
            self.marks.push(Mark {
                range,
                kind: MarkKind::SurplusCells,
            });
        }
    }
}

pub fn align(alignment: Alignment) -> Align {
    match alignment {
        Alignment::Center => Align::Center,
        Alignment::Right => Align::Right,
        Alignment::None | Alignment::Left => Align::Left,
    }
}
