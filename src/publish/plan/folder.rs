//! What a plan needs to know of the folder that it is for.

use std::io;

/// Paths start at the folder, and have `/`. No link below it is followed.
pub trait OutputFolder {
    /// For messages.
    fn name(&self) -> String;
    fn look(&self, path: &str) -> io::Result<Found>;
    /// The ordinary files below `folder`, if there is one.
    fn list(&self, folder: &str) -> io::Result<Vec<String>>;
}

/// What lies at a path.
pub enum Found {
    Nothing,
    File {
        bytes: Vec<u8>,
        is_read_only: bool,
    },
    /// A link, there or on the way.
    Link,
    /// A folder, pipe or device, or a file on the way.
    Obstacle,
}
