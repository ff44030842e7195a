//! The exact odds of one melee Attack.

use super::roller::CAP;
use crate::game::value::dice::Dice;

/// The most Courage, and the most Attacks, for which [`Swing::attacks_to_defeat`] is exact.
const MOST_EXACT: usize = 200;

/// Means that are equal on paper may differ in their last bits.
pub const NOISE: f64 = 1e-9;

/// The chance of each total of a Dread roll's dice, apart from its flat bonus.
pub struct Spread {
    lowest: i32,
    chances: Vec<f64>,
    bonus: i32,
}

impl Spread {
    pub fn new(dread: &Dice) -> Spread {
        let (lowest, highest) = dread.ends();
        let Dice::Sum { pools, bonus } = dread else {
            let chances = (lowest..=highest)
                .map(|total| f64::from(dread.can_give(total)) / 36.0)
                .collect();
            return Spread {
                lowest,
                chances,
                bonus: 0,
            };
        };
        // Not `Dice::distribution`, which refuses more dice than a table can have.
        let mut chances = vec![1.0];
        for sides in pools
            .iter()
            .flat_map(|pool| std::iter::repeat_n(pool.sides as usize, pool.count as usize))
        {
            chances.resize(chances.len() + sides - 1, 0.0);
            for at in 1..chances.len() {
                chances[at] += chances[at - 1];
            }
            for at in (0..chances.len()).rev() {
                let left = at.checked_sub(sides).map_or(0.0, |left| chances[left]);
                chances[at] = (chances[at] - left) / sides as f64;
            }
        }
        Spread {
            lowest: lowest - bonus,
            chances,
            bonus: *bonus,
        }
    }

    /// Each amount that gets past Block, with its chance. `times` multiplies the dice.
    fn through(&self, times: i32, block: i32) -> impl Iterator<Item = (f64, f64)> {
        let totals = (self.lowest..).zip(&self.chances);
        totals.map(move |(dice, chance)| {
            let dread = f64::from(dice * times + self.bonus) - f64::from(block);
            (dread.max(0.0), *chance)
        })
    }

    fn mean(&self, times: i32, block: i32) -> f64 {
        let amounts = self.through(times, block);
        amounts.map(|(dread, chance)| dread * chance).sum()
    }
}

pub struct Swing<'a> {
    pub hit: f64,
    pub countered: f64,
    critical: f64,
    /// The mean, Misses included.
    pub dread: f64,
    pub capped: bool,
    spread: &'a Spread,
    block: i32,
}

impl<'a> Swing<'a> {
    pub fn new(attack: i32, defense: i32, spread: &'a Spread, block: i32) -> Swing<'a> {
        let asked = attack.saturating_add(defense);
        let modifier = asked.clamp(-CAP, CAP);
        let chance = |min, max| {
            let faces = (1..=12).filter(|face| (min..=max).contains(&(face + modifier)));
            faces.count() as f64 / 12.0
        };
        let critical = chance(12, i32::MAX);
        Swing {
            hit: chance(6, i32::MAX),
            countered: chance(6, 8),
            critical,
            dread: chance(6, 11) * spread.mean(1, block) + critical * spread.mean(2, block),
            capped: modifier != asked,
            spread,
            block,
        }
    }

    /// Ordinary Hits, or Critical Hits if only those do any harm.
    pub fn hits_to_defeat(&self, courage: i32) -> Option<u64> {
        let critical = (self.critical > 0.0).then(|| self.spread.mean(2, self.block));
        times_into(courage, self.spread.mean(1, self.block))
            .or_else(|| times_into(courage, critical?))
    }

    /// For each of these Courages, the Attacks after which it is gone at least half of the time.
    pub fn attacks_to_defeat(&self, courages: &[i32]) -> Vec<Option<u64>> {
        let most = courages
            .iter()
            .max()
            .map_or(0, |most| *most.max(&0) as usize);
        let most = most.min(MOST_EXACT);

        // The chance of each amount of Dread from one Attack. More than `most` ends the count.
        let mut one = vec![0.0; most + 1];
        one[0] = 1.0 - self.hit;
        for (times, share) in [(1, self.hit - self.critical), (2, self.critical)] {
            for (dread, chance) in self.spread.through(times, self.block) {
                one[(dread as usize).min(most)] += share * chance;
            }
        }
        while one.last() == Some(&0.0) {
            one.pop();
        }

        // The chance of each sum so far, among those below `most`.
        let mut sums = vec![0.0; most + 1];
        sums[0] = 1.0;
        let mut found = vec![None; courages.len()];
        for attacks in 1..=MOST_EXACT as u64 {
            for sum in (0..most).rev() {
                let ways = one.iter().zip(sums[..=sum].iter().rev());
                sums[sum] = ways.map(|(last, before)| last * before).sum();
            }
            for (courage, found) in courages.iter().zip(&mut found) {
                let standing = sums[..most].get(..*courage.max(&0) as usize);
                if standing.is_some_and(|sums| sums.iter().sum::<f64>() <= 0.5 + NOISE) {
                    found.get_or_insert(attacks);
                }
            }
            if found.iter().all(Option::is_some) {
                break;
            }
        }

        let rough = courages.iter().map(|all| times_into(*all, self.dread));
        found
            .iter()
            .zip(rough)
            .map(|(exact, rough)| exact.or(rough))
            .collect()
    }
}

fn times_into(courage: i32, dread: f64) -> Option<u64> {
    (dread > NOISE).then(|| (f64::from(courage) / dread - NOISE).ceil() as u64)
}
