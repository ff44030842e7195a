//! With `srd_text`, the SRD's entries that a book mentions are printed in it.

use std::collections::{BTreeMap, HashSet};

use rayon::prelude::*;

use super::anchors::anchor;
use super::blocks::EntryView;
use super::book::Section;
use super::links::Links;
use crate::game::value::id::{Kind, SRD};

impl Section {
    pub fn is_srd_text(&self) -> bool {
        self.anchor == section_anchor(self.kind)
    }
}

fn section_anchor(kind: Kind) -> String {
    format!("{SRD}--section--{}", kind.key())
}

/// A section for each kind. What these entries mention is added to `links`, and printed in its
/// turn. `printed` holds the anchors of the entries that are in the book already.
pub fn sections(links: &mut Links<'_>, printed: &mut HashSet<String>) -> Vec<Section> {
    let (book, labels) = (links.book, links.labels);
    let Some(srd) = book
        .base_packs
        .srd
        .as_ref()
        .filter(|_| book.assets.srd_text)
    else {
        return Vec::new();
    };

    let mut by_kind: BTreeMap<Kind, Vec<EntryView>> = BTreeMap::new();
    loop {
        let mut added = Vec::new();
        for entry in srd.entries().iter() {
            let is_mentioned = links.entry(entry.id().as_str()).is_some();
            if is_mentioned && printed.insert(anchor(entry.id(), book)) {
                added.push(EntryView::worded(entry, book, labels));
            }
        }
        if added.is_empty() {
            break;
        }
        links.add(added.par_iter().flat_map_iter(EntryView::texts));
        for entry in added {
            by_kind.entry(entry.kind).or_default().push(entry);
        }
    }

    let section = |(kind, mut entries): (Kind, Vec<EntryView>)| {
        entries.sort_by(|a, b| a.name.cmp(&b.name));
        Section {
            kind,
            title: labels.things_from(labels.section(kind), labels.the_srd()),
            anchor: section_anchor(kind),
            entries,
        }
    };
    by_kind.into_iter().map(section).collect()
}
