//! The record of what an export wrote, by which the next one tells its own files from the user's.

use std::collections::{BTreeMap, HashSet};
use std::io;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::losses::a_few;
use super::names::folded;
use super::output::Export;
use crate::base::words::{counted, quoted};
use crate::publish::render::Output;

const RECORD: &str = ".eemc-export.json";

#[derive(Serialize, Deserialize)]
struct WrittenFiles {
    pack: String,
    /// The SHA-256 of each file, by its path from the export's folder.
    files: BTreeMap<String, String>,
}

/// What lies at a path in an export's folder.
pub enum Found {
    Nothing,
    File(Vec<u8>),
    /// A link or a folder, or a path through a link or a file.
    Obstacle,
}

type Look<'a> = &'a dyn Fn(&str) -> io::Result<Found>;

/// How to bring an export's folder up to date.
pub struct Plan<'a> {
    changed: Vec<&'a Output>,
    record: Output,
    /// Files to remove.
    pub stale: Vec<String>,
    /// Files that would be stale, had the user not changed them.
    kept: Vec<String>,
}

impl<'a> Plan<'a> {
    /// Fails rather than lose any of the user's work. `folder` is for messages.
    pub fn new(
        export: &'a Export,
        pack: &str,
        folder: &str,
        look: Look<'_>,
    ) -> io::Result<Plan<'a>> {
        let mut before = read_record(pack, folder, look)?;
        let written: HashSet<_> = before
            .iter()
            .map(|(path, hash)| (folded(path), hash.clone()))
            .collect();
        let mut files = BTreeMap::new();
        let (mut changed, mut edited, mut foreign) = (Vec::new(), Vec::new(), Vec::new());
        for file in &export.files {
            files.insert(file.path.clone(), hash(&file.bytes));
            let is_recorded = before.remove(&file.path).is_some();
            match look(&file.path)? {
                Found::Nothing => changed.push(file),
                Found::File(bytes) if bytes == file.bytes => {
                    changed.extend((!is_recorded).then_some(file))
                }
                Found::File(bytes) if written.contains(&(folded(&file.path), hash(&bytes))) => {
                    changed.push(file)
                }
                Found::File(_) if is_recorded => edited.push(file.path.clone()),
                Found::File(_) | Found::Obstacle => foreign.push(file.path.clone()),
            }
        }
        let clashes = [
            ("what eemc did not write", foreign),
            ("what was edited since the last export", edited),
        ];
        let clashes = clashes.iter().filter(|(_, paths)| !paths.is_empty());
        let clashes: Vec<_> = clashes
            .map(|(what, paths)| format!("{what} ({})", a_few(paths)))
            .collect();
        if !clashes.is_empty() {
            return Err(io::Error::other(format!(
                "exporting to {folder} would replace {}, so nothing was written. Move or delete what is in the \
                 way, or choose another --out.",
                clashes.join(" and ")
            )));
        }
        let (mut stale, mut kept) = (Vec::new(), Vec::new());
        for (path, recorded) in before {
            match look(&path)? {
                Found::Nothing => {}
                Found::File(bytes) if hash(&bytes) == recorded => stale.push(path),
                Found::File(_) | Found::Obstacle => kept.push(path),
            }
        }
        let record = serde_json::to_string_pretty(&WrittenFiles {
            pack: pack.into(),
            files,
        })? + "\n";
        Ok(Plan {
            changed,
            record: Output::new(RECORD, record),
            stale,
            kept,
        })
    }

    /// The record is last, so that running an interrupted export again finishes it.
    pub fn writes(&self) -> impl Iterator<Item = &Output> {
        self.changed.iter().copied().chain([&self.record])
    }

    pub fn remarks(&self) -> Vec<String> {
        let mut remarks = Vec::new();
        if !self.stale.is_empty() {
            remarks.push(format!(
                "removed {} that the pack no longer makes.",
                counted(self.stale.len(), "file")
            ));
        }
        if !self.kept.is_empty() {
            remarks.push(format!(
                "kept what you edited, though the pack no longer makes it: {}.",
                a_few(&self.kept)
            ));
        }
        remarks
    }
}

fn read_record(pack: &str, folder: &str, look: Look<'_>) -> io::Result<BTreeMap<String, String>> {
    let damaged = |cause: String| {
        io::Error::other(format!(
            "{folder}/{RECORD}, the list of the files that eemc wrote there, is damaged: {cause}. Nothing was \
             written. Delete that file, or choose another --out."
        ))
    };
    let record: WrittenFiles = match look(RECORD)? {
        Found::Nothing => return Ok(BTreeMap::new()),
        Found::File(bytes) => {
            serde_json::from_slice(&bytes).map_err(|error| damaged(error.to_string()))?
        }
        Found::Obstacle => return Err(damaged("it is not an ordinary file".into())),
    };
    if let Some(path) = record.files.keys().find(|path| !stays_inside(path)) {
        return Err(damaged(format!(
            "{} is not a path inside that folder",
            quoted(path)
        )));
    }
    if record.pack != pack {
        return Err(io::Error::other(format!(
            "{folder} holds the export of another pack, {}, so nothing was written. Move or delete that folder, \
             or choose another --out.",
            quoted(&record.pack)
        )));
    }
    Ok(record.files)
}

/// On every platform: Windows has drives and backslashes, and drops the dots and spaces that end a name.
fn stays_inside(path: &str) -> bool {
    !path.contains(['\\', ':', '\0'])
        && path
            .split('/')
            .all(|part| !part.is_empty() && !part.ends_with(['.', ' ']))
}

fn hash(bytes: &[u8]) -> String {
    let digits = Sha256::digest(bytes)
        .into_iter()
        .flat_map(|byte| [byte >> 4, byte & 15]);
    digits
        .filter_map(|digit| char::from_digit(digit.into(), 16))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_may_change_its_case_on_a_disk_that_ignores_case() {
        let record = format!(
            r#"{{"pack": "fen", "files": {{"EEL.md": "{}"}}}}"#,
            hash(b"old")
        );
        let look = |path: &str| {
            Ok(Found::File(if path == RECORD {
                record.clone().into()
            } else {
                b"old".into()
            }))
        };
        for text in ["old", "new"] {
            let export = Export {
                target: "",
                files: vec![Output::new("Eel.md", text)],
                losses: Default::default(),
            };
            let plan = Plan::new(&export, "fen", "", &look).unwrap();
            assert_eq!(plan.stale, ["EEL.md"]);
            assert_eq!(
                plan.writes()
                    .map(|file| file.path.as_str())
                    .collect::<Vec<_>>(),
                ["Eel.md", RECORD]
            );
        }
    }
}
