use super::resolver::Resolver;
use super::scope::Lookup;
use crate::base::source::At;
use crate::compile::parse::kinds::npc as source;
use crate::compile::parse::read::Annotated;
use crate::game::model::Head;
use crate::game::model::npc::Npc;
use crate::game::model::table::Mention;
use crate::game::value::dice::Dice;
use crate::game::value::id::Kind;
use crate::game::value::level_tag::{Flaw, LevelTag};

pub fn build<'a>(head: Head, source: &'a source::Npc, resolver: &mut Resolver<'a>) -> Npc {
    let knows = source.knows.values();
    let knows = knows.map(|fact| resolver.prose(fact, false));
    Npc {
        head,
        knows: knows.filter(|fact| !fact.is_empty()).collect(),
        role: source.role.owned(),
        stats: source.stats.get().and_then(|typed| stats(typed, resolver)),
        home: resolver.home(&source.home),
        wants: resolver.optional_prose(&source.wants),
        quirk: resolver.optional_prose(&source.quirk),
    }
}

/// The level tag that ends `stats`, if anything there was meant as one.
pub fn tag(stats: &Annotated) -> Option<At<Result<LevelTag, Flaw>>> {
    let note = stats.note.as_ref().unwrap_or(&stats.whole);
    Some(At {
        value: LevelTag::parse(&note.value)?,
        span: note.span,
    })
}

/// A tag alone is for someone who has only Courage.
fn stats(typed: &Annotated, resolver: &mut Resolver<'_>) -> Option<Mention> {
    let tag = tag(typed)?;
    let (At { value: name, span }, scope) = (&typed.name, resolver.context.scope);
    let name = typed.note.as_ref().map_or("", |_| name);
    let adversary = match scope.find(name, &[Kind::Adversary]) {
        _ if name.is_empty() => None,
        Lookup::Missing if let Some(plural) = scope.adversary_called(name) => {
            Some(resolver.noted(plural, *span))
        }
        _ => resolver.reference(name, *span, &[Kind::Adversary]),
    };

    let tag = tag.value.ok()?;
    Some(Mention {
        id: adversary.map(|adversary| adversary.id.clone()),
        label: adversary.map_or(name, |found| &found.name).into(),
        inferred: false,
        count: tag.count.unwrap_or(Dice::flat(1)),
        level: tag.level,
        class: tag.class,
        column: None,
    })
}
