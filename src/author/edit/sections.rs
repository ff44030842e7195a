//! A section is a header with the keys below it. An entry is one or more, not always side by side.

use std::ops::Range;

use super::layout::{Layout, Splice, Syntax, line_end, line_start};
use super::members::{deletion, insertion};
use super::path::Step;

/// The whole lines of the sections at or below `path`. Neighbours make one range.
pub fn ranges(layout: &Layout, path: &[Step]) -> Vec<Range<usize>> {
    let mut ranges: Vec<Range<usize>> = Vec::new();
    let mut is_open = false;
    for (at, header) in layout.statements.iter().enumerate() {
        if header.syntax != Syntax::Header {
            continue;
        }
        let is_own = header.path.starts_with(path);
        match ranges.last_mut() {
            Some(last) if is_own && is_open => last.end = end_of(layout, at),
            _ if is_own => ranges.push(header.above.start..end_of(layout, at)),
            _ => {}
        }
        is_open = is_own;
    }
    ranges
}

/// A section ends with the comments right below its last key, unless they touch the next header.
pub fn end_of(layout: &Layout, header: usize) -> usize {
    let (text, rest) = (&layout.text, &layout.statements[header + 1..]);
    let pairs = rest.iter().take_while(|next| next.syntax != Syntax::Header);
    let pairs = pairs.count();
    let limit = rest.get(pairs).map_or(text.len(), |next| next.above.start);

    let mut end = layout.statements[header + pairs].whole().end;
    while end < limit && text[end..].trim_start_matches([' ', '\t']).starts_with('#') {
        end = line_end(text, end);
    }
    end
}

/// Puts sections at the start of a line, with a blank line on each side.
pub fn insert(layout: &Layout, offset: usize, sections: &str) -> Splice {
    let text = &layout.text;
    let gap = |is_there: bool| if is_there { "" } else { "\n" };
    let before = gap(offset == 0 || is_blank_line(text, line_start(text, offset - 1)));
    let after = gap(is_blank_line(text, offset));
    insertion(offset, format!("{before}{sections}{after}"))
}

/// Takes whole lines out, with the blank lines on one side of them.
pub fn remove(layout: &Layout, Range { mut start, mut end }: Range<usize>) -> Splice {
    let text = &layout.text;
    let has_gap_before = |at: usize| at > 0 && is_blank_line(text, line_start(text, at - 1));
    if text[end..].trim_start().is_empty() {
        while has_gap_before(start) {
            start = line_start(text, start - 1);
        }
    } else if start == 0 || has_gap_before(start) {
        while is_blank_line(text, end) {
            end = line_end(text, end);
        }
    }
    deletion(start..end)
}

fn is_blank_line(text: &str, start: usize) -> bool {
    text[start..line_end(text, start)].trim().is_empty()
}
