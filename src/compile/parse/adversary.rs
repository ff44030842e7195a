use schemars::Schema;

use super::entry::entry;
use super::lists::{List, Words};
use super::reader::Scalar;
use super::record::record;
use super::table::{Die, Picks, Row, Rows};
use super::values::{AtLeast, CheckName, Descriptor, Name, suggesting, unknown_keyword};
use crate::game::model::adversary::{AdversaryType, Attempts, Gate, Number, Size};
use crate::game::prose::Prose;
use crate::game::value::dice::Dice;
use crate::game::value::keyword::{AdversaryClass, Keyword};
use crate::game::value::range::Levels;
use crate::game::value::{Problem, parse_number, squeezed};

entry! {
    /// A creature, critter or creeper.
    Adversary, "adversary" {
        /// Another adversary to start from. Keys given here replace its own.
        extends: Name,
        /// Abilities of the `extends` adversary to leave out.
        without: List<Name>,
        /// A creature (the default) is Parleyed with, a critter is Wrangled, a creeper is neither.
        r#type: AdversaryType,
        /// The Levels that it can have, such as "1-4".
        level: Levels,
        /// The Classes that it can have, such as ["G", "B", "C"] for Goon, Bruiser and Champion.
        classes: Words<AdversaryClass>,
        /// Tiny, Small, Medium, Large, Huge or Folk; several of them; or "Any".
        size: Words<OrAny<Size>>,
        /// Solo, Group or Horde; several of them; or "Any".
        number: Words<OrAny<Number>>,
        /// Words such as Fast or Flying. Add your own under [vocabulary] in eem.toml.
        descriptors: Words<Descriptor>,
        /// How often the PCs may Parley with a creature, from 0 to 2. "1 (D)" gives them Disadvantage.
        parley: Attempts,
        /// How often the PCs may Wrangle a critter, from 0 to 2. "1 (D)" gives them Disadvantage.
        wrangle: Attempts,
        /// Its Attack modifier, such as +1.
        attack: i32,
        /// Its Defense modifier, such as -1. Lower is harder to Hit.
        defense: i32,
        /// Its Block rating. The default is 0.
        block: AtLeast<0>,
        /// The Dread that its Hits inflict, such as "1d6".
        dread: Dice,
        /// Its Actions in a round, from 1 (the default) to 4.
        actions: i32,
        /// Extra Courage for each of its Levels.
        courage_per_level: CourageBonus,
        /// The plural of its name, if that is irregular.
        plural: Name,
        /// A picture of it: the path from the pack's folder to a PNG, JPEG, GIF, WebP or SVG file.
        image: Name,
        /// Its weaknesses.
        vulnerabilities: Prose,
        /// What it wants, and how it answers talk.
        social: Prose,
        /// Its tactics.
        combat: Prose,
        /// What it does when it loses.
        defeat: Prose,
        /// What it does when it wins.
        victory: Prose,
        /// Its abilities, each under [[adversary.ability]].
        ability: List<Ability>,
    }
}

record! {
    /// Something that an adversary can do.
    Ability, "ability" {
        /// Its name. "Sulk (B, C)" also sets `only`.
        name: Name = required,
        /// The Classes or sizes that get it, such as ["B", "C"].
        only: Words<Gate>,
        /// What it does, in Markdown.
        text: Prose,
        /// Stats that it replaces, such as { attack = 2, dread = "1d10" }.
        set: StatChanges,
        /// For a table of results: the Skill that is rolled, or "Attack".
        check: CheckName,
        /// For a table of results: what to roll. A Check's default is "d12".
        die: Die,
        /// For a table of results: how many to pick.
        rolls: Picks,
        /// The table's results: a list, or lines such as rows.1-5 = "…".
        rows: Rows<Row>,
    }
}

record! {
    /// The stats that an ability replaces.
    StatChanges, "`set`" {
        /// The new Attack.
        attack: i32,
        /// The new Defense.
        defense: i32,
        /// The new Block.
        block: AtLeast<0>,
        /// The new Dread.
        dread: Dice,
        /// The new number of Actions.
        actions: i32,
    }
}

/// A keyword, or `None` for "Any".
#[derive(Clone, Copy, Debug)]
pub struct OrAny<K>(pub Option<K>);

impl<K: Keyword> Scalar for OrAny<K> {
    const EXPECTED: &'static str = "words in quotes";

    fn parse(text: &str) -> Result<Self, Problem> {
        match squeezed(text).strip_prefix("any") {
            Some(rest) if rest.is_empty() || rest == K::NOUN => Ok(OrAny(None)),
            _ => <K as Keyword>::parse(text)
                .map(|keyword| OrAny(Some(keyword)))
                .ok_or_else(|| {
                    unknown_keyword(
                        text,
                        K::NOUN,
                        K::all().map(K::word).chain(["Any"]).collect(),
                    )
                }),
        }
    }

    fn schema() -> Schema {
        suggesting(K::all().map(K::word).chain(["Any"]))
    }
}

fn gate_words() -> impl Iterator<Item = &'static str> {
    AdversaryClass::all()
        .map(Keyword::word)
        .chain(Size::all().map(Keyword::word))
}

impl Scalar for Gate {
    const EXPECTED: &'static str = "Classes or sizes, such as [\"B\", \"C\"]";

    fn parse(text: &str) -> Result<Gate, Problem> {
        Gate::parse(text)
            .ok_or_else(|| unknown_keyword(text, "Class or size", gate_words().collect()))
    }

    fn schema() -> Schema {
        suggesting(gate_words())
    }
}

impl Scalar for Attempts {
    const EXPECTED: &'static str = "0, 1 or 2, or for Disadvantage \"1 (D)\"";

    fn parse(text: &str) -> Result<Attempts, Problem> {
        let text = squeezed(text);
        let number = text.strip_suffix("(d)");
        Ok(Attempts {
            attempts: parse_number(number.unwrap_or(&text))?,
            disadvantage: number.is_some(),
        })
    }

    fn schema() -> Schema {
        suggesting(["0", "1", "2", "1 (D)", "2 (D)"])
    }
}

#[derive(Clone, Copy, Debug)]
pub struct CourageBonus(pub i32);

impl Scalar for CourageBonus {
    const EXPECTED: &'static str = "a whole number, such as 2";

    fn parse(text: &str) -> Result<CourageBonus, Problem> {
        const MOST: i32 = crate::base::limits::NUMBER / crate::base::limits::LEVEL / 10;
        match AtLeast::<0>::parse(text)?.0 {
            bonus if bonus > MOST => Err(Problem::TooLarge(format!(
                "The bonus for a Level is at most {MOST}."
            ))),
            bonus => Ok(CourageBonus(bonus)),
        }
    }
}
