//! A list such as `Folk, Solo/Group, Fast`: an adversary's type, sizes, numbers and descriptors.

use crate::author::import::draft::values::{descriptor, parts, set};
use crate::author::import::draft::{Draft, DraftEntry};
use crate::base::words;
use crate::compile::parse::keys::{Need, ValueType, WordList};
use crate::compile::parse::kinds::shape_of;
use crate::game::prose::is_trait_name;
use crate::game::value::id::Kind;

/// Which key a word of `Folk, Solo/Group, Fast` belongs to, if it is one of the game's.
fn profile_key(word: &str) -> Option<&'static str> {
    // "Any" alone could be a size or a number.
    if word.eq_ignore_ascii_case("any") {
        return None;
    }
    let mut keys = shape_of(Kind::Adversary)
        .keys
        .iter()
        .filter(|key| key.need == Need::Optional);
    let key = keys.find(|key| match key.value {
        ValueType::Keyword(choices) => (choices.find)(word).is_some(),
        ValueType::Word(WordList::Descriptors) => descriptor(word).is_some(),
        _ => false,
    });
    key.map(|key| key.name)
}

fn profile_words(text: &str) -> Vec<String> {
    let text = pattern!(r"(?i-u)\b(?:size|number|descriptors?|type):").replace_all(text, ",");
    let mut words = Vec::new();
    for part in parts(&text) {
        if part.split(' ').all(|word| profile_key(word).is_some()) {
            words.extend(part.split(' ').map(String::from));
        } else {
            words.push(part.into());
        }
    }
    words
}

/// Whether this is a list of sizes, numbers and descriptors, of which some may be the author's own.
pub fn is_profile(text: &str) -> bool {
    let is_term = |word: &String| is_trait_name(word) && word.split(' ').count() <= 3;
    let words = profile_words(text);
    words.iter().all(is_term) && words.iter().any(|word| profile_key(word).is_some())
}

pub fn set_profile(entry: &mut DraftEntry, text: &str, line: usize, draft: &mut Draft) {
    let words = profile_words(text);
    let keys: Vec<_> = words
        .iter()
        .map(|word| profile_key(word).unwrap_or("descriptors"))
        .collect();
    for key in entry.record.shape.keys {
        let own = words
            .iter()
            .zip(&keys)
            .filter(|(_, name)| **name == key.name);
        let text = words::joined(own.map(|(word, _)| word), ", ");
        if !text.is_empty() {
            set(entry, key, &text, line, draft);
        }
    }
}
