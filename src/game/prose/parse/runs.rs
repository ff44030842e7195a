//! Finds the game's marks in a run of text.

use std::ops::Range;

use super::{Builder, Holder};
use crate::game::prose::marks::{Mark, MarkKind, Slip};
use crate::game::prose::mask::{MASK, is_picture, wiki_link_len};
use crate::game::prose::names::{is_trait_name, one_line};
use crate::game::prose::nodes::push_text;
use crate::game::prose::rich::{Node, Placement};
use crate::game::value::level_tag::LevelTag;

/// A node, and the words that it takes the place of.
struct Found {
    node: Node,
    words: Range<usize>,
    mark: Option<Mark>,
}

impl Found {
    fn marked(node: Node, range: Range<usize>, kind: MarkKind) -> Found {
        Found {
            node,
            words: range.clone(),
            mark: Some(Mark { range, kind }),
        }
    }
}

impl Builder<'_> {
    /// Turns the text gathered so far into nodes and marks.
    pub(super) fn end_run(&mut self, nodes: &mut Vec<Node>) {
        let mut at = self.run_start;
        while let Some(plain) = memchr::memchr3(b'[', b'(', b'{', &self.words.as_bytes()[at..]) {
            at += plain;
            let found = match self.words.as_bytes()[at] {
                b'(' => self.level_tag(at),
                b'[' => self.bracket(at),
                _ => {
                    self.run_start = self.attributes(at, nodes).unwrap_or(self.run_start);
                    None
                }
            };
            let Some(Found { node, words, mark }) = found else {
                at = self.run_start.max(at + 1);
                continue;
            };
            push_text(nodes, &self.words[self.run_start..words.start]);
            match node {
                Node::Text(text) => push_text(nodes, &text),
                node => nodes.push(node),
            }
            (at, self.run_start) = (words.end, words.end);
            self.marks.extend(mark);
        }
        push_text(nodes, &self.words[self.run_start..]);
        self.run_start = self.words.len();
    }

    /// What stands between the bracket at `at` and a `close` that is near.
    pub(super) fn enclosed(&self, at: usize, close: u8) -> Option<&str> {
        let len = self.words.as_bytes()[at..]
            .iter()
            .take(64)
            .position(|byte| *byte == close)?;
        Some(&self.words[at + 1..at + len])
    }

    fn level_tag(&self, at: usize) -> Option<Found> {
        let inner = self.enclosed(at, b')')?;
        let (tag, range) = (LevelTag::parse(inner)?, at..at + inner.len() + 2);
        let node = tag
            .clone()
            .map_or_else(|_| Node::text(&self.words[range.clone()]), Node::LevelTag);
        Some(Found::marked(node, range, MarkKind::LevelTag(tag)))
    }

    fn bracket(&mut self, at: usize) -> Option<Found> {
        // A bracket that was not masked was escaped by the author.
        let is_syntax =
            |at: usize| self.masked.as_bytes().get(self.rewrite.start(at)) == Some(&MASK);
        if !is_syntax(at) {
            return None;
        }
        if let Some(len) = wiki_link_len(&self.words.as_bytes()[at..])
            && is_syntax(at + 1)
        {
            return Some(self.wiki_link(at..at + len));
        }

        let name = self.enclosed(at, b']')?;
        let words = at..at + name.len() + 2;
        if self.item_start == Some(at) && matches!(name, " " | "x" | "X") {
            return Some(Found {
                node: Node::Checkbox(name != " "),
                words,
                mark: None,
            });
        }
        if name.starts_with('^') && name.len() > 1 {
            let place = self.rewrite.start(at)..self.rewrite.start(words.end - 1) + 1;
            self.slip(Slip::UndefinedFootnote, place);
            return None;
        }
        let node = is_trait_name(name).then(|| Node::Trait(one_line(name)))?;
        Some(Found::marked(node, words, MarkKind::Trait))
    }

    fn wiki_link(&self, brackets: Range<usize>) -> Found {
        let inner = &self.words[brackets.start + 2..brackets.end - 2];
        let (typed, label) = inner.split_once('|').unwrap_or((inner, ""));
        // In a table, other Markdown tools want `\|`.
        let target = typed.trim_end_matches('\\').trim();
        let start = brackets.start + 2 + (typed.len() - typed.trim_start().len());
        let place = start..start + target.len();
        let has_bang = self.words[self.run_start..brackets.start].ends_with('!');
        // After a picture's name, a `#` starts a hint for Obsidian's theme.
        let file = target.rsplit_once('#').map(|(file, _)| file);
        let mut files = [target].into_iter().chain(file);
        if has_bang && let Some(file) = files.find(|file| is_picture(file.as_bytes())) {
            let place = start..start + file.len();
            let node = self.wiki_image(file, &label.replace("\\|", "|"));
            return Found {
                words: brackets.start - 1..brackets.end,
                ..Found::marked(node, place, MarkKind::WikiImage)
            };
        }

        let letters = self.words[brackets.end..]
            .bytes()
            .take_while(u8::is_ascii_lowercase)
            .count();
        let suffix = brackets.end..brackets.end + letters;
        let given = Some(one_line(label)).filter(|label| !label.is_empty());
        let label = given.clone().unwrap_or_else(|| one_line(target)) + &self.words[suffix.clone()];
        let (target, range) = (one_line(target), brackets.start..suffix.end);
        let kind = MarkKind::Link {
            target: place,
            label: given,
            suffix,
        };
        if !has_bang || !self.has_own_line(range.start - 1..range.end) {
            return Found::marked(Node::Entry { target, label }, range, kind);
        }
        let embed = Node::Embed {
            target,
            label,
            placement: Placement::Column,
        };
        Found {
            words: range.start - 1..range.end,
            ..Found::marked(embed, range, kind)
        }
    }

    /// Whether only attributes share a line with these words, outside any list or quote.
    fn has_own_line(&self, words: Range<usize>) -> bool {
        let before = self.source[..self.rewrite.start(words.start)].trim_end_matches([' ', '\t']);
        let last = self.rewrite.start(words.end - 1);
        let after = self.source.get(last + 1..).unwrap_or_default();
        let starts_line = before.is_empty() || before.ends_with('\n');
        self.holder == Holder::Story && starts_line && {
            let rest = after.split('\n').next().unwrap_or_default().trim();
            rest.is_empty() || (rest.starts_with('{') && rest.ends_with('}'))
        }
    }
}
