//! A document's text, between Word's XML and Markdown.

use std::collections::BTreeMap;

use crate::author::import::layout::text::could_be_name;
use crate::base::words::joined;
use crate::game::prose::one_line;

#[derive(Clone)]
pub enum Block {
    Paragraph(Paragraph),
    /// Rows of cells.
    Table(Vec<Vec<Cell>>),
    /// A text box.
    Box(Vec<Block>),
    /// A footnote or an endnote, with its label.
    Note(String, Vec<Block>),
    /// Words that the document does not print, or that a book has no place for.
    Unprinted(String),
}

#[derive(Clone)]
pub struct Paragraph {
    pub role: Role,
    pub runs: Vec<Run>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Body,
    Title,
    Heading(u8),
    Quote,
    /// A line of a table of contents that Word made.
    Contents,
    Item {
        depth: usize,
        marker: Marker,
    },
}

#[derive(Clone, Copy, PartialEq)]
pub enum Marker {
    Bullet,
    Number(u32),
    /// Whether it is ticked.
    Task(bool),
}

#[derive(Clone)]
pub struct Run {
    pub content: Content,
    pub is_bold: bool,
    pub is_italic: bool,
    /// In half points, or 0.
    pub size: u32,
    pub link: Option<std::rc::Rc<str>>,
}

#[derive(Clone)]
pub enum Content {
    Text(String),
    Break,
    Picture {
        path: String,
        alt: String,
    },
    /// The label of a note.
    Citation(String),
}

#[derive(Clone)]
pub struct Cell {
    pub blocks: std::rc::Rc<Vec<Block>>,
    /// How many columns it covers.
    pub width: usize,
}

impl Run {
    pub fn plain(content: Content) -> Run {
        Run {
            content,
            is_bold: false,
            is_italic: false,
            size: 0,
            link: None,
        }
    }

    fn text(&self) -> &str {
        match &self.content {
            Content::Text(text) => text,
            Content::Break => " ",
            _ => "",
        }
    }
}

impl Paragraph {
    pub fn text(&self) -> String {
        self.runs.iter().map(Run::text).collect()
    }

    pub fn is_only_words(&self) -> bool {
        let is_words = |run: &Run| matches!(run.content, Content::Text(_) | Content::Break);
        self.runs.iter().all(is_words)
    }

    /// Drops its first `length` bytes of text.
    pub fn drop_start(&mut self, mut length: usize) {
        for run in &mut self.runs {
            let own = run.text().len().min(length);
            if let Content::Text(text) = &mut run.content {
                text.drain(..own);
            }
            length -= own;
        }
    }

    /// That of its smallest letters.
    fn size(&self) -> u32 {
        let written = self.runs.iter().filter(|run| !run.text().trim().is_empty());
        written.map(|run| run.size).min().unwrap_or(0)
    }
}

/// On one line.
pub fn words(blocks: &[Block]) -> String {
    let of_block = |block: &Block| match block {
        Block::Paragraph(paragraph) => paragraph.text(),
        Block::Table(rows) => joined(rows.iter().flatten().map(|cell| words(&cell.blocks)), " "),
        Block::Box(inner) | Block::Note(_, inner) => words(inner),
        Block::Unprinted(text) => text.clone(),
    };
    one_line(&joined(blocks.iter().map(of_block), " "))
}

/// In a document without styles for them, a heading is a short line in larger letters.
pub fn guess_headings(blocks: &mut [Block]) {
    const USUAL_SIZE: u32 = 22;

    let mut paragraphs: Vec<&mut Paragraph> = Vec::new();
    for block in blocks {
        match block {
            Block::Paragraph(one) if matches!(one.role, Role::Heading(_)) => return,
            Block::Paragraph(one) if one.role == Role::Body => paragraphs.push(one),
            _ => {}
        }
    }

    let mut letters: BTreeMap<u32, usize> = BTreeMap::new();
    for paragraph in &paragraphs {
        *letters.entry(paragraph.size()).or_default() += paragraph.text().len();
    }
    let body = match letters.iter().max_by_key(|(_, count)| **count) {
        Some((0, _)) | None => USUAL_SIZE,
        Some((size, _)) => *size,
    };

    paragraphs
        .retain(|one| one.size() > body.saturating_add(2) && could_be_name(one.text().trim()));
    let mut sizes: Vec<u32> = paragraphs.iter().map(|one| one.size()).collect();
    sizes.sort_unstable();
    sizes.dedup();
    for paragraph in paragraphs {
        let larger = sizes.len() - sizes.partition_point(|size| *size <= paragraph.size());
        paragraph.role = Role::Heading(larger.min(5) as u8 + 1);
    }
}
