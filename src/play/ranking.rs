//! Measures adversaries, and ranks them among the SRD's.

use std::cmp::Reverse;

use rayon::prelude::*;

use super::balance::{BalanceMeter, Measure};
use super::fight::forecast::Trial;
use super::fight::setting::Setting;
use super::standing::{Bout, Neighbour, steps};
use crate::game::model::adversary::Adversary;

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
