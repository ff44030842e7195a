//! Words in a drawing. No font is at hand to measure them, so their widths are estimated, amply.

use super::shapes::{Point, put, short};
use crate::base::words::{joined, shortened};
use crate::game::model::theme::Theme;

/// The book's own font, and after it those of like widths that a screen may have.
const FAMILIES: &str = "'Libertinus Serif','Linux Libertine','Times New Roman',Times,serif";

/// From one line to the next, as a share of the type's size.
pub const LEADING: f64 = 1.05;

pub struct Lettering {
    /// The value of `font-family`.
    pub families: String,
    /// Leaves room for an author's font that is wider than the built-in one.
    allowance: f64,
}

impl Lettering {
    pub fn new(theme: &Theme) -> Lettering {
        let Some(font) = &theme.body_font else {
            return Lettering {
                families: FAMILIES.into(),
                allowance: 1.0,
            };
        };
        let family = escaped(&font.value.replace(['\'', '\\'], ""));
        Lettering {
            families: format!("'{family}',{FAMILIES}"),
            allowance: 1.18,
        }
    }

    pub fn width(&self, text: &str, size: f64) -> f64 {
        text.chars().map(ems).sum::<f64>() * size * self.allowance
    }

    /// The text, cut short if it is wider than `most`.
    pub fn fitted(&self, text: &str, size: f64, most: f64) -> String {
        if self.width(text, size) <= most {
            return text.into();
        }
        let shorter = (1..text.chars().count()).rev();
        let mut shorter = shorter.map(|length| shortened(text, length));
        shorter
            .find(|cut| self.width(cut, size) <= most)
            .unwrap_or_default()
    }

    /// The text on `count` lines of about the same width, or on fewer if it lacks the words.
    pub fn lines(&self, text: &str, count: usize) -> Vec<String> {
        let share = self.width(text, 1.0) / count as f64;
        let mut lines = vec![Vec::new(); count];
        let mut written = 0.0;
        for word in text.split(' ') {
            let width = self.width(word, 1.0);
            let line = ((written + width / 2.0) / share) as usize;
            lines[line.min(count - 1)].push(word);
            written += width + self.width(" ", 1.0);
        }
        lines.retain(|words| !words.is_empty());
        lines.into_iter().map(|words| joined(words, " ")).collect()
    }
}

/// A character's width in bold type, as a share of the type's size.
fn ems(c: char) -> f64 {
    match c {
        ' ' | '.' | ',' | '\'' | '’' | ':' | ';' => 0.27,
        'i' | 'j' | 'l' | 't' | '!' | '-' | '(' | ')' => 0.35,
        'f' | 'r' | 's' | 'I' | 'J' => 0.44,
        'a' | 'c' | 'e' | 'z' | '0'..='9' => 0.52,
        'm' | 'w' => 0.86,
        'M' | 'W' | '&' | '@' | '%' | '…' | '—' => 1.02,
        '\u{2000}'..='\u{206f}' => 0.52,
        _ if c >= '\u{1100}' => 1.05,
        _ if c.is_uppercase() => 0.76,
        _ if c.is_ascii() => 0.58,
        _ => 0.64,
    }
}

/// Writes one line whose letters are level with `at`. Its group says how it is aligned.
pub fn text(svg: &mut String, at: Point, size: f64, attributes: &str, words: &str) {
    let (x, y, words) = (short(at.x), short(at.y + 0.32 * size), escaped(words));
    put!(
        svg,
        "<text x=\"{x}\" y=\"{y}\"{attributes}>{words}</text>\n"
    );
}

/// Without the characters that XML cannot hold.
pub fn escaped(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '&' => out.push_str("&amp;"),
            '<' => out.push_str("&lt;"),
            '>' => out.push_str("&gt;"),
            '"' => out.push_str("&quot;"),
            '\u{fffe}' | '\u{ffff}' => {}
            _ if c.is_control() => {}
            _ => out.push(c),
        }
    }
    out
}
