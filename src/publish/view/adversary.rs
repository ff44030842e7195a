use super::{Block, EntryView, RowView, TableView, table};
use crate::base::words::{and_list, capitalized, joined};
use crate::compile::parse::kinds::adversary::guidance;
use crate::game::model::adversary::{Ability, Adversary, Courage, Number, Size, StatChanges};
use crate::game::model::book::Book;
use crate::game::prose::rich::{Align, Node, Rich};
use crate::game::value::keyword::{AdversaryClass, Keyword};

pub fn signed(modifier: i32) -> String {
    format!("{modifier:+}")
}

fn profile(adversary: &Adversary) -> [(&'static str, Option<String>); 4] {
    let classes = joined(adversary.classes.iter().map(|class| class.letter()), ", ");
    [
        ("Level", adversary.level.map(|levels| levels.to_string())),
        (
            "Classes",
            Some(classes).filter(|classes| !classes.is_empty()),
        ),
        ("Parley", adversary.parley.map(|parley| parley.to_string())),
        (
            "Wrangle",
            adversary.wrangle.map(|wrangle| wrangle.to_string()),
        ),
    ]
}

/// A creeper that never attacks shows no Block or Actions that it only has by default.
fn combat_stats(adversary: &Adversary) -> [(&'static str, Option<String>); 5] {
    let fights = adversary.attack.is_some();
    [
        ("Attack", adversary.attack.map(signed)),
        ("Defense", adversary.defense.map(signed)),
        (
            "Block",
            (fights || adversary.block != 0).then(|| adversary.block.to_string()),
        ),
        ("Dread", adversary.dread.as_ref().map(ToString::to_string)),
        (
            "Actions",
            (fights || adversary.actions != 1).then(|| adversary.actions.to_string()),
        ),
    ]
}

/// An adversary's numbers on one line.
pub fn stat_line(adversary: &Adversary) -> String {
    let stats = profile(adversary)
        .into_iter()
        .chain(combat_stats(adversary));
    joined(
        stats.filter_map(|(label, value)| Some(format!("{label} {}", value?))),
        " · ",
    )
}

pub fn fill(view: &mut EntryView, adversary: &Adversary, book: &Book) {
    view.subtitle = subtitle(adversary, book);
    view.note = srd_note(adversary);
    view.image = adversary.image.clone();
    (view.levels, view.classes) = (adversary.level, adversary.classes.clone());
    view.stats(profile(adversary));
    view.stats(combat_stats(adversary));
    const MOST_LEVELS: usize = 10;
    let classes = adversary.classes.len().max(1);
    view.blocks.extend(
        adversary
            .courage
            .chunks(MOST_LEVELS * classes)
            .map(|levels| courage_grid(levels, adversary)),
    );
    if !adversary.abilities.is_empty() {
        view.heading("Abilities");
    }
    for ability in &adversary.abilities {
        view.field(ability.title(), &ability_text(ability));
        view.blocks.extend(
            ability
                .tables
                .iter()
                .map(|rolls| Block::Table(table::rolls(rolls, None, book))),
        );
    }
    let guidance: Vec<_> = guidance(adversary).collect();
    match guidance.as_slice() {
        [] => {}
        [(key, text)] => view.blocks.extend([
            Block::Heading(key.label.into()),
            Block::Prose(super::demoted(text)),
        ]),
        several => {
            view.heading("At the Table");
            several
                .iter()
                .for_each(|(key, text)| view.field(key.label, text));
        }
    }
}

fn subtitle(adversary: &Adversary, book: &Book) -> String {
    let sizes = if adversary.sizes.len() == Size::all().count() {
        "Any Size".into()
    } else {
        joined(&adversary.sizes, "/")
    };
    let numbers = if adversary.numbers.len() == Number::all().count() {
        "Any Number".into()
    } else {
        joined(&adversary.numbers, "/")
    };
    let descriptors = adversary.descriptors.iter().map(|word| book.spelling(word));
    let words = joined(
        [sizes, numbers]
            .into_iter()
            .chain(descriptors)
            .filter(|word| !word.is_empty()),
        ", ",
    );
    if words.is_empty() {
        adversary.r#type.to_string()
    } else {
        format!("{} · {words}", adversary.r#type)
    }
}

fn srd_note(adversary: &Adversary) -> Option<String> {
    let parts = adversary.srd_parts.iter().map(|part| {
        if part == "stats" {
            "base stats".into()
        } else {
            capitalized(part)
        }
    });
    let abilities = adversary
        .abilities
        .iter()
        .filter(|ability| ability.from_srd)
        .map(|ability| ability.name.clone());
    let all: Vec<String> = parts.chain(abilities).collect();
    (!all.is_empty()).then(|| format!("From the SRD: {}.", and_list(all)))
}

/// A column for each Level. Where there is room each cell shows its roll; otherwise each row names its die.
fn courage_grid(courage: &[Courage], adversary: &Adversary) -> Block {
    let levels: Vec<i32> = courage
        .chunk_by(|a, b| a.level == b.level)
        .map(|level| level[0].level)
        .collect();
    let is_roomy = levels.len() <= 3;
    let row = |class: &AdversaryClass| {
        let per_level = adversary.courage_at(1, *class).roll;
        let title = if is_roomy || per_level.is_flat_number() {
            class.to_string()
        } else {
            format!("{class} ({}/L)", per_level.short())
        };
        let cell = |courage: &Courage| match is_roomy && !courage.roll.is_flat_number() {
            true => format!("{} ({})", courage.average, courage.roll),
            false => courage.average.to_string(),
        };
        let cells = courage
            .iter()
            .filter(|courage| courage.class == *class)
            .map(cell);
        RowView {
            anchor: None,
            cells: [title].into_iter().chain(cells).map(Rich::plain).collect(),
        }
    };
    let columns = levels
        .iter()
        .map(|level| (format!("L{level}"), Align::Center));
    Block::Table(TableView {
        is_grid: true,
        columns: [("Courage".into(), Align::Left)]
            .into_iter()
            .chain(columns)
            .collect(),
        rows: adversary.classes.iter().map(row).collect(),
    })
}

fn ability_text(ability: &Ability) -> Rich {
    let changes = ability
        .set
        .as_ref()
        .map(changes)
        .filter(|changes| !changes.is_empty());
    let picks = ability
        .tables
        .iter()
        .find(|table| table.picks > 1)
        .map(|table| format!("Roll {} times.", table.picks));
    let notes = changes
        .map(|changes| format!("({changes})"))
        .into_iter()
        .chain(picks);
    notes.fold(ability.text.clone(), |text, note| {
        text.before(vec![Node::emphasis(note)])
    })
}

fn changes(set: &StatChanges) -> String {
    let stats = [
        ("Attack", set.attack.map(signed)),
        ("Defense", set.defense.map(signed)),
        ("Block", set.block.map(|block| block.to_string())),
        ("Dread", set.dread.as_ref().map(ToString::to_string)),
        ("Actions", set.actions.map(|actions| actions.to_string())),
    ];
    joined(
        stats
            .into_iter()
            .filter_map(|(label, value)| Some(format!("{label} {}", value?))),
        ", ",
    )
}
