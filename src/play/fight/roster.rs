//! Who fights. All that needs a name or a look-up is settled here, once for all of the fights.

use serde::Serialize;

use super::party::Member;
use super::powers::{Call, Power, SkillCheck};
use super::setting::{Setting, bounded};
use super::{MOST_ACTIONS, MOST_POWERS, Unplayable};
use crate::base::limits;
use crate::game::model::adversary::{Ability, Adversary, Gate, Size};
use crate::game::model::fight::{Occasion, Reinforcements};
use crate::game::value::dice::Dice;
use crate::game::value::id::Id;
use crate::game::value::keyword::AdversaryClass;

/// The adversaries of one level tag.
#[derive(Clone)]
pub struct Band<'a> {
    pub adversary: &'a Adversary,
    pub count: Dice,
    pub level: i32,
    pub class: AdversaryClass,
}

/// An ability that a fight leaves out.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Omission {
    pub adversary: String,
    pub ability: String,
    /// Null if all of it is left out.
    pub part: Option<String>,
    /// The sizes that it needs, where the adversary may have another.
    pub sizes: Vec<Size>,
}

/// A PC, or an adversary at one Level and Class.
pub struct Profile {
    pub name: String,
    pub level: i32,
    /// Absent for a PC.
    pub class: Option<AdversaryClass>,
    pub courage: Dice,
    pub attack: i32,
    pub defense: i32,
    pub block: i32,
    pub dread: Dice,
    pub actions: i32,
    pub traits: Traits,
    pub powers: Vec<Power>,
}

/// What holds all through a fight.
#[derive(Clone, Copy, Default)]
pub struct Traits {
    pub is_ranged: bool,
    pub has_advantage: bool,
    pub acts_first: bool,
    pub ignores_block: bool,
    pub halves_dread: bool,
    pub has_last_attack: bool,
}

pub struct Roster {
    /// The PCs come first.
    pub profiles: Vec<Profile>,
    pub pcs: usize,
    /// How many of which profile are there at the start.
    pub bands: Vec<(Dice, usize)>,
    pub perception: SkillCheck,
    pub vitality: SkillCheck,
    /// How many powers are used by a whole group together.
    pub shared_powers: usize,
    pub wakes_allies: bool,
    pub omissions: Vec<Omission>,
}

impl Roster {
    pub fn new(bands: &[Band<'_>], setting: Setting<'_>) -> Result<Roster, Unplayable> {
        let most = |band: &Band<'_>| i64::from(band.count.ends().1.max(1));
        let most: i64 = bands.iter().map(most).sum();
        if most > limits::FIGHT_ADVERSARIES.into() {
            return Err(Unplayable::Because(format!(
                "A fight starts with at most {} adversaries, and this one can have {most}.",
                limits::FIGHT_ADVERSARIES
            )));
        }

        let party = setting.party;
        let members = party.members.iter().enumerate();
        let mut profiles: Vec<Profile> = members
            .map(|(at, member)| pc_profile(member, at < setting.rulings.ranged))
            .collect();
        let mut muster = Muster {
            setting,
            sorts: Vec::new(),
            shared: Vec::new(),
            omissions: Vec::new(),
        };
        let bands = bands.iter().map(|band| {
            let profile = muster.place_of(band.adversary, band.level, band.class);
            (band.count.clone(), profile)
        });
        let bands = bands.collect();

        // Each may call for further sorts, which join the end of the list.
        while let Some(&(adversary, level, class)) =
            muster.sorts.get(profiles.len() - party.members.len())
        {
            if muster.sorts.len() > limits::FIGHT_ADVERSARIES as usize {
                return Err(Unplayable::Because(format!(
                    "With its reinforcements, a fight has at most {} sorts of adversary.",
                    limits::FIGHT_ADVERSARIES
                )));
            }
            profiles.push(muster.profile(adversary, level, class)?);
        }

        Ok(Roster {
            profiles,
            pcs: party.members.len(),
            bands,
            perception: SkillCheck::new("perception", setting),
            vitality: SkillCheck::new("vitality", setting),
            shared_powers: muster.shared.len(),
            wakes_allies: setting.rulings.wake,
            omissions: muster.omissions,
        })
    }
}

pub fn can_fight(adversary: &Adversary) -> bool {
    adversary.attack.is_some() && adversary.dread.is_some()
}

fn pc_profile(member: &Member, is_ranged: bool) -> Profile {
    let pc = &member.pc;
    Profile {
        name: member.name.clone(),
        level: bounded(member.level),
        class: None,
        courage: Dice::flat(bounded(pc.courage).max(1)),
        attack: bounded(pc.attack),
        defense: bounded(pc.defense),
        block: bounded(pc.block),
        dread: pc.dread.clone(),
        actions: 1,
        traits: Traits {
            is_ranged,
            ..Traits::default()
        },
        powers: Vec::new(),
    }
}

/// Gathers the adversaries' profiles.
struct Muster<'a> {
    setting: Setting<'a>,
    sorts: Vec<(&'a Adversary, i32, AdversaryClass)>,
    /// The adversary and the name of each shared power.
    shared: Vec<(&'a Id, String)>,
    omissions: Vec<Omission>,
}

impl<'a> Muster<'a> {
    /// Where its profile is, or will be.
    fn place_of(&mut self, adversary: &'a Adversary, level: i32, class: AdversaryClass) -> usize {
        let is_same = |sort: &(&Adversary, i32, AdversaryClass)| {
            (&sort.0.head.id, sort.1, sort.2) == (&adversary.head.id, level, class)
        };
        let at = self.sorts.iter().position(is_same).unwrap_or_else(|| {
            self.sorts.push((adversary, level, class));
            self.sorts.len() - 1
        });
        self.setting.party.members.len() + at
    }

    fn profile(
        &mut self,
        adversary: &'a Adversary,
        level: i32,
        class: AdversaryClass,
    ) -> Result<Profile, Unplayable> {
        let (name, rulings) = (&adversary.head.name, self.setting.rulings);
        let one = specimen(adversary, level, class, rulings.size);
        let (Some(attack), Some(dread)) = (one.attack, &one.dread) else {
            return Err(Unplayable::Because(format!(
                "{name} has no Attack or no Dread, so it is a hazard and cannot be fought."
            )));
        };
        let modelled = one.abilities.iter().filter(|one| one.fight.is_some());
        if one.actions > MOST_ACTIONS || modelled.count() > MOST_POWERS {
            return Err(Unplayable::Because(format!(
                "{name} has more than a fight allows: {MOST_ACTIONS} Actions, and {MOST_POWERS} \
                 abilities with a `fight`."
            )));
        }

        let (mut traits, mut powers) = (Traits::default(), Vec::new());
        for ability in &one.abilities {
            let is_sure = one.is_sure_of(ability);
            let fight = ability.fight.as_deref();
            let Some(fight) = fight.filter(|_| is_sure && !rulings.no_abilities) else {
                let is_in_stats = ability.set.is_some() || ability.gives_courage;
                if !(is_sure && is_in_stats && fight.is_none()) {
                    self.omit(&one, ability, None);
                }
                continue;
            };
            if let Some(part) = &fight.left_out {
                self.omit(&one, ability, Some(part));
            }

            traits.has_advantage |= fight.when == Occasion::Always && fight.advantage;
            traits.acts_first |= fight.first;
            traits.ignores_block |= fight.ignores_block;
            traits.halves_dread |= fight.half_from_blades && rulings.bladed;
            traits.has_last_attack |= fight.last_attack;

            let mut power = Power::new(&ability.name, fight, self.setting);
            if let Some(call) = &fight.reinforcements {
                power.call = Some(self.call(call, adversary, level, class)?);
            }
            if power.is_shared() {
                power.shared = Some(self.shared_place(adversary, ability));
            }
            if power.does_something() {
                powers.push(power);
            }
        }
        // One that can be used at any time would never leave room for those that cannot.
        powers.sort_by_key(|power| power.every == 0);

        let courage = one.courage_at(level, class);
        Ok(Profile {
            name: name.clone(),
            level,
            class: Some(class),
            courage: if rulings.rolled_courage {
                courage.roll
            } else {
                Dice::flat(courage.average)
            },
            attack: bounded(attack),
            defense: bounded(one.defense.unwrap_or(0)),
            block: bounded(one.block),
            dread: dread.clone(),
            actions: one.actions,
            traits,
            powers,
        })
    }

    /// Those who come are as like their caller as they can be.
    fn call(
        &mut self,
        call: &Reinforcements,
        caller: &'a Adversary,
        level: i32,
        class: AdversaryClass,
    ) -> Result<Call, Unplayable> {
        let called = match &call.adversary {
            None => caller,
            Some(id) => self.setting.book.adversary(id).ok_or_else(|| {
                let name = &caller.head.name;
                Unplayable::Because(format!("{name} calls for {id}, whose pack is not at hand."))
            })?,
        };
        let like_level = nearest_level(called, level);
        let like_class = called.classes.iter().rfind(|own| **own <= class);
        let like_class = *like_class.or(called.classes.first()).unwrap_or(&class);
        let level = call.level.map_or(like_level, i32::from);
        Ok(Call {
            profile: self.place_of(called, level, call.class.unwrap_or(like_class)),
            count: call.count.clone(),
            chance: call.chance.map_or(6, i32::from),
        })
    }

    fn shared_place(&mut self, adversary: &'a Adversary, ability: &Ability) -> usize {
        let key = (&adversary.head.id, ability.name.clone());
        let known = self.shared.iter().position(|known| *known == key);
        known.unwrap_or_else(|| {
            self.shared.push(key);
            self.shared.len() - 1
        })
    }

    fn omit(&mut self, adversary: &Adversary, ability: &Ability, part: Option<&String>) {
        let mut sizes = adversary.sizes.clone();
        let is_unsure = !adversary.is_sure_of(ability);
        sizes.retain(|size| is_unsure && ability.only.contains(&Gate::Size(*size)));
        self.omissions.push(Omission {
            sizes,
            adversary: adversary.head.name.clone(),
            ability: ability.name.clone(),
            part: part.cloned(),
        });
    }
}

pub fn nearest_level(adversary: &Adversary, level: i32) -> i32 {
    let levels = adversary.level;
    levels.map_or(level, |levels| level.min(levels.max).max(levels.min))
}

/// The stat block at one Level and Class, and at this size if it can have that.
fn specimen(
    adversary: &Adversary,
    level: i32,
    class: AdversaryClass,
    size: Option<Size>,
) -> Adversary {
    let Some(size) = size.filter(|size| adversary.can_be(Gate::Size(*size))) else {
        return adversary.at(level, class);
    };
    let mut sized = adversary.clone();
    sized.sizes = vec![size];
    sized.at(level, class)
}
