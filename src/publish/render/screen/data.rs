//! What the script knows of the book, besides the page itself. All of it is taken from the view, so
//! it holds nothing that the page leaves out. `templates/screen/data.js` describes each field.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use minijinja::Value;
use rayon::prelude::*;
use serde::Serialize;

use super::dice::{self, Pools};
use super::rolls::Rollable;
use crate::base::limits;
use crate::game::model::adversary::{self, Adversary};
use crate::game::model::table::Table;
use crate::game::value::id::Id;
use crate::game::value::keyword::{AdversaryClass, Keyword};
use crate::game::value::range::Levels;
use crate::play::telling::row_title;
use crate::play::{MOST_CHAINED, MOST_COURAGES, MOST_MODIFIER};
use crate::publish::view::anchors::anchor;
use crate::publish::view::book::BookView;
use crate::publish::view::{Stat, ability_title, courage_text, stats_as};

#[derive(Serialize)]
pub struct Data<'a> {
    id: String,
    labels: BTreeMap<&'static str, Value>,
    most: Most,
    classes: BTreeMap<AdversaryClass, (&'a str, &'a str)>,
    conditions: Vec<(String, String)>,
    courage: BTreeMap<i32, BTreeMap<AdversaryClass, Vec<Courage>>>,
    stats: Vec<Number>,
    adversaries: BTreeMap<String, StatBlock<usize>>,
    tables: BTreeMap<String, UnprintedTable>,
}

#[derive(Serialize)]
struct Most {
    chained: usize,
    courages: usize,
    modifier: i32,
}

/// The average, how it is printed, and the dice.
type Courage = (i32, String, Pools);
/// A stat's label and value, and the dice if it is a roll.
type Number = (String, String, Option<Pools>);

#[derive(Serialize)]
struct StatBlock<S> {
    name: String,
    levels: (i32, i32),
    classes: Vec<AdversaryClass>,
    extra: i32,
    abilities: Vec<String>,
    /// Each Class's stats, and the places of its abilities.
    r#as: BTreeMap<AdversaryClass, (Vec<S>, Vec<usize>)>,
}

#[derive(Serialize)]
struct UnprintedTable {
    name: String,
    rolls: Rollable,
    titles: Vec<String>,
}

impl<'a> Data<'a> {
    pub fn new(view: &'a BookView<'a>, labels: BTreeMap<&'static str, Value>) -> Data<'a> {
        let (book, words) = (view.book, view.labels);
        let tables = unprinted_tables(view);
        let rows = tables.iter().flat_map(|table| &table.rolls.rows);
        let mentions = rows.flat_map(|row| &row.adversaries);

        let ids = view.entries().map(|entry| &entry.id);
        let ids = ids.chain(view.links.outsiders());
        let ids: BTreeSet<&Id> = ids.chain(mentions.clone().flat_map(|it| &it.id)).collect();
        let models: Vec<&Adversary> = ids.into_iter().flat_map(|id| book.adversary(id)).collect();
        let blocks: Vec<_> = models.par_iter().map(|it| stat_block(it, view)).collect();

        let levels = blocks.iter().map(|block| block.levels.1);
        let levels = levels.chain(mentions.map(|it| it.level));
        // A stored tracker may hold any usual Level, whatever the book has become since.
        let highest = levels.fold(view.links.highest_level.max(Levels::ALL.max), i32::max);
        let extras: BTreeSet<i32> = blocks.iter().map(|block| block.extra).chain([0]).collect();

        let mut stats = Numbers::default();
        let anchors = models.iter().map(|it| anchor(&it.head.id, book));
        let adversaries = anchors
            .zip(blocks.into_iter().map(|block| stats.shared(block)))
            .collect();
        let class = |class| (class, (words.keyword(class), words.class_letter(class)));
        Data {
            id: book.stem(),
            labels,
            most: Most {
                chained: MOST_CHAINED,
                courages: MOST_COURAGES,
                modifier: MOST_MODIFIER,
            },
            classes: AdversaryClass::all().map(class).collect(),
            conditions: conditions(view),
            courage: extras
                .into_iter()
                .map(|extra| (extra, courage(extra, highest)))
                .collect(),
            stats: stats.all,
            adversaries,
            tables: tables
                .into_iter()
                .map(|table| (anchor(&table.head.id, book), unprinted(table, view)))
                .collect(),
        }
    }
}

/// Each stat is given once, as most are alike.
#[derive(Default)]
struct Numbers {
    all: Vec<Number>,
    places: HashMap<(String, String), usize>,
}

impl Numbers {
    fn shared(&mut self, block: StatBlock<Stat>) -> StatBlock<usize> {
        let classes = block.r#as.into_iter().map(|(class, (stats, abilities))| {
            let stats = stats.into_iter().map(|stat| self.place(stat));
            (class, (stats.collect(), abilities))
        });
        StatBlock {
            name: block.name,
            levels: block.levels,
            classes: block.classes,
            extra: block.extra,
            abilities: block.abilities,
            r#as: classes.collect(),
        }
    }

    fn place(&mut self, stat: Stat) -> usize {
        let place = self.places.entry((stat.label, stat.value));
        *place.or_insert_with_key(|(label, value)| {
            let dice = dice::in_text(value).first().map(|(_, dice)| dice.into());
            self.all.push((label.clone(), value.clone(), dice));
            self.all.len() - 1
        })
    }
}

/// It has every Class, since a tag may go beyond those that the stat block offers.
fn stat_block(adversary: &Adversary, view: &BookView<'_>) -> StatBlock<Stat> {
    let labels = view.labels;
    let Levels { min, max } = adversary.level.unwrap_or(Levels::ALL);
    let as_class = |class| {
        let one = adversary.at(min, class);
        let places = 0..adversary.abilities.len();
        let abilities = places.filter(|at| one.can_have(&adversary.abilities[*at]));
        (class, (stats_as(&one, labels), abilities.collect()))
    };
    let abilities = adversary.abilities.iter();
    StatBlock {
        name: view.set(&adversary.head.name),
        levels: (min.clamp(0, limits::LEVEL), max.clamp(0, limits::LEVEL)),
        classes: adversary.classes.clone(),
        extra: adversary.courage_per_level,
        abilities: abilities
            .map(|it| view.set(&ability_title(it, labels)))
            .collect(),
        r#as: AdversaryClass::all().map(as_class).collect(),
    }
}

/// By Class and then Level, from 0, with `extra` for each Level.
fn courage(extra: i32, highest: i32) -> BTreeMap<AdversaryClass, Vec<Courage>> {
    let of_class = |class| {
        let at = |level| {
            let courage = adversary::Courage::new(level, class, extra);
            let printed = courage_text(&courage.roll);
            (courage.average, printed, (&courage.roll).into())
        };
        (class, (0..=highest.min(limits::LEVEL)).map(at).collect())
    };
    AdversaryClass::all().map(of_class).collect()
}

/// The book's own, the SRD's, and those of other packs that it mentions.
fn conditions(view: &BookView<'_>) -> Vec<(String, String)> {
    let book = view.book;
    let mut conditions = BTreeMap::new();
    for condition in book.packs().flat_map(|pack| &pack.entries().conditions) {
        let id = &condition.head.id;
        if book.is_own(id) || id.is_srd() || view.links.entry(id.as_str()).is_some() {
            let name = view.set(&condition.head.name);
            conditions.entry(name).or_insert_with(|| anchor(id, book));
        }
    }
    conditions.into_iter().collect()
}

/// Other packs' tables that the page links to, and all that those lead to.
fn unprinted_tables<'a>(view: &'a BookView<'a>) -> Vec<&'a Table> {
    let mut seen: HashSet<&Id> = view.entries().map(|entry| &entry.id).collect();
    let mut waiting: Vec<&Id> = view.links.outsiders().collect();
    let mut tables = Vec::new();
    while let Some(id) = waiting.pop() {
        if let Some(table) = view.book.table(id)
            && seen.insert(id)
        {
            waiting.extend(table.rolls.rows.iter().flat_map(|row| &row.then));
            tables.push(table);
        }
    }
    tables
}

/// Another pack's wording is not the author's to print unasked, so a row gives only its title.
fn unprinted(table: &Table, view: &BookView<'_>) -> UnprintedTable {
    let (rolls, labels) = (&table.rolls, view.labels);
    let pack = labels.pack_title(table.head.id.pack(), view.book);
    let titles = rolls.rows.iter().map(|row| match row_title(row) {
        Some(title) => labels.srd_name(&title).into(),
        None => labels.row_in_pack(rolls.label(row), pack),
    });
    UnprintedTable {
        name: view.set(&table.head.name),
        rolls: Rollable::new(rolls, view.book),
        titles: titles.map(|title| view.set(&title)).collect(),
    }
}
