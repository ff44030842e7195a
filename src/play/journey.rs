//! A journey as it is planned, and as it went. `guide` plays it.

use serde::Serialize;

use super::chain::Chain;
use super::roller::Throw;
use super::route::{Leg, Route};
use crate::game::model::book::Book;
use crate::game::model::table::{EncounterType, Table};
use crate::game::model::travel::{Activity, Effect, Procedure, Region};

#[derive(Clone, Debug, Serialize)]
pub struct Traveller {
    pub name: String,
    pub travel_modifier: i32,
    pub push_modifier: i32,
}

pub struct Plan<'a> {
    /// On a route, it holds for the hexes that have none.
    pub region: &'a Region,
    pub route: Option<&'a Route<'a>>,
    pub region_book: &'a Book,
    pub procedure: &'a Procedure,
    pub procedure_book: &'a Book,
    pub check: &'a Table,
    pub party: &'a [Traveller],
    /// The Turns of each day that are spent on the move.
    pub turns: u32,
    /// Without it, the journey lasts until the region is crossed.
    pub days: Option<u32>,
    /// What one PC does in each camp.
    pub duty: Option<&'a Activity>,
}

#[derive(Serialize)]
pub struct Journey<'a> {
    pub crossed_on_day: Option<u32>,
    pub days: Vec<Day<'a>>,
}

#[derive(Serialize)]
pub struct Day<'a> {
    pub day: u32,
    pub turns: Vec<Turn<'a>>,
    pub camp: Option<Camp<'a>>,
}

#[derive(Serialize)]
pub struct Turn<'a> {
    pub turn: u32,
    pub night: bool,
    /// What moving in this Turn cost each PC.
    pub push: Vec<Toll<'a>>,
    /// Who made the Check, and whether they were Tired.
    pub pc: &'a str,
    pub tired: bool,
    /// What an earlier Turn added to the Check.
    pub carried_modifier: i32,
    pub check: Chain<'a>,
    pub effects: Vec<&'a Effect>,
    /// What the effects cost each PC.
    pub tolls: Vec<Toll<'a>>,
    pub encounters: Vec<Encounter<'a>>,
    pub uneventful: bool,
    pub hexes: i32,
    /// Where a party that was lost went.
    pub direction: Option<&'static str>,
    /// The Hexes gained since the start.
    pub progress: i32,
    #[serde(flatten)]
    pub leg: Option<Leg<'a>>,
}

#[derive(Serialize)]
pub struct Toll<'a> {
    pub pc: &'a str,
    pub check: Option<Throw>,
    pub tired: bool,
    pub dread: i32,
}

#[derive(Serialize)]
pub struct Encounter<'a> {
    pub r#type: EncounterType,
    /// Null if the region has no such table.
    pub result: Option<Chain<'a>>,
}

#[derive(Serialize)]
pub struct Camp<'a> {
    pub on_duty: Option<&'a str>,
    pub intruder_chance: i32,
    /// The part of the Chance that the day's effects added.
    pub carried_modifier: i32,
    pub rolls: Vec<i32>,
    pub encounters: Vec<Encounter<'a>>,
    /// Who stopped being Tired.
    pub rested: Vec<&'a str>,
}

impl Plan<'_> {
    /// The Hexes to gain, if that is known.
    pub fn distance(&self) -> Option<i32> {
        match self.route {
            Some(route) => Some(route.remaining(route.start())),
            None => self.region.hexes.map(i32::from),
        }
    }
}
