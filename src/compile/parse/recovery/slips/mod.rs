//! Explains lines that are not TOML, and mends the slips that have one right answer.

mod bare;
mod curly;
mod line;
mod reword;
mod signs;

use super::grammar::Grammar;
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
pub use bare::unclosed_curly_text;
pub use curly::curled_text;
use line::Line;
pub use reword::{reworded, unclosed};

/// `in_list` is for a line below the first of its statement.
pub fn recognize(text: &str, span: Span, in_list: bool, grammar: Grammar) -> Option<Diagnostic> {
    const LONGEST: usize = 10_000;
    if text.len() > LONGEST {
        return None;
    }

    let line = Line { text, span };
    let anywhere = line.no_break_space().or_else(|| line.curly_quotes());
    if in_list {
        return anywhere.or_else(|| line.bare_values_in_brackets(true));
    }
    anywhere
        .or_else(|| line.broken_header(grammar))
        .or_else(|| line.no_equals_sign())
        .or_else(|| line.bare_roll())
        .or_else(|| line.stray_ending())
        .or_else(|| line.bare_value())
        .or_else(|| line.bare_values_in_brackets(false))
}
