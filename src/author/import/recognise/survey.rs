//! What a long draft needs to know before it can cut out a passage to be read.

use super::labels::{self, Section, section};
use super::{document, heads, printed, profile, titles};
use crate::author::import::draft::Draft;
use crate::author::import::layout::lines::{self, Line};
use crate::author::import::layout::text::{is_gated_title, is_title};
use crate::author::import::layout::{markdown, rolls};
use crate::author::import::notes::Notes;
use crate::game::model::adversary::Gate;

/// Fewer are more likely a person's, or another game's.
pub const FEWEST_STATS: usize = 4;

/// The lines of a stat block, from 0: its name, and its first and last stats.
pub struct StatLines {
    pub name: Option<usize>,
    pub first: usize,
    pub last: usize,
}

impl StatLines {
    pub fn start(&self) -> usize {
        self.name.unwrap_or(self.first)
    }
}

pub fn stat_blocks(markdown: &str) -> Vec<StatLines> {
    let scratch = &mut Draft::of_manuscript("");
    let lines = document::prepared(super::lines_of(markdown, scratch), scratch);
    let mut found = Vec::new();
    for head in heads::find(&lines, &mut scratch.notes) {
        let number = |at: usize| lines[at].number - 1;
        if head.stats.count() >= FEWEST_STATS
            || head.stats.count() > 0 && head.profile.starts_with("Creeper")
        {
            found.push(StatLines {
                name: head.has_name.then(|| number(head.start)),
                first: number(head.end - head.stats.length()),
                last: number(head.end - 1),
            });
        }
    }
    found
}

/// What a line would be, below an adversary's stats.
#[derive(Clone, Copy, PartialEq)]
pub enum Piece {
    AbilitiesHeading,
    AdviceHeading,
    /// `Sulk (B, C)`
    GatedName,
    Name,
    /// `Sulk. It glares.`
    RunIn,
    Row,
    /// Courage, or the adversary's sizes and descriptors.
    Stat,
    Prose,
}

pub fn piece(markdown: &str) -> Piece {
    let typed = markdown.trim_start_matches(['|', ' ']);
    let Some(line) = lines::split(typed, 1, true, &mut Notes::default()).pop() else {
        return Piece::Prose;
    };
    let line: Line = markdown::unmarked(&line);
    let text = markdown::plain(&line.text);
    let is_named = |(name, rest): (&str, &str)| {
        !rest.is_empty() && (line.bold > 0 || is_title(Gate::split_from(name).0))
    };
    let first_word = text.split([' ', ':']).next().unwrap_or_default();
    match section(&text) {
        Some(Section::Abilities) => Piece::AbilitiesHeading,
        Some(_) => Piece::AdviceHeading,
        None if printed::is_courage_label(first_word)
            && text.contains(|c: char| c.is_ascii_digit()) =>
        {
            Piece::Stat
        }
        None if rolls::split(&text).is_some() => Piece::Row,
        None if is_gated_title(&text) && is_title(Gate::split_from(&text).0) => Piece::GatedName,
        None if titles::run_in(&line).is_some_and(is_named) => Piece::RunIn,
        None if profile::is_profile(&text) => Piece::Stat,
        None if is_title(&text) || line.bold > 0 => Piece::Name,
        None => Piece::Prose,
    }
}

/// `Table · Roll d6`, as eemc prints it below a name.
pub fn is_subtitle(words: &str) -> bool {
    printed::table_subtitle(words).is_some()
}

/// Whether an entry says this word by a key, or by its shape, and so need not hold it.
pub fn is_label(word: &str) -> bool {
    const OTHERS: &[&str] = &[
        "goon", "bruiser", "champion", "creature", "at", "the", "table", "roll", "result",
        "results", "odds", "check", "stat", "stats", "value", "or", "and", "to", "more", "less",
        "times", "for", "each", "column", "note", "br", "nbsp", "amp", "ndash", "mdash", "minus",
        "special", "dice",
    ];
    OTHERS.contains(&word)
        || labels::adversary_key(word).is_some()
        || labels::is_stat_or_courage(word)
        || section(word).is_some()
}
