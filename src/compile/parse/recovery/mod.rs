//! Parses a file as TOML, reporting every statement that isn't and reading the rest.

mod conflicts;
pub mod outline;
mod slips;
mod statements;

use std::cell::LazyCell;
use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::base::diagnostic::Diagnostic;
use crate::base::diagnostic::reading::{FILE_ENCODING, INPUT_LIMIT, UNKNOWN_KEY};
use crate::base::limits;
use crate::base::source::{FileId, Span};
use crate::base::words::quoted;
use crate::compile::parse::read::Damage;
use crate::game::value::id::Kind;
pub use statements::names_in;
use statements::{
    Statement, first_key, first_line, is_assignment, item_end, long_texts, statements,
};

#[derive(Default)]
pub struct Document<'a> {
    pub root: DeTable<'a>,
    pub faults: Vec<Diagnostic>,
    /// In order of `header`.
    pub damage: Vec<Damage>,
    pub lost_names: Vec<String>,
}

pub fn with_document<T>(file: FileId, text: &str, read: impl FnOnce(Document<'_>) -> T) -> T {
    let (root, errors) = DeTable::parse_recoverable(text);
    if errors.is_empty()
        && root
            .get_ref()
            .keys()
            .all(|key| Kind::from_key(key.get_ref()).is_some())
    {
        return read(within_nesting_limit(
            file,
            Document {
                root: root.into_inner(),
                ..Document::default()
            },
        ));
    }
    drop((root, errors));
    let mut document = Document::default();
    if let Some(at) = text.find('\r').filter(|_| !text.contains('\n')) {
        let help = "Open it in your editor, and save it with LF or CRLF line ends.";
        let message = "this file's lines end in CR alone, which TOML does not allow";
        document
            .faults
            .push(FILE_ENCODING.at(Span::new(file, at..at), message, help));
        document
            .lost_names
            .extend(names_in(&text.replace('\r', "\n")));
        return read(document);
    }
    let sound = blank_broken_statements(file, text, &mut document);
    let (root, errors) = DeTable::parse_recoverable(&sound);
    if !errors.is_empty() {
        document
            .faults
            .extend(conflicts::faults(file, &sound, &errors));
    }
    read(within_nesting_limit(
        file,
        Document {
            root: root.into_inner(),
            ..document
        },
    ))
}

/// Returns the text with spaces for what cannot be read, so that every offset stays true.
fn blank_broken_statements(file: FileId, text: &str, document: &mut Document<'_>) -> String {
    let mut sound = String::with_capacity(text.len());
    // Below a broken header, keys would fall into the table above it.
    let mut orphaned: Option<String> = None;
    let (mut header, mut entry_header) = (0, 0);
    let (mut below_unknown_kind, mut in_open_quote) = (false, false);
    for statement in statements(text) {
        let source = &text[statement.range.clone()];
        let mut faults = statement_faults(file, text, &statement);
        let (trimmed, is_sound) = (source.trim_start(), faults.is_empty());
        // The further lines of text that was wrapped inside "…" are the same fault.
        if in_open_quote && !trimmed.starts_with('[') && !is_assignment(source) {
            faults.clear();
        } else {
            in_open_quote = faults
                .iter()
                .any(|fault| fault.message == slips::NO_CLOSING_QUOTE);
        }
        let mut in_lower_case = None;
        if trimmed.starts_with('[') {
            let name = trimmed.trim_start_matches(['[', ' ']);
            let is_child = orphaned.as_ref().is_some_and(|lost| {
                name.strip_prefix(lost)
                    .is_some_and(|rest| rest.starts_with('.'))
            });
            let (kind, is_part) = (
                first_key(name),
                name.split(']')
                    .next()
                    .is_some_and(|name| name.contains('.')),
            );
            let is_kind = Kind::from_key(&kind).is_some();
            if is_sound
                && is_kind
                && !name.starts_with(&kind)
                && name.is_char_boundary(kind.len())
                && name[..kind.len()].eq_ignore_ascii_case(&kind)
            {
                let start = statement.range.end - name.len();
                faults.push(capitalized_kind(
                    Span::new(file, start..start + kind.len()),
                    &name[..kind.len()],
                ));
                in_lower_case = Some(source.replacen(&name[..kind.len()], &kind, 1));
            }
            if !is_sound {
                let (above, key) = name
                    .split_once('.')
                    .map_or((0, name), |(_, part)| (entry_header, part));
                document.damage.push(Damage {
                    header: above,
                    key: first_key(key),
                });
                orphaned = Some(
                    name.split([']', ' ', '\r', '\n'])
                        .next()
                        .unwrap_or_default()
                        .to_owned(),
                );
            } else if is_part && is_kind && below_unknown_kind {
                orphaned = Some(kind);
            } else if !is_child {
                (orphaned, header) = (None, statement.range.end - trimmed.len());
                if !is_part {
                    (entry_header, below_unknown_kind) = (header, !is_kind);
                }
            }
        } else if !is_sound && orphaned.is_none() {
            document.damage.push(Damage {
                header,
                key: first_key(source),
            });
        }
        if is_sound && orphaned.is_none() {
            sound.push_str(in_lower_case.as_deref().unwrap_or(source));
        } else {
            document.lost_names.extend(names_in(source));
            sound.extend(
                source
                    .bytes()
                    .map(|byte| if byte == b'\n' { '\n' } else { ' ' }),
            );
        }
        document.faults.extend(faults);
    }
    document.damage.sort_by_key(|damage| damage.header);
    sound
}

fn capitalized_kind(span: Span, typed: &str) -> Diagnostic {
    let kind = typed.to_ascii_lowercase();
    let help = format!("Did you mean `{kind}`? Kinds are in lower case.");
    UNKNOWN_KEY
        .at(
            span,
            format!("{} is not a kind of entry", quoted(typed)),
            help,
        )
        .fix(span, kind)
}

fn statement_faults(file: FileId, text: &str, statement: &Statement) -> Vec<Diagnostic> {
    const MOST_PARSES: usize = 20;
    let (offset, typed) = (statement.range.start, &text[statement.range.clone()]);
    if let Some(curled) = &statement.curled {
        return vec![slips::curled_text(file, text, offset, curled)];
    }
    let span = |range: Range<usize>| Span::new(file, offset + range.start..offset + range.end);
    let line_from = |start: usize| start..start + first_line(&typed[start..]).len();
    let long_texts = LazyCell::new(|| long_texts(typed));
    let slip_in = |line: Range<usize>| {
        // Within long text, curly quotes and bare words are the author's own.
        let long = long_texts.get(long_texts.partition_point(|long| long.end <= line.start));
        let opening = long
            .filter(|long| long.start < line.end)
            .map(|long| long.start);
        if opening.is_some_and(|start| start < line.start) {
            return None;
        }
        let line = line.start..opening.map_or(line.end, |start| start + 1);
        let mut slip = slips::recognize(&typed[line.clone()], span(line.clone()), line.start > 0)?;
        // Below an unclosed bracket, a line may not be meant as part of the list.
        slip.fixes
            .iter_mut()
            .for_each(|fix| fix.safe &= line.start == 0 || statement.unclosed.is_none());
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
            (None, None) => slips::reworded(
                &error,
                text,
                span(at.clone()),
                offset + item_end(&typed[..at.start]),
            ),
        });
        let is_inner_line = line.start > 0 && !source[line.end..].trim().is_empty();
        if !is_inner_line || source[line.clone()].trim().is_empty() || statement.unclosed.is_some()
        {
            break;
        } else if faults.len() == MOST_PARSES || !long_texts.is_empty() {
            // Parsing again for each fault is quadratic, so only the known slips are sought below.
            let starts = typed[line.end..]
                .match_indices('\n')
                .map(|(at, _)| line.end + at + 1);
            faults.extend(starts.map(line_from).filter_map(slip_in));
            break;
        }
        source.replace_range(line.clone(), &" ".repeat(line.len()));
    }
    faults
}

fn earliest_error(source: &str) -> Option<(String, Range<usize>)> {
    let (_, errors) = DeTable::parse_recoverable(source);
    let error = errors
        .iter()
        .min_by_key(|error| error.span().map_or(usize::MAX, |span| span.start))?;
    Some((
        error.message().to_owned(),
        whole_characters(source, error.span().unwrap_or(0..0)),
    ))
}

pub fn whole_characters(text: &str, range: Range<usize>) -> Range<usize> {
    // A fault at the very end belongs to the last line that has any text.
    let end = text.trim_end().len();
    text.floor_char_boundary(range.start.min(end))..text.ceil_char_boundary(range.end.min(end))
}

pub fn too_deep(span: Span) -> Diagnostic {
    let message = format!(
        "lists and tables are nested more than {} deep",
        limits::NESTING
    );
    INPUT_LIMIT.at(
        span,
        message,
        "No entry needs more than a few levels. Look for stray brackets or dots.",
    )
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
