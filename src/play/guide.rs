//! Plays a procedure in a region, or across a map's. Every rule comes from those entries.

use std::collections::HashMap;

use super::MOST_DAYS;
use super::chain::Chain;
use super::journey::{Camp, Day, Encounter, Journey, Plan, Toll, Turn};
use super::roller::{Roller, Terms, TooMuch};
use super::route::{Leg, Position, Route};
use crate::game::model::book::Book;
use crate::game::model::table::{EncounterType, Table};
use crate::game::model::travel::{Effect, Push, Region};
use crate::game::value::dice::Dice;
use crate::game::value::hex::Side;
use crate::game::value::id::{Id, name_key};

/// By the face of a d6, with the Hexes that a step gains for a party that is bound north.
const DIRECTIONS: [(&str, i32); 6] = [
    ("north", 1),
    ("northeast", 0),
    ("southeast", -1),
    ("south", -1),
    ("southwest", -1),
    ("northwest", 0),
];

/// What is carried from Turn to Turn.
#[derive(Default)]
struct State {
    tired: Vec<bool>,
    checks_made: usize,
    next_check: i32,
    attention: i32,
    progress: i32,
    position: Option<Position>,
}

pub struct Guide<'a> {
    plan: &'a Plan<'a>,
    /// By table, then by the row's name.
    effects: HashMap<(&'a Id, &'a str), &'a Effect>,
    /// A log rolls each encounter and ends at the far side. A survey only counts them, over whole
    /// days.
    is_log: bool,
    roller: Roller,
    state: State,
}

impl<'a> Guide<'a> {
    pub fn new(plan: &'a Plan<'a>, roller: Roller, is_log: bool) -> Guide<'a> {
        let (by_row, mut effects) = (plan.procedure.effects_by_row(), HashMap::new());
        for table in plan.procedure_book.tables_of(plan.procedure) {
            for name in table
                .rolls
                .rows
                .iter()
                .filter_map(|row| row.name.as_deref())
            {
                effects.extend(
                    by_row
                        .get(&name_key(name))
                        .map(|effect| ((&table.head.id, name), *effect)),
                );
            }
        }
        Guide {
            plan,
            effects,
            is_log,
            roller,
            state: State::default(),
        }
    }

    pub fn journey(&mut self) -> Result<Journey<'a>, TooMuch> {
        let plan = self.plan;
        self.state = State {
            tired: vec![false; plan.party.len()],
            position: plan.route.map(Route::start),
            ..State::default()
        };
        let mut journey = Journey {
            crossed_on_day: None,
            days: Vec::new(),
        };
        for day in 1..=plan.days.unwrap_or(MOST_DAYS) {
            let (mut turns, mut is_over) = (Vec::new(), false);
            let stops_on_arrival = self.is_log || plan.route.is_some();
            while turns.len() < plan.turns as usize && !(is_over && stops_on_arrival) {
                turns.push(self.turn(turns.len() as u32 + 1)?);
                if plan
                    .distance()
                    .is_some_and(|all| self.state.progress >= all)
                {
                    journey.crossed_on_day.get_or_insert(day);
                    is_over = plan.days.is_none() || plan.route.is_some();
                }
            }
            let camp = if is_over && stops_on_arrival {
                None
            } else {
                self.camp(day)?
            };
            journey.days.push(Day { day, turns, camp });
            if is_over {
                break;
            }
        }
        Ok(journey)
    }

    /// Where the party is now.
    fn region(&self) -> &'a Region {
        let on_map = self.plan.route.zip(self.state.position);
        let region = on_map.and_then(|(route, position)| route.region(position.at));
        region.unwrap_or(self.plan.region)
    }

    /// `astray` is the face of the d6 that a Lost party rolled, from 0.
    fn advance(&mut self, hexes: i32, astray: Option<usize>) -> Option<Leg<'a>> {
        let (Some(route), Some(position)) = (self.plan.route, &mut self.state.position) else {
            let gain = astray.map_or(1, |face| DIRECTIONS[face].1);
            self.state.progress = (self.state.progress + hexes * gain).max(0);
            return None;
        };
        let leg = route.walk(position, hexes, astray.map(|face| Side::ALL[face]));
        self.state.progress = route.remaining(route.start()) - leg.remaining;
        Some(leg)
    }

    fn terms(&self, pc: usize, modifier: i32, disadvantage: bool) -> Terms {
        let tired = if self.state.tired[pc] {
            self.plan.procedure.tired
        } else {
            Default::default()
        };
        let modifier = modifier + i32::from(tired.modifier);
        Terms::new(
            &self.plan.check.rolls,
            modifier,
            false,
            disadvantage || tired.disadvantage,
        )
    }

    fn turn(&mut self, turn: u32) -> Result<Turn<'a>, TooMuch> {
        let (procedure, party, region) = (self.plan.procedure, self.plan.party, self.region());
        let night = turn > procedure.day.turns.into();
        let pace = if night {
            procedure.night
        } else {
            procedure.day
        };
        let push = procedure
            .pushes
            .iter()
            .find(|push| u32::from(push.turn) == turn);
        let push = push.map_or(Vec::new(), |push| {
            (0..party.len()).map(|pc| self.push(pc, push)).collect()
        });

        let pc = self.state.checks_made % party.len();
        self.state.checks_made += 1;
        let (carried_modifier, tired) = (
            std::mem::take(&mut self.state.next_check),
            self.state.tired[pc],
        );
        let modifier =
            party[pc].travel_modifier + i32::from(region.check_modifier) + carried_modifier;
        let terms = self.terms(pc, modifier, pace.disadvantage);
        let check = self.roll(self.plan.check, terms, self.plan.procedure_book)?;
        let keys = check
            .rolls
            .iter()
            .filter_map(|step| Some((step.table?, step.leading_row()?.name.as_deref()?)));
        let effects: Vec<&Effect> = keys
            .filter_map(|key| self.effects.get(&key).copied())
            .collect();

        let mut hexes =
            (i32::from(pace.hexes) + i32::from(region.hex_modifier)).max(pace.hexes.min(1).into());
        let (mut tolls, mut encounters) = (Vec::new(), Vec::new());
        for effect in &effects {
            let most = if region.difficult {
                effect.difficult_hexes
            } else {
                effect.hexes
            };
            hexes = most.map_or(hexes, |most| hexes.min(most.into()));
            self.state.next_check += i32::from(effect.next_check);
            self.state.attention += i32::from(effect.intruder_modifier);
            if effect.tired || effect.dread.is_some() {
                tolls.extend(
                    (0..party.len()).map(|pc| self.toll(pc, effect.tired, effect.dread.as_ref())),
                );
            }
            encounters.extend(
                effect
                    .encounter
                    .map(|sort| self.encounter(sort))
                    .transpose()?,
            );
        }
        self.roller.charge(push.len() + tolls.len())?;
        let is_astray = hexes > 0 && effects.iter().any(|effect| effect.lost);
        let astray = is_astray.then(|| self.roller.die(6) as usize - 1);
        let leg = self.advance(hexes, astray);
        Ok(Turn {
            turn,
            night,
            push,
            pc: &party[pc].name,
            tired,
            carried_modifier,
            uneventful: effects.is_empty()
                && check
                    .rolls
                    .iter()
                    .all(|step| step.depth == 0 && step.mentions().next().is_none()),
            check,
            effects,
            tolls,
            encounters,
            hexes: leg.as_ref().map_or(hexes, |leg| leg.path.len() as i32),
            direction: astray.map(|face| DIRECTIONS[face].0),
            progress: self.state.progress,
            leg,
        })
    }

    fn roll(
        &mut self,
        table: &'a Table,
        terms: Terms,
        book: &'a Book,
    ) -> Result<Chain<'a>, TooMuch> {
        let chain = Chain::roll(table.into(), terms, Some(book), &mut self.roller)?;
        if self.is_log {
            chain.roll_adversaries(book, &mut self.roller)
        } else {
            Ok(chain)
        }
    }

    fn push(&mut self, pc: usize, push: &Push) -> Toll<'a> {
        let terms = self.terms(pc, self.plan.party[pc].push_modifier, false);
        let check = push
            .target
            .map(|_| self.roller.throw(&self.plan.check.rolls.die, terms));
        let pays = check
            .as_ref()
            .zip(push.target)
            .is_none_or(|(check, target)| check.total < target.into());
        let toll = if pays {
            self.toll(pc, push.tired, push.dread.as_ref())
        } else {
            self.toll(pc, false, None)
        };
        Toll { check, ..toll }
    }

    fn toll(&mut self, pc: usize, tired: bool, dread: Option<&Dice>) -> Toll<'a> {
        self.state.tired[pc] |= tired;
        let dread = dread.map_or(0, |dread| self.roller.roll(dread).max(0));
        Toll {
            pc: &self.plan.party[pc].name,
            check: None,
            tired,
            dread,
        }
    }

    fn encounter(&mut self, sort: EncounterType) -> Result<Encounter<'a>, TooMuch> {
        let book = self.plan.region_book;
        let table = self.region().table(sort).and_then(|id| book.table(id));
        let result = match table {
            Some(table) if self.is_log => Some(self.roll(table, Terms::default(), book)?),
            _ => None,
        };
        Ok(Encounter {
            r#type: sort,
            result,
        })
    }

    /// A party that moves in every Turn makes no camp, and what it carries waits for the next.
    fn camp(&mut self, day: u32) -> Result<Option<Camp<'a>>, TooMuch> {
        let Plan {
            procedure,
            party,
            duty,
            ..
        } = *self.plan;
        let turns = procedure
            .turns()
            .saturating_sub(self.plan.turns)
            .min(procedure.night.turns.into());
        if turns == 0 {
            return Ok(None);
        }
        // The duty goes round, but passes over the Tired while anyone is fresh.
        let due = (day as usize - 1) % party.len();
        let fresh = (due..party.len())
            .chain(0..due)
            .find(|pc| !self.state.tired[*pc]);
        let on_duty = duty.map(|_| fresh.unwrap_or(due));
        let carried_modifier = std::mem::take(&mut self.state.attention);
        let watch = duty.map_or(0, |duty| duty.intruder_modifier);
        let intruder_chance =
            (procedure.intruder_chance(self.region()) + carried_modifier + i32::from(watch)).max(0);
        let times = if intruder_chance == 0 {
            0
        } else if procedure.intruders.every_turn {
            turns
        } else {
            1
        };
        let (mut rolls, mut encounters) = (Vec::new(), Vec::new());
        for _ in 0..times {
            let roll = self.roller.roll(&procedure.intruders.die);
            rolls.push(roll);
            if roll <= intruder_chance {
                encounters.push(self.encounter(EncounterType::Intruder)?);
            }
        }
        let can_rest = procedure
            .camp
            .iter()
            .any(|rest| rest.ends_tired && u32::from(rest.turns) <= turns);
        let mut rested = Vec::new();
        for (pc, member) in party.iter().enumerate() {
            let rests =
                can_rest && (on_duty != Some(pc) || duty.is_some_and(|duty| duty.ends_tired));
            if rests && std::mem::take(&mut self.state.tired[pc]) {
                rested.push(member.name.as_str());
            }
        }
        let on_duty = on_duty.map(|pc| party[pc].name.as_str());
        Ok(Some(Camp {
            on_duty,
            intruder_chance,
            carried_modifier,
            rolls,
            encounters,
            rested,
        }))
    }
}
