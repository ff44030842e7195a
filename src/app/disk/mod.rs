//! Real files. Every command writes by way of this module, and so of the pack's gate.

mod authored;
mod read;
mod staging;

pub use authored::{create_in, create_typed, replace_typed, rewrite, writable};
pub use read::{Disk, absolute, shown};
pub use staging::remove_and_replace;

use crate::base::files::failed;
use crate::publish::export::record::Found;
use std::{fs, io, path::Path};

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
