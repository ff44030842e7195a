//! What was painted anew on a map's grid.

use std::collections::BTreeMap;

use serde_json::Value;

use super::FieldChange;
use crate::base::words::and_list;
use crate::game::value::hex::HexAt;

/// Its size, and the hexes that went from one letter to another.
pub fn changes(field: &str, old: &Value, new: &Value) -> Vec<FieldChange> {
    let (old, new) = (rows(old), rows(new));
    let size = |rows: &[&str]| {
        let columns = rows.first().map_or(0, |row| row.chars().count());
        format!("{columns} × {}", rows.len())
    };
    let mut changes = Vec::new();
    if size(&old) != size(&new) {
        changes.push(FieldChange {
            field: field.into(),
            old: Some(size(&old)),
            new: Some(size(&new)),
        });
    }

    let mut painted: BTreeMap<(char, char), Vec<HexAt>> = BTreeMap::new();
    for (row, (before, after)) in (1..).zip(old.iter().zip(&new)) {
        for (column, letters) in (1..).zip(before.chars().zip(after.chars())) {
            if letters.0 != letters.1 {
                painted
                    .entry(letters)
                    .or_default()
                    .push(HexAt::new(column, row));
            }
        }
    }
    for ((before, after), hexes) in painted {
        changes.push(FieldChange {
            field: format!("{field} at {}:", and_list(hexes)),
            old: Some(format!("\"{before}\"")),
            new: Some(format!("\"{after}\"")),
        });
    }
    changes
}

fn rows(grid: &Value) -> Vec<&str> {
    let rows = grid.as_array().into_iter().flatten();
    rows.filter_map(Value::as_str).collect()
}
