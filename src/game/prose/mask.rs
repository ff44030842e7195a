//! Hides from the Markdown parser what it would take for its own: `[[links]]`, `[traits]`, sums
//! and HTML.
//!
//! Each hidden byte becomes [`MASK`], so offsets stay the same and the byte can be looked up again.

use std::borrow::Cow;

use super::definitions::Definitions;
use crate::base::limits;

/// Tidied text has no control characters, so this one is free.
pub const MASK: u8 = 1;
/// For a space in a path, where the parser allows no other control character.
pub const MASKED_SPACE: u8 = 0x7f;

/// The length of the `[[link]]` that starts `text`, if one does.
pub fn wiki_link_len(text: &[u8]) -> Option<usize> {
    let inner = text.strip_prefix(b"[[")?;
    let end = inner
        .iter()
        .take(8 * limits::NAME_CHARS)
        .position(|byte| matches!(byte, b'[' | b']' | b'`'))?;
    let has_blank_line = inner[..end].windows(2).any(|pair| pair == b"\n\n");
    (inner[end..].starts_with(b"]]") && !inner[..end].trim_ascii().is_empty() && !has_blank_line)
        .then_some(end + 4)
}

pub struct Masked<'a> {
    pub text: Cow<'a, str>,
    pub has_footnotes: bool,
}

pub fn masked(text: &str) -> Masked<'_> {
    let source = text.as_bytes();
    if !source.iter().fold(false, |found, byte| {
        found | matches!(byte, b'[' | b']' | b'<' | b'*')
    }) {
        return Masked {
            text: text.into(),
            has_footnotes: false,
        };
    }
    let pairs = source.iter().zip(&source[1..]);
    let may_define = pairs.fold(false, |found, pair| {
        found | ((*pair.0 == b']') & (*pair.1 == b':'))
    });
    let definitions = may_define.then(|| Definitions::find(text));
    let mut defined_links = definitions.iter().flat_map(|it| &it.links).peekable();

    let mut bytes = source.to_vec();
    let mut open_brackets = Vec::new();
    let mut at = 0;
    let is_special = |byte: &u8| matches!(byte, b'\\' | b'[' | b']' | b'<' | b'*');
    while let Some(plain) = source
        .get(at..)
        .and_then(|rest| rest.iter().position(is_special))
    {
        at += plain;
        let byte = source[at];
        let rest = &source[at + 1..];
        if let Some(line) = defined_links.next_if(|line| line.start <= at) {
            at = at.max(line.end);
            continue;
        }
        match byte {
            b'\\' => at += 1,
            b'[' => match wiki_link_len(&source[at..]) {
                Some(len) => {
                    for byte in &mut bytes[at..at + len] {
                        if byte.is_ascii_punctuation() {
                            *byte = MASK;
                        }
                    }
                    at += len - 1;
                }
                None => {
                    open_brackets.push(at);
                    bytes[at] = MASK;
                }
            },
            b']' => match open_brackets.pop() {
                Some(open) if starts_link_target(rest) => {
                    bytes[open] = b'[';
                    if source[..open].ends_with(b"!")
                        && let Some(path) = image_path(rest)
                    {
                        for byte in &mut bytes[at + 2..][..path.len()] {
                            if *byte == b' ' {
                                *byte = MASKED_SPACE;
                            }
                        }
                    }
                }
                Some(open)
                    if let Some(definitions) = &definitions
                        && let Some(len) = reference_len(&text[open..], at - open, definitions) =>
                {
                    bytes[open] = b'[';
                    at = open + len - 1;
                }
                _ => bytes[at] = MASK,
            },
            b'<' if !starts_autolink(rest) && !source[..at].ends_with(b"](") => bytes[at] = MASK,
            b'*' if is_times_sign(&source[..at], rest) => bytes[at] = MASK,
            _ => {}
        }
        at += 1;
    }
    let text = String::from_utf8(bytes).expect("only ASCII bytes were replaced, by ASCII");
    Masked {
        text: text.into(),
        has_footnotes: definitions.as_ref().is_some_and(Definitions::has_footnotes),
    }
}

/// The length of the `[words][label]`, `[label][]`, `[label]` or `[^note]` that starts `text`, if
/// its label is defined. `close` is the place of the first closing bracket.
fn reference_len(text: &str, close: usize, definitions: &Definitions) -> Option<usize> {
    let is_defined = definitions.has(&text[1..close]);
    let label = text[close + 1..].strip_prefix('[').and_then(|rest| {
        let mut near = rest.bytes().take(limits::NAME_CHARS);
        Some(&rest[..near.position(|byte| byte == b']')?])
    });
    match label {
        Some("") if is_defined => Some(close + 3),
        Some(label) if !label.starts_with('^') && definitions.has(label) => {
            Some(close + label.len() + 3)
        }
        _ => is_defined.then_some(close + 1),
    }
}

/// Also hides the sign or number that starts a single line, which Markdown would take for a list's.
pub fn masked_value(text: &str) -> Masked<'_> {
    let (mut masked, line) = (masked(text), text.trim());
    let after_number = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_marker = match after_number.as_bytes() {
        [b'.' | b')', b' ', ..] | [b'.' | b')'] => after_number.len() < line.len(),
        [b'-' | b'+', b' ', digit, ..] => digit.is_ascii_digit(),
        _ => false,
    };
    if is_marker && !line.contains('\n') {
        let at = text.trim_end().len() - after_number.len();
        masked
            .text
            .to_mut()
            .replace_range(at..=at, char::from(MASK).encode_utf8(&mut [0]));
    }
    masked
}

/// As in `1d6*10` and `2*d4`, of which two in a paragraph would make emphasis.
fn is_times_sign(before: &[u8], after: &[u8]) -> bool {
    before.last().is_some_and(u8::is_ascii_digit)
        && after
            .strip_prefix(b"d")
            .unwrap_or(after)
            .first()
            .is_some_and(u8::is_ascii_digit)
}

/// The path in `(My Map.png)`, whose spaces Markdown would not allow.
fn image_path(target: &[u8]) -> Option<&[u8]> {
    let end = target
        .iter()
        .take(limits::NAME_CHARS)
        .position(|byte| matches!(byte, b')' | b'"' | b'<' | b'\n'))?;
    let path = target[1..end].trim_ascii_end();
    (matches!(target[end], b')' | b'"') && is_picture(path) && !path.starts_with(b" "))
        .then_some(path)
}

pub fn is_picture(path: &[u8]) -> bool {
    let extension = path.rsplit(|byte| *byte == b'.').next().unwrap_or_default();
    let is_it = |known: &&str| extension.eq_ignore_ascii_case(known.as_bytes());
    extension.len() < path.len()
        && ["png", "jpg", "jpeg", "gif", "webp", "svg"]
            .iter()
            .any(is_it)
}

/// `[trusty](1)` is a trait and its Item Slots.
fn starts_link_target(text: &[u8]) -> bool {
    text.strip_prefix(b"(").is_some_and(|target| {
        let digits = target
            .iter()
            .take_while(|byte| byte.is_ascii_digit())
            .count();
        !target[digits..].starts_with(b")")
    })
}

fn starts_autolink(text: &[u8]) -> bool {
    let address = text
        .iter()
        .take(2000)
        .position(|byte| matches!(byte, b'>' | b'<' | b' ' | b'\n'));
    address.is_some_and(|end| {
        let address = &text[..end];
        let is_email = address.contains(&b'@') && !address.contains(&b'=');
        text[end] == b'>'
            && (address.starts_with(b"http://") || address.starts_with(b"https://") || is_email)
    })
}
