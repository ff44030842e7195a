//! What a build replaces and removes, so that none of the user's work is lost.
//!
//! The books in a pack's own `build/` are eemc's. Anywhere else, and in an export's folder, a
//! record tells eemc's files from the user's.

mod folder;
mod record;
mod unrecorded;

use std::collections::HashSet;
use std::io;

use crate::base::words::counted;
use crate::compile::pipeline::media_type;
use crate::game::model::book::Book;
use crate::publish::export::Export;
use crate::publish::export::losses::a_few;
use crate::publish::export::names::{file_stem, folded};
use crate::publish::render::Output;
pub use folder::{Found, OutputFolder};
use record::{Checksums, checksum};

/// How to bring one folder up to date. Making it fails rather than lose any of the user's work.
#[derive(Default)]
pub struct WritePlan<'a> {
    changed: Vec<&'a Output>,
    record: Option<Output>,
    /// Files to remove.
    pub stale: Vec<String>,
    /// Files that would be stale, had the user not changed them.
    kept: Vec<String>,
}

/// The files that stand in the way.
#[derive(Default)]
struct Clashes {
    foreign: Vec<String>,
    edited: Vec<String>,
    read_only: Vec<String>,
    linked: Vec<String>,
}

impl<'a> WritePlan<'a> {
    pub fn for_export(
        export: &'a Export,
        pack: &str,
        folder: &dyn OutputFolder,
    ) -> io::Result<WritePlan<'a>> {
        let before = record::read(record::OF_AN_EXPORT, pack, folder)?;
        let (mut plan, clashes) = WritePlan::compare(&export.files, before, folder)?;
        clashes.refuse("exporting", "export", folder)?;

        let written = record::checksums(&export.files);
        plan.record = Some(record::write(record::OF_AN_EXPORT, pack, written)?);
        Ok(plan)
    }

    /// For a folder that may also hold the user's files, and other packs' books.
    pub fn for_books(
        outputs: &'a [Output],
        book: &Book,
        folder: &dyn OutputFolder,
    ) -> io::Result<WritePlan<'a>> {
        if outputs.is_empty() {
            return Ok(WritePlan::default());
        }
        let id = book.own.id();
        let name = record::of_books(id);
        let mut recorded = record::read(&name, id, folder)?;
        unrecorded::adopt(outputs, book, folder, &mut recorded)?;

        // What other formats wrote is not stale for being left out of this build.
        let pictures = remade_pictures(outputs, &book.stem());
        let mut written = record::checksums(outputs);
        let (before, others): (Checksums, Checksums) =
            recorded.into_iter().partition(|(path, _)| {
                written.contains_key(path) || pictures.iter().any(|start| path.starts_with(start))
            });
        let (mut plan, clashes) = WritePlan::compare(outputs, before, folder)?;
        clashes.refuse("building", "build", folder)?;

        written.extend(others);
        plan.record = Some(record::write(&name, id, written)?);
        Ok(plan)
    }

    pub fn for_own_build(
        outputs: &'a [Output],
        id: &str,
        folder: &dyn OutputFolder,
    ) -> io::Result<WritePlan<'a>> {
        let mut plan = WritePlan::default();
        let mut clashes = Clashes::default();
        for output in outputs {
            // A link in a file's own place is replaced, but one in a folder's would be followed.
            if let Some((above, _)) = output.path.rsplit_once('/')
                && matches!(folder.look(above)?, Found::Link)
            {
                clashes.linked.push(output.path.clone());
            }
            plan.changed.push(output);
        }
        clashes.refuse("building", "build", folder)?;

        let mut pictures = Vec::new();
        for start in remade_pictures(outputs, id) {
            pictures.extend(folder.list(start.trim_end_matches('/'))?);
        }
        let made: HashSet<&String> = outputs.iter().map(|output| &output.path).collect();
        for path in pictures {
            if !made.contains(&path)
                && let Found::File { bytes, .. } = folder.look(&path)?
                && media_type(&bytes).is_some()
            {
                plan.stale.push(path);
            }
        }
        Ok(plan)
    }

    /// Compares what is to be written with what is there, and with what eemc wrote `before`.
    fn compare(
        files: &'a [Output],
        mut before: Checksums,
        folder: &dyn OutputFolder,
    ) -> io::Result<(WritePlan<'a>, Clashes)> {
        // A disk that ignores letter case shows an old file under its new name.
        let written: HashSet<(String, String)> = before
            .iter()
            .map(|(path, checksum)| (folded(path), checksum.clone()))
            .collect();

        let mut plan = WritePlan::default();
        let mut clashes = Clashes::default();
        let mut unchanged = Vec::new();
        for file in files {
            let path = file.path.clone();
            let is_recorded = before.remove(&path).is_some();
            match folder.look(&path)? {
                Found::Nothing => plan.changed.push(file),
                Found::Link => clashes.linked.push(path),
                Found::Obstacle => clashes.foreign.push(path),
                Found::File {
                    bytes,
                    is_read_only,
                } => {
                    let is_eemcs = written.contains(&(folded(&path), checksum(&bytes)));
                    if bytes == file.bytes {
                        unchanged.push(file);
                    } else if is_eemcs && is_read_only {
                        clashes.read_only.push(path);
                    } else if is_eemcs {
                        plan.changed.push(file);
                    } else if is_recorded {
                        clashes.edited.push(path);
                    } else {
                        clashes.foreign.push(path);
                    }
                }
            }
        }

        for (path, recorded) in before {
            match folder.look(&path)? {
                Found::Nothing => {}
                Found::File {
                    bytes,
                    is_read_only: false,
                } if checksum(&bytes) == recorded => plan.stale.push(path),
                _ => plan.kept.push(path),
            }
        }

        // On such a disk, removing a file by its old name would remove it altogether.
        let removed: HashSet<String> = plan.stale.iter().map(|path| folded(path)).collect();
        unchanged.retain(|file| removed.contains(&folded(&file.path)));
        plan.changed.extend(unchanged);
        Ok((plan, clashes))
    }

    /// The record is last, so that running an interrupted build again finishes it.
    pub fn writes(&self) -> impl Iterator<Item = &Output> {
        self.changed.iter().copied().chain(&self.record)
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

/// How the paths start of the Markdown's pictures and of the entries', if they are made.
fn remade_pictures(outputs: &[Output], id: &str) -> Vec<String> {
    let markdown = format!("{}.md", file_stem(id));
    let mut folders = Vec::new();
    for Output { path, .. } in outputs {
        if *path == markdown {
            folders.push(unrecorded::pictures_folder(id));
        } else if let Some((folder, _)) = path.split_once('/')
            && folder.ends_with("-png")
        {
            folders.push(format!("{folder}/"));
        }
    }
    folders.dedup();
    folders
}

impl Clashes {
    fn refuse(self, doing: &str, last: &str, folder: &dyn OutputFolder) -> io::Result<()> {
        let edited = format!("replace what was edited since the last {last}");
        let mut harms = Vec::new();
        for (harm, paths) in [
            ("replace what eemc did not write", self.foreign),
            (&edited, self.edited),
            ("replace what is read-only", self.read_only),
            ("write through a link", self.linked),
        ] {
            if !paths.is_empty() {
                harms.push(format!("{harm} ({})", a_few(&paths)));
            }
        }
        if harms.is_empty() {
            return Ok(());
        }
        Err(io::Error::other(format!(
            "{doing} to {} would {}, so nothing was written. \
             Move or delete what is in the way, or choose another --out.",
            folder.name(),
            harms.join(" and ")
        )))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Holds EEL.md, and shows it under any name, as a disk does that ignores letter case.
    struct Caseless;

    impl OutputFolder for Caseless {
        fn name(&self) -> String {
            "out".into()
        }

        fn look(&self, _: &str) -> io::Result<Found> {
            Ok(Found::File {
                bytes: b"old".into(),
                is_read_only: false,
            })
        }

        fn list(&self, _: &str) -> io::Result<Vec<String>> {
            Ok(vec!["EEL.md".into()])
        }
    }

    #[test]
    fn a_name_may_change_its_case_on_a_disk_that_ignores_case() {
        for text in ["old", "new"] {
            let before = record::checksums(&[Output::new("EEL.md", "old")]);
            let files = [Output::new("Eel.md", text)];
            let (plan, _) = WritePlan::compare(&files, before, &Caseless).unwrap();

            assert_eq!(plan.stale, ["EEL.md"]);
            let written: Vec<&String> = plan.writes().map(|file| &file.path).collect();
            assert_eq!(written, ["Eel.md"]);
        }
    }
}
