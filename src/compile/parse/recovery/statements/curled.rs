//! Finds the ends of a long text whose quotes are curly, which the lexer takes for stray words.

use std::ops::Range;

use crate::compile::parse::recovery::grammar::is_key;
use crate::compile::parse::recovery::lines::{first_line, first_word, is_assignment, is_header};

/// Text in triple quotes, or over several lines. Places count from the start of its statement.
pub struct Curled {
    pub open: Range<usize>,
    pub close: Option<Range<usize>>,
    /// Where the statement ends.
    pub end: usize,
}

/// The value of the statement that starts `text`. Straight quotes count only if `is_unclosed`.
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

    // Each line of the value, with its end. Between triple quotes, `Total = 3` is no key.
    let mut lines = Vec::new();
    let mut end = open.end;
    for line in text[open.end..].split_inclusive('\n') {
        let is_next_key = is_assignment(line) && (!is_triple || starts_new_value(line, quotes));
        if !lines.is_empty() && (is_header(line) || is_next_key) {
            break;
        }
        end += line.len();
        lines.push((line, end));
        if closing_quotes(line, quotes, count).is_some() && (is_triple || lines.len() == 1) {
            break;
        }
    }

    let close_of = |&(line, end): &(&str, usize)| {
        let (close, start) = (closing_quotes(line, quotes, count)?, end - line.len());
        Some((start + close.start..start + close.end, end))
    };
    let found = if is_triple {
        lines.last().and_then(close_of)
    } else if lines.first().and_then(close_of).is_some()
        || (value.starts_with('“') && has_paired_quotes(value))
    {
        return None;
    } else {
        let is_text = |(line, _): &&(&str, usize)| {
            !line.trim().is_empty() && !line.trim_start().starts_with('#')
        };
        Some(lines.iter().skip(1).rfind(is_text).and_then(close_of)?)
    };

    if let Some((close, end)) = found {
        return Some(Curled {
            open,
            close: Some(close),
            end,
        });
    }
    let first_key = lines.iter().skip(1).find(|(line, _)| is_assignment(line));
    let end = first_key.map_or(end, |(line, end)| end - line.len());
    Some(Curled {
        open,
        close: None,
        end,
    })
}

/// Whether a line with an `=` is a key's, and not part of a long text.
fn starts_new_value(line: &str, quotes: &str) -> bool {
    let value = line
        .split_once('=')
        .map_or("", |(_, value)| value.trim_start());
    is_key(first_word(line)) || value.starts_with(|c| quotes.contains(c))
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
