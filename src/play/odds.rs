//! Which row a total gives, and the exact chance of each.

use std::collections::BTreeMap;

use super::roller::Terms;
use crate::game::model::table::Rolls;
use crate::game::value::dice::Dice;

/// Totals past the table's ends take its first or last row. Only an allowed `table-gap` gives none.
pub fn row_at(rolls: &Rolls, total: i32) -> Option<usize> {
    let (first, last, (lowest, highest)) =
        (rolls.rows.first()?, rolls.rows.last()?, rolls.die.ends());
    if total < first.min && (first.open_min || total < lowest) {
        return Some(0);
    }
    let started = &rolls.rows[..rolls.rows.partition_point(|row| row.min <= total)];
    let is_past = total > last.max && (last.open_max || total > highest);
    if is_past {
        Some(rolls.rows.len() - 1)
    } else {
        started.iter().rposition(|row| total <= row.max)
    }
}

/// Whole numbers of equally likely ways, so that nothing is rounded before the last division.
pub struct Ways {
    pub by_total: BTreeMap<i32, u128>,
    all: u128,
}

impl Ways {
    /// Returns nothing for dice that fall in too many ways.
    pub fn new(die: &Dice, terms: Terms) -> Option<Ways> {
        let (odds, single, (lowest, highest)) =
            (die.distribution()?, u128::from(die.ways()?), die.ends());
        let mut by_total = BTreeMap::new();
        for natural in die.totals(lowest, highest) {
            let ways = |min, max| u128::from(odds.weight(min, max));
            *by_total.entry(terms.total(die, natural)).or_default() += match terms {
                Terms {
                    advantage: true, ..
                } => ways(lowest, natural).pow(2) - ways(lowest, natural - 1).pow(2),
                Terms {
                    disadvantage: true, ..
                } => ways(natural, highest).pow(2) - ways(natural + 1, highest).pow(2),
                _ => ways(natural, natural) * single,
            };
        }
        Some(Ways {
            by_total,
            all: single * single,
        })
    }

    pub fn chance(&self, ways: u128) -> f64 {
        ways as f64 / self.all as f64
    }

    /// The chance of each row, and of no row.
    pub fn of_rows(&self, rolls: &Rolls) -> (Vec<f64>, f64) {
        let (mut rows, mut none) = (vec![0; rolls.rows.len()], 0);
        for (total, ways) in &self.by_total {
            *row_at(rolls, *total).map_or(&mut none, |at| &mut rows[at]) += ways;
        }
        (
            rows.into_iter().map(|ways| self.chance(ways)).collect(),
            self.chance(none),
        )
    }
}
