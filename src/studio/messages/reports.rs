//! What the compiler knows of the pack as it stands.

use serde_json::Value;

use super::places::Place;

messages! {
    pub struct Report {
        pub id: String,
        pub name: String,
        /// In the order of the book.
        pub chapters: Vec<OutlineChapter>,
        /// By kind, and then in the order of the book.
        pub entries: Vec<OutlineEntry>,
        pub faults: Vec<Fault>,
    }

    #[serde(rename_all = "camelCase")]
    pub struct OutlineChapter {
        pub file: String,
        pub title: String,
        pub gm_only: bool,
        /// Where the manifest lists it, for `move` and `remove`, and to `set` its `gm_only`.
        pub listed: Place,
    }

    pub struct OutlineEntry {
        pub place: Place,
        pub kind: String,
        /// Empty while it has none.
        pub name: String,
        /// From 1.
        pub line: usize,
        /// Its id in the HTML.
        pub anchor: String,
    }

    #[serde(rename_all = "camelCase")]
    pub struct Fault {
        /// For the change `fix`.
        pub id: String,
        pub code: String,
        pub is_error: bool,
        /// Something is yet to be filled in, and nothing is wrong.
        pub is_unfinished: bool,
        /// The file cannot be read as TOML here, so it has no forms.
        pub is_syntax: bool,
        pub message: String,
        pub help: String,
        /// The innermost field, or else the record, the entry or the file.
        pub place: Place,
        /// From 1.
        pub line: usize,
        /// From 0, in UTF-16 units.
        pub column: usize,
        /// The title of each.
        pub fixes: Vec<String>,
    }

    /// What a form shows.
    #[serde(tag = "type", rename_all = "camelCase")]
    pub enum Reading {
        Record {
            /// What the author wrote, by key. Rows are lists of `Row`.
            values: Value,
            /// What an entry takes from the one that it extends, in the same shape.
            inherited: Value,
            /// The names of the entries and chapters that refer to it.
            users: Vec<String>,
        },
        /// The file has a syntax error, and opens as text at this line and column.
        Broken { line: usize, column: usize },
        /// Nothing is at that place.
        Gone,
    }

    /// A row in a `Reading`. `set` on its `roll` step, beside the form's keys, changes its roll.
    pub struct Row {
        /// "3" or "3-5". It is worked out where the author gave none.
        pub roll: String,
        /// "16.7%", if the table's die is sound.
        pub odds: Option<String>,
        /// From 0 to 1.
        pub chance: Option<f64>,
        /// By the keys of the row's form.
        pub values: Value,
    }

    pub struct Suggestion {
        /// What to write.
        pub text: String,
        pub label: String,
        /// Such as its kind and its pack.
        pub detail: String,
    }

    pub struct Completions {
        /// The text to replace, in UTF-16 units.
        pub from: usize,
        pub to: usize,
        pub options: Vec<Suggestion>,
    }

    /// An entry of the SRD or of a dependency.
    pub struct BorrowedEntry {
        pub id: String,
        pub kind: String,
        pub name: String,
        /// The title of its pack.
        pub pack: String,
        /// Whether `add` can extend it.
        pub extendable: bool,
    }
}
