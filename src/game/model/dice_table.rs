//! A Markdown table under a die, as one that can be rolled.

use super::table::{Mention, Rolls, Row};
use crate::game::prose::dice_table::DiceTable;
use crate::game::prose::rich::{Node, Rich, plain_text, visit};

/// The first of `rows` is the header.
pub fn of_markdown(rows: &[Node]) -> Option<Rolls> {
    let table = DiceTable::read(rows)?;
    let odds = table.die.distribution();
    let mut rolls = Rolls::of(table.die.clone());
    if let titles @ [_, _, ..] = table.titles {
        rolls.columns = titles.iter().map(|it| plain_text(it.children())).collect();
    }

    for result in &table.results {
        let Some(roll) = result.roll else { continue };
        let mut row = Row::new(roll, &table.die, odds.as_ref());
        row.set_cells(&rolls.columns, result.cells.iter().map(text).collect());
        row.adversaries = mentions(result.cells);
        rolls.rows.push(row);
    }
    rolls.rows.sort_by_key(|row| (row.min, row.max));
    Some(rolls)
}

fn text(cell: &Node) -> Rich {
    match cell.children() {
        content if content.iter().all(Node::is_block) => Rich::new(content.into()),
        inline => Rich::paragraph(inline.into()),
    }
}

fn mentions(cells: &[Node]) -> Vec<Mention> {
    let mut all = Vec::new();
    visit(cells, &mut |node| {
        if let Node::LevelTag(tag) = node {
            all.extend(Mention::of(tag));
        }
    });
    all
}
