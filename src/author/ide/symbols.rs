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
    if is_toml(source) {
        entries(analysis, file)
    } else if is_chapter(analysis, source) {
        headings(&source.text, file)
    } else {
        Vec::new()
    }
}

fn entries(analysis: &Analysis, file: FileId) -> Vec<Symbol> {
    let text = &analysis.sources.get(file).text;
    let mut headers = Vec::new();
    outline::walk(text, |piece| {
        let is_entry = piece.path.len() == 1 && text[piece.range.start..].starts_with("]]");
        if piece.role == Role::Header && is_entry {
            headers.push(piece.table);
        }
    });
    let symbols = analysis.scope.targets_and_parts().filter_map(|target| {
        let name_span = target.span.filter(|span| span.file == file)?;
        let next = headers.partition_point(|start| *start <= name_span.start as usize);
        let end = text[..headers.get(next).copied().unwrap_or(text.len())]
            .trim_end()
            .len();
        let whole = headers[..next]
            .last()
            .filter(|_| target.key.is_none())
            .map_or(name_span, |start| Span::new(file, *start..end));
        Some(Symbol {
            name: target.name_or_key().into(),
            noun: Some(target.noun()),
            name_span,
            whole,
        })
    });
    let mut symbols: Vec<Symbol> = symbols.filter(|it| !it.name.is_empty()).collect();
    symbols.sort_by_key(|symbol| symbol.whole.start);
    symbols
}

fn headings(text: &str, file: FileId) -> Vec<Symbol> {
    let mut symbols = Vec::new();
    for (event, range) in Parser::new(text).into_offset_iter() {
        if !matches!(event, Event::Start(Tag::Heading { .. })) {
            continue;
        }
        let line = text[range.clone()].lines().next().unwrap_or_default();
        let name = line.trim_matches(['#', ' ', '\t']);
        let span = Span::new(file, range.start..range.start + line.len());
        if !name.is_empty() {
            symbols.push(Symbol {
                name: name.into(),
                noun: None,
                name_span: span,
                whole: span,
            });
        }
    }
    symbols
}
