//! The page that draws a report on fights.

use minijinja::{Value, context};

use super::rating::{Grid, Layout, Rating, Report};
use super::telling::{self, FIGURES, VERDICTS};
use crate::play::frame;

/// Tells such a page, which may be replaced, from any other file.
pub const MARK: &str = "<meta name=\"generator\" content=\"eemc fight\">";

pub fn page(report: &Report<'_>) -> String {
    let (ratings, setting) = (&report.ratings, report.setting);
    let content = match report.layout {
        Layout::Grid => context! { grid => grid(&Grid::new(ratings)) },
        layout => context! {
            fights => ratings.iter().map(|one| fight(one, layout)).collect::<Vec<_>>(),
        },
    };
    let verdicts = VERDICTS.map(|(verdict, meaning)| context! { word => verdict.word(), meaning });
    let variables = context! {
        title => report.title.as_str(),
        assumptions => telling::assumptions(setting.party, setting.rulings),
        margins => telling::margins(ratings, report.layout, report.runs),
        caveats => telling::caveats(ratings),
        verdicts => Vec::from(verdicts),
        content,
    };
    let template = include_str!("../../../templates/fight.html");
    frame::render(template, &setting.book.data().pack, variables)
}

fn fight(rating: &Rating, layout: Layout) -> Value {
    let title = (layout == Layout::List).then(|| telling::title(rating));
    let Some(forecast) = &rating.forecast else {
        return context! { title, notes => rating.notes.clone() };
    };
    let figures = FIGURES.into_iter().zip(telling::figures(forecast));
    let figures = figures.map(|(label, (value, margin))| context! { label, value, margin });
    context! {
        title,
        notes => rating.notes.clone(),
        verdict => forecast.verdict.word(),
        summary => telling::summary(forecast),
        width => format!("{:.1}", forecast.win_share * 100.0),
        figures => figures.collect::<Vec<_>>(),
    }
}

/// A row for each Level, as three columns fit a phone and ten do not.
fn grid(grid: &Grid<'_>) -> Value {
    let cell = |rating: Option<&&Rating>| match rating.and_then(|one| one.forecast.as_ref()) {
        Some(forecast) => context! {
            wins => telling::whole_percent(forecast.win_share),
            verdict => forecast.verdict.word(),
            summary => telling::summary(forecast),
        },
        None => context! { wins => "–" },
    };
    let rows = grid.levels.iter().enumerate().map(|(at, level)| {
        let cells = grid.classes.iter().map(|(_, cells)| cell(cells.get(at)));
        context! { level => *level, cells => cells.collect::<Vec<_>>() }
    });
    let classes = grid.classes.iter().map(|(class, _)| class.to_string());
    context! {
        classes => classes.collect::<Vec<_>>(),
        rows => rows.collect::<Vec<_>>(),
        turning_points => telling::turning_points(grid),
    }
}
