//! The fights that a book's rows and areas hold.

use std::collections::{HashMap, HashSet};

use super::rating::Encounter;
use super::roster::{Band, can_fight};
use crate::game::model::Entry;
use crate::game::model::book::Book;
use crate::game::model::location::Area;
use crate::game::model::npc::Npc;
use crate::game::model::table::{Mention, Rolls};
use crate::game::prose::rich::{Node, Rich};
use crate::game::value::id::{Id, name_key};

pub struct Scenes<'a> {
    book: &'a Book,
    /// Those who have `stats`, by the `name_key` of their name.
    npcs: HashMap<String, &'a Npc>,
}

impl<'a> Scenes<'a> {
    pub fn new(book: &'a Book) -> Scenes<'a> {
        let mut npcs = HashMap::new();
        let all = book.packs().flat_map(|pack| &pack.entries().npcs);
        for npc in all.filter(|npc| npc.stats.is_some()) {
            npcs.entry(name_key(&npc.head.name)).or_insert(npc);
        }
        Scenes { book, npcs }
    }

    /// Each row that has level tags, or each such cell where the columns are rolled apart.
    pub fn of_rows(&self, rolls: &Rolls) -> Vec<Encounter<'a>> {
        let mut encounters = Vec::new();
        for row in &rolls.rows {
            let column = |tag: &Mention| rolls.roll_each.then(|| tag.column.unwrap_or(0));
            for tags in row.adversaries.chunk_by(|a, b| column(a) == column(b)) {
                let column = column(&tags[0]);
                let title = column.and_then(|at| rolls.columns.get(at));
                let text = column.and_then(|at| row.cells.get(at)).unwrap_or(&row.text);
                encounters.push(Encounter {
                    key: Some(rolls.label(row)),
                    name: title.or(row.name.as_ref()).cloned(),
                    ..self.of_tags(tags, &linked(text))
                });
            }
        }
        encounters
    }

    /// Nothing, unless it has level tags.
    pub fn of_area(&self, area: &Area) -> Option<Encounter<'a>> {
        if area.adversaries.is_empty() {
            return None;
        }
        let residents = self.book.residents(&area.id);
        let texts = [&area.read, &area.text, &area.secret].into_iter().flatten();
        let mut present: Vec<&str> = texts.flat_map(linked).collect();
        present.extend(residents.iter().map(Id::as_str));
        Some(Encounter {
            key: Some(area.key.clone()),
            name: Some(area.name.clone()),
            ..self.of_tags(&area.adversaries, &present)
        })
    }

    /// All of the tags together are one fight. `present` has the ids of all else that is there.
    fn of_tags(&self, tags: &[Mention], present: &[&str]) -> Encounter<'a> {
        let mut encounter = Encounter::default();
        let (mut times, mut told_of) = (HashMap::new(), HashSet::new());
        for tag in tags {
            let npc = self.npcs.get(&name_key(&tag.label)).copied();
            told_of.extend(npc.map(|npc| npc.head.id.as_str()));
            let npc = npc.filter(|_| tag.id.is_none());

            let remark = match self.band(tag, npc) {
                Ok(band) => {
                    let who = npc.map_or(&band.adversary.head.id, |npc| &npc.head.id);
                    let seen = times
                        .entry((who, tag.level, tag.class.letter()))
                        .or_insert(0);
                    *seen += 1;
                    encounter.bands.push(band);
                    // Only the author knows whether these are more of them, or the same ones.
                    if *seen != 2 {
                        continue;
                    }
                    "is tagged more than once, and each tag adds to the fight".to_owned()
                }
                Err(reason) => format!("is left out, as {reason}"),
            };
            let (label, level, class) = (&tag.label, tag.level, tag.class.letter());
            let note = format!("{label} (L{level}-{class}) {remark}.");
            encounter.notes.push(note.trim_start().into());
        }

        // A tag with an NPC's very `stats` is most likely them.
        let sort = |tag: &Mention| (tag.id.clone(), tag.level, tag.class.letter());
        let tagged: HashSet<_> = tags.iter().map(sort).collect();
        told_of.extend(tags.iter().flat_map(|tag| &tag.id).map(Id::as_str));
        for &id in present.iter().filter(|id| told_of.insert(id)) {
            let (name, remedy) = match self.book.get(id) {
                Some(Entry::Npc(Npc {
                    head,
                    stats: Some(stats),
                    ..
                })) if !tagged.contains(&sort(stats)) => {
                    let (name, level, class) = (&head.name, stats.level, stats.class.letter());
                    (name, format!("write {name} (L{level}-{class})"))
                }
                Some(Entry::Adversary(adversary)) if can_fight(adversary) => {
                    (&adversary.head.name, "give it a level tag".into())
                }
                _ => continue,
            };
            encounter
                .notes
                .push(format!("{name} takes no part, unless you {remedy}."));
        }
        encounter
    }

    /// A tag after an NPC's name is for the adversary of their `stats`.
    fn band(&self, tag: &Mention, npc: Option<&Npc>) -> Result<Band<'a>, String> {
        let named = npc.and_then(|npc| npc.stats.as_ref()).unwrap_or(tag);
        let adversary = named.id.as_ref().and_then(|id| self.book.adversary(id));
        let adversary = adversary.ok_or("no adversary has that name")?;
        if !can_fight(adversary) {
            return Err("it has no Attack or no Dread".into());
        }
        if npc.is_some() && !adversary.fits(tag.level, tag.class) {
            let (name, range) = (&adversary.head.name, adversary.range_in_words());
            return Err(format!("{name} comes at {range}"));
        }
        Ok(Band {
            adversary,
            count: tag.count.clone(),
            level: tag.level,
            class: tag.class,
        })
    }
}

fn linked(text: &Rich) -> Vec<&str> {
    let mut ids = Vec::new();
    text.visit(&mut |node| {
        if let Node::Entry { target, .. } = node {
            ids.push(target.as_str());
        }
    });
    ids
}
