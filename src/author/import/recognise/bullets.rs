//! A bulleted list with one item for each face of the die that is named above it.

use super::labels;
use crate::author::import::layout::captions::{asked_die, words_and_die};
use crate::author::import::layout::lines::Line;
use crate::author::import::layout::rolls::numbered;
use crate::author::import::notes::Notes;
use crate::game::value::dice::Dice;

/// Numbers the items of each such list, so that they are rows.
pub fn number(lines: &mut [Line], notes: &mut Notes) {
    for at in 1..lines.len() {
        if lines[at - 1].is_item || !lines[at].is_item {
            continue;
        }
        let Some(die) = die_above(&lines[at - 1].text) else {
            continue;
        };
        let count = lines[at..].iter().take_while(|line| line.is_item).count();
        let items = &mut lines[at..at + count];
        let is_unnumbered = items.iter().any(|item| numbered(item).is_none());
        if !is_unnumbered || u32::try_from(count).map(|sides| Dice::new(1, sides)) != Ok(die) {
            continue;
        }

        notes.doubt(
            items[0].number,
            format!("these items are read as rows 1 to {count}"),
            "",
        );
        for (roll, item) in (1..).zip(items) {
            *item = item.with_text(&format!("{roll}. {}", item.text));
        }
    }
}

/// The die of `Loot (d6)` or `Roll a d6:`, but not that of `Dread 1d6`.
fn die_above(text: &str) -> Option<Dice> {
    match words_and_die(text) {
        Some((words, _)) if words.split(' ').any(|word| labels::stat(word).is_some()) => None,
        Some((_, die)) => Some(die),
        None => asked_die(text).map(|(die, _)| die),
    }
}
