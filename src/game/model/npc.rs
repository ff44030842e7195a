use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::head::Head;
use super::table::Mention;
use crate::game::prose::rich::Rich;
use crate::game::value::id::Id;

/// Someone whom the party meets.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Npc {
    #[serde(flatten)]
    pub head: Head,
    /// What they do, in a few plain words.
    pub role: Option<String>,
    /// The adversary, Level and Class whose numbers they have.
    pub stats: Option<Mention>,
    /// The location, area or hex where they are found.
    pub home: Option<Id>,
    /// What they want.
    pub wants: Option<Rich>,
    /// What makes them memorable.
    pub quirk: Option<Rich>,
    /// What they can tell.
    pub knows: Vec<Rich>,
}
