//! The lines that belong to no adversary: tables, with their titles and descriptions.

use super::heads::{MOST_DESCRIPTION_LINES, name_above};
use super::{printed, rows};
use crate::author::import::draft::{Draft, table};
use crate::author::import::layout::captions::{dice_in, is_caption, is_instruction, words_and_die};
use crate::author::import::layout::lines::{Line, paragraphs};
use crate::author::import::layout::rolls::resembles_row;
use crate::author::import::layout::table::{Caption, PageTable};
use crate::author::import::layout::text::is_title;
use crate::base::limits;

pub fn read(mut lines: &[Line], draft: &mut Draft) {
    while let Some(start) = (0..lines.len()).find(|at| rows::starts(&lines[*at..])) {
        let (mut found, length) = rows::read(&lines[start..], &mut draft.notes);
        let above = &lines[..start];
        let title = title_in(above);
        let instructions = above
            .iter()
            .rev()
            .take_while(|line| is_instruction(&line.text))
            .count();

        let (unread, mut intro) = match title {
            Some(at) => (&above[..at], &above[at + 1..]),
            None => above.split_at(start - instructions),
        };
        keep(unread, draft);
        found.title = title.map(|at| Caption {
            line: above[at].number,
            text: above[at].text.clone(),
        });
        if let Some(printed) = intro
            .first()
            .and_then(|line| printed::table_subtitle(&line.text))
        {
            let clues = &mut found.clues;
            (clues.sort, clues.picks, clues.die) = (printed.sort, printed.picks, printed.die);
            clues.roll_each = printed.roll_each;
            intro = &intro[1..];
        }
        for line in intro.iter().filter(|line| resembles_row(&line.text)) {
            draft.notes.doubt(
                line.number,
                "read as the table's description, not as a row",
                &line.text,
            );
        }

        if may_be_steps(&found, intro, &lines[start]) {
            let message = "no die is named, but this numbered list is read as a table to roll on";
            draft.notes.doubt(lines[start].number, message, "");
        }

        let intro = paragraphs(intro, &mut draft.notes);
        table::add(found, &intro, draft);
        lines = &lines[start + length..];
    }
    keep(lines, draft);
}

/// The steps of a procedure are numbered too. They have prose above them, or are long.
fn may_be_steps(table: &PageTable, intro: &[Line], first: &Line) -> bool {
    const LONG_ROW: usize = 80;
    let title = table.title.as_ref().map(|title| title.text.as_str());
    let mut above = title
        .into_iter()
        .chain(intro.last().map(|line| line.text.as_str()));
    let has_die = table.clues.die.is_some() || above.any(|text| dice_in(text).next().is_some());
    let is_wordy = !intro.is_empty() || table.rows.iter().any(|row| row.text.len() > LONG_ROW);
    first.text.starts_with("1. ") && !has_die && is_wordy
}

fn keep(lines: &[Line], draft: &mut Draft) {
    for line in lines {
        draft.notes.not_understood(line.number, &line.text);
    }
}

/// Which of the lines above a table's rows names it.
fn title_in(above: &[Line]) -> Option<usize> {
    let has_subtitle = |pair: &[Line]| printed::table_subtitle(&pair[1].text).is_some();
    if let Some(at) = above.windows(2).rposition(has_subtitle) {
        return Some(at);
    }

    // `Roll 1d6:` stands between a name and its rows.
    let last = above
        .iter()
        .rposition(|line| line.heading.is_some() || !is_instruction(&line.text))?;
    let above = &above[..=last];
    let is_name = |line: &Line| is_caption(&line.text) || is_title(line.text.trim_end_matches(':'));
    let is_short = |line: &Line| line.text.len() <= limits::NAME_CHARS;
    let is_marked = |line: &Line| {
        let is_bold = line.bold == line.text.len()
            && !line.text.ends_with('.')
            && !is_instruction(&line.text);
        is_short(line) && (line.heading.is_some() || is_bold && !line.is_item)
    };
    // As in `d6 things in the net`.
    let starts_with_die = above[last].text.starts_with(['d', 'D', '1'])
        && words_and_die(&above[last].text).is_some()
        && is_short(&above[last]);
    if is_name(&above[last]) && !resembles_row(&above[last].text) || is_marked(&above[last]) {
        return Some(last);
    }

    let floor = above.len().saturating_sub(MOST_DESCRIPTION_LINES);
    (floor..above.len())
        .rfind(|at| is_marked(&above[*at]))
        .or(starts_with_die.then_some(last))
        .or_else(|| name_above(above).filter(|at| !resembles_row(&above[*at].text) || *at == 0))
        .or_else(|| is_name(&above[0]).then_some(0))
}
