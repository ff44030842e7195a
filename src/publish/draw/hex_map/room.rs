//! What already stands on each square point of a map, so that names and trees can keep clear.

use crate::publish::draw::shapes::Rect;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Use {
    Free,
    Coast,
    /// A name may cross it.
    Path,
    /// A name may take its place.
    Number,
    Taken,
}

pub struct Room {
    bounds: Rect,
    /// The side of a cell.
    cell: f64,
    columns: usize,
    cells: Vec<Use>,
}

impl Room {
    pub fn new(bounds: Rect, cell: f64) -> Room {
        let count = |length: f64| (length / cell) as usize + 1;
        Room {
            bounds,
            cell,
            columns: count(bounds.width),
            cells: vec![Use::Free; count(bounds.width) * count(bounds.height)],
        }
    }

    pub fn mark(&mut self, place: Rect, usage: Use) {
        for row in self.rows(place) {
            for cell in &mut self.cells[row] {
                *cell = usage.max(*cell);
            }
        }
    }

    /// Whether anything that matters this much or more stands there.
    pub fn has(&self, place: Rect, least: Use) -> bool {
        self.rows(place)
            .any(|row| self.cells[row].iter().any(|cell| *cell >= least))
    }

    /// How much a name would hide there, in square points. `None` if it may not stand there.
    pub fn cost(&self, place: Rect) -> Option<f64> {
        if !self.bounds.holds(place) {
            return None;
        }
        let mut cost = 0.0;
        for cell in self.rows(place).flat_map(|row| &self.cells[row]) {
            cost += match cell {
                Use::Free => 0.0,
                Use::Coast => 0.2,
                Use::Path => 0.8,
                Use::Number => 3.0,
                Use::Taken => return None,
            };
        }
        Some(cost)
    }

    /// The cells under a box, row by row.
    fn rows(&self, place: Rect) -> impl Iterator<Item = std::ops::Range<usize>> + use<> {
        let (columns, rows) = (self.columns, self.cells.len() / self.columns);
        let column = |x: f64| (((x - self.bounds.left) / self.cell) as usize).min(columns - 1);
        let row = |y: f64| (((y - self.bounds.top) / self.cell) as usize).min(rows - 1);
        let (left, right) = (column(place.left), column(place.right()));
        (row(place.top)..=row(place.bottom()))
            .map(move |row| row * columns + left..row * columns + right + 1)
    }
}
