//! What many fights have in common.

use rayon::prelude::*;
use serde::Serialize;

use super::combat::{Combat, Ending};
use super::roster::Roster;
use super::{Unplayable, WORK_PER_FIGHT};

/// The fights that one thread plays in one go.
const BATCH: u32 = 250;

/// The margins hold 19 times in 20.
const Z: f64 = 1.96;

/// Which fights to play.
#[derive(Clone, Copy)]
pub struct Trial {
    pub seed: u64,
    pub runs: u32,
    /// The dice that all of them may throw.
    pub work: u64,
}

/// A mean has no margin after only one fight.
#[derive(Clone, Serialize)]
pub struct Forecast {
    pub verdict: Verdict,
    pub win_share: f64,
    pub win_share_margin: f64,
    pub mean_rounds: f64,
    pub mean_rounds_margin: Option<f64>,
    pub mean_pcs_defeated: f64,
    pub mean_pcs_defeated_margin: Option<f64>,
    pub any_defeated_share: f64,
    pub any_defeated_share_margin: f64,
    /// Of all the party's Courage.
    pub courage_lost_share: f64,
    pub courage_lost_share_margin: Option<f64>,
    /// Of the fights, those in which both sides stood to the last round.
    pub unfinished_share: f64,
    /// Of the fights, those in which more reinforcements were called than may come.
    pub capped_share: f64,
    /// The dice that were thrown.
    #[serde(skip)]
    pub work: u64,
}

/// A fight in one word. The bounds are ours.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Nuisance,
    Fair,
    Hard,
    Deadly,
    Wipe,
    Stalemate,
}

impl Forecast {
    pub fn of(roster: &Roster, trial: Trial) -> Result<Forecast, Unplayable> {
        // Each batch gets its share of the work, so one is enough to show that it is too much.
        let per_fight = (trial.work / u64::from(trial.runs)).min(WORK_PER_FIGHT);
        let allowance = per_fight * u64::from(trial.runs.min(BATCH));

        let batch = |batch: u32| {
            let (mut combat, mut tally) = (Combat::new(roster, allowance), Tally::default());
            for fight in batch * BATCH..trial.runs.min((batch + 1) * BATCH) {
                tally = tally.plus(Tally::of(&combat.play(trial.seed, fight)));
                if combat.is_exhausted() {
                    return Err(Unplayable::TooMuch);
                }
            }
            tally.work = combat.dice.thrown;
            Ok(tally)
        };
        let batches = (0..trial.runs.div_ceil(BATCH)).into_par_iter().map(batch);
        let tally = batches.try_reduce(Tally::default, |a, b| Ok(a.plus(b)))?;
        Ok(tally.forecast(trial.runs.into()))
    }
}

/// Only whole numbers, so that the order in which they are added cannot matter.
#[derive(Clone, Copy, Default)]
struct Tally {
    wins: u64,
    unfinished: u64,
    any_defeated: u64,
    capped: u64,
    rounds: Sums,
    pcs_defeated: Sums,
    courage_lost: Sums,
    work: u64,
}

impl Tally {
    fn of(ending: &Ending) -> Tally {
        Tally {
            wins: ending.is_won.into(),
            unfinished: ending.is_unfinished.into(),
            any_defeated: (ending.pcs_defeated > 0).into(),
            capped: ending.refused_a_call.into(),
            rounds: Sums::of(ending.rounds),
            pcs_defeated: Sums::of(ending.pcs_defeated),
            courage_lost: Sums::of(ending.courage_lost),
            work: 0,
        }
    }

    fn plus(self, other: Tally) -> Tally {
        Tally {
            wins: self.wins + other.wins,
            unfinished: self.unfinished + other.unfinished,
            any_defeated: self.any_defeated + other.any_defeated,
            capped: self.capped + other.capped,
            rounds: self.rounds.plus(other.rounds),
            pcs_defeated: self.pcs_defeated.plus(other.pcs_defeated),
            courage_lost: self.courage_lost.plus(other.courage_lost),
            work: self.work + other.work,
        }
    }

    fn forecast(self, runs: f64) -> Forecast {
        let share = |count: u64| count as f64 / runs;
        let (wins, any_defeated) = (share(self.wins), share(self.any_defeated));
        Forecast {
            verdict: verdict(wins, any_defeated, share(self.unfinished)),
            win_share: wins,
            win_share_margin: share_margin(wins, runs),
            mean_rounds: share(self.rounds.values),
            mean_rounds_margin: self.rounds.margin(runs),
            mean_pcs_defeated: share(self.pcs_defeated.values),
            mean_pcs_defeated_margin: self.pcs_defeated.margin(runs),
            any_defeated_share: any_defeated,
            any_defeated_share_margin: share_margin(any_defeated, runs),
            courage_lost_share: share(self.courage_lost.values) / 10_000.0,
            courage_lost_share_margin: self.courage_lost.margin(runs).map(|parts| parts / 10_000.0),
            unfinished_share: share(self.unfinished),
            capped_share: share(self.capped),
            work: self.work,
        }
    }
}

fn verdict(wins: f64, any_defeated: f64, unfinished: f64) -> Verdict {
    match wins {
        _ if unfinished >= 0.5 => Verdict::Stalemate,
        0.9.. if any_defeated < 0.1 => Verdict::Nuisance,
        0.9.. => Verdict::Fair,
        0.6.. => Verdict::Hard,
        0.2.. => Verdict::Deadly,
        _ => Verdict::Wipe,
    }
}

/// The way to the farther end of Wilson's interval, which is not empty even at 0 and 1.
fn share_margin(share: f64, runs: f64) -> f64 {
    let weight = Z * Z / runs;
    let centre = (share + weight / 2.0) / (1.0 + weight);
    let half = (weight * share * (1.0 - share) + weight * weight / 4.0).sqrt() / (1.0 + weight);
    (centre - share).abs() + half
}

#[derive(Clone, Copy, Default)]
struct Sums {
    values: u64,
    squares: u64,
}

impl Sums {
    fn of(value: u64) -> Sums {
        Sums {
            values: value,
            squares: value * value,
        }
    }

    fn plus(self, other: Sums) -> Sums {
        Sums {
            values: self.values + other.values,
            squares: self.squares + other.squares,
        }
    }

    fn margin(self, runs: f64) -> Option<f64> {
        let mean = self.values as f64 / runs;
        let variance = (self.squares as f64 / runs - mean * mean).max(0.0);
        (runs > 1.0).then(|| Z * (variance / (runs - 1.0)).sqrt())
    }
}
