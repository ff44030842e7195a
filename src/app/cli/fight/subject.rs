//! What is to be fought: level tags, a table, a location, or one adversary at every Level.

use std::io;

use crate::app::cli::{pack, refusal};
use crate::base::words::quoted;
use crate::compile::pipeline::Analysis;
use crate::compile::resolve::count::{self, Count};
use crate::compile::resolve::scope::Lookup;
use crate::game::model::Entry;
use crate::game::model::adversary::Adversary;
use crate::game::value::dice::Dice;
use crate::game::value::id::Kind;
use crate::game::value::keyword::AdversaryClass;
use crate::game::value::level_tag::{Flaw, LevelTag};
use crate::play::fight::rating::{Encounter, Layout};
use crate::play::fight::roster::{Band, can_fight};
use crate::play::fight::scenes::Scenes;

const KINDS: &[Kind] = &[
    Kind::Adversary,
    Kind::EncounterTable,
    Kind::Table,
    Kind::Location,
    Kind::Npc,
];

const EXAMPLE: &str = "\"Troll (L3-B), Bandits (4xL1-G)\"";

pub struct Subject<'a> {
    /// Absent for level tags.
    pub entry: Option<Entry<'a>>,
    pub layout: Layout,
    pub encounters: Vec<Encounter<'a>>,
}

/// `count` is for the grid.
pub fn read<'a>(typed: &str, count: i32, analysis: &'a Analysis) -> io::Result<Subject<'a>> {
    let lookup = analysis.scope.find(typed, KINDS);
    let is_name = !matches!(lookup, Lookup::Missing);
    let part = match lookup {
        Lookup::Found(target) if target.id.part().is_some() => Some(target),
        _ => None,
    };
    if !is_name && let Some(bands) = tagged(typed, analysis)? {
        return Ok(Subject::one(bands));
    }

    let scenes = Scenes::new(&analysis.book);
    let plural = analysis.scope.adversary_called(typed).filter(|_| !is_name);
    let name = plural.map_or(typed, |adversary| adversary.id.as_str());
    let entry = pack::find(analysis, name, KINDS, "adversary, table or location")?;
    let (layout, encounters) = match entry {
        Entry::Adversary(adversary) => {
            check_fights(adversary)?;
            (Layout::Grid, Encounter::of_grid(adversary, count))
        }
        Entry::Npc(_) => return Ok(Subject::one(vec![npc(typed, analysis)?])),
        Entry::Location(location) => {
            let areas = location.areas.iter();
            let asked = areas.filter(|area| part.is_none_or(|part| part.id == area.id));
            (
                Layout::List,
                asked.filter_map(|area| scenes.of_area(area)).collect(),
            )
        }
        _ => {
            let rows = entry.as_table().map(|table| scenes.of_rows(&table.rolls));
            (Layout::List, rows.unwrap_or_default())
        }
    };

    if encounters.is_empty() {
        let name = part.map_or(entry.name(), |part| part.name.as_str());
        return Err(refusal(match entry {
            Entry::Adversary(_) => {
                format!("{name} has no Levels or no Classes, so give it a level tag.")
            }
            Entry::Location(_) if part.is_none() => {
                format!("{name} has no level tags, such as (3xL1-G), in any of its areas.")
            }
            _ => format!("{name} has no level tags, such as (3xL1-G), so it holds no fight."),
        }));
    }
    Ok(Subject {
        entry: Some(entry),
        layout,
        encounters,
    })
}

impl<'a> Subject<'a> {
    fn one(bands: Vec<Band<'a>>) -> Subject<'a> {
        Subject {
            entry: None,
            layout: Layout::One,
            encounters: vec![Encounter {
                bands,
                ..Encounter::default()
            }],
        }
    }
}

/// Each name with its level tag. It is `None` for text that has no tag, and lists no names.
fn tagged<'a>(typed: &str, analysis: &'a Analysis) -> io::Result<Option<Vec<Band<'a>>>> {
    let typed = typed.replace("[[", "").replace("]]", "");
    let (mut bands, mut start) = (Vec::new(), 0);
    for (close, _) in typed.match_indices(')') {
        let Some((words, inside)) = typed[start..close].rsplit_once('(') else {
            continue;
        };
        let tag = match LevelTag::parse(inside) {
            None => continue,
            Some(Ok(tag) | Err(Flaw::Punctuation(tag))) => tag,
            Some(Err(Flaw::TooLarge(limit))) => return Err(refusal(limit)),
            Some(Err(_)) => return Err(no_tag(&typed[start..=close])),
        };
        bands.extend(bands_before(trimmed(words), tag, analysis)?);
        start = close + 1;
    }

    let rest = trimmed(&typed[start..]);
    let is_tag = |word: &&str| matches!(LevelTag::parse(word), Some(Ok(_)));
    if let Some(bare) = rest.split([' ', ',']).find(is_tag) {
        return Err(refusal(format!(
            "{} needs parentheses. Put all of the fight in quotes, as in {EXAMPLE}.",
            quoted(bare)
        )));
    }
    if bands.is_empty() && !rest.contains([',', '(']) {
        return Ok(None);
    }
    for name in rest.split(',').map(trimmed).filter(|name| !name.is_empty()) {
        bands.push(npc(name, analysis)?);
    }
    Ok(Some(bands))
}

/// The words before a tag end in its adversary. NPCs, who need no tag, may stand before that.
fn bands_before<'a>(
    words: &str,
    tag: LevelTag,
    analysis: &'a Analysis,
) -> io::Result<Vec<Band<'a>>> {
    let (mut bands, mut words) = (Vec::new(), words);
    let (count, adversary) = loop {
        match (counted_adversary(words, analysis), words.split_once(',')) {
            (Ok(found), _) => break found,
            (Err(error), None) => return Err(error),
            (Err(_), Some((first, rest))) => {
                bands.push(npc(trimmed(first), analysis)?);
                words = trimmed(rest);
            }
        }
    };

    if count.is_some() && tag.count.is_some() {
        let words = quoted(words);
        return Err(refusal(format!(
            "{words} is counted twice. Keep one of the two numbers."
        )));
    }
    let count = tag.count.or(count).unwrap_or(Dice::flat(1));
    bands.push(band(adversary, count, tag.level, tag.class)?);
    Ok(bands)
}

/// "Bandits", "the Troll" or "four Bandits".
fn counted_adversary<'a>(
    words: &str,
    analysis: &'a Analysis,
) -> io::Result<(Option<Dice>, &'a Adversary)> {
    if words.is_empty() {
        return Err(refusal(format!(
            "a level tag needs a name before it, as in {EXAMPLE}."
        )));
    }
    let find = |name: &str| {
        let scope = &analysis.scope;
        let is_plural = matches!(scope.find(name, &[Kind::Adversary]), Lookup::Missing);
        let singular = scope.adversary_called(name).filter(|_| is_plural);
        let name = singular.map_or(name, |adversary| adversary.id.as_str());
        let entry = pack::find(analysis, name, &[Kind::Adversary], "adversary")?;
        io::Result::Ok(
            entry
                .as_adversary()
                .expect("only adversaries were searched"),
        )
    };

    let whole = find(words);
    let Some((first, name)) = words.split_once(' ').filter(|_| whole.is_err()) else {
        return Ok((None, whole?));
    };
    if ["a", "an", "the"].contains(&first.to_lowercase().as_str()) {
        return Ok((None, find(name.trim())?));
    }
    match count::before_name(first, true) {
        Count::Sure(count) => Ok((Some(count), find(name.trim())?)),
        _ => Ok((None, whole?)),
    }
}

/// An NPC fights with their `stats`. Any other name lacks its tag.
fn npc<'a>(name: &str, analysis: &'a Analysis) -> io::Result<Band<'a>> {
    let Ok(Entry::Npc(npc)) = pack::find(analysis, name, &[Kind::Npc], "NPC") else {
        return Err(no_tag(name));
    };
    let stats = npc.stats.as_ref();
    let adversary = stats.and_then(|stats| analysis.book.adversary(stats.id.as_ref()?));
    let Some((stats, adversary)) = stats.zip(adversary) else {
        return Err(refusal(format!(
            "{} has no `stats` to fight with.",
            npc.head.name
        )));
    };
    band(adversary, stats.count.clone(), stats.level, stats.class)
}

fn band(
    adversary: &Adversary,
    count: Dice,
    level: i32,
    class: AdversaryClass,
) -> io::Result<Band<'_>> {
    check_fights(adversary)?;
    pack::check_can_be(adversary, level, class)?;
    Ok(Band {
        adversary,
        count,
        level,
        class,
    })
}

fn check_fights(adversary: &Adversary) -> io::Result<()> {
    if can_fight(adversary) {
        return Ok(());
    }
    let name = &adversary.head.name;
    Err(refusal(format!(
        "{name} has no Attack or no Dread, so it cannot be fought."
    )))
}

fn no_tag(words: &str) -> io::Error {
    refusal(format!(
        "{} needs a level tag with one Level and one Class, as in {EXAMPLE}.",
        quoted(trimmed(words))
    ))
}

/// Without what joins it to the rest of a list.
fn trimmed(words: &str) -> &str {
    let words = words.trim_matches(|c: char| c.is_whitespace() || ",;+&.".contains(c));
    words.strip_prefix("and ").unwrap_or(words).trim_start()
}
