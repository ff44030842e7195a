//! An adversary as a Fantasy Statblocks block, and the layout that shows it.

use std::collections::HashMap;

use serde_json::{Value, json};

use super::dialect::{FirstReader, JOINER};
use super::vault::Vault;
use crate::base::words::joined;
use crate::game::model::table::side_by_side;
use crate::game::prose::markdown;
use crate::game::prose::rich::{Align, Node, Rich};
use crate::publish::export::losses::Losses;
use crate::publish::export::nodes;
use crate::publish::labels::Labels;
use crate::publish::view::{BlockBody, BlockRole, EntryView, Stat, StatRole, TableView};

pub const LAYOUT: &str = "Eem Adversary";

/// The stats that have a line each, with their keys and labels.
fn profile(labels: &Labels) -> [(StatRole, &'static str, &str); 4] {
    [
        (StatRole::Level, "level", labels.level()),
        (StatRole::Classes, "classes", labels.classes()),
        (StatRole::Parley, "parley", labels.parley()),
        (StatRole::Wrangle, "wrangle", labels.wrangle()),
    ]
}

/// These share the key `eem_stats`, as the plugin forces `actions` into a list.
fn combat(labels: &Labels) -> [(StatRole, &str); 5] {
    [
        (StatRole::Attack, labels.attack()),
        (StatRole::Defense, labels.defense()),
        (StatRole::Block, labels.block()),
        (StatRole::Dread, labels.dread()),
        (StatRole::Actions, labels.actions()),
    ]
}

/// A name and its text.
type Trait = (String, Vec<Node>);

/// The block holds the numbers and abilities. The description and the advice for play follow it as
/// prose.
pub fn note(vault: &Vault<'_>, entry: &EntryView, name: &str, losses: &mut Losses) -> String {
    let mut stats: Vec<&Stat> = Vec::new();
    let mut courage: Vec<Trait> = Vec::new();
    let mut abilities: Vec<Trait> = Vec::new();
    let mut prose = Vec::from_iter(nodes::image(&entry.image, &entry.name));
    for block in &entry.blocks {
        match (block.role, &block.body) {
            (BlockRole::Stats, BlockBody::Stats(given)) => stats.extend(given),
            (BlockRole::Courage, BlockBody::Table(grid)) => courage.extend(courage_by_class(grid)),
            (BlockRole::Abilities, BlockBody::Heading(_)) => {}
            (BlockRole::Abilities, BlockBody::Field(field)) => {
                abilities.push((field.label.clone(), field.text.blocks().into()));
            }
            (BlockRole::Abilities, BlockBody::Table(table)) => {
                if let Some((_, text)) = abilities.last_mut() {
                    text.extend(results(table));
                }
            }
            _ => prose.extend(block.nodes(2)),
        }
    }

    let mut lines = vec![
        format!("layout: {}", plain(LAYOUT)),
        format!("name: {}", plain(name)),
        format!("descriptors: {}", plain(&entry.subtitle)),
    ];
    lines.extend(stat_lines(&stats, vault));
    lines.extend(trait_lines("courage", courage, vault, losses));
    lines.extend(trait_lines("abilities", abilities, vault, losses));
    if let Some(note) = &entry.note {
        lines.push(format!("eem_note: {}", escaped(note, vault)));
    }

    let (block, prose) = (lines.join("\n"), vault.markdown(&prose, losses));
    format!("```statblock\n{block}\n```\n\n{prose}")
        .trim_end()
        .into()
}

fn stat_lines(stats: &[&Stat], vault: &Vault<'_>) -> Vec<String> {
    let labels = vault.view.labels;
    let value = |role| Some(stats.iter().find(|stat| stat.role == role)?.value.as_str());
    let mut lines = Vec::new();
    for (role, key, _) in profile(labels) {
        if let Some(value) = value(role) {
            lines.push(format!("{key}: {}", escaped(value, vault)));
        }
    }

    let values = combat(labels).map(|(role, _)| value(role));
    if values.iter().any(Option::is_some) {
        let values = values.map(|value| escaped(value.unwrap_or("—"), vault));
        lines.push(format!("eem_stats: [{}]", values.join(", ")));
    }
    lines
}

fn trait_lines(
    key: &str,
    traits: Vec<Trait>,
    vault: &Vault<'_>,
    losses: &mut Losses,
) -> Vec<String> {
    if traits.is_empty() {
        return Vec::new();
    }
    let mut lines = vec![format!("{key}:")];
    for (name, text) in merged_by_name(traits) {
        let text = vault.markdown_for(FirstReader::Statblocks, &text, losses);
        lines.push(format!("  - name: {}", escaped(&name, vault)));
        lines.push(format!("    desc: {}", json!(text)));
    }
    lines
}

/// The plugin shows only the last trait of each name.
fn merged_by_name(traits: Vec<Trait>) -> Vec<Trait> {
    let mut merged: Vec<Trait> = Vec::new();
    let mut places = HashMap::new();
    for (name, text) in traits {
        let place = *places.entry(name.clone()).or_insert(merged.len());
        match merged.get_mut(place) {
            Some((_, earlier)) => earlier.extend(text),
            None => merged.push((name, text)),
        }
    }
    merged
}

/// A YAML string, for plain text that the plugin renders as Markdown.
fn escaped(text: &str, vault: &Vault<'_>) -> String {
    let dialect = vault.dialect(FirstReader::Statblocks);
    json!(markdown::write(&Rich::plain(text), &dialect)).to_string()
}

/// A YAML string, for text that the plugin shows as it is. It looks for links and for `\#` both in
/// the YAML and in what it read from that.
fn plain(text: &str) -> String {
    let mut parted = String::with_capacity(text.len());
    for c in text.chars() {
        let pair = (parted.chars().next_back().unwrap_or(' '), c);
        if matches!(pair, ('\\', '#') | ('[', '[') | (']', '(') | ('<', 'S')) {
            parted.push(JOINER);
        }
        parted.push(c);
    }
    json!(parted).to_string().replace('[', "\\u005b")
}

fn courage_by_class(grid: &TableView) -> impl Iterator<Item = Trait> {
    grid.rows.iter().filter_map(|row| {
        let (class, cells) = row.cells.split_first()?;
        let levels = grid.columns.iter().skip(1).zip(cells);
        let levels = levels.map(|((level, _), cell)| format!("{level}: {}", cell.to_plain()));
        let text = Node::paragraph(Node::text(joined(levels, " · ")));
        Some((class.to_plain(), vec![text]))
    })
}

/// An ability's table as a list, which fits a narrow block.
fn results(table: &TableView) -> [Node; 2] {
    let shown = || {
        table
            .columns
            .iter()
            .filter(|(_, align)| *align != Align::Right)
    };
    let title = joined(shown().map(|(title, _)| title), " · ");
    let rows = table
        .rows
        .iter()
        .filter_map(|row| match &row.cells[..shown().count()] {
            [roll, cells @ ..] => {
                Some(side_by_side(cells.to_vec()).after(vec![Node::strong(roll.to_plain())]))
            }
            _ => None,
        });
    [Node::paragraph(Node::emphasis(title)), Node::list(rows)]
}

pub fn layout(labels: &Labels) -> Value {
    let block = |sort: &str, key: &str, mut block: Value| {
        block["type"] = json!(sort);
        block["id"] = json!(format!("eem-{key}"));
        block["properties"] = json!([key]);
        block["conditioned"] = json!(true);
        block
    };

    let mut blocks = vec![
        block("heading", "name", json!({"size": 1})),
        block("subheading", "descriptors", json!({"hasRule": true})),
    ];
    for (_, key, label) in profile(labels) {
        blocks.push(block("property", key, json!({"display": label})));
    }
    let headers = combat(labels).map(|(_, label)| label);
    let stats = json!({"headers": headers, "calculate": false, "hasRule": true});
    blocks.extend([
        block("table", "eem_stats", stats),
        block("traits", "courage", json!({"heading": labels.courage()})),
        block(
            "traits",
            "abilities",
            json!({"heading": labels.abilities()}),
        ),
        block("text", "eem_note", json!({"text": null})),
    ]);
    json!({"name": LAYOUT, "id": "eem-adversary", "diceParsing": [], "blocks": blocks})
}
