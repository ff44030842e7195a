//! Adversaries and their abilities.

use super::entry::entry;
use super::fight::Fight;
use super::table::{Die, Picks, Row};
use crate::base::limits;
use crate::compile::parse::keys::Inheritance::{AsStat, AsText, ByName, WithType};
use crate::compile::parse::keys::{Choices, Key, ValueType, WordList};
use crate::compile::parse::read::{
    AtLeast, CheckName, Descriptor, List, Name, Record, Reference, Rows, Scalar, Words, record,
    unknown_keyword,
};
use crate::game::model::adversary::{
    self as model, ACTIONS, ATTEMPTS, AdversaryType, Attempts, Gate, LEVELS, Number, Size,
};
use crate::game::prose::Prose;
use crate::game::prose::rich::Rich;
use crate::game::value::dice::Dice;
use crate::game::value::id::Kind;
use crate::game::value::keyword::{AdversaryClass, Keyword};
use crate::game::value::range::Levels;
use crate::game::value::{Problem, parse_number, squeezed};

entry! {
    /// A creature, critter or creeper.
    Adversary, "adversary" {
        /// Another adversary to start from. Keys given here replace its own.
        extends: Reference = "Based on" [
            to(&[Kind::Adversary]), rare,
            hint("Another adversary to start from. What you fill in here replaces its own.")
        ],
        /// Abilities of the `extends` adversary to leave out.
        without: List<Name> = "Without" [
            from(WordList::InheritedAbilities), rare,
            hint("Abilities of the adversary that it is based on, to leave out.")
        ],
        /// A creature (the default) is Parleyed with, a critter is Wrangled, a creeper is neither.
        r#type: AdversaryType = "Type" [lower_case, inherited(WithType), by_default("Creature")],
        /// The Levels that it can have, such as "1-4".
        level: Levels = "Level" [required_stat, inherited(AsStat), usually(LEVELS)],
        /// The Classes that it can have, such as ["G", "B", "C"] for Goon, Bruiser and Champion.
        classes: Words<AdversaryClass> = "Classes"
            [required_stat, inherited(AsStat), hint("The Classes that it can have.")],
        /// Tiny, Small, Medium, Large, Huge or Folk; several of them; or "Any".
        size: Words<OrAny<Size>> = "Size"
            [inherited(AsStat), stored_as("sizes"), hint("The sizes that it can have.")],
        /// Solo, Group or Horde; several of them; or "Any".
        number: Words<OrAny<Number>> = "Number"
            [inherited(AsStat), stored_as("numbers"), hint("How many are met together.")],
        /// Words such as Fast or Flying. Add your own under [vocabulary] in eem.toml.
        descriptors: Words<Descriptor> = "Descriptors" [
            inherited(AsStat),
            hint("Words such as Fast or Flying. The pack's vocabulary can add more.")
        ],
        /// How often the PCs may Parley with a creature, from 0 to 2.
        /// "1 (D)" gives them Disadvantage.
        parley: Attempts = "Parley"
            [required_of(AdversaryType::Creature), inherited(WithType), usually(ATTEMPTS)],
        /// How often the PCs may Wrangle a critter, from 0 to 2. "1 (D)" gives them Disadvantage.
        wrangle: Attempts = "Wrangle"
            [required_of(AdversaryType::Critter), inherited(WithType), usually(ATTEMPTS)],
        /// Its Attack modifier, such as +1.
        attack: i32 = "Attack" [required_stat, inherited(AsStat), signed],
        /// Its Defense modifier, such as -1. Lower is harder to Hit.
        defense: i32 = "Defense" [required_stat, inherited(AsStat), signed],
        /// Its Block rating. The default is 0.
        block: AtLeast<0> = "Block" [inherited(AsStat), by_default("0")],
        /// The Dread that its Hits inflict, such as "1d6".
        dread: Dice = "Dread" [required_stat, inherited(AsStat)],
        /// Its Actions in a round, from 1 (the default) to 4.
        actions: i32 = "Actions" [inherited(AsStat), usually(ACTIONS), by_default("1")],
        /// Extra Courage for each of its Levels.
        courage_per_level: CourageBonus = "Courage per Level"
            [inherited(AsStat), rare, by_default("0")],
        /// The plural of its name, if that is irregular.
        plural: Name = "Plural" [rare],
    } {
        /// Its weaknesses.
        vulnerabilities: Prose = "Vulnerabilities" [inherited(AsText), guidance],
        /// What it wants, and how it answers talk.
        social: Prose = "Social" [inherited(AsText), guidance],
        /// Its tactics.
        combat: Prose = "Combat" [inherited(AsText), guidance],
        /// What it does when it loses.
        defeat: Prose = "Defeat" [inherited(AsText), guidance],
        /// What it does when it wins.
        victory: Prose = "Victory" [inherited(AsText), guidance],
        /// Its abilities, each under [[adversary.ability]].
        ability: List<Ability> = "Abilities"
            [inherited(ByName), stored_as("abilities"), hint("What it can do.")],
    }
}

/// The advice that an adversary has for the GM, in order.
pub fn guidance(adversary: &model::Adversary) -> impl Iterator<Item = (&'static Key, &Rich)> {
    let keys = Adversary::SHAPE.keys.iter().filter(|key| key.is_guidance);
    keys.filter_map(|key| Some((key, adversary.optional(key.field)?)))
}

record! {
    /// Something that an adversary can do.
    Ability, "ability" {
        /// Its name. "Sulk (B, C)" also sets `only`.
        name: Name = "Name" [required, hint("Its name.")],
        /// The Classes or sizes that get it, such as ["B", "C"].
        only: Words<Gate> = "Only for" [rare, hint("The Classes or sizes that get it.")],
        /// What it does, in Markdown.
        text: Prose = "Text",
        /// Stats that it replaces, such as { attack = 2, dread = "1d10" }.
        set: StatChanges = "Changed stats" [rare, hint("Stats that it replaces.")],
        /// What it does in `eemc fight`, such as { when = "hit", on = 9, conditions = ["Prone"] }.
        fight: Fight = "In a simulated fight"
            [rare, hint("What it does when fights are simulated. No book prints this.")],
        /// The adversary's `courage_per_level` comes from it, so a variant without it loses that.
        gives_courage: bool = "Gives the Courage per Level" [rare],
        /// What its text refers to and does not give, such as "its list of gifts". No book prints
        /// this, but whoever borrows the ability from another pack is warned.
        lacks: Name = "Lacks" [rare],
        /// For a table of results: the Skill that is rolled, or "Attack".
        check: CheckName = "Check" [rare],
        /// For a table of results: what to roll. A Check's default is "d12".
        die: Die = "Die" [rare],
        /// For a table of results: how many to pick.
        rolls: Picks = "Results to pick" [rare, by_default("1")],
        /// For a table of results: the titles of its columns. Each row is then a list of cells.
        columns: List<Name> = "Columns" [rare],
        /// Whether each column is rolled apart, and not the row as a whole.
        roll_each: bool = "Roll each column" [rare],
        /// The table's results: a list, or lines such as rows.1-5 = "…".
        rows: Rows<Row> = "Rows" [rare, hint("The table's results.")],
    }
}

record! {
    /// The stats that an ability replaces.
    StatChanges, "`set`" {
        /// The new Attack.
        attack: i32 = "Attack" [signed],
        /// The new Defense.
        defense: i32 = "Defense" [signed],
        /// The new Block.
        block: AtLeast<0> = "Block",
        /// The new Dread.
        dread: Dice = "Dread",
        /// The new number of Actions.
        actions: i32 = "Actions" [usually(ACTIONS)],
    }
}

/// Stands for every keyword of its sort.
pub const ANY: &str = "Any";

/// A keyword, or `None` for "Any".
#[derive(Clone, Copy, Debug)]
pub struct OrAny<K>(pub Option<K>);

impl<K: Keyword> OrAny<K> {
    fn words() -> Vec<&'static str> {
        K::all().map(K::word).chain([ANY]).collect()
    }
}

impl<K: Keyword> Scalar for OrAny<K> {
    const TYPE: ValueType = ValueType::Keyword(Choices {
        words: Self::words,
        find: |typed| Some(Self::parse(typed).ok()?.0.map_or(ANY, K::word)),
    });
    const EXPECTED: &'static str = "words in quotes";

    fn parse(text: &str) -> Result<Self, Problem> {
        if let Some(rest) = squeezed(text).strip_prefix("any")
            && (rest.is_empty() || rest == K::NOUN)
        {
            return Ok(OrAny(None));
        }
        match <K as Keyword>::parse(text) {
            Some(keyword) => Ok(OrAny(Some(keyword))),
            None => Err(unknown_keyword(text, K::NOUN, Self::words())),
        }
    }
}

fn gate_words() -> Vec<&'static str> {
    let classes = AdversaryClass::all().map(Keyword::word);
    classes.chain(Size::all().map(Keyword::word)).collect()
}

impl Scalar for Gate {
    const TYPE: ValueType = ValueType::Keyword(Choices {
        words: gate_words,
        find: |typed| Gate::parse(typed).map(Gate::word),
    });
    const EXPECTED: &'static str = "Classes or sizes, such as [\"B\", \"C\"]";

    fn parse(text: &str) -> Result<Gate, Problem> {
        Gate::parse(text).ok_or_else(|| unknown_keyword(text, "Class or size", gate_words()))
    }
}

impl Scalar for Attempts {
    const TYPE: ValueType = ValueType::Attempts;
    const EXPECTED: &'static str = "0, 1 or 2, or for Disadvantage \"1 (D)\"";

    fn parse(text: &str) -> Result<Attempts, Problem> {
        let text = squeezed(text);
        let number = text.strip_suffix("(d)");
        Ok(Attempts {
            attempts: parse_number(number.unwrap_or(&text))?,
            disadvantage: number.is_some(),
        })
    }
}

#[derive(Clone, Copy, Debug)]
pub struct CourageBonus(pub i32);

const MOST_COURAGE_BONUS: i32 = limits::NUMBER / limits::LEVEL / 10;

impl Scalar for CourageBonus {
    const TYPE: ValueType = ValueType::Number {
        min: 0,
        max: MOST_COURAGE_BONUS,
    };
    const EXPECTED: &'static str = "a whole number, such as 2";

    fn parse(text: &str) -> Result<CourageBonus, Problem> {
        match AtLeast::<0>::parse(text)?.0 {
            bonus if bonus > MOST_COURAGE_BONUS => Err(Problem::TooLarge(format!(
                "The bonus for a Level is at most {MOST_COURAGE_BONUS}."
            ))),
            bonus => Ok(CourageBonus(bonus)),
        }
    }
}
