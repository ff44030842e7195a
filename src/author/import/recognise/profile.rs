//! A list such as `Folk, Solo/Group, Fast`: an adversary's type, sizes, numbers and descriptors.

use crate::author::import::draft::values::{descriptor, parts, set};
use crate::author::import::draft::{Draft, Entry};
use crate::base::words;
use crate::game::model::adversary::{AdversaryType, Number, Size};
use crate::game::value::keyword::Keyword;

/// Which key a word of `Folk, Solo/Group, Fast` belongs to, if it is one of the game's.
fn profile_key(word: &str) -> Option<&'static str> {
    let known = [
        ("type", <AdversaryType as Keyword>::parse(word).is_some()),
        (
            "size",
            <Size as Keyword>::parse(word).is_some() || word.eq_ignore_ascii_case("any size"),
        ),
        (
            "number",
            <Number as Keyword>::parse(word).is_some() || word.eq_ignore_ascii_case("any number"),
        ),
        ("descriptors", descriptor(word).is_some()),
    ];
    known
        .into_iter()
        .find(|(_, fits)| *fits)
        .map(|(key, _)| key)
}

fn profile_words(text: &str) -> Vec<String> {
    let text = pattern!(r"(?i-u)\b(?:size|number|descriptors?|type):").replace_all(text, ",");
    let words = parts(&text).flat_map(|part| {
        match part.split(' ').all(|word| profile_key(word).is_some()) {
            true => part.split(' ').collect(),
            false => vec![part],
        }
    });
    words.map(String::from).collect()
}

/// Whether this is a list of sizes, numbers and descriptors, of which some may be the author's own.
pub fn is_profile(text: &str) -> bool {
    let is_term =
        |word: &String| crate::game::prose::is_trait_name(word) && word.split(' ').count() <= 3;
    let words = profile_words(text);
    words.iter().all(is_term) && words.iter().any(|word| profile_key(word).is_some())
}

pub fn set_profile(entry: &mut Entry, text: &str, line: usize, draft: &mut Draft) {
    let words = profile_words(text);
    for key in ["type", "size", "number", "descriptors"] {
        let own = words
            .iter()
            .filter(|word| profile_key(word).unwrap_or("descriptors") == key);
        match words::joined(own, ", ") {
            text if text.is_empty() => {}
            text => set(entry, key, &text, line, draft),
        }
    }
}
