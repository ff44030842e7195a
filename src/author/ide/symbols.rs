//! The outline of a file: its entries, or a chapter's headings.

use pulldown_cmark::{Event, Parser, Tag};

use super::{is_chapter, is_toml};
use crate::base::source::{FileId, Span};
use crate::compile::parse::recovery::outline::{self, Role};
use crate::compile::pipeline::Analysis;

pub struct Symbol {
    pub name: String,
    /// The kind of entry. A heading has none.
    pub noun: Option<&'static str>,
    pub name_span: Span,
    pub whole: Span,
}

pub fn in_file(analysis: &Analysis, file: FileId) -> Vec<Symbol> {
    let source = analysis.sources.get(file);
    match () {
        () if is_toml(source) => entries(analysis, file),
        () if is_chapter(analysis, source) => headings(&source.text, file),
        () => Vec::new(),
    }
}

fn entries(analysis: &Analysis, file: FileId) -> Vec<Symbol> {
    let text = &analysis.sources.get(file).text;
    let mut headers = Vec::new();
    outline::walk(text, |piece| {
        let is_entry = piece.path.len() == 1 && text[piece.range.start..].starts_with("]]");
        headers.extend((piece.role == Role::Header && is_entry).then_some(piece.table));
    });
    let symbols = analysis.scope.targets().iter().filter_map(|target| {
        let name_span = target.span.filter(|span| span.file == file)?;
        let next = headers.partition_point(|start| *start <= name_span.start as usize);
        let end = text[..headers.get(next).copied().unwrap_or(text.len())]
            .trim_end()
            .len();
        let whole = headers[..next]
            .last()
            .map_or(name_span, |start| Span::new(file, *start..end));
        Some(Symbol {
            name: target.name.clone(),
            noun: Some(target.kind.noun()),
            name_span,
            whole,
        })
    });
    symbols.collect()
}

fn headings(text: &str, file: FileId) -> Vec<Symbol> {
    let heading = |(event, range): (Event<'_>, std::ops::Range<usize>)| {
        let Event::Start(Tag::Heading { .. }) = event else {
            return None;
        };
        let line = text[range.clone()].lines().next()?;
        let (name, span) = (
            line.trim_matches(['#', ' ', '\t']),
            Span::new(file, range.start..range.start + line.len()),
        );
        (!name.is_empty()).then(|| Symbol {
            name: name.into(),
            noun: None,
            name_span: span,
            whole: span,
        })
    };
    Parser::new(text)
        .into_offset_iter()
        .filter_map(heading)
        .collect()
}
