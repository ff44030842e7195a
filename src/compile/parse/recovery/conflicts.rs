//! Faults between statements that are each sound: a key or header that is given twice.

use std::ops::Range;

use super::statements::is_header;
use super::{too_deep, whole_characters};
use crate::base::diagnostic::Diagnostic;
use crate::base::diagnostic::reading::TOML_SYNTAX;
use crate::base::source::{FileId, Span};
use crate::base::words::{printable, quoted};
use crate::compile::parse::kinds::shape_of;
use crate::game::value::id::Kind;

pub fn faults(file: FileId, text: &str, errors: &[toml::de::Error]) -> Vec<Diagnostic> {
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
            let help =
                "Keep one of the two. If a new entry starts here, put its [[header]] above it.";
            TOML_SYNTAX.at(
                span,
                format!("{} is given twice", quoted(&text[at.clone()])),
                help,
            )
        } else {
            let help =
                "Give the key one value: a list, or numbered lines such as `rows.1`, but not both.";
            TOML_SYNTAX.at(
                span,
                format!(
                    "{} already has a value",
                    quoted(&printable(&text[at.clone()]))
                ),
                help,
            )
        };
        match earlier_line(text, at) {
            Some(first) => fault.related(Span::new(file, first), "first given here"),
            None => fault,
        }
    };
    let mut errors: Vec<&toml::de::Error> = errors.iter().collect();
    errors.sort_by_key(|error| error.span().map(|span| span.start));
    let (mut faults, mut quiet_until) = (Vec::new(), 0);
    for error in errors {
        if error.span().is_some_and(|span| span.start < quiet_until) {
            continue;
        }
        let fault = conflict(error);
        // Where a header is missing or repeated, every key up to the next header is a repeat too.
        let typed = &text[fault.span.range()];
        if typed == "name" || typed.starts_with('[') {
            let lines = text[fault.span.end as usize..].split_inclusive('\n');
            quiet_until = fault.span.end as usize
                + lines
                    .take_while(|line| !is_header(line))
                    .map(str::len)
                    .sum::<usize>();
        }
        faults.push(fault);
    }
    faults
}

/// TOML takes a second `[adversary]` for a repeat of the first.
fn single_brackets(file: FileId, text: &str, key: Range<usize>) -> Option<Diagnostic> {
    let start = text[..key.start]
        .trim_end_matches(|c: char| c.is_ascii_alphabetic() || "._".contains(c))
        .len();
    let lead = text[..start]
        .strip_suffix('[')?
        .trim_end_matches([' ', '\t']);
    let (kind, part) = text[start..key.end]
        .split_once('.')
        .unwrap_or((&text[start..key.end], ""));
    let shape = shape_of(Kind::parse(kind)?);
    let may_repeat = part.is_empty() || shape.key(part).is_some_and(|key| key.is_list_of_records());
    (may_repeat && lead.ends_with('\n') && text[key.end..].starts_with(']')).then(|| {
        let span = Span::new(file, start - 1..key.end + 1);
        let mended = format!("[{}]", &text[span.range()]);
        let help = format!("There can be several, so write {mended}.");
        TOML_SYNTAX
            .at(span, "this header needs double brackets", help)
            .fix(span, mended)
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
        if text[start..]
            .strip_prefix(wanted)
            .is_some_and(|rest| rest.starts_with([' ', '=', ']', '.']))
        {
            return Some(start..start + wanted.len());
        } else if is_header(line) && !wanted.starts_with('[') {
            break;
        }
    }
    None
}
