//! What a piece of text looks like, and how it is kept from turning into Markdown.

use crate::base::limits;
use crate::base::words::{capitalized, joined};
use crate::game::model::adversary::Gate;
use crate::game::prose::one_line;

/// Words that a title leaves in lower case, and that no sentence ends on.
const MINOR: &[&str] = &[
    "a", "an", "and", "as", "at", "but", "by", "for", "from", "in", "into", "of", "on", "or",
    "the", "to", "with",
];

pub fn starts_small(text: &str) -> bool {
    text.starts_with(char::is_lowercase)
}

pub fn ends_sentence(text: &str) -> bool {
    let last = text
        .chars()
        .rev()
        .take(8)
        .find(|c| !")\"”’'*_".contains(*c));
    last.is_some_and(|c| ".!?:…。".contains(c))
}

/// Whether more must follow, as after a comma or "of".
pub fn dangles(text: &str) -> bool {
    text.ends_with([',', ';', '(', '/'])
        || MINOR
            .iter()
            .filter_map(|word| text.strip_suffix(word))
            .any(|rest| rest.is_empty() || rest.ends_with(' '))
}

/// A few words that are no sentence, in any letter case.
pub fn could_be_name(text: &str) -> bool {
    text.len() <= limits::NAME_CHARS
        && text.split(' ').count() <= 8
        && text.contains(char::is_alphabetic)
        && !text.ends_with(['.', ':', ',', ';'])
        && text.matches(')').count() <= text.matches('(').count()
}

/// A name with Each Main Word in Capitals.
pub fn is_title(text: &str) -> bool {
    could_be_name(text)
        && text
            .trim_start_matches(['"', '“', '\'', '‘'])
            .starts_with(|c: char| c.is_alphabetic() && !c.is_lowercase())
        && !dangles(text)
        && text
            .split(' ')
            .all(|word| !starts_small(word) || MINOR.contains(&word))
}

/// `Mud Crown (B, C)`, perhaps with a full stop.
pub fn is_gated_title(text: &str) -> bool {
    let (name, gates) = Gate::split_from(text);
    !gates.is_empty() && could_be_name(name) && !starts_small(name) && !name.contains(". ")
}

/// A heading's capitals are its typography, not its spelling.
pub fn name_from(typed: &str) -> String {
    let name = one_line(typed);
    if name.contains(char::is_lowercase) {
        return name;
    }
    let word = |(at, typed): (usize, &str)| match typed.to_lowercase() {
        _ if typed.chars().all(|c| "IVX".contains(c)) => typed.into(),
        word if at > 0 && MINOR.contains(&word.as_str()) => word,
        word => {
            let (opener, word) = word.split_at(word.find(char::is_alphanumeric).unwrap_or(0));
            format!("{opener}{}", joined(word.split('-').map(capitalized), "-"))
        }
    };
    joined(name.split(' ').enumerate().map(word), " ")
}

/// One paragraph as prose. `[traits]`, `[[links]]` and level tags stay as they are.
pub fn escaped(paragraph: &str, is_markdown: bool) -> String {
    let mut text = paragraph.to_owned();
    if !is_markdown {
        text = pattern!(r"[\\`*_]|&#?[0-9A-Za-z]+;|<[A-Za-z0-9]")
            .replace_all(&text, r"\$0")
            .into_owned();
        text = pattern!(r"\]\(([0-9]*[^0-9)])")
            .replace_all(&text, r"]\($1")
            .into_owned();
    }
    // A trait's effect is read as a paragraph of its own.
    let block = pattern!(r"^(?:\[[^\[\]]*\]:? ?)?(?:[0-9]+([.)])(?: |$)|([#>~]|[-+](?:[- ]|$)))");
    if let Some(marker) = block
        .captures(&text)
        .and_then(|found| found.get(1).or(found.get(2)))
    {
        text.insert(marker.start(), '\\');
    }
    text
}
