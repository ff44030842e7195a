//! A draft as its lines, and the blocks that they make.

use std::ops::Range;

use pulldown_cmark::{Event, Options, Parser, Tag};

use crate::author::import::layout::markdown::plain;
use crate::author::import::layout::rolls;
use crate::game::prose::one_line;

pub const OPTIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_TASKLISTS);

/// A line without the comments that start and end within it, and those comments.
pub fn part_remarks(line: &str) -> (String, Vec<&str>) {
    let literal_or_remark = pattern!(r"\\.|`[^`]*`|( *(?:<!--.*?-->|(?-u:\B)%%.*?%%))");
    let (mut words, mut remarks, mut copied_to) = (String::new(), Vec::new(), 0);
    let found = literal_or_remark.captures_iter(line);
    for remark in found.filter_map(|found| found.get(1)) {
        words += &line[copied_to..remark.start()];
        remarks.push(remark.as_str().trim());
        copied_to = remark.end();
    }
    (words + &line[copied_to..], remarks)
}

pub struct Outline<'a> {
    pub lines: Vec<&'a str>,
    /// Those that lie in no other.
    pub blocks: Vec<Block>,
}

pub struct Block {
    /// From 0, without blank ones at its end.
    pub lines: Range<usize>,
    pub sort: Sort,
}

#[derive(Clone, PartialEq)]
pub enum Sort {
    Heading(usize),
    Paragraph,
    List,
    Table,
    /// A quote, a callout or a fence.
    Enclosure,
    /// With its label, in lower case.
    Footnote(String),
    /// What stays as it is: a comment, a secret, a picture, a to-do list, another program's block.
    Fixed,
}

impl<'a> Outline<'a> {
    pub fn of(text: &'a str) -> Outline<'a> {
        let lines: Vec<&str> = text.split('\n').collect();
        let ends: Vec<usize> = text.match_indices('\n').map(|(at, _)| at).collect();
        let line_at = |offset: usize| ends.partition_point(|end| *end < offset);

        let (mut blocks, mut depth) = (Vec::<Block>::new(), 0);
        for (event, range) in Parser::new_ext(text, OPTIONS).into_offset_iter() {
            let sort = match &event {
                Event::Start(tag) if depth == 0 => Some(sort_of(tag, &text[range.clone()])),
                Event::Rule if depth == 0 => Some(Sort::Fixed),
                _ => None,
            };
            if let Some(sort) = sort {
                let last = range.start + text[range.clone()].trim_end().len();
                let start =
                    line_at(range.start).max(blocks.last().map_or(0, |above| above.lines.end));
                if start <= line_at(last) {
                    let lines = start..line_at(last) + 1;
                    blocks.push(Block { lines, sort });
                }
            }
            match (event, blocks.last_mut()) {
                (Event::Start(_), _) => depth += 1,
                (Event::End(_), _) => depth -= 1,
                (Event::TaskListMarker(_), Some(list)) if list.sort == Sort::List => {
                    list.sort = Sort::Fixed
                }
                _ => {}
            }
        }

        let mut outline = Outline { lines, blocks };
        outline.fix_bracketed();
        outline.part_rows_from_titles();
        outline
    }

    /// All that lies between `%%` and `%%`, or between `{{` and `}}`.
    fn fix_bracketed(&mut self) {
        let (mut opener, mut in_comment, mut braces) = (None, false, 0usize);
        for at in 0..self.blocks.len() {
            let (mut has_marks, lines) = (false, &self.lines[self.blocks[at].lines.clone()]);
            for line in lines {
                in_comment ^= line.matches("%%").count() % 2 == 1;
                braces = (braces + line.matches("{{").count())
                    .saturating_sub(line.matches("}}").count());
                has_marks |= in_comment || braces > 0;
            }
            if has_marks {
                opener.get_or_insert(at);
            }
            if let Some(first) = opener.take_if(|_| !in_comment && braces == 0) {
                for block in &mut self.blocks[first..=at] {
                    block.sort = Sort::Fixed;
                }
            }
        }
    }

    /// A title may stand right above its rows, in one paragraph with them.
    fn part_rows_from_titles(&mut self) {
        for mut block in std::mem::take(&mut self.blocks) {
            let Range { start, end } = block.lines;
            let has_title = block.sort == Sort::Paragraph
                && end - start > 2
                && !self.is_row(start)
                && self.is_row(start + 1)
                && self.is_row(start + 2);
            if has_title {
                block.lines.start += 1;
                let (lines, sort) = (start..start + 1, Sort::Paragraph);
                self.blocks.push(Block { lines, sort });
            }
            self.blocks.push(block);
        }
    }

    pub fn is_row(&self, line: usize) -> bool {
        rolls::split(&one_line(&plain(self.lines[line]))).is_some()
    }

    /// The block that a line is in, or else the one before it.
    pub fn block_at(&self, line: usize) -> usize {
        let started = self
            .blocks
            .partition_point(|block| block.lines.start <= line);
        started.saturating_sub(1)
    }

    /// A heading or a paragraph on one line, with its emphasis.
    pub fn text(&self, block: &Block) -> String {
        let lines = &self.lines[block.lines.clone()];
        match (&block.sort, lines) {
            (Sort::Heading(_), [line]) => {
                let marks = pattern!(r"^\s*#+\s*|\s+#+\s*$");
                marks.replace_all(line, "").trim().into()
            }
            // Without the line that underlines it.
            (Sort::Heading(_), [lines @ .., _]) | (_, lines) => one_line(&lines.join(" ")),
        }
    }

    /// The words of a heading or a paragraph, and a heading's own id.
    pub fn words(&self, block: &Block) -> (String, Option<String>) {
        let text = self.text(block);
        let id = pattern!(r"\s*\{#([^{}]*)\}$").captures(&text);
        let words = &text[..text.len() - id.as_ref().map_or(0, |found| found[0].len())];
        let words = pattern!(r"\[\^[^\]]*\]|<!--.*?-->|%%.*?%%|!\[[^\]]*\]\([^()]*\)")
            .replace_all(words, "");
        (one_line(&plain(&words)), id.map(|found| found[1].into()))
    }
}

fn sort_of(tag: &Tag<'_>, text: &str) -> Sort {
    let has_comment = |text: &str| text.contains("<!--") || text.contains("%%");
    let is_hidden = has_comment(text)
        && text.lines().any(|line| {
            let (words, remarks) = part_remarks(line);
            has_comment(&words) || !remarks.is_empty() && words.trim().is_empty()
        });
    match tag {
        Tag::Heading { level, .. } => Sort::Heading(*level as usize),
        Tag::FootnoteDefinition(label) => Sort::Footnote(label.to_lowercase()),
        _ if is_hidden || pattern!(r"(?i)\[!secret\]").is_match(text) => Sort::Fixed,
        Tag::Paragraph if pattern!(r"^(?:!\[|\\page|\\column)").is_match(text) => Sort::Fixed,
        Tag::Paragraph => Sort::Paragraph,
        Tag::List(_) => Sort::List,
        Tag::Table(_) => Sort::Table,
        Tag::BlockQuote(_) | Tag::CodeBlock(_) => Sort::Enclosure,
        _ => Sort::Fixed,
    }
}
