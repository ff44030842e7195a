//! Tables that lie sideways, side by side or in a square, made into plain ones: a roll to a row.

use super::columns::{Role, role};
use crate::author::import::draft::Draft;
use crate::author::import::layout::captions::dice_in;
use crate::author::import::layout::cells::{Cells, bare};
use crate::author::import::layout::rolls::{self, follows};
use crate::game::value::range::Roll;

/// A wider grid is read as it stands.
const MOST_COLUMNS: usize = 101;

#[derive(Clone)]
pub struct Grid {
    /// Has no cells if the table has no header.
    pub titles: Cells,
    pub rows: Vec<Cells>,
    /// Whether it stood beside another table, so that only its own header can name it.
    pub is_one_of_several: bool,
}

impl Grid {
    pub fn new(titles: Option<&Cells>, rows: &[Cells]) -> Grid {
        let line = rows.first().map_or(0, |row| row.line);
        let titles = titles.cloned().unwrap_or(Cells {
            line,
            cells: Vec::new(),
        });
        Grid {
            titles,
            rows: rows.to_vec(),
            is_one_of_several: false,
        }
    }

    fn width(&self) -> usize {
        self.rows
            .iter()
            .map(|row| row.cells.len())
            .max()
            .unwrap_or(0)
    }

    fn cells_in(&self, column: usize) -> impl Iterator<Item = &str> {
        self.rows
            .iter()
            .map(move |row| row.get(column))
            .filter(|cell| !cell.is_empty())
    }

    /// The column's rolls, if it has nothing else.
    fn rolls_in(&self, column: usize, draft: &Draft) -> Option<Vec<Roll>> {
        let rolls: Vec<Roll> = self
            .cells_in(column)
            .map(|cell| roll(cell, draft))
            .collect::<Option<_>>()?;
        (!rolls.is_empty()).then_some(rolls)
    }

    /// The grid of these columns alone.
    fn strip(&self, start: usize, end: usize) -> Grid {
        let cut = |row: &Cells| Cells {
            line: row.line,
            cells: row.cells.iter().take(end).skip(start).cloned().collect(),
        };
        let rows = self
            .rows
            .iter()
            .map(cut)
            .filter(|row| !row.is_blank())
            .collect();
        Grid {
            titles: cut(&self.titles),
            rows,
            is_one_of_several: true,
        }
    }
}

fn roll(cell: &str, draft: &Draft) -> Option<Roll> {
    rolls::roll(&bare(cell, draft.is_markdown))
}

/// Where a roll belongs among the others. A d10's `0` is ten.
fn place(roll: Roll) -> i32 {
    if roll.max == 0 { 10 } else { roll.min }
}

fn is_unbroken(rolls: &[Roll]) -> bool {
    rolls.windows(2).all(|pair| follows(pair[0], pair[1]))
}

/// Turns a table whose rolls run along its first record, perhaps after a title.
pub fn upright(records: &[Cells], draft: &mut Draft) -> Option<Grid> {
    let [top, below @ ..] = records else {
        return None;
    };
    let start = usize::from(roll(top.get(0), draft).is_none());
    let across = top.filled().filter(|(at, _)| *at >= start);
    let across: Vec<Roll> = across
        .map(|(_, cell)| roll(cell, draft))
        .collect::<Option<_>>()?;
    let width = records.iter().map(|record| record.cells.len()).max()?;
    let rises = across.windows(2).all(|pair| pair[0].max < pair[1].min);
    if across.len() < 2 || !rises || below.is_empty() || width > MOST_COLUMNS {
        return None;
    }

    let down: Vec<Roll> = below
        .iter()
        .filter_map(|row| roll(row.get(0), draft))
        .collect();
    let faces: Vec<Roll> = (1..=6).map(|face| Roll::closed(face, face)).collect();
    if start == 1 && width == 7 && below.len() == 6 && across == faces && down == faces {
        let message = "read as a d66, with the tens down the side and the ones along the top";
        draft.notes.doubt(top.line, message, top.get(0));
        return Some(d66(top, below));
    }
    // Rolls down the side too make an upright table, unless they are all that stands below.
    if !down.is_empty() && (below.len() > 1 || across.len() == 2) {
        return None;
    }

    draft
        .notes
        .aside(top.line, "read sideways, with a row for each column", "");
    let column = |at: usize| Cells {
        line: top.line,
        cells: records.iter().map(|record| record.get(at).into()).collect(),
    };
    let rows: Vec<Cells> = (start..width)
        .map(column)
        .filter(|row| !row.is_blank())
        .collect();
    Some(Grid::new((start == 1).then(|| column(0)).as_ref(), &rows))
}

fn d66(top: &Cells, below: &[Cells]) -> Grid {
    let mut rows = Vec::new();
    for (tens, record) in (1..).zip(below) {
        for ones in 1..=6 {
            let cells = vec![format!("{tens}{ones}"), record.get(ones).into()];
            rows.push(Cells {
                line: record.line,
                cells,
            });
        }
    }
    Grid::new(
        Some(&Cells {
            line: top.line,
            cells: vec!["d66".into()],
        }),
        &rows,
    )
}

/// One grid for each table in this one. A table that goes on in further columns is one table.
pub fn single_tables(grid: Grid, draft: &mut Draft) -> Vec<Grid> {
    if grid.width() > MOST_COLUMNS {
        return vec![grid];
    }
    let grid = with_rolls_apart(grid, 0, draft);
    let mut parted = grid.clone();
    for column in (2..grid.width()).rev() {
        parted = with_rolls_apart(parted, column, draft);
    }

    let starts = roll_columns(&parted, draft);
    if starts.len() < 2 {
        return vec![grid];
    }
    let ends = starts[1..].iter().copied().chain([usize::MAX]);
    let strips: Vec<Grid> = starts
        .iter()
        .zip(ends)
        .map(|(start, end)| parted.strip(*start, end))
        .collect();
    let columns: Vec<Vec<Roll>> = strips
        .iter()
        .map(|strip| strip.rolls_in(0, draft).unwrap_or_default())
        .collect();
    let mut all = columns.concat();
    all.sort_by_key(|roll| place(*roll));

    let is_headed = strips[1..]
        .iter()
        .all(|strip| role(strip.titles.get(0)) == Some(Role::Roll));
    let has_no_overlap = all.windows(2).all(|pair| pair[0].max < pair[1].min);
    let starts_again = columns
        .iter()
        .all(|rolls| rolls.len() > 1 && is_unbroken(rolls) && rolls[0].min == all[0].min);
    if is_unbroken(&all) || is_headed && has_no_overlap {
        vec![stacked(strips, draft)]
    } else if is_headed || starts_again {
        draft.notes.doubt(
            grid.titles.line,
            "read as tables side by side, each with its own rolls",
            "",
        );
        strips
    } else {
        vec![grid]
    }
}

/// Makes two columns of one whose cells are such as `4. Eel`.
fn with_rolls_apart(mut grid: Grid, column: usize, draft: &Draft) -> Grid {
    let parts = |cell: &str| {
        let cell = pattern!(r"^\*\*([^*]{1,12})\*\*").replace(cell, "$1");
        let (roll, text) = rolls::split(&cell)?;
        (!text.is_empty()).then(|| [roll.to_string(), text.into()])
    };
    let is_numbered = grid.cells_in(column).count() > 1
        && grid
            .cells_in(column)
            .all(|cell| roll(cell, draft).is_none() && parts(cell).is_some());
    let has_rolls = column == 0
        && grid
            .titles
            .cells
            .iter()
            .any(|title| role(title) == Some(Role::Roll));
    if !is_numbered || has_rolls {
        return grid;
    }

    for row in grid.rows.iter_mut().filter(|row| column < row.cells.len()) {
        let cells = parts(row.get(column)).unwrap_or_default();
        row.cells.splice(column..=column, cells);
    }
    if let Some(title) = grid.titles.cells.get(column).cloned() {
        let titles = match title.split_once(' ') {
            Some((die, rest)) if dice_in(die).next().is_some() => [die, rest],
            _ => ["", &title],
        };
        grid.titles
            .cells
            .splice(column..=column, titles.map(String::from));
    }
    grid
}

/// The columns of rolls that have results beside them, if the first column is one.
fn roll_columns(grid: &Grid, draft: &Draft) -> Vec<usize> {
    let mut starts: Vec<usize> = Vec::new();
    for column in 0..grid.width().saturating_sub(1) {
        let title = grid.titles.get(column);
        let Some(last) = starts.last() else {
            match grid.rolls_in(column, draft) {
                Some(_) => starts.push(column),
                None if grid.cells_in(column).next().is_some() => break,
                None => {}
            }
            continue;
        };
        let could_be_rolls =
            title.is_empty() || title == grid.titles.get(*last) || role(title) == Some(Role::Roll);
        if column > last + 1 && could_be_rolls && grid.rolls_in(column, draft).is_some() {
            starts.push(column);
        }
    }
    starts
}

/// The strips as one table, under the first one's titles.
fn stacked(strips: Vec<Grid>, draft: &mut Draft) -> Grid {
    let titles = strips[0].titles.clone();
    let mut rows = Vec::new();
    for strip in strips {
        if strip
            .titles
            .filled()
            .any(|(at, title)| title != titles.get(at))
        {
            let message = "the columns below these titles are read as more rows of the first ones";
            draft
                .notes
                .doubt(titles.line, message, &strip.titles.text());
        }
        rows.extend(strip.rows);
    }
    rows.sort_by_cached_key(|row| roll(row.get(0), draft).map(place));
    Grid {
        titles,
        rows,
        is_one_of_several: false,
    }
}
