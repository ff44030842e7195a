//! The SRD's entries, built into the binary.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use super::dependencies::Loader;
use super::{Input, compile_with};
use crate::base::files::Memory;
use crate::game::model::book::IndexedPack;

macro_rules! srd_files {
    ($($name:literal),+) => {
        [$(($name, include_str!(concat!("../../../content/srd/", $name)))),+]
    };
}

/// The SRD as a pack in memory.
pub fn source() -> (Input, Memory) {
    let root = Path::new("/srd");
    let texts = srd_files![
        "eem.toml",
        "adversaries.toml",
        "conditions.toml",
        "tables.toml",
        "traits.toml",
        "travel.toml"
    ];
    (Input::Pack(root.into()), Memory::of(root, texts))
}

pub fn compiled() -> Arc<IndexedPack> {
    static COMPILED: OnceLock<Arc<IndexedPack>> = OnceLock::new();
    // Not compiled under the lock: a thread that waits for its jobs takes on others, which may
    // come here too.
    COMPILED.get().cloned().unwrap_or_else(|| {
        let (input, files) = source();
        let analysis =
            compile_with(&input, &mut Loader::new(&files, None)).expect("memory can be read");
        COMPILED.get_or_init(|| analysis.book.own).clone()
    })
}
