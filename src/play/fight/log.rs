//! One fight, blow by blow.

use std::collections::HashMap;

use serde::Serialize;

use super::attack::{CLEAN, CRITICAL};
use super::combat::{Combat, Ending, SUCCESS};
use super::event::{Blow, Event};
use super::roster::Roster;
use super::{Unplayable, WORK_PER_FIGHT};
use crate::base::words::{and_list, counted};

#[derive(Serialize)]
pub struct Log {
    /// Each adversary that is there at the start.
    pub opening: Vec<String>,
    /// What happens in each round, in sentences.
    pub rounds: Vec<Vec<String>>,
    pub ending: String,
}

/// Tells the first of the fights that a forecast with this seed sums up.
pub fn tell(roster: &Roster, seed: u64) -> Result<Log, Unplayable> {
    let mut combat = Combat::new(roster, WORK_PER_FIGHT);
    combat.log = Some(Vec::new());
    let ending = combat.play(seed, 0);
    if combat.is_exhausted() {
        return Err(Unplayable::TooMuch);
    }

    let events = combat.log.unwrap_or_default();
    let names = names(&events);
    let mut log = Log {
        opening: Vec::new(),
        rounds: Vec::new(),
        ending: last_words(&ending),
    };
    let mut joined = 0;
    for event in &events {
        let line = sentence(event, &names, joined);
        joined += usize::from(matches!(event, Event::Joins { .. }));
        match (event, log.rounds.last_mut()) {
            (Event::Round(_), _) => log.rounds.push(Vec::new()),
            (_, Some(round)) => round.push(line),
            (_, None) if joined > roster.pcs => log.opening.push(line),
            (_, None) => {}
        }
    }
    Ok(log)
}

/// Those who share a name are numbered.
fn names(events: &[Event<'_>]) -> Vec<String> {
    let mut plain = Vec::new();
    let mut sharers: HashMap<&str, usize> = HashMap::new();
    for event in events {
        if let Event::Joins { profile, .. } = event {
            let count = sharers.entry(&profile.name).or_default();
            *count += 1;
            plain.push((profile.name.as_str(), *count));
        }
    }
    let numbered = |(name, number): (&str, usize)| match sharers[name] {
        1 => name.to_owned(),
        _ => format!("{name} {number}"),
    };
    plain.into_iter().map(numbered).collect()
}

fn sentence(event: &Event<'_>, names: &[String], joined: usize) -> String {
    match *event {
        Event::Joins { profile, courage } => {
            let class = profile.class.map_or("", |class| class.letter());
            let (name, level) = (&names[joined], profile.level);
            format!("{name} (L{level}-{class}) joins the fight with {courage} Courage.")
        }
        Event::Round(round) => format!("Round {round}"),
        Event::Initiative { early: 0 } => "The adversaries have the Initiative.".into(),
        Event::Initiative { early } => {
            let pcs = (0..u32::BITS as usize).filter(|pc| early & (1 << pc) != 0);
            format!("Initiative: {}.", and_list(pcs.map(|pc| &names[pc])))
        }
        Event::Uses { who, name } => format!("{} uses {name}.", names[who]),
        Event::Attack(ref blow) => attack(blow, names),
        Event::Check { pc, skill, total } => format!("{} rolls {total} for {skill}.", names[pc]),
        Event::Suffers {
            pc,
            dread,
            cause,
            left,
        } => {
            let name = &names[pc];
            format!(
                "{name} suffers {dread} Dread ({cause}) and {}.",
                state(left)
            )
        }
        Event::Afflicted {
            pc,
            condition,
            turns,
        } => {
            let time =
                turns.map(|turns| format!(" for {}", counted(turns.max(1) as usize, "round")));
            format!("{} is {condition}{}.", names[pc], time.unwrap_or_default())
        }
        Event::Hindered {
            pc,
            disadvantage,
            attack,
        } => {
            let mut troubles = Vec::new();
            if disadvantage {
                troubles.push("Disadvantage".into());
            }
            if attack < 0 {
                troubles.push(format!("{attack} Attack"));
            }
            format!("{} has {} from now on.", names[pc], and_list(troubles))
        }
        Event::LosesAction { pc, condition } => {
            format!("{} is {condition}, and loses their Action.", names[pc])
        }
        Event::Recovers { pc, condition } => format!("{} is no longer {condition}.", names[pc]),
        Event::Wakes { pc, ally, courage } => {
            format!(
                "{} wakes {}, who has {courage} Courage.",
                names[pc], names[ally]
            )
        }
        Event::Dies { pc } => format!("{} fails to Defy Death.", names[pc]),
        Event::NobodyComes => "Nobody comes.".into(),
    }
}

/// "Troll attacks Bram: 9, a Hit for 5 Dread. Bram has 8 Courage."
fn attack(blow: &Blow, names: &[String]) -> String {
    let (attacker, target) = (&names[blow.attacker], &names[blow.target]);
    let verb = match (blow.is_counter, blow.is_ranged) {
        (true, _) => "Counterattacks",
        (false, true) => "shoots at",
        (false, false) => "attacks",
    };
    let edge = match (blow.advantage, blow.disadvantage) {
        (true, _) => " with Advantage",
        (_, true) => " with Disadvantage",
        _ => "",
    };
    let start = format!("{attacker} {verb} {target}{edge}: {}", blow.total);

    let result = match blow.total {
        ..SUCCESS => return format!("{start}, a Miss."),
        SUCCESS..CLEAN if blow.is_ranged => "a Grazing Shot",
        CRITICAL.. => "a Critical Hit",
        _ => "a Hit",
    };
    let blocked = match blow.blocked {
        0 => String::new(),
        blocked => format!(" ({blocked} Blocked)"),
    };
    let (dread, state) = (blow.dread, state(blow.left));
    format!("{start}, {result} for {dread} Dread{blocked}. {target} {state}.")
}

fn state(courage: i32) -> String {
    match courage {
        0 => "is Defeated".into(),
        _ => format!("has {courage} Courage"),
    }
}

fn last_words(ending: &Ending) -> String {
    let rounds = counted(ending.rounds as usize, "round");
    let fallen = match ending.pcs_defeated {
        0 => "no PC".into(),
        count => counted(count as usize, "PC"),
    };
    if ending.is_won {
        format!("The party wins in {rounds}, with {fallen} Defeated.")
    } else if ending.is_unfinished {
        format!("Neither side has won after {rounds}, with {fallen} Defeated.")
    } else {
        format!("The party is Defeated in {rounds}.")
    }
}
