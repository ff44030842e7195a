//! Lines that hold several rows, side by side.

use crate::author::import::layout::rolls::{DASH, follows};
use crate::author::import::layout::table::Row;
use crate::author::import::layout::text::starts_small;
use crate::author::import::notes::Notes;
use crate::game::value::range::Roll;

/// Finds the roll after `above` in a row's text: where the text in front ends, and the row behind.
fn row_within(row: &Row, above: Roll) -> Option<(usize, Row)> {
    let mut rolls =
        pattern!(" ([0-9]{1,4}(?:", DASH, r"[0-9]{1,4}|\+)?)[.):]? ").captures_iter(&row.text);
    rolls.find_map(|found| {
        let roll = Roll::parse(&found[1])
            .ok()
            .filter(|roll| follows(above, *roll))?;
        let whole = found.get(0)?;
        Some((
            whole.start(),
            Row::new(row.line, roll, &row.text[whole.end()..]),
        ))
    })
}

/// How many columns of rows a page may have.
const MOST_COLUMNS: usize = 10;

/// Parts the rows of a table that was set in columns, numbered down each or across them.
pub fn unfold(rows: &mut Vec<Row>, notes: &mut Notes) {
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
            notes.doubt(left.line, message, &left.text);
            break;
        }
        notes.doubt(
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
