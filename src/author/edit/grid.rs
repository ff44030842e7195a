//! Changes the text of a map's grid, and keeps the spacing that it was typed with.

use std::collections::HashSet;

use crate::compile::parse::kinds::hex_map::{Letter, rows_of};
use crate::game::value::hex::HexAt;

/// Hexes that the grid lacks are passed over.
pub fn painted(grid: &str, hexes: &HashSet<HexAt>, letter: char) -> String {
    let (mut text, mut copied_to) = (String::new(), 0);
    for (row, letters) in (1..).zip(rows_of(grid)) {
        for (column, old) in (1..).zip(letters) {
            if hexes.contains(&HexAt::new(column, row)) {
                text.push_str(&grid[copied_to..old.offset]);
                text.push(letter);
                copied_to = old.end();
            }
        }
    }
    text + &grid[copied_to..]
}

/// Hexes come and go on the east and the south, so no number changes. New ones are `letter`.
pub fn resized(grid: &str, columns: usize, rows: usize, letter: char) -> String {
    let old_rows: Vec<Vec<Letter>> = rows_of(grid).collect();
    let first_pair = old_rows.iter().find_map(|row| row.first().zip(row.get(1)));
    let gap = first_pair.map_or(" ", |(one, next)| &grid[one.end()..next.offset]);
    let filled = |count: usize| format!("{gap}{letter}").repeat(count);

    let (mut text, mut copied_to, mut indent) = (String::new(), 0, "");
    for row in old_rows.iter().take(rows) {
        let kept = columns.clamp(1, row.len());
        text.push_str(&grid[copied_to..row[kept - 1].end()]);
        text.push_str(&filled(columns - kept));
        copied_to = row[row.len() - 1].end();
        indent = grid[..row[0].offset]
            .rsplit('\n')
            .next()
            .unwrap_or_default();
    }
    for row in old_rows.len()..rows {
        if row > 0 {
            text.push('\n');
        }
        text += &format!("{indent}{letter}{}", filled(columns - 1));
    }

    // What follows the last letter is the indent of the closing quotes.
    let ending = old_rows
        .last()
        .map_or("\n", |row| &grid[row[row.len() - 1].end()..]);
    text + ending
}
