use super::entry::entry;
use super::lists::{List, Words};
use super::reader::Scalar;
use super::record::record;
use super::values::{AtLeast, Name, Skill};
use crate::game::model::character::{Equipment, FolkSize, Heritage};
use crate::game::prose::Prose;
use crate::game::value::dice::Dice;
use crate::game::value::{Problem, parse_number};

entry! {
    /// Where a PC grew up.
    Homeland, "Homeland" {
        /// The 5 or 6 Proficiencies to choose from.
        proficiencies: Words<Name> = required,
        /// The 8 starting items, each with its Item Slots: "Lantern (1)".
        equipment: List<Equipment> = required,
    }
}

impl Scalar for Equipment {
    const EXPECTED: &'static str = "items with their Item Slots, such as \"Lantern (1)\"";

    fn parse(text: &str) -> Result<Equipment, Problem> {
        let Name(typed) = Name::parse(text)?;
        let split = typed
            .strip_suffix(')')
            .and_then(|rest| rest.rsplit_once('('));
        Ok(
            match split.map(|(name, slots)| (name.trim_end(), parse_number(slots))) {
                Some((name, Ok(slots))) if slots >= 0 && !name.is_empty() => Equipment {
                    name: name.into(),
                    slots: Some(slots),
                },
                _ => Equipment {
                    name: typed,
                    slots: None,
                },
            },
        )
    }
}

entry! {
    /// A people that a PC can belong to.
    Folk, "Folk" {
        /// Small, Medium or Big.
        size: FolkSize = required,
        /// The Skills to choose a bonus from.
        bonuses: Words<Skill>,
        /// The Skills to choose a penalty from.
        penalties: Words<Skill>,
        /// The Homelands to choose from.
        homelands: List<Name>,
        /// The Perks to choose from: at least two.
        perk: List<Perk>,
        /// The Quirks to choose from: at least one.
        quirk: List<Perk>,
    }
}

record! {
    /// A Perk or a Quirk.
    Perk, "Perk or Quirk" {
        /// Its name.
        name: Name = required,
        /// Where it comes from: culture or ancestry.
        r#type: Heritage = required,
        /// What it does, in Markdown.
        text: Prose = required,
    }
}

entry! {
    /// A Class for PCs.
    Class, "Class" {
        /// Starting Courage, before Vim, such as 13.
        courage: AtLeast<1> = required,
        /// The Dread that its Hits inflict, such as "1d6".
        dread: Dice = required,
        /// Relationships to choose from.
        relationships: List<Prose>,
        /// Its Abilities: two for each Level from 1 to 10.
        ability: List<ClassAbility>,
    }
}

record! {
    /// An Ability of a Class.
    ClassAbility, "Ability" {
        /// Its name.
        name: Name = required,
        /// The Level at which it is gained, from 1 to 10.
        level: i32 = required,
        /// What it does, in Markdown.
        text: Prose = required,
    }
}
