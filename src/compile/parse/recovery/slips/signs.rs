//! Slips in the signs around a value: brackets, `=`, spaces and line endings.

use super::line::{Line, is_dice_or_range};
use crate::base::diagnostic::reading::TOML_SYNTAX;
use crate::base::diagnostic::spelling::did_you_mean;
use crate::base::diagnostic::{Diagnostic, Edit};
use crate::base::quoting;
use crate::base::words::quoted;
use crate::compile::parse::recovery::complaints::{is_toml, is_toml_value};
use crate::compile::parse::recovery::grammar::Grammar;
use crate::compile::parse::recovery::headers::Header;
use crate::game::value::Problem;
use crate::game::value::range::Roll;

impl Line<'_> {
    pub fn no_break_space(&self) -> Option<Diagnostic> {
        let outside = self.unquoted().take_while(|(_, c)| !"“„‘".contains(*c));
        let spaces = outside.filter(|(_, c)| matches!(c, '\u{a0}' | '\u{202f}' | '\u{2007}'));
        let edit = |(at, c): (usize, char)| Edit {
            span: self.part(at..at + c.len_utf8()),
            text: " ".into(),
        };
        let edits: Vec<Edit> = spaces.map(edit).collect();

        let message = "this is a no-break space, outside any quotes";
        let help =
            "It comes with text copied from a web page. Type an ordinary space in its place.";
        let fault = TOML_SYNTAX.at(edits.first()?.span, message, help);
        Some(fault.with_fix("Use ordinary spaces", edits, true))
    }

    pub fn broken_header(&self, grammar: Grammar) -> Option<Diagnostic> {
        let header = Header::in_line(self.text)?;
        let mended = header.mended(grammar);
        if mended.as_deref() == Some(&self.text[header.range.clone()]) {
            return None;
        }

        let is_section = grammar == Grammar::Manifest
            || mended
                .as_ref()
                .is_some_and(|mended| !mended.starts_with("[["));
        let advice = if is_section {
            "A section starts with its name in single brackets, alone on a line."
        } else {
            "An entry starts with its kind in double brackets, alone on a line."
        };
        let help = did_you_mean(mended.as_deref(), advice);
        let fault = TOML_SYNTAX.at(
            self.part(header.range),
            "this header is not well formed",
            help,
        );
        Some(fault.guess(mended))
    }

    pub fn no_equals_sign(&self) -> Option<Diagnostic> {
        let range = self.trimmed(0..self.text.len());
        let typed = &self.text[range.clone()];
        let after_key =
            typed.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "_.-".contains(c));
        let key = &typed[..typed.len() - after_key.len()];
        if !key.is_empty() && after_key.starts_with(':') {
            let colon = range.start + key.len();
            let message = format!("{} is followed by a colon", quoted(key));
            let help = "A key and its value are joined by `=`.";
            let fault = TOML_SYNTAX.at(self.part(colon..colon + 1), message, help);
            return Some(fault.guess(Some(" =")));
        }
        if self.equals_sign().is_some() || typed.starts_with(['[', '#']) {
            return None;
        }

        let help = "Write `key = value`. A note to yourself starts with #, and text that runs over \
                    several lines goes between \"\"\" and \"\"\".";
        Some(TOML_SYNTAX.at(self.part(range), "this line has no `=`", help))
    }

    pub fn bare_roll(&self) -> Option<Diagnostic> {
        let key = self.trimmed(0..self.equals_sign()?);
        let whole = &self.text[key.clone()];
        if is_toml(&format!("{whole} = 1")) {
            return None;
        }

        let last_start = key.start + whole.rfind('.').map_or(0, |dot| dot + 1);
        let last = self.trimmed(last_start..key.end);
        let (typed, span) = (&self.text[last.clone()], self.part(last));
        if whole.starts_with("legend.") && typed.chars().count() == 1 {
            let mended = quoting::string(typed);
            let message = format!("the sign {} needs quotes", quoted(typed));
            let help = format!("Write legend.{mended}.");
            return Some(TOML_SYNTAX.at(span, message, help).fix(span, mended));
        }
        if Roll::parse(typed) == Err(Problem::Unreadable) {
            let help = if whole.starts_with("rows") {
                "A row takes one number or one range, as in rows.1-2."
            } else {
                "A key is one word, such as `courage_per_level`."
            };
            let message = format!("{} is not a key", quoted(whole));
            return Some(TOML_SYNTAX.at(self.part(key), message, help));
        }

        let mended = quoting::string(typed);
        let message = format!("the roll {} needs quotes", quoted(typed));
        let help = format!(
            "A roll with more than digits and a plain hyphen goes in quotes: rows.{mended}."
        );
        Some(TOML_SYNTAX.at(span, message, help).fix(span, mended))
    }

    /// A comma, a semicolon or a `// note` after a value that is whole without it.
    pub fn stray_ending(&self) -> Option<Diagnostic> {
        let start = self.equals_sign()? + 1;
        let ends_line = |at: usize| {
            let rest = self.text[at + 1..].trim_start();
            rest.is_empty() || rest.starts_with('#')
        };
        let is_stray = |&(at, c): &(usize, char)| {
            at > start && ((",;".contains(c) && ends_line(at)) || self.text[at..].starts_with("//"))
        };
        let (at, mark) = self.unquoted().find(is_stray)?;
        let value = self.text[start..at].trim();
        if !is_toml_value(value) && !is_dice_or_range(value) {
            return None;
        }

        if mark == '/' {
            let span = self.part(at..at + 2);
            let help = "A note to yourself starts with #.";
            let fault = TOML_SYNTAX.at(span, "`//` does not start a note", help);
            return Some(fault.fix(span, "#"));
        }
        let span = self.part(at..at + 1);
        let message = format!("there is a stray `{mark}` after the value");
        let fault = TOML_SYNTAX.at(span, message, "Remove it: a line ends with its value.");
        Some(fault.fix(span, ""))
    }
}
