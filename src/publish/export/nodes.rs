//! The parts of a book as plain formatted text, which every export has a writer for.

use crate::base::words::and_list;
use crate::game::model::book::Book;
use crate::game::model::table::Row;
use crate::game::prose::rich::{Align, Group, Node, Rich};
use crate::publish::view::book::{BookView, Part};
use crate::publish::view::{Block, EntryView, TableView, demoted};

pub const ELSEWHERE: &str = "From Other Books";
pub const CREDITS: &str = "Credits and Licence";

pub fn paragraph(node: Node) -> Node {
    Node::Group(Group::Paragraph, vec![node])
}

pub fn heading(level: u8, title: &str) -> Node {
    Node::Group(Group::Heading(level), vec![Node::text(title)])
}

pub fn list(items: impl Iterator<Item = Rich>) -> Node {
    Node::Group(
        Group::List(None),
        items
            .map(|item| Node::Group(Group::Item, item.blocks().into()))
            .collect(),
    )
}

fn image(path: &Option<String>, alt: &str) -> Option<Node> {
    path.clone().map(|path| {
        paragraph(Node::Image {
            path,
            alt: alt.into(),
        })
    })
}

/// The first row is the header.
pub fn table(aligns: Vec<Align>, rows: impl Iterator<Item = Vec<Rich>>) -> Node {
    let cell = |text: &Rich| {
        Node::Group(
            Group::Cell,
            text.as_inline().unwrap_or(text.blocks()).into(),
        )
    };
    let row = |cells: Vec<Rich>| Node::Group(Group::Row, cells.iter().map(cell).collect());
    Node::Group(Group::Table(aligns), rows.map(row).collect())
}

fn table_view(view: &TableView) -> Node {
    let (titles, aligns) = view
        .columns
        .iter()
        .map(|(title, align)| (Rich::plain(title), *align))
        .unzip();
    table(
        aligns,
        [titles]
            .into_iter()
            .chain(view.rows.iter().map(|row| row.cells.clone())),
    )
}

/// `level` is for a heading.
pub fn block(block: &Block, level: u8) -> Vec<Node> {
    match block {
        Block::Prose(text) => text.blocks().into(),
        Block::Heading(title) => vec![heading(level, title)],
        Block::Stats(stats) => {
            let (labels, values) = stats
                .iter()
                .map(|(label, value)| (Rich::plain(label), Rich::plain(value)))
                .unzip();
            vec![table(
                vec![Align::Center; stats.len()],
                [labels, values].into_iter(),
            )]
        }
        Block::Field(field) => field.run_in().blocks().into(),
        Block::List(items) => vec![list(items.iter().cloned())],
        Block::Table(view) => vec![table_view(view)],
    }
}

/// What stands between an entry's name and its blocks.
pub fn opening(entry: &EntryView) -> Vec<Node> {
    [paragraph(Node::emphasis(&entry.subtitle))]
        .into_iter()
        .chain(image(&entry.image, &entry.name))
        .collect()
}

pub fn note(entry: &EntryView) -> Option<Node> {
    entry
        .note
        .as_ref()
        .map(|note| paragraph(Node::emphasis(note)))
}

/// All of an entry but its name.
pub fn entry(entry: &EntryView, level: u8) -> Vec<Node> {
    let blocks = entry.blocks.iter().flat_map(|each| block(each, level));
    opening(entry)
        .into_iter()
        .chain(blocks)
        .chain(note(entry))
        .collect()
}

/// A part of a chapter. An entry becomes an embed.
pub fn part(part: &Part) -> Vec<Node> {
    match part {
        Part::Heading { level, text, .. } => {
            vec![Node::Group(
                Group::Heading(*level),
                text.as_inline().unwrap_or_default().into(),
            )]
        }
        Part::Prose(text) => text.blocks().into(),
        Part::Entry(entry) => vec![Node::Embed {
            target: entry.id.to_string(),
            label: entry.name.clone(),
        }],
    }
}

/// A row that is shown apart from its table's note, so that it needs its own.
pub fn lone_row(row: &Row, book: &Book) -> Rich {
    let text = crate::publish::view::table::row_text(row, book);
    if row.from_srd {
        text.before(vec![Node::emphasis("(From the SRD.)")])
    } else {
        text
    }
}

pub fn title_page(book: &Book) -> Vec<Node> {
    let about = &book.data().pack;
    let byline = if about.authors.is_empty() {
        String::new()
    } else {
        format!("By {}. ", and_list(&about.authors))
    };
    let line = format!(
        "An unofficial supplement for Land of Eem. {byline}Version {}.",
        about.version
    );
    let description = about
        .description
        .as_ref()
        .map(|text| paragraph(Node::text(text)));
    let cover = image(&book.assets.cover, "Cover");
    [paragraph(Node::emphasis(line))]
        .into_iter()
        .chain(description)
        .chain(cover)
        .collect()
}

/// The names and numbers of what the book mentions from other packs.
pub fn elsewhere(view: &BookView<'_>) -> Vec<Node> {
    let groups = view.elsewhere.iter().flat_map(|group| {
        let names = group
            .names
            .iter()
            .map(|outsider| match outsider.numbers.as_str() {
                "" => Rich::paragraph(vec![Node::strong(&outsider.name)]),
                numbers => Rich::plain(numbers).after(vec![Node::strong(&outsider.name)]),
            });
        [heading(2, &group.title), list(names)]
    });
    groups.collect()
}

pub fn credits(book: &Book) -> Vec<Node> {
    let (about, assets) = (&book.data().pack, &book.assets);
    let notice = about
        .notice
        .iter()
        .flat_map(|notice| notice.lines())
        .filter(|line| !line.trim().is_empty());
    let lines = notice
        .chain([about.credit.as_str()])
        .map(|line| paragraph(Node::text(line)));
    let license = assets
        .license
        .iter()
        .flat_map(|text| demoted(text).blocks().to_vec());
    image(&assets.logo, "Land of Eem Compatible")
        .into_iter()
        .chain(lines)
        .chain(license)
        .collect()
}

/// Whether a link leads to the web, and not to a file beside the author's.
pub fn is_web_link(url: &str) -> bool {
    url::Url::parse(url).is_ok()
}
