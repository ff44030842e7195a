//! The compiler's copy of the open pack, and what it has worked out from it so far.

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;

use super::messages::{PackFile, Place};
use crate::author::edit::layout::Layout;
use crate::author::edit::{EditError, Step};
use crate::base::files::{MANIFEST, Memory, relative};
use crate::base::source::{FileId, Span};
use crate::compile::pipeline::{Analysis, Input, Parsed, recompile};
use crate::game::model::Entry;
use crate::game::value::id::Kind;
use crate::publish::build::with_templates_tried;

/// An error is a sentence for the author.
pub type Refusable<T> = Result<T, String>;

const ROOT: &str = "/pack";

#[derive(Default)]
pub struct Workspace {
    pub files: Memory,
    parsed: Parsed,
    analysis: OnceCell<Refusable<Analysis>>,
    layouts: RefCell<HashMap<String, Option<Rc<Layout>>>>,
}

impl Workspace {
    pub fn sync(&mut self, reset: bool, write: Vec<PackFile>, remove: &[String]) -> Refusable<()> {
        if reset {
            *self = Workspace::default();
        }
        self.analysis.take();

        for file in remove {
            self.layouts.get_mut().remove(file);
            self.files.0.remove(&path_of(file));
        }
        for file in write {
            let (file, bytes) = match file {
                PackFile::Text { path, text } => (path, text.into_bytes()),
                PackFile::Bytes { path, base64 } => {
                    let bytes = BASE64.decode(base64);
                    let bytes = bytes.map_err(|_| format!("{path} arrived damaged."))?;
                    (path, bytes)
                }
            };
            self.layouts.get_mut().remove(&file);
            self.files.0.insert(path_of(&file), bytes);
        }
        Ok(())
    }

    pub fn analysis(&self) -> Refusable<&Analysis> {
        let analysis = self.analysis.get_or_init(|| self.compile());
        analysis.as_ref().map_err(String::clone)
    }

    /// An analysis of one's own, to which the faults of a build can be added.
    pub fn compile(&self) -> Refusable<Analysis> {
        if !self.has(MANIFEST) {
            return Err(format!(
                "This pack has lost its settings, the file {MANIFEST}."
            ));
        }
        match recompile(&input(), &self.files, Some(&self.parsed)) {
            Ok(analysis) => Ok(with_templates_tried(analysis)),
            Err(error) => Err(format!("The pack cannot be read: {error}.")),
        }
    }

    pub fn has(&self, file: &str) -> bool {
        self.files.0.contains_key(&path_of(file))
    }

    pub fn names(&self) -> impl Iterator<Item = String> {
        self.files.0.keys().map(|path| name_of(path))
    }

    /// `stem.extension`, with a number if a file has that name in any letter case.
    pub fn free_name(&self, stem: &str, extension: &str) -> String {
        let taken: Vec<String> = self.names().map(|name| name.to_lowercase()).collect();
        let mut name = format!("{stem}.{extension}");
        let mut number = 1;
        while taken.contains(&name.to_lowercase()) {
            number += 1;
            name = format!("{stem}-{number}.{extension}");
        }
        name
    }

    /// A file that is not there is empty.
    pub fn text(&self, file: &str) -> Refusable<&str> {
        let bytes = self.files.0.get(&path_of(file));
        std::str::from_utf8(bytes.map_or(&[], Vec::as_slice))
            .map_err(|_| format!("{file} is not saved as UTF-8, so a form cannot change it."))
    }

    /// Nothing for a file that is not sound TOML.
    pub fn layout(&self, file: &str) -> Option<Rc<Layout>> {
        let mut layouts = self.layouts.borrow_mut();
        let read = || Layout::read(self.text(file).ok()?).ok().map(Rc::new);
        layouts.entry(file.into()).or_insert_with(read).clone()
    }

    /// The entry that a place is in, as the compiler made it out.
    pub fn entry(&self, place: &Place) -> Option<Entry<'_>> {
        let analysis = self.analysis().ok()?;
        let [Step::Key(key), Step::Index(index), ..] = place.path.as_slice() else {
            return None;
        };
        let kind = Kind::from_key(key)?;
        let file = analysis.sources.find(&path_of(&place.file))?;

        let headers = headers_of(analysis, kind).enumerate();
        let (at, _) = headers
            .filter(|(_, header)| header.file == file)
            .nth(*index)?;
        Some(analysis.book.own.entries().get(kind, at))
    }
}

/// Where each entry of a kind starts, in the order of the book.
pub fn headers_of(analysis: &Analysis, kind: Kind) -> impl Iterator<Item = Span> {
    let of_kind = analysis
        .entry_headers
        .iter()
        .filter(move |header| header.value == kind);
    of_kind.map(|header| header.span)
}

pub fn input() -> Input {
    Input::Pack(ROOT.into())
}

pub fn path_of(file: &str) -> PathBuf {
    Path::new(ROOT).join(file)
}

pub fn name_of(path: &Path) -> String {
    relative(path, Path::new(ROOT))
}

pub fn name_of_source(analysis: &Analysis, file: FileId) -> String {
    name_of(&analysis.sources.get(file).path)
}

pub fn encoded(path: String, bytes: &[u8]) -> PackFile {
    PackFile::Bytes {
        path,
        base64: BASE64.encode(bytes),
    }
}

pub fn refusal(file: &str, error: &EditError) -> String {
    format!("{file} was left as it is: {error}.")
}
