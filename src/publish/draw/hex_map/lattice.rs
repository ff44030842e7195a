//! Where hexes lie in the map's own units, in which a hex is 100 from corner to corner. The grid's
//! box starts at 0, 0.

use crate::game::value::hex::{HexAt, Side};
use crate::publish::draw::shapes::{Pen, Point, Rect, point};

pub const HEX_WIDTH: f64 = 100.0;
/// From side to side, and so from the middle of a hex to the middle of the next.
pub const HEX_HEIGHT: f64 = 86.602_540_378_443_86;

/// From a hex's middle, in quarters of its width and halves of its height. Each side starts at
/// the corner of its own number, and runs clockwise.
const CORNERS: [(i32, i32); 6] = [(-1, -1), (1, -1), (2, 0), (1, 1), (-1, 1), (-2, 0)];

/// Whole numbers, so that three hexes agree exactly on the corner that they share.
fn place(at: HexAt, (across, down): (i32, i32)) -> Point {
    let quarters = 3 * at.column - 1 + across;
    let halves = 2 * at.row - 1 + i32::from(at.is_in_low_column()) + down;
    point(
        f64::from(quarters) * HEX_WIDTH / 4.0,
        f64::from(halves) * HEX_HEIGHT / 2.0,
    )
}

pub fn middle(at: HexAt) -> Point {
    place(at, (0, 0))
}

/// Where the side starts.
pub fn corner(at: HexAt, side: Side) -> Point {
    place(at, CORNERS[side as usize])
}

pub fn trace_side(pen: &mut Pen, at: HexAt, side: Side) {
    pen.jump(corner(at, side));
    pen.line(corner(at, side.turned(1)));
}

pub fn bounds(columns: u8, rows: u8) -> Rect {
    let halves = 2.0 * f64::from(rows.max(1)) + f64::from(columns > 1);
    Rect::new(
        Point::default(),
        (0.75 * f64::from(columns) + 0.25) * HEX_WIDTH,
        halves * HEX_HEIGHT / 2.0,
    )
}

/// From -1 to 1 each way. It looks like chance, but depends on the place alone, so painting one
/// hex moves nothing in another.
pub fn wobble(place: Point) -> Point {
    let mut bits = (place.x.round() as i64 as u64) << 32 ^ (place.y.round() as i64 as u64);
    for factor in [0xbf58_476d_1ce4_e5b9_u64, 0x94d0_49bb_1331_11eb] {
        bits = (bits ^ bits >> 29).wrapping_mul(factor);
    }
    let share = |bits: u64| f64::from(bits as u8) / 127.5 - 1.0;
    point(share(bits >> 56), share(bits >> 40))
}
