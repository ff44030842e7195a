//! Works out which packs some paths belong to.

use std::io;
use std::path::{Path, PathBuf};

use super::Input;
use super::content::{OUTPUT_FOLDER, content_files, is_hidden};
use crate::base::files::{Files, MANIFEST, failed};

pub use super::assets::THEME_FOLDER;

/// A pack to compile, and the part of it that was asked about.
pub struct Selection {
    pub input: Input,
    /// Files and folders.
    pub paths: Vec<PathBuf>,
}

pub fn output_folder(input: &Input) -> PathBuf {
    input.folder().join(OUTPUT_FOLDER)
}

/// The folder of the nearest manifest at or above `path`.
pub fn enclosing_pack<'a>(path: &'a Path, files: &dyn Files) -> Option<&'a Path> {
    path.ancestors()
        .find(|folder| files.is_file(&folder.join(MANIFEST)))
}

/// A folder outside any pack stands for the packs and the loose files below it. Paths are absolute.
pub fn select(paths: &[PathBuf], files: &dyn Files) -> io::Result<Vec<Selection>> {
    let mut selections: Vec<Selection> = Vec::new();
    let mut add = |root: &Path, path: &Path| match selections
        .iter_mut()
        .find(|known| known.input.folder() == root)
    {
        Some(known) => known.paths.push(path.into()),
        None => selections.push(Selection {
            input: Input::Pack(root.into()),
            paths: vec![path.into()],
        }),
    };
    let mut loose = Vec::new();
    for path in paths {
        files
            .real_path(path)
            .map_err(|error| failed("read", path, &error))?;
        if let Some(root) = enclosing_pack(path, files) {
            add(root, path);
        } else if files.is_folder(path) {
            let mut packs = files.list(path, &|folder| !is_hidden(folder))?;
            packs.retain(|file| file.path.ends_with(MANIFEST));
            let found = content_files(path, files, &Default::default())?;
            if packs.is_empty() && found.is_empty() {
                let message = format!(
                    "there is no {MANIFEST}, and no other .toml file, in {}",
                    path.display()
                );
                return Err(io::Error::new(io::ErrorKind::NotFound, message));
            }
            packs
                .iter()
                .filter_map(|manifest| manifest.path.parent())
                .for_each(|root| add(root, root));
            loose.extend(found.into_iter().map(|file| file.path));
        } else {
            loose.push(path.clone());
        }
    }
    loose.sort();
    loose.dedup();
    let holds_all = |folder: &&Path| loose.iter().all(|file| file.starts_with(folder));
    if let Some(first) = loose.first() {
        let folder = first
            .ancestors()
            .skip(1)
            .find(holds_all)
            .or(first.parent())
            .unwrap_or(first)
            .to_owned();
        selections.push(Selection {
            paths: loose.clone(),
            input: Input::Loose {
                folder,
                files: loose,
            },
        });
    }
    Ok(selections)
}
