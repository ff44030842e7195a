//! Text as it lies on the page: lines, cells, numbered rows and Markdown's marks.

pub mod aligned;
pub mod captions;
pub mod cells;
pub mod delimited;
pub mod furniture;
pub mod lines;
pub mod markdown;
pub mod rolls;
pub mod table;
pub mod text;
