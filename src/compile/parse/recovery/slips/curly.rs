//! Quotes that a word processor has curled.

use super::line::Line;
use super::reword::unclosed;
use crate::base::diagnostic::reading::TOML_SYNTAX;
use crate::base::diagnostic::{Diagnostic, Edit};
use crate::base::source::Span;
use crate::compile::parse::recovery::complaints::is_toml_value;
use crate::compile::parse::recovery::statements::curled::{Curled, has_paired_quotes};

impl Line<'_> {
    pub fn curly_quotes(&self) -> Option<Diagnostic> {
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
                is_certain &=
                    has_paired_quotes(value) && !value.starts_with("““") && !may_break_line(value);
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
        Some(fault.with_fix("Use straight quotes", edits, is_certain))
    }

    /// The quote that ends the value which starts at `inner`. Quotes within it are its own.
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
        let straight = match opener {
            '"' => rest.char_indices().find(is_straight_end),
            _ => None,
        };
        straight
            .or_else(|| rest.char_indices().find(ends_value))
            .map(|(at, c)| (inner + at, c))
    }
}

/// The fault of a long text in curly quotes.
pub fn curled_text(text: &str, statement: Span, curled: &Curled) -> Diagnostic {
    const STRAIGHT: &str = "\"\"\"";
    let open = statement.part(curled.open.clone());
    let Some(close) = curled.close.clone().map(|close| statement.part(close)) else {
        return unclosed(text, open);
    };
    let inside = Span::new(open.file, open.end as usize..close.start as usize);
    let body = &text[inside.range()];

    let edit = |span: Span, text: &str| Edit {
        span,
        text: text.into(),
    };
    let mut edits = vec![edit(open, STRAIGHT)];
    for at in own_backslashes(body) {
        edits.push(edit(inside.part(at..at + 1), "\\\\"));
    }
    edits.push(edit(close, STRAIGHT));

    // Between single quotes, the inner ones may be the real ends, and a `#` line may be a comment.
    let is_whole = text[open.range()].chars().count() == 3
        || (has_paired_quotes(body) && !body.contains("\n#"));
    let mended = [STRAIGHT, &with_backslashes_doubled(body), STRAIGHT].concat();
    let safe = is_whole && !may_break_line(body) && is_toml_value(&mended);

    let marked = if &text[open.range()] == STRAIGHT {
        close
    } else {
        open
    };
    let help = "Word processors curl quotes. Text of several lines goes between straight ones: \
                \"\"\" and \"\"\".";
    TOML_SYNTAX
        .at(marked, "this text is in curly quotes", help)
        .with_fix("Use straight quotes", edits, safe)
}

/// The backslashes that stand for themselves. The `\t` of `C:\temp` is no tab, as no book holds
/// one.
fn own_backslashes(text: &str) -> Vec<usize> {
    let mut places = Vec::new();
    let mut chars = text.char_indices();
    while let Some((at, _)) = chars.find(|(_, c)| *c == '\\') {
        let rest = &text[at + 1..];
        let is_code = |digits: usize| {
            let escape = text.get(at..at + 2 + digits);
            escape.is_some_and(|escape| {
                !escape.contains('#') && is_toml_value(&format!("\"{escape}\""))
            })
        };
        let is_escape = match rest.chars().next() {
            Some('"' | '\\' | '\r' | '\n') => true,
            Some('n') => !rest[1..].starts_with(char::is_lowercase),
            Some('u') => is_code(4),
            Some('U') => is_code(8),
            _ => false,
        };
        if is_escape {
            chars.next();
        } else {
            places.push(at);
        }
    }
    places
}

/// In `C:\new` and `one\nmore`, only the author knows whether `\n` is a line break.
fn may_break_line(text: &str) -> bool {
    own_backslashes(text)
        .iter()
        .any(|at| text[at + 1..].starts_with('n'))
}

fn with_backslashes_doubled(text: &str) -> String {
    let (mut result, mut done) = (String::new(), 0);
    for at in own_backslashes(text) {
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
