//! What a PC is made from.

use super::entry::entry;
use crate::compile::parse::read::{AtLeast, List, Name, Reference, Scalar, Skill, Words, record};
use crate::game::model::adversary::LEVELS;
use crate::game::model::character::{Equipment, FolkSize, Heritage};
use crate::game::prose::Prose;
use crate::game::value::dice::Dice;
use crate::game::value::id::Kind;
use crate::game::value::{Problem, parse_number};

entry! {
    /// Where a PC grew up.
    Homeland, "Homeland" {
        /// The 5 or 6 Proficiencies to choose from.
        proficiencies: Words<Name> = "Proficiencies" [required],
        /// The 8 starting items, each with its Item Slots: "Lantern (1)".
        equipment: List<Equipment> = "Equipment" [required],
    }
}

impl Scalar for Equipment {
    const EXPECTED: &'static str = "items with their Item Slots, such as \"Lantern (1)\"";

    fn parse(text: &str) -> Result<Equipment, Problem> {
        let Name(typed) = Name::parse(text)?;
        if let Some((name, slots)) = typed
            .strip_suffix(')')
            .and_then(|rest| rest.rsplit_once('('))
            && let Ok(slots @ 0..) = parse_number(slots)
            && !name.trim_end().is_empty()
        {
            return Ok(Equipment {
                name: name.trim_end().into(),
                slots: Some(slots),
            });
        }
        Ok(Equipment {
            name: typed,
            slots: None,
        })
    }
}

entry! {
    /// A people that a PC can belong to.
    Folk, "Folk" {
        /// Small, Medium or Big.
        size: FolkSize = "Size" [required],
        /// The Skills to choose a bonus from.
        bonuses: Words<Skill> = "Bonuses",
        /// The Skills to choose a penalty from.
        penalties: Words<Skill> = "Penalties",
        /// The Homelands to choose from.
        homelands: List<Reference> = "Homelands" [to(&[Kind::Homeland])],
        /// The Perks to choose from: at least two.
        perk: List<Perk> = "Perks" [stored_as("perks")],
        /// The Quirks to choose from: at least one.
        quirk: List<Perk> = "Quirks" [stored_as("quirks")],
    }
}

record! {
    /// A Perk or a Quirk.
    Perk, "Perk or Quirk" {
        /// Its name.
        name: Name = "Name" [required],
        /// Where it comes from: culture or ancestry.
        r#type: Heritage = "Type" [lower_case, required],
        /// What it does, in Markdown.
        text: Prose = "Text" [required],
    }
}

entry! {
    /// A Class for PCs.
    Class, "Class" {
        /// Starting Courage, before Vim, such as 13.
        courage: AtLeast<1> = "Courage" [required],
        /// The Dread that its Hits inflict, such as "1d6".
        dread: Dice = "Dread" [required],
        /// Relationships to choose from.
        relationships: List<Prose> = "Relationships",
        /// Its Abilities: two for each Level from 1 to 10.
        ability: List<ClassAbility> = "Abilities" [stored_as("abilities")],
    }
}

record! {
    /// An Ability of a Class.
    ClassAbility, "Ability" {
        /// Its name.
        name: Name = "Name" [required],
        /// The Level at which it is gained, from 1 to 10.
        level: i32 = "Level" [required, usually(LEVELS)],
        /// What it does, in Markdown.
        text: Prose = "Text" [required],
    }
}
