use std::any::Any;
use std::fmt;
use std::ops::RangeInclusive;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::fields::{FieldValue, Fields, with_fields};
use super::fight::Fight;
use super::head::Head;
use super::table::Rolls;
use crate::base::words::or_list;
use crate::game::prose::rich::Rich;
use crate::game::value::dice::Dice;
use crate::game::value::id::{Id, name_key};
use crate::game::value::keyword::{AdversaryClass, Keyword, keywords};
use crate::game::value::range::Levels;

/// What the rules allow. A pack can go beyond these by allowing a lint.
pub const LEVELS: RangeInclusive<i32> = Levels::ALL.min..=Levels::ALL.max;
pub const ATTEMPTS: RangeInclusive<i32> = 0..=2;
pub const ACTIONS: RangeInclusive<i32> = 1..=4;

/// Stands for all of its stats among an adversary's `srd_parts`.
pub const STATS_PART: &str = "stats";

keywords! {
    /// A creature can be Parleyed with, a critter Wrangled, a creeper neither.
    AdversaryType, "type of adversary" { Creature, Critter, Creeper }
}

keywords! {
    /// An adversary's size.
    Size, "size" { Tiny, Small, Medium, Large, Huge, Folk }
}

keywords! {
    /// How many are met together.
    Number, "number" { Solo, Group, Horde }
}

with_fields! {
    /// A stat block. Only a creeper has stats that are null.
    #[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
    pub struct Adversary {
        #[serde(flatten)]
        pub head: Head,
        /// The plural of the name, if the author gave one.
        pub plural: Option<String>,
        /// Creature, critter or creeper.
        pub r#type: AdversaryType,
        /// The Levels that it can have.
        pub level: Option<Levels>,
        /// The Classes that it can have.
        pub classes: Vec<AdversaryClass>,
        /// The sizes that it can have.
        pub sizes: Vec<Size>,
        /// The numbers in which it is met.
        pub numbers: Vec<Number>,
        /// Words such as flying: the SRD's first, then others in alphabetical order.
        pub descriptors: Vec<String>,
        /// A creature's Parley.
        pub parley: Option<Attempts>,
        /// A critter's Wrangle.
        pub wrangle: Option<Attempts>,
        /// The Attack modifier.
        pub attack: Option<i32>,
        /// The Defense modifier. Lower is harder to Hit.
        pub defense: Option<i32>,
        /// The Block rating.
        pub block: i32,
        /// The Dread that a Hit inflicts.
        pub dread: Option<Dice>,
        /// Actions in a round.
        pub actions: i32,
        /// Extra Courage for each Level, already counted in `courage`.
        pub courage_per_level: i32,
        /// Its Courage at each Level and Class, by Level first.
        pub courage: Vec<Courage>,
        /// Its abilities, inherited ones included.
        pub abilities: Vec<Ability>,
        /// Its weaknesses.
        pub vulnerabilities: Option<Rich>,
        /// How it answers talk.
        pub social: Option<Rich>,
        /// Its tactics.
        pub combat: Option<Rich>,
        /// What it does when it loses.
        pub defeat: Option<Rich>,
        /// What it does when it wins.
        pub victory: Option<Rich>,
        /// The adversary that it was made from. Nothing needs to be looked up there.
        pub extends: Option<Id>,
        /// The parts inherited from the SRD: `stats` for the whole stat block, or a key's name.
        pub srd_parts: Vec<String>,
    }
}

/// How often the PCs may try to Parley or Wrangle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Attempts {
    /// The number of tries.
    pub attempts: i32,
    /// Whether the tries have Disadvantage.
    pub disadvantage: bool,
}

/// Courage at one Level and Class.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Courage {
    /// The Level.
    pub level: i32,
    /// The Class.
    pub class: AdversaryClass,
    /// What to roll. A Goon's is a flat number.
    pub roll: Dice,
    /// The mean of the roll, rounded up.
    pub average: i32,
}

impl Courage {
    pub fn new(level: i32, class: AdversaryClass, per_level: i32) -> Courage {
        let roll = class.courage(level, per_level);
        Courage {
            level,
            class,
            average: roll.mean().ceil() as i32,
            roll,
        }
    }
}

/// Something that an adversary can do.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Ability {
    /// The name, without its Classes and sizes.
    pub name: String,
    /// It needs one of these Classes, if any is listed, and one of these sizes, if any is listed.
    pub only: Vec<Gate>,
    /// What it does.
    pub text: Rich,
    /// Stats that replace the base ones for an adversary that has the ability.
    pub set: Option<StatChanges>,
    /// What it does in `eemc fight`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fight: Option<Box<Fight>>,
    /// Whether the adversary's `courage_per_level` comes from it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub gives_courage: bool,
    /// What its text refers to and does not give. No book prints this.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lacks: Option<String>,
    /// The ability's table, if it has one.
    pub tables: Vec<Rolls>,
    /// Whether it was inherited from the SRD.
    pub from_srd: bool,
}

/// A Class or a size.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(untagged)]
pub enum Gate {
    Class(AdversaryClass),
    Size(Size),
}

/// The stats that an ability changes.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct StatChanges {
    /// The new Attack.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub attack: Option<i32>,
    /// The new Defense.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub defense: Option<i32>,
    /// The new Block.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub block: Option<i32>,
    /// The new Dread.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dread: Option<Dice>,
    /// The new number of Actions.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub actions: Option<i32>,
}

impl Adversary {
    /// A field of its own, or of its head.
    fn any_field(&self, name: &str) -> Option<&dyn FieldValue> {
        self.field(name).or(self.head.field(name))
    }

    /// The field as a data pack holds it, or null.
    pub fn stored(&self, field: &str) -> serde_json::Value {
        self.any_field(field)
            .map(FieldValue::to_json)
            .unwrap_or_default()
    }

    /// The value of an optional field, if it is of this type and is set.
    pub fn optional<T: Any>(&self, field: &str) -> Option<&T> {
        let value: &dyn Any = self.any_field(field)?;
        value.downcast_ref::<Option<T>>()?.as_ref()
    }

    /// Gives a field of its own, or of its head, the value that it has in `parent`.
    pub fn inherit(&mut self, field: &str, parent: &Adversary) {
        self.copy_field(field, parent);
        self.head.copy_field(field, &parent.head);
    }

    pub fn courage_at(&self, level: i32, class: AdversaryClass) -> Courage {
        Courage::new(level, class, self.courage_per_level)
    }

    pub fn can_be(&self, gate: Gate) -> bool {
        match gate {
            Gate::Class(class) => self.classes.contains(&class),
            Gate::Size(size) => self.sizes.contains(&size),
        }
    }

    /// Whether some Class and size that it can have gets the ability.
    pub fn can_have(&self, ability: &Ability) -> bool {
        let fits = |is_class: bool| {
            let mut gates = ability
                .only
                .iter()
                .filter(|gate| gate.is_class() == is_class)
                .peekable();
            gates.peek().is_none() || gates.any(|gate| self.can_be(*gate))
        };
        fits(true) && fits(false)
    }

    /// Whether it gets the ability at every size that it can have.
    pub fn is_sure_of(&self, ability: &Ability) -> bool {
        let is_listed = |size: &Size| ability.only.contains(&Gate::Size(*size));
        ability.only.iter().all(|gate| gate.is_class()) || self.sizes.iter().all(is_listed)
    }

    /// The stats that an ability could change.
    pub fn stats(&self) -> StatChanges {
        StatChanges {
            attack: self.attack,
            defense: self.defense,
            block: Some(self.block),
            dread: self.dread.clone(),
            actions: Some(self.actions),
        }
    }

    /// The stat block at one Level and Class: without the abilities of other Classes, and with the
    /// stats that its own set. An ability for only some of its sizes stays, but sets nothing.
    pub fn at(&self, level: i32, class: AdversaryClass) -> Adversary {
        let mut one = self.clone();
        one.level = Some(Levels {
            min: level,
            max: level,
        });
        one.classes = vec![class];
        one.courage = vec![self.courage_at(level, class)];
        one.abilities = self
            .abilities
            .iter()
            .filter(|ability| one.can_have(ability))
            .cloned()
            .collect();
        for ability in &one.abilities {
            if self.is_sure_of(ability)
                && let Some(set) = &ability.set
            {
                one.attack = set.attack.or(one.attack);
                one.defense = set.defense.or(one.defense);
                one.block = set.block.unwrap_or(one.block);
                one.dread = set.dread.clone().or(one.dread);
                one.actions = set.actions.unwrap_or(one.actions);
            }
        }
        one
    }

    /// Whether its Levels and Classes allow this one. What a creeper leaves out allows any.
    pub fn fits(&self, level: i32, class: AdversaryClass) -> bool {
        self.level.is_none_or(|levels| levels.contains(level))
            && (self.classes.is_empty() || self.classes.contains(&class))
    }

    /// "Levels 5–10, as a Bruiser or Champion"
    pub fn range_in_words(&self) -> String {
        let levels = self.level.unwrap_or(Levels::ALL);
        let word = if levels.min == levels.max {
            "Level"
        } else {
            "Levels"
        };
        match self.classes.as_slice() {
            [] => format!("{word} {levels}"),
            classes => format!("{word} {levels}, as a {}", or_list(classes)),
        }
    }
}

impl Gate {
    pub fn parse(text: &str) -> Option<Gate> {
        AdversaryClass::parse(text)
            .map(Gate::Class)
            .or(Size::parse(text).map(Gate::Size))
    }

    /// Splits a name typed as it is printed, "Sulk (B, C)", into the name and its gates.
    pub fn split_from(title: &str) -> (&str, Vec<Gate>) {
        let split = title
            .trim_end_matches(['.', ':'])
            .strip_suffix(')')
            .and_then(|rest| rest.rsplit_once('('));
        let gated = split.and_then(|(name, gates)| {
            let words = gates
                .split([',', '/', '&', ' '])
                .filter(|word| !["", "and", "or", "only"].contains(word));
            let gates = words
                .map(Gate::parse)
                .collect::<Option<Vec<_>>>()
                .filter(|gates| !gates.is_empty());
            Some((name.trim_end(), gates?))
        });
        gated
            .filter(|(name, _)| !name.is_empty())
            .unwrap_or((title, Vec::new()))
    }

    pub fn is_class(self) -> bool {
        matches!(self, Gate::Class(_))
    }

    pub fn word(self) -> &'static str {
        match self {
            Gate::Class(class) => class.word(),
            Gate::Size(size) => size.word(),
        }
    }

    pub fn short(self) -> &'static str {
        match self {
            Gate::Class(class) => class.letter(),
            Gate::Size(size) => size.word(),
        }
    }
}

/// What tells an ability from the others of its adversary, whatever gates were typed in its name.
pub fn ability_key(typed: &str) -> String {
    name_key(Gate::split_from(typed).0)
}

impl fmt::Display for Attempts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}{}",
            self.attempts,
            if self.disadvantage { " (D)" } else { "" }
        )
    }
}
