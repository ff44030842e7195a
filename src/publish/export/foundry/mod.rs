//! A module for Foundry VTT 13: a journal entry for each page, and a RollTable for each table.

mod archive;
mod html;
mod tables;

use std::collections::BTreeSet;

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::chains::Chains;
use super::names::{Images, Names};
use super::pages::{Content, Page, Pages};
use super::{Export, Losses, json_file, nodes};
use crate::game::model::book::Book;
use crate::game::prose::rich::{Group, Node};
use crate::game::value::id::slug;
use crate::publish::render::Output;
use crate::publish::render::html::escape;
use crate::publish::view::book::{BookView, Part};

/// Tells Foundry which shape the documents have, so that it does not migrate them from an older one.
const CORE_VERSION: &str = "13.344";

/// What every document is written with.
struct Module<'a> {
    id: String,
    book: &'a Book,
    pages: Pages<'a>,
    images: Images<'a>,
}

/// A compendium pack.
struct Compendium {
    name: &'static str,
    label: &'static str,
    document_type: &'static str,
    /// Each with the key that its id comes from.
    documents: Vec<(String, Value)>,
}

pub fn export(view: &BookView<'_>) -> Export {
    let book = view.book;
    let module = Module {
        id: module_id(book.own.id()),
        book,
        pages: Pages::new(view),
        images: Images::new(book),
    };
    let mut losses = Losses::default();
    let chains = Chains::new(book);
    let tables = super::tables(book)
        .map(|table| {
            (
                table.head.id.to_string(),
                tables::roll_table(&module, table, &chains, &mut losses),
            )
        })
        .collect();
    let mut compendiums = vec![
        Compendium {
            name: "journal",
            label: "Journal",
            document_type: "JournalEntry",
            documents: module.journal(&mut losses),
        },
        Compendium {
            name: "tables",
            label: "Tables",
            document_type: "RollTable",
            documents: tables,
        },
    ];
    compendiums.retain(|compendium| !compendium.documents.is_empty());
    if !book.own.entries().adversaries.is_empty() {
        losses.add(
            "an Actor needs a game system, so journal entries stand in for the",
            "Adversaries",
        );
    }

    let mut files = vec![json_file("module.json", &module.manifest(&compendiums))];
    files.extend(module.images.files("images"));
    let zip = archive::module_zip(&module.id, &files, &compendiums);
    files.push(Output::new(
        format!("{}.zip", Names::default().claim(&module.id, '-')),
        zip,
    ));
    for Compendium {
        name, documents, ..
    } in &compendiums
    {
        let mut names = Names::default();
        files.extend(documents.iter().map(|(key, document)| {
            let own_key = key
                .strip_prefix(&format!("{}/", book.own.id()))
                .unwrap_or(key);
            json_file(
                format!("src/{name}/{}.json", names.claim(&slug(own_key), '-')),
                document,
            )
        }));
    }
    Export {
        target: "foundry",
        files,
        losses,
    }
}

/// The first 16 bytes of the key's SHA-256, each taken modulo 62. Worlds link to these, so they must never change.
fn document_id(key: &str) -> String {
    const DIGITS: &[u8; 62] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
    Sha256::digest(key)
        .iter()
        .take(16)
        .map(|byte| char::from(DIGITS[usize::from(byte % 62)]))
        .collect()
}

/// Foundry's ids are ASCII, while a pack's may be in any script.
fn module_id(pack: &str) -> String {
    if pack.is_ascii() {
        pack.into()
    } else {
        format!("eem-{}", document_id(pack).to_lowercase())
    }
}

fn stats() -> Value {
    json!({"coreVersion": CORE_VERSION})
}

impl Module<'_> {
    fn manifest(&self, compendiums: &[Compendium]) -> Value {
        let about = &self.book.data().pack;
        let lines = about
            .description
            .iter()
            .chain(&about.notice)
            .chain([&about.credit]);
        let pack = |Compendium {
                        name,
                        label,
                        document_type,
                        ..
                    }: &Compendium| json!({"name": name, "label": format!("{}: {label}", about.name), "path": format!("packs/{name}"), "type": document_type});
        json!({
            "id": self.id,
            "title": about.name,
            "description": lines.map(|line| format!("<p>{}</p>", escape(line))).collect::<String>(),
            "version": about.version,
            "authors": about.authors.iter().map(|name| json!({"name": name})).collect::<Value>(),
            "compatibility": {"minimum": "13"},
            "packs": compendiums.iter().map(pack).collect::<Value>(),
        })
    }

    fn journal_uuid(&self, key: &str) -> String {
        format!(
            "Compendium.{}.journal.JournalEntry.{}",
            self.id,
            document_id(key)
        )
    }

    fn table_uuid(&self, key: &str) -> String {
        format!(
            "Compendium.{}.tables.RollTable.{}",
            self.id,
            document_id(key)
        )
    }

    fn flags(&self, key: &str) -> Value {
        json!({&self.id: {"id": key}})
    }

    fn folder_key(&self, folder: &str) -> String {
        format!("{}/folder/{folder}", self.book.own.id())
    }

    fn journal(&self, losses: &mut Losses) -> Vec<(String, Value)> {
        let folders: BTreeSet<&str> = self
            .pages
            .all
            .iter()
            .filter_map(|page| page.folder)
            .collect();
        let folders = folders.into_iter().map(|name| {
            let key = self.folder_key(name);
            let id = document_id(&key);
            let folder = json!({
                "_id": id, "_key": format!("!folders!{id}"), "name": name, "type": "JournalEntry", "folder": null,
                "sorting": "m", "sort": 0, "flags": {}, "_stats": stats(),
            });
            (key, folder)
        });
        let entries = self.pages.all.iter().enumerate();
        folders
            .chain(
                entries.map(|(at, page)| (page.key.clone(), self.journal_entry(page, at, losses))),
            )
            .collect()
    }

    fn journal_entry(&self, page: &Page<'_>, place: usize, losses: &mut Losses) -> Value {
        let (id, page_id) = (
            document_id(&page.key),
            document_id(&format!("{}#page", page.key)),
        );
        let mut content = self.html(&page_text(page), losses);
        if self
            .book
            .own
            .get(&page.key)
            .is_some_and(|entry| entry.as_table().is_some())
        {
            content.insert_str(
                0,
                &format!(
                    "<p>@UUID[{}]{{Roll on this table}}</p>",
                    self.table_uuid(&page.key)
                ),
            );
        }
        json!({
            "_id": id, "_key": format!("!journal!{id}"), "name": page.title,
            "folder": page.folder.map(|folder| document_id(&self.folder_key(folder))),
            "sort": place, "ownership": {"default": 0}, "flags": self.flags(&page.key), "categories": [],
            "_stats": stats(),
            "pages": [{
                "_id": page_id, "_key": format!("!journal.pages!{id}.{page_id}"), "name": page.title,
                "type": "text", "title": {"show": false, "level": 1}, "text": {"format": 1, "content": content},
                "sort": 0, "ownership": {"default": -1}, "flags": {}, "_stats": stats(),
            }],
        })
    }
}

fn page_text(page: &Page<'_>) -> Vec<Node> {
    let part = |part: &Part| match part {
        Part::Entry(entry) => {
            let name = Node::Group(Group::Heading(3), vec![Node::entry(&entry.id, &entry.name)]);
            vec![Node::Group(
                Group::Quote,
                [vec![name], nodes::entry(entry, 4)].concat(),
            )]
        }
        other => nodes::part(other),
    };
    match &page.content {
        Content::Entry(entry) => nodes::entry(entry, 3),
        Content::Chapter(chapter) => chapter.parts.iter().flat_map(part).collect(),
        Content::Text(text) => text.clone(),
    }
}
