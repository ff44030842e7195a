//! Makes and changes the files that are the author's.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::read::{Disk, shown};
use super::staging::{create, remove_and_replace};
use crate::author::fix::Change;
use crate::base::files::failed;
use crate::base::gate::PackGate;
use crate::compile::pipeline::Input;
use crate::compile::pipeline::locate::Selection;

/// Makes a file in a pack. Fails with [`io::ErrorKind::AlreadyExists`] rather than replace one.
pub fn create_in(pack: &Path, path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A link in the file's own place is never written through: it already exists.
    writable(pack, path.parent().unwrap_or(path))?;
    create(path, bytes)
}

/// Makes the files of a new pack: every one, or none. Fails as [`create_in`] does.
pub fn create_all_in(pack: &Path, files: &[(String, Vec<u8>)]) -> io::Result<()> {
    let paths: Vec<PathBuf> = files.iter().map(|(name, _)| pack.join(name)).collect();
    for path in paths.iter().rev() {
        writable(pack, path.parent().unwrap_or(pack))?;
        if path.symlink_metadata().is_ok() {
            let message = format!("{} already exists, so nothing was written", shown(path));
            return Err(io::Error::new(io::ErrorKind::AlreadyExists, message));
        }
    }
    for (at, (_, bytes)) in files.iter().enumerate() {
        if let Err(error) = create(&paths[at], bytes) {
            for made in &paths[..at] {
                let _ = fs::remove_file(made);
            }
            return Err(error);
        }
    }
    Ok(())
}

/// As [`create_in`], for a path that the user typed, which may lead anywhere.
pub fn create_typed(path: &Path, bytes: &[u8]) -> io::Result<()> {
    create(path, bytes)
}

/// Replaces the file that the user named, once the caller has found that eemc wrote it.
pub fn replace_typed(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if is_read_only(path)? {
        return Err(io::Error::other(format!(
            "{} is read-only, and was left as it is",
            shown(path)
        )));
    }
    remove_and_replace(&[], &[(real(path)?, bytes)])
}

/// Fails if a link would lead a write to `path` astray. Returns where it lands, from `pack`.
pub fn writable(pack: &Path, path: &Path) -> io::Result<PathBuf> {
    PackGate::new(pack, &Disk)
        .for_writing(path)
        .map_err(|barred| failed("write to", path, &barred.into()))
}

/// Changes the source files of `selections`: every one, or none. A link stays a link.
pub fn rewrite(selections: &[Selection], changes: &[Change]) -> io::Result<()> {
    let mut mended = Vec::new();
    for Change { before, after } in changes {
        let path = &before.path;
        let refusal =
            |why: &str| io::Error::other(format!("no file was changed: {} {why}", shown(path)));
        if !selections.iter().any(|chosen| holds(&chosen.input, path)) {
            return Err(refusal("is hidden, or lies outside its pack."));
        }
        if is_read_only(path)? {
            return Err(refusal(
                "is read-only. Allow writing to it, or name only the other files.",
            ));
        }
        if fs::read(path).map_err(|error| failed("read", path, &error))? != before.encoded() {
            return Err(refusal(
                "changed while it was being checked. Run the command again.",
            ));
        }
        mended.push((real(path)?, after.encoded()));
    }

    let files: Vec<(PathBuf, &[u8])> = mended
        .iter()
        .map(|(path, bytes)| (path.clone(), bytes.as_slice()))
        .collect();
    remove_and_replace(&[], &files)
}

fn holds(input: &Input, path: &Path) -> bool {
    match input {
        Input::Pack(folder) => PackGate::new(folder, &Disk).for_reading(path).is_ok(),
        Input::Loose { files, .. } => files.iter().any(|file| file == path),
    }
}

fn is_read_only(path: &Path) -> io::Result<bool> {
    let metadata = fs::metadata(path).map_err(|error| failed("read", path, &error))?;
    Ok(metadata.permissions().readonly())
}

fn real(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize()
        .map_err(|error| failed("read", path, &error))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::source::SourceFile;

    /// Tries to change a file of the pack `p` from "older", while it holds `on_disk`.
    fn refusal_of(name: &str, on_disk: &str) -> String {
        let scratch = tempfile::tempdir().unwrap();
        let (pack, path) = (scratch.path().join("p"), scratch.path().join(name));
        fs::create_dir(&pack).unwrap();
        fs::write(&path, on_disk).unwrap();
        let selection = Selection {
            input: Input::Pack(pack),
            paths: Vec::new(),
        };
        let before = SourceFile::new(path.clone(), "older".into());
        let after = before.with_text("mended".into());

        let error = rewrite(&[selection], &[Change { before, after }]).unwrap_err();
        assert_eq!(fs::read_to_string(&path).unwrap(), on_disk);
        error.to_string()
    }

    #[test]
    fn a_file_that_changed_since_it_was_read_is_kept() {
        assert!(refusal_of("p/a.toml", "newer").contains("changed while it was being checked"));
    }

    #[test]
    fn a_file_of_no_selected_pack_is_kept() {
        assert!(refusal_of("a.toml", "older").contains("outside its pack"));
    }
}
