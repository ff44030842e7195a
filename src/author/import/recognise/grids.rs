//! Finds the grids of cells among the lines: those drawn with pipes, and those lined up by spaces.

use std::rc::Rc;

use super::{labels, printed, profile, rows, sheet};
use crate::author::import::draft::Draft;
use crate::author::import::layout::aligned::{self, Ruler};
use crate::author::import::layout::cells::{Cells, PIPES, between_pipes, is_grid_rule};
use crate::author::import::layout::lines::Line;
use crate::author::import::layout::markdown::{plain, unmarked};
use crate::author::import::layout::table::Caption;
use crate::author::import::layout::{rolls, text};
use crate::base::words::joined;

/// The lines without their Markdown. A grid of stats becomes lines of them, a table becomes one
/// line that holds it, and a grid of adversaries or items goes straight to the draft.
pub fn gathered(lines: &[Line], draft: &mut Draft) -> Vec<Line> {
    let (mut out, mut rest) = (Vec::new(), lines);
    while !rest.is_empty() {
        let piped = piped_length(rest);
        let length = if piped > 1 {
            piped
        } else {
            aligned::run_length(rest).max(1)
        };
        let (run, below) = rest.split_at(length);
        let above = lines[..lines.len() - rest.len()].last();

        let records = if piped > 1 {
            piped_records(run)
        } else {
            aligned_records(run, above, &mut out, draft)
        };
        match records {
            Some(records) => add_grid(records, &run[0], &mut out, draft),
            None => add_lines(run, &mut out, draft),
        }
        rest = below;
    }
    out
}

fn add_lines(lines: &[Line], out: &mut Vec<Line>, draft: &Draft) {
    for line in lines {
        let mut line = if draft.is_markdown {
            upright(unmarked(line))
        } else {
            line.clone()
        };
        line.after_gap |= out.last().is_some_and(|above| above.table.is_some());
        if !line.text.is_empty() {
            out.push(line);
        }
    }
}

/// Takes the emphasis off the line below a name.
fn upright(mut line: Line) -> Line {
    if line.text.starts_with(['*', '_']) {
        let text = plain(&line.text);
        if printed::is_adversary_subtitle(&text)
            || printed::table_subtitle(&text).is_some()
            || profile::is_profile(&text)
        {
            line.text = text;
        }
    }
    line
}

fn piped_length(lines: &[Line]) -> usize {
    let belongs = |(at, line): &(usize, &Line)| {
        let has_pipe = line.text.contains(PIPES) && !line.text.starts_with("##");
        (has_pipe || is_grid_rule(&line.text)) && (*at == 0 || !line.after_gap)
    };
    lines.iter().enumerate().take_while(belongs).count()
}

/// Without a rule, pipes make a grid only between rolls and several cells.
fn piped_records(run: &[Line]) -> Option<Vec<Cells>> {
    let rows = run.iter().filter(|line| !is_grid_rule(&line.text));
    let records: Vec<Cells> = rows
        .map(|line| between_pipes(line.number, &line.text))
        .collect();

    let is_row = |record: &&Cells| {
        (record.cells.len() > 2 || run[0].text.starts_with(PIPES))
            && rolls::roll(&plain(record.get(0))).is_some()
    };
    (records.len() < run.len() || records.iter().filter(is_row).count() > 1).then_some(records)
}

/// Takes the header, which is `above`, back out of `out`.
fn aligned_records(
    run: &[Line],
    above: Option<&Line>,
    out: &mut Vec<Line>,
    draft: &mut Draft,
) -> Option<Vec<Cells>> {
    if above
        .and_then(rows::header)
        .is_some_and(|clues| clues.has_odds)
    {
        return None;
    }
    let ruler = Ruler::of(run)?;
    let mut records = ruler.rows(run);

    if let Some(above) = above
        && let Some(header) = ruler.header(above)
        && rolls::numbered(above).is_none()
        && out
            .pop_if(|last| last.number == above.number && last.table.is_none())
            .is_some()
    {
        records.insert(0, header);
    } else {
        draft.notes.doubt(
            run[0].number,
            "read as columns, which the gaps in these rows part",
            "",
        );
    }
    Some(records)
}

fn add_grid(mut records: Vec<Cells>, first: &Line, out: &mut Vec<Line>, draft: &mut Draft) {
    records.retain(|record| !record.is_blank());
    if let Some(stats) = stat_lines(&records) {
        for (at, (number, text)) in stats.into_iter().enumerate() {
            out.push(Line {
                number,
                after_gap: first.after_gap && at == 0,
                ..first.with_text(&text)
            });
        }
        return;
    }

    let line_at = |number, text: &str| Line {
        number,
        text: text.into(),
        after_gap: true,
        page_width: first.page_width,
        ..Line::default()
    };
    let start = records.first().map_or(first.number, |record| record.line);
    let tables = sheet::read(records, draft);
    if tables.is_empty() {
        sheet::keep_title(take_title(out), &mut draft.notes);
    }
    for mut table in tables {
        if let Some(title) = table.title.take() {
            out.push(Line {
                heading: Some(6),
                ..line_at(title.line, &title.text)
            });
        }
        out.push(Line {
            table: Some(Rc::new(table)),
            ..line_at(start, "|")
        });
    }
}

/// The heading above a grid. One paragraph may stand between them.
fn take_title(out: &mut Vec<Line>) -> Option<Caption> {
    let title = match out.as_slice() {
        [.., last] if last.heading.is_some() || text::is_title(&last.text) => out.pop()?,
        [.., heading, last] if heading.heading.is_some() && text::ends_sentence(&last.text) => {
            out.remove(out.len() - 2)
        }
        _ => return None,
    };
    Some(Caption {
        line: title.number,
        text: title.text,
    })
}

/// The numbers and texts of the lines for a grid of one adversary's stats.
fn stat_lines(records: &[Cells]) -> Option<Vec<(usize, String)>> {
    let is_label = |cell: &str| labels::is_stat_or_courage(&plain(cell));
    let flat = |record: &Cells| {
        (
            record.line,
            plain(&record.cells.join(" ")).replace('\n', " "),
        )
    };
    let is_pair = |record: &Cells| record.cells.len() == 2 && is_label(record.get(0));

    match records {
        [labels, values]
            if labels.cells.iter().all(|cell| is_label(cell))
                && labels.cells.len() == values.cells.len() =>
        {
            let pairs = labels.cells.iter().zip(&values.cells);
            let stats = joined(pairs.map(|(label, value)| format!("{label} {value}")), " ");
            Some(vec![(values.line, plain(&stats).replace('\n', " "))])
        }
        [first, ..] if printed::is_courage_label(first.get(0)) => {
            Some(records.iter().map(flat).collect())
        }
        [first, pairs @ ..] if pairs.len() > 1 && pairs.iter().all(is_pair) => {
            let is_header = pattern!("(?i)^stats? (?:values?|scores?)?$").is_match(&flat(first).1);
            Some(records[usize::from(is_header)..].iter().map(flat).collect())
        }
        _ => None,
    }
}
