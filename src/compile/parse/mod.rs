//! TOML to source records: what the author wrote, with its places and its faults.

pub mod data_pack;
pub mod entry;
pub mod keys;
pub mod kinds;
pub mod labels;
pub mod read;
pub mod recovery;
pub mod written;

use crate::base::diagnostic::Diagnostic;
use crate::base::diagnostic::reading::UNKNOWN_KEY;
use crate::base::source::FileId;
use crate::game::model::labels::Labels;
pub use entry::Content;
use keys::{Form, Key};
use kinds::MANIFEST;
use kinds::manifest::{About, Manifest};
use read::{Reader, Record};
use recovery::Grammar;

pub fn content(file: FileId, text: &str, labels: &Labels) -> Content {
    recovery::with_document(file, text, Grammar::Content, |document| {
        let mut reader = Reader::new(file, text, &document.damage);
        reader.labels = Some(labels);
        let mut content = Content {
            lost_names: document.lost_names,
            ..Content::default()
        };
        entry::read_all(&document.root, &mut reader, &mut content);
        content.faults = document.faults.into_iter().chain(reader.faults).collect();

        document.maybe_prose.doubt(&mut content.faults);
        for entry in &mut content.entries {
            document.maybe_prose.doubt(&mut entry.faults);
        }
        content
    })
}

pub fn manifest(file: FileId, text: &str) -> (Manifest, Vec<Diagnostic>) {
    recovery::with_document(file, text, Grammar::Manifest, |document| {
        let mut reader = Reader::new(file, text, &document.damage);
        let manifest: Manifest = read::read_keys(&document.root, 0..0, &mut reader);
        if manifest.pack.is_absent() {
            // The forgotten header is the fault, and not each key that belongs below it.
            let is_packs = |typed: &str| About::SHAPE.key(typed).is_some();
            reader
                .faults
                .retain(|fault| !is_packs(&text[fault.span.range()]));
        }
        for fault in &mut reader.faults {
            name_its_section(fault, text);
        }

        let mut faults = [document.faults, reader.faults].concat();
        document.maybe_prose.doubt(&mut faults);
        (manifest, faults)
    })
}

/// A key that is added at the end of the manifest falls into whichever section is last.
fn name_its_section(fault: &mut Diagnostic, text: &str) {
    if fault.rule.code != UNKNOWN_KEY.code || !fault.fixes.is_empty() {
        return;
    }
    let typed = &text[fault.span.range()];
    let has_it = |section: &&Key| {
        section.form == Form::One
            && section
                .shape()
                .is_some_and(|shape| shape.key(typed).is_some())
    };
    if let Some(Key { name: section, .. }) = MANIFEST.keys.iter().find(has_it) {
        fault.help = format!(
            "A key belongs to the nearest header above it. Move this one to just below [{section}]."
        );
    }
}
