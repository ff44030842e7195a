//! Hides from the Markdown parser what it would take for its own: `[[links]]`, `[traits]` and HTML.
//!
//! Each hidden byte becomes [`MASK`], so offsets stay the same and the byte can be looked up again.

use std::borrow::Cow;

use crate::limits;

/// Tidied text has no control characters, so this one is free.
pub const MASK: u8 = 1;

/// The length of the `[[link]]` that starts `text`, if one does.
pub fn wiki_link_len(text: &[u8]) -> Option<usize> {
    let inner = text.strip_prefix(b"[[")?;
    let end =
        inner.iter().take(8 * limits::NAME_CHARS).position(|byte| matches!(byte, b'[' | b']' | b'`'))?;
    let has_blank_line = inner[..end].windows(2).any(|pair| pair == b"\n\n");
    (inner[end..].starts_with(b"]]") && !inner[..end].trim_ascii().is_empty() && !has_blank_line)
        .then_some(end + 4)
}

pub fn masked(text: &str) -> Cow<'_, str> {
    let source = text.as_bytes();
    if !source.iter().fold(false, |found, byte| found | matches!(byte, b'[' | b']' | b'<')) {
        return text.into();
    }
    let mut bytes = source.to_vec();
    let mut open_brackets = Vec::new();
    let mut at = 0;
    let is_special = |byte: &u8| matches!(byte, b'\\' | b'[' | b']' | b'<');
    while let Some(plain) = source.get(at..).and_then(|rest| rest.iter().position(is_special)) {
        at += plain;
        let byte = source[at];
        let rest = &source[at + 1..];
        match byte {
            b'\\' => at += 1,
            b'[' => match wiki_link_len(&source[at..]) {
                Some(len) => {
                    bytes[at..at + len]
                        .iter_mut()
                        .filter(|b| b.is_ascii_punctuation())
                        .for_each(|b| *b = MASK);
                    at += len - 1;
                }
                None => {
                    open_brackets.push(at);
                    bytes[at] = MASK;
                }
            },
            b']' => match open_brackets.pop() {
                Some(open) if starts_link_target(rest) => bytes[open] = b'[',
                _ => bytes[at] = MASK,
            },
            b'<' if !starts_autolink(rest) && !source[..at].ends_with(b"](") => bytes[at] = MASK,
            _ => {}
        }
        at += 1;
    }
    String::from_utf8(bytes).expect("only ASCII bytes were replaced, by ASCII").into()
}

/// `[trusty](1)` is a trait and its Item Slots.
fn starts_link_target(text: &[u8]) -> bool {
    text.strip_prefix(b"(").is_some_and(|target| {
        let digits = target.iter().take_while(|byte| byte.is_ascii_digit()).count();
        !target[digits..].starts_with(b")")
    })
}

fn starts_autolink(text: &[u8]) -> bool {
    let address = text.iter().take(2000).position(|byte| matches!(byte, b'>' | b'<' | b' ' | b'\n'));
    address.is_some_and(|end| {
        let address = &text[..end];
        let is_email = address.contains(&b'@') && !address.contains(&b'=');
        text[end] == b'>' && (address.starts_with(b"http://") || address.starts_with(b"https://") || is_email)
    })
}
