//! The people of an adventure.

use super::entry::entry;
use super::location::HOMES;
use crate::compile::parse::read::{Annotated, List, Name, Reference};
use crate::game::prose::Prose;
use crate::game::value::id::Kind;

entry! {
    /// Someone whom the party meets.
    Npc, "NPC" {
        /// What they do, in a few words, such as "Toll keeper".
        role: Name = "Role",
        /// An adversary and a level tag, such as "Bandit (L2-B)". The book prints those numbers.
        stats: Annotated = "Stats" [to(&[Kind::Adversary])],
        /// The location, area or hex where they are found, such as "The Mill#Loft".
        home: Reference = "Home" [to(HOMES)],
        /// What they want, in Markdown.
        wants: Prose = "Wants",
        /// What makes them memorable, in Markdown.
        quirk: Prose = "Quirk",
        /// What they can tell the party. The players' edition leaves it out.
        knows: List<Prose> = "Knows",
    }
}
