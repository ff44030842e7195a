//! Procedures for travel, and regions.

use super::entry::entry;
use super::table::Die;
use crate::compile::parse::read::{List, Name, Reference, Skill, Within, record};
use crate::game::model::table::EncounterType;
use crate::game::prose::Prose;
use crate::game::value::dice::Dice;
use crate::game::value::id::Kind;

const MOST_TURNS: i32 = 24;
const MOST_HEXES_ACROSS: i32 = 1000;
/// For modifiers, targets, and the Hexes of one Turn.
const MOST: i32 = 100;

pub type Modifier = Within<{ -MOST }, MOST>;

entry! {
    /// How a journey is played: its Check, Turns, setbacks and camps.
    Procedure, "travel procedure" {
        /// The table rolled in each Turn on the move, such as "Travel Check".
        check: Reference = "Check" [required, to(Kind::TABLES)],
        /// Travel in daylight, such as { turns = 2, hexes = 2 }.
        day: Pace = "Day" [required, hint("Travel in daylight.")],
        /// Travel at night, such as { turns = 2, hexes = 1, disadvantage = true }.
        night: Pace = "Night" [required, hint("Travel at night.")],
        /// What being Tired does to Checks: { modifier = -1 } or { disadvantage = true }.
        tired: Tired = "Tired" [hint("What being Tired does to Checks.")],
        /// The Wandering Intruder Chance, such as { die = "d6", chance = 1 }.
        intruders: Intruders = "Wandering Intruder Chance"
            [required, hint("How likely a Wandering Intruder is.")],
        /// Sorts of place that change the Wandering Intruder Chance.
        surroundings: List<Surroundings> = "Surroundings",
        /// What it costs to keep moving in a late Turn.
        push: List<Push> = "Pushing on" [stored_as("pushes")],
        /// What the rows of the Check, and of the tables that it leads to, do to a journey.
        effect: List<Effect> = "Effects" [stored_as("effects")],
        /// What a PC can do in camp.
        camp: List<Activity> = "Camp activities",
    }
}

record! {
    /// Travel by day, or by night.
    Pace, "part of the day" {
        /// How many Turns it lasts.
        turns: Within<1, MOST_TURNS> = "Turns" [required],
        /// The Hexes covered in a Turn.
        hexes: Within<0, MOST> = "Hexes" [required],
        /// Whether the Check has Disadvantage.
        disadvantage: bool = "Disadvantage",
    }
}

record! {
    /// What being Tired does to a PC's Checks.
    Tired, "rule for Tired" {
        /// Added to each Check, such as -1.
        modifier: Modifier = "Modifier",
        /// Whether each Check has Disadvantage.
        disadvantage: bool = "Disadvantage",
    }
}

record! {
    /// The Wandering Intruder Chance.
    Intruders, "Wandering Intruder Chance" {
        /// What the GM rolls, such as "d6".
        die: Die = "Die" [required],
        /// An intruder comes on this total or less.
        chance: Within<0, MOST> = "Chance" [required],
        /// Whether it is rolled in each Turn of a camp. By default it is rolled once.
        every_turn: bool = "Every Turn",
    }
}

record! {
    /// A sort of place that a region can be.
    Surroundings, "sort of surroundings" {
        /// Its name, such as "Risky".
        name: Name = "Name" [required],
        /// Added to the Wandering Intruder Chance.
        intruder_modifier: Modifier = "Intruder modifier",
    }
}

record! {
    /// The cost, to each PC, of moving in one Turn of the day.
    Push, "push" {
        /// The Turn, such as 3.
        turn: Within<1, { 2 * MOST_TURNS }> = "Turn" [required],
        /// The Skill whose Check avoids the cost. Without one, nothing does.
        check: Skill = "Check",
        /// The lowest total that passes the Check, such as 6.
        target: Within<1, MOST> = "Target",
        /// Whether the PC becomes Tired.
        tired: bool = "Tired",
        /// The Dread that the PC suffers, such as "1d6".
        dread: Dice = "Dread",
    }
}

record! {
    /// What one row does to a journey.
    Effect, "effect" {
        /// The `name` of a row of the Check, or of a table that the Check leads to.
        row: Name = "Row" [
            required,
            hint("The name of a row of the Check, or of a table that the Check leads to.")
        ],
        /// The region's table to roll: perilous, dangerous, discovery or intruder.
        encounter: EncounterType = "Encounter" [lower_case],
        /// The most Hexes covered in this Turn.
        hexes: Within<0, MOST> = "Hexes",
        /// The same in difficult terrain, if it differs.
        difficult_hexes: Within<0, MOST> = "Hexes in difficult terrain",
        /// Whether the party moves in a direction rolled on a d6.
        lost: bool = "Lost",
        /// Added to the next Travel Check.
        next_check: Modifier = "Next Check",
        /// Added to the Wandering Intruder Chance of the next camp.
        intruder_modifier: Modifier = "Intruder modifier",
        /// Whether every PC becomes Tired.
        tired: bool = "Tired",
        /// The Dread that each PC suffers, such as "1d6".
        dread: Dice = "Dread",
    }
}

record! {
    /// Something to do in camp.
    Activity, "camp activity" {
        /// Its name.
        name: Name = "Name" [required],
        /// The Turns that it takes. The default is 1.
        turns: Within<1, MOST_TURNS> = "Turns" [by_default("1")],
        /// What it does, in Markdown.
        text: Prose = "Text" [required],
        /// Added to the Wandering Intruder Chance while a PC does it.
        intruder_modifier: Modifier = "Intruder modifier",
        /// Whether the PC stops being Tired.
        ends_tired: bool = "Ends Tired",
    }
}

entry! {
    /// A place to travel through.
    Region, "region" {
        /// The travel procedure that it is written for. The default is the SRD's, "Eem Travel".
        procedure: Reference = "Travel procedure" [to(&[Kind::Travel]), rare],
        /// What the ground is like, in a few words.
        terrain: Name = "Terrain",
        /// Whether it is difficult terrain.
        difficult: bool = "Difficult terrain",
        /// How many Hexes it is across.
        hexes: Within<1, MOST_HEXES_ACROSS> = "Hexes across",
        /// Its sort of place, such as "Risky", for a procedure that has a rule for it.
        surroundings: Name = "Surroundings" [rare],
        /// Added to each Travel Check.
        check_modifier: Modifier = "Check modifier" [rare, by_default("0")],
        /// Added to the Hexes of each Turn, which it never takes below 1.
        hex_modifier: Modifier = "Hex modifier" [rare, by_default("0")],
        /// Added to the Wandering Intruder Chance.
        intruder_modifier: Modifier = "Intruder modifier" [rare, by_default("0")],
        /// Its table of Perilous Encounters.
        perilous: Reference = "Perilous Encounters" [to(Kind::TABLES)],
        /// Its table of Dangerous Encounters.
        dangerous: Reference = "Dangerous Encounters" [to(Kind::TABLES)],
        /// Its table of Discoveries.
        discovery: Reference = "Discoveries" [to(Kind::TABLES)],
        /// Its table of Wandering Intruders.
        intruder: Reference = "Wandering Intruders" [to(Kind::TABLES)],
    }
}
