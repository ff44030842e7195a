//! Rules for travel procedures and regions.

use std::collections::{HashMap, HashSet};

use super::{Linter, modifiers};
use crate::base::diagnostic::spelling::{Speller, did_you_mean, nearest};
use crate::base::diagnostic::{DefaultLevel, Examples, Rule};
use crate::base::quoting;
use crate::base::words::{counted, or_list, quoted};
use crate::compile::parse::kinds::travel as source;
use crate::game::model::table::EncounterType;
use crate::game::model::travel::{Procedure, Region};
use crate::game::value::id::name_key;

macro_rules! procedure {
    ($($lines:expr),+) => {
        concat!(
            "[[travel]]\nname = \"Punting\"\ncheck = \"Travel Check\"\n\
             day = { turns = 2, hexes = 3 }\n",
            "night = { turns = 2, hexes = 1 }\nintruders = { die = \"d6\", chance = 1 }\n",
            $($lines),+
        )
    };
}

macro_rules! region {
    ($lines:literal) => {
        concat!(
            "[[encounter_table]]\nname = \"Reeds\"\ndie = \"d6\"\n\
             rows.1-6 = \"Something rustles.\"\n\n",
            "[[region]]\nname = \"The Fen\"\nperilous = \"Reeds\"\ndangerous = \"Reeds\"\n\
             discovery = \"Reeds\"",
            $lines
        )
    };
}

const EFFECT: &str = procedure!("effect = [{ row = \"Bad Weather\", hexes = 1 }]");

pub static TRAVEL_EFFECT: Rule = Rule {
    code: "travel-effect",
    level: DefaultLevel::Error,
    rule: "An effect names a row of the procedure's Check, or of a table that the Check leads to, \
           and no row has two.",
    why: "An effect is tied to its row by the row's `name`. With any other name it would never \
          happen.",
    examples: Some(Examples {
        bad: procedure!("effect = [{ row = \"Bad Wether\", hexes = 1 }]"),
        good: EFFECT,
    }),
};

pub static TRAVEL_TURNS: Rule = Rule {
    code: "travel-turns",
    level: DefaultLevel::Error,
    rule: "A push names a Turn of the day, once, and a camp activity fits into a night.",
    why: "A cost for a Turn that never comes is never paid, and nobody could finish a longer \
          activity.",
    examples: Some(Examples {
        bad: procedure!("push = [{ turn = 5, dread = \"1d6\" }]"),
        good: procedure!("push = [{ turn = 4, dread = \"1d6\" }]"),
    }),
};

pub static REGION_TABLES: Rule = Rule {
    code: "region-tables",
    level: DefaultLevel::Warn,
    rule: "A region has each table that its procedure calls for, of the right type.",
    why: "When the dice call for a Discovery or a Wandering Intruder, the GM needs a table to \
          roll on. One table may serve for both Perilous and Dangerous Encounters, and a table \
          with no `type` for anything.",
    examples: Some(Examples {
        bad: region!(""),
        good: region!("\nintruder = \"Reeds\""),
    }),
};

macro_rules! surrounded {
    ($region:expr) => {
        procedure!(
            "surroundings = [{ name = \"Risky\", intruder_modifier = 1 }]\n\n",
            $region
        )
    };
}

pub static UNKNOWN_SURROUNDINGS: Rule = Rule {
    code: "unknown-surroundings",
    level: DefaultLevel::Warn,
    rule: "Where a procedure lists surroundings, its regions choose from that list.",
    why: "Any other word leaves the Wandering Intruder Chance as it is.",
    examples: Some(Examples {
        bad: surrounded!(region!(
            "\nintruder = \"Reeds\"\nprocedure = \"Punting\"\nsurroundings = \"Riskey\""
        )),
        good: surrounded!(region!(
            "\nintruder = \"Reeds\"\nprocedure = \"Punting\"\nsurroundings = \"Risky\""
        )),
    }),
};

pub fn check_procedure(source: &source::Procedure, model: &Procedure, linter: &mut Linter<'_>) {
    check_effects(source, model, linter);
    modifiers::check_procedure(source, model, linter);
    // A length of 0 stands for one that could not be read.
    if model.day.turns > 0 && model.night.turns > 0 {
        check_turns(source, model, linter);
    }
}

fn check_effects(source: &source::Procedure, model: &Procedure, linter: &mut Linter<'_>) {
    let tables = linter.book.tables_of(model);
    let names = || {
        tables
            .iter()
            .flat_map(|table| &table.rolls.rows)
            .filter_map(|row| row.name.as_deref())
    };
    let known: HashSet<String> = names().map(name_key).collect();
    let speller = Speller::new(names().map(|name| (name_key(name), name)));
    let mut first_for = HashMap::new();
    for (name, span) in source.effect.values().filter_map(|effect| effect.row.at()) {
        let (row, key) = (quoted(&name.0), name_key(&name.0));
        if !tables.is_empty() && !known.contains(&key) {
            let meant = speller.nearest(&key).copied();
            let advice = if meant.is_some() {
                ""
            } else {
                "Give the row a title: { name = \"…\", text = \"…\" }."
            };
            let message = format!(
                "there is no row called {row} in {}",
                or_list(tables.iter().map(|table| &table.head.name))
            );
            let fault = TRAVEL_EFFECT.at(span, message, did_you_mean(meant, advice));
            linter.report(fault.guess(meant.map(quoting::string)));
        } else if let Some(first) = first_for.insert(key, span) {
            let fault = TRAVEL_EFFECT.at(
                span,
                format!("{row} has two effects"),
                "Put their keys into one.",
            );
            linter.report(fault.related(first, "the other"));
        }
    }
}

fn check_turns(source: &source::Procedure, model: &Procedure, linter: &mut Linter<'_>) {
    let mut first_for = HashMap::new();
    for (push, span) in model
        .pushes
        .iter()
        .zip(source.push.values().map(|push| push.turn.span()))
    {
        let (Some(span), turn) = (span, push.turn) else {
            continue;
        };
        if u32::from(turn) > model.turns() {
            let help = format!(
                "Its `day` and `night` have {} Turns together.",
                model.turns()
            );
            linter.report(TRAVEL_TURNS.at(
                span,
                format!("this procedure has no Turn {turn}"),
                help,
            ));
        } else if let Some(first) = first_for.insert(turn, span) {
            let fault = TRAVEL_TURNS.at(
                span,
                format!("Turn {turn} has two costs"),
                "Put their keys into one.",
            );
            linter.report(fault.related(first, "the other"));
        }
    }
    for (activity, source) in model.camp.iter().zip(source.camp.values()) {
        if let Some(span) = source.turns.span()
            && activity.turns > model.night.turns
        {
            let help = format!(
                "The night has {}. Shorten the activity.",
                counted(model.night.turns.into(), "Turn")
            );
            linter.report(TRAVEL_TURNS.at(
                span,
                format!("{} outlasts the night", quoted(&activity.name)),
                help,
            ));
        }
    }
}

pub fn check_region(source: &source::Region, model: &Region, linter: &mut Linter<'_>) {
    use EncounterType::{Dangerous, Discovery, Intruder, Perilous};
    let procedure = linter.book.procedure(&model.procedure);
    if let Some(procedure) = procedure {
        modifiers::check_key(&source.check_modifier, procedure, linter);
    }
    let is_called_for = |sort| {
        procedure.is_some_and(|procedure| {
            (sort == Intruder && procedure.intruder_chance(model) > 0)
                || procedure
                    .effects
                    .iter()
                    .any(|effect| effect.encounter == Some(sort))
        })
    };
    let mut lacking = Vec::new();
    for (sort, key, field) in [
        (Perilous, "`perilous`", &source.perilous),
        (Dangerous, "`dangerous`", &source.dangerous),
        (Discovery, "`discovery`", &source.discovery),
        (Intruder, "`intruder`", &source.intruder),
    ] {
        if field.is_absent() && is_called_for(sort) {
            lacking.push(key);
        }
        let table = model.table(sort).and_then(|id| linter.book.table(id));
        let Some((table, span)) = table.zip(field.span()) else {
            continue;
        };
        let fits = |own| {
            own == sort || matches!((own, sort), (Perilous, Dangerous) | (Dangerous, Perilous))
        };
        if let Some(own) = table.r#type.filter(|own| !fits(*own)) {
            let message = format!("{} is a table of {}", quoted(&table.head.name), own.title());
            let help = format!(
                "Name a table of {}, or remove that table's `type`.",
                sort.title()
            );
            linter.report(REGION_TABLES.at(span, message, help));
        }
    }
    if let Some(first) = lacking.first() {
        let help = format!(
            "Name an encounter table for each, as in {} = \"…\".",
            first.trim_matches('`')
        );
        linter.report(REGION_TABLES.at(
            source.header,
            format!("this region has no {} table", or_list(&lacking)),
            help,
        ));
    }
    if let Some((procedure, (typed, span))) = procedure.zip(source.surroundings.at())
        && !procedure.surroundings.is_empty()
        && procedure.surroundings_of(model).is_none()
    {
        let names = || {
            procedure
                .surroundings
                .iter()
                .map(|known| known.name.as_str())
        };
        let message = format!(
            "{} has no surroundings called {}",
            procedure.head.name,
            quoted(&typed.0)
        );
        let meant = nearest(&typed.0, names());
        let advice = if meant.is_some() {
            String::new()
        } else {
            format!("Choose {}.", or_list(names()))
        };
        let help = did_you_mean(meant, &advice);
        linter.report(UNKNOWN_SURROUNDINGS.at(span, message, help));
    }
}
