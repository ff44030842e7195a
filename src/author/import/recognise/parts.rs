//! The pieces of a stat block's prose, and the keys and abilities that they become.

use std::collections::BTreeMap;

use super::labels::Section;
use super::{printed, stats};
use crate::author::import::draft::record::{DraftRecord, list};
use crate::author::import::draft::{Draft, DraftEntry, table};
use crate::author::import::layout::captions::dice_in;
use crate::author::import::layout::lines::Line;
use crate::author::import::layout::table::PageTable;
use crate::author::import::notes::Notes;
use crate::base::quoting;
use crate::base::words;
use crate::compile::parse::kinds::adversary::Ability;
use crate::compile::parse::read::Record;
use crate::game::model::adversary::Gate;

/// An ability, or one of the adversary's own pieces of prose.
pub struct Part {
    pub section: Section,
    pub line: usize,
    pub title: String,
    pub text: String,
    pub table: Option<PageTable>,
    pub style: Style,
    /// Whether an empty line stands above its name, and nothing else marks it as an ability.
    pub stands_apart: bool,
    /// Whether it is the first below the heading of the abilities.
    pub is_announced: bool,
}

/// How a name is set.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Style {
    pub heading: Option<usize>,
    pub is_run_in: bool,
    is_item: bool,
    is_in_capitals: bool,
}

impl Part {
    pub fn new(section: Section, title: &str, text: &str) -> Part {
        Part {
            section,
            line: 0,
            title: title.into(),
            text: text.into(),
            table: None,
            style: Style::default(),
            stands_apart: false,
            is_announced: false,
        }
    }
}

impl Style {
    pub fn of(line: &Line, title: &str, text: &str) -> Style {
        Style {
            heading: line.heading,
            is_run_in: !text.is_empty(),
            is_item: line.is_item,
            is_in_capitals: !Gate::split_from(title).0.contains(char::is_lowercase),
        }
    }
}

pub fn fill(entry: &mut DraftEntry, parts: Vec<Part>, draft: &mut Draft) {
    doubt_last_abilities(&entry.name, &parts, &mut draft.notes);

    let mut prose: BTreeMap<&str, Vec<String>> = BTreeMap::new();
    for part in parts {
        match part.section {
            Section::Prose(_) if part.text.is_empty() => {}
            Section::Prose(key) => prose.entry(key).or_default().push(part.text),
            _ => entry.abilities.push(ability(part, draft)),
        }
    }
    for (key, texts) in prose {
        entry.record.set(key, draft.prose(&texts.join("\n")));
    }
}

/// A headed passage below a stat block looks like one more ability. It gives itself away if it is
/// set otherwise than the first ability, has no `Abilities` above it, or says nothing of the rules.
fn doubt_last_abilities(adversary: &str, parts: &[Part], notes: &mut Notes) {
    let is_ability = |part: &&Part| part.section == Section::Abilities;
    let abilities: Vec<&Part> = parts.iter().filter(is_ability).collect();
    let Some(first) = abilities.first() else {
        return;
    };

    let is_close_set = abilities
        .get(1)
        .is_some_and(|second| !second.stands_apart && Gate::split_from(&second.title).1.is_empty());

    for (from_end, part) in abilities.iter().rev().enumerate() {
        let is_plain = part.style == Style::default() && Gate::split_from(&part.title).1.is_empty();
        if part.is_announced || !(part.stands_apart || from_end == 0 && is_plain) {
            break;
        }

        let is_unannounced = !first.is_announced && !part.style.is_run_in;
        let is_unlike = part.style != first.style || is_unannounced || is_close_set;
        if part.table.is_none() && (part.stands_apart && is_unlike || !speaks_of_rules(&part.text))
        {
            let adversary = words::quoted(adversary);
            let message = format!("read as an ability of {adversary}, not as a passage of its own");
            notes.doubt(part.line, message, &part.title);
        }
    }
}

fn speaks_of_rules(text: &str) -> bool {
    let term = pattern!(
        r"(?-u:\b)(?:Dread|Checks?|Attack|Defense|Block|Actions?|Courage|Combat|Rounds?|Turns?",
        r"|Advantage|Disadvantage|Close|Nearby|Faraway|targets?|[A-Z]{4,})(?-u:\b)| [-+−][0-9]"
    );
    term.is_match(text) || dice_in(text).next().is_some()
}

fn ability(part: Part, draft: &mut Draft) -> DraftRecord {
    let mut record = DraftRecord::new(Ability::SHAPE);
    let (name, gates) = Gate::split_from(&part.title);
    record.set("name", quoting::string(&draft.name(name)));
    if !gates.is_empty() {
        record.set("only", list(gates.into_iter().map(Gate::short)));
    }

    // eemc prints `set` and `rolls` after the text.
    let mut text = part.text.as_str();
    if part.table.is_some()
        && let Some((rest, picks)) = printed::closing_picks(text)
    {
        record.set("rolls", picks.into());
        text = rest;
    }
    if let Some(found) = pattern!(r"(?:^|[.!?:](\s+))\*?\(([^()]+)\)\*?$").captures(text)
        && found[2].len() < 100
        && let Some(set) = stats::changes(&found[2], draft)
    {
        record.set("set", set);
        text = &text[..found.get(1).map_or(0, |space| space.start())];
    }
    if !text.is_empty() {
        record.set("text", draft.prose(text));
    }

    if let Some(found) = part.table {
        if !found.clues.column.is_empty() {
            draft.notes.aside(
                part.line,
                "the title of the results' column",
                &found.clues.column,
            );
        }
        table::fill(&mut record, found.rows, found.clues, text, draft);
    }
    record
}
