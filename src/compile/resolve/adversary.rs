//! An adversary from its own keys. What it inherits is added afterwards.

use super::resolver::Resolver;
use super::{fight, table};
use crate::base::diagnostic::reading::INVALID_VALUE;
use crate::compile::parse::kinds::adversary::{self as source, OrAny};
use crate::compile::parse::kinds::table::table_keys;
use crate::compile::parse::read::{Field, Record, Words, missing_key};
use crate::game::model::Head;
use crate::game::model::adversary::{Ability, Adversary, AdversaryType, Gate, StatChanges};
use crate::game::model::pack::DESCRIPTORS;
use crate::game::value::keyword::Keyword;

pub fn build<'a>(
    head: Head,
    source: &'a source::Adversary,
    resolver: &mut Resolver<'a>,
) -> Adversary {
    resolver.notes.extends = source
        .extends
        .at()
        .and_then(|(name, span)| resolver.named(name, span));
    if let Some(key) = source.without.key()
        && source.extends.is_absent()
    {
        let help = "`without` drops inherited abilities. Add `extends`, or remove this line.";
        resolver.report(INVALID_VALUE.at(
            key,
            "this adversary has `without`, but extends nothing",
            help,
        ));
    }
    if let Some(span) = source.classes.span()
        && source.classes.count() == Some(0)
    {
        resolver.report(INVALID_VALUE.at(
            span,
            "`classes` is empty",
            "List one or more of Goon, Bruiser and Champion.",
        ));
    }

    // With one of them unread, the rest would make sound gates and level tags look wrong.
    let classes = match source.classes.count() {
        Some(_) => in_order(source.classes.values().copied()),
        None => Vec::new(),
    };
    Adversary {
        head,
        plural: source.plural.owned(),
        r#type: own_type(source).unwrap_or(AdversaryType::Creature),
        level: source.level.copied(),
        classes,
        sizes: spelt_out(&source.size),
        numbers: spelt_out(&source.number),
        descriptors: descriptors(source),
        parley: source.parley.copied(),
        wrangle: source.wrangle.copied(),
        attack: source.attack.copied(),
        defense: source.defense.copied(),
        block: source.block.number().unwrap_or(0),
        dread: source.dread.get().cloned(),
        actions: source.actions.copied().unwrap_or(1),
        courage_per_level: source.courage_per_level.get().map_or(0, |bonus| bonus.0),
        courage: Vec::new(),
        abilities: source
            .ability
            .values()
            .filter_map(|source| ability(source, resolver))
            .collect(),
        vulnerabilities: resolver.optional_prose(&source.vulnerabilities),
        social: resolver.optional_prose(&source.social),
        combat: resolver.optional_prose(&source.combat),
        defeat: resolver.optional_prose(&source.defeat),
        victory: resolver.optional_prose(&source.victory),
        extends: None,
        srd_parts: Vec::new(),
    }
}

/// The type that the entry's own keys give it.
pub fn own_type(source: &source::Adversary) -> Option<AdversaryType> {
    let implied = match (source.parley.is_absent(), source.wrangle.is_absent()) {
        (true, true) => None,
        (true, false) => Some(AdversaryType::Critter),
        (false, _) => Some(AdversaryType::Creature),
    };
    source.r#type.copied().or(implied)
}

/// The SRD's in its order, then others in alphabetical order.
fn descriptors(source: &source::Adversary) -> Vec<String> {
    let mut descriptors: Vec<String> = source
        .descriptors
        .values()
        .map(|word| word.0.to_lowercase())
        .collect();
    let rank = |word: &str| {
        DESCRIPTORS
            .iter()
            .position(|known| known.eq_ignore_ascii_case(word))
            .unwrap_or(usize::MAX)
    };
    descriptors.sort_by(|a, b| (rank(a), a).cmp(&(rank(b), b)));
    descriptors.dedup();
    descriptors
}

fn in_order<K: Ord>(keywords: impl Iterator<Item = K>) -> Vec<K> {
    let mut keywords: Vec<K> = keywords.collect();
    keywords.sort();
    keywords.dedup();
    keywords
}

fn spelt_out<K: Keyword>(field: &Field<Words<OrAny<K>>>) -> Vec<K> {
    K::all()
        .filter(|keyword| {
            field
                .values()
                .any(|given| given.0.is_none_or(|given| given == *keyword))
        })
        .collect()
}

fn ability<'a>(source: &'a source::Ability, resolver: &mut Resolver<'a>) -> Option<Ability> {
    let has_table = !(source.rows.is_absent()
        && source.die.is_absent()
        && source.check.is_absent()
        && source.columns.is_absent()
        && source.roll_each.is_absent()
        && source.rolls.is_absent());
    if source.text.is_absent() && !has_table && source.set.is_absent() {
        resolver.report(missing_key(source.header, source::Ability::SHAPE, "text"));
    }
    let text = resolver.prose_or_empty(&source.text);
    resolver.title(&source.name);
    let mut tables = Vec::new();
    if has_table {
        tables = vec![table::rolls(
            table_keys!(source),
            "ability's table",
            resolver,
        )];
    }
    let set = source.set.get().map(|set| StatChanges {
        attack: set.attack.copied(),
        defense: set.defense.copied(),
        block: set.block.number(),
        dread: set.dread.get().cloned(),
        actions: set.actions.copied(),
    });
    let fight = source
        .fight
        .get()
        .and_then(|keys| fight::build(keys, resolver));
    let (name, gates) = Gate::split_from(source.name.text()?);
    let only = in_order(gates.into_iter().chain(source.only.values().copied()));
    Some(Ability {
        name: name.into(),
        only,
        text,
        set,
        fight: fight.map(Box::new),
        gives_courage: source.gives_courage.copied().unwrap_or(false),
        lacks: source.lacks.owned(),
        tables,
        from_srd: false,
    })
}
