//! The library's whole public interface. What is here stays, so it is small and opaque.

use std::fmt;
use std::path::{Path, PathBuf};

#[cfg(not(target_family = "wasm"))]
use crate::app::disk::{Disk, absolute};
use crate::base::diagnostic::Severity;
use crate::base::files::{Files, Memory};
use crate::compile::pipeline::Analysis;
use crate::compile::pipeline::locate::select;
use crate::publish::build::{self, Target, checked};
use crate::publish::report::{Finding, findings};

/// A compiled supplement, with or without faults.
pub struct Pack {
    analysis: Analysis,
    diagnostics: Vec<Diagnostic>,
}

/// What [`Pack::render`] can make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// The book in Markdown. Its images are not included.
    Markdown,
    /// The book as one self-contained page.
    Html,
    /// The data pack.
    Json,
}

/// A file could not be read, or a pack with errors was to be rendered.
#[derive(Debug)]
pub struct Error(String);

/// A fault in a pack.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    code: &'static str,
    severity: Severity,
    message: String,
    help: String,
    file: PathBuf,
    line: usize,
    column: usize,
}

impl Pack {
    /// Compiles the pack that holds `path`, or else the TOML files there.
    #[cfg(not(target_family = "wasm"))]
    pub fn load(path: impl AsRef<Path>) -> Result<Pack, Error> {
        Pack::compile(absolute(path.as_ref()).map_err(Error::of)?, &Disk)
    }

    /// Compiles files that are given as their paths within the pack and their texts.
    pub fn from_texts<'a>(
        files: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Result<Pack, Error> {
        let root = Path::new("/pack");
        Pack::compile(root.into(), &Memory::of(root, files))
    }

    fn compile(path: PathBuf, files: &dyn Files) -> Result<Pack, Error> {
        let found = select(std::slice::from_ref(&path), files).map_err(Error::of)?;
        let [selection] = found.as_slice() else {
            return Err(Error(format!("{} holds several packs", path.display())));
        };
        let analysis = checked(&selection.input, files).map_err(Error::of)?;
        let findings = findings(&analysis, selection.input.folder());
        let diagnostics = findings.into_iter().map(Diagnostic::new).collect();
        Ok(Pack {
            analysis,
            diagnostics,
        })
    }

    /// Every fault, by file and then by position.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// Whether any fault is an error.
    pub fn has_errors(&self) -> bool {
        self.analysis.has_errors()
    }

    /// The text that `eemc build` would write.
    pub fn render(&self, format: Format) -> Result<String, Error> {
        if self.has_errors() {
            return Err(Error("a pack with errors cannot be rendered".into()));
        }
        let target = match format {
            Format::Markdown => Target::Md,
            Format::Html => Target::Html,
            Format::Json => Target::Json,
        };
        let mut built = build::build(&self.analysis, &[target], &|_| {});
        match built.faults.first() {
            Some(fault) => Err(Error(fault.message.clone())),
            None => String::from_utf8(built.outputs.swap_remove(0).bytes).map_err(Error::of),
        }
    }
}

impl fmt::Debug for Pack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pack")
            .field("diagnostics", &self.diagnostics)
            .finish_non_exhaustive()
    }
}

impl Diagnostic {
    fn new(finding: Finding<'_>) -> Diagnostic {
        let (fault, place) = (finding.fault, finding.place(finding.fault.span));
        Diagnostic {
            code: fault.rule.code,
            severity: fault.severity,
            message: fault.message.clone(),
            help: fault.help.clone(),
            file: place.path.into(),
            line: place.start.line,
            column: place.start.column,
        }
    }

    /// The rule's code, such as `table-gap`.
    pub fn code(&self) -> &str {
        self.code
    }

    /// Whether it stops a build.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// What to do about it.
    pub fn help(&self) -> &str {
        &self.help
    }

    /// The file, from the pack's folder.
    pub fn file(&self) -> &Path {
        &self.file
    }

    /// The line, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The column in code points, counted from 1.
    pub fn column(&self) -> usize {
        self.column
    }
}

impl Error {
    fn of(cause: impl fmt::Display) -> Error {
        Error(cause.to_string())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}
