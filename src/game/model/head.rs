use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::fields::with_fields;
use crate::game::prose::rich::Rich;
use crate::game::value::id::Id;

with_fields! {
    /// What every entry has.
    #[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
    pub struct Head {
        /// The full id: pack/kind/slug.
        pub id: Id,
        /// The name, as plain text.
        pub name: String,
        /// What the entry is, in the author's words.
        pub description: Option<Rich>,
        /// What only the GM should read.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub secret: Option<Rich>,
        /// Whether the whole entry is kept from the players, if the author said.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub gm_only: Option<bool>,
        #[serde(skip)]
        pub image: Option<String>,
    }
}

/// An entry, or only a name where the pack has no entry for it.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Named {
    /// The entry, if there is one.
    pub id: Option<Id>,
    /// Its name, as plain text.
    pub name: String,
}
