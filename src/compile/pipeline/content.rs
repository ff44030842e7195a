//! Finds and reads a pack's text files.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use globset::{GlobSet, GlobSetBuilder};
use rayon::prelude::*;

use super::finder::Finder;
use super::labels::is_labels_file;
use super::{Input, Parsed};
use crate::base::diagnostic::Diagnostic;
use crate::base::diagnostic::reading::{FILE_ENCODING, INPUT_LIMIT, SKIPPED_FILE};
use crate::base::files::{
    Files, Listed, MANIFEST, OUTPUT_FOLDER, failed, has_extension, is_hidden, relative,
};
use crate::base::gate::PackGate;
use crate::base::limits;
use crate::base::source::{FileId, SourceFile, Sources, Span};
use crate::compile::parse::kinds::manifest::Manifest;
use crate::compile::parse::{self, Content};
use crate::game::model::labels::Labels;
use crate::game::prose::one_line;

/// A pack's folder, and all that has been read from it.
pub struct Folder<'a> {
    pub root: &'a Path,
    pub gate: PackGate<'a>,
    pub finder: Finder<'a>,
    pub files: &'a dyn Files,
    pub labels: Arc<Labels>,
    pub sources: Sources,
    pub faults: Vec<Diagnostic>,
    pub other_inputs: Vec<PathBuf>,
    /// The size of the images and fonts so far.
    pub asset_bytes: usize,
}

/// A file's text, with the fault that keeps it from being used.
fn decoded(
    read: io::Result<Vec<u8>>,
    path: &Path,
    id: FileId,
) -> io::Result<(SourceFile, Option<Diagnostic>)> {
    let bytes = match read {
        Ok(bytes) => bytes,
        Err(error) if error.kind() == io::ErrorKind::FileTooLarge => {
            let message = format!("this file is larger than {} MB", limits::FILE_BYTES >> 20);
            let fault = INPUT_LIMIT.at(Span::start_of(id), message, "Split it into several files.");
            return Ok((SourceFile::new(path.into(), String::new()), Some(fault)));
        }
        Err(error) => return Err(failed("read", path, &error)),
    };
    let (file, fault) = SourceFile::decode(path.into(), &bytes);
    let fault = fault.map(|at| {
        let message = format!(
            "this file is not UTF-8 text, from line {} on",
            file.position(at).line
        );
        let help = "Open it in your editor, choose Save As, and pick the encoding UTF-8.";
        FILE_ENCODING.at(Span::start_of(id), message, help)
    });
    Ok((file, fault))
}

impl<'a> Folder<'a> {
    pub fn new(root: &'a Path, files: &'a dyn Files) -> Folder<'a> {
        Folder {
            root,
            gate: PackGate::new(root, files),
            finder: Finder::new(files),
            files,
            labels: Arc::default(),
            sources: Sources::default(),
            faults: Vec::new(),
            other_inputs: Vec::new(),
            asset_bytes: 0,
        }
    }

    /// Adds a file to the sources. Returns `None` if it is not usable text, which is reported.
    pub fn read_text(&mut self, path: &Path) -> io::Result<Option<FileId>> {
        let read = self.gate.read(path, limits::FILE_BYTES);
        let (file, fault) = decoded(read, path, self.sources.next_id())?;
        let id = self.sources.add(file);
        if let Some(fault) = fault {
            self.faults.push(fault);
            return Ok(None);
        }
        Ok(Some(id))
    }

    pub fn read_manifest(&mut self) -> io::Result<Manifest> {
        let Some(id) = self.read_text(&self.root.join(MANIFEST))? else {
            return Ok(Manifest::default());
        };
        let (manifest, faults) = parse::manifest(id, &self.sources.get(id).text);
        self.faults.extend(faults);
        Ok(manifest)
    }

    pub fn read_content(
        &mut self,
        input: &Input,
        manifest: &Manifest,
        parsed: Option<&Parsed>,
    ) -> io::Result<Vec<Arc<Content>>> {
        let listed = match input {
            Input::Pack(_) => content_files(self.root, self.files, &exclusions(manifest))?,
            Input::Loose { files, skipped, .. } => {
                let listed = |path: &PathBuf, is_plain_file| Listed {
                    path: path.clone(),
                    is_plain_file,
                };
                let files = files.iter().map(|path| listed(path, true));
                let skipped = skipped.iter().map(|path| listed(path, false));
                files.chain(skipped).collect()
            }
        };
        let first_id = self.sources.next_id();
        let parsed = parsed.filter(|_| !self.labels.change_reading());
        let read = |(at, listed): (usize, &Listed)| {
            read_content_file(
                self.files,
                listed,
                first_id + at as FileId,
                parsed,
                &self.labels,
            )
        };
        let read: Vec<io::Result<_>> = listed.par_iter().enumerate().map(read).collect();
        let mut all = Vec::with_capacity(read.len());
        for result in read {
            let (file, content) = result?;
            self.sources.add(file);
            self.faults.extend_from_slice(&content.faults);
            all.push(content);
        }
        Ok(all)
    }
}

/// A listing follows no link, so what it finds has no need of the gate.
fn read_content_file(
    files: &dyn Files,
    listed: &Listed,
    id: FileId,
    parsed: Option<&Parsed>,
    labels: &Labels,
) -> io::Result<(SourceFile, Arc<Content>)> {
    if !listed.is_plain_file {
        let help =
            "Put an ordinary file or folder in its place, or name it under `exclude` in eem.toml.";
        let fault = SKIPPED_FILE.at(
            Span::start_of(id),
            "this is a link, pipe or device, so it was not read",
            help,
        );
        return Ok((
            SourceFile::new(listed.path.clone(), String::new()),
            Arc::new(Content {
                faults: vec![fault],
                ..Content::default()
            }),
        ));
    }
    let read = files.read(&listed.path, limits::FILE_BYTES);
    let (file, fault) = decoded(read, &listed.path, id)?;
    let content = match (fault, parsed) {
        (Some(fault), _) => Arc::new(Content {
            faults: vec![fault],
            lost_names: parse::recovery::names_in(&file.text).collect(),
            entries: Vec::new(),
        }),
        (None, Some(parsed)) => parsed.content(id, &file.text, labels),
        (None, None) => Arc::new(parse::content(id, &file.text, labels)),
    };
    Ok((file, content))
}

pub fn exclusions(manifest: &Manifest) -> GlobSet {
    let mut builder = GlobSetBuilder::new();
    for pattern in manifest
        .pack
        .get()
        .into_iter()
        .flat_map(|pack| pack.exclude.values())
    {
        builder.add(pattern.0.clone());
    }
    builder.build().unwrap_or_default()
}

/// The TOML files of the pack in `root`, and the links that may hide more.
pub fn content_files(
    root: &Path,
    files: &dyn Files,
    excluded: &GlobSet,
) -> io::Result<Vec<Listed>> {
    // A pattern has been tidied as a name is, so the paths must be too.
    let is_excluded =
        |path: &Path| !excluded.is_empty() && excluded.is_match(one_line(&relative(path, root)));
    let is_wanted = |path: &Path| !is_hidden(path) && !is_excluded(path);
    let is_labels = |path: &Path| is_labels_file(path) && path.ancestors().nth(2) == Some(root);
    let (output, manifest) = (root.join(OUTPUT_FOLDER), root.join(MANIFEST));
    let enter = |folder: &Path| {
        is_wanted(folder) && folder != output && !files.is_file(&folder.join(MANIFEST))
    };
    let hides_content = |link: &Path| {
        files.is_folder(link)
            && (enter(link) || files.real_path(link).ok() == files.real_path(root).ok())
    };
    let mut listed = files.list(root, &enter)?;
    listed.retain(|file| {
        let path = &file.path;
        is_wanted(path)
            && path.as_os_str() != manifest.as_os_str()
            && !is_labels(path)
            && (has_extension(path, "toml") || (!file.is_plain_file && hides_content(path)))
    });
    Ok(listed)
}
