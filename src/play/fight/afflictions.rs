//! What ails one PC, and the numbers that the SRD gives for it.

use super::powers::SkillCheck;
use crate::game::model::fight::Affliction::{self, *};

#[derive(Clone, Copy, Default)]
pub struct Afflictions {
    /// A bit for each Condition.
    present: u16,
    /// For each Condition, the PC's turns that it still lasts, or 0 if it has its own end.
    turns_left: [u8; 16],
    /// The turns for which they have been Bleeding.
    pub bled: i32,
    /// Paralysis has cost them a turn, so a Check may now end it.
    pub can_stir: bool,
    /// From being Stunned.
    pub fails_initiative: bool,
    /// These two last for the rest of the fight.
    pub has_disadvantage: bool,
    pub attack_penalty: i32,
}

impl Afflictions {
    pub fn is_empty(&self) -> bool {
        self.present == 0
    }

    pub fn has(&self, condition: Affliction) -> bool {
        self.present & (1 << condition as u16) != 0
    }

    fn one_if(&self, condition: Affliction) -> i32 {
        self.has(condition).into()
    }

    /// A Condition does not add to itself, but lasts for the longer of its two times.
    pub fn add(&mut self, condition: Affliction, turns: Option<i32>) {
        let turns = turns.map_or(0, |turns| turns.clamp(1, u8::MAX.into()) as u8);
        let (had_it, left) = (
            self.has(condition),
            &mut self.turns_left[condition as usize],
        );
        if !had_it || turns == 0 || (1..turns).contains(left) {
            *left = turns;
        }
        self.present |= 1 << condition as u16;
        self.fails_initiative |= condition == Stunned;
        self.can_stir &= condition != Paralyzed;
    }

    pub fn remove(&mut self, condition: Affliction) {
        self.present &= !(1 << condition as u16);
        self.turns_left[condition as usize] = 0;
        if !self.has(Bleeding) {
            self.bled = 0;
        }
    }

    pub fn is_timed(&self, condition: Affliction) -> bool {
        self.turns_left[condition as usize] != 0
    }

    /// Counts down a turn, and says whether that ends the Condition.
    pub fn runs_out(&mut self, condition: Affliction) -> bool {
        let left = &mut self.turns_left[condition as usize];
        let is_last = *left == 1;
        *left = left.saturating_sub(1);
        is_last
    }

    pub fn is_helpless(&self) -> bool {
        self.has(Paralyzed) || self.has(Unconscious)
    }

    pub fn is_prone(&self) -> bool {
        self.has(Prone) || self.has(Unconscious)
    }

    pub fn defense(&self) -> i32 {
        2 * (self.one_if(Blinded) + self.one_if(Entangled))
            + self.one_if(Slowed)
            + self.one_if(Overburdened)
    }

    pub fn attack(&self) -> i32 {
        self.attack_penalty - self.one_if(Frightened) + self.dread()
    }

    pub fn dread(&self) -> i32 {
        -self.one_if(Weakened) - self.one_if(Wounded)
    }

    pub fn hinders_attack(&self) -> bool {
        self.has_disadvantage || self.is_prone() || self.has(Blinded)
    }

    pub fn check(&self, check: &SkillCheck) -> i32 {
        let is_weakened = check.is_vigor && self.has(Weakened);
        -self.one_if(Frightened)
            - self.one_if(Tired)
            - self.one_if(Wounded)
            - i32::from(is_weakened)
    }

    pub fn hinders_check(&self, check: &SkillCheck) -> bool {
        self.has_disadvantage
            || self.is_prone()
            || (check.needs_hearing && self.has(Deafened))
            || (check.is_physical && self.has(Poisoned))
            || (check.is_movement && (self.has(Slowed) || self.has(Overburdened)))
    }
}
