//! Cuts lines into stat blocks and tables.

use super::heads::{self, Head};
use super::labels::{self, Section, section};
use super::{abilities, dashes, printed, profile, rows, stats, tables};
use crate::author::import::draft::{Draft, values};
use crate::author::import::layout::lines::{Line, paragraphs};
use crate::author::import::layout::text::{dangles, is_title};
use crate::game::value::id::Kind;

pub fn read(lines: Vec<Line>, draft: &mut Draft) {
    let lines = prepared(lines, draft);
    let heads = heads::find(&lines, &mut draft.notes);

    let start_of = |at: usize| heads.get(at).map_or(lines.len(), |head| head.start);
    tables::read(&lines[..start_of(0)], draft);
    for (at, head) in heads.iter().enumerate() {
        let lines = &lines[..start_of(at + 1)];
        let taken = adversary(head, lines, draft);
        tables::read(&lines[taken..], draft);
    }
}

/// The lines among which stat blocks are sought.
pub fn prepared(lines: Vec<Line>, draft: &mut Draft) -> Vec<Line> {
    let mut lines: Vec<Line> = lines.into_iter().flat_map(parted).collect();
    dashes::settle(&mut lines, &mut draft.notes);
    without_courage(&lines, draft)
}

/// Takes out each line such as `Courage 3`, unless it names a table or is part of a sentence.
fn without_courage(lines: &[Line], draft: &mut Draft) -> Vec<Line> {
    let (mut kept, mut after_gap) = (Vec::<Line>::new(), false);
    for (at, line) in lines.iter().enumerate() {
        after_gap |= line.after_gap;
        let is_prose = !after_gap && kept.last().is_some_and(|above| dangles(&above.text));
        let names_table = line.text.starts_with(['C', 'c']) && rows::starts(&lines[at + 1..]);
        if is_prose || names_table || !labels::is_courage(&line.text, line.number, &mut draft.notes)
        {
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
        .filter(|found| section(&found[2]) == Some(Section::Abilities))
    {
        let parts = [last.with_text(&found[1]), last.with_text(&found[2])];
        lines.pop();
        lines.extend(parts);
    }
    lines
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
            || lines
                .get(at + 1)
                .is_some_and(|below| printed::table_subtitle(&below.text).is_some())
    };
    let end = (at..lines.len()).find(is_outside).unwrap_or(lines.len());

    let mut description = Vec::new();
    for line in &lines[head.description.clone()] {
        match line.table {
            Some(_) => tables::read(std::slice::from_ref(line), draft),
            None => description.push(line.clone()),
        }
    }
    let description = paragraphs(&description, &mut draft.notes);

    at += abilities::read(
        &lines[at..end],
        Section::DESCRIPTION,
        description,
        &mut entry,
        draft,
    );
    values::note_missing(&entry, &mut draft.notes);
    draft.entries.push(entry);
    at
}
