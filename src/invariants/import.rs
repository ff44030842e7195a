//! What holds for any file that is imported.

use std::collections::HashSet;
use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::exports::fits_every_disk;
use crate::author::import::{self, Imported, import_binary, import_draft};
use crate::publish::export::names::folded;

/// Pasted text, a spreadsheet's text and a Markdown draft are each refused or make a sound import.
pub fn import(text: &str) {
    for file_name in ["pasted.txt", "sheet.csv"] {
        is_sound(import::import(text, file_name));
    }
    let picture = |path: &str| path.ends_with(".svg").then(|| b"<svg/>".to_vec());
    if let Ok(draft) = import_draft(text, "draft.md", &picture) {
        is_sound(draft);
    }
}

/// So is a document or a workbook. In the text, a line such as `== xl/workbook.xml` starts a part.
pub fn office(text: &str) {
    binary(&zipped(text));
}

pub fn binary(bytes: &[u8]) {
    if let Ok(Some(imported)) = import_binary(bytes, "draft") {
        is_sound(imported);
    }
}

pub fn zipped(text: &str) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for (name, xml) in text.split("== ").filter_map(|part| part.split_once('\n')) {
        // A name may be given twice.
        if zip.start_file(name, stored).is_ok() {
            let written = zip.write_all(xml.trim().as_bytes());
            written.expect("memory can be written");
        }
    }
    zip.finish().expect("memory can be written").into_inner()
}

/// Its entries are TOML, and a draft's files can be written to any disk, and compiled.
fn is_sound(imported: Imported) {
    let is_toml = |text: &str| assert!(toml::de::DeTable::parse(text).is_ok(), "{text}");
    let Some(pack) = imported.pack else {
        return is_toml(&imported.toml);
    };
    let mut paths = HashSet::new();
    for (path, bytes) in &pack.files {
        assert!(paths.insert(folded(path)), "{path} is written twice");
        assert!(path.split('/').all(fits_every_disk), "{path}");
        if path.ends_with(".toml") && !path.starts_with("art/") {
            is_toml(&String::from_utf8_lossy(bytes));
        }
    }
    import::checked(&pack.files);
}
