//! How the compiler reaches files: alike on a disk, in an editor's buffers and in memory.

use std::collections::BTreeMap;
use std::io;
use std::ops::Bound;
use std::path::{Component, Path, PathBuf};

pub const MANIFEST: &str = "eem.toml";
/// Where `build` writes unless told otherwise.
pub const OUTPUT_FOLDER: &str = "build";

pub trait Files: Sync {
    /// Fails with [`io::ErrorKind::FileTooLarge`] past `limit`, before reading.
    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>>;
    /// Everything but folders below `folder`, in path order. Links are listed, not followed.
    fn list(&self, folder: &Path, enter: &dyn Fn(&Path) -> bool) -> io::Result<Vec<Listed>>;
    /// The path with every link followed.
    fn real_path(&self, path: &Path) -> io::Result<PathBuf>;
    fn is_file(&self, path: &Path) -> bool;
    fn is_folder(&self, path: &Path) -> bool;
}

pub struct Listed {
    pub path: PathBuf,
    /// False for links, pipes and devices.
    pub is_plain_file: bool,
}

/// Adds the path to an error of the operating system, which leaves it out.
pub fn failed(action: &str, path: &Path, error: &io::Error) -> io::Error {
    io::Error::new(
        error.kind(),
        format!("cannot {action} {}: {error}", path.display()),
    )
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension()
        .is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

pub fn has_any_extension(path: &Path, extensions: &[&str]) -> bool {
    extensions
        .iter()
        .any(|extension| has_extension(path, extension))
}

pub fn is_hidden(path: &Path) -> bool {
    path.file_name()
        .is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

/// Works out `.` and `..` without looking at any disk.
pub fn normalized(path: &Path) -> PathBuf {
    let mut result = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if result.file_name().is_some() => drop(result.pop()),
            other => result.push(other),
        }
    }
    result
}

/// `path` as seen from `base`, with `/` on every platform.
pub fn relative(path: &Path, base: &Path) -> String {
    let shared = path
        .components()
        .zip(base.components())
        .take_while(|(a, b)| a == b)
        .count();
    let is_folder_name = |part: Component<'_>| matches!(part, Component::Normal(_));
    let climbs = base.components().count() - shared;
    if climbs > 0 && !path.components().take(shared).any(is_folder_name) {
        return path
            .display()
            .to_string()
            .replace(std::path::MAIN_SEPARATOR, "/");
    }
    let descent = path
        .components()
        .skip(shared)
        .map(|part| part.as_os_str().to_string_lossy());
    let parts: Vec<_> = std::iter::repeat_n("..".into(), climbs)
        .chain(descent)
        .collect();
    if parts.is_empty() {
        ".".into()
    } else {
        parts.join("/")
    }
}

/// Files that exist only in memory.
#[derive(Default)]
pub struct Memory(pub BTreeMap<PathBuf, Vec<u8>>);

impl Memory {
    pub fn of<'a>(root: &Path, texts: impl IntoIterator<Item = (&'a str, &'a str)>) -> Memory {
        Memory(
            texts
                .into_iter()
                .map(|(name, text)| (root.join(name), text.into()))
                .collect(),
        )
    }

    /// Paths sort part by part, so those in one folder stand together.
    fn paths_below<'a>(&'a self, folder: &'a Path) -> impl Iterator<Item = &'a PathBuf> {
        self.0
            .range::<Path, _>((Bound::Excluded(folder), Bound::Unbounded))
            .map(|(path, _)| path)
            .take_while(move |path| path.starts_with(folder))
    }
}

impl Files for Memory {
    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        match self.0.get(path) {
            Some(bytes) if bytes.len() > limit => Err(io::ErrorKind::FileTooLarge.into()),
            Some(bytes) => Ok(bytes.clone()),
            None => Err(io::ErrorKind::NotFound.into()),
        }
    }

    fn list(&self, folder: &Path, enter: &dyn Fn(&Path) -> bool) -> io::Result<Vec<Listed>> {
        let mut listed = Vec::new();
        for path in self.paths_below(folder) {
            let above = path.ancestors().skip(1);
            let between: Vec<&Path> = above.take_while(|up| *up != folder).collect();
            if between.into_iter().rev().all(enter) {
                listed.push(Listed {
                    path: path.clone(),
                    is_plain_file: true,
                });
            }
        }
        Ok(listed)
    }

    fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        let path = normalized(path);
        let exists = self.is_file(&path) || self.is_folder(&path);
        if exists {
            Ok(path)
        } else {
            Err(io::ErrorKind::NotFound.into())
        }
    }

    fn is_file(&self, path: &Path) -> bool {
        self.0.contains_key(path)
    }

    fn is_folder(&self, path: &Path) -> bool {
        self.paths_below(path).next().is_some()
    }
}
