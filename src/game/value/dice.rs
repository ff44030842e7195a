//! Dice expressions and their exact odds.

use std::borrow::Cow;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Problem, is_digits, parse_number, squeezed};
use crate::base::limits;

/// `2d6`, `1d8+1d4-1`, a flat number, or `d66`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Dice {
    Sum {
        pools: Vec<Pool>,
        bonus: i32,
    },
    /// Two d6, read as tens and ones.
    D66,
}

/// Several dice of one size, such as the `3d6` of `3d6+1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pool {
    pub count: u32,
    pub sides: u32,
    pub subtracted: bool,
}

impl Dice {
    pub fn new(count: u32, sides: u32) -> Dice {
        Dice::Sum {
            pools: vec![Pool {
                count,
                sides,
                subtracted: false,
            }],
            bonus: 0,
        }
    }

    pub fn flat(bonus: i32) -> Dice {
        Dice::Sum {
            pools: Vec::new(),
            bonus,
        }
    }

    pub fn plus(self, extra: i32) -> Dice {
        match self {
            Dice::Sum { pools, bonus } => Dice::Sum {
                pools,
                bonus: bonus + extra,
            },
            Dice::D66 => Dice::D66,
        }
    }

    pub fn parse(text: &str) -> Result<Dice, Problem> {
        let text = squeezed(text);
        if text == "d66" || text == "1d66" {
            return Ok(Dice::D66);
        }
        let (mut pools, mut bonus, mut total_count) = (Vec::new(), 0, 0);
        let mut rest = &*text;
        loop {
            let subtracted = rest.starts_with('-');
            let unsigned = rest.strip_prefix(['+', '-']).unwrap_or(rest);
            let (term, after) =
                unsigned.split_at(unsigned.find(['+', '-']).unwrap_or(unsigned.len()));
            if let Some((count, sides)) = term.split_once('d') {
                let pool = parse_pool(count, sides, subtracted)?;
                total_count += pool.count;
                pools.push(pool);
            } else {
                bonus += parse_number(term)? * if subtracted { -1 } else { 1 };
            }
            if total_count > limits::DICE_COUNT || bonus.abs() > limits::NUMBER {
                return Err(too_large());
            }
            if after.is_empty() {
                return Ok(Dice::Sum { pools, bonus });
            }
            rest = after;
        }
    }

    pub fn is_flat_number(&self) -> bool {
        matches!(self, Dice::Sum { pools, .. } if pools.is_empty())
    }

    /// The lowest and highest totals.
    pub fn ends(&self) -> (i32, i32) {
        let Dice::Sum { pools, bonus } = self else {
            return (11, 66);
        };
        pools.iter().fold((*bonus, *bonus), |(low, high), pool| {
            let (least, most) = (pool.count as i32, (pool.count * pool.sides) as i32);
            if pool.subtracted {
                (low - most, high - least)
            } else {
                (low + least, high + most)
            }
        })
    }

    pub fn can_give(&self, total: i32) -> bool {
        let (lowest, highest) = self.ends();
        (lowest..=highest).contains(&total)
            && (*self != Dice::D66 || (1..=6).contains(&(total % 10)))
    }

    /// The totals from `min` to `max` that can come up.
    pub fn totals(&self, min: i32, max: i32) -> impl DoubleEndedIterator<Item = i32> {
        let (lowest, highest) = self.ends();
        (min.max(lowest)..=max.min(highest)).filter(|total| self.can_give(*total))
    }

    pub fn mean(&self) -> f64 {
        let (low, high) = self.ends();
        f64::from(low + high) / 2.0
    }

    /// In how many ways the dice can fall, unless that is past the limit for exact odds.
    pub fn ways(&self) -> Option<u64> {
        let Dice::Sum { pools, .. } = self else {
            return Some(36);
        };
        let ways = pools.iter().try_fold(1u64, |ways, pool| {
            ways.checked_mul(u64::from(pool.sides).checked_pow(pool.count)?)
        });
        ways.filter(|ways| *ways <= limits::DIE_OUTCOMES)
    }

    pub fn distribution(&self) -> Option<Distribution> {
        self.ways()?;
        let weights: Vec<u64> = match self {
            Dice::D66 => (11..=66)
                .map(|total| u64::from(self.can_give(total)))
                .collect(),
            // A die is symmetric, so subtracting it shifts the totals and leaves their weights
            // alone.
            Dice::Sum { pools, .. } => pools
                .iter()
                .flat_map(|pool| std::iter::repeat_n(pool.sides as usize, pool.count as usize))
                .fold(vec![1], |weights, sides| add_die(&weights, sides)),
        };
        let mut below = vec![0];
        for weight in weights {
            below.push(below[below.len() - 1] + weight);
        }
        Some(Distribution {
            lowest: self.ends().0,
            below,
        })
    }

    /// As a table's heading prints it: `d12`, but `2d6`.
    pub fn short(&self) -> String {
        let text = self.to_string();
        text.strip_prefix("1d")
            .map_or(text.clone(), |rest| format!("d{rest}"))
    }
}

fn too_large() -> Problem {
    Problem::TooLarge(format!(
        "A roll has at most {} dice, of at most {} sides, and a bonus of at most {}.",
        limits::DICE_COUNT,
        limits::DICE_SIDES,
        limits::NUMBER
    ))
}

fn parse_pool(count: &str, sides: &str, subtracted: bool) -> Result<Pool, Problem> {
    let number = |text: &str, most: u32| match text.parse::<u32>() {
        _ if !is_digits(text) => Err(Problem::Unreadable),
        Ok(0) => Err(Problem::senseless(
            "A roll needs at least one die, with at least one side.",
        )),
        Ok(number) if number <= most => Ok(number),
        _ => Err(too_large()),
    };
    let sides = if sides == "%" {
        100
    } else {
        number(sides, limits::DICE_SIDES)?
    };
    let count = if count.is_empty() {
        1
    } else {
        number(count, limits::DICE_COUNT)?
    };
    if sides == 66 {
        return Err(Problem::senseless(
            "A d66 is two d6 read as digits, so it stands alone.",
        ));
    }
    Ok(Pool {
        count,
        sides,
        subtracted,
    })
}

fn add_die(weights: &[u64], sides: usize) -> Vec<u64> {
    let mut window = 0;
    (0..weights.len() + sides - 1)
        .map(|at| {
            window += weights.get(at).unwrap_or(&0);
            window -= at.checked_sub(sides).map_or(0, |left| weights[left]);
            window
        })
        .collect()
}

/// In how many ways the dice give each total.
#[derive(Clone, Debug)]
pub struct Distribution {
    lowest: i32,
    /// `below[n]` counts the ways to get less than `lowest + n`.
    below: Vec<u64>,
}

impl Distribution {
    /// The ways to get a total from `min` to `max`.
    pub fn weight(&self, min: i32, max: i32) -> u64 {
        let last = self.below.len() as i64 - 1;
        let below =
            |total: i64| self.below[(total - i64::from(self.lowest)).clamp(0, last) as usize];
        below(i64::from(max) + 1).saturating_sub(below(min.into()))
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Dice::Sum { pools, bonus } = self else {
            return f.write_str("d66");
        };
        if pools.is_empty() {
            return write!(f, "{bonus}");
        }
        for (at, pool) in pools.iter().enumerate() {
            let plus = if at > 0 { "+" } else { "" };
            write!(
                f,
                "{}{}d{}",
                if pool.subtracted { "-" } else { plus },
                pool.count,
                pool.sides
            )?;
        }
        if *bonus == 0 {
            Ok(())
        } else {
            write!(f, "{bonus:+}")
        }
    }
}

impl From<Dice> for String {
    fn from(dice: Dice) -> String {
        dice.to_string()
    }
}

impl TryFrom<String> for Dice {
    type Error = String;

    fn try_from(text: String) -> Result<Dice, String> {
        Dice::parse(&text).map_err(|_| format!("{} is not dice", crate::base::words::quoted(&text)))
    }
}

impl schemars::JsonSchema for Dice {
    fn schema_name() -> Cow<'static, str> {
        "Dice".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({
            "description": "Dice such as 1d8+1, a flat number, or d66 (two d6 read as digits).",
            "type": "string",
            "pattern": "^(d66|-?[0-9]+(d[0-9]+)?([+-][0-9]+(d[0-9]+)?)*)$"
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_dice_as_people_type_them() {
        for (typed, clean) in [
            ("D8", "1d8"),
            ("1d6 − 1", "1d6-1"),
            ("d%", "1d100"),
            ("2 + d4", "1d4+2"),
        ] {
            assert_eq!(Dice::parse(typed).unwrap().to_string(), clean);
        }
        for typed in ["", "1d", "d", "1d6+", "1d6 1", "1d6++1", "lots"] {
            assert_eq!(Dice::parse(typed), Err(Problem::Unreadable), "{typed}");
        }
        assert!(matches!(
            Dice::parse("999999d999999"),
            Err(Problem::TooLarge(_))
        ));
    }

    #[test]
    fn weights_match_enumeration() {
        let odds = Dice::parse("2d6-1d4+1").unwrap().distribution().unwrap();
        for total in -5..15 {
            let falls = (1..=6)
                .flat_map(|a| (1..=6).flat_map(move |b| (1..=4).map(move |c| a + b - c + 1)));
            assert_eq!(
                odds.weight(total, total),
                falls.filter(|fall| *fall == total).count() as u64
            );
        }
        assert_eq!(Dice::D66.distribution().unwrap().weight(15, 22), 4);
    }
}
