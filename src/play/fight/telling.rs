//! Fights in words, for the terminal, the page and the Studio alike.

use super::MOST_REINFORCEMENTS;
use super::forecast::{Forecast, Verdict};
use super::party::{Party, Rulings};
use super::rating::{Foes, Gaps, Grid, Layout, Rating};
use crate::base::limits;
use crate::base::words::{and_list, capitalized, counted, joined, or_list, percent};
use crate::game::value::dice::Dice;

impl Verdict {
    pub fn word(self) -> &'static str {
        match self {
            Verdict::Nuisance => "nuisance",
            Verdict::Fair => "fair",
            Verdict::Hard => "hard",
            Verdict::Deadly => "deadly",
            Verdict::Wipe => "wipe",
            Verdict::Stalemate => "stalemate",
        }
    }

    /// What follows "is".
    fn predicate(self) -> String {
        match self {
            Verdict::Nuisance | Verdict::Wipe | Verdict::Stalemate => format!("a {}", self.word()),
            Verdict::Fair | Verdict::Hard | Verdict::Deadly => self.word().into(),
        }
    }
}

/// Each verdict, and what earns it.
pub const VERDICTS: [(Verdict, &str); 6] = [
    (
        Verdict::Nuisance,
        "the party wins at least 90%, and a PC falls in under 10%",
    ),
    (Verdict::Fair, "the party wins at least 90%"),
    (Verdict::Hard, "it wins 60% to 90%"),
    (Verdict::Deadly, "it wins 20% to 60%"),
    (Verdict::Wipe, "it wins under 20%"),
    (Verdict::Stalemate, "at least half of the fights never end"),
];

/// "Troll (L3-B) and Bandit (4xL1-G)"
pub fn foes(all: &[Foes]) -> String {
    let named = |foes: &Foes| {
        let (name, level, class) = (&foes.name, foes.level, foes.class.letter());
        if foes.count == Dice::flat(1) {
            format!("{name} (L{level}-{class})")
        } else {
            format!("{name} ({}xL{level}-{class})", foes.count)
        }
    };
    and_list(all.iter().map(named))
}

/// "2–4. Toll Day: Toll Heron (2xL1-G)"
pub fn title(rating: &Rating) -> String {
    let place = joined(rating.key.iter().chain(&rating.name), ". ");
    let foes = foes(&rating.adversaries);
    joined([place, foes].iter().filter(|part| !part.is_empty()), ": ")
}

/// Who fights, and by what rulings.
pub fn assumptions(party: &Party, rulings: Rulings) -> Vec<String> {
    let mut lines = Vec::new();
    match party.members.as_slice() {
        [first, ..] if !party.is_named => {
            let pcs = counted(party.members.len(), "PC");
            lines.push(format!("The party is {pcs} with {}.", first.pc));
        }
        members => lines.extend(
            members
                .iter()
                .map(|one| format!("{} has {}.", one.name, one.pc)),
        ),
    }

    let mut changes = Vec::new();
    let mut change = |is_made: bool, words: String| changes.extend(is_made.then_some(words));
    let shooters = counted(rulings.ranged.min(party.members.len()), "PC");
    change(rulings.wake, "PCs wake their allies".into());
    change(rulings.rolled_courage, "Courage is rolled".into());
    change(
        rulings.ranged > 0,
        format!("Attacks are ranged for {shooters}"),
    );
    change(rulings.bladed, "the PCs' weapons are bladed".into());
    if let Some(size) = rulings.size {
        change(true, format!("adversaries are {size} if they can be"));
    }
    change(rulings.no_abilities, "abilities only set stats".into());
    if !changes.is_empty() {
        lines.push(format!("{}.", capitalized(&and_list(changes))));
    }
    lines
}

/// The answer to "is this fight fair?", in a few sentences.
pub fn summary(forecast: &Forecast) -> String {
    let mut text = format!(
        "This fight is {}. The party {}, and {}. It lasts about {}.",
        forecast.verdict.predicate(),
        how_often("wins", forecast.win_share),
        how_often("has a PC Defeated", forecast.any_defeated_share),
        counted(forecast.mean_rounds.round() as usize, "round"),
    );
    if forecast.unfinished_share > 0.0 {
        text += &format!(
            " In {} of the fights, both sides still stand after {} rounds.",
            percent(forecast.unfinished_share),
            limits::FIGHT_ROUNDS
        );
    }
    text
}

fn how_often(does: &str, share: f64) -> String {
    let (times, of) = match share {
        ..0.005 => return format!("hardly ever {does}"),
        ..0.015 => (1.0, 100),
        ..0.03 => (1.0, 50),
        ..0.075 => (1.0, 20),
        ..0.925 => ((share * 10.0).round(), 10),
        ..0.97 => (19.0, 20),
        ..0.985 => (49.0, 50),
        ..0.995 => (99.0, 100),
        _ => return format!("all but always {does}"),
    };
    format!("{does} about {} in {of}", counted(times as usize, "time"))
}

/// The labels of [`figures`].
pub const FIGURES: [&str; 5] = [
    "Party wins",
    "Rounds",
    "PCs Defeated",
    "Any PC Defeated",
    "Courage lost",
];

/// Each figure, and its margin. A margin is rounded up, so that it is never understated.
pub fn figures(forecast: &Forecast) -> [(String, String); 5] {
    let share = |share: f64, margin: Option<f64>| {
        let margin = margin.map(|margin| format!("±{:.1}", (margin * 1000.0).ceil() / 10.0));
        (format!("{:.1}%", share * 100.0), margin.unwrap_or_default())
    };
    let mean = |mean: f64, margin: Option<f64>| {
        let margin = margin.map(|margin| format!("±{:.2}", (margin * 100.0).ceil() / 100.0));
        (format!("{mean:.2}"), margin.unwrap_or_default())
    };
    [
        share(forecast.win_share, Some(forecast.win_share_margin)),
        mean(forecast.mean_rounds, forecast.mean_rounds_margin),
        mean(
            forecast.mean_pcs_defeated,
            forecast.mean_pcs_defeated_margin,
        ),
        share(
            forecast.any_defeated_share,
            Some(forecast.any_defeated_share_margin),
        ),
        share(
            forecast.courage_lost_share,
            forecast.courage_lost_share_margin,
        ),
    ]
}

/// To the nearest percent, but never rounded to a certainty.
pub fn whole_percent(share: f64) -> String {
    match (share * 100.0).round() {
        0.0 if share > 0.0 => "<1%".into(),
        100.0 if share < 1.0 => ">99%".into(),
        whole => format!("{whole}%"),
    }
}

/// How far to trust the figures. A grid has no room for a margin in each cell.
pub fn margins(ratings: &[Rating], layout: Layout, runs: u32) -> String {
    let fights = counted(runs as usize, "fight");
    let within = "The true figure is within the margin 19 times in 20.";
    match layout {
        Layout::One => format!("From {fights}. {within}"),
        Layout::List => format!("From {fights} each. {within}"),
        Layout::Grid => {
            let forecasts = ratings.iter().filter_map(|rating| rating.forecast.as_ref());
            let widest = forecasts.fold(0.0, |widest, one| one.win_share_margin.max(widest));
            let points = (widest * 100.0).ceil();
            format!("From {fights} each. A chance is right to ±{points}, 19 times in 20.")
        }
    }
}

/// All that a report leaves out.
pub fn caveats(ratings: &[Rating]) -> Vec<String> {
    let mut lines = gaps(&Gaps::of_all(ratings));
    let mut forecasts = ratings.iter().filter_map(|rating| rating.forecast.as_ref());
    if forecasts.any(|forecast| forecast.capped_share > 0.0) {
        lines.push(format!(
            "In some fights the reinforcements stopped at their limit of {MOST_REINFORCEMENTS}."
        ));
    }
    lines
}

/// A sentence for each adversary.
pub fn gaps(gaps: &Gaps) -> Vec<String> {
    let mut omissions: Vec<_> = gaps.omissions.iter().collect();
    omissions.sort_by_key(|omission| &omission.adversary);

    let mut lines = Vec::new();
    for own in omissions.chunk_by(|a, b| a.adversary == b.adversary) {
        let abilities = own.iter().map(|omission| match &omission.part {
            Some(part) => format!("part of {} ({part})", omission.ability),
            None if omission.sizes.is_empty() => omission.ability.clone(),
            None => format!(
                "{} (only if {})",
                omission.ability,
                or_list(&omission.sizes)
            ),
        });
        let (name, abilities) = (&own[0].adversary, joined(abilities, "; "));
        lines.push(format!("Not modelled for {name}: {abilities}."));
    }
    lines
}

/// For each Class, the Levels at which the verdict changes.
pub fn turning_points(grid: &Grid<'_>) -> Vec<String> {
    let mut lines = Vec::new();
    for (class, cells) in &grid.classes {
        let verdict =
            |(cell, level): (&&Rating, &i32)| Some((cell.forecast.as_ref()?.verdict, *level));
        let verdicts: Vec<_> = cells.iter().zip(&grid.levels).filter_map(verdict).collect();
        let stretches = verdicts.chunk_by(|a, b| a.0 == b.0).map(|stretch| {
            let ((verdict, first), (_, last)) = (stretch[0], stretch[stretch.len() - 1]);
            if first == last {
                format!("{} at Level {first}", verdict.predicate())
            } else {
                format!("{} at Levels {first}–{last}", verdict.predicate())
            }
        });
        match cells.first().and_then(|cell| cell.notes.first()) {
            Some(note) => lines.push(format!("As a {class}: {note}")),
            None => lines.push(format!("As a {class} it is {}.", and_list(stretches))),
        }
    }
    lines
}
