//! Where an adversary stands among the SRD's, by how fights against it go.

use std::cmp::Reverse;

use rayon::prelude::*;
use serde::Serialize;

use super::balance::{BalanceMeter, Measure, steps};
use super::fight::forecast::{Forecast, Trial};
use super::fight::rating::Gaps;
use super::fight::roster::{Band, Roster, Setting, nearest_level};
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
    fn of(adversary: &Adversary, setting: Setting<'_>, trial: Trial) -> Option<Bout> {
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

/// Measures each of `chosen`, and then the SRD's.
pub fn measure_all<'a>(
    chosen: &[&'a Adversary],
    meter: &BalanceMeter<'_>,
    setting: Setting<'a>,
    trial: Trial,
) -> (Vec<Measure<'a>>, Vec<Measure<'a>>) {
    let measure = |adversary: &'a Adversary| {
        let mut measure = meter.measure(adversary);
        measure.standing.fight = Bout::of(adversary, setting, trial);
        measure
    };
    // The SRD is measured against itself.
    let book = setting.book;
    let srd = book.base_packs.srd.as_ref().unwrap_or(&book.own);
    let srd: Vec<_> = srd.entries().adversaries.par_iter().map(measure).collect();

    let mut own: Vec<_> = chosen.par_iter().copied().map(measure).collect();
    own.iter_mut().for_each(|one| rank(one, &srd));
    (own, srd)
}

fn rank<'a>(own: &mut Measure<'a>, srd: &[Measure<'a>]) {
    let dread = |one: &Measure<'_>| one.threat.dread_per_round.map(steps);
    let above = srd.iter().filter(|other| dread(other) > dread(own)).count();
    own.standing.dread_rank = dread(own).map(|_| above + 1);

    let Some(danger) = own.standing.fight.as_ref().map(Bout::danger) else {
        return;
    };
    let others = srd.iter().filter(|other| other.id != own.id);
    let mut others: Vec<_> = others
        .filter_map(|other| Some((other, other.standing.fight.as_ref()?)))
        .collect();
    let above = others.iter().filter(|(_, fight)| fight.danger() > danger);
    own.standing.srd_rank = Some(above.count() + 1);

    others.sort_by_key(|(_, fight)| {
        let (cost, Reverse(rounds)) = fight.danger();
        (cost.abs_diff(danger.0), rounds.abs_diff(danger.1.0))
    });
    let nearest = others.iter().take(3).map(|(other, fight)| Neighbour {
        id: other.id,
        name: other.name,
        dread_per_round: other.threat.dread_per_round.unwrap_or(0.0),
        courage_lost_share: fight.forecast.courage_lost_share,
    });
    own.standing.nearest = nearest.collect();
}
