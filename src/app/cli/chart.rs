//! Writes the page that `--html` asks for.

use std::io;
use std::path::Path;

use super::{console, refusal};
use crate::app::disk::{self, Disk};
use crate::base::files::Files;
use crate::base::limits;

/// Replaces an earlier page that has this mark, but no other file.
pub fn write_chart(typed: &Path, page: &str, mark: &str, noun: &str) -> io::Result<()> {
    let path = disk::absolute(typed)?;
    let is_chart =
        |bytes: Vec<u8>| bytes.is_empty() || String::from_utf8_lossy(&bytes).contains(mark);
    if Disk.read(&path, limits::PAGE_BYTES).is_ok_and(is_chart) {
        disk::replace_typed(&path, page.as_bytes())?;
    } else if path.exists() {
        return Err(refusal(format!(
            "{} is not {noun}, and was left as it is. Choose another name.",
            typed.display()
        )));
    } else {
        disk::create_typed(&path, page.as_bytes())?;
    }
    console::say(&format!("Wrote {}", console::shown(&path)));
    Ok(())
}
