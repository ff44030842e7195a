//! Estimates how words wrap, from the widths that letters have in a book face.

use crate::game::prose::rich::{Group, Node, untrimmed_text};
use crate::game::value::is_digits;

/// Sizes are in CSS pixels.
#[derive(Clone, Copy)]
pub struct Face {
    /// The type's size, scaled by how wide its letters run.
    pub em: f64,
    pub line: f64,
}

/// What no line breaks within.
struct Word {
    width: f64,
    space_after: f64,
}

/// The words of each stretch of text that starts a line.
pub struct Words(Vec<Vec<Word>>);

impl Words {
    pub fn of(inline: &[Node], face: Face) -> Words {
        let mut text = String::new();
        gather(inline, &mut text);
        Words(text.split('\n').map(|run| words(run, face)).collect())
    }

    pub fn widest(&self) -> f64 {
        let all = self.0.iter().flatten();
        all.map(|word| word.width).fold(0.0, f64::max)
    }

    /// The width at which nothing wraps.
    pub fn unwrapped(&self) -> f64 {
        let length = |run: &Vec<Word>| {
            let spaced: f64 = run.iter().map(|word| word.width + word.space_after).sum();
            spaced - run.last().map_or(0.0, |word| word.space_after)
        };
        self.0.iter().map(length).fold(0.0, f64::max)
    }

    pub fn lines(&self, width: f64, mut indent: f64) -> f64 {
        // Keeps a word that is exactly as wide as its column on one line.
        let width = width.max(1.0) + 0.01;
        let mut lines = 0.0;
        for run in &self.0 {
            let mut used = std::mem::take(&mut indent);
            lines += 1.0;
            for word in run {
                if used > 0.0 && used + word.width > width {
                    (lines, used) = (lines + 1.0, 0.0);
                }
                // A word that is broken leaves part of a letter's width free on each line.
                let broken = if word.width > width {
                    1.03 * word.width
                } else {
                    word.width
                };
                lines += (broken / width).floor();
                used += broken % width + word.space_after;
            }
        }
        lines
    }
}

fn gather(inline: &[Node], text: &mut String) {
    for node in inline {
        match node {
            Node::LineBreak => text.push('\n'),
            // Its letters are as wide as digits, and it is padded.
            Node::Code(code) => {
                let stand_in = |c: char| if c.is_ascii_graphic() { '0' } else { c };
                text.extend(
                    code.replace('\n', " ")
                        .chars()
                        .map(stand_in)
                        .chain(['0', '0']),
                );
            }
            Node::Group(Group::Emphasis | Group::Strong | Group::Link(_), inner) => {
                gather(inner, text)
            }
            leaf => text.push_str(&untrimmed_text(std::slice::from_ref(leaf))),
        }
    }
}

/// As in `9–11`, which is kept on one line.
pub fn is_range(text: &str) -> bool {
    let ends = text.split_once(['–', '-']);
    ends.is_some_and(|(low, high)| is_digits(low) && is_digits(high))
}

fn words(run: &str, face: Face) -> Vec<Word> {
    let mut words = Vec::new();
    for spaced in run.split_ascii_whitespace() {
        let is_whole = is_range(spaced) || spaced.starts_with('-');
        let may_end_line = |c: char| !is_whole && "-–—".contains(c) || is_full_width(c);
        for part in spaced.split_inclusive(may_end_line) {
            words.push(Word {
                width: face.em * part.chars().map(letter_width).sum::<f64>(),
                space_after: 0.0,
            });
        }
        if let Some(last) = words.last_mut() {
            last.space_after = 0.26 * face.em;
        }
    }
    words
}

fn is_full_width(letter: char) -> bool {
    letter >= '\u{2e80}'
}

/// In ems. The theme's fonts have only Latin letters, so others get room for any font.
fn letter_width(letter: char) -> f64 {
    match letter {
        '.' | ',' | ':' | ';' | '\'' | '’' | '‘' | '!' | '·' | '\u{a0}' => 0.25,
        'i' | 'j' | 'l' => 0.28,
        'f' | 't' | '(' | ')' | '[' | ']' | '-' | '/' => 0.32,
        'I' | 'J' => 0.35,
        'r' | '"' | '“' | '”' => 0.41,
        'c' | 's' | 'v' | 'y' | 'z' | '?' => 0.47,
        'a' | 'e' | 'g' | 'x' | '–' | 'à'..='ï' => 0.515,
        'w' | '&' => 0.77,
        'm' | 'M' | '%' | '…' => 0.88,
        'W' | '@' | '—' => 1.0,
        '0'..='9' => 0.58,
        'A'..='Z' => 0.72,
        '\u{2070}'..='\u{2079}' => 0.45,
        '\u{2100}'.. => 1.1,
        '\u{250}'.. if letter.is_uppercase() => 0.85,
        '\u{250}'.. => 0.65,
        _ if letter.is_uppercase() => 0.78,
        _ => 0.56,
    }
}
