//! Source text, and positions in it.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use encoding_rs::{Encoding, UTF_8, UTF_16LE};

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
        Span {
            file,
            start: range.start as u32,
            end: range.end as u32,
        }
    }

    pub fn start_of(file: FileId) -> Span {
        Span::new(file, 0..0)
    }

    /// A part of it, counted from its start.
    pub fn part(self, range: Range<usize>) -> Span {
        let start = self.start as usize;
        Span::new(self.file, start + range.start..start + range.end)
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
    editor_index: OnceLock<EditorIndex>,
}

struct Index {
    line_starts: Vec<usize>,
    chars: Counter,
}

/// Editors count in UTF-16, and also end a line at a lone CR.
struct EditorIndex {
    line_starts: Vec<usize>,
    units: Counter,
}

/// Keeps the count before each stride of bytes, so that a column costs the same on any line.
struct Counter {
    count: fn(&[u8]) -> usize,
    totals: Vec<usize>,
}

const STRIDE: usize = 512;

impl Counter {
    fn new(text: &str, count: fn(&[u8]) -> usize) -> Counter {
        let mut totals = vec![0];
        for stride in text.as_bytes().chunks(STRIDE) {
            totals.push(totals[totals.len() - 1] + count(stride));
        }
        Counter { count, totals }
    }

    fn within(&self, text: &str, range: Range<usize>) -> usize {
        let before = |offset: usize| {
            self.totals[offset / STRIDE]
                + (self.count)(&text.as_bytes()[offset / STRIDE * STRIDE..offset])
        };
        before(range.end) - before(range.start)
    }
}

fn count_chars(bytes: &[u8]) -> usize {
    bytes.iter().filter(|byte| **byte & 0xc0 != 0x80).count()
}

fn count_utf16(bytes: &[u8]) -> usize {
    count_chars(bytes) + bytes.iter().filter(|byte| **byte >= 0xf0).count()
}

impl SourceFile {
    pub fn new(path: PathBuf, text: String) -> SourceFile {
        SourceFile {
            path,
            text,
            marked_encoding: None,
            index: OnceLock::new(),
            editor_index: OnceLock::new(),
        }
    }

    /// Also returns the offset of the first character that is not text, if there is one.
    pub fn decode(path: PathBuf, bytes: &[u8]) -> (SourceFile, Option<usize>) {
        let (text, encoding, malformed) = UTF_8.decode(bytes);
        let fault = if malformed {
            text.find('\u{fffd}')
        } else {
            None
        };
        let fault = fault.or_else(|| text.find('\0'));
        let marked_encoding = Encoding::for_bom(bytes).map(|_| encoding);
        (
            SourceFile {
                marked_encoding,
                ..SourceFile::new(path, text.into_owned())
            },
            fault,
        )
    }

    /// The bytes that [`SourceFile::decode`] would read this file's text from.
    pub fn encoded(&self) -> Vec<u8> {
        let Some(encoding) = self.marked_encoding else {
            return self.text.clone().into_bytes();
        };
        let marked = format!("\u{feff}{}", self.text);
        if encoding == UTF_8 {
            return marked.into_bytes();
        }
        // encoding_rs reads UTF-16, but does not write it.
        let bytes = if encoding == UTF_16LE {
            u16::to_le_bytes
        } else {
            u16::to_be_bytes
        };
        marked.encode_utf16().flat_map(bytes).collect()
    }

    /// The same file, holding other text.
    pub fn with_text(&self, text: String) -> SourceFile {
        SourceFile {
            marked_encoding: self.marked_encoding,
            ..SourceFile::new(self.path.clone(), text)
        }
    }

    fn index(&self) -> &Index {
        self.index.get_or_init(|| {
            let breaks = self.text.match_indices('\n').map(|(at, _)| at + 1);
            let line_starts = [0].into_iter().chain(breaks).collect();
            Index {
                line_starts,
                chars: Counter::new(&self.text, count_chars),
            }
        })
    }

    fn editor_index(&self) -> &EditorIndex {
        self.editor_index.get_or_init(|| {
            let after_returns = self.text.match_indices('\r').map(|(at, _)| at + 1);
            let mut line_starts = self.index().line_starts.clone();
            line_starts.extend(after_returns.filter(|at| !self.text[*at..].starts_with('\n')));
            line_starts.sort_unstable();
            EditorIndex {
                line_starts,
                units: Counter::new(&self.text, count_utf16),
            }
        })
    }

    pub fn position(&self, offset: usize) -> Position {
        let Index { line_starts, chars } = self.index();
        let line = line_starts.partition_point(|start| *start <= offset);
        Position {
            line,
            column: chars.within(&self.text, line_starts[line - 1]..offset) + 1,
        }
    }

    /// The UTF-16 code units in a part of the text.
    pub fn utf16_len(&self, range: Range<usize>) -> usize {
        self.editor_index().units.within(&self.text, range)
    }

    /// A line and a column as an editor counts them, from 0.
    pub fn editor_position(&self, offset: usize) -> (usize, usize) {
        let starts = &self.editor_index().line_starts;
        let line = starts.partition_point(|start| *start <= offset) - 1;
        let splits_line_end = offset > 0 && self.text.as_bytes()[offset - 1..].starts_with(b"\r\n");
        (
            line,
            self.utf16_len(starts[line]..offset - usize::from(splits_line_end)),
        )
    }

    /// Undoes [`SourceFile::editor_position`]. A place past the end of a line, or of the file, is
    /// that end.
    pub fn editor_offset(&self, line: usize, column: usize) -> usize {
        let Some(&start) = self.editor_index().line_starts.get(line) else {
            return self.text.len();
        };
        let mut units = 0;
        let is_past = |c: char| {
            units += c.len_utf16();
            units > column || matches!(c, '\r' | '\n')
        };
        self.text[start..]
            .find(is_past)
            .map_or(self.text.len(), |at| start + at)
    }

    /// The bytes of a line, counted from 1, without its line end.
    pub fn line_range(&self, line: usize) -> Range<usize> {
        let starts = &self.index().line_starts;
        let start_of = |line: usize| starts.get(line - 1).copied().unwrap_or(self.text.len());
        let start = start_of(line);
        start
            ..start
                + self.text[start..start_of(line + 1)]
                    .trim_end_matches(['\n', '\r'])
                    .len()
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
        self.0
            .iter()
            .position(|file| file.path == path)
            .map(|at| at as FileId)
    }

    pub fn iter(&self) -> impl Iterator<Item = &SourceFile> {
        self.0.iter()
    }

    pub fn text(&self, span: Span) -> &str {
        &self.get(span.file).text[span.range()]
    }
}
