//! The documented limits on input. Each lies far above what an author writes.

pub const FILE_BYTES: usize = 8 << 20;
pub const DATA_PACK_BYTES: usize = 128 << 20;
/// For a document, a workbook or a draft with pictures in it, as it is imported.
pub const IMPORT_BYTES: usize = 128 << 20;
/// For all that a document or a workbook unpacks to, and for the XML in that.
pub const UNPACKED_BYTES: usize = 256 << 20;
pub const UNPACKED_XML_BYTES: usize = 48 << 20;
/// Over all of a workbook's sheets, with the empty cells between the others.
pub const SHEET_CELLS: usize = 1_000_000;
/// For one image or font.
pub const ASSET_BYTES: usize = 32 << 20;
/// For all of a pack's images and fonts, which are held in memory.
pub const ALL_ASSETS_BYTES: usize = 256 << 20;
/// Of TOML lists and tables, and of Markdown quotes, lists and emphasis.
pub const NESTING: usize = 32;
pub const NAME_CHARS: usize = 200;
/// For one text of `labels.toml`, which a book may print for every entry.
pub const LABEL_CHARS: usize = 1000;
pub const PATH_CHARS: usize = 1000;
pub const NUMBER: i32 = 1_000_000;
pub const DICE_COUNT: u32 = 100;
pub const DICE_SIDES: u32 = 1000;
/// Of one table.
pub const COLUMNS: usize = 32;
/// A table's weights must be exact in a JSON reader that has only doubles.
pub const DIE_OUTCOMES: u64 = 1 << 53;
/// Courage is listed for every Level, so the range is bounded even where `level-range` is allowed.
pub const LEVEL: i32 = 100;
/// In one location.
pub const AREAS: usize = 1000;
/// The columns of a hex map, and its rows.
pub const MAP_SIDE: usize = 200;
/// The hexes that the paths of one map cross, all together.
pub const MAP_PATH_HEXES: usize = 50_000;
/// The hexes of all of a pack's maps, and those that their paths cross.
pub const ALL_MAP_HEXES: usize = 500_000;
pub const EXTENDS_DEPTH: usize = 32;
/// Abilities, their rows, and Courage figures, over all of a pack's adversaries.
pub const DERIVED_PARTS: usize = 2_000_000;
/// Text that a book prints again: what is inherited, borrowed, or embedded a second time.
pub const REPEATED_BYTES: usize = 128 << 20;
/// The same for a PDF, where a page takes a thousand times the memory of its text.
pub const REPEATED_PDF_BYTES: usize = 8 << 20;
/// A simulated fight that lasts longer is no win.
pub const FIGHT_ROUNDS: i32 = 50;
/// At the start of a simulated fight, or in one call for reinforcements.
pub const FIGHT_ADVERSARIES: i32 = 100;
pub const DEPENDENCY_DEPTH: usize = 32;
/// Steps that a pack's own template may take, besides those for each block and cell that it is
/// given.
pub const TEMPLATE_STEPS: u64 = 200_000;
pub const TEMPLATE_STEPS_PER_PIECE: u64 = 200;
/// For one HTML or Markdown file.
pub const PAGE_BYTES: usize = 256 << 20;
/// For the picture of one entry.
#[cfg(feature = "pdf")]
pub const PNG_PIXELS: usize = 32_000_000;
/// The time that a pack's own typst templates may take, besides that for each entry and passage.
#[cfg(feature = "pdf")]
pub const TYPST_MILLIS: u64 = 4000;
#[cfg(feature = "pdf")]
pub const TYPST_MILLIS_PER_PIECE: u64 = 100;
/// The memory that they may take, besides that for each byte of text and each pixel of a picture.
#[cfg(feature = "pdf")]
pub const TYPST_BYTES: usize = 256 << 20;
#[cfg(feature = "pdf")]
pub const TYPST_BYTES_PER_BYTE: usize = 1000;
#[cfg(feature = "pdf")]
pub const TYPST_BYTES_PER_PIXEL: usize = 16;
