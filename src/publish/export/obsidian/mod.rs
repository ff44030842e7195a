//! An Obsidian vault: a note for each page, with Fantasy Statblocks blocks and Dice Roller tables.

mod dialect;
mod dice;
mod statblock;

use std::collections::HashSet;

use serde_json::json;

use super::chains::Chains;
use super::names::{Images, Names};
use super::pages::{Content, Page, Pages};
use super::{Export, Losses, json_file, nodes};
use crate::game::model::book::Book;
use crate::game::prose::markdown;
use crate::game::prose::rich::{Node, Rich};
use crate::game::value::id::Kind;
use crate::publish::render::Output;
use crate::publish::view::book::BookView;
use crate::publish::view::{Block, EntryView};

struct Vault<'a> {
    book: &'a Book,
    pages: Pages<'a>,
    /// The name of each page's note. No two are alike, so a link needs no folder.
    notes: Vec<String>,
    images: Images<'a>,
    chains: Chains<'a>,
}

pub fn export(view: &BookView<'_>) -> Export {
    let (book, pages, mut names) = (view.book, Pages::new(view), Names::default());
    // Obsidian takes the end of `[[Map.png]]` for the type of a file.
    let dots = regex::Regex::new(r"\.(\w)").expect("the pattern is fixed");
    let notes = pages
        .all
        .iter()
        .map(|page| names.claim(&dots.replace_all(page.title, " $1"), ' '))
        .collect();
    let vault = Vault {
        book,
        pages,
        notes,
        images: Images::new(book),
        chains: Chains::new(book),
    };
    let mut losses = Losses::default();
    let mut files: Vec<Output> = vault.images.files("Images").collect();
    let mut bestiary = HashSet::new();
    for (page, name) in vault.pages.all.iter().zip(&vault.notes) {
        let folder = page
            .folder
            .map(|folder| format!("{folder}/"))
            .unwrap_or_default();
        let mut properties = Vec::new();
        let body = match &page.content {
            Content::Entry(entry) if entry.kind == Kind::Adversary => {
                properties.push("statblock: inline".into());
                // The plugin's bestiary keeps one creature of each name.
                let listed_as = if bestiary.insert(page.title) {
                    page.title
                } else {
                    name
                };
                statblock::note(&vault, entry, listed_as, &mut losses)
            }
            Content::Entry(entry) => vault.entry(entry, &mut losses),
            Content::Chapter(chapter) => vault.markdown(
                &chapter
                    .parts
                    .iter()
                    .flat_map(nodes::part)
                    .collect::<Vec<_>>(),
                &mut losses,
            ),
            Content::Text(text) => vault.markdown(text, &mut losses),
        };
        files.push(Output::new(
            format!("{folder}{name}.md"),
            vault.note(page, name, properties, &body),
        ));
    }
    if !bestiary.is_empty() {
        files.push(json_file(
            format!("{}.json", statblock::LAYOUT),
            &statblock::layout(),
        ));
    }
    Export {
        target: "obsidian",
        files,
        losses,
    }
}

impl Vault<'_> {
    /// Obsidian shows a note's name as its title, so a heading is needed only where the name had to change.
    fn note(&self, page: &Page<'_>, name: &str, mut properties: Vec<String>, body: &str) -> String {
        properties.push(format!("eem-id: {}", json!(page.key)));
        let mut title = String::new();
        if name != page.title {
            properties.push(format!("aliases: {}", json!([page.title])));
            title = markdown::write(&Rich::new(vec![nodes::heading(1, page.title)]), self) + "\n\n";
        }
        format!("---\n{}\n---\n{title}{body}\n", properties.join("\n"))
    }

    fn markdown(&self, text: &[Node], losses: &mut Losses) -> String {
        markdown::write(
            &Rich::new(self.pages.linked(text, losses)).edited(&mut dialect::disarm_code),
            self,
        )
    }

    fn entry(&self, entry: &EntryView, losses: &mut Losses) -> String {
        let table = self
            .book
            .own
            .get(entry.id.as_str())
            .and_then(|entry| entry.as_table());
        let mut parts = vec![self.markdown(&nodes::opening(entry), losses)];
        parts.extend(entry.blocks.iter().map(|block| match (block, table) {
            (Block::Table(view), Some(table)) => dice::table(self, table, view, losses),
            _ => self.markdown(&nodes::block(block, 2), losses),
        }));
        parts.extend(nodes::note(entry).map(|note| self.markdown(&[note], losses)));
        parts.join("\n\n")
    }
}
