use serde::Serialize;
use serde_json::json;

use super::pack::ResultFormat;
use super::roll::subject::{RollSubject, SubjectOptions};
use super::{Outcome, Status, console, refusal};
use crate::base::words::{joined, percent, printable, shortened};
use crate::game::prose::rich::Rich;
use crate::play::odds::Ways;
use crate::play::roller::Terms;
use crate::play::telling;
use crate::publish::render::terminal::Style;

/// Print the exact chance of each row of a table, or of each total of some dice
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  eemc odds \"Travel Check\" --modifier 2
  eemc odds Troll/Heckle --disadvantage
  eemc odds 2d6 --format json")]
pub struct Odds {
    #[command(flatten)]
    subject: SubjectOptions,
}

#[derive(Default, Serialize)]
struct Line {
    roll: String,
    min: i32,
    max: i32,
    name: Option<String>,
    text: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    cells: Vec<String>,
    chance: f64,
}

#[derive(Serialize)]
struct Report<'a> {
    name: &'a str,
    die: String,
    #[serde(flatten)]
    terms: Terms,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    columns: Vec<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    roll_each: bool,
    rows: Vec<Line>,
    /// Above 0 only where `table-gap` is allowed.
    no_row_chance: f64,
}

impl Odds {
    pub fn run(self) -> Outcome {
        let Some(subject) = self.subject.load()? else {
            return Ok(Status::Faults);
        };
        let rolls = &subject.rolls;
        let ways = Ways::new(&rolls.die, subject.terms).ok_or_else(|| {
            refusal(format!(
                "{} falls in more than 2^53 ways, the limit for exact odds; 20d6 is within it.",
                rolls.die
            ))
        })?;
        let (rows, no_row_chance) = if subject.book.is_some() {
            let (chances, none) = ways.of_rows(rolls);
            let lines = rolls.rows.iter().zip(chances).map(|(row, chance)| {
                let (name, text) = (telling::row_title(row), row.text.to_plain());
                Line {
                    roll: rolls.label(row),
                    min: row.min,
                    max: row.max,
                    name,
                    text,
                    cells: row.cells.iter().map(Rich::to_plain).collect(),
                    chance,
                }
            });
            (lines.collect(), none)
        } else {
            let lines = ways.by_total.iter().map(|(&total, count)| Line {
                roll: total.to_string(),
                min: total,
                max: total,
                chance: ways.chance(*count),
                ..Line::default()
            });
            (lines.collect(), 0.0)
        };
        let report = Report {
            name: &subject.name,
            die: rolls.die.short(),
            terms: subject.terms,
            columns: rolls.columns.clone(),
            roll_each: rolls.roll_each,
            rows,
            no_row_chance,
        };
        match self.subject.options.format {
            ResultFormat::Json => console::print_json(&json!(report)),
            ResultFormat::Text => console::print(&bars(report, &subject, console::output_style())),
        }
    }
}

/// The likeliest row gets the full width.
fn bars(mut report: Report<'_>, subject: &RollSubject, style: Style) -> String {
    let terms = telling::terms(&report.die, report.terms);
    let title = if subject.book.is_some() {
        format!("{} ({terms})", report.name)
    } else {
        terms
    };
    let mut out = style.title(&printable(&title)) + "\n";
    out.extend(subject.notes.iter().map(|note| style.wrapped("", note)));
    if subject.rolls.picks > 1 {
        out += &format!(
            "The chances are for each of its {} rolls.\n",
            subject.rolls.picks
        );
    }
    if !report.columns.is_empty() {
        let titles = joined(&report.columns, " · ");
        let note = match report.roll_each {
            true => format!("Each column is rolled apart, with these chances: {titles}"),
            false => format!("Columns: {titles}"),
        };
        out += &style.wrapped("", &note);
    }
    if report.no_row_chance > 0.0 {
        report.rows.push(Line {
            text: "No row".into(),
            chance: report.no_row_chance,
            ..Line::default()
        });
    }
    let most = report
        .rows
        .iter()
        .map(|line| line.chance)
        .fold(0.0, f64::max);
    let (rolls, full) = (
        report
            .rows
            .iter()
            .map(|line| line.roll.chars().count())
            .max()
            .unwrap_or(0),
        style.width / 5,
    );
    for line in &report.rows {
        let bar = "█".repeat(
            ((line.chance / most * full as f64).round() as usize).max((line.chance > 0.0).into()),
        );
        let cells = Some(joined(&line.cells, " · ")).filter(|_| !line.cells.is_empty());
        let label = shortened(
            line.name.as_ref().or(cells.as_ref()).unwrap_or(&line.text),
            style.width.saturating_sub(rolls + full + 15),
        );
        let text = format!(
            "  {:>rolls$}  {:>6}  {bar:<full$}  {}",
            line.roll,
            percent(line.chance),
            printable(&label)
        );
        out += &format!("{}\n", text.trim_end());
    }
    out
}
