//! The time and the memory that a pack's own templates may take, which grow with the book.

use std::time::Duration;

use super::world::BookWorld;
use crate::base::limits;
use crate::base::threads::Budget;

/// `pieces` counts the entries and chapters.
pub fn of(world: &BookWorld, pieces: usize) -> Budget {
    let unoptimised = if cfg!(debug_assertions) { 10 } else { 1 };
    let millis = limits::TYPST_MILLIS + limits::TYPST_MILLIS_PER_PIECE * pieces as u64;
    let for_files = world.files().map(bytes_for);
    Budget {
        time: Duration::from_millis(millis) * unoptimised,
        bytes: for_files.fold(limits::TYPST_BYTES, usize::saturating_add),
    }
}

/// What has no pixels is text: the book's data, or an SVG.
fn bytes_for(file: &[u8]) -> usize {
    let (count, each) = match imagesize::blob_size(file) {
        Ok(size) => (
            size.width.saturating_mul(size.height),
            limits::TYPST_BYTES_PER_PIXEL,
        ),
        Err(_) => (file.len(), limits::TYPST_BYTES_PER_BYTE),
    };
    count.saturating_mul(each)
}
