//! RollTables. A draw gives every result whose range holds the total, and rolls those that are
//! tables.

use serde_json::{Value, json};

use super::module::{Module, document_id, stats};
use crate::game::model::table::{Row, Table};
use crate::game::prose::rich::Node;
use crate::publish::export::chains::Chains;
use crate::publish::export::dice::{far_end, formula, own_tables};
use crate::publish::export::losses::{BY_HAND, Losses};
use crate::publish::export::nodes;

/// Each with the key that its id comes from.
pub fn documents(module: &Module<'_>, losses: &mut Losses) -> Vec<(String, Value)> {
    let chains = Chains::new(module.view.book);
    let mut documents = Vec::new();
    for table in own_tables(module.view.book) {
        let document = roll_table(module, table, &chains, losses);
        documents.push((table.head.id.to_string(), document));
    }
    documents
}

fn roll_table(
    module: &Module<'_>,
    table: &Table,
    chains: &Chains<'_>,
    losses: &mut Losses,
) -> Value {
    let (key, name) = (table.head.id.as_str(), &table.head.name);
    let id = document_id(key);
    losses.add_table(table, module.view.book);
    if table.rolls.check.is_some() {
        losses.add(
            "a Check is rolled at +0 until you add the modifier to the formula of",
            name,
        );
    }
    if table.rolls.picks > 1 {
        losses.add(
            "a draw gives one result, so draw again for the other picks of",
            name,
        );
    }

    let mut results = Vec::new();
    for row in &table.rolls.rows {
        let parted = chains.part(table, row);
        if parted.is_cut {
            losses.add(BY_HAND, name);
        }
        let description = module.html(nodes::lone_row(&parted.row, module.view).blocks(), losses);
        // A result that is a table is replaced by that table's, so the row's words need a result
        // of their own.
        let text = json!({"type": "text", "name": "", "description": description});
        let next = parted.rolled.iter().flat_map(|next| {
            let uuid = module.table_uuid(next.head.id.as_str());
            let result = json!({
                "type": "document", "name": next.head.name, "description": "", "documentUuid": uuid,
            });
            std::iter::repeat_n(result, next.rolls.picks as usize)
        });
        for mut result in [text].into_iter().chain(next) {
            let result_id = document_id(&format!("{key}#{}", results.len()));
            let common = [
                ("_key", json!(format!("!tables.results!{id}.{result_id}"))),
                ("_id", json!(result_id)),
                ("img", Value::Null),
                ("weight", json!(row.weight.max(1))),
                ("range", json!(range(row))),
                ("drawn", json!(false)),
                ("flags", json!({})),
                ("_stats", stats()),
            ];
            for (field, value) in common {
                result[field] = value;
            }
            results.push(result);
        }
    }
    json!({
        "_id": id, "_key": format!("!tables!{id}"), "name": name,
        "description": module.html(&description(module, table), losses),
        "formula": formula(&table.rolls.die), "replacement": true, "displayRoll": true,
        "folder": null, "sort": 0, "ownership": {"default": 0}, "flags": module.flags(key),
        "_stats": stats(), "results": results,
    })
}

/// The subtitle says which Skill to add, and how many picks to make.
fn description(module: &Module<'_>, table: &Table) -> Vec<Node> {
    let view = module.pages.entry(table.head.id.as_str());
    let own_words = table
        .head
        .description
        .iter()
        .flat_map(|text| module.view.pointed(text).blocks().to_vec());
    view.into_iter()
        .flat_map(nodes::opening)
        .chain(own_words)
        .collect()
}

fn range(row: &Row) -> [i32; 2] {
    [
        if row.open_min {
            -far_end(-row.min)
        } else {
            row.min
        },
        if row.open_max {
            far_end(row.max)
        } else {
            row.max
        },
    ]
}
