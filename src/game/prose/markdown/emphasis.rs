//! Chooses the marks for bold and italics, and makes sure that a reader takes them for marks.
//!
//! CommonMark decides by a mark's neighbours, so `**[Bandit](url)**s` is not bold. A neighbour that
//! is in the way is written as an entity, which counts as punctuation.

use std::collections::BTreeSet;
use std::ops::Range;

use super::dialect::entity;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stress {
    Italic,
    Bold,
}

/// A mark in a written line. Neither stress lies within itself, and none has a space at its edge.
pub struct StressMark {
    pub stress: Stress,
    pub opens: bool,
    pub place: Range<usize>,
}

impl Stress {
    pub fn mark(self) -> &'static str {
        match self {
            Stress::Italic => "*",
            Stress::Bold => "**",
        }
    }
}

/// `line` has asterisks for all of its `marks`, which are in order.
pub fn settled(mut line: String, marks: &[StressMark]) -> String {
    for at in crowded_italics(marks) {
        line.replace_range(marks[at].place.clone(), "_");
    }

    let sign = |mark: &StressMark| line.as_bytes()[mark.place.start];
    let runs = || marks.chunk_by(|a, b| touch(a, b) && sign(a) == sign(b));
    let mut entities = BTreeSet::new();
    // Twice, as an entity beside an inner mark may stand just inside an outer one.
    for run in runs().chain(runs()) {
        let place = run[0].place.start..run[run.len() - 1].place.end;
        entities.extend(obstacle(&line, place, run[0].opens, &entities));
    }
    if entities.is_empty() {
        return line;
    }

    let mut out = String::with_capacity(line.len() + 8 * entities.len());
    for (at, c) in line.char_indices() {
        if entities.contains(&at) {
            out.push_str(&entity(c));
        } else {
            out.push(c);
        }
    }
    out
}

fn touch(first: &StressMark, second: &StressMark) -> bool {
    first.place.end == second.place.start
}

/// The marks of the italics that touch a bold mark, with which asterisks would merge. `***both***`
/// is the one merger that cannot be misread.
fn crowded_italics(marks: &[StressMark]) -> Vec<usize> {
    let touches_next = |at: usize| {
        marks
            .get(at + 1)
            .is_some_and(|next| touch(&marks[at], next))
    };
    let italics: Vec<usize> = (0..marks.len())
        .filter(|at| marks[*at].stress == Stress::Italic)
        .collect();

    let mut crowded = Vec::new();
    for pair in italics.chunks_exact(2) {
        let (open, close) = (pair[0], pair[1]);
        let outside = (open > 0 && touches_next(open - 1)) || touches_next(close);
        let inside = [touches_next(open), touches_next(close - 1)];
        let is_both = close == open + 3 && inside == [true, true];
        if outside || (inside.contains(&true) && !is_both) {
            crowded.extend([open, close]);
        }
    }
    crowded
}

/// Where the character stands, just outside a run of marks, that keeps the run from working.
fn obstacle(
    line: &str,
    run: Range<usize>,
    opens: bool,
    entities: &BTreeSet<usize>,
) -> Option<usize> {
    let before = line[..run.start].char_indices().next_back()?;
    let after = (run.end, line[run.end..].chars().next()?);
    let (outside, inside) = if opens {
        (before, after)
    } else {
        (after, before)
    };
    if parts_words(outside.1) {
        return None;
    }

    // Only asterisks work within a word, and eemc reads the one in `2*d6` as a times sign.
    let is_times_sign = run.len() == 1 && before.1.is_ascii_digit();
    let works = line[run].starts_with('*') && !is_times_sign;
    let holds_letter = is_letter(inside.1) && !entities.contains(&inside.0);
    if works && holds_letter {
        None
    } else {
        Some(outside.0)
    }
}

/// What every version of CommonMark takes for a space or punctuation.
fn parts_words(c: char) -> bool {
    c.is_ascii_punctuation() || " \t\n«»¡¿·、。，".contains(c) || ('‐'..='‧').contains(&c)
}

/// What none does. Letters in circles and squares are symbols.
fn is_letter(c: char) -> bool {
    c.is_alphanumeric() && !matches!(c, '\u{24b6}'..='\u{24e9}' | '\u{1f130}'..='\u{1f189}')
}
