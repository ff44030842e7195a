//! Many fights at once: the rows of a table, the areas of a location, or each Level and Class.

use std::collections::BTreeSet;

use rayon::prelude::*;
use serde::Serialize;

use super::Unplayable;
use super::forecast::{Forecast, Trial};
use super::roster::{Band, Omission, Roster};
use super::setting::Setting;
use crate::game::model::adversary::Adversary;
use crate::game::value::dice::Dice;
use crate::game::value::id::Id;
use crate::game::value::keyword::AdversaryClass;

/// All that the terminal or a page is told.
pub struct Report<'a> {
    pub title: String,
    pub layout: Layout,
    pub ratings: Vec<Rating>,
    pub setting: Setting<'a>,
    pub runs: u32,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    One,
    /// A table's rows, or a location's areas.
    List,
    /// One adversary's Levels and Classes.
    Grid,
}

/// A fight that a book holds.
#[derive(Default)]
pub struct Encounter<'a> {
    /// A row's roll, or an area's key.
    pub key: Option<String>,
    pub name: Option<String>,
    pub bands: Vec<Band<'a>>,
    /// Who is left out of the fight, or may be counted twice, in sentences.
    pub notes: Vec<String>,
}

#[derive(Serialize)]
pub struct Rating {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub key: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    pub adversaries: Vec<Foes>,
    /// Absent if the fight cannot be played. A note says why.
    #[serde(flatten)]
    pub forecast: Option<Forecast>,
    pub notes: Vec<String>,
    #[serde(flatten)]
    pub gaps: Gaps,
}

/// A band, as a report gives it.
#[derive(Serialize)]
pub struct Foes {
    pub id: Id,
    pub name: String,
    pub count: Dice,
    pub level: i32,
    pub class: AdversaryClass,
}

/// The abilities that fights leave out.
#[derive(Default, Serialize)]
pub struct Gaps {
    /// Their names, be they left out in whole or in part.
    pub not_modelled: Vec<String>,
    pub omissions: Vec<Omission>,
}

impl<'a> Encounter<'a> {
    /// One for each Level and Class, by Level first.
    pub fn of_grid(adversary: &'a Adversary, count: i32) -> Vec<Encounter<'a>> {
        let cells = adversary.courage.iter().map(|cell| Encounter {
            bands: vec![Band {
                adversary,
                count: Dice::flat(count),
                level: cell.level,
                class: cell.class,
            }],
            ..Encounter::default()
        });
        cells.collect()
    }

    /// The one error is too much work.
    pub fn rate(&self, setting: Setting<'_>, trial: Trial) -> Result<Rating, Unplayable> {
        let foes = |band: &Band<'_>| Foes {
            id: band.adversary.head.id.clone(),
            name: band.adversary.head.name.clone(),
            count: band.count.clone(),
            level: band.level,
            class: band.class,
        };
        let mut rating = Rating {
            key: self.key.clone(),
            name: self.name.clone(),
            adversaries: self.bands.iter().map(foes).collect(),
            forecast: None,
            notes: self.notes.clone(),
            gaps: Gaps::default(),
        };
        if self.bands.is_empty() {
            return Ok(rating);
        }

        match Roster::new(&self.bands, setting) {
            Ok(roster) => {
                rating.forecast = Some(Forecast::of(&roster, trial)?);
                rating.gaps = Gaps::new(&roster.omissions);
            }
            Err(Unplayable::Because(reason)) => rating.notes.push(reason),
            Err(too_much) => return Err(too_much),
        }
        Ok(rating)
    }
}

/// They share the trial's work. Each has its seed, so it comes out as it would alone.
pub fn rate_all(
    encounters: &[Encounter<'_>],
    setting: Setting<'_>,
    trial: Trial,
) -> Result<Vec<Rating>, Unplayable> {
    let work = trial.work / encounters.len().max(1) as u64;
    let rate = |encounter: &Encounter<'_>| encounter.rate(setting, Trial { work, ..trial });
    encounters.par_iter().map(rate).collect()
}

impl Gaps {
    pub fn new<'a>(all: impl IntoIterator<Item = &'a Omission>) -> Gaps {
        let (mut seen, mut names) = (BTreeSet::new(), BTreeSet::new());
        let mut gaps = Gaps::default();
        for omission in all {
            if seen.insert(omission) {
                gaps.omissions.push(omission.clone());
            }
            if names.insert(&omission.ability) {
                gaps.not_modelled.push(omission.ability.clone());
            }
        }
        gaps
    }

    pub fn of_all(ratings: &[Rating]) -> Gaps {
        Gaps::new(ratings.iter().flat_map(|rating| &rating.gaps.omissions))
    }
}

/// The ratings of [`Encounter::of_grid`], laid out.
pub struct Grid<'a> {
    pub levels: Vec<i32>,
    /// Each has a rating for each Level.
    pub classes: Vec<(AdversaryClass, Vec<&'a Rating>)>,
}

impl<'a> Grid<'a> {
    pub fn new(ratings: &'a [Rating]) -> Grid<'a> {
        let (mut levels, mut classes) = (Vec::new(), Vec::<(_, Vec<_>)>::new());
        for rating in ratings {
            let Foes { level, class, .. } = rating.adversaries[0];
            if levels.last() != Some(&level) {
                levels.push(level);
            }
            match classes.iter_mut().find(|known| known.0 == class) {
                Some((_, cells)) => cells.push(rating),
                None => classes.push((class, vec![rating])),
            }
        }
        Grid { levels, classes }
    }
}
