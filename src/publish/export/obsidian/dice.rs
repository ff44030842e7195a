//! Lookup tables for Dice Roller, which reads a row's range as one or two numbers without signs.

use super::dialect::BLOCK_ID;
use super::vault::Vault;
use crate::game::model::table::{Row, Table};
use crate::game::prose::markdown;
use crate::game::prose::rich::{Align, Node, Rich};
use crate::publish::export::chains::MOST_PICKS;
use crate::publish::export::dice::{columns_apart, far_end, formula};
use crate::publish::export::losses::{BY_HAND, Losses};
use crate::publish::export::nodes;
use crate::publish::view::TableView;

/// A button that rolls the table, and the table itself.
pub fn table(vault: &Vault<'_>, table: &Table, view: &TableView, losses: &mut Losses) -> String {
    let (rolls, name) = (&table.rolls, &table.head.name);
    losses.add_table(table, vault.view.book);
    if rolls.check.is_some() {
        losses.add(
            "a Check is rolled at +0, so look up a modified roll yourself in",
            name,
        );
    }
    let shift = -rolls
        .rows
        .iter()
        .map(|row| row.min)
        .fold(rolls.die.ends().0.min(0), i32::min);
    let mut formula = formula(&rolls.die);
    if shift > 0 {
        losses.add(
            "Dice Roller reads no negative numbers, so the roll and the rows were raised alike in",
            name,
        );
        formula += &format!("+{shift}");
    }
    if rolls.picks > MOST_PICKS {
        losses.add(
            "the button gives one result, so press it again for the other picks of",
            name,
        );
    }

    let mut parts = vec![vault.markdown(Rich::paragraph(buttons(table)).blocks(), losses)];
    let mut lookups = columns_apart(table);
    if rolls.columns.is_empty() {
        lookups.push((&view.columns[1].0, rolls.clone()));
    } else {
        // The plugin gives only a second column, so the reader gets a table of their own.
        parts.push(vault.markdown(&[view.node(view.rows.len())], losses));
    }
    if lookups.is_empty() {
        lookups.push((vault.view.labels.result(), rolls.clone()));
    }

    let odds = usize::from(!rolls.is_flat() && rolls.columns.is_empty());
    for ((title, lookup), block_id) in lookups.iter().zip(block_ids(table)) {
        // The plugin reads the formula from the source, where a d66's `*` must stand bare.
        let mut header = vec![
            format!("dice: {formula}"),
            vault.cell(&Rich::plain(*title), losses),
        ];
        for (title, _) in &view.columns[2..2 + odds] {
            header.push(vault.cell(&Rich::plain(title), losses));
        }
        let mut rows = vec![header];
        for (row, printed) in lookup.rows.iter().zip(&view.rows) {
            let result = result(vault, table, row, losses);
            let mut cells = vec![range(row, shift), vault.cell(&result, losses)];
            for odds in &printed.cells[2..2 + odds] {
                cells.push(vault.cell(odds, losses));
            }
            rows.push(cells);
        }
        let aligns = [Align::Center, Align::Left, Align::Right];
        parts.extend([markdown::table(&aligns[..2 + odds], rows), block_id]);
    }
    parts.join("\n\n")
}

/// What marks its lookup table, or that of each column that is rolled apart.
fn block_ids(table: &Table) -> Vec<String> {
    if !table.rolls.roll_each {
        return vec![BLOCK_ID.into()];
    }
    let numbers = 1..=table.rolls.columns.len();
    numbers
        .map(|number| format!("{BLOCK_ID}-{number}"))
        .collect()
}

/// What a row says, and a roll on each table that it leads to.
fn result(vault: &Vault<'_>, table: &Table, row: &Row, losses: &mut Losses) -> Rich {
    let parted = vault.chains.part(table, row);
    if parted.is_cut {
        losses.add(BY_HAND, &table.head.name);
    }

    let mut result = nodes::lone_row(&parted.row, vault.view);
    for next in parted.rolled {
        let link = Node::entry(&next.head.id, &next.head.name);
        result = result.before(vault.view.labels.rolled_on(&[link], &buttons(next)));
    }
    result
}

/// One for each pick, as the plugin joins the results of one button with `||`. They are links that
/// the dialect writes as buttons. Code would not do, as it could be the author's.
fn buttons(table: &Table) -> Vec<Node> {
    let button = |block_id: String| {
        vec![Node::Entry {
            target: format!("{}#{block_id}", table.head.id),
            label: String::new(),
        }]
    };
    let picks = Some(table.rolls.picks).filter(|picks| *picks <= MOST_PICKS);
    let ids = std::iter::repeat_n(block_ids(table), picks.unwrap_or(1).max(1) as usize);
    let buttons: Vec<Vec<Node>> = ids.flatten().map(button).collect();
    buttons.join(&Node::text(" · "))
}

fn range(row: &Row, shift: i32) -> String {
    let min = if row.open_min { 0 } else { row.min + shift };
    let max = if row.open_max {
        far_end(row.max + shift)
    } else {
        row.max + shift
    };
    if min == max {
        min.to_string()
    } else {
        format!("{min}-{max}")
    }
}
