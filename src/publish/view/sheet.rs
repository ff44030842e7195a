//! A character, in the order of a sheet.

use super::blocks::{BlockBody, BlockRole, Stat, StatRole};
use super::shop;
use super::writer::{EntryWriter, signed, stat};
use crate::game::model::Named;
use crate::game::model::pack::SKILLS;
use crate::game::model::sheet::{ATTRIBUTES, Character, Feature};
use crate::game::prose::rich::{Node, Rich};

pub fn write(writer: &mut EntryWriter<'_>, character: &Character) {
    let labels = writer.labels;
    writer.view.subtitle = match &character.class {
        Some(class) => labels.level_and_class(character.level, &class.name),
        None => labels.level_number(character.level),
    };
    write_origin(writer, character);
    write_stats(writer, character);
    write_skills(writer, character);

    writer.role = BlockRole::Abilities;
    for (title, features, source) in [
        (labels.abilities(), &character.abilities, &character.class),
        (labels.perks(), &character.perks, &character.folk),
        (labels.quirks(), &character.quirks, &character.folk),
    ] {
        write_features(writer, title, features, source);
    }

    writer.role = BlockRole::Equipment;
    writer.heading(labels.equipment());
    if !character.equipment.is_empty() {
        let table = shop::wares(&character.equipment, false, labels);
        writer.add(BlockBody::Table(table));
    }
    let filled = labels.slots_filled(character.slots_used, character.inventory_slots);
    writer.field(labels.inventory_slots(), &Rich::plain(filled));

    writer.role = BlockRole::Story;
    if !character.proficiencies.is_empty() {
        let names = Rich::plain(character.proficiencies.join(", "));
        writer.field(labels.proficiencies(), &names);
    }
    writer.optional_field(labels.ideal(), &character.ideal);
    writer.optional_field(labels.flaw(), &character.flaw);
    writer.optional_field(labels.personal_quest(), &character.quest);
}

fn write_origin(writer: &mut EntryWriter<'_>, character: &Character) {
    let labels = writer.labels;
    writer.role = BlockRole::Origin;
    for (label, named) in [
        (labels.pc_class(), &character.class),
        (labels.pc_folk(), &character.folk),
        (labels.pc_homeland(), &character.homeland),
    ] {
        let Some(named) = named else { continue };
        let name = match &named.id {
            Some(id) => Node::entry(id, &named.name),
            None => Node::text(&named.name),
        };
        writer.field(label, &Rich::paragraph(vec![name]));
    }
}

fn write_stats(writer: &mut EntryWriter<'_>, character: &Character) {
    let labels = writer.labels;
    let (attack, defense) = (signed(character.attack), signed(character.defense));
    let quest_points = Some(character.quest_points);
    writer.stats([
        stat(StatRole::Level, labels.level(), Some(character.level)),
        stat(StatRole::Courage, labels.courage(), Some(character.courage)),
        stat(StatRole::Dread, labels.dread(), Some(&character.dread)),
        stat(StatRole::Attack, labels.attack(), Some(attack)),
        stat(StatRole::Defense, labels.defense(), Some(defense)),
        stat(StatRole::Block, labels.block(), Some(character.block)),
        stat(StatRole::Other, labels.quest_points(), quest_points),
    ]);
}

/// A row for each Attribute with its Skills, and then rows for the pack's own Skills.
fn write_skills(writer: &mut EntryWriter<'_>, character: &Character) {
    let (book, labels) = (writer.book, writer.labels);
    let modifier = |label: String, modifier: i32| Stat {
        role: StatRole::Other,
        label,
        value: signed(modifier),
    };
    let skill = |name: &str| modifier(labels.vocabulary(name, book), character.skill(name));

    writer.role = BlockRole::Skills;
    let attributes = ATTRIBUTES.into_iter().zip(character.attributes.modifiers());
    for ((name, value), skills) in attributes.zip(SKILLS.chunks(4)) {
        let mut row = vec![modifier(labels.term(name).into(), value)];
        row.extend(skills.iter().map(|name| skill(name)));
        writer.add(BlockBody::Stats(row));
    }

    let is_added = |name: &&String| !SKILLS.iter().any(|it| it.eq_ignore_ascii_case(name));
    let added = character.skills.keys().filter(is_added);
    let added: Vec<Stat> = added.map(|name| skill(name)).collect();
    for row in added.chunks(5) {
        writer.add(BlockBody::Stats(row.into()));
    }
}

/// `source` is the Class or Folk that has the texts which the character leaves out.
fn write_features(
    writer: &mut EntryWriter<'_>,
    title: &str,
    features: &[Feature],
    source: &Option<Named>,
) {
    if !features.is_empty() {
        writer.heading(title);
    }
    for feature in features {
        match (&feature.text, writer.book.offer(source, &feature.name)) {
            (Some(text), _) => writer.field(&feature.name, text),
            (None, Some(offer)) => writer.field(offer.name, offer.text),
            (None, None) => writer.field(&feature.name, &Rich::default()),
        }
    }
}
