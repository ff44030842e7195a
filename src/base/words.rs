//! Small pieces of English for messages and pages.

use std::fmt::{Display, Write};

pub fn and_list<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    listed(items, more, |others, last| format!("{others} and {last}"))
}

pub fn or_list<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    listed(items, more, |others, last| format!("{others} or {last}"))
}

fn more(count: usize) -> String {
    format!("{count} more")
}

/// A list in any language. A long one ends in a count, so that it stays readable.
pub fn listed<T: Display>(
    items: impl IntoIterator<Item = T>,
    more: impl FnOnce(usize) -> String,
    with_last: impl FnOnce(&str, &str) -> String,
) -> String {
    const MOST: usize = 30;
    let mut items = items.into_iter();
    let first = items.by_ref().take(MOST);
    let mut words: Vec<String> = first.map(|item| item.to_string()).collect();
    match items.count() {
        0 => {}
        rest => words.push(more(rest)),
    }

    match words.split_last() {
        Some((last, [])) => last.clone(),
        Some((last, others)) => with_last(&others.join(", "), last),
        None => String::new(),
    }
}

pub fn joined<T: Display>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    let mut text = String::new();
    for (at, item) in items.into_iter().enumerate() {
        text.push_str(if at == 0 { "" } else { separator });
        let _ = write!(text, "{item}");
    }
    text
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {}", for_count(count, noun))
}

/// The noun alone, in the form that suits the count.
pub fn for_count(count: usize, noun: &str) -> String {
    if count == 1 {
        noun.into()
    } else {
        plural(noun)
    }
}

pub fn plural(noun: &str) -> String {
    match noun.strip_suffix('y') {
        Some(stem) if !stem.ends_with(['a', 'e', 'i', 'o', 'u']) => format!("{stem}ies"),
        _ => format!("{noun}{}", plural_ending(noun)),
    }
}

/// What makes a plural of a noun whose own letters cannot change, as in `[[Witch]]es`.
pub fn plural_ending(noun: &str) -> &'static str {
    let hisses = ["s", "x", "z", "ch", "sh"]
        .iter()
        .any(|end| noun.ends_with(end));
    if hisses { "es" } else { "s" }
}

/// The noun whose [`plural`] this is, or else the word itself.
pub fn singular(word: &str) -> String {
    let nouns = singulars(word).filter(|noun| plural(noun) == word);
    nouns.min_by_key(String::len).unwrap_or_else(|| word.into())
}

/// Each noun that `word` could be a form of, starting with itself.
pub fn singulars(word: &str) -> impl Iterator<Item = String> {
    const ENDINGS: [(&str, &str); 7] = [
        ("", ""),
        ("s", ""),
        ("es", ""),
        ("ies", "y"),
        ("ves", "f"),
        ("ves", "fe"),
        ("men", "man"),
    ];
    ENDINGS
        .iter()
        .filter_map(|(plural, singular)| Some([word.strip_suffix(plural)?, singular].concat()))
}

pub fn with_article(noun: &str) -> String {
    let vowel = noun.starts_with(['a', 'e', 'i', 'o', 'u', 'A', 'E', 'I', 'O', 'U'])
        || noun.starts_with("NPC");
    format!("{} {noun}", if vowel { "an" } else { "a" })
}

pub fn capitalized(text: &str) -> String {
    let mut chars = text.chars();
    chars
        .next()
        .map(|first| first.to_uppercase().chain(chars).collect())
        .unwrap_or_default()
}

pub fn shortened(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// An author's text as a message quotes it: short, and on one line.
pub fn quoted(text: &str) -> String {
    format!("`{}`", printable(&shortened(text, 60)))
}

/// Text that cannot steer a terminal. Each character stays one character.
pub fn printable(text: &str) -> String {
    text.chars()
        .map(|c| match c {
            '\t' | '\n' => ' ',
            '\0'..='\x1f' => char::from_u32(0x2400 + c as u32).unwrap_or('\u{fffd}'),
            '\x7f'..='\u{9f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => '\u{fffd}',
            _ => c,
        })
        .collect()
}

/// A chance, to a tenth of a percent.
pub fn percent(chance: f64) -> String {
    let text = format!("{:.1}", chance * 100.0);
    match text.as_str() {
        "0.0" if chance > 0.0 => "<0.1%".into(),
        "100.0" if chance < 1.0 => ">99.9%".into(),
        _ => format!("{}%", text.trim_end_matches(".0")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_plural_leads_back_to_its_noun() {
        let nouns = ["Turn", "Hex", "Witch", "entry", "day", "Guy"];
        let plurals = ["Turns", "Hexes", "Witches", "entries", "days", "Guys"];
        assert_eq!(nouns.map(plural), plurals);
        assert_eq!(plurals.map(singular), nouns);
    }
}
