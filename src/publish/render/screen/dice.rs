//! Dice as the script rolls them, and where they stand in prose.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;
use serde::Serialize;

use super::json;
use crate::game::value::dice::Dice;

/// A bonus, and then each pool's count, sides, and what its sum is multiplied by.
#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
pub struct Pools(i32, Vec<(u32, u32, i32)>);

impl From<&Dice> for Pools {
    fn from(dice: &Dice) -> Pools {
        let Dice::Sum { pools, bonus } = dice else {
            return Pools(0, vec![(1, 6, 10), (1, 6, 1)]);
        };
        let pools = pools
            .iter()
            .map(|pool| (pool.count, pool.sides, if pool.subtracted { -1 } else { 1 }));
        Pools(*bonus, pools.collect())
    }
}

/// The totals that a modifier counts along. Empty if it is simply added.
pub fn steps(dice: &Dice) -> Vec<i32> {
    match dice {
        Dice::D66 => dice.totals(i32::MIN, i32::MAX).collect(),
        Dice::Sum { .. } => Vec::new(),
    }
}

/// What makes an element roll these dice.
pub fn attributes(dice: &Dice) -> String {
    let pools = format!(" data-dice=\"{}\"", json(&Pools::from(dice)));
    match &steps(dice)[..] {
        [] => pools,
        steps => format!("{pools} data-steps=\"{}\"", json(&steps)),
    }
}

pub fn in_text(text: &str) -> Vec<(Range<usize>, Dice)> {
    // A lone "D6" may be a room's key, and a spaced dash is punctuation.
    static DICE: LazyLock<Regex> = LazyLock::new(|| {
        let first = r"(?:[0-9]+[dD]|d)(?:[0-9]+|%)";
        let more = r"(?:[-+−–]| ?\+ ?| [-−] )(?:[0-9]*[dD])?[0-9]+";
        Regex::new(&format!("{first}(?:{more})*")).expect("it is fixed")
    });

    let may_be_die = |pair: &[u8]| pair[0] | 0x20 == b'd' && matches!(pair[1], b'0'..=b'9' | b'%');
    if !text.as_bytes().windows(2).any(may_be_die) {
        return Vec::new();
    }
    // Part of a word, of a product, or of another game's dice, such as `2d20kh1`.
    let joins = |c: char| c.is_ascii_alphanumeric() || c == '*';
    DICE.find_iter(text)
        .filter(|found| !text[..found.start()].ends_with(joins))
        .filter(|found| !text[found.end()..].starts_with(joins))
        .filter_map(|found| Some((found.range(), Dice::parse(found.as_str()).ok()?)))
        .collect()
}
