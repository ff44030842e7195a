//! Explains lines that are not TOML, and mends the slips that have one right answer.

use std::ops::Range;

use toml::de::DeTable;

use super::statements::first_line;
use crate::diagnostic::reading::TOML_SYNTAX;
use crate::diagnostic::spelling::did_you_mean;
use crate::diagnostic::{Diagnostic, Edit, Fix};
use crate::source::Span;
use crate::value::dice::Dice;
use crate::value::range::Roll;
use crate::value::{Problem, parse_number};
use crate::words::quoted;

pub const NO_CLOSING_QUOTE: &str = "this text has no closing quote";

/// One line that has a fault.
struct Line<'a> {
    text: &'a str,
    span: Span,
}

/// `in_list` is for a line below the first of its statement.
pub fn recognize(text: &str, span: Span, in_list: bool) -> Option<Diagnostic> {
    const LONGEST: usize = 10_000;
    let line = Line { text, span };
    if text.len() > LONGEST {
        return None;
    }
    let anywhere = line.no_break_space().or_else(|| line.curly_quotes());
    if in_list {
        return anywhere.or_else(|| line.bare_values_in_brackets(true));
    }
    anywhere
        .or_else(|| line.broken_header())
        .or_else(|| line.no_equals_sign())
        .or_else(|| line.bare_roll())
        .or_else(|| line.stray_ending())
        .or_else(|| line.bare_value())
        .or_else(|| line.bare_values_in_brackets(false))
}

impl Line<'_> {
    fn part(&self, range: Range<usize>) -> Span {
        let start = self.span.start as usize;
        Span::new(self.span.file, start + range.start..start + range.end)
    }

    /// The characters outside straight quotes and comments.
    fn unquoted(&self) -> impl Iterator<Item = (usize, char)> {
        let (mut closers, mut escaped, mut last) = ("", false, ' ');
        let visible = self.text.char_indices().filter(move |(_, c)| {
            let was_open = !closers.is_empty();
            match c {
                _ if std::mem::take(&mut escaped) => {}
                '\\' if closers == "\"" => escaped = true,
                _ if closers.contains(*c) => closers = "",
                '"' if !was_open => closers = "\"",
                '\'' if !was_open && !last.is_alphanumeric() => closers = "'",
                _ => {}
            }
            last = *c;
            !was_open && closers.is_empty()
        });
        visible.take_while(|(_, c)| *c != '#')
    }

    fn trimmed(&self, range: Range<usize>) -> Range<usize> {
        let text = &self.text[range.clone()];
        let start = range.end - text.trim_start().len();
        start..start + text.trim().len()
    }

    fn equals_sign(&self) -> Option<usize> {
        self.unquoted().find(|(_, c)| *c == '=').map(|(at, _)| at)
    }

    fn no_break_space(&self) -> Option<Diagnostic> {
        let outside = self.unquoted().take_while(|(_, c)| !"“„‘".contains(*c));
        let spaces = outside.filter(|(_, c)| matches!(c, '\u{a0}' | '\u{202f}' | '\u{2007}'));
        let edit = |(at, c): (usize, char)| Edit { span: self.part(at..at + c.len_utf8()), text: " ".into() };
        let edits: Vec<Edit> = spaces.map(edit).collect();
        let help = "It comes with text copied from a web page. Type an ordinary space in its place.";
        let fault = TOML_SYNTAX.at(edits.first()?.span, "this is a no-break space, outside any quotes", help);
        Some(with_fix(fault, "Use ordinary spaces", edits, true))
    }

    fn curly_quotes(&self) -> Option<Diagnostic> {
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
                is_certain &= has_paired_quotes(value);
                let text = format!("\"{}\"", value.replace("\\\"", "\"").replace('"', "\\\""));
                edits.push(Edit { span: self.part(open..at), text });
            }
        }
        let help = "Word processors curl quotes. Around a value, type straight ones: \"like this\".";
        let fault = TOML_SYNTAX.at(edits.first()?.span, "this value is in curly quotes", help);
        Some(with_fix(fault, "Use straight quotes", edits, is_certain))
    }

    /// The quote that ends the value which starts at `inner`. Quotes within the value are part of it.
    fn closing_quote(&self, inner: usize, opener: char) -> Option<(usize, char)> {
        let rest = &self.text[inner..];
        let is_straight_end = |(at, c): &(usize, char)| *c == '"' && !rest[..*at].ends_with('\\');
        let in_brackets = self.text[..inner].contains(['[', '{']) || !self.text[..inner].contains('=');
        let ends_value = |(at, c): &(usize, char)| {
            let after = rest[at + c.len_utf8()..].trim_start();
            let closers = if opener == '‘' { "’'" } else { "”“\"" };
            closers.contains(*c)
                && (after.is_empty()
                    || after.starts_with('#')
                    || (in_brackets && after.starts_with([',', ']', '}', '='])))
        };
        let straight = rest.char_indices().find(is_straight_end).filter(|_| opener == '"');
        straight.or_else(|| rest.char_indices().find(ends_value)).map(|(at, c)| (inner + at, c))
    }

    fn broken_header(&self) -> Option<Diagnostic> {
        let range = self.trimmed(0..self.text.find('#').unwrap_or(self.text.len()));
        let name = self.text[range.clone()].strip_prefix('[')?.trim_matches(['[', ']', ' ']);
        let is_name = !name.is_empty() && name.chars().all(|c| c.is_ascii_alphabetic() || "._ ".contains(c));
        let mended = is_name.then(|| format!("[[{}]]", name.to_lowercase().replace(' ', "_")));
        let help = did_you_mean(
            mended.as_deref(),
            "An entry starts with its kind in double brackets, alone on a line.",
        );
        Some(TOML_SYNTAX.at(self.part(range), "this header is not well formed", help).guess(mended))
    }

    fn no_equals_sign(&self) -> Option<Diagnostic> {
        let range = self.trimmed(0..self.text.len());
        let key_len =
            self.text[range.clone()].find(|c: char| !c.is_ascii_alphanumeric() && !"_.-".contains(c));
        let colon = key_len.map(|len| range.start + len).filter(|at| self.text[*at..].starts_with(':'));
        if let Some(colon) = colon.filter(|at| *at > range.start) {
            let key = &self.text[range.start..colon];
            let span = self.part(colon..colon + 1);
            let fault = TOML_SYNTAX.at(
                span,
                format!("{} is followed by a colon", quoted(key)),
                "A key and its value are joined by `=`.",
            );
            return Some(fault.guess(Some(" =")));
        }
        let help = "Write `key = value`. A note to yourself starts with #, and text that runs over several \
                    lines goes between \"\"\" and \"\"\".";
        self.equals_sign().is_none().then(|| TOML_SYNTAX.at(self.part(range), "this line has no `=`", help))
    }

    fn bare_roll(&self) -> Option<Diagnostic> {
        let key = self.trimmed(0..self.equals_sign()?);
        if DeTable::parse(&format!("{} = 1", &self.text[key.clone()])).is_ok() {
            return None;
        }
        let last = self.trimmed(self.text[..key.end].rfind('.').map_or(key.start, |dot| dot + 1)..key.end);
        let (typed, span) = (&self.text[last.clone()], self.part(last));
        if Roll::parse(typed) == Err(Problem::Unreadable) {
            let help = match self.text[key.clone()].starts_with("rows") {
                true => "A row takes one number or one range, as in rows.1-2.",
                false => "A key is one word, such as `courage_per_level`.",
            };
            return Some(TOML_SYNTAX.at(
                self.part(key.clone()),
                format!("{} is not a key", quoted(&self.text[key])),
                help,
            ));
        }
        let help =
            format!("A roll with more than digits and a plain hyphen goes in quotes: rows.\"{typed}\".");
        Some(
            TOML_SYNTAX
                .at(span, format!("the roll {} needs quotes", quoted(typed)), help)
                .fix(span, format!("\"{typed}\"")),
        )
    }

    /// A comma, a semicolon or a `// note` after a value that is whole without it.
    fn stray_ending(&self) -> Option<Diagnostic> {
        let start = self.equals_sign()? + 1;
        let ends_line =
            |at: usize| self.text[at + 1..].split('#').next().is_some_and(|rest| rest.trim().is_empty());
        let is_stray = |(at, c): &(usize, char)| {
            *at > start && ((",;".contains(*c) && ends_line(*at)) || self.text[*at..].starts_with("//"))
        };
        let (at, mark) = self.unquoted().find(is_stray)?;
        let value = self.text[start..at].trim();
        if !is_toml_value(value) && !is_dice_or_range(value) {
            return None;
        }
        let (span, message, help, mended) = match mark {
            '/' => (
                self.part(at..at + 2),
                "`//` does not start a note".into(),
                "A note to yourself starts with #.",
                "#",
            ),
            _ => (
                self.part(at..at + 1),
                format!("there is a stray `{mark}` after the value"),
                "Remove it: a line ends with its value.",
                "",
            ),
        };
        Some(TOML_SYNTAX.at(span, message, help).fix(span, mended))
    }

    fn bare_value(&self) -> Option<Diagnostic> {
        let start = self.equals_sign()? + 1;
        let end = self.text[start..].find('#').map_or(self.text.len(), |at| start + at);
        let range = self.trimmed(start..end);
        let (typed, span) = (&self.text[range.clone()], self.part(range));
        if typed.is_empty() {
            let help = "Write a value after the `=`, or remove the line.";
            return Some(TOML_SYNTAX.at(self.part(self.trimmed(0..start)), "this key has no value", help));
        }
        if typed.starts_with(['"', '\'', '[', '{']) || is_toml_value(typed) {
            return None;
        }
        // After words, a `#` may be part of them.
        let certain = is_dice_or_range(typed) || (end == self.text.len() && is_plain_words(typed));
        let mended = in_quotes(typed);
        let fault = needs_quotes(span, typed);
        Some(if certain { fault.fix(span, mended) } else { fault.guess(Some(mended)) })
    }

    /// `[G, B]`, and `{ dread = 1d10 }`.
    fn bare_values_in_brackets(&self, in_list: bool) -> Option<Diagnostic> {
        // Each with the place after it. In a list, a line starts and ends as if at a comma.
        let signs = self.unquoted().filter(|(_, c)| "=[]{},".contains(*c)).map(|(at, c)| (at + 1, c));
        let end = Some((self.text.len() + 1, ',')).filter(|_| in_list && !self.text.contains('#'));
        let stops: Vec<(usize, char)> =
            in_list.then_some((0, ',')).into_iter().chain(signs).chain(end).collect();
        let between = stops.windows(2).filter(|pair| "=[,".contains(pair[0].1) && ",]}".contains(pair[1].1));
        let values = between.map(|pair| self.trimmed(pair[0].0..pair[1].0 - 1));
        let is_bare = |range: &Range<usize>| {
            let typed = &self.text[range.clone()];
            !typed.is_empty()
                && !typed.starts_with('\'')
                && !typed.contains(['"', '\\'])
                && !is_toml_value(typed)
        };
        let bare: Vec<Range<usize>> = values.filter(is_bare).collect();
        let first = bare.first()?.clone();
        let edit = |range: &Range<usize>| Edit {
            span: self.part(range.clone()),
            text: in_quotes(&self.text[range.clone()]),
        };
        // In a sentence, a comma may not be the end of the value.
        let is_certain =
            |typed: &str| is_dice_or_range(typed) || (!typed.contains(' ') && is_plain_words(typed));
        let safe = bare.iter().all(|range| is_certain(&self.text[range.clone()]));
        let fault = needs_quotes(self.part(first.clone()), &self.text[first]);
        Some(with_fix(fault, "Add the quotes", bare.iter().map(edit).collect(), safe))
    }
}

fn with_fix(mut fault: Diagnostic, title: &str, edits: Vec<Edit>, safe: bool) -> Diagnostic {
    fault.fixes.push(Fix { title: title.into(), safe, edits });
    fault
}

/// In `“a” or “b”`, the outer quotes are part of the text, and not around it.
fn has_paired_quotes(text: &str) -> bool {
    let step = |open: usize, c: char| match c {
        '“' | '„' => Some(open + 1),
        '”' => open.checked_sub(1),
        _ => Some(open),
    };
    text.chars().try_fold(0, step) == Some(0)
}

/// Text with no sign of being half of a quoted value or of a list.
fn is_plain_words(text: &str) -> bool {
    !text.contains(['"', '\\', '='])
        && !text.starts_with(['“', '„', '”', '‘', '’', '«', '`'])
        && !text.ends_with([',', '\''])
        && text.matches('[').count() == text.matches(']').count()
        && has_paired_quotes(text)
}

fn is_toml_value(text: &str) -> bool {
    DeTable::parse(&format!("v = {text}")).is_ok()
}

fn is_dice_or_range(text: &str) -> bool {
    Dice::parse(text) != Err(Problem::Unreadable) || Roll::parse(text) != Err(Problem::Unreadable)
}

fn in_quotes(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

fn needs_quotes(span: Span, typed: &str) -> Diagnostic {
    let what = match () {
        () if parse_number(typed).is_ok() => "a number written this way needs",
        () if Roll::parse(typed) != Err(Problem::Unreadable) => "a range needs",
        () if is_dice_or_range(typed) => "dice need",
        () => "text needs",
    };
    let help = format!("Only whole numbers stand without quotes. Write {}.", quoted(&in_quotes(typed)));
    TOML_SYNTAX.at(span, format!("{what} quotes"), help)
}

pub fn unclosed(text: &str, opener: Span) -> Diagnostic {
    let typed = &text[opener.range()];
    let closer = match typed {
        "[" => "]",
        "{" => "}",
        quotes => quotes,
    };
    let help = format!(
        "Add the closing {closer} before the next key or header, and check that each quote has its partner."
    );
    TOML_SYNTAX.at(opener, format!("this {typed} is never closed"), help)
}

/// The parser's own complaint, in an author's words. `item_end` ends what precedes it, comments aside.
pub fn reworded(error: &str, text: &str, span: Span, item_end: usize) -> Diagnostic {
    let before = text[..span.start as usize].trim_end();
    let (message, help) = match () {
        () if error.contains("escape") || error.contains("unicode") => {
            ("a backslash starts an escape, and this is not one", "For a backslash itself, type two: \\\\.")
        }
        () if text[span.start as usize..].starts_with(|c: char| c.is_control() && !"\r\n\t".contains(c)) => (
            "there is an invisible control character here",
            "It comes with text copied from a PDF. Delete it.",
        ),
        () if error.contains("duplicate") => ("this key is given twice", "Keep one of the two."),
        () if error.contains("comma") && error.contains("missing") => {
            let fault = TOML_SYNTAX.at(
                span,
                "a comma is missing before this",
                "Put a comma after each item of a list.",
            );
            let comma = Edit { span: Span::new(span.file, item_end..item_end), text: ",".into() };
            return with_fix(fault, "Add the comma", vec![comma], false);
        }
        () if error.contains("comma") => {
            let fault = TOML_SYNTAX.at(span, "there is one comma too many here", "Remove it.");
            return fault.guess(Some("").filter(|_| &text[span.range()] == ","));
        }
        () if error.contains("basic string") || error.contains("literal string") => {
            let help =
                "End it with a quote on the same line. Text of several lines goes between \"\"\" and \"\"\".";
            let fault = TOML_SYNTAX.at(span, NO_CLOSING_QUOTE, help);
            if !first_line(&text[before.len()..]).trim().is_empty() {
                return fault;
            }
            let quote = if error.contains("basic") { "\"" } else { "'" };
            let edit = Edit { span: Span::new(span.file, before.len()..before.len()), text: quote.into() };
            return with_fix(fault, "Add the closing quote", vec![edit], false);
        }
        () if before.ends_with(['"', '\'']) || text[span.range()].contains('"') => (
            "the text has ended at a quote, but the line goes on",
            "For a quote inside text, type \\\" or a curly quote. Several values go in brackets: [\"a\", \"b\"].",
        ),
        () => (
            "this part of the line cannot be read",
            "Write `key = value`, where the value is a whole number, \"text in quotes\", or a [list].",
        ),
    };
    TOML_SYNTAX.at(span, message, help)
}
