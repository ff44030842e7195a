//! Cuts prose: its secrets, and its links to what is left out.

use std::collections::HashMap;

use super::scissors::{Cut, Scissors};
use super::secrets::without_secrets;
use crate::game::prose::rich::{Group, Node, Rich};

impl Cut for Rich {
    fn cut(&mut self, scissors: &mut Scissors<'_>) {
        scissors.texts.push(self.clone());
        let public = without_secrets(self);
        let blocks = unlinked(public.blocks(), scissors);

        // A gap among the footnotes would show where a secret was.
        let mut numbers = HashMap::new();
        *self = Rich::new(blocks).edited(&mut |node| {
            if let Node::Group(Group::Footnote(number), _) = node {
                let next = numbers.len() as u32 + 1;
                *number = *numbers.entry(*number).or_insert(next);
            }
        });
    }
}

impl Cut for Option<Rich> {
    fn cut(&mut self, scissors: &mut Scissors<'_>) {
        if let Some(text) = self {
            text.cut(scissors);
        }
        self.take_if(|text| text.is_empty());
    }
}

fn unlinked(nodes: &[Node], scissors: &mut Scissors<'_>) -> Vec<Node> {
    let mut kept = Vec::with_capacity(nodes.len());
    for node in nodes {
        match node {
            Node::Embed { target, .. } if scissors.leaves_out(target) => {}
            Node::Entry { target, label } if scissors.leaves_out(target) => {
                // The key would say where a hex or an area is.
                let part = scissors.book.part(target);
                let key = part.map(|part| format!(" ({})", part.key));
                let words = label.strip_suffix(&key.unwrap_or_default());
                kept.push(Node::text(words.unwrap_or(label)));
            }
            Node::Group(Group::Link(address), words)
                if address.scheme().is_none() && scissors.leaves_out_address(address) =>
            {
                kept.extend(unlinked(words, scissors));
            }
            Node::Group(group, children) => {
                kept.push(Node::Group(group.clone(), unlinked(children, scissors)));
            }
            Node::LevelTag(tag) => {
                let mut tag = tag.clone();
                if let Some(whom) = &mut tag.whom {
                    scissors.reference(&mut whom.adversary);
                }
                kept.push(Node::LevelTag(tag));
            }
            Node::Image { path, alt: _ } => {
                scissors.pictures.insert(path.clone());
                kept.push(node.clone());
            }
            Node::Text(_)
            | Node::Code(_)
            | Node::CodeBlock(_)
            | Node::LineBreak
            | Node::Rule
            | Node::Break(_)
            | Node::Checkbox(_)
            | Node::HeadingId(_)
            | Node::Trait(_)
            | Node::Entry { .. }
            | Node::Embed { .. } => kept.push(node.clone()),
        }
    }
    kept
}
