//! Finds where each stat block starts: its name, its description and its stats.

use std::ops::Range;

use super::labels::section;
use super::stats::Run;
use super::{printed, profile};
use crate::author::import::layout::lines::Line;
use crate::author::import::layout::text::{could_be_name, dangles, ends_sentence, is_title};
use crate::author::import::notes::Notes;

/// How many lines of description may stand between a name and its stats or rows.
pub const MOST_DESCRIPTION_LINES: usize = 40;

/// A stat block, down to its last stat. Its numbers are places among the lines.
pub struct Head {
    pub start: usize,
    pub has_name: bool,
    pub profile: String,
    pub description: Range<usize>,
    pub stats: Run,
    pub end: usize,
}

pub fn find(lines: &[Line], notes: &mut Notes) -> Vec<Head> {
    let (mut heads, mut at) = (Vec::<Head>::new(), 0);
    // Whether the last head is a name and a type, as eemc prints them, whose stats may still come.
    let mut awaits_stats = false;
    while let Some(line) = lines.get(at) {
        let floor = heads.last().map_or(0, |head| head.end);
        let above = lines[floor..at]
            .last()
            .filter(|above| above.table.is_none());
        let may_be_named = above.is_some_and(|above| section(&above.text).is_none());
        let is_named = may_be_named && above.is_some_and(|above| is_title(&above.text));
        let stands_apart = may_be_named && above.is_some_and(|above| above.after_gap);

        if printed::is_adversary_subtitle(&line.text) && (is_named || stands_apart) {
            heads.push(Head {
                start: at - 1,
                has_name: true,
                profile: line.text.clone(),
                description: 0..0,
                stats: Run::default(),
                end: at + 1,
            });
            awaits_stats = true;
        } else if let Some(stats) = Run::at(&lines[at..]) {
            let end = at + stats.length();
            let is_prose = ends_sentence(&lines[end - 1].text)
                || above.is_some_and(|above| dangles(&above.text));
            let is_block = is_block(&stats, is_prose, is_named || at == 0);
            let is_awaited = awaits_stats && !is_named && (is_block || line.after_gap && !is_prose);

            if is_awaited && let Some(head) = heads.last_mut() {
                (head.description, head.stats, head.end) = (floor..at, stats, end);
            } else if is_block {
                heads.push(named(lines, floor..at, stats, notes));
            }
            if is_awaited || is_block {
                (at, awaits_stats) = (end - 1, false);
            }
        } else if section(&line.text).is_some() {
            awaits_stats = false;
        }
        at += 1;
    }
    heads
}

/// An ability's text may list stats too, but as a sentence, and seldom Levels or Classes.
fn is_block(stats: &Run, is_prose: bool, could_start_block: bool) -> bool {
    if stats.has("level") || stats.has("classes") {
        return stats.count() >= if is_prose { 5 } else { 2 };
    }
    stats.count() >= 4 && stats.is_clean() && !is_prose && could_start_block
}

/// Finds the name of the block whose stats follow the lines `free`.
fn named(lines: &[Line], free: Range<usize>, stats: Run, notes: &mut Notes) -> Head {
    let (end, mut below, mut profile) = (free.end + stats.length(), free.end, String::new());
    if let [.., name, words] = &lines[free.clone()]
        && !stats.has_profile()
        && is_title(&name.text)
        && profile::is_profile(&words.text)
    {
        (profile, below) = (words.text.clone(), below - 1);
    }
    let start = name_above(&lines[free.start..below]).map(|at| free.start + at);
    if let Some(start) = start
        && start + 1 < below
        && free.start > 0
        && lines[start].heading.is_none()
    {
        let name = &lines[start];
        notes.doubt(
            name.number,
            "read as the name of the next adversary, and the text below as its description",
            &name.text,
        );
    }
    let mut description = start.map_or(below, |start| start + 1)..below;
    if let Some(words) = lines[description.clone()]
        .first()
        .filter(|line| profile::is_profile(&line.text))
    {
        profile += &format!(", {}", words.text);
        description.start += 1;
    }
    Head {
        start: start.unwrap_or(below),
        has_name: start.is_some(),
        profile,
        description,
        stats,
        end,
    }
}

/// The line that names what follows `lines`: the last one, or a heading with only prose below it.
pub fn name_above(lines: &[Line]) -> Option<usize> {
    let is_name = |line: &Line| could_be_name(&line.text) && section(&line.text).is_none();
    let last = lines.last()?;
    let stands_alone = lines[..lines.len() - 1]
        .last()
        .is_none_or(|above| above.ends_before(last));
    let has_heading = lines
        .iter()
        .rev()
        .skip(1)
        .take(MOST_DESCRIPTION_LINES)
        .any(|line| line.heading.is_some());
    let is_loose_name = stands_alone
        && !has_heading
        && !ends_sentence(&last.text)
        && !last.text.contains(". ")
        && last
            .text
            .starts_with(|c: char| c.is_alphanumeric() || "\"'“‘".contains(c));
    if is_name(last) && (last.heading.is_some() || is_title(&last.text) || is_loose_name) {
        return Some(lines.len() - 1);
    }
    let is_heading = |line: &Line| {
        line.heading.is_some()
            || is_title(&line.text) && !ends_sentence(&line.text)
            || section(&line.text).is_some()
    };
    let is_profile = |at: usize| {
        lines[at].heading.is_none()
            && lines[..at].last().is_some_and(is_heading)
            && profile::is_profile(&lines[at].text)
    };
    let mut near = lines.iter().enumerate().rev().take(MOST_DESCRIPTION_LINES);
    let (at, line) = near.find(|(at, line)| is_heading(line) && !is_profile(*at))?;
    let is_ability = lines[..at]
        .last()
        .is_some_and(|above| section(&above.text).is_some());
    (is_name(line) && !is_ability && (line.after_gap || !line.text.contains(char::is_lowercase)))
        .then_some(at)
}
