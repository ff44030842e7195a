use super::resolver::Resolver;
use crate::base::source::At;
use crate::compile::parse::kinds::character as source;
use crate::compile::parse::read::{Field, List, Skill, Words};
use crate::game::model::Head;
use crate::game::model::character::{
    Class, ClassAbility, Folk, FolkSize, Heritage, Homeland, Perk,
};
use crate::game::value::dice::Dice;

pub fn homeland(head: Head, source: &source::Homeland) -> Homeland {
    Homeland {
        head,
        proficiencies: source
            .proficiencies
            .values()
            .map(|name| name.0.clone())
            .collect(),
        equipment: source.equipment.values().cloned().collect(),
    }
}

pub fn folk<'a>(head: Head, source: &'a source::Folk, resolver: &mut Resolver<'a>) -> Folk {
    Folk {
        head,
        size: source.size.copied().unwrap_or(FolkSize::Medium),
        bonuses: skills(&source.bonuses, resolver),
        penalties: skills(&source.penalties, resolver),
        homelands: resolver
            .all_named(&source.homelands)
            .into_iter()
            .map(|id| id.value)
            .collect(),
        perks: perks(&source.perk, resolver),
        quirks: perks(&source.quirk, resolver),
    }
}

fn skills<'a>(field: &'a Field<Words<Skill>>, resolver: &mut Resolver<'a>) -> Vec<String> {
    resolver
        .notes
        .skills
        .extend(field.items().iter().map(|skill| At {
            value: skill.value.0.as_str(),
            span: skill.span,
        }));
    field.values().map(|skill| skill.0.to_lowercase()).collect()
}

fn perks<'a>(field: &'a Field<List<source::Perk>>, resolver: &mut Resolver<'a>) -> Vec<Perk> {
    let perk = |source: &'a source::Perk| Perk {
        name: source.name.owned().unwrap_or_default(),
        r#type: source.r#type.copied().unwrap_or(Heritage::Culture),
        text: resolver.prose_or_empty(&source.text),
    };
    field.values().map(perk).collect()
}

pub fn class<'a>(head: Head, source: &'a source::Class, resolver: &mut Resolver<'a>) -> Class {
    let ability = |source: &'a source::ClassAbility| ClassAbility {
        name: source.name.owned().unwrap_or_default(),
        level: source.level.copied().unwrap_or(1),
        text: resolver.prose_or_empty(&source.text),
    };
    let mut abilities: Vec<ClassAbility> = source.ability.values().map(ability).collect();
    abilities.sort_by_key(|ability| ability.level);
    Class {
        head,
        courage: source.courage.number().unwrap_or(1),
        dread: source.dread.get().cloned().unwrap_or(Dice::flat(0)),
        relationships: source
            .relationships
            .values()
            .map(|prose| resolver.prose(prose, false))
            .collect(),
        abilities,
    }
}
