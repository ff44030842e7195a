//! One fight: its rounds and turns. Nothing here allocates, unless the fight is logged.

use super::afflictions::Afflictions;
use super::event::Event;
use super::powers::{Call, Power, SkillCheck};
use super::roster::{Profile, Roster};
use super::stream::Stream;
use super::{MOST_POWERS, MOST_REINFORCEMENTS};
use crate::base::limits;
use crate::game::model::fight::{Affliction, Occasion};
use crate::game::value::keyword::Keyword;
use crate::play::roller::CAP;

/// The least total of a Check that succeeds, or of an Attack that Hits.
pub const SUCCESS: i32 = 6;

pub struct Fighter<'a> {
    pub profile: &'a Profile,
    /// How many joined the fight before it. For a PC that is also their place in the list.
    pub number: usize,
    pub courage: i32,
    /// The round from which each of its powers can be used again.
    ready: [u8; MOST_POWERS],
    pub afflictions: Afflictions,
    pub defeats: u32,
    pub is_dead: bool,
}

/// How one fight went.
pub struct Ending {
    pub is_won: bool,
    /// Both sides still stand.
    pub is_unfinished: bool,
    pub rounds: u64,
    pub pcs_defeated: u64,
    /// Of all the party's Courage, in ten thousand parts.
    pub courage_lost: u64,
    pub refused_a_call: bool,
}

/// Plays one fight after another. A `usize` that stands for somebody is their place in `fighters`.
pub struct Combat<'a> {
    pub roster: &'a Roster,
    pub dice: Stream,
    /// The dice that all of its fights may throw. Past that, each ends at once.
    allowance: u64,
    /// The PCs, and then the adversaries as they arrived.
    pub fighters: Vec<Fighter<'a>>,
    pub pcs_standing: usize,
    pub foes_standing: usize,
    round: u8,
    shared_ready: Vec<u8>,
    joined: usize,
    called: usize,
    pub log: Option<Vec<Event<'a>>>,
}

impl<'a> Combat<'a> {
    pub fn new(roster: &'a Roster, allowance: u64) -> Combat<'a> {
        let most = roster.pcs + limits::FIGHT_ADVERSARIES as usize + MOST_REINFORCEMENTS;
        Combat {
            roster,
            dice: Stream::default(),
            allowance,
            fighters: Vec::with_capacity(most),
            pcs_standing: 0,
            foes_standing: 0,
            round: 0,
            shared_ready: vec![0; roster.shared_powers],
            joined: 0,
            called: 0,
            log: None,
        }
    }

    pub fn play(&mut self, seed: u64, fight: u32) -> Ending {
        self.dice.start(seed, fight);
        self.gather();

        let pcs = self.roster.pcs;
        let courage = self.party_courage();
        while !self.is_over() && i32::from(self.round) < limits::FIGHT_ROUNDS {
            self.play_round();
        }

        let defeated = self.fighters[..pcs].iter().filter(|pc| pc.defeats > 0);
        Ending {
            is_won: self.foes_standing == 0 && self.pcs_standing > 0,
            is_unfinished: self.foes_standing > 0 && self.pcs_standing > 0,
            rounds: self.round.into(),
            pcs_defeated: defeated.count() as u64,
            courage_lost: (courage - self.party_courage()) * 10_000 / courage,
            refused_a_call: self.called > MOST_REINFORCEMENTS,
        }
    }

    pub fn is_exhausted(&self) -> bool {
        self.dice.thrown > self.allowance
    }

    pub fn is_over(&self) -> bool {
        self.pcs_standing == 0 || self.foes_standing == 0 || self.is_exhausted()
    }

    pub fn note(&mut self, event: Event<'a>) {
        if let Some(log) = &mut self.log {
            log.push(event);
        }
    }

    pub fn stands(&self, who: usize) -> bool {
        self.fighters[who].courage > 0
    }

    fn party_courage(&self) -> u64 {
        let pcs = &self.fighters[..self.roster.pcs];
        pcs.iter().map(|pc| pc.courage as u64).sum()
    }

    fn gather(&mut self) {
        self.fighters.clear();
        self.shared_ready.fill(0);
        (self.pcs_standing, self.foes_standing) = (0, 0);
        (self.round, self.joined, self.called) = (0, 0, 0);

        let roster = self.roster;
        for pc in 0..roster.pcs {
            self.join(pc);
        }
        for (count, profile) in &roster.bands {
            for _ in 0..self.dice.roll(count) {
                self.join(*profile);
            }
        }
    }

    fn join(&mut self, profile: usize) {
        if profile < self.roster.pcs {
            self.pcs_standing += 1;
        } else {
            self.foes_standing += 1;
        }
        let profile = &self.roster.profiles[profile];
        let courage = self.dice.roll(&profile.courage).max(1);
        self.fighters.push(Fighter {
            profile,
            number: self.joined,
            courage,
            ready: [0; MOST_POWERS],
            afflictions: Afflictions::default(),
            defeats: 0,
            is_dead: false,
        });
        self.joined += 1;
        self.note(Event::Joins { profile, courage });
    }

    fn play_round(&mut self) {
        self.round += 1;
        self.note(Event::Round(self.round));

        let pcs = self.roster.pcs;
        self.fighters
            .retain(|fighter| fighter.number < pcs || fighter.courage > 0);
        if self.roster.shared_powers > 0 {
            self.open_round();
        }
        if self.is_over() {
            return;
        }

        let early = self.initiative();
        self.adversaries_act(true);
        self.pcs_act(early);
        self.adversaries_act(false);
        self.pcs_act(!early);
    }

    fn open_round(&mut self) {
        for foe in self.roster.pcs..self.fighters.len() {
            if self.round == 1 {
                self.use_all(foe, Occasion::Start);
            }
            self.use_all(foe, Occasion::Round);
        }
    }

    /// Returns a bit for each PC who acts before the adversaries.
    fn initiative(&mut self) -> u32 {
        let roster = self.roster;
        let mut early = 0;
        for pc in 0..roster.pcs {
            if self.stands(pc)
                && !std::mem::take(&mut self.fighters[pc].afflictions.fails_initiative)
                && self.roll_check(pc, &roster.perception) >= SUCCESS
            {
                early |= 1 << pc;
            }
        }
        self.note(Event::Initiative { early });
        early
    }

    fn roll_check(&mut self, pc: usize, check: &SkillCheck) -> i32 {
        let afflictions = &self.fighters[pc].afflictions;
        let modifier = (check.modifiers[pc] + afflictions.check(check)).clamp(-CAP, CAP);
        self.dice.d12(false, afflictions.hinders_check(check)) + modifier
    }

    pub fn check(&mut self, pc: usize, check: &'a SkillCheck) -> i32 {
        let total = self.roll_check(pc, check);
        let skill = &check.skill;
        self.note(Event::Check { pc, skill, total });
        total
    }

    fn pcs_act(&mut self, chosen: u32) {
        for pc in 0..self.roster.pcs {
            if chosen & (1 << pc) == 0 || !self.stands(pc) || self.is_over() {
                continue;
            }
            if self.fighters[pc].afflictions.is_empty() {
                self.pc_acts(pc);
                continue;
            }
            if self.start_afflicted_turn(pc) {
                self.pc_acts(pc);
            }
            for condition in Affliction::all() {
                if self.stands(pc) && self.fighters[pc].afflictions.runs_out(condition) {
                    self.recover(pc, condition);
                }
            }
        }
    }

    /// Conditions take effect as a turn starts. Returns whether the PC can still act.
    fn start_afflicted_turn(&mut self, pc: usize) -> bool {
        use Affliction::{Bleeding, Burning, Paralyzed, Poisoned, Prone, Stunned, Unconscious};

        let before = self.fighters[pc].afflictions;
        if before.has(Bleeding) {
            self.fighters[pc].afflictions.bled += 1;
            self.suffer(pc, before.bled + 1, Bleeding.word());
        }
        if before.has(Burning) && self.stands(pc) {
            let dread = self.dice.die(6);
            self.suffer(pc, dread, Burning.word());
        }
        if before.has(Poisoned) && self.fighters[pc].courage > 1 {
            self.suffer(pc, 1, Poisoned.word());
        }
        if !self.stands(pc) {
            return false;
        }

        let roster = self.roster;
        if before.has(Paralyzed) && !before.is_timed(Paralyzed) {
            self.fighters[pc].afflictions.can_stir = true;
            if before.can_stir && self.check(pc, &roster.vitality) >= 9 {
                self.recover(pc, Paralyzed);
            }
        }

        let afflictions = &mut self.fighters[pc].afflictions;
        let mut hindrances = [Unconscious, Paralyzed, Stunned].into_iter();
        let hindrance = hindrances.find(|condition| afflictions.has(*condition));
        if !afflictions.is_timed(Stunned) {
            afflictions.remove(Stunned);
        }
        // Standing up takes a Move, which a Stunned PC still has.
        if before.has(Prone) && !before.is_timed(Prone) && !afflictions.is_helpless() {
            self.recover(pc, Prone);
        }
        if let Some(condition) = hindrance {
            self.note(Event::LosesAction { pc, condition });
        }
        hindrance.is_none()
    }

    fn recover(&mut self, pc: usize, condition: Affliction) {
        self.fighters[pc].afflictions.remove(condition);
        self.note(Event::Recovers { pc, condition });
    }

    fn pc_acts(&mut self, pc: usize) {
        let pcs = self.roster.pcs;
        if self.roster.wakes_allies
            && let Some(ally) = (0..pcs).find(|at| !self.stands(*at) && !self.fighters[*at].is_dead)
        {
            return self.wake(pc, ally);
        }

        let (mut weakest, mut least) = (pcs, i32::MAX);
        for (at, foe) in self.fighters.iter().enumerate().skip(pcs) {
            if foe.courage > 0 && foe.courage < least {
                (weakest, least) = (at, foe.courage);
            }
        }
        self.exchange(pc, weakest, None);
    }

    fn wake(&mut self, pc: usize, ally: usize) {
        let profile = self.fighters[ally].profile;
        let healed = self.dice.die(6) + profile.level;
        let courage = healed.clamp(1, profile.courage.ends().1);
        self.fighters[ally].courage = courage;
        self.fighters[ally]
            .afflictions
            .remove(Affliction::Unconscious);
        self.pcs_standing += 1;
        self.note(Event::Wakes { pc, ally, courage });
    }

    /// Those who arrive meanwhile wait for the adversaries' next turn.
    fn adversaries_act(&mut self, first: bool) {
        for foe in self.roster.pcs..self.fighters.len() {
            let profile = self.fighters[foe].profile;
            if profile.traits.acts_first != first {
                continue;
            }
            for _ in 0..profile.actions {
                if !self.stands(foe) || self.is_over() {
                    break;
                }
                let is_action =
                    |power: &Power| matches!(power.fight.when, Occasion::Attack | Occasion::Action);
                match self.take_first(foe, is_action) {
                    Some(power) => self.use_power(foe, power),
                    None => self.attack_anyone(foe),
                }
            }
        }
    }

    /// Spends a use of one of its powers, if it has one left.
    pub fn take(&mut self, who: usize, at: usize, power: &'a Power) -> bool {
        let fighter = &mut self.fighters[who];
        let ready = match power.shared {
            Some(shared) => &mut self.shared_ready[shared],
            None => &mut fighter.ready[at],
        };
        if *ready > self.round {
            return false;
        }
        *ready = self.round + power.every;
        let (who, name) = (fighter.number, &power.name);
        self.note(Event::Uses { who, name });
        true
    }

    pub fn take_first(&mut self, who: usize, fits: impl Fn(&Power) -> bool) -> Option<&'a Power> {
        let profile = self.fighters[who].profile;
        for (at, power) in profile.powers.iter().enumerate() {
            if fits(power) && self.take(who, at, power) {
                return Some(power);
            }
        }
        None
    }

    pub fn use_all(&mut self, foe: usize, when: Occasion) {
        let profile = self.fighters[foe].profile;
        for (at, power) in profile.powers.iter().enumerate() {
            if power.fight.when == when && self.pcs_standing > 0 && self.take(foe, at, power) {
                self.use_power(foe, power);
            }
        }
    }

    fn use_power(&mut self, foe: usize, power: &'a Power) {
        if let Some(call) = &power.call {
            self.call(call);
        }
        let is_attack = power.fight.when == Occasion::Attack;
        if !is_attack && power.harms.is_empty() {
            return;
        }

        let wanted = match &power.fight.targets {
            _ if power.fight.everyone => i32::MAX,
            Some(targets) => self.dice.roll(targets),
            None => 1,
        };
        let mut targeted = 0;
        for _ in 0..wanted {
            let Some(pc) = self.random_pc(targeted) else {
                return;
            };
            targeted |= 1 << pc;
            if !is_attack {
                self.harm(pc, power, 0);
            } else if self.stands(foe) {
                self.exchange(foe, pc, Some(power));
            }
        }
    }

    fn call(&mut self, call: &Call) {
        let come = call.chance >= 6 || self.dice.die(6) <= call.chance;
        let count = if come { self.dice.roll(&call.count) } else { 0 };
        let count = count.max(0) as usize;

        let room = MOST_REINFORCEMENTS.saturating_sub(self.called);
        self.called += count;
        for _ in 0..count.min(room) {
            self.join(call.profile);
        }
        if count.min(room) == 0 {
            self.note(Event::NobodyComes);
        }
    }

    pub fn attack_anyone(&mut self, foe: usize) {
        if let Some(pc) = self.random_pc(0) {
            self.exchange(foe, pc, None);
        }
    }

    /// One who stands, and whose bit is not set in `except`.
    fn random_pc(&mut self, except: u32) -> Option<usize> {
        let mut open = 0u32;
        for pc in 0..self.roster.pcs {
            open |= u32::from(self.stands(pc)) << pc;
        }
        open &= !except;
        if open == 0 {
            return None;
        }
        // Each step clears the lowest bit.
        for _ in 1..self.dice.die(open.count_ones()) {
            open &= open - 1;
        }
        Some(open.trailing_zeros() as usize)
    }
}
