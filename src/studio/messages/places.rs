//! Files, and places in them.

use crate::author::edit::Step;

messages! {
    /// A file of the pack. Its path starts at the pack's folder, and has `/` on every system.
    #[serde(untagged)]
    pub enum PackFile {
        Text { path: String, text: String },
        Bytes { path: String, base64: String },
    }

    /// An entry, as `["adversary", 2]`, or something in one, as `["table", 0, "rows", 3, "text"]`.
    /// Rows go by position. With no steps it is a whole file: the manifest, or a chapter.
    pub struct Place {
        pub file: String,
        pub path: Vec<Step>,
    }
}
