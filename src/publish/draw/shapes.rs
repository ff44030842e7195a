//! Points, boxes and lines, and how SVG spells them.

use std::fmt::{self, Display, Write};
use std::ops::{Add, Mul, Sub};

pub const INK: &str = "#2b2118";

/// Appends to an SVG's text, which cannot fail.
macro_rules! put {
    ($svg:expr, $($text:tt)+) => {{
        let _ = std::fmt::Write::write_fmt($svg, format_args!($($text)+));
    }};
}
pub(super) use put;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

pub const fn point(x: f64, y: f64) -> Point {
    Point { x, y }
}

impl Point {
    pub fn halfway_to(self, other: Point) -> Point {
        (self + other) * 0.5
    }

    pub fn length(self) -> f64 {
        (self.x * self.x + self.y * self.y).sqrt()
    }
}

impl Add for Point {
    type Output = Point;

    fn add(self, other: Point) -> Point {
        point(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Point;

    fn sub(self, other: Point) -> Point {
        point(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Point;

    fn mul(self, factor: f64) -> Point {
        point(self.x * factor, self.y * factor)
    }
}

impl Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", short(self.x), short(self.y))
    }
}

/// A number to two places, which is finer than print.
pub fn short(number: f64) -> f64 {
    // Adding nothing turns -0 into 0.
    (number * 100.0).round() / 100.0 + 0.0
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Rect {
    pub left: f64,
    pub top: f64,
    pub width: f64,
    pub height: f64,
}

impl Rect {
    pub fn new(corner: Point, width: f64, height: f64) -> Rect {
        Rect {
            left: corner.x,
            top: corner.y,
            width,
            height,
        }
    }

    pub fn around(middle: Point, width: f64, height: f64) -> Rect {
        Rect::new(middle - point(width, height) * 0.5, width, height)
    }

    pub fn middle(self) -> Point {
        point(self.left + self.width / 2.0, self.top + self.height / 2.0)
    }

    pub fn right(self) -> f64 {
        self.left + self.width
    }

    pub fn bottom(self) -> f64 {
        self.top + self.height
    }

    pub fn grown(self, by: f64) -> Rect {
        Rect::around(self.middle(), self.width + 2.0 * by, self.height + 2.0 * by)
    }

    pub fn holds(self, other: Rect) -> bool {
        other.left >= self.left
            && other.top >= self.top
            && other.right() <= self.right()
            && other.bottom() <= self.bottom()
    }

    /// The point in it that is closest to another.
    pub fn nearest(self, to: Point) -> Point {
        point(
            to.x.max(self.left).min(self.right()),
            to.y.max(self.top).min(self.bottom()),
        )
    }
}

/// As the attributes of a `<rect>`.
impl Display for Rect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [x, y, width, height] = [self.left, self.top, self.width, self.height].map(short);
        write!(f, r#"x="{x}" y="{y}" width="{width}" height="{height}""#)
    }
}

/// The data of a `<path>` in whole units, each step from the last, which keeps a large map small.
#[derive(Default)]
pub struct Pen {
    data: String,
    at: (i64, i64),
}

impl Pen {
    pub fn jump(&mut self, to: Point) {
        if self.data.is_empty() || whole(to) != self.at {
            self.step('m', &[to]);
        }
    }

    pub fn line(&mut self, to: Point) {
        self.step('l', &[to]);
    }

    pub fn bend(&mut self, towards: Point, to: Point) {
        self.step('q', &[towards, to]);
    }

    pub fn curve(&mut self, first: Point, second: Point, to: Point) {
        self.step('c', &[first, second, to]);
    }

    pub fn is_empty(&self) -> bool {
        self.data.is_empty()
    }

    fn step(&mut self, command: char, points: &[Point]) {
        let (from, mut gap) = (self.at, command);
        for point in points {
            self.at = whole(*point);
            let (across, down) = (self.at.0 - from.0, self.at.1 - from.1);
            let _ = write!(self.data, "{gap}{across} {down}");
            gap = ' ';
        }
    }
}

impl Display for Pen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.data)
    }
}

fn whole(point: Point) -> (i64, i64) {
    (point.x.round() as i64, point.y.round() as i64)
}

/// The start of an SVG that shows `view`, at a size such as `12pt`.
pub fn opening(view: Rect, width: &str, height: &str) -> String {
    let [left, top, across, down] = [view.left, view.top, view.width, view.height].map(short);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"{left} {top} {across} {down}\" \
         stroke-linecap=\"round\" stroke-linejoin=\"round\">\n"
    )
}

/// The same, for a sheet that is measured in points.
pub fn printed_opening(sheet: Rect) -> String {
    let points = |length| format!("{}pt", short(length));
    opening(sheet, &points(sheet.width), &points(sheet.height))
}
