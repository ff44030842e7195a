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
    }
}
