//! Completes adversaries: `extends`, required keys, and Courage.

use std::collections::{HashMap, HashSet};

use rayon::prelude::*;

use super::Resolved;
use super::adversary::own_type;
use crate::base::diagnostic::Diagnostic;
use crate::base::diagnostic::reading::{INPUT_LIMIT, REFERENCE_CYCLE, UNKNOWN_REFERENCE};
use crate::base::diagnostic::spelling::{Speller, did_you_mean};
use crate::base::limits;
use crate::base::words::{and_list, quoted};
use crate::compile::parse::kinds::Body;
use crate::compile::parse::kinds::adversary as source;
use crate::compile::parse::read::{Record, missing_key};
use crate::game::model::adversary::{Ability, Adversary, AdversaryType, ability_slug};
use crate::game::model::book::BasePacks;
use crate::game::value::id::slug;

pub fn adversaries(
    adversaries: &mut [Adversary],
    resolved: &mut [&mut Resolved<'_>],
    base_packs: &BasePacks,
) {
    let index: HashMap<_, _> = adversaries
        .iter()
        .enumerate()
        .map(|(at, own)| (&own.head.id, at))
        .rev()
        .collect();
    let parent_at =
        |entry: &&mut Resolved<'_>| index.get(&entry.notes.extends.as_ref()?.value).copied();
    let parents: Vec<Option<usize>> = resolved.iter().map(parent_at).collect();
    let mut derived = 0;
    for at in parents_first(&parents, resolved) {
        let Body::Adversary(source) = &resolved[at].source.body else {
            continue;
        };
        resolved[at].notes.parent = parents[at].map(|parent| resolved[parent].source);
        let notes = &mut resolved[at].notes;
        let (child, parent) =
            match parents[at].and_then(|parent| adversaries.get_disjoint_mut([at, parent]).ok()) {
                Some([child, parent]) => (child, Some(&*parent)),
                None => {
                    let parent = notes
                        .extends
                        .as_ref()
                        .and_then(|parent| base_packs.get(parent.value.as_str())?.as_adversary());
                    (&mut adversaries[at], parent)
                }
            };
        if let Some(parent) = parent {
            inherit(child, source, parent, &mut notes.faults);
        } else if !source.extends.is_absent() {
            continue;
        }
        notes.faults.extend(missing_keys(child, source, parent));
        derived += derived_parts(child);
        if derived > limits::DERIVED_PARTS {
            let message = format!(
                "with this one, the adversaries have more than {} abilities, rows and Courage figures",
                limits::DERIVED_PARTS
            );
            return notes.faults.push(INPUT_LIMIT.at(
                source.header,
                message,
                "Split the pack into several.",
            ));
        }
    }
    adversaries.par_iter_mut().for_each(|adversary| {
        let levels = adversary
            .level
            .into_iter()
            .flat_map(|levels| levels.min..=levels.max);
        let pairs =
            levels.flat_map(|level| adversary.classes.iter().map(move |class| (level, *class)));
        let mut courage = Vec::with_capacity(pairs.clone().count());
        courage.extend(pairs.map(|(level, class)| adversary.courage_at(level, class)));
        adversary.courage = courage;
    });
}

/// A few lines of source can stand for very many of these, through `extends` and wide ranges of Levels.
fn derived_parts(adversary: &Adversary) -> usize {
    let levels = adversary
        .level
        .map_or(0, |levels| levels.max.abs_diff(levels.min) as usize + 1);
    let rows = adversary
        .abilities
        .iter()
        .flat_map(|ability| &ability.tables)
        .map(|table| table.rows.len());
    levels * adversary.classes.len() + adversary.abilities.len() + rows.sum::<usize>()
}

/// An order in which each adversary follows its parent. Loops and over-long chains are reported and left out.
fn parents_first(parents: &[Option<usize>], resolved: &mut [&mut Resolved<'_>]) -> Vec<usize> {
    #[derive(Clone, Copy, PartialEq)]
    enum State {
        New,
        OnPath,
        Depth(usize),
        Broken,
    }
    let mut states = vec![State::New; parents.len()];
    let mut order = Vec::with_capacity(parents.len());
    for start in 0..parents.len() {
        let (mut path, mut next) = (Vec::new(), Some(start));
        while let Some(at) = next.filter(|at| states[*at] == State::New) {
            states[at] = State::OnPath;
            path.push(at);
            next = parents[at];
        }
        let mut above = next.map(|at| states[at]);
        if let Some(entered) = path.iter().position(|at| Some(*at) == next) {
            report_loop(&path[entered..], resolved);
        }
        for at in path.into_iter().rev() {
            states[at] = match above {
                None => State::Depth(0),
                Some(State::Depth(depth)) if depth < limits::EXTENDS_DEPTH => {
                    State::Depth(depth + 1)
                }
                Some(State::Depth(depth)) => {
                    let span = resolved[at]
                        .notes
                        .extends
                        .as_ref()
                        .map_or(resolved[at].source.name_span(), |parent| parent.span);
                    let message = format!("this chain of `extends` is more than {depth} long");
                    resolved[at].notes.faults.push(INPUT_LIMIT.at(
                        span,
                        message,
                        "Extend an adversary nearer to its start.",
                    ));
                    State::Broken
                }
                Some(_) => State::Broken,
            };
            order.extend((states[at] != State::Broken).then_some(at));
            above = Some(states[at]);
        }
    }
    order
}

fn report_loop(members: &[usize], resolved: &mut [&mut Resolved<'_>]) {
    let first = members.iter().copied().min().unwrap_or_default();
    let Some(span) = resolved[first]
        .notes
        .extends
        .as_ref()
        .map(|parent| parent.span)
    else {
        return;
    };
    let names = and_list(members.iter().map(|at| resolved[*at].source.name()));
    let fault = if members.len() == 1 {
        let slug = &resolved[first].source.slug;
        let help = format!(
            "To start from another pack's adversary of the same name, give its full id, as in \"srd/adversary/{slug}\"."
        );
        REFERENCE_CYCLE.at(span, format!("{names} extends itself"), help)
    } else {
        let help = "Give one of them its own stats, and remove its `extends`.";
        let fault = REFERENCE_CYCLE.at(span, format!("{names} extend each other in a loop"), help);
        let others = members
            .iter()
            .filter(|at| **at != first)
            .filter_map(|at| resolved[*at].notes.extends.as_ref());
        others.take(3).fold(fault, |fault, other| {
            fault.related(other.span, "the loop goes on here")
        })
    };
    resolved[first].notes.faults.push(fault);
}

fn inherit(
    child: &mut Adversary,
    source: &source::Adversary,
    parent: &Adversary,
    faults: &mut Vec<Diagnostic>,
) {
    let parent_is_srd = parent.head.id.is_srd() && !child.head.id.is_srd();
    let mut srd_parts = Vec::new();
    let mut inherited = |part: &str| {
        if parent_is_srd || parent.srd_parts.iter().any(|known| known == part) {
            srd_parts.push(part.to_owned());
        }
    };
    macro_rules! inherit {
        ($part:expr => $($key:ident: $($field:ident).+),+) => {{
            let mut any = false;
            $(if source.$key.is_absent() {
                child.$($field).+ = parent.$($field).+.clone();
                any = true;
            })+
            if any && $part.1 {
                inherited($part.0);
            }
        }};
    }
    inherit!(("stats", true) => level: level, classes: classes, size: sizes, number: numbers, descriptors: descriptors,
        attack: attack, defense: defense, block: block, dread: dread, actions: actions,
        courage_per_level: courage_per_level, image: image);
    inherit!(("description", parent.head.description.is_some()) => description: head.description);
    inherit!(("vulnerabilities", parent.vulnerabilities.is_some()) => vulnerabilities: vulnerabilities);
    inherit!(("social", parent.social.is_some()) => social: social);
    inherit!(("combat", parent.combat.is_some()) => combat: combat);
    inherit!(("defeat", parent.defeat.is_some()) => defeat: defeat);
    inherit!(("victory", parent.victory.is_some()) => victory: victory);
    child.srd_parts = srd_parts;
    child.extends = Some(parent.head.id.clone());
    child.r#type = own_type(source).unwrap_or(parent.r#type);
    if source.parley.is_absent() && source.wrangle.is_absent() && child.r#type == parent.r#type {
        (child.parley, child.wrangle) = (parent.parley, parent.wrangle);
    }
    faults.extend(unknown_withouts(source, parent));
    child.abilities = merged_abilities(child, source, parent, parent_is_srd);
}

fn merged_abilities(
    child: &Adversary,
    source: &source::Adversary,
    parent: &Adversary,
    parent_is_srd: bool,
) -> Vec<Ability> {
    let dropped: HashSet<String> = source
        .without
        .values()
        .map(|name| ability_slug(&name.0))
        .collect();
    let mut own: Vec<Option<&Ability>> = child.abilities.iter().map(Some).collect();
    let own_at: HashMap<String, usize> = child
        .abilities
        .iter()
        .map(|ability| slug(&ability.name))
        .zip(0..)
        .collect();
    let mut merged = Vec::new();
    for ability in &parent.abilities {
        let slug = slug(&ability.name);
        match own_at.get(&slug) {
            _ if dropped.contains(&slug) => {}
            Some(at) => merged.extend(own[*at].take().cloned()),
            None if child.can_have(ability) => {
                merged.push(Ability {
                    from_srd: ability.from_srd || parent_is_srd,
                    ..ability.clone()
                });
            }
            None => {}
        }
    }
    merged.extend(own.into_iter().flatten().cloned());
    merged
}

fn unknown_withouts(source: &source::Adversary, parent: &Adversary) -> Vec<Diagnostic> {
    if source.without.is_absent() {
        return Vec::new();
    }
    let names = || parent.abilities.iter().map(|ability| ability.name.as_str());
    let (known, speller): (HashSet<String>, _) = (
        names().map(slug).collect(),
        Speller::new(names().zip(names())),
    );
    let unknown = source
        .without
        .items()
        .iter()
        .filter(|name| !known.contains(&ability_slug(&name.value.0)));
    let fault = |name: &crate::base::source::At<crate::compile::parse::read::Name>| {
        let meant = speller.nearest(&name.value.0).copied();
        let advice = if known.is_empty() {
            "It has none.".into()
        } else {
            format!("It has {}.", and_list(names()))
        };
        let message = format!(
            "{} has no ability called {}",
            parent.head.name,
            quoted(&name.value.0)
        );
        UNKNOWN_REFERENCE
            .at(name.span, message, did_you_mean(meant, &advice))
            .guess(meant.map(|name| format!("{name:?}")))
    };
    unknown.map(fault).collect()
}

/// A key that the parent lacks too is reported there, unless the parent had no need of it.
fn missing_keys(
    adversary: &Adversary,
    source: &source::Adversary,
    parent: Option<&Adversary>,
) -> Vec<Diagnostic> {
    if adversary.r#type == AdversaryType::Creeper || source.r#type.is_broken() {
        return Vec::new();
    }
    let needs_stats = parent.is_none_or(|parent| parent.r#type == AdversaryType::Creeper);
    let needs_talk = parent.is_none_or(|parent| parent.r#type != adversary.r#type);
    let talk = if adversary.r#type == AdversaryType::Critter {
        "wrangle"
    } else {
        "parley"
    };
    let keys = [
        (
            "level",
            needs_stats && source.level.is_absent() && adversary.level.is_none(),
        ),
        (
            "classes",
            needs_stats && source.classes.is_absent() && adversary.classes.is_empty(),
        ),
        (
            talk,
            needs_talk && source.parley.is_absent() && source.wrangle.is_absent(),
        ),
        (
            "attack",
            needs_stats && source.attack.is_absent() && adversary.attack.is_none(),
        ),
        (
            "defense",
            needs_stats && source.defense.is_absent() && adversary.defense.is_none(),
        ),
        (
            "dread",
            needs_stats && source.dread.is_absent() && adversary.dread.is_none(),
        ),
    ];
    let missing = keys.into_iter().filter(|(_, is_missing)| *is_missing);
    missing
        .map(|(key, _)| missing_key(source.header, source::Adversary::SHAPE, key))
        .collect()
}
