//! Numbered rows, and how to tell one from a wrapped line that starts with a number.

use super::columns::{Role, role};
use super::{folded, labels, printed, titles};
use crate::author::import::layout::captions::{is_caption, is_instruction};
use crate::author::import::layout::lines::{self, Line};
use crate::author::import::layout::rolls::{
    DASH, LOOK_AHEAD, follows, is_complete, numbered, resembles_row, rolls_below,
};
use crate::author::import::layout::table::{Clues, PageTable, Row};
use crate::author::import::layout::text::{
    dangles, ends_sentence, is_gated_title, is_title, starts_small,
};
use crate::author::import::notes::Notes;
use crate::game::value::dice::Dice;
use crate::game::value::range::Roll;

/// A table's line of column titles, such as `d12 Mettle Check`.
pub fn header(line: &Line) -> Option<Clues> {
    if line.heading.is_some() {
        return None;
    }
    let (first, titles) = line.text.split_once(' ').unwrap_or((&line.text, ""));
    let die = Dice::parse(first).ok().filter(|die| !die.is_flat_number());
    if die.is_none() && !pattern!("(?i)^(?:roll|die|#)$").is_match(first) {
        return None;
    }
    // A table in columns repeats its header.
    let once = titles
        .split_once(&format!(" {first} "))
        .filter(|(once, again)| again.starts_with(once));
    let titles = once.map_or(titles, |(once, _)| once);
    let (has_odds, title) = match titles.split_once(' ') {
        Some((odds, title)) if printed::is_odds_title(odds) => (true, title),
        _ => (false, titles),
    };

    let check = printed::check_in_title(title, die.as_ref());
    let role = role(title);
    let is_general =
        title.is_empty() || check.is_some() || matches!(role, Some(Role::Text | Role::Trait));
    if !is_general && once.is_none() {
        return None;
    }
    Some(Clues {
        die,
        check,
        has_odds,
        has_traits: role == Some(Role::Trait),
        column: if is_general {
            String::new()
        } else {
            title.into()
        },
        ..Clues::default()
    })
}

/// Whether a table starts at the first line, with its header or with its first row.
pub fn starts(lines: &[Line]) -> bool {
    let Some(first) = lines.first() else {
        return false;
    };
    if first.table.is_some() {
        return true;
    }
    if header(first).is_some() {
        return lines.get(1).and_then(numbered).is_some();
    }
    let Some((roll, _)) = numbered(first) else {
        return false;
    };
    let is_lowest = roll.min <= 4 || roll.min == 11 || roll.open_min;
    if !is_lowest || first.heading.is_some() {
        return false;
    }
    let Some(next) = rolls_below(lines).next() else {
        return false;
    };
    let is_lazy = next == roll && first.text.starts_with("1. ");
    let skips_some =
        next.min > roll.min && (roll.min == 1 || roll.min < roll.max && next.min < next.max);
    // `2 soggy hats` may stand between the first two rows, but no other table may start there.
    let mut higher = rolls_below(lines)
        .take_while(|below| below.min > roll.min || roll.min < roll.max && below.min == below.max);
    is_lazy || skips_some || higher.any(|below| follows(roll, below))
}

#[derive(Clone, Copy, PartialEq)]
enum Verdict {
    Row,
    /// More of the row above.
    Join,
    /// An item of a list inside the row above.
    Nested,
    /// More of the row above, or so it seems.
    Doubtful,
    /// A page number.
    Stray,
    End,
}

struct RowScanner<'a> {
    rows: Vec<Row>,
    /// The line taken last.
    above: &'a Line,
    /// The line that starts the last row.
    row_line: &'a Line,
    /// Where the last row's text begins.
    text_column: usize,
    /// Whether the table is laid out in columns, so that all of a row's text is indented.
    is_indented: bool,
    clues: Clues,
}

impl<'a> RowScanner<'a> {
    fn judge(&self, lines: &[Line]) -> Verdict {
        let (line, found) = (&lines[0], numbered(&lines[0]));
        let Some(last) = self.rows.last() else {
            return if found.is_some() {
                Verdict::Row
            } else {
                Verdict::End
            };
        };
        if line.heading.is_some() || line.table.is_some() || header(line).is_some() && starts(lines)
        {
            return Verdict::End;
        }
        if self.is_indented && line.indent >= self.text_column && !line.after_gap {
            return Verdict::Join;
        }
        if self.is_nested(lines, last.roll) {
            return Verdict::Nested;
        }
        match found {
            Some((roll, text)) => self.judge_numbered(roll, text, last.roll, lines),
            None => self.judge_words(last, lines),
        }
    }

    fn is_nested(&self, lines: &[Line], last: Roll) -> bool {
        let line = &lines[0];
        if line.indent < self.row_line.indent + 2 {
            // Bullets between two rows that have none.
            let mut unbulleted = lines.iter().take(LOOK_AHEAD).filter(|line| !line.is_item);
            return line.is_item
                && !self.row_line.is_item
                && unbulleted
                    .find_map(numbered)
                    .is_some_and(|(next, _)| follows(last, next));
        }
        let Some((roll, _)) = numbered(line) else {
            return line.is_item;
        };
        let is_in_list = self.above.number != self.row_line.number
            && numbered(self.above).is_some_and(|(inner, _)| follows(inner, roll));
        is_in_list || pattern!("^1[.)] ").is_match(&line.text)
    }

    fn judge_words(&self, last: &Row, lines: &[Line]) -> Verdict {
        let line = &lines[0];
        let is_open = !self.above.ends_before(line);
        let wraps = self.above.wraps_to(line);
        let is_gated = is_gated_title(&line.text);
        let is_name = is_gated
            || is_title(&line.text)
            || labels::section(&line.text).is_some()
            || is_caption(&line.text)
            || is_instruction(&line.text) && starts(&lines[1..]);
        let runs_on = is_open && dangles(&self.above.text)
            || starts_small(&line.text) && !line.after_gap && !is_caption(&line.text);
        let rows_resume = rolls_below(lines)
            .next()
            .is_some_and(|next| follows(last.roll, next));
        let is_ability =
            !is_open && !wraps && titles::run_in(line).is_some_and(|(name, _)| is_title(name));
        let has_ended = line.after_gap || is_name || is_ability || self.is_indented;

        let is_sure = if last.text.is_empty() || runs_on && !is_gated {
            true
        } else if rows_resume {
            wraps && !is_name
        } else if has_ended || !wraps && !is_open {
            return Verdict::End;
        } else {
            // A new sentence below the last row may be about the whole table.
            wraps && is_open
        };
        if is_sure && (last.text.is_empty() || !resembles_row(&line.text)) {
            Verdict::Join
        } else {
            Verdict::Doubtful
        }
    }

    fn judge_numbered(&self, roll: Roll, text: &str, last: Roll, lines: &[Line]) -> Verdict {
        let (line, first, next) = (&lines[0], &self.rows[0], rolls_below(lines).next());
        let is_open = !self.above.ends_before(line);
        let is_out_of_style = starts_small(text) && !starts_small(&first.text);
        let rows_have_stops = self.rows.len() > 1 && ends_sentence(&first.text);
        let is_cut_off = is_open && (dangles(&self.above.text) || rows_have_stops);
        let leads_on = next.is_some_and(|next| follows(roll, next));
        let was_complete = is_complete(first.roll, last);
        if follows(last, roll) {
            // Even the right number may be part of a sentence, if another line has a better claim.
            let has_rival = next.is_some_and(|next| {
                next.min == roll.min && (is_out_of_style || is_cut_off || next.max > roll.max)
            });
            let is_surplus =
                !leads_on && is_cut_off && was_complete && !is_complete(first.roll, roll);
            return if is_open && (has_rival || is_surplus) {
                Verdict::Doubtful
            } else {
                Verdict::Row
            };
        }
        let is_single = roll.min == roll.max;
        let rows_resume = next.is_some_and(|next| follows(last, next));
        let is_wrapped = is_single && !leads_on && self.above.wraps_to(line);
        if text.is_empty() && !leads_on {
            return Verdict::Stray;
        }
        if self.is_lazy(line) {
            return Verdict::Row;
        }
        let is_in_sentence = is_out_of_style && is_single && !line.after_gap
            || is_cut_off && !leads_on
            || is_open && is_single && rows_resume;
        let starts_table = roll.min <= first.roll.min && starts(lines);
        if starts_table
            && (leads_on && roll.min == first.roll.min && was_complete || !is_in_sentence)
        {
            return Verdict::End;
        }
        if is_in_sentence || is_wrapped && (rows_resume || was_complete) {
            return Verdict::Doubtful;
        }
        // A gap or an overlap.
        Verdict::Row
    }

    /// Markdown counts a list up even if every item is typed as `1.`.
    fn is_lazy(&self, line: &Line) -> bool {
        line.text.starts_with("1. ") && self.row_line.text.starts_with("1. ")
    }

    fn add_row(&mut self, line: &'a Line, notes: &mut Notes) {
        let Some((mut roll, mut text)) = numbered(line) else {
            return;
        };
        if !self.rows.is_empty() && self.is_lazy(line) {
            let count = self.rows.len() as i32 + 1;
            roll = Roll::closed(count, count);
        }
        if roll.min == roll.max && pattern!("^[0-9]+", DASH, "[0-9]").is_match(&line.text) {
            let message =
                format!("read as row {roll}. If the dash is a minus sign, put a space before it");
            notes.doubt(line.number, message, &line.text);
        }

        self.row_line = line;
        self.text_column = line.indent + line.text[..line.text.len() - text.len()].chars().count();
        if self.clues.has_odds {
            text = text.split_once("% ").map_or(text, |(_, text)| text);
        }
        self.rows.push(Row::new(line.number, roll, text));
    }

    fn extend_row(&mut self, line: &Line, verdict: Verdict, notes: &mut Notes) {
        let Some(row) = self.rows.last_mut() else {
            return;
        };
        match verdict {
            Verdict::Nested => return row.text += &format!("\n{}", line.text),
            Verdict::Doubtful => {
                let message = format!("read as more of row {}, not as a row of its own", row.roll);
                notes.doubt(line.number, message, &line.text);
            }
            _ => {}
        }
        let full = Line {
            width: line.page_width,
            ..self.above.clone()
        };
        lines::join(&mut row.text, &full, line, notes);
    }
}

/// Reads the table that [`starts`] at the first line, and says how many lines it takes.
pub fn read(lines: &[Line], notes: &mut Notes) -> (PageTable, usize) {
    if let Some(table) = &lines[0].table {
        return (PageTable::clone(table), 1);
    }
    let clues = header(&lines[0]);
    let mut at = usize::from(clues.is_some());
    let mut scanner = RowScanner {
        rows: Vec::new(),
        above: &lines[0],
        row_line: &lines[0],
        text_column: 0,
        is_indented: clues.is_some() && lines[0].indent > 0,
        clues: clues.unwrap_or_default(),
    };

    while let Some(line) = lines.get(at) {
        let verdict = scanner.judge(&lines[at..]);
        match verdict {
            Verdict::End => break,
            Verdict::Stray => notes.not_understood(line.number, &line.text),
            Verdict::Row => scanner.add_row(line, notes),
            _ => scanner.extend_row(line, verdict, notes),
        }
        if verdict != Verdict::Stray {
            scanner.above = line;
        }
        at += 1;
    }

    let RowScanner {
        mut rows, clues, ..
    } = scanner;
    let ends = rows
        .first()
        .zip(rows.last())
        .map(|(first, last)| (first.roll.min, last.roll.max));
    if clues.die.as_ref().map(Dice::ends) != ends {
        folded::unfold(&mut rows, notes);
    }
    (
        PageTable {
            title: None,
            clues,
            rows,
        },
        at.max(1),
    )
}
