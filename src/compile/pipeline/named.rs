//! Turns a path that a pack names into a file that may be read, or else into a fault.

use std::path::{Path, PathBuf};

use super::content::Folder;
use super::finder::miscased;
use crate::base::diagnostic::Diagnostic;
use crate::base::diagnostic::reading::{
    HIDDEN_FILE, INPUT_LIMIT, INVALID_VALUE, UNKNOWN_REFERENCE,
};
use crate::base::diagnostic::spelling::did_you_mean;
use crate::base::files::{has_extension, is_hidden, normalized, relative};
use crate::base::gate::Barred;
use crate::base::limits;
use crate::base::source::Span;
use crate::base::words::quoted;

/// What a path should name.
#[derive(Clone, Copy, PartialEq)]
pub enum Wanted {
    /// A file whose text the book prints as it is.
    Prose,
    File,
    Folder,
}

impl Wanted {
    fn noun(self) -> &'static str {
        match self {
            Wanted::Prose | Wanted::File => "file",
            Wanted::Folder => "folder",
        }
    }
}

impl Folder<'_> {
    /// `typed` from the pack's folder, with `/` and without `..`.
    pub fn name_of(&self, typed: &str) -> String {
        relative(&joined(self.root, typed), self.root)
    }

    /// Whether a link to `typed` leads to a file or folder that a reader may be sent to.
    pub fn holds(&self, typed: &str) -> bool {
        let path = joined(self.root, typed);
        if typed.chars().nth(limits::PATH_CHARS).is_some() || self.gate.within(&path).is_err() {
            return false;
        }
        let path = self.finder.on_disk(self.root, &path);
        self.gate.for_reading(&path).is_ok()
            && (self.files.is_file(&path) || self.files.is_folder(&path))
    }

    /// Returns `None` only after reporting why.
    pub fn locate(&mut self, typed: &str, span: Span, wanted: Wanted) -> Option<PathBuf> {
        match self.find(typed, span, wanted) {
            Ok(path) => Some(path),
            Err(fault) => {
                self.faults.push(*fault);
                None
            }
        }
    }

    fn find(
        &mut self,
        typed: &str,
        span: Span,
        wanted: Wanted,
    ) -> Result<PathBuf, Box<Diagnostic>> {
        if typed.chars().nth(limits::PATH_CHARS).is_some() {
            let help = format!("A path has at most {} characters.", limits::PATH_CHARS);
            return Err(INPUT_LIMIT.at(span, "this path is too long", help).into());
        }

        // First as typed, so that no folder outside is even listed.
        let as_typed = joined(self.root, typed);
        let bar = |barred: Barred| Box::new(barred_fault(barred, typed, span, wanted));
        self.gate.within(&as_typed).map_err(bar)?;
        let path = self.finder.on_disk(self.root, &as_typed);
        let (within, exists) = match wanted {
            Wanted::Folder => (self.gate.within(&path), self.files.is_folder(&path)),
            _ => (self.gate.for_reading(&path), self.files.is_file(&path)),
        };
        let within = within.map_err(bar)?;
        if !exists {
            return Err(self.missing(&path, span, wanted).into());
        }

        if wanted == Wanted::Prose && within.ancestors().any(is_hidden) {
            if !has_extension(&within, "md") {
                return Err(bar(Barred::Hidden));
            }
            let name = quoted(&relative(&within, Path::new("")));
            self.faults.push(HIDDEN_FILE.at(
                span,
                format!("the book prints {name}, which is hidden"),
                "If it is meant for readers, move it to where no name starts with a dot.",
            ));
        }
        if let Some(fault) = miscased(&as_typed, &path, span, &self.sources) {
            self.faults.push(fault);
        }
        Ok(path)
    }

    fn missing(&mut self, path: &Path, span: Span, wanted: Wanted) -> Diagnostic {
        let has_escape = self.sources.text(span).replace("\\\\", "").contains('\\');
        let advice = if has_escape {
            "In quotes a backslash starts an escape, so write / between folders."
        } else {
            "Check the path, and that the name is spelt the same."
        };
        let name = quoted(&relative(path, self.root));
        UNKNOWN_REFERENCE.at(
            span,
            format!("the pack has no {} {name}", wanted.noun()),
            did_you_mean(self.finder.guess(path).as_deref(), advice),
        )
    }
}

/// Authors on Windows write either slash.
pub fn joined(folder: &Path, typed: &str) -> PathBuf {
    normalized(&folder.join(typed.replace('\\', "/")))
}

fn barred_fault(barred: Barred, typed: &str, span: Span, wanted: Wanted) -> Diagnostic {
    let (noun, typed) = (wanted.noun(), quoted(typed));
    match barred {
        Barred::Outside => UNKNOWN_REFERENCE.at(
            span,
            format!("this {noun} lies outside the pack"),
            format!(
                "Copy {typed} into the pack's folder, and give its path there. \
                 Links may not lead out either."
            ),
        ),
        Barred::Hidden => INVALID_VALUE.at(
            span,
            format!("{typed} leads to a hidden file, which a book may not hold"),
            "Programs keep passwords in such files. If this one is meant for readers, \
             copy it to where no name starts with a dot.",
        ),
    }
}
