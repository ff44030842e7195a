//! A journey's log, and the sum of many, for a terminal.

use crate::app::cli::roll::text::{self as roll, Detail};
use crate::base::words::{and_list, counted, joined, percent, printable};
use crate::game::value::keyword::Keyword;
use crate::play::MOST_DAYS;
use crate::play::journey::{Camp, Encounter, Journey, Plan, Toll, Turn};
use crate::play::route::{Leg, Route, Visit};
use crate::play::survey::Survey;
use crate::publish::render::terminal::Style;

const MARGIN: &str = "    ";

fn hexes(count: i32) -> String {
    format!("{count} {}", if count == 1 { "Hex" } else { "Hexes" })
}

fn heading(plan: &Plan<'_>, style: Style) -> String {
    let (region, rules) = (plan.region, &plan.procedure.head.name);
    let party = and_list(
        plan.party
            .iter()
            .map(|pc| format!("{} ({:+})", pc.name, pc.travel_modifier)),
    );
    let mut out = style.title(&printable(&format!("{}, under {rules}", region.head.name))) + "\n";
    out += &style.wrapped(
        "",
        &format!(
            "Party: {party}. On the move for {} a day.",
            counted(plan.turns as usize, "Turn")
        ),
    );

    if let Some(route) = plan.route {
        let goals = route.goals.iter().map(|at| place(&route.visit(*at), route));
        let (from, way) = (
            place(&route.visit(route.from), route),
            joined(goals, ", then to "),
        );
        let distance = hexes(plan.distance().unwrap_or(0));
        return out + &style.wrapped("", &format!("Route: {distance} from {from} to {way}."));
    }

    let mut facts = Vec::new();
    if let Some(across) = region.hexes {
        facts.push(format!("{} across", hexes(across.into())));
    }
    if region.difficult {
        facts.push("difficult terrain".into());
    }
    if region.check_modifier != 0 {
        facts.push(format!("Checks {:+}", region.check_modifier));
    }
    if region.hex_modifier != 0 {
        facts.push(format!("Hexes a Turn {:+}", region.hex_modifier));
    }
    if let Some(name) = &region.surroundings {
        facts.push(match plan.procedure.surroundings_of(region) {
            Some(_) => name.clone(),
            None => format!("{name} (no rule here)"),
        });
    }
    let chance = plan.procedure.intruder_chance(region).max(0);
    facts.push(format!("Intruder Chance {chance}"));
    out + &style.wrapped("", &format!("Region: {}.", facts.join(", ")))
}

/// "0302 The Stump (forest, The Open Fen)"
fn place(visit: &Visit<'_>, route: &Route<'_>) -> String {
    let ground = route.map.ground(visit.at).and_then(|it| it.name.clone());
    let terrain = ground.or(visit.terrain.map(|it| it.word().to_lowercase()));
    let region = visit.region.map(|id| route.book.name_of(id));
    let facts = joined(terrain.as_deref().into_iter().chain(region), ", ");
    match visit.name {
        Some(name) => format!("{} {name} ({facts})", visit.at),
        None => format!("{} ({facts})", visit.at),
    }
}

fn leg(leg: &Leg<'_>, direction: Option<&str>, route: &Route<'_>) -> String {
    let path = joined(leg.path.iter().map(|it| place(it, route)), ", then ");
    let moved = match (direction, leg.path.is_empty()) {
        (None, true) => format!("Stayed in {}", leg.at),
        (None, false) => format!("Moved to {path}"),
        (Some(way), true) => format!("The map ends to the {way}, so stayed in {}", leg.at),
        (Some(way), false) => format!("Strayed {way} to {path}"),
    };
    match leg.remaining {
        0 => format!("{moved}."),
        left => format!("{moved}; {} to go.", hexes(left)),
    }
}

pub fn log(journey: &Journey<'_>, plan: &Plan<'_>, style: Style) -> String {
    let mut out = heading(plan, style);
    for day in &journey.days {
        out += &format!("\n{}\n", style.title(&format!("Day {}", day.day)));
        out.extend(day.turns.iter().map(|one| turn(one, plan, style)));
        out.extend(day.camp.iter().map(|one| camp(one, plan, style)));
    }
    let turns = || journey.days.iter().flat_map(|day| &day.turns);
    let (covered, gained) = (
        turns().map(|turn| turn.hexes).sum(),
        turns().next_back().map_or(0, |turn| turn.progress),
    );
    let crossing = match (journey.crossed_on_day, plan.distance()) {
        (Some(day), _) if plan.route.is_some() => format!(" It arrived on day {day}."),
        (Some(day), _) => format!(" It was across on day {day}."),
        (None, Some(across)) => {
            format!(" It still has {} to go.", hexes(across - gained))
        }
        (None, None) => String::new(),
    };
    let days = counted(journey.days.len(), "day");
    format!(
        "{out}\n{}",
        style.wrapped(
            "",
            &format!("In {days} the party covered {}.{crossing}", hexes(covered))
        )
    )
}

fn turn(turn: &Turn<'_>, plan: &Plan<'_>, style: Style) -> String {
    let night = if turn.night { " (night)" } else { "" };
    let mut burdens = String::new();
    if turn.tired {
        burdens += ", Tired";
    }
    if turn.carried_modifier != 0 {
        burdens += &format!(", with {:+} from the last Turn", turn.carried_modifier);
    }

    let mut out = style.wrapped(
        "  ",
        &format!("Turn {}{night}: {} leads{burdens}", turn.turn, turn.pc),
    );
    out += &tolls("Pushing on", &turn.push, style);
    out += &roll::chain(&turn.check, MARGIN.len(), Detail::AbilityNames, style);
    out += &tolls("The toll", &turn.tolls, style);
    out += &encounters(&turn.encounters, plan, style);
    if let Some((way, route)) = turn.leg.as_ref().zip(plan.route) {
        return out + &style.wrapped(MARGIN, &leg(way, turn.direction, route));
    }
    let astray = turn
        .direction
        .map(|direction| format!(" {direction}, when bound north"))
        .unwrap_or_default();
    out + &style.wrapped(
        MARGIN,
        &format!(
            "Moved {}{astray}; {} gained so far.",
            hexes(turn.hexes),
            turn.progress
        ),
    )
}

fn tolls(label: &str, tolls: &[Toll<'_>], style: Style) -> String {
    let toll = |toll: &Toll<'_>| {
        let mut events = Vec::new();
        if let Some(check) = &toll.check {
            events.push(format!("rolls {}", check.total));
        }
        if toll.tired {
            events.push("is Tired".into());
        }
        if toll.dread > 0 {
            events.push(format!("suffers {} Dread", toll.dread));
        } else if !toll.tired {
            events.push("is fine".into());
        }
        format!("{} {}", toll.pc, and_list(events))
    };
    if tolls.is_empty() {
        return String::new();
    }
    style.wrapped(
        MARGIN,
        &format!("{label}: {}.", joined(tolls.iter().map(toll), "; ")),
    )
}

fn encounters(encounters: &[Encounter<'_>], plan: &Plan<'_>, style: Style) -> String {
    let place = plan.route.map_or("region", |_| "hex");
    let one = |encounter: &Encounter<'_>| match &encounter.result {
        Some(chain) => roll::chain(chain, MARGIN.len(), Detail::AbilityNames, style),
        None => style.wrapped(
            MARGIN,
            &format!("The {place} has no table of {}.", encounter.r#type.title()),
        ),
    };
    encounters.iter().map(one).collect()
}

fn camp(camp: &Camp<'_>, plan: &Plan<'_>, style: Style) -> String {
    let duty = camp
        .on_duty
        .zip(plan.duty)
        .map(|(pc, duty)| format!(" ({}: {pc})", duty.name))
        .unwrap_or_default();
    let carried = match camp.carried_modifier {
        0 => String::new(),
        modifier => format!(", with {modifier:+} from the road"),
    };
    let rolls = match (camp.rolls.as_slice(), camp.encounters.len()) {
        ([], _) => "No roll is needed".into(),
        (rolls, 0) => format!("Rolled {}: a quiet night", and_list(rolls)),
        (rolls, count) => format!("Rolled {}: {}", and_list(rolls), counted(count, "intruder")),
    };
    let mut out = style.wrapped(
        "  ",
        &format!(
            "Camp{duty}: Intruder Chance {}{carried}. {rolls}.",
            camp.intruder_chance
        ),
    );
    out += &encounters(&camp.encounters, plan, style);
    if !camp.encounters.is_empty() {
        out += &style.wrapped(
            MARGIN,
            "Then roll for the intruder's Reaction, a table that eemc lacks.",
        );
    }
    if !camp.rested.is_empty() {
        out += &style.wrapped(
            MARGIN,
            &format!("No longer Tired: {}.", and_list(&camp.rested)),
        );
    }
    out
}

pub fn survey(survey: &Survey, plan: &Plan<'_>, style: Style) -> String {
    let within = counted(plan.days.unwrap_or(MOST_DAYS) as usize, "day");
    let crossing = match &survey.days_to_cross {
        None if plan.distance().is_none() => "unknown: give the region its `hexes`".into(),
        None => format!("no party got across in {within}"),
        Some(days) => {
            let mut figures = format!(
                "{:.2} (median {}, from {} to {})",
                days.mean, days.median, days.min, days.max
            );
            if days.share < 1.0 {
                let share = percent(days.share);
                figures += &format!(", for the {share} that got across in {within}");
            }
            figures
        }
    };
    let rate = |rate: f64| format!("{rate:.2}");
    let lines = [
        ("Encounters a day", rate(survey.encounters_per_day)),
        ("  Perilous", rate(survey.perilous_per_day)),
        ("  Dangerous", rate(survey.dangerous_per_day)),
        ("  Wandering Intruders", rate(survey.intruders_per_day)),
        ("Discoveries a day", rate(survey.discoveries_per_day)),
        ("Hexes gained a day", rate(survey.hexes_per_day)),
        (
            "Dread a day, each PC",
            rate(survey.dread_per_day) + " (fights aside)",
        ),
        ("Uneventful Turns", percent(survey.uneventful_share)),
        ("Days to cross", crossing),
    ];
    let lines: String = lines
        .iter()
        .map(|(label, value)| style.wrapped(&format!("  {label:<23}"), value))
        .collect();
    format!(
        "{}\n{}\n{lines}",
        heading(plan, style),
        style.bold(&format!(
            "Over {}",
            counted(survey.runs as usize, "journey")
        ))
    )
}
