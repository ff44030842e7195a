//! What the table of keys says about a line that cannot be read.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::base::diagnostic::spelling::nearest;
use crate::compile::parse::kinds::{MANIFEST, entry_keys, key_at, shape_of};
use crate::game::value::id::{Kind, slug};

/// Which headers and keys a file has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grammar {
    Content,
    Manifest,
}

impl Grammar {
    /// Whether the header with this path can repeat, and so takes double brackets. `None` if the
    /// file has no such header.
    pub fn repeats(self, path: &[&str]) -> Option<bool> {
        if self == Grammar::Manifest {
            return key_at(MANIFEST, path).map(|_| false);
        }
        let (kind, part) = path.split_first()?;
        let shape = shape_of(Kind::from_key(kind)?);
        if part.is_empty() {
            return Some(true);
        }
        key_at(shape, part).map(|key| key.is_list_of_records())
    }
}

/// The name of every key, and whether it takes prose in some record.
static KEYS: LazyLock<HashMap<&str, bool>> = LazyLock::new(|| {
    let sections = MANIFEST.keys.iter().filter_map(|section| section.shape());
    let of_manifest = sections.flat_map(|shape| shape.keys);

    let mut keys = HashMap::new();
    for key in entry_keys().into_iter().chain(of_manifest) {
        *keys.entry(key.name).or_default() |= key.is_prose();
    }
    keys
});

pub fn is_key(name: &str) -> bool {
    KEYS.contains_key(name)
}

pub fn takes_prose(name: &str) -> bool {
    KEYS.get(name) == Some(&true)
}

/// The kind that a word stands for, however it is spelt.
pub fn meant_kind(typed: &str) -> Option<Kind> {
    let by_title = || Kind::all().find(|kind| slug(kind.section_title()) == slug(typed));
    let by_synonym = || {
        let word = typed.to_lowercase();
        Kind::all().find(|kind| kind.synonyms().contains(&word.trim_end_matches('s')))
    };
    Kind::parse(typed)
        .or_else(by_title)
        .or_else(by_synonym)
        .or_else(|| Kind::from_key(nearest(typed, Kind::all().map(Kind::key))?))
}

/// The part of an entry that a word stands for, such as an adversary's `ability`.
pub fn meant_part(typed: &str, kind: Kind) -> Option<&'static str> {
    let typed = typed.to_lowercase();
    let mut parts = shape_of(kind)
        .keys
        .iter()
        .filter(|key| key.is_list_of_records());
    let part = parts.find(|key| {
        key.name == typed.trim_end_matches('s') || key.synonyms().any(|word| word == typed)
    });
    part.map(|key| key.name)
}
