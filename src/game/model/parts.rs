//! The keyed parts of entries.

/// A part of an entry that a link can name, such as an area.
#[derive(Clone, Copy, Debug)]
pub struct Part<'a> {
    /// What follows the `#` of its id.
    pub slug: &'a str,
    pub key: &'a str,
    /// May be empty.
    pub name: &'a str,
    pub gm_only: bool,
}

impl Part<'_> {
    /// What a link to it prints.
    pub fn label(&self) -> String {
        with_key(self.name, self.key)
    }
}

/// "Loft (3)". Words that already give the key stay as they are.
pub fn with_key(words: &str, key: &str) -> String {
    if words.is_empty() || words == key {
        key.into()
    } else if words.ends_with(&format!("({key})")) {
        words.into()
    } else {
        format!("{words} ({key})")
    }
}
