//! Makes the view of an entry of any kind.

use super::anchors::anchor;
use super::blocks::{BlockRole, EntryView};
use super::rewriting::with_own_tags;
use super::writer::EntryWriter;
use super::{adversary, character, hex_map, item, location, npc, sheet, shop, table, travel};
use crate::game::model::Entry;
use crate::game::model::book::Book;
use crate::game::value::id::Id;
use crate::publish::labels::Labels;

impl EntryView {
    pub fn new(entry: Entry<'_>, book: &Book) -> EntryView {
        EntryView::worded(entry, book, book.labels())
    }

    /// For the id of a part, the entry with that part's blocks alone.
    pub fn narrowed_to(mut self, id: &Id, book: &Book) -> EntryView {
        let Some(wanted) = book.part(id.as_str()) else {
            return self;
        };
        let mut is_within = false;
        self.blocks.retain(|block| {
            if let Some(part) = &block.part {
                is_within = part.key == wanted.key;
            }
            is_within
        });
        self
    }

    pub fn worded(entry: Entry<'_>, book: &Book, labels: &Labels) -> EntryView {
        let head = entry.head();
        let view = EntryView {
            id: head.id.clone(),
            kind: entry.kind(),
            name: head.name.clone(),
            anchor: Some(anchor(&head.id, book)),
            subtitle: labels.kind(entry.kind()),
            note: None,
            image: head.image.clone(),
            gm_only: head.gm_only == Some(true),
            placement: Default::default(),
            levels: None,
            classes: Vec::new(),
            blocks: Vec::new(),
        };
        let mut writer = EntryWriter {
            view,
            book,
            labels,
            role: BlockRole::Description,
            unwritten_secret: head.secret.as_ref(),
        };
        if let Some(description) = &head.description {
            writer.prose(description);
        }

        writer.drawing(entry);

        writer.role = BlockRole::Details;
        match entry {
            Entry::Adversary(adversary) => adversary::write(&mut writer, adversary),
            Entry::EncounterTable(table) | Entry::Table(table) | Entry::TraitTable(table) => {
                table::write(&mut writer, table)
            }
            Entry::Item(item) => item::write(&mut writer, item),
            Entry::Condition(_) => {}
            Entry::Folk(folk) => character::write_folk(&mut writer, folk),
            Entry::Homeland(homeland) => character::write_homeland(&mut writer, homeland),
            Entry::Class(class) => character::write_class(&mut writer, class),
            Entry::Region(region) => travel::write_region(&mut writer, region),
            Entry::Travel(procedure) => travel::write_procedure(&mut writer, procedure),
            Entry::HexMap(map) => hex_map::write(&mut writer, map),
            Entry::Location(location) => location::write(&mut writer, location),
            Entry::Npc(npc) => npc::write(&mut writer, npc),
            Entry::Shop(shop) => shop::write(&mut writer, shop),
            Entry::Character(character) => sheet::write(&mut writer, character),
        }
        writer.own_secret();

        let mut view = writer.view;
        if view.gm_only {
            view.subtitle += &format!(" · {}", labels.gm_only());
        }
        if !book.is_own(&head.id) {
            let source = labels.entry_from(labels.pack_title(head.id.pack(), book));
            view.note = Some(match view.note {
                Some(note) => format!("{source} {note}"),
                None => source,
            });
        }
        if labels.tags.is_some() {
            view.rewrite(&|_| {}, &|text| *text = with_own_tags(text, labels));
        }
        view
    }
}
