//! The PCs of a fight, and the rulings that can be changed.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use crate::base::limits;
use crate::game::model::adversary::Size;
use crate::game::model::book::Book;
use crate::game::model::sheet::Character;
use crate::game::value::dice::Dice;
use crate::game::value::parse_number;
use crate::play::{MOST_MODIFIER, MOST_PCS};

pub const USUAL_PCS: usize = 4;

/// A PC's numbers for Combat.
#[derive(Clone, PartialEq, Serialize)]
pub struct Pc {
    pub attack: i32,
    pub defense: i32,
    pub block: i32,
    pub dread: Dice,
    pub courage: i32,
}

impl Default for Pc {
    fn default() -> Pc {
        Pc {
            attack: 0,
            defense: 0,
            block: 0,
            dread: Dice::new(1, 6),
            courage: 13,
        }
    }
}

impl fmt::Display for Pc {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "Courage {}, Attack {:+}, Defense {:+}, Block {} and Dread {}",
            self.courage, self.attack, self.defense, self.block, self.dread
        )
    }
}

#[derive(Clone, Serialize)]
pub struct Member {
    pub name: String,
    pub level: i32,
    #[serde(flatten)]
    pub pc: Pc,
    /// By their names in lower case. One that is not listed is +0.
    pub skills: BTreeMap<String, i32>,
}

impl Member {
    pub fn of(character: &Character, book: &Book) -> Member {
        let skill = |name: &str| (name.to_lowercase(), character.skill(name));
        let skills = book.skills().map(skill);
        Member {
            name: character.head.name.clone(),
            level: character.level,
            pc: Pc {
                attack: character.attack,
                defense: character.defense,
                block: character.block,
                dread: character.dread.clone(),
                courage: character.courage,
            },
            skills: skills.filter(|(_, modifier)| *modifier != 0).collect(),
        }
    }
}

#[derive(Clone, Serialize)]
#[serde(transparent)]
pub struct Party {
    pub members: Vec<Member>,
    /// Whether they are a pack's characters.
    #[serde(skip)]
    pub is_named: bool,
}

impl Party {
    pub fn alike(count: usize, pc: &Pc) -> Party {
        let member = |number| Member {
            name: format!("PC {number}"),
            level: 1,
            pc: pc.clone(),
            skills: BTreeMap::new(),
        };
        Party {
            members: (1..=count).map(member).collect(),
            is_named: false,
        }
    }
}

/// How a fight departs from the plain one. By default it does not.
#[derive(Clone, Copy, Default, Serialize)]
pub struct Rulings {
    /// A PC spends their Action to wake a Defeated ally.
    pub wake: bool,
    pub rolled_courage: bool,
    /// How many PCs, from the first, make ranged Attacks.
    pub ranged: usize,
    /// The PCs' weapons are bladed.
    pub bladed: bool,
    /// The size of each adversary that can have it.
    pub size: Option<Size>,
    /// Abilities only set stats.
    pub no_abilities: bool,
}

// What follows reads the party's numbers as they are typed. An error says what to type.

fn within(typed: &str, least: i32, most: i32) -> Result<i32, String> {
    let number = parse_number(typed).ok();
    number
        .filter(|number| (least..=most).contains(number))
        .ok_or_else(|| format!("give a whole number from {least} to {most}"))
}

pub fn read_pcs(typed: &str) -> Result<usize, String> {
    within(typed, 1, MOST_PCS as i32).map(|count| count as usize)
}

pub fn read_count(typed: &str) -> Result<i32, String> {
    within(typed, 1, limits::FIGHT_ADVERSARIES)
}

pub fn read_courage(typed: &str) -> Result<i32, String> {
    within(typed, 1, limits::NUMBER)
}

pub fn read_modifier(typed: &str) -> Result<i32, String> {
    within(typed, -MOST_MODIFIER, MOST_MODIFIER)
}

pub fn read_block(typed: &str) -> Result<i32, String> {
    within(typed, 0, MOST_MODIFIER)
}

pub fn read_dread(typed: &str) -> Result<Dice, String> {
    let dice = Dice::parse(typed).ok().filter(|dice| dice.ways().is_some());
    dice.ok_or_else(|| "give a few dice, such as 1d8 or 2d6+1".into())
}
