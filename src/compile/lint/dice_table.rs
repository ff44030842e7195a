//! Proves a Markdown table against the die in its first header.

use super::markdown::MARKDOWN_SLIP;
use super::{Linter, table};
use crate::base::diagnostic::Severity;
use crate::base::source::At;
use crate::compile::resolve::layout::RollLayout;
use crate::game::prose::{MarkKind, Prose};
use crate::game::value::dice::Dice;
use crate::game::value::range::Roll;

pub fn check(prose: &Prose, linter: &mut Linter<'_>) {
    for mark in &prose.marks {
        if let MarkKind::DiceTable(table) = &mark.kind {
            prove(&table.die, &table.rolls, linter);
        }
    }
}

fn prove(die: &At<Dice>, cells: &[At<Option<Roll>>], linter: &mut Linter<'_>) {
    let mut rolls = Vec::with_capacity(cells.len());
    for &At { value, span } in cells {
        match value {
            Some(value) => rolls.push(At { value, span }),
            None => linter.report(MARKDOWN_SLIP.at(
                span,
                format!("this is no roll of {}", die.value.short()),
                "Under a die, each row starts with a number or a range, such as 4, 1-3 or 12+.",
            )),
        }
    }
    let layout = RollLayout {
        span: die.span,
        die: die.value.clone(),
        // An open end is there for rolls with a modifier.
        is_check: rolls
            .iter()
            .any(|it| it.value.open_min || it.value.open_max),
        is_list: false,
        complete: rolls.len() == cells.len(),
        rolls,
        surplus: Vec::new(),
    };

    // eemc only guesses that the table is to be rolled, so its faults stop no build.
    let first = linter.faults.len();
    table::check(&layout, linter);
    for fault in &mut linter.faults[first..] {
        fault.severity = Severity::Warning;
        if fault.rule.code == table::TABLE_GAP.code {
            fault.help = "Add a row, or widen the row next to it.".into();
        }
    }
}
