//! Gathers the parser's pieces of text into runs, paragraphs and embeds.

use unicode_normalization::UnicodeNormalization;

use super::rich::{Group, Node};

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

/// A paragraph, cut at each `![[Entry]]` that has a line to itself.
pub fn with_embeds(inline: Vec<Node>) -> Vec<Node> {
    let (mut blocks, mut paragraph) = (Vec::new(), Vec::new());
    let mut inline = inline.into_iter().peekable();
    while let Some(node) = inline.next() {
        let lead = match paragraph.as_slice() {
            [Node::Text(text)] if text == "!" => Some(""),
            [.., Node::Text(text)] => text.strip_suffix("\n!"),
            _ => None,
        };
        let ends_line = inline
            .peek()
            .is_none_or(|next| matches!(next, Node::Text(text) if text.starts_with('\n')));
        match (node, lead.map(String::from)) {
            (Node::Entry { target, label }, Some(lead)) if ends_line => {
                paragraph.pop();
                push_text(&mut paragraph, &lead);
                end_paragraph(&mut blocks, &mut paragraph);
                blocks.push(Node::Embed { target, label });
                if let Some(Node::Text(rest)) = inline.next() {
                    push_text(&mut paragraph, &rest[1..]);
                }
            }
            (node, _) => paragraph.push(node),
        }
    }
    end_paragraph(&mut blocks, &mut paragraph);
    blocks
}

fn end_paragraph(blocks: &mut Vec<Node>, inline: &mut Vec<Node>) {
    if !inline.is_empty() {
        blocks.push(Node::Group(Group::Paragraph, std::mem::take(inline)));
    }
}

/// The items of a tight list come without paragraphs.
pub fn in_paragraphs(nodes: Vec<Node>) -> Vec<Node> {
    let blocks = nodes
        .chunk_by(|a, b| !a.is_block() && !b.is_block())
        .map(|run| match run {
            [block] if block.is_block() => block.clone(),
            inline => Node::Group(Group::Paragraph, inline.to_vec()),
        });
    blocks.collect()
}
