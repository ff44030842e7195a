//! Explains lines that are not TOML, and mends the slips that have one right answer.

mod bare;
mod curly;
mod reword;

use std::ops::Range;

use toml::de::DeTable;

use crate::base::diagnostic::reading::TOML_SYNTAX;
use crate::base::diagnostic::spelling::did_you_mean;
use crate::base::diagnostic::{Diagnostic, Edit, Fix};
use crate::base::source::Span;
use crate::base::words::quoted;
use crate::game::value::Problem;
use crate::game::value::dice::Dice;
use crate::game::value::range::Roll;
pub use curly::curled_text;
pub use reword::{reworded, unclosed};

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
        let edit = |(at, c): (usize, char)| Edit {
            span: self.part(at..at + c.len_utf8()),
            text: " ".into(),
        };
        let edits: Vec<Edit> = spaces.map(edit).collect();
        let help =
            "It comes with text copied from a web page. Type an ordinary space in its place.";
        let fault = TOML_SYNTAX.at(
            edits.first()?.span,
            "this is a no-break space, outside any quotes",
            help,
        );
        Some(with_fix(fault, "Use ordinary spaces", edits, true))
    }

    fn broken_header(&self) -> Option<Diagnostic> {
        let range = self.trimmed(0..self.text.find('#').unwrap_or(self.text.len()));
        let name = self.text[range.clone()]
            .strip_prefix('[')?
            .trim_matches(['[', ']', ' ']);
        let is_name = !name.is_empty()
            && name
                .chars()
                .all(|c| c.is_ascii_alphabetic() || "._ ".contains(c));
        let mended = is_name.then(|| format!("[[{}]]", name.to_lowercase().replace(' ', "_")));
        let help = did_you_mean(
            mended.as_deref(),
            "An entry starts with its kind in double brackets, alone on a line.",
        );
        Some(
            TOML_SYNTAX
                .at(self.part(range), "this header is not well formed", help)
                .guess(mended),
        )
    }

    fn no_equals_sign(&self) -> Option<Diagnostic> {
        let range = self.trimmed(0..self.text.len());
        let key_len = self.text[range.clone()]
            .find(|c: char| !c.is_ascii_alphanumeric() && !"_.-".contains(c));
        let colon = key_len
            .map(|len| range.start + len)
            .filter(|at| self.text[*at..].starts_with(':'));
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
        self.equals_sign()
            .is_none()
            .then(|| TOML_SYNTAX.at(self.part(range), "this line has no `=`", help))
    }

    fn bare_roll(&self) -> Option<Diagnostic> {
        let key = self.trimmed(0..self.equals_sign()?);
        if DeTable::parse(&format!("{} = 1", &self.text[key.clone()])).is_ok() {
            return None;
        }
        let last = self.trimmed(
            self.text[..key.end]
                .rfind('.')
                .map_or(key.start, |dot| dot + 1)..key.end,
        );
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
        let help = format!(
            "A roll with more than digits and a plain hyphen goes in quotes: rows.\"{typed}\"."
        );
        Some(
            TOML_SYNTAX
                .at(
                    span,
                    format!("the roll {} needs quotes", quoted(typed)),
                    help,
                )
                .fix(span, format!("\"{typed}\"")),
        )
    }

    /// A comma, a semicolon or a `// note` after a value that is whole without it.
    fn stray_ending(&self) -> Option<Diagnostic> {
        let start = self.equals_sign()? + 1;
        let ends_line = |at: usize| {
            self.text[at + 1..]
                .split('#')
                .next()
                .is_some_and(|rest| rest.trim().is_empty())
        };
        let is_stray = |(at, c): &(usize, char)| {
            *at > start
                && ((",;".contains(*c) && ends_line(*at)) || self.text[*at..].starts_with("//"))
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
}

fn with_fix(mut fault: Diagnostic, title: &str, edits: Vec<Edit>, safe: bool) -> Diagnostic {
    fault.fixes.push(Fix {
        title: title.into(),
        safe,
        edits,
    });
    fault
}

fn is_toml_value(text: &str) -> bool {
    DeTable::parse(&format!("v = {text}")).is_ok()
}

fn is_dice_or_range(text: &str) -> bool {
    Dice::parse(text) != Err(Problem::Unreadable) || Roll::parse(text) != Err(Problem::Unreadable)
}
