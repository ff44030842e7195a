//! The keys that every kind of entry has.

use crate::base::source::Span;
use crate::compile::parse::read::{Field, FilePath, LintCode, Name, Slug, Words};
use crate::game::prose::Prose;

/// Declares the record of a kind of entry: its own keys, between those that all entries have.
/// Where they come in two groups, `image` stands between those.
macro_rules! entry {
    ($(#[doc = $help:literal])+ $name:ident, $noun:literal { $($keys:tt)* }) => {
        $crate::compile::parse::kinds::entry::entry! {
            $(#[doc = $help])+ $name, $noun {} { $($keys)* }
        }
    };
    (
        $(#[doc = $help:literal])+
        $name:ident, $noun:literal { $($first_keys:tt)* } { $($keys:tt)* }
    ) => {
        $crate::compile::parse::read::record! {
            $(#[doc = $help])+
            $name, $noun {
                /// Its name, as plain text.
                name: $crate::compile::parse::read::Name = "Name" [required],
                /// A lasting id, such as "bog-eel", so that a new name breaks no link.
                /// By default it is made from the name.
                id: $crate::compile::parse::read::Slug = "Id" [rare],
                /// What it is, in Markdown.
                description: $crate::game::prose::Prose = "Description"
                    [inherited($crate::compile::parse::keys::Inheritance::AsText)],
                $($first_keys)*
                /// A picture of it: the path from the pack's folder to a PNG, JPEG, GIF, WebP or
                /// SVG file.
                image: $crate::compile::parse::read::FilePath = "Picture" [
                    inherited($crate::compile::parse::keys::Inheritance::AsStat),
                    file($crate::compile::parse::keys::FileSort::Picture),
                    hint("A PNG, JPEG, GIF, WebP or SVG picture of it.")
                ],
                $($keys)*
                /// What only the GM should read, in Markdown. The players' edition leaves it out.
                secret: $crate::game::prose::Prose = "Secret" [rare],
                /// Whether the players' edition leaves out the whole entry. By default it leaves
                /// out only adversaries, encounter tables and locations.
                gm_only: bool = "GM only" [rare, three_states],
                /// Rules that this entry breaks on purpose, such as ["stat-outlier"].
                allow: $crate::compile::parse::kinds::entry::Allowed = "Allowed rules"
                    [rare, hint("Rules that this entry breaks on purpose.")],
            }
        }
    };
}
pub(super) use entry;

pub type Allowed = Words<LintCode>;

/// Those keys, of an entry of any kind.
pub struct SourceHead<'a> {
    pub header: Span,
    pub name: &'a Field<Name>,
    pub id: &'a Field<Slug>,
    pub description: &'a Field<Prose>,
    pub image: &'a Field<FilePath>,
    pub secret: &'a Field<Prose>,
    pub gm_only: &'a Field<bool>,
    pub allow: &'a Field<Allowed>,
}

/// A part of an entry that a link can name, such as an area.
pub struct SourcePart {
    /// What follows the `#` of its id.
    pub slug: String,
    pub key: String,
    /// May be empty.
    pub name: String,
    /// The value of its `name`, or whatever else stands for it.
    pub span: Span,
}
