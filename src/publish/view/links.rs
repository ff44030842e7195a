//! Where links, traits and Conditions lead within the book.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use rayon::prelude::*;

use super::adversary::worded_stat_line;
use super::anchors::{anchor, trait_anchor};
use super::numbers::{self, Ranks};
use crate::base::words::shortened;
use crate::game::model::Entry;
use crate::game::model::book::Book;
use crate::game::prose::rich::{Node, Rich};
use crate::game::value::id::{Id, Kind, slug};
use crate::game::value::level_tag::LevelTag;
use crate::publish::labels::Labels;

/// What an English message calls a pack.
pub fn pack_title(pack: &str, book: &Book) -> String {
    Labels::english().pack_title(pack, book).into()
}

#[derive(Clone, Debug)]
pub struct LinkTarget {
    pub anchor: String,
    /// Plain text to show on hover.
    pub tip: String,
}

/// Something of another pack that the book mentions. Only its name and numbers are printed.
#[derive(Clone, Debug)]
pub struct Outsider {
    pub anchor: String,
    pub name: String,
    /// For a trait, which has none, its summary if the author asked for those.
    pub numbers: String,
}

/// The targets of all the text that is printed.
#[derive(Clone)]
pub struct Links<'a> {
    pub(super) book: &'a Book,
    pub(super) labels: &'a Labels,
    entries: HashMap<String, LinkTarget>,
    /// By slug.
    traits: HashMap<String, LinkTarget>,
    /// The entries of other packs, each with the level tags that bring it.
    foreign_entries: BTreeMap<Id, Ranks>,
    /// By pack.
    foreign_traits: Vec<(String, Outsider)>,
    /// Of any level tag.
    pub highest_level: i32,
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
            foreign_entries: BTreeMap::new(),
            foreign_traits: Vec::new(),
            highest_level: 0,
        };
        links.add(texts);
        links
    }

    pub(super) fn add<'t>(&mut self, texts: impl ParallelIterator<Item = &'t Rich>) {
        let book = self.book;
        for mention in texts
            .flat_map_iter(|text| mentions(text, book))
            .collect::<Vec<_>>()
        {
            match mention {
                Mentioned::Entry(entry) => self.add_entry(entry),
                Mentioned::Part(entry, id) => self.add_part(entry, id),
                Mentioned::Trait(name) => self.add_trait(name),
                Mentioned::Tag(tag) => self.add_tag(tag),
            }
        }
    }

    /// The entries of other packs that are mentioned.
    pub fn outsiders(&self) -> impl Iterator<Item = &Id> {
        self.foreign_entries.keys()
    }

    /// All that is mentioned of other packs, by kind and pack.
    pub(super) fn listed_outsiders(&self) -> BTreeMap<(Kind, String), Vec<Outsider>> {
        let mut groups: BTreeMap<_, Vec<Outsider>> = BTreeMap::new();
        for (id, ranks) in &self.foreign_entries {
            let Some(entry) = self.book.get(id.as_str()) else {
                continue;
            };
            let group = groups.entry((entry.kind(), id.pack().into()));
            group.or_default().push(Outsider {
                anchor: anchor(id, self.book),
                name: entry.name().into(),
                numbers: numbers::of(entry, Some(ranks), self.book, self.labels),
            });
        }
        for (pack, outsider) in &self.foreign_traits {
            let group = groups.entry((Kind::TraitTable, pack.clone()));
            group.or_default().push(outsider.clone());
        }
        for group in groups.values_mut() {
            group.sort_by(|a, b| a.anchor.cmp(&b.anchor));
        }
        groups
    }

    pub(super) fn tips_mut(&mut self) -> impl Iterator<Item = &mut String> {
        let targets = self.entries.values_mut().chain(self.traits.values_mut());
        targets.map(|target| &mut target.tip)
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
        let description = entry.head().description.as_ref();
        let tip = match entry.as_adversary() {
            _ if !book.is_own(id) => self.foreign_tip(entry),
            Some(adversary) => worded_stat_line(adversary, labels),
            None => String::new(),
        };
        let tip = match description {
            Some(description) if tip.is_empty() => self::tip(description),
            _ => tip,
        };
        if !book.is_own(id) {
            self.foreign_entries.entry(id.clone()).or_default();
        }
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

    fn foreign_tip(&self, entry: Entry<'_>) -> String {
        let (book, labels) = (self.book, self.labels);
        let pack = labels.pack_title(entry.id().pack(), book);
        let source = labels.things_from(labels.kind(entry.kind()), pack);
        match numbers::of(entry, None, book, labels).as_str() {
            "" => source,
            numbers => format!("{source}: {numbers}"),
        }
    }

    /// A tag mentions its adversary, whether or not the name before it is a link.
    fn add_tag(&mut self, tag: &LevelTag) {
        self.highest_level = self.highest_level.max(tag.level);
        let id = tag.whom.as_ref().and_then(|whom| whom.adversary.as_ref());
        let Some(entry) = id.and_then(|id| self.book.get(id.as_str())) else {
            return;
        };
        self.add_entry(entry);
        if let Some(ranks) = self.foreign_entries.get_mut(entry.id()) {
            ranks.insert((tag.level, tag.class));
        }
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
        let is_summarised = book.assets.srd_text && id.is_srd();
        let outsider = Outsider {
            anchor: anchor.clone(),
            name: format!("[{}]", name.to_lowercase()),
            numbers: match is_summarised {
                true => row.text.to_plain(),
                false => String::new(),
            },
        };
        self.foreign_traits.push((id.pack().into(), outsider));
        let pack = labels.pack_title(id.pack(), book);
        let tip = labels.things_from(labels.magnificent_trait(), pack);
        self.traits.insert(key, LinkTarget { anchor, tip });
    }
}

enum Mentioned<'a> {
    Entry(Entry<'a>),
    /// With the part's id.
    Part(Entry<'a>, &'a str),
    Trait(&'a str),
    Tag(&'a LevelTag),
}

fn mentions<'a>(text: &'a Rich, book: &'a Book) -> Vec<Mentioned<'a>> {
    let mut found = Vec::new();
    text.visit(&mut |node| match node {
        Node::Entry { target, .. } if target.contains('#') => {
            found.extend(book.get(target).map(|entry| Mentioned::Part(entry, target)));
        }
        Node::Entry { target, .. } => found.extend(book.get(target).map(Mentioned::Entry)),
        Node::Trait(name) => found.push(Mentioned::Trait(name)),
        Node::LevelTag(tag) => found.push(Mentioned::Tag(tag)),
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
