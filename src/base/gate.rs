//! The one way into a pack's folder, for reading and for writing.
//!
//! A pack may come from a stranger, with its links and paths. Neither may reach a file outside it,
//! nor what other programs keep hidden inside it.

use std::io;
use std::path::{Path, PathBuf};

use crate::base::files::{Files, Listed, has_any_extension, is_hidden, normalized};

pub const PICTURES: &[&str] = &["png", "jpg", "jpeg", "gif", "webp", "svg"];
pub const FONTS: &[&str] = &["ttf", "otf", "ttc", "otc"];
pub const TEMPLATES: &[&str] = &["html", "css", "js", "md", "typ"];

/// Whoever names a branch names a file in these, so an extension says nothing there.
const VERSION_CONTROL: [&str; 4] = [".git", ".hg", ".jj", ".svn"];

/// Paths are absolute, and are spelt from `root` as it was given.
pub struct PackGate<'a> {
    root: &'a Path,
    real_root: PathBuf,
    files: &'a dyn Files,
}

/// Why a path may not pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Barred {
    Outside,
    Hidden,
}

impl<'a> PackGate<'a> {
    /// The way to `root` is the user's choice, and may hold links. It need not exist yet.
    pub fn new(root: &'a Path, files: &'a dyn Files) -> PackGate<'a> {
        PackGate {
            root,
            real_root: real_place(root, files),
            files,
        }
    }

    /// The root, with links followed.
    pub fn real_root(&self) -> &Path {
        &self.real_root
    }

    /// Where `path` leads or would lead, as a path from the root.
    pub fn within(&self, path: &Path) -> Result<PathBuf, Barred> {
        let path = normalized(path);
        if !path.starts_with(self.root) {
            return Err(Barred::Outside);
        }
        match real_place(&path, self.files).strip_prefix(&self.real_root) {
            Ok(within) => Ok(within.into()),
            Err(_) => Err(Barred::Outside),
        }
    }

    /// As [`PackGate::within`]. Of hidden files, only those pass that are plainly made for a book.
    pub fn for_reading(&self, path: &Path) -> Result<PathBuf, Barred> {
        let within = self.within(path)?;
        let is_for_a_book = [PICTURES, FONTS, TEMPLATES]
            .iter()
            .any(|extensions| has_any_extension(&within, extensions));
        let is_history = within.iter().any(|name| {
            VERSION_CONTROL
                .iter()
                .any(|folder| name.eq_ignore_ascii_case(folder))
        });
        if is_history || (within.ancestors().any(is_hidden) && !is_for_a_book) {
            return Err(Barred::Hidden);
        }
        Ok(within)
    }

    /// As [`PackGate::within`]. eemc may name a hidden file itself, but no link may lead it to one.
    pub fn for_writing(&self, path: &Path) -> Result<PathBuf, Barred> {
        let within = self.within(path)?;
        let is_linked = self.root.join(&within) != normalized(path);
        if is_linked && within.ancestors().any(is_hidden) {
            return Err(Barred::Hidden);
        }
        Ok(within)
    }

    pub fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        self.for_reading(path)?;
        self.files.read(path, limit)
    }

    pub fn list(&self, folder: &Path, enter: &dyn Fn(&Path) -> bool) -> io::Result<Vec<Listed>> {
        self.within(folder)?;
        self.files.list(folder, enter)
    }
}

/// `path` with links followed, as far as it exists.
pub fn real_place(path: &Path, files: &dyn Files) -> PathBuf {
    for existing in path.ancestors() {
        if let (Ok(mut real), Ok(rest)) = (files.real_path(existing), path.strip_prefix(existing)) {
            real.extend(rest);
            return real;
        }
    }
    path.into()
}

impl From<Barred> for io::Error {
    fn from(barred: Barred) -> io::Error {
        let place = match barred {
            Barred::Outside => "outside the pack",
            Barred::Hidden => "to what is hidden in the pack",
        };
        io::Error::other(format!(
            "a link leads from there {place}. Put an ordinary file or folder in the link's place."
        ))
    }
}
