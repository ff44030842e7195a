//! Builds [`Prose`] from the Markdown parser's events.

mod callouts;
mod footnotes;
mod links;
mod pictures;
mod runs;
mod tables;

use std::ops::Range;

use pulldown_cmark::{Event, LinkType, Options, Parser, Tag};

use super::marks::{BARRIER, Mark, MarkKind, Prose, Slip};
use super::mask::{self, MASK, MASKED_SPACE, Masked};
use super::nodes::{callout, composed, in_paragraphs, push_text, take_heading_id};
use super::origin::{Origin, Rewrite, Traced};
use super::rich::{Address, Break, Group, LINE_BREAK_ENTITY, Node, Rich};
use super::sweep::{Swept, swept};
use crate::base::limits;
use crate::base::source::At;
use footnotes::Footnotes;
use links::is_safe_target;

impl Prose {
    /// For a whole file.
    pub fn parse(text: Traced<'_>) -> Prose {
        parse(swept(text, true), mask::masked)
    }

    /// For the value of a key, where one line such as `- 1 to all Checks` is no list.
    pub fn parse_value(text: Traced<'_>) -> Prose {
        parse(swept(text, false), mask::masked_value)
    }
}

/// A data pack's text holds no comments, so what looks like one is text.
impl From<String> for Rich {
    fn from(commonmark: String) -> Rich {
        let clean = Swept {
            text: Traced::loose(&commonmark),
            slips: Vec::new(),
            pasted: Vec::new(),
        };
        parse(clean, mask::masked).rich
    }
}

fn parse(swept: Swept<'_>, mask: fn(&str) -> Masked<'_>) -> Prose {
    let source = swept.text;
    let masked = mask(&source.text);
    let mut builder = Builder {
        source: &source.text,
        origin: &source.origin,
        masked: &masked.text,
        words: String::with_capacity(masked.text.len() + 2),
        rewrite: Rewrite::default(),
        run_start: 0,
        holder: Holder::Story,
        item_start: None,
        cell_end: 0,
        cells: Vec::new(),
        footnotes: Footnotes::default(),
        marks: Vec::new(),
        slips: swept.slips,
    };
    let events = |options| Parser::new_ext(&masked.text, options).into_offset_iter();
    let blocks = if is_bare_paragraph(&masked.text) {
        let line = masked.text.trim_end();
        builder.text(line, 0..line.len());
        let (mut inline, mut blocks) = (Vec::with_capacity(1), Vec::with_capacity(1));
        builder.end_run(&mut inline);
        in_paragraphs(inline, &mut blocks);
        blocks
    } else if masked.has_footnotes {
        builder.with_footnotes(events(Options::ENABLE_TABLES | Options::ENABLE_FOOTNOTES))
    } else {
        builder.children(&mut events(Options::ENABLE_TABLES), 0)
    };
    let Builder {
        words,
        rewrite,
        marks,
        slips,
        ..
    } = builder;
    Prose {
        rich: Rich::new(blocks),
        words,
        marks,
        slips,
        pasted: swept.pasted,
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
    origin: &'a Origin,
    masked: &'a str,
    words: String,
    rewrite: Rewrite,
    /// Where in `words` the text begins that has no nodes yet.
    run_start: usize,
    holder: Holder,
    /// Where in `words` the latest item of a list began.
    item_start: Option<usize>,
    /// Where in `source` the latest table cell ended.
    cell_end: usize,
    /// Where in `source` the cells of each row stand, in the table that is being read.
    cells: Vec<Vec<Range<usize>>>,
    footnotes: Footnotes<'a>,
    marks: Vec<Mark>,
    slips: Vec<At<Slip>>,
}

/// What holds the text that is being read.
#[derive(Clone, Copy, PartialEq)]
enum Holder {
    /// A paragraph outside any list or quote, which an embed or a figure may cut.
    Story,
    /// What a figure may cut.
    Block,
    Line,
}

impl<'a> Builder<'a> {
    /// Reads up to the end of the enclosing element.
    fn children(&mut self, events: &mut impl Events<'a>, depth: usize) -> Vec<Node> {
        let mut nodes = Vec::new();
        while let Some((event, range)) = events.next() {
            let node = match event {
                Event::Text(text)
                    if &*text == "\n" && self.source[range.clone()] == *LINE_BREAK_ENTITY =>
                {
                    Node::LineBreak
                }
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
                Event::FootnoteReference(label) => {
                    self.end_run(&mut nodes);
                    nodes.push(self.footnote(&label, range, depth));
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
            Tag::Image {
                dest_url, title, ..
            } => return nodes.push(self.image(&dest_url, &title, range, events)),
            Tag::Paragraph
                if depth == 0
                    && let Some(sort) = Break::parse(self.source[range.clone()].trim_end()) =>
            {
                self.literal_content(events);
                return nodes.push(Node::Break(sort));
            }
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
            Tag::Table(columns) => Group::Table(columns.into_iter().map(tables::align).collect()),
            Tag::TableHead | Tag::TableRow => Group::Row,
            Tag::TableCell => Group::Cell,
            Tag::Emphasis => Group::Emphasis,
            Tag::Strong => Group::Strong,
            _ => Group::Paragraph,
        };
        if !group.is_inline() {
            self.barrier(range.start);
        }
        let (first_word, first_mark) = (self.words.len(), self.marks.len());
        let holder = match group {
            Group::Paragraph if depth == 0 => Holder::Story,
            Group::Paragraph | Group::Item | Group::Cell => Holder::Block,
            _ => Holder::Line,
        };
        match group {
            Group::Item => self.item_start = Some(first_word),
            Group::Row => self.cells.push(Vec::new()),
            Group::Cell if let Some(row) = self.cells.last_mut() => row.push(range.clone()),
            _ => {}
        }

        let outer = std::mem::replace(&mut self.holder, holder);
        let children = self.children(events, depth + 1);
        self.holder = outer;

        match &group {
            Group::Cell => self.cell_end = range.end,
            Group::Row => self.mark_surplus_cells(range.end),
            Group::Table(_) => self.mark_rolls(&children),
            Group::Link(address) if address.scheme().is_none() => {
                let mark = Mark {
                    range: first_word..self.words.len(),
                    kind: MarkKind::Url(address.url.clone()),
                };
                self.marks.insert(first_mark, mark);
            }
            _ => {}
        }
        self.push_group(group, children, range, nodes);
    }

    fn push_group(
        &mut self,
        group: Group,
        mut children: Vec<Node>,
        range: Range<usize>,
        nodes: &mut Vec<Node>,
    ) {
        match group {
            Group::Paragraph => return in_paragraphs(children, nodes),
            Group::Quote if self.starts_callout(range.clone()) => {
                return nodes.push(callout(children));
            }
            Group::Quote => self.warn_if_below_secret(range, nodes.last()),
            Group::Heading(_) if self.source[range].contains("{#") => {
                take_heading_id(&mut children);
            }
            Group::Item => in_paragraphs(std::mem::take(&mut children), &mut children),
            Group::Cell if children.iter().any(Node::is_block) => {
                in_paragraphs(std::mem::take(&mut children), &mut children);
            }
            _ => {}
        }
        nodes.push(Node::Group(group, children));
    }

    /// `place` is in `source`.
    fn slip(&mut self, value: Slip, place: Range<usize>) {
        let span = self.origin.span(place);
        self.slips.push(At { value, span });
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
}

trait Events<'a>: Iterator<Item = (Event<'a>, Range<usize>)> {}
impl<'a, T: Iterator<Item = (Event<'a>, Range<usize>)>> Events<'a> for T {}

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
