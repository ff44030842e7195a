use std::io;
use std::path::{Path, PathBuf};

use serde_json::json;

use super::pack::{self, PackOptions, ResultFormat};
use super::roll::subject::modifier;
use super::{Outcome, Status, console, refusal};
use crate::app::disk::{self, Disk};
use crate::base::files::Files;
use crate::base::limits;
use crate::base::words::printable;
use crate::game::model::adversary::Adversary;
use crate::game::value::dice::Dice;
use crate::game::value::id::Kind;
use crate::game::value::keyword::{AdversaryClass, Keyword};
use crate::play::balance::{BalanceMeter, Measure, Pc, Toughness, srd_adversaries};
use crate::play::{chart, telling};
use crate::publish::render::terminal::Style;

/// Measure adversaries against a PC, and against the SRD's
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  eemc balance                              Every adversary of the pack
  eemc balance Troll --defense -1 --block 1
  eemc balance --html balance.html          A chart of them among the SRD's")]
pub struct Balance {
    /// One adversary [default: all of the pack's]
    name: Option<String>,
    /// The PC's Defense. Lower is harder to Hit
    #[arg(long, value_name = "N", default_value = "0")]
    #[arg(allow_negative_numbers = true, value_parser = modifier)]
    defense: i32,
    /// The PC's Block
    #[arg(long, value_name = "N", default_value = "0")]
    #[arg(allow_negative_numbers = true, value_parser = block)]
    block: i32,
    /// The PC's Attack
    #[arg(long, value_name = "N", default_value = "0")]
    #[arg(allow_negative_numbers = true, value_parser = modifier)]
    attack: i32,
    /// The PC's Dread
    #[arg(long, value_name = "DICE", default_value = "1d6", value_parser = dread)]
    dread: Dice,
    /// Also write a chart to this file
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    options: PackOptions,
}

fn block(typed: &str) -> Result<i32, String> {
    modifier(typed).and_then(|block| {
        if block < 0 {
            Err("Block is never below 0".into())
        } else {
            Ok(block)
        }
    })
}

fn dread(typed: &str) -> Result<Dice, &'static str> {
    Dice::parse(typed)
        .ok()
        .filter(|dice| dice.ways().is_some())
        .ok_or("give a few dice, such as 1d8 or 2d6+1")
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
        let pc = Pc {
            attack: self.attack,
            defense: self.defense,
            block: self.block,
            dread: self.dread,
        };
        let meter = BalanceMeter::new(&pc, book);
        let measures: Vec<Measure<'_>> = chosen
            .into_iter()
            .map(|adversary| meter.measure(adversary))
            .collect();
        if let Some(path) = &self.html {
            let others = srd_adversaries(book)
                .iter()
                .filter(|other| measures.iter().all(|own| *own.id != other.head.id));
            let others: Vec<_> = others.map(|other| meter.measure(other)).collect();
            write_chart(
                path,
                &chart::page(&book.data().pack, &pc, &measures, &others),
            )?;
        }
        if self.options.format == ResultFormat::Json {
            return console::print_json(
                &json!({ "pc": pc, "note": telling::CAVEAT, "adversaries": measures }),
            );
        }
        let style = console::output_style();
        let mut out = String::new();
        for line in telling::assumptions(&pc) {
            out += &style.wrapped("", &line);
        }
        if measures.is_empty() {
            out += &style.wrapped(
                "",
                &format!("{} has no adversaries.", book.data().pack.name),
            );
        }
        out.extend(
            measures
                .iter()
                .map(|measure| describe(measure, meter.srd.len(), style)),
        );
        console::print(&out)
    }
}

/// Replaces an earlier chart, but no other file.
fn write_chart(typed: &Path, page: &str) -> io::Result<()> {
    let path = disk::absolute(typed)?;
    let is_chart =
        |bytes: Vec<u8>| bytes.is_empty() || String::from_utf8_lossy(&bytes).contains(chart::MARK);
    if Disk.read(&path, limits::PAGE_BYTES).is_ok_and(is_chart) {
        disk::replace_typed(&path, page.as_bytes())?;
    } else if path.exists() {
        return Err(refusal(format!(
            "{} is not a balance chart, and was left as it is. Choose another name.",
            typed.display()
        )));
    } else {
        disk::create_typed(&path, page.as_bytes())?;
    }
    console::say(&format!("Wrote {}", console::shown(&path)));
    Ok(())
}

fn describe(measure: &Measure<'_>, srd_count: usize, style: Style) -> String {
    let lines = telling::findings(measure, srd_count);
    let lines: String = lines.iter().map(|line| style.wrapped("  ", line)).collect();
    format!(
        "\n{}\n{lines}{}",
        style.title(&printable(measure.name)),
        hits_grid(measure, style)
    )
}

fn hits_grid(measure: &Measure<'_>, style: Style) -> String {
    let levels: Vec<&[Toughness]> = measure
        .hits_to_defeat
        .chunk_by(|a, b| a.level == b.level)
        .collect();
    let mut out = String::new();
    for levels in levels.chunks(10) {
        let heads: String = levels
            .iter()
            .map(|level| format!(" {:>5}", format!("L{}", level[0].level)))
            .collect();
        out += &(style.bold(&format!("  Hits to Defeat{heads}")) + "\n");
        for class in AdversaryClass::all() {
            let cells: Vec<&Toughness> = levels
                .iter()
                .copied()
                .flatten()
                .filter(|cell| cell.class == class)
                .collect();
            let Some(first) = cells.first() else { continue };
            let hits = |cell: &&Toughness| format!(" {:>5}", telling::hits(cell));
            let own = first
                .dread_per_round
                .filter(|own| Some(*own) != measure.dread_per_round);
            let own = own
                .map(|own| format!("   {own:.2} Dread per round"))
                .unwrap_or_default();
            out += &format!(
                "  {:<14}{}{own}\n",
                class.word(),
                cells.iter().map(hits).collect::<String>()
            );
        }
    }
    out
}
