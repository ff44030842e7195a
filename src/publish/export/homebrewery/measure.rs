//! Estimates the heights of blocks in CSS pixels, as the 5ePHB theme sets them on a Letter page.

use super::lines::{Face, Words};
use crate::game::prose::rich::{Callout, Group, Node, is_tight, on_one_line, titled};

/// Of 939. The rest is for what the estimate misses.
pub const PAGE_HEIGHT: f64 = 920.0;
const PAGE_WIDTH: f64 = 672.0;
const COLUMN_WIDTH: f64 = 319.0;
/// The theme's usual space between blocks.
pub const GAP: f64 = 12.3;
const INDENT: f64 = 13.0;
const CELL_PADDING: f64 = 3.0;

pub const BODY: Face = Face {
    em: 13.05,
    line: 16.1,
};
const BOXED: Face = Face {
    em: 11.55,
    line: 14.45,
};
const READ_ALOUD: Face = Face {
    line: 18.05,
    ..BOXED
};
const CELL: Face = Face {
    line: 16.0,
    ..BOXED
};

/// What blocks stand in.
#[derive(Clone, Copy)]
pub struct Room {
    width: f64,
    face: Face,
    is_stat_block: bool,
}

impl Room {
    pub const COLUMN: Room = Room {
        width: COLUMN_WIDTH,
        face: BODY,
        is_stat_block: false,
    };
    pub const WIDE: Room = Room {
        width: PAGE_WIDTH,
        ..Room::COLUMN
    };
    pub const STAT_BLOCK: Room = Room {
        width: COLUMN_WIDTH - 4.0,
        face: BOXED,
        is_stat_block: true,
    };

    fn narrowed(self, by: f64) -> Room {
        let width = (self.width - by).max(INDENT);
        Room { width, ..self }
    }

    pub fn total(self, blocks: &[Node]) -> f64 {
        self.heights(blocks).sum()
    }

    /// Each with the space above it.
    pub fn heights(self, blocks: &[Node]) -> impl Iterator<Item = f64> {
        blocks.iter().enumerate().map(move |(at, block)| {
            let above = blocks[..at].last();
            // A row of stats is a block of its own, which leaves no space below it.
            let is_below_stats =
                self.is_stat_block && blocks[..at].iter().nth_back(1) == Some(&Node::Rule);
            let spaced = if is_below_stats {
                Some(&Node::Rule)
            } else {
                above
            };
            let space = spaced.map_or(0.0, |above| gap(above, block));
            let follows_heading = above.is_none_or(is_heading);
            space + self.height(block, if follows_heading { 0.0 } else { INDENT })
        })
    }

    pub fn height(self, block: &Node, indent: f64) -> f64 {
        match block {
            // With the slack below the row of stats that it heads.
            Node::Rule if self.is_stat_block => 17.5,
            Node::Rule => 0.0,
            Node::CodeBlock(code) => self.code_height(code),
            Node::Group(Group::Heading(level), inline) => self.heading_height(*level, inline),
            Node::Group(Group::Table(_), rows) => Grid::of(rows).height(self.width),
            Node::Group(Group::List(_), items) => self.list_height(items),
            Node::Group(Group::Quote | Group::Callout(_), children) => {
                let (room, border) = self.inside(block);
                let (title, blocks) = titled(children);
                let title = title.map(|title| room.heading_height(5, title) + 4.0);
                border + title.unwrap_or(0.0) + room.total(blocks)
            }
            Node::Group(Group::Item, blocks) => self.total(blocks),
            other => {
                let words = Words::of(&on_one_line(std::slice::from_ref(other)), self.face);
                self.face.line * words.lines(self.width, indent)
            }
        }
    }

    /// The room inside a block, and the height of its border.
    fn inside(self, block: &Node) -> (Room, f64) {
        let boxed = |face, by| Room {
            face,
            ..self.narrowed(by)
        };
        match block {
            _ if is_note(block) => (boxed(BOXED, 14.2), 15.0),
            _ if is_box(block) => (boxed(READ_ALOUD, 16.5), 19.5),
            Node::Group(Group::List(_), _) => (self.narrowed(18.0), 0.0),
            _ => (self, 0.0),
        }
    }

    fn list_height(self, items: &[Node]) -> f64 {
        let (room, is_tight) = (self.narrowed(18.0), is_tight(items));
        let block_height = |(at, block): (usize, &Node)| {
            let is_nested = matches!(block, Node::Group(Group::List(_), _));
            let room = if is_nested { room.narrowed(19.5) } else { room };
            let space = if at == 0 || is_tight { 0.0 } else { GAP };
            space + room.height(block, if at == 0 { 0.0 } else { INDENT })
        };
        let item_height = |item: &Node| {
            let blocks = item.children().iter().enumerate();
            blocks.map(block_height).sum::<f64>().max(self.face.line)
        };
        items.iter().map(item_height).sum()
    }

    fn heading_height(self, level: u8, inline: &[Node]) -> f64 {
        let (size, rule) = match (level, self.is_stat_block) {
            (1, _) => (33.7, 7.0),
            (2, false) => (28.2, 0.0),
            (2, true) => (23.5, 0.0),
            (3, false) => (21.7, 2.0),
            (3, true) => (17.0, 1.5),
            (4, _) => (17.0, 0.0),
            _ => (15.5, 0.0),
        };
        // Small capitals run wider than lower case.
        let face = Face {
            em: 1.1 * size,
            line: size,
        };
        rule + size * Words::of(inline, face).lines(self.width, 0.0)
    }

    fn code_height(self, code: &str) -> f64 {
        let letters = ((self.width - 14.0) / 7.4).max(1.0) as usize;
        let lines = |line: &str| {
            let line = line.replace('\t', "        ");
            textwrap::wrap(
                &line,
                textwrap::Options::new(letters)
                    .word_splitter(textwrap::WordSplitter::NoHyphenation),
            )
            .len()
        };
        20.0 + 13.0 * code.trim_end().lines().map(lines).sum::<usize>() as f64
    }

    /// Whether the block is, or holds, a table that runs out of this room.
    pub fn is_overrun_by(self, block: &Node) -> bool {
        match block {
            Node::Group(Group::Table(_), rows) => Grid::of(rows).least_width() > self.width,
            Node::Group(Group::Paragraph, _) => false,
            _ => {
                let (room, _) = self.inside(block);
                block.children().iter().any(|it| room.is_overrun_by(it))
            }
        }
    }
}

pub fn is_heading(block: &Node) -> bool {
    matches!(block, Node::Group(Group::Heading(_), _))
}

pub fn is_box(block: &Node) -> bool {
    matches!(block, Node::Group(Group::Quote | Group::Callout(_), _))
}

/// The other boxes are for what the players hear or see.
pub fn is_note(block: &Node) -> bool {
    matches!(
        block,
        Node::Group(Group::Callout(Callout::Sidebar | Callout::Secret), _)
    )
}

/// The space between two blocks.
pub fn gap(above: &Node, below: &Node) -> f64 {
    use Group::{Heading, List, Paragraph, Table};

    let own = match below {
        Node::Group(Heading(3), _) => 5.9,
        Node::Group(Heading(4), _) => 8.9,
        _ if is_note(below) => 9.0,
        _ if is_box(below) => 4.0,
        _ => 0.0,
    };
    let (Node::Group(upper, _), lower) = (above, below) else {
        return own;
    };
    match (upper, lower) {
        _ if is_box(above) => 17.0,
        (Paragraph, Node::Group(Paragraph, _)) => 0.0,
        (Paragraph, Node::Group(Heading(3 | 4), _)) => own,
        (Paragraph | Table(_), _) => GAP,
        (List(_), _) if is_box(below) => 10.3 + own,
        (List(_), _) => 10.3,
        (Heading(3), _) => own.max(6.5),
        (Heading(4), _) => own.max(3.5),
        (Heading(5), _) => own.max(7.6),
        _ => own,
    }
}

/// The words of a table's cells, and each column's least and greatest useful width.
pub struct Grid {
    rows: Vec<Vec<Words>>,
    columns: Vec<(f64, f64)>,
}

impl Grid {
    pub fn of(rows: &[Node]) -> Grid {
        let cell = |cell: &Node| Words::of(&on_one_line(cell.children()), CELL);
        let row = |row: &Node| row.children().iter().map(cell).collect::<Vec<_>>();
        let rows: Vec<_> = rows.iter().map(row).collect();

        let mut columns = vec![(0.0, 0.0); rows.iter().map(Vec::len).max().unwrap_or(0)];
        for (at, words) in rows.iter().flat_map(|row| row.iter().enumerate()) {
            let (least, most) = columns[at];
            columns[at] = (words.widest().max(least), words.unwrapped().max(most));
        }
        Grid { rows, columns }
    }

    fn least_width(&self) -> f64 {
        self.columns.iter().map(|it| it.0 + CELL_PADDING).sum()
    }

    /// Shares out the width as a browser does: each column's longest word, and the rest by how much
    /// more it could use.
    fn height(&self, width: f64) -> f64 {
        let wanted: f64 = self.columns.iter().map(|(least, most)| most - least).sum();
        let share = ((width - self.least_width()) / wanted.max(1.0)).clamp(0.0, 1.0);
        let lines = |row: &Vec<Words>| {
            let cells = row.iter().zip(&self.columns);
            let lines = cells
                .map(|(words, (least, most))| words.lines(least + share * (most - least), 0.0));
            lines.fold(1.0, f64::max)
        };
        CELL.line * self.rows.iter().map(lines).sum::<f64>()
    }

    /// Whether a column would hold it only at a word or two to the line.
    pub fn is_cramped(&self) -> bool {
        self.columns.len() > 3 && self.height(COLUMN_WIDTH) > 2.2 * self.height(PAGE_WIDTH)
    }

    /// The columns after the first, in groups that each fit across a page beside the first.
    pub fn pages_across(&self) -> Vec<Vec<usize>> {
        let width = |at: usize| self.columns[at].0 + CELL_PADDING;
        let (mut groups, mut used): (Vec<Vec<usize>>, f64) = (Vec::new(), 0.0);
        for at in 1..self.columns.len() {
            match groups.last_mut() {
                Some(group) if used + width(at) <= PAGE_WIDTH => group.push(at),
                _ => {
                    groups.push(vec![at]);
                    used = width(0);
                }
            }
            used += width(at);
        }
        groups
    }
}
