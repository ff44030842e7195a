use super::resolver::Resolver;
use super::scope::Lookup;
use crate::base::source::At;
use crate::compile::parse::kinds::travel as source;
use crate::compile::parse::read::{Field, Record, Reference, missing_key};
use crate::game::model::Head;
use crate::game::model::travel::{
    Activity, Effect, Intruders, Pace, Procedure, Push, Region, Surroundings, Tired,
    USUAL_PROCEDURE,
};
use crate::game::value::dice::Dice;
use crate::game::value::id::{Id, Kind, SRD};

fn is_set(flag: &Field<bool>) -> bool {
    flag.copied() == Some(true)
}

fn reference(field: &Field<Reference>, resolver: &mut Resolver<'_>) -> Option<Id> {
    let (name, span) = field.at()?;
    resolver.named(name, span).map(|id| id.value)
}

/// Stands in for a reference whose fault has been reported. No entry has an empty pack.
fn unresolved(kind: Kind) -> Id {
    Id::new("", kind, "")
}

pub fn procedure<'a>(
    head: Head,
    source: &'a source::Procedure,
    resolver: &mut Resolver<'a>,
) -> Procedure {
    let pace = |pace: &source::Pace| Pace {
        turns: pace.turns.small().unwrap_or(0),
        hexes: pace.hexes.small().unwrap_or(0),
        disadvantage: is_set(&pace.disadvantage),
    };
    let tired = |tired: &source::Tired| Tired {
        modifier: tired.modifier.small().unwrap_or(0),
        disadvantage: is_set(&tired.disadvantage),
    };
    let surroundings = |place: &source::Surroundings| Surroundings {
        name: place.name.owned().unwrap_or_default(),
        intruder_modifier: place.intruder_modifier.small().unwrap_or(0),
    };
    let intruders = source.intruders.get();
    Procedure {
        head,
        check: reference(&source.check, resolver).unwrap_or_else(|| unresolved(Kind::Table)),
        day: source.day.get().map(pace).unwrap_or_default(),
        night: source.night.get().map(pace).unwrap_or_default(),
        tired: source.tired.get().map(tired).unwrap_or_default(),
        pushes: source
            .push
            .values()
            .map(|source| push(source, resolver))
            .collect(),
        effects: source.effect.values().map(effect).collect(),
        camp: source
            .camp
            .values()
            .map(|source| activity(source, resolver))
            .collect(),
        intruders: Intruders {
            die: intruders
                .and_then(|rule| rule.die.get())
                .map_or(Dice::new(1, 6), |die| die.0.clone()),
            chance: intruders.and_then(|rule| rule.chance.small()).unwrap_or(0),
            every_turn: intruders.is_some_and(|rule| is_set(&rule.every_turn)),
        },
        surroundings: source.surroundings.values().map(surroundings).collect(),
    }
}

fn push<'a>(source: &'a source::Push, resolver: &mut Resolver<'a>) -> Push {
    if source.check.is_absent() != source.target.is_absent() {
        let lacking = if source.check.is_absent() {
            "check"
        } else {
            "target"
        };
        resolver.report(missing_key(source.header, source::Push::SHAPE, lacking));
    }
    resolver
        .notes
        .skills
        .extend(source.check.at().map(|(skill, span)| At {
            value: skill.0.as_str(),
            span,
        }));
    Push {
        turn: source.turn.small().unwrap_or(0),
        check: source.check.get().map(|skill| skill.0.to_lowercase()),
        target: source.target.small(),
        tired: is_set(&source.tired),
        dread: source.dread.get().cloned(),
    }
}

fn effect(source: &source::Effect) -> Effect {
    Effect {
        row: source.row.owned().unwrap_or_default(),
        encounter: source.encounter.copied(),
        hexes: source.hexes.small(),
        difficult_hexes: source.difficult_hexes.small().or(source.hexes.small()),
        lost: is_set(&source.lost),
        next_check: source.next_check.small().unwrap_or(0),
        intruder_modifier: source.intruder_modifier.small().unwrap_or(0),
        tired: is_set(&source.tired),
        dread: source.dread.get().cloned(),
    }
}

fn activity<'a>(source: &'a source::Activity, resolver: &mut Resolver<'a>) -> Activity {
    Activity {
        name: source.name.owned().unwrap_or_default(),
        turns: source.turns.small().unwrap_or(1),
        text: resolver.prose_or_empty(&source.text),
        intruder_modifier: source.intruder_modifier.small().unwrap_or(0),
        ends_tired: is_set(&source.ends_tired),
    }
}

pub fn region(head: Head, source: &source::Region, resolver: &mut Resolver<'_>) -> Region {
    let procedure = match source.procedure {
        Field::Absent => Some(usual_procedure(source, resolver)),
        _ => reference(&source.procedure, resolver),
    };
    Region {
        head,
        procedure: procedure.unwrap_or_else(|| unresolved(Kind::Travel)),
        terrain: source.terrain.owned(),
        difficult: is_set(&source.difficult),
        hexes: source.hexes.small(),
        surroundings: source.surroundings.owned(),
        check_modifier: source.check_modifier.small().unwrap_or(0),
        hex_modifier: source.hex_modifier.small().unwrap_or(0),
        intruder_modifier: source.intruder_modifier.small().unwrap_or(0),
        perilous: reference(&source.perilous, resolver),
        dangerous: reference(&source.dangerous, resolver),
        discovery: reference(&source.discovery, resolver),
        intruder: reference(&source.intruder, resolver),
    }
}

/// A pack may replace the SRD with one that has no procedure.
fn usual_procedure(source: &source::Region, resolver: &mut Resolver<'_>) -> Id {
    let (id, scope) = (
        Id::new(SRD, Kind::Travel, USUAL_PROCEDURE),
        resolver.context.scope,
    );
    if matches!(scope.find(id.as_str(), &[Kind::Travel]), Lookup::Missing)
        && !scope.is_excused(id.as_str())
    {
        let mut fault = missing_key(source.header, source::Region::SHAPE, "procedure");
        fault.help =
            "This pack's SRD has no Eem Travel to fall back on, so name a `procedure`.".into();
        resolver.report(fault);
    }
    id
}
