//! Rolls and measures in words, for the terminal and the Studio alike.

use super::MOST_COURAGES;
use super::balance::{Measure, Threat, Toughness};
use super::chain::{Group, TableRoll};
use super::fight::party::{Party, Rulings};
use super::fight::telling as fights;
use super::roller::{Terms, Throw};
use super::standing::YARDSTICK_LEVEL;
use crate::base::words::{and_list, counted, joined, percent};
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

pub const CAVEAT: &str = "Abilities are not modelled in Dread per round or Attacks to Defeat, but \
                          for the stats that they set.";

/// The first is the party.
pub fn assumptions(party: &Party) -> Vec<String> {
    let mut lines = fights::assumptions(party, Rulings::default());
    lines.push(CAVEAT.into());
    lines.push(
        "Attacks to Defeat is how many it takes at least half of the time, Misses included.".into(),
    );
    lines
}

pub fn ranking(runs: u32) -> String {
    format!(
        "Each is ranked by {} alone, in its highest Class and nearest to Level {YARDSTICK_LEVEL}.",
        counted(runs as usize, "fight")
    )
}

/// The base stats, and then each Class that differs.
pub fn findings(measure: &Measure<'_>) -> Vec<String> {
    let classes = measure.classes.iter();
    let (same, others): (Vec<_>, Vec<_>) = classes.partition(|one| one.threat == measure.threat);

    let mut lines = Vec::new();
    if others.is_empty() || !same.is_empty() {
        lines.extend(threat("It", &measure.threat));
    }
    for one in others {
        lines.extend(threat(&format!("As a {} it", one.class), &one.threat));
    }
    lines
}

fn threat(subject: &str, threat: &Threat) -> Vec<String> {
    let (Some(hit), Some(dread), Some(total), Some(risked)) = (
        threat.hit_chance,
        threat.dread_per_round,
        threat.total_dread_per_round,
        threat.counterattack_dread_risked,
    ) else {
        return vec![format!(
            "{subject} has no Attack or no Dread, so only its abilities can do harm."
        )];
    };
    let capped = if threat.capped {
        " (its modifier is capped at ±3)"
    } else {
        ""
    };
    vec![
        format!(
            "{subject} Hits {} of the time{capped}, for {dread:.2} Dread per round.",
            percent(hit)
        ),
        format!(
            "Its Counterattacks make that {total:.2}. \
             Its Attacks draw {risked:.2} back from the PCs."
        ),
    ]
}

/// How its fight goes, and where that puts it.
pub fn standing(measure: &Measure<'_>, srd_count: usize) -> Vec<String> {
    let standing = &measure.standing;
    let (Some(fight), Some(rank)) = (&standing.fight, standing.srd_rank) else {
        let is_armed = measure.threat.dread_per_round.is_some();
        let reason = is_armed.then(|| "It is not ranked, and `eemc fight` says why.".to_owned());
        return reason.into_iter().collect();
    };

    let forecast = &fight.forecast;
    let nearest = standing.nearest.iter();
    let nearest = nearest.map(|one| {
        format!(
            "{} ({})",
            one.name,
            fights::whole_percent(one.courage_lost_share)
        )
    });
    let mut lines = vec![
        format!(
            "Against a Level {} {} the party wins {} of fights, and loses {} of its Courage.",
            fight.level,
            fight.class,
            fights::whole_percent(forecast.win_share),
            fights::whole_percent(forecast.courage_lost_share),
        ),
        format!(
            "Outdone by {} of the SRD's {srd_count}. Nearest: {}.",
            rank - 1,
            and_list(nearest)
        ),
    ];
    lines.extend(fights::gaps(&fight.gaps));
    lines
}

/// A header row of Levels, and then a row for each Class. It is empty without Levels or Classes.
pub fn attacks_grid(measure: &Measure<'_>) -> Vec<Vec<String>> {
    let cells = &measure.hits_to_defeat;
    if cells.is_empty() {
        return Vec::new();
    }

    let mut header = vec!["Attacks to Defeat".to_owned()];
    header.extend(cells.iter().map(|cell| format!("L{}", cell.level)));
    header.dedup();

    let mut grid = vec![header];
    for class in AdversaryClass::all() {
        let mut row = vec![class.word().to_owned()];
        row.extend(cells.iter().filter(|cell| cell.class == class).map(attacks));
        if row.len() > 1 {
            grid.push(row);
        }
    }
    grid
}

pub fn attacks(cell: &Toughness) -> String {
    cell.attacks
        .map_or("never".into(), |count| count.to_string())
}
