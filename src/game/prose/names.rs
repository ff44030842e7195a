//! Names, as prose and keys hold them.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Words of letters, spaces, hyphens and apostrophes.
pub fn is_trait_name(name: &str) -> bool {
    let is_allowed = |c: char| c.is_alphabetic() || is_combining_mark(c) || " \n-'’".contains(c);
    name.starts_with(char::is_alphabetic) && name.chars().all(is_allowed)
}

/// A name as it is printed: single spaces, composed accents.
pub fn one_line(text: &str) -> String {
    if text
        .as_bytes()
        .split(|byte| *byte == b' ')
        .all(|word| !word.is_empty() && word.iter().all(u8::is_ascii_graphic))
    {
        return text.into();
    }
    let mut line = String::with_capacity(text.len());
    for word in text.split_whitespace() {
        line.extend([if line.is_empty() { "" } else { " " }, word]);
    }
    if line.is_ascii() {
        line
    } else {
        line.nfc().collect()
    }
}
