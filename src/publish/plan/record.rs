//! The record of what a build wrote, by which the next one tells its own files from the user's.

use std::collections::BTreeMap;
use std::io;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::folder::{Found, OutputFolder};
use crate::base::words::quoted;
use crate::publish::render::Output;

pub const OF_AN_EXPORT: &str = ".eemc-export.json";

/// Each pack has its own, as several may share a folder. It must not pass for a data pack.
pub fn of_books(pack: &str) -> String {
    format!(".{pack}.eemc-build")
}

/// The SHA-256 of each file, by its path from the record's folder.
pub type Checksums = BTreeMap<String, String>;

#[derive(Serialize, Deserialize)]
struct WrittenFiles {
    pack: String,
    files: Checksums,
}

pub fn write(name: &str, pack: &str, files: Checksums) -> io::Result<Output> {
    let pack = pack.into();
    let json = serde_json::to_string_pretty(&WrittenFiles { pack, files })?;
    Ok(Output::new(name, json + "\n"))
}

pub fn read(name: &str, pack: &str, folder: &dyn OutputFolder) -> io::Result<Checksums> {
    let place = folder.name();
    let damaged = |cause: &str| {
        io::Error::other(format!(
            "{place}/{name}, the list of the files that eemc wrote there, is damaged: {cause}. \
             Nothing was written. Delete that file, or choose another --out."
        ))
    };
    let record: WrittenFiles = match folder.look(name)? {
        Found::Nothing => return Ok(Checksums::new()),
        Found::File { bytes, .. } => {
            serde_json::from_slice(&bytes).map_err(|error| damaged(&error.to_string()))?
        }
        Found::Link | Found::Obstacle => return Err(damaged("it is not an ordinary file")),
    };

    if let Some(path) = record.files.keys().find(|path| !stays_inside(path)) {
        let path = quoted(path);
        return Err(damaged(&format!("{path} is not a path inside that folder")));
    }
    if record.pack != pack {
        return Err(io::Error::other(format!(
            "{place} holds the export of another pack, {}, so nothing was written. \
             Move or delete that folder, or choose another --out.",
            quoted(&record.pack)
        )));
    }
    Ok(record.files)
}

/// Windows also has drives, and drops the dots and spaces that end a name. Elsewhere a picture's
/// name may hold a colon.
pub fn stays_inside(path: &str) -> bool {
    let is_name = |part: &str| !part.trim_end_matches(['.', ' ']).is_empty();
    let has_drive = cfg!(windows) && path.contains(':');
    !has_drive && !path.contains(['\\', '\0']) && path.split('/').all(is_name)
}

pub fn checksums(files: &[Output]) -> Checksums {
    files
        .iter()
        .map(|file| (file.path.clone(), checksum(&file.bytes)))
        .collect()
}

pub fn checksum(bytes: &[u8]) -> String {
    let digits = Sha256::digest(bytes)
        .into_iter()
        .flat_map(|byte| [byte >> 4, byte & 15]);
    digits
        .filter_map(|digit| char::from_digit(digit.into(), 16))
        .collect()
}
