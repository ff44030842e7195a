//! The game's closed sets of words.

use super::dice::Dice;
use crate::base::limits;

/// One of a few fixed words, in any letter case.
pub trait Keyword: Copy + Ord + 'static {
    /// What a message calls one of them.
    const NOUN: &'static str;
    /// Each value, in the order of the outputs, with its spellings. The first is the printed one.
    const SPELLINGS: &'static [(Self, &'static [&'static str])];

    fn all() -> impl Iterator<Item = Self> {
        Self::SPELLINGS.iter().map(|(keyword, _)| *keyword)
    }

    fn word(self) -> &'static str {
        Self::SPELLINGS
            .iter()
            .find(|(keyword, _)| *keyword == self)
            .map_or("", |(_, words)| words[0])
    }

    fn parse(text: &str) -> Option<Self> {
        let matches = |words: &[&str]| {
            words
                .iter()
                .any(|word| word.eq_ignore_ascii_case(text.trim()))
        };
        Self::SPELLINGS
            .iter()
            .find(|(_, words)| matches(words))
            .map(|(keyword, _)| *keyword)
    }
}

/// Declares a [`Keyword`] enum. The data pack holds its variants in lower case.
macro_rules! keywords {
    (
        $(#[$doc:meta])*
        $name:ident, $noun:literal { $($variant:ident $(| $alias:literal)*),+ $(,)? }
    ) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        #[derive(serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
        #[serde(rename_all = "lowercase")]
        pub enum $name { $($variant),+ }

        impl $crate::game::value::keyword::Keyword for $name {
            const NOUN: &'static str = $noun;
            const SPELLINGS: &'static [(Self, &'static [&'static str])] =
                &[$(($name::$variant, &[stringify!($variant) $(, $alias)*])),+];
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str($crate::game::value::keyword::Keyword::word(*self))
            }
        }
    };
}
pub(crate) use keywords;

keywords! {
    /// An adversary's Class.
    AdversaryClass, "Class" {
        Goon | "G" | "Goons",
        Bruiser | "B" | "Bruisers",
        Champion | "C" | "Champions",
    }
}

impl AdversaryClass {
    pub fn letter(self) -> &'static str {
        &self.word()[..1]
    }

    /// The Courage of an adversary of this Class, with `per_level` more for each of its Levels.
    pub fn courage(self, level: i32, per_level: i32) -> Dice {
        if level < 1 {
            return Dice::flat(0);
        }
        let level = level.min(limits::LEVEL);
        let roll = match self {
            AdversaryClass::Goon => Dice::flat(level),
            AdversaryClass::Bruiser => Dice::new(level.unsigned_abs(), 6),
            AdversaryClass::Champion => Dice::new(level.unsigned_abs(), 12),
        };
        roll.plus(level * per_level)
    }
}
