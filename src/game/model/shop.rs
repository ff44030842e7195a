use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::head::Head;
use super::item::Cost;
use crate::game::prose::rich::Rich;
use crate::game::value::id::Id;

/// A place to buy things.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Shop {
    #[serde(flatten)]
    pub head: Head,
    /// The NPC who keeps it.
    pub keeper: Option<Id>,
    /// The location, area or hex where it is found.
    pub home: Option<Id>,
    /// What it sells.
    pub stock: Vec<Ware>,
}

/// Something that a shop sells or a character carries.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Ware {
    /// The item, if it is one of a pack's.
    pub id: Option<Id>,
    /// Its name, as plain text.
    pub name: String,
    /// Its Item Slots: the item's, unless the author gave others.
    pub slots: Option<i32>,
    /// The Coins that buy it: the item's, unless the author gave others.
    pub cost: Option<Cost>,
    /// A remark on it.
    pub text: Option<Rich>,
}
