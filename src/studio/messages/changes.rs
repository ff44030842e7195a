//! What a form can do to the pack.

use serde_json::Value;

use super::places::{PackFile, Place};

messages! {
    #[serde(tag = "type", rename_all = "camelCase")]
    pub enum Change {
        /// Null, an empty text and an empty list take the key away.
        Set { place: Place, value: Value },
        /// Gives an entry a name and mends every link to it. An empty or taken name is refused.
        Rename { entry: Place, name: String },
        /// A new entry with a name that is free, perhaps as a variant of the entry with a name or
        /// id.
        Add { kind: String, name: Option<String>, extends: Option<String> },
        /// Puts values or records into a list or rows, at `index` or else at the end.
        /// A table's rolls and die follow the number of its rows, unless they are the author's own.
        Insert { list: Place, index: Option<usize>, values: Vec<Value> },
        /// As `insert`, with a row for each line of a pasted list.
        PasteRows { list: Place, index: Option<usize>, text: String },
        /// Shares the die's totals out among the rows, as evenly as they go.
        Renumber { list: Place },
        /// Of an entry, or of anything in a list.
        Duplicate { place: Place },
        /// Of an entry, a key, or anything in a list. A chapter's file goes with its listing.
        Remove { place: Place },
        /// Puts it where `to` is, in the same list or, for an entry, in any file. Rolls stay put.
        Move { place: Place, to: Place },
        /// Gives hexes, such as "0302", a brush's letter. The legend gains it if need be.
        Paint { map: Place, hexes: Vec<String>, brush: String },
        /// Adds plains on the east and the south, or cuts there. It makes a new map's first grid.
        Resize { map: Place, columns: usize, rows: usize },
        /// Selects the hex's record, which is added if it has none.
        KeyHex { map: Place, at: String },
        AddChapter { title: String },
        /// Copies a built-in template, or `labels.toml`, into `theme/`, unless it is there already.
        AddTemplate { name: String },
        /// Adds `Imported.toml` as a file of its own.
        AddImported { toml: String },
        /// Stores a data pack in this pack, and builds on it.
        AddDependency { json: String },
        /// Applies one of a fault's fixes, by position.
        Fix { fault: String, fix: usize },
    }

    /// What to do to the files. The compiler's own copies change only by `sync`.
    #[derive(Default)]
    pub struct Changed {
        pub write: Vec<PackFile>,
        pub remove: Vec<String>,
        /// Where the new or moved thing is.
        pub select: Option<Place>,
    }
}
