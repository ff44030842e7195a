//! What the table of keys says about a place in a TOML file, however half-typed that is.

use crate::base::files::MANIFEST;
use crate::base::source::SourceFile;
use crate::compile::parse::keys::{Form, Key, Shape};
use crate::compile::parse::kinds::{self, key_at, shape_of};
use crate::compile::parse::recovery::outline::Piece;
use crate::game::value::id::Kind;

pub fn is_manifest(file: &SourceFile) -> bool {
    file.path.ends_with(MANIFEST)
}

/// The outermost record that a path is in, and the rest of the path.
fn record<'a>(file: &SourceFile, path: &'a [String]) -> Option<(&'static Shape, &'a [String])> {
    if is_manifest(file) {
        return Some((kinds::MANIFEST, path));
    }
    let (kind, rest) = path.split_first()?;
    Some((shape_of(Kind::from_key(kind)?), rest))
}

/// The key whose value a path leads to or into.
pub fn key(file: &SourceFile, path: &[String]) -> Option<&'static Key> {
    let (shape, rest) = record(file, path)?;
    key_at(shape, rest)
}

/// The keys that can follow a path.
pub fn shape(file: &SourceFile, path: &[String]) -> Option<&'static Shape> {
    match record(file, path)? {
        (shape, []) => Some(shape),
        (shape, rest) => key_at(shape, rest)?.shape(),
    }
}

/// What the key `name` means, where it follows a path.
pub fn help(file: &SourceFile, path: &[String], name: &str) -> Option<&'static str> {
    if path.is_empty() && !is_manifest(file) {
        return Some(shape_of(Kind::from_key(name)?).help.trim());
    }
    Some(shape(file, path)?.key(name)?.help)
}

/// Whether a path ends in a key of this form, and not in a roll or a name below it.
pub fn ends_in(file: &SourceFile, path: &[String], form: Form) -> bool {
    let is_last = |key: &Key| path.last().is_some_and(|last| last == key.name);
    key(file, path).is_some_and(|key| key.form == form && is_last(key))
}

/// Whether the next key is a rule's code.
pub fn takes_lint_codes(file: &SourceFile, path: &[String]) -> bool {
    is_manifest(file) && path == ["lints"]
}

pub fn is_prose(file: &SourceFile, piece: &Piece) -> bool {
    let takes_prose = |key: &'static Key| {
        let shorthand = key.shape().and_then(Shape::shorthand);
        shorthand.unwrap_or(key).is_prose()
    };
    piece.is_string_value() && key(file, &piece.path).is_some_and(takes_prose)
}
