//! Which links are followed by the page that they lead to, as in "(p. 12)".
//!
//! In each section it is the first link to a thing on another spread. Only the room for the digits
//! is set; `finish` writes them, so a page that moves does not have every link to it set again.

use std::collections::{HashMap, HashSet};

use typst_layout::PagedDocument;

use super::finish::page_of;
use super::survey::Survey;

/// A link that may have a page reference. Its number is its place in the book's list.
pub struct Link {
    pub section: usize,
    pub anchor: String,
}

pub enum References {
    Never,
    /// Before any page is set: where each anchor is likely to be.
    Guessed(HashMap<String, usize>),
    /// How many digits each has, by its link's number.
    Chosen(HashMap<usize, u32>),
}

/// Gathers a book's links as its text is written out.
#[derive(Default)]
pub struct Gathered {
    pub links: Vec<Link>,
    /// The digits of those that have a reference.
    pub digits: HashMap<usize, u32>,
    pub section: usize,
    sections: usize,
    seen: HashSet<(usize, String)>,
}

impl Gathered {
    pub fn start_section(&mut self) {
        self.sections += 1;
        self.section = self.sections;
    }

    /// Returns the link's number, and its reference's digits if it has one.
    pub fn add(&mut self, anchor: &str, references: &References) -> (usize, Option<u32>) {
        let (number, section) = (self.links.len(), self.section);
        let digits = match references {
            References::Never => None,
            References::Chosen(chosen) => chosen.get(&number).copied(),
            References::Guessed(pages) => {
                let is_first = self.seen.insert((section, anchor.into()));
                is_first.then(|| pages.get(anchor).copied().map_or(2, digits_of))
            }
        };
        let anchor = anchor.into();
        self.links.push(Link { section, anchor });
        self.digits.extend(digits.map(|digits| (number, digits)));
        (number, digits)
    }

    /// The references that these pages call for. Each change may move others, so with `only_add`
    /// a needless one is left where it is, and the passes come to an end.
    pub fn wanted(
        &self,
        document: &PagedDocument,
        survey: &Survey,
        only_add: bool,
    ) -> HashMap<usize, u32> {
        let mut wanted = HashMap::new();
        let mut served = HashSet::new();
        for (number, link) in self.links.iter().enumerate() {
            let had = self.digits.get(&number).copied();
            // A theme of the first release neither numbers its links nor prints references.
            let Some(page) = survey.links.get(&number) else {
                wanted.extend(had.map(|digits| (number, digits)));
                continue;
            };
            let Some(target) = page_of(&link.anchor, document.introspector()) else {
                continue;
            };
            let kept = had.filter(|_| only_add);
            let is_needed = page / 2 != target / 2 || kept.is_some();
            if is_needed && served.insert((link.section, &link.anchor)) {
                wanted.insert(number, digits_of(target).max(kept.unwrap_or(0)));
            }
        }
        wanted
    }
}

fn digits_of(page: usize) -> u32 {
    page.max(1).ilog10() + 1
}
