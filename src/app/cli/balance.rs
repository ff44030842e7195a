use std::path::PathBuf;

use serde_json::json;

use super::chart::write_chart;
use super::pack::{self, PackOptions, ResultFormat};
use super::party::PartyOptions;
use super::rolling::up_to;
use super::{Outcome, Status, console};
use crate::base::words::printable;
use crate::game::model::adversary::Adversary;
use crate::game::value::id::Kind;
use crate::play::balance::{BalanceMeter, Measure};
use crate::play::fight::WORK;
use crate::play::fight::forecast::Trial;
use crate::play::fight::party::Rulings;
use crate::play::fight::setting::Setting;
use crate::play::{MOST_TIMES, chart, ranking, telling};
use crate::publish::render::terminal::Style;

/// The ranking is the same each time.
const SEED: u64 = 1;

/// Measure adversaries against a party, and rank them among the SRD's
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  eemc balance                              Every adversary of the pack
  eemc balance Troll --defense -1 --block 1
  eemc balance --html balance.html          A chart of them among the SRD's")]
pub struct Balance {
    /// One adversary [default: all of the pack's]
    name: Option<String>,
    /// How many fights to rank each by
    #[arg(long, value_name = "N", default_value = "1000", value_parser = up_to(MOST_TIMES))]
    runs: u32,
    /// Also write a chart to this file
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    options: PackOptions,
    #[command(flatten)]
    party: PartyOptions,
}

impl Balance {
    pub fn run(self) -> Outcome {
        let Some(analysis) = self.options.load()? else {
            return Ok(Status::Faults);
        };
        let book = &analysis.book;
        let chosen: Vec<&Adversary> = match &self.name {
            Some(name) => pack::find(&analysis, name, &[Kind::Adversary], "adversary")?
                .as_adversary()
                .into_iter()
                .collect(),
            None => book.own.entries().adversaries.iter().collect(),
        };

        let (pc, party) = (self.party.pc(), self.party.party());
        let setting = Setting {
            book,
            party: &party,
            rulings: Rulings::default(),
        };
        let trial = Trial {
            seed: SEED,
            runs: self.runs,
            work: WORK,
        };
        let meter = BalanceMeter::new(&pc, self.party.pcs);
        let (measures, mut srd) = ranking::measure_all(&chosen, &meter, setting, trial);
        let srd_count = srd.len();
        let mut assumptions = telling::assumptions(&party);
        assumptions.push(telling::ranking(self.runs));

        if let Some(path) = &self.html {
            srd.retain(|other| measures.iter().all(|own| own.id != other.id));
            let page = chart::page(&book.data().pack, assumptions.clone(), &measures, &srd);
            write_chart(path, &page, chart::MARK, "a balance chart")?;
        }
        if self.options.format == ResultFormat::Json {
            return console::print_json(&json!({
                "pc": pc,
                "pcs": self.party.pcs,
                "runs": self.runs,
                "note": telling::CAVEAT,
                "adversaries": measures,
            }));
        }

        if measures.is_empty() {
            assumptions.push(format!("{} has no adversaries.", book.data().pack.name));
        }
        let style = console::output_style();
        let mut out: String = assumptions
            .iter()
            .map(|line| style.wrapped("", line))
            .collect();
        out.extend(measures.iter().map(|one| describe(one, srd_count, style)));
        console::print(&out)
    }
}

fn describe(measure: &Measure<'_>, srd_count: usize, style: Style) -> String {
    let mut lines = telling::findings(measure);
    lines.extend(telling::standing(measure, srd_count));

    let mut out = format!("\n{}\n", style.title(&printable(measure.name)));
    out.extend(lines.iter().map(|line| style.wrapped("  ", line)));
    out + &attacks_grid(&telling::attacks_grid(measure), style)
}

/// Ten Levels at a time.
fn attacks_grid(grid: &[Vec<String>], style: Style) -> String {
    let mut out = String::new();
    for start in (1..grid.first().map_or(0, Vec::len)).step_by(10) {
        for (at, row) in grid.iter().enumerate() {
            let cells = row.iter().skip(start).take(10);
            let cells: String = cells.map(|cell| format!(" {cell:>5}")).collect();
            let line = format!("  {:<17}{cells}", row[0]);
            out += &if at == 0 { style.bold(&line) } else { line };
            out.push('\n');
        }
    }
    out
}
