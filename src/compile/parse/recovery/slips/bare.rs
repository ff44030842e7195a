//! Values that lack their quotes.

use std::ops::Range;

use super::line::{Line, is_dice_or_range};
use super::reword::NO_CLOSING_QUOTE;
use crate::base::diagnostic::reading::TOML_SYNTAX;
use crate::base::diagnostic::{Diagnostic, Edit};
use crate::base::quoting;
use crate::base::source::Span;
use crate::base::words::quoted;
use crate::compile::parse::recovery::complaints::is_toml_value;
use crate::compile::parse::recovery::grammar;
use crate::compile::parse::recovery::statements::curled::has_paired_quotes;
use crate::game::value::range::Roll;
use crate::game::value::{Problem, parse_number};

impl Line<'_> {
    pub fn bare_value(&self) -> Option<Diagnostic> {
        let start = self.equals_sign()? + 1;
        let end = self.text[start..]
            .find('#')
            .map_or(self.text.len(), |at| start + at);
        let range = self.trimmed(start..end);
        let (typed, span) = (&self.text[range.clone()], self.part(range));
        let (whole, note) = (
            self.trimmed(start..self.text.len()),
            self.text[end..].trim_end(),
        );
        let is_spaced_note =
            note.is_empty() || note[1..].starts_with([' ', '\t', '#']) || note == "#";
        if typed.is_empty() && is_spaced_note {
            let help = "Write a value after the `=`, or remove the line.";
            return Some(TOML_SYNTAX.at(
                self.part(self.trimmed(0..start)),
                "this key has no value",
                help,
            ));
        }
        let is_list = typed.starts_with('[')
            && (typed.contains('"') || !takes_prose(&self.text[..start - 1]));
        if is_list || typed.starts_with(['"', '\'', '{']) || is_toml_value(typed) {
            return None;
        }
        if let Some(words) = unclosed_curly_text(&self.text[whole.clone()]) {
            let help = "Type a straight quote at each end: \"like this\". Text of several lines \
                        goes between \"\"\" and \"\"\".";
            return Some(
                TOML_SYNTAX
                    .at(self.part(whole), NO_CLOSING_QUOTE, help)
                    .guess(Some(quoting::string(words))),
            );
        }
        // After words, a `#` may be part of them.
        let is_keyword_and_note = is_spaced_note && !typed.contains(' ');
        if !note.is_empty() && !is_dice_or_range(typed) && !is_keyword_and_note {
            return Some(self.bare_text_with_hash(whole, span, typed));
        }
        let certain = is_dice_or_range(typed) || (note.is_empty() && is_plain_words(typed));
        let mended = quoting::string(typed);
        let fault = needs_quotes(span, typed);
        Some(if certain {
            fault.fix(span, mended)
        } else {
            fault.guess(Some(mended))
        })
    }

    fn bare_text_with_hash(
        &self,
        whole: Range<usize>,
        before_hash: Span,
        typed: &str,
    ) -> Diagnostic {
        let mended = quoting::string(&self.text[whole.clone()]);
        let help = format!(
            "Write {}. Outside quotes, # starts a comment: if that is meant, close the quotes \
             before it.",
            quoted(&mended)
        );
        let fault = TOML_SYNTAX
            .at(self.part(whole), "text needs quotes", help)
            .guess(Some(mended));
        if typed.is_empty() {
            return fault;
        }
        let edit = Edit {
            span: before_hash,
            text: quoting::string(typed),
        };
        fault.with_fix("Close the quotes before the comment", vec![edit], false)
    }

    /// `[G, B]`, and `{ dread = 1d10 }`.
    pub fn bare_values_in_brackets(&self, in_list: bool) -> Option<Diagnostic> {
        // Each with the place after it. In a list, a line starts and ends as if at a comma.
        let signs = self
            .unquoted()
            .filter(|(_, c)| "=[]{},".contains(*c))
            .map(|(at, c)| (at + 1, c));
        let mut stops: Vec<(usize, char)> = signs.collect();
        if in_list {
            stops.insert(0, (0, ','));
            if !self.text.contains('#') {
                stops.push((self.text.len() + 1, ','));
            }
        }
        let between = stops
            .windows(2)
            .filter(|pair| "=[,".contains(pair[0].1) && ",]}".contains(pair[1].1));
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
            text: quoting::string(&self.text[range.clone()]),
        };
        // No key takes a list of lists, so such brackets are those of a trait or a link.
        let is_nested = stops
            .windows(2)
            .any(|pair| pair[1].1 == '[' && "[,".contains(pair[0].1));
        let is_in_prose = |(after, sign): &(usize, char)| {
            *sign == ']'
                && self.text[*after..]
                    .trim_start()
                    .starts_with(|c: char| !",]}#".contains(c))
        };
        if is_nested || stops.iter().any(is_in_prose) {
            let help =
                "Put quotes around the whole text, with its brackets: \"[barbed] It hurts.\"";
            return Some(TOML_SYNTAX.at(self.part(first), "text needs quotes", help));
        }
        // In a sentence, a comma may not be the end of the value.
        let is_certain = |typed: &str| {
            is_dice_or_range(typed) || (!typed.contains(' ') && is_plain_words(typed))
        };
        let safe = bare
            .iter()
            .all(|range| is_certain(&self.text[range.clone()]));
        let fault = needs_quotes(self.part(first.clone()), &self.text[first]);
        Some(fault.with_fix("Add the quotes", bare.iter().map(edit).collect(), safe))
    }
}

/// The words of a value that opens with a curly quote, and has no other.
pub fn unclosed_curly_text(value: &str) -> Option<&str> {
    let words = value.strip_prefix(['“', '„'])?;
    (!words.contains(['“', '”', '"'])).then_some(words)
}

/// Prose may start with a `[trait]` or a `[[link]]`, where any other value would be a list.
fn takes_prose(key: &str) -> bool {
    let last = key.rsplit('.').next().unwrap_or(key);
    let last = last.trim().trim_matches('"');
    grammar::takes_prose(last) || Roll::parse(last).is_ok()
}

/// Text with no sign of being half of a quoted value or of a list.
fn is_plain_words(text: &str) -> bool {
    !text.contains(['"', '\\', '='])
        && !text.starts_with(['“', '„', '”', '‘', '’', '«', '`'])
        && !text.ends_with([',', '\''])
        && text.matches('[').count() == text.matches(']').count()
        && has_paired_quotes(text)
}

fn needs_quotes(span: Span, typed: &str) -> Diagnostic {
    let what = if parse_number(typed).is_ok() {
        "a number written this way needs"
    } else if Roll::parse(typed) != Err(Problem::Unreadable) {
        "a range needs"
    } else if is_dice_or_range(typed) {
        "dice need"
    } else {
        "text needs"
    };
    let help = format!(
        "Only whole numbers stand without quotes. Write {}.",
        quoted(&quoting::string(typed))
    );
    TOML_SYNTAX.at(span, format!("{what} quotes"), help)
}
