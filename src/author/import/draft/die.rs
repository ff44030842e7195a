//! Works out what a table rolls, and says where its rows do not fit that.

use crate::author::import::layout::captions::{asked_die, dice_in};
use crate::author::import::layout::rolls::usual_die;
use crate::author::import::layout::table::{Clues, Row};
use crate::author::import::notes::Notes;
use crate::game::model::pack::SKILLS;
use crate::game::value::dice::Dice;
use crate::game::value::range::Roll;

pub struct Rolled {
    pub die: Dice,
    pub check: Option<String>,
}

/// How far a table's rows reach.
#[derive(Clone, Copy)]
struct Extent {
    /// That of the first row.
    line: usize,
    lowest: i32,
    highest: i32,
    /// Whether the last row is such as `12+`.
    is_open: bool,
}

pub fn check_die() -> Dice {
    Dice::new(1, 12)
}

/// `intro` is the prose above the rows, of which there is at least one.
pub fn choose(rows: &[Row], clues: Clues, intro: &str, notes: &mut Notes) -> Rolled {
    let lowest = |row: &Row| {
        if row.roll.open_min {
            row.roll.min.min(1)
        } else {
            row.roll.min
        }
    };
    let extent = Extent {
        line: rows[0].line,
        lowest: rows.iter().map(lowest).min().unwrap_or(1),
        highest: rows.iter().map(|row| row.roll.max).max().unwrap_or(1),
        is_open: rows.iter().any(|row| row.roll.open_max),
    };

    let has_header = clues.die.is_some();
    let stated = clues.die.or_else(|| die_in(intro, extent, notes));
    let could_be_check = !has_header
        && stated.as_ref().is_none_or(|die| *die == check_die())
        && (extent.is_open || extent.highest == 12 && intro.ends_with("Check:"));
    let mut check = clues.check;
    if check.is_none() && could_be_check {
        check = check_in(intro, extent.line, notes).map(String::from);
    }

    match stated {
        Some(die) => Rolled {
            die: counted_from_zero(die, extent, notes),
            check,
        },
        None if check.is_some() => Rolled {
            die: check_die(),
            check,
        },
        None => guess(extent, notes),
    }
}

/// The die that the last sentence names. Those of earlier ones are for something else, like Dread.
fn die_in(intro: &str, extent: Extent, notes: &mut Notes) -> Option<Dice> {
    let sentence = pattern!(r"\. |\n").split(intro).last()?;
    if sentence.contains("Check") {
        return None;
    }
    let Extent {
        line,
        lowest,
        highest,
        ..
    } = extent;
    if let Some(die) = dice_in(sentence).find(|die| die.ends() == (lowest, highest)) {
        return Some(die);
    }

    let (asked, ends_sentence) = asked_die(sentence)?;
    if ends_sentence && asked.can_give(lowest) && asked.can_give(highest) {
        return Some(asked);
    }
    let asked = asked.short();
    let message =
        format!("the text above names {asked}, but the rows go from {lowest} to {highest}");
    notes.doubt(line, format!("{message}, so check `die`"), "");
    None
}

/// The Skill of the last sentence that calls for one, or else an Attack.
fn check_in(intro: &str, line: usize, notes: &mut Notes) -> Option<&'static str> {
    let skill = |word: &str| {
        SKILLS
            .into_iter()
            .find(|skill| skill.eq_ignore_ascii_case(word))
    };
    for sentence in intro.rsplit(". ") {
        let checks = pattern!("([A-Za-z]+) Check").captures_iter(sentence);
        let mut skills = checks.filter_map(|found| skill(&found[1]));
        let Some(first) = skills.next() else { continue };
        if skills.any(|other| other != first) {
            let message = format!(
                "several Skills are named above these rows, and `check` is the first, {first}"
            );
            notes.doubt(line, message, "");
        }
        return Some(first);
    }
    intro.contains("Attack").then_some("Attack")
}

/// A d10 or a d100 may be read from 0.
fn counted_from_zero(die: Dice, extent: Extent, notes: &mut Notes) -> Dice {
    if extent.lowest != 0 || die.ends() != (1, extent.highest + 1) || extent.is_open {
        return die;
    }
    let die = die.plus(-1);
    notes.doubt(
        extent.line,
        format!("the rows start at 0, so `die` is {}", die.short()),
        "",
    );
    die
}

/// For rows that nothing above them explains.
fn guess(extent: Extent, notes: &mut Notes) -> Rolled {
    let Extent {
        line,
        lowest,
        highest,
        is_open,
    } = extent;
    let usual = usual_die(lowest, highest);

    // A Check's rows start at 1. Other open rows roll several dice, whose size the open end hides.
    let several = match lowest {
        2..=4 if is_open => [6, 8, 10, 12, 20]
            .into_iter()
            .find(|sides| sides * lowest >= highest)
            .and_then(|sides| usual_die(lowest, sides * lowest)),
        11 if is_open && (61..=66).contains(&highest) => Some(Dice::D66),
        _ => None,
    };
    if is_open && several.is_none() && (usual.is_none() || usual == Some(check_die())) {
        let message =
            "these rows look like a Check's, but no Skill is named, so `check` is \"Any\"";
        notes.doubt(line, message, "");
        return Rolled {
            die: check_die(),
            check: Some("Any".into()),
        };
    }

    let Some(die) = several.or(usual) else {
        let die = Dice::new(1, (highest - lowest + 1).unsigned_abs()).plus(lowest - 1);
        let message = format!(
            "no usual die gives {lowest} to {highest}, so `die` is {}. Is a row missing?",
            die.short()
        );
        notes.doubt(line, message, "");
        return Rolled { die, check: None };
    };
    // Rows from 2 to 8 may as well be a d8's that have lost the first.
    let is_familiar = lowest == 1 || die == Dice::D66 || die.ends().1 == lowest * 6;
    if die.ends().1 != highest || !is_familiar {
        let plus = if is_open { "+" } else { "" };
        let message = format!(
            "no die is named for rows from {lowest} to {highest}{plus}, so `die` is {}",
            die.short()
        );
        notes.doubt(line, message, "");
    }
    Rolled { die, check: None }
}

/// Tells of the first gap, overlap or roll out of reach: the mark that a misread row leaves.
/// The rows are in the order of their rolls.
pub fn note_misfit(rows: &[Row], rolled: &Rolled, notes: &mut Notes) {
    let (die, name) = (&rolled.die, rolled.die.short());
    let (lowest, highest) = die.ends();

    let gap = |from: i32, to: i32| {
        let mut totals = die.totals(from, to);
        let first = totals.next()?;
        let missing = Roll::closed(first, totals.next_back().unwrap_or(first));
        Some(format!(
            "{name} can give {missing}, which has no row. Is it missing, or in another row?"
        ))
    };
    let mut above: Option<&Row> = None;
    for row in rows {
        let (min, max) = row.roll.reach();
        let covered = above.map_or(i32::MIN, |above| above.roll.reach().1);
        let message = match above {
            Some(above) if min <= covered => {
                Some(format!("rows {} and {} overlap", above.roll, row.roll))
            }
            _ if rolled.check.is_none() && (max < lowest || min > highest) => {
                Some(format!("{name} cannot give row {}", row.roll))
            }
            _ => gap(covered.saturating_add(1), min.saturating_sub(1)),
        };
        if let Some(message) = message {
            return notes.doubt(row.line, message, "");
        }
        above = Some(row);
    }
    if let Some(last) = above
        && let Some(message) = gap(last.roll.reach().1.saturating_add(1), highest)
    {
        notes.doubt(last.line, message, "");
    }
}
