//! An Obsidian vault: a note for each page, with Fantasy Statblocks blocks and Dice Roller tables.

mod dialect;
mod dice;
mod statblock;
mod vault;

use std::collections::HashSet;

use serde_json::json;

use super::losses::Losses;
use super::nodes;
use super::output::{Export, json_file};
use super::pages::{Page, PageContent};
use crate::game::prose::markdown;
use crate::game::prose::rich::{Node, Rich};
use crate::game::value::id::Kind;
use crate::publish::render::Output;
use crate::publish::view::book::BookView;
use crate::publish::view::{BlockBody, EntryView};
use dialect::FirstReader;
use vault::Vault;

pub fn export(view: &BookView<'_>) -> Export {
    let vault = Vault::new(view);
    let mut losses = Losses::default();
    let mut files: Vec<Output> = vault.images.files(view.labels.images_folder()).collect();
    let mut bestiary = HashSet::new();
    for (page, name) in vault.pages.all.iter().zip(&vault.notes) {
        let mut properties = Vec::new();
        let body = match &page.content {
            PageContent::Entry(entry) if entry.kind == Kind::Adversary => {
                properties.push("statblock: inline".into());
                // The plugin's bestiary keeps one creature of each name.
                let listed_as = if bestiary.insert(page.title) {
                    page.title
                } else {
                    name
                };
                statblock::note(&vault, entry, listed_as, &mut losses)
            }
            PageContent::Entry(entry) => entry_text(&vault, entry, &mut losses),
            PageContent::Chapter(chapter) => {
                let text: Vec<Node> = chapter.parts.iter().flat_map(nodes::part).collect();
                vault.markdown(&text, &mut losses)
            }
            PageContent::Text(text) => vault.markdown(text, &mut losses),
        };
        let path = match page.folder {
            Some(folder) => format!("{}/{name}.md", folder.title),
            None => format!("{name}.md"),
        };
        files.push(Output::new(
            path,
            note(&vault, page, name, properties, &body),
        ));
    }

    if !bestiary.is_empty() {
        let path = format!("{}.json", statblock::LAYOUT);
        files.push(json_file(path, &statblock::layout(view.labels)));
    }
    Export {
        target: "obsidian",
        files,
        losses,
    }
}

/// Obsidian shows a note's name as its title, so a heading is needed only where the name had to
/// change.
fn note(
    vault: &Vault<'_>,
    page: &Page<'_>,
    name: &str,
    mut properties: Vec<String>,
    body: &str,
) -> String {
    properties.push(format!("eem-id: {}", json!(page.key)));
    let mut title = String::new();
    if name != page.title {
        properties.push(format!("aliases: {}", json!([page.title])));
        let heading = Rich::new(vec![Node::heading(1, page.title)]);
        title = markdown::write(&heading, &vault.dialect(FirstReader::Obsidian)) + "\n\n";
    }
    format!("---\n{}\n---\n{title}{body}\n", properties.join("\n"))
}

fn entry_text(vault: &Vault<'_>, entry: &EntryView, losses: &mut Losses) -> String {
    let own = vault.view.book.own.get(entry.id.as_str());
    let table = own.and_then(|entry| entry.as_table());
    let mut parts = vec![vault.markdown(&nodes::opening(entry), losses)];
    for block in &entry.blocks {
        parts.push(match (&block.body, table) {
            (BlockBody::Table(view), Some(table)) => dice::table(vault, table, view, losses),
            _ => vault.markdown(&block.nodes(2), losses),
        });
    }
    if let Some(note) = nodes::note(entry) {
        parts.push(vault.markdown(&[note], losses));
    }
    parts.join("\n\n")
}
