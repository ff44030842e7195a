//! Finds the ends of a long text whose quotes are curly, which the lexer takes for stray words.

use std::ops::Range;

use super::{first_line, is_assignment, is_header};

/// Text in triple quotes, or over several lines. Places count from the start of its statement.
pub struct Curled {
    pub open: Range<usize>,
    pub close: Option<Range<usize>>,
    /// Where the statement ends.
    pub end: usize,
}

/// The value of the statement that starts `text`. Straight triple quotes count only if `is_unclosed`.
pub fn find(text: &str, is_unclosed: bool) -> Option<Curled> {
    let first = Some(first_line(text)).filter(|line| is_assignment(line))?;
    let value = first.split_once('=')?.1.trim_start();
    let quotes = match value.chars().next()? {
        '“' | '„' | '”' => "“„”\"",
        '"' if is_unclosed => "“„”\"",
        '‘' => "‘’'",
        _ => return None,
    };
    let is_triple = value
        .chars()
        .take(3)
        .filter(|c| quotes.contains(*c))
        .count()
        == 3;
    let (start, count) = (first.len() - value.len(), if is_triple { 3 } else { 1 });
    let open = start..start + value.chars().take(count).map(char::len_utf8).sum::<usize>();
    let mut end = open.end;
    let mut lines = text[open.end..]
        .split_inclusive('\n')
        .enumerate()
        .take_while(|(at, line)| *at == 0 || (!is_header(line) && !is_assignment(line)))
        .map(|(_, line)| {
            end += line.len();
            (line, end)
        });
    let close_of = |(line, end): (&str, usize)| {
        let (close, start) = (closing_quotes(line, quotes, count)?, end - line.len());
        Some((start + close.start..start + close.end, end))
    };
    let found = if is_triple {
        lines.find_map(close_of)
    } else if lines.next().and_then(close_of).is_some()
        || (value.starts_with('“') && has_paired_quotes(value))
    {
        return None;
    } else {
        let is_text = |(line, _): &(&str, usize)| {
            !line.trim().is_empty() && !line.trim_start().starts_with('#')
        };
        Some(lines.filter(is_text).last().and_then(close_of)?)
    };
    Some(match found {
        Some((close, end)) => Curled {
            open,
            close: Some(close),
            end,
        },
        None => Curled {
            open,
            close: None,
            end,
        },
    })
}

/// The `count` quotes that end a line, but for a comment.
fn closing_quotes(line: &str, quotes: &str, count: usize) -> Option<Range<usize>> {
    line.match_indices('#')
        .map(|(at, _)| at)
        .chain([line.len()])
        .find_map(|end| {
            let before = line[..end].trim_end();
            let mut last = before
                .char_indices()
                .rev()
                .take_while(|(_, c)| quotes.contains(*c));
            last.nth(count - 1).map(|(at, _)| at..before.len())
        })
}

/// In `“a” or “b”`, the outer quotes are part of the text, and not around it.
pub fn has_paired_quotes(text: &str) -> bool {
    let step = |open: usize, c: char| match c {
        '“' | '„' => Some(open + 1),
        '”' => open.checked_sub(1),
        _ => Some(open),
    };
    text.chars().try_fold(0, step) == Some(0)
}
