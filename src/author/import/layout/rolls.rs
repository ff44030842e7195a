//! The rolls that number a table's rows.

use super::lines::Line;
use crate::game::value::range::Roll;

/// How far below a line the next row is looked for.
pub const LOOK_AHEAD: usize = 12;

pub const DASH: &str = r"[-\u{2010}-\u{2015}\u{2212}]";

/// A line that starts with a roll: the roll, and the rest.
pub fn numbered(line: &Line) -> Option<(Roll, &str)> {
    let roll = pattern!(
        r"^(?:[-*•] )?\(?([-−]?[0-9]{1,4}(?:(?: ?",
        DASH,
        r" ?| to )-?[0-9]{1,4}|\+|",
        DASH,
        r")?)",
        r"(?:[.):]+| ",
        DASH,
        r"| \|)?(?: |$)"
    );
    if !line.text.starts_with(|c: char| !c.is_alphabetic()) {
        return None;
    }
    if let Some(found) =
        pattern!(r"^([0-9]{1,2})(?: or | & |,)([0-9]{1,2})[.):]? ").captures(&line.text)
        && let (Ok(min), Ok(max)) = (found[1].parse(), found[2].parse())
        && max == min + 1
    {
        return Some((Roll::closed(min, max), &line.text[found[0].len()..]));
    }
    let lone = pattern!(r"^([0-9]{1,4}) (?:", DASH, " )?");
    let found = if line.has_lone_roll { lone } else { roll }.captures(&line.text)?;
    Some((Roll::parse(&found[1]).ok()?, &line.text[found[0].len()..]))
}

pub fn follows(above: Roll, roll: Roll) -> bool {
    let is_next_ten =
        above.max % 10 == 6 && (16..60).contains(&above.max) && roll.min == above.max + 5;
    !above.open_max && !roll.open_min && (roll.min == above.max + 1 || is_next_ten)
}

pub fn rolls_below(lines: &[Line]) -> impl Iterator<Item = Roll> {
    let near = lines
        .iter()
        .skip(1)
        .take(LOOK_AHEAD)
        .take_while(|line| line.heading.is_none());
    near.filter_map(numbered).map(|(roll, _)| roll)
}
