//! What a PC is made from.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::head::Head;
use crate::game::prose::rich::Rich;
use crate::game::value::dice::Dice;
use crate::game::value::id::Id;
use crate::game::value::keyword::keywords;

keywords! {
    /// A Folk's size.
    FolkSize, "Folk size" { Small, Medium, Big }
}

keywords! {
    /// Where a Perk or Quirk comes from.
    Heritage, "type of Perk or Quirk" { Culture, Ancestry }
}

/// Where a PC grew up.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Homeland {
    #[serde(flatten)]
    pub head: Head,
    /// The Proficiencies to choose from.
    pub proficiencies: Vec<String>,
    /// The starting equipment.
    pub equipment: Vec<Equipment>,
}

/// One piece of starting equipment.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Equipment {
    /// What it is, as plain text.
    pub name: String,
    /// Its Item Slots; null only where the author allowed `item-format`.
    pub slots: Option<i32>,
}

/// A people that a PC can belong to.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Folk {
    #[serde(flatten)]
    pub head: Head,
    /// Small, medium or big.
    pub size: FolkSize,
    /// The Skills to choose a bonus from.
    pub bonuses: Vec<String>,
    /// The Skills to choose a penalty from.
    pub penalties: Vec<String>,
    /// The Homelands to choose from.
    pub homelands: Vec<Id>,
    /// The Perks to choose from.
    pub perks: Vec<Perk>,
    /// The Quirks to choose from.
    pub quirks: Vec<Perk>,
}

/// A Perk or a Quirk.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Perk {
    /// Its name.
    pub name: String,
    /// Culture or ancestry.
    pub r#type: Heritage,
    /// What it does.
    pub text: Rich,
}

/// A Class for PCs.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Class {
    #[serde(flatten)]
    pub head: Head,
    /// Starting Courage, before Vim.
    pub courage: i32,
    /// The Dread that its Hits inflict.
    pub dread: Dice,
    /// Relationships to choose from.
    pub relationships: Vec<Rich>,
    /// Its Abilities, by Level.
    pub abilities: Vec<ClassAbility>,
}

/// An Ability of a Class.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct ClassAbility {
    /// Its name.
    pub name: String,
    /// The Level at which it is gained.
    pub level: i32,
    /// What it does.
    pub text: Rich,
}

/// An Ability of a Class, or a Perk or Quirk of a Folk.
pub struct Offer<'a> {
    pub name: &'a str,
    pub text: &'a Rich,
    /// The Level from which a PC can have it.
    pub level: i32,
}
