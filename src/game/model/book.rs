//! A pack together with the packs that it builds on.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::adversary::Adversary;
use super::character::Offer;
use super::entries::{Entries, Entry};
use super::head::Named;
use super::labels::{LabelSection, Labels};
use super::location::{Area, Exit};
use super::pack::{DESCRIPTORS, DataPack, OTHER_CHECKS, SKILLS};
use super::parts::Part;
use super::places::Places;
use super::table::{Row, Table};
use super::theme::Assets;
use super::travel::Procedure;
use crate::base::words::capitalized;
use crate::game::value::id::{Id, Kind, name_key, same_word, slug, without_part};
use crate::game::value::keyword::keywords;

/// A data pack with its look-up tables.
#[derive(Debug)]
pub struct IndexedPack {
    pub data: DataPack,
    entries: HashMap<Id, (Kind, usize)>,
    /// The table and row of each use of a trait, by slug.
    traits: HashMap<String, Vec<(usize, usize)>>,
    /// By the `name_key` of the name.
    conditions: HashMap<String, usize>,
    /// The words of its vocabulary, by their lower case.
    spellings: HashMap<String, String>,
    places: Places,
    /// By the Class or Folk, and the `name_key` of the name.
    offers: HashMap<(Id, String), usize>,
}

impl IndexedPack {
    pub fn new(data: DataPack) -> IndexedPack {
        let lists = &data.entries;
        let mut entries = HashMap::new();
        for place in Kind::all().flat_map(|kind| (0..lists.count(kind)).map(move |at| (kind, at))) {
            entries
                .entry(lists.get(place.0, place.1).id().clone())
                .or_insert(place);
        }
        let names = lists
            .conditions
            .iter()
            .map(|condition| name_key(&condition.head.name));
        let words = data
            .vocabulary
            .skills
            .iter()
            .chain(&data.vocabulary.descriptors);
        IndexedPack {
            spellings: words
                .rev()
                .map(|word| (word.to_lowercase(), word.clone()))
                .collect(),
            entries,
            traits: trait_index(lists),
            places: Places::new(lists),
            offers: offer_index(lists),
            conditions: names.zip(0..).collect(),
            data,
        }
    }

    /// The SRD with the author's names for its entries. Ids stay, and so English names still work.
    pub fn renamed(self: &Arc<Self>, labels: &Labels) -> Arc<IndexedPack> {
        if !labels.has(LabelSection::Conditions) && !labels.has(LabelSection::Srd) {
            return self.clone();
        }
        let mut data = self.data.clone();
        for (kind, name) in data.entries.names_mut() {
            if let Some(given) = labels.given_for(LabelSection::of_names(kind), name) {
                *name = given.text().into();
            }
        }

        let mut pack = IndexedPack::new(data);
        for (at, condition) in self.entries().conditions.iter().enumerate() {
            let english = &condition.head.name;
            let given = labels.given_for(LabelSection::Conditions, english);
            let forms = given.into_iter().flat_map(|given| &given.forms);
            for name in forms.map(|(_, name)| &name.value).chain([english]) {
                pack.conditions.entry(name_key(name)).or_insert(at);
            }
        }
        Arc::new(pack)
    }

    /// A pack of some of this one's entries, whose Conditions keep all their names.
    pub fn with_data(&self, data: DataPack) -> IndexedPack {
        let mut pack = IndexedPack::new(data);
        for (name, at) in &self.conditions {
            if let Some((_, at)) = pack.entries.get(&self.entries().conditions[*at].head.id) {
                pack.conditions.insert(name.clone(), *at);
            }
        }
        pack
    }

    pub fn id(&self) -> &str {
        &self.data.pack.id
    }

    pub fn entries(&self) -> &Entries {
        &self.data.entries
    }

    /// For the id of a part, the entry that it is part of.
    pub fn get(&self, id: &str) -> Option<Entry<'_>> {
        self.entries
            .get(without_part(id))
            .map(|(kind, at)| self.entries().get(*kind, *at))
    }

    /// Every row for the trait with this slug.
    pub fn trait_rows(&self, slug: &str) -> impl Iterator<Item = (&Table, &Row)> + use<'_> {
        let tables = &self.entries().trait_tables;
        let places = self.traits.get(slug).into_iter().flatten();
        places.map(|(table, row)| (&tables[*table], &tables[*table].rolls.rows[*row]))
    }
}

fn offer_index(entries: &Entries) -> HashMap<(Id, String), usize> {
    let mut offers = HashMap::new();
    for entry in entries.iter() {
        for (at, offer) in entry.offers().enumerate() {
            offers.insert((entry.id().clone(), name_key(offer.name)), at);
        }
    }
    offers
}

fn trait_index(entries: &Entries) -> HashMap<String, Vec<(usize, usize)>> {
    let mut traits: HashMap<_, Vec<_>> = HashMap::new();
    for (table_at, table) in entries.trait_tables.iter().enumerate() {
        for (row_at, row) in table.rolls.rows.iter().enumerate() {
            if let Some(name) = &row.r#trait {
                traits
                    .entry(slug(name))
                    .or_default()
                    .push((table_at, row_at));
            }
        }
    }
    traits
}

/// The packs that one pack builds on.
#[derive(Clone, Debug, Default)]
pub struct BasePacks {
    /// Those that its manifest names, by id.
    pub dependencies: Vec<Arc<IndexedPack>>,
    /// Absent only for the SRD itself.
    pub srd: Option<Arc<IndexedPack>>,
    /// Dependencies of dependencies. Inherited text may link to them, but the author's cannot.
    pub indirect: Vec<Arc<IndexedPack>>,
    /// A dependency could not be loaded, so any unknown name may be one of its own.
    pub has_gap: bool,
}

impl BasePacks {
    /// The packs whose names an author can use, in the order in which they are searched.
    pub fn named(&self) -> impl Iterator<Item = &IndexedPack> {
        self.dependencies.iter().chain(&self.srd).map(Arc::as_ref)
    }

    pub fn pack(&self, id: &str) -> Option<&IndexedPack> {
        self.named()
            .chain(self.indirect.iter().map(Arc::as_ref))
            .find(|pack| pack.id() == id)
    }

    pub fn get(&self, id: &str) -> Option<Entry<'_>> {
        self.pack(id.split('/').next()?)?.get(id)
    }
}

keywords! {
    /// Whom a book is for.
    Edition, "edition" { Full | "GM", Players | "Player" }
}

impl Edition {
    /// The name that a file, folder or module has in this edition.
    pub fn named(self, name: &str) -> String {
        match self {
            Edition::Full => name.into(),
            Edition::Players => format!("{name}-players"),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Book {
    pub own: Arc<IndexedPack>,
    pub base_packs: BasePacks,
    pub assets: Assets,
    pub edition: Edition,
}

impl Book {
    pub fn data(&self) -> &DataPack {
        &self.own.data
    }

    pub fn labels(&self) -> &Labels {
        &self.assets.theme.labels
    }

    /// What the names of its files start with.
    pub fn stem(&self) -> String {
        self.edition.named(self.own.id())
    }

    /// This pack, then its dependencies, then the SRD.
    pub fn packs(&self) -> impl Iterator<Item = &IndexedPack> {
        [self.own.as_ref()]
            .into_iter()
            .chain(self.base_packs.named())
    }

    pub fn get(&self, id: &str) -> Option<Entry<'_>> {
        self.own.get(id).or_else(|| self.base_packs.get(id))
    }

    pub fn part(&self, id: &str) -> Option<Part<'_>> {
        let of_other = || self.base_packs.pack(id.split('/').next()?)?.places.part(id);
        self.own.places.part(id).or_else(of_other)
    }

    /// The NPCs and shops whose home is exactly this place.
    pub fn residents(&self, place: &Id) -> Vec<Id> {
        let lists = self.packs().map(|pack| pack.places.residents(place));
        lists.flatten().cloned().collect()
    }

    /// Each exit that leads to this place, with the area that lists it.
    pub fn arrivals(&self, place: &Id) -> Vec<(&Area, &Exit)> {
        self.packs()
            .flat_map(|pack| pack.places.arrivals(place, pack.entries()))
            .collect()
    }

    /// The entry, if it is more than a name.
    pub fn named(&self, named: &Option<Named>) -> Option<Entry<'_>> {
        self.get(named.as_ref()?.id.as_ref()?.as_str())
    }

    /// The Ability of a Class, or the Perk or Quirk of a Folk, that has this name.
    pub fn offer(&self, source: &Option<Named>, name: &str) -> Option<Offer<'_>> {
        let id = source.as_ref()?.id.as_ref()?;
        let key = (id.clone(), name_key(name));
        let at = self.packs().find_map(|pack| pack.offers.get(&key))?;
        self.get(id.as_str())?.offer(*at)
    }

    pub fn adversary(&self, id: &Id) -> Option<&Adversary> {
        self.get(id.as_str())?.as_adversary()
    }

    pub fn table(&self, id: &Id) -> Option<&Table> {
        self.get(id.as_str())?.as_table()
    }

    pub fn procedure(&self, id: &Id) -> Option<&Procedure> {
        if let Entry::Travel(procedure) = self.get(id.as_str())? {
            Some(procedure)
        } else {
            None
        }
    }

    /// The procedure's Check, then each table that its rows lead to. Empty if the Check is lost.
    pub fn tables_of(&self, procedure: &Procedure) -> Vec<&Table> {
        let Some(check) = self.table(&procedure.check) else {
            return Vec::new();
        };

        let mut seen = HashSet::from([&check.head.id]);
        let mut tables = vec![check];
        for id in check.rolls.rows.iter().flat_map(|row| &row.then) {
            if seen.insert(id) {
                tables.extend(self.table(id));
            }
        }
        tables
    }

    pub fn is_own(&self, id: &Id) -> bool {
        id.pack() == self.own.id()
    }

    /// The entry's name, or its slug if its pack is not at hand.
    pub fn name_of<'a>(&'a self, id: &'a Id) -> &'a str {
        self.get(id.as_str()).map_or(id.slug(), Entry::name)
    }

    /// The nearest row for a trait.
    pub fn find_trait(&self, name: &str) -> Option<(&Table, &Row)> {
        let slug = slug(name);
        self.packs().find_map(|pack| pack.trait_rows(&slug).next())
    }

    pub fn trait_names(&self) -> impl Iterator<Item = &str> {
        let tables = self.packs().flat_map(|pack| &pack.entries().trait_tables);
        tables
            .flat_map(|table| &table.rolls.rows)
            .filter_map(|row| row.r#trait.as_deref())
    }

    pub fn find_condition(&self, name: &str) -> Option<Entry<'_>> {
        let key = name_key(name);
        self.packs().find_map(|pack| {
            Some(
                pack.entries()
                    .get(Kind::Condition, *pack.conditions.get(&key)?),
            )
        })
    }

    pub fn condition_names(&self) -> impl Iterator<Item = &str> {
        self.packs()
            .flat_map(|pack| &pack.entries().conditions)
            .map(|condition| condition.head.name.as_str())
    }

    pub fn skills(&self) -> impl Iterator<Item = &str> {
        let added = self.packs().flat_map(|pack| &pack.data.vocabulary.skills);
        SKILLS.into_iter().chain(added.map(String::as_str))
    }

    pub fn descriptors(&self) -> impl Iterator<Item = &str> {
        let added = self
            .packs()
            .flat_map(|pack| &pack.data.vocabulary.descriptors);
        DESCRIPTORS.into_iter().chain(added.map(String::as_str))
    }

    /// A Skill or descriptor from the data pack, as its vocabulary spells it.
    pub fn spelling(&self, lower_case: &str) -> String {
        let mut built_in = SKILLS.into_iter().chain(OTHER_CHECKS).chain(DESCRIPTORS);
        let added = |pack: &IndexedPack| pack.spellings.get(&lower_case.to_lowercase()).cloned();
        built_in
            .find(|word| same_word(word, lower_case))
            .map(String::from)
            .or_else(|| self.packs().find_map(added))
            .unwrap_or_else(|| capitalized(lower_case))
    }
}
