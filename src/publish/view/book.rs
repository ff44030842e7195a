//! The order of a whole book: chapters, then the entries that they do not embed, then other packs'
//! names.

use std::collections::{BTreeMap, HashSet};

use rayon::prelude::*;

use super::anchors::anchor;
use super::blocks::{BlockBody, EntryView};
use super::callouts::labelled;
use super::jumps::Jumps;
use super::links::{Links, Outsider};
use super::rewriting::with_own_tags;
use crate::game::model::Entry;
use crate::game::model::book::Book;
use crate::game::model::headings::BookPlace;
use crate::game::model::pack::Chapter;
use crate::game::model::theme::Image;
use crate::game::prose::rich::{Callout, Group, Node, Placement, Rich};
use crate::game::value::id::Kind;
use crate::publish::draw::{self, Drawing};
use crate::publish::labels::Labels;
use crate::publish::punctuation::Punctuation;

#[derive(Clone)]
pub struct BookView<'a> {
    pub book: &'a Book,
    pub labels: &'a Labels,
    pub chapters: Vec<ChapterView>,
    pub sections: Vec<Section>,
    pub links: Links<'a>,
    pub elsewhere: Vec<Elsewhere>,
    /// The author's pictures and those that eemc draws, by path.
    pub images: BTreeMap<String, Image>,
    /// What else is known of those that eemc draws.
    pub drawings: BTreeMap<String, Drawing>,
    /// Absent while quotes and dashes are as they were typed.
    pub(super) punctuation: Option<Punctuation>,
    jumps: Jumps,
}

#[derive(Clone)]
pub struct ChapterView {
    /// Of its file, from the pack's folder.
    pub path: String,
    pub title: String,
    /// The title's heading, where plain words would lose a link in it.
    pub linked_title: Option<Rich>,
    pub anchor: String,
    /// Its first part says so too.
    pub gm_only: bool,
    pub parts: Vec<Part>,
}

#[derive(Clone)]
pub enum Part {
    /// Level 1 is the chapter's title, so these start at 2.
    Heading {
        level: u8,
        text: Rich,
        anchor: String,
    },
    Prose(Rich),
    Entry(Box<EntryView>),
}

/// The entries of one kind.
#[derive(Clone)]
pub struct Section {
    pub kind: Kind,
    pub title: String,
    pub anchor: String,
    pub entries: Vec<EntryView>,
}

/// What the book mentions of one kind from one other pack.
#[derive(Clone)]
pub struct Elsewhere {
    pub title: String,
    pub names: Vec<Outsider>,
}

impl<'a> BookView<'a> {
    pub fn new(book: &'a Book) -> BookView<'a> {
        BookView::worded(book, book.labels())
    }

    pub fn worded(book: &'a Book, labels: &'a Labels) -> BookView<'a> {
        let entries: Vec<Entry<'_>> = book.own.entries().iter().collect();
        BookView::excerpt(book, labels, &book.data().chapters, &entries)
    }

    /// A book of only these chapters and entries. The entries may be any pack's.
    pub fn excerpt(
        book: &'a Book,
        labels: &'a Labels,
        sources: &[Chapter],
        entries: &[Entry<'_>],
    ) -> BookView<'a> {
        let parts = PartMaker {
            book,
            labels,
            jumps: Jumps::new(sources),
        };
        let mut printed = HashSet::new();
        let mut chapters = Vec::new();
        for (at, chapter) in sources.iter().enumerate() {
            chapters.push(parts.chapter(chapter, at, &mut printed));
        }

        let mut rest = entries.to_vec();
        rest.retain(|entry| printed.insert(anchor(entry.id(), book)));
        let section = |entries: &[Entry<'_>]| Section {
            kind: entries[0].kind(),
            title: labels.section(entries[0].kind()).into(),
            anchor: format!("section--{}", entries[0].kind().key()),
            entries: entries
                .par_iter()
                .map(|entry| parts.entry(*entry))
                .collect(),
        };
        let mut sections: Vec<Section> = rest
            .chunk_by(|a, b| a.kind() == b.kind())
            .map(section)
            .collect();

        let in_chapters = chapters
            .par_iter()
            .flat_map(|chapter| &chapter.parts)
            .flat_map_iter(Part::texts);
        let in_sections = sections
            .par_iter()
            .flat_map(|section| &section.entries)
            .flat_map_iter(EntryView::texts);
        let titles = chapters
            .par_iter()
            .flat_map(|chapter| &chapter.linked_title);
        let mut links = Links::new(book, labels, titles.chain(in_chapters).chain(in_sections));

        sections.extend(super::srd_text::sections(&mut links, &mut printed));

        let mut elsewhere = Vec::new();
        for ((kind, pack), mut names) in links.listed_outsiders() {
            names.retain(|name| !printed.contains(&name.anchor));
            if !names.is_empty() {
                let pack = labels.pack_title(&pack, book);
                let title = labels.things_from(labels.section(kind), pack);
                elsewhere.push(Elsewhere { title, names });
            }
        }
        let view = BookView {
            book,
            labels,
            chapters,
            sections,
            links,
            elsewhere,
            images: book.assets.images.clone(),
            drawings: BTreeMap::new(),
            punctuation: None,
            jumps: parts.jumps,
        };
        view.with_drawings()
    }

    fn with_drawings(mut self) -> Self {
        let (book, labels) = (self.book, self.labels);
        let drawn = |printed: &EntryView| {
            let entry = book.get(printed.id.as_str())?;
            Some((draw::path(entry, book)?, Drawing::of(entry, book, labels)?))
        };
        self.drawings = self.entries().filter_map(drawn).collect();
        for (path, drawing) in &self.drawings {
            self.images.insert(path.clone(), drawing.image());
        }
        self
    }

    /// Text from the model, with its links to headings pointed at them as the view's own are.
    pub fn pointed(&self, text: &Rich) -> Rich {
        let text = with_own_tags(text, self.labels);
        labelled(&self.jumps.pointed(&text), self.labels)
    }

    /// An entry to print on its own.
    #[cfg(feature = "pdf")]
    pub fn lone_entry(&self, entry: Entry<'_>) -> EntryView {
        let entry = EntryView::worded(entry, self.book, self.labels);
        self.set_entry(self.jumps.pointed_entry(entry))
    }

    /// Each printed entry once, in reading order.
    pub fn entries(&self) -> impl Iterator<Item = &EntryView> {
        let embedded = self
            .chapters
            .iter()
            .flat_map(|chapter| &chapter.parts)
            .filter_map(|part| match part {
                Part::Entry(entry) => entry.anchor.is_some().then_some(entry.as_ref()),
                _ => None,
            });
        embedded.chain(self.sections.iter().flat_map(|section| &section.entries))
    }
}

impl ChapterView {
    /// Those of its headings, in order.
    pub fn heading_anchors(&self) -> impl Iterator<Item = &str> {
        self.parts.iter().filter_map(|part| match part {
            Part::Heading { anchor, .. } => Some(anchor.as_str()),
            _ => None,
        })
    }
}

impl Part {
    fn texts(&self) -> Vec<&Rich> {
        match self {
            Part::Heading { text, .. } | Part::Prose(text) => vec![text],
            Part::Entry(entry) => entry.texts().collect(),
        }
    }
}

struct PartMaker<'a> {
    book: &'a Book,
    labels: &'a Labels,
    jumps: Jumps,
}

impl PartMaker<'_> {
    fn entry(&self, entry: Entry<'_>) -> EntryView {
        self.jumps
            .pointed_entry(EntryView::worded(entry, self.book, self.labels))
    }

    /// `printed` holds the anchors of the entries that are in the book already.
    fn chapter(&self, chapter: &Chapter, at: usize, printed: &mut HashSet<String>) -> ChapterView {
        let anchor_of = |heading| {
            self.jumps
                .anchor(BookPlace {
                    chapter: at,
                    heading,
                })
                .to_owned()
        };
        let stands_alone =
            |node: &Node| matches!(node, Node::Embed { .. } | Node::Group(Group::Heading(_), _));

        let text = with_own_tags(&chapter.text, self.labels);
        let text = labelled(&self.jumps.pointed(&text), self.labels);
        let mut parts = Vec::new();
        if chapter.gm_only {
            let title = vec![Node::text(self.labels.gm_chapter())];
            let mark = Node::callout(Callout::Secret, title, Vec::new());
            parts.push(Part::Prose(Rich::new(vec![mark])));
        }
        let mut headings = 0..;
        for blocks in text
            .blocks()
            .chunk_by(|a, b| !stands_alone(a) && !stands_alone(b))
        {
            match blocks {
                [Node::Group(Group::Heading(level), inline)] => parts.push(Part::Heading {
                    level: (*level).max(2),
                    text: Rich::paragraph(inline.clone()),
                    anchor: anchor_of(headings.next()),
                }),
                [
                    Node::Embed {
                        target, placement, ..
                    },
                ] => parts.extend(self.embed(target, *placement, printed)),
                prose => parts.push(Part::Prose(Rich::new(prose.to_vec()))),
            }
        }

        let linked_title = chapter.heading.as_ref().filter(|heading| has_link(heading));
        ChapterView {
            path: chapter.path.clone(),
            title: chapter.title.clone(),
            linked_title: linked_title.map(|heading| self.jumps.pointed(heading)),
            anchor: anchor_of(None),
            gm_only: chapter.gm_only,
            parts,
        }
    }

    fn embed(&self, id: &str, placement: Placement, printed: &mut HashSet<String>) -> Option<Part> {
        let mut entry = self.entry(self.book.get(id)?);
        entry.placement = placement;
        if !printed.insert(entry.anchor.clone()?) {
            remove_anchors(&mut entry);
        }
        Some(Part::Entry(entry.into()))
    }
}

fn has_link(text: &Rich) -> bool {
    let mut found = false;
    text.visit(&mut |node| {
        found |= matches!(node, Node::Entry { .. } | Node::Group(Group::Link(_), _));
    });
    found
}

fn remove_anchors(entry: &mut EntryView) {
    entry.anchor = None;
    for block in &mut entry.blocks {
        if let Some(part) = &mut block.part {
            part.anchor = None;
        }
        if let BlockBody::Table(table) = &mut block.body {
            for row in &mut table.rows {
                row.anchor = None;
            }
        }
    }
}
