//! Quotes that a word processor has curled.

use std::ops::Range;

use super::{Line, is_toml_value, unclosed, with_fix};
use crate::base::diagnostic::reading::TOML_SYNTAX;
use crate::base::diagnostic::{Diagnostic, Edit};
use crate::base::source::{FileId, Span};
use crate::compile::parse::recovery::statements::curled::{Curled, has_paired_quotes};

impl Line<'_> {
    pub(super) fn curly_quotes(&self) -> Option<Diagnostic> {
        let (mut edits, mut at, mut is_certain) = (Vec::new(), 0, true);
        let starts_value = |before: &str| {
            before.trim_end().is_empty() || before.trim_end().ends_with(['=', '[', ',', '{', '.'])
        };
        while let Some(found) = self.text[at..].find(['“', '„', '”', '‘', '"', '#']) {
            let open = at + found;
            let opener = self.text[open..].chars().next()?;
            if opener == '#' || !starts_value(&self.text[..open]) {
                break;
            }
            let inner = open + opener.len_utf8();
            let (close, closer) = self.closing_quote(inner, opener)?;
            at = close + closer.len_utf8();
            if (opener, closer) != ('"', '"') {
                let value = &self.text[inner..close];
                is_certain &= has_paired_quotes(value) && !value.starts_with("““");
                let text = in_straight_quotes(value);
                edits.push(Edit {
                    span: self.part(open..at),
                    text,
                });
            }
        }
        let help =
            "Word processors curl quotes. Around a value, type straight ones: \"like this\".";
        let fault = TOML_SYNTAX.at(edits.first()?.span, "this value is in curly quotes", help);
        Some(with_fix(fault, "Use straight quotes", edits, is_certain))
    }

    /// The quote that ends the value which starts at `inner`. Quotes within the value are part of it.
    fn closing_quote(&self, inner: usize, opener: char) -> Option<(usize, char)> {
        let rest = &self.text[inner..];
        let is_straight_end = |(at, c): &(usize, char)| *c == '"' && !rest[..*at].ends_with('\\');
        let in_brackets =
            self.text[..inner].contains(['[', '{']) || !self.text[..inner].contains('=');
        let ends_value = |(at, c): &(usize, char)| {
            let after = rest[at + c.len_utf8()..].trim_start();
            let closers = if opener == '‘' { "’'" } else { "”“\"" };
            closers.contains(*c)
                && (after.is_empty()
                    || after.starts_with('#')
                    || (in_brackets && after.starts_with([',', ']', '}', '='])))
        };
        let straight = rest
            .char_indices()
            .find(is_straight_end)
            .filter(|_| opener == '"');
        straight
            .or_else(|| rest.char_indices().find(ends_value))
            .map(|(at, c)| (inner + at, c))
    }
}

/// The fault of a long text in curly quotes, in the statement that starts at `offset`.
pub fn curled_text(file: FileId, text: &str, offset: usize, curled: &Curled) -> Diagnostic {
    const STRAIGHT: &str = "\"\"\"";
    let span = |range: &Range<usize>| Span::new(file, offset + range.start..offset + range.end);
    let open = span(&curled.open);
    let Some(close) = curled.close.as_ref().map(span) else {
        return unclosed(text, open);
    };
    let start = open.end as usize;
    let body = &text[start..close.start as usize];
    let mut edits = vec![Edit {
        span: open,
        text: STRAIGHT.into(),
    }];
    let doubled = |at| Edit {
        span: Span::new(file, start + at..start + at + 1),
        text: "\\\\".into(),
    };
    edits.extend(lone_backslashes(body).map(doubled));
    edits.push(Edit {
        span: close,
        text: STRAIGHT.into(),
    });
    // Between single quotes, the inner ones may be the real ends, and a `#` line may be a comment.
    let is_whole = text[open.range()].chars().count() == 3
        || (has_paired_quotes(body) && !body.contains("\n#"));
    let safe =
        is_whole && is_toml_value(&[STRAIGHT, &with_backslashes_doubled(body), STRAIGHT].concat());
    let help = "Word processors curl quotes. Text of several lines goes between straight ones: \"\"\" and \"\"\".";
    let marked = if &text[open.range()] == STRAIGHT {
        close
    } else {
        open
    };
    with_fix(
        TOML_SYNTAX.at(marked, "this text is in curly quotes", help),
        "Use straight quotes",
        edits,
        safe,
    )
}

/// The backslashes that start no escape, and so can only stand for themselves.
fn lone_backslashes(text: &str) -> impl Iterator<Item = usize> {
    let mut escaped = None;
    text.match_indices('\\')
        .map(|(at, _)| at)
        .filter(move |at| {
            if escaped == Some(*at) {
                return false;
            }
            escaped = Some(at + 1);
            let len = match text[at + 1..].chars().next() {
                Some('\r' | '\n') => return false,
                Some('x') => 4,
                Some('u') => 6,
                Some('U') => 10,
                _ => 2,
            };
            let is_escape =
                |escape: &str| !escape.contains('#') && is_toml_value(&format!("\"{escape}\""));
            !text.get(*at..at + len).is_some_and(is_escape)
        })
}

fn with_backslashes_doubled(text: &str) -> String {
    let (mut result, mut done) = (String::new(), 0);
    for at in lone_backslashes(text) {
        result.extend([&text[done..at], "\\"]);
        done = at;
    }
    result + &text[done..]
}

/// Keeps the escapes that the author typed, and adds those that are missing.
fn in_straight_quotes(value: &str) -> String {
    let (mut text, mut is_escaped) = (String::from('"'), false);
    for c in with_backslashes_doubled(value).chars() {
        if c == '"' && !is_escaped {
            text.push('\\');
        }
        is_escaped = c == '\\' && !is_escaped;
        text.push(c);
    }
    text + "\""
}
