//! Finds the author's own labels, which are needed before any entry is read.

use std::io;
use std::path::Path;
use std::sync::Arc;

use super::assets::THEME_FOLDER;
use super::content::Folder;
use super::named::Wanted;
use crate::base::files::relative;
use crate::base::source::Span;
use crate::compile::parse;
use crate::compile::parse::kinds::manifest::Manifest;
use crate::game::model::labels::{LABELS_FILE, Labels};

/// From the pack's folder.
pub fn labels_path() -> String {
    format!("{THEME_FOLDER}/{LABELS_FILE}")
}

/// It is the one TOML file besides the manifest that holds no entries.
pub fn is_labels_file(path: &Path) -> bool {
    let is_called = |path: &Path, name| {
        path.file_name()
            .is_some_and(|it| it.eq_ignore_ascii_case(name))
    };
    is_called(path, LABELS_FILE) && path.parent().is_some_and(|it| is_called(it, THEME_FOLDER))
}

impl Folder<'_> {
    pub fn read_labels(&mut self, manifest: &Manifest) -> io::Result<()> {
        let Some(pack) = manifest.pack.get() else {
            return Ok(());
        };
        let language = pack.language.get().map_or("en", |language| &language.0);
        self.labels = Arc::new(Labels::new(language, Vec::new()));

        let path = self
            .finder
            .on_disk(self.root, &self.root.join(labels_path()));
        if self.files.is_file(&path)
            && let name = relative(&path, self.root)
            && let Some(path) = self.locate(&name, Span::start_of(0), Wanted::File)
            && let Some(id) = self.read_text(&path)?
        {
            let (labels, faults) = parse::labels::read(id, &self.sources.get(id).text, language);
            self.labels = Arc::new(labels);
            self.faults.extend(faults);
        }
        Ok(())
    }
}
