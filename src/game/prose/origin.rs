//! Traces places in tidied text back to the file, through escapes, indents and Markdown.

use std::borrow::Cow;
use std::ops::Range;

use crate::base::source::{At, FileId, Span};

/// One rewriting of a text: where each piece of the new text stood in the old.
#[derive(Clone, Debug, Default)]
pub struct Rewrite(Vec<Piece>);

#[derive(Clone, Debug)]
struct Piece {
    new: Range<u32>,
    old: Range<u32>,
}

impl Piece {
    fn is_copy(&self) -> bool {
        self.new.len() == self.old.len()
    }
}

impl Rewrite {
    /// Appends `piece` to `text`, noting that it stands for `old`.
    pub fn push(&mut self, text: &mut String, piece: &str, old: Range<usize>) {
        let new = text.len() as u32..(text.len() + piece.len()) as u32;
        let next = Piece {
            new,
            old: old.start as u32..old.end as u32,
        };
        text.push_str(piece);
        match self.0.last_mut() {
            _ if piece.is_empty() => {}
            Some(last) if last.is_copy() && next.is_copy() && last.old.end == next.old.start => {
                (last.new.end, last.old.end) = (next.new.end, next.old.end);
            }
            _ => self.0.push(next),
        }
    }

    /// Where the character that starts at `offset` stood.
    pub fn start(&self, offset: usize) -> usize {
        let offset = offset as u32;
        (match self
            .0
            .get(self.0.partition_point(|piece| piece.new.end <= offset))
        {
            Some(piece) if piece.is_copy() => piece.old.start + (offset - piece.new.start),
            Some(piece) => piece.old.start,
            None => self.0.last().map_or(0, |piece| piece.old.end),
        }) as usize
    }

    fn range(&self, range: Range<usize>) -> Range<usize> {
        let (start, end) = (self.start(range.start), range.end as u32);
        let end = match self
            .0
            .get(self.0.partition_point(|piece| piece.new.end < end))
        {
            _ if range.is_empty() => 0,
            Some(piece) if piece.is_copy() => piece.old.start + (end - piece.new.start),
            Some(piece) => piece.old.end,
            None => 0,
        };
        start..start.max(end as usize)
    }
}

/// Where a text came from: a place in a file, and the rewritings since.
#[derive(Clone, Debug, Default)]
pub struct Origin {
    file: FileId,
    offset: usize,
    rewrites: Vec<Rewrite>,
}

impl Origin {
    pub fn new(file: FileId, offset: usize) -> Origin {
        Origin {
            file,
            offset,
            rewrites: Vec::new(),
        }
    }

    pub fn then(mut self, rewrite: Rewrite) -> Origin {
        match (rewrite.0.as_slice(), self.rewrites.is_empty()) {
            ([only], true) if only.is_copy() => self.offset += only.old.start as usize,
            _ => self.rewrites.push(rewrite),
        }
        self
    }

    pub fn span(&self, range: Range<usize>) -> Span {
        let range = self
            .rewrites
            .iter()
            .rev()
            .fold(range, |range, rewrite| rewrite.range(range));
        Span::new(
            self.file,
            self.offset + range.start..self.offset + range.end,
        )
    }
}

#[derive(Clone, Debug)]
pub struct Traced<'a> {
    pub text: Cow<'a, str>,
    pub origin: Origin,
}

impl<'a> Traced<'a> {
    /// Text that stands in no file.
    pub fn loose(text: &'a str) -> Traced<'a> {
        Traced {
            text: text.into(),
            origin: Origin::default(),
        }
        .tidied(0, &mut Vec::new())
    }

    /// Drops up to `indent` blanks from each line, makes line ends and no-break spaces plain, and
    /// moves control characters to `controls`.
    pub fn tidied(self, indent: usize, controls: &mut Vec<At<char>>) -> Traced<'a> {
        let is_suspect =
            |byte: u8| (byte < 0x20 && byte != b'\n') || matches!(byte, 0x7f | 0xc2 | 0xe2);
        if indent == 0
            && !self
                .text
                .bytes()
                .fold(false, |found, byte| found | is_suspect(byte))
        {
            return self;
        }
        let (mut text, mut rewrite) = (String::with_capacity(self.text.len()), Rewrite::default());
        let (mut copied_to, mut indent_left) = (0, indent);
        for (at, c) in self.text.char_indices() {
            let here = at..at + c.len_utf8();
            let is_indent = indent_left > 0 && is_blank(c);
            indent_left = if c == '\n' {
                indent
            } else {
                indent_left.saturating_sub(1) * usize::from(is_indent)
            };
            let replacement = match c {
                _ if is_indent => "",
                '\u{a0}' | '\u{202f}' | '\u{2007}' => " ",
                '\r' if self.text[here.end..].starts_with('\n') => "",
                '\r' => "\n",
                '\n' | '\t' => continue,
                c if c.is_control() => {
                    controls.push(At {
                        value: c,
                        span: self.origin.span(here.clone()),
                    });
                    ""
                }
                _ => continue,
            };
            rewrite.push(&mut text, &self.text[copied_to..at], copied_to..at);
            copied_to = here.end;
            rewrite.push(&mut text, replacement, here);
        }
        rewrite.push(
            &mut text,
            &self.text[copied_to..],
            copied_to..self.text.len(),
        );
        Traced {
            text: text.into(),
            origin: self.origin.then(rewrite),
        }
    }

    /// The text from `start` on.
    pub fn tail(&self, start: usize) -> Traced<'static> {
        let (mut text, mut rewrite) = (String::new(), Rewrite::default());
        rewrite.push(&mut text, &self.text[start..], start..self.text.len());
        Traced {
            text: text.into(),
            origin: self.origin.clone().then(rewrite),
        }
    }
}

fn is_blank(c: char) -> bool {
    matches!(c, ' ' | '\t' | '\u{a0}')
}

/// How many blanks start every line that has any text.
pub fn common_indent<'a>(lines: impl Iterator<Item = &'a str>) -> usize {
    let indent = |line: &str| line.chars().take_while(|c| is_blank(*c)).count();
    lines
        .filter(|line| !line.trim().is_empty())
        .map(indent)
        .min()
        .unwrap_or(0)
}
