//! Adds to lists, takes from them and reorders them. A table's numbering is kept sound meanwhile.

use serde_json::Value;

use super::columns::fitted;
use super::draft::Draft;
use super::values::{clear, set_rolls, spelt};
use crate::author::edit;
use crate::author::import::pasted_rows;
use crate::base::limits;
use crate::game::value::dice::Dice;
use crate::studio::messages::Place;
use crate::studio::rows::{DIE, TableSource};
use crate::studio::workspace::{Refusable, refusal};

pub fn insert(
    draft: &mut Draft<'_>,
    list: &Place,
    index: Option<usize>,
    values: Vec<Value>,
) -> Refusable<Place> {
    let key = list.key().ok_or("That list does not exist.")?;
    let first = index.unwrap_or(length(draft, list)?);
    let columns = column_count(draft, list)?;
    resize(draft, list, |draft| {
        for (value, at) in values.into_iter().zip(first..) {
            let (place, value) = (list.child(at), fitted(spelt(key, value), columns));
            draft.edit(&list.file, |text| edit::insert(text, &place.path, &value))?;
        }
        Ok(())
    })?;
    Ok(list.child(first))
}

fn column_count(draft: &Draft<'_>, list: &Place) -> Refusable<usize> {
    if !list.is_rows() {
        return Ok(0);
    }
    Ok(TableSource::new(&draft.value(&list.parent())?)
        .columns
        .len())
}

/// A list that brings its own rolls keeps them, if the table is still empty.
pub fn paste_rows(
    draft: &mut Draft<'_>,
    rows: &Place,
    index: Option<usize>,
    text: &str,
) -> Refusable<Place> {
    let pasted = pasted_rows(text);
    let count = length(draft, rows)?;
    if count + pasted.texts.len() > limits::DICE_SIDES as usize {
        return Err(format!(
            "A table takes at most {} pasted rows.",
            limits::DICE_SIDES
        ));
    }
    let values: Vec<Value> = match column_count(draft, rows)? {
        0 => pasted.texts.into_iter().map(Value::from).collect(),
        columns => (pasted
            .cells
            .into_iter()
            .map(|cells| fitted(cells.into(), columns)))
        .collect(),
    };
    if count > 0 || values.is_empty() {
        return insert(draft, rows, index, values);
    }

    let Some((die, rolls)) = pasted.numbering else {
        resize(draft, rows, |draft| draft.set(rows, values))?;
        return Ok(rows.child(0));
    };
    if TableSource::new(&draft.value(&rows.parent())?).is_undecided {
        draft.set(&rows.parent().child(DIE), die)?;
    }
    draft.set(rows, Value::Object(rolls.into_iter().zip(values).collect()))?;
    Ok(rows.child(0))
}

pub fn renumber(draft: &mut Draft<'_>, rows: &Place) -> Refusable<()> {
    let owner = draft.value(&rows.parent())?;
    let table = TableSource::new(&owner);
    let Some(die) = &table.die else {
        return Err("Choose the table's die first.".into());
    };
    let Some(rolls) = table.even_rolls() else {
        return Err(format!(
            "{} has too few totals for {} rows. Choose a larger die.",
            die.short(),
            table.rows.len()
        ));
    };
    set_rolls(draft, rows, &rolls)
}

pub fn duplicate(draft: &mut Draft<'_>, place: &Place) -> Refusable<Place> {
    let index = place
        .index()
        .ok_or("Only something in a list can be duplicated.")?;
    resize(draft, &place.parent(), |draft| {
        draft.edit(&place.file, |text| edit::duplicate(text, &place.path))
    })?;
    Ok(place.parent().child(index + 1))
}

pub fn remove(draft: &mut Draft<'_>, place: &Place) -> Refusable<()> {
    if place.index().is_none() {
        return clear(draft, place);
    }

    let list = place.parent();
    resize(draft, &list, |draft| {
        draft.edit(&place.file, |text| edit::remove(text, &place.path))
    })?;
    if length(draft, &list)? == 0 {
        clear(draft, &list)?;
    }
    Ok(())
}

pub fn move_to(draft: &mut Draft<'_>, place: &Place, to: &Place) -> Refusable<Place> {
    let (Some(index), true) = (to.index(), place.parent().path == to.parent().path) else {
        return Err("It can only be moved among its own kind.".into());
    };

    if place.file != to.file {
        let cut = edit::cut(draft.text(&place.file)?, &place.path);
        let (rest, clipping) = cut.map_err(|error| refusal(&place.file, &error))?;
        draft.write(&place.file, rest);

        // From an earlier file it passes `to`, as it would within one list.
        let landing = to.parent().child(index + usize::from(place.file < to.file));
        draft.edit(&to.file, |text| edit::paste(text, &landing.path, &clipping))?;
        return Ok(landing);
    }

    let list = place.parent();
    let mut rolls = None;
    if list.is_rows() {
        let owner = draft.value(&list.parent())?;
        let table = TableSource::new(&owner);
        if table.typed_rolls.is_some() {
            rolls = Some(table.rolls());
        }
    }
    draft.edit(&place.file, |text| edit::move_to(text, &place.path, index))?;
    if let Some(rolls) = rolls {
        set_rolls(draft, &list, &rolls)?;
    }
    Ok(to.clone())
}

pub fn length(draft: &Draft<'_>, list: &Place) -> Refusable<usize> {
    Ok(match draft.value(list)? {
        Value::Null => 0,
        Value::Array(items) => items.len(),
        Value::Object(rows) if list.is_rows() => rows.len(),
        _ => 1,
    })
}

/// Changes the length of a list. Rows that were numbered from 1 stay so, and their die follows.
fn resize(
    draft: &mut Draft<'_>,
    list: &Place,
    change: impl FnOnce(&mut Draft<'_>) -> Refusable<()>,
) -> Refusable<()> {
    if !list.is_rows() {
        return change(draft);
    }
    let owner = draft.value(&list.parent())?;
    let before = TableSource::new(&owner);
    change(draft)?;

    let count = length(draft, list)?;
    if before.typed_rolls.is_some() && before.is_counted() && count > 0 {
        let rolls: Vec<String> = (1..=count).map(|roll| roll.to_string()).collect();
        set_rolls(draft, list, &rolls)?;
    }
    if before.die_follows_rows() {
        draft.set(&list.parent().child(DIE), die_for(count))?;
    }
    Ok(())
}

fn die_for(rows: usize) -> Value {
    match rows {
        // "d66" means two dice read as digits, and there is no other way to write 66 sides.
        0 | 66 => Value::Null,
        _ => Dice::new(1, rows as u32).short().into(),
    }
}
