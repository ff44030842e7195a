//! What other programs keep about a file at its top.

use std::ops::Range;

/// The length of all the front matter that starts `text`.
pub fn len(text: &str) -> usize {
    let Some(first) = block_len(text, &["---", "+++", "```metadata"]) else {
        return 0;
    };
    // Homebrewery's files go on with their style.
    let is_brew = text.trim_start().starts_with("```");
    let style = block_len(&text[first..], &["```css"]).filter(|_| is_brew);
    first + style.unwrap_or(0)
}

fn block_len(text: &str, openers: &[&str]) -> Option<usize> {
    let (opener, inside) = text.trim_start().split_once('\n')?;
    if !openers.contains(&opener.trim_end()) {
        return None;
    }
    let closer = &opener[..3];
    let is_closer = |line: &str| line.trim_end() == closer || (closer, line) == ("---", "...\n");

    // A chapter may also start with a rule, and have another further down.
    let is_filled = |line: &&str| !line.trim().is_empty() && !line.starts_with('#');
    let first = inside.lines().find(is_filled)?;
    let is_empty = is_closer(inside.trim_start().lines().next()?);
    let starts_at_once = !inside.starts_with('\n') || first.starts_with(char::is_lowercase);
    if closer != "```" && !is_empty && !(is_setting(first) && starts_at_once) {
        return None;
    }

    let mut len = text.len() - inside.len();
    let mut starts_paragraph = false;
    for line in inside.split_inclusive('\n') {
        len += line.len();
        if is_closer(line) {
            return Some(len);
        }
        if closer == "---" && starts_paragraph && is_prose(line) {
            return None;
        }
        starts_paragraph = line.trim().is_empty();
    }
    None
}

/// YAML indents what goes on from the line above.
fn is_prose(line: &str) -> bool {
    line.starts_with(char::is_alphabetic) && !line.contains(':')
}

/// Where `matter` says that its chapter is the GM's.
pub(super) fn secrecy(matter: &str) -> Option<Range<usize>> {
    let mut start = 0;
    for line in matter.split_inclusive('\n') {
        let setting = line.to_lowercase().replace(['_', '-', ' ', '"', '\''], "");
        if let Some(("gmonly" | "secret", "true" | "yes")) = setting.trim().split_once([':', '=']) {
            return Some(start..start + line.trim_end().len());
        }
        start += line.len();
    }
    None
}

/// `tags: [fen]` or `title = "Fen"`.
fn is_setting(line: &str) -> bool {
    let is_in_key = |c: char| c.is_alphanumeric() || " _-.\"'".contains(c);
    line.split_once([':', '='])
        .is_some_and(|(key, _)| key.split_whitespace().count() <= 3 && key.chars().all(is_in_key))
}
