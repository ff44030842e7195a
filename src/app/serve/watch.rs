//! Notes all that a compilation reads, lists or looks for, and waits for any of it to change.
//!
//! It looks again at each path. A system's notices follow folders instead, and are lost when one is
//! replaced, is not there yet, or lies on a network.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant, SystemTime};
use std::{fs, io, thread};

use crate::app::disk::Disk;
use crate::base::files::{Files, Listed};

const BETWEEN_LOOKS: Duration = Duration::from_millis(100);
/// One save may be several steps.
const SETTLING: Duration = Duration::from_millis(40);
/// The coarsest clock of a disk: FAT's.
const DISK_TICK: Duration = Duration::from_secs(2);

/// The disk, with the state that each path had when it was first asked about.
#[derive(Default)]
pub struct Watched(Mutex<HashMap<PathBuf, Option<Stamp>>>);

/// A folder's changes when a name in it comes or goes.
#[derive(PartialEq)]
struct Stamp {
    length: u64,
    modified: Option<SystemTime>,
    /// A second change within one tick leaves no trace, so a file is read again once that is over.
    is_recent: bool,
    /// Tells a file from another that took its place and its date.
    identity: Identity,
}

impl Watched {
    pub fn wait_for_change(self) {
        let stamps = self.0.into_inner().unwrap_or_else(PoisonError::into_inner);
        loop {
            let start = Instant::now();
            if stamps.iter().any(|(path, old)| stamp(path) != *old) {
                thread::sleep(SETTLING);
                return;
            }
            // However large the pack, looking takes only a small share of the time.
            thread::sleep(BETWEEN_LOOKS.max(start.elapsed() * 20).min(DISK_TICK));
        }
    }

    /// Comes before the question itself, so that no change falls between the two.
    fn note(&self, path: &Path) {
        let mut stamps = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        stamps.entry(path.into()).or_insert_with(|| stamp(path));
    }
}

fn stamp(path: &Path) -> Option<Stamp> {
    let metadata = fs::metadata(path).ok()?;
    let modified = metadata.modified().ok();
    let age = modified.and_then(|time| time.elapsed().ok());
    Some(Stamp {
        length: metadata.len(),
        modified,
        is_recent: age.is_some_and(|age| age < DISK_TICK),
        identity: identity(&metadata),
    })
}

#[cfg(unix)]
type Identity = (u64, i64, i64);

#[cfg(unix)]
fn identity(metadata: &fs::Metadata) -> Identity {
    use std::os::unix::fs::MetadataExt;
    (metadata.ino(), metadata.ctime(), metadata.ctime_nsec())
}

#[cfg(not(unix))]
type Identity = Option<SystemTime>;

#[cfg(not(unix))]
fn identity(metadata: &fs::Metadata) -> Identity {
    metadata.created().ok()
}

impl Files for Watched {
    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        self.note(path);
        Disk.read(path, limit)
    }

    fn list(&self, folder: &Path, enter: &dyn Fn(&Path) -> bool) -> io::Result<Vec<Listed>> {
        self.note(folder);
        Disk.list(folder, &|subfolder| {
            let is_entered = enter(subfolder);
            if is_entered {
                self.note(subfolder);
            }
            is_entered
        })
    }

    fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        self.note(path);
        Disk.real_path(path)
    }

    fn is_file(&self, path: &Path) -> bool {
        self.note(path);
        Disk.is_file(path)
    }

    fn is_folder(&self, path: &Path) -> bool {
        self.note(path);
        Disk.is_folder(path)
    }
}
