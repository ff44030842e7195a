//! The book cut into pages that link to each other, for a tool that keeps a document for each
//! entry.

use std::collections::HashMap;

use super::losses::{FILE_LINKS, Losses};
use super::nodes;
use crate::game::prose::rich::{Group, Node, Rich};
use crate::publish::view::book::{BookView, ChapterView};
use crate::publish::view::links::LinkTarget;
use crate::publish::view::{BlockBody, EntryView};

pub struct Page<'a> {
    /// Lasts as long as the entry's id or the chapter's path does.
    pub key: String,
    pub title: &'a str,
    pub folder: Option<PageFolder<'a>>,
    pub content: PageContent<'a>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct PageFolder<'a> {
    /// The same in every language. Foundry's ids are made from it.
    pub key: &'static str,
    pub title: &'a str,
}

pub enum PageContent<'a> {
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
    /// By their anchors.
    part_titles: HashMap<&'a str, &'a str>,
}

impl<'a> Pages<'a> {
    pub fn new(view: &'a BookView<'a>) -> Pages<'a> {
        let mut pages = Pages {
            view,
            all: Vec::new(),
            by_anchor: HashMap::new(),
            by_key: HashMap::new(),
            part_titles: HashMap::new(),
        };
        // Entries come first, so that they keep their names where a title is used twice.
        for entry in view.entries() {
            pages.add_entry(entry);
        }
        for chapter in &view.chapters {
            pages.add_chapter(chapter);
        }

        if !view.elsewhere.is_empty() {
            let page = pages.text("elsewhere", view.labels.elsewhere(), nodes::elsewhere(view));
            let names = view.elsewhere.iter().flat_map(|group| &group.names);
            pages.add(page, names.map(|name| name.anchor.as_str()));
        }
        let credits = pages.text("credits", view.labels.credits(), nodes::credits(view));
        pages.add(credits, []);
        let front = [nodes::title_page(view), pages.contents()].concat();
        pages.add(pages.text("front", &view.book.data().pack.name, front), []);
        pages
    }

    fn add_entry(&mut self, entry: &'a EntryView) {
        let page = Page {
            key: entry.id.to_string(),
            title: &entry.name,
            folder: Some(PageFolder {
                key: entry.kind.section_title(),
                title: self.view.labels.section(entry.kind),
            }),
            content: PageContent::Entry(entry),
        };
        for block in &entry.blocks {
            if let (Some(part), BlockBody::Heading(title)) = (&block.part, &block.body) {
                self.part_titles
                    .extend(part.anchor.as_deref().zip(Some(title.as_str())));
            }
        }
        let rows = entry.rows().filter_map(|row| row.anchor.as_deref());
        let anchors = rows.chain(entry.part_anchors());
        self.add(page, anchors.chain(entry.anchor.as_deref()));
    }

    fn add_chapter(&mut self, chapter: &'a ChapterView) {
        let mut key = format!("{}/chapter/{}", self.view.book.own.id(), chapter.path);
        if self.by_key.contains_key(&key) {
            key += &chapter.anchor;
        }
        let page = Page {
            key,
            title: &chapter.title,
            folder: Some(PageFolder {
                key: "Chapters",
                title: self.view.labels.chapters(),
            }),
            content: PageContent::Chapter(chapter),
        };
        self.add(
            page,
            chapter.heading_anchors().chain([chapter.anchor.as_str()]),
        );
    }

    fn text(&self, key: &str, title: &'a str, text: Vec<Node>) -> Page<'a> {
        Page {
            key: format!("{}/page/{key}", self.view.book.own.id()),
            title,
            folder: None,
            content: PageContent::Text(text),
        }
    }

    fn add(&mut self, page: Page<'a>, anchors: impl IntoIterator<Item = &'a str>) {
        for anchor in anchors {
            self.by_anchor.insert(anchor, self.all.len());
        }
        self.by_key.insert(page.key.clone(), self.all.len());
        self.all.push(page);
    }

    fn contents(&self) -> Vec<Node> {
        let mut pages: Vec<&Page<'_>> = self.all.iter().collect();
        pages.sort_by_key(|page| match page.content {
            PageContent::Chapter(_) => (0, None),
            PageContent::Entry(entry) => (1, Some(entry.kind)),
            PageContent::Text(_) => (2, None),
        });

        let link = |page: &&Page<'_>| {
            Rich::paragraph(vec![Node::Entry {
                target: page.key.clone(),
                label: page.title.into(),
            }])
        };
        let mut nodes = Vec::new();
        for group in pages.chunk_by(|a, b| a.folder == b.folder) {
            let title = group[0].folder.map(|folder| folder.title);
            nodes.push(Node::heading(
                2,
                title.unwrap_or(self.view.labels.other_pages()),
            ));
            nodes.push(Node::list(group.iter().map(link)));
        }
        nodes
    }

    /// The place of the page that an entry's id or a page's key leads to.
    pub fn find(&self, target: &str) -> Option<usize> {
        self.by_key
            .get(target)
            .copied()
            .or_else(|| self.at(&self.view.links.entry(target)?.anchor))
    }

    /// The heading of the area or hex that an id leads to.
    pub fn part_title(&self, target: &str) -> Option<&'a str> {
        let anchor = self.view.links.entry(target)?.anchor.as_str();
        self.part_titles.get(anchor).copied()
    }

    pub fn entry(&self, id: &str) -> Option<&'a EntryView> {
        if let PageContent::Entry(entry) = self.all[*self.by_key.get(id)?].content {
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
                Node::Group(Group::Link(address), _) if address.scheme().is_some() => {
                    result.push(node.clone())
                }
                Node::Group(Group::Link(address), label) => {
                    let anchor = address.url.strip_prefix('#');
                    let Some(place) = anchor.and_then(|anchor| self.at(anchor)) else {
                        losses.add(FILE_LINKS, &address.url);
                        result.extend(self.linked(label, losses));
                        continue;
                    };
                    let linked = words_linked(label, &self.all[place].key);
                    let has_words = linked != *label;
                    result.extend(linked);
                    if !has_words {
                        result.push(link(Some(place), "→"));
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

/// A link to a page holds only plain words, so each run of them in a label becomes a link.
fn words_linked(label: &[Node], key: &str) -> Vec<Node> {
    let mut linked = Vec::new();
    for node in label {
        match node {
            Node::Text(text) if !text.trim().is_empty() => linked.extend([
                Node::text(&text[..text.len() - text.trim_start().len()]),
                Node::Entry {
                    target: key.into(),
                    label: text.trim().into(),
                },
                Node::text(&text[text.trim_end().len()..]),
            ]),
            Node::Trait(name) => linked.push(Node::text(format!("[{name}]"))),
            Node::Group(group, inner) => {
                linked.push(Node::Group(group.clone(), words_linked(inner, key)))
            }
            other => linked.push(other.clone()),
        }
    }
    linked
}
