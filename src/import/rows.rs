//! Numbered rows, and how to tell one from a wrapped line that starts with a number.

use super::die::{self, Clues};
use super::draft::Draft;
use super::lines::{self, Line};
use super::text::{dangles, ends_sentence, is_gated_title, is_title, starts_small};
use super::{abilities, fields};
use crate::value::dice::Dice;
use crate::value::range::Roll;

/// How far below a line the next row is looked for.
const LOOK_AHEAD: usize = 12;

pub struct Row {
    pub line: usize,
    pub roll: Roll,
    pub name: String,
    pub text: String,
}

/// A line that starts with a roll: the roll, and the rest.
fn numbered(line: &Line) -> Option<(Roll, &str)> {
    const DASH: &str = r"[-\u{2010}-\u{2015}\u{2212}]";
    let roll = pattern!(
        r"^(?:[-*•] )?\(?([-−]?[0-9]{1,4}(?:(?: ?", DASH, r" ?| to )-?[0-9]{1,4}|\+|", DASH, r")?)",
        r"(?:[.):]+| ", DASH, r"| \|)?(?: |$)"
    );
    if !line.text.starts_with(|c: char| !c.is_alphabetic()) {
        return None;
    }
    // In `1 - 3 Fog` the dash makes a range, but in `5 - 2 eels` it cannot.
    let lone = pattern!(r"^([0-9]{1,4}) ", DASH, " ");
    [roll, lone].into_iter().find_map(|pattern| {
        let found = pattern.captures(&line.text)?;
        Some((Roll::parse(&found[1]).ok()?, &line.text[found[0].len()..]))
    })
}

fn follows(above: Roll, roll: Roll) -> bool {
    let is_next_ten = above.max % 10 == 6 && (16..60).contains(&above.max) && roll.min == above.max + 5;
    !above.open_max && !roll.open_min && (roll.min == above.max + 1 || is_next_ten)
}

fn rolls_below(lines: &[Line]) -> impl Iterator<Item = Roll> {
    let near = lines.iter().skip(1).take(LOOK_AHEAD).take_while(|line| line.heading.is_none());
    near.filter_map(numbered).map(|(roll, _)| roll)
}

/// A table's line of column titles, such as `d12 Mettle Check`.
pub fn header(line: &Line) -> Option<Clues> {
    let (first, titles) = line.text.split_once(' ').unwrap_or((&line.text, ""));
    let die = Dice::parse(first).ok().filter(|die| !die.is_flat_number());
    if die.is_none() && !pattern!("(?i)^(?:roll|die|#)$").is_match(first) {
        return None;
    }
    let (has_odds, title) = titles.strip_prefix("Odds ").map_or((false, titles), |title| (true, title));
    let check = match title.strip_suffix(" Check") {
        Some("Skill") => Some("Any"),
        Some(skill) => Some(skill).filter(|skill| is_title(skill)),
        None => Some(title).filter(|title| *title == "Attack"),
    };
    let is_general = title.is_empty() || matches!(fields::key(title), Some("text" | "traits" | "description"));
    let column = if is_general || check.is_some() { String::new() } else { title.into() };
    (column.is_empty() || line.is_row).then(|| Clues { die, check: check.map(String::from), has_odds, column, ..Clues::default() })
}

/// Whether a table starts at the first line, with its header or with its first row.
pub fn starts(lines: &[Line]) -> bool {
    let Some(first) = lines.first() else { return false };
    if header(first).is_some() {
        return lines.get(1).and_then(numbered).is_some();
    }
    let Some((roll, _)) = numbered(first) else { return false };
    let is_lowest = roll.min <= 4 || roll.min == 11 || roll.open_min;
    let mut below = rolls_below(lines);
    let is_next = |next: Roll| follows(roll, next) || roll == Roll::closed(1, 1) && next == roll && first.text.starts_with("1. ");
    let is_range = |roll: Roll| roll.min < roll.max;
    is_lowest && below.next().is_some_and(|next| {
        is_next(next) || next.min > roll.min && (roll.min == 1 || is_range(roll) && is_range(next)) || next.min > roll.min && below.any(is_next)
    })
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

struct Reader<'a> {
    rows: Vec<Row>,
    /// The line taken last.
    above: &'a Line,
    /// In a table laid out in columns, where the text begins.
    text_column: Option<usize>,
    clues: Clues,
}

impl Reader<'_> {
    fn judge(&self, lines: &[Line], draft: &Draft) -> Verdict {
        let (line, found) = (&lines[0], numbered(&lines[0]));
        let Some(last) = self.rows.last() else { return if found.is_some() { Verdict::Row } else { Verdict::End } };
        if self.above.is_row || line.is_row {
            return if line.is_row && self.above.is_row && !line.after_gap && found.is_some() { Verdict::Row } else { Verdict::End };
        } else if line.heading.is_some() || header(line).is_some() && starts(lines) {
            return Verdict::End;
        } else if self.text_column.is_some_and(|column| line.indent >= column) && !line.after_gap {
            return Verdict::Join;
        }
        let next = rolls_below(lines).next();
        let resumes = next.is_some_and(|next| follows(last.roll, next));
        let is_open = !self.above.ends_before(line);
        let Some((roll, text)) = found else {
            let is_name = is_title(&line.text) || is_gated_title(&line.text) || abilities::section(&line.text).is_some();
            let runs_on = is_open && dangles(&self.above.text) || starts_small(&line.text) && !line.after_gap;
            let wraps = self.above.wraps_to(line, draft);
            return match () {
                _ if last.text.is_empty() || runs_on && !is_gated_title(&line.text) => Verdict::Join,
                _ if resumes => if wraps && !is_name { Verdict::Join } else { Verdict::Doubtful },
                _ if line.after_gap || is_name || self.text_column.is_some() => Verdict::End,
                _ if die::caption(&line.text).is_some() => Verdict::End,
                _ if abilities::run_in(line).is_some_and(|(name, _)| is_title(name)) && !is_open && !wraps => Verdict::End,
                _ if wraps => Verdict::Join,
                _ => if is_open { Verdict::Doubtful } else { Verdict::End },
            };
        };
        let first = &self.rows[0];
        let is_out_of_style = starts_small(text) && !starts_small(&first.text);
        let is_cut_off = is_open && (dangles(&self.above.text) || self.rows.len() > 1 && ends_sentence(&first.text));
        let leads_on = next.is_some_and(|next| follows(roll, next));
        if follows(last.roll, roll) {
            let has_rival = next.is_some_and(|next| next.min == roll.min && (is_out_of_style || is_cut_off || next.max > roll.max));
            let is_surplus = !leads_on && is_cut_off && die::is_complete(first.roll, last.roll) && !die::is_complete(first.roll, roll);
            return if is_open && (has_rival || is_surplus) { Verdict::Doubtful } else { Verdict::Row };
        }
        let is_single = roll.min == roll.max;
        match () {
            _ if text.is_empty() && !leads_on => Verdict::Stray,
            _ if self.is_lazy(line) => Verdict::Row,
            _ if is_out_of_style && is_single && !line.after_gap => Verdict::Doubtful,
            _ if is_open && (is_cut_off && !leads_on || resumes && is_single) => Verdict::Doubtful,
            _ if roll.min <= first.roll.min && starts(lines) => Verdict::End,
            _ if is_single && !leads_on && self.above.wraps_to(line, draft) && (resumes || die::is_complete(first.roll, last.roll)) => Verdict::Doubtful,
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
    let mut reader = Reader { rows: Vec::new(), above: &lines[0], text_column: None, clues: clues.unwrap_or_default() };
    while let Some(line) = lines.get(at) {
        match (reader.judge(&lines[at..], draft), numbered(line), reader.rows.len()) {
            (Verdict::End, ..) => break,
            (Verdict::Stray, ..) => {
                draft.not_understood(line.number, &line.text);
                at += 1;
                continue;
            }
            (Verdict::Row, Some((mut roll, mut text)), count) => {
                if count > 0 && reader.is_lazy(line) {
                    roll = Roll::closed(count as i32 + 1, count as i32 + 1);
                }
                reader.text_column = is_in_columns.then(|| line.indent + line.text[..line.text.len() - text.len()].chars().count());
                if reader.clues.has_odds {
                    text = text.split_once("% ").map_or(text, |(_, text)| text);
                }
                reader.rows.push(Row { line: line.number, roll, name: String::new(), text: text.into() });
            }
            (verdict, _, count) => {
                let row = &mut reader.rows[count - 1];
                if matches!(verdict, Verdict::Doubtful) {
                    draft.doubt(line.number, format!("read as more of row {}, not as a row of its own", row.roll), &line.text);
                }
                let full = Line { width: draft.width.max(30), ..reader.above.clone() };
                lines::join(&mut row.text, &full, line, draft);
            }
        }
        reader.above = line;
        at += 1;
    }
    (reader.rows, reader.clues, at.max(1))
}
