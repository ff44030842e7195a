//! The keys that every kind of entry has.

use crate::base::source::Span;
use crate::compile::parse::read::{Field, LintCode, Name, Slug, Words};
use crate::game::prose::Prose;

/// Declares the record of a kind of entry: its own keys, between those that all entries have.
macro_rules! entry {
    ($(#[doc = $help:literal])+ $name:ident, $noun:literal { $($keys:tt)* }) => {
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
                $($keys)*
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
    pub allow: &'a Field<Allowed>,
}
