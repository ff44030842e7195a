//! Pictures, with their captions and sizes.

use std::ops::Range;

use super::{Builder, Events, Holder, is_safe_target};
use crate::game::prose::marks::{Mark, MarkKind, Pasted, Slip};
use crate::game::prose::mask::MASK;
use crate::game::prose::names::one_line;
use crate::game::prose::rich::{Address, Figure, Group, Node};
use crate::game::value::is_digits;

/// How wide Obsidian sets a note, which its sizes in pixels are a share of.
const NOTE_PIXELS: u32 = 700;

impl<'a> Builder<'a> {
    pub(super) fn image(
        &mut self,
        url: &str,
        title: &str,
        range: Range<usize>,
        events: &mut impl Events<'a>,
    ) -> Node {
        let alt = one_line(&self.literal_content(events));
        let path = self.target(url, &range);
        let address = Address::new(&path);
        let is_pasted = path.starts_with(Pasted::SCHEME);
        if !is_pasted && !is_safe_target(&address) {
            return Node::text(&self.source[range]);
        } else if !is_pasted && address.scheme().is_some() {
            // A book fetches nothing, so a picture on the web becomes a link to it.
            let label = if alt.is_empty() { path } else { alt };
            return Node::Group(Group::Link(address), vec![Node::Text(label)]);
        }
        let place = self.aside("\0", self.locate(&path, range.clone()));
        self.marks.push(Mark {
            range: place,
            kind: MarkKind::Image,
        });

        let (image, caption) = (Node::Image { path, alt }, self.caption(title, &range));
        if caption.is_empty() {
            return image;
        }
        let before = self.source[..range.start].trim_end_matches(' ');
        let after = self.source[range.end..].trim_start_matches(' ');
        let is_amid_words =
            before.ends_with(char::is_alphabetic) || after.starts_with(char::is_alphanumeric);
        if is_amid_words || self.holder == Holder::Line {
            self.slip(Slip::MisplacedLayout, range);
            return image;
        }
        let caption = Node::Group(Group::Title, vec![Node::Text(caption)]);
        Node::Group(Group::Figure(Figure::default()), vec![image, caption])
    }

    /// The title comes last in a picture, so the last hidden signs are its own.
    fn caption(&self, title: &str, picture: &Range<usize>) -> String {
        let count = title.bytes().filter(|byte| *byte == MASK).count();
        let is_hidden = |at: &usize| self.masked.as_bytes()[*at] == MASK;
        let first = picture.clone().rev().filter(is_hidden).take(count).last();
        one_line(&self.unmasked(title, first.unwrap_or(picture.end)..picture.end))
    }

    /// Obsidian's `![[map.png]]`, whose label is a description, a width in pixels, or both.
    pub(super) fn wiki_image(&self, path: &str, label: &str) -> Node {
        let (alt, size) = label.rsplit_once('|').unwrap_or(("", label));
        let (width, height) = size.trim().split_once('x').unwrap_or((size.trim(), "0"));
        let pixels = width.parse::<u32>().ok().filter(|_| is_digits(height));
        let image = Node::Image {
            path: path.into(),
            alt: one_line(if pixels.is_some() { alt } else { label }),
        };
        match pixels {
            Some(pixels) if self.holder != Holder::Line => {
                let figure = Figure {
                    width: Some((pixels / (NOTE_PIXELS / 100)).clamp(1, 100) as u8),
                    ..Figure::default()
                };
                Node::Group(Group::Figure(figure), vec![image])
            }
            _ => image,
        }
    }

    /// Gives the `{width=50%}` at `at` to the picture or entry before it, and returns its end.
    pub(super) fn attributes(&mut self, at: usize, nodes: &mut [Node]) -> Option<usize> {
        let start = self.rewrite.start(at);
        if self.source[..start].ends_with(['\\', '{']) {
            return None;
        }
        let inner = self.enclosed(at, b'}')?;
        let (figure, end) = (Figure::parse(inner), at + inner.len() + 2);
        let place = start..self.rewrite.start(end - 1) + 1;

        let is_right_after = matches!(&self.words[self.run_start..at], "" | " ");
        let owner = nodes
            .last_mut()
            .filter(|owner| is_right_after && takes_attributes(owner));
        let Some(owner) = owner else {
            if are_attributes(inner) {
                self.slip(Slip::StrayAttributes, place);
            }
            return None;
        };
        match (owner, figure) {
            (Node::Embed { placement, .. }, Some(figure)) if figure.width.is_none() => {
                *placement = figure.placement;
            }
            (Node::Embed { .. }, _) | (_, None) => {
                self.slip(Slip::UnknownAttributes, place);
                return None;
            }
            (Node::Group(Group::Figure(own), _), Some(figure)) => {
                own.width = figure.width.or(own.width);
                if figure.placement != Default::default() {
                    own.placement = figure.placement;
                }
            }
            _ if self.holder == Holder::Line => self.slip(Slip::MisplacedLayout, place),
            (image, Some(figure)) => {
                *image = Node::Group(Group::Figure(figure), vec![image.clone()]);
            }
        }
        Some(end)
    }
}

fn takes_attributes(node: &Node) -> bool {
    matches!(
        node,
        Node::Image { .. } | Node::Embed { .. } | Node::Group(Group::Figure(_), _)
    )
}

/// `.wide`, `width=50%` or `color:red`, and not a blank to fill in such as `name`.
fn are_attributes(inner: &str) -> bool {
    let first = inner.split(' ').next().unwrap_or_default();
    let is_word = |word: &str| word.starts_with(|c: char| c.is_ascii_lowercase());
    match first.split_once([':', '=']) {
        Some((key, value)) => is_word(key) && !value.is_empty(),
        None => first.strip_prefix('.').is_some_and(is_word),
    }
}
