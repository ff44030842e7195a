//! The dice of one fight.

use crate::game::value::dice::Dice;

/// SplitMix64, which costs nothing to start. So each fight has a stream of its own, and it does not
/// matter which thread plays it.
#[derive(Default)]
pub struct Stream {
    state: u64,
    /// How many dice it has thrown, over all of its fights.
    pub thrown: u64,
}

const STEP: u64 = 0x9e37_79b9_7f4a_7c15;

fn mixed(mut word: u64) -> u64 {
    word = (word ^ (word >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    word = (word ^ (word >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ (word >> 31)
}

impl Stream {
    pub fn start(&mut self, seed: u64, fight: u32) {
        self.state = mixed(mixed(seed.wrapping_add(STEP)) ^ u64::from(fight));
    }

    /// No face is favoured by as much as one part in a million.
    pub fn die(&mut self, sides: u32) -> i32 {
        self.thrown += 1;
        self.state = self.state.wrapping_add(STEP);
        (((mixed(self.state) >> 32) * u64::from(sides)) >> 32) as i32 + 1
    }

    /// Advantage and Disadvantage cancel.
    pub fn d12(&mut self, advantage: bool, disadvantage: bool) -> i32 {
        let first = self.die(12);
        match (advantage, disadvantage) {
            (true, false) => first.max(self.die(12)),
            (false, true) => first.min(self.die(12)),
            _ => first,
        }
    }

    pub fn roll(&mut self, dice: &Dice) -> i32 {
        self.roll_times(dice, 1)
    }

    /// Multiplies the dice, and then adds the bonus.
    pub fn roll_times(&mut self, dice: &Dice, times: i32) -> i32 {
        let Dice::Sum { pools, bonus } = dice else {
            return (self.die(6) * 10 + self.die(6)) * times;
        };
        let mut total = 0;
        for pool in pools {
            for _ in 0..pool.count {
                let face = self.die(pool.sides);
                total += if pool.subtracted { -face } else { face };
            }
        }
        total * times + bonus
    }
}
