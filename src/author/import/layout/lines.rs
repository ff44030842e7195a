//! The input as tidy lines, and lines joined again into paragraphs.

use std::rc::Rc;

use unicode_normalization::UnicodeNormalization;

use super::table::PageTable;
use super::text::{ends_sentence, starts_small};
use crate::author::import::notes::{Notes, Weight};
use crate::game::prose::one_line;

#[derive(Clone, Default)]
pub struct Line {
    pub number: usize,
    /// Never empty, with single spaces and no control characters.
    pub text: String,
    /// Whether it follows an empty line, or starts the file.
    pub after_gap: bool,
    pub indent: usize,
    pub width: usize,
    /// That of the longest line: the nearest thing to the width at which the text was wrapped.
    pub page_width: usize,
    /// Whether a soft hyphen ended it, in the middle of a word.
    pub splits_word: bool,
    /// The level of a Markdown heading.
    pub heading: Option<usize>,
    /// The length of the bold words that start it.
    pub bold: usize,
    /// The line as it was typed, if it has tabs or runs of spaces between its words.
    pub spaced: Option<String>,
    /// The whole table of cells that it stands for.
    pub table: Option<Rc<PageTable>>,
    /// Whether a bullet stood in front of it.
    pub is_item: bool,
    /// Whether the dash after its first number makes no range.
    pub has_lone_roll: bool,
}

impl Line {
    pub fn with_text(&self, text: &str) -> Line {
        Line {
            text: text.trim().into(),
            bold: 0,
            spaced: None,
            ..self.clone()
        }
    }

    /// Whether `next` seems to be on a line of its own only because this one was full.
    pub fn wraps_to(&self, next: &Line) -> bool {
        let word = next
            .text
            .split(' ')
            .next()
            .unwrap_or_default()
            .chars()
            .count();
        // Type is rarely of fixed width, so a full line may have fewer letters than the longest.
        !next.after_gap && (self.width + 1 + word) * 10 > self.page_width * 8
    }

    /// Whether `next` may start something new.
    pub fn ends_before(&self, next: &Line) -> bool {
        next.after_gap || ends_sentence(&self.text)
    }
}

/// Drops what a copy from a PDF, a web page or a terminal adds to the words.
pub fn tidy(raw: &str, line: usize, notes: &mut Notes) -> String {
    if raw.bytes().all(|byte| matches!(byte, b' '..=b'~' | b'\t')) {
        return one_line(raw);
    }
    let raw = &*pattern!(r"\x1b\[[0-9;]*m").replace_all(raw, "");
    let mut text = String::with_capacity(raw.len());
    for c in raw.chars() {
        match c {
            _ if c.is_whitespace() => text.push(' '),
            '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}'
            | '\u{fffe}' => {}
            '\u{fb00}'..='\u{fb06}' => text.extend(c.nfkc()),
            _ if c.is_control() => {}
            _ => text.push(c),
        }
    }
    let text = one_line(&text);
    if text.contains('\u{fffd}') {
        let message = "a letter was lost before this file was saved; type it again where � stands";
        notes.add(Weight::Loss, line, message, &text);
    } else if pattern!(r"[A-Za-z0-9][\p{Cc}&&\S]+[A-Za-z0-9]").is_match(raw) {
        notes.doubt(
            line,
            "a control character inside a word was dropped, so check the spelling",
            &text,
        );
    }
    text
}

/// The items on a line that starts with a bullet. Markdown's own bullets are left for its reader.
fn items(text: &str, is_markdown: bool) -> Option<Vec<&str>> {
    // The last is the bullet of Word's Symbol font.
    const BULLETS: [char; 9] = ['•', '◦', '▪', '■', '●', '○', '‣', '◆', '\u{f0b7}'];
    let items = match text.strip_prefix("- ").or(text.strip_prefix("* ")) {
        Some(rest) if !is_markdown && rest.starts_with(char::is_uppercase) => rest,
        _ => text.strip_prefix(BULLETS)?,
    };
    let items = items.split(BULLETS);
    Some(items.filter(|item| !item.trim().is_empty()).collect())
}

/// Short lines are taken for whole ones, even if no line is longer.
const NARROWEST_PAGE: usize = 30;

pub fn split(text: &str, first_number: usize, is_markdown: bool, notes: &mut Notes) -> Vec<Line> {
    let (mut lines, mut after_gap) = (Vec::new(), true);
    for (number, raw) in (first_number..).zip(text.split('\n')) {
        let text = tidy(raw, number, notes);
        if text.is_empty() {
            after_gap = true;
            continue;
        }

        let margin = raw.chars().take_while(|c| c.is_whitespace());
        let indent = margin.map(|c| if c == '\t' { 4 } else { 1 }).sum();
        let line = Line {
            number,
            after_gap,
            indent,
            width: indent + text.chars().count(),
            splits_word: raw.trim_end().ends_with('\u{ad}'),
            ..Line::default()
        };
        match items(&text, is_markdown) {
            Some(items) => lines.extend(items.into_iter().map(|item| Line {
                is_item: true,
                after_gap: true,
                ..line.with_text(item)
            })),
            None => {
                let has_gaps = pattern!(r"\S(?:\t|\s\s)\s*\S").is_match(raw);
                lines.push(Line {
                    text,
                    spaced: has_gaps.then(|| raw.into()),
                    ..line
                });
            }
        }
        after_gap = false;
    }

    let page_width = lines
        .iter()
        .map(|line| line.width)
        .fold(NARROWEST_PAGE, usize::max);
    for line in &mut lines {
        line.page_width = page_width;
    }
    lines
}

/// Adds a line to `text`, which holds one paragraph to a line. `above` is the line added last.
pub fn join(text: &mut String, above: &Line, line: &Line, notes: &mut Notes) {
    let is_hyphenated = text
        .strip_suffix(['-', '\u{2010}'])
        .is_some_and(|word| word.ends_with(char::is_alphabetic));
    let runs_on = starts_small(&line.text) && !ends_sentence(&above.text);
    // As in "1–3", "L4-B" and "−1".
    let splits_number = pattern!(r"(?:[0-9][-–]| [−+])$").is_match(&above.text)
        && pattern!(r"^(?:[0-9]|[GBC]\))").is_match(&line.text)
        && !line.after_gap;
    if text.is_empty() || above.splits_word || splits_number {
        return text.push_str(&line.text);
    }

    if !runs_on && above.ends_before(line) && !above.wraps_to(line) {
        text.push('\n');
    } else if is_hyphenated {
        let (start, end) = (above.text.rsplit(' ').next(), line.text.split(' ').next());
        let word = [start.unwrap_or_default(), end.unwrap_or_default()].concat();
        notes.doubt(
            line.number,
            "joined across a hyphen, which may not belong in the word",
            &word,
        );
    } else {
        text.push(' ');
    }
    text.push_str(&line.text);
}

pub fn paragraphs(lines: &[Line], notes: &mut Notes) -> String {
    let mut text = String::new();
    for (at, line) in lines.iter().enumerate() {
        join(&mut text, &lines[at.saturating_sub(1)], line, notes);
    }
    text
}
