//! Procedures for travel, and the regions that they are played in.

use std::collections::HashMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::head::Head;
use super::table::EncounterType;
use crate::game::prose::rich::Rich;
use crate::game::value::dice::Dice;
use crate::game::value::id::{Id, name_key, same_word};

/// The slug of the SRD's procedure.
pub const USUAL_PROCEDURE: &str = "eem-travel";

/// How a journey is played.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Procedure {
    #[serde(flatten)]
    pub head: Head,
    #[doc = "The table rolled in each Turn on the move. \
        Its rows lead to the Bumps in the Road with `then`."]
    pub check: Id,
    /// The Turns of daylight, which come first.
    pub day: Pace,
    /// The Turns of the night.
    pub night: Pace,
    /// What being Tired does to a PC's Checks.
    pub tired: Tired,
    /// What it costs to keep moving.
    pub pushes: Vec<Push>,
    /// What the rows of the Check, and of the tables that it leads to, do to a journey.
    pub effects: Vec<Effect>,
    /// What a PC can do in camp.
    pub camp: Vec<Activity>,
    /// The Wandering Intruder Chance.
    pub intruders: Intruders,
    /// Sorts of place that change the Wandering Intruder Chance.
    pub surroundings: Vec<Surroundings>,
}

/// Travel by day, or by night.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct Pace {
    /// How many Turns it lasts.
    pub turns: u8,
    /// The Hexes covered in a Turn.
    pub hexes: u8,
    /// Whether the Check has Disadvantage.
    pub disadvantage: bool,
}

/// What being Tired does to a PC's Checks.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct Tired {
    /// Added to each Check.
    pub modifier: i8,
    /// Whether each Check has Disadvantage.
    pub disadvantage: bool,
}

/// The cost, to each PC, of moving in one Turn of the day.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Push {
    /// The Turn, counted from 1.
    pub turn: u8,
    #[doc = "The Skill whose Check avoids the cost, or null if nothing does. \
        It uses the Travel Check's die."]
    pub check: Option<String>,
    /// The lowest total that passes that Check.
    pub target: Option<u8>,
    /// Whether the PC becomes Tired.
    pub tired: bool,
    /// The Dread that the PC suffers.
    pub dread: Option<Dice>,
}

/// What one row does to a journey.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Effect {
    /// The row's name. Names are compared as slugs.
    pub row: String,
    /// The region's table to roll.
    pub encounter: Option<EncounterType>,
    /// The most Hexes covered in this Turn.
    pub hexes: Option<u8>,
    /// The same, in difficult terrain.
    pub difficult_hexes: Option<u8>,
    /// Whether the party moves in a direction rolled on a d6.
    pub lost: bool,
    /// Added to the next Travel Check.
    pub next_check: i8,
    /// Added to the Wandering Intruder Chance of the next camp.
    pub intruder_modifier: i8,
    /// Whether every PC becomes Tired.
    pub tired: bool,
    /// The Dread that each PC suffers.
    pub dread: Option<Dice>,
}

/// Something to do in camp.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Activity {
    /// Its name.
    pub name: String,
    /// The Turns that it takes.
    pub turns: u8,
    /// What it does.
    pub text: Rich,
    /// Added to the Wandering Intruder Chance while a PC does it.
    pub intruder_modifier: i8,
    /// Whether the PC stops being Tired.
    pub ends_tired: bool,
}

/// The Wandering Intruder Chance.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Intruders {
    /// What the GM rolls.
    pub die: Dice,
    /// An intruder comes on this total or less, before modifiers.
    pub chance: u8,
    /// Whether it is rolled in each Turn of a camp, not once.
    pub every_turn: bool,
}

/// A sort of place, such as Risky.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Surroundings {
    /// Its name.
    pub name: String,
    /// Added to the Wandering Intruder Chance.
    pub intruder_modifier: i8,
}

/// A place to travel through.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Region {
    #[serde(flatten)]
    pub head: Head,
    /// The travel procedure that it is written for.
    pub procedure: Id,
    /// What the ground is like, as plain text.
    pub terrain: Option<String>,
    /// Whether it is difficult terrain.
    pub difficult: bool,
    /// How many Hexes it is across.
    pub hexes: Option<u16>,
    /// Its sort of place, for a procedure that has a rule for it.
    pub surroundings: Option<String>,
    /// Added to each Travel Check.
    pub check_modifier: i8,
    /// Added to the Hexes of each Turn, which it never takes below 1.
    pub hex_modifier: i8,
    /// Added to the Wandering Intruder Chance.
    pub intruder_modifier: i8,
    /// Its table of Perilous Encounters.
    pub perilous: Option<Id>,
    /// Its table of Dangerous Encounters.
    pub dangerous: Option<Id>,
    /// Its table of Discoveries.
    pub discovery: Option<Id>,
    /// Its table of Wandering Intruders.
    pub intruder: Option<Id>,
}

impl Procedure {
    pub fn turns(&self) -> u32 {
        u32::from(self.day.turns) + u32::from(self.night.turns)
    }

    /// By the `name_key` of the row's name.
    pub fn effects_by_row(&self) -> HashMap<String, &Effect> {
        self.effects
            .iter()
            .rev()
            .map(|effect| (name_key(&effect.row), effect))
            .collect()
    }

    pub fn surroundings_of(&self, region: &Region) -> Option<&Surroundings> {
        let name = region.surroundings.as_deref()?;
        self.surroundings
            .iter()
            .find(|known| same_word(&known.name, name))
    }

    /// The Wandering Intruder Chance there, before anything that the party does.
    pub fn intruder_chance(&self, region: &Region) -> i32 {
        let surroundings = self
            .surroundings_of(region)
            .map_or(0, |known| known.intruder_modifier);
        i32::from(self.intruders.chance)
            + i32::from(region.intruder_modifier)
            + i32::from(surroundings)
    }
}

impl Region {
    pub fn table(&self, sort: EncounterType) -> Option<&Id> {
        match sort {
            EncounterType::Perilous => self.perilous.as_ref(),
            EncounterType::Dangerous => self.dangerous.as_ref(),
            EncounterType::Discovery => self.discovery.as_ref(),
            EncounterType::Intruder => self.intruder.as_ref(),
        }
    }
}
