use std::collections::HashMap;

use super::adversary::signed;
use super::{Block, EntryView, entry_links, table};
use crate::base::words::{and_list, capitalized, counted, joined};
use crate::game::model::book::Book;
use crate::game::model::table::{EncounterType, Table};
use crate::game::model::travel::{Effect, Pace, Procedure, Push, Region};
use crate::game::prose::rich::{Node, Rich};
use crate::game::value::id::name_key;
use crate::game::value::keyword::Keyword;

fn hexes(count: u8) -> String {
    format!("{count} {}", if count == 1 { "Hex" } else { "Hexes" })
}

fn modifier(number: i8) -> Option<String> {
    (number != 0).then(|| signed(number.into()))
}

pub fn fill_procedure(view: &mut EntryView, procedure: &Procedure, book: &Book) {
    let pace = |pace: Pace| {
        let edge = if pace.disadvantage {
            ", with Disadvantage"
        } else {
            ""
        };
        Rich::plain(format!(
            "{} of {}{edge}.",
            counted(pace.turns.into(), "Turn"),
            hexes(pace.hexes)
        ))
    };
    view.field("Day", &pace(procedure.day));
    view.field("Night", &pace(procedure.night));
    for push in &procedure.pushes {
        view.field(
            format!("Moving in Turn {}", push.turn),
            &Rich::plain(cost(push, book)),
        );
    }
    let tired = [
        modifier(procedure.tired.modifier),
        procedure.tired.disadvantage.then(|| "Disadvantage".into()),
    ];
    if tired.iter().any(Option::is_some) {
        view.field(
            "Tired",
            &Rich::plain(format!(
                "Checks have {}.",
                and_list(tired.into_iter().flatten())
            )),
        );
    }
    let effects = procedure.effects_by_row();
    for table in book.tables_of(procedure) {
        view.heading(&table.head.name);
        view.blocks.push(with_effects(
            table,
            &effects,
            table.head.id.pack() == view.id.pack(),
            book,
        ));
    }
    view.heading("Making Camp");
    for activity in &procedure.camp {
        let notes = modifier(activity.intruder_modifier).map(|by| format!("Intruder Chance {by}"));
        let notes = notes
            .into_iter()
            .chain(activity.ends_tired.then(|| "ends Tired".into()));
        let label = format!(
            "{} ({})",
            activity.name,
            counted(activity.turns.into(), "Turn")
        );
        view.field(label, &noted(&activity.text, notes));
    }
    view.field("Wandering Intruders", &Rich::plain(intruders(procedure)));
}

fn cost(push: &Push, book: &Book) -> String {
    let dread = push
        .dread
        .as_ref()
        .map(|dread| format!("suffers {dread} Dread"));
    let costs: Vec<String> = push
        .tired
        .then(|| "becomes Tired".into())
        .into_iter()
        .chain(dread)
        .collect();
    match push.check.as_ref().zip(push.target) {
        _ if costs.is_empty() => "It costs nothing.".into(),
        Some((skill, target)) => {
            format!(
                "Each PC {}, unless their {} Check is {target}+.",
                and_list(costs),
                book.spelling(skill)
            )
        }
        None => format!("Each PC {}.", and_list(costs)),
    }
}

/// Another pack's wording is not the author's to print unasked, so its rows keep only their names.
fn with_effects(
    table: &Table,
    effects: &HashMap<String, &Effect>,
    is_own: bool,
    book: &Book,
) -> Block {
    let mut rolls = table.rolls.clone();
    for row in &mut rolls.rows {
        if !is_own {
            let link = || {
                Rich::paragraph(vec![
                    Node::text("See "),
                    Node::entry(&table.head.id, &table.head.name),
                ])
            };
            row.text = if row.name.is_some() {
                Rich::default()
            } else {
                link()
            };
        }
        if let Some(effect) = row
            .name
            .as_ref()
            .and_then(|name| effects.get(&name_key(name)))
        {
            row.text = noted(&row.text, summary(effect));
        }
    }
    Block::Table(table::rolls(&rolls, None, book))
}

fn noted(text: &Rich, notes: impl Iterator<Item = String>) -> Rich {
    match joined(notes, "; ") {
        notes if notes.is_empty() => text.clone(),
        notes => text.before(vec![Node::emphasis(format!("({})", capitalized(&notes)))]),
    }
}

fn summary(effect: &Effect) -> impl Iterator<Item = String> {
    let difficult = effect
        .difficult_hexes
        .filter(|_| effect.difficult_hexes != effect.hexes);
    let parts = [
        effect
            .encounter
            .map(|sort| format!("roll the region's {}", sort.title())),
        effect.hexes.map(hexes),
        effect.lost.then(|| "d6 for direction".into()),
        difficult.map(|most| format!("{} in difficult terrain", hexes(most))),
        modifier(effect.next_check).map(|by| format!("next Check {by}")),
        modifier(effect.intruder_modifier).map(|by| format!("next Intruder Chance {by}")),
        effect.tired.then(|| "all are Tired".into()),
        effect
            .dread
            .as_ref()
            .map(|dread| format!("{dread} Dread each")),
    ];
    parts.into_iter().flatten()
}

fn intruders(procedure: &Procedure) -> String {
    let rule = &procedure.intruders;
    let when = if rule.every_turn {
        "in each Turn of a camp"
    } else {
        "once a camp"
    };
    let places = procedure.surroundings.iter();
    let places = joined(
        places.map(|place| format!("{} {:+}", place.name, place.intruder_modifier)),
        ", ",
    );
    let places = if places.is_empty() {
        places
    } else {
        format!(" Surroundings change it: {places}.")
    };
    format!(
        "Roll {} {when}. One comes if the roll is no more than the Chance, which is {}.{places}",
        rule.die, rule.chance
    )
}

pub fn fill_region(view: &mut EntryView, region: &Region, book: &Book) {
    let sorts = [
        Some("Region".to_owned()),
        region.terrain.clone(),
        region.difficult.then(|| "Difficult terrain".into()),
        region.surroundings.clone(),
    ];
    view.subtitle = joined(sorts.into_iter().flatten(), " · ");
    view.stats([
        ("Hexes across", region.hexes.map(|hexes| hexes.to_string())),
        ("Travel Checks", modifier(region.check_modifier)),
        ("Hexes a Turn", modifier(region.hex_modifier)),
        ("Intruder Chance", modifier(region.intruder_modifier)),
    ]);
    let tables = EncounterType::all().filter_map(|sort| Some((sort.title(), region.table(sort)?)));
    for (label, id) in [("Procedure", &region.procedure)].into_iter().chain(tables) {
        view.field(
            label,
            &Rich::paragraph(entry_links(std::slice::from_ref(id), "", book)),
        );
    }
}
