//! Where each header, key and element of a file stands, and which comments are its own.
//!
//! toml_edit reads the file. It does not print it again: that would regroup dotted keys and change
//! line endings. A change is a few [`Splice`]s of the author's own text.

mod reading;

use std::ops::Range;

use serde_json::Value;
use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use super::path::{Edited, Step};
use reading::{parse, place, read_table};

const BOM: &str = "\u{feff}";

pub struct Layout {
    /// Without a byte-order mark, and with its last line ended.
    pub text: String,
    /// What it holds, as that is written.
    pub value: Value,
    /// The headers, and the keys outside any brackets, in the order of the file.
    pub statements: Vec<Member>,
    has_bom: bool,
    is_unended: bool,
    /// How its first line ends.
    pub newline: &'static str,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Syntax {
    Header,
    #[default]
    Pair,
    Element,
}

/// A header, a key with its value, or an element between square brackets.
#[derive(Debug, Default)]
pub struct Member {
    pub syntax: Syntax,
    pub path: Vec<Step>,
    /// How much of `path` leads to the header or the brackets that it stands in.
    pub depth: usize,
    /// Its own text, without comments or comma.
    pub core: Range<usize>,
    pub value: Range<usize>,
    pub comma: Option<usize>,
    /// The lines of comment right above it. Without any, an empty range before its indent.
    pub above: Range<usize>,
    /// The comment after it, with the blanks before that.
    pub beside: Range<usize>,
    pub starts_line: bool,
    /// Where the next line starts, unless something else follows on this one.
    pub next_line: Option<usize>,
    /// What its brackets hold.
    pub inner: Vec<Member>,
}

/// A run of members: those of one pair of brackets, or the statements of the file.
#[derive(Clone, Copy)]
pub struct Siblings<'a> {
    pub holder: Option<&'a Member>,
    pub members: &'a [Member],
}

/// New text for some bytes of [`Layout::text`].
pub type Splice = (Range<usize>, String);

impl Layout {
    pub fn read(whole: &str) -> Edited<Layout> {
        let mut text = whole.strip_prefix(BOM).unwrap_or(whole).to_owned();
        let newline = match text.split_once('\n') {
            Some((first, _)) if first.ends_with('\r') => "\r\n",
            _ => "\n",
        };
        let document = parse(&text)?;

        let mut statements = Vec::new();
        let value = read_table(document.as_table(), &[], 0, &mut statements);

        let is_unended = !text.is_empty() && !text.ends_with('\n');
        if is_unended {
            text += newline;
        }
        place(&mut statements, &text, 0);
        Ok(Layout {
            text,
            value,
            statements,
            has_bom: whole.starts_with(BOM),
            is_unended,
            newline,
        })
    }

    pub fn get(&self, path: &[Step]) -> Option<&Value> {
        path.iter()
            .try_fold(&self.value, |value, step| step.follow(value))
    }

    /// The run that spells what `path` leads to, and the places in it of the members that do.
    pub fn find(&self, path: &[Step]) -> (Siblings<'_>, Vec<usize>) {
        let holds = |member: &&Member| {
            member.syntax != Syntax::Header
                && member.path.len() < path.len()
                && path.starts_with(&member.path)
        };
        let mut run = Siblings {
            holder: None,
            members: &self.statements,
        };
        while let Some(holder) = run.members.iter().find(holds) {
            run = holder.run();
        }

        let places = (0..run.members.len()).filter(|at| run.members[*at].path.starts_with(path));
        (run, places.collect())
    }

    /// The header, pair or element of exactly this path. A table of dotted keys has none.
    pub fn member(&self, path: &[Step]) -> Option<&Member> {
        let (run, _) = self.find(path);
        run.members.iter().find(|member| member.path == path)
    }

    /// The pair or element of exactly this path.
    pub fn inline(&self, path: &[Step]) -> Option<&Member> {
        self.member(path)
            .filter(|member| member.syntax != Syntax::Header)
    }

    /// The run that spells the parts of a table or a list, and their places in it.
    pub fn parts(&self, path: &[Step]) -> (Siblings<'_>, Vec<usize>) {
        if let Some(holder) = self.inline(path) {
            return (holder.run(), (0..holder.inner.len()).collect());
        }
        let (run, mut places) = self.find(path);
        places.retain(|at| run.members[*at].path.len() > path.len());
        (run, places)
    }

    /// Each part of a member's key, as it is typed.
    pub fn key_parts(&self, member: &Member) -> Vec<Range<usize>> {
        let end = match member.syntax {
            Syntax::Header => member.core.end,
            Syntax::Pair | Syntax::Element => member.value.start,
        };
        self.tokens(member.core.start..end, |kind| {
            matches!(
                kind,
                TokenKind::Atom | TokenKind::BasicString | TokenKind::LiteralString
            )
        })
    }

    /// The comments in a range that starts outside any string.
    pub fn comments(&self, range: Range<usize>) -> Vec<String> {
        let comments = self.tokens(range, |kind| kind == TokenKind::Comment);
        let texts = comments.into_iter().map(|range| self.text[range].into());
        texts.collect()
    }

    fn tokens(&self, range: Range<usize>, is_wanted: fn(TokenKind) -> bool) -> Vec<Range<usize>> {
        let start = range.start;
        Source::new(&self.text[range])
            .lex()
            .filter(|token| is_wanted(token.kind()))
            .map(|token| start + token.span().start()..start + token.span().end())
            .collect()
    }

    /// What lines another member up with this one.
    pub fn indent(&self, member: &Member) -> String {
        let before = &self.text[line_start(&self.text, member.core.start)..member.core.start];
        let blank = |c: char| if c == '\t' { c } else { ' ' };
        before.chars().map(blank).collect()
    }

    /// The whole file after these changes, which may overlap where they only delete.
    pub fn spliced(&self, mut splices: Vec<Splice>) -> Edited {
        splices.sort_by_key(|(range, _)| (range.start, range.end));
        let (mut text, mut copied) = (String::with_capacity(self.text.len()), 0);
        for (range, new) in splices {
            text += &self.text[copied..range.start.max(copied)];
            text += &new.replace("\r\n", "\n").replace('\n', self.newline);
            copied = copied.max(range.end);
        }
        text += &self.text[copied..];
        self.finished(text)
    }

    /// The whole file, with `text` in place of [`Layout::text`]. It is sure to be TOML.
    pub fn finished(&self, mut text: String) -> Edited {
        if self.is_unended && text.ends_with('\n') {
            text.truncate(text.len() - if text.ends_with("\r\n") { 2 } else { 1 });
        }
        parse(&text)?;

        if self.has_bom {
            text.insert_str(0, BOM);
        }
        Ok(text)
    }
}

impl Member {
    pub fn run(&self) -> Siblings<'_> {
        Siblings {
            holder: Some(self),
            members: &self.inner,
        }
    }

    /// Its text and its comments. For a member with lines of its own, these are whole lines.
    pub fn whole(&self) -> Range<usize> {
        self.above.start..self.next_line.unwrap_or(self.core.end)
    }

    pub fn has_own_lines(&self) -> bool {
        self.starts_line && self.next_line.is_some()
    }
}

pub fn line_start(text: &str, offset: usize) -> usize {
    text[..offset].rfind('\n').map_or(0, |at| at + 1)
}

/// Where the next line starts.
pub fn line_end(text: &str, offset: usize) -> usize {
    let rest = text[offset..].find('\n');
    rest.map_or(text.len(), |at| offset + at + 1)
}
