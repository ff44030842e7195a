//! Shops, and the things that are sold or carried.

use super::entry::entry;
use super::location::HOMES;
use crate::compile::parse::read::{Annotated, AtLeast, List, Reference, record};
use crate::game::model::item::{Cost, SLOTS};
use crate::game::prose::Prose;
use crate::game::value::id::Kind;

entry! {
    /// A place to buy things.
    Shop, "shop" {
        /// The NPC who keeps it.
        keeper: Reference = "Keeper" [to(&[Kind::Npc])],
        /// The location, area or hex where it is found, such as "The Mill#Porch".
        home: Reference = "Found at" [to(HOMES)],
        /// What it sells: the names of items, or { name = "Rope", slots = 1, cost = "copper" }.
        stock: List<Ware> = "Stock" [hint("What it sells. An item brings its own price.")],
    }
}

record! {
    /// Something that is sold or carried.
    Ware, "thing" {
        /// An item, or any name with its Item Slots: "Rope (1)".
        name: Annotated = "Name" [required, shorthand, to(&[Kind::Item])],
        /// Its Item Slots. An item brings its own.
        slots: AtLeast<0> = "Item Slots" [usually(SLOTS)],
        /// The Coins that buy it: copper, silver, gold or ancient. An item brings its own.
        cost: Cost = "Cost" [lower_case],
        /// A remark on it, in Markdown.
        text: Prose = "Remark" [rare],
    }
}
