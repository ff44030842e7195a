use std::collections::HashMap;

use super::Linter;
use crate::base::diagnostic::{DefaultLevel, Examples, Rule};
use crate::compile::parse::kinds::location as source;
use crate::game::model::book::Book;
use crate::game::model::location::Location;
use crate::game::value::id::Id;

macro_rules! mill {
    ($exits:literal) => {
        concat!(
            "[[location]]\nname = \"The Mill\"\n\n[[location.area]]\nname = \"Porch\"\nexits = ",
            $exits,
            "\n\n[[location.area]]\nname = \"Loft\"\n\n[[location.area]]\nname = \"Cellar\""
        )
    };
}

pub static UNREACHABLE_AREA: Rule = Rule {
    code: "unreachable-area",
    level: DefaultLevel::Warn,
    rule: "Where a location has exits, they lead to each of its areas.",
    why: "An area that cannot be reached has most likely lost its exit. The party starts at the \
          first area, at one with `entrance = true`, or where an exit comes in from elsewhere.",
    examples: Some(Examples {
        bad: mill!("[\"Loft\"]"),
        good: mill!("[\"Loft\", \"Cellar\"]"),
    }),
};

pub fn check(source: &source::Location, location: &Location, linter: &mut Linter<'_>) {
    let areas = || source.area.values().zip(&location.areas);
    // An exit or area that could not be read may be the one that is missing.
    let is_whole = source.area.count() == Some(location.areas.len())
        && areas().all(|(typed, area)| typed.exits.count() == Some(area.exits.len()));
    if !is_whole || location.areas.iter().all(|area| area.exits.is_empty()) {
        return;
    }

    for ((typed, area), is_reached) in areas().zip(reached(location, linter.book)) {
        let Some(span) = typed.name.span().filter(|_| !is_reached) else {
            continue;
        };
        let first = &location.areas[0].name;
        let message = format!("{} cannot be reached from {first}", area.name);
        let cause = if area.exits.iter().any(|exit| exit.one_way) {
            "A `one_way` exit only leads out. "
        } else {
            ""
        };
        let help = format!(
            "{cause}Add an exit that leads here, or if the party can come straight in, \
             add entrance = true."
        );
        linter.report(UNREACHABLE_AREA.at(span, message, help));
    }
}

/// For each area, whether the party can get there.
fn reached(location: &Location, book: &Book) -> Vec<bool> {
    let areas = &location.areas;
    let places: HashMap<&Id, usize> = areas.iter().map(|area| &area.id).zip(0..).collect();
    let mut neighbours = vec![Vec::new(); areas.len()];
    let mut open = vec![0];
    for (from, area) in areas.iter().enumerate() {
        let arrivals = book.arrivals(&area.id);
        if area.entrance || arrivals.iter().any(|(at, _)| !places.contains_key(&at.id)) {
            open.push(from);
        }
        for exit in &area.exits {
            match (places.get(&exit.to), exit.one_way) {
                (Some(&to), true) => neighbours[from].push(to),
                (Some(&to), false) => {
                    neighbours[from].push(to);
                    neighbours[to].push(from);
                }
                (None, true) => {}
                (None, false) => open.push(from),
            }
        }
    }

    let mut reached = vec![false; areas.len()];
    while let Some(at) = open.pop() {
        if !std::mem::replace(&mut reached[at], true) {
            open.extend(&neighbours[at]);
        }
    }
    reached
}
