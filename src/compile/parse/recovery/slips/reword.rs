//! The faults that are no known slip, in an author's words.

use crate::base::diagnostic::reading::TOML_SYNTAX;
use crate::base::diagnostic::{Diagnostic, Edit};
use crate::base::quoting;
use crate::base::source::Span;
use crate::compile::parse::recovery::complaints::Cause;
use crate::compile::parse::recovery::lines::first_line;

pub const NO_CLOSING_QUOTE: &str = "this text has no closing quote";

/// The parser's own complaint. `item_end` ends what precedes it, comments aside.
pub fn reworded(cause: Cause, text: &str, span: Span, item_end: usize) -> Diagnostic {
    let (before, rest) = text.split_at(span.start as usize);
    let before = before.trim_end();
    let fault = |message: &str, help: &str| TOML_SYNTAX.at(span, message, help);
    let insertion = |at: usize, sign: char| {
        let span = Span::new(span.file, at..at);
        vec![Edit {
            span,
            text: sign.into(),
        }]
    };

    match cause {
        Cause::Escape => fault(
            "a backslash starts an escape, and this is not one",
            "For a backslash itself, type two: \\\\.",
        ),
        _ if rest.starts_with(|c: char| c.is_control() && !"\r\n\t".contains(c)) => fault(
            "there is an invisible control character here",
            "It comes with text copied from a PDF. Delete it.",
        ),
        Cause::Duplicate => fault("this key is given twice", "Keep one of the two."),
        Cause::MissingComma => {
            let help = "Put a comma after each item of a list.";
            let fault = fault("a comma is missing before this", help);
            fault.with_fix("Add the comma", insertion(item_end, ','), false)
        }
        Cause::ExtraComma => {
            let fault = fault("there is one comma too many here", "Remove it.");
            fault.guess((&text[span.range()] == ",").then_some(""))
        }
        Cause::UnclosedText(quote) => {
            let help = "End it with a quote on the same line. Text of several lines goes between \
                        \"\"\" and \"\"\".";
            let fault = fault(NO_CLOSING_QUOTE, help);
            if !first_line(&text[before.len()..]).trim().is_empty() {
                return fault;
            }
            fault.with_fix(
                "Add the closing quote",
                insertion(before.len(), quote),
                false,
            )
        }
        _ if let Some(sign) = sign_as_key(rest) => fault(
            "a sign needs quotes to stand before `=`",
            &format!(
                "Write {} = …. Only letters and digits do without.",
                quoting::key(sign)
            ),
        ),
        _ if before.ends_with(['"', '\'']) || text[span.range()].contains('"') => fault(
            "the text has ended at a quote, but the line goes on",
            "For a quote inside text, type \\\" or a curly quote. Several values go in brackets: \
             [\"a\", \"b\"].",
        ),
        _ => fault(
            "this part of the line cannot be read",
            "Write `key = value`, where the value is a whole number, \"text in quotes\", or a \
             [list].",
        ),
    }
}

/// As in a map's legend: `~ = "water"`.
fn sign_as_key(rest: &str) -> Option<&str> {
    let is_sign = |c: char| !c.is_alphanumeric() && !c.is_whitespace() && !"\"'=".contains(c);
    let (first, after) = rest.split_at(rest.ceil_char_boundary(1));
    (first.starts_with(is_sign) && after.trim_start_matches(' ').starts_with('=')).then_some(first)
}

pub fn unclosed(text: &str, opener: Span) -> Diagnostic {
    let typed = &text[opener.range()];
    let closer = match typed {
        "[" => "]",
        "{" => "}",
        "'''" => typed,
        _ => "\"\"\"",
    };
    let help = format!(
        "Add the closing {closer} before the next key or header, and check that each quote has \
         its partner."
    );
    TOML_SYNTAX.at(opener, format!("this {typed} is never closed"), help)
}
