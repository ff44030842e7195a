//! The address of a value in a file, and what can be wrong with an edit.

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::base::words::joined;

/// A path is a list of these. In JSON, it reads `["adversary", 2, "name"]`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub enum Step {
    /// An element of a list, or a keyed row by its place in the file. The first is 0.
    Index(usize),
    Key(String),
}

impl From<usize> for Step {
    fn from(index: usize) -> Step {
        Step::Index(index)
    }
}

impl From<&str> for Step {
    fn from(key: &str) -> Step {
        Step::Key(key.into())
    }
}

impl Step {
    pub fn key(&self) -> Option<&str> {
        match self {
            Step::Index(_) => None,
            Step::Key(key) => Some(key),
        }
    }

    pub fn follow<'a>(&self, value: &'a Value) -> Option<&'a Value> {
        match self {
            Step::Index(index) => value.get(index),
            Step::Key(key) => value.get(key),
        }
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Step::Index(index) => write!(f, "{}", index.saturating_add(1)),
            Step::Key(key) => f.write_str(key),
        }
    }
}

pub fn child(path: &[Step], step: impl Into<Step>) -> Vec<Step> {
    [path, &[step.into()]].concat()
}

/// The keys of a path, without its indexes.
pub fn keys_of(path: &[Step]) -> Vec<&str> {
    path.iter().filter_map(Step::key).collect()
}

/// Why a text was left as it is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum EditError {
    /// The text is not TOML, from this line on. The first is 1.
    Syntax {
        line: usize,
        reason: String,
    },
    Missing(Vec<Step>),
    /// A key that is there already.
    Taken(Vec<Step>),
    /// What is there cannot be changed in this way, as when a name is taken for a list.
    Unfit(Vec<Step>),
}

pub type Edited<T = String> = Result<T, EditError>;

impl fmt::Display for EditError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = |path: &[Step]| joined(path.iter().map(Step::to_string), " › ");
        match self {
            EditError::Syntax { line, reason } => {
                write!(f, "line {line} cannot be read: {reason}")
            }
            EditError::Missing(path) => write!(f, "the file has no `{}`", shown(path)),
            EditError::Taken(path) => write!(f, "the file already has `{}`", shown(path)),
            EditError::Unfit(path) => {
                write!(
                    f,
                    "this change does not fit `{}` as it is written",
                    shown(path)
                )
            }
        }
    }
}

impl std::error::Error for EditError {}
