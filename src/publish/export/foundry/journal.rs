//! A journal entry for each page, in a folder for each kind.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::module::{Module, document_id, part_page_id, stats};
use crate::game::prose::rich::{Group, Node};
use crate::game::value::id::Id;
use crate::publish::export::losses::Losses;
use crate::publish::export::nodes;
use crate::publish::export::pages::{Page, PageContent, PageFolder};
use crate::publish::view::BlockBody;
use crate::publish::view::book::Part;

/// Each with the key that its id comes from.
pub fn documents(module: &Module<'_>, losses: &mut Losses) -> Vec<(String, Value)> {
    let pages = &module.pages.all;
    let mut documents = Vec::new();
    for folder in BTreeSet::from_iter(pages.iter().filter_map(|page| page.folder)) {
        let key = folder_key(module, folder);
        let id = document_id(&key);
        let document = json!({
            "_id": id, "_key": format!("!folders!{id}"), "name": folder.title,
            "type": "JournalEntry", "folder": null, "sorting": "m", "sort": 0, "flags": {},
            "_stats": stats(),
        });
        documents.push((key, document));
    }
    for (place, page) in pages.iter().enumerate() {
        documents.push((page.key.clone(), entry(module, page, place, losses)));
    }
    documents
}

fn folder_key(module: &Module<'_>, folder: PageFolder<'_>) -> String {
    format!("{}/folder/{}", module.view.book.own.id(), folder.key)
}

fn entry(module: &Module<'_>, page: &Page<'_>, place: usize, losses: &mut Losses) -> Value {
    let mut content = String::new();
    let own = module.view.book.own.get(&page.key);
    if own.is_some_and(|entry| entry.as_table().is_some()) {
        content.push_str("<p>");
        let label = module.view.labels.roll_on_this_table();
        module.link(&mut content, &module.table_uuid(&page.key), label);
        content.push_str("</p>");
    }
    content += &module.html(&page_text(page), losses);

    let id = document_id(&page.key);
    let text_page = |page_id: String, name: &str, content: String, sort: usize| {
        json!({
            "_id": page_id, "_key": format!("!journal.pages!{id}.{page_id}"), "name": name,
            "type": "text", "title": {"show": sort > 0, "level": 1},
            "text": {"format": 1, "content": content},
            "sort": sort, "ownership": {"default": -1}, "flags": {}, "_stats": stats(),
        })
    };
    let first_id = document_id(&format!("{}#page", page.key));
    let mut pages = vec![text_page(first_id, page.title, content, 0)];
    for (part, title, text) in parts(module, page) {
        let content = module.html(&text, losses);
        pages.push(text_page(
            part_page_id(part.as_str()),
            title,
            content,
            pages.len(),
        ));
    }
    json!({
        "_id": id, "_key": format!("!journal!{id}"), "name": page.title,
        "folder": page.folder.map(|folder| document_id(&folder_key(module, folder))),
        "sort": place, "ownership": {"default": 0}, "flags": module.flags(&page.key),
        "categories": [], "_stats": stats(), "pages": pages,
    })
}

/// Each area or hex has a page of its own, for a link or a scene's note to open.
fn parts<'a>(module: &Module<'_>, page: &Page<'a>) -> Vec<(Id, &'a str, Vec<Node>)> {
    let (PageContent::Entry(view), Some(entry)) = (&page.content, module.view.book.get(&page.key))
    else {
        return Vec::new();
    };
    let mut slugs = entry.parts().into_iter().map(|part| part.slug);
    let mut parts: Vec<(Id, &str, Vec<Node>)> = Vec::new();
    for block in &view.blocks {
        if let (Some(_), BlockBody::Heading(title)) = (&block.part, &block.body) {
            let id = view.id.with_part(slugs.next().unwrap_or_default());
            parts.push((id, title, Vec::new()));
        } else if let Some((_, _, text)) = parts.last_mut() {
            text.extend(block.nodes(3));
        }
    }
    parts
}

fn page_text(page: &Page<'_>) -> Vec<Node> {
    let part = |part: &Part| match part {
        Part::Entry(entry) => {
            let name = Node::Group(Group::Heading(3), vec![Node::entry(&entry.id, &entry.name)]);
            let text = [vec![name], nodes::entry(entry, 4)].concat();
            vec![Node::Group(Group::Quote, text)]
        }
        other => nodes::part(other),
    };
    match &page.content {
        PageContent::Entry(entry) => {
            let own = entry.blocks.iter().take_while(|block| block.part.is_none());
            let mut text = nodes::opening(entry);
            text.extend(own.flat_map(|block| block.nodes(3)));
            text.extend(nodes::note(entry));
            text
        }
        PageContent::Chapter(chapter) => chapter.parts.iter().flat_map(part).collect(),
        PageContent::Text(text) => text.clone(),
    }
}
