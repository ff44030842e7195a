//! A ready-made PC.

use super::entry::entry;
use super::shop::Ware;
use crate::compile::parse::keys::WordList;
use crate::compile::parse::read::{AtLeast, List, Name, Named, Reference, Words, record};
use crate::game::model::adversary::LEVELS;
use crate::game::prose::Prose;
use crate::game::value::dice::Dice;
use crate::game::value::id::Kind;

entry! {
    /// A PC that is ready to play. It prints as a sheet to hand to a player.
    Character, "character" {
        /// Their Class: an entry, or any name. A name alone needs `courage` and `dread`.
        class: Reference = "Class" [
            to(&[Kind::Class]),
            hint("One of the pack's, or any name. A name alone needs Courage and Dread.")
        ],
        /// Their Folk: an entry, or any name.
        folk: Reference = "Folk" [to(&[Kind::Folk])],
        /// Their Homeland: an entry, or any name.
        homeland: Reference = "Homeland" [to(&[Kind::Homeland])],
        /// Their Level, from 1 (the default) to 10.
        level: i32 = "Level" [usually(LEVELS), by_default("1")],
        /// One each of +2, +1, +0 and -1: { vim = 2, vigor = 1, knack = 0, knowhow = -1 }.
        attributes: Attributes = "Attributes" [hint("One each of +2, +1, +0 and -1.")],
        /// The Skills that are not +0, such as { Might = 1, Sneak = -1 }.
        skills: Named<i32> = "Skills"
            [usually(-3..=3), signed, hint("The Skills that are not +0.")],
        /// Their Courage in all. The default is the Class's plus Vim.
        courage: AtLeast<1> = "Courage",
        /// The Dread that their Hits inflict, such as "1d6". The default is the Class's.
        dread: Dice = "Dread",
        /// Their Attack modifier.
        attack: i32 = "Attack" [signed, by_default("0")],
        /// Their Defense modifier. Lower is harder to Hit.
        defense: i32 = "Defense" [signed, by_default("0")],
        /// Their Block rating.
        block: AtLeast<0> = "Block" [by_default("0")],
        /// Their Quest Points.
        quest_points: AtLeast<0> = "Quest Points" [by_default("0")],
        /// Their Inventory Slots in all. The default is 20 + Might + Vitality.
        inventory_slots: AtLeast<0> = "Inventory Slots" [rare],
        /// What they carry: items, or names with their Item Slots, such as "Rope (1)".
        equipment: List<Ware> = "Equipment",
        /// The names of their Abilities. The sheet prints the Class's text for each.
        abilities: List<Feature> = "Abilities",
        /// The names of their Perks. The sheet prints the Folk's text for each.
        perks: List<Feature> = "Perks",
        /// The names of their Quirks. The sheet prints the Folk's text for each.
        quirks: List<Feature> = "Quirks" [rare],
        /// Their Proficiencies.
        proficiencies: Words<Name> = "Proficiencies",
        /// What they believe in, in Markdown.
        ideal: Prose = "Ideal",
        /// What gets them into trouble, in Markdown.
        flaw: Prose = "Flaw",
        /// Their Personal Quest, in Markdown.
        quest: Prose = "Personal Quest",
    }
}

record! {
    /// The modifiers of a PC's Attributes.
    Attributes, "set of Attributes" {
        /// For Charm, Inspire, Mettle and Perception. It is added to Courage.
        vim: i32 = "Vim" [signed, usually(-1..=2)],
        /// For Athletics, Intimidate, Might and Vitality.
        vigor: i32 = "Vigor" [signed, usually(-1..=2)],
        /// For Nimbleness, Search, Sneak and Trickery.
        knack: i32 = "Knack" [signed, usually(-1..=2)],
        /// For Lore, Realms, Tinker and Wilderness.
        knowhow: i32 = "Knowhow" [signed, usually(-1..=2)],
    }
}

record! {
    /// An Ability, Perk or Quirk of a character.
    Feature, "Ability, Perk or Quirk" {
        /// Its name.
        name: Name = "Name" [required, shorthand, from(WordList::Features)],
        /// What it does, in Markdown. Leave it out for one that the Class or the Folk has.
        text: Prose = "Text" [rare],
    }
}
