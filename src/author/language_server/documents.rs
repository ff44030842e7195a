//! The editor's open files, and its ways to name a file and a place in one.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use gen_lsp_types::{
    DiagnosticSeverity, Position, Range, TextDocumentContentChangeEvent as ChangeEvent, TextEdit,
};
use serde_json::{Value, json};

use super::uri::{path_of, uri_of};
use crate::base::diagnostic::{Diagnostic, Edit};
use crate::base::files::{Files, Memory};
use crate::base::gate::real_place;
use crate::base::overlay::Overlay;
use crate::base::source::{SourceFile, Sources, Span};

#[derive(Default)]
pub struct Documents {
    buffers: Memory,
    /// Editors spell the same path differently, and each knows only its own spelling.
    spellings: HashMap<PathBuf, String>,
}

impl Documents {
    /// The files as the author sees them.
    pub fn over<'a>(&self, saved: &'a dyn Files) -> Overlay<'a> {
        Overlay::new(&self.buffers, saved)
    }

    pub fn text(&self, path: &Path) -> Option<&str> {
        str::from_utf8(self.buffers.0.get(path)?).ok()
    }

    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.buffers.0.keys()
    }

    pub fn learn_spelling(&mut self, uri: &str) {
        if let Some(path) = path_of(uri) {
            self.spellings.insert(path, uri.into());
        }
    }

    pub fn open(&mut self, path: &Path, text: &str) {
        self.buffers.0.insert(path.into(), text.into());
    }

    pub fn close(&mut self, path: &Path) {
        self.buffers.0.remove(path);
    }

    pub fn change(&mut self, path: &Path, change: ChangeEvent) {
        let Some(old) = self.text(path) else { return };
        let text = match change {
            ChangeEvent::TextDocumentContentChangeWholeDocument(change) => change.text,
            ChangeEvent::TextDocumentContentChangePartial(change) => {
                let file = SourceFile::new(path.into(), old.into());
                let [start, end] = [change.range.start, change.range.end]
                    .map(|at| file.editor_offset(at.line as usize, at.character as usize));
                [&old[..start], &change.text, &old[end.max(start)..]].concat()
            }
        };
        self.buffers.0.insert(path.into(), text.into());
    }

    pub fn uri(&self, path: &Path) -> String {
        let known = self.spellings.get(path).cloned();
        known.unwrap_or_else(|| uri_of(path))
    }

    /// The path by which the editor has a file open, which may lead through a link.
    pub fn as_opened<'a>(&'a self, real: &'a Path, saved: &dyn Files) -> &'a Path {
        let opened = self.paths().find(|path| real_place(path, saved) == real);
        opened.map_or(real, PathBuf::as_path)
    }

    /// The columns before our text starts: an editor that sends a byte-order mark also counts it.
    fn lead(&self, file: &SourceFile, line: usize) -> usize {
        usize::from(line == 0 && file.marked_encoding.is_some() && self.buffers.is_file(&file.path))
    }

    pub fn offset(&self, file: &SourceFile, position: Position) -> usize {
        let (line, column) = (position.line as usize, position.character as usize);
        file.editor_offset(line, column.saturating_sub(self.lead(file, line)))
    }

    pub fn range(&self, sources: &Sources, span: Span) -> Range {
        let file = sources.get(span.file);
        let position = |offset: u32| {
            let (line, column) = file.editor_position(offset as usize);
            Position::new(line as u32, (column + self.lead(file, line)) as u32)
        };
        Range::new(position(span.start), position(span.end))
    }

    pub fn location(&self, sources: &Sources, span: Span) -> Value {
        let uri = self.uri(&sources.get(span.file).path);
        json!({ "uri": uri, "range": self.range(sources, span) })
    }

    pub fn text_edit(&self, sources: &Sources, edit: &Edit) -> TextEdit {
        TextEdit::new(self.range(sources, edit.span), edit.text.clone())
    }

    pub fn workspace_edit(&self, sources: &Sources, edits: &[Edit]) -> Value {
        let mut changes: BTreeMap<String, Vec<TextEdit>> = BTreeMap::new();
        for edit in edits {
            let uri = self.uri(&sources.get(edit.span.file).path);
            let edits = changes.entry(uri).or_default();
            edits.push(self.text_edit(sources, edit));
        }
        json!({ "changes": changes })
    }

    pub fn diagnostic(&self, sources: &Sources, fault: &Diagnostic) -> Value {
        let severity = if fault.is_error() {
            DiagnosticSeverity::Error
        } else {
            DiagnosticSeverity::Warning
        };
        let mut related = Vec::new();
        for (span, label) in &fault.related {
            related.push(json!({ "location": self.location(sources, *span), "message": label }));
        }
        json!({
            "range": self.range(sources, fault.span),
            "severity": severity,
            "code": fault.rule.code,
            "source": "eemc",
            "message": format!("{}\n{}", fault.message, fault.help),
            "relatedInformation": related,
        })
    }
}
