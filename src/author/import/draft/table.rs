//! Writes a table: its kind, its name, what it rolls and its rows.

use std::collections::HashSet;

use super::record::{DraftRecord, list};
use super::{Draft, die};
use crate::author::import::layout::captions::{dice_in, words_and_die};
use crate::author::import::layout::table::{Clues, PageTable, Row};
use crate::base::quoting;
use crate::base::words::joined;
use crate::compile::parse::kinds::table::Row as SourceRow;
use crate::compile::parse::read::Record;
use crate::game::model::table::EncounterType;
use crate::game::prose::is_trait_name;
use crate::game::value::id::Kind;
use crate::game::value::keyword::Keyword;
use crate::game::value::range::Roll;

/// Adds a table that is an entry of its own. `intro` is the prose between its title and its rows.
pub fn add(table: PageTable, intro: &str, draft: &mut Draft) {
    let PageTable {
        title,
        mut clues,
        rows,
    } = table;
    let Some(first) = rows.first() else { return };
    let line = title.as_ref().map_or(first.line, |title| title.line);

    let column = std::mem::take(&mut clues.column);
    let typed = title.as_ref().map_or(column.as_str(), |title| &title.text);
    let name = name_in(typed, &mut clues);
    // A lone column needs no title that the table's name repeats.
    if matches!(&clues.columns[..], [only] if typed.to_lowercase().contains(&only.to_lowercase())) {
        let title = clues.columns.remove(0);
        if !title.eq_ignore_ascii_case(name) {
            draft
                .notes
                .aside(line, "the title of the results' column", &title);
        }
    }
    if !typed.to_lowercase().contains(&column.to_lowercase()) && clues.columns.is_empty() {
        draft
            .notes
            .aside(line, "the title of the results' column", &column);
    }

    let words = format!("{} {name}", clues.sort).to_lowercase();
    let encounter_type = EncounterType::all().find(|r#type| {
        words.contains(&r#type.word().to_lowercase())
            || words.contains(&r#type.title().to_lowercase())
    });
    let is_printed_type = encounter_type.is_some_and(|r#type| r#type.title() == clues.sort);
    let kind = if clues.columns.is_empty()
        && holds_traits(&rows, clues.has_traits || words.contains("trait"), draft)
    {
        Kind::TraitTable
    } else if words.contains("encounter") || is_printed_type {
        Kind::EncounterTable
    } else {
        Kind::Table
    };

    let mut entry = draft.entry(kind, line, Some(name));
    if kind == Kind::EncounterTable
        && let Some(r#type) = encounter_type
    {
        entry
            .record
            .set("type", quoting::string(&r#type.word().to_lowercase()));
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

/// A title without its die, which becomes a clue, and without a leading `Table:`.
fn name_in<'a>(title: &'a str, clues: &mut Clues) -> &'a str {
    let title = title.trim_end_matches(':');
    let title = &title[pattern!("^Table ?[:–—-] ")
        .find(title)
        .map_or(0, |label| label.end())..];
    let (name, die) = match words_and_die(title) {
        Some((words, die)) => (words, Some(die)),
        None => (title, dice_in(title).next()),
    };
    clues.die = clues.die.take().or(die);
    name
}

/// Whether most rows start with `[name]`. `is_announced` if the table's titles speak of traits.
fn holds_traits(rows: &[Row], is_announced: bool, draft: &mut Draft) -> bool {
    let traits: Vec<&str> = rows
        .iter()
        .filter_map(|row| leading_trait(&row.text))
        .collect();
    if traits.len() * 2 <= rows.len() || rows.iter().any(|row| !row.name.is_empty()) {
        return false;
    }
    if !is_announced
        && let Some(name) = traits.iter().find(|name| name.contains(char::is_uppercase))
    {
        let message =
            "read as a table of Magnificent traits, as its rows start with square brackets";
        draft
            .notes
            .doubt(rows[0].line, message, &format!("[{name}]"));
    }
    true
}

/// Links and ticked boxes have square brackets too.
fn leading_trait(text: &str) -> Option<&str> {
    let (name, rest) = text.strip_prefix('[')?.split_once(']')?;
    let is_link = pattern!(r"^(?:\[|\([0-9]*[^0-9)])").is_match(rest);
    (is_trait_name(name) && name.chars().count() > 1 && !is_link).then_some(name)
}

/// Adds the die, the Check and the rows. `intro` is the prose above them.
pub fn fill(
    record: &mut DraftRecord,
    mut rows: Vec<Row>,
    clues: Clues,
    intro: &str,
    draft: &mut Draft,
) {
    if rows.is_empty() {
        return;
    }
    mend_rolls(&mut rows);

    let has_cells = !clues.columns.is_empty();
    if has_cells {
        record.set("columns", list(&clues.columns));
    }
    if has_cells && clues.roll_each {
        record.set("roll_each", "true".into());
    }

    let rolled = die::choose(&rows, clues, intro, &mut draft.notes);
    if let Some(skill) = &rolled.check {
        record.set("check", quoting::string(skill));
    }
    if rolled.check.is_none() || rolled.die != die::check_die() {
        record.set("die", quoting::string(&rolled.die.short()));
    }

    rows.sort_by_key(|row| row.roll.reach());
    die::note_misfit(&rows, &rolled, &mut draft.notes);

    let mut seen = HashSet::new();
    for Row {
        line,
        roll,
        name,
        text,
        cells,
    } in rows
    {
        if name.is_empty() && text.is_empty() {
            draft.notes.doubt(
                line,
                format!("row {roll} has no text, so it was left out"),
                "",
            );
        } else if seen.insert(roll.to_string()) {
            let value = match has_cells {
                true => format!(
                    "[{}]",
                    joined(cells.iter().map(|cell| draft.prose(cell)), ", ")
                ),
                false => row_value(&name, &text, draft),
            };
            record.rows.push((roll, value));
        } else {
            let message = format!("a second row {roll}, kept as a comment");
            draft
                .notes
                .doubt(line, message, format!("{name} {text}").trim());
        }
    }
}

fn row_value(name: &str, text: &str, draft: &Draft) -> String {
    if name.is_empty() {
        return draft.prose(text);
    }
    let mut row = DraftRecord::new(SourceRow::SHAPE);
    row.set("name", quoting::string(name));
    if !text.is_empty() {
        row.set("text", draft.prose(text));
    }
    row.inline()
}

/// Corrects the rolls that only the whole table explains.
pub fn mend_rolls(rows: &mut [Row]) {
    read_zeros(rows);
    read_dashes(rows);
}

/// A d10's face for ten is `0`, and a d100's `00` comes first where the rows end at 99.
fn read_zeros(rows: &mut [Row]) {
    let [first, .., last] = rows else { return };
    if first.roll.min == 1 && last.roll == Roll::closed(0, 0) {
        last.roll = Roll::closed(10, 10);
    } else if first.roll == Roll::closed(100, 100) && last.roll.max == 99 {
        first.roll = Roll::closed(0, 0);
    }
}

/// `5-` is "5 or less" only in the lowest row. In any other, the dashes just part rolls from texts.
fn read_dashes(rows: &mut [Row]) {
    let lowest = rows.iter().map(|row| row.roll.min).min();
    if rows
        .iter()
        .any(|row| row.roll.open_min && Some(row.roll.min) != lowest)
    {
        for row in rows {
            row.roll.open_min = false;
        }
    }
}
