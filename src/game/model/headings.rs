//! Finds the chapter and the heading that a link such as `other.md#the-mill` names.

use std::collections::HashMap;

use unicode_normalization::char::is_combining_mark;

use super::pack::Chapter;
use crate::game::prose::one_line;
use crate::game::prose::rich::{Address, Group, Node, Rich, plain_text, untrimmed_text};
use crate::game::value::id::slug;

#[derive(Clone)]
pub struct Headings {
    by_path: HashMap<String, usize>,
    /// For each chapter, its places by what may follow the `#`.
    by_fragment: Vec<HashMap<String, BookPlace>>,
    /// The first in the book, for a link in an entry that names no file.
    anywhere: HashMap<String, BookPlace>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BookPlace {
    pub chapter: usize,
    /// Its number among the chapter's own headings, or none for the title.
    pub heading: Option<usize>,
}

#[derive(Debug, PartialEq)]
pub enum Destination {
    Found(BookPlace),
    /// With the start of the chapter that lacks it, if the link names one.
    MissingHeading(Option<BookPlace>),
    /// A file that is not a chapter.
    OtherFile,
}

impl Headings {
    pub fn new(chapters: &[Chapter]) -> Headings {
        let mut headings = Headings {
            by_path: HashMap::new(),
            by_fragment: Vec::new(),
            anywhere: HashMap::new(),
        };
        for (at, chapter) in chapters.iter().enumerate() {
            headings
                .by_path
                .entry(path_key(&chapter.path))
                .or_insert(at);
            let fragments = fragments(chapter, at);
            for (fragment, place) in &fragments {
                headings.anywhere.entry(fragment.clone()).or_insert(*place);
            }
            headings.by_fragment.push(fragments);
        }
        headings
    }

    pub fn find(&self, address: &Address) -> Destination {
        let chapter = address
            .file
            .as_ref()
            .and_then(|file| self.by_path.get(&path_key(file)));
        let start = chapter.map(|&chapter| BookPlace {
            chapter,
            heading: None,
        });
        let known = match chapter {
            Some(&chapter) => &self.by_fragment[chapter],
            None if address.url.starts_with('#') => &self.anywhere,
            None => return Destination::OtherFile,
        };

        let (_, fragment) = address.url.split_once('#').unwrap_or_default();
        let fragment = percent_encoding::percent_decode_str(fragment).decode_utf8_lossy();
        let found = match &*fragment {
            "" => start.as_ref(),
            _ => known
                .get(&fragment.to_lowercase())
                .or_else(|| known.get(&slug(&fragment))),
        };
        found.map_or(Destination::MissingHeading(start), |place| {
            Destination::Found(*place)
        })
    }
}

/// Disks differ in what they make of spaces, accents and letter case.
fn path_key(path: &str) -> String {
    one_line(path).to_lowercase()
}

/// A heading is found by its `{#id}`, by the name that GitHub gives it, and else by the slug of its
/// words.
fn fragments(chapter: &Chapter, at: usize) -> HashMap<String, BookPlace> {
    let mut place = BookPlace {
        chapter: at,
        heading: None,
    };
    let mut headings: Vec<(&[Node], BookPlace)> = Vec::new();
    if let Some(title) = &chapter.heading {
        headings.push((title.unwrapped(), place));
    }
    for block in chapter.text.blocks() {
        if matches!(block, Node::Group(Group::Heading(_), _)) {
            place.heading = Some(place.heading.map_or(0, |before| before + 1));
        }
        gather(block, place, &mut headings);
    }

    let mut places = HashMap::new();
    for (words, place) in &headings {
        if let Some(Node::HeadingId(id)) = words.last() {
            places.entry(id.to_lowercase()).or_insert(*place);
        }
    }
    let names: [fn(&[Node]) -> String; 3] = [
        github_name,
        |words| slug(&github_name(words)),
        |words| slug(&plain_text(words)),
    ];
    for name_of in names {
        let mut repeats = HashMap::new();
        for (words, place) in &headings {
            places
                .entry(numbered(name_of(words), &mut repeats))
                .or_insert(*place);
        }
    }
    place.heading = None;
    places.entry(slug(&chapter.title)).or_insert(place);
    places
}

/// A heading within a quote or a list has no place of its own, and shares that of the one above.
fn gather<'a>(node: &'a Node, place: BookPlace, headings: &mut Vec<(&'a [Node], BookPlace)>) {
    if let Node::Group(Group::Heading(_) | Group::Title, words) = node {
        return headings.push((words, place));
    }
    for child in node.children() {
        gather(child, place, headings);
    }
}

fn github_name(heading: &[Node]) -> String {
    let without_pictures = Rich::new(heading.into()).edited(&mut |node| {
        if let Node::Image { alt, .. } = node {
            alt.clear();
        }
    });
    let is_kept = |c: &char| c.is_alphanumeric() || is_combining_mark(*c) || " -_".contains(*c);
    let words = untrimmed_text(without_pictures.blocks()).to_lowercase();
    words
        .chars()
        .filter(is_kept)
        .collect::<String>()
        .replace(' ', "-")
}

/// The second `treasure` is `treasure-1`, unless a heading has taken that.
fn numbered(name: String, repeats: &mut HashMap<String, usize>) -> String {
    let mut free = name.clone();
    while repeats.contains_key(&free) {
        let count = repeats.entry(name.clone()).or_default();
        *count += 1;
        free = format!("{name}-{count}");
    }
    repeats.insert(free.clone(), 0);
    free
}
