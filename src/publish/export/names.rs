//! Names for files that every disk accepts, and that no disk confuses.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::Path;

use unicode_normalization::UnicodeNormalization;

use crate::game::model::book::Book;
use crate::game::model::theme::Image;
use crate::game::prose::one_line;
use crate::game::value::id::slug;
use crate::publish::render::Output;

/// Leaves room for a number and the folders above, within the 260 characters of a Windows path.
const NAME_BYTES: usize = 100;

/// Hands out each name once.
#[derive(Default)]
pub struct Names {
    taken: HashSet<String>,
    repeats: HashMap<String, usize>,
}

impl Names {
    /// `wanted` made safe. If that is taken, `separator` and a number follow it.
    pub fn claim(&mut self, wanted: &str, separator: char) -> String {
        let base = safe(wanted);
        let repeats = self.repeats.entry(folded(&base)).or_insert(1);
        let mut name = base.clone();
        while !self.taken.insert(folded(&name)) {
            *repeats += 1;
            name = format!("{base}{separator}{repeats}");
        }
        name
    }
}

/// Equal for any two names that some disk takes for one.
pub fn folded(name: &str) -> String {
    name.nfkd()
        .flat_map(char::to_lowercase)
        .flat_map(char::to_uppercase)
        .collect()
}

fn safe(name: &str) -> String {
    // After Windows' own come those that break a link in Obsidian or Dice Roller.
    let is_barred = |c: char| c.is_control() || "<>:\"/\\|?*#^[]()%`$".contains(c);
    let name = one_line(&name.replace(is_barred, " "));
    let name = name[..name.floor_char_boundary(NAME_BYTES)].trim_matches(['.', ' ', '-']);
    let (stem, rest) = name.split_at(name.find('.').unwrap_or(name.len()));
    match name {
        "" => "Untitled".into(),
        _ if is_device(stem.trim_end()) => format!("{stem}_{rest}"),
        _ => name.into(),
    }
}

/// What the files of a pack's book are called, before their extensions.
pub fn file_stem(pack_id: &str) -> String {
    if is_device(pack_id) {
        format!("{pack_id}_")
    } else {
        pack_id.into()
    }
}

/// Windows keeps these names for itself, with any extension.
pub fn is_device(stem: &str) -> bool {
    let stem = folded(stem);
    let port = stem.strip_prefix("COM").or(stem.strip_prefix("LPT"));
    matches!(&*stem, "CON" | "PRN" | "AUX" | "NUL")
        || port.is_some_and(|number| matches!(number.as_bytes(), [b'0'..=b'9']))
}

/// The file name of each of the book's images, by its path in the pack.
pub struct Images<'a>(BTreeMap<&'a str, (String, &'a [u8])>);

impl<'a> Images<'a> {
    /// Names start with the pack's id, since a vault finds an image by its name alone.
    pub fn new(book: &Book, images: &'a BTreeMap<String, Image>) -> Images<'a> {
        let mut names = Names::default();
        let images = images.iter().map(|(path, image)| {
            let stem = Path::new(path)
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy();
            let name = names.claim(&slug(&format!("{} {stem}", book.own.id())), '-');
            let extension = image
                .media_type
                .trim_start_matches("image/")
                .trim_end_matches("+xml");
            (
                path.as_str(),
                (format!("{name}.{extension}"), &*image.bytes),
            )
        });
        Images(images.collect())
    }

    pub fn name(&self, path: &str) -> Option<&str> {
        self.0.get(path).map(|(name, _)| name.as_str())
    }

    pub fn files(&self, folder: &str) -> impl Iterator<Item = Output> {
        self.0
            .values()
            .map(move |(name, bytes)| Output::new(format!("{folder}/{name}"), *bytes))
    }
}
