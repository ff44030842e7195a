use std::collections::BTreeMap;

use super::Linter;
use crate::base::diagnostic::{DefaultLevel, Examples, Rule};
use crate::base::source::Span;
use crate::base::words::{and_list, counted};
use crate::compile::resolve::layout::RollLayout;
use crate::game::value::dice::Dice;
use crate::game::value::range::Roll;

macro_rules! weather {
    ($rows:literal) => {
        concat!("[[table]]\nname = \"Weather\"\ndie = \"2d6\"\n", $rows)
    };
}
const SOUND: &str = weather!("rows.2-6 = \"Fog.\"\nrows.7-12 = \"Rain.\"");

pub static TABLE_GAP: Rule = Rule {
    code: "table-gap",
    level: DefaultLevel::Error,
    rule: "Every outcome of a table's die has a row.",
    why: "A GM who rolls the missing number has nothing to read out, and a virtual tabletop \
          silently rolls again.",
    examples: Some(Examples {
        bad: weather!("rows.2-6 = \"Fog.\"\nrows.8-12 = \"Rain.\""),
        good: SOUND,
    }),
};

pub static TABLE_OVERLAP: Rule = Rule {
    code: "table-overlap",
    level: DefaultLevel::Error,
    rule: "No outcome of a table's die has two rows.",
    why: "A GM would not know which to use. To make two things happen, put both in one row, or \
          use `then`.",
    examples: Some(Examples {
        bad: weather!("rows.2-7 = \"Fog.\"\nrows.7-12 = \"Rain.\""),
        good: SOUND,
    }),
};

pub static TABLE_UNREACHABLE: Rule = Rule {
    code: "table-unreachable",
    level: DefaultLevel::Error,
    rule: "A row starts and ends on numbers that its die can give.",
    why: "2d6 never gives a 1, and d66 has no 17, so such a row is less likely than it looks. \
          Only a Check, which takes modifiers, has rows beyond its die.",
    examples: Some(Examples {
        bad: weather!("rows.1-6 = \"Fog.\"\nrows.7-12 = \"Rain.\""),
        good: SOUND,
    }),
};

pub fn check(layout: &RollLayout, linter: &mut Linter<'_>) {
    check_reach(layout, linter);
    let covered = check_overlaps(layout, linter);
    if layout.complete {
        check_gaps(layout, &covered, linter);
    }
}

fn what_it_gives(die: &Dice) -> String {
    match (die, die.ends()) {
        (Dice::D66, _) => "A d66 gives 11 to 16, 21 to 26, and so on up to 66.".into(),
        (_, (lowest, highest)) => format!("{} gives {lowest} to {highest}.", die.short()),
    }
}

fn check_reach(layout: &RollLayout, linter: &mut Linter<'_>) {
    let die = &layout.die;
    if let Some(span) = layout.surplus.first() {
        let (outcomes, rows) = (
            layout.rolls.len(),
            layout.rolls.len() + layout.surplus.len(),
        );
        let message = format!(
            "this list has {rows} rows, but {} has {}",
            die.short(),
            counted(outcomes, "outcome")
        );
        let help = format!(
            "Remove {}, or use a larger die.",
            counted(layout.surplus.len(), "row")
        );
        linter.report(
            TABLE_UNREACHABLE
                .at(*span, message, help)
                .label("no roll gets this far"),
        );
    }

    if layout.is_check {
        return;
    }
    for roll in &layout.rolls {
        if let Some(end) = [roll.value.min, roll.value.max]
            .into_iter()
            .find(|end| !die.can_give(*end))
        {
            let help = format!("{} Change the row or the die.", what_it_gives(die));
            let fault = TABLE_UNREACHABLE.at(
                roll.span,
                format!("{} never gives {end}", die.short()),
                help,
            );
            linter.report(fault.related(layout.span, "the die"));
        }
    }
}

/// The totals from `min` to `max` that can come up, as one roll.
fn possible(layout: &RollLayout, min: i32, max: i32) -> Option<Roll> {
    if layout.is_check && layout.die != Dice::D66 {
        let (open_min, open_max) = (min == i32::MIN, max == i32::MAX);
        return (min <= max).then_some(Roll {
            min,
            max,
            open_min,
            open_max,
        });
    }
    Some(Roll::closed(
        layout.die.totals(min, max).next()?,
        layout.die.totals(min, max).next_back()?,
    ))
}

/// Stretches of totals that have a row, by their first total: their last total, and the row.
type Covered = BTreeMap<i32, (i32, Span)>;

fn check_overlaps(layout: &RollLayout, linter: &mut Linter<'_>) -> Covered {
    let mut covered = Covered::new();
    for roll in &layout.rolls {
        let (min, max) = roll.value.reach();
        let mut clash = None;
        while let Some((&start, &(end, other))) = covered
            .range(..=max)
            .next_back()
            .filter(|(_, (end, _))| *end >= min)
        {
            clash = possible(layout, start.max(min), end.min(max))
                .map(|shared| (shared, other))
                .or(clash);
            covered.remove(&start);
            if start < min {
                covered.insert(start, (min - 1, other));
            }
            if end > max {
                covered.insert(max + 1, (end, other));
            }
        }
        covered.insert(min, (max, roll.span));
        if let Some((shared, other)) = clash {
            let help =
                format!("Change one of the two ranges, so that {shared} is in only one of them.");
            let fault =
                TABLE_OVERLAP.at(roll.span, format!("a roll of {shared} has two rows"), help);
            linter.report(fault.label("this row").related(other, "and this one"));
        }
    }
    covered
}

fn check_gaps(layout: &RollLayout, covered: &Covered, linter: &mut Linter<'_>) {
    let (lowest, highest) = layout.die.ends();
    let mut gaps = Vec::new();
    let mut next = covered
        .keys()
        .next()
        .map_or(lowest, |first| lowest.min(*first));
    for (start, (end, _)) in covered {
        if next < *start {
            gaps.extend(possible(layout, next, start - 1));
        }
        next = end.saturating_add(1);
    }
    gaps.extend(possible(layout, next, highest));
    if gaps.is_empty() {
        return;
    }

    let help = if !layout.is_list {
        let roll = gaps[0].to_string().replace('–', "-").replace(" to ", "-");
        format!("Add rows.{roll} = \"…\", or widen the row next to it.")
    } else if layout.is_check && layout.die == Dice::new(1, 12) {
        "A Check's list has five rows, for 1–2, 3–5, 6–8, 9–11 and 12+. Otherwise number the \
         rows, as in rows.1-5 = \"…\"."
            .into()
    } else {
        format!(
            "The list has {}, and needs {}. Add rows, use a smaller die, or number the rows, as \
             in rows.1-2 = \"…\".",
            counted(layout.rolls.len(), "row"),
            layout.die.totals(lowest, highest).count()
        )
    };
    linter.report(TABLE_GAP.at(
        layout.span,
        format!("this table has no row for {}", and_list(&gaps)),
        help,
    ));
}
