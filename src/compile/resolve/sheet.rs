//! Characters, and what they and shops take from Classes and items.

use std::collections::{BTreeMap, HashMap};

use super::resolver::{Resolved, Resolver};
use super::scope::Lookup;
use super::shop;
use crate::base::diagnostic::reading::{DUPLICATE_KEY, MISSING_KEY};
use crate::base::diagnostic::spelling::did_you_mean;
use crate::base::source::At;
use crate::base::words::quoted;
use crate::compile::parse::kinds::Body;
use crate::compile::parse::kinds::sheet as source;
use crate::compile::parse::read::{Field, List, Reference};
use crate::game::model::book::BasePacks;
use crate::game::model::sheet::{Attributes, Character, Feature, slots_used};
use crate::game::model::shop::Ware;
use crate::game::model::{Entries, Entry, Head, Named};
use crate::game::value::dice::Dice;
use crate::game::value::id::Id;

const BASE_INVENTORY_SLOTS: i32 = 20;

/// What follows from other entries is added by [`complete`].
pub fn build<'a>(
    head: Head,
    source: &'a source::Character,
    resolver: &mut Resolver<'a>,
) -> Character {
    expect_class_stats(source, resolver);
    let attributes = source.attributes.get().map(|given| Attributes {
        vim: given.vim.copied().unwrap_or(0),
        vigor: given.vigor.copied().unwrap_or(0),
        knack: given.knack.copied().unwrap_or(0),
        knowhow: given.knowhow.copied().unwrap_or(0),
    });
    let equipment = source.equipment.values();
    let proficiencies = source.proficiencies.values();
    let mut character = Character {
        head,
        class: named(&source.class, resolver),
        folk: named(&source.folk, resolver),
        homeland: named(&source.homeland, resolver),
        level: source.level.copied().unwrap_or(1),
        attributes: attributes.unwrap_or_default(),
        skills: skills(source, resolver),
        courage: source.courage.number().unwrap_or(0),
        dread: source.dread.get().cloned().unwrap_or(Dice::flat(0)),
        attack: source.attack.copied().unwrap_or(0),
        defense: source.defense.copied().unwrap_or(0),
        block: source.block.number().unwrap_or(0),
        quest_points: source.quest_points.number().unwrap_or(0),
        inventory_slots: 0,
        slots_used: 0,
        equipment: equipment.map(|ware| shop::ware(ware, resolver)).collect(),
        abilities: features(&source.abilities, resolver),
        perks: features(&source.perks, resolver),
        quirks: features(&source.quirks, resolver),
        proficiencies: proficiencies.map(|name| name.0.clone()).collect(),
        ideal: resolver.optional_prose(&source.ideal),
        flaw: resolver.optional_prose(&source.flaw),
        quest: resolver.optional_prose(&source.quest),
    };
    let slots = BASE_INVENTORY_SLOTS + character.skill("Might") + character.skill("Vitality");
    character.inventory_slots = source.inventory_slots.number().unwrap_or(slots);
    character
}

fn named(field: &Field<Reference>, resolver: &mut Resolver<'_>) -> Option<Named> {
    let (reference, span) = field.at()?;
    let span = resolver.within_quotes(span);
    Some(resolver.entry_or_name(&reference.name, span, reference.kinds))
}

/// Without a Class to take them from, Courage and Dread have to be given.
fn expect_class_stats(source: &source::Character, resolver: &mut Resolver<'_>) {
    let scope = resolver.context.scope;
    let reason = match &source.class {
        Field::Broken => return,
        Field::Absent => "Or name one of the pack's Classes under `class`.".into(),
        Field::Given { value: class, .. } => {
            let is_missing = matches!(scope.find(&class.name, class.kinds), Lookup::Missing);
            if !is_missing || scope.is_excused(&class.name) {
                return;
            }
            let meant = scope.nearest(&class.name, class.kinds);
            let reason = format!("There is no Class {} to take it from.", quoted(&class.name));
            let question = did_you_mean(meant.map(|class| class.name.as_str()), "");
            format!("{reason} {question}").trim_end().to_owned()
        }
    };

    for (key, example, is_absent) in [
        ("courage", "13", source.courage.is_absent()),
        ("dread", "\"1d6\"", source.dread.is_absent()),
    ] {
        if is_absent {
            let message = format!("this character has no `{key}`");
            let help = format!("Add it, as in {key} = {example}. {reason}");
            resolver.report(MISSING_KEY.at(source.header, message, help).lacking(key));
        }
    }
}

fn skills<'a>(source: &'a source::Character, resolver: &mut Resolver<'a>) -> BTreeMap<String, i32> {
    let (mut skills, mut first_named) = (BTreeMap::new(), HashMap::new());
    for (name, modifier) in source.skills.get().into_iter().flat_map(|map| &map.0) {
        let english = resolver.context.labels.english_skill(&name.value);
        let (value, span) = (english.unwrap_or(name.value.trim()), name.span);
        let first = *first_named.entry(value.to_lowercase()).or_insert(span);
        if first != span {
            let message = format!("{} is given twice", quoted(value));
            let fault = DUPLICATE_KEY.at(span, message, "Remove one of the two.");
            resolver.report(fault.related(first, "the other"));
            continue;
        }
        resolver.notes.skills.push(At { value, span });
        skills.insert(value.to_lowercase(), modifier.unwrap_or(0));
    }
    skills
}

fn features<'a>(
    field: &'a Field<List<source::Feature>>,
    resolver: &mut Resolver<'a>,
) -> Vec<Feature> {
    let feature = |source: &'a source::Feature| Feature {
        name: source.name.owned().unwrap_or_default(),
        text: resolver.optional_prose(&source.text),
    };
    field.values().map(feature).collect()
}

/// Fills in what shops and characters take from items and Classes, now that all are built.
pub fn complete(entries: &mut Entries, resolved: &[Resolved<'_>], base_packs: &BasePacks) {
    if entries.shops.is_empty() && entries.characters.is_empty() {
        return;
    }
    let items = entries.items.iter().map(Entry::Item);
    let classes = entries.classes.iter().map(Entry::Class);
    let own: HashMap<&Id, Entry<'_>> = items.chain(classes).map(|it| (it.id(), it)).collect();
    let find = |id: Option<&Id>| own.get(id?).copied().or(base_packs.get(id?.as_str()));
    let complete_wares = |wares: &mut [Ware]| {
        for ware in wares {
            if let Some(Entry::Item(item)) = find(ware.id.as_ref()) {
                shop::complete(ware, item);
            }
        }
    };

    for shop in &mut entries.shops {
        complete_wares(&mut shop.stock);
    }
    for entry in resolved {
        let Body::Character(source) = &entry.source.body else {
            continue;
        };
        let character = &mut entries.characters[entry.at];
        complete_wares(&mut character.equipment);
        character.slots_used = slots_used(&character.equipment);

        let class = character.class.as_ref().and_then(|class| class.id.as_ref());
        if let Some(Entry::Class(class)) = find(class) {
            let courage = class.courage.saturating_add(character.attributes.vim);
            character.courage = source.courage.number().unwrap_or(courage);
            character.dread = source.dread.get().unwrap_or(&class.dread).clone();
        }
    }
}
