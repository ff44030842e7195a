//! Level tags in an author's own language, such as `(N3-S)` for `(L3-G)`.

use std::ops::Range;

use super::id::same_word;
use super::keyword::{AdversaryClass, Keyword};
use super::level_tag::LevelTag;
use super::squeezed;

#[derive(Clone, Debug)]
pub struct TagWords {
    /// Stands for `L`.
    pub level: String,
    /// The word and the letter of each Class, in order.
    pub classes: Vec<(String, String)>,
}

impl TagWords {
    pub fn spelt(&self, tag: &LevelTag) -> String {
        let count = tag.count.as_ref().map(|count| format!("{count}x"));
        let (_, letter) = &self.classes[tag.class as usize];
        let count = count.unwrap_or_default();
        format!("({count}{}{}-{letter})", self.level, tag.level)
    }

    /// Reads what stands between the parentheses, if it is a tag in these words.
    pub fn read(&self, typed: &str) -> Option<LevelTag> {
        let typed = squeezed(typed).to_lowercase();
        // A count's dice may have a dash too, and so may a Class's word.
        let mut dashes = typed.match_indices('-');
        dashes.find_map(|(at, _)| self.read_parts(&typed[..at], &typed[at + 1..]))
    }

    fn read_parts(&self, start: &str, class: &str) -> Option<LevelTag> {
        let lead = start.trim_end_matches(|c: char| c.is_ascii_digit());
        let english = AdversaryClass::parse(class);
        let (count, class) = match lead.strip_suffix(&self.level.to_lowercase()) {
            Some(count) => (count, self.class(class).or(english)?),
            // A tag that is all English keeps its meaning.
            None => (lead.strip_suffix('l')?, english.or(self.class(class))?),
        };
        let level = &start[lead.len()..];
        LevelTag::parse(&format!("{count}L{level}-{}", class.letter()))?.ok()
    }

    /// By its letter, its word, or an initial that means nothing else.
    fn class(&self, typed: &str) -> Option<AdversaryClass> {
        let classes = || AdversaryClass::all().zip(&self.classes);
        let is_typed = |word: &str| same_word(&squeezed(word), typed);
        let named = classes().find(|(_, (word, letter))| is_typed(word) || is_typed(letter));
        if let Some((class, _)) = named {
            return Some(class);
        }

        let has_initial = |word: &str| is_typed(&word[..word.ceil_char_boundary(1)]);
        let mut fitting = classes().filter(|(_, (word, _))| has_initial(word));
        let (class, _) = fitting.next()?;
        fitting.next().is_none().then_some(class)
    }
}

/// The places where a tag could stand, with their parentheses. Code is left out.
pub fn parentheses(text: &str) -> Vec<Range<usize>> {
    const LONGEST: usize = 96;
    let (mut found, mut start, mut is_code) = (Vec::new(), None, false);
    for (at, byte) in text.bytes().enumerate() {
        match byte {
            b'`' => is_code = !is_code,
            b'(' if !is_code => start = Some(at),
            b')' => {
                let near = start.take().filter(|start| at - start <= LONGEST);
                found.extend(near.map(|start| start..at + 1));
            }
            // A stray backtick reaches no further than its paragraph.
            b'\n' if text[at + 1..].starts_with('\n') => is_code = false,
            _ => {}
        }
    }
    found
}
