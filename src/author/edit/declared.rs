//! What the table of keys says about a path.

use super::path::Step;
use crate::compile::parse::keys::{Form, Key, Shape};
use crate::compile::parse::kinds::{MANIFEST, shape_of};
use crate::game::value::id::Kind;
use crate::game::value::range::Roll;

/// What a path leads to. No section of the manifest is named like a kind, so any file will do.
#[derive(Clone, Copy)]
pub enum Declared {
    File,
    Entries(Kind),
    Entry(Kind),
    /// All the values of a key that takes several.
    Several(&'static Key),
    One(&'static Key),
    Unknown,
}

impl Declared {
    pub fn at(path: &[Step]) -> Declared {
        path.iter().fold(Declared::File, Declared::below)
    }

    fn below(self, step: &Step) -> Declared {
        match (self, step) {
            (Declared::File, Step::Key(name)) if let Some(kind) = Kind::from_key(name) => {
                Declared::Entries(kind)
            }
            (Declared::Entries(kind), Step::Index(_)) => Declared::Entry(kind),
            (Declared::Several(key), Step::Index(_)) => Declared::One(key),
            (Declared::Several(key), _) if matches!(key.form, Form::Map | Form::Rows) => {
                Declared::One(key)
            }
            (_, Step::Key(name)) => match self.shape().and_then(|shape| shape.key(name)) {
                Some(key) if key.form == Form::One => Declared::One(key),
                Some(key) => Declared::Several(key),
                None => Declared::Unknown,
            },
            (_, Step::Index(_)) => Declared::Unknown,
        }
    }

    fn shape(self) -> Option<&'static Shape> {
        match self {
            Declared::File => Some(MANIFEST),
            Declared::Entries(kind) | Declared::Entry(kind) => Some(shape_of(kind)),
            Declared::Several(key) | Declared::One(key) => key.shape(),
            Declared::Unknown => None,
        }
    }
}

pub fn is_rows(path: &[Step]) -> bool {
    matches!(Declared::at(path), Declared::Several(key) if key.form == Form::Rows)
}

pub fn is_row(path: &[Step]) -> bool {
    matches!(Declared::at(path), Declared::One(key) if key.form == Form::Rows)
}

pub fn is_signed(path: &[Step]) -> bool {
    matches!(Declared::at(path), Declared::One(key) if key.is_signed)
}

pub fn plain_keyword(path: &[Step], typed: &str) -> Option<String> {
    match Declared::at(path) {
        Declared::One(key) | Declared::Several(key) => key.plain_keyword(typed),
        _ => None,
    }
}

/// The key whose value may stand for the record at `path`, as a row's text does.
pub fn shorthand(path: &[Step]) -> Option<&'static str> {
    match Declared::at(path) {
        Declared::One(key) => Some(key.shape()?.shorthand()?.name),
        _ => None,
    }
}

/// The key whose list may stand for the record at `path`, as a row's cells do.
pub fn list_shorthand(path: &[Step]) -> Option<&'static str> {
    match Declared::at(path) {
        Declared::One(key) => Some(key.shape()?.list_shorthand()?.name),
        _ => None,
    }
}

/// Sorts the keys of one table: as they are declared, or by their rolls. Unknown ones come last.
pub type Rank = (i32, i32);

const LAST: Rank = (i32::MAX, i32::MAX);

/// The rank of the key that ends `path`.
pub fn rank(path: &[Step]) -> Rank {
    let Some((Step::Key(name), table)) = path.split_last() else {
        return LAST;
    };
    match Declared::at(table) {
        Declared::Several(key) if key.form == Form::Rows => {
            Roll::parse(name).map_or(LAST, Roll::reach)
        }
        Declared::Several(key) if key.form == Form::Map => LAST,
        table => match table.shape().and_then(|shape| shape.position(name)) {
            Some(position) => (position as i32, 0),
            None => LAST,
        },
    }
}
