//! What a PC carries or suffers.

use std::ops::RangeInclusive;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::head::Head;
use crate::game::prose::rich::Rich;
use crate::game::value::dice::Dice;
use crate::game::value::keyword::keywords;

/// The Item Slots that the rules allow an item.
pub const SLOTS: RangeInclusive<i32> = 0..=3;

keywords! {
    /// How special an item is.
    ItemType, "type of item" { Mundane, Magnificent, Magic, Relic }
}

keywords! {
    /// The Coins that buy an item.
    Cost, "cost" { Copper, Silver, Gold, Ancient }
}

/// An item.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Item {
    #[serde(flatten)]
    pub head: Head,
    /// Mundane, magnificent, magic or relic.
    pub r#type: ItemType,
    /// Its Item Slots.
    pub slots: i32,
    /// The Coins that buy it.
    pub cost: Option<Cost>,
    /// Its Magnificent traits, in lower case.
    pub traits: Vec<String>,
    /// Its Usage Die.
    pub usage: Option<Dice>,
    /// Its Block rating.
    pub block: i32,
    /// Its Charges.
    pub charges: Option<Dice>,
    /// Its Curse.
    pub curse: Option<Rich>,
    /// A Relic's upgrades.
    pub upgrades: Vec<Upgrade>,
}

/// Something that XP buys for a Relic.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Upgrade {
    /// Its price in XP.
    pub xp: i32,
    /// What it does.
    pub text: Rich,
    /// How often it can be bought.
    pub times: i32,
}

/// A Condition. Its rule is its description.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Condition {
    #[serde(flatten)]
    pub head: Head,
}
