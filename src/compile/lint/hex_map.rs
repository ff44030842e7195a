//! A map's grid against its legend, and its hexes and paths against its grid.

use std::collections::{HashMap, HashSet};

use super::Linter;
use crate::base::diagnostic::reading::{DUPLICATE_KEY, INPUT_LIMIT, INVALID_VALUE};
use crate::base::diagnostic::{DefaultLevel, Examples, Rule};
use crate::base::limits;
use crate::base::quoting;
use crate::base::source::Span;
use crate::base::words::{counted, quoted};
use crate::compile::parse::kinds::hex_map::{self as source, Grid, Letter, is_letter};
use crate::game::model::hex_map::{HexMap, IndexedMap};
use crate::game::value::hex::HexAt;

pub static HEX_OFF_MAP: Rule = Rule {
    code: "hex-off-map",
    level: DefaultLevel::Always,
    rule: "A keyed hex, and each hex of a path, is on the map's grid.",
    why: "It could not be drawn, nor travelled to. A hex's number is its column and then its row, \
          both counted from 1: 0302 is the third letter of the grid's second line.",
    examples: Some(Examples {
        bad: "[[hex_map]]\nname = \"Fen\"\ngrid = \"f f f\"\nlegend = { f = \"forest\" }\n\
              hex = [{ at = \"0103\", name = \"The Stump\" }]",
        good: "[[hex_map]]\nname = \"Fen\"\ngrid = \"f f f\"\nlegend = { f = \"forest\" }\n\
               hex = [{ at = \"0301\", name = \"The Stump\" }]",
    }),
};

/// More letters than this that the legend lacks are no slips, but some other text.
const MOST_UNKNOWN_LETTERS: usize = 20;

pub fn check(source: &source::HexMap, model: &HexMap, linter: &mut Linter<'_>) {
    if let Some(grid) = source.grid.get() {
        check_rows(grid, linter);
    }
    check_legend(source, linter);

    let map = IndexedMap::new(model);
    let mut first_keyed = HashMap::new();
    for (at, span) in source.hex.values().filter_map(|hex| hex.at.at()) {
        let first = *first_keyed.entry(*at).or_insert(span);
        if first == span {
            check_on_map(*at, span, &map, linter);
            continue;
        }
        let help = "Join the two into one, or give this one another hex.";
        let fault = DUPLICATE_KEY.at(span, format!("hex {at} is keyed twice"), help);
        linter.report(fault.related(first, "first keyed here"));
    }
    check_paths(source, &map, linter);
}

/// The length that most rows have is taken for the right one.
fn check_rows(grid: &Grid, linter: &mut Linter<'_>) {
    let rows_as_long = |row: &&Vec<Letter>| {
        let others = grid.rows.iter();
        others.filter(|other| other.len() == row.len()).count()
    };
    let Some(usual) = grid.rows.iter().rev().max_by_key(rows_as_long) else {
        return;
    };

    for (number, row) in (1..).zip(&grid.rows) {
        if row.len() == usual.len() {
            continue;
        }
        let hexes = counted(row.len(), "hex");
        let message = format!(
            "row {number} has {hexes}, and the map is {} wide",
            usual.len()
        );
        let help = "Give every row the same number of letters. For a hex with nothing in it, \
                    use a letter whose terrain is \"blank\".";
        let fault = INVALID_VALUE.at(grid.span(row), message, help);
        linter.report(fault.related(grid.span(usual), format!("this row has {}", usual.len())));
    }
}

fn check_legend(source: &source::HexMap, linter: &mut Linter<'_>) {
    let Some(legend) = source.legend.get() else {
        return;
    };
    let mut known = HashSet::new();
    for (typed, _) in &legend.0 {
        let letters: Vec<char> = typed.value.chars().filter(|c| is_letter(*c)).collect();
        let fault = match letters[..] {
            [letter] if known.insert(letter) => continue,
            [letter] => DUPLICATE_KEY.at(
                typed.span,
                format!("the legend has {} twice", quoted(&letter.to_string())),
                "Spaces don't count. Give one of the two another letter.",
            ),
            _ => INVALID_VALUE.at(
                typed.span,
                format!("{} is not one character", quoted(&typed.value)),
                "Each hex of the grid is one letter, digit or sign, and spaces don't count. \
                 The letter comes first, as in f = \"forest\".",
            ),
        };
        linter.report(fault);
        // The grid may well use it as it stands.
        known.extend(letters);
    }

    let Some(grid) = source.grid.get() else {
        return;
    };
    let mut unknown = 0;
    for (row, letters) in (1..).zip(&grid.rows) {
        for (column, hex) in (1..).zip(letters) {
            if unknown < MOST_UNKNOWN_LETTERS && known.insert(hex.letter) {
                unknown += 1;
                let letter = hex.letter.to_string();
                let message = format!("the legend does not say what {} is", quoted(&letter));
                let help = format!(
                    "Add it to `legend`, as in {} = \"forest\", or use one of the legend's \
                     letters. A capital is another letter.",
                    quoting::key(&letter)
                );
                let fault = INVALID_VALUE.at(grid.span(&[*hex]), message, help);
                linter.report(fault.label(format!("first in hex {}", HexAt::new(column, row))));
            }
        }
    }
}

fn check_paths(source: &source::HexMap, map: &IndexedMap<'_>, linter: &mut Linter<'_>) {
    let mut length = 0;
    for path in source.path.values() {
        let Some(span) = path.through.span() else {
            continue;
        };
        let hexes = path.through.items();
        for hex in hexes {
            check_on_map(hex.value, hex.span, map, linter);
        }

        let steps = hexes
            .windows(2)
            .map(|ends| ends[0].value.distance(ends[1].value));
        let steps: usize = steps.map(|steps| steps as usize).sum();
        if steps == 0 && path.through.count().is_some() {
            let help = "Name at least the hexes at its two ends, as in [\"0101\", \"0302\"].";
            linter.report(INVALID_VALUE.at(span, "this path leads nowhere", help));
        }
        length += steps;
        if length > limits::MAP_PATH_HEXES {
            let message = format!(
                "with this one, the map's paths cross more than {} hexes",
                limits::MAP_PATH_HEXES
            );
            return linter.report(INPUT_LIMIT.at(span, message, "Split the map into several."));
        }
    }
}

fn check_on_map(at: HexAt, span: Span, map: &IndexedMap<'_>, linter: &mut Linter<'_>) {
    let last = HexAt::new(map.map.columns.into(), map.map.rows.into());
    if map.contains(at) || last.row == 0 {
        return;
    }

    let mut help = format!(
        "That is column {}, row {}. This map has {} and {}, from 0101 to {last}.",
        at.column,
        at.row,
        counted(last.column as usize, "column"),
        counted(last.row as usize, "row"),
    );
    let swapped = HexAt::new(at.row, at.column);
    if map.contains(swapped) {
        help += &format!(" The column comes first: did you mean {swapped}?");
    }
    linter.report(HEX_OFF_MAP.at(span, format!("hex {at} is off the map"), help));
}
