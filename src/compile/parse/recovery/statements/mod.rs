//! Splits TOML that may be broken into statements, so that one fault cannot hide the next.

pub mod curled;

use std::cell::LazyCell;
use std::ops::Range;

use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use super::complaints::is_toml;
use super::grammar::is_key;
use super::lines::{first_line, first_word, is_assignment, is_header};
use curled::Curled;

/// A header, a key with its value, or a line with neither.
pub struct Statement {
    pub range: Range<usize>,
    /// The bracket or triple quote that is never closed.
    pub unclosed: Option<Range<usize>>,
    pub curled: Option<Curled>,
}

pub fn statements(text: &str) -> impl Iterator<Item = Statement> {
    // In sound TOML, whatever looks unclosed is not. Few files need to be asked.
    let is_sound = LazyCell::new(|| is_toml(text));
    let mut start = 0;
    std::iter::from_fn(move || {
        let rest = text.get(start..).filter(|rest| !rest.is_empty())?;
        let mut statement = first_statement(rest);
        if (statement.unclosed.is_some() || statement.curled.is_some()) && *is_sound {
            statement = Statement::of_len(sound_len(rest));
        }

        for range in std::iter::once(&mut statement.range).chain(&mut statement.unclosed) {
            *range = start + range.start..start + range.end;
        }
        start = statement.range.end;
        Some(statement)
    })
}

/// Where each header starts that begins an entry, and not one of its parts.
pub fn entry_starts(text: &str) -> impl Iterator<Item = usize> {
    let starts_entry = |range: &Range<usize>| {
        let line = first_line(&text[range.clone()]).trim_start();
        line.starts_with("[[") && !line.contains('.')
    };
    let ranges = statements(text).map(|statement| statement.range);
    ranges.filter(starts_entry).map(|range| range.start)
}

impl Statement {
    fn of_len(len: usize) -> Statement {
        Statement {
            range: 0..len,
            unclosed: None,
            curled: None,
        }
    }

    fn curled(curled: Curled) -> Statement {
        let plain = Statement::of_len(curled.end);
        Statement {
            curled: Some(curled),
            ..plain
        }
    }
}

/// The length of the first statement of a text that is known to be TOML.
fn sound_len(text: &str) -> usize {
    let mut depth = 0;
    for token in Source::new(text).lex() {
        match token.kind() {
            TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => depth += 1,
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => depth -= 1,
            TokenKind::Newline if depth == 0 => return token.span().end(),
            _ => {}
        }
    }
    text.len()
}

fn first_statement(text: &str) -> Statement {
    if let Some(curled) = curled::find(text, false) {
        return Statement::curled(curled);
    }

    let (len, unclosed) = extent(text);
    // Straight quotes may open a text that curly ones close.
    if unclosed.is_some()
        && let Some(curled) = curled::find(text, true)
        && unclosed.as_ref() == Some(&curled.open)
        && curled.close.is_some()
    {
        return Statement::curled(curled);
    }
    Statement {
        unclosed,
        ..Statement::of_len(len)
    }
}

/// The length of the first statement, and what it leaves unclosed.
fn extent(text: &str) -> (usize, Option<Range<usize>>) {
    let mut open: Vec<usize> = Vec::new();
    let mut expects_key = false;
    let is_header_line = text.trim_start_matches([' ', '\t']).starts_with('[');
    for token in Source::new(text).lex() {
        let (start, end) = (token.span().start(), token.span().end());
        match token.kind() {
            TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket if !is_header_line => {
                open.push(start);
            }
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => drop(open.pop()),
            TokenKind::MlBasicString | TokenKind::MlLiteralString
                if is_unclosed(&text[start..end], &text[end..]) =>
            {
                return (start + prose_len(&text[start..end]), Some(start..start + 3));
            }
            TokenKind::Newline => {
                let Some(&at) = open.last() else {
                    return (end, None);
                };
                let (line, in_braces) = (first_line(&text[end..]), text[at..].starts_with('{'));
                if is_header(line) || (is_assignment(line) && !(in_braces && expects_key)) {
                    return (end, Some(at..at + 1));
                }
            }
            _ => {}
        }
        if !is_blank(token.kind()) {
            expects_key = matches!(token.kind(), TokenKind::Comma | TokenKind::LeftCurlyBracket);
        }
    }
    (text.len(), open.last().map(|at| *at..at + 1))
}

/// A `"""` that is never closed runs to the end of the file, or to the `"""` that opens the next
/// string. `after` is what follows it.
fn is_unclosed(string: &str, after: &str) -> bool {
    let (quotes, rest) = string.split_at(3);
    let Some(body) = rest.strip_suffix(quotes) else {
        return true;
    };
    let Some((_, last_line)) = body.rsplit_once('\n') else {
        return false;
    };
    if !is_assignment(last_line) || !last_line.trim_end().ends_with(['=', '[']) {
        return false;
    }

    // A text may also end in a line such as `Total =`. Then the next quotes open another.
    let ends_line = first_line(after)
        .trim()
        .chars()
        .next()
        .is_none_or(|c| "#,]}".contains(c));
    let next_opens = || {
        let before_next = after
            .split_once(quotes)
            .map(|(before, _)| before.trim_end());
        before_next.is_none_or(|before| before.ends_with(['=', '[', ',']))
    };
    is_key(first_word(last_line)) || !ends_line || !next_opens()
}

/// How much of an unclosed string stands above the first line that may be a key or a header.
fn prose_len(string: &str) -> usize {
    let mut lines = string.split_inclusive('\n');
    let first = lines.next().map_or(0, str::len);
    let prose = lines.take_while(|line| !is_header(line) && !is_assignment(line));
    first + prose.map(str::len).sum::<usize>()
}

/// The strings in triple quotes, in order.
pub fn long_texts(statement: &str) -> Vec<Range<usize>> {
    let tokens = Source::new(statement).lex();
    let long = tokens.filter(|token| {
        matches!(
            token.kind(),
            TokenKind::MlBasicString | TokenKind::MlLiteralString
        )
    });
    long.map(|token| token.span().start()..token.span().end())
        .collect()
}

/// Where the last thing ends that is no blank or comment.
pub fn item_end(text: &str) -> usize {
    let items = Source::new(text)
        .lex()
        .filter(|token| !is_blank(token.kind()));
    items.last().map_or(0, |token| token.span().end())
}

fn is_blank(kind: TokenKind) -> bool {
    matches!(
        kind,
        TokenKind::Whitespace | TokenKind::Comment | TokenKind::Newline | TokenKind::Eof
    )
}
