use super::blocks::StatRole;
use super::writer::{EntryWriter, stat};
use crate::game::model::item::{Item, ItemType};
use crate::game::prose::rich::{Node, Rich};

pub fn write(writer: &mut EntryWriter<'_>, item: &Item) {
    let (book, labels) = (writer.book, writer.labels);
    let sort = labels.keyword(item.r#type);
    writer.view.subtitle = if item.r#type == ItemType::Relic {
        sort.into()
    } else {
        labels.item_of_sort(sort)
    };

    let cost = item.cost.map(|cost| labels.keyword(cost));
    let usage = item.usage.as_ref().map(|die| die.short());
    let block = (item.block > 0).then_some(item.block);
    writer.stats([
        stat(StatRole::Other, labels.slots(), Some(item.slots)),
        stat(StatRole::Other, labels.cost(), cost),
        stat(StatRole::Other, labels.usage(), usage),
        stat(StatRole::Block, labels.block(), block),
        stat(StatRole::Other, labels.charges(), item.charges.as_ref()),
    ]);

    for name in &item.traits {
        // Another pack's wording is not the author's to print unasked.
        let effect = match book.find_trait(name) {
            Some((table, row)) if book.is_own(&table.head.id) && !row.from_srd => row.text.clone(),
            Some((table, row))
                if book.assets.srd_text && (table.head.id.is_srd() || row.from_srd) =>
            {
                row.text.before(vec![Node::emphasis(labels.row_from_srd())])
            }
            _ => Rich::default(),
        };
        let text = effect.after(vec![Node::Trait(name.clone())]);
        writer.field(labels.magnificent_trait(), &text);
    }
    if let Some(curse) = &item.curse {
        writer.field(labels.curse(), curse);
    }

    if !item.upgrades.is_empty() {
        writer.heading(labels.upgrades());
    }
    for upgrade in &item.upgrades {
        let label = labels.upgrade_cost(upgrade.times.max(1), upgrade.xp);
        writer.field(label, &upgrade.text);
    }
}
