//! Points links such as `other.md#the-mill` and `#the-mill` at the headings in the one book.

use std::collections::HashMap;

use super::blocks::EntryView;
use crate::game::model::headings::{BookPlace, Destination, Headings};
use crate::game::model::pack::Chapter;
use crate::game::prose::rich::{Address, Group, Node, Rich, plain_text};
use crate::game::value::id::slug;

#[derive(Clone)]
pub struct Jumps {
    headings: Headings,
    /// Each chapter's, and those of its headings.
    anchors: Vec<(String, Vec<String>)>,
}

impl Jumps {
    pub fn new(chapters: &[Chapter]) -> Jumps {
        Jumps {
            headings: Headings::new(chapters),
            anchors: chapters.iter().zip(1..).map(anchors).collect(),
        }
    }

    pub fn anchor(&self, place: BookPlace) -> &str {
        let (chapter, headings) = &self.anchors[place.chapter];
        place.heading.map_or(chapter, |heading| &headings[heading])
    }

    pub fn pointed(&self, text: &Rich) -> Rich {
        let mut has_jump = false;
        text.visit(&mut |node| {
            has_jump |= matches!(node, Node::Group(Group::Link(to), _) if to.scheme().is_none());
        });
        if has_jump {
            Rich::new(self.nodes(text.blocks()))
        } else {
            text.clone()
        }
    }

    pub fn pointed_entry(&self, mut entry: EntryView) -> EntryView {
        for block in &mut entry.blocks {
            for text in block.body.prose_mut() {
                *text = self.pointed(text);
            }
        }
        entry
    }

    fn nodes(&self, nodes: &[Node]) -> Vec<Node> {
        let mut pointed = Vec::with_capacity(nodes.len());
        for node in nodes {
            let Node::Group(group, children) = node else {
                pointed.push(node.clone());
                continue;
            };
            let children = self.nodes(children);
            match group {
                Group::Link(address) if address.scheme().is_none() => match self.address(address) {
                    Some(address) => pointed.push(Node::Group(Group::Link(address), children)),
                    None => pointed.extend(children),
                },
                _ => pointed.push(Node::Group(group.clone(), children)),
            }
        }
        pointed
    }

    /// None for a link in another pack's text, whose chapters and files are not in this book.
    fn address(&self, address: &Address) -> Option<Address> {
        address.file.as_ref()?;
        Some(match self.headings.find(address) {
            Destination::Found(place) | Destination::MissingHeading(Some(place)) => {
                Address::new(format!("#{}", self.anchor(place)))
            }
            Destination::MissingHeading(None) | Destination::OtherFile => address.clone(),
        })
    }
}

fn anchors((chapter, number): (&Chapter, usize)) -> (String, Vec<String>) {
    let own = super::anchors::chapter_anchor(number);
    let mut headings = Vec::new();
    let mut repeats: HashMap<String, usize> = HashMap::new();
    for block in chapter.text.blocks() {
        if let Node::Group(Group::Heading(_), words) = block {
            let slug = slug(&plain_text(words));
            let earlier = repeats.entry(slug.clone()).or_default();
            headings.push(match *earlier {
                0 => format!("{own}--{slug}"),
                earlier => format!("{own}--{slug}--{earlier}"),
            });
            *earlier += 1;
        }
    }
    (own, headings)
}
