//! Faults between statements that are each sound: a key or header that is given twice.

use std::ops::Range;

use super::complaints::{Cause, Complaint, too_deep};
use super::grammar::Grammar;
use super::lines::is_header;
use crate::base::diagnostic::Diagnostic;
use crate::base::diagnostic::reading::TOML_SYNTAX;
use crate::base::source::{FileId, Span};
use crate::base::words::quoted;

pub fn faults(file: FileId, text: &str, complaints: &[Complaint]) -> Vec<Diagnostic> {
    let (mut faults, mut quiet_until) = (Vec::new(), 0);
    for complaint in complaints {
        if complaint.at.start < quiet_until {
            continue;
        }
        let fault = conflict(file, text, complaint);

        // Where a header is missing or repeated, every key up to the next header is a repeat too.
        let typed = &text[fault.span.range()];
        if typed == "name" || typed.starts_with('[') {
            let end = fault.span.end as usize;
            let lines = text[end..].split_inclusive('\n');
            let keys = lines.take_while(|line| !is_header(line));
            quiet_until = end + keys.map(str::len).sum::<usize>();
        }
        faults.push(fault);
    }
    faults
}

fn conflict(file: FileId, text: &str, Complaint { cause, at }: &Complaint) -> Diagnostic {
    let span = Span::new(file, at.clone());
    if *cause == Cause::TooDeep {
        return too_deep(span);
    }
    if let Some(fault) = single_brackets(file, text, at.clone()) {
        return fault;
    }

    let key = quoted(&text[at.clone()]);
    let fault = if *cause == Cause::Duplicate {
        let help = "Keep one of the two. If a new entry starts here, put its [[header]] above it.";
        TOML_SYNTAX.at(span, format!("{key} is given twice"), help)
    } else {
        let help =
            "Give the key one value: a list, or numbered lines such as `rows.1`, but not both.";
        TOML_SYNTAX.at(span, format!("{key} already has a value"), help)
    };
    match earlier_line(text, at.clone()) {
        Some(first) => fault.related(Span::new(file, first), "first given here"),
        None => fault,
    }
}

/// TOML takes a second `[adversary]` for a repeat of the first.
fn single_brackets(file: FileId, text: &str, key: Range<usize>) -> Option<Diagnostic> {
    let is_of_name = |c: char| c.is_ascii_alphabetic() || "._".contains(c);
    let start = text[..key.start].trim_end_matches(is_of_name).len();
    let lead = text[..start]
        .strip_suffix('[')?
        .trim_end_matches([' ', '\t']);
    let path: Vec<&str> = text[start..key.end].split('.').collect();
    let is_header = lead.ends_with('\n') && text[key.end..].starts_with(']');
    if !is_header || !Grammar::Content.repeats(&path)? {
        return None;
    }

    let span = Span::new(file, start - 1..key.end + 1);
    let mended = format!("[{}]", &text[span.range()]);
    let help = format!("There can be several, so write {mended}.");
    let fault = TOML_SYNTAX.at(span, "this header needs double brackets", help);
    Some(fault.fix(span, mended))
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
