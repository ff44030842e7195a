//! TOML to source records: what the author wrote, with its places and its faults.

pub mod adversary;
pub mod character;
pub mod data_pack;
pub mod entry;
pub mod item;
pub mod lists;
pub mod manifest;
pub mod reader;
pub mod record;
pub mod recovery;
pub mod table;
pub mod travel;
mod unknown_keys;
pub mod values;

use crate::base::diagnostic::Diagnostic;
use crate::base::diagnostic::reading::UNKNOWN_KEY;
use crate::base::source::FileId;
use entry::SourceEntry;
use manifest::{About, Manifest, Release, Theme};
use reader::Reader;
use record::Record;

/// What one content file holds.
#[derive(Default)]
pub struct Content {
    pub entries: Vec<SourceEntry>,
    /// The faults that belong to no entry.
    pub faults: Vec<Diagnostic>,
    /// Slugs of names on lines that could not be read. References to them stay quiet.
    pub lost_names: Vec<String>,
}

pub fn content(file: FileId, text: &str) -> Content {
    recovery::with_document(file, text, |document| {
        let mut reader = Reader::new(file, text, &document.damage);
        let mut content = Content {
            lost_names: document.lost_names,
            ..Content::default()
        };
        entry::read_all(&document.root, &mut reader, &mut content);
        content.faults = document.faults.into_iter().chain(reader.faults).collect();
        content
    })
}

pub fn manifest(file: FileId, text: &str) -> (Manifest, Vec<Diagnostic>) {
    recovery::with_document(file, text, |document| {
        let mut reader = Reader::new(file, text, &document.damage);
        let manifest: Manifest = record::read_keys(&document.root, 0..0, &mut reader);
        if manifest.pack.is_absent() {
            // The forgotten header is the fault, and not each key that belongs below it.
            let is_packs = |typed: &str| About::SHAPE.keys.iter().any(|key| key.name == typed);
            reader
                .faults
                .retain(|fault| !is_packs(&text[fault.span.range()]));
        }
        reader
            .faults
            .iter_mut()
            .for_each(|fault| name_its_section(fault, text));
        (
            manifest,
            document.faults.into_iter().chain(reader.faults).collect(),
        )
    })
}

/// A key that is added at the end of the manifest falls into whichever section is last.
fn name_its_section(fault: &mut Diagnostic, text: &str) {
    let typed = &text[fault.span.range()];
    let sections = [
        ("pack", About::SHAPE),
        ("theme", Theme::SHAPE),
        ("release", Release::SHAPE),
    ];
    let home = sections
        .iter()
        .find(|(_, shape)| shape.keys.iter().any(|key| key.name == typed));
    if let Some((section, _)) =
        home.filter(|_| fault.rule.code == UNKNOWN_KEY.code && fault.fixes.is_empty())
    {
        fault.help = format!(
            "A key belongs to the nearest header above it. Move this one to just below [{section}]."
        );
    }
}
