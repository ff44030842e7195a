//! Where links, traits and Conditions lead within the book.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use rayon::prelude::*;

use super::adversary::worded_stat_line;
use super::anchors::{anchor, trait_anchor};
use crate::base::words::shortened;
use crate::game::model::Entry;
use crate::game::model::book::Book;
use crate::game::prose::rich::{Node, Rich};
use crate::game::value::id::{Id, Kind, slug};
use crate::publish::labels::Labels;

/// What an English message calls a pack.
pub fn pack_title(pack: &str, book: &Book) -> String {
    Labels::english().pack_title(pack, book).into()
}

#[derive(Debug)]
pub struct LinkTarget {
    pub anchor: String,
    /// Plain text to show on hover.
    pub tip: String,
}

/// Something of another pack that the book mentions. Only its name and numbers are printed.
#[derive(Debug)]
pub struct Outsider {
    pub anchor: String,
    pub name: String,
    pub numbers: String,
}

/// The targets of all the text that is printed.
pub struct Links<'a> {
    book: &'a Book,
    labels: &'a Labels,
    entries: HashMap<String, LinkTarget>,
    /// By slug.
    traits: HashMap<String, LinkTarget>,
    /// By kind and pack, then by anchor.
    pub outsiders: BTreeMap<(Kind, String), BTreeMap<String, Outsider>>,
}

impl<'a> Links<'a> {
    pub fn new<'t>(
        book: &'a Book,
        labels: &'a Labels,
        texts: impl ParallelIterator<Item = &'t Rich>,
    ) -> Links<'a> {
        let mut links = Links {
            book,
            labels,
            entries: HashMap::new(),
            traits: HashMap::new(),
            outsiders: BTreeMap::new(),
        };
        for mention in texts
            .flat_map_iter(|text| mentions(text, book))
            .collect::<Vec<_>>()
        {
            match mention {
                Mentioned::Entry(entry) => links.add_entry(entry),
                Mentioned::Part(entry, id) => links.add_part(entry, id),
                Mentioned::Trait(name) => links.add_trait(name),
            }
        }
        links
    }

    pub fn entry(&self, id: &str) -> Option<&LinkTarget> {
        self.entries.get(id)
    }

    pub fn r#trait(&self, name: &str) -> Option<&LinkTarget> {
        self.traits.get(&slug(name))
    }

    /// The Conditions that `text` names in capitals.
    pub fn conditions(&self, text: &str) -> impl Iterator<Item = (Range<usize>, &LinkTarget)> {
        let found = conditions_in(text, self.book).into_iter();
        found.filter_map(|(range, entry)| Some((range, self.entry(entry.id().as_str())?)))
    }

    fn add_entry(&mut self, entry: Entry<'_>) {
        let (id, book, labels) = (entry.id(), self.book, self.labels);
        if self.entries.contains_key(id.as_str()) {
            return;
        }

        let anchor = anchor(id, book);
        let numbers = entry
            .as_adversary()
            .map(|adversary| worded_stat_line(adversary, labels));
        let numbers = numbers.unwrap_or_default();
        let tip = if !book.is_own(id) {
            let pack = labels.pack_title(id.pack(), book);
            let mut tip = labels.things_from(labels.kind(entry.kind()), pack);
            if !numbers.is_empty() {
                tip.extend([": ", &numbers]);
            }
            let outsider = Outsider {
                anchor: anchor.clone(),
                name: entry.name().into(),
                numbers,
            };
            self.add_outsider(entry.kind(), id, outsider);
            tip
        } else if numbers.is_empty() {
            entry
                .head()
                .description
                .as_ref()
                .map(tip)
                .unwrap_or_default()
        } else {
            numbers
        };
        self.entries
            .insert(id.to_string(), LinkTarget { anchor, tip });
    }

    /// Another pack's parts are not in this book, so a link to one leads to its entry's name.
    fn add_part(&mut self, entry: Entry<'_>, id: &str) {
        self.add_entry(entry);
        let anchor = match self.book.part(id) {
            Some(part) if self.book.is_own(entry.id()) => {
                anchor(&entry.id().with_part(part.slug), self.book)
            }
            _ => anchor(entry.id(), self.book),
        };
        let tip = entry.name().into();
        self.entries.insert(id.into(), LinkTarget { anchor, tip });
    }

    fn add_trait(&mut self, name: &str) {
        let (key, book, labels) = (slug(name), self.book, self.labels);
        if self.traits.contains_key(&key) {
            return;
        }
        let Some((table, row)) = book.find_trait(name) else {
            return;
        };

        let mut id = &table.head.id;
        if book.is_own(id) {
            let target = LinkTarget {
                anchor: trait_anchor(id, name, book),
                tip: tip(&row.text),
            };
            self.traits.insert(key, target);
            return;
        }

        // A dependency may only have borrowed it.
        if row.from_srd
            && let Some(srd) = &book.base_packs.srd
            && let Some((original, _)) = srd.trait_rows(&key).next()
        {
            id = &original.head.id;
        }
        let anchor = format!("{}--trait--{key}", id.pack());
        let outsider = Outsider {
            anchor: anchor.clone(),
            name: format!("[{}]", name.to_lowercase()),
            numbers: String::new(),
        };
        self.add_outsider(Kind::TraitTable, id, outsider);
        let pack = labels.pack_title(id.pack(), book);
        let tip = labels.things_from(labels.magnificent_trait(), pack);
        self.traits.insert(key, LinkTarget { anchor, tip });
    }

    fn add_outsider(&mut self, kind: Kind, id: &Id, outsider: Outsider) {
        self.outsiders
            .entry((kind, id.pack().into()))
            .or_default()
            .insert(outsider.anchor.clone(), outsider);
    }
}

enum Mentioned<'a> {
    Entry(Entry<'a>),
    /// With the part's id.
    Part(Entry<'a>, &'a str),
    Trait(&'a str),
}

fn mentions<'a>(text: &'a Rich, book: &'a Book) -> Vec<Mentioned<'a>> {
    let mut found = Vec::new();
    text.visit(&mut |node| match node {
        Node::Entry { target, .. } if target.contains('#') => {
            found.extend(book.get(target).map(|entry| Mentioned::Part(entry, target)));
        }
        Node::Entry { target, .. } => found.extend(book.get(target).map(Mentioned::Entry)),
        Node::Trait(name) => found.push(Mentioned::Trait(name)),
        Node::Text(text) => found.extend(
            conditions_in(text, book)
                .into_iter()
                .map(|(_, entry)| Mentioned::Entry(entry)),
        ),
        _ => {}
    });
    found
}

fn tip(text: &Rich) -> String {
    shortened(&text.to_plain(), 400)
}

pub fn conditions_in<'b>(text: &str, book: &'b Book) -> Vec<(Range<usize>, Entry<'b>)> {
    const MOST_WORDS: usize = 4;
    let mut found = Vec::new();
    // Most text has no two capitals in a row, which a fold shows far faster than a search.
    let pairs = text.as_bytes().iter().zip(text.as_bytes().iter().skip(1));
    if !pairs.fold(false, |found, (a, b)| {
        found | (may_be_capital(a) & may_be_capital(b))
    }) {
        return found;
    }
    let words = words_in_capitals(text);
    for mut run in
        words.chunk_by(|a, b| matches!(&text[a.end..b.start], " " | "\n" | "-" | "'" | "’"))
    {
        while let Some(first) = run.first() {
            let named = |len: usize| {
                Some((
                    len,
                    book.find_condition(&text[first.start..run[len - 1].end])?,
                ))
            };
            let longest = (1..=run.len().min(MOST_WORDS)).rev().find_map(named);
            if let Some((len, entry)) = longest {
                found.push((first.start..run[len - 1].end, entry));
            }
            run = &run[longest.map_or(1, |(len, _)| len)..];
        }
    }
    found
}

fn may_be_capital(byte: &u8) -> bool {
    byte.is_ascii_uppercase() | !byte.is_ascii()
}

fn words_in_capitals(text: &str) -> Vec<Range<usize>> {
    let (mut words, mut at) = (Vec::new(), 0);
    while let Some(skipped) = text.as_bytes()[at..].iter().position(may_be_capital) {
        let (before, rest) = text.split_at(at + skipped);
        let after = rest.trim_start_matches(char::is_uppercase);
        let word = before.len()..text.len() - after.len();
        at = text.ceil_char_boundary(word.end.max(word.start + 1));
        if !word.is_empty()
            && !before.ends_with(char::is_alphanumeric)
            && !after.starts_with(char::is_alphanumeric)
        {
            words.push(word);
        }
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_words_are_in_capitals() {
        let text = "A ÉLAN—PRONE’s McDUFF, STUNNEd 2D D6 éON (ON-FIRE)";
        let words: Vec<&str> = words_in_capitals(text)
            .into_iter()
            .map(|word| &text[word])
            .collect();
        assert_eq!(words, ["A", "ÉLAN", "PRONE", "ON", "FIRE"]);
    }
}
