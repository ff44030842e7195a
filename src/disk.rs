//! Real files: reading them, and writing them so that no failure leaves half of one.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;
use walkdir::WalkDir;

use crate::files::{Files, Listed, failed, normalized};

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
        let mut bytes = Vec::with_capacity(metadata.len() as usize + 1);
        File::open(path)?.take(limit as u64).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn list(&self, folder: &Path, enter: &dyn Fn(&Path) -> bool) -> io::Result<Vec<Listed>> {
        let walk = WalkDir::new(folder).min_depth(1).into_iter();
        let mut listed = Vec::new();
        for entry in walk.filter_entry(|entry| !entry.file_type().is_dir() || enter(entry.path())) {
            let entry = entry
                .map_err(|error| io::Error::other(format!("cannot list {}: {error}", folder.display())))?;
            if !entry.file_type().is_dir() {
                listed.push(Listed { is_plain_file: entry.file_type().is_file(), path: entry.into_path() });
            }
        }
        listed.sort_unstable_by(|a, b| a.path.cmp(&b.path));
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
    std::path::absolute(path).map(|path| normalized(&path)).map_err(|error| failed("find", path, &error))
}

/// Writes a hidden file beside `path`, which is deleted unless it is moved into place.
fn staged(path: &Path, bytes: &[u8]) -> io::Result<TempPath> {
    let folder = path.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    let mut file =
        tempfile::Builder::new().prefix(".eemc-").make_in(folder, |path| File::create_new(path))?;
    file.as_file_mut().write_all(bytes)?;
    if let Ok(replaced) = fs::metadata(path) {
        file.as_file().set_permissions(replaced.permissions())?;
    }
    Ok(file.into_temp_path())
}

/// Replaces no file until all have been written out.
pub fn replace_all<'a>(files: impl IntoIterator<Item = (PathBuf, &'a [u8])>) -> io::Result<()> {
    let stage = |(path, bytes): (PathBuf, &[u8])| {
        let staged =
            if path.is_dir() { Err(io::ErrorKind::IsADirectory.into()) } else { staged(&path, bytes) };
        staged.map_err(|error| failed("write", &path, &error)).map(|staged| (staged, path))
    };
    let all: Vec<(TempPath, PathBuf)> = files.into_iter().map(stage).collect::<io::Result<_>>()?;
    all.into_iter().try_for_each(|(staged, path)| {
        staged.persist(&path).map_err(|error| failed("write", &path, &error.error))
    })
}

/// Fails with [`io::ErrorKind::AlreadyExists`] rather than replace anything.
pub fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let staged = staged(path, bytes).map_err(|error| io::Error::other(failed("write", path, &error)))?;
    staged.persist_noclobber(path).map_err(|error| match error.error.kind() {
        io::ErrorKind::AlreadyExists => io::Error::new(
            error.error.kind(),
            format!("{} already exists, and was left as it is", path.display()),
        ),
        _ => failed("write", path, &error.error),
    })
}
