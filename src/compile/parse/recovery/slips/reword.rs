//! The faults that are no known slip, in an author's words.

use super::{NO_CLOSING_QUOTE, with_fix};
use crate::base::diagnostic::reading::TOML_SYNTAX;
use crate::base::diagnostic::{Diagnostic, Edit};
use crate::base::source::Span;
use crate::compile::parse::recovery::statements::first_line;

pub fn unclosed(text: &str, opener: Span) -> Diagnostic {
    let typed = &text[opener.range()];
    let closer = match typed {
        "[" => "]",
        "{" => "}",
        "'''" => typed,
        _ => "\"\"\"",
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
        () if error.contains("escape") || error.contains("unicode") => (
            "a backslash starts an escape, and this is not one",
            "For a backslash itself, type two: \\\\.",
        ),
        () if text[span.start as usize..]
            .starts_with(|c: char| c.is_control() && !"\r\n\t".contains(c)) =>
        {
            (
                "there is an invisible control character here",
                "It comes with text copied from a PDF. Delete it.",
            )
        }
        () if error.contains("duplicate") => ("this key is given twice", "Keep one of the two."),
        () if error.contains("comma") && error.contains("missing") => {
            let fault = TOML_SYNTAX.at(
                span,
                "a comma is missing before this",
                "Put a comma after each item of a list.",
            );
            let comma = Edit {
                span: Span::new(span.file, item_end..item_end),
                text: ",".into(),
            };
            return with_fix(fault, "Add the comma", vec![comma], false);
        }
        () if error.contains("comma") => {
            let fault = TOML_SYNTAX.at(span, "there is one comma too many here", "Remove it.");
            return fault.guess(Some("").filter(|_| &text[span.range()] == ","));
        }
        () if error.contains("basic string") || error.contains("literal string") => {
            let help = "End it with a quote on the same line. Text of several lines goes between \"\"\" and \"\"\".";
            let fault = TOML_SYNTAX.at(span, NO_CLOSING_QUOTE, help);
            if !first_line(&text[before.len()..]).trim().is_empty() {
                return fault;
            }
            let quote = if error.contains("basic") { "\"" } else { "'" };
            let edit = Edit {
                span: Span::new(span.file, before.len()..before.len()),
                text: quote.into(),
            };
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
