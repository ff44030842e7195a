//! How an adversary's numbers play against one PC. Abilities are not modelled.

use std::fmt;

use serde::Serialize;

use super::roller::CAP;
use crate::game::model::adversary::Adversary;
use crate::game::model::book::Book;
use crate::game::value::dice::Dice;
use crate::game::value::id::Id;
use crate::game::value::keyword::AdversaryClass;

#[derive(Serialize)]
pub struct Pc {
    pub attack: i32,
    pub defense: i32,
    pub block: i32,
    pub dread: Dice,
}

impl Default for Pc {
    fn default() -> Pc {
        Pc {
            attack: 0,
            defense: 0,
            block: 0,
            dread: Dice::new(1, 6),
        }
    }
}

impl fmt::Display for Pc {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Pc {
            attack,
            defense,
            block,
            dread,
        } = self;
        write!(
            f,
            "Attack {attack:+}, Defense {defense:+}, Block {block} and Dread {dread}"
        )
    }
}

/// The SRD is measured against itself.
pub fn srd_adversaries(book: &Book) -> &[Adversary] {
    let srd = book.base_packs.srd.as_ref().unwrap_or(&book.own);
    &srd.entries().adversaries
}

/// What needs an Attack and Dread is null for a creeper that lacks them.
#[derive(Serialize)]
pub struct Measure<'a> {
    pub id: &'a Id,
    pub name: &'a str,
    pub hit_chance: Option<f64>,
    /// Whether Attack and the PC's Defense together passed the cap.
    pub capped: bool,
    pub dread_per_round: Option<f64>,
    /// The mean Dread that it suffers in a round, in the chains that its own Attacks start.
    pub counterattack_dread_risked: Option<f64>,
    /// The mean Dread that it inflicts in those chains, beyond `dread_per_round`.
    pub counterattack_dread_inflicted: Option<f64>,
    pub hits_to_defeat: Vec<Toughness>,
    /// 1 more than the number of the SRD's adversaries that inflict more.
    pub srd_rank: Option<usize>,
    pub nearest: Vec<Neighbour<'a>>,
}

#[derive(Serialize)]
pub struct Toughness {
    pub level: i32,
    pub class: AdversaryClass,
    pub courage: i32,
    /// Null if no ordinary Hit gets past its Block.
    pub hits: Option<u64>,
    /// With the stats that its abilities set at this Class.
    pub dread_per_round: Option<f64>,
}

#[derive(Clone, Serialize)]
pub struct Neighbour<'a> {
    pub id: &'a Id,
    pub name: &'a str,
    pub dread_per_round: f64,
}

/// Means that are equal on paper may differ in their last bits.
const NOISE: f64 = 1e-9;

/// The chance of each total of a Dread roll's dice, apart from its flat bonus.
struct Spread {
    lowest: i32,
    chances: Vec<f64>,
    bonus: i32,
}

impl Spread {
    fn new(dread: &Dice) -> Spread {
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

    fn mean(&self, times: i32, block: i32) -> f64 {
        let through =
            |dice: i32| (f64::from(dice * times + self.bonus) - f64::from(block)).max(0.0);
        (self.lowest..)
            .zip(&self.chances)
            .map(|(dice, chance)| through(dice) * chance)
            .sum()
    }
}

/// One melee Attack.
struct Swing {
    hit: f64,
    countered: f64,
    dread: f64,
    capped: bool,
}

impl Swing {
    fn new(attack: i32, defense: i32, dread: &Spread, block: i32) -> Swing {
        let asked = attack.saturating_add(defense);
        let modifier = asked.clamp(-CAP, CAP);
        let chance = |min, max| {
            (1..=12)
                .filter(|face| (min..=max).contains(&(face + modifier)))
                .count() as f64
                / 12.0
        };
        Swing {
            hit: chance(6, i32::MAX),
            countered: chance(6, 8),
            dread: chance(6, 11) * dread.mean(1, block)
                + chance(12, i32::MAX) * dread.mean(2, block),
            capped: modifier != asked,
        }
    }
}

pub struct BalanceMeter<'a> {
    pc: &'a Pc,
    pc_dread: Spread,
    /// The SRD's adversaries, from the most Dread to the least.
    pub srd: Vec<Neighbour<'a>>,
}

impl<'a> BalanceMeter<'a> {
    pub fn new(pc: &'a Pc, book: &'a Book) -> BalanceMeter<'a> {
        let srd = srd_adversaries(book);
        let mut meter = BalanceMeter {
            pc,
            pc_dread: Spread::new(&pc.dread),
            srd: Vec::new(),
        };
        let neighbour = |adversary: &'a Adversary| {
            let (id, name) = (&adversary.head.id, adversary.head.name.as_str());
            Some(Neighbour {
                id,
                name,
                dread_per_round: meter.per_round(adversary)?,
            })
        };
        meter.srd = srd.iter().filter_map(neighbour).collect();
        meter
            .srd
            .sort_by_key(|one| std::cmp::Reverse(steps(one.dread_per_round)));
        meter
    }

    fn swing(&self, adversary: &Adversary) -> Option<Swing> {
        Some(Swing::new(
            adversary.attack?,
            self.pc.defense,
            &Spread::new(adversary.dread.as_ref()?),
            self.pc.block,
        ))
    }

    fn per_round(&self, adversary: &Adversary) -> Option<f64> {
        Some(self.swing(adversary)?.dread * f64::from(adversary.actions))
    }

    pub fn measure(&self, adversary: &'a Adversary) -> Measure<'a> {
        let (swing, actions) = (self.swing(adversary), f64::from(adversary.actions));
        let answer = Swing::new(
            self.pc.attack,
            adversary.defense.unwrap_or(0),
            &self.pc_dread,
            adversary.block,
        );
        // Each 6-8 hands the other side an Attack, so the PC's Attacks in a round sum as a
        // geometric series.
        let answers =
            |swing: &Swing| actions * swing.countered / (1.0 - swing.countered * answer.countered);
        let dread_per_round = swing.as_ref().map(|swing| swing.dread * actions);
        let above = |own: f64| {
            self.srd
                .iter()
                .filter(|other| steps(other.dread_per_round) > steps(own))
                .count()
        };
        Measure {
            id: &adversary.head.id,
            name: &adversary.head.name,
            hit_chance: swing.as_ref().map(|swing| swing.hit),
            capped: swing.as_ref().is_some_and(|swing| swing.capped),
            dread_per_round,
            counterattack_dread_risked: swing.as_ref().map(|swing| answers(swing) * answer.dread),
            counterattack_dread_inflicted: swing
                .map(|swing| answers(&swing) * answer.countered * swing.dread),
            hits_to_defeat: self.toughness(adversary),
            srd_rank: dread_per_round.map(|own| above(own) + 1),
            nearest: dread_per_round
                .map(|own| self.nearest(&adversary.head.id, own))
                .unwrap_or_default(),
        }
    }

    fn nearest(&self, id: &Id, own: f64) -> Vec<Neighbour<'a>> {
        let mut others: Vec<_> = self
            .srd
            .iter()
            .filter(|other| other.id != id)
            .cloned()
            .collect();
        others.sort_by_key(|other| steps((other.dread_per_round - own).abs()));
        others.truncate(3);
        others
    }

    fn toughness(&self, adversary: &Adversary) -> Vec<Toughness> {
        // Only the Class changes stats, not the Level.
        let of_class = |class: &AdversaryClass| {
            let specimen = adversary.at(1, *class);
            (
                *class,
                self.pc_dread.mean(1, specimen.block),
                self.per_round(&specimen),
            )
        };
        let classes: Vec<_> = adversary.classes.iter().map(of_class).collect();
        let cells = adversary.courage.iter().filter_map(|courage| {
            let (class, per_hit, dread_per_round) =
                *classes.iter().find(|one| one.0 == courage.class)?;
            let hits = (per_hit > NOISE)
                .then(|| (f64::from(courage.average) / per_hit - NOISE).ceil() as u64);
            Some(Toughness {
                level: courage.level,
                class,
                courage: courage.average,
                hits,
                dread_per_round,
            })
        });
        cells.collect()
    }
}

/// A mean in a form that can be compared.
pub fn steps(mean: f64) -> i128 {
    (mean / NOISE).round() as i128
}
