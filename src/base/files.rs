//! How the compiler reaches files, so that it runs alike on a disk, an editor's buffers and memory.

use std::collections::BTreeMap;
use std::io;
use std::path::{Component, Path, PathBuf};

pub const MANIFEST: &str = "eem.toml";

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
        let reached = |path: &&PathBuf| {
            path.starts_with(folder)
                && path
                    .ancestors()
                    .skip(1)
                    .take_while(|up| *up != folder)
                    .all(enter)
        };
        let listed = |path: &PathBuf| Listed {
            path: path.clone(),
            is_plain_file: true,
        };
        Ok(self.0.keys().filter(reached).map(listed).collect())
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
        self.0
            .keys()
            .any(|file| file != path && file.starts_with(path))
    }
}
