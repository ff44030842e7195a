//! The hexes that `--from`, `--via` and `--to` name.

use std::io;

use crate::app::cli::refusal;
use crate::base::diagnostic::spelling::{did_you_mean, nearest};
use crate::base::words::{or_list, quoted};
use crate::game::model::book::Book;
use crate::game::model::hex_map::{HexMap, IndexedMap};
use crate::game::model::travel::{Region, USUAL_PROCEDURE};
use crate::game::value::hex::HexAt;
use crate::game::value::id::{Id, Kind, SRD, name_key};
use crate::play::route::Route;

pub fn route<'a>(map: &'a HexMap, book: &'a Book, stops: &[&str]) -> io::Result<Route<'a>> {
    let mut route = Route {
        map: IndexedMap::new(map),
        book,
        from: HexAt::new(1, 1),
        goals: Vec::new(),
    };
    let stops = stops.iter().map(|typed| hex(typed, &route));
    route.goals = stops.collect::<io::Result<_>>()?;
    route.from = route.goals.remove(0);

    if route.remaining(route.start()) == 0 {
        let at = route.from;
        return Err(refusal(format!(
            "the party is in {at} already. Give --to another hex, or add a --via."
        )));
    }
    Ok(route)
}

/// By its number, or by the name that the map gives it.
fn hex(typed: &str, route: &Route<'_>) -> io::Result<HexAt> {
    let map = route.map.map;
    let title = &map.head.name;
    if let Ok(at) = HexAt::parse(typed) {
        if route.map.contains(at) {
            return Ok(at);
        }
        let last = HexAt::new(map.columns.into(), map.rows.into());
        return Err(refusal(format!(
            "hex {at} is off {title}, which runs from 0101 to {last}. The column comes first."
        )));
    }

    let mut names = Vec::new();
    for hex in &map.hexes {
        let location = hex.location.as_ref().map(|id| route.book.name_of(id));
        names.extend(
            hex.name
                .as_deref()
                .into_iter()
                .chain(location)
                .map(|it| (it, hex.at)),
        );
    }
    let fitting = names.iter().filter(|it| name_key(it.0) == name_key(typed));
    let mut fitting: Vec<HexAt> = fitting.map(|(_, at)| *at).collect();
    fitting.dedup();
    let typed_name = quoted(typed);
    Err(refusal(match fitting[..] {
        [at] => return Ok(at),
        [] => {
            let meant = nearest(typed, names.iter().map(|(name, _)| *name));
            let advice = "Give a keyed hex's name, or a number: 0302 is column 3, row 2.";
            format!(
                "{title} has no hex called {typed_name}. {}",
                did_you_mean(meant, advice)
            )
        }
        _ => format!(
            "several hexes are called {typed_name}. Choose {}.",
            or_list(fitting)
        ),
    }))
}

/// Stands in wherever a hex has no region. It changes nothing and has no tables, and it takes its
/// procedure from the first region on the way.
pub fn open_country(route: &Route<'_>) -> Region {
    let mut position = route.start();
    let way = route.walk(&mut position, route.remaining(route.start()), None);
    let mut hexes = [route.from]
        .into_iter()
        .chain(way.path.iter().map(|it| it.at));
    let first = hexes.find_map(|at| route.region(at));
    let usual = Id::new(SRD, Kind::Travel, USUAL_PROCEDURE);
    Region {
        head: route.map.map.head.clone(),
        procedure: first.map_or(usual, |region| region.procedure.clone()),
        terrain: None,
        difficult: false,
        hexes: None,
        surroundings: None,
        check_modifier: 0,
        hex_modifier: 0,
        intruder_modifier: 0,
        perilous: None,
        dangerous: None,
        discovery: None,
        intruder: None,
    }
}
