//! What pasted text or a file would become, before the author takes it.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::messages::{ImportNote, Imported, ImportedEntry, PackFile};
use super::preview::excerpt;
use super::workspace::Refusable;
use crate::author::import::{self, Weight};
use crate::base::limits;
use crate::base::words::capitalized;
use crate::game::model::Entry;

/// Pasted text with this many lines that no entry holds is a draft, if it has headings.
const PROSE_LINES: usize = 3;

pub fn imported(file: PackFile) -> Refusable<Imported> {
    let mut imported = read(file).map_err(|why| capitalized(&why))?;
    let is_draft = imported.pack.is_some();
    let files = imported.take_pack("").map_or(Vec::new(), |pack| pack.files);
    let mut html = String::new();
    if !files.is_empty() {
        let book = import::checked(&files).book;
        let entries: Vec<Entry<'_>> = book.own.entries().iter().collect();
        html = match is_draft {
            true => excerpt(&book, &book.data().chapters, &[])?,
            false => excerpt(&book, &[], &entries)?,
        };
    }

    let entry = |entry: import::ImportedEntry| ImportedEntry {
        kind: entry.kind.key().into(),
        name: entry.name,
    };
    let note = |note: import::Note| ImportNote {
        line: note.line,
        place: note.place(),
        is_loss: note.weight == Weight::Loss,
        message: note.message,
        kept: note.kept,
    };
    Ok(Imported {
        toml: imported.toml,
        entries: imported.entries.into_iter().map(entry).collect(),
        notes: imported.notes.into_iter().map(note).collect(),
        html,
        pack: is_draft.then(|| files.into_iter().map(pack_file).collect()),
    })
}

fn read(file: PackFile) -> Result<import::Imported, String> {
    let (name, bytes) = match file {
        PackFile::Text { path, text } => (path, text.into_bytes()),
        PackFile::Bytes { path, base64 } => (
            path,
            BASE64_STANDARD
                .decode(base64)
                .map_err(|_| "this file arrived damaged.")?,
        ),
    };
    if bytes.len() > limits::IMPORT_BYTES {
        let limit = limits::IMPORT_BYTES >> 20;
        return Err(format!(
            "this file is larger than {limit} MiB. Split it, and import each part."
        ));
    }
    if let Some(imported) = import::import_binary(&bytes, &name)? {
        return Ok(imported);
    }

    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    if is_malformed {
        return Err(match import::is_binary(&bytes) {
            true => import::not_text(),
            false => "this is not UTF-8 text. Save it as UTF-8, or paste its text.".into(),
        });
    }
    let entries = import::import(&text, &name);
    let has_prose = entries.notes.iter().filter(|note| note.is_unread()).count() >= PROSE_LINES;
    if import::has_headings(&text) && (has_prose || import::is_markdown_file(&name)) {
        return import::import_draft(&text, &name, &|_| None);
    }
    Ok(entries)
}

fn pack_file((path, bytes): (String, Vec<u8>)) -> PackFile {
    if path.starts_with("art/") {
        let base64 = BASE64_STANDARD.encode(bytes);
        return PackFile::Bytes { path, base64 };
    }
    let text = String::from_utf8_lossy(&bytes).into();
    PackFile::Text { path, text }
}
