//! Real files: reading them, and writing them so that no failure leaves half of one.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use tempfile::TempPath;
use walkdir::WalkDir;

use crate::base::files::{Files, Listed, failed, normalized};
use crate::publish::export::record::Found;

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

/// Writes a hidden file beside `path`, which is deleted unless it is moved into place.
fn staged(path: &Path, bytes: &[u8]) -> io::Result<TempPath> {
    let folder = path.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    let mut file = tempfile::Builder::new()
        .prefix(".eemc-")
        .make_in(folder, |path| File::create_new(path))?;
    file.as_file_mut().write_all(bytes)?;
    if let Ok(replaced) = fs::metadata(path) {
        file.as_file().set_permissions(replaced.permissions())?;
    }
    Ok(file.into_temp_path())
}

/// Replaces no file until all have been written out.
pub fn replace_all<'a>(files: impl IntoIterator<Item = (PathBuf, &'a [u8])>) -> io::Result<()> {
    remove_and_replace(&[], files)
}

/// Removing comes first, as on some disks an old name and a new one that differ in case are one file.
pub fn remove_and_replace<'a>(
    stale: &[PathBuf],
    files: impl IntoIterator<Item = (PathBuf, &'a [u8])>,
) -> io::Result<()> {
    let stage = |(path, bytes): (PathBuf, &[u8])| {
        let staged = if path.is_dir() {
            Err(io::ErrorKind::IsADirectory.into())
        } else {
            staged(&path, bytes)
        };
        staged
            .map_err(|error| failed("write", &path, &error))
            .map(|staged| (staged, path))
    };
    let all: Vec<_> = Vec::from_iter(files).into_par_iter().map(stage).collect();
    let all: Vec<(TempPath, PathBuf)> = all.into_iter().collect::<io::Result<_>>()?;
    for path in stale {
        fs::remove_file(path).map_err(|error| failed("remove", path, &error))?;
    }
    for (staged, path) in all {
        staged
            .persist(&path)
            .map_err(|error| failed("write", &path, &error.error))?;
    }
    for folder in stale.iter().filter_map(|path| path.parent()) {
        // This fails, as it should, for a folder that still holds something.
        let _ = fs::remove_dir(folder);
    }
    Ok(())
}

/// What lies at `path` below `folder`. No link is followed, so nothing outside the folder is reached.
pub fn look_inside(folder: &Path, path: &str) -> io::Result<Found> {
    let mut place = folder.to_owned();
    let mut parts = path.split('/').peekable();
    while let Some(part) = parts.next() {
        place.push(part);
        match fs::symlink_metadata(&place) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Found::Nothing),
            Err(error) => return Err(failed("read", &place, &error)),
            Ok(found) if found.is_dir() && parts.peek().is_some() => {}
            Ok(found) if found.is_file() && parts.peek().is_none() => {}
            Ok(_) => return Ok(Found::Obstacle),
        }
    }
    fs::read(&place)
        .map(Found::File)
        .map_err(|error| failed("read", &place, &error))
}

/// Fails with [`io::ErrorKind::AlreadyExists`] rather than replace anything.
pub fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let staged =
        staged(path, bytes).map_err(|error| io::Error::other(failed("write", path, &error)))?;
    staged
        .persist_noclobber(path)
        .map_err(|error| match error.error.kind() {
            io::ErrorKind::AlreadyExists => io::Error::new(
                error.error.kind(),
                format!("{} already exists, and was left as it is", path.display()),
            ),
            _ => failed("write", path, &error.error),
        })
}
