//! The run of lines that holds a stat block's numbers, however they are spread over those lines.

use super::labels::{self, section};
use super::{printed, profile};
use crate::author::import::draft::record::DraftRecord;
use crate::author::import::draft::{Draft, DraftEntry, values};
use crate::author::import::layout::lines::Line;
use crate::author::import::layout::text::{ends_sentence, is_title};
use crate::compile::parse::keys::{Key, ValueType};
use crate::compile::parse::kinds::adversary::StatChanges;
use crate::compile::parse::read::Record;
use crate::game::value::keyword::{AdversaryClass, Keyword};
use crate::game::value::{is_dash, parse_number};

/// Enough for every label and every value on a line of its own.
const MOST_LINES: usize = 24;
const MOST_LINE_BYTES: usize = 400;
/// Lines in a row that may interrupt the stats, as a page's footer does.
const MOST_STRAYS: usize = 2;
/// How many lines one value may run over.
const MOST_VALUE_LINES: usize = 8;

enum Piece {
    Stat(&'static Key, String),
    /// A label, and words that are no value for it.
    Unreadable(&'static Key, String),
    Profile(String),
    Stray(String),
    /// A line of labels and a line of values that do not pair up.
    Unpaired(String),
}

impl Piece {
    fn is_clean(&self) -> bool {
        matches!(self, Piece::Stat(..) | Piece::Profile(_))
    }
}

/// The pieces of one line, or of several if a value runs over.
struct Stretch {
    line: usize,
    length: usize,
    pieces: Vec<Piece>,
}

#[derive(Default)]
pub struct Run {
    stretches: Vec<Stretch>,
}

/// The stat whose label starts `text`, and what follows the label.
fn label(text: &str) -> Option<(&'static Key, &str)> {
    let found = pattern!(r"^([A-Za-z]{3,12})(?-u:\b)[ :=]*").captures(text)?;
    Some((labels::stat(&found[1])?, &text[found[0].len()..]))
}

/// Splits the value of `key` from the start of `text`.
fn value<'a>(key: &Key, text: &'a str) -> Option<(&'a str, &'a str)> {
    const CLASS: &str = r"(?:goon|bruiser|champion|[gbc])\b";
    let pattern = match key.value {
        ValueType::Levels => pattern!(r"^[0-9]+(?: ?(?:-|to) ?[0-9]+)?"),
        ValueType::Keyword(_) => pattern!(
            "(?i-u)^",
            CLASS,
            "(?:(?:[ ,/&]+|,? or |,? and )",
            CLASS,
            ")*"
        ),
        ValueType::Attempts => pattern!(r"^[0-9]+(?: ?\( ?[dD] ?\))?"),
        ValueType::Dice(_) => {
            pattern!(r"(?i-u)^(?:[0-9]*d[0-9]+|[0-9]+)(?: ?[-+] ?(?:[0-9]*d[0-9]+|[0-9]+))*")
        }
        _ => pattern!(r"^(?:[-+] ?)?[0-9]+"),
    };
    let (value, rest) = text.split_at(pattern.find(text)?.end());
    (rest.is_empty()
        || rest == "."
        || rest.starts_with([' ', ',', ';', '·', '•', '|'])
        || rest.starts_with(". "))
    .then_some((value, rest))
}

fn pieces(text: &str) -> Vec<Piece> {
    let (mut pieces, mut rest) = (Vec::new(), text);
    let up_to_label = |text: &str| {
        let mut labels = pattern!("[A-Za-z]+")
            .find_iter(text)
            .map(|found| found.start());
        let has_value =
            |at: &usize| label(&text[*at..]).is_some_and(|(key, rest)| value(key, rest).is_some());
        labels.find(has_value).unwrap_or(text.len())
    };
    let is_separator = |c: char| " ,;·•|.".contains(c);
    loop {
        rest = rest.trim_start_matches(is_separator);
        if rest.is_empty() {
            return pieces;
        }
        let labelled = label(rest);
        if let Some((key, (value, after))) =
            labelled.and_then(|(key, after)| Some((key, value(key, after)?)))
        {
            pieces.push(Piece::Stat(key, value.into()));
            rest = after;
            continue;
        }
        let text = labelled.map_or(rest, |(_, after)| after);
        let (words, after) = text.split_at(up_to_label(text));
        let words = words
            .trim_end_matches(|c| c != '.' && is_separator(c))
            .to_owned();
        pieces.push(match labelled {
            Some((key, _)) => Piece::Unreadable(key, words),
            None if profile::is_profile(&words) => Piece::Profile(words),
            None => Piece::Stray(words),
        });
        rest = after;
    }
}

/// The line without emphasis, and with one kind of dash.
fn levelled(line: &Line) -> String {
    let text = pattern!(r"([0-9][*_]+[0-9])|[*_]").replace_all(&line.text, "$1");
    text.replace(is_dash, "-")
}

/// Reads a line of labels with the line of their values below it.
fn grid(lines: &[Line]) -> Option<Vec<Piece>> {
    let words = |text| str::split(text, [' ', '|']).filter(|word| !word.is_empty());
    if !words(&lines[0].text).all(labels::is_stat_or_courage) {
        return None;
    }
    let titles: Vec<&str> = words(&lines[0].text).collect();
    let below = lines
        .get(1)
        .filter(|below| below.text.len() <= MOST_LINE_BYTES)?;
    let values = levelled(below);
    if titles.len() < 2 || !values.contains(|c: char| c.is_ascii_digit()) {
        return None;
    }

    let piece = |title: &str, text: &str| match labels::stat(title) {
        Some(key) if value(key, text).is_some() => Piece::Stat(key, text.into()),
        Some(key) => Piece::Unreadable(key, text.into()),
        None => Piece::Stray(format!("{title} {text}")),
    };
    if words(&values).count() == titles.len() {
        return Some(
            titles
                .iter()
                .zip(words(&values))
                .map(|(title, text)| piece(title, text))
                .collect(),
        );
    }

    // A value such as `G, B` has spaces of its own.
    let mut rest = values.as_str();
    let next = |title: &&str| {
        let text;
        let start = rest.trim_start_matches([' ', '|']);
        (text, rest) = match labels::stat(title) {
            Some(key) => value(key, start)?,
            None => start.split_once(' ').unwrap_or((start, "")),
        };
        Some(piece(title, text))
    };
    match titles.iter().map(next).collect() {
        Some(paired) if rest.is_empty() => Some(paired),
        _ => Some(vec![Piece::Unpaired(format!(
            "{} / {}",
            lines[0].text, below.text
        ))]),
    }
}

/// Reads the first line, and the next ones while they finish a value that it began.
fn stretch(lines: &[Line]) -> Stretch {
    if let Some(pieces) = grid(lines) {
        return Stretch {
            line: lines[0].number,
            length: 2,
            pieces,
        };
    }
    let (mut text, mut length) = (levelled(&lines[0]), 1);
    for next in lines[1..]
        .iter()
        .take(MOST_VALUE_LINES)
        .take_while(|line| line.text.len() <= MOST_LINE_BYTES)
        .map(levelled)
    {
        let last_word = text.rsplit(' ').next().unwrap_or_default();
        let awaits_value = label(last_word)
            .is_some_and(|(key, rest)| rest.is_empty() && value(key, &next).is_some());
        let is_open =
            last_word.ends_with([',', '/', '-', '+']) || last_word.eq_ignore_ascii_case("any");
        let is_bonus = next.starts_with(['+', '-'])
            && pieces(&format!("{text} {next}"))
                .iter()
                .all(Piece::is_clean);
        if !(awaits_value || is_open || is_bonus || next.starts_with("(D)"))
            || section(&next).is_some()
        {
            break;
        }
        text = format!("{text} {next}");
        length += 1;
    }
    Stretch {
        line: lines[0].number,
        length,
        pieces: pieces(&text),
    }
}

impl Stretch {
    fn stats(&self) -> impl Iterator<Item = &'static str> {
        self.pieces.iter().filter_map(|piece| {
            if let Piece::Stat(key, _) = piece {
                Some(key.name)
            } else {
                None
            }
        })
    }

    fn is_clean(&self) -> bool {
        self.pieces.iter().all(Piece::is_clean)
    }

    fn starts_with_label(&self) -> bool {
        matches!(
            self.pieces.first(),
            Some(Piece::Stat(..) | Piece::Unreadable(..))
        )
    }
}

impl Run {
    /// The stats that start at the first line, if any do.
    pub fn at(lines: &[Line]) -> Option<Run> {
        label(lines.first()?.text.trim_start_matches(['*', '_']))?;
        let near = lines.iter().take(MOST_LINES + MOST_VALUE_LINES);
        let lines = &lines[..near.take_while(|line| line.table.is_none()).count()];

        let (mut run, mut strays, mut at) = (Run::default(), Vec::<Stretch>::new(), 0);
        while let Some(line) = lines
            .get(at)
            .filter(|line| at < MOST_LINES && line.text.len() <= MOST_LINE_BYTES)
        {
            if section(&line.text).is_some() {
                run.stretches
                    .extend(strays.into_iter().take_while(Stretch::starts_with_label));
                break;
            }
            let next = stretch(&lines[at..]);
            at += next.length;
            let stats = next.stats().count();
            if next.stats().any(|key| {
                run.has(key)
                    || strays
                        .iter()
                        .flat_map(Stretch::stats)
                        .any(|seen| seen == key)
            }) {
                // The next block has begun. The line above is its name, even "Undead Horde".
                run.stretches
                    .pop_if(|last| strays.is_empty() && last.stats().count() == 0);
                break;
            }
            let is_profile_due = strays.is_empty()
                && (line.text.contains(':') || !run.has("dread") || !run.has_profile());
            let is_stats = stats > 1 && (next.starts_with_label() || !ends_sentence(&line.text));
            let is_grid = matches!(next.pieces[..], [Piece::Unpaired(_)]);
            if is_stats || is_grid || next.is_clean() && (stats > 0 || is_profile_due) {
                run.stretches.append(&mut strays);
                run.stretches.push(next);
            } else if strays.len() == MOST_STRAYS || run.is_ended_by(line, &next) {
                break;
            } else {
                strays.push(next);
            }
        }
        Some(run).filter(|run| run.count() > 0)
    }

    /// Whether a line that is not plain stats is a name or an ability, and no flaw among them.
    fn is_ended_by(&self, line: &Line, stretch: &Stretch) -> bool {
        let is_name = is_title(&line.text) && !line.text.contains(|c: char| c.is_ascii_digit());
        if self.stretches.is_empty() {
            return is_name || !stretch.starts_with_label();
        }
        let is_sentence = line.text.contains(['.', ':']) && !stretch.starts_with_label();
        self.has("dread") && (is_name || is_sentence)
    }

    pub fn length(&self) -> usize {
        self.stretches.iter().map(|stretch| stretch.length).sum()
    }

    pub fn count(&self) -> usize {
        self.stretches.iter().flat_map(Stretch::stats).count()
    }

    pub fn has(&self, key: &str) -> bool {
        self.stretches
            .iter()
            .flat_map(Stretch::stats)
            .any(|found| found == key)
    }

    pub fn is_clean(&self) -> bool {
        self.stretches.iter().all(Stretch::is_clean)
    }

    pub fn has_profile(&self) -> bool {
        self.stretches
            .iter()
            .flat_map(|stretch| &stretch.pieces)
            .any(|piece| matches!(piece, Piece::Profile(_)))
    }

    /// `profile` holds the sizes and descriptors that stood above the stats.
    pub fn fill(&self, entry: &mut DraftEntry, mut profile: String, draft: &mut Draft) {
        for stretch in &self.stretches {
            for piece in &stretch.pieces {
                match piece {
                    Piece::Stat(key, text) | Piece::Unreadable(key, text)
                        if entry.record.get(key.name).is_some() =>
                    {
                        draft.notes.doubt(
                            stretch.line,
                            format!("a second `{}`, kept as a comment", key.name),
                            text,
                        );
                    }
                    Piece::Stat(key, text) | Piece::Unreadable(key, text) => {
                        values::set(entry, key, text, stretch.line, draft);
                    }
                    Piece::Profile(text) => profile += &format!(", {text}"),
                    Piece::Unpaired(text) => {
                        draft.notes.doubt(
                            stretch.line,
                            "these labels and values do not pair up, so they are kept as a comment",
                            text,
                        );
                    }
                    Piece::Stray(text)
                        if labels::is_courage(text, stretch.line, &mut draft.notes) => {}
                    Piece::Stray(text) => draft.notes.not_understood(stretch.line, text),
                }
            }
        }
        profile::set_profile(entry, &profile, entry.line, draft);
    }
}

/// Reads the `(Attack +2, Dread 1d10)` that eemc prints for an ability that changes stats.
pub fn changes(text: &str, draft: &Draft) -> Option<String> {
    let mut changes = DraftRecord::new(StatChanges::SHAPE);
    let pieces = pieces(text);
    for piece in &pieces {
        let Piece::Stat(stat, text) = piece else {
            return None;
        };
        let key = changes.shape.key(stat.name)?;
        if changes.get(key.name).is_some() {
            return None;
        }
        changes.set(key.name, values::value(key, text, draft).ok()?);
    }
    (!pieces.is_empty()).then(|| changes.inline())
}

/// Skips the grid of Courage that eemc prints, derived but for its bonus. Returns its length.
pub fn courage_grid(lines: &[Line], entry: &mut DraftEntry) -> usize {
    let Some(level) = lines
        .first()
        .and_then(|line| printed::first_courage_level(&line.text))
    else {
        return 0;
    };
    let bonus = |line: &Line| {
        let found =
            pattern!(r"^([A-Za-z]+)(?: \(\S+\))? ([0-9]+)[0-9d+() ]*$").captures(&line.text)?;
        let usual = AdversaryClass::parse(&found[1])?.courage(level, 0);
        let extra = parse_number(&found[2]).ok()? - usual.mean().ceil() as i32;
        (extra >= 0 && extra % level == 0).then_some(extra / level)
    };
    let bonuses: Vec<i32> = lines[1..].iter().map_while(bonus).collect();
    if let Some(bonus) = bonuses.first().filter(|bonus| **bonus > 0) {
        entry.record.set("courage_per_level", bonus.to_string());
    }
    1 + bonuses.len()
}
