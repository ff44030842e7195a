//! Rolls as lines for a terminal.

use crate::base::words::joined;
use crate::play::MOST_CHAINED;
use crate::play::chain::{Chain, Group};
use crate::play::telling::{self, row_title, throw};
use crate::publish::render::terminal::Style;
use crate::publish::view::stat_line;

/// How much of a roll to print.
#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    AbilityNames,
    AbilityTexts,
}

pub fn chain(chain: &Chain<'_>, indent: usize, detail: Detail, style: Style) -> String {
    const DEEPEST: usize = 6;
    let mut out = String::new();
    for step in &chain.rolls {
        let margin = " ".repeat(indent + 2 * step.depth.min(DEEPEST));
        let title = step
            .leading_row()
            .and_then(row_title)
            .map(|title| format!(" {title}"))
            .unwrap_or_default();
        let line = style.wrapped(
            &margin,
            &format!(
                "{}: {}{title}",
                telling::rolled_on(step),
                throw(&step.throw)
            ),
        );
        out += &(style.bold(line.trim_end()) + "\n");
        let text = telling::result(step);
        if !text.is_empty() {
            out += &style.wrapped(&format!("{margin}  "), &text);
        }
        out.extend(
            step.adversaries
                .iter()
                .map(|met| group(met, &margin, detail, style)),
        );
    }
    if chain.cut_short {
        out += &style.wrapped(
            &" ".repeat(indent),
            &format!("The chain was cut short after {MOST_CHAINED} rolls."),
        );
    }
    out
}

fn group(group: &Group<'_>, margin: &str, detail: Detail, style: Style) -> String {
    let mut out = style.wrapped(&format!("{margin}  • "), &telling::group(group));
    let (Some(stats), 1..) = (&group.stats, group.count) else {
        return out;
    };
    // The heading has given its Level and Class.
    let numbers = crate::game::model::adversary::Adversary {
        level: None,
        classes: Vec::new(),
        ..(**stats).clone()
    };
    let mut lines = vec![stat_line(&numbers)];
    if detail == Detail::AbilityTexts {
        for ability in &stats.abilities {
            let table = if ability.tables.is_empty() {
                ""
            } else {
                " (It has a table to roll.)"
            };
            lines.push(format!(
                "{}: {}{table}",
                ability.name,
                ability.text.to_plain()
            ));
        }
        lines.extend(
            stats
                .vulnerabilities
                .iter()
                .map(|text| format!("Vulnerabilities: {}", text.to_plain())),
        );
    } else if !stats.abilities.is_empty() {
        lines.push(format!(
            "Abilities: {}",
            joined(stats.abilities.iter().map(|ability| &ability.name), ", ")
        ));
    }
    let margin = format!("{margin}    ");
    out.extend(
        lines
            .iter()
            .filter(|line| !line.is_empty())
            .map(|line| style.wrapped(&margin, line)),
    );
    out
}
