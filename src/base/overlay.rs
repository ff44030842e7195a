//! Files as they would be if some buffers were saved.

use std::collections::HashSet;
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

use crate::base::files::{Files, Listed, Memory};
use crate::base::gate::real_place;

/// A buffer stands in for its file by whichever path that is reached.
pub struct Overlay<'a> {
    /// By their real paths.
    buffers: Memory,
    /// Following links is slow, and a file with none of these names has no buffer.
    names: HashSet<OsString>,
    below: &'a dyn Files,
}

impl<'a> Overlay<'a> {
    /// The buffers need not exist below, and nor need their folders.
    pub fn new(buffers: &Memory, below: &'a dyn Files) -> Overlay<'a> {
        let mut overlay = Overlay {
            buffers: Memory::default(),
            names: HashSet::new(),
            below,
        };
        for (path, bytes) in &buffers.0 {
            let real = real_place(path, below);
            overlay.names.extend(path.file_name().map(OsString::from));
            overlay.names.extend(real.file_name().map(OsString::from));
            overlay.buffers.0.insert(real, bytes.clone());
        }
        overlay
    }

    fn buffer_of(&self, path: &Path) -> Option<PathBuf> {
        if !self.names.contains(path.file_name()?) {
            return None;
        }
        let real = real_place(path, self.below);
        self.buffers.is_file(&real).then_some(real)
    }
}

impl Files for Overlay<'_> {
    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        match self.buffer_of(path) {
            Some(buffer) => self.buffers.read(&buffer, limit),
            None => self.below.read(path, limit),
        }
    }

    fn list(&self, folder: &Path, enter: &dyn Fn(&Path) -> bool) -> io::Result<Vec<Listed>> {
        let real = real_place(folder, self.below);
        let is_new = !self.below.is_folder(folder) && self.buffers.is_folder(&real);
        let mut listed = if is_new {
            Vec::new()
        } else {
            self.below.list(folder, enter)?
        };

        let as_asked = |path: &Path| folder.join(path.strip_prefix(&real).unwrap_or(path));
        for mut buffer in self.buffers.list(&real, &|path| enter(&as_asked(path)))? {
            buffer.path = as_asked(&buffer.path);
            // What is no plain file below stays so while it is open.
            if let Err(at) = listed.binary_search_by(|file| file.path.cmp(&buffer.path)) {
                listed.insert(at, buffer);
            }
        }
        Ok(listed)
    }

    fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        self.below.real_path(path).or_else(|error| {
            let unsaved = self.buffers.real_path(&real_place(path, self.below));
            unsaved.or(Err(error))
        })
    }

    fn is_file(&self, path: &Path) -> bool {
        self.below.is_file(path) || self.buffer_of(path).is_some()
    }

    fn is_folder(&self, path: &Path) -> bool {
        self.below.is_folder(path) || self.buffers.is_folder(&real_place(path, self.below))
    }
}
