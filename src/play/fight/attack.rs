//! One Attack, the Counterattacks that follow it, and the harm that is done.

use super::combat::{Combat, SUCCESS};
use super::event::{Blow, Event};
use super::powers::Power;
use crate::game::model::fight::{Affliction, Occasion};
use crate::play::roller::CAP;

/// The least total of a Hit that allows no Counterattack.
pub const CLEAN: i32 = 9;
pub const CRITICAL: i32 = 12;

impl<'a> Combat<'a> {
    /// An Attack, and the whole chain of Counterattacks.
    pub fn exchange(&mut self, attacker: usize, target: usize, power: Option<&'a Power>) {
        let (mut attacker, mut target, mut power) = (attacker, target, power);
        let mut is_counter = false;
        while self.attack(attacker, target, power, is_counter) {
            (attacker, target, is_counter) = (target, attacker, true);
            power = self.take_first(attacker, |power| {
                power.fight.when == Occasion::Counterattack
            });
        }
    }

    /// Returns whether the target Counterattacks.
    fn attack(
        &mut self,
        attacker: usize,
        target: usize,
        power: Option<&'a Power>,
        is_counter: bool,
    ) -> bool {
        let is_guard = |power: &Power| power.fight.when == Occasion::Attacked;
        let dodge = self.take_first(target, |power| is_guard(power) && power.fight.disadvantage);

        let (one, other) = (&self.fighters[attacker], &self.fighters[target]);
        let (own, theirs, special) = (one.profile, other.profile, power.map(|power| &power.fight));
        let is_ranged = own.traits.is_ranged || special.is_some_and(|special| special.ranged);
        let advantage = own.traits.has_advantage
            || special.is_some_and(|special| special.advantage)
            || other.afflictions.is_prone();
        let disadvantage = dodge.is_some() || one.afflictions.hinders_attack();
        let modifier =
            own.attack + one.afflictions.attack() + theirs.defense + other.afflictions.defense();
        let penalty = one.afflictions.dread();
        let total = self.dice.d12(advantage, disadvantage) + modifier.clamp(-CAP, CAP);

        let is_hit = total >= if is_ranged { CLEAN } else { SUCCESS };
        let mut dread = i32::from(total >= SUCCESS);
        if is_hit {
            let dice = special.and_then(|special| special.dread.as_ref());
            let times = if total >= CRITICAL { 2 } else { 1 };
            dread = (self.dice.roll_times(dice.unwrap_or(&own.dread), times) + penalty).max(0);

            let halves = |power: &Power| is_guard(power) && power.fight.half_dread;
            if theirs.traits.halves_dread
                || dodge.is_some_and(halves)
                || self.take_first(target, halves).is_some()
            {
                dread -= dread / 2;
            }
        }
        let block = if own.traits.ignores_block {
            0
        } else {
            theirs.block.max(0)
        };
        let blocked = block.min(dread);

        let left = (self.fighters[target].courage - (dread - blocked)).max(0);
        self.note(Event::Attack(Blow {
            attacker: self.fighters[attacker].number,
            target: self.fighters[target].number,
            is_counter,
            is_ranged,
            advantage: advantage && !disadvantage,
            disadvantage: disadvantage && !advantage,
            total,
            dread: dread - blocked,
            blocked,
            left,
        }));
        self.reduce(target, left);
        if is_hit && !own.powers.is_empty() {
            self.follow_hit(attacker, target, power, total, block - blocked);
        }

        let is_out_of_reach = special.is_some_and(|special| special.hit_and_run);
        is_hit
            && total < CLEAN
            && self.stands(attacker)
            && self.stands(target)
            && !self.fighters[target].afflictions.is_helpless()
            && (!is_out_of_reach || theirs.traits.is_ranged)
    }

    /// What an adversary's Hit does beyond its Dread. `block` is what that Dread did not use up.
    fn follow_hit(
        &mut self,
        foe: usize,
        pc: usize,
        special: Option<&'a Power>,
        total: i32,
        mut block: i32,
    ) {
        let is_reached = |power: &Power| total >= power.fight.on.map_or(SUCCESS, i32::from);
        if let Some(power) = special.filter(|power| is_reached(power) && self.stands(pc)) {
            block = self.harm(pc, power, block);
        }

        let profile = self.fighters[foe].profile;
        for (at, power) in profile.powers.iter().enumerate() {
            let applies = power.fight.when == Occasion::Hit && is_reached(power);
            if applies && self.stands(pc) && self.take(foe, at, power) {
                block = self.harm(pc, power, block);
            }
        }
    }

    /// What a power does to a PC who fails to resist it. Returns what is left of `block`.
    pub fn harm(&mut self, pc: usize, power: &'a Power, mut block: i32) -> i32 {
        let total = match &power.check {
            Some(check) => self.check(pc, check),
            None => i32::MIN,
        };
        let Some(harm) = power.harms.iter().find(|harm| total <= harm.up_to) else {
            return block;
        };

        if let Some(dice) = &harm.dread {
            let dread = self.dice.roll(dice).max(0);
            let blocked = block.min(dread);
            block -= blocked;
            self.suffer(pc, dread - blocked, &power.name);
        }
        if !self.stands(pc) {
            return block;
        }

        for &condition in &harm.conditions {
            let turns = match (&harm.rounds, condition) {
                (Some(rounds), _) => Some(self.dice.roll(rounds)),
                (None, Affliction::Burning) => Some(self.dice.die(6)),
                (None, Affliction::Unconscious) => Some(self.dice.die(4)),
                (None, _) => None,
            };
            self.afflict(pc, condition, turns);
        }

        let (disadvantage, attack) = (harm.disadvantage, harm.attack);
        if disadvantage || attack < 0 {
            let afflictions = &mut self.fighters[pc].afflictions;
            afflictions.has_disadvantage |= disadvantage;
            afflictions.attack_penalty = afflictions.attack_penalty.min(attack);
            self.note(Event::Hindered {
                pc,
                disadvantage,
                attack,
            });
        }
        block
    }

    fn afflict(&mut self, pc: usize, condition: Affliction, turns: Option<i32>) {
        self.fighters[pc].afflictions.add(condition, turns);
        self.note(Event::Afflicted {
            pc,
            condition,
            turns,
        });
    }

    /// Dread that no Attack inflicts.
    pub fn suffer(&mut self, pc: usize, dread: i32, cause: &'a str) {
        let left = (self.fighters[pc].courage - dread).max(0);
        self.note(Event::Suffers {
            pc,
            dread,
            cause,
            left,
        });
        self.reduce(pc, left);
    }

    /// Leaves one who stands with this much Courage.
    fn reduce(&mut self, who: usize, left: i32) {
        let fighter = &mut self.fighters[who];
        fighter.courage = left;
        if left > 0 {
            return;
        }
        fighter.defeats += 1;

        if who < self.roster.pcs {
            self.pcs_standing -= 1;
            if self.roster.wakes_allies {
                self.resist_wounds(who);
            }
            return;
        }

        self.foes_standing -= 1;
        if fighter.profile.traits.has_last_attack {
            self.attack_anyone(who);
        }
        self.use_all(who, Occasion::Defeated);
    }

    /// A first Defeat risks a Wound, and each further one death. It only matters to one who may be
    /// woken.
    fn resist_wounds(&mut self, pc: usize) {
        let roster = self.roster;
        let has_failed = self.check(pc, &roster.vitality) < SUCCESS;

        let fighter = &mut self.fighters[pc];
        let (is_first, was_bleeding) = (
            fighter.defeats == 1,
            fighter.afflictions.has(Affliction::Bleeding),
        );
        fighter.afflictions.remove(Affliction::Bleeding);
        if has_failed && !is_first {
            fighter.is_dead = true;
            self.note(Event::Dies { pc });
        } else if has_failed || !is_first || was_bleeding {
            self.afflict(pc, Affliction::Wounded, None);
        }
    }
}
