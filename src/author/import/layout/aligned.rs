//! Numbered rows whose columns are lined up with spaces or tabs.

use super::captions::dice_in;
use super::cells::Cells;
use super::lines::{Line, tidy};
use super::rolls::numbered;
use super::text::ends_sentence;
use crate::author::import::notes::Notes;

/// A line with more pieces than this is no row of columns.
const MOST_COLUMNS: usize = 40;
/// Wider than any cell, so that each tab leads to the next column.
const WHOLE_COLUMN: usize = 1 << 24;

/// Words that a gap parts from the rest of their line.
struct Piece {
    column: usize,
    text: String,
    /// The width of that gap.
    gap: usize,
}

/// The column at which each cell's text starts.
pub struct Ruler {
    starts: Vec<usize>,
    tab_width: usize,
}

/// How many lines, from the first, are rows in rising order or their indented remainders.
pub fn run_length(lines: &[Line]) -> usize {
    let Some((mut above, _)) = lines.first().and_then(numbered) else {
        return 0;
    };
    let belongs = |line: &&Line| match numbered(line) {
        _ if is_remainder(line, &lines[0]) => true,
        Some((roll, _)) if roll.min > above.max || roll.max == 0 && above.max == 9 => {
            above = roll;
            true
        }
        _ => false,
    };
    1 + lines[1..].iter().take_while(belongs).count()
}

fn is_remainder(line: &Line, first: &Line) -> bool {
    let roll_width = first.text.find(' ').unwrap_or(0);
    !line.after_gap && line.indent > first.indent + roll_width
}

impl Ruler {
    /// The columns of a run of rows, if it has several beside its rolls.
    pub fn of(run: &[Line]) -> Option<Ruler> {
        let rows: Vec<&Line> = run
            .iter()
            .filter(|line| !is_remainder(line, &run[0]))
            .collect();
        if rows.len() < 2 || rows.iter().all(|row| row.spaced.is_none()) {
            return None;
        }
        let has_single_spaces = rows.iter().any(|row| {
            row.spaced
                .as_ref()
                .is_none_or(|typed| pattern!(r"[^ \t] [^ \t]").is_match(typed))
        });
        let tabs = |line: &Line| {
            line.spaced
                .as_ref()
                .map_or(0, |text| text.matches('\t').count())
        };
        let has_even_tabs = rows.iter().all(|row| tabs(row) == tabs(rows[0]));
        let tab_width = if has_even_tabs { WHOLE_COLUMN } else { 8 };
        let unruled = Ruler {
            starts: Vec::new(),
            tab_width,
        };
        let rows: Vec<Vec<Piece>> = rows
            .iter()
            .map(|row| unruled.pieces(row, roll_length(row)))
            .collect();

        // Two spaces may be a slip, or how the whole text is set.
        let is_wide = |row: &&Vec<Piece>| row.iter().skip(1).any(|piece| piece.gap > 2);
        let parted = rows.iter().filter(|row| row.len() > 1).count();
        let is_clear = rows.iter().all(|row| row.len() == rows[0].len())
            || has_single_spaces && parted * 2 > rows.len()
            || rows.iter().filter(is_wide).count() * 3 >= rows.len();
        let fullest = rows.iter().max_by_key(|row| row.len())?;
        let starts: Vec<usize> = fullest.iter().map(|piece| piece.column).collect();
        (is_clear && (2..=MOST_COLUMNS).contains(&starts.len()))
            .then_some(Ruler { starts, tab_width })
    }

    /// Each row's roll, and its cells.
    pub fn rows(&self, run: &[Line]) -> Vec<Cells> {
        let mut rows: Vec<Cells> = Vec::new();
        for line in run {
            let mut skipped = 0;
            if !is_remainder(line, &run[0])
                && let Some((roll, _)) = numbered(line)
            {
                let mut cells = vec![String::new(); self.starts.len() + 1];
                cells[0] = roll.to_string();
                rows.push(Cells {
                    line: line.number,
                    cells,
                });
                skipped = roll_length(line);
            }
            if let Some(row) = rows.last_mut() {
                self.place(self.pieces(line, skipped), &mut row.cells[1..]);
            }
        }
        rows
    }

    /// The titles, if the line has one for each column.
    pub fn header(&self, line: &Line) -> Option<Cells> {
        let unruled = Ruler {
            starts: Vec::new(),
            ..*self
        };
        let mut cells: Vec<String> = unruled
            .pieces(line, 0)
            .into_iter()
            .map(|piece| piece.text)
            .collect();
        if cells.len() == self.starts.len() {
            let first = cells.remove(0);
            let titles = match first.split_once(' ') {
                Some((die, title)) if dice_in(die).next().is_some() => [die, title],
                _ => ["", &first],
            };
            cells.splice(..0, titles.map(String::from));
        }
        (cells.len() == self.starts.len() + 1).then_some(Cells {
            line: line.number,
            cells,
        })
    }

    /// Adds each piece to its own cell, or to the nearest where some are empty.
    fn place(&self, pieces: Vec<Piece>, cells: &mut [String]) {
        let is_full = pieces.len() == cells.len();
        for (at, piece) in pieces.into_iter().enumerate() {
            let nearest = (0..cells.len()).min_by_key(|at| self.starts[*at].abs_diff(piece.column));
            let cell = &mut cells[if is_full { at } else { nearest.unwrap_or(0) }];
            if !cell.is_empty() {
                cell.push(' ');
            }
            *cell += &piece.text;
        }
    }

    /// Cuts a line at its gaps, after `skipped` characters other than spaces.
    fn pieces(&self, line: &Line, skipped: usize) -> Vec<Piece> {
        let (mut pieces, mut column, mut gap, mut seen) = (Vec::<Piece>::new(), 0, 0, 0);
        let indented = || " ".repeat(line.indent) + &line.text;
        for c in line.spaced.clone().unwrap_or_else(indented).chars() {
            if c.is_whitespace() {
                let is_tab = c == '\t';
                let width = if is_tab {
                    self.tab_width - column % self.tab_width
                } else {
                    1
                };
                column = usize::saturating_add(column, width);
                gap += if is_tab { 8 } else { 1 };
                continue;
            }
            seen += 1;
            match pieces.last_mut() {
                _ if seen <= skipped => {}
                Some(piece) if !self.is_cut(&piece.text, gap, column) => {
                    if gap > 0 {
                        piece.text.push(' ');
                    }
                    piece.text.push(c);
                }
                _ => pieces.push(Piece {
                    column,
                    text: c.into(),
                    gap,
                }),
            }
            (column, gap) = (column.saturating_add(1), 0);
        }

        for piece in &mut pieces {
            // What tidying had to say was said of the whole line.
            piece.text = tidy(&piece.text, line.number, &mut Notes::default());
        }
        pieces
    }

    /// Typists put two spaces after a sentence, and a full cell leaves only one before the next.
    fn is_cut(&self, before: &str, gap: usize, column: usize) -> bool {
        gap > 2 || gap == 2 && !ends_sentence(before) || gap > 0 && self.starts.contains(&column)
    }
}

/// How many characters other than spaces stand in front of a row's text.
fn roll_length(line: &Line) -> usize {
    let text = numbered(line).map_or(line.text.as_str(), |(_, text)| text);
    let roll = &line.text[..line.text.len() - text.len()];
    roll.chars().filter(|c| *c != ' ').count()
}
