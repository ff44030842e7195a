//! Rolls and measures in words, for the terminal and the Studio alike.

use super::MOST_COURAGES;
use super::balance::{Measure, Pc, Toughness};
use super::chain::{Group, TableRoll};
use super::roller::{Terms, Throw};
use crate::base::words::{and_list, joined, percent};
use crate::game::model::table::Row;
use crate::game::value::keyword::{AdversaryClass, Keyword};

/// "9 (d12 +2, Advantage: rolled 7 and 3)"
pub fn throw(throw: &Throw) -> String {
    let mut details = terms(&throw.die, throw.terms);
    if throw.terms != Terms::default() {
        details += &format!(": rolled {}", joined(&throw.naturals, " and "));
    }
    format!("{} ({details})", throw.total)
}

/// "d12 +2, Advantage"
pub fn terms(die: &str, terms: Terms) -> String {
    let mut text = die.to_owned();
    if terms.modifier != 0 {
        text += &format!(" {:+}", terms.modifier);
    }
    if terms.capped {
        text += " (capped)";
    }
    if terms.advantage {
        text += ", Advantage";
    }
    if terms.disadvantage {
        text += ", Disadvantage";
    }
    text
}

pub fn row_title(row: &Row) -> Option<String> {
    match &row.r#trait {
        Some(name) => Some(format!("[{name}]")),
        None => row.name.clone(),
    }
}

/// "Inns", or "Inns, Keeper" where each column is rolled apart.
pub fn rolled_on(step: &TableRoll<'_>) -> String {
    match step.column {
        Some(column) => format!("{}, {}", step.name, column.title),
        None => step.name.into(),
    }
}

pub fn result(step: &TableRoll<'_>) -> String {
    match step.text() {
        Some(text) => text.to_plain(),
        None => "The table has no row for this roll.".into(),
    }
}

/// "2 × Bandit (L1-B): Courage 4, 6"
pub fn group(group: &Group<'_>) -> String {
    let name = match &group.stats {
        Some(stats) => &stats.head.name,
        None => group.label,
    };
    let Group {
        count,
        level,
        class,
        ..
    } = group;
    let heading = format!("{count} × {name} (L{level}-{})", class.letter());

    let courage = joined(&group.courage, ", ");
    match *count as usize {
        0 => heading,
        1..=MOST_COURAGES => format!("{heading}: Courage {courage}"),
        _ => format!("{heading}: Courage of the first {MOST_COURAGES}: {courage}"),
    }
}

pub const CAVEAT: &str = "Abilities are not modelled, but for the stats that they set at a Class.";

pub fn assumptions(pc: &Pc) -> Vec<String> {
    vec![
        format!("Melee against a PC with {pc}."),
        CAVEAT.into(),
        "Hits to Defeat is average Courage over the mean Dread of the PC's ordinary Hit, \
         after Block."
            .into(),
    ]
}

pub fn findings(measure: &Measure<'_>, srd_count: usize) -> Vec<String> {
    let mut lines = Vec::new();
    if let Some((hit, dread)) = measure.hit_chance.zip(measure.dread_per_round) {
        let capped = if measure.capped {
            " (its modifier is capped at ±3)"
        } else {
            ""
        };
        let hit = percent(hit);
        lines.push(format!(
            "Hits {hit} of the time{capped}, for {dread:.2} Dread per round."
        ));
    } else {
        lines.push("It has no Attack or no Dread, so only its abilities can do harm.".into());
    }

    if let Some(risked) = measure.counterattack_dread_risked
        && let Some(more) = measure.counterattack_dread_inflicted
    {
        lines.push(format!(
            "In Counterattack chains it risks {risked:.2} Dread per round, \
             and inflicts {more:.2} more."
        ));
    }

    if let Some(rank) = measure.srd_rank
        && !measure.nearest.is_empty()
    {
        let nearest = measure.nearest.iter();
        let nearest = nearest.map(|one| format!("{} ({:.2})", one.name, one.dread_per_round));
        lines.push(format!(
            "Outdone by {} of the SRD's {srd_count}. Nearest: {}.",
            rank - 1,
            and_list(nearest)
        ));
    }
    lines
}

/// A header row of Levels, and then a row for each Class. It is empty without Levels or Classes.
pub fn hits_grid(measure: &Measure<'_>) -> Vec<Vec<String>> {
    let cells = &measure.hits_to_defeat;
    if cells.is_empty() {
        return Vec::new();
    }

    let mut header = vec!["Hits to Defeat".to_owned()];
    header.extend(cells.iter().map(|cell| format!("L{}", cell.level)));
    header.dedup();

    let mut grid = vec![header];
    for class in AdversaryClass::all() {
        let mut row = vec![class.word().to_owned()];
        row.extend(cells.iter().filter(|cell| cell.class == class).map(hits));
        if row.len() > 1 {
            grid.push(row);
        }
    }
    grid
}

pub fn hits(cell: &Toughness) -> String {
    cell.hits.map_or("never".into(), |hits| hits.to_string())
}
