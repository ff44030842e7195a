use std::collections::HashMap;

use super::blocks::{BlockBody, StatRole, TableView};
use super::table;
use super::writer::{EntryWriter, signed, stat};
use crate::base::words::{capitalized, joined};
use crate::game::model::book::Book;
use crate::game::model::table::{EncounterType, Table};
use crate::game::model::travel::{Effect, Pace, Procedure, Push, Region};
use crate::game::prose::rich::{Node, Rich};
use crate::game::value::id::{Id, name_key};
use crate::game::value::keyword::Keyword;
use crate::publish::labels::Labels;

pub fn write_procedure(writer: &mut EntryWriter<'_>, procedure: &Procedure) {
    let (book, labels) = (writer.book, writer.labels);
    writer.field(labels.day(), &pace(procedure.day, labels));
    writer.field(labels.night(), &pace(procedure.night, labels));
    for push in &procedure.pushes {
        let cost = Rich::plain(cost(push, book, labels));
        writer.field(labels.moving_in_turn(push.turn), &cost);
    }

    let mut penalties = Vec::from_iter(modifier(procedure.tired.modifier));
    if procedure.tired.disadvantage {
        penalties.push(labels.disadvantage().into());
    }
    if !penalties.is_empty() {
        let text = labels.checks_have(labels.all_of(penalties));
        writer.field(labels.tired(), &Rich::plain(text));
    }

    let effects = procedure.effects_by_row();
    for table in book.tables_of(procedure) {
        writer.heading(&table.head.name);
        writer.add(BlockBody::Table(with_effects(table, &effects, writer)));
    }

    writer.heading(labels.making_camp());
    for activity in &procedure.camp {
        let mut notes = Vec::new();
        if let Some(change) = modifier(activity.intruder_modifier) {
            notes.push(labels.changed_intruder_chance(change));
        }
        if activity.ends_tired {
            notes.push(labels.ends_tired().into());
        }
        let label = format!("{} ({})", activity.name, labels.turns(activity.turns));
        writer.field(label, &noted(&activity.text, &notes));
    }
    writer.field(labels.wandering_intruders(), &intruders(procedure, labels));
}

fn modifier(number: i8) -> Option<String> {
    (number != 0).then(|| signed(number.into()))
}

fn pace(pace: Pace, labels: &Labels) -> Rich {
    let (turns, hexes) = (labels.turns(pace.turns), labels.hexes(pace.hexes));
    Rich::plain(if pace.disadvantage {
        labels.pace_with_disadvantage(turns, hexes)
    } else {
        labels.pace(turns, hexes)
    })
}

fn cost(push: &Push, book: &Book, labels: &Labels) -> String {
    let mut costs = Vec::new();
    if push.tired {
        costs.push(labels.becomes_tired().into());
    }
    if let Some(dread) = &push.dread {
        costs.push(labels.suffers_dread(dread));
    }
    if costs.is_empty() {
        return labels.costs_nothing().into();
    }

    let costs = labels.all_of(costs);
    match push.check.as_ref().zip(push.target) {
        Some((skill, target)) => {
            labels.each_pc_unless(costs, labels.vocabulary(skill, book), target)
        }
        None => labels.each_pc(costs),
    }
}

/// Another pack's wording is not the author's to print unasked, so its rows keep only their names.
fn with_effects(
    table: &Table,
    effects: &HashMap<String, &Effect>,
    writer: &EntryWriter<'_>,
) -> TableView {
    let (head, labels) = (&table.head, writer.labels);
    let is_own = head.id.pack() == writer.view.id.pack();
    // Each row is printed as one text, with its effects.
    let mut rolls = table.rolls.clone();
    rolls.columns.clear();
    for row in &mut rolls.rows {
        if !is_own {
            row.text = match row.name {
                Some(_) => Rich::default(),
                None => Rich::paragraph(labels.see(&[Node::entry(&head.id, &head.name)])),
            };
        }
        if let Some(effect) = row
            .name
            .as_ref()
            .and_then(|name| effects.get(&name_key(name)))
        {
            row.text = noted(&row.text, &summary(effect, labels));
        }
        if head.id.is_srd() {
            row.name = row.name.as_deref().map(|name| labels.srd_name(name).into());
        }
    }
    table::rolls(&rolls, None, writer.book, labels)
}

fn noted(text: &Rich, notes: &[String]) -> Rich {
    if notes.is_empty() {
        return text.clone();
    }
    let notes = capitalized(&notes.join("; "));
    text.before(vec![Node::emphasis(format!("({notes})"))])
}

fn summary(effect: &Effect, labels: &Labels) -> Vec<String> {
    let mut notes = Vec::new();
    if let Some(sort) = effect.encounter {
        notes.push(labels.roll_encounter(labels.encounters(sort)));
    }
    if let Some(hexes) = effect.hexes {
        notes.push(labels.hexes(hexes));
    }
    if effect.lost {
        notes.push(labels.lost().into());
    }
    if let Some(hexes) = effect.difficult_hexes
        && effect.difficult_hexes != effect.hexes
    {
        notes.push(labels.in_difficult_terrain(labels.hexes(hexes)));
    }
    if let Some(change) = modifier(effect.next_check) {
        notes.push(labels.next_check(change));
    }
    if let Some(change) = modifier(effect.intruder_modifier) {
        notes.push(labels.next_intruder_chance(change));
    }
    if effect.tired {
        notes.push(labels.all_are_tired().into());
    }
    if let Some(dread) = &effect.dread {
        notes.push(labels.dread_each(dread));
    }
    notes
}

fn intruders(procedure: &Procedure, labels: &Labels) -> Rich {
    let rule = &procedure.intruders;
    let when = if rule.every_turn {
        labels.intruders_each_turn(&rule.die)
    } else {
        labels.intruders_each_camp(&rule.die)
    };
    let mut sentences = vec![when, labels.intruder_comes(rule.chance)];
    if !procedure.surroundings.is_empty() {
        let places = procedure.surroundings.iter();
        let places = places.map(|place| format!("{} {:+}", place.name, place.intruder_modifier));
        sentences.push(labels.surroundings_change_it(joined(places, ", ")));
    }
    Rich::plain(sentences.join(" "))
}

pub fn write_region(writer: &mut EntryWriter<'_>, region: &Region) {
    let (book, labels) = (writer.book, writer.labels);
    let sorts = [
        region.terrain.as_deref(),
        region.difficult.then_some(labels.difficult_terrain()),
        region.surroundings.as_deref(),
    ];
    for sort in sorts.into_iter().flatten() {
        writer.view.subtitle += &format!(" · {sort}");
    }

    let change = |label, number| stat(StatRole::Other, label, modifier(number));
    writer.stats([
        stat(StatRole::Other, labels.hexes_across(), region.hexes),
        change(labels.travel_checks(), region.check_modifier),
        change(labels.hexes_a_turn(), region.hex_modifier),
        change(labels.intruder_chance(), region.intruder_modifier),
    ]);

    let link = |id: &Id| Rich::paragraph(vec![Node::entry(id, book.name_of(id))]);
    writer.field(labels.procedure(), &link(&region.procedure));
    for sort in EncounterType::all() {
        if let Some(table) = region.table(sort) {
            writer.field(labels.encounters(sort), &link(table));
        }
    }
}
