//! Says in words which callouts are secrets and handouts, so that every output marks them.

use crate::game::prose::rich::{Callout, Group, Node, Rich, plain_text, titled};
use crate::publish::labels::Labels;

pub fn labelled(text: &Rich, labels: &Labels) -> Rich {
    if !has_callout(text.blocks()) {
        return text.clone();
    }
    text.edited(&mut |node| {
        let (sort, label) = match node {
            Node::Group(Group::Callout(sort @ Callout::Secret), _) => (*sort, labels.secret()),
            Node::Group(Group::Callout(sort @ Callout::Handout), _) => (*sort, labels.handout()),
            _ => return,
        };
        let (title, blocks) = titled(node.children());
        let title = match title {
            None => vec![Node::text(label)],
            Some(title) if plain_text(title).starts_with(label) => return,
            Some(title) => labels.callout_title(&[Node::text(label)], title),
        };
        *node = Node::callout(sort, title, blocks.into());
    })
}

fn has_callout(blocks: &[Node]) -> bool {
    blocks.iter().any(|block| match block {
        Node::Group(Group::Callout(_), _) => true,
        Node::Group(Group::Paragraph, _) => false,
        other => has_callout(other.children()),
    })
}
