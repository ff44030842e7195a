use super::adversary::{courage_stat, stats_at};
use super::blocks::{BlockBody, BlockRole, demoted};
use super::writer::EntryWriter;
use crate::game::model::npc::Npc;
use crate::game::model::table::Mention;
use crate::game::prose::rich::{Node, Rich};
use crate::game::value::dice::Dice;
use crate::game::value::level_tag::LevelTag;

pub fn write(writer: &mut EntryWriter<'_>, npc: &Npc) {
    let labels = writer.labels;
    if let Some(role) = &npc.role {
        writer.view.subtitle = role.clone();
    }
    writer.home(&npc.home);
    writer.optional_field(labels.wants(), &npc.wants);
    writer.optional_field(labels.quirk(), &npc.quirk);
    if let Some(stats) = &npc.stats {
        write_stats(writer, stats);
    }

    writer.role = BlockRole::Knows;
    if !npc.knows.is_empty() {
        writer.heading(labels.knows());
        writer.add(BlockBody::List(npc.knows.iter().map(demoted).collect()));
    }
}

/// Only numbers and names: an adversary's wording stays with it.
fn write_stats(writer: &mut EntryWriter<'_>, stats: &Mention) {
    let (book, labels) = (writer.book, writer.labels);
    let Mention { level, class, .. } = *stats;
    let mut line = Vec::new();
    if let Some(id) = &stats.id {
        line.extend([Node::entry(id, book.name_of(id)), Node::text(" ")]);
    }
    line.push(Node::LevelTag(LevelTag {
        count: Some(stats.count.clone()).filter(|count| *count != Dice::flat(1)),
        level,
        class,
        whom: Some(stats.whom().into()),
        respelt: None,
    }));
    writer.field(labels.stats(), &Rich::paragraph(line));

    let Some(adversary) = stats.id.as_ref().and_then(|id| book.adversary(id)) else {
        return writer.stats([courage_stat(&class.courage(level, 0), labels)]);
    };
    let numbers = stats_at(adversary, level, class, labels);
    writer.stats(numbers.into_iter().map(Some));

    let abilities = adversary.at(level, class).abilities;
    if !abilities.is_empty() {
        writer.role = BlockRole::Abilities;
        let names = labels.all_of(abilities.iter().map(|it| labels.srd_name(&it.name)));
        writer.field(labels.abilities(), &Rich::plain(names));
    }
}
