//! Builds [`Prose`] from the Markdown parser's events.

use std::borrow::Cow;
use std::ops::Range;

use pulldown_cmark::{Alignment, Event, LinkType, Options, Parser, Tag};

use super::marks::{BARRIER, Mark, MarkKind, Prose};
use super::mask::{self, MASK, MASKED_SPACE, wiki_link_len};
use super::names::{is_trait_name, one_line};
use super::nodes::{composed, in_paragraphs, push_text, with_embeds};
use super::origin::{Rewrite, Traced};
use super::rich::{Address, Align, Group, Node, Rich};
use crate::base::limits;
use crate::game::value::level_tag::LevelTag;

impl Prose {
    pub fn parse(text: Traced<'_>) -> Prose {
        parse(text, mask::masked)
    }

    /// For the value of a key, where one line such as `- 1 to all Checks` is no list.
    pub fn parse_value(text: Traced<'_>) -> Prose {
        parse(text, mask::masked_value)
    }
}

impl From<String> for Rich {
    fn from(commonmark: String) -> Rich {
        Prose::parse(Traced::loose(&commonmark)).rich
    }
}

fn parse(source: Traced<'_>, mask: fn(&str) -> Cow<'_, str>) -> Prose {
    let masked = mask(&source.text);
    let mut builder = Builder {
        source: &source.text,
        masked: &masked,
        words: String::with_capacity(masked.len() + 2),
        rewrite: Rewrite::default(),
        run_start: 0,
        cell_end: 0,
        marks: Vec::new(),
    };
    let blocks = if is_bare_paragraph(&masked) {
        let line = masked.trim_end();
        builder.text(line, 0..line.len());
        let mut inline = Vec::with_capacity(1);
        builder.end_run(&mut inline);
        vec![Node::Group(Group::Paragraph, inline)]
    } else {
        builder.children(
            &mut Parser::new_ext(&masked, Options::ENABLE_TABLES).into_offset_iter(),
            0,
        )
    };
    let Builder {
        words,
        rewrite,
        marks,
        ..
    } = builder;
    Prose {
        rich: Rich::new(blocks),
        words,
        marks,
        origin: source.origin.then(rewrite),
    }
}

/// Most prose is one paragraph without Markdown, which is read several times faster without the
/// parser.
fn is_bare_paragraph(masked: &str) -> bool {
    let is_markup = |byte: u8| {
        matches!(
            byte,
            b'\t' | b'\\' | b'`' | b'*' | b'_' | b'&' | b'[' | b'<'
        )
    };
    let is_bare = |line: &str| {
        line.starts_with(|c: char| c.is_ascii_alphabetic() || c == char::from(MASK))
            && !line.ends_with(char::is_whitespace)
    };
    !masked
        .bytes()
        .fold(false, |found, byte| found | is_markup(byte))
        && masked
            .strip_suffix('\n')
            .unwrap_or(masked)
            .split('\n')
            .all(is_bare)
}

struct Builder<'a> {
    source: &'a str,
    masked: &'a str,
    words: String,
    rewrite: Rewrite,
    /// Where in `words` the text begins that has no nodes yet.
    run_start: usize,
    /// Where in `source` the latest table cell ended.
    cell_end: usize,
    marks: Vec<Mark>,
}

impl<'a> Builder<'a> {
    /// Reads up to the end of the enclosing element.
    fn children(&mut self, events: &mut impl Events<'a>, depth: usize) -> Vec<Node> {
        let mut nodes = Vec::new();
        while let Some((event, range)) = events.next() {
            let node = match event {
                Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => {
                    self.text(&text, range);
                    continue;
                }
                Event::SoftBreak => {
                    self.text("\n", range);
                    continue;
                }
                Event::Start(tag) => {
                    self.element(tag, range, events, depth, &mut nodes);
                    continue;
                }
                Event::End(_) => break,
                Event::Code(code) => Node::Code(composed(&self.unmasked(&code, range.clone()))),
                Event::Rule => Node::Rule,
                _ => Node::LineBreak,
            };
            self.end_run(&mut nodes);
            self.barrier(range.start);
            nodes.push(node);
        }
        self.end_run(&mut nodes);
        nodes
    }

    fn element(
        &mut self,
        tag: Tag<'a>,
        range: Range<usize>,
        events: &mut impl Events<'a>,
        depth: usize,
        nodes: &mut Vec<Node>,
    ) {
        self.end_run(nodes);
        if depth >= limits::NESTING {
            let text = self.literal_content(events);
            let range = self.aside("…", range);
            self.marks.push(Mark {
                range,
                kind: MarkKind::TooDeep,
            });
            return nodes.push(Node::Text(text));
        }
        let group = match tag {
            Tag::CodeBlock(_) => {
                let code = self.literal_content(events);
                return nodes.push(Node::CodeBlock(composed(&code)));
            }
            Tag::Image { dest_url, .. } => return nodes.push(self.image(&dest_url, range, events)),
            Tag::Link {
                link_type,
                dest_url,
                ..
            } => {
                let scheme = if link_type == LinkType::Email {
                    "mailto:"
                } else {
                    ""
                };
                let address = Address::new(format!("{scheme}{}", self.target(&dest_url, &range)));
                if let Some(id) = address.url.strip_prefix("eem:") {
                    return nodes.push(self.entry_link(id, range, events));
                } else if !is_safe_target(&address) {
                    self.literal_content(events);
                    return push_text(nodes, &self.source[range]);
                }
                Group::Link(address)
            }
            Tag::Heading { level, .. } => Group::Heading(level as u8),
            Tag::BlockQuote(_) => Group::Quote,
            Tag::List(start) => Group::List(start),
            Tag::Item => Group::Item,
            Tag::Table(columns) => Group::Table(columns.into_iter().map(align).collect()),
            Tag::TableHead | Tag::TableRow => Group::Row,
            Tag::TableCell => Group::Cell,
            Tag::Emphasis => Group::Emphasis,
            Tag::Strong => Group::Strong,
            _ => Group::Paragraph,
        };
        if !matches!(group, Group::Emphasis | Group::Strong | Group::Link(_)) {
            self.barrier(range.start);
        }
        let (first_word, first_mark) = (self.words.len(), self.marks.len());
        let children = self.children(events, depth + 1);
        match &group {
            Group::Cell => self.cell_end = range.end,
            Group::Row => self.mark_surplus_cells(range.end),
            Group::Link(address) if address.scheme().is_none() => {
                let mark = Mark {
                    range: first_word..self.words.len(),
                    kind: MarkKind::Url(address.url.clone()),
                };
                self.marks.insert(first_mark, mark);
            }
            _ => {}
        }
        match group {
            Group::Paragraph if depth == 0 => nodes.extend(with_embeds(children)),
            Group::Item => nodes.push(Node::Group(group, in_paragraphs(children))),
            _ => nodes.push(Node::Group(group, children)),
        }
    }

    /// The parser passes over them without a word.
    fn mark_surplus_cells(&mut self, row_end: usize) {
        let is_frame = |c: char| c == '|' || c.is_whitespace();
        let rest = self
            .source
            .get(self.cell_end..row_end)
            .unwrap_or_default()
            .trim_start_matches(is_frame);
        let (start, len) = (row_end - rest.len(), rest.trim_end_matches(is_frame).len());
        if len > 0 {
            let range = self.aside("\0", start..start + len);
            self.marks.push(Mark {
                range,
                kind: MarkKind::SurplusCells,
            });
        }
    }

    fn image(&mut self, url: &str, range: Range<usize>, events: &mut impl Events<'a>) -> Node {
        let alt = one_line(&self.literal_content(events));
        let path = self.target(url, &range);
        let address = Address::new(&path);
        if !is_safe_target(&address) {
            return Node::text(&self.source[range]);
        } else if address.scheme().is_some() {
            // A book fetches nothing, so a picture on the web becomes a link to it.
            let label = if alt.is_empty() { path } else { alt };
            return Node::Group(Group::Link(address), vec![Node::Text(label)]);
        }
        let range = self.aside("\0", self.locate(&path, range));
        self.marks.push(Mark {
            range,
            kind: MarkKind::Image,
        });
        Node::Image { path, alt }
    }

    /// The data pack's form of a link.
    fn entry_link(&mut self, id: &str, range: Range<usize>, events: &mut impl Events<'a>) -> Node {
        let label = one_line(&self.literal_content(events));
        let target = self.aside(id, self.locate(id, range));
        let kind = MarkKind::Link {
            target: target.clone(),
            label: Some(label.clone()),
            suffix: 0..0,
        };
        self.marks.push(Mark {
            range: target,
            kind,
        });
        Node::Entry {
            target: id.into(),
            label,
        }
    }

    /// Where `target` stands in a link, or the whole link if it was written with escapes.
    fn locate(&self, target: &str, link: Range<usize>) -> Range<usize> {
        let found = self.source[link.clone()].rfind(target);
        found.map_or(link.clone(), |at| {
            link.start + at..link.start + at + target.len()
        })
    }

    fn target(&self, url: &str, link: &Range<usize>) -> String {
        let start = self.masked[link.clone()].rfind("](").unwrap_or(0);
        self.unmasked(url, link.start + start..link.end)
    }

    /// The text of the enclosing element, in which nothing is a mark.
    fn literal_content(&mut self, events: &mut impl Events<'a>) -> String {
        let (mut content, mut depth) = (String::new(), 0);
        for (event, range) in events {
            match event {
                Event::Start(_) => depth += 1,
                Event::End(_) if depth == 0 => break,
                Event::End(_) => depth -= 1,
                Event::Text(text)
                | Event::Code(text)
                | Event::Html(text)
                | Event::InlineHtml(text) => {
                    content.push_str(&self.unmasked(&text, range));
                }
                _ => content.push(' '),
            }
        }
        content
    }

    /// Entities can spell control characters, which are dropped here.
    fn unmasked(&self, text: &str, range: Range<usize>) -> String {
        let is_hidden = |at: &usize| self.masked.as_bytes()[*at] == MASK;
        let mut hidden = range
            .filter(is_hidden)
            .map(|at| char::from(self.source.as_bytes()[at]));
        let restore = |c: char| match c {
            _ if c == char::from(MASK) => hidden.next(),
            _ if c == char::from(MASKED_SPACE) => Some(' '),
            _ => (!c.is_control() || c == '\n' || c == '\t').then_some(c),
        };
        text.chars().filter_map(restore).collect()
    }

    fn text(&mut self, text: &str, range: Range<usize>) {
        if text == &self.masked[range.clone()] {
            self.rewrite
                .push(&mut self.words, &self.source[range.clone()], range);
        } else {
            let text = self.unmasked(text, range.clone());
            self.rewrite.push(&mut self.words, &text, range);
        }
    }

    /// Adds words that get no nodes, and returns their place.
    fn aside(&mut self, text: &str, range: Range<usize>) -> Range<usize> {
        let start = self.words.len();
        self.rewrite.push(&mut self.words, text, range);
        self.run_start = self.words.len();
        start..self.run_start
    }

    fn barrier(&mut self, at: usize) {
        if !self.words.is_empty() && !self.words.ends_with(BARRIER) {
            self.aside("\0", at..at);
        }
    }

    /// Turns the text gathered so far into nodes and marks.
    fn end_run(&mut self, nodes: &mut Vec<Node>) {
        let mut at = self.run_start;
        while let Some(found) = self.words.as_bytes()[at..]
            .iter()
            .position(|byte| matches!(byte, b'[' | b'('))
        {
            at += found;
            let mark = if self.words.as_bytes()[at] == b'(' {
                self.level_tag(at)
            } else {
                self.bracket(at)
            };
            let Some((node, mark)) = mark else {
                at += 1;
                continue;
            };
            push_text(nodes, &self.words[self.run_start..at]);
            match node {
                Node::Text(text) => push_text(nodes, &text),
                node => nodes.push(node),
            }
            at = mark.range.end;
            self.run_start = at;
            self.marks.push(mark);
        }
        push_text(nodes, &self.words[self.run_start..]);
        self.run_start = self.words.len();
    }

    /// What stands between the bracket at `at` and a `close` that is near.
    fn enclosed(&self, at: usize, close: u8) -> Option<&str> {
        let len = self.words.as_bytes()[at..]
            .iter()
            .take(64)
            .position(|byte| *byte == close)?;
        Some(&self.words[at + 1..at + len])
    }

    fn level_tag(&self, at: usize) -> Option<(Node, Mark)> {
        let inner = self.enclosed(at, b')')?;
        let (tag, range) = (LevelTag::parse(inner)?, at..at + inner.len() + 2);
        let node = tag
            .clone()
            .map_or_else(|_| Node::text(&self.words[range.clone()]), Node::LevelTag);
        Some((
            node,
            Mark {
                range,
                kind: MarkKind::LevelTag(tag),
            },
        ))
    }

    fn bracket(&self, at: usize) -> Option<(Node, Mark)> {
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
        let name = self.enclosed(at, b']').filter(|name| is_trait_name(name))?;
        Some((
            Node::Trait(one_line(name)),
            Mark {
                range: at..at + name.len() + 2,
                kind: MarkKind::Trait,
            },
        ))
    }

    fn wiki_link(&self, brackets: Range<usize>) -> (Node, Mark) {
        let inner = &self.words[brackets.start + 2..brackets.end - 2];
        let (typed, label) = inner.split_once('|').unwrap_or((inner, ""));
        // In a table, other Markdown tools want `\|`.
        let target = typed.trim_end_matches('\\').trim();
        let start = brackets.start + 2 + (typed.len() - typed.trim_start().len());
        let letters = self.words[brackets.end..]
            .bytes()
            .take_while(u8::is_ascii_lowercase)
            .count();
        let suffix = brackets.end..brackets.end + letters;
        let given = Some(one_line(label)).filter(|label| !label.is_empty());
        let label = given.clone().unwrap_or_else(|| one_line(target)) + &self.words[suffix.clone()];
        let range = brackets.start..suffix.end;
        let kind = MarkKind::Link {
            target: start..start + target.len(),
            label: given,
            suffix,
        };
        (
            Node::Entry {
                target: one_line(target),
                label,
            },
            Mark { range, kind },
        )
    }
}

trait Events<'a>: Iterator<Item = (Event<'a>, Range<usize>)> {}
impl<'a, T: Iterator<Item = (Event<'a>, Range<usize>)>> Events<'a> for T {}

fn align(alignment: Alignment) -> Align {
    match alignment {
        Alignment::Center => Align::Center,
        Alignment::Right => Align::Right,
        Alignment::None | Alignment::Left => Align::Left,
    }
}

fn is_safe_target(address: &Address) -> bool {
    let url = &address.url;
    match address.scheme() {
        _ if url.contains(['\n', '\t']) => false,
        Some(scheme) => ["http", "https", "mailto"]
            .iter()
            .any(|safe| scheme.eq_ignore_ascii_case(safe)),
        None => !url.is_empty() && !url.trim_start().replace('\\', "/").starts_with("//"),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(Config {
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..Config::default()
        })]

        /// A blank line before it sends the same text through the parser.
        #[test]
        fn the_short_cut_gives_what_the_parser_does(
            text in r"(a|\[\[b\]\]|\[c\]|\(L1-G\)|[ \n!|#>:1.é<-]){0,8}"
        ) {
            let parsed = |text: &str| Prose::parse(Traced::loose(text));
            let direct = parsed(&format!("a{text}"));
            let by_parser = parsed(&format!("\na{text}"));
            prop_assert_eq!((direct.rich, direct.words), (by_parser.rich, by_parser.words));
        }
    }
}
