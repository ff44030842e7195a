//! Where an adversary stands among the SRD's, by how fights against it go.

use std::cmp::Reverse;

use serde::Serialize;

use super::fight::forecast::{Forecast, Trial};
use super::fight::rating::Gaps;
use super::fight::roster::{Band, Roster, nearest_level};
use super::fight::setting::Setting;
use super::swing::NOISE;
use crate::game::model::adversary::Adversary;
use crate::game::value::dice::Dice;
use crate::game::value::id::Id;
use crate::game::value::keyword::AdversaryClass;

/// One Level for all ranks the adversaries, and not their ranges. At a higher one, most Champions
/// leave nothing of the usual party.
pub const YARDSTICK_LEVEL: i32 = 3;

/// All is null or empty for an adversary that cannot be fought.
#[derive(Default, Serialize)]
pub struct Standing<'a> {
    pub fight: Option<Bout>,
    /// 1 more than the number of the SRD's adversaries whose fight goes worse for the party.
    pub srd_rank: Option<usize>,
    /// The same, by `dread_per_round` alone.
    pub dread_rank: Option<usize>,
    pub nearest: Vec<Neighbour<'a>>,
}

/// The adversary alone, in its highest Class and as near to the yardstick Level as it can be.
#[derive(Serialize)]
pub struct Bout {
    pub level: i32,
    pub class: AdversaryClass,
    #[serde(flatten)]
    pub forecast: Forecast,
    #[serde(flatten)]
    pub gaps: Gaps,
}

#[derive(Serialize)]
pub struct Neighbour<'a> {
    pub id: &'a Id,
    pub name: &'a str,
    pub dread_per_round: f64,
    pub courage_lost_share: f64,
}

impl Bout {
    pub fn of(adversary: &Adversary, setting: Setting<'_>, trial: Trial) -> Option<Bout> {
        let level = nearest_level(adversary, YARDSTICK_LEVEL);
        let class = *adversary.classes.iter().max()?;
        let band = Band {
            adversary,
            count: Dice::flat(1),
            level,
            class,
        };
        let roster = Roster::new(&[band], setting).ok()?;
        Some(Bout {
            level,
            class,
            forecast: Forecast::of(&roster, trial).ok()?,
            gaps: Gaps::new(&roster.omissions),
        })
    }

    /// The more Courage that it costs the worse, and then the sooner.
    pub fn danger(&self) -> (i128, Reverse<i128>) {
        let forecast = &self.forecast;
        (
            steps(forecast.courage_lost_share),
            Reverse(steps(forecast.mean_rounds)),
        )
    }
}

/// A mean in a form that can be compared.
pub fn steps(mean: f64) -> i128 {
    (mean / NOISE).round() as i128
}
