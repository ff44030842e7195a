//! The parts of a book as plain formatted text, which every export has a writer for.

use crate::game::model::table::Row;
use crate::game::prose::rich::{Group, Node, Rich};
use crate::publish::view::book::{BookView, Part};
use crate::publish::view::links::Outsider;
use crate::publish::view::table::row_text;
use crate::publish::view::{EntryView, demoted};

/// All of an entry but its name. `level` is for its headings.
pub fn entry(entry: &EntryView, level: u8) -> Vec<Node> {
    let mut nodes = opening(entry);
    for block in &entry.blocks {
        nodes.extend(block.nodes(level));
    }
    nodes.extend(note(entry));
    nodes
}

/// What stands between an entry's name and its blocks.
pub fn opening(entry: &EntryView) -> Vec<Node> {
    let mut nodes = vec![Node::paragraph(Node::emphasis(&entry.subtitle))];
    nodes.extend(image(&entry.image, &entry.name));
    nodes
}

pub fn note(entry: &EntryView) -> Option<Node> {
    Some(Node::paragraph(Node::emphasis(entry.note.as_ref()?)))
}

pub fn image(path: &Option<String>, alt: &str) -> Option<Node> {
    Some(Node::paragraph(Node::Image {
        path: path.clone()?,
        alt: alt.into(),
    }))
}

/// A part of a chapter. An entry becomes an embed.
pub fn part(part: &Part) -> Vec<Node> {
    match part {
        Part::Heading { level, text, .. } => {
            vec![Node::Group(Group::Heading(*level), text.unwrapped().into())]
        }
        Part::Prose(text) => text.blocks().into(),
        Part::Entry(entry) => vec![Node::Embed {
            target: entry.id.to_string(),
            label: entry.name.clone(),
            placement: entry.placement,
        }],
    }
}

/// A row that is shown apart from its table's note, so that it needs its own.
pub fn lone_row(row: &Row, view: &BookView<'_>) -> Rich {
    let text = view.pointed(&row_text(row, view.book, view.labels));
    if row.from_srd {
        text.before(vec![Node::emphasis(view.labels.row_from_srd())])
    } else {
        text
    }
}

pub fn title_page(view: &BookView<'_>) -> Vec<Node> {
    let (about, labels) = (&view.book.data().pack, view.labels);
    let mut sentences = vec![labels.tagline().to_owned()];
    if !about.authors.is_empty() {
        sentences.push(labels.by(labels.all_of(&about.authors)));
    }
    sentences.push(labels.version(&about.version));

    let mut nodes = vec![Node::paragraph(Node::emphasis(sentences.join(". ") + "."))];
    if let Some(description) = &about.description {
        nodes.push(Node::paragraph(Node::text(description)));
    }
    nodes.extend(image(&view.book.assets.cover, labels.cover()));
    nodes
}

/// The pages that end a book, each with its title.
pub fn back_pages<'a>(view: &BookView<'a>) -> Vec<(&'a str, Vec<Node>)> {
    let mut pages = Vec::new();
    if !view.elsewhere.is_empty() {
        pages.push((view.labels.elsewhere(), elsewhere(view)));
    }
    pages.push((view.labels.credits(), credits(view)));
    pages
}

/// The names and numbers of what the book mentions from other packs.
pub fn elsewhere(view: &BookView<'_>) -> Vec<Node> {
    let line = |outsider: &Outsider| match outsider.numbers.as_str() {
        "" => Rich::paragraph(vec![Node::strong(&outsider.name)]),
        numbers => Rich::plain(numbers).after(vec![Node::strong(&outsider.name)]),
    };
    let mut nodes = Vec::new();
    for group in &view.elsewhere {
        nodes.push(Node::heading(2, &group.title));
        nodes.push(Node::list(group.names.iter().map(line)));
    }
    nodes
}

pub fn credits(view: &BookView<'_>) -> Vec<Node> {
    let (about, assets) = (&view.book.data().pack, &view.book.assets);
    let mut nodes = Vec::from_iter(image(&assets.logo, view.labels.logo()));
    let notice = about.notice.as_deref().unwrap_or_default().lines();
    for line in notice.chain([view.labels.credit()]) {
        if !line.trim().is_empty() {
            nodes.push(Node::paragraph(Node::text(line)));
        }
    }
    if let Some(license) = &assets.license {
        nodes.extend_from_slice(demoted(license).blocks());
    }
    nodes
}
