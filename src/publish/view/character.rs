use super::{Block, EntryView, demoted, entry_links};
use crate::base::words::or_list;
use crate::game::model::book::Book;
use crate::game::model::character::{Class, Equipment, Folk, Homeland};
use crate::game::prose::rich::Rich;

pub fn fill_homeland(view: &mut EntryView, homeland: &Homeland) {
    view.heading("Proficiencies");
    view.blocks
        .push(Block::Prose(Rich::plain(homeland.proficiencies.join(", "))));
    view.heading("Equipment");
    let piece = |Equipment { name, slots }: &Equipment| {
        Rich::plain(slots.map_or(name.clone(), |slots| format!("{name} ({slots})")))
    };
    view.blocks
        .push(Block::List(homeland.equipment.iter().map(piece).collect()));
}

pub fn fill_folk(view: &mut EntryView, folk: &Folk, book: &Book) {
    view.subtitle = format!("Folk · {}", folk.size);
    for (label, skills) in [
        ("Skill bonus", &folk.bonuses),
        ("Skill penalty", &folk.penalties),
    ] {
        if !skills.is_empty() {
            view.field(
                label,
                &Rich::plain(or_list(skills.iter().map(|skill| book.spelling(skill)))),
            );
        }
    }
    if !folk.homelands.is_empty() {
        view.field(
            "Homelands",
            &Rich::paragraph(entry_links(&folk.homelands, ", ", book)),
        );
    }
    for (title, perks) in [("Perks", &folk.perks), ("Quirks", &folk.quirks)]
        .into_iter()
        .filter(|(_, perks)| !perks.is_empty())
    {
        view.heading(title);
        perks
            .iter()
            .for_each(|perk| view.field(format!("{} ({})", perk.name, perk.r#type), &perk.text));
    }
}

pub fn fill_class(view: &mut EntryView, class: &Class) {
    view.stats([
        ("Courage", Some(format!("{} + Vim", class.courage))),
        ("Dread", Some(class.dread.to_string())),
    ]);
    if !class.relationships.is_empty() {
        view.heading("Relationships");
        view.blocks.push(Block::List(
            class.relationships.iter().map(demoted).collect(),
        ));
    }
    for abilities in class.abilities.chunk_by(|a, b| a.level == b.level) {
        view.heading(format!("Level {}", abilities[0].level));
        abilities
            .iter()
            .for_each(|ability| view.field(&ability.name, &ability.text));
    }
}
