//! An adversary as a Fantasy Statblocks block, and the layout that shows it.

use serde_json::{Value, json};

use super::Vault;
use crate::base::words::joined;
use crate::game::prose::rich::Node;
use crate::publish::export::{Losses, nodes};
use crate::publish::view::{Block, EntryView, TableView};

pub const LAYOUT: &str = "Eem Adversary";
const PROFILE: [&str; 4] = ["Level", "Classes", "Parley", "Wrangle"];
/// They share the key `eem_stats`, as the plugin forces `actions` into a list.
const COMBAT: [&str; 5] = ["Attack", "Defense", "Block", "Dread", "Actions"];

/// A name and its Markdown.
type Trait = (String, String);

/// The block holds the numbers and abilities. The description and the advice for play follow it as prose.
pub fn note(vault: &Vault<'_>, entry: &EntryView, name: &str, losses: &mut Losses) -> String {
    let mut stats = Vec::new();
    let (mut courage, mut abilities): (Vec<Trait>, Vec<Trait>) = Default::default();
    let mut prose: Vec<Node> = nodes::opening(entry).split_off(1);
    let mut in_abilities = false;
    for block in &entry.blocks {
        if let Block::Heading(title) = block {
            in_abilities = title == "Abilities";
        }
        match (block, abilities.last_mut()) {
            (Block::Stats(given), _) => stats.extend(given),
            (Block::Table(grid), _) if grid.is_grid => courage.extend(courage_by_class(grid)),
            (Block::Heading(_), _) if in_abilities => {}
            (Block::Field(field), _) if in_abilities => {
                abilities.push((
                    field.label.clone(),
                    vault.markdown(field.text.blocks(), losses),
                ));
            }
            (Block::Table(table), Some((_, text))) if in_abilities => {
                *text = format!("{text}\n\n{}", vault.markdown(&results(table), losses));
            }
            _ => prose.extend(nodes::block(block, 2)),
        }
    }
    let stat = |label: &str| {
        stats
            .iter()
            .find(|stat| stat.0 == label)
            .map(|stat| stat.1.as_str())
    };
    let mut lines = vec![
        format!("layout: {}", plain(LAYOUT)),
        format!("name: {}", plain(name)),
        format!("descriptors: {}", plain(&entry.subtitle)),
    ];
    lines.extend(
        PROFILE
            .iter()
            .filter_map(|label| Some(format!("{}: {}", label.to_lowercase(), plain(stat(label)?)))),
    );
    if COMBAT.iter().any(|label| stat(label).is_some()) {
        lines.push(format!(
            "eem_stats: [{}]",
            joined(COMBAT.map(|label| plain(stat(label).unwrap_or("—"))), ", ")
        ));
    }
    for (key, traits) in [("courage", courage), ("abilities", abilities)] {
        lines.extend((!traits.is_empty()).then(|| format!("{key}:")));
        lines.extend(
            traits.iter().map(|(name, text)| {
                format!("  - name: {}\n    desc: {}", plain(name), json!(text))
            }),
        );
    }
    lines.extend(
        entry
            .note
            .as_ref()
            .map(|note| format!("eem_note: {}", plain(note))),
    );
    format!(
        "```statblock\n{}\n```\n\n{}",
        lines.join("\n"),
        vault.markdown(&prose, losses)
    )
    .trim_end()
    .into()
}

/// A YAML string. The plugin rewrites whatever looks like a link before it reads the YAML, so brackets are escaped.
fn plain(text: &str) -> String {
    json!(text).to_string().replace('[', "\\u005b")
}

fn courage_by_class(grid: &TableView) -> impl Iterator<Item = Trait> {
    grid.rows.iter().filter_map(|row| {
        let (class, cells) = row.cells.split_first()?;
        let levels = grid.columns.iter().skip(1).zip(cells);
        let levels = levels.map(|((level, _), cell)| format!("{level}: {}", cell.to_plain()));
        Some((class.to_plain(), joined(levels, " · ")))
    })
}

/// An ability's table as a list, which fits a narrow block.
fn results(table: &TableView) -> [Node; 2] {
    let title = joined(table.columns.iter().take(2).map(|(title, _)| title), " · ");
    let rows = table
        .rows
        .iter()
        .filter_map(|row| match row.cells.as_slice() {
            [roll, text, ..] => Some(text.after(vec![Node::strong(roll.to_plain())])),
            _ => None,
        });
    [nodes::paragraph(Node::emphasis(title)), nodes::list(rows)]
}

pub fn layout() -> Value {
    let block = |r#type: &str, key: &str, mut block: Value| {
        (block["type"], block["id"]) = (json!(r#type), json!(format!("eem-{key}")));
        (block["properties"], block["conditioned"]) = (json!([key]), json!(true));
        block
    };
    let mut blocks = vec![
        block("heading", "name", json!({"size": 1})),
        block("subheading", "descriptors", json!({"hasRule": true})),
    ];
    blocks.extend(
        PROFILE.map(|label| block("property", &label.to_lowercase(), json!({"display": label}))),
    );
    blocks.extend([
        block(
            "table",
            "eem_stats",
            json!({"headers": COMBAT, "calculate": false, "hasRule": true}),
        ),
        block("traits", "courage", json!({"heading": "Courage"})),
        block("traits", "abilities", json!({"heading": "Abilities"})),
        block("text", "eem_note", json!({"text": null})),
    ]);
    json!({"name": LAYOUT, "id": "eem-adversary", "diceParsing": [], "blocks": blocks})
}
