use super::blocks::{BlockBody, BlockRole, RowView, Stat, StatRole, TableView};
use super::table;
use super::writer::{EntryWriter, signed, stat};
use crate::base::words::joined;
use crate::compile::parse::kinds::adversary::guidance;
use crate::compile::parse::kinds::shape_of;
use crate::game::model::adversary::{
    Ability, Adversary, Attempts, Courage, Number, Size, StatChanges,
};
use crate::game::model::book::Book;
use crate::game::prose::rich::{Align, Node, Rich};
use crate::game::value::dice::Dice;
use crate::game::value::id::Kind;
use crate::game::value::keyword::{AdversaryClass, Keyword};
use crate::publish::labels::Labels;

/// In one Courage grid.
const MOST_LEVELS: usize = 10;

pub fn write(writer: &mut EntryWriter<'_>, adversary: &Adversary) {
    let (book, labels) = (writer.book, writer.labels);
    writer.view.subtitle = subtitle(adversary, book, labels);
    writer.view.note = srd_note(adversary, labels);
    writer.view.levels = adversary.level;
    writer.view.classes = adversary.classes.clone();
    writer.stats(profile(adversary, labels));
    writer.stats(combat_stats(&shown_stats(adversary), labels));

    writer.role = BlockRole::Courage;
    let classes = adversary.classes.len().max(1);
    for levels in adversary.courage.chunks(MOST_LEVELS * classes) {
        writer.add(BlockBody::Table(courage_grid(levels, adversary, labels)));
    }

    writer.role = BlockRole::Abilities;
    if !adversary.abilities.is_empty() {
        writer.heading(labels.abilities());
    }
    for ability in &adversary.abilities {
        writer.field(
            ability_title(ability, labels),
            &ability_text(ability, labels),
        );
        for rolls in &ability.tables {
            writer.add(BlockBody::Table(table::rolls(rolls, None, book, labels)));
        }
    }

    writer.role = BlockRole::Guidance;
    let guidance: Vec<_> = guidance(adversary).collect();
    if let [(key, text)] = guidance[..] {
        writer.heading(labels.key(key));
        writer.prose(text);
    } else if !guidance.is_empty() {
        writer.heading(labels.guidance());
        for (key, text) in guidance {
            writer.field(labels.key(key), text);
        }
    }
}

/// An adversary's numbers on one line, in English.
pub fn stat_line(adversary: &Adversary) -> String {
    worded_stat_line(adversary, Labels::english())
}

pub fn worded_stat_line(adversary: &Adversary, labels: &Labels) -> String {
    let combat = combat_stats(&shown_stats(adversary), labels);
    on_one_line(profile(adversary, labels).into_iter().chain(combat), " · ")
}

/// An adversary's numbers at one Level and Class, from its Courage to its Actions.
pub fn stats_at(
    adversary: &Adversary,
    level: i32,
    class: AdversaryClass,
    labels: &Labels,
) -> Vec<Stat> {
    let one = adversary.at(level, class);
    let courage = courage_stat(&one.courage_at(level, class).roll, labels);
    courage.into_iter().chain(stats_as(&one, labels)).collect()
}

/// Those of its numbers that no Level changes.
pub fn stats_as(adversary: &Adversary, labels: &Labels) -> Vec<Stat> {
    let [_, _, parley, wrangle] = profile(adversary, labels);
    let combat = combat_stats(&shown_stats(adversary), labels);
    let all = [parley, wrangle].into_iter().chain(combat);
    all.flatten().collect()
}

pub fn courage_stat(roll: &Dice, labels: &Labels) -> Option<Stat> {
    stat(
        StatRole::Courage,
        labels.courage(),
        Some(courage_text(roll)),
    )
}

/// "11 (3d6)", or a Goon's plain "3".
pub fn courage_text(roll: &Dice) -> String {
    if roll.is_flat_number() {
        return roll.to_string();
    }
    format!("{} ({roll})", roll.mean().ceil())
}

fn on_one_line(stats: impl IntoIterator<Item = Option<Stat>>, separator: &str) -> String {
    let given = stats.into_iter().flatten();
    joined(
        given.map(|stat| format!("{} {}", stat.label, stat.value)),
        separator,
    )
}

pub fn class_letters(classes: &[AdversaryClass], labels: &Labels) -> String {
    joined(
        classes.iter().map(|class| labels.class_letter(*class)),
        ", ",
    )
}

fn profile(adversary: &Adversary, labels: &Labels) -> [Option<Stat>; 4] {
    let classes = match &adversary.classes[..] {
        [] => None,
        classes => Some(class_letters(classes, labels)),
    };
    let tries = |tries: Attempts| {
        if tries.disadvantage {
            labels.attempts_with_disadvantage(tries.attempts)
        } else {
            tries.attempts.to_string()
        }
    };
    [
        stat(StatRole::Level, labels.level(), adversary.level),
        stat(StatRole::Classes, labels.classes(), classes),
        stat(
            StatRole::Parley,
            labels.parley(),
            adversary.parley.map(tries),
        ),
        stat(
            StatRole::Wrangle,
            labels.wrangle(),
            adversary.wrangle.map(tries),
        ),
    ]
}

/// A creeper that never attacks shows no Block or Actions that it only has by default.
fn shown_stats(adversary: &Adversary) -> StatChanges {
    let fights = adversary.attack.is_some();
    StatChanges {
        attack: adversary.attack,
        defense: adversary.defense,
        block: (fights || adversary.block != 0).then_some(adversary.block),
        dread: adversary.dread.clone(),
        actions: (fights || adversary.actions != 1).then_some(adversary.actions),
    }
}

fn combat_stats(stats: &StatChanges, labels: &Labels) -> [Option<Stat>; 5] {
    [
        stat(StatRole::Attack, labels.attack(), stats.attack.map(signed)),
        stat(
            StatRole::Defense,
            labels.defense(),
            stats.defense.map(signed),
        ),
        stat(StatRole::Block, labels.block(), stats.block),
        stat(StatRole::Dread, labels.dread(), stats.dread.as_ref()),
        stat(StatRole::Actions, labels.actions(), stats.actions),
    ]
}

fn subtitle(adversary: &Adversary, book: &Book, labels: &Labels) -> String {
    let mut words = vec![
        choices::<Size>(&adversary.sizes, labels.any_size(), labels),
        choices::<Number>(&adversary.numbers, labels.any_number(), labels),
    ];
    for descriptor in &adversary.descriptors {
        words.push(labels.vocabulary(descriptor, book));
    }
    words.retain(|word| !word.is_empty());

    let sort = labels.keyword(adversary.r#type);
    if words.is_empty() {
        sort.into()
    } else {
        format!("{sort} · {}", words.join(", "))
    }
}

fn choices<K: Keyword>(chosen: &[K], any: &str, labels: &Labels) -> String {
    if chosen.len() == K::all().count() {
        return any.into();
    }
    joined(chosen.iter().map(|keyword| labels.keyword(*keyword)), "/")
}

fn srd_note(adversary: &Adversary, labels: &Labels) -> Option<String> {
    let mut parts = Vec::new();
    for part in &adversary.srd_parts {
        // The one part that is not a key is all of the stats.
        let key = shape_of(Kind::Adversary).key(part);
        parts.push(key.map_or(labels.base_stats(), |key| labels.inherited_key(key)));
    }
    for ability in &adversary.abilities {
        if ability.from_srd {
            parts.push(labels.srd_name(&ability.name));
        }
    }

    if parts.is_empty() {
        return None;
    }
    Some(labels.parts_from_srd(labels.all_of(parts)))
}

/// A column for each Level. Where there is room each cell shows its roll; otherwise each row names
/// its die.
fn courage_grid(courage: &[Courage], adversary: &Adversary, labels: &Labels) -> TableView {
    let mut columns = vec![(labels.courage().to_owned(), Align::Left)];
    for level in courage.chunk_by(|a, b| a.level == b.level) {
        columns.push((labels.level_column(level[0].level), Align::Center));
    }
    let is_roomy = columns.len() <= 4;

    let mut rows = Vec::new();
    for &class in &adversary.classes {
        let per_level = adversary.courage_at(1, class).roll;
        let title = if is_roomy || per_level.is_flat_number() {
            labels.keyword(class).into()
        } else {
            labels.courage_per_level(labels.keyword(class), per_level.short())
        };
        let mut cells = vec![Rich::plain(title)];
        for Courage { average, roll, .. } in courage.iter().filter(|each| each.class == class) {
            cells.push(Rich::plain(if is_roomy && !roll.is_flat_number() {
                format!("{average} ({roll})")
            } else {
                average.to_string()
            }));
        }
        rows.push(RowView {
            anchor: None,
            cells,
        });
    }
    TableView {
        is_grid: true,
        rolls: None,
        columns,
        rows,
    }
}

pub fn ability_title(ability: &Ability, labels: &Labels) -> String {
    let name = labels.srd_name(&ability.name);
    if ability.only.is_empty() {
        return name.into();
    }
    let gates = ability.only.iter().map(|gate| labels.term(gate.short()));
    format!("{name} ({})", joined(gates, ", "))
}

fn ability_text(ability: &Ability, labels: &Labels) -> Rich {
    let mut text = ability.text.clone();
    if let Some(set) = &ability.set {
        let changes = on_one_line(combat_stats(set, labels), ", ");
        if !changes.is_empty() {
            text = text.before(vec![Node::emphasis(format!("({changes})"))]);
        }
    }
    if let Some(table) = ability.tables.iter().find(|table| table.picks > 1) {
        text = text.before(vec![Node::emphasis(labels.roll_times(table.picks))]);
    }
    if ability.tables.iter().any(|table| table.roll_each) {
        text = text.before(vec![Node::emphasis(labels.roll_each_column())]);
    }
    text
}
