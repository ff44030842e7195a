//! Reports on fights, for a terminal.

use crate::base::words::printable;
use crate::play::fight::log::Log;
use crate::play::fight::rating::{Grid, Layout, Rating, Report};
use crate::play::fight::telling::{self, FIGURES};
use crate::publish::render::terminal::Style;

/// With a log, that stands in place of the figures.
pub fn report(report: &Report<'_>, log: Option<&Log>, style: Style) -> String {
    let (ratings, setting) = (&report.ratings, report.setting);
    let lines =
        |lines: &[String]| -> String { lines.iter().map(|line| style.wrapped("", line)).collect() };

    let mut out = style.title(&printable(&report.title)) + "\n";
    out += &lines(&telling::assumptions(setting.party, setting.rulings));
    out += &match (log, report.layout) {
        (Some(log), _) => blow_by_blow(log, style),
        (None, Layout::One) => ratings.iter().map(|one| in_full(one, style)).collect(),
        (None, Layout::List) => ratings.iter().map(|one| in_brief(one, style)).collect(),
        (None, Layout::Grid) => grid(&Grid::new(ratings), style),
    };

    let mut closing = telling::caveats(ratings);
    if log.is_none() {
        closing.insert(0, telling::margins(ratings, report.layout, report.runs));
    }
    if !closing.is_empty() {
        out += &format!("\n{}", lines(&closing));
    }
    out
}

fn in_full(rating: &Rating, style: Style) -> String {
    let Some(forecast) = &rating.forecast else {
        return String::new();
    };
    let mut out = format!("\n{}\n", style.wrapped("", &telling::summary(forecast)));
    for (label, (value, margin)) in FIGURES.iter().zip(telling::figures(forecast)) {
        out += format!("  {label:<16}{value:>7}  {margin}").trim_end();
        out.push('\n');
    }
    out
}

fn in_brief(rating: &Rating, style: Style) -> String {
    let mut out = format!(
        "\n{}",
        style.bold(&style.wrapped("", &telling::title(rating)))
    );
    if let Some(forecast) = &rating.forecast {
        let figures = telling::figures(forecast);
        let [wins, rounds, pcs, any, _] =
            figures.map(|(value, margin)| format!("{value} {margin}").trim_end().to_owned());
        let line = format!("Wins {wins} · Rounds {rounds} · PCs Defeated {pcs} · Any {any}");
        out += &style.wrapped(&format!("  {:<10}", forecast.verdict.word()), &line);
    }
    out.extend(rating.notes.iter().map(|note| style.wrapped("  ", note)));
    out
}

fn grid(grid: &Grid<'_>, style: Style) -> String {
    let cell = |rating: Option<&&Rating>| match rating.and_then(|one| one.forecast.as_ref()) {
        Some(forecast) => {
            let wins = telling::whole_percent(forecast.win_share);
            format!("  {wins:>4} {:<9}", forecast.verdict.word())
        }
        None => format!("  {:>4} {:<9}", "–", ""),
    };

    let classes = grid.classes.iter();
    let heads: String = classes
        .map(|(class, _)| format!("  {:<14}", class.to_string()))
        .collect();
    let mut out = format!(
        "\n{}\n",
        style.bold(format!("Party wins{heads}").trim_end())
    );
    for (at, level) in grid.levels.iter().enumerate() {
        let cells: String = grid
            .classes
            .iter()
            .map(|(_, cells)| cell(cells.get(at)))
            .collect();
        out += format!("{:<10}{cells}", format!("Level {level}")).trim_end();
        out.push('\n');
    }

    out.push('\n');
    let turning_points = telling::turning_points(grid);
    out.extend(turning_points.iter().map(|line| style.wrapped("", line)));
    out
}

fn blow_by_blow(log: &Log, style: Style) -> String {
    let mut out = String::from("\n");
    out.extend(log.opening.iter().map(|line| style.wrapped("", line)));
    for (round, number) in log.rounds.iter().zip(1..) {
        out += &format!("\n{}\n", style.bold(&format!("Round {number}")));
        out.extend(round.iter().map(|line| style.wrapped("  ", line)));
    }
    out + "\n" + &style.wrapped("", &log.ending)
}
