//! Lookup tables for Dice Roller, which reads a row's range as one or two numbers without signs.

use super::dialect::BLOCK_ID;
use super::vault::Vault;
use crate::game::model::table::{Row, Table};
use crate::game::prose::markdown;
use crate::game::prose::rich::{Node, Rich};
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
    let (mut header, aligns): (Vec<Rich>, _) = view
        .columns
        .iter()
        .map(|(title, align)| (Rich::plain(title), *align))
        .unzip();
    let formula = format!("dice: {formula}");
    header[0] = Rich::plain(&formula);
    let rows = rolls.rows.iter().zip(&view.rows).map(|(row, printed)| {
        let parted = vault.chains.part(table, row);
        if parted.is_cut {
            losses.add(BY_HAND, name);
        }
        let mut result = nodes::lone_row(&parted.row, vault.view);
        for next in parted.rolled {
            let link = Node::entry(&next.head.id, &next.head.name);
            result = result.before(vault.view.labels.rolled_on(&[link], &[roller(next)]));
        }
        [Rich::plain(range(row, shift)), result]
            .into_iter()
            .chain(printed.cells.iter().skip(2).cloned())
            .collect()
    });
    let lookup = Node::table(aligns, [header].into_iter().chain(rows));
    let text = vault.markdown(&[Node::paragraph(roller(table)), lookup], losses);
    // The plugin reads the formula from the source, where a d66's `*` must stand bare.
    format!(
        "{}\n\n{BLOCK_ID}",
        text.replacen(&markdown::escape(&formula), &formula, 1)
    )
}

/// A link that the dialect writes as a button. Code would not do, as it could be the author's.
fn roller(table: &Table) -> Node {
    let times = if table.rolls.picks > 1 {
        table.rolls.picks.to_string()
    } else {
        String::new()
    };
    Node::Entry {
        target: format!("{}#{BLOCK_ID}", table.head.id),
        label: times,
    }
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
