//! An ability's `fight`, made ready for one party.

use super::setting::{Setting, bounded};
use crate::game::model::fight::{Affliction, Fight, Occasion};
use crate::game::value::dice::Dice;

/// More rounds than a fight has.
const ONCE: u8 = 100;

pub struct Power {
    pub name: String,
    pub fight: Fight,
    /// The rounds from one use to the next, or 0 if there is no limit.
    pub every: u8,
    /// Its place among the powers that a whole group uses together.
    pub shared: Option<usize>,
    pub check: Option<SkillCheck>,
    /// From the lowest total of the Check. Without a Check there is at most one.
    pub harms: Vec<Harm>,
    pub call: Option<Call>,
}

/// What befalls a PC, beyond the Dread of an Attack.
pub struct Harm {
    pub up_to: i32,
    pub dread: Option<Dice>,
    pub conditions: Vec<Affliction>,
    pub rounds: Option<Dice>,
    pub disadvantage: bool,
    pub attack: i32,
}

pub struct Call {
    pub profile: usize,
    pub count: Dice,
    /// In 6.
    pub chance: i32,
}

pub struct SkillCheck {
    pub skill: String,
    /// For each PC.
    pub modifiers: Vec<i32>,
    pub needs_hearing: bool,
    pub is_movement: bool,
    pub is_physical: bool,
    pub is_vigor: bool,
}

impl Power {
    pub fn new(name: &str, fight: &Fight, setting: Setting<'_>) -> Power {
        let every = match (fight.when, fight.every) {
            (Occasion::Start, _) => ONCE,
            _ if fight.once => ONCE,
            (_, Some(every)) => every.min(ONCE),
            (Occasion::Round, None) => 1,
            _ => 0,
        };
        let check = fight.check.as_deref();
        Power {
            name: name.into(),
            fight: fight.clone(),
            every,
            shared: None,
            check: check.map(|skill| SkillCheck::new(skill, setting)),
            harms: harms(fight),
            call: None,
        }
    }

    /// A group of ghosts scares once, and a gang is called in once.
    pub fn is_shared(&self) -> bool {
        self.call.is_some() || matches!(self.fight.when, Occasion::Start | Occasion::Round)
    }

    /// Otherwise all that it does is among its adversary's traits.
    pub fn does_something(&self) -> bool {
        let fight = &self.fight;
        let is_harmful = !self.harms.is_empty() || self.call.is_some();
        match fight.when {
            Occasion::Always | Occasion::Never => false,
            Occasion::Attacked => fight.disadvantage || fight.half_dread,
            Occasion::Attack | Occasion::Counterattack => {
                let is_aimed = fight.everyone || fight.targets.is_some();
                let is_unusual = fight.advantage || fight.ranged || fight.hit_and_run;
                is_harmful || is_aimed || is_unusual || fight.dread.is_some()
            }
            _ => is_harmful,
        }
    }
}

fn harms(fight: &Fight) -> Vec<Harm> {
    let results = fight.results.iter().map(|result| Harm {
        up_to: result.up_to.into(),
        dread: result.dread.clone(),
        conditions: result.conditions.clone(),
        rounds: result.rounds.clone(),
        disadvantage: result.disadvantage,
        attack: result.attack.map_or(0, i32::from),
    });
    let mut harms: Vec<Harm> = results.collect();
    harms.sort_by_key(|harm| harm.up_to);

    let dread = match fight.when {
        Occasion::Attack | Occasion::Counterattack | Occasion::Hit => &fight.extra_dread,
        _ => &fight.dread,
    };
    if dread.is_some() || !fight.conditions.is_empty() || fight.disadvantage {
        harms.push(Harm {
            up_to: fight.resist.map_or(6, i32::from) - 1,
            dread: dread.clone(),
            conditions: fight.conditions.clone(),
            rounds: fight.rounds.clone(),
            disadvantage: fight.disadvantage,
            attack: 0,
        });
    }
    harms
}

impl SkillCheck {
    /// `skill` is in lower case.
    pub fn new(skill: &str, setting: Setting<'_>) -> SkillCheck {
        let members = setting.party.members.iter();
        let modifiers = members.map(|member| member.skills.get(skill).copied().unwrap_or(0));
        let is_movement = ["athletics", "nimbleness", "sneak"].contains(&skill);
        SkillCheck {
            skill: setting.book.spelling(skill),
            modifiers: modifiers.map(bounded).collect(),
            needs_hearing: ["perception", "search"].contains(&skill),
            is_movement,
            is_physical: is_movement || ["might", "vitality", "search"].contains(&skill),
            is_vigor: ["athletics", "intimidate", "might", "vitality"].contains(&skill),
        }
    }
}
