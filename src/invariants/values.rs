//! What holds for any text that is read as dice, a range or a level tag.

use crate::game::value::dice::Dice;
use crate::game::value::level_tag::{Flaw, LevelTag};
use crate::game::value::range::{Levels, Roll};

/// Dice read back as they print, and their weights add up.
pub fn dice(text: &str) {
    let Ok(dice) = Dice::parse(text) else { return };
    assert_eq!(Dice::parse(&dice.to_string()).as_ref(), Ok(&dice));
    if let Some(odds) = dice.distribution() {
        let (lowest, highest) = dice.ends();
        assert_eq!(Some(odds.weight(lowest, highest)), dice.ways());
        assert_eq!(
            (
                odds.weight(lowest, lowest),
                odds.weight(highest + 1, i32::MAX)
            ),
            (1, 0)
        );
    }
}

/// Rolls and Levels read back as they print.
pub fn ranges(text: &str) {
    if let Ok(roll) = Roll::parse(text) {
        assert_eq!(Roll::parse(&roll.to_string()), Ok(roll));
    }
    if let Ok(levels) = Levels::parse(text) {
        assert!(levels.min <= levels.max && Levels::parse(&levels.to_string()) == Ok(levels));
    }
}

/// A level tag, and the mending of a near miss, read back as they print.
pub fn level_tags(text: &str) {
    if let Some(Ok(tag) | Err(Flaw::Punctuation(tag))) = LevelTag::parse(text) {
        assert_eq!(
            LevelTag::parse(tag.to_string().trim_matches(['(', ')'])),
            Some(Ok(tag))
        );
    }
}
