use super::entry::entry;
use super::lists::{List, Words};
use super::record::record;
use super::values::{AtLeast, Name};
use crate::game::model::item::{Cost, ItemType};
use crate::game::prose::Prose;
use crate::game::value::dice::Dice;

entry! {
    /// Something to carry.
    Item, "item" {
        /// Mundane (the default), magnificent, magic or relic.
        r#type: ItemType,
        /// Its Item Slots, from 0 to 3.
        slots: AtLeast<0> = required,
        /// The Coins that buy it: copper, silver, gold or ancient.
        cost: Cost,
        /// Its Magnificent traits, such as ["cleave"].
        traits: Words<Name>,
        /// Its Usage Die: "d6", "d8", "d10", "d12" or "d20".
        usage: Dice,
        /// Its Block rating.
        block: AtLeast<0>,
        /// For a Magic item or Relic, its Charges: a number or dice.
        charges: Dice,
        /// For a Magic item or Relic, its Curse.
        curse: Prose,
        /// For a Relic, what XP can buy.
        upgrade: List<Upgrade>,
    }
}

record! {
    /// Something that XP buys for a Relic.
    Upgrade, "upgrade" {
        /// Its price in XP.
        xp: AtLeast<0> = required,
        /// What it does, in Markdown.
        text: Prose = required,
        /// How often it can be bought. The default is 1.
        times: AtLeast<1>,
    }
}

entry! {
    /// A Condition. Its rule goes in `description`, and prose names it in capitals.
    Condition, "Condition" {}
}
