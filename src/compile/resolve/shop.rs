//! Shops, and the things that are sold or carried.

use super::resolver::Resolver;
use super::scope::Lookup;
use crate::base::diagnostic::reading::UNKNOWN_REFERENCE;
use crate::base::diagnostic::spelling::did_you_mean;
use crate::base::source::At;
use crate::base::words::quoted;
use crate::compile::parse::kinds::shop as source;
use crate::compile::parse::read::Annotated;
use crate::game::model::Head;
use crate::game::model::item::Item;
use crate::game::model::shop::{Shop, Ware};
use crate::game::value::id::Kind;
use crate::game::value::parse_number;

pub fn build<'a>(head: Head, source: &'a source::Shop, resolver: &mut Resolver<'a>) -> Shop {
    let keeper = source.keeper.at();
    let keeper = keeper.and_then(|(name, span)| resolver.named(name, span));
    let stock = source.stock.values();
    Shop {
        head,
        keeper: keeper.map(|keeper| keeper.value),
        home: resolver.home(&source.home),
        stock: stock.map(|source| ware(source, resolver)).collect(),
    }
}

/// What an item brings is added by [`complete`].
pub fn ware<'a>(source: &'a source::Ware, resolver: &mut Resolver<'a>) -> Ware {
    let mut ware = Ware {
        id: None,
        name: String::new(),
        slots: source.slots.number(),
        cost: source.cost.copied(),
        text: resolver.optional_prose(&source.text),
    };
    let Some(typed) = source.name.get() else {
        return ware;
    };

    let (name, slots) = name_and_slots(typed, resolver);
    ware.slots = ware.slots.or(slots);
    let item = resolver.entry_or_name(&name.value, name.span, &[Kind::Item]);
    (ware.id, ware.name) = (item.id, item.name);

    let says_more = !(source.slots.is_absent() && source.cost.is_absent());
    if !says_more && slots.is_none() && ware.text.is_none() {
        expect_item(name, resolver);
    }
    ware
}

/// An item's own name may end in a number in parentheses.
fn name_and_slots<'t>(
    typed: &'t Annotated,
    resolver: &Resolver<'_>,
) -> (&'t At<String>, Option<i32>) {
    let Some(note) = &typed.note else {
        return (&typed.name, None);
    };
    let whole = resolver
        .context
        .scope
        .find(&typed.whole.value, &[Kind::Item]);
    let is_item = matches!(whole, Lookup::Found(item) if item.name.ends_with(')'));
    match parse_number(&note.value) {
        Ok(slots @ 0..) if !is_item && !typed.name.value.is_empty() => (&typed.name, Some(slots)),
        _ => (&typed.whole, None),
    }
}

/// A name with nothing beside it has to be an item's.
fn expect_item(At { value: name, span }: &At<String>, resolver: &mut Resolver<'_>) {
    let scope = resolver.context.scope;
    if !matches!(scope.find(name, &[Kind::Item]), Lookup::Missing) || scope.is_excused(name) {
        return;
    }
    let meant = scope.nearest(name, &[Kind::Item]);
    let meant = meant.map(|item| item.name.as_str());
    let advice = format!(
        "For a thing that has no entry, give its Item Slots, as in {}.",
        quoted(&format!("{name} (1)"))
    );
    let message = format!("there is no item called {}", quoted(name));
    let fault = UNKNOWN_REFERENCE.at(*span, message, did_you_mean(meant, &advice));
    resolver.report(fault.guess(meant));
}

/// Gives a ware what it leaves to its item.
pub fn complete(ware: &mut Ware, item: &Item) {
    ware.slots = ware.slots.or(Some(item.slots));
    ware.cost = ware.cost.or(item.cost);
}
