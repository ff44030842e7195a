//! The text of a TOML string, with where each piece of it stands in the file.

use toml_parser::decoder::{Encoding, StringBuilder};

use crate::base::diagnostic::Diagnostic;
use crate::base::diagnostic::reading::CONTROL_CHARACTER;
use crate::base::source::{At, Span};
use crate::game::prose::origin::{Origin, Rewrite, Traced, common_indent};

/// `raw` is the string as it is typed at `span`, with its quotes.
pub fn traced<'t>(
    decoded: &'t str,
    raw: &str,
    span: Span,
    faults: &mut Vec<Diagnostic>,
) -> Traced<'t> {
    let is_block = raw.starts_with("\"\"\"") || raw.starts_with("'''");
    let start = span.range().start;
    let origin = if is_block || raw.len() != decoded.len() + 2 {
        Origin::new(span.file, start).then(trace_escapes(raw, is_block))
    } else {
        Origin::new(span.file, start + 1)
    };

    let mut indent = 0;
    if is_block {
        // Text that starts right after the quotes has no indent to share with the lines below.
        let skipped = usize::from(!raw[3..].starts_with(['\n', '\r']));
        indent = common_indent(decoded.lines().skip(skipped));
    }
    let text = decoded.into();
    tidied(Traced { text, origin }, indent, faults)
}

/// Tidies text, with a fault for each run of control characters that this drops.
pub fn tidied<'t>(text: Traced<'t>, indent: usize, faults: &mut Vec<Diagnostic>) -> Traced<'t> {
    let mut controls: Vec<At<char>> = Vec::new();
    let text = text.tidied(indent, &mut controls);
    for run in controls.chunk_by(|a, b| a.span.end == b.span.start) {
        let span = Span {
            end: run[run.len() - 1].span.end,
            ..run[0].span
        };
        let message = format!(
            "this text holds the control character U+{:04X}",
            run[0].value as u32
        );
        let help = "Delete it, and check that it did not stand for a letter.";
        faults.push(CONTROL_CHARACTER.at(span, message, help).guess(Some("")));
    }
    text
}

/// Decodes a string again, to learn where each piece of it stands.
fn trace_escapes(raw: &str, is_block: bool) -> Rewrite {
    struct Tracer<'s> {
        raw: &'s str,
        next: usize,
        text: String,
        rewrite: Rewrite,
    }
    impl<'s> StringBuilder<'s> for Tracer<'s> {
        fn clear(&mut self) {}

        fn push_str(&mut self, piece: &'s str) -> bool {
            let start = (piece.as_ptr() as usize).wrapping_sub(self.raw.as_ptr() as usize);
            if start <= self.raw.len() {
                self.next = start + piece.len();
                self.rewrite.push(&mut self.text, piece, start..self.next);
            } else {
                self.rewrite
                    .push(&mut self.text, piece, self.next..self.next);
            }
            true
        }

        fn push_char(&mut self, c: char) -> bool {
            let start = self.next
                + self.raw[self.next..]
                    .bytes()
                    .enumerate()
                    .position(|(at, byte)| {
                        byte == b'\\'
                            && !self.raw[self.next + at + 1..].starts_with(char::is_whitespace)
                    })
                    .unwrap_or(0);
            self.next = start
                + match self.raw.as_bytes().get(start + 1) {
                    Some(b'U') => 10,
                    Some(b'u') => 6,
                    Some(b'x') => 4,
                    _ => 2,
                };
            self.rewrite
                .push(&mut self.text, c.encode_utf8(&mut [0; 4]), start..self.next);
            true
        }
    }
    let encoding = match (raw.starts_with('"'), is_block) {
        (true, true) => Encoding::MlBasicString,
        (true, false) => Encoding::BasicString,
        (false, true) => Encoding::MlLiteralString,
        (false, false) => Encoding::LiteralString,
    };
    let mut tracer = Tracer {
        raw,
        next: 0,
        text: String::new(),
        rewrite: Rewrite::default(),
    };
    let span = toml_parser::Span::new_unchecked(0, raw.len());
    let _ = toml_parser::Raw::new_unchecked(raw, Some(encoding), span)
        .decode_scalar(&mut tracer, &mut ());
    tracer.rewrite
}
