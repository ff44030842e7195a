//! The book cut into pages that link to each other, for a tool that keeps a document for each entry.

use std::collections::HashMap;

use super::{Losses, nodes};
use crate::game::model::book::Book;
use crate::game::prose::rich::{Group, Node, Rich, plain_text};
use crate::publish::view::book::{BookView, ChapterView, Part};
use crate::publish::view::links::LinkTarget;
use crate::publish::view::{Block, EntryView};

pub struct Page<'a> {
    /// Lasts as long as the entry's id or the chapter's path does.
    pub key: String,
    pub title: &'a str,
    pub folder: Option<&'static str>,
    pub content: Content<'a>,
}

pub enum Content<'a> {
    Entry(&'a EntryView),
    Chapter(&'a ChapterView),
    Text(Vec<Node>),
}

pub struct Pages<'a> {
    view: &'a BookView<'a>,
    pub all: Vec<Page<'a>>,
    /// Places in `all`, by the anchors that the one-page book has.
    by_anchor: HashMap<&'a str, usize>,
    by_key: HashMap<String, usize>,
}

impl<'a> Pages<'a> {
    pub fn new(view: &'a BookView<'a>) -> Pages<'a> {
        let book = view.book;
        let mut pages = Pages {
            view,
            all: Vec::new(),
            by_anchor: HashMap::new(),
            by_key: HashMap::new(),
        };
        // Entries come first, so that they keep their names where a title is used twice.
        for entry in view.entries() {
            let tables = entry.blocks.iter().filter_map(|block| {
                if let Block::Table(table) = block {
                    Some(table)
                } else {
                    None
                }
            });
            let rows = tables
                .flat_map(|table| &table.rows)
                .filter_map(|row| row.anchor.as_deref());
            let (key, folder) = (entry.id.to_string(), Some(entry.kind.section_title()));
            let page = Page {
                key,
                title: &entry.name,
                folder,
                content: Content::Entry(entry),
            };
            pages.add(page, rows.chain(entry.anchor.as_deref()));
        }
        for (chapter, source) in view.chapters.iter().zip(&book.data().chapters) {
            let headings = chapter.parts.iter().filter_map(|part| {
                if let Part::Heading { anchor, .. } = part {
                    Some(anchor.as_str())
                } else {
                    None
                }
            });
            let mut key = format!("{}/chapter/{}", book.own.id(), source.path);
            if pages.by_key.contains_key(&key) {
                key += &chapter.anchor;
            }
            let page = Page {
                key,
                title: &chapter.title,
                folder: Some("Chapters"),
                content: Content::Chapter(chapter),
            };
            pages.add(page, headings.chain([chapter.anchor.as_str()]));
        }
        if !view.elsewhere.is_empty() {
            let names = view
                .elsewhere
                .iter()
                .flat_map(|group| &group.names)
                .map(|name| name.anchor.as_str());
            pages.add(
                text_page(book, "elsewhere", nodes::ELSEWHERE, nodes::elsewhere(view)),
                names,
            );
        }
        pages.add(
            text_page(book, "credits", nodes::CREDITS, nodes::credits(book)),
            [],
        );
        let front = [nodes::title_page(book), pages.contents()].concat();
        pages.add(text_page(book, "front", &book.data().pack.name, front), []);
        pages
    }

    fn add(&mut self, page: Page<'a>, anchors: impl IntoIterator<Item = &'a str>) {
        self.by_anchor
            .extend(anchors.into_iter().map(|anchor| (anchor, self.all.len())));
        self.by_key.insert(page.key.clone(), self.all.len());
        self.all.push(page);
    }

    fn contents(&self) -> Vec<Node> {
        let mut pages: Vec<&Page<'_>> = self.all.iter().collect();
        pages.sort_by_key(|page| match page.content {
            Content::Chapter(_) => (0, None),
            Content::Entry(entry) => (1, Some(entry.kind)),
            Content::Text(_) => (2, None),
        });
        let link = |page: &&Page<'_>| {
            Rich::paragraph(vec![Node::Entry {
                target: page.key.clone(),
                label: page.title.into(),
            }])
        };
        let groups = pages
            .chunk_by(|a, b| a.folder == b.folder)
            .flat_map(|group| {
                [
                    nodes::heading(2, group[0].folder.unwrap_or("Also")),
                    nodes::list(group.iter().map(link)),
                ]
            });
        groups.collect()
    }

    /// The place of the page that an entry's id or a page's key leads to.
    pub fn find(&self, target: &str) -> Option<usize> {
        self.by_key
            .get(target)
            .copied()
            .or_else(|| self.at(&self.view.links.entry(target)?.anchor))
    }

    pub fn entry(&self, id: &str) -> Option<&'a EntryView> {
        if let Content::Entry(entry) = self.all[*self.by_key.get(id)?].content {
            Some(entry)
        } else {
            None
        }
    }

    fn at(&self, anchor: &str) -> Option<usize> {
        self.by_anchor.get(anchor).copied()
    }

    /// The same text, with its Conditions, traits and links to headings made into links to pages.
    pub fn linked(&self, text: &[Node], losses: &mut Losses) -> Vec<Node> {
        let link = |place: Option<usize>, label: &str| match place {
            Some(place) => Node::Entry {
                target: self.all[place].key.clone(),
                label: label.into(),
            },
            None => Node::text(label),
        };
        let link_to = |target: Option<&LinkTarget>, label: &str| {
            link(target.and_then(|target| self.at(&target.anchor)), label)
        };
        let mut result = Vec::with_capacity(text.len());
        for node in text {
            match node {
                Node::Text(words) => {
                    let mut done = 0;
                    for (range, target) in self.view.links.conditions(words) {
                        result.extend([
                            Node::text(&words[done..range.start]),
                            link_to(Some(target), &words[range.clone()]),
                        ]);
                        done = range.end;
                    }
                    result.push(Node::text(&words[done..]));
                }
                Node::Trait(name) => match link_to(self.view.links.r#trait(name), name) {
                    Node::Text(_) => result.push(Node::text(format!("[{name}]"))),
                    link => result.extend([Node::text("["), link, Node::text("]")]),
                },
                Node::Group(Group::Link(url), _) if nodes::is_web_link(url) => {
                    result.push(node.clone())
                }
                Node::Group(Group::Link(url), label) => {
                    match url.strip_prefix('#').and_then(|anchor| self.at(anchor)) {
                        Some(place) => result.push(link(Some(place), &plain_text(label))),
                        None => {
                            losses.add(FILE_LINKS, url);
                            result.extend_from_slice(label);
                        }
                    }
                }
                Node::Group(group, children) => {
                    result.push(Node::Group(group.clone(), self.linked(children, losses)))
                }
                other => result.push(other.clone()),
            }
        }
        result
    }
}

pub const FILE_LINKS: &str = "only the words are left of the links to";

fn text_page<'a>(book: &Book, key: &str, title: &'a str, text: Vec<Node>) -> Page<'a> {
    Page {
        key: format!("{}/page/{key}", book.own.id()),
        title,
        folder: None,
        content: Content::Text(text),
    }
}
