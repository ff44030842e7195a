//! A ready-made PC.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::head::{Head, Named};
use super::shop::Ware;
use crate::game::prose::rich::Rich;
use crate::game::value::dice::Dice;

/// Each has four of the Skills, in the order of [`super::pack::SKILLS`].
pub const ATTRIBUTES: [&str; 4] = ["Vim", "Vigor", "Knack", "Knowhow"];

/// A PC that is ready to play.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Character {
    #[serde(flatten)]
    pub head: Head,
    /// Their Class.
    pub class: Option<Named>,
    /// Their Folk.
    pub folk: Option<Named>,
    /// Their Homeland.
    pub homeland: Option<Named>,
    /// Their Level.
    pub level: i32,
    /// Their four Attributes.
    pub attributes: Attributes,
    /// The Skills that the author gave, in lower case. Any other is +0.
    pub skills: BTreeMap<String, i32>,
    /// The Class's Courage plus Vim, unless the author gave another.
    pub courage: i32,
    /// The Class's Dread, unless the author gave another.
    pub dread: Dice,
    /// The Attack modifier.
    pub attack: i32,
    /// The Defense modifier. Lower is harder to Hit.
    pub defense: i32,
    /// The Block rating.
    pub block: i32,
    /// Their Quest Points.
    pub quest_points: i32,
    /// 20 + Might + Vitality, unless the author gave another number.
    pub inventory_slots: i32,
    /// The Slots that the equipment fills. Every five (0) items fill one.
    pub slots_used: i32,
    /// What they carry.
    pub equipment: Vec<Ware>,
    /// Their Abilities.
    pub abilities: Vec<Feature>,
    /// Their Perks.
    pub perks: Vec<Feature>,
    /// Their Quirks.
    pub quirks: Vec<Feature>,
    /// Their Proficiencies.
    pub proficiencies: Vec<String>,
    /// Their Ideal.
    pub ideal: Option<Rich>,
    /// Their Flaw.
    pub flaw: Option<Rich>,
    /// Their Personal Quest.
    pub quest: Option<Rich>,
}

/// The modifiers of a PC's Attributes.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct Attributes {
    /// Vim.
    pub vim: i32,
    /// Vigor.
    pub vigor: i32,
    /// Knack.
    pub knack: i32,
    /// Knowhow.
    pub knowhow: i32,
}

/// An Ability, Perk or Quirk of a character.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Feature {
    /// Its name.
    pub name: String,
    /// What it does. Where this is null, the Class or the Folk may say.
    pub text: Option<Rich>,
}

impl Character {
    /// The modifier of a Skill, named in any letter case.
    pub fn skill(&self, name: &str) -> i32 {
        self.skills.get(&name.to_lowercase()).copied().unwrap_or(0)
    }
}

impl Attributes {
    /// In the order of [`ATTRIBUTES`].
    pub fn modifiers(self) -> [i32; 4] {
        [self.vim, self.vigor, self.knack, self.knowhow]
    }
}

pub fn slots_used(equipment: &[Ware]) -> i32 {
    let slots = || equipment.iter().filter_map(|ware| ware.slots);
    let trifles = slots().filter(|slots| *slots == 0).count() as i32;
    slots().fold(trifles / 5, i32::saturating_add)
}
