//! The ids and links of one module's documents.

use percent_encoding::{CONTROLS, utf8_percent_encode};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::publish::export::names::{Images, is_device};
use crate::publish::export::pages::Pages;
use crate::publish::view::book::BookView;

/// Tells Foundry which shape the documents have, so that it does not migrate them from an older
/// one.
const CORE_VERSION: &str = "13.344";

/// What every document is written with.
pub struct Module<'a> {
    pub id: String,
    pub view: &'a BookView<'a>,
    pub pages: Pages<'a>,
    pub images: Images<'a>,
}

/// A compendium pack.
pub struct Compendium {
    pub name: &'static str,
    pub label: String,
    pub document_type: &'static str,
    /// Each with the key that its id comes from.
    pub documents: Vec<(String, Value)>,
}

impl<'a> Module<'a> {
    pub fn new(view: &'a BookView<'a>) -> Module<'a> {
        Module {
            id: module_id(&view.book.stem()),
            view,
            pages: Pages::new(view),
            images: Images::new(view.book, &view.images),
        }
    }

    pub fn journal_uuid(&self, key: &str) -> String {
        format!(
            "Compendium.{}.journal.JournalEntry.{}",
            self.id,
            document_id(key)
        )
    }

    pub fn table_uuid(&self, key: &str) -> String {
        format!(
            "Compendium.{}.tables.RollTable.{}",
            self.id,
            document_id(key)
        )
    }

    /// Where Foundry serves one of the module's files.
    pub fn url(&self, path: &str) -> String {
        format!(
            "modules/{}/{}",
            self.id,
            utf8_percent_encode(path, CONTROLS)
        )
    }

    pub fn flags(&self, key: &str) -> Value {
        json!({&self.id: {"id": key}})
    }
}

/// The first 16 bytes of the key's SHA-256, each taken modulo 62. Worlds link to these, so they
/// must never change.
pub fn document_id(key: &str) -> String {
    const DIGITS: &[u8; 62] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
    let digit = |byte: &u8| char::from(DIGITS[usize::from(byte % 62)]);
    Sha256::digest(key).iter().take(16).map(digit).collect()
}

/// That of the journal's page for an area or a hex.
pub fn part_page_id(part: &str) -> String {
    document_id(&format!("{part}#page"))
}

/// Foundry's ids are ASCII and name a folder, while a pack's may be in any script, or be `con`.
fn module_id(pack: &str) -> String {
    if pack.is_ascii() && !is_device(pack) {
        pack.into()
    } else {
        format!("eem-{}", document_id(pack).to_lowercase())
    }
}

pub fn stats() -> Value {
    json!({"coreVersion": CORE_VERSION})
}
