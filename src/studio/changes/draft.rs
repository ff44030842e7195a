//! The files as one change leaves them. A change that is refused half-way leaves nothing.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::author::edit::layout::Layout;
use crate::author::edit::{self, Edited};
use crate::base::diagnostic::Edit;
use crate::studio::messages::{Changed, PackFile, Place};
use crate::studio::paths::written;
use crate::studio::workspace::{Refusable, Workspace, name_of_source, refusal};

pub struct Draft<'a> {
    /// As it was before the change.
    pub workspace: &'a Workspace,
    texts: BTreeMap<String, String>,
    removed: Vec<String>,
}

impl<'a> Draft<'a> {
    pub fn new(workspace: &'a Workspace) -> Draft<'a> {
        Draft {
            workspace,
            texts: BTreeMap::new(),
            removed: Vec::new(),
        }
    }

    pub fn text(&self, file: &str) -> Refusable<&str> {
        match self.texts.get(file) {
            Some(text) => Ok(text),
            None => self.workspace.text(file),
        }
    }

    /// What is written at a place, or null.
    pub fn value(&self, place: &Place) -> Refusable<Value> {
        let read = |layout: &Layout| written(layout, &place.path).cloned().unwrap_or_default();
        if !self.texts.contains_key(&place.file)
            && let Some(layout) = self.workspace.layout(&place.file)
        {
            return Ok(read(&layout));
        }
        match Layout::read(self.text(&place.file)?) {
            Ok(layout) => Ok(read(&layout)),
            Err(error) => Err(refusal(&place.file, &error)),
        }
    }

    pub fn edit(&mut self, file: &str, edit: impl FnOnce(&str) -> Edited) -> Refusable<()> {
        let text = edit(self.text(file)?).map_err(|error| refusal(file, &error))?;
        self.write(file, text);
        Ok(())
    }

    pub fn set(&mut self, place: &Place, value: impl Into<Value>) -> Refusable<()> {
        self.edit(&place.file, |text| {
            edit::set(text, &place.path, &value.into())
        })
    }

    /// Applies edits whose spans are those of the workspace's analysis.
    pub fn patch(&mut self, mut edits: Vec<Edit>) -> Refusable<()> {
        let analysis = self.workspace.analysis()?;
        edits.sort_by_key(|edit| edit.span);
        for edits in edits.chunk_by(|a, b| a.span.file == b.span.file) {
            let source = analysis.sources.get(edits[0].span.file);
            let mut text = source.text.clone();
            for edit in edits.iter().rev() {
                text.replace_range(edit.span.range(), &edit.text);
            }
            // The page holds all text as UTF-8.
            if source.marked_encoding.is_some() {
                text.insert(0, '\u{feff}');
            }
            self.write(&name_of_source(analysis, edits[0].span.file), text);
        }
        Ok(())
    }

    pub fn write(&mut self, file: &str, text: String) {
        self.texts.insert(file.into(), text);
    }

    pub fn remove_file(&mut self, file: String) {
        self.removed.push(file);
    }

    pub fn finish(self, select: Option<Place>) -> Changed {
        let write = self
            .texts
            .into_iter()
            .map(|(path, text)| PackFile::Text { path, text });
        Changed {
            write: write.collect(),
            remove: self.removed,
            select,
        }
    }
}
