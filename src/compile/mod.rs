//! Files in, an `Analysis` out.

pub mod lint;
pub mod parse;
pub mod pipeline;
pub mod resolve;
pub mod schema;
