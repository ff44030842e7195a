//! The book as it is read. Each kind of entry becomes a few sorts of block, which every format lays out.

mod adversary;
pub mod book;
mod character;
mod item;
pub mod links;
pub mod table;
mod travel;

use crate::game::model::Entry;
use crate::game::model::book::Book;
use crate::game::prose::rich::{Align, Group, Node, Rich};
use crate::game::value::id::{Id, Kind};
use crate::game::value::keyword::AdversaryClass;
use crate::game::value::range::Levels;

pub use adversary::stat_line;

#[derive(Clone, Debug)]
pub struct EntryView {
    pub id: Id,
    pub kind: Kind,
    pub name: String,
    /// Absent where the entry is printed a second time.
    pub anchor: Option<String>,
    /// The line under the name.
    pub subtitle: String,
    /// Says which parts come from the SRD or another pack.
    pub note: Option<String>,
    pub image: Option<String>,
    pub levels: Option<Levels>,
    pub classes: Vec<AdversaryClass>,
    pub blocks: Vec<Block>,
}

#[derive(Clone, Debug)]
pub enum Block {
    Prose(Rich),
    Heading(String),
    /// Short values side by side, each under its label.
    Stats(Vec<(String, String)>),
    Field(Field),
    List(Vec<Rich>),
    Table(TableView),
}

/// Text with a label run into it.
#[derive(Clone, Debug)]
pub struct Field {
    pub label: String,
    pub text: Rich,
}

#[derive(Clone, Debug)]
pub struct TableView {
    /// A grid is all numbers, and is set more tightly.
    pub is_grid: bool,
    /// Only a column of text is aligned left.
    pub columns: Vec<(String, Align)>,
    pub rows: Vec<RowView>,
}

#[derive(Clone, Debug)]
pub struct RowView {
    pub anchor: Option<String>,
    pub cells: Vec<Rich>,
}

impl Field {
    pub fn run_in(&self) -> Rich {
        self.text.after(vec![Node::strong(with_stop(&self.label))])
    }
}

fn with_stop(title: &str) -> String {
    if title.ends_with(['.', '!', '?', ':', '…']) {
        title.into()
    } else {
        format!("{title}.")
    }
}

impl EntryView {
    pub fn new(entry: Entry<'_>, book: &Book) -> EntryView {
        let head = entry.head();
        let mut view = EntryView {
            id: head.id.clone(),
            kind: entry.kind(),
            name: head.name.clone(),
            anchor: Some(links::anchor(&head.id, book)),
            subtitle: crate::base::words::capitalized(entry.kind().noun()),
            note: None,
            image: None,
            levels: None,
            classes: Vec::new(),
            blocks: head
                .description
                .iter()
                .map(|text| Block::Prose(demoted(text)))
                .collect(),
        };
        match entry {
            Entry::Adversary(adversary) => adversary::fill(&mut view, adversary, book),
            Entry::EncounterTable(table) | Entry::Table(table) | Entry::TraitTable(table) => {
                table::fill(&mut view, table, book)
            }
            Entry::Item(item) => item::fill(&mut view, item, book),
            Entry::Condition(_) => {}
            Entry::Folk(folk) => character::fill_folk(&mut view, folk, book),
            Entry::Homeland(homeland) => character::fill_homeland(&mut view, homeland),
            Entry::Class(class) => character::fill_class(&mut view, class),
            Entry::Region(region) => travel::fill_region(&mut view, region, book),
            Entry::Travel(procedure) => travel::fill_procedure(&mut view, procedure, book),
        }
        if !book.is_own(&head.id) {
            let own_note = view
                .note
                .take()
                .map(|note| format!(" {note}"))
                .unwrap_or_default();
            view.note = Some(format!(
                "From {}.{own_note}",
                links::pack_title(head.id.pack(), book)
            ));
        }
        view
    }

    fn heading(&mut self, title: impl Into<String>) {
        self.blocks.push(Block::Heading(title.into()));
    }

    fn field(&mut self, label: impl Into<String>, text: &Rich) {
        self.blocks.push(Block::Field(Field {
            label: label.into(),
            text: demoted(text),
        }));
    }

    fn stats<'a>(&mut self, stats: impl IntoIterator<Item = (&'a str, Option<String>)>) {
        let given: Vec<_> = stats
            .into_iter()
            .filter_map(|(label, value)| Some((label.to_owned(), value?)))
            .collect();
        if !given.is_empty() {
            self.blocks.push(Block::Stats(given));
        }
    }

    /// Every piece of formatted text in it.
    pub fn texts(&self) -> impl Iterator<Item = &Rich> {
        self.blocks
            .iter()
            .flat_map(|block| -> Box<dyn Iterator<Item = &Rich>> {
                match block {
                    Block::Prose(text) | Block::Field(Field { text, .. }) => {
                        Box::new(std::iter::once(text))
                    }
                    Block::List(items) => Box::new(items.iter()),
                    Block::Table(table) => Box::new(table.rows.iter().flat_map(|row| &row.cells)),
                    Block::Heading(_) | Block::Stats(_) => Box::new(std::iter::empty()),
                }
            })
    }
}

/// A heading in an entry's prose ranks below the entry's own.
pub fn demoted(text: &Rich) -> Rich {
    if text.as_inline().is_some() {
        return text.clone();
    }
    text.edited(&mut |node| {
        if let Node::Group(Group::Heading(level), _) = node {
            *level = (*level + 3).min(6);
        }
    })
}

/// Links to entries, with `separator` between them.
fn entry_links(ids: &[Id], separator: &str, book: &Book) -> Vec<Node> {
    let links = ids
        .iter()
        .flat_map(|id| [Node::text(separator), Node::entry(id, book.name_of(id))]);
    links.skip(1).collect()
}
