//! What many journeys have in common.

use serde::Serialize;

use super::guide::Guide;
use super::journey::Plan;
use super::roller::{Roller, TooMuch};
use crate::game::model::table::EncounterType;

#[derive(Serialize)]
pub struct Survey {
    pub runs: u32,
    /// Perilous and Dangerous Encounters and Wandering Intruders, but not Discoveries.
    pub encounters_per_day: f64,
    pub perilous_per_day: f64,
    pub dangerous_per_day: f64,
    pub intruders_per_day: f64,
    pub discoveries_per_day: f64,
    /// Hexes gained, so less those lost by straying.
    pub hexes_per_day: f64,
    /// For each PC, from the road alone.
    pub dread_per_day: f64,
    /// Of the Turns on the move.
    pub uneventful_share: f64,
    /// Null if no journey crossed the region.
    pub days_to_cross: Option<Crossings>,
}

#[derive(Serialize)]
pub struct Crossings {
    /// The share of journeys that got across. The other figures are of those.
    pub share: f64,
    pub mean: f64,
    pub min: u32,
    pub median: u32,
    pub max: u32,
}

pub fn survey(plan: &Plan<'_>, runs: u32, roller: Roller) -> Result<Survey, TooMuch> {
    let mut guide = Guide::new(plan, roller, false);
    let (mut days, mut turns, mut quiet, mut hexes, mut dread) = (0.0, 0.0, 0.0, 0.0, 0.0);
    let (mut met, mut crossings) = ([0.0; 4], Vec::new());
    for _ in 0..runs {
        let journey = guide.journey()?;
        let moves = || journey.days.iter().flat_map(|day| &day.turns);
        let camps = journey.days.iter().filter_map(|day| day.camp.as_ref());
        for encounter in moves()
            .flat_map(|turn| &turn.encounters)
            .chain(camps.flat_map(|camp| &camp.encounters))
        {
            met[encounter.r#type as usize] += 1.0;
        }
        for turn in moves() {
            turns += 1.0;
            quiet += f64::from(turn.uneventful);
            dread += turn
                .push
                .iter()
                .chain(&turn.tolls)
                .map(|toll| f64::from(toll.dread))
                .sum::<f64>();
        }
        days += journey.days.len() as f64;
        hexes += moves().next_back().map_or(0.0, |turn| turn.progress.into());
        crossings.extend(journey.crossed_on_day);
    }
    crossings.sort_unstable();
    let per_day = |sort: EncounterType| met[sort as usize] / days;
    Ok(Survey {
        runs,
        encounters_per_day: (met.iter().sum::<f64>() - met[EncounterType::Discovery as usize])
            / days,
        perilous_per_day: per_day(EncounterType::Perilous),
        dangerous_per_day: per_day(EncounterType::Dangerous),
        intruders_per_day: per_day(EncounterType::Intruder),
        discoveries_per_day: per_day(EncounterType::Discovery),
        hexes_per_day: hexes / days,
        dread_per_day: dread / days / plan.party.len() as f64,
        uneventful_share: quiet / turns,
        days_to_cross: crossings
            .first()
            .zip(crossings.last())
            .map(|(min, max)| Crossings {
                share: crossings.len() as f64 / f64::from(runs),
                mean: f64::from(crossings.iter().sum::<u32>()) / crossings.len() as f64,
                min: *min,
                median: crossings[crossings.len() / 2],
                max: *max,
            }),
    })
}
