//! Helpers for reading and changing pages that typst has set.

use typst::layout::{Frame, FrameItem, GroupItem, Point};

/// Visits each item with its place on the page, and a group before what it holds.
pub fn walk(frame: &Frame, origin: Point, visit: &mut impl FnMut(Point, &FrameItem)) {
    for (offset, item) in frame.items() {
        let at = origin + *offset;
        visit(at, item);
        if let FrameItem::Group(group) = item {
            walk(&group.frame, inside(group, at), visit);
        }
    }
}

/// Where the content of a group starts.
pub fn inside(group: &GroupItem, at: Point) -> Point {
    at + Point::new(group.transform.tx, group.transform.ty)
}

/// The rest of a group's label, if it starts so.
pub fn labelled(group: &GroupItem, start: &str) -> Option<String> {
    Some(group.label?.resolve().strip_prefix(start)?.to_owned())
}

/// The templates label each block `owner-N`, by the entry or chapter that it prints.
pub fn owner(group: &GroupItem) -> Option<usize> {
    labelled(group, "owner-")?.parse().ok()
}
