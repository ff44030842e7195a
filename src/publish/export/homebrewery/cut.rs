//! Cuts a block in two, so that each part is sound Markdown by itself.

use super::measure::is_heading;
use crate::game::prose::rich::{Group, Node, untrimmed_text};

/// The first part, and the blocks that go on from it.
pub type Parts = (Node, Vec<Node>);

#[derive(Clone, Copy)]
pub enum Where<'a> {
    /// Without measuring anything.
    Middle,
    /// After as much as passes the test, and only between items, rows and words.
    Fitting(&'a dyn Fn(&Node) -> bool),
    /// The same, but also within an item, a row or a word, if not even the first one passes.
    Anywhere(&'a dyn Fn(&Node) -> bool),
}

impl Where<'_> {
    /// How many of `count` units go first, which is never all of them.
    fn kept(self, count: usize, first: impl Fn(usize) -> Node) -> usize {
        let (Where::Fitting(fits) | Where::Anywhere(fits)) = self else {
            return count / 2;
        };
        let counts: Vec<usize> = (1..count).collect();
        counts.partition_point(|kept| fits(&first(*kept)))
    }

    fn is_anywhere(self) -> bool {
        !matches!(self, Where::Fitting(_))
    }
}

pub fn cut(node: &Node, place: Where<'_>) -> Option<Parts> {
    match node {
        Node::Text(text) => cut_text(text, ' ', Node::Text, place),
        Node::Code(code) => cut_text(code, ' ', Node::Code, place),
        Node::CodeBlock(code) => cut_text(code.trim_end(), '\n', Node::CodeBlock, place),
        Node::Group(Group::Row, cells) => cut_row(cells, place),
        Node::Group(Group::Heading(_) | Group::Title, _) => None,
        Node::Group(group, children) => cut_group(group, children, place),
        _ => None,
    }
}

fn cut_text(text: &str, gap: char, make: fn(String) -> Node, place: Where<'_>) -> Option<Parts> {
    let at_one_of = |ends: Vec<usize>| {
        let first = |kept: usize| make(text[..ends[kept - 1]].into());
        let kept = place.kept(ends.len() + 1, first).checked_sub(1)?;
        let rest = &text[ends[kept]..];
        let rest = rest.strip_prefix(gap).unwrap_or(rest);
        Some((first(kept + 1), vec![make(rest.into())]))
    };
    let starts = |is_wanted: &dyn Fn(char) -> bool| {
        let inner = text.trim_end().char_indices().skip(1);
        inner
            .filter(|(_, c)| is_wanted(*c))
            .map(|(at, _)| at)
            .collect()
    };
    at_one_of(starts(&|c| c == gap || c == '\n')).or_else(|| {
        let is_letter = |c: char| c.is_alphanumeric() || c.is_ascii_punctuation();
        place.is_anywhere().then(|| at_one_of(starts(&is_letter)))?
    })
}

fn cut_group(group: &Group, children: &[Node], place: Where<'_>) -> Option<Parts> {
    // Each part repeats a table's header or a box's title.
    let has_head = matches!(group, Group::Table(_))
        || matches!(children.first(), Some(Node::Group(Group::Title, _)));
    let (head, body) = children.split_at_checked(usize::from(has_head))?;
    let with = |group: &Group, start: &[Node], end: &[Node]| {
        Node::Group(group.clone(), [head, start, end].concat())
    };
    let mut kept = place.kept(body.len(), |kept| with(group, &body[..kept], &[]));

    // Text is cut within its next child too, but a list or table only if it must be.
    let is_of_units = matches!(group, Group::List(_) | Group::Table(_));
    let inner = {
        let passes = |part: &Node, fits: &dyn Fn(&Node) -> bool| {
            fits(&with(group, &body[..kept], std::slice::from_ref(part)))
        };
        let next = body.get(kept)?;
        match place {
            Where::Middle if kept == 0 => cut(next, place),
            Where::Anywhere(fits) if kept == 0 => {
                cut(next, Where::Anywhere(&|it| passes(it, fits)))
            }
            Where::Fitting(fits) | Where::Anywhere(fits) if !is_of_units => {
                cut(next, Where::Fitting(&|it| passes(it, fits)))
            }
            _ => None,
        }
    };

    let going_on = |skipped: usize| match group {
        Group::List(Some(start)) => Group::List(Some(start + skipped as u64)),
        other => other.clone(),
    };
    let Some((start, rest)) = inner else {
        while kept > 1 && (is_heading(&body[kept - 1]) || body[kept - 1] == Node::Rule) {
            kept -= 1;
        }
        let rest = with(&going_on(kept), &body[kept..], &[]);
        return (kept > 0).then(|| (with(group, &body[..kept], &[]), vec![rest]));
    };

    let (first, others) = (with(group, &body[..kept], &[start]), &body[kept + 1..]);
    if !matches!(group, Group::List(_)) {
        return Some((first, vec![with(group, &rest, others)]));
    }
    // The rest of an item is no new item, and so has no number or bullet.
    let mut blocks: Vec<Node> = rest.iter().flat_map(Node::children).cloned().collect();
    if !others.is_empty() {
        blocks.push(with(&going_on(kept + 1), others, &[]));
    }
    Some((first, blocks))
}

/// Each cell keeps the same number of letters, and goes on in a second row.
fn cut_row(cells: &[Node], place: Where<'_>) -> Option<Parts> {
    let length = |node: &Node| untrimmed_text(std::slice::from_ref(node)).len();
    let rows = |most: usize| {
        let (mut first, mut second) = (Vec::new(), Vec::new());
        for cell in cells {
            let empty = || Node::Group(Group::Cell, Vec::new());
            let (start, mut rest) = if length(cell) <= most {
                (cell.clone(), Vec::new())
            } else {
                let parts = cut(cell, Where::Anywhere(&|part| length(part) <= most));
                parts.unwrap_or_else(|| (empty(), vec![cell.clone()]))
            };
            first.push(start);
            second.push(rest.pop().unwrap_or_else(empty));
        }
        [first, second].map(|cells| Node::Group(Group::Row, cells))
    };

    let longest = cells.iter().map(length).max()?;
    let [first, second] = rows(place.kept(longest, |most| rows(most)[0].clone()));
    (length(&first) > 0).then(|| (first, vec![second]))
}

/// Halves a block until no part is longer than some pages, as each later cut copies the rest of it.
pub fn manageable(block: Node) -> Vec<Node> {
    const MOST_BYTES: usize = 24_000;
    if untrimmed_text(std::slice::from_ref(&block)).len() > MOST_BYTES
        && let Some((first, rest)) = cut(&block, Where::Middle)
    {
        return [first]
            .into_iter()
            .chain(rest)
            .flat_map(manageable)
            .collect();
    }
    vec![block]
}
