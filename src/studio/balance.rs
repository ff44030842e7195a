//! An adversary's figures and its grid of fights, quickly enough to follow each edit.

use super::messages::{Balance, FightCell, FightGrid, FightRow, PartyField, PartyTerms, Place};
use super::workspace::{Refusable, Workspace};
use crate::game::model::Entry;
use crate::play::balance::BalanceMeter;
use crate::play::fight::forecast::Trial;
use crate::play::fight::party::{self, Party, Pc, Rulings, USUAL_PCS};
use crate::play::fight::rating::{Encounter, Grid, Layout, Rating, rate_all};
use crate::play::fight::roster::can_fight;
use crate::play::fight::setting::Setting;
use crate::play::fight::telling as words;
use crate::play::telling;

/// The dice that one answer should throw, and the most that it may.
const USUAL_WORK: u64 = 600_000;
const MOST_WORK: u64 = 20 * USUAL_WORK;
const FEWEST_RUNS: u32 = 10;
const MOST_RUNS: u64 = 1_000;

/// With one seed, a figure moves only because of the edit.
const SEED: u64 = 1;

pub fn of(workspace: &Workspace, place: &Place, terms: &PartyTerms) -> Refusable<Option<Balance>> {
    let book = &workspace.analysis()?.book;
    let Some(adversary) = workspace.entry(place).and_then(Entry::as_adversary) else {
        return Ok(None);
    };

    let mut fields = Fields(Vec::new());
    let usual = Pc::default();
    let pcs = fields.read(("pcs", "PCs"), &terms.pcs, party::read_pcs, USUAL_PCS)?;
    let pc = Pc {
        courage: fields.read(
            ("courage", "Courage"),
            &terms.courage,
            party::read_courage,
            usual.courage,
        )?,
        attack: fields.read(
            ("attack", "Attack"),
            &terms.attack,
            party::read_modifier,
            usual.attack,
        )?,
        defense: fields.read(
            ("defense", "Defense"),
            &terms.defense,
            party::read_modifier,
            usual.defense,
        )?,
        block: fields.read(
            ("block", "Block"),
            &terms.block,
            party::read_block,
            usual.block,
        )?,
        dread: fields.read(
            ("dread", "Dread"),
            &terms.dread,
            party::read_dread,
            usual.dread,
        )?,
    };
    let count = fields.read(("count", "Adversaries"), &terms.count, party::read_count, 1)?;

    let party = Party::alike(pcs, &pc);
    let measure = BalanceMeter::new(&pc, pcs).measure(adversary);
    let mut balance = Balance {
        findings: telling::findings(&measure),
        assumptions: telling::assumptions(&party),
        grid: telling::attacks_grid(&measure),
        party: fields.0,
        fights: None,
    };

    let encounters = Encounter::of_grid(adversary, count);
    if !can_fight(adversary) || encounters.is_empty() {
        return Ok(Some(balance));
    }
    let setting = Setting {
        book,
        party: &party,
        rulings: Rulings::default(),
    };
    match rate_quickly(&encounters, setting) {
        Some((ratings, runs)) => {
            let grid = Grid::new(&ratings);
            let findings = [words::turning_points(&grid), words::caveats(&ratings)].concat();
            balance.findings.splice(0..0, findings);
            balance
                .assumptions
                .push(words::margins(&ratings, Layout::Grid, runs));
            balance.fights = Some(fights(&grid));
        }
        None => balance
            .findings
            .push("These fights are too long to play here.".into()),
    }
    Ok(Some(balance))
}

/// A few fights show how many there is time for.
fn rate_quickly(encounters: &[Encounter<'_>], setting: Setting<'_>) -> Option<(Vec<Rating>, u32)> {
    let trial = |runs| Trial {
        seed: SEED,
        runs,
        work: MOST_WORK,
    };
    let few = rate_all(encounters, setting, trial(FEWEST_RUNS)).ok()?;
    let forecasts = few.iter().filter_map(|rating| rating.forecast.as_ref());
    let work: u64 = forecasts.map(|forecast| forecast.work).sum();

    let rounds = (USUAL_WORK / work.max(1)).min(MOST_RUNS / u64::from(FEWEST_RUNS));
    let runs = rounds as u32 * FEWEST_RUNS;
    if runs <= FEWEST_RUNS {
        return Some((few, FEWEST_RUNS));
    }
    Some(match rate_all(encounters, setting, trial(runs)) {
        Ok(ratings) => (ratings, runs),
        Err(_) => (few, FEWEST_RUNS),
    })
}

fn fights(grid: &Grid<'_>) -> FightGrid {
    let cell = |rating: &&Rating| {
        let forecast = rating.forecast.as_ref()?;
        Some(FightCell {
            text: words::whole_percent(forecast.win_share),
            detail: words::summary(forecast),
            win_share: forecast.win_share,
            verdict: forecast.verdict.word().into(),
        })
    };
    let rows = grid.classes.iter().map(|(class, ratings)| FightRow {
        label: class.to_string(),
        cells: ratings.iter().map(cell).collect(),
    });

    let mut header = vec!["Party wins".to_owned()];
    header.extend(grid.levels.iter().map(|level| format!("L{level}")));
    FightGrid {
        header,
        rows: rows.collect(),
    }
}

/// The party's numbers, as they were taken.
struct Fields(Vec<PartyField>);

impl Fields {
    fn read<T: ToString>(
        &mut self,
        (key, label): (&str, &str),
        typed: &Option<String>,
        read: fn(&str) -> Result<T, String>,
        usual: T,
    ) -> Refusable<T> {
        let value = match typed.as_deref().filter(|typed| !typed.trim().is_empty()) {
            Some(typed) => read(typed).map_err(|advice| format!("For {label}, {advice}."))?,
            None => usual,
        };
        self.0.push(PartyField {
            key: key.into(),
            label: label.into(),
            value: value.to_string(),
        });
        Ok(value)
    }
}
