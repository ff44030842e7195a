mod prose_tables;
pub mod subject;
pub mod text;

use serde_json::json;

use super::pack::ResultFormat;
use super::rolling::{Seed, too_much, up_to};
use super::{Outcome, Status, console};
use crate::base::words::joined;
use crate::play::chain::Chain;
use crate::play::roller::{Roller, TooMuch};
use crate::play::{MOST_TIMES, WORK_PRINTED, telling};
use subject::SubjectOptions;
use text::Detail;

/// Roll on a table, with all that it leads to, or roll dice
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  eemc roll \"Fen Dangers\"                   With counts, Courage and stats
  eemc roll \"Travel Check\" --modifier 2 --disadvantage
  eemc roll Troll/Heckle                    An ability's table
  eemc roll 2d6+1 --times 5 --seed 7        The same five every time")]
pub struct Roll {
    #[command(flatten)]
    subject: SubjectOptions,
    /// How often to roll
    #[arg(long, value_name = "N", default_value = "1", value_parser = up_to(MOST_TIMES))]
    times: u32,
    #[command(flatten)]
    seed: Seed,
}

impl Roll {
    pub fn run(self) -> Outcome {
        let Some(subject) = self.subject.load()? else {
            return Ok(Status::Faults);
        };
        let (seed, book) = (self.seed.choose(), subject.book.as_ref());
        let roller = &mut Roller::new(seed, WORK_PRINTED);
        let roll = |_| {
            let chain = Chain::roll(subject.rollable(), subject.terms, book, roller)?;
            if let Some(book) = book {
                chain.roll_adversaries(book, roller)
            } else {
                Ok(chain)
            }
        };
        let results: Vec<Chain<'_>> = (0..self.times)
            .map(roll)
            .collect::<Result<_, _>>()
            .map_err(|TooMuch| too_much("--times"))?;
        if self.subject.options.format == ResultFormat::Json {
            return console::print_json(&json!({ "seed": seed, "results": results }));
        }
        let style = console::output_style();
        let detail = if self.times == 1 {
            Detail::AbilityTexts
        } else {
            Detail::AbilityNames
        };
        let mut out: String = subject
            .notes
            .iter()
            .map(|note| style.wrapped("", note))
            .collect();
        if book.is_some() {
            out += &joined(
                results
                    .iter()
                    .map(|chain| text::chain(chain, 0, detail, style)),
                "\n",
            );
        } else {
            out.extend(
                results
                    .iter()
                    .flat_map(|chain| &chain.rolls)
                    .map(|step| telling::throw(&step.throw) + "\n"),
            );
        }
        self.seed.print(seed, &out)
    }
}
