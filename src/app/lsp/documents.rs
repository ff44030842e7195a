//! The editor's open files, and its ways to name a file and a place in one.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use lsp_types::{Position, Range, TextDocumentContentChangeEvent};
use serde_json::{Value, json};
use url::Url;

use crate::app::disk::Disk;
use crate::base::diagnostic::{Diagnostic, Edit};
use crate::base::files::{Memory, normalized};
use crate::base::overlay::Overlay;
use crate::base::source::{SourceFile, Sources, Span};

#[derive(Default)]
pub struct Documents {
    buffers: Memory,
    /// Editors spell the same path differently, and each knows only its own spelling.
    spellings: HashMap<PathBuf, String>,
}

/// Only a file has a path, and so a pack.
pub fn path_of(uri: &str) -> Option<PathBuf> {
    let url = Url::parse(uri).ok().filter(|url| url.scheme() == "file")?;
    url.to_file_path().ok().map(|path| normalized(&path))
}

impl Documents {
    pub fn files(&self) -> Overlay<'_> {
        Overlay {
            buffers: &self.buffers,
            below: &Disk,
        }
    }

    pub fn text(&self, path: &Path) -> Option<&str> {
        str::from_utf8(self.buffers.0.get(path)?).ok()
    }

    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.buffers.0.keys()
    }

    pub fn open(&mut self, path: &Path, uri: &str, text: String) {
        self.spellings.insert(path.into(), uri.into());
        self.buffers.0.insert(path.into(), text.into());
    }

    pub fn close(&mut self, path: &Path) {
        self.buffers.0.remove(path);
    }

    pub fn change(&mut self, path: &Path, change: TextDocumentContentChangeEvent) {
        let Some(old) = self.text(path) else { return };
        let text = match change.range {
            None => change.text,
            Some(Range { start, end }) => {
                let file = SourceFile::new(path.into(), old.into());
                let [start, end] = [start, end]
                    .map(|at| file.editor_offset(at.line as usize, at.character as usize));
                [&old[..start], &change.text, &old[end.max(start)..]].concat()
            }
        };
        self.buffers.0.insert(path.into(), text.into());
    }

    pub fn uri(&self, path: &Path) -> String {
        let ours = || {
            Url::from_file_path(path)
                .map(String::from)
                .unwrap_or_default()
        };
        self.spellings.get(path).cloned().unwrap_or_else(ours)
    }

    /// The columns before our text starts: an editor that sends a byte-order mark also counts it.
    fn lead(&self, file: &SourceFile, line: usize) -> usize {
        usize::from(
            line == 0 && file.marked_encoding.is_some() && self.buffers.0.contains_key(&file.path),
        )
    }

    pub fn offset(&self, file: &SourceFile, Position { line, character }: Position) -> usize {
        file.editor_offset(
            line as usize,
            (character as usize).saturating_sub(self.lead(file, line as usize)),
        )
    }

    pub fn range(&self, file: &SourceFile, bytes: std::ops::Range<usize>) -> Range {
        let position = |offset| {
            let (line, column) = file.editor_position(offset);
            Position::new(line as u32, (column + self.lead(file, line)) as u32)
        };
        Range::new(position(bytes.start), position(bytes.end))
    }

    pub fn range_of(&self, sources: &Sources, span: Span) -> Range {
        self.range(sources.get(span.file), span.range())
    }

    pub fn location(&self, sources: &Sources, span: Span) -> Value {
        json!({ "uri": self.uri(&sources.get(span.file).path), "range": self.range_of(sources, span) })
    }

    pub fn workspace_edit(&self, sources: &Sources, edits: &[Edit]) -> Value {
        let mut changes: BTreeMap<String, Vec<Value>> = BTreeMap::new();
        for Edit { span, text } in edits {
            let edit = json!({ "range": self.range_of(sources, *span), "newText": text });
            changes
                .entry(self.uri(&sources.get(span.file).path))
                .or_default()
                .push(edit);
        }
        json!({ "changes": changes })
    }

    pub fn diagnostic(&self, sources: &Sources, fault: &Diagnostic) -> Value {
        let related = |(span, label): &(Span, String)| json!({ "location": self.location(sources, *span), "message": label });
        json!({
            "range": self.range_of(sources, fault.span),
            "severity": if fault.is_error() { 1 } else { 2 },
            "code": fault.rule.code,
            "source": "eemc",
            "message": format!("{}\n{}", fault.message, fault.help),
            "relatedInformation": fault.related.iter().map(related).collect::<Value>(),
        })
    }
}
