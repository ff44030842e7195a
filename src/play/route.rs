//! A party's place on a hex map, and its way to where it is bound.

use serde::Serialize;

use crate::game::model::Entry;
use crate::game::model::book::Book;
use crate::game::model::hex_map::{IndexedMap, Terrain};
use crate::game::model::travel::Region;
use crate::game::value::hex::{HexAt, Side};
use crate::game::value::id::Id;

/// All its hexes are on the map.
pub struct Route<'a> {
    pub map: IndexedMap<'a>,
    pub book: &'a Book,
    pub from: HexAt,
    /// The hexes to reach, in order.
    pub goals: Vec<HexAt>,
}

#[derive(Clone, Copy)]
pub struct Position {
    pub at: HexAt,
    goals_reached: usize,
}

/// A hex that the party is in.
#[derive(Serialize)]
pub struct Visit<'a> {
    pub at: HexAt,
    pub terrain: Option<Terrain>,
    pub region: Option<&'a Id>,
    /// Its key's name, or its location's.
    pub name: Option<&'a str>,
}

/// One Turn's way across the map.
#[derive(Serialize)]
pub struct Leg<'a> {
    /// Its region is the one whose rules and tables the Turn used.
    pub from: Visit<'a>,
    /// Each hex that was entered.
    pub path: Vec<Visit<'a>>,
    pub at: HexAt,
    /// The Hexes that are left, by the shortest way.
    pub remaining: i32,
}

impl<'a> Route<'a> {
    pub fn start(&self) -> Position {
        self.entering(self.from, 0)
    }

    fn entering(&self, at: HexAt, goals_reached: usize) -> Position {
        let ahead = self.goals[goals_reached..].iter();
        Position {
            at,
            goals_reached: goals_reached + ahead.take_while(|goal| **goal == at).count(),
        }
    }

    pub fn remaining(&self, position: Position) -> i32 {
        let goals = &self.goals[position.goals_reached..];
        let starts = [&position.at].into_iter().chain(goals);
        starts.zip(goals).map(|(from, to)| from.distance(*to)).sum()
    }

    pub fn region(&self, at: HexAt) -> Option<&'a Region> {
        match self.book.get(self.map.region(at)?.as_str())? {
            Entry::Region(region) => Some(region),
            _ => None,
        }
    }

    pub fn visit(&self, at: HexAt) -> Visit<'a> {
        let key = self.map.keyed(at);
        let location = key.and_then(|hex| hex.location.as_ref());
        let name = key.and_then(|hex| hex.name.as_deref());
        Visit {
            at,
            terrain: self.map.terrain(at),
            region: self.map.region(at),
            name: name.or(location.map(|id| self.book.name_of(id))),
        }
    }

    /// Moves up to `hexes`: straight for the next goal or, for a party that is Lost, `astray`.
    /// Nobody walks off the map, or past the last goal.
    pub fn walk(&self, position: &mut Position, hexes: i32, astray: Option<Side>) -> Leg<'a> {
        let (from, mut path) = (self.visit(position.at), Vec::new());
        for _ in 0..hexes {
            let Some(goal) = self.goals.get(position.goals_reached) else {
                break;
            };
            let next = match astray {
                Some(side) => Some(position.at.neighbour(side)),
                None => position.at.line_to(*goal).next(),
            };
            let Some(next) = next.filter(|next| self.map.contains(*next)) else {
                break;
            };
            *position = self.entering(next, position.goals_reached);
            path.push(self.visit(next));
        }
        Leg {
            from,
            path,
            at: position.at,
            remaining: self.remaining(*position),
        }
    }
}
