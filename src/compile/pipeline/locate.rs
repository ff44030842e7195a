//! Works out which packs some paths belong to.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

use super::Input;
use super::content::content_files;
use crate::base::files::OUTPUT_FOLDER;
use crate::base::files::{Files, MANIFEST, failed, is_hidden};
use crate::base::gate::PackGate;

pub use super::assets::THEME_FOLDER;

/// A pack to compile, and the part of it that was asked about.
pub struct Selection {
    pub input: Input,
    /// Files and folders.
    pub paths: Vec<PathBuf>,
}

pub fn output_folder(pack: &Path) -> PathBuf {
    pack.join(OUTPUT_FOLDER)
}

/// The folder of the nearest manifest at or above `path`.
pub fn enclosing_pack<'a>(path: &'a Path, files: &dyn Files) -> Option<&'a Path> {
    path.ancestors()
        .find(|folder| files.is_file(&folder.join(MANIFEST)))
}

/// A folder outside any pack stands for the packs and the loose files below it. Paths are absolute.
pub fn select(paths: &[PathBuf], files: &dyn Files) -> io::Result<Vec<Selection>> {
    let mut found = Candidates::default();
    for path in paths {
        if let Err(error) = files.real_path(path) {
            return Err(failed("read", path, &error));
        }
        if let Some(root) = enclosing_pack(path, files) {
            found.add_to_pack(root, path);
        } else if files.is_folder(path) {
            found.add_all_below(path, files)?;
        } else {
            found.loose.insert(path.clone());
        }
    }

    let loose = found.loose_selection();
    found.packs.extend(loose);
    Ok(found.packs)
}

#[derive(Default)]
struct Candidates {
    packs: Vec<Selection>,
    loose: BTreeSet<PathBuf>,
    skipped: BTreeSet<PathBuf>,
}

impl Candidates {
    fn add_to_pack(&mut self, root: &Path, path: &Path) {
        let mut packs = self.packs.iter_mut();
        match packs.find(|known| known.input.folder() == root) {
            Some(known) => known.paths.push(path.into()),
            None => self.packs.push(Selection {
                input: Input::Pack(root.into()),
                paths: vec![path.into()],
            }),
        }
    }

    fn add_all_below(&mut self, folder: &Path, files: &dyn Files) -> io::Result<()> {
        let mut manifests = files.list(folder, &|folder| !is_hidden(folder))?;
        manifests.retain(|file| file.path.ends_with(MANIFEST));
        let content = content_files(folder, files, &Default::default())?;
        if manifests.is_empty() && content.is_empty() {
            let message = format!(
                "there is no {MANIFEST}, and no other .toml file, in {}",
                folder.display()
            );
            return Err(io::Error::new(io::ErrorKind::NotFound, message));
        }

        for root in manifests.iter().filter_map(|file| file.path.parent()) {
            self.add_to_pack(root, root);
        }

        // The user chose the folder, but not where the links in it lead.
        let gate = PackGate::new(folder, files);
        let stays_inside = |link: &Path| files.is_file(link) && gate.for_reading(link).is_ok();
        for file in content {
            if file.is_plain_file || stays_inside(&file.path) {
                self.loose.insert(file.path);
            } else {
                self.skipped.insert(file.path);
            }
        }
        Ok(())
    }

    /// All the loose files are one pack, in the nearest folder that holds them.
    fn loose_selection(&self) -> Option<Selection> {
        let paths: Vec<PathBuf> = self.loose.union(&self.skipped).cloned().collect();
        let first = paths.first()?;
        let holds_all = |folder: &&Path| paths.iter().all(|path| path.starts_with(folder));
        let shared = first.ancestors().skip(1).find(holds_all);
        let input = Input::Loose {
            folder: shared.or(first.parent()).unwrap_or(first).into(),
            files: self.loose.iter().cloned().collect(),
            skipped: self.skipped.difference(&self.loose).cloned().collect(),
        };
        Some(Selection { input, paths })
    }
}
