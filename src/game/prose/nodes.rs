//! Gathers the parser's pieces of text into runs, paragraphs and callouts.

use unicode_normalization::UnicodeNormalization;

use super::rich::{Callout, Group, Node};
use crate::base::words::capitalized;

pub fn composed(text: &str) -> String {
    if text.is_ascii() {
        text.into()
    } else {
        text.nfc().collect()
    }
}

pub fn push_text(nodes: &mut Vec<Node>, text: &str) {
    match nodes.last_mut() {
        _ if text.is_empty() => {}
        Some(Node::Text(last)) => last.push_str(&composed(text)),
        _ => nodes.push(Node::Text(composed(text))),
    }
}

/// Puts what stands between blocks in paragraphs. The items of a tight list come without them, and
/// an embed or a figure cuts its paragraph in two.
pub fn in_paragraphs(nodes: Vec<Node>, blocks: &mut Vec<Node>) {
    if !nodes.iter().any(Node::is_block) {
        if !nodes.is_empty() {
            blocks.push(Node::Group(Group::Paragraph, nodes));
        }
        return;
    }

    let mut inline = Vec::new();
    for node in nodes {
        if node.is_block() {
            in_paragraphs(trimmed(std::mem::take(&mut inline)), blocks);
            blocks.push(node);
        } else {
            inline.push(node);
        }
    }
    in_paragraphs(trimmed(inline), blocks);
}

/// Without the spaces and breaks at either end.
fn trimmed(mut inline: Vec<Node>) -> Vec<Node> {
    let is_seen = |node: &Node| match node {
        Node::Text(text) => !text.trim().is_empty(),
        other => *other != Node::LineBreak,
    };
    inline.truncate(inline.iter().rposition(is_seen).map_or(0, |last| last + 1));
    inline.drain(..inline.iter().position(is_seen).unwrap_or(0));
    if let Some(Node::Text(text)) = inline.first_mut() {
        *text = text.trim_start().into();
    }
    if let Some(Node::Text(text)) = inline.last_mut() {
        text.truncate(text.trim_end().len());
    }
    inline
}

/// The word in the `[!note]` that starts `text`, and what follows. Obsidian's `+` or `-` after it
/// folds the callout, and its `|` starts notes for a theme.
pub fn callout_marker(text: &str) -> Option<(&str, &str)> {
    let inner = text.strip_prefix("[!")?;
    let end = inner.bytes().take(64).position(|byte| byte == b']')?;
    let word = inner[..end].split('|').next().unwrap_or_default().trim();
    let is_word = word
        .chars()
        .all(|c| c.is_alphanumeric() || " -_".contains(c));
    let rest = &inner[end + 1..];
    (is_word && !word.is_empty()).then(|| (word, rest.strip_prefix(['+', '-']).unwrap_or(rest)))
}

/// The callout that a quote is, whose first line is its marker and its title.
pub fn callout(mut blocks: Vec<Node>) -> Node {
    // A rule right below the first line makes that a heading.
    let Some(Node::Group(Group::Paragraph | Group::Heading(_), inline)) = blocks.first_mut() else {
        return Node::Group(Group::Quote, blocks);
    };
    let Some((word, rest)) = inline.first().and_then(|first| match first {
        Node::Text(text) => callout_marker(text),
        _ => None,
    }) else {
        return Node::Group(Group::Quote, blocks);
    };
    let (sort, word) = (Callout::parse(word), word.replace(['-', '_'], " "));
    inline[0] = Node::text(rest);

    let (mut title, below) = first_line(std::mem::take(inline));
    if title.is_empty() && sort.is_none() {
        // As in Obsidian, or a `[!warning]` would no longer say that it is one.
        title.push(Node::Text(capitalized(&word.to_lowercase())));
    }
    let mut body = Vec::new();
    in_paragraphs(below, &mut body);
    body.extend(blocks.into_iter().skip(1));
    Node::callout(sort.unwrap_or(Callout::Sidebar), title, body)
}

fn first_line(mut inline: Vec<Node>) -> (Vec<Node>, Vec<Node>) {
    let ends_line = |node: &Node| match node {
        Node::Text(text) => text.contains('\n'),
        other => *other == Node::LineBreak,
    };
    let mut below = inline.split_off(inline.iter().position(ends_line).unwrap_or(inline.len()));
    if let Some(Node::Text(text)) = below.first_mut() {
        let line_end = text.find('\n').unwrap_or(0);
        inline.push(Node::Text(text.drain(..line_end).collect()));
    }
    (trimmed(inline), trimmed(below))
}

/// Takes the `{#id}` off the end of a heading's words. Pandoc's classes may follow the id.
pub fn take_heading_id(inline: &mut Vec<Node>) {
    let Some(Node::Text(text)) = inline.last_mut() else {
        return;
    };
    let Some((words, attributes)) = text.strip_suffix('}').and_then(|it| it.rsplit_once("{#"))
    else {
        return;
    };
    let id = attributes.split(' ').next().unwrap_or_default().to_owned();
    text.truncate(words.trim_end().len());
    if text.is_empty() {
        inline.pop();
    }
    inline.push(Node::HeadingId(id));
}
