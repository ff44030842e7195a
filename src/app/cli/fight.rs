mod subject;
mod text;

use std::io;
use std::path::PathBuf;

use serde::Serialize;

use super::chart::write_chart;
use super::pack::{PackOptions, ResultFormat};
use super::party::{self, PartyOptions};
use super::rolling::{Seed, too_much, up_to};
use super::{Outcome, Status, console, refusal};
use crate::base::words::or_list;
use crate::game::model::adversary::Size;
use crate::game::value::id::Id;
use crate::game::value::keyword::Keyword;
use crate::play::fight::forecast::Trial;
use crate::play::fight::log::{self, Log};
use crate::play::fight::page;
use crate::play::fight::party::{Party, Rulings, read_count, read_pcs};
use crate::play::fight::rating::{Gaps, Layout, Rating, Report, rate_all};
use crate::play::fight::roster::Roster;
use crate::play::fight::setting::Setting;
use crate::play::fight::{MOST_FIGHTS, MOST_FIGHTS_IN_ALL, Unplayable, WORK, telling};
use subject::Subject;

const RUNS_FOR_ONE: u32 = 10_000;
const RUNS_FOR_EACH: u32 = 2_000;

/// Learn whether a fight is fair, by playing it thousands of times
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  eemc fight \"Troll (L3-B), Bandits (4xL1-G)\"       Against four plain PCs
  eemc fight \"Troll (L3-B)\" --party \"Nettle, Bram\" --log
  eemc fight \"Fen Dangers\"                          Each row of a table, or area of a location
  eemc fight Troll --html troll.html                At every Level and Class")]
pub struct Fight {
    /// Adversaries with level tags; a table or a location; or one adversary without a tag
    #[arg(value_name = "WHOM", required = true)]
    whom: Vec<String>,
    /// How often to play each fight [default: 10000 for one, 2000 for each of several]
    #[arg(long, value_name = "N", value_parser = up_to(MOST_FIGHTS))]
    runs: Option<u32>,
    /// Tell one fight blow by blow
    #[arg(long)]
    log: bool,
    /// For an adversary without a tag: how many of it there are [default: 1]
    #[arg(long, value_name = "N", value_parser = read_count)]
    count: Option<i32>,
    /// Also draw the result in this file
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    options: PackOptions,
    /// Characters of the pack, in place of PCs that are all alike
    #[arg(long, value_name = "NAME,...", help_heading = "The party")]
    #[arg(conflicts_with_all = ["pcs", "courage", "attack", "defense", "block", "dread"])]
    party: Option<String>,
    #[command(flatten)]
    alike: PartyOptions,
    #[command(flatten)]
    rulings: RulingOptions,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Rulings")]
struct RulingOptions {
    /// A PC spends their Action to wake a Defeated ally
    #[arg(long)]
    wake: bool,
    /// Roll each adversary's Courage, in place of the average
    #[arg(long)]
    rolled_courage: bool,
    /// This many PCs, from the first, make ranged Attacks
    #[arg(long, value_name = "N", value_parser = read_pcs)]
    ranged: Option<usize>,
    /// The PCs' weapons are bladed
    #[arg(long)]
    bladed: bool,
    /// The size of each adversary that can have it, for an ability that needs one
    #[arg(long, value_parser = size)]
    size: Option<Size>,
    /// Let abilities do nothing but set stats
    #[arg(long)]
    no_abilities: bool,
}

fn size(typed: &str) -> Result<Size, String> {
    Size::parse(typed).ok_or_else(|| format!("give {}", or_list(Size::all())))
}

impl Fight {
    pub fn run(self) -> Outcome {
        let Some(analysis) = self.options.load()? else {
            return Ok(Status::Faults);
        };
        let subject = subject::read(&self.whom.join(" "), self.count.unwrap_or(1), &analysis)?;
        self.check_suits(&subject)?;
        let party = match &self.party {
            Some(names) => party::named(names, &analysis)?,
            None => self.alike.party(),
        };
        let setting = Setting {
            book: &analysis.book,
            party: &party,
            rulings: self.rulings.chosen(),
        };

        let trial = self.trial(&subject)?;
        let mut log = None;
        if subject.layout == Layout::One {
            let roster = Roster::new(&subject.encounters[0].bands, setting).map_err(refused)?;
            log = self
                .log
                .then(|| log::tell(&roster, trial.seed).map_err(refused))
                .transpose()?;
        }
        let ratings = rate_all(&subject.encounters, setting, trial).map_err(refused)?;
        let report = Report {
            title: match (subject.entry, self.count) {
                (Some(entry), None | Some(1)) => entry.name().into(),
                (Some(entry), Some(count)) => format!("{count} × {}", entry.name()),
                (None, _) => telling::foes(&ratings[0].adversaries),
            },
            layout: subject.layout,
            ratings,
            setting,
            runs: trial.runs,
        };

        if let Some(path) = &self.html {
            write_chart(path, &page::page(&report), page::MARK, "a page of fights")?;
        }
        match self.options.format {
            ResultFormat::Json => console::print_json(&Json::new(&subject, &report, trial, log)),
            ResultFormat::Text => {
                let text = text::report(&report, log.as_ref(), console::output_style());
                self.seed.print(trial.seed, &text)
            }
        }
    }

    fn check_suits(&self, subject: &Subject<'_>) -> io::Result<()> {
        if self.log && subject.layout != Layout::One {
            return Err(refusal(
                "--log tells one fight, so give its adversaries with their level tags, as in \
                 \"Troll (L3-B)\".",
            ));
        }
        if self.count.is_some() && subject.layout != Layout::Grid {
            return Err(refusal(
                "--count is for an adversary without a level tag. A tag has a count of its own, \
                 as in \"Bandits (4xL1-G)\".",
            ));
        }
        Ok(())
    }

    fn trial(&self, subject: &Subject<'_>) -> io::Result<Trial> {
        let most_each = MOST_FIGHTS_IN_ALL / subject.encounters.len() as u32;
        let runs = self.runs.unwrap_or(match subject.layout {
            Layout::One => RUNS_FOR_ONE,
            Layout::List | Layout::Grid => RUNS_FOR_EACH.min(most_each).max(1),
        });
        if runs > most_each {
            return Err(too_much("--runs"));
        }
        Ok(Trial {
            seed: self.seed.choose(),
            runs,
            work: WORK,
        })
    }
}

impl RulingOptions {
    fn chosen(&self) -> Rulings {
        Rulings {
            wake: self.wake,
            rolled_courage: self.rolled_courage,
            ranged: self.ranged.unwrap_or(0),
            bladed: self.bladed,
            size: self.size,
            no_abilities: self.no_abilities,
        }
    }
}

fn refused(reason: Unplayable) -> io::Error {
    match reason {
        Unplayable::Because(reason) => refusal(reason),
        Unplayable::TooMuch => too_much("--runs, or fewer adversaries"),
    }
}

#[derive(Serialize)]
struct Json<'a> {
    seed: u64,
    runs: u32,
    party: &'a Party,
    rulings: Rulings,
    #[serde(flatten)]
    results: Results<'a>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Results<'a> {
    One {
        #[serde(flatten)]
        rating: &'a Rating,
        summary: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        log: Option<Log>,
    },
    Several {
        id: &'a Id,
        name: &'a str,
        fights: &'a [Rating],
        #[serde(flatten)]
        gaps: Gaps,
    },
}

impl<'a> Json<'a> {
    fn new(subject: &Subject<'a>, report: &'a Report<'_>, trial: Trial, log: Option<Log>) -> Self {
        let ratings = &report.ratings;
        let results = match subject.entry {
            None => Results::One {
                rating: &ratings[0],
                summary: ratings[0].forecast.as_ref().map(telling::summary),
                log,
            },
            Some(entry) => Results::Several {
                id: entry.id(),
                name: entry.name(),
                fights: ratings,
                gaps: Gaps::of_all(ratings),
            },
        };
        Json {
            seed: trial.seed,
            runs: trial.runs,
            party: report.setting.party,
            rulings: report.setting.rulings,
            results,
        }
    }
}
