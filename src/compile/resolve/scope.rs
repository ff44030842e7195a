//! Finds the entry that a name, slug or id stands for.

use std::collections::{HashMap, HashSet};
use std::sync::OnceLock;

use super::parts::Parts;
use crate::base::diagnostic::Diagnostic;
use crate::base::diagnostic::reading::DUPLICATE_ID;
use crate::base::diagnostic::spelling::Speller;
use crate::base::source::Span;
use crate::base::words::{quoted, singulars, with_article};
use crate::compile::parse::entry::SourceEntry;
use crate::compile::parse::kinds::Body;
use crate::game::model::book::{BasePacks, IndexedPack};
use crate::game::value::id::{Id, Kind, name_key, slug};

/// An entry, or a part of one, that can be referred to.
#[derive(Debug)]
pub struct Referent {
    pub id: Id,
    pub kind: Kind,
    pub name: String,
    /// Only a part has one.
    pub key: Option<String>,
    /// For the pack's own entries, the value of `name`.
    pub span: Option<Span>,
    /// 0 for the pack's own, 1 for a dependency's, 2 for the SRD's.
    step: u8,
}

impl Referent {
    pub fn noun(&self) -> &'static str {
        let of_part = self.key.as_ref().and(self.kind.part_noun());
        of_part.unwrap_or(self.kind.noun())
    }

    /// A hex may have no name.
    pub fn name_or_key(&self) -> &str {
        match &self.key {
            Some(key) if self.name.is_empty() => key,
            _ => &self.name,
        }
    }
}

pub enum Lookup<'a> {
    Found(&'a Referent),
    Ambiguous(Vec<&'a Referent>),
    Missing,
}

impl<'a> Lookup<'a> {
    pub fn into_all(self) -> Vec<&'a Referent> {
        match self {
            Lookup::Found(target) => vec![target],
            Lookup::Ambiguous(targets) => targets,
            Lookup::Missing => Vec::new(),
        }
    }
}

/// The names that one pack can use.
#[derive(Default)]
pub struct Scope {
    pack_id: String,
    targets: Vec<Referent>,
    parts: Parts,
    /// By the slugs of both id and name, in order of step.
    by_slug: HashMap<String, Vec<usize>>,
    by_plural: HashMap<String, Vec<usize>>,
    longest_name: usize,
    lost_names: HashSet<String>,
    /// A dependency could not be read, so any name may be one of its own.
    has_blind_spot: bool,
    speller: OnceLock<Speller<usize>>,
    by_short_name: OnceLock<HashMap<String, Vec<usize>>>,
}

/// For a reference that may name an entry of any kind.
pub const ANY_KIND: &[Kind] = &[];

impl Scope {
    pub fn new(
        pack_id: &str,
        entries: &[&SourceEntry],
        base_packs: &BasePacks,
        faults: &mut Vec<Diagnostic>,
    ) -> Scope {
        let mut scope = Scope {
            pack_id: pack_id.into(),
            has_blind_spot: base_packs.has_gap,
            ..Scope::default()
        };
        let mut first_with: HashMap<(Kind, &str), &SourceEntry> =
            HashMap::with_capacity(entries.len());
        for &entry in entries.iter().filter(|entry| !entry.slug.is_empty()) {
            let first = *first_with.entry((entry.kind, &entry.slug)).or_insert(entry);
            if !std::ptr::eq(first, entry) {
                faults.push(duplicate(first, entry));
                scope.lost_names.insert(slug(entry.name()));
                continue;
            }
            let id = Id::new(pack_id, entry.kind, &entry.slug);
            for part in entry.body.parts() {
                scope.parts.add(Referent {
                    id: id.with_part(&part.slug),
                    kind: entry.kind,
                    name: part.name,
                    key: Some(part.key),
                    span: Some(part.span),
                    step: 0,
                });
            }
            if let Body::HexMap(map) = &entry.body {
                scope.lost_names.extend(map.unplaced_names().map(slug));
            }
            let plural = if let Body::Adversary(adversary) = &entry.body {
                adversary.plural.text()
            } else {
                None
            };
            scope.add(
                Referent {
                    id,
                    kind: entry.kind,
                    name: entry.name().into(),
                    key: None,
                    span: Some(entry.name_span()),
                    step: 0,
                },
                plural,
            );
        }

        for pack in &base_packs.dependencies {
            scope.add_pack(pack, 1);
        }
        if let Some(srd) = &base_packs.srd {
            scope.add_pack(srd, 2);
        }
        scope
    }

    /// Keeps references quiet whose cause is reported elsewhere.
    pub fn excuse<'a>(&mut self, lost_names: impl Iterator<Item = &'a String>) {
        self.lost_names.extend(lost_names.cloned());
    }

    fn add_pack(&mut self, pack: &IndexedPack, step: u8) {
        for entry in pack.entries().iter() {
            for part in entry.parts() {
                self.parts.add(Referent {
                    id: entry.id().with_part(part.slug),
                    kind: entry.kind(),
                    name: part.name.into(),
                    key: Some(part.key.into()),
                    span: None,
                    step,
                });
            }
            let target = Referent {
                key: None,
                id: entry.id().clone(),
                kind: entry.kind(),
                name: entry.name().into(),
                span: None,
                step,
            };
            self.add(
                target,
                entry
                    .as_adversary()
                    .and_then(|adversary| adversary.plural.as_deref()),
            );
        }
    }

    fn add(&mut self, target: Referent, plural: Option<&str>) {
        let at = self.targets.len();
        let name = name_key(&target.name);
        for name in [&target.name].into_iter().map(String::as_str).chain(plural) {
            self.longest_name = self.longest_name.max(name.split([' ', '-']).count());
        }
        if name != target.id.slug() {
            self.by_slug
                .entry(target.id.slug().into())
                .or_default()
                .push(at);
        }
        self.by_slug.entry(name).or_default().push(at);
        if let Some(plural) = plural {
            self.by_plural.entry(slug(plural)).or_default().push(at);
        }
        self.targets.push(target);
    }

    pub fn pack_id(&self) -> &str {
        &self.pack_id
    }

    pub fn targets(&self) -> &[Referent] {
        &self.targets
    }

    pub fn parts(&self) -> &Parts {
        &self.parts
    }

    /// The entries, and then their parts.
    pub fn targets_and_parts(&self) -> impl Iterator<Item = &Referent> {
        self.targets.iter().chain(self.parts.all())
    }

    /// The entry or part with this id.
    pub fn get(&self, id: &Id) -> Option<&Referent> {
        let has_id = |target: &&Referent| target.id == *id;
        let entry = self.listed(&self.by_slug, id.slug()).find(has_id);
        entry.or_else(|| self.parts.of(&id.entry()).iter().find(has_id))
    }

    /// The most words in any name.
    pub fn longest_name(&self) -> usize {
        self.longest_name
    }

    pub fn find(&self, reference: &str, kinds: &[Kind]) -> Lookup<'_> {
        match self.find_part(reference, kinds) {
            Lookup::Missing => self.find_entry(reference, kinds),
            lookup => lookup,
        }
    }

    /// `The Mill#Loft`. Either name may hold a `#` of its own.
    fn find_part(&self, reference: &str, kinds: &[Kind]) -> Lookup<'_> {
        for (at, _) in reference.match_indices('#').take(MOST_MATCHES) {
            let (whole, name) = (&reference[..at], &reference[at + 1..]);
            let mut holders: Vec<Kind> =
                Kind::all().filter(|it| it.part_noun().is_some()).collect();
            holders.retain(|kind| kinds.is_empty() || kinds.contains(kind));
            let entries = match self.find_entry(whole, &holders) {
                _ if holders.is_empty() => break,
                Lookup::Found(entry) => vec![entry],
                Lookup::Ambiguous(entries) => entries,
                Lookup::Missing => continue,
            };

            let mut found = Vec::new();
            for entry in entries {
                match split(whole).1 {
                    Some(_) => found.extend(self.parts.find_by_id(&entry.id, name).into_all()),
                    None => found.extend(self.parts.find(&entry.id, name).into_all()),
                }
            }
            if !found.is_empty() {
                return nearest_step(found.into_iter());
            }
        }
        Lookup::Missing
    }

    fn find_entry(&self, reference: &str, kinds: &[Kind]) -> Lookup<'_> {
        match self.find_split(split(reference), kinds) {
            // A name such as "Shop/Inn Signs" only looks like an id.
            Lookup::Missing if reference.contains('/') => {
                self.find_split((None, None, reference), kinds)
            }
            lookup => lookup,
        }
    }

    fn find_split(
        &self,
        (pack, kind, name): (Option<String>, Option<Kind>, &str),
        kinds: &[Kind],
    ) -> Lookup<'_> {
        let slug = name_key(name);
        let fits = |target: &&Referent| {
            (kinds.is_empty() || kinds.contains(&target.kind))
                && kind.is_none_or(|kind| kind == target.kind)
                && pack.as_ref().is_none_or(|pack| pack == target.id.pack())
        };
        match nearest_step(self.listed(&self.by_slug, &slug).filter(fits)) {
            // An id has to be able to single out an entry whose slug is another's name.
            Lookup::Ambiguous(all)
                if kind.is_some() && all.iter().any(|target| target.id.slug() == slug) =>
            {
                nearest_step(all.into_iter().filter(|target| target.id.slug() == slug))
            }
            lookup => lookup,
        }
    }

    /// The adversary whose name these words are, in the singular or the plural.
    pub fn adversary_called(&self, words: &str) -> Option<&Referent> {
        let slug = slug(words);
        let named = singulars(&slug)
            .flat_map(|singular| self.listed(&self.by_slug, &singular).take(MOST_MATCHES));
        let mut all: Vec<&Referent> = self
            .listed(&self.by_plural, &slug)
            .take(MOST_MATCHES)
            .chain(named)
            .collect();
        all.retain(|target| target.kind == Kind::Adversary);
        let first = *all.iter().min_by_key(|target| target.step)?;
        let is_rival = |other: &&Referent| {
            other.step == first.step && other.id != first.id && other.name == first.name
        };
        (!all.iter().any(is_rival)).then_some(first)
    }

    fn listed<'s>(
        &'s self,
        index: &'s HashMap<String, Vec<usize>>,
        slug: &str,
    ) -> impl Iterator<Item = &'s Referent> + use<'s> {
        index
            .get(slug)
            .into_iter()
            .flatten()
            .map(|at| &self.targets[*at])
    }

    pub fn is_excused(&self, reference: &str) -> bool {
        self.has_blind_spot || self.is_lost(reference)
    }

    /// Whether it names something on a line that could not be read.
    pub fn is_lost(&self, reference: &str) -> bool {
        // A name in a file of another encoding has lost all but its ASCII.
        let name = split(reference).2;
        let is_lost = |name: &str| {
            let mut names = name.split('#').chain([name]);
            names.any(|name| self.lost_names.contains(&slug(name)))
        };
        is_lost(name) || (!name.is_ascii() && is_lost(&name.replace(|c: char| !c.is_ascii(), " ")))
    }

    /// The entry whose name is most like the reference.
    pub fn nearest(&self, reference: &str, kinds: &[Kind]) -> Option<&Referent> {
        let speller = self.speller.get_or_init(|| {
            Speller::new(
                self.targets
                    .iter()
                    .map(|target| slug(&target.name))
                    .zip(0..),
            )
        });
        let typed = slug(split(reference).2);
        let fits = |at: &usize| kinds.is_empty() || kinds.contains(&self.targets[*at].kind);
        speller
            .within(&typed, (typed.chars().count() / 3).min(3), fits)
            .map(|at| &self.targets[*at])
            .or_else(|| self.called_for_short(&typed, kinds))
    }

    /// The one entry of the pack that "Odo" or "Lamp House" is short for.
    fn called_for_short(&self, typed: &str, kinds: &[Kind]) -> Option<&Referent> {
        let index = self.by_short_name.get_or_init(|| {
            let mut index: HashMap<String, Vec<usize>> = HashMap::new();
            for (target, at) in self.targets.iter().zip(0..).filter(|(it, _)| it.step == 0) {
                let name = slug(&target.name);
                let short = name.strip_prefix("the-").or(name.split('-').next());
                index
                    .entry(short.unwrap_or_default().into())
                    .or_default()
                    .push(at);
            }
            index
        });
        let listed = self.listed(index, typed).take(MOST_MATCHES);
        match nearest_step(listed.filter(|it| kinds.is_empty() || kinds.contains(&it.kind))) {
            Lookup::Found(target) => Some(target),
            _ => None,
        }
    }
}

/// Enough to show that a name is ambiguous.
pub(super) const MOST_MATCHES: usize = 10;

pub(super) fn nearest_step<'a>(mut matches: impl Iterator<Item = &'a Referent>) -> Lookup<'a> {
    let Some(first) = matches.next() else {
        return Lookup::Missing;
    };
    let rivals: Vec<&Referent> = matches
        .take_while(|other| other.step == first.step)
        .take(MOST_MATCHES)
        .collect();
    if rivals.is_empty() {
        Lookup::Found(first)
    } else {
        Lookup::Ambiguous([vec![first], rivals].concat())
    }
}

/// Splits `pack/kind/name`. Any other slash is part of the name.
pub fn split(reference: &str) -> (Option<String>, Option<Kind>, &str) {
    let Some((first, rest)) = reference.split_once('/') else {
        return (None, None, reference);
    };
    let full = rest
        .split_once('/')
        .and_then(|(kind, name)| Some((Some(slug(first)), Some(Kind::parse(kind)?), name)));
    full.or_else(|| Some((None, Some(Kind::parse(first)?), rest)))
        .unwrap_or((None, None, reference))
}

fn duplicate(first: &SourceEntry, second: &SourceEntry) -> Diagnostic {
    let span = |entry: &SourceEntry| entry.head().id.span().unwrap_or(entry.name_span());
    let message = format!(
        "there is already {} with the id {}",
        with_article(second.kind.noun()),
        quoted(&second.slug)
    );
    let help = format!(
        "Rename one of them, or give this one its own id: id = \"{}-2\".",
        second.slug
    );
    DUPLICATE_ID
        .at(span(second), message, help)
        .label("the second")
        .related(span(first), "the first")
}
