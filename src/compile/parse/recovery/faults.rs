//! The faults of one statement, with fixes that leave it whole.

use std::cell::LazyCell;
use std::ops::Range;

use super::complaints::{self, Cause, is_toml, too_deep};
use super::grammar::Grammar;
use super::lines::first_line;
use super::slips;
use super::statements::{Statement, item_end, long_texts, statements};
use crate::base::diagnostic::{Diagnostic, Edit, Fix, edited};
use crate::base::source::{FileId, Span};

pub struct Found {
    pub faults: Vec<Diagnostic>,
    /// A quote is never closed, so the lines below may be more of its text.
    pub leaves_text_open: bool,
}

pub fn of_statement(file: FileId, text: &str, statement: &Statement, grammar: Grammar) -> Found {
    let span = Span::new(file, statement.range.clone());
    let typed = &text[span.range()];
    let mut faults = find(file, text, statement, grammar);

    // Among several faults, each fix mends its own line.
    if let [fault] = faults.as_mut_slice() {
        let fixes = std::mem::take(&mut fault.fixes).into_iter();
        fault.fixes = fixes
            .filter_map(|fix| completed(fix, typed, span, grammar))
            .collect();
    }
    let is_unmended = faults.iter().any(|fault| fault.safe_fix().is_none());
    Found {
        leaves_text_open: is_unmended && leaves_text_open(text, statement),
        faults,
    }
}

fn leaves_text_open(text: &str, statement: &Statement) -> bool {
    if let Some(curled) = &statement.curled {
        return curled.close.is_none();
    }
    if let Some(opener) = &statement.unclosed {
        return text[opener.clone()].starts_with(['"', '\'']);
    }
    let typed = text[statement.range.clone()].trim_end();
    let value = typed
        .split_once('=')
        .map_or("", |(_, value)| value.trim_start());
    let is_unclosed =
        |complaint: complaints::Complaint| matches!(complaint.cause, Cause::UnclosedText(_));
    slips::unclosed_curly_text(value).is_some()
        || (!typed.contains('\n') && complaints::earliest(typed).is_some_and(is_unclosed))
}

/// One slip may hide another, as in `dread: 1d6`. Gives the fix for them all, if they have one.
fn completed(fix: Fix, typed: &str, span: Span, grammar: Grammar) -> Option<Fix> {
    const MOST_ROUNDS: usize = 4;
    let mut mended = edited(typed, span.start, &fix.edits);
    if is_toml(&mended) {
        return Some(fix);
    }

    let mut safe = fix.safe;
    for _ in 0..MOST_ROUNDS {
        let mut edits = Vec::new();
        for statement in statements(&mended) {
            for fault in find(span.file, &mended, &statement, grammar) {
                let next = fault.fixes.into_iter().next()?;
                safe &= next.safe;
                edits.extend(next.edits);
            }
        }
        edits.sort_by_key(|edit| edit.span);
        edits.dedup_by(|next, last| next.span.start < last.span.end);

        mended = edited(&mended, 0, &edits);
        if is_toml(&mended) {
            return Some(Fix {
                title: "Mend this and the slips beside it".into(),
                safe,
                edits: vec![difference(typed, &mended, span)],
            });
        }
    }
    None
}

/// The edit that turns `old`, which stands at `span`, into `new`.
fn difference(old: &str, new: &str, span: Span) -> Edit {
    let shared = |(a, b): (char, char)| (a == b).then_some(a.len_utf8());
    let start: usize = old.chars().zip(new.chars()).map_while(shared).sum();
    let (old_rest, new_rest) = (old[start..].chars().rev(), new[start..].chars().rev());
    let tail: usize = old_rest.zip(new_rest).map_while(shared).sum();
    Edit {
        span: span.part(start..old.len() - tail),
        text: new[start..new.len() - tail].into(),
    }
}

fn find(file: FileId, text: &str, statement: &Statement, grammar: Grammar) -> Vec<Diagnostic> {
    const MOST_PARSES: usize = 20;
    let span = Span::new(file, statement.range.clone());
    if let Some(curled) = &statement.curled {
        return vec![slips::curled_text(text, span, curled)];
    }

    let typed = &text[span.range()];
    let line_from = |start: usize| start..start + first_line(&typed[start..]).len();
    let long_texts = LazyCell::new(|| long_texts(typed));
    let slip_in = |line: Range<usize>| {
        let line = outside_long_texts(line, &long_texts)?;
        let is_first = line.start == 0;
        let mut slip = slips::recognize(&typed[line.clone()], span.part(line), !is_first, grammar)?;
        // Below an unclosed bracket, a line may not be meant as part of the list.
        for fix in &mut slip.fixes {
            fix.safe &= is_first || statement.unclosed.is_none();
        }
        Some(slip)
    };

    // Each faulty line of a list is blanked in turn, to find the next.
    let (mut source, mut faults) = (typed.to_owned(), Vec::new());
    while let Some(complaints::Complaint { cause, at }) = complaints::earliest(&source) {
        if cause == Cause::TooDeep {
            return vec![too_deep(span.part(at))];
        }
        let line = line_from(source[..at.start].rfind('\n').map_or(0, |at| at + 1));
        faults.push(match (slip_in(line.clone()), &statement.unclosed) {
            (Some(slip), _) => slip,
            (None, Some(opener)) => slips::unclosed(text, Span::new(file, opener.clone())),
            (None, None) => {
                let item_end = statement.range.start + item_end(&typed[..at.start]);
                slips::reworded(cause, text, span.part(at), item_end)
            }
        });

        let is_inner_line = line.start > 0 && !source[line.end..].trim().is_empty();
        let is_blank = source[line.clone()].trim().is_empty();
        if !is_inner_line || is_blank || statement.unclosed.is_some() {
            break;
        }
        if faults.len() == MOST_PARSES || !long_texts.is_empty() {
            // Parsing again for each fault is quadratic, so only the known slips are sought below.
            let breaks = typed[line.end..].match_indices('\n');
            let lines = breaks.map(|(at, _)| line_from(line.end + at + 1));
            faults.extend(lines.filter_map(slip_in));
            break;
        }
        source.replace_range(line.clone(), &" ".repeat(line.len()));
    }
    faults
}

/// Within long text, curly quotes and bare words are the author's own. Gives the part of a line up
/// to the first quote of any that starts there.
fn outside_long_texts(line: Range<usize>, long_texts: &[Range<usize>]) -> Option<Range<usize>> {
    let next = long_texts.partition_point(|long| long.end <= line.start);
    match long_texts.get(next) {
        Some(long) if long.start < line.start => None,
        Some(long) if long.start < line.end => Some(line.start..long.start + 1),
        _ => Some(line),
    }
}
