//! Each request, with its answer.

use serde_json::Value;

use super::changes::{Change, Changed};
use super::forms::Description;
use super::map::MapView;
use super::places::{PackFile, Place};
use super::reports::{BorrowedEntry, Completions, Reading, Report, Suggestion};
use super::results::{Balance, Imported, Preview, Published, Rolled};

messages! {
    #[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
    pub enum Request {
        Describe,
        /// The files of an empty pack. Loose files become a pack by its manifest.
        Start {
            name: String,
            #[serde(default)]
            #[cfg_attr(test, ts(optional))]
            srd_text: Option<bool>,
        },
        /// Brings the compiler's copy of the files up to date. `reset` empties it first.
        Sync { reset: bool, write: Vec<PackFile>, remove: Vec<String> },
        Check,
        /// Of an entry or the manifest.
        Read { place: Place },
        Edit { change: Change },
        /// What may be written in a field, or added to a list or map.
        Suggest { place: Place },
        /// Of `[[links]]`, `[traits]` and Conditions in prose, at a cursor in UTF-16 units.
        Complete { text: String, cursor: usize },
        Preview { of: Previewed },
        /// Null for an entry that is no hex map. Faults do not stop it.
        Map { place: Place },
        Browse,
        /// Rolls the table, or the ability's table, at a place.
        Roll {
            place: Place,
            #[serde(flatten)]
            terms: RollTerms,
        },
        /// Null for an entry that is no adversary.
        Balance {
            place: Place,
            #[cfg_attr(test, ts(optional))]
            party: Option<PartyTerms>,
        },
        Publish {
            target: String,
            /// "full", the default, or "players".
            #[cfg_attr(test, ts(optional))]
            edition: Option<String>,
        },
        /// The entry at a place, as one PNG. It is slow.
        Picture { place: Place },
        /// Text, or the bytes of any other file. Its path is its name, and may be empty.
        Import { file: PackFile },
        /// One JSON-RPC message for the language server. A file's URI starts with `file:///pack/`.
        LanguageServer { message: Value },
    }

    /// Each as it was typed. One that is absent or empty has its usual value.
    #[derive(Default)]
    #[cfg_attr(test, ts(optional_fields))]
    pub struct PartyTerms {
        pub pcs: Option<String>,
        pub courage: Option<String>,
        pub attack: Option<String>,
        pub defense: Option<String>,
        pub block: Option<String>,
        pub dread: Option<String>,
        /// How many of the adversary they face.
        pub count: Option<String>,
    }

    pub struct RollTerms {
        pub seed: u32,
        pub modifier: i32,
        pub advantage: bool,
        pub disadvantage: bool,
    }

    #[serde(tag = "type", rename_all = "camelCase")]
    pub enum Previewed {
        /// An entry or a chapter alone, or the manifest's title page. Faults do not stop it.
        Part { place: Place },
        /// The whole book, with the anchor of a place.
        Book { at: Option<Place> },
        Borrowed { id: String },
    }

    /// The answer to each type of request.
    #[serde(rename_all = "camelCase")]
    pub enum Answer {
        Describe(Description),
        Start(Vec<PackFile>),
        Sync(()),
        Check(Report),
        Read(Reading),
        Edit(Changed),
        Suggest(Vec<Suggestion>),
        Complete(Option<Completions>),
        Preview(Preview),
        Map(Option<MapView>),
        Browse(Vec<BorrowedEntry>),
        Roll(Vec<Rolled>),
        Balance(Option<Balance>),
        Publish(Published),
        Picture(Published),
        Import(Imported),
        LanguageServer(Vec<Value>),
        /// Why the request cannot be met, in a sentence for the author.
        Refused(String),
    }
}
