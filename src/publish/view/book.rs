//! The order of a whole book: chapters, then the entries that they do not embed, then other packs'
//! names.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use rayon::prelude::*;

use super::anchors::anchor;
use super::blocks::{BlockBody, EntryView};
use super::links::{Links, Outsider};
use crate::game::model::Entry;
use crate::game::model::book::Book;
use crate::game::model::pack::Chapter;
use crate::game::prose::rich::{Group, Node, Rich, plain_text};
use crate::game::value::id::{Kind, slug};
use crate::publish::labels::Labels;

pub struct BookView<'a> {
    pub book: &'a Book,
    pub labels: &'a Labels,
    pub chapters: Vec<ChapterView>,
    pub sections: Vec<Section>,
    pub links: Links<'a>,
    pub elsewhere: Vec<Elsewhere>,
}

pub struct ChapterView {
    /// Of its file, from the pack's folder.
    pub path: String,
    pub title: String,
    pub anchor: String,
    pub parts: Vec<Part>,
}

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
pub struct Section {
    pub kind: Kind,
    pub anchor: String,
    pub entries: Vec<EntryView>,
}

/// What the book mentions of one kind from one other pack.
pub struct Elsewhere {
    pub title: String,
    pub names: Vec<Outsider>,
}

impl<'a> BookView<'a> {
    pub fn new(book: &'a Book) -> BookView<'a> {
        BookView::worded(book, Labels::english())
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
        let mut printed = HashSet::new();
        let mut chapters = Vec::new();
        for (chapter, number) in sources.iter().zip(1..) {
            chapters.push(chapter_view(chapter, number, book, labels, &mut printed));
        }
        link_chapters(&mut chapters, sources);

        let mut rest = entries.to_vec();
        rest.retain(|entry| printed.insert(anchor(entry.id(), book)));
        let section = |entries: &[Entry<'_>]| Section {
            kind: entries[0].kind(),
            anchor: format!("section--{}", entries[0].kind().key()),
            entries: entries
                .par_iter()
                .map(|entry| EntryView::worded(*entry, book, labels))
                .collect(),
        };
        let sections: Vec<Section> = rest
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
        let mut links = Links::new(book, labels, in_chapters.chain(in_sections));

        let mut elsewhere = Vec::new();
        for ((kind, pack), names) in std::mem::take(&mut links.outsiders) {
            let mut names: Vec<Outsider> = names.into_values().collect();
            names.retain(|name| !printed.contains(&name.anchor));
            if !names.is_empty() {
                let pack = labels.pack_title(&pack, book);
                let title = labels.things_from(labels.section(kind), pack);
                elsewhere.push(Elsewhere { title, names });
            }
        }
        BookView {
            book,
            labels,
            chapters,
            sections,
            links,
            elsewhere,
        }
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

/// `printed` holds the anchors in use.
fn chapter_view(
    chapter: &Chapter,
    number: usize,
    book: &Book,
    labels: &Labels,
    printed: &mut HashSet<String>,
) -> ChapterView {
    let anchor = format!("chapter--{number}");
    let stands_alone =
        |node: &Node| matches!(node, Node::Embed { .. } | Node::Group(Group::Heading(_), _));
    let mut repeats: HashMap<String, usize> = HashMap::new();
    let part = |blocks: &[Node]| match blocks {
        [Node::Group(Group::Heading(level), inline)] => {
            let slug = slug(&plain_text(inline));
            let repeat = repeats
                .entry(slug.clone())
                .and_modify(|count| *count += 1)
                .or_default();
            let suffix = if *repeat > 0 {
                format!("--{repeat}")
            } else {
                String::new()
            };
            let text = Rich::paragraph(inline.clone());
            Some(Part::Heading {
                level: (*level).max(2),
                text,
                anchor: format!("{anchor}--{slug}{suffix}"),
            })
        }
        [Node::Embed { target, .. }] => {
            let mut entry = EntryView::worded(book.get(target)?, book, labels);
            if !printed.insert(entry.anchor.clone()?) {
                remove_anchors(&mut entry);
            }
            Some(Part::Entry(entry.into()))
        }
        prose => Some(Part::Prose(Rich::new(prose.to_vec()))),
    };
    let parts = chapter
        .text
        .blocks()
        .chunk_by(|a, b| !stands_alone(a) && !stands_alone(b))
        .filter_map(part)
        .collect();
    ChapterView {
        path: chapter.path.clone(),
        title: chapter.title.clone(),
        anchor,
        parts,
    }
}

fn remove_anchors(entry: &mut EntryView) {
    entry.anchor = None;
    for block in &mut entry.blocks {
        if let BlockBody::Table(table) = &mut block.body {
            for row in &mut table.rows {
                row.anchor = None;
            }
        }
    }
}

/// Points links such as `other.md#the-mill` and `#the-mill` at the headings in the one book.
fn link_chapters(views: &mut [ChapterView], chapters: &[Chapter]) {
    let heading_anchor = |part: &Part| {
        if let Part::Heading { anchor, .. } = part {
            Some(anchor.clone())
        } else {
            None
        }
    };
    let headings: HashSet<String> = views
        .iter()
        .flat_map(|view| &view.parts)
        .filter_map(heading_anchor)
        .collect();
    let by_path: HashMap<&Path, String> = chapters
        .iter()
        .zip(&*views)
        .map(|(chapter, view)| (Path::new(&chapter.path), view.anchor.clone()))
        .collect();
    for (view, chapter) in views.iter_mut().zip(chapters) {
        let target = |url: &str| {
            let (path, fragment) = chapter.link_target(url);
            let chapter = by_path.get(path.as_path())?;
            let heading = Some(format!("{chapter}--{}", slug(&fragment)))
                .filter(|anchor| headings.contains(anchor));
            Some(format!("#{}", heading.as_ref().unwrap_or(chapter)))
        };
        for part in &mut view.parts {
            let Part::Prose(text) = part else { continue };
            *text = text.edited(&mut |node| {
                if let Node::Group(Group::Link(url), _) = node {
                    *url = target(url).unwrap_or(url.clone());
                }
            });
        }
    }
}
