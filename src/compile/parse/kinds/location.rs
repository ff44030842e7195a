//! Locations, their areas, and the ways between them.

use std::collections::{HashMap, HashSet};

use super::SourcePart;
use super::entry::entry;
use crate::compile::parse::keys::FileSort;
use crate::compile::parse::read::{FilePath, List, Name, Percent, Reference, Slug, record};
use crate::game::prose::Prose;
use crate::game::value::id::{Kind, slug};

/// The kinds where someone can be found, as a whole or in one of their parts.
pub const HOMES: &[Kind] = &[Kind::Location, Kind::HexMap];

entry! {
    /// A place to explore, with keyed areas.
    Location, "location" {
        /// Its rooms and other parts, each under [[location.area]].
        area: List<Area> = "Areas" [stored_as("areas"), hint("Its rooms and other parts.")],
    }
}

record! {
    /// A room, or another part of a location.
    Area, "area" {
        /// Its name. A link to it is written [[The Mill#Loft]].
        name: Name = "Name" [required],
        /// A lasting id, so that a new name breaks no link. By default it is made from the name.
        id: Slug = "Id" [rare],
        /// What the book and the picture call it, such as "3a". By default it is the next number.
        key: Name = "Key" [rare],
        /// What to read aloud, in Markdown.
        read: Prose = "Read aloud",
        /// What is there, in Markdown.
        text: Prose = "Text",
        /// Where it leads: "Loft", or { to = "Cellar", text = "a trapdoor", one_way = true }.
        exits: List<Exit> = "Exits" [hint("Where it leads. The way back is added for you.")],
        /// Whether the party can come in here. They always can at the first area.
        entrance: bool = "Entrance" [rare],
        /// Where its key is drawn on the location's picture, in percent across and down: [20, 65].
        at: List<Percent> = "Place on the picture"
            [hint("Where its key is drawn.")],
        /// A picture of the area itself: the path from the pack's folder.
        image: FilePath = "Picture"
            [rare, file(FileSort::Picture), hint("A picture of the area itself.")],
        /// What only the GM should read, in Markdown. The players' edition leaves it out.
        secret: Prose = "Secret",
        /// Whether the players' edition leaves out the whole area.
        gm_only: bool = "GM only" [rare],
    }
}

record! {
    /// A way from one area to another.
    Exit, "exit" {
        /// An area of this location, by name or key; or "Another Location#Its Area".
        to: Reference = "Leads to" [required, shorthand, to(&[Kind::Location])],
        /// What it is, such as "a trapdoor", in Markdown.
        text: Prose = "Text",
        /// Whether there is no way back through it.
        one_way: bool = "One way",
        /// What only the GM should read, in Markdown. The players' edition leaves it out.
        secret: Prose = "Secret" [rare],
        /// Whether the players' edition leaves out the exit, in both directions.
        gm_only: bool = "GM only" [rare],
    }
}

impl Location {
    /// One for each area. An area without a key has the number after the highest so far, so "4"
    /// follows "3a".
    pub fn parts(&self) -> Vec<SourcePart> {
        let ids = self.area.values().filter_map(|area| area.id.get());
        let mut slugs = Slugs {
            taken: ids.map(|id| id.0.clone()).collect(),
            counts: HashMap::new(),
        };
        let mut highest: u64 = 0;
        let mut parts = Vec::new();
        for area in self.area.values() {
            let key = area.key.owned().unwrap_or((highest + 1).to_string());
            highest = highest.max(leading_number(&key).into());

            let name = area.name.owned().unwrap_or_default();
            parts.push(SourcePart {
                slug: match area.id.get() {
                    Some(id) => id.0.clone(),
                    None => slugs.free(&name),
                },
                key,
                name,
                span: area.name.span().unwrap_or(area.header),
            });
        }
        parts
    }
}

fn leading_number(key: &str) -> u32 {
    let digits = key.split(|c: char| !c.is_ascii_digit()).next();
    digits.and_then(|digits| digits.parse().ok()).unwrap_or(0)
}

/// Areas may share a name, as corridors do.
struct Slugs {
    taken: HashSet<String>,
    counts: HashMap<String, usize>,
}

impl Slugs {
    fn free(&mut self, name: &str) -> String {
        let stem = Some(slug(name)).filter(|slug| !slug.is_empty());
        let stem = stem.unwrap_or("area".into());
        let count = self.counts.entry(stem.clone()).or_insert(1);
        let mut slug = stem.clone();
        while !self.taken.insert(slug.clone()) {
            *count += 1;
            slug = format!("{stem}-{count}");
        }
        slug
    }
}
