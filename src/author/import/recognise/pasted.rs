//! A list that is pasted into a table's rows: one to a line, with or without rolls.

use std::collections::HashSet;

use super::columns::{Role, role};
use super::dashes;
use crate::author::import::draft::{die, table};
use crate::author::import::layout::captions::{dice_in, is_caption, is_instruction};
use crate::author::import::layout::cells::{PIPES, between_pipes, is_grid_rule};
use crate::author::import::layout::lines::{self, Line};
use crate::author::import::layout::markdown;
use crate::author::import::layout::rolls::{self, follows, numbered};
use crate::author::import::layout::table::{Clues, Row};
use crate::author::import::layout::text::{escaped, is_title};
use crate::author::import::notes::Notes;
use crate::base::words::joined;
use crate::game::value::range::Roll;

/// Keeps the place of an empty cell. Tidy text has no control characters.
const EMPTY: &str = "\u{1}";

pub struct PastedRows {
    /// In Markdown.
    pub texts: Vec<String>,
    /// The same, for a table with columns.
    pub cells: Vec<Vec<String>>,
    /// The die and each row's roll, unless the rows just count from 1.
    pub numbering: Option<(String, Vec<String>)>,
}

pub fn pasted_rows(text: &str) -> PastedRows {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let is_markdown = markdown::is_markdown(&text);
    // A grid of rows has no place for notes, and shows the author what became of each line.
    let notes = &mut Notes::default();
    let mut lines: Vec<Line> = lines::split(&text, 1, is_markdown, notes)
        .into_iter()
        .filter(|line| !is_grid_rule(&line.text))
        .map(without_layout)
        .filter(|line| !line.text.is_empty())
        .collect();
    dashes::settle(&mut lines, notes);

    let has_rolls = has_rolls(&lines);
    let is_heading = |line: &&Line| {
        let names_rolls = line.text.split([' ', '\n']).next().and_then(role) == Some(Role::Roll);
        let may_be_title = is_title(&line.text) || names_rolls || is_instruction(&line.text);
        line.text.starts_with("# ")
            || line.text.starts_with("##")
            || has_rolls && may_be_title
            || role(&line.text) == Some(Role::Roll)
            || is_caption(&line.text) && line.text.ends_with(')')
    };
    let headings = lines.iter().take_while(is_heading).count();
    let (headings, lines) = lines.split_at(headings);

    let mut rows: Vec<Row> = Vec::new();
    for line in lines {
        let found = if has_rolls { numbered(line) } else { None };
        match (found, rows.last_mut()) {
            (None, Some(above)) if has_rolls => above.text += &format!(" {}", line.text),
            _ => {
                let (roll, text) = found.unwrap_or((Roll::closed(1, 1), &line.text));
                rows.push(Row::new(line.number, roll, text));
            }
        }
    }
    table::mend_rolls(&mut rows);

    let cell = |line: &str| escaped(line.replace(EMPTY, "").trim(), is_markdown);
    let cells: Vec<Vec<String>> = rows
        .iter()
        .map(|row| row.text.lines().map(cell).collect())
        .collect();
    let prose = |cells: &Vec<String>| joined(cells.iter().filter(|cell| !cell.is_empty()), "\n\n");
    let die = headings
        .iter()
        .rev()
        .find_map(|line| dice_in(&line.text).next());
    PastedRows {
        texts: cells.iter().map(prose).collect(),
        cells,
        numbering: if has_rolls {
            numbering(
                &rows,
                Clues {
                    die,
                    ..Clues::default()
                },
            )
        } else {
            None
        },
    }
}

/// Takes a bullet off, and makes paragraphs of cells.
fn without_layout(line: Line) -> Line {
    let mut cells = match &line.spaced {
        _ if line.text.starts_with(PIPES) => between_pipes(line.number, &line.text).cells,
        Some(typed) if typed.contains('\t') => {
            let tidy = |cell| lines::tidy(cell, line.number, &mut Notes::default());
            typed.split('\t').map(tidy).collect()
        }
        _ => {
            let text =
                pattern!(r"^(?:[-*+] )?(?:\*\*([0-9][^*a-z]*)\*\*)?").replace(&line.text, "$1");
            return line.with_text(&markdown::unescaped(&text));
        }
    };
    while cells.pop_if(|cell| cell.is_empty()).is_some() {}
    cells.drain(..cells.iter().take_while(|cell| cell.is_empty()).count());
    for cell in cells.iter_mut().filter(|cell| cell.is_empty()) {
        *cell = EMPTY.into();
    }
    match cells
        .first()
        .and_then(|first| rolls::roll(&markdown::plain(first)))
    {
        Some(roll) if cells.len() > 1 => {
            line.with_text(&format!("{roll}: {}", cells[1..].join("\n")))
        }
        _ => line.with_text(&cells.join("\n")),
    }
}

/// Whether the numbers that start the lines are rolls, and not amounts as in `2 eels`.
fn has_rolls(lines: &[Line]) -> bool {
    let rolls: Vec<Roll> = lines
        .iter()
        .filter_map(numbered)
        .map(|(roll, _)| roll)
        .collect();
    let is_marked = |line: &&Line| pattern!("^[0-9]+[.):] ").is_match(&line.text);
    let are_marked = lines.iter().filter(is_marked).count() == rolls.len();
    let have_ranges = rolls.iter().any(|roll| roll.min < roll.max);
    let count_up = rolls.windows(2).all(|pair| follows(pair[0], pair[1]));
    let rise = rolls.windows(2).all(|pair| pair[0].min < pair[1].min);

    let are_most = rolls.len() * 2 >= lines.len() && !rolls.is_empty();
    are_most && (are_marked || rolls.len() > 1 && (count_up || have_ranges && rise))
}

fn numbering(rows: &[Row], clues: Clues) -> Option<(String, Vec<String>)> {
    let rolls: Vec<String> = rows
        .iter()
        .map(|row| row.roll.to_string().replace('–', "-"))
        .collect();
    let counts_from_one = (1..)
        .zip(rows)
        .all(|(number, row)| row.roll == Roll::closed(number, number));
    if counts_from_one || rolls.iter().collect::<HashSet<_>>().len() < rolls.len() {
        return None;
    }
    Some((
        die::choose(rows, clues, "", &mut Notes::default())
            .die
            .short(),
        rolls,
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_line_is_a_row_without_its_bullet_or_its_number() {
        for text in [
            "A boot\r\nAn eel\r\n",
            "- A boot\n\n- An eel",
            "• A boot\n• An eel",
            "Loot\n1. A boot\n1. An eel",
            "d2\tResult\n1\tA boot\n2\tAn eel",
            "| d2 | Find |\n|-|-|\n| **1** | A boot |\n| 2 | An eel |",
            "Roll 1d2:\n1 A\nboot\n2 An eel",
        ] {
            let rows = pasted_rows(text);
            assert_eq!(rows.texts, ["A boot", "An eel"], "{text}");
            assert_eq!(rows.numbering, None, "{text}");
        }
    }

    #[test]
    fn amounts_and_cells_stay() {
        assert_eq!(
            pasted_rows("2 eels\n10 *wet* hats").texts,
            ["2 eels", r"10 \*wet\* hats"]
        );
        assert_eq!(
            pasted_rows("1\tFog\tSlow\n2\tSun\tHot").texts,
            ["Fog\n\nSlow", "Sun\n\nHot"]
        );
        assert_eq!(
            pasted_rows("1\tFog\t\tSlow\n2\t\tSun").cells,
            [&["Fog", "", "Slow"][..], &["", "Sun"]]
        );
    }

    #[test]
    fn ranges_bring_their_die() {
        for (text, die, rolls) in [
            ("2–6 Cross\n7-12 Glad", "2d6", ["2-6", "7-12"]),
            ("1-8: Cross\n9-0: Glad", "d10", ["1-8", "9-10"]),
            ("Mood (d6)\n1-2 Cross\n3-4 Glad", "d6", ["1-2", "3-4"]),
        ] {
            let rows = pasted_rows(text);
            assert_eq!(rows.texts, ["Cross", "Glad"]);
            assert_eq!(
                rows.numbering,
                Some((die.into(), rolls.map(String::from).into()))
            );
        }
    }
}
