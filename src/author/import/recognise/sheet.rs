//! Rows of cells under a row of headers: adversaries, items, or the results of tables.

use std::collections::{HashMap, HashSet};

use super::columns::{Column, Columns, Header, Role, kind_shown_by, role};
use super::labels::Section;
use super::shapes::{self, Grid};
use super::{abilities, results};
use crate::author::import::draft::{Draft, DraftEntry, values};
use crate::author::import::layout::cells::{Cells, bare};
use crate::author::import::layout::lines;
use crate::author::import::layout::table::{Caption, PageTable};
use crate::author::import::layout::{markdown, rolls};
use crate::author::import::notes::Notes;
use crate::base::limits;
use crate::base::words::quoted;

/// Adds the adversaries and items. Returns the tables, as their titles may stand above the cells.
pub fn read(mut records: Vec<Cells>, draft: &mut Draft) -> Vec<PageTable> {
    records.retain(|record| !record.is_blank());
    let headers = records.iter().enumerate();
    let headers: Vec<_> = headers
        .filter_map(|(at, row)| Some((at, Header::of(row)?)))
        .collect();

    // Rows above the first header may be a table that has none.
    let end_before = |next: usize, floor: usize| {
        let has_title = next > floor && is_title(&records[next - 1]);
        next - usize::from(has_title)
    };
    let mut start = headers
        .first()
        .map_or(records.len(), |(at, _)| end_before(*at, 0));
    let mut tables = Vec::new();
    if headers.is_empty()
        || records[..start]
            .iter()
            .filter(|row| is_row(row, draft))
            .count()
            > 1
    {
        tables = without_header(&records[..start], draft);
    } else {
        start = 0;
    }

    for (number, (at, header)) in headers.iter().enumerate() {
        let next = headers.get(number + 1);
        let end = next.map_or(records.len(), |(next, _)| end_before(*next, at + 1));
        let title = title_in(&records[start..*at], &mut draft.notes);
        let (titles, rows) = (&records[*at], &records[at + 1..end]);
        if rows.is_empty() {
            draft.notes.doubt(
                titles.line,
                "no rows stand below these headers",
                &titles.text(),
            );
        }
        match header {
            Header::Results => tables.extend(titled(title, Grid::new(Some(titles), rows), draft)),
            Header::Entries(columns) => {
                keep_title(title, &mut draft.notes);
                entries(columns, titles, rows, draft);
            }
        }
        start = end;
    }
    tables
}

/// A lone cell of words.
fn is_title(record: &Cells) -> bool {
    record.filled().count() == 1 && rolls::roll(&markdown::plain(&record.text())).is_none()
}

fn is_row(record: &Cells, draft: &Draft) -> bool {
    let first = record
        .filled()
        .next()
        .map_or(String::new(), |(_, cell)| bare(cell, draft.is_markdown));
    record.filled().count() > 1 && (rolls::roll(&first).is_some() || rolls::split(&first).is_some())
}

/// The first lone cell above a header. The rest is not understood.
fn title_in(above: &[Cells], notes: &mut Notes) -> Option<Caption> {
    let mut title = None;
    for record in above {
        let text = markdown::plain(&record.text());
        if title.is_none() && is_title(record) && text.starts_with(char::is_alphanumeric) {
            title = Some(Caption {
                line: record.line,
                text,
            });
        } else {
            notes.not_understood(record.line, &record.text());
        }
    }
    title
}

pub fn keep_title(title: Option<Caption>, notes: &mut Notes) {
    if let Some(title) = title {
        notes.doubt(title.line, "a title, kept as a comment", &title.text);
    }
}

fn titled(mut title: Option<Caption>, grid: Grid, draft: &mut Draft) -> Vec<PageTable> {
    let mut tables = Vec::new();
    for grid in shapes::single_tables(grid, draft) {
        tables.extend(results::read(&grid, draft));
    }
    if let Some(untitled) = tables.iter_mut().find(|table| table.title.is_none()) {
        untitled.title = title.take();
    }
    keep_title(title, &mut draft.notes);
    tables
}

/// Records among which no header is known. They are a table if they have rolls.
fn without_header(records: &[Cells], draft: &mut Draft) -> Vec<PageTable> {
    let titles = records.iter().take_while(|record| is_title(record)).count();
    if let Some(grid) = shapes::upright(&records[titles..], draft) {
        let title = title_in(&records[..titles], &mut draft.notes);
        return titled(title, grid, draft);
    }

    // Levels look like rolls, so adversaries that lack a Name column must not pass for a table.
    let has_stats = |row: &Cells| {
        row.filled()
            .filter_map(|(_, cell)| kind_shown_by(cell))
            .count()
            > 1
    };
    let first = match records.iter().position(|record| is_row(record, draft)) {
        Some(first) if !records[..first].iter().any(has_stats) => first,
        _ => {
            if let Some(record) = records.get(titles).or(records.first()) {
                let message = "found no headers. Adversaries need Name and Level, \
                    items need Name and Slots, and a table needs Roll and Result";
                draft.notes.doubt(record.line, message, "");
            }
            for record in records {
                draft.notes.not_understood(record.line, &record.text());
            }
            return Vec::new();
        }
    };

    let (mut above, mut rows, mut header) = (&records[..first], &records[first..], None);
    if let [higher @ .., last] = above {
        let corner = last.get(0);
        if rolls::resembles_row(corner) && !is_title(last) {
            (above, rows) = (higher, &records[first - 1..]);
        } else if !is_title(last) || corner.is_empty() || role(corner) == Some(Role::Roll) {
            (above, header) = (higher, Some(last));
        }
    }
    let title = title_in(above, &mut draft.notes);
    titled(title, Grid::new(header, rows), draft)
}

fn entries(columns: &Columns, titles: &Cells, rows: &[Cells], draft: &mut Draft) {
    for (_, title) in titles.filled().filter(|(at, _)| columns.get(*at).is_none()) {
        let message = "this column was not understood, so its cells are kept as comments";
        draft.notes.doubt(titles.line, message, title);
    }

    let texts = columns.ability_texts(titles);
    for row in rows {
        let mut known = row
            .filled()
            .filter_map(|(at, cell)| Some((columns.get(at)?, cell)));
        let name = known.find(|(column, _)| matches!(column, Column::Name));
        let name = name.map_or("", |(_, cell)| cell);
        let is_sum = pattern!(r"(?i)^(?:(?:grand |sub)?totals?|sum|average):?$").is_match(name);
        if is_sum
            || row
                .filled()
                .filter(|(at, _)| columns.get(*at).is_some())
                .count()
                < 2
        {
            draft.notes.not_understood(row.line, &row.text());
        } else if name.is_empty() {
            let message = "this row has no name, so it is kept as a comment";
            draft.notes.doubt(row.line, message, &row.text());
        } else {
            let mut entry = draft.entry(columns.kind, row.line, Some(name));
            fill(&mut entry, columns, &texts, row, draft);
            keep_unknown(columns, titles, row, &mut draft.notes);
            values::note_missing(&entry, &mut draft.notes);
            draft.entries.push(entry);
        }
    }
}

/// `texts` gives the column of an ability's text by the column of its name.
fn fill(
    entry: &mut DraftEntry,
    columns: &Columns,
    texts: &HashMap<usize, usize>,
    row: &Cells,
    draft: &mut Draft,
) {
    let has_value = |cell: &str| !pattern!(r"(?i)^(?:[-–—]|n/a|)$").is_match(cell);
    let filled = || row.filled().filter(|(_, cell)| has_value(cell));
    let named: HashSet<usize> = filled()
        .filter_map(|(at, _)| texts.get(&at).copied())
        .collect();

    for (at, cell) in filled() {
        match columns.get(at) {
            None | Some(Column::Name) => {}
            Some(Column::AbilityText) if named.contains(&at) => {}
            Some(Column::AbilityText) => {
                let message = "this ability has no name, so it is kept as a comment";
                draft.notes.doubt(row.line, message, cell);
            }
            Some(Column::Abilities) => {
                let text = texts
                    .get(&at)
                    .map(|at| row.get(*at))
                    .filter(|text| has_value(text));
                abilities_in(cell, text, row.line, entry, draft);
            }
            Some(Column::Value(key)) if key.is_prose() => {
                values::set(entry, key, cell, row.line, draft)
            }
            Some(Column::Value(key)) => {
                values::set(entry, key, &bare(cell, draft.is_markdown), row.line, draft);
            }
        }
    }
}

/// The cell holds whole abilities, or the name of one whose `text` has a cell of its own.
fn abilities_in(
    cell: &str,
    text: Option<&str>,
    line: usize,
    entry: &mut DraftEntry,
    draft: &mut Draft,
) {
    let typed = text.map_or(cell.into(), |text| {
        format!("{}\n{text}", cell.replace('\n', " "))
    });
    let mut lines = lines::split(&typed, line, draft.is_markdown, &mut draft.notes);
    for line in &mut lines {
        // A cell is wrapped only on screen, so none of its lines is full.
        line.page_width = limits::FILE_BYTES;
        if draft.is_markdown {
            *line = markdown::unmarked(line);
        }
    }
    if text.is_some()
        && let Some(name) = lines.first_mut()
    {
        name.heading = Some(1);
    }

    let taken = abilities::read(&lines, Section::Abilities, String::new(), entry, draft);
    for line in &lines[taken..] {
        draft.notes.not_understood(line.number, &line.text);
    }
}

fn keep_unknown(columns: &Columns, titles: &Cells, row: &Cells, notes: &mut Notes) {
    for (at, cell) in row.filled().filter(|(at, _)| columns.get(*at).is_none()) {
        if titles.get(at).is_empty() {
            let message = format!(
                "column {} has no header, so its cell is kept as a comment",
                at + 1
            );
            notes.doubt(row.line, message, cell);
        } else {
            notes.aside(row.line, quoted(titles.get(at)), cell);
        }
    }
}
