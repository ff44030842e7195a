//! Rolling a table in place.

use serde_json::Value;

use super::describe::NAME;
use super::messages::{Place, RollTerms, Rolled};
use super::paths::written;
use super::rows::TableSource;
use super::workspace::{Refusable, Workspace};
use crate::base::words::joined;
use crate::game::model::Entry;
use crate::game::model::table::Row;
use crate::game::value::range::Roll;
use crate::play::chain::{Chain, Rollable};
use crate::play::roller::{Roller, Terms, TooMuch};
use crate::play::{MOST_MODIFIER, WORK_PRINTED, telling};

pub fn roll(workspace: &Workspace, place: &Place, asked: &RollTerms) -> Refusable<Vec<Rolled>> {
    let book = &workspace.analysis()?.book;
    let layout = workspace.layout(&place.file);
    let typed = layout
        .as_ref()
        .and_then(|layout| written(layout, &place.path));
    let (Some(entry), Some(typed)) = (workspace.entry(place), typed) else {
        return Err("That table is gone.".into());
    };
    let source = TableSource::new(typed);
    let (Some(table), Some(_), [_, ..]) = (rollable(entry, typed), &source.die, &*source.rows)
    else {
        return Err("Give the table a die and some rows first.".into());
    };

    let modifier = asked.modifier.clamp(-MOST_MODIFIER, MOST_MODIFIER);
    let terms = Terms::new(table.rolls, modifier, asked.advantage, asked.disadvantage);
    let roller = &mut Roller::new(asked.seed.into(), WORK_PRINTED);
    let chain = Chain::roll(table, terms, Some(book), roller)
        .and_then(|chain| chain.roll_adversaries(book, roller))
        .map_err(|TooMuch| "This table leads to more rolls than can be made at once.")?;

    let mut rolled = Vec::new();
    for step in &chain.rolls {
        let mut row = None;
        if step.depth == 0 {
            row = step.row.and_then(|row| position(row, &source));
        }
        let title = step.leading_row().and_then(telling::row_title);
        let text = Some(telling::result(step)).filter(|text| !text.is_empty());
        rolled.push(Rolled {
            table: telling::rolled_on(step),
            depth: step.depth,
            throw: telling::throw(&step.throw),
            row,
            text: joined(title.into_iter().chain(text), ": "),
            adversaries: step.adversaries.iter().map(telling::group).collect(),
        });
    }
    Ok(rolled)
}

/// The entry's table, or that of its ability that is written as `typed`.
fn rollable<'a>(entry: Entry<'a>, typed: &Value) -> Option<Rollable<'a>> {
    if let Some(table) = entry.as_table() {
        return Some(table.into());
    }

    // The name as it is typed may end in the Classes that get the ability.
    let name = typed[NAME].as_str()?.trim();
    let abilities = entry.as_adversary()?.abilities.iter();
    let named = abilities.filter(|ability| name.starts_with(&ability.name));
    let ability = named.max_by_key(|ability| ability.name.len())?;
    Some(Rollable {
        id: None,
        name: &ability.name,
        rolls: ability.tables.first()?,
    })
}

fn position(row: &Row, source: &TableSource<'_>) -> Option<usize> {
    source.rolls().iter().position(|roll| {
        Roll::parse(roll).is_ok_and(|roll| {
            (roll.open_min || roll.min == row.min) && (roll.open_max || roll.max == row.max)
        })
    })
}
