//! What the compiler makes on request.

use super::places::PackFile;
use super::reports::Fault;

messages! {
    pub struct Preview {
        /// A whole page, in the pack's theme. A theme may hold a stranger's scripts.
        pub html: String,
        /// The id of the element to scroll to.
        pub anchor: Option<String>,
    }

    /// With an error among the faults there are no files.
    pub struct Published {
        /// As `eemc build` writes them, from its output folder.
        pub files: Vec<PackFile>,
        /// What the target could not carry, in sentences.
        pub losses: Vec<String>,
        /// What was made, in sentences, such as the size of a printed book's spine.
        pub report: Vec<String>,
        /// Where errors of layout stopped a PDF: its pages, with the places marked in red.
        pub drafts: Vec<PackFile>,
        pub faults: Vec<Fault>,
    }

    /// One roll on one table. Those that it led to follow it.
    pub struct Rolled {
        pub table: String,
        /// How many tables led here.
        pub depth: usize,
        /// "9 (d12 +2, Advantage: rolled 7 and 3)"
        pub throw: String,
        /// Its position among the rows of the form, for the table that was asked for.
        pub row: Option<usize>,
        pub text: String,
        /// Whom the party meets, with counts and Courage.
        pub adversaries: Vec<String>,
    }

    pub struct Balance {
        /// What was found, in sentences.
        pub findings: Vec<String>,
        /// What was assumed, in sentences.
        pub assumptions: Vec<String>,
        /// A small table with a header row, and a label at the start of each row.
        pub grid: Vec<Vec<String>>,
        /// The party's numbers, as they were taken.
        pub party: Vec<PartyField>,
        /// Null if it cannot be fought.
        pub fights: Option<FightGrid>,
    }

    pub struct PartyField {
        /// Its name in the request.
        pub key: String,
        pub label: String,
        pub value: String,
    }

    /// The party's chance to win at each Level and Class.
    pub struct FightGrid {
        /// A title, and then each Level.
        pub header: Vec<String>,
        pub rows: Vec<FightRow>,
    }

    pub struct FightRow {
        /// The Class.
        pub label: String,
        pub cells: Vec<Option<FightCell>>,
    }

    #[serde(rename_all = "camelCase")]
    pub struct FightCell {
        /// "97%"
        pub text: String,
        /// The fight in a few sentences.
        pub detail: String,
        pub win_share: f64,
        /// nuisance, fair, hard, deadly, wipe or stalemate.
        pub verdict: String,
    }

    pub struct Imported {
        pub toml: String,
        pub entries: Vec<ImportedEntry>,
        pub notes: Vec<ImportNote>,
        /// The entries as a page.
        pub html: String,
        /// For a draft: a whole pack, with its chapters, its pictures and those entries.
        pub pack: Option<Vec<PackFile>>,
    }

    pub struct ImportedEntry {
        pub kind: String,
        pub name: String,
    }

    #[serde(rename_all = "camelCase")]
    pub struct ImportNote {
        /// From 1, or 0 if it is about no one line.
        pub line: usize,
        /// "line 3", "sheet Loot, row 3", a file of `pack`, or nothing.
        pub place: String,
        pub message: String,
        /// The author's words that it is about.
        pub kept: String,
        /// The entries do not hold what the author typed.
        pub is_loss: bool,
    }
}
