//! Reads TOML as the records that `kinds/` declares. It knows no key by itself.

mod annotated;
mod field;
mod lists;
mod reader;
mod record;
mod rows;
mod strings;
mod unknown_keys;
mod values;

pub use annotated::Annotated;
pub use field::Field;
pub use lists::{List, Named, WORD_SEPARATORS, Words, elements};
pub use reader::{Damage, Reader, Scalar, Toml, Value};
pub(crate) use record::record;
pub use record::{Record, Slots, missing_key, read_keys};
pub use rows::Rows;
pub use strings::tidied;
pub use values::{
    AtLeast, CheckName, Descriptor, FilePath, LintCode, Name, Percent, Reference, Skill, Slug,
    Text, Within, unknown_keyword,
};
