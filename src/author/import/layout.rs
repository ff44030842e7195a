//! What only a row's neighbours can tell: whether its dash makes a range, and whether its line holds more rows.

use super::draft::Draft;
use super::lines::Line;
use super::rows::{DASH, LOOK_AHEAD, Row, follows, numbered};
use super::text::starts_small;
use crate::game::value::range::Roll;

/// The number that starts a line, and what follows it.
fn leading(line: &Line) -> Option<(Roll, &str)> {
    let found = pattern!("^[0-9]{1,4}").find(&line.text)?;
    Some((Roll::parse(found.as_str()).ok()?, &line.text[found.end()..]))
}

/// Marks the lines where `1 - 2 eels` or `1 -2 Attack` is row 1, and not row 1–2.
pub fn settle_dashes(lines: &mut [Line], draft: &mut Draft) {
    for at in 0..lines.len() {
        lines[at].has_lone_roll = has_lone_roll(lines, at, draft).unwrap_or(false);
    }
}

fn has_lone_roll(lines: &[Line], at: usize, draft: &mut Draft) -> Option<bool> {
    let line = &lines[at];
    let (lone, rest) = leading(line)?;
    let found = pattern!("^ ", DASH, r"( ?)([0-9]+)([.):]+ | ", DASH, " )?").captures(rest)?;
    let is_sign = found[1].is_empty();
    let range = Roll::parse(&format!("{}-{}", lone.min, &found[2])).ok();
    let ends_number = found.get(3).is_some()
        || rest[found[0].len()..]
            .chars()
            .next()
            .is_none_or(|c| c == ' ');
    let Some(range) = range.filter(|range| range.min < range.max && ends_number) else {
        return Some(true);
    };
    if found.get(3).is_some() {
        return Some(false);
    }
    let below = lines[at + 1..]
        .iter()
        .take(LOOK_AHEAD)
        .take_while(|line| line.heading.is_none());
    let mut below = below
        .filter_map(leading)
        .take_while(|(next, _)| next.min > lone.min);
    match below.next() {
        Some((next, text)) if follows(lone, next) => {
            let is_wrapped = starts_small(text.trim_start()) && !is_sign;
            return Some(
                !(is_wrapped && below.next().is_some_and(|(next, _)| follows(range, next))),
            );
        }
        Some((next, _)) if follows(range, next) => return Some(false),
        _ => {}
    }
    // No row below decides, so it is read as the row above was.
    let above = lines[..at]
        .iter()
        .rev()
        .take(LOOK_AHEAD)
        .find_map(|line| Some((line, numbered(line)?.0)));
    let Some((above, roll)) = above.filter(|(_, roll)| follows(*roll, lone)) else {
        return Some(is_sign);
    };
    let has_dash = leading(above).is_some_and(|(_, rest)| pattern!("^ ", DASH).is_match(rest));
    let is_lone = if has_dash {
        roll.min == roll.max
    } else {
        is_sign
    };
    if is_lone {
        draft.doubt(
            line.number,
            format!("read as row {lone}, not as row {range}"),
            &line.text,
        );
    }
    Some(is_lone)
}

/// Finds the roll after `above` inside a row's text: where the text in front ends, and the row behind.
fn row_within(row: &Row, above: Roll) -> Option<(usize, Row)> {
    let mut rolls =
        pattern!(" ([0-9]{1,4}(?:", DASH, r"[0-9]{1,4}|\+)?)[.):]? ").captures_iter(&row.text);
    rolls.find_map(|found| {
        let roll = Roll::parse(&found[1])
            .ok()
            .filter(|roll| follows(above, *roll))?;
        let whole = found.get(0)?;
        let text = row.text[whole.end()..].into();
        Some((
            whole.start(),
            Row {
                line: row.line,
                roll,
                name: String::new(),
                text,
            },
        ))
    })
}

/// How many columns of rows a page may have.
const MOST_COLUMNS: usize = 10;

/// Parts the rows of a table that was set in columns, numbered down each or across them.
pub fn unfold(rows: &mut Vec<Row>, draft: &mut Draft) {
    let is_across = rows.len() > 1 && !follows(rows[0].roll, rows[1].roll);
    let mut start = 0;
    for _ in 1..MOST_COLUMNS {
        let column = &rows[start..];
        let Some(mut above) = column.last().map(|row| row.roll) else {
            break;
        };
        let next = |row: &Row| {
            let found = row_within(row, if is_across { row.roll } else { above })?;
            above = found.1.roll;
            Some(found)
        };
        let found: Vec<_> = column.iter().map_while(next).collect();
        // The last column may be shorter than the others.
        if found.len() < 2 || found.len() * 2 < column.len() {
            break;
        }
        let (left, right) = (&column[0], &found[0].1);
        if starts_small(&right.text) && !starts_small(&left.text) {
            let message = format!(
                "read as one row, though {} may start a second column of rows",
                right.roll
            );
            draft.doubt(left.line, message, &left.text);
            break;
        }
        draft.doubt(
            left.line,
            format!(
                "read as rows side by side, with row {} in the next column",
                right.roll
            ),
            "",
        );
        let end = rows.len();
        for (at, (length, row)) in (start..).zip(found) {
            rows[at].text.truncate(length);
            rows.push(row);
        }
        start = end;
    }
    if start > 0 {
        rows.sort_by_key(|row| row.roll.min);
    }
}
