//! Source text, and positions in it.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use encoding_rs::{Encoding, UTF_8};

/// The place of a file in [`Sources`].
pub type FileId = u32;

/// Bytes of a file's decoded text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub file: FileId,
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(file: FileId, range: Range<usize>) -> Span {
        Span { file, start: range.start as u32, end: range.end as u32 }
    }

    pub fn start_of(file: FileId) -> Span {
        Span::new(file, 0..0)
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// A value, and where the author wrote it.
#[derive(Clone, Debug)]
pub struct At<T> {
    pub value: T,
    pub span: Span,
}

/// A line and a column of code points, both counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

pub struct SourceFile {
    pub path: PathBuf,
    pub text: String,
    /// The encoding that the file's byte-order mark names, if it has one.
    pub marked_encoding: Option<&'static Encoding>,
    index: OnceLock<Index>,
}

struct Index {
    line_starts: Vec<usize>,
    /// Code points before each stride of bytes, so that a column costs the same on any line.
    chars_before: Vec<usize>,
}

const STRIDE: usize = 512;

fn count_chars(bytes: &[u8]) -> usize {
    bytes.iter().filter(|byte| **byte & 0xc0 != 0x80).count()
}

impl SourceFile {
    pub fn new(path: PathBuf, text: String) -> SourceFile {
        SourceFile { path, text, marked_encoding: None, index: OnceLock::new() }
    }

    /// Also returns the offset of the first character that is not text, if there is one.
    pub fn decode(path: PathBuf, bytes: &[u8]) -> (SourceFile, Option<usize>) {
        let (text, encoding, malformed) = UTF_8.decode(bytes);
        let fault = if malformed { text.find('\u{fffd}') } else { None };
        let fault = fault.or_else(|| text.find('\0'));
        let marked_encoding = Encoding::for_bom(bytes).map(|_| encoding);
        (SourceFile { marked_encoding, ..SourceFile::new(path, text.into_owned()) }, fault)
    }

    fn index(&self) -> &Index {
        self.index.get_or_init(|| {
            let breaks = self.text.match_indices('\n').map(|(at, _)| at + 1);
            let mut chars_before = vec![0];
            for stride in self.text.as_bytes().chunks(STRIDE) {
                chars_before.push(chars_before[chars_before.len() - 1] + count_chars(stride));
            }
            Index { line_starts: [0].into_iter().chain(breaks).collect(), chars_before }
        })
    }

    pub fn position(&self, offset: usize) -> Position {
        let index = self.index();
        let chars_before = |offset: usize| {
            let stride = offset / STRIDE;
            index.chars_before[stride] + count_chars(&self.text.as_bytes()[stride * STRIDE..offset])
        };
        let line = index.line_starts.partition_point(|start| *start <= offset);
        Position { line, column: chars_before(offset) - chars_before(index.line_starts[line - 1]) + 1 }
    }

    /// The bytes of a line, counted from 1, without its line end.
    pub fn line_range(&self, line: usize) -> Range<usize> {
        let starts = &self.index().line_starts;
        let start_of = |line: usize| starts.get(line - 1).copied().unwrap_or(self.text.len());
        let start = start_of(line);
        start..start + self.text[start..start_of(line + 1)].trim_end_matches(['\n', '\r']).len()
    }
}

/// The text files of one pack.
#[derive(Default)]
pub struct Sources(Vec<SourceFile>);

impl Sources {
    pub fn next_id(&self) -> FileId {
        self.0.len() as FileId
    }

    pub fn add(&mut self, file: SourceFile) -> FileId {
        self.0.push(file);
        self.next_id() - 1
    }

    pub fn get(&self, file: FileId) -> &SourceFile {
        &self.0[file as usize]
    }

    pub fn find(&self, path: &Path) -> Option<FileId> {
        self.0.iter().position(|file| file.path == path).map(|at| at as FileId)
    }

    pub fn iter(&self) -> impl Iterator<Item = &SourceFile> {
        self.0.iter()
    }

    pub fn text(&self, span: Span) -> &str {
        &self.get(span.file).text[span.range()]
    }
}
