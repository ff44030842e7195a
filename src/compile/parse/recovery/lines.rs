//! What one line looks like, judged without a parser.

use crate::game::value::id::slug;

pub fn first_line(text: &str) -> &str {
    text.lines().next().unwrap_or_default()
}

fn is_key_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '_' | '-')
}

pub fn is_header(line: &str) -> bool {
    let line = line.split('#').next().unwrap_or_default().trim();
    let Some(name) = line
        .strip_prefix('[')
        .and_then(|rest| rest.strip_suffix(']'))
    else {
        return false;
    };
    let name = name.trim_matches(['[', ']']);
    name.starts_with(|c: char| c.is_ascii_lowercase())
        && name.chars().all(|c| is_key_char(c) || c == '.')
}

pub fn is_assignment(line: &str) -> bool {
    let line = line.trim_start();
    let is_key = |key: &str| {
        key.chars()
            .all(|c| c.is_alphanumeric() || "_-.\"+–".contains(c))
    };
    line.starts_with(is_key_char)
        && line
            .split_once('=')
            .is_some_and(|(key, _)| is_key(key.trim_end()))
}

/// The word that starts a statement, as it is typed.
pub fn first_word(statement: &str) -> &str {
    let text = statement.trim_start().trim_start_matches(['"', '“']);
    &text[..text.find(|c| !is_key_char(c)).unwrap_or(text.len())]
}

/// The slugs of the names and ids in text that cannot be read as TOML.
pub fn names_in(text: &str) -> impl Iterator<Item = String> {
    let is_naming = |line: &&str| {
        ["name", "id"]
            .iter()
            .any(|key| key.eq_ignore_ascii_case(first_word(line)))
    };
    text.lines()
        .filter(is_naming)
        .filter_map(|line| line.split_once(['=', ':']))
        .map(|(_, name)| slug(name.split('#').next().unwrap_or(name)))
}
