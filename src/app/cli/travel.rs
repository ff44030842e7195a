mod party;
mod route;
mod text;

use std::io;
use std::path::Path;

use serde_json::json;

use super::pack::{self, PackOptions, ResultFormat};
use super::rolling::{Seed, too_much, up_to};
use super::{Outcome, Status, console, refusal};
use crate::app::disk::Disk;
use crate::base::diagnostic::spelling::{did_you_mean, nearest};
use crate::base::words::{counted, or_list, quoted};
use crate::compile::pipeline::{Analysis, compile};
use crate::compile::resolve::scope::Lookup;
use crate::game::model::Entry;
use crate::game::model::travel::{Activity, Procedure, Region};
use crate::game::value::id::{Id, Kind, name_key};
use crate::play::guide::Guide;
use crate::play::journey::Plan;
use crate::play::roller::{Roller, TooMuch};
use crate::play::route::Route;
use crate::play::survey::survey;
use crate::play::{MOST_DAYS, MOST_RUNS, MOST_SURVEYED_DAYS, WORK_COUNTED, WORK_PRINTED};
use party::Party;

/// For a region that does not say how far it is across.
const USUAL_DAYS: u32 = 3;

/// Play a journey through a region or across a map, or learn what many are like
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  eemc travel \"The Open Fen\"                      A log of one crossing
  eemc travel \"The Open Fen\" --runs 1000          What a crossing is like
  eemc travel \"The Fen\" --from 0101 --to 0402    Hex by hex across a map
  eemc travel \"The Open Fen\" --party \"Scout:+2,Cook:-1\" --turns 3 --days 5
  eemc travel \"The Open Fen\" --procedure ../shadowdark-travel --camp \"Keep Watch\"")]
pub struct Travel {
    /// The region's name or id, or with --from and --to the hex map's
    region: String,
    /// The hex to start in: its number, such as 0101, or its name
    #[arg(long, value_name = "HEX", requires = "to")]
    from: Option<String>,
    /// A hex to pass through on the way. Give it again for each
    #[arg(long, value_name = "HEX", requires = "from")]
    via: Vec<String>,
    /// The hex to reach
    #[arg(long, value_name = "HEX", requires = "from")]
    to: Option<String>,
    /// Travel for this many days [default: until the region is crossed]
    #[arg(long, value_name = "N", value_parser = up_to(MOST_DAYS))]
    days: Option<u32>,
    /// Sum up this many journeys, in place of one log
    #[arg(long, value_name = "N", value_parser = up_to(MOST_RUNS))]
    runs: Option<u32>,
    /// Another procedure: its name, or the folder of a pack that has one [default: the region's]
    #[arg(long, value_name = "NAME|PATH")]
    procedure: Option<String>,
    /// Each PC as a character's name, or as NAME:MODIFIER for the Travel Check, with another
    /// :MODIFIER for pushing on at night
    #[arg(long, value_name = "PC,...", default_value = "0,0,0,0")]
    #[arg(allow_hyphen_values = true, value_parser = Party::parse)]
    party: Party,
    /// The Turns of each day spent on the move [default: those of daylight]
    #[arg(long, value_name = "N")]
    turns: Option<u32>,
    /// A camp activity that one PC takes on each night, such as "Keep Watch"
    #[arg(long, value_name = "ACTIVITY")]
    camp: Option<String>,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    options: PackOptions,
}

impl Travel {
    pub fn run(self) -> Outcome {
        let Some(analysis) = self.options.load()? else {
            return Ok(Status::Faults);
        };
        let route = self.route(&analysis)?;
        let open_country = route.as_ref().map(route::open_country);
        let region = match &open_country {
            Some(region) => region,
            None => match pack::find(&analysis, &self.region, &[Kind::Region], "region")? {
                Entry::Region(region) => region,
                _ => unreachable!("only regions were searched"),
            },
        };
        let other_pack;
        let (procedure_book, id) = match self.procedure.as_deref() {
            None => (&analysis.book, &region.procedure),
            Some(typed) if is_path(typed, &analysis) => {
                let input = pack::input(Some(Path::new(typed)))?;
                let Some(other) = pack::sound(compile(&input, &Disk)?)? else {
                    return Ok(Status::Faults);
                };
                other_pack = other;
                (&other_pack.book, only_procedure(&other_pack)?)
            }
            Some(typed) => (
                &analysis.book,
                pack::find(&analysis, typed, &[Kind::Travel], "travel procedure")?.id(),
            ),
        };
        let absent = |id: &Id| {
            refusal(format!(
                "{id} is not in this pack or its dependencies. Name its pack under [dependencies]."
            ))
        };
        let procedure = procedure_book.procedure(id).ok_or_else(|| absent(id))?;
        let check = procedure_book.table(&procedure.check);
        let check = check.ok_or_else(|| absent(&procedure.check))?;
        let plan = Plan {
            region,
            route: route.as_ref(),
            region_book: &analysis.book,
            procedure,
            procedure_book,
            check,
            party: &self.party.travellers(&analysis, procedure, check),
            turns: self.turns(procedure)?,
            days: match (region.hexes, &route) {
                (None, None) => self.days.or(Some(USUAL_DAYS)),
                _ => self.days,
            },
            duty: self
                .camp
                .as_deref()
                .map(|name| activity(name, procedure))
                .transpose()?,
        };
        let night_left = procedure.turns() - plan.turns;
        if let Some(duty) = plan.duty.filter(|duty| u32::from(duty.turns) > night_left) {
            let left = counted(night_left as usize, "Turn");
            return Err(refusal(format!(
                "--turns leaves {left} in camp, too few for {}",
                duty.name
            )));
        }
        if let Some(warning) = unknown_surroundings(region, procedure) {
            console::say(&warning);
        }
        self.play(&plan)
    }

    fn route<'a>(&self, analysis: &'a Analysis) -> io::Result<Option<Route<'a>>> {
        if self.from.is_none() {
            return Ok(None);
        }
        let Entry::HexMap(map) = pack::find(analysis, &self.region, &[Kind::HexMap], "hex map")?
        else {
            unreachable!("only maps were searched")
        };
        let stops = self.from.iter().chain(&self.via).chain(&self.to);
        let stops: Vec<&str> = stops.map(String::as_str).collect();
        route::route(map, &analysis.book, &stops).map(Some)
    }

    fn turns(&self, procedure: &Procedure) -> io::Result<u32> {
        let turns = self.turns.unwrap_or(procedure.day.turns.into());
        let most = procedure.turns();
        if !(1..=most).contains(&turns) {
            return Err(refusal(format!(
                "a day of {} has {most} Turns, so --turns is from 1 to {most}",
                procedure.head.name
            )));
        }
        Ok(turns)
    }

    fn play(&self, plan: &Plan<'_>) -> Outcome {
        let (seed, style) = (self.seed.choose(), console::output_style());
        let (result, text) = if let Some(runs) = self.runs {
            if let Some(days) = plan.days.filter(|days| days * runs > MOST_SURVEYED_DAYS) {
                return Err(refusal(format!(
                    "{runs} journeys of {days} days pass the limit of {MOST_SURVEYED_DAYS} days \
                     in all. Ask for fewer --runs or --days."
                )));
            }
            let survey = survey(plan, runs, Roller::new(seed, WORK_COUNTED))
                .map_err(|TooMuch| too_much("--runs or --days"))?;
            (json!(survey), text::survey(&survey, plan, style))
        } else {
            let journey = Guide::new(plan, Roller::new(seed, WORK_PRINTED), true)
                .journey()
                .map_err(|TooMuch| too_much("--days"))?;
            (json!(journey), text::log(&journey, plan, style))
        };
        if self.options.format == ResultFormat::Text {
            return self.seed.print(seed, &text);
        }
        let (region, procedure) = (&plan.region.head.id, &plan.procedure.head.id);
        let mut head =
            json!({ "seed": seed, "region": region, "procedure": procedure, "party": plan.party });
        if let Some(route) = plan.route
            && let Some((to, via)) = route.goals.split_last()
        {
            head["region"] = json!(route.map.region(route.from));
            head["map"] = json!(route.map.map.head.id);
            (head["from"], head["via"], head["to"]) = (json!(route.from), json!(via), json!(to));
        }
        let fields = [head, result].into_iter().flat_map(|part| match part {
            serde_json::Value::Object(fields) => fields,
            _ => unreachable!("both are structs"),
        });
        console::print_json(&fields.collect::<serde_json::Map<_, _>>())
    }
}

/// A procedure's name wins over a folder of the same name.
fn is_path(typed: &str, analysis: &Analysis) -> bool {
    typed.starts_with(['.', '/'])
        || (matches!(analysis.scope.find(typed, &[Kind::Travel]), Lookup::Missing)
            && Path::new(typed).exists())
}

/// `check` compares a region only with its own procedure, which may not be the one in use.
fn unknown_surroundings(region: &Region, procedure: &Procedure) -> Option<String> {
    if procedure.surroundings.is_empty() || procedure.surroundings_of(region).is_some() {
        return None;
    }
    let typed = region.surroundings.as_deref()?;
    let names = || {
        procedure
            .surroundings
            .iter()
            .map(|known| known.name.as_str())
    };
    Some(format!(
        "warning: {} has no surroundings called {}, so they change nothing. {}",
        procedure.head.name,
        quoted(typed),
        did_you_mean(
            nearest(typed, names()),
            &format!("Choose {}.", or_list(names()))
        )
    ))
}

fn only_procedure(pack: &Analysis) -> io::Result<&Id> {
    let name = &pack.book.data().pack.name;
    match pack.book.own.entries().travel.as_slice() {
        [procedure] => Ok(&procedure.head.id),
        [] => Err(refusal(format!("{name} has no travel procedure"))),
        several => Err(refusal(format!(
            "{name} has several procedures. Name that pack under [dependencies], and choose {}.",
            or_list(several.iter().map(|procedure| quoted(&procedure.head.name)))
        ))),
    }
}

fn activity<'a>(name: &str, procedure: &'a Procedure) -> io::Result<&'a Activity> {
    procedure
        .camp
        .iter()
        .find(|activity| name_key(&activity.name) == name_key(name))
        .ok_or_else(|| {
            let choices = or_list(procedure.camp.iter().map(|activity| &activity.name));
            let advice = if choices.is_empty() {
                choices
            } else {
                format!(" Choose {choices}.")
            };
            refusal(format!(
                "{} has no camp activity called {}.{advice}",
                procedure.head.name,
                quoted(name)
            ))
        })
}
