//! What each kind writes its entry's blocks with.

use super::blocks::{
    Block, BlockBody, BlockRole, EntryView, LabelledText, Stat, StatRole, demoted,
};
use crate::game::model::book::Book;
use crate::game::prose::rich::{Node, Rich};
use crate::game::value::id::Id;
use crate::publish::labels::Labels;

pub struct EntryWriter<'a> {
    pub view: EntryView,
    pub book: &'a Book,
    pub labels: &'a Labels,
    /// Given to the blocks that are added next.
    pub role: BlockRole,
}

impl EntryWriter<'_> {
    pub fn add(&mut self, body: BlockBody) {
        let role = self.role;
        self.view.blocks.push(Block { role, body });
    }

    pub fn prose(&mut self, text: &Rich) {
        self.add(BlockBody::Prose(demoted(text)));
    }

    pub fn heading(&mut self, title: impl Into<String>) {
        self.add(BlockBody::Heading(title.into()));
    }

    pub fn field(&mut self, label: impl Into<String>, text: &Rich) {
        self.add(BlockBody::Field(LabelledText {
            label: label.into(),
            text: demoted(text),
        }));
    }

    /// A row of the stats that are given, if any are.
    pub fn stats(&mut self, stats: impl IntoIterator<Item = Option<Stat>>) {
        let given: Vec<Stat> = stats.into_iter().flatten().collect();
        if !given.is_empty() {
            self.view.blocks.push(Block {
                role: BlockRole::Stats,
                body: BlockBody::Stats(given),
            });
        }
    }
}

pub fn stat(role: StatRole, label: &str, value: Option<impl ToString>) -> Option<Stat> {
    Some(Stat {
        role,
        value: value?.to_string(),
        label: label.into(),
    })
}

pub fn signed(modifier: i32) -> String {
    format!("{modifier:+}")
}

/// Links to entries, with `separator` between them.
pub fn entry_links(ids: &[Id], separator: &str, book: &Book) -> Vec<Node> {
    let links = ids
        .iter()
        .flat_map(|id| [Node::text(separator), Node::entry(id, book.name_of(id))]);
    links.skip(1).collect()
}
