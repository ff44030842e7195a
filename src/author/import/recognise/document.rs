//! Cuts lines into stat blocks and tables.

use std::ops::Range;

use super::labels::{self, section};
use super::stats::{self, Run};
use super::{abilities, dashes, profile, rows};
use crate::author::import::draft::{Draft, table, values};
use crate::author::import::layout::lines::{Line, paragraphs};
use crate::author::import::layout::table::Clues;
use crate::author::import::layout::text::{could_be_name, dangles, ends_sentence, is_title};
use crate::game::value::dice::Dice;
use crate::game::value::id::Kind;

/// How many lines of description may stand between a name and its stats or rows.
const MOST_DESCRIPTION_LINES: usize = 40;

/// A stat block, down to its last stat. Its numbers are places among the lines.
struct Head {
    start: usize,
    has_name: bool,
    profile: String,
    description: Range<usize>,
    stats: Run,
    end: usize,
}

pub fn read(lines: Vec<Line>, draft: &mut Draft) {
    let mut lines: Vec<Line> = lines.into_iter().flat_map(parted).collect();
    dashes::settle(&mut lines, &mut draft.notes);
    let lines = without_courage(&lines, draft);
    let heads = heads(&lines, draft);
    tables(
        &lines[..heads.first().map_or(lines.len(), |head| head.start)],
        draft,
    );
    for (at, head) in heads.iter().enumerate() {
        let end = heads.get(at + 1).map_or(lines.len(), |next| next.start);
        let taken = adversary(head, &lines[..end], draft);
        tables(&lines[taken..end], draft);
    }
}

/// Takes out each line such as `Courage 3`, unless it names a table or is part of a sentence.
fn without_courage(lines: &[Line], draft: &mut Draft) -> Vec<Line> {
    let (mut kept, mut after_gap) = (Vec::<Line>::new(), false);
    for (at, line) in lines.iter().enumerate() {
        after_gap |= line.after_gap;
        let is_prose = !after_gap && kept.last().is_some_and(|above| dangles(&above.text));
        let names_table = line.text.starts_with(['C', 'c']) && rows::starts(&lines[at + 1..]);
        if is_prose || names_table || !labels::is_courage(&line.text, line.number, draft) {
            kept.push(Line {
                after_gap: std::mem::take(&mut after_gap),
                ..line.clone()
            });
        }
    }
    kept
}

/// A copy from a PDF may put the name in front of the stats, and `Abilities` behind them.
fn parted(line: Line) -> Vec<Line> {
    let mut lines = vec![line];
    let before = pattern!(r"^(.+?)[ :,–—-]+((?i:Level:? [0-9][0-9–-]*[ ,;·|]+Class).*)$");
    if let Some(found) = before
        .captures(&lines[0].text)
        .filter(|found| is_title(&found[1]) && !profile::is_profile(&found[1]))
    {
        lines = vec![
            lines[0].with_text(&found[1]),
            Line {
                heading: None,
                ..lines[0].with_text(&found[2])
            },
        ];
    }
    let last = &lines[lines.len() - 1];
    if let Some(found) = pattern!(r"^((?:.* )?(?i:Actions:? [0-9])) (\S+)$")
        .captures(&last.text)
        .filter(|found| section(&found[2]) == Some("abilities"))
    {
        let parts = [last.with_text(&found[1]), last.with_text(&found[2])];
        lines.pop();
        lines.extend(parts);
    }
    lines
}

fn heads(lines: &[Line], draft: &mut Draft) -> Vec<Head> {
    let (mut heads, mut at) = (Vec::<Head>::new(), 0);
    // Whether the last head is a name and a type, as eemc prints them, whose stats may still come.
    let mut awaits_stats = false;
    while let Some(line) = lines.get(at) {
        let floor = heads.last().map_or(0, |head| head.end);
        let above = lines[floor..at].last();
        let is_type = pattern!(r"^(?:Creature|Critter|Creeper)(?: ·|$)").is_match(&line.text);
        if is_type
            && above.is_some_and(|name| {
                (name.after_gap || is_title(&name.text)) && section(&name.text).is_none()
            })
        {
            let (profile, stats) = (line.text.clone(), Run::default());
            heads.push(Head {
                start: at - 1,
                has_name: true,
                profile,
                description: 0..0,
                stats,
                end: at + 1,
            });
            awaits_stats = true;
        } else if let Some(stats) = Run::at(&lines[at..]) {
            let (end, is_named) = (
                at + stats.length(),
                above.is_some_and(|above| is_title(&above.text) && section(&above.text).is_none()),
            );
            // An ability's text may list stats too, but as a sentence, and seldom Levels or Classes.
            let is_prose = ends_sentence(&lines[end - 1].text)
                || above.is_some_and(|above| dangles(&above.text));
            let is_block = match stats.has("level") || stats.has("classes") {
                true => stats.count() >= if is_prose { 5 } else { 2 },
                false => {
                    stats.count() >= 4 && stats.is_clean() && !is_prose && (is_named || at == 0)
                }
            };
            if let Some(head) = heads
                .last_mut()
                .filter(|_| awaits_stats && !is_named && (is_block || line.after_gap && !is_prose))
            {
                (head.description, head.stats, head.end) = (floor..at, stats, end);
            } else if is_block {
                heads.push(named(lines, floor..at, stats, draft));
            } else {
                at += 1;
                continue;
            }
            (at, awaits_stats) = (end - 1, false);
        } else if section(&line.text).is_some() {
            awaits_stats = false;
        }
        at += 1;
    }
    heads
}

/// Finds the name of the block whose stats follow the lines `free`.
fn named(lines: &[Line], free: Range<usize>, stats: Run, draft: &mut Draft) -> Head {
    let (end, mut below, mut profile) = (free.end + stats.length(), free.end, String::new());
    if let [.., name, words] = &lines[free.clone()]
        && !stats.has_profile()
        && is_title(&name.text)
        && profile::is_profile(&words.text)
    {
        (profile, below) = (words.text.clone(), below - 1);
    }
    let start = name_above(&lines[free.start..below]).map(|at| free.start + at);
    if let Some(name) = start
        .filter(|start| start + 1 < below && free.start > 0)
        .map(|at| &lines[at])
        .filter(|name| name.heading.is_none())
    {
        draft.notes.doubt(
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
fn name_above(lines: &[Line]) -> Option<usize> {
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
    let is_loose_name =
        stands_alone && !has_heading && !ends_sentence(&last.text) && !last.text.contains(". ");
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

/// Reads one adversary, and returns the place of the first line that is not its own.
fn adversary(head: &Head, lines: &[Line], draft: &mut Draft) -> usize {
    let first = &lines[head.start];
    let mut entry = draft.entry(
        Kind::Adversary,
        first.number,
        head.has_name.then_some(&first.text),
    );
    head.stats.fill(&mut entry, head.profile.clone(), draft);
    let mut at = head.end;
    while let length @ 1.. = stats::courage_grid(&lines[at..], &mut entry) {
        at += length;
    }
    let is_outside = |at: &usize| {
        let is_peer = lines[*at]
            .heading
            .zip(first.heading)
            .is_some_and(|(level, own)| level <= own);
        is_peer && section(&lines[*at].text).is_none()
            || lines.get(at + 1).and_then(subtitle).is_some()
    };
    let end = (at..lines.len()).find(is_outside).unwrap_or(lines.len());
    let description = paragraphs(&lines[head.description.clone()], &mut draft.notes);
    at += abilities::read(
        &lines[at..end],
        "description",
        description,
        &mut entry,
        draft,
    );
    values::note_missing(&entry, draft);
    draft.entries.push(entry);
    at
}

/// What eemc prints below a table's name: `Perilous Encounters · Roll d6`.
fn subtitle(line: &Line) -> Option<Clues> {
    let found =
        pattern!(r"^(.*) · Roll (\S+)(?: \+ \D+?)?(?: ([0-9]+) times)?$").captures(&line.text)?;
    let picks = found.get(3).and_then(|picks| picks.as_str().parse().ok());
    Some(Clues {
        sort: found[1].into(),
        die: Some(Dice::parse(&found[2]).ok()?),
        picks,
        ..Clues::default()
    })
}

/// Reads lines that belong to no adversary.
fn tables(mut lines: &[Line], draft: &mut Draft) {
    loop {
        let start = (0..lines.len()).find(|at| rows::starts(&lines[*at..]));
        let above = &lines[..start.unwrap_or(lines.len())];
        let is_caption = |line: &Line| {
            table::caption(line.text.trim_end_matches(':')).is_some()
                || is_title(line.text.trim_end_matches(':'))
        };
        let title = start.and_then(|_| {
            let printed = above
                .windows(2)
                .rposition(|pair| subtitle(&pair[1]).is_some());
            printed
                .or_else(|| {
                    above
                        .iter()
                        .rposition(is_caption)
                        .filter(|at| at + 1 == above.len())
                })
                .or_else(|| name_above(above))
                .or_else(|| above.iter().rposition(is_caption).filter(|at| *at == 0))
        });
        above[..title.unwrap_or(above.len())]
            .iter()
            .for_each(|line| draft.notes.not_understood(line.number, &line.text));
        let Some(start) = start else { return };
        let (rows, mut clues, length) = rows::read(&lines[start..], draft);
        let mut intro = title.map_or(&[][..], |title| &above[title + 1..]);
        if let Some(printed) = intro.first().and_then(subtitle) {
            (clues.sort, clues.picks, clues.die, intro) =
                (printed.sort, printed.picks, printed.die, &intro[1..]);
        }
        let intro = paragraphs(intro, &mut draft.notes);
        table::add_table(
            title.map(|at| (above[at].number, above[at].text.as_str())),
            &intro,
            rows,
            clues,
            draft,
        );
        lines = &lines[start + length..];
    }
}
