//! Files as they would be if some buffers were saved.

use std::io;
use std::path::{Path, PathBuf};

use crate::base::files::{Files, Listed, Memory};

pub struct Overlay<'a> {
    /// These need not exist below, and nor need their folders.
    pub buffers: &'a Memory,
    pub below: &'a dyn Files,
}

impl Files for Overlay<'_> {
    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        if self.buffers.is_file(path) {
            self.buffers.read(path, limit)
        } else {
            self.below.read(path, limit)
        }
    }

    fn list(&self, folder: &Path, enter: &dyn Fn(&Path) -> bool) -> io::Result<Vec<Listed>> {
        let is_new = !self.below.is_folder(folder) && self.buffers.is_folder(folder);
        let mut listed = if is_new {
            Vec::new()
        } else {
            self.below.list(folder, enter)?
        };
        listed.extend(self.buffers.list(folder, enter)?);
        // The sort is stable, so a link stays a link while it is open.
        listed.sort_by(|a, b| a.path.cmp(&b.path));
        listed.dedup_by(|a, b| a.path == b.path);
        Ok(listed)
    }

    fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        self.below
            .real_path(path)
            .or_else(|error| match path.parent().zip(path.file_name()) {
                Some((folder, name)) if self.buffers.real_path(path).is_ok() => {
                    Ok(self.real_path(folder)?.join(name))
                }
                _ => Err(error),
            })
    }

    fn is_file(&self, path: &Path) -> bool {
        self.buffers.is_file(path) || self.below.is_file(path)
    }

    fn is_folder(&self, path: &Path) -> bool {
        self.below.is_folder(path) || self.buffers.is_folder(path)
    }
}
