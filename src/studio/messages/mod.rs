//! What the Studio's page and the compiler say to each other.
//!
//! `studio/src/compiler/messages.ts` is made from these types, with their comments.

/// Declares types that cross to the page.
macro_rules! messages {
    ($($item:item)+) => {$(
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(test, derive(ts_rs::TS))]
        $item
    )+};
}

mod changes;
mod forms;
mod map;
mod places;
mod reports;
mod requests;
mod results;
#[cfg(test)]
mod typescript;

pub use changes::*;
pub use forms::*;
pub use map::*;
pub use places::*;
pub use reports::*;
pub use requests::*;
pub use results::*;
