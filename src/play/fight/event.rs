//! What happens in a fight, as it is noted for the log.

use super::roster::Profile;
use crate::game::model::fight::Affliction;

/// A fighter is given by their number, which counts the `Joins` before theirs.
pub enum Event<'a> {
    Joins {
        profile: &'a Profile,
        courage: i32,
    },
    Round(u8),
    Initiative {
        early: u32,
    },
    Uses {
        who: usize,
        name: &'a str,
    },
    Attack(Blow),
    Check {
        pc: usize,
        skill: &'a str,
        total: i32,
    },
    Suffers {
        pc: usize,
        dread: i32,
        cause: &'a str,
        left: i32,
    },
    Afflicted {
        pc: usize,
        condition: Affliction,
        turns: Option<i32>,
    },
    Hindered {
        pc: usize,
        disadvantage: bool,
        attack: i32,
    },
    LosesAction {
        pc: usize,
        condition: Affliction,
    },
    Recovers {
        pc: usize,
        condition: Affliction,
    },
    Wakes {
        pc: usize,
        ally: usize,
        courage: i32,
    },
    Dies {
        pc: usize,
    },
    NobodyComes,
}

pub struct Blow {
    pub attacker: usize,
    pub target: usize,
    pub is_counter: bool,
    pub is_ranged: bool,
    pub advantage: bool,
    pub disadvantage: bool,
    pub total: i32,
    /// After Block.
    pub dread: i32,
    pub blocked: i32,
    /// The target's Courage afterwards.
    pub left: i32,
}
