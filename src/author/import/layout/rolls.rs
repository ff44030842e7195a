//! The rolls that number a table's rows, as people type them.

use super::lines::Line;
use crate::game::value::dice::Dice;
use crate::game::value::range::Roll;
use crate::game::value::{is_dash, parse_number};

/// How far below a line the next row is looked for.
pub const LOOK_AHEAD: usize = 12;
pub const DASH: &str = r"[-\u{2010}-\u{2015}\u{2212}]";

const NUMBER: &str = "[0-9]{1,4}";
const BELOW: &str = "less|lower|under|below|fewer";
const ABOVE: &str = "more|higher|over|above|up|greater|better";

/// A pattern for every spelling of a roll, with what parts it from its text.
fn row_start() -> String {
    let roll = [
        format!("(?:[<>]=?|[≤≥]) ?-?{NUMBER}"),
        format!("-?{NUMBER} (?i:or|and|&) (?i:{BELOW}|{ABOVE})"),
        "[0-9]{1,2}(?:(?: or | & |, ?)[0-9]{1,2})+".into(),
        format!(r"[-−]?{NUMBER}(?:(?: ?(?:{DASH}|~) ?| to |\.\.)-?{NUMBER}|\+|{DASH})?%?"),
    ]
    .join("|");
    let spaced = format!(r"[.):\]]*(?: ?(?:=>|->|→|=|:|{DASH})| \|)?(?: |$)");
    // With no space, only a capital tells `1-Fog` from `10-foot pole`.
    let tight = format!(r#"{DASH}(\p{{Lu}})|[.):\]=](["“\[\p{{L}}])"#);
    format!(r"^(?:[-*•] )?[(\[#]?({roll})(?:{spaced}|{tight})")
}

/// A line that starts with a roll: the roll, and the rest.
pub fn numbered(line: &Line) -> Option<(Roll, &str)> {
    if line.has_lone_roll {
        let found = pattern!("^(", NUMBER, ")(?: ?", DASH, " | )").captures(&line.text)?;
        return Some((roll(&found[1])?, &line.text[found[0].len()..]));
    }
    split(&line.text)
}

/// Parts the roll that starts a text from the rest.
pub fn split(text: &str) -> Option<(Roll, &str)> {
    if text.starts_with(char::is_alphabetic) {
        return None;
    }
    let found = pattern!(row_start().as_str()).captures(text)?;
    let first_letter = found.get(2).or(found.get(3));
    let start = first_letter.map_or(found[0].len(), |letter| letter.start());
    Some((roll(&found[1])?, &text[start..]))
}

/// The roll of a text that holds nothing else.
pub fn roll(typed: &str) -> Option<Roll> {
    let typed = typed.trim_start_matches(['(', '[', '#']);
    let typed = typed.trim_end_matches(['.', ')', ']', ':', '%', '=', ' ']);
    if typed.starts_with(char::is_alphabetic) {
        return None;
    }
    Roll::parse(typed)
        .ok()
        .or_else(|| open_roll(typed))
        .or_else(|| range(typed))
        .or_else(|| listed_rolls(typed))
}

/// `2 or less`, `≥12`.
fn open_roll(typed: &str) -> Option<Roll> {
    let worded = pattern!(
        "(?i)^(-?",
        NUMBER,
        ") (?:or|and|&) (?:(",
        BELOW,
        ")|",
        ABOVE,
        ")$"
    );
    let (end, is_below) = match worded.captures(typed) {
        Some(found) => (parse_number(&found[1]).ok()?, found.get(2).is_some()),
        None => {
            let found = pattern!("^([<>]=?|[≤≥]) ?(-?", NUMBER, ")$").captures(typed)?;
            let number = parse_number(&found[2]).ok()?;
            match &found[1] {
                "<" => (number - 1, true),
                ">" => (number + 1, false),
                sign => (number, matches!(sign, "<=" | "≤")),
            }
        }
    };
    Some(Roll {
        open_min: is_below,
        open_max: !is_below,
        ..Roll::closed(end, end)
    })
}

/// `1~3`, `1--3`, and the ranges in which a die's zero is its first or its last face.
fn range(typed: &str) -> Option<Roll> {
    let ends = pattern!(
        "^(",
        NUMBER,
        ") ?(?:",
        DASH,
        r"{1,2}|~|\.\.|to) ?(",
        NUMBER,
        ")$"
    );
    let found = ends.captures(typed)?;
    let min = parse_number(&found[1]).ok()?;
    let max = match &found[2] {
        "0" => 10,
        "00" => 100,
        "000" => 1000,
        max => parse_number(max).ok()?,
    };
    (min <= max).then_some(Roll::closed(min, max))
}

/// `3 or 4`, `1, 2, 3`.
fn listed_rolls(typed: &str) -> Option<Roll> {
    let mut numbers = pattern!(",| or | & ")
        .split(typed)
        .map(|number| parse_number(number).ok());
    let min = numbers.next()??;
    let mut max = min;
    for number in numbers {
        max += 1;
        if number? != max {
            return None;
        }
    }
    Some(Roll::closed(min, max))
}

/// Whether a text starts as a row would, though its roll may be unreadable.
pub fn resembles_row(text: &str) -> bool {
    let text = text
        .strip_prefix(|c| is_dash(c) || "([#<>≤≥".contains(c))
        .unwrap_or(text);
    text.starts_with(|c: char| c.is_ascii_digit()) && !pattern!("^[0-9]+[dD][0-9]").is_match(text)
}

/// Whether `roll` is the one after `above`.
pub fn follows(above: Roll, roll: Roll) -> bool {
    let is_next_ten = above.max % 10 == 6 && (16..60).contains(&above.max);
    let is_next = roll.min == above.max + 1
        || is_next_ten && roll.min == above.max + 5
        || above.max == 9 && roll == Roll::closed(0, 0);
    is_next && !above.open_max
}

/// The rolls of the next few lines below the first.
pub fn rolls_below(lines: &[Line]) -> impl Iterator<Item = Roll> {
    let near = lines.iter().skip(1).take(LOOK_AHEAD);
    near.take_while(|line| line.heading.is_none() && line.table.is_none())
        .filter_map(numbered)
        .map(|(roll, _)| roll)
}

/// The usual dice that give these ends.
pub fn usual_die(lowest: i32, highest: i32) -> Option<Dice> {
    let sides = match (lowest, highest) {
        (11, 66) => return Some(Dice::D66),
        (1, 2 | 3) => return Some(Dice::new(1, highest.unsigned_abs())),
        (1..=4, _) if highest % lowest == 0 => highest / lowest,
        _ => return None,
    };
    let is_usual = [4, 6, 8, 10, 12, 20, 100].contains(&sides);
    is_usual.then(|| Dice::new(lowest.unsigned_abs(), sides.unsigned_abs()))
}

/// Whether rows from `first` to `last` make a whole table.
pub fn is_complete(first: Roll, last: Roll) -> bool {
    last.open_max || usual_die(first.min, last.max).is_some()
}
