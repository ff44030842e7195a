//! Source records to the model: ids, references, inheritance and borrowed traits.

mod adversary;
mod ancestry;
pub mod chapter;
mod character;
pub mod columns;
pub mod count;
mod fight;
mod hex_map;
mod inherit;
mod item;
pub mod layout;
mod location;
mod loops;
pub mod mention;
pub mod npc;
pub mod parts;
mod prose;
pub mod repeats;
pub mod resolver;
pub mod scope;
mod sheet;
pub mod shelf;
mod shop;
pub mod table;
mod traits;
mod travel;

use rayon::prelude::*;

use crate::compile::parse::entry::SourceEntry;
use crate::compile::parse::kinds::Body;
use crate::compile::parse::kinds::table::table_keys;
use crate::game::model::book::BasePacks;
use crate::game::model::{Entries, Head, OwnedEntry};
use crate::game::value::id::{Id, Kind};
use repeats::Repeats;
pub use resolver::Resolved;
use resolver::{Context, Notes, Resolver};

/// Every source entry gets a model, however broken it is, so that its sound parts can be checked.
pub fn entries<'a>(
    sources: &[&'a SourceEntry],
    context: Context<'a>,
    base_packs: &BasePacks,
    repeats: &mut Repeats,
) -> (Entries, Vec<Resolved<'a>>) {
    let mut entries = Entries::default();
    let mut resolved = Vec::with_capacity(sources.len());
    // In batches, so that the entries are not all held twice.
    for batch in sources.chunks(2048) {
        let built: Vec<_> = batch
            .par_iter()
            .map(|source| build(source, context))
            .collect();
        for (source, (entry, notes)) in batch.iter().zip(built) {
            resolved.push(Resolved {
                source,
                at: entries.count(source.kind),
                notes,
            });
            entries.push(entry);
        }
    }
    inherit::adversaries(
        &mut entries.adversaries,
        &mut of_kinds(&mut resolved, &[Kind::Adversary]),
        base_packs,
        repeats,
    );
    traits::borrow(
        &mut entries.trait_tables,
        &mut of_kinds(&mut resolved, &[Kind::TraitTable]),
        base_packs,
        repeats,
    );
    sheet::complete(&mut entries, &resolved, base_packs);
    loops::report_endless(&entries, &mut of_kinds(&mut resolved, Kind::TABLES));
    (entries, resolved)
}

fn of_kinds<'r, 'a>(resolved: &'r mut [Resolved<'a>], kinds: &[Kind]) -> Vec<&'r mut Resolved<'a>> {
    resolved
        .iter_mut()
        .filter(|entry| kinds.contains(&entry.source.kind))
        .collect()
}

fn build<'a>(source: &'a SourceEntry, context: Context<'a>) -> (OwnedEntry, Notes<'a>) {
    let resolver = &mut Resolver::new(context);
    let id = Id::new(context.scope.pack_id(), source.kind, &source.slug);
    resolver.owner = Some((id.clone(), source.name_span()));
    let head = Head {
        id,
        name: source.name().to_owned(),
        description: resolver.optional_prose(source.head().description),
        secret: resolver.optional_prose(source.head().secret),
        gm_only: source.head().gm_only.copied(),
        image: resolver.picture(source.head().image),
    };
    let entry = match &source.body {
        Body::Adversary(source) => OwnedEntry::Adversary(adversary::build(head, source, resolver)),
        Body::EncounterTable(source) => OwnedEntry::EncounterTable(table::build(
            head,
            source.r#type.copied(),
            table_keys!(source),
            resolver,
        )),
        Body::Table(source) => {
            OwnedEntry::Table(table::build(head, None, table_keys!(source), resolver))
        }
        Body::TraitTable(source) => OwnedEntry::TraitTable(table::build(
            head,
            None,
            table_keys!(source, None),
            resolver,
        )),
        Body::Item(source) => OwnedEntry::Item(item::build(head, source, resolver)),
        Body::Condition(_) => OwnedEntry::Condition(crate::game::model::item::Condition { head }),
        Body::Folk(source) => OwnedEntry::Folk(character::folk(head, source, resolver)),
        Body::Homeland(source) => OwnedEntry::Homeland(character::homeland(head, source)),
        Body::Class(source) => OwnedEntry::Class(character::class(head, source, resolver)),
        Body::Region(source) => OwnedEntry::Region(travel::region(head, source, resolver)),
        Body::Travel(source) => OwnedEntry::Travel(travel::procedure(head, source, resolver)),
        Body::HexMap(source) => OwnedEntry::HexMap(hex_map::build(head, source, resolver)),
        Body::Location(source) => OwnedEntry::Location(location::build(head, source, resolver)),
        Body::Npc(source) => OwnedEntry::Npc(npc::build(head, source, resolver)),
        Body::Shop(source) => OwnedEntry::Shop(shop::build(head, source, resolver)),
        Body::Character(source) => OwnedEntry::Character(sheet::build(head, source, resolver)),
    };
    (entry, std::mem::take(&mut resolver.notes))
}
