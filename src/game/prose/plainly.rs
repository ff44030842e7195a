//! Callouts, figures and footnotes in plainer nodes, for an output that has no form for them.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::rich::{Group, Node, Rich, titled, visit};

/// A callout as a quote under a bold line, a figure as its picture over its caption, and a break
/// as nothing. `None` for any other block.
pub fn block(node: &Node) -> Option<Vec<Node>> {
    let line = |stress: Group, words: &[Node]| Node::paragraph(Node::Group(stress, words.into()));
    match node {
        Node::Break(_) => Some(Vec::new()),
        Node::Group(Group::Callout(_), children) => {
            let (title, blocks) = titled(children);
            let title = title.map(|title| line(Group::Strong, title));
            let blocks = title.into_iter().chain(blocks.iter().cloned());
            Some(vec![Node::Group(Group::Quote, blocks.collect())])
        }
        Node::Group(Group::Figure(_), children) => {
            let paragraph = |child: &Node| match child {
                Node::Group(Group::Title, caption) => line(Group::Emphasis, caption),
                picture => Node::paragraph(picture.clone()),
            };
            Some(children.iter().map(paragraph).collect())
        }
        _ => None,
    }
}

/// The text of each footnote, by its number.
pub fn footnotes(nodes: &[Node]) -> BTreeMap<u32, &[Node]> {
    let mut notes = BTreeMap::new();
    visit(nodes, &mut |node| {
        if let Node::Group(Group::Footnote(number), text) = node
            && !text.is_empty()
        {
            notes.entry(*number).or_insert(text.as_slice());
        }
    });
    notes
}

/// Blocks with a raised number for each footnote, and the notes as paragraphs below them.
pub fn notes_below(blocks: &[Node]) -> Cow<'_, [Node]> {
    let notes = footnotes(blocks);
    if notes.is_empty() {
        return blocks.into();
    }

    let mut all = blocks.to_vec();
    for (number, text) in notes {
        let mark = Node::text(raised(number) + " ");
        all.push(Node::Group(Group::Paragraph, [&[mark], text].concat()));
    }
    let marked = Rich::new(all).edited(&mut |node| {
        if let Node::Group(Group::Footnote(number), _) = node {
            *node = Node::Text(raised(*number));
        }
    });
    marked.blocks().to_vec().into()
}

/// A footnote where there is no room below, as in a heading or a cell.
pub fn in_brackets(note: &[Node]) -> Vec<Node> {
    if note.is_empty() {
        return Vec::new();
    }
    [&[Node::text(" (")], note, &[Node::text(")")]].concat()
}

pub fn notes_in_brackets(inline: &[Node]) -> Vec<Node> {
    let mut plain = Vec::with_capacity(inline.len());
    for node in inline {
        match node {
            Node::Group(Group::Footnote(_), note) => {
                plain.extend(in_brackets(&notes_in_brackets(note)));
            }
            Node::Group(group, inner) => {
                plain.push(Node::Group(group.clone(), notes_in_brackets(inner)));
            }
            other => plain.push(other.clone()),
        }
    }
    plain
}

fn raised(number: u32) -> String {
    const DIGITS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    let digits = number.to_string().into_bytes();
    let raise = |digit: &u8| DIGITS[usize::from(digit - b'0')];
    digits.iter().map(raise).collect()
}
