//! An editor's questions about a compiled pack, in bytes and spans, without any protocol.

pub mod choices;
mod complete;
mod hover;
mod keys;
pub mod prose;
pub mod rename;
pub mod subject;
pub mod symbols;

use std::ops::Range;

use crate::base::files::has_extension;
use crate::base::source::{FileId, SourceFile, Span};
use crate::compile::parse::recovery::outline::{self, Piece, Role};
use crate::compile::pipeline::Analysis;
use crate::compile::pipeline::labels::is_labels_file;
use crate::game::model::Entry;
use crate::game::value::id::Kind;

/// A place in one of a pack's files.
pub struct Cursor<'a> {
    pub analysis: &'a Analysis,
    pub file: FileId,
    pub offset: usize,
    /// Absent outside TOML.
    piece: Option<Piece>,
}

impl<'a> Cursor<'a> {
    pub fn new(analysis: &'a Analysis, file: FileId, offset: usize) -> Cursor<'a> {
        let source = analysis.sources.get(file);
        let piece = is_toml(source).then(|| outline::piece_at(&source.text, offset));
        Cursor {
            analysis,
            file,
            offset,
            piece,
        }
    }

    fn source(&self) -> &'a SourceFile {
        self.analysis.sources.get(self.file)
    }

    fn text(&self) -> &'a str {
        &self.source().text
    }

    fn span(&self, range: Range<usize>) -> Span {
        Span::new(self.file, range)
    }

    fn touches(&self, span: Span) -> bool {
        span.file == self.file
            && span.start as usize <= self.offset
            && self.offset <= span.end as usize
    }

    /// The entry that the cursor is in.
    fn entry(&self) -> Option<Entry<'a>> {
        entry_at(self.analysis, self.file, self.offset)
    }

    /// The prose around the cursor, as far as its line goes.
    fn prose_line(&self) -> Option<Range<usize>> {
        let source = self.source();
        let whole = match &self.piece {
            Some(piece) if keys::is_prose(source, piece) => piece.inner.clone()?,
            None if is_chapter(self.analysis, source) => 0..source.text.len(),
            _ => return None,
        };
        let line = source.line_range(source.position(self.offset).line);
        let range = whole.start.max(line.start)..whole.end.min(line.end);
        self.touches(self.span(range.clone())).then_some(range)
    }
}

/// The last entry that starts at or above a byte of a file.
pub fn entry_at(analysis: &Analysis, file: FileId, offset: usize) -> Option<Entry<'_>> {
    let headers = &analysis.entry_headers;
    let is_above = |span: Span| span.file == file && span.start as usize <= offset;
    let own = headers.iter().rposition(|header| is_above(header.span))?;
    let kind = headers[own].value;
    let earlier = headers[..own].iter().filter(|other| other.value == kind);
    Some(analysis.book.own.entries().get(kind, earlier.count()))
}

fn is_toml(file: &SourceFile) -> bool {
    has_extension(&file.path, "toml") && !is_labels_file(&file.path)
}

/// A pack's other Markdown files are its licence and its templates.
fn is_chapter(analysis: &Analysis, file: &SourceFile) -> bool {
    analysis
        .book
        .data()
        .chapters
        .iter()
        .any(|chapter| file.path.ends_with(&chapter.path))
}

/// Whether TOML outside any pack is meant for eemc: it starts an entry, or names the source schema.
pub fn is_content(text: &str) -> bool {
    let mut found = text
        .lines()
        .any(|line| line.starts_with("#:schema") && line.contains("source.schema.json"));
    outline::walk(text, |piece| {
        let starts_entry = piece.role == Role::Header
            && piece.path.is_empty()
            && text[piece.table..].starts_with("[[");
        found |= starts_entry && piece.word(text).and_then(Kind::parse).is_some();
    });
    found
}
