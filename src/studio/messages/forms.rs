//! What never changes: the forms, the targets and the limits.

messages! {
    #[serde(rename_all = "camelCase")]
    pub struct Description {
        pub version: String,
        /// In the order of the book.
        pub kinds: Vec<KindForm>,
        pub manifest: Form,
        pub manifest_file: String,
        pub targets: Vec<TargetInfo>,
        /// The file name extensions of pictures, without dots.
        pub picture_extensions: Vec<String>,
        pub most_picture_bytes: usize,
        pub most_text_bytes: usize,
        /// Those of the files that `import` reads, and that are not text.
        pub import_extensions: Vec<String>,
        pub most_import_bytes: usize,
    }

    pub struct KindForm {
        /// The first step of an entry's place.
        pub key: String,
        /// "Adversaries"
        pub plural: String,
        /// Whether `add` can extend an entry of it.
        pub extendable: bool,
        pub form: Form,
    }

    pub struct Form {
        /// As it stands in a sentence: "adversary", "Condition".
        pub noun: String,
        pub help: String,
        pub fields: Vec<FormField>,
    }

    #[serde(rename_all = "camelCase")]
    pub struct FormField {
        pub key: String,
        pub label: String,
        pub help: String,
        pub required: bool,
        /// Few authors need it, so a form may fold it away while it is empty.
        pub rare: bool,
        /// It titles its record.
        pub is_name: bool,
        /// What holds while it is empty.
        pub default: Option<String>,
        /// The heading of the run of fields that it is in.
        pub section: Option<String>,
        pub control: Control,
    }

    /// How a value is entered. `set` takes what `read` gives, and takes a number as typed text too.
    #[serde(tag = "type", rename_all = "camelCase")]
    pub enum Control {
        /// A line of plain text.
        Text { suggests: bool },
        /// Plain text of any length.
        LongText,
        /// The text of a map's grid, which is painted on the answer to `map`.
        HexGrid,
        /// Markdown with the game's marks, for which there is `complete`.
        Prose,
        Flag,
        Number { min: Option<i32>, max: Option<i32>, signed: bool },
        /// A few characters, such as dice or a range of Levels.
        Short { examples: Vec<String> },
        /// One of `choices`, or with `many` a list of them.
        Choice { choices: Vec<String>, many: bool },
        /// The name of an entry of one of these kinds, from `suggest`.
        Reference { kinds: Vec<String> },
        /// The path of a picture in the pack.
        Picture,
        /// The path of a folder in the pack, whose files have these extensions.
        Fonts { extensions: Vec<String> },
        /// A place on the entry's picture: a list of two percents, across and down.
        Pin,
        /// `#rrggbb`
        Colour,
        /// A list of values, or of records.
        List { item: Box<Control> },
        /// An object whose keys the author chooses, from `suggest` or freely.
        Map { value: Box<Control> },
        Record { form: Form },
        /// A table's results, as a list of `Row`. Where the table has `columns`, a row has `cells`
        /// in place of `text`, and a change to the list of columns moves every row's cells along.
        Rows { form: Form },
    }

    #[serde(rename_all = "camelCase")]
    pub struct TargetInfo {
        pub key: String,
        pub title: String,
        pub purpose: String,
        /// It takes seconds for a long book.
        pub is_slow: bool,
    }
}
