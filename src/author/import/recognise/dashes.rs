//! Whether the dash after a row's number makes a range, which only its neighbours can tell.

use crate::author::import::layout::lines::Line;
use crate::author::import::layout::rolls::{self, DASH, LOOK_AHEAD, follows, numbered};
use crate::author::import::layout::text::starts_small;
use crate::author::import::notes::Notes;
use crate::game::value::range::Roll;

/// Marks the lines where `1 - 2 eels` or `1 -2 Attack` is row 1, and not row 1–2.
pub fn settle(lines: &mut [Line], notes: &mut Notes) {
    for at in 0..lines.len() {
        lines[at].has_lone_roll = has_lone_roll(lines, at, notes).unwrap_or(false);
    }
}

/// The number that starts a line, and what follows it.
fn leading(line: &Line) -> Option<(Roll, &str)> {
    let found = pattern!("^[0-9]{1,4}").find(&line.text)?;
    Some((Roll::parse(found.as_str()).ok()?, &line.text[found.end()..]))
}

fn has_lone_roll(lines: &[Line], at: usize, notes: &mut Notes) -> Option<bool> {
    let line = &lines[at];
    let (lone, rest) = leading(line)?;
    let found = pattern!(
        "^(?: ",
        DASH,
        "|",
        DASH,
        " )( ?)([0-9]+)([.):=]+ | ?",
        DASH,
        " | = )?"
    )
    .captures(rest)?;
    let is_sign = rest.starts_with(' ') && found[1].is_empty();
    let range = rolls::roll(&format!("{}-{}", lone.min, &found[2]));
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
        .take_while(|line| line.heading.is_none() && line.table.is_none());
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
    let has_dash = leading(above)
        .is_some_and(|(_, rest)| pattern!("^(?: ", DASH, "|", DASH, " )").is_match(rest));
    let is_lone = if has_dash {
        roll.min == roll.max
    } else {
        is_sign
    };
    if is_lone {
        notes.doubt(
            line.number,
            format!("read as row {lone}, not as row {range}"),
            &line.text,
        );
    }
    Some(is_lone)
}
