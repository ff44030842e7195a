//! RollTables. A draw gives every result whose range holds the total, and rolls those that are
//! tables.

use serde_json::{Value, json};

use super::module::{Module, document_id, stats};
use crate::game::model::table::{Rolls, Row, Table};
use crate::game::prose::rich::Node;
use crate::publish::export::chains::Chains;
use crate::publish::export::dice::{columns_apart, far_end, formula, own_tables};
use crate::publish::export::losses::{BY_HAND, Losses};
use crate::publish::export::nodes;

/// Each with the key that its id comes from.
pub fn documents(module: &Module<'_>, losses: &mut Losses) -> Vec<(String, Value)> {
    let chains = Chains::new(module.view.book);
    let mut documents = Vec::new();
    for table in own_tables(module.view.book) {
        add_losses(module, table, losses);
        let (key, name) = (table.head.id.to_string(), &table.head.name);
        let description = module.html(&description(module, table), losses);
        let mut add = |key: String, name: &str, formula: &str, results| {
            let document = roll_table(module, &key, name, &description, formula, results);
            documents.push((key, document));
        };

        let formula = formula(&table.rolls.die);
        if !table.rolls.roll_each {
            let results = results(module, table, &table.rolls, &chains, losses);
            add(key, name, &formula, results);
            continue;
        }

        // A draw on the whole table always gives each of its columns, and so rolls them all.
        let mut columns = Vec::new();
        for (at, (title, rolls)) in columns_apart(table).iter().enumerate() {
            let (key, name) = (format!("{key}#column-{at}"), format!("{name}: {title}"));
            columns.push((table_result(module, &key, &name), 1, [1, 1]));
            add(
                key,
                &name,
                &formula,
                results(module, table, rolls, &chains, losses),
            );
        }
        add(key, name, "1d1", columns);
    }
    documents
}

fn add_losses(module: &Module<'_>, table: &Table, losses: &mut Losses) {
    let name = &table.head.name;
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
}

/// What a result says, its weight, and its range.
type Drawn = (Value, u64, [i32; 2]);

/// `rolls` are the table's own, or those of one of its columns.
fn results(
    module: &Module<'_>,
    table: &Table,
    rolls: &Rolls,
    chains: &Chains<'_>,
    losses: &mut Losses,
) -> Vec<Drawn> {
    let mut results = Vec::new();
    for row in &rolls.rows {
        let parted = chains.part(table, row);
        if parted.is_cut {
            losses.add(BY_HAND, &table.head.name);
        }
        let description = module.html(nodes::lone_row(&parted.row, module.view).blocks(), losses);
        // A result that is a table is replaced by that table's, so the row's words need a result
        // of their own.
        let text = json!({"type": "text", "name": "", "description": description});
        let next = parted.rolled.iter().flat_map(|next| {
            let result = table_result(module, next.head.id.as_str(), &next.head.name);
            std::iter::repeat_n(result, next.rolls.picks as usize)
        });
        for result in [text].into_iter().chain(next) {
            results.push((result, row.weight.max(1), range(row)));
        }
    }
    results
}

fn table_result(module: &Module<'_>, key: &str, name: &str) -> Value {
    let uuid = module.table_uuid(key);
    json!({"type": "document", "name": name, "description": "", "documentUuid": uuid})
}

fn roll_table(
    module: &Module<'_>,
    key: &str,
    name: &str,
    description: &str,
    formula: &str,
    drawn: Vec<Drawn>,
) -> Value {
    let id = document_id(key);
    let mut results = Vec::new();
    for (mut result, weight, range) in drawn {
        let result_id = document_id(&format!("{key}#{}", results.len()));
        let common = [
            ("_key", json!(format!("!tables.results!{id}.{result_id}"))),
            ("_id", json!(result_id)),
            ("img", Value::Null),
            ("weight", json!(weight)),
            ("range", json!(range)),
            ("drawn", json!(false)),
            ("flags", json!({})),
            ("_stats", stats()),
        ];
        for (field, value) in common {
            result[field] = value;
        }
        results.push(result);
    }
    json!({
        "_id": id, "_key": format!("!tables!{id}"), "name": name, "description": description,
        "formula": formula, "replacement": true, "displayRoll": true,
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
