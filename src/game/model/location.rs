//! Places that are explored room by room.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Part;
use super::head::Head;
use super::table::Mention;
use crate::game::prose::rich::Rich;
use crate::game::value::id::Id;

/// A place with keyed areas.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Location {
    #[serde(flatten)]
    pub head: Head,
    /// Its areas, in the author's order.
    pub areas: Vec<Area>,
}

/// A room, or another part of a location.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Area {
    /// The location's id, a `#`, and a slug.
    pub id: Id,
    /// What the text and the picture call it, such as "3" or "3a".
    pub key: String,
    /// Its name, as plain text.
    pub name: String,
    /// What to read aloud.
    pub read: Option<Rich>,
    /// What is there.
    pub text: Option<Rich>,
    /// What only the GM should read.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub secret: Option<Rich>,
    /// Whether the whole area is kept from the players.
    pub gm_only: bool,
    /// Whether the author marked it as a way in. The first area always is one.
    pub entrance: bool,
    /// Where its key stands on the location's picture, in percent across and down.
    pub at: Option<[f64; 2]>,
    /// The exits that the author listed here. Each also leads back, unless it is `one_way`.
    pub exits: Vec<Exit>,
    /// One mention for each level tag in its texts.
    pub adversaries: Vec<Mention>,
    #[serde(skip)]
    pub image: Option<String>,
}

/// A way from one area to another.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Exit {
    /// An area of this or another location, or another location as a whole.
    pub to: Id,
    /// What it is, such as "a trapdoor".
    pub text: Option<Rich>,
    /// Whether there is no way back through it.
    pub one_way: bool,
    /// What only the GM should read.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub secret: Option<Rich>,
    /// Whether the exit is kept from the players.
    pub gm_only: bool,
}

impl Area {
    pub fn as_part(&self) -> Part<'_> {
        Part {
            slug: self.id.part().unwrap_or_default(),
            key: &self.key,
            name: &self.name,
            gm_only: self.gm_only,
        }
    }
}
