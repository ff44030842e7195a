//! Puts cards, which the template sets as small pages, several to a sheet with cut marks.

use typst::foundations::Smart;
use typst::layout::{Abs, Frame, FrameItem, Point, Size};
use typst::model::Document;
use typst::syntax::Span;
use typst::visualize::{Color, FixedStroke, Geometry};
use typst_layout::{Page, PagedDocument};

use crate::game::value::measure::Paper;

/// In points. Printers cannot reach the edge, and the cut marks need room.
const MARGIN: f64 = 18.0;
const MARK_GAP: f64 = 2.0;
const MARK_LENGTH: f64 = 9.0;

/// Cards that touch, so that one cut parts two of them.
struct Grid {
    sheet: Size,
    card: Size,
    columns: usize,
    rows: usize,
}

impl Grid {
    /// Upright unless more cards fit sideways.
    fn new(paper: Paper, card: Size) -> Grid {
        let on = |width: f64, height: f64| {
            let fit = |sheet: f64, card: Abs| {
                (((sheet - 2.0 * MARGIN) / card.to_pt()) as usize).clamp(1, 20)
            };
            let sheet = Size::new(Abs::pt(width), Abs::pt(height)).max(card);
            Grid {
                sheet,
                card,
                columns: fit(width, card.x),
                rows: fit(height, card.y),
            }
        };
        let (width, height) = paper.points();
        let (upright, sideways) = (on(width, height), on(height, width));
        if sideways.capacity() > upright.capacity() {
            sideways
        } else {
            upright
        }
    }

    fn capacity(&self) -> usize {
        self.columns * self.rows
    }

    fn corner(&self, column: usize, row: usize) -> Point {
        let along = |sheet: Abs, card: Abs, count: usize, at: usize| {
            (sheet - card * count as f64) / 2.0 + card * at as f64
        };
        Point::new(
            along(self.sheet.x, self.card.x, self.columns, column),
            along(self.sheet.y, self.card.y, self.rows, row),
        )
    }

    fn sheet(&self, cards: &[Page]) -> Frame {
        let mut frame = Frame::hard(self.sheet);
        for (at, card) in cards.iter().enumerate() {
            let corner = self.corner(at % self.columns, at / self.columns);
            if let Some(fill) = card.fill_or_transparent() {
                frame.push(
                    corner,
                    FrameItem::Shape(Geometry::Rect(self.card).filled(fill), Span::detached()),
                );
            }
            frame.push_frame(corner, card.frame.clone());
        }
        let mut mark = |from: Point, outward: Point| {
            let line = Geometry::Line(outward * MARK_LENGTH)
                .stroked(FixedStroke::from_pair(Color::BLACK, Abs::pt(0.4)));
            frame.push(
                from + outward * MARK_GAP,
                FrameItem::Shape(line, Span::detached()),
            );
        };
        let (right, down) = (Point::with_x(Abs::pt(1.0)), Point::with_y(Abs::pt(1.0)));
        for column in 0..=self.columns {
            mark(self.corner(column, 0), -down);
            mark(self.corner(column, self.rows), down);
        }
        for row in 0..=self.rows {
            mark(self.corner(0, row), -right);
            mark(self.corner(self.columns, row), right);
        }
        frame
    }
}

/// Cards of one size share sheets.
pub fn impose(cards: PagedDocument, paper: Paper) -> PagedDocument {
    let mut sheets = Vec::new();
    for alike in cards
        .pages()
        .chunk_by(|a, b| a.frame.size() == b.frame.size())
    {
        let grid = Grid::new(paper, alike[0].frame.size());
        for cards in alike.chunks(grid.capacity()) {
            let number = sheets.len() as u64 + 1;
            sheets.push(Page {
                frame: grid.sheet(cards),
                fill: Smart::Auto,
                numbering: None,
                number,
                ..cards[0].clone()
            });
        }
    }
    PagedDocument::new(sheets.into(), cards.info().clone())
}
