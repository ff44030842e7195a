//! Real files. Every command writes by way of this module, and so of the pack's gate.

mod authored;
mod built;
mod read;
mod staging;

pub use authored::{create_all_in, create_in, create_typed, replace_typed, rewrite, writable};
pub use built::{Destination, shown_folder};
pub use read::{Disk, absolute, shown};
