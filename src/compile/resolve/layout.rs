//! What the lints need to know of a table's rolls, and the model does not keep.

use crate::base::source::{At, Span};
use crate::compile::parse::read::Rows;
use crate::game::value::dice::Dice;
use crate::game::value::range::Roll;

/// A table's rolls as the author laid them out.
pub struct RollLayout {
    /// The value of `die`, or else of `check`.
    pub span: Span,
    pub die: Dice,
    pub is_check: bool,
    pub is_list: bool,
    /// False if a row's roll could not be read.
    pub complete: bool,
    /// In the order of the file.
    pub rolls: Vec<At<Roll>>,
    /// The rows of a list that are left when the outcomes have run out.
    pub surplus: Vec<Span>,
}

impl RollLayout {
    /// `placed` holds the roll that each row was given.
    pub fn new<R>(
        span: Span,
        die: Dice,
        is_check: bool,
        source: &Rows<R>,
        placed: &[Option<Roll>],
    ) -> RollLayout {
        let is_list = source.complete && source.rows.iter().all(|row| row.roll.is_none());
        let (mut rolls, mut surplus) = (Vec::with_capacity(placed.len()), Vec::new());
        for (row, roll) in source.rows.iter().zip(placed) {
            if let Some(value) = *roll {
                rolls.push(At {
                    value,
                    span: row.span,
                });
            } else if is_list {
                surplus.push(row.span);
            }
        }
        RollLayout {
            span,
            die,
            is_check,
            is_list,
            complete: source.complete,
            rolls,
            surplus,
        }
    }
}
