use super::entry::entry;
use super::lists::List;
use super::reader::Scalar;
use super::record::{Field, record};
use super::table::Die;
use super::values::{Name, Skill};
use crate::game::model::table::EncounterType;
use crate::game::prose::Prose;
use crate::game::value::dice::Dice;
use crate::game::value::{Problem, parse_number};

/// A whole number from `MIN` to `MAX`.
#[derive(Clone, Copy, Debug)]
pub struct Within<const MIN: i32, const MAX: i32>(i32);

const MOST_TURNS: i32 = 24;
const MOST_HEXES_ACROSS: i32 = 1000;
/// For modifiers, targets, and the Hexes of one Turn.
const MOST: i32 = 100;

type Modifier = Within<{ -MOST }, MOST>;

impl<const MIN: i32, const MAX: i32> Scalar for Within<MIN, MAX> {
    const EXPECTED: &'static str = "a whole number, such as 2";

    fn parse(text: &str) -> Result<Self, Problem> {
        let range = || format!("This number lies between {MIN} and {MAX}.");
        match parse_number(text)? {
            number if number > MAX => Err(Problem::TooLarge(range())),
            number if number < MIN => Err(Problem::senseless(range())),
            number => Ok(Within(number)),
        }
    }
}

impl<const MIN: i32, const MAX: i32> Field<Within<MIN, MAX>> {
    pub fn small<T: TryFrom<i32>>(&self) -> Option<T> {
        self.get()?.0.try_into().ok()
    }
}

entry! {
    /// How a journey is played: its Check, Turns, setbacks and camps.
    Procedure, "travel procedure" {
        /// The table rolled in each Turn on the move, such as "Travel Check".
        check: Name = required,
        /// Travel in daylight, such as { turns = 2, hexes = 2 }.
        day: Pace = required,
        /// Travel at night, such as { turns = 2, hexes = 1, disadvantage = true }.
        night: Pace = required,
        /// What being Tired does to Checks: { modifier = -1 } or { disadvantage = true }.
        tired: Tired,
        /// The Wandering Intruder Chance, such as { die = "d6", chance = 1 }.
        intruders: Intruders = required,
        /// Sorts of place that change the Wandering Intruder Chance.
        surroundings: List<Surroundings>,
        /// What it costs to keep moving in a late Turn.
        push: List<Push>,
        /// What the rows of the Check, and of the tables that it leads to, do to a journey.
        effect: List<Effect>,
        /// What a PC can do in camp.
        camp: List<Activity>,
    }
}

record! {
    /// Travel by day, or by night.
    Pace, "part of the day" {
        /// How many Turns it lasts.
        turns: Within<1, MOST_TURNS> = required,
        /// The Hexes covered in a Turn.
        hexes: Within<0, MOST> = required,
        /// Whether the Check has Disadvantage.
        disadvantage: bool,
    }
}

record! {
    /// What being Tired does to a PC's Checks.
    Tired, "rule for Tired" {
        /// Added to each Check, such as -1.
        modifier: Modifier,
        /// Whether each Check has Disadvantage.
        disadvantage: bool,
    }
}

record! {
    /// The Wandering Intruder Chance.
    Intruders, "Wandering Intruder Chance" {
        /// What the GM rolls, such as "d6".
        die: Die = required,
        /// An intruder comes on this total or less.
        chance: Within<0, MOST> = required,
        /// Whether it is rolled in each Turn of a camp. By default it is rolled once.
        every_turn: bool,
    }
}

record! {
    /// A sort of place that a region can be.
    Surroundings, "sort of surroundings" {
        /// Its name, such as "Risky".
        name: Name = required,
        /// Added to the Wandering Intruder Chance.
        intruder_modifier: Modifier,
    }
}

record! {
    /// The cost, to each PC, of moving in one Turn of the day.
    Push, "push" {
        /// The Turn, such as 3.
        turn: Within<1, { 2 * MOST_TURNS }> = required,
        /// The Skill whose Check avoids the cost. Without one, nothing does.
        check: Skill,
        /// The lowest total that passes the Check, such as 6.
        target: Within<1, MOST>,
        /// Whether the PC becomes Tired.
        tired: bool,
        /// The Dread that the PC suffers, such as "1d6".
        dread: Dice,
    }
}

record! {
    /// What one row does to a journey.
    Effect, "effect" {
        /// The `name` of a row of the Check, or of a table that the Check leads to.
        row: Name = required,
        /// The region's table to roll: perilous, dangerous, discovery or intruder.
        encounter: EncounterType,
        /// The most Hexes covered in this Turn.
        hexes: Within<0, MOST>,
        /// The same in difficult terrain, if it differs.
        difficult_hexes: Within<0, MOST>,
        /// Whether the party moves in a direction rolled on a d6.
        lost: bool,
        /// Added to the next Travel Check.
        next_check: Modifier,
        /// Added to the Wandering Intruder Chance of the next camp.
        intruder_modifier: Modifier,
        /// Whether every PC becomes Tired.
        tired: bool,
        /// The Dread that each PC suffers, such as "1d6".
        dread: Dice,
    }
}

record! {
    /// Something to do in camp.
    Activity, "camp activity" {
        /// Its name.
        name: Name = required,
        /// The Turns that it takes. The default is 1.
        turns: Within<1, MOST_TURNS>,
        /// What it does, in Markdown.
        text: Prose = required,
        /// Added to the Wandering Intruder Chance while a PC does it.
        intruder_modifier: Modifier,
        /// Whether the PC stops being Tired.
        ends_tired: bool,
    }
}

entry! {
    /// A place to travel through.
    Region, "region" {
        /// The travel procedure that it is written for. The default is the SRD's, "Eem Travel".
        procedure: Name,
        /// What the ground is like, in a few words.
        terrain: Name,
        /// Whether it is difficult terrain.
        difficult: bool,
        /// How many Hexes it is across.
        hexes: Within<1, MOST_HEXES_ACROSS>,
        /// Its sort of place, such as "Risky", for a procedure that has a rule for it.
        surroundings: Name,
        /// Added to each Travel Check.
        check_modifier: Modifier,
        /// Added to the Hexes of each Turn, which it never takes below 1.
        hex_modifier: Modifier,
        /// Added to the Wandering Intruder Chance.
        intruder_modifier: Modifier,
        /// Its table of Perilous Encounters.
        perilous: Name,
        /// Its table of Dangerous Encounters.
        dangerous: Name,
        /// Its table of Discoveries.
        discovery: Name,
        /// Its table of Wandering Intruders.
        intruder: Name,
    }
}
