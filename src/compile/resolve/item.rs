use super::resolver::Resolver;
use crate::compile::parse::kinds::item as source;
use crate::game::model::Head;
use crate::game::model::item::{Item, ItemType, Upgrade};

pub fn build<'a>(head: Head, source: &'a source::Item, resolver: &mut Resolver<'a>) -> Item {
    let curse = resolver.optional_prose(&source.curse);
    let upgrade = |source: &'a source::Upgrade| Upgrade {
        xp: source.xp.number().unwrap_or(0),
        text: resolver.prose_or_empty(&source.text),
        times: source.times.number().unwrap_or(1),
    };
    Item {
        head,
        r#type: source.r#type.copied().unwrap_or(ItemType::Mundane),
        slots: source.slots.number().unwrap_or(0),
        cost: source.cost.copied(),
        traits: source
            .traits
            .values()
            .map(|name| name.0.trim_matches(['[', ']']).to_lowercase())
            .collect(),
        usage: source.usage.get().cloned(),
        block: source.block.number().unwrap_or(0),
        charges: source.charges.get().cloned(),
        curse,
        upgrades: source.upgrade.values().map(upgrade).collect(),
    }
}
