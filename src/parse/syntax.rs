//! Parses a file as TOML, reporting every statement that isn't and reading the rest.

use std::cell::LazyCell;
use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::entry::shape_of;
use super::record::Key;
use super::slips;
use super::statements::{
    Statement, first_key, first_line, is_header, item_end, long_texts, names_in, statements,
};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::reading::{INPUT_LIMIT, TOML_SYNTAX};
use crate::limits;
use crate::source::{FileId, Span};
use crate::value::id::Kind;
use crate::words::{printable, quoted};

#[derive(Default)]
pub struct Document<'a> {
    pub root: DeTable<'a>,
    pub faults: Vec<Diagnostic>,
    /// In order of `header`.
    pub damage: Vec<Damage>,
    pub lost_names: Vec<String>,
}

/// A key whose statement could not be read, and so is not also missing.
pub struct Damage {
    /// Where the header above it starts.
    pub header: usize,
    pub key: String,
}

pub fn with_document<T>(file: FileId, text: &str, read: impl FnOnce(Document<'_>) -> T) -> T {
    let (root, errors) = DeTable::parse_recoverable(text);
    if errors.is_empty() {
        return read(within_nesting_limit(file, Document { root: root.into_inner(), ..Document::default() }));
    }
    drop((root, errors));
    let mut document = Document::default();
    let sound = blank_broken_statements(file, text, &mut document);
    let (root, errors) = DeTable::parse_recoverable(&sound);
    if !errors.is_empty() {
        document.faults.extend(conflicts(file, &sound, &errors));
    }
    read(within_nesting_limit(file, Document { root: root.into_inner(), ..document }))
}

/// Returns the text with spaces for what cannot be read, so that every offset stays true.
fn blank_broken_statements(file: FileId, text: &str, document: &mut Document<'_>) -> String {
    let mut sound = String::with_capacity(text.len());
    // Below a broken header, keys would fall into the table above it.
    let mut orphaned: Option<String> = None;
    let (mut header, mut entry_header) = (0, 0);
    for statement in statements(text) {
        let source = &text[statement.range.clone()];
        let faults = statement_faults(file, text, &statement);
        let trimmed = source.trim_start();
        if trimmed.starts_with('[') {
            let name = trimmed.trim_start_matches(['[', ' ']);
            let is_child = orphaned
                .as_ref()
                .is_some_and(|lost| name.strip_prefix(lost).is_some_and(|rest| rest.starts_with('.')));
            if !faults.is_empty() {
                let (above, key) = name.split_once('.').map_or((0, name), |(_, part)| (entry_header, part));
                document.damage.push(Damage { header: above, key: first_key(key) });
                orphaned = Some(name.split([']', ' ', '\r', '\n']).next().unwrap_or_default().to_owned());
            } else if !is_child {
                (orphaned, header) = (None, statement.range.end - trimmed.len());
                if !name.split(']').next().is_some_and(|name| name.contains('.')) {
                    entry_header = header;
                }
            }
        } else if !faults.is_empty() && orphaned.is_none() {
            document.damage.push(Damage { header, key: first_key(source) });
        }
        if faults.is_empty() && orphaned.is_none() {
            sound.push_str(source);
        } else {
            document.lost_names.extend(names_in(source));
            sound.extend(source.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }));
        }
        document.faults.extend(faults);
    }
    document.damage.sort_by_key(|damage| damage.header);
    sound
}

fn statement_faults(file: FileId, text: &str, statement: &Statement) -> Vec<Diagnostic> {
    const MOST_PARSES: usize = 20;
    let (offset, typed) = (statement.range.start, &text[statement.range.clone()]);
    let span = |range: Range<usize>| Span::new(file, offset + range.start..offset + range.end);
    let line_from = |start: usize| start..start + first_line(&typed[start..]).len();
    let long_texts = LazyCell::new(|| long_texts(typed));
    let slip_in = |line: Range<usize>| {
        // Within long text, curly quotes and bare words are the author's own.
        let long = long_texts.get(long_texts.partition_point(|long| long.end <= line.start));
        let opening = long.filter(|long| long.start < line.end).map(|long| long.start);
        if opening.is_some_and(|start| start < line.start) {
            return None;
        }
        let line = line.start..opening.map_or(line.end, |start| start + 1);
        let mut slip = slips::recognize(&typed[line.clone()], span(line.clone()), line.start > 0)?;
        // Below an unclosed bracket, a line may not be meant as part of the list.
        slip.fixes.iter_mut().for_each(|fix| fix.safe &= line.start == 0 || statement.unclosed.is_none());
        Some(slip)
    };
    let (mut source, mut faults) = (typed.to_owned(), Vec::new());
    while let Some((error, at)) = earliest_error(&source) {
        let line = line_from(source[..at.start].rfind('\n').map_or(0, |at| at + 1));
        if error.contains("recurs") {
            return vec![too_deep(span(at))];
        }
        faults.push(match (slip_in(line.clone()), &statement.unclosed) {
            (Some(slip), _) => slip,
            (None, Some(opener)) => slips::unclosed(text, Span::new(file, opener.clone())),
            (None, None) => {
                slips::reworded(&error, text, span(at.clone()), offset + item_end(&typed[..at.start]))
            }
        });
        let is_inner_line = line.start > 0 && !source[line.end..].trim().is_empty();
        if !is_inner_line || source[line.clone()].trim().is_empty() || statement.unclosed.is_some() {
            break;
        } else if faults.len() == MOST_PARSES || !long_texts.is_empty() {
            // Parsing again for each fault is quadratic, so only the known slips are sought below.
            let starts = typed[line.end..].match_indices('\n').map(|(at, _)| line.end + at + 1);
            faults.extend(starts.map(line_from).filter_map(slip_in));
            break;
        }
        source.replace_range(line.clone(), &" ".repeat(line.len()));
    }
    faults
}

fn earliest_error(source: &str) -> Option<(String, Range<usize>)> {
    let (_, errors) = DeTable::parse_recoverable(source);
    let error = errors.iter().min_by_key(|error| error.span().map_or(usize::MAX, |span| span.start))?;
    Some((error.message().to_owned(), whole_characters(source, error.span().unwrap_or(0..0))))
}

fn whole_characters(text: &str, range: Range<usize>) -> Range<usize> {
    // A fault at the very end belongs to the last line that has any text.
    let end = text.trim_end().len();
    text.floor_char_boundary(range.start.min(end))..text.ceil_char_boundary(range.end.min(end))
}

/// Faults between statements that are each sound: a key or header that is given twice.
fn conflicts(file: FileId, text: &str, errors: &[toml::de::Error]) -> Vec<Diagnostic> {
    let conflict = |error: &toml::de::Error| {
        let at = whole_characters(text, error.span().unwrap_or(0..0));
        let span = Span::new(file, at.clone());
        if error.message().contains("recurs") {
            return too_deep(span);
        }
        if let Some(fault) = single_brackets(file, text, at.clone()) {
            return fault;
        }
        let fault = if error.message().contains("duplicate") {
            let help = "Keep one of the two. If a new entry starts here, put its [[header]] above it.";
            TOML_SYNTAX.at(span, format!("{} is given twice", quoted(&text[at.clone()])), help)
        } else {
            let help = "Give the key one value: a list, or numbered lines such as `rows.1`, but not both.";
            TOML_SYNTAX.at(
                span,
                format!("{} already has a value", quoted(&printable(&text[at.clone()]))),
                help,
            )
        };
        match earlier_line(text, at) {
            Some(first) => fault.related(Span::new(file, first), "first given here"),
            None => fault,
        }
    };
    errors.iter().map(conflict).collect()
}

/// TOML takes a second `[adversary]` for a repeat of the first.
fn single_brackets(file: FileId, text: &str, key: Range<usize>) -> Option<Diagnostic> {
    let start =
        text[..key.start].trim_end_matches(|c: char| c.is_ascii_alphabetic() || "._".contains(c)).len();
    let lead = text[..start].strip_suffix('[')?.trim_end_matches([' ', '\t']);
    let (kind, part) = text[start..key.end].split_once('.').unwrap_or((&text[start..key.end], ""));
    let shape = shape_of(Kind::parse(kind)?);
    let is_list = |key: &Key| (key.schema)().as_value()["type"] == "array";
    let may_repeat = part.is_empty() || shape.keys.iter().any(|key| key.name == part && is_list(key));
    (may_repeat && lead.ends_with('\n') && text[key.end..].starts_with(']')).then(|| {
        let span = Span::new(file, start - 1..key.end + 1);
        let mended = format!("[{}]", &text[span.range()]);
        let help = format!("There can be several, so write {mended}.");
        TOML_SYNTAX.at(span, "this header needs double brackets", help).fix(span, mended)
    })
}

/// The nearest line above that starts as this one does, up to the end of `key`.
fn earlier_line(text: &str, key: Range<usize>) -> Option<Range<usize>> {
    const NEAR: usize = 20_000;
    let window = text.floor_char_boundary(key.start.saturating_sub(NEAR));
    let line_start = window + text[window..key.start].rfind('\n')? + 1;
    let wanted = text[line_start..key.end].trim_start();
    let mut end = line_start;
    for line in text[window..line_start].split_inclusive('\n').rev() {
        end -= line.len();
        let start = end + line.len() - line.trim_start().len();
        if text[start..].strip_prefix(wanted).is_some_and(|rest| rest.starts_with([' ', '=', ']', '.'])) {
            return Some(start..start + wanted.len());
        } else if is_header(line) && !wanted.starts_with('[') {
            break;
        }
    }
    None
}

fn too_deep(span: Span) -> Diagnostic {
    let message = format!("lists and tables are nested more than {} deep", limits::NESTING);
    INPUT_LIMIT.at(span, message, "No entry needs more than a few levels. Look for stray brackets or dots.")
}

fn within_nesting_limit(file: FileId, mut document: Document<'_>) -> Document<'_> {
    fn deepest(value: &Spanned<DeValue<'_>>, depth: usize) -> Option<Range<usize>> {
        match value.get_ref() {
            _ if depth > limits::NESTING => Some(value.span().start..value.span().start),
            DeValue::Array(items) => items.iter().find_map(|item| deepest(item, depth + 1)),
            DeValue::Table(table) => table.values().find_map(|item| deepest(item, depth + 1)),
            _ => None,
        }
    }
    if let Some(at) = document.root.values().find_map(|value| deepest(value, 1)) {
        document.faults.push(too_deep(Span::new(file, at)));
        document.root = DeTable::default();
    }
    document
}
