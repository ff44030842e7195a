//! What a PC carries or suffers.

use super::entry::entry;
use crate::compile::parse::keys::WordList;
use crate::compile::parse::read::{AtLeast, List, Name, Words, record};
use crate::game::model::item::{Cost, ItemType, SLOTS};
use crate::game::prose::Prose;
use crate::game::value::dice::Dice;

entry! {
    /// Something to carry.
    Item, "item" {
        /// Mundane (the default), magnificent, magic or relic.
        r#type: ItemType = "Type" [lower_case, by_default("Mundane")],
        /// Its Item Slots, from 0 to 3.
        slots: AtLeast<0> = "Item Slots" [required, usually(SLOTS)],
        /// The Coins that buy it: copper, silver, gold or ancient.
        cost: Cost = "Cost" [lower_case],
        /// Its Magnificent traits, such as ["cleave"].
        traits: Words<Name> = "Traits" [from(WordList::Traits), hint("Its Magnificent traits.")],
        /// Its Usage Die: "d6", "d8", "d10", "d12" or "d20".
        usage: Dice = "Usage Die",
        /// Its Block rating.
        block: AtLeast<0> = "Block" [by_default("0")],
        /// For a Magic item or Relic, its Charges: a number or dice.
        charges: Dice = "Charges",
        /// For a Magic item or Relic, its Curse.
        curse: Prose = "Curse",
        /// For a Relic, what XP can buy.
        upgrade: List<Upgrade> = "Upgrades" [stored_as("upgrades")],
    }
}

record! {
    /// Something that XP buys for a Relic.
    Upgrade, "upgrade" {
        /// Its price in XP.
        xp: AtLeast<0> = "XP" [required],
        /// What it does, in Markdown.
        text: Prose = "Text" [required],
        /// How often it can be bought. The default is 1.
        times: AtLeast<1> = "Times" [rare, by_default("1")],
    }
}

entry! {
    /// A Condition. Its rule goes in `description`, and prose names it in capitals.
    Condition, "Condition" {}
}
