//! What each kind writes its entry's blocks with.

use super::anchors::anchor;
use super::blocks::{
    Block, BlockBody, BlockRole, EntryView, LabelledText, PartView, Stat, StatRole, demoted,
};
use super::callouts::labelled;
use crate::game::model::Entry;
use crate::game::model::book::Book;
use crate::game::prose::rich::{Callout, Node, Rich};
use crate::game::value::id::Id;
use crate::publish::draw;
use crate::publish::labels::Labels;

pub struct EntryWriter<'a> {
    pub view: EntryView,
    pub book: &'a Book,
    pub labels: &'a Labels,
    /// Given to the blocks that are added next.
    pub role: BlockRole,
    /// The entry's own secret, until it is written.
    pub unwritten_secret: Option<&'a Rich>,
}

impl EntryWriter<'_> {
    pub fn add(&mut self, mut body: BlockBody) {
        for text in body.prose_mut() {
            *text = labelled(text, self.labels);
        }
        let role = self.role;
        self.view.blocks.push(Block {
            role,
            body,
            part: None,
        });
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

    pub fn optional_field(&mut self, label: &str, text: &Option<Rich>) {
        if let Some(text) = text {
            self.field(label, text);
        }
    }

    pub fn secret(&mut self, text: &Rich) {
        let role = std::mem::replace(&mut self.role, BlockRole::Secret);
        let callout = Node::callout(Callout::Secret, Vec::new(), text.blocks().into());
        self.prose(&Rich::new(vec![callout]));
        self.role = role;
    }

    /// It ends the entry, unless a kind that has parts writes it before those.
    pub fn own_secret(&mut self) {
        if let Some(secret) = self.unwritten_secret.take() {
            self.secret(secret);
        }
    }

    /// What eemc draws for the entry, if anything. A keyed picture replaces the plain one.
    pub fn drawing(&mut self, entry: Entry<'_>) {
        let Some(path) = draw::path(entry, self.book) else {
            return;
        };
        if let Entry::Location(_) = entry {
            self.view.image = None;
        }
        let alt = self.labels.map_of(entry.name());
        self.role = BlockRole::Map;
        self.prose(&Rich::paragraph(vec![Node::Image { path, alt }]));
    }

    /// The heading that starts an area or a hex.
    pub fn part(&mut self, id: &Id) {
        let Some(part) = self.book.part(id.as_str()) else {
            return;
        };
        let mut title = match part.name {
            "" => part.key.into(),
            name => self.labels.keyed_part(part.key, name),
        };
        if part.gm_only {
            title += &format!(" ({})", self.labels.gm_only());
        }
        self.view.blocks.push(Block {
            role: BlockRole::Part,
            body: BlockBody::Heading(title),
            part: Some(PartView {
                anchor: Some(anchor(id, self.book)),
                key: part.key.into(),
                name: part.name.into(),
                gm_only: part.gm_only,
            }),
        });
        self.role = BlockRole::Details;
    }

    /// The NPCs and shops whose home is this place, if there are any.
    pub fn residents(&mut self, place: &Id) {
        let links = entry_links(&self.book.residents(place), ", ", self.book);
        if !links.is_empty() {
            let role = std::mem::replace(&mut self.role, BlockRole::Residents);
            self.field(self.labels.residents(), &Rich::paragraph(links));
            self.role = role;
        }
    }

    pub fn home(&mut self, home: &Option<Id>) {
        if let Some(home) = home {
            let link = Rich::paragraph(self.place_link(home));
            self.field(self.labels.found_at(), &link);
        }
    }

    /// A link to an entry or a part. A part of another entry follows that entry's name.
    pub fn place_link(&self, id: &Id) -> Vec<Node> {
        let name = self.book.name_of(id);
        let label = match self.book.part(id.as_str()) {
            Some(part) if id.entry() == self.view.id => part.label(),
            Some(part) => self.labels.part_of(name, part.label()),
            None => name.into(),
        };
        vec![Node::entry(id, &label)]
    }

    /// A row of the stats that are given, if any are.
    pub fn stats(&mut self, stats: impl IntoIterator<Item = Option<Stat>>) {
        let given: Vec<Stat> = stats.into_iter().flatten().collect();
        if !given.is_empty() {
            self.view.blocks.push(Block {
                role: BlockRole::Stats,
                body: BlockBody::Stats(given),
                part: None,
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
