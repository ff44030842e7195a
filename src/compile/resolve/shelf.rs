//! Finds chapters and pictures by their names alone, as Obsidian's links give them.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::chapter::{self, SourceChapter};
use crate::base::files::{Files, MANIFEST, OUTPUT_FOLDER, is_hidden, relative};
use crate::game::prose::rich::{Group, Node, plain_text};
use crate::game::prose::{is_picture, one_line};
use crate::game::value::id::{name_key, slug};

pub struct Shelf<'a> {
    root: &'a Path,
    files: &'a dyn Files,
    /// By the keys of their titles, their files' names and their paths.
    chapters: HashMap<String, Arc<ChapterName>>,
    /// By their files' names, the nearest to the pack's folder first. Few packs need them.
    pictures: OnceLock<HashMap<String, Vec<PathBuf>>>,
}

pub struct ChapterName {
    /// From the pack's folder.
    pub path: String,
    pub title: String,
    /// Their slugs.
    pub headings: HashSet<String>,
}

impl<'a> Shelf<'a> {
    pub fn new(root: &'a Path, files: &'a dyn Files) -> Shelf<'a> {
        Shelf {
            root,
            files,
            chapters: HashMap::new(),
            pictures: OnceLock::new(),
        }
    }

    pub fn add_chapter(&mut self, source: &SourceChapter) {
        let SourceChapter { path, prose, .. } = source;
        let title = chapter::titled(source, &prose.rich).title;
        let stem = Path::new(path).with_extension("");
        let file = stem.file_name().unwrap_or_default();
        let keys = [&title, &*file.to_string_lossy(), &stem.to_string_lossy()].map(name_key);
        let path = path.into();
        let mut headings = HashSet::new();
        for block in prose.rich.blocks() {
            if let Node::Group(Group::Heading(_), words) = block {
                headings.insert(slug(&plain_text(words)));
            }
        }
        let name = Arc::new(ChapterName {
            path,
            title,
            headings,
        });
        for key in keys {
            self.chapters.entry(key).or_insert_with(|| name.clone());
        }
    }

    pub fn chapter(&self, name: &str) -> Option<&ChapterName> {
        if self.chapters.is_empty() {
            return None;
        }
        let name = name.strip_suffix(".md").unwrap_or(name);
        self.chapters.get(&name_key(name)).map(Arc::as_ref)
    }

    /// The folder from which `typed` leads to a picture: `own` if it can be, or else any.
    pub fn folder_with<'s>(&'s self, typed: &str, own: &'s Path) -> &'s Path {
        let (typed, pictures) = (key(typed), self.pictures.get_or_init(|| self.pictures()));
        let name = typed.rsplit('/').next().unwrap_or_default();
        let mut folders = Vec::new();
        for path in pictures.get(name).into_iter().flatten() {
            if let Some(folder) = path.ancestors().nth(typed.split('/').count())
                && folder.starts_with(self.root)
                && key(&relative(path, folder)) == typed
            {
                folders.push(folder);
            }
        }
        match folders.first() {
            Some(folder) if !folders.contains(&own) => folder,
            _ => own,
        }
    }

    /// A folder that cannot be listed has stopped the compiler before this.
    fn pictures(&self) -> HashMap<String, Vec<PathBuf>> {
        let output = self.root.join(OUTPUT_FOLDER);
        let enter = |folder: &Path| {
            !is_hidden(folder) && folder != output && !self.files.is_file(&folder.join(MANIFEST))
        };
        let mut listed = self.files.list(self.root, &enter).unwrap_or_default();
        listed.sort_by_key(|file| file.path.components().count());

        let mut pictures: HashMap<String, Vec<PathBuf>> = HashMap::new();
        for file in listed {
            let name = key(&file.path.file_name().unwrap_or_default().to_string_lossy());
            if is_picture(name.as_bytes()) {
                pictures.entry(name).or_default().push(file.path);
            }
        }
        pictures
    }
}

/// Disks differ in what they make of spaces, accents and letter case.
fn key(path: &str) -> String {
    one_line(path).to_lowercase().replace('\\', "/")
}
