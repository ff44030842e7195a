//! Writes files so that no failure leaves half of one.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use tempfile::TempPath;

use crate::base::files::failed;

/// Changes nothing until every file has been written out. Removing comes first, as on some disks
/// an old name and a new one that differ in case are one file.
pub fn remove_and_replace(stale: &[PathBuf], files: &[(PathBuf, &[u8])]) -> io::Result<()> {
    let stage = |(path, bytes): &(PathBuf, &[u8])| {
        if path.is_dir() {
            return Err(failed("write", path, &io::ErrorKind::IsADirectory.into()));
        }
        staged(path, bytes).map_err(|error| failed("write", path, &error))
    };
    // In two steps, so that the failure reported is always the first.
    let results: Vec<io::Result<TempPath>> = files.par_iter().map(stage).collect();
    let all: Vec<TempPath> = results.into_iter().collect::<io::Result<_>>()?;

    for path in stale {
        fs::remove_file(path).map_err(|error| failed("remove", path, &error))?;
    }
    for (staged, (path, _)) in all.into_iter().zip(files) {
        staged
            .persist(path)
            .map_err(|error| failed("write", path, &error.error))?;
    }
    for path in stale {
        for folder in path.ancestors().skip(1) {
            // This fails, as it should, for a folder that still holds something.
            if fs::remove_dir(folder).is_err() {
                break;
            }
        }
    }
    Ok(())
}

/// Fails with [`io::ErrorKind::AlreadyExists`] rather than replace anything.
pub fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A file in the place of a folder also "already exists", which must not pass for this one.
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

/// Writes a hidden file beside `path`, which is deleted unless it is moved into place.
fn staged(path: &Path, bytes: &[u8]) -> io::Result<TempPath> {
    let folder = path.parent().unwrap_or(Path::new("."));
    if let Err(error) = fs::create_dir_all(folder) {
        let is_broken_link = |up: &Path| up.is_symlink() && !up.exists();
        if folder.ancestors().any(is_broken_link) {
            return Err(io::Error::other("a link on the way there leads nowhere"));
        }
        return Err(error);
    }

    let mut file = tempfile::Builder::new()
        .prefix(".eemc-")
        .make_in(folder, |path| File::create_new(path))?;
    file.as_file_mut().write_all(bytes)?;
    if let Ok(replaced) = fs::symlink_metadata(path)
        && replaced.is_file()
    {
        file.as_file().set_permissions(replaced.permissions())?;
    }
    Ok(file.into_temp_path())
}
