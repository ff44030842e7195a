//! Escapes plain text, and no more of it than its place needs.

use super::dialect::{Dialect, Setting};

pub fn push(out: &mut String, text: &str, setting: Setting, dialect: &dyn Dialect) {
    let is_one_line = setting != Setting::Paragraph;
    let text_start = out.len();
    out.reserve(text.len());
    let mut rest = text;
    while let Some(c) = rest.chars().next() {
        // No dialect escapes these, and most text is made of them.
        if c.is_ascii_alphanumeric() {
            let is_plain =
                |byte: u8| byte.is_ascii_alphanumeric() | (byte == b' ') | (byte == b',');
            let end = rest.bytes().position(|byte| !is_plain(byte));
            let (plain, after) = rest.split_at(end.unwrap_or(rest.len()));
            out.push_str(plain);
            rest = after;
            continue;
        }

        rest = &rest[c.len_utf8()..];
        if matches!(c, ' ' | '\t' | '\n') && starts_line(out) {
            continue;
        }
        if let Some(own) = dialect.escaped(out, c, rest) {
            out.push_str(&own);
        } else if c == '\n' {
            // Two spaces before it would make it a line break.
            out.truncate(out.trim_end_matches([' ', '\t']).len());
            out.push(if is_one_line { ' ' } else { '\n' });
        } else {
            let before = out.get(text_start..).unwrap_or_default();
            if is_mark(out, c, rest, is_one_line) || (c == '_' && !is_within_word(before, rest)) {
                out.push('\\');
            }
            out.push(c);
        }
    }
}

fn is_mark(out: &str, c: char, rest: &str, is_one_line: bool) -> bool {
    match c {
        '\\' | '`' | '*' | '<' | '[' | ']' | '~' => true,
        '&' => {
            let is_in_name = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'#';
            rest.bytes().take(40).find(|byte| !is_in_name(byte)) == Some(b';')
        }
        '(' => out.ends_with(']'),
        ':' => starts_line(out) || out.ends_with(']'),
        '|' | '#' => starts_line(out) || is_one_line,
        '>' | '=' => starts_line(out),
        '+' | '-' => starts_line(out) && !rest.starts_with(char::is_alphanumeric),
        '.' | ')' => {
            let ends_word = rest.is_empty() || rest.starts_with(char::is_whitespace);
            ends_word && ends_with_list_number(out)
        }
        _ => false,
    }
}

/// An underscore between two letters is no mark. A text's first and last letters do not count, as
/// they become entities if emphasis beside them needs it.
fn is_within_word(before: &str, after: &str) -> bool {
    fn has_letter(mut side: impl Iterator<Item = char>) -> bool {
        side.next().is_some_and(char::is_alphanumeric) && side.next().is_some()
    }
    has_letter(before.chars().rev()) && has_letter(after.chars())
}

fn starts_line(out: &str) -> bool {
    out.is_empty() || out.ends_with('\n')
}

fn ends_with_list_number(out: &str) -> bool {
    let before = out.trim_end_matches(|c: char| c.is_ascii_digit());
    before.len() < out.len() && starts_line(before)
}
