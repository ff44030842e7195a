//! Level tags that reach the view without knowing whom they are about: those in a row's title,
//! which is plain text, and those that were read from a data pack.

use crate::game::model::table::Mention;
use crate::game::prose::rich::{Node, Rich};
use crate::game::value::level_tag::LevelTag;

/// A title, with each tag that is typed as it prints.
pub fn in_title(title: &str) -> Vec<Node> {
    let (mut nodes, mut written) = (Vec::new(), 0);
    for (at, _) in title.match_indices('(') {
        let Some((inner, _)) = title[at + 1..].split_once(')') else {
            break;
        };
        if let Some(Ok(tag)) = LevelTag::parse(inner)
            && title[at..].starts_with(&tag.to_string())
        {
            nodes.extend([Node::text(&title[written..at]), Node::LevelTag(tag)]);
            written = at + inner.len() + 2;
        }
    }
    nodes.push(Node::text(&title[written..]));
    nodes.retain(|node| *node != Node::text(""));
    nodes
}

/// Gives each tag of a row that has no one the next of its mentions at that Level and Class.
pub fn bound(text: Rich, mentions: &[Mention]) -> Rich {
    let mut is_bound = true;
    text.visit(&mut |node| is_bound &= !matches!(node, Node::LevelTag(tag) if tag.whom.is_none()));
    if is_bound {
        return text;
    }

    // A tag that is in both the title and the text has one mention, so the search wraps round.
    let mut next = 0;
    text.edited(&mut |node| {
        let Node::LevelTag(tag) = node else { return };
        let fits =
            |at: &usize| (mentions[*at].level, mentions[*at].class) == (tag.level, tag.class);
        if let Some(at) = (next..mentions.len()).chain(0..next).find(fits) {
            tag.whom.get_or_insert_with(|| mentions[at].whom().into());
            next = at + 1;
        }
    })
}
