use super::EntryView;
use crate::game::model::book::Book;
use crate::game::model::item::{Item, ItemType};
use crate::game::prose::rich::{Node, Rich};

pub fn fill(view: &mut EntryView, item: &Item, book: &Book) {
    view.subtitle = if item.r#type == ItemType::Relic {
        "Relic".into()
    } else {
        format!("{} item", item.r#type)
    };
    view.stats([
        ("Slots", Some(item.slots.to_string())),
        ("Cost", item.cost.map(|cost| cost.to_string())),
        ("Usage", item.usage.as_ref().map(|die| die.short())),
        ("Block", (item.block > 0).then(|| item.block.to_string())),
        ("Charges", item.charges.as_ref().map(ToString::to_string)),
    ]);
    for name in &item.traits {
        // Another pack's wording is not the author's to print unasked.
        let own = book
            .find_trait(name)
            .filter(|(table, row)| book.is_own(&table.head.id) && !row.from_srd);
        let effect = own.map_or_else(Rich::default, |(_, row)| row.text.clone());
        view.field("Trait", &effect.after(vec![Node::Trait(name.clone())]));
    }
    if let Some(curse) = &item.curse {
        view.field("Curse", curse);
    }
    if !item.upgrades.is_empty() {
        view.heading("Upgrades");
    }
    for upgrade in &item.upgrades {
        let times = if upgrade.times > 1 {
            format!(", up to {} times", upgrade.times)
        } else {
            String::new()
        };
        view.field(format!("{} XP{times}", upgrade.xp), &upgrade.text);
    }
}
