//! Completes adversaries: `extends`, required keys, and Courage.

use std::collections::{HashMap, HashSet};

use rayon::prelude::*;

use super::adversary::own_type;
use super::ancestry::parents_first;
use super::repeats::Repeats;
use super::resolver::Resolved;
use crate::base::diagnostic::Diagnostic;
use crate::base::diagnostic::reading::{INPUT_LIMIT, UNKNOWN_REFERENCE};
use crate::base::diagnostic::spelling::{Speller, did_you_mean};
use crate::base::limits;
use crate::base::quoting;
use crate::base::source::At;
use crate::base::words::{and_list, quoted};
use crate::compile::parse::keys::{Inheritance, Key, Need, ValueType};
use crate::compile::parse::kinds::Body;
use crate::compile::parse::kinds::adversary as source;
use crate::compile::parse::read::{Name, Record, missing_key};
use crate::compile::parse::written::respelt;
use crate::game::model::adversary::{Ability, Adversary, AdversaryType, STATS_PART, ability_key};
use crate::game::model::book::BasePacks;
use crate::game::prose::rich::Rich;
use crate::game::value::id::name_key;
use crate::game::value::range::Levels;

pub fn adversaries(
    adversaries: &mut [Adversary],
    resolved: &mut [&mut Resolved<'_>],
    base_packs: &BasePacks,
    repeats: &mut Repeats,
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
            repeats.add_parent(parent, source.extends.span().unwrap_or(source.header));
            if repeats.is_past_limit() {
                continue;
            }
            inherit(child, source, parent);
            notes.faults.extend(unknown_withouts(source, parent));
        } else if !source.extends.is_absent() {
            continue;
        }
        notes.faults.extend(missing_keys(child, source, parent));

        derived += derived_parts(child);
        if derived > limits::DERIVED_PARTS {
            let message = format!(
                "with this one, the adversaries have more than {} abilities, \
                 rows and Courage figures",
                limits::DERIVED_PARTS
            );
            return notes.faults.push(INPUT_LIMIT.at(
                source.header,
                message,
                "Split the pack into several.",
            ));
        }
    }

    adversaries.par_iter_mut().for_each(list_courage);
}

fn list_courage(adversary: &mut Adversary) {
    let Some(levels) = adversary.level.map(Levels::within_limit) else {
        return;
    };
    let levels = levels.min..=levels.max;
    let mut courage = Vec::with_capacity(levels.clone().count() * adversary.classes.len());
    for level in levels {
        for class in &adversary.classes {
            courage.push(adversary.courage_at(level, *class));
        }
    }
    adversary.courage = courage;
}

/// A few lines can stand for very many of these, through `extends` and wide ranges of Levels.
fn derived_parts(adversary: &Adversary) -> usize {
    let levels = adversary
        .level
        .map(Levels::within_limit)
        .map_or(0, |levels| levels.max.abs_diff(levels.min) as usize + 1);
    let rows = adversary
        .abilities
        .iter()
        .flat_map(|ability| &ability.tables)
        .map(|table| table.rows.len());
    levels * adversary.classes.len() + adversary.abilities.len() + rows.sum::<usize>()
}

/// Gives the child what each key that it leaves out is declared to inherit.
fn inherit(child: &mut Adversary, source: &source::Adversary, parent: &Adversary) {
    let parent_is_srd = parent.head.id.is_srd() && !child.head.id.is_srd();
    child.extends = Some(parent.head.id.clone());

    // Parley and Wrangle each imply a type, so the three are inherited together or not at all.
    child.r#type = own_type(source).unwrap_or(parent.r#type);
    let talks_alike =
        child.r#type == parent.r#type && source.parley.is_absent() && source.wrangle.is_absent();

    let mut taken = Vec::new();
    for key in source.absent_keys() {
        match key.inheritance {
            Inheritance::AsStat => {}
            Inheritance::AsText if parent.optional::<Rich>(key.field).is_some() => {}
            Inheritance::WithType if talks_alike => {}
            Inheritance::AsText | Inheritance::WithType => continue,
            Inheritance::Never | Inheritance::ByName => continue,
        }
        child.inherit(key.field, parent);
        taken.push(key);
    }
    child.abilities = merged_abilities(child, source, parent, parent_is_srd);

    let gives_courage = |one: &Adversary| one.abilities.iter().any(|one| one.gives_courage);
    if source.courage_per_level.is_absent() && gives_courage(parent) && !gives_courage(child) {
        child.courage_per_level = 0;
    }
    if parent_is_srd || !parent.srd_parts.is_empty() {
        child.srd_parts = srd_parts(child, taken, parent, parent_is_srd);
    }
}

/// Which of the keys that the child has taken are the SRD's. While one of its numbers for Combat
/// is, all but the texts are credited together.
fn srd_parts(
    child: &Adversary,
    mut taken: Vec<&Key>,
    parent: &Adversary,
    parent_is_srd: bool,
) -> Vec<String> {
    let is_text = |key: &Key| key.inheritance == Inheritance::AsText;
    let is_marked = |part: &str| parent.srd_parts.iter().any(|known| known == part);
    taken.retain(|key| {
        parent_is_srd || is_marked(key.name) || (!is_text(key) && is_marked(STATS_PART))
    });

    // Nobody is owed credit for an empty list or a default, and the SRD has no pictures.
    let says_something = |key: &Key| {
        let value = respelt(key, &child.stored(key.field));
        value.is_some_and(|value| Some(value.to_string().trim_matches('"')) != key.default)
    };
    let is_file = |key: &Key| matches!(key.value, ValueType::File(_));
    taken.retain(|key| is_text(key) || (!is_file(key) && says_something(key)));

    let mut parts = Vec::new();
    if taken
        .iter()
        .any(|key| source::StatChanges::SHAPE.key(key.name).is_some())
    {
        parts.push(STATS_PART.into());
        taken.retain(|key| is_text(key));
    }
    parts.extend(taken.iter().map(|key| key.name.to_owned()));
    parts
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
        .map(|name| ability_key(&name.0))
        .collect();
    let mut own: Vec<Option<&Ability>> = child.abilities.iter().map(Some).collect();
    let own_at: HashMap<String, usize> = child
        .abilities
        .iter()
        .map(|ability| name_key(&ability.name))
        .zip(0..)
        .collect();
    let mut merged = Vec::new();
    for ability in &parent.abilities {
        let key = name_key(&ability.name);
        match own_at.get(&key) {
            _ if dropped.contains(&key) => {}
            // One that is only reworded still accounts for the Courage.
            Some(at) => merged.extend(own[*at].take().map(|own| Ability {
                gives_courage: own.gives_courage || ability.gives_courage,
                ..own.clone()
            })),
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
    let known: HashSet<String> = names().map(name_key).collect();
    let speller = Speller::new(names().zip(names()));
    let advice = if known.is_empty() {
        "It has none.".into()
    } else {
        format!("It has {}.", and_list(names()))
    };

    let mut faults = Vec::new();
    for At {
        value: Name(typed),
        span,
    } in source.without.items()
    {
        if known.contains(&ability_key(typed)) {
            continue;
        }
        let meant = speller.nearest(typed).copied();
        let message = format!(
            "{} has no ability called {}",
            parent.head.name,
            quoted(typed)
        );
        let fault = UNKNOWN_REFERENCE.at(*span, message, did_you_mean(meant, &advice));
        faults.push(fault.guess(meant.map(quoting::string)));
    }
    faults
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
    let needs_talk = parent.is_none_or(|parent| parent.r#type != adversary.r#type)
        && source.parley.is_absent()
        && source.wrangle.is_absent();

    let mut faults = Vec::new();
    for key in source.absent_keys() {
        let is_missing = match key.need {
            Need::Stat => needs_stats && respelt(key, &adversary.stored(key.field)).is_none(),
            Need::OfType(r#type) => needs_talk && r#type == adversary.r#type,
            // Reading has reported these.
            Need::Required | Need::Optional => false,
        };
        if is_missing {
            faults.push(missing_key(
                source.header,
                source::Adversary::SHAPE,
                key.name,
            ));
        }
    }
    faults
}
