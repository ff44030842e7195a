//! The disk as the compiler sees it.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::base::files::{Files, Listed, failed, normalized, relative};

pub struct Disk;

impl Files for Disk {
    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        // Opening a pipe would wait for ever.
        let metadata = fs::metadata(path)?;
        if !metadata.is_file() {
            return Err(io::Error::other("it is not an ordinary file"));
        } else if metadata.len() > limit as u64 {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        let mut bytes = Vec::with_capacity(metadata.len() as usize);
        File::open(path)?
            .take(metadata.len())
            .read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn list(&self, folder: &Path, enter: &dyn Fn(&Path) -> bool) -> io::Result<Vec<Listed>> {
        // Within one folder, whole paths sort as their names do, and compare much faster.
        let walk = WalkDir::new(folder)
            .min_depth(1)
            .sort_by(|a, b| a.path().as_os_str().cmp(b.path().as_os_str()))
            .into_iter();
        let mut listed = Vec::new();
        for entry in walk.filter_entry(|entry| !entry.file_type().is_dir() || enter(entry.path())) {
            let entry = entry.map_err(|error| {
                io::Error::other(format!("cannot list {}: {error}", folder.display()))
            })?;
            if !entry.file_type().is_dir() {
                listed.push(Listed {
                    is_plain_file: entry.file_type().is_file(),
                    path: entry.into_path(),
                });
            }
        }
        Ok(listed)
    }

    fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        path.canonicalize()
    }

    fn is_file(&self, path: &Path) -> bool {
        path.is_file()
    }

    fn is_folder(&self, path: &Path) -> bool {
        path.is_dir()
    }
}

pub fn absolute(path: &Path) -> io::Result<PathBuf> {
    std::path::absolute(path)
        .map(|path| normalized(&path))
        .map_err(|error| failed("find", path, &error))
}

/// A path as the user would type it.
pub fn shown(path: &Path) -> String {
    match absolute(Path::new(".")) {
        Ok(current) => relative(path, &current),
        Err(_) => path.display().to_string(),
    }
}
