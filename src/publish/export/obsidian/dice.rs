//! Lookup tables for Dice Roller, which reads a row's range as one or two numbers without signs.

use super::dialect::BLOCK_ID;
use super::vault::Vault;
use crate::game::model::table::{Row, Table};
use crate::game::prose::markdown;
use crate::game::prose::rich::{Node, Rich};
use crate::publish::export::chains::MOST_PICKS;
use crate::publish::export::dice::{far_end, formula};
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

    // The plugin reads the formula from the source, where a d66's `*` must stand bare.
    let mut header = vec![format!("dice: {formula}")];
    for (title, _) in &view.columns[1..] {
        header.push(vault.cell(&Rich::plain(title), losses));
    }
    let mut rows = vec![header];
    for (row, printed) in rolls.rows.iter().zip(&view.rows) {
        let result = result(vault, table, row, losses);
        let mut cells = vec![range(row, shift), vault.cell(&result, losses)];
        for odds in &printed.cells[2..] {
            cells.push(vault.cell(odds, losses));
        }
        rows.push(cells);
    }

    let aligns: Vec<_> = view.columns.iter().map(|(_, align)| *align).collect();
    let buttons = vault.markdown(Rich::paragraph(buttons(table)).blocks(), losses);
    format!(
        "{buttons}\n\n{}\n\n{BLOCK_ID}",
        markdown::table(&aligns, rows)
    )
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
    let button = Node::Entry {
        target: format!("{}#{BLOCK_ID}", table.head.id),
        label: String::new(),
    };
    let mut nodes = vec![button.clone()];
    if table.rolls.picks <= MOST_PICKS {
        for _ in 1..table.rolls.picks {
            nodes.extend([Node::text(" · "), button.clone()]);
        }
    }
    nodes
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
