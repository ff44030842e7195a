use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::entries::Entries;
use crate::game::prose::rich::Rich;

/// The newest format of data pack that is read, and the one that is written.
pub const FORMAT: u32 = 1;

pub const SKILLS: [&str; 16] = [
    "Charm",
    "Inspire",
    "Mettle",
    "Perception",
    "Athletics",
    "Intimidate",
    "Might",
    "Vitality",
    "Nimbleness",
    "Search",
    "Sneak",
    "Trickery",
    "Lore",
    "Realms",
    "Tinker",
    "Wilderness",
];

/// What a table's `check` can name besides a Skill.
pub const OTHER_CHECKS: [&str; 2] = ["Attack", "Any"];

pub const DESCRIPTORS: [&str; 6] = [
    "Fast",
    "Flying",
    "Aquatic",
    "Undead",
    "Minions",
    "Dwimmercrafty",
];

pub const CREDIT: &str = "This is an unofficial work, compatible with Land of Eem. \
    Land of Eem is by Ben Costa and James Parks, who have not endorsed it. Their System Reference \
    Document (SRD) is used under the Land of Eem TTRPG Open License v1.0.";

/// A supplement for Land of Eem, complete and normalised. Later releases may add fields.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[schemars(title = "eemc data pack")]
pub struct DataPack {
    /// The version of this format.
    pub format: u32,
    /// What the pack is.
    pub pack: About,
    /// The pack's own words.
    pub vocabulary: Vocabulary,
    /// The packs that its ids may point into, besides the SRD.
    pub dependencies: Vec<Requirement>,
    #[serde(flatten)]
    pub entries: Entries,
    /// The book's chapters, in order.
    pub chapters: Vec<Chapter>,
}

/// What a pack is.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct About {
    /// The first part of each entry's id.
    pub id: String,
    /// The title.
    pub name: String,
    /// The version, in semver.
    pub version: String,
    /// The authors.
    pub authors: Vec<String>,
    /// A line or two about it, as plain text.
    pub description: Option<String>,
    /// The language of its text.
    pub language: String,
    /// Names the game, its authors and its licence. Show it wherever the pack is shown.
    pub credit: String,
    /// The licence notice that the author supplied.
    pub notice: Option<String>,
}

/// Words that a pack adds to the game's, as they are printed.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct Vocabulary {
    /// Descriptors for adversaries.
    pub descriptors: Vec<String>,
    /// Skills.
    pub skills: Vec<String>,
}

/// A pack that another builds on.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Requirement {
    /// Its id.
    pub id: String,
    /// The versions that fit, as a semver requirement.
    pub version: String,
}

/// A chapter of the book.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Chapter {
    /// Its title.
    pub title: String,
    /// Its text. An embedded entry is a paragraph with one link; an image is its description.
    pub text: Rich,
    /// Whether the whole chapter is kept from the players.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub gm_only: bool,
    /// From the pack's folder.
    #[serde(skip)]
    pub path: String,
    /// The heading that gives the title, if one does, without its pictures.
    #[serde(skip)]
    pub heading: Option<Rich>,
}

impl DataPack {
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("a data pack has only string keys") + "\n"
    }
}
