//! The pictures of a draft, gathered for the pack's `art` folder.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use crate::base::files::has_any_extension;
use crate::base::gate::PICTURES;
use crate::base::limits;
use crate::game::value::id::slug;

/// Chapters and entries lie one folder down.
const UP: &str = "../";

#[derive(Default)]
pub struct Art {
    /// By their paths in the pack.
    pub files: Vec<(String, Vec<u8>)>,
    /// The place of each among them, by what the draft calls it.
    places: HashMap<String, usize>,
    /// How often each name of a file has been asked for.
    names: HashMap<String, usize>,
    paths: HashSet<String>,
    bytes: usize,
}

impl Art {
    /// Returns its address, as a chapter gives it. `source` is a path, which ends in its name.
    pub fn add(&mut self, source: &str, bytes: &[u8]) -> String {
        if let Some(address) = self.address_of(source) {
            return address;
        }
        let file = source.rsplit(['/', '\\']).next().unwrap_or_default();
        let (stem, extension) = file.rsplit_once('.').unwrap_or((file, "bin"));
        let (stem, extension) = (super::file_stem(stem, "picture"), slug(extension));

        let count = self.names.entry(format!("{stem}.{extension}")).or_default();
        let mut path = format!("art/{stem}.{extension}");
        while !self.paths.insert(path.clone()) {
            *count += 1;
            path = format!("art/{stem}-{}.{extension}", *count + 1);
        }
        self.places.insert(source.into(), self.files.len());
        self.files.push((path.clone(), bytes.into()));
        self.bytes += bytes.len();
        format!("{UP}{path}")
    }

    pub fn address_of(&self, source: &str) -> Option<String> {
        Some(format!("{UP}{}", self.files[*self.places.get(source)?].0))
    }

    /// Whether this is the address of one of them.
    pub fn holds(&self, address: &str) -> bool {
        address
            .strip_prefix(UP)
            .is_some_and(|path| self.paths.contains(path))
    }

    pub fn is_full(&self) -> bool {
        self.bytes > limits::ALL_ASSETS_BYTES
    }
}

pub fn can_be_printed(address: &str) -> bool {
    has_any_extension(Path::new(address), PICTURES)
}
