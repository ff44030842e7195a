//! Finds the parts of entries that names stand for, as in `The Mill#Loft`.

use std::collections::HashMap;
use std::ops::Range;

use super::scope::{Lookup, MOST_MATCHES, Referent, nearest_step};
use crate::base::diagnostic::Diagnostic;
use crate::base::diagnostic::reading::UNKNOWN_REFERENCE;
use crate::base::diagnostic::spelling::{did_you_mean, nearest};
use crate::base::source::Span;
use crate::base::words::{and_list, quoted};
use crate::game::value::id::{Id, name_key};

/// A slip is compared with so many names, so that many slips in a large location stay quick.
pub const MOST_GUESSED: usize = 100;

#[derive(Default)]
pub struct Parts {
    /// Those of one entry stand together.
    all: Vec<Referent>,
    of_entry: HashMap<Id, Range<usize>>,
    /// By the entry, and the `name_key` of a name, key or slug.
    within: HashMap<(Id, String), Vec<usize>>,
    /// The same, for any entry.
    anywhere: HashMap<String, Vec<usize>>,
}

impl Parts {
    pub fn add(&mut self, part: Referent) {
        let (entry, at) = (part.id.entry(), self.all.len());
        self.of_entry.entry(entry.clone()).or_insert(at..at).end = at + 1;

        let names = [Some(&*part.name), part.key.as_deref(), part.id.part()];
        let mut names: Vec<String> = names.into_iter().flatten().map(name_key).collect();
        names.sort();
        names.dedup();
        for name in names.into_iter().filter(|name| !name.is_empty()) {
            let within = self.within.entry((entry.clone(), name.clone()));
            within.or_default().push(at);
            self.anywhere.entry(name).or_default().push(at);
        }
        self.all.push(part);
    }

    pub fn all(&self) -> &[Referent] {
        &self.all
    }

    pub fn of(&self, entry: &Id) -> &[Referent] {
        let range = self.of_entry.get(entry);
        range.map_or(&[], |range| &self.all[range.clone()])
    }

    /// The part of an entry that has this name, key or slug.
    pub fn find(&self, entry: &Id, name: &str) -> Lookup<'_> {
        nearest_step(self.listed(self.within.get(&(entry.clone(), name_key(name)))))
    }

    /// The same, where a slug singles out one of several with the same name.
    pub fn find_by_id(&self, entry: &Id, name: &str) -> Lookup<'_> {
        let mut listed = self.listed(self.within.get(&(entry.clone(), name_key(name))));
        match listed.find(|part| part.id.part() == Some(name)) {
            Some(part) => Lookup::Found(part),
            None => self.find(entry, name),
        }
    }

    pub fn find_anywhere(&self, name: &str) -> Lookup<'_> {
        nearest_step(self.listed(self.anywhere.get(&name_key(name))))
    }

    fn listed<'a>(&'a self, places: Option<&'a Vec<usize>>) -> impl Iterator<Item = &'a Referent> {
        places.into_iter().flatten().map(|at| &self.all[*at])
    }

    /// The fault for a name that no part of `entry` has. `lead` is what was typed before the name.
    pub fn unknown(&self, entry: &Referent, lead: &str, name: &str, span: Span) -> Diagnostic {
        let Some(noun) = entry.kind.part_noun() else {
            let message = format!("{} has no parts for a `#` to name", entry.name);
            let help = "Only the areas of a location and the hexes of a map can be named so. \
                        Remove the `#` and what follows it.";
            let fault = UNKNOWN_REFERENCE.at(span, message, help);
            return fault.guess(lead.strip_suffix('#'));
        };

        let names = || self.of(&entry.id).iter().map(Referent::name_or_key);
        let meant = nearest(name.trim(), names().take(MOST_GUESSED));
        let advice = match (meant, names().len()) {
            (Some(_), _) => String::new(),
            (None, 0) => "It has none yet.".into(),
            (None, ..=MOST_MATCHES) => format!("It has {}.", and_list(names())),
            (None, _) => format!("Check the spelling, or add the {noun}."),
        };
        let message = format!("{} has no {noun} called {}", entry.name, quoted(name));
        UNKNOWN_REFERENCE
            .at(span, message, did_you_mean(meant, &advice))
            .guess(meant.map(|meant| format!("{lead}{meant}")))
    }
}
