//! Numbered rows, and how to tell one from a wrapped line that starts with a number.

use super::{folded, labels, titles};
use crate::author::import::draft::{Draft, table};
use crate::author::import::layout::lines::{self, Line};
use crate::author::import::layout::rolls::{DASH, follows, numbered, rolls_below};
use crate::author::import::layout::table::{Clues, Row};
use crate::author::import::layout::text::{
    dangles, ends_sentence, is_gated_title, is_title, starts_small,
};
use crate::game::value::dice::Dice;
use crate::game::value::range::Roll;

/// A table's line of column titles, such as `d12 Mettle Check`.
pub fn header(line: &Line) -> Option<Clues> {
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
    let (has_odds, title) = titles
        .strip_prefix("Odds ")
        .map_or((false, titles), |title| (true, title));
    let check = match title.strip_suffix(" Check") {
        Some("Skill") => Some("Any"),
        Some(skill) => Some(skill).filter(|skill| is_title(skill)),
        None => Some(title).filter(|title| *title == "Attack"),
    };
    let is_general =
        title.is_empty() || matches!(labels::key(title), Some("text" | "traits" | "description"));
    let column = if is_general || check.is_some() {
        String::new()
    } else {
        title.into()
    };
    (column.is_empty() || line.is_row || once.is_some()).then(|| Clues {
        die,
        check: check.map(String::from),
        has_odds,
        column,
        ..Clues::default()
    })
}

/// Whether a table starts at the first line, with its header or with its first row.
pub fn starts(lines: &[Line]) -> bool {
    let Some(first) = lines.first() else {
        return false;
    };
    if header(first).is_some() {
        return lines.get(1).and_then(numbered).is_some();
    }
    let Some((roll, _)) = numbered(first) else {
        return false;
    };
    let is_lowest = roll.min <= 4 || roll.min == 11 || roll.open_min;
    let Some(next) = rolls_below(lines).next().filter(|_| is_lowest) else {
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

enum Verdict {
    Row,
    /// More of the row above.
    Join,
    Doubtful,
    /// A page number.
    Stray,
    End,
}

struct RowScanner<'a> {
    rows: Vec<Row>,
    /// The line taken last.
    above: &'a Line,
    /// In a table laid out in columns, where the text begins.
    text_column: Option<usize>,
    clues: Clues,
}

impl RowScanner<'_> {
    fn judge(&self, lines: &[Line]) -> Verdict {
        let (line, found) = (&lines[0], numbered(&lines[0]));
        let Some(last) = self.rows.last() else {
            return if found.is_some() {
                Verdict::Row
            } else {
                Verdict::End
            };
        };
        if self.above.is_row || line.is_row {
            return if line.is_row && self.above.is_row && !line.after_gap && found.is_some() {
                Verdict::Row
            } else {
                Verdict::End
            };
        } else if line.heading.is_some() || header(line).is_some() && starts(lines) {
            return Verdict::End;
        } else if self.text_column.is_some_and(|column| line.indent >= column) && !line.after_gap {
            return Verdict::Join;
        }
        match found {
            Some((roll, text)) => self.judge_numbered(roll, text, last.roll, lines),
            None => self.judge_words(last, lines),
        }
    }

    fn judge_words(&self, last: &Row, lines: &[Line]) -> Verdict {
        let line = &lines[0];
        let (is_open, wraps) = (!self.above.ends_before(line), self.above.wraps_to(line));
        let is_gated = is_gated_title(&line.text);
        let is_name = is_gated
            || is_title(&line.text)
            || labels::section(&line.text).is_some()
            || table::caption(&line.text).is_some();
        let runs_on =
            is_open && dangles(&self.above.text) || starts_small(&line.text) && !line.after_gap;
        let rows_resume = rolls_below(lines)
            .next()
            .is_some_and(|next| follows(last.roll, next));
        let is_ability =
            !is_open && !wraps && titles::run_in(line).is_some_and(|(name, _)| is_title(name));
        match () {
            _ if last.text.is_empty() || runs_on && !is_gated => Verdict::Join,
            _ if rows_resume && (is_name || !wraps) => Verdict::Doubtful,
            _ if rows_resume => Verdict::Join,
            _ if line.after_gap || is_name || is_ability || self.text_column.is_some() => {
                Verdict::End
            }
            _ if wraps => Verdict::Join,
            _ if is_open => Verdict::Doubtful,
            _ => Verdict::End,
        }
    }

    fn judge_numbered(&self, roll: Roll, text: &str, last: Roll, lines: &[Line]) -> Verdict {
        let (line, first, next) = (&lines[0], &self.rows[0], rolls_below(lines).next());
        let is_open = !self.above.ends_before(line);
        let is_out_of_style = starts_small(text) && !starts_small(&first.text);
        let rows_have_stops = self.rows.len() > 1 && ends_sentence(&first.text);
        let is_cut_off = is_open && (dangles(&self.above.text) || rows_have_stops);
        let leads_on = next.is_some_and(|next| follows(roll, next));
        let was_complete = table::is_complete(first.roll, last);
        if follows(last, roll) {
            // Even the right number may be part of a sentence, if another line has a better claim to it.
            let has_rival = next.is_some_and(|next| {
                next.min == roll.min && (is_out_of_style || is_cut_off || next.max > roll.max)
            });
            let is_surplus =
                !leads_on && is_cut_off && was_complete && !table::is_complete(first.roll, roll);
            return if is_open && (has_rival || is_surplus) {
                Verdict::Doubtful
            } else {
                Verdict::Row
            };
        }
        let is_single = roll.min == roll.max;
        let rows_resume = next.is_some_and(|next| follows(last, next));
        let is_wrapped = is_single && !leads_on && self.above.wraps_to(line);
        match () {
            _ if text.is_empty() && !leads_on => Verdict::Stray,
            _ if self.is_lazy(line) => Verdict::Row,
            _ if is_out_of_style && is_single && !line.after_gap => Verdict::Doubtful,
            _ if is_cut_off && !leads_on || is_open && is_single && rows_resume => {
                Verdict::Doubtful
            }
            _ if roll.min <= first.roll.min && starts(lines) => Verdict::End,
            _ if is_wrapped && (rows_resume || was_complete) => Verdict::Doubtful,
            // A gap or an overlap, which `eemc check` reports.
            _ => Verdict::Row,
        }
    }

    /// Markdown counts a list up even if every item is typed as `1.`.
    fn is_lazy(&self, line: &Line) -> bool {
        line.text.starts_with("1. ") && self.above.text.starts_with("1. ")
    }
}

/// Reads the table that [`starts`] at the first line. Also returns how many lines it takes, at least one.
pub fn read(lines: &[Line], draft: &mut Draft) -> (Vec<Row>, Clues, usize) {
    let clues = header(&lines[0]);
    let mut at = usize::from(clues.is_some());
    let is_in_columns = clues.is_some() && lines[0].indent > 0;
    let mut reader = RowScanner {
        rows: Vec::new(),
        above: &lines[0],
        text_column: None,
        clues: clues.unwrap_or_default(),
    };
    while let Some(line) = lines.get(at) {
        match (
            reader.judge(&lines[at..]),
            numbered(line),
            reader.rows.len(),
        ) {
            (Verdict::End, ..) => break,
            (Verdict::Stray, ..) => {
                draft.notes.not_understood(line.number, &line.text);
                at += 1;
                continue;
            }
            (Verdict::Row, Some((mut roll, mut text)), count) => {
                if count > 0 && reader.is_lazy(line) {
                    roll = Roll::closed(count as i32 + 1, count as i32 + 1);
                }
                if roll.min == roll.max
                    && pattern!("^[0-9]+", DASH, "[0-9]").is_match(&line.text)
                    && !line.is_row
                {
                    let message = format!(
                        "read as row {roll}. If the dash is a minus sign, put a space before it"
                    );
                    draft.notes.doubt(line.number, message, &line.text);
                }
                reader.text_column = is_in_columns.then(|| {
                    line.indent + line.text[..line.text.len() - text.len()].chars().count()
                });
                if reader.clues.has_odds {
                    text = text.split_once("% ").map_or(text, |(_, text)| text);
                }
                reader.rows.push(Row {
                    line: line.number,
                    roll,
                    name: String::new(),
                    text: text.into(),
                });
            }
            (verdict, _, count) => {
                let row = &mut reader.rows[count - 1];
                if matches!(verdict, Verdict::Doubtful) {
                    draft.notes.doubt(
                        line.number,
                        format!("read as more of row {}, not as a row of its own", row.roll),
                        &line.text,
                    );
                }
                let full = Line {
                    width: line.page_width,
                    ..reader.above.clone()
                };
                lines::join(&mut row.text, &full, line, &mut draft.notes);
            }
        }
        reader.above = line;
        at += 1;
    }
    let ends = reader
        .rows
        .first()
        .zip(reader.rows.last())
        .map(|(first, last)| (first.roll.min, last.roll.max));
    if !lines[0].is_row && reader.clues.die.as_ref().map(Dice::ends) != ends {
        folded::unfold(&mut reader.rows, &mut draft.notes);
    }
    (reader.rows, reader.clues, at.max(1))
}
