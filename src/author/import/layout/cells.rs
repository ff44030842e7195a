//! A row of a spreadsheet, or of any other grid.

use super::lines::tidy;
use super::markdown;
use crate::author::import::notes::Notes;
use crate::base::words::joined;

pub const PIPES: [char; 3] = ['|', '│', '║'];

#[derive(Clone, Default)]
pub struct Cells {
    pub line: usize,
    pub cells: Vec<String>,
}

impl Cells {
    pub fn filled(&self) -> impl Iterator<Item = (usize, &str)> {
        self.cells
            .iter()
            .map(String::as_str)
            .enumerate()
            .filter(|(_, cell)| !cell.is_empty())
    }

    pub fn get(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    pub fn is_blank(&self) -> bool {
        self.filled().next().is_none()
    }

    pub fn tidy(&mut self, notes: &mut Notes) {
        for cell in &mut self.cells {
            let lines = cell.lines().map(|line| tidy(line, self.line, notes));
            *cell = lines.collect::<Vec<_>>().join("\n").trim().into();
        }
    }

    pub fn text(&self) -> String {
        joined(self.filled().map(|(_, cell)| cell), " | ")
    }
}

/// The cells of a line that parts them with `|`.
pub fn between_pipes(line: usize, text: &str) -> Cells {
    // An escaped pipe, or one inside a link, parts no cells. Tidy text has no control characters.
    let hidden = pattern!(r"\\\||(\[\[[^\[\]|\\]*)\|").replace_all(text, "$1\u{1}");
    let inner = hidden.strip_prefix(PIPES).unwrap_or(&hidden);
    let inner = inner.strip_suffix(PIPES).unwrap_or(inner);

    let cell = |typed: &str| {
        let lines = pattern!(r"(?i) ?<br ?/?> ?").replace_all(typed, "\n");
        let text = markdown::unescaped(&lines).replace('\u{1}', "|");
        // eemc prints a trait's name in bold.
        pattern!(r"^\*\*\\?(\[[^\]\\]+)\\?\]\*\*")
            .replace(text.trim(), "$1]")
            .into_owned()
    };
    Cells {
        line,
        cells: inner.split(PIPES).map(cell).collect(),
    }
}

/// Whether this is drawn between the rows of a grid, as `|---|---|` and `+---+---+` are.
pub fn is_grid_rule(text: &str) -> bool {
    pattern!(r"^[-|:+= \u{2500}-\u{257f}]+$").is_match(text) && text.contains(['-', '=', '─', '═'])
}

/// A value without what a spreadsheet adds to keep it text, or to show it as a number.
pub fn bare(cell: &str, is_markdown: bool) -> String {
    let cell = if is_markdown {
        markdown::plain(cell)
    } else {
        cell.into()
    };
    let cell: String = cell.trim_end_matches('.').chars().map(narrow).collect();
    pattern!(r#"^(?:'(.*)|="(.*)"|([-+−]?[0-9]+)[.,]0{1,2})$"#)
        .replace(&cell, "$1$2$3")
        .into_owned()
}

/// The ASCII character for a full-width one. Others stay, as `1²` is not 12.
fn narrow(c: char) -> char {
    match c {
        '！'..='～' => char::from((u32::from(c) - 0xfee0) as u8),
        _ => c,
    }
}
