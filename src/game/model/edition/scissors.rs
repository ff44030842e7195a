//! Knows what the players' edition leaves out, and notes what it keeps.

use std::collections::HashSet;

use super::secrets::without_secrets;
use crate::game::model::Entry;
use crate::game::model::book::Book;
use crate::game::model::headings::{Destination, Headings};
use crate::game::model::hex_map::Hex;
use crate::game::model::location::Exit;
use crate::game::model::pack::Chapter;
use crate::game::prose::rich::{Address, Rich};
use crate::game::value::id::{Id, Kind};

/// Takes the GM's share out of a part of the model.
///
/// Each implementation names every field, without `..`, so that a new field does not compile until
/// someone has said whether players get it.
pub(super) trait Cut {
    fn cut(&mut self, scissors: &mut Scissors<'_>);
}

pub struct Scissors<'a> {
    /// The whole book.
    pub(super) book: &'a Book,
    headings: Headings,
    players_headings: Headings,
    /// The hexes of which players would get only a dot, which says that something is there.
    blank_hexes: HashSet<&'a str>,
    /// Each exit that is the GM's, as where it leads and where it starts.
    secret_ways_back: HashSet<(&'a Id, &'a Id)>,
    pub(super) pictures: HashSet<String>,
    /// Each text that was kept, before it was cut.
    pub(super) texts: Vec<Rich>,
}

impl<'a> Scissors<'a> {
    pub fn new(book: &'a Book) -> Scissors<'a> {
        let chapters = &book.data().chapters;
        let public = chapters.iter().filter(|chapter| !chapter.gm_only);
        let public = public.map(|chapter| Chapter {
            text: without_secrets(&chapter.text),
            ..chapter.clone()
        });
        let entries = || book.packs().map(|pack| pack.entries());
        let locations = entries().flat_map(|entries| &entries.locations);
        let mut secret_ways_back = HashSet::new();
        for area in locations.flat_map(|location| &location.areas) {
            let secret = area
                .exits
                .iter()
                .filter(|exit| exit.gm_only && !exit.one_way);
            secret_ways_back.extend(secret.map(|exit| (&exit.to, &area.id)));
            // Two areas may have a door between them as well.
            for exit in area.exits.iter().filter(|exit| !exit.gm_only) {
                secret_ways_back.remove(&(&exit.to, &area.id));
            }
        }

        let mut scissors = Scissors {
            book,
            blank_hexes: HashSet::new(),
            secret_ways_back,
            headings: Headings::new(chapters),
            players_headings: Headings::new(&public.collect::<Vec<_>>()),
            pictures: HashSet::new(),
            texts: Vec::new(),
        };
        let maps = entries().flat_map(|entries| &entries.hex_maps);
        let hexes = maps.flat_map(|map| &map.hexes);
        let blank = hexes.filter(|hex| scissors.is_blank(hex));
        scissors.blank_hexes = blank.map(|hex| hex.id.as_str()).collect();
        scissors
    }

    fn is_blank(&self, hex: &Hex) -> bool {
        let residents = self.book.residents(&hex.id);
        let mut named = hex.location.iter().chain(&hex.region).chain(&residents);
        hex.name.is_none() && hex.symbol.is_none() && !named.any(|id| self.keeps(id))
    }

    /// An exit works both ways, so it is a secret if the area at either end says so.
    pub(super) fn keeps_exit(&self, from: &Id, exit: &Exit) -> bool {
        let is_way_back = !exit.one_way && self.secret_ways_back.contains(&(from, &exit.to));
        !exit.gm_only && !is_way_back && self.keeps(&exit.to)
    }

    /// Whether the author wrote `gm_only = true` on this entry or part, or on the part's entry.
    pub fn is_marked(&self, id: &str) -> bool {
        let is_part_marked = || id.contains('#') && self.book.part(id).is_some_and(|it| it.gm_only);
        let entry = self.book.get(id);
        entry.is_some_and(|entry| entry.head().gm_only == Some(true)) || is_part_marked()
    }

    /// The chapter that a link leads into, if it is the GM's.
    pub fn marked_chapter(&self, address: &Address) -> Option<&'a Chapter> {
        let (Destination::Found(place) | Destination::MissingHeading(Some(place))) =
            self.headings.find(address)
        else {
            return None;
        };
        Some(&self.book.data().chapters[place.chapter]).filter(|chapter| chapter.gm_only)
    }

    pub(super) fn leaves_out(&self, id: &str) -> bool {
        // A region cannot be played without its procedure, nor that without its Check.
        let procedure = match self.book.get(id) {
            Some(Entry::Region(region)) => self.book.procedure(&region.procedure),
            Some(Entry::Travel(procedure)) => Some(procedure),
            _ => None,
        };
        let needed = procedure.iter().flat_map(|it| [&it.head.id, &it.check]);
        let is_for_gm = |id: &str| {
            let by_kind =
                |entry: Entry<'_>| entry.head().gm_only.unwrap_or(is_the_gms(entry.kind()));
            self.is_marked(id) || self.book.get(id).is_some_and(by_kind)
        };
        self.blank_hexes.contains(id) || needed.map(Id::as_str).chain([id]).any(is_for_gm)
    }

    /// Another pack's links lead to chapters that are not in this book, and may be its secrets.
    pub(super) fn leaves_out_address(&self, address: &Address) -> bool {
        let is_in = |headings: &Headings| matches!(headings.find(address), Destination::Found(_));
        address.file.is_none()
            || self.marked_chapter(address).is_some()
            || (is_in(&self.headings) && !is_in(&self.players_headings))
    }

    pub(super) fn copy<T: Cut + Clone>(&mut self, whole: &T) -> T {
        let mut copy = whole.clone();
        copy.cut(self);
        copy
    }

    pub(super) fn show(&mut self, picture: &Option<String>) {
        self.pictures.extend(picture.clone());
    }

    pub(super) fn keeps(&self, id: &Id) -> bool {
        !self.leaves_out(id.as_str())
    }

    /// Forgets a reference to what is left out.
    pub(super) fn reference(&self, id: &mut Option<Id>) {
        id.take_if(|id| !self.keeps(id));
    }

    pub(super) fn references(&self, ids: &mut Vec<Id>) {
        ids.retain(|id| self.keeps(id));
    }

    /// Drops the texts of which nothing is left.
    pub(super) fn list(&mut self, texts: &mut Vec<Rich>) {
        texts.cut(self);
        texts.retain(|text| !text.is_empty());
    }
}

/// Whether an entry of this kind is left out unless it says `gm_only = false`.
fn is_the_gms(kind: Kind) -> bool {
    match kind {
        Kind::Adversary | Kind::EncounterTable | Kind::Location => true,
        Kind::Table
        | Kind::TraitTable
        | Kind::Item
        | Kind::Condition
        | Kind::Folk
        | Kind::Homeland
        | Kind::Class
        | Kind::Region
        | Kind::Travel
        | Kind::HexMap
        | Kind::Npc
        | Kind::Shop
        | Kind::Character => false,
    }
}

impl<T: Cut> Cut for Vec<T> {
    fn cut(&mut self, scissors: &mut Scissors<'_>) {
        for item in self {
            item.cut(scissors);
        }
    }
}
