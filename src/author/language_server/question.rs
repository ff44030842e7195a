//! What a request is answered from.

use gen_lsp_types::{Position, Range};
use serde::Deserialize;
use serde_json::Value;

use super::documents::Documents;
use super::messages::Failure;
use super::uri::path_of;
use crate::author::ide::Cursor;
use crate::base::diagnostic::Diagnostic;
use crate::base::files::Files;
use crate::base::source::{FileId, SourceFile, Span};
use crate::compile::pipeline::{Analysis, Input};

pub struct Packs<'a> {
    pub analyses: Vec<(&'a Input, &'a Analysis)>,
    pub documents: &'a Documents,
    /// Without the editor's changes.
    pub saved: &'a dyn Files,
}

/// A request about one file of a pack.
pub struct Question<'a> {
    pub documents: &'a Documents,
    pub saved: &'a dyn Files,
    pub input: &'a Input,
    pub analysis: &'a Analysis,
    pub file: FileId,
    pub params: &'a Value,
}

impl Packs<'_> {
    /// Returns nothing for a file that is no pack's content or chapter.
    pub fn question<'a>(&'a self, uri: &str, params: &'a Value) -> Option<Question<'a>> {
        let path = path_of(uri)?;
        self.analyses.iter().find_map(|(input, analysis)| {
            Some(Question {
                documents: self.documents,
                saved: self.saved,
                input,
                analysis,
                file: analysis.sources.find(&path)?,
                params,
            })
        })
    }
}

impl<'a> Question<'a> {
    pub fn source(&self) -> &'a SourceFile {
        self.analysis.sources.get(self.file)
    }

    pub fn faults(&self) -> impl Iterator<Item = &'a Diagnostic> {
        let all = self.analysis.diagnostics.iter();
        all.filter(|fault| fault.span.file == self.file)
    }

    pub fn offset(&self, position: &Value) -> Result<usize, Failure> {
        let position = Position::deserialize(position)?;
        Ok(self.documents.offset(self.source(), position))
    }

    pub fn cursor(&self) -> Result<Cursor<'a>, Failure> {
        let offset = self.offset(&self.params["position"])?;
        Ok(Cursor::new(self.analysis, self.file, offset))
    }

    pub fn range(&self, span: Span) -> Range {
        self.documents.range(&self.analysis.sources, span)
    }

    pub fn locations(&self, spans: Vec<Span>) -> Value {
        let location = |span| self.documents.location(&self.analysis.sources, span);
        spans.into_iter().map(location).collect()
    }
}
