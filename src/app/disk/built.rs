//! Writes what a build made.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::authored::writable;
use super::read::{Disk, absolute, shown};
use super::staging::remove_and_replace;
use crate::base::files::{Files, failed, has_extension, relative};
use crate::base::gate::real_place;
use crate::compile::pipeline::locate::output_folder;
use crate::compile::pipeline::{Analysis, Input};
use crate::publish::build::Built;
use crate::publish::plan::{Found, OutputFolder, WritePlan};
use crate::publish::render::Output;

/// The folder that a build writes to.
pub struct Destination {
    pub folder: PathBuf,
    /// It is the pack's own `build/`, and no link has taken it elsewhere.
    is_own: bool,
}

/// What the plans had to say: that of the books, and one for each export.
pub struct Remarks {
    pub on_books: Vec<String>,
    pub on_exports: Vec<Vec<String>>,
}

impl Destination {
    /// A folder that the user typed may lead anywhere. The pack's own must pass its gate.
    pub fn new(input: &Input, typed: Option<&Path>) -> io::Result<Destination> {
        let own = output_folder(input.folder());
        let folder = match typed {
            Some(typed) => absolute(typed)?,
            None => {
                writable(input.folder(), &own)?;
                own
            }
        };
        let real_own = output_folder(&real_place(input.folder(), &Disk));
        let is_own = real_place(&folder, &Disk).starts_with(real_own);
        Ok(Destination { folder, is_own })
    }

    /// Whatever is refused is refused before the first file is written.
    pub fn write(&self, built: &Built, analysis: &Analysis) -> io::Result<Remarks> {
        let inputs = Inputs::of(analysis);
        inputs.refuse_to_replace(&self.folder, &built.outputs)?;
        for export in &built.exports {
            inputs.refuse_to_replace(
                &self.folder.join(export.folder(&analysis.book)),
                &export.files,
            )?;
        }
        let mut plans = self.plans(built, analysis)?;
        for (Unlinked(folder), plan) in &mut plans {
            plan.stale.retain(|path| !inputs.holds(&folder.join(path)));
        }

        let (mut stale, mut files) = (Vec::new(), Vec::new());
        for (Unlinked(folder), plan) in &plans {
            stale.extend(plan.stale.iter().map(|path| folder.join(path)));
            for output in plan.writes() {
                files.push((folder.join(&output.path), output.bytes.as_slice()));
            }
        }
        remove_and_replace(&stale, &files)?;

        let mut remarks = plans.iter().map(|(_, plan)| plan.remarks());
        Ok(Remarks {
            on_books: remarks.next().unwrap_or_default(),
            on_exports: remarks.collect(),
        })
    }

    /// That of the books is first.
    fn plans<'a>(
        &self,
        built: &'a Built,
        analysis: &Analysis,
    ) -> io::Result<Vec<(Unlinked, WritePlan<'a>)>> {
        let id = analysis.book.own.id();
        let top = Unlinked::new(self.folder.clone())?;
        let of_books = if self.is_own {
            WritePlan::for_own_build(&built.outputs, &analysis.book.stem(), &top)?
        } else {
            WritePlan::for_books(&built.outputs, &analysis.book, &top)?
        };

        let mut plans = vec![(top, of_books)];
        for export in &built.exports {
            let path = self.folder.join(export.folder(&analysis.book));
            if path.is_symlink() {
                return Err(io::Error::other(format!(
                    "{} is a link, so nothing was written. Delete it, or choose another --out.",
                    shown(&path)
                )));
            }
            let folder = Unlinked::new(path)?;
            let plan = WritePlan::for_export(export, id, &folder)?;
            plans.push((folder, plan));
        }
        Ok(plans)
    }
}

/// The real paths of what the pack reads, which is the author's, whoever wrote it first.
struct Inputs(HashSet<PathBuf>);

impl Inputs {
    fn of(analysis: &Analysis) -> Inputs {
        let sources = analysis.sources.iter().map(|file| &file.path);
        let paths = sources
            .chain(&analysis.other_inputs)
            // Most inputs are TOML, which no output is.
            .filter(|path| !has_extension(path, "toml"))
            .filter_map(|path| path.canonicalize().ok());
        Inputs(paths.collect())
    }

    fn holds(&self, path: &Path) -> bool {
        path.canonicalize().is_ok_and(|real| self.0.contains(&real))
    }

    fn refuse_to_replace(&self, folder: &Path, outputs: &[Output]) -> io::Result<()> {
        for output in outputs {
            let path = folder.join(&output.path);
            if self.holds(&path) {
                return Err(io::Error::other(format!(
                    "building would replace {}, which is part of the pack. Choose another --out.",
                    shown(&path)
                )));
            }
        }
        Ok(())
    }
}

/// A folder below which no link is followed.
struct Unlinked(PathBuf);

impl Unlinked {
    fn new(folder: PathBuf) -> io::Result<Unlinked> {
        if folder.exists() && !folder.is_dir() {
            return Err(failed(
                "write to",
                &folder,
                &io::ErrorKind::NotADirectory.into(),
            ));
        }
        Ok(Unlinked(folder))
    }
}

impl OutputFolder for Unlinked {
    fn name(&self) -> String {
        shown_folder(&self.0)
    }

    fn look(&self, path: &str) -> io::Result<Found> {
        let mut place = self.0.clone();
        let mut parts = path.split('/').peekable();
        while let Some(part) = parts.next() {
            place.push(part);
            let metadata = match fs::symlink_metadata(&place) {
                Ok(metadata) => metadata,
                Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Found::Nothing),
                Err(error) => return Err(failed("read", &place, &error)),
            };
            if metadata.is_symlink() {
                return Ok(Found::Link);
            } else if metadata.is_file() && parts.peek().is_none() {
                return Ok(Found::File {
                    bytes: fs::read(&place).map_err(|error| failed("read", &place, &error))?,
                    is_read_only: metadata.permissions().readonly(),
                });
            } else if !metadata.is_dir() {
                break;
            }
        }
        Ok(Found::Obstacle)
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        let folder = self.0.join(folder);
        if folder.is_symlink() || !folder.is_dir() {
            return Ok(Vec::new());
        }
        let mut listed = Disk.list(&folder, &|_| true)?;
        listed.retain(|file| file.is_plain_file);
        Ok(listed
            .iter()
            .map(|file| relative(&file.path, &self.0))
            .collect())
    }
}

/// As [`shown`], but never a dot that would run into the end of a sentence.
pub fn shown_folder(folder: &Path) -> String {
    match shown(folder) {
        name if name.ends_with('.') => folder.display().to_string(),
        name => name,
    }
}
