//! Works out what a table rolls and what kind it is, and writes it.

use std::collections::HashSet;

use super::Draft;
use super::record::DraftEntry;
use crate::author::import::layout::table::{Clues, Row};
use crate::author::import::layout::text::is_title;
use crate::author::import::notes::Weight;
use crate::base::quoting::string as quoted;
use crate::game::model::pack::SKILLS;
use crate::game::prose::is_trait_name;
use crate::game::value::dice::Dice;
use crate::game::value::id::Kind;
use crate::game::value::range::Roll;

const SIDES: [i32; 9] = [2, 3, 4, 6, 8, 10, 12, 20, 100];
const DIE: &str = r"([0-9]*[dD](?:[0-9]+|%)(?:[-+][0-9]+)?)";

/// Splits `1d6 Fen Loot` or `Fen Loot (d6)` into the name and the die.
pub fn caption(text: &str) -> Option<(&str, Dice)> {
    let before = pattern!("^", DIE, r"[ :–-]+(.*)$")
        .captures(text)
        .map(|found| (found.get(2), found.get(1)));
    let after = || {
        pattern!(r"^(.*?)[ :,–-]+\(?(?:[rR]oll )?", DIE, r"\)?$")
            .captures(text)
            .map(|found| (found.get(1), found.get(2)))
    };
    let (name, die) = before.or_else(after)?;
    let name = name?.as_str();
    is_title(name).then_some((name, Dice::parse(die?.as_str()).ok()?))
}

/// The usual dice that give these ends.
fn usual(lowest: i32, highest: i32) -> Option<Dice> {
    match (lowest, highest) {
        (11, 66) => Some(Dice::D66),
        (1..=4, _) if highest % lowest == 0 && SIDES.contains(&(highest / lowest)) => Some(
            Dice::new(lowest.unsigned_abs(), (highest / lowest).unsigned_abs()),
        ),
        _ => None,
    }
}

pub fn is_complete(first: Roll, last: Roll) -> bool {
    last.open_max || usual(first.min, last.max).is_some()
}

/// The Skill of the last sentence that calls for one, or else an Attack.
fn check_in(intro: &str, line: usize, draft: &mut Draft) -> Option<&'static str> {
    let skills_in = |sentence: &str| -> Vec<&'static str> {
        let words = pattern!("([A-Za-z]+) Check").captures_iter(sentence);
        words
            .filter_map(|found| {
                SKILLS
                    .into_iter()
                    .find(|skill| skill.eq_ignore_ascii_case(&found[1]))
            })
            .collect()
    };
    let Some(skills) = intro
        .rsplit(". ")
        .map(skills_in)
        .find(|skills| !skills.is_empty())
    else {
        return intro.contains("Attack").then_some("Attack");
    };
    if skills.iter().any(|skill| *skill != skills[0]) {
        draft.notes.doubt(
            line,
            format!(
                "several Skills are named above these rows, and `check` is the first, {}",
                skills[0]
            ),
            "",
        );
    }
    Some(skills[0])
}

/// A d10's face for ten is `0`.
fn read_zero_as_ten(rows: &mut [Row]) {
    if let [first, .., ninth, last] = rows
        && (first.roll.min, ninth.roll.max, last.roll) == (1, 9, Roll::closed(0, 0))
    {
        last.roll = Roll::closed(10, 10);
    }
}

/// Adds the die, the Check and the rows. `intro` is the prose above them.
pub fn fill(
    record: &mut DraftEntry,
    mut rows: Vec<Row>,
    clues: Clues,
    intro: &str,
    draft: &mut Draft,
) {
    read_zero_as_ten(&mut rows);
    let Some(line) = rows.first().map(|row| row.line) else {
        return;
    };
    let lowest = rows
        .iter()
        .map(|row| {
            if row.roll.open_min {
                row.roll.min.min(1)
            } else {
                row.roll.min
            }
        })
        .min()
        .unwrap_or(1);
    let highest = rows.iter().map(|row| row.roll.max).max().unwrap_or(1);
    let is_open = rows.iter().any(|row| row.roll.open_max);
    // Dice in an earlier sentence are about something else, such as Dread.
    let last_sentence = intro
        .rsplit(". ")
        .next()
        .filter(|sentence| !sentence.contains("Check"))
        .unwrap_or_default();
    let mut named = pattern!(r"(?-u:\b)", DIE)
        .find_iter(last_sentence)
        .filter_map(|found| Dice::parse(found.as_str()).ok());
    let has_header = clues.die.is_some();
    let stated = clues
        .die
        .or_else(|| named.find(|die| die.ends() == (lowest, highest)));
    let d12 = Dice::new(1, 12);
    let could_be_check = !has_header
        && stated.as_ref().is_none_or(|die| *die == d12)
        && (is_open || highest == 12 && intro.ends_with("Check:"));
    let mut check = clues.check.or_else(|| {
        could_be_check
            .then(|| check_in(intro, line, draft))?
            .map(String::from)
    });
    // A Check's rows start at 1, so these are several dice, and the open end hides their size.
    let several = [6, 8, 10, 12, 20]
        .into_iter()
        .filter(|sides| is_open && (2..=4).contains(&lowest) && sides * lowest >= highest)
        .find_map(|sides| usual(lowest, sides * lowest))
        .or((is_open && lowest == 11 && (61..=66).contains(&highest)).then_some(Dice::D66))
        .filter(|_| check.is_none() && stated.is_none());
    if let Some(die) = several.as_ref().filter(|die| die.ends().1 != highest) {
        let message = format!(
            "no die is named for rows from {lowest} to {highest}+, so `die` is {}",
            die.short()
        );
        draft.notes.doubt(line, message, "");
    }
    let stated = stated.or(several);
    if check.is_none()
        && stated.is_none()
        && is_open
        && (highest == 12 && lowest == 1 || usual(lowest, highest).is_none())
    {
        draft.notes.doubt(
            line,
            "these rows look like a Check's, but no Skill is named, so `check` is \"Any\"",
            "",
        );
        check = Some("Any".into());
    }
    match &check {
        Some(skill) => {
            record.set("check", quoted(skill));
            stated
                .filter(|die| *die != d12)
                .into_iter()
                .for_each(|die| record.set("die", quoted(&die.short())));
        }
        None => {
            let die = stated.or(usual(lowest, highest)).unwrap_or_else(|| {
                let die = Dice::new(1, (highest - lowest + 1).unsigned_abs()).plus(lowest - 1);
                let message = format!(
                    "no usual die gives {lowest} to {highest}, so `die` is {}. Is a row missing?",
                    die.short()
                );
                draft.notes.doubt(line, message, "");
                die
            });
            record.set("die", quoted(&die.short()));
        }
    }
    let mut seen = HashSet::new();
    for row in rows {
        let value = match (row.name.as_str(), row.text.as_str()) {
            ("", "") => {
                draft.notes.doubt(
                    row.line,
                    format!("row {} has no text, so it was left out", row.roll),
                    "",
                );
                continue;
            }
            ("", text) => draft.prose(text),
            (name, "") => format!("{{ name = {} }}", quoted(&draft.name(name))),
            (name, text) => {
                format!(
                    "{{ name = {}, text = {} }}",
                    quoted(&draft.name(name)),
                    draft.prose(text)
                )
            }
        };
        if seen.insert(row.roll.to_string()) {
            record.rows.push((row.roll, value));
        } else {
            draft.notes.doubt(
                row.line,
                format!("a second row {}, kept as a comment", row.roll),
                format!("{} {}", row.name, row.text).trim(),
            );
        }
    }
}

/// Adds a table that is an entry of its own. `title` is its line and its text.
pub fn add_table(
    title: Option<(usize, &str)>,
    intro: &str,
    rows: Vec<Row>,
    mut clues: Clues,
    draft: &mut Draft,
) {
    let Some(line) = title
        .map(|(line, _)| line)
        .or(rows.first().map(|row| row.line))
    else {
        return;
    };
    let column = std::mem::take(&mut clues.column);
    let mut name = title
        .map(|(_, name)| name.trim_end_matches(':'))
        .or(Some(&*column).filter(|column| !column.is_empty()));
    if let Some((words, die)) = name.and_then(caption) {
        (name, clues.die) = (Some(words), clues.die.or(Some(die)));
    }
    if !column.is_empty()
        && name.is_some_and(|name| !name.to_lowercase().contains(&column.to_lowercase()))
    {
        draft.notes.add(
            Weight::Aside,
            line,
            "the title of the results' column",
            &column,
        );
    }
    let is_trait = |row: &&Row| {
        row.text
            .strip_prefix('[')
            .and_then(|text| text.split_once(']'))
            .is_some_and(|(name, _)| is_trait_name(name))
    };
    let words = format!("{} {}", clues.sort, name.unwrap_or_default()).to_lowercase();
    let kind = match () {
        _ if rows.iter().filter(is_trait).count() * 2 > rows.len()
            && rows.iter().all(|row| row.name.is_empty()) =>
        {
            Kind::TraitTable
        }
        _ if words.contains("encounter")
            || ["Discoveries", "Wandering Intruders"].contains(&&*clues.sort) =>
        {
            Kind::EncounterTable
        }
        _ => Kind::Table,
    };
    let mut entry = draft.entry(kind, line, name);
    let types = [
        ("perilous", "perilous"),
        ("dangerous", "dangerous"),
        ("discoveries", "discovery"),
        ("intruder", "intruder"),
    ];
    if let Some((_, r#type)) = types
        .iter()
        .find(|(word, _)| kind == Kind::EncounterTable && words.contains(word))
    {
        entry.record.set("type", quoted(r#type));
    }
    if !intro.is_empty() {
        entry.record.set("description", draft.prose(intro));
    }
    if let Some(picks) = clues.picks {
        entry.record.set("rolls", picks.to_string());
    }
    fill(&mut entry.record, rows, clues, intro, draft);
    draft.entries.push(entry);
}
