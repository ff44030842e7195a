//! Evens out the columns on the last page of a chapter, which typst does not.
//!
//! A spacer at the foot of that page shortens all its columns. If the text then spills onto another
//! page, the spacer is made smaller. Nothing is measured, and no other page changes.

use std::collections::BTreeMap;

use super::survey::{Area, Survey};

const MOST_TRIES: u8 = 3;

#[derive(Default)]
pub struct Spacers {
    /// By the name of the run of pages.
    pub heights: BTreeMap<String, f64>,
    tries: u8,
}

/// What stands in the columns of one page.
struct Columns {
    /// In reading order. Each has its blocks, with their owners.
    columns: Vec<Vec<(usize, Area)>>,
    top: f64,
}

impl Columns {
    /// `end` tells how wide a column is.
    fn on(page: usize, end: &Area, survey: &Survey) -> Columns {
        let mut blocks = survey.blocks.get(&page).cloned().unwrap_or_default();
        blocks.retain(|(_, area)| (area.width - end.width).abs() < 1.0);
        let top = blocks.iter().map(|(_, area)| area.top).reduce(f64::min);
        let columns = blocks.chunk_by(|(_, a), (_, b)| (a.left - b.left).abs() < 1.0);
        Columns {
            columns: columns.map(<[_]>::to_vec).collect(),
            top: top.unwrap_or(end.top),
        }
    }

    fn height(&self, column: usize) -> f64 {
        let blocks = self.columns.get(column).into_iter().flatten();
        let bottom = blocks.map(|(_, area)| area.bottom).fold(self.top, f64::max);
        bottom - self.top
    }

    fn total_height(&self) -> f64 {
        (0..self.columns.len()).map(|at| self.height(at)).sum()
    }
}

fn column_count(run: &str) -> usize {
    let count = run
        .split_once(':')
        .and_then(|(count, _)| count.parse().ok());
    count.unwrap_or(1).max(1)
}

/// The floats that found no room before their text ran out. A spacer would wait behind them.
pub fn late_floats(survey: &Survey) -> Vec<String> {
    let mut names = Vec::new();
    for end in survey.ends.values() {
        let mut page = end.page + 1;
        while let Some(floats) = survey.floats.get(&page)
            && Columns::on(page, end, survey).columns.is_empty()
            && survey.ends.values().all(|other| other.page != page)
        {
            names.extend_from_slice(floats);
            page += 1;
        }
    }
    names
}

/// The owners of blocks so tall that their page cannot be evened out while they stay whole.
pub fn lopsided(survey: &Survey) -> Vec<usize> {
    let mut owners = Vec::new();
    for (run, end) in &survey.ends {
        let page = Columns::on(end.page, end, survey);
        let even = page.total_height() / column_count(run) as f64;
        let tallest = f64::max(1.3 * even, 0.3 * (end.bottom - page.top));
        for (owner, area) in page.columns.iter().flatten() {
            if area.height() > tallest {
                owners.push(*owner);
            }
        }
    }
    owners
}

impl Spacers {
    /// `line` is the height of a line.
    pub fn new(survey: &Survey, line: f64) -> Spacers {
        let mut heights = BTreeMap::new();
        for (run, end) in &survey.ends {
            let page = Columns::on(end.page, end, survey);
            let count = column_count(run);
            let empty_columns = count.saturating_sub(page.columns.len().max(1)) as f64;
            let room = end.height() + empty_columns * (end.bottom - page.top);
            let is_worth_parting = page.total_height() > 4.0 * line;
            let height = if is_worth_parting {
                room / count as f64 - 1.5 * line
            } else {
                end.height() - 0.5 * line
            };
            // It also lifts what floats at the foot of the page up to the text.
            if height > line && (is_worth_parting || survey.floats.contains_key(&end.page)) {
                heights.insert(run.clone(), height);
            }
        }
        Spacers { heights, tries: 0 }
    }

    /// Shrinks or removes each spacer that has cost a page. Returns whether there was one.
    pub fn mend(&mut self, survey: &Survey, line: f64) -> bool {
        let mut has_changed = false;
        let tries = self.tries + 1;
        self.heights.retain(|run, height| {
            let (Some(end), Some(spacer)) = (survey.ends.get(run), survey.spacers.get(run)) else {
                return true;
            };
            if end.page == spacer.page {
                return true;
            }
            has_changed = true;

            let before = Columns::on(spacer.page, end, survey);
            let hole = spacer.top - before.top - before.height(column_count(run) - 1);
            let spilt = Columns::on(end.page, end, survey).total_height();
            // Every column gains what the spacer loses, so a part of the lack is often enough.
            let share = if tries == 1 { 0.6 } else { 1.0 };
            *height -= f64::max(share * (spilt + line - hole), line) + 0.5 * line;
            end.page > spacer.page && *height > line && tries < MOST_TRIES
        });
        self.tries += u8::from(has_changed);
        has_changed
    }
}
