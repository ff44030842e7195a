//! The numbers of another pack's entry, which are printed where its words are not.

use std::collections::BTreeSet;

use super::adversary::{courage_text, stats_as, worded_stat_line};
use super::blocks::{BlockBody, EntryView, Stat};
use crate::base::words::joined;
use crate::game::model::Entry;
use crate::game::model::adversary::Adversary;
use crate::game::model::book::Book;
use crate::game::value::keyword::AdversaryClass;
use crate::publish::labels::Labels;

/// The Levels and Classes at which the book's level tags bring one adversary.
pub type Ranks = BTreeSet<(i32, AdversaryClass)>;

const BETWEEN: &str = " · ";

pub fn of(entry: Entry<'_>, ranks: Option<&Ranks>, book: &Book, labels: &Labels) -> String {
    if let Some(adversary) = entry.as_adversary() {
        return of_adversary(adversary, ranks, labels);
    }
    if matches!(entry, Entry::Condition(_)) && entry.id().is_srd() {
        return of_srd_condition(entry.id().slug(), labels).into();
    }

    let view = EntryView::worded(entry, book, labels);
    if entry.as_table().is_some() {
        return view.subtitle;
    }
    let stats = view.blocks.iter().flat_map(|block| match &block.body {
        BlockBody::Stats(stats) => &stats[..],
        _ => &[],
    });
    joined(stats.map(labelled), BETWEEN)
}

fn labelled(stat: &Stat) -> String {
    format!("{} {}", stat.label, stat.value)
}

fn of_adversary(adversary: &Adversary, ranks: Option<&Ranks>, labels: &Labels) -> String {
    let mut parts = vec![worded_stat_line(adversary, labels)];
    let per_level = adversary.classes.iter().map(|&class| {
        let die = adversary.courage_at(1, class).roll.short();
        labels.courage_per_level(labels.keyword(class), die)
    });
    if !adversary.classes.is_empty() {
        parts.push(labels.courage_by_class(joined(per_level, ", ")));
    }

    let usual = stats_as(adversary, labels);
    for &class in &adversary.classes {
        let mut changed = stats_as(&adversary.at(1, class), labels);
        changed.retain(|stat| !usual.iter().any(|it| labelled(it) == labelled(stat)));
        if !changed.is_empty() {
            let changed = joined(changed.iter().map(labelled), ", ");
            parts.push(labels.stats_of_class(labels.keyword(class), changed));
        }
    }

    for &(level, class) in ranks.into_iter().flatten() {
        let courage = courage_text(&adversary.courage_at(level, class).roll);
        parts.push(labels.courage_at_tag(level, labels.class_letter(class), courage));
    }
    parts.retain(|part| !part.is_empty());
    parts.join(BETWEEN)
}

fn of_srd_condition<'a>(slug: &str, labels: &'a Labels) -> &'a str {
    match slug {
        "bleeding" => labels.bleeding_numbers(),
        "blinded" => labels.blinded_numbers(),
        "burning" => labels.burning_numbers(),
        "deafened" => labels.deafened_numbers(),
        "engulfed" => labels.engulfed_numbers(),
        "entangled" => labels.entangled_numbers(),
        "frightened" => labels.frightened_numbers(),
        "ongoing-dread" => labels.ongoing_dread_numbers(),
        "overburdened" => labels.overburdened_numbers(),
        "paralyzed" => labels.paralyzed_numbers(),
        "poisoned" => labels.poisoned_numbers(),
        "prone" => labels.prone_numbers(),
        "slowed" => labels.slowed_numbers(),
        "stunned" => labels.stunned_numbers(),
        "tired" => labels.tired_numbers(),
        "unconscious" => labels.unconscious_numbers(),
        "weakened" => labels.weakened_numbers(),
        "wounded" => labels.wounded_numbers(),
        _ => "",
    }
}
