//! What is placed on a page as one: a block or a stat block, with the headings above it.

use super::cut::{Where, cut};
use super::dialect::{framed, written};
use super::measure::{self, BODY, GAP, PAGE_HEIGHT, Room, is_box, is_heading};
use crate::game::prose::rich::{Break, Group, Node, plain_text};

/// The border of a stat block, and the space below it.
const FRAME: f64 = 36.0;
/// An entry that is no taller is kept whole.
pub const SHORT_ENTRY: f64 = 280.0;

#[derive(Clone)]
pub struct Piece {
    pub form: Form,
    pub lead: Vec<Node>,
    /// Never empty.
    pub blocks: Vec<Node>,
    pub is_wide: bool,
    /// The break that is asked for above it.
    pub break_above: Option<Break>,
    pub height: f64,
}

#[derive(Clone, PartialEq)]
pub enum Form {
    /// Of a chapter or section.
    Title,
    /// A paragraph right below one, which gets a large first letter.
    Opening,
    Plain,
    /// With the heading for each part after the first.
    StatBlock(Node),
}

impl Piece {
    pub fn new(form: Form, lead: Vec<Node>, blocks: Vec<Node>, is_wide: bool) -> Piece {
        let mut piece = Piece {
            form,
            lead,
            blocks,
            is_wide,
            break_above: None,
            height: 0.0,
        };
        piece.height = piece.height_with(&piece.blocks);
        piece
    }

    pub fn extend(&mut self, block: Option<Node>) {
        self.blocks.extend(block);
        self.height = self.height_with(&self.blocks);
    }

    /// A drop cap needs a Latin letter, and lines enough to stand beside.
    pub fn can_open(block: &Node) -> bool {
        matches!(block, Node::Group(Group::Paragraph, _))
            && plain_text(block.children()).starts_with(|c: char| c.is_ascii_alphabetic())
            && Room::COLUMN.height(block, 0.0) > 5.5 * BODY.line
    }

    pub fn is_stat_block(&self) -> bool {
        matches!(self.form, Form::StatBlock(_))
    }

    fn room(&self) -> Room {
        if self.is_wide {
            Room::WIDE
        } else {
            Room::COLUMN
        }
    }

    fn height_with(&self, blocks: &[Node]) -> f64 {
        let room = self.room();
        let body = match &self.form {
            Form::Title => return Room::WIDE.total(blocks),
            Form::Opening => room.total(blocks) + 3.0 * BODY.line,
            // At the top of a column, a box has a margin of its own.
            Form::Plain if self.lead.is_empty() && is_box(&blocks[0]) => room.total(blocks) + 4.0,
            Form::Plain => room.total(blocks),
            Form::StatBlock(_) if self.is_wide => FRAME + in_two_columns(blocks).1,
            Form::StatBlock(_) => FRAME + Room::STAT_BLOCK.total(blocks),
        };
        let lead = self.lead.last().map_or(0.0, |last| {
            room.total(&self.lead) + measure::gap(last, &blocks[0])
        });
        lead + body + if self.is_wide { GAP } else { 0.0 }
    }

    pub fn is_overrun(&self) -> bool {
        let room = match self.form {
            Form::StatBlock(_) => Room::STAT_BLOCK,
            _ => self.room(),
        };
        self.blocks.iter().any(|block| room.is_overrun_by(block))
    }

    pub fn first_block(&self) -> &Node {
        self.lead.first().unwrap_or(&self.blocks[0])
    }

    pub fn last_block(&self) -> &Node {
        &self.blocks[self.blocks.len() - 1]
    }

    /// The space above it, below another in the same column.
    pub fn gap_below(&self, above: &Piece) -> f64 {
        match above.form {
            Form::StatBlock(_) => measure::gap(&Node::Rule, self.first_block()),
            _ => measure::gap(above.last_block(), self.first_block()),
        }
    }

    /// The least room in which a first part is better than leaving the room empty.
    pub fn room_worth_a_cut(&self) -> f64 {
        let is_framed = self.is_stat_block() || is_box(&self.blocks[0]);
        let least = match &self.blocks[0] {
            _ if is_framed && self.height <= PAGE_HEIGHT => return f64::INFINITY,
            _ if self.blocks.len() > 1 && self.height <= SHORT_ENTRY => return f64::INFINITY,
            _ if is_framed => 300.0,
            Node::Group(Group::Table(_), _) => 260.0,
            Node::Group(Group::List(_), _) => 60.0,
            _ => 130.0,
        };
        least + self.room().total(&self.lead)
    }

    /// A first part that fits `room`, and the rest. `is_needed` if no other place has more room.
    pub fn cut(&self, room: f64, is_needed: bool) -> Option<(Piece, Vec<Piece>)> {
        if !is_needed && room < self.room_worth_a_cut() {
            return None;
        }
        // The rest should be more than a line or a row.
        let room = room.min(self.height - 3.0 * BODY.line);
        let fits = |part: &Node| self.height_with(part.children()) <= room;
        let place = if is_needed {
            Where::Anywhere(&fits)
        } else {
            Where::Fitting(&fits)
        };
        let (first, rest) = cut(&Node::Group(Group::Item, self.blocks.clone()), place)?;

        let part = |form, lead, blocks| Piece::new(form, lead, blocks, self.is_wide);
        let first = part(
            self.form.clone(),
            self.lead.clone(),
            first.children().into(),
        );
        let rest = rest.iter().flat_map(Node::children).cloned();
        let rest: Vec<Piece> = match &self.form {
            Form::StatBlock(continued) => {
                let blocks = [continued.clone()].into_iter().chain(rest).collect();
                vec![part(self.form.clone(), Vec::new(), blocks)]
            }
            _ => rest
                .map(|it| part(Form::Plain, Vec::new(), vec![it]))
                .collect(),
        };
        // A part that holds only what the rest repeats would be cut off again and again.
        let has_headway = rest.len() > 1 || rest[0].blocks != self.blocks;
        has_headway.then_some((first, rest))
    }

    pub fn markdown(&self) -> String {
        let (lead, width) = (written(&self.lead), if self.is_wide { "wide" } else { "" });
        let Form::StatBlock(_) = self.form else {
            let blocks = written(&[&self.lead[..], &self.blocks].concat());
            return match self.form {
                Form::Plain if self.is_wide => framed(width, &blocks),
                _ => blocks,
            };
        };

        let classes = format!("monster,frame,{width}");
        let text = match self.blocks.split_at(in_two_columns(&self.blocks).0) {
            (left, right) if self.is_wide && !right.is_empty() => {
                format!("{}\n\n\\column\n\n{}", stat_block(left), stat_block(right))
            }
            _ => stat_block(&self.blocks),
        };
        let frame = framed(classes.trim_end_matches(','), &text);
        match (lead.is_empty(), self.is_wide) {
            (true, _) => frame,
            (false, true) => format!("{}\n\n{frame}", framed(width, &lead)),
            (false, false) => format!("{lead}\n\n{frame}"),
        }
    }
}

/// A wide stat block has two columns of its own. Gives the block that starts the second, and the
/// height of the taller.
fn in_two_columns(blocks: &[Node]) -> (usize, f64) {
    let heights: Vec<f64> = Room::STAT_BLOCK.heights(blocks).collect();
    let (total, mut left) = (heights.iter().sum::<f64>(), 0.0);
    let (mut second, mut least) = (blocks.len(), total);
    for (at, block) in blocks.iter().enumerate() {
        left += heights[at];
        let taller = f64::max(left, total - left);
        if taller < least && *block != Node::Rule && !is_heading(block) {
            (second, least) = (at + 1, taller);
        }
    }
    (second, least + GAP)
}

/// The theme styles only the first table of a block as a row of stats, so each gets its own block.
fn stat_block(blocks: &[Node]) -> String {
    let is_row =
        |a: &Node, b: &Node| *a == Node::Rule && matches!(b, Node::Group(Group::Table(_), _));
    let (mut parts, mut start) = (Vec::new(), 0);
    for at in 1..blocks.len() {
        if is_row(&blocks[at - 1], &blocks[at]) {
            parts.push(written(&blocks[start..at - 1]));
            parts.push(framed("stats", &written(&blocks[at - 1..=at])));
            start = at + 1;
        }
    }
    parts.push(written(&blocks[start..]));
    parts.retain(|part| !part.is_empty());
    parts.join("\n\n")
}
