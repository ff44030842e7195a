//! Seeded dice. What a seed gives is a promise: change neither the generator nor the order of the
//! rolls.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use serde::Serialize;

use crate::game::model::table::Rolls;
use crate::game::value::dice::Dice;

/// The most that modifiers add to a d12 Check, or take from it.
pub const CAP: i32 = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Terms {
    /// After the cap.
    pub modifier: i32,
    pub capped: bool,
    pub advantage: bool,
    pub disadvantage: bool,
}

impl Terms {
    pub fn new(rolls: &Rolls, asked: i32, advantage: bool, disadvantage: bool) -> Terms {
        let is_capped = rolls.check.is_some() && rolls.die == Dice::new(1, 12);
        let modifier = if is_capped {
            asked.clamp(-CAP, CAP)
        } else {
            asked
        };
        Terms {
            modifier,
            capped: modifier != asked,
            advantage: advantage && !disadvantage,
            disadvantage: disadvantage && !advantage,
        }
    }

    /// A d66 has no 17, so its modifier counts outcomes.
    pub fn total(self, die: &Dice, natural: i32) -> i32 {
        if *die != Dice::D66 {
            return natural + self.modifier;
        }
        let outcome = ((natural / 10 - 1) * 6 + natural % 10 - 1 + self.modifier).clamp(0, 35);
        (outcome / 6 + 1) * 10 + outcome % 6 + 1
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Throw {
    pub die: String,
    /// What the dice gave: twice with Advantage or Disadvantage.
    pub naturals: Vec<i32>,
    #[serde(flatten)]
    pub terms: Terms,
    pub total: i32,
}

/// The command asked for more work than its limit.
#[derive(Debug)]
pub struct TooMuch;

pub struct Roller {
    stream: ChaCha8Rng,
    work_left: u64,
}

impl Roller {
    /// `work` is all that it may be charged.
    pub fn new(seed: u64, work: u64) -> Roller {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        Roller {
            stream: ChaCha8Rng::from_seed(key),
            work_left: work,
        }
    }

    /// A die costs 1, a roll on a table 10, and text 1 for every 10 bytes.
    pub fn charge(&mut self, work: usize) -> Result<(), TooMuch> {
        self.work_left = self.work_left.checked_sub(work as u64).ok_or(TooMuch)?;
        Ok(())
    }

    pub fn die(&mut self, sides: u32) -> i32 {
        self.work_left = self.work_left.saturating_sub(1);
        // Words past the last whole multiple of `sides` would favour the low faces.
        let fair = (1u64 << 32) / u64::from(sides) * u64::from(sides);
        loop {
            let word = self.stream.next_u32();
            if u64::from(word) < fair {
                return (word % sides) as i32 + 1;
            }
        }
    }

    pub fn roll(&mut self, dice: &Dice) -> i32 {
        let Dice::Sum { pools, bonus } = dice else {
            return self.die(6) * 10 + self.die(6);
        };
        pools.iter().fold(*bonus, |total, pool| {
            let sum: i32 = (0..pool.count).map(|_| self.die(pool.sides)).sum();
            if pool.subtracted {
                total - sum
            } else {
                total + sum
            }
        })
    }

    pub fn throw(&mut self, die: &Dice, terms: Terms) -> Throw {
        let first = self.roll(die);
        let second = (terms.advantage || terms.disadvantage).then(|| self.roll(die));
        let kept = second.map_or(first, |other| {
            if terms.advantage {
                first.max(other)
            } else {
                first.min(other)
            }
        });
        let naturals = [first].into_iter().chain(second).collect();
        Throw {
            die: die.short(),
            naturals,
            terms,
            total: terms.total(die, kept),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seed_zero_is_the_published_chacha8_stream() {
        // The keystream of the all-zero key starts 3e 00 ef 2f 89 5f 40 d6.
        let mut roller = Roller::new(0, 0);
        let faces = [0x2fef_003e_u32, 0xd640_5f89].map(|word| (word % 1000 + 1) as i32);
        assert_eq!([roller.die(1000), roller.die(1000)], faces);
    }
}
