//! A book in, files out.

pub mod build;
pub mod diff;
pub mod draw;
pub mod export;
pub mod labels;
pub mod plan;
pub mod punctuation;
pub mod render;
pub mod report;
pub mod view;
