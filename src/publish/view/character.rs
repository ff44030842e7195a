use super::blocks::{BlockBody, BlockRole, StatRole, demoted};
use super::writer::{EntryWriter, entry_links, stat};
use crate::game::model::character::{Class, Equipment, Folk, Homeland};
use crate::game::prose::rich::Rich;

pub fn write_homeland(writer: &mut EntryWriter<'_>, homeland: &Homeland) {
    let labels = writer.labels;
    writer.heading(labels.proficiencies());
    writer.prose(&Rich::plain(homeland.proficiencies.join(", ")));

    let piece = |Equipment { name, slots }: &Equipment| match slots {
        Some(slots) => Rich::plain(format!("{name} ({slots})")),
        None => Rich::plain(name),
    };
    writer.heading(labels.equipment());
    writer.add(BlockBody::List(
        homeland.equipment.iter().map(piece).collect(),
    ));
}

pub fn write_folk(writer: &mut EntryWriter<'_>, folk: &Folk) {
    let (book, labels) = (writer.book, writer.labels);
    writer.view.subtitle += &format!(" · {}", labels.keyword(folk.size));
    for (label, skills) in [
        (labels.skill_bonus(), &folk.bonuses),
        (labels.skill_penalty(), &folk.penalties),
    ] {
        if !skills.is_empty() {
            let skills = skills.iter().map(|skill| labels.vocabulary(skill, book));
            writer.field(label, &Rich::plain(labels.one_of(skills)));
        }
    }
    if !folk.homelands.is_empty() {
        let links = entry_links(&folk.homelands, ", ", book);
        writer.field(labels.homelands(), &Rich::paragraph(links));
    }

    writer.role = BlockRole::Abilities;
    for (title, perks) in [
        (labels.perks(), &folk.perks),
        (labels.quirks(), &folk.quirks),
    ] {
        if !perks.is_empty() {
            writer.heading(title);
        }
        for perk in perks {
            let label = format!("{} ({})", perk.name, labels.keyword(perk.r#type));
            writer.field(label, &perk.text);
        }
    }
}

pub fn write_class(writer: &mut EntryWriter<'_>, class: &Class) {
    let labels = writer.labels;
    let courage = labels.courage_and_vim(class.courage);
    writer.stats([
        stat(StatRole::Other, labels.courage(), Some(courage)),
        stat(StatRole::Dread, labels.dread(), Some(&class.dread)),
    ]);
    if !class.relationships.is_empty() {
        writer.heading(labels.relationships());
        writer.add(BlockBody::List(
            class.relationships.iter().map(demoted).collect(),
        ));
    }

    writer.role = BlockRole::Abilities;
    for abilities in class.abilities.chunk_by(|a, b| a.level == b.level) {
        writer.heading(labels.level_number(abilities[0].level));
        for ability in abilities {
            writer.field(&ability.name, &ability.text);
        }
    }
}
