//! Splits TOML that may be broken into statements, so that one fault cannot hide the next.

pub mod curled;

use std::ops::Range;

use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use crate::game::value::id::slug;
use curled::Curled;

/// A header, a key with its value, or a line with neither.
pub struct Statement {
    pub range: Range<usize>,
    /// The bracket or triple quote that is never closed.
    pub unclosed: Option<Range<usize>>,
    pub curled: Option<Curled>,
}

pub fn statements(text: &str) -> impl Iterator<Item = Statement> {
    let mut next = 0;
    std::iter::from_fn(move || {
        let start = next;
        let rest = text.get(start..).filter(|rest| !rest.is_empty())?;
        let (len, unclosed, curled) = match curled::find(rest, false) {
            Some(curled) => (curled.end, None, Some(curled)),
            None => {
                let (len, unclosed) = first_statement(rest);
                let is_this = |curled: &Curled| {
                    unclosed.as_ref() == Some(&curled.open) && curled.close.is_some()
                };
                match curled::find(&rest[..len], unclosed.is_some()).filter(is_this) {
                    Some(curled) => (curled.end, None, Some(curled)),
                    None => (len, unclosed, None),
                }
            }
        };
        next += len;
        let unclosed = unclosed.map(|at| start + at.start..start + at.end);
        Some(Statement {
            range: start..next,
            unclosed,
            curled,
        })
    })
}

/// Its length, and what it leaves unclosed.
fn first_statement(text: &str) -> (usize, Option<Range<usize>>) {
    let mut open: Vec<usize> = Vec::new();
    let mut expects_key = false;
    let is_header_line = text.trim_start_matches([' ', '\t']).starts_with('[');
    for token in Source::new(text).lex() {
        let (start, end) = (token.span().start(), token.span().end());
        match token.kind() {
            TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => open.push(start),
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => drop(open.pop()),
            TokenKind::MlBasicString | TokenKind::MlLiteralString => {
                if let Some(len) = unclosed_string_len(text, start..end) {
                    return (start + len, Some(start..start + 3));
                }
            }
            TokenKind::Newline => match open.last() {
                Some(&at) if !is_header_line => {
                    let (line, in_braces) = (first_line(&text[end..]), text[at..].starts_with('{'));
                    if is_header(line) || (is_assignment(line) && !(in_braces && expects_key)) {
                        return (end, Some(at..at + 1));
                    }
                }
                _ => return (end, None),
            },
            _ => {}
        }
        if !is_blank(token.kind()) {
            expects_key = matches!(token.kind(), TokenKind::Comma | TokenKind::LeftCurlyBracket);
        }
    }
    let unclosed = open
        .last()
        .filter(|_| !is_header_line)
        .map(|at| *at..at + 1);
    (text.len(), unclosed)
}

/// A `"""` that is never closed runs to the end of the file, or to the `"""` that opens the next string.
fn unclosed_string_len(text: &str, string: Range<usize>) -> Option<usize> {
    let raw = &text[string];
    let before_close = raw[3..].strip_suffix(&raw[..3]);
    let last_line = before_close
        .and_then(|body| body.rsplit_once('\n'))
        .map(|(_, line)| line);
    if before_close.is_some()
        && !last_line.is_some_and(|line| is_assignment(line) && line.trim_end().ends_with('='))
    {
        return None;
    }
    let mut lines = raw.split_inclusive('\n');
    let first = lines.next().map_or(0, str::len);
    Some(
        first
            + lines
                .take_while(|line| !is_header(line) && !is_assignment(line))
                .map(str::len)
                .sum::<usize>(),
    )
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

pub fn first_line(text: &str) -> &str {
    text.lines().next().unwrap_or_default()
}

fn is_key_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '_' | '-')
}

pub fn is_header(line: &str) -> bool {
    let line = line.split('#').next().unwrap_or_default().trim();
    let name = line
        .strip_prefix('[')
        .and_then(|rest| rest.strip_suffix(']'))
        .map(|name| name.trim_matches(['[', ']']));
    name.is_some_and(|name| {
        name.starts_with(|c: char| c.is_ascii_lowercase())
            && name.chars().all(|c| is_key_char(c) || c == '.')
    })
}

pub fn is_assignment(line: &str) -> bool {
    let line = line.trim_start();
    line.starts_with(is_key_char)
        && line.split_once('=').is_some_and(|(key, _)| {
            key.trim_end()
                .chars()
                .all(|c| c.is_alphanumeric() || "_-.\"+–".contains(c))
        })
}

/// The word that starts a statement, in lower case.
pub fn first_key(statement: &str) -> String {
    let text = statement.trim_start().trim_start_matches(['"', '“']);
    text.chars()
        .take_while(|c| is_key_char(*c))
        .map(|c| c.to_ascii_lowercase())
        .collect()
}

/// The slugs of the names and ids in text that cannot be read as TOML.
pub fn names_in(text: &str) -> impl Iterator<Item = String> {
    let named = text
        .lines()
        .filter(|line| matches!(first_key(line).as_str(), "name" | "id"));
    named
        .filter_map(|line| line.split_once(['=', ':']))
        .map(|(_, name)| slug(name.split('#').next().unwrap_or(name)))
}
