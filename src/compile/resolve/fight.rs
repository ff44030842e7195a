//! An ability's `fight`, from its keys.

use super::resolver::Resolver;
use crate::base::source::At;
use crate::compile::parse::kinds::fight::{self as source, Count};
use crate::compile::parse::read::Field;
use crate::game::model::fight::{Fight, FightResult, Reinforcements};
use crate::game::value::dice::Dice;

pub fn build<'a>(source: &'a source::Fight, resolver: &mut Resolver<'a>) -> Option<Fight> {
    if let Some((skill, span)) = source.check.at() {
        let value = skill.0.as_str();
        resolver.notes.skills.push(At { value, span });
    }
    let call = source.reinforcements.get();
    let reinforcements = call.and_then(|call| reinforcements(call, resolver));

    Some(Fight {
        when: source.when.copied()?,
        every: source.every.small(),
        once: is_set(&source.once),
        targets: count(&source.targets),
        everyone: is_set(&source.everyone),
        dread: source.dread.get().cloned(),
        advantage: is_set(&source.advantage),
        ranged: is_set(&source.ranged),
        hit_and_run: is_set(&source.hit_and_run),
        on: source.on.small(),
        extra_dread: source.extra_dread.get().cloned(),
        conditions: source.conditions.values().copied().collect(),
        rounds: count(&source.rounds),
        disadvantage: is_set(&source.disadvantage),
        check: source.check.get().map(|skill| skill.0.to_lowercase()),
        resist: source.resist.small(),
        results: source.results.values().filter_map(result).collect(),
        half_dread: is_set(&source.half_dread),
        reinforcements,
        first: is_set(&source.first),
        ignores_block: is_set(&source.ignores_block),
        half_from_blades: is_set(&source.half_from_blades),
        last_attack: is_set(&source.last_attack),
        left_out: source.left_out.owned(),
    })
}

fn result(source: &source::FightResult) -> Option<FightResult> {
    Some(FightResult {
        up_to: source.up_to.small()?,
        dread: source.dread.get().cloned(),
        conditions: source.conditions.values().copied().collect(),
        rounds: count(&source.rounds),
        disadvantage: is_set(&source.disadvantage),
        attack: source.attack.small(),
    })
}

fn reinforcements(
    source: &source::Reinforcements,
    resolver: &mut Resolver<'_>,
) -> Option<Reinforcements> {
    let adversary = match source.adversary.at() {
        Some((name, span)) => Some(resolver.named(name, span)?.value),
        None => None,
    };
    Some(Reinforcements {
        count: count(&source.count)?,
        adversary,
        level: source.level.small(),
        class: source.class.copied(),
        chance: source.chance.small(),
    })
}

fn is_set(flag: &Field<bool>) -> bool {
    flag.copied().unwrap_or(false)
}

fn count(count: &Field<Count>) -> Option<Dice> {
    count.get().map(|count| count.0.clone())
}
