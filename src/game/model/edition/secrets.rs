//! Takes the secret callouts out of prose.

use crate::game::prose::rich::{Callout, Group, Node, Rich};

pub fn without_secrets(text: &Rich) -> Rich {
    Rich::new(public(text.blocks()))
}

/// A list, an item or a quote that held only a secret goes with it.
fn public(nodes: &[Node]) -> Vec<Node> {
    let mut kept = Vec::with_capacity(nodes.len());
    for node in nodes {
        match node {
            Node::Group(Group::Callout(Callout::Secret), _) => {}
            Node::Group(group, children) => {
                let left = public(children);
                if !left.is_empty() || children.is_empty() || *group == Group::Cell {
                    kept.push(Node::Group(group.clone(), left));
                }
            }
            leaf => kept.push(leaf.clone()),
        }
    }
    kept
}
