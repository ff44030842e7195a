//! Turns the book into the pieces that are placed on pages.

use super::cut::manageable;
use super::measure::{Grid, PAGE_HEIGHT, Room, is_heading};
use super::piece::{Form, Piece, SHORT_ENTRY};
use crate::game::prose::plainly;
use crate::game::prose::rich::{Break, Group, Node, Placement, Rich};
use crate::game::value::id::Kind;
use crate::publish::export::losses::{FILE_LINKS, Losses};
use crate::publish::export::nodes;
use crate::publish::labels::Labels;
use crate::publish::view::book::{BookView, Part};
use crate::publish::view::{BlockBody, BlockRole, EntryView};

const TITLE_HEIGHT: f64 = 42.0;

pub fn pieces(view: &BookView<'_>, losses: &mut Losses) -> Vec<Piece> {
    let mut book = Composer {
        labels: view.labels,
        losses,
        pieces: Vec::new(),
        lead: Vec::new(),
        asked_break: None,
    };
    book.title(&view.book.data().pack.name);
    book.flow(nodes::title_page(view), true);
    for chapter in &view.chapters {
        book.title(&chapter.title);
        for part in &chapter.parts {
            match part {
                Part::Entry(entry) => book.entry(entry),
                other => book.flow(nodes::part(other), false),
            }
        }
    }
    for section in &view.sections {
        book.title(&section.title);
        for entry in &section.entries {
            book.entry(entry);
        }
    }
    for (title, text) in nodes::back_pages(view) {
        book.title(title);
        book.flow(text, false);
    }
    book.end_lead();
    book.pieces
}

struct Composer<'a> {
    labels: &'a Labels,
    losses: &'a mut Losses,
    pieces: Vec<Piece>,
    /// Headings wait for the block that they belong to.
    lead: Vec<Node>,
    asked_break: Option<Break>,
}

impl Composer<'_> {
    fn title(&mut self, title: &str) {
        self.end_lead();
        self.add(Form::Title, vec![Node::heading(1, title)], false);
    }

    fn add(&mut self, form: Form, blocks: Vec<Node>, is_wide: bool) {
        let mut piece = Piece::new(form, std::mem::take(&mut self.lead), blocks, is_wide);
        piece.break_above = self.asked_break.take();
        self.pieces.push(piece);
    }

    fn add_to_lead(&mut self, block: Node) {
        if Room::COLUMN.total(&self.lead) > PAGE_HEIGHT / 5.0 {
            self.end_lead();
        }
        self.lead.push(block);
    }

    /// For headings that nothing follows.
    fn end_lead(&mut self) {
        if let Some(last) = self.lead.pop() {
            self.add(Form::Plain, vec![last], false);
        }
    }

    fn flow(&mut self, blocks: Vec<Node>, is_wide: bool) {
        for block in self.plain(blocks) {
            self.block(block, is_wide);
        }
    }

    fn block(&mut self, block: Node, is_wide: bool) {
        let follows_title = self.pieces.last().is_some_and(|it| it.form == Form::Title)
            && self.lead.is_empty()
            && self.asked_break.is_none();
        match &block {
            Node::Break(asked) => {
                self.end_lead();
                if self.asked_break != Some(Break::Page) {
                    self.asked_break = Some(*asked);
                }
            }
            _ if is_heading(&block) => self.add_to_lead(block),
            _ if Room::WIDE.is_overrun_by(&block) => {
                for part in parted_across(block) {
                    self.add(Form::Plain, vec![part], true);
                }
            }
            _ if is_wide || needs_width(&block) => self.add(Form::Plain, vec![block], true),
            _ if follows_title && Piece::can_open(&block) => {
                self.add(Form::Opening, vec![block], false)
            }
            _ => self.add(Form::Plain, vec![block], false),
        }
    }

    fn entry(&mut self, entry: &EntryView) {
        let has_own_page = entry.placement == Placement::Page;
        if has_own_page && self.pieces.last().is_some_and(|it| it.form != Form::Title) {
            self.asked_break = Some(Break::Page);
        }

        let is_wide = entry.placement != Placement::Column;
        if matches!(entry.kind, Kind::Adversary | Kind::Character) {
            self.stat_block(entry, is_wide);
        } else {
            self.unframed(entry, is_wide);
        }

        if has_own_page {
            self.asked_break = Some(Break::Page);
        }
    }

    fn unframed(&mut self, entry: &EntryView, is_wide: bool) {
        let mut body = self.plain(nodes::entry(entry, 4));
        self.add_to_lead(Node::heading(3, &entry.name));
        let is_short =
            Room::COLUMN.total(&self.lead) + Room::COLUMN.total(&body) < SHORT_ENTRY - 30.0;
        if is_short && !body.iter().any(needs_width) {
            return self.add(Form::Plain, body, is_wide);
        }

        // The subtitle, and a few lines above a table, stay with the name. The note ends the text.
        let is_introduced = matches!(body.get(2), Some(Node::Group(Group::Table(_), _)))
            && Room::COLUMN.total(&body[..2]) < SHORT_ENTRY / 2.0;
        self.lead
            .extend(body.drain(..if is_introduced { 2 } else { 1 }));
        let note = body.pop_if(|_| entry.note.is_some());
        for block in body {
            self.block(block, is_wide);
        }
        match self.pieces.last_mut() {
            Some(last) if self.lead.is_empty() => last.extend(note),
            _ => self.lead.extend(note),
        }
        self.end_lead();
    }

    fn stat_block(&mut self, entry: &EntryView, is_wide: bool) {
        let mut body = nodes::opening(entry);
        for block in &entry.blocks {
            // After a rule, a table is styled as a row of stats.
            if matches!(block.body, BlockBody::Stats(_)) || block.role == BlockRole::Courage {
                body.push(Node::Rule);
            }
            body.extend(block.nodes(3));
        }
        body.extend(nodes::note(entry));

        // A frame ends at a table that is too wide for it, and when it is many pages long.
        let continued = Node::heading(4, &self.labels.continued(&entry.name));
        let form = Form::StatBlock(continued.clone());
        let (mut framed, mut height) = (vec![Node::heading(2, &entry.name)], 0.0);
        for block in self.plain(body) {
            let is_outside = Room::STAT_BLOCK.is_overrun_by(&block);
            if (is_outside || height > 8.0 * PAGE_HEIGHT) && framed.len() > 1 {
                let full = std::mem::replace(&mut framed, vec![continued.clone()]);
                self.add(form.clone(), full, is_wide);
                height = 0.0;
            }
            if is_outside {
                self.block(block, true);
            } else {
                height += Room::STAT_BLOCK.height(&block, 0.0);
                framed.push(block);
            }
        }
        if framed.len() > 1 {
            // One that no column holds below a title may still be whole across the page.
            let is_whole = |is_wide| {
                let piece = Piece::new(form.clone(), self.lead.clone(), framed.clone(), is_wide);
                piece.height < PAGE_HEIGHT - TITLE_HEIGHT
            };
            let is_wide = is_wide || !is_whole(false) && is_whole(true);
            self.add(form, framed, is_wide);
        }
    }

    /// With footnotes below the text, and a label in the place of each picture.
    fn plain(&mut self, blocks: Vec<Node>) -> Vec<Node> {
        let text = Rich::new(vec![Node::Group(
            Group::Item,
            plainly::notes_below(&blocks).into(),
        )]);
        let text = text.edited(&mut |node| match node {
            Node::Image { path, alt } => {
                let loss = "pictures must be on the web, so a label marks the place of";
                self.losses.add(loss, &*path);
                *node = match alt.as_str() {
                    "" => Node::text(self.labels.picture()),
                    alt => Node::text(self.labels.described_picture(alt)),
                };
            }
            Node::Group(Group::Link(address), _)
                if address.scheme().is_none() && !address.url.starts_with('#') =>
            {
                self.losses.add(FILE_LINKS, &address.url);
            }
            Node::Group(_, children) if children.iter().any(is_figure) => {
                let unfolded = |child: &Node| match plainly::block(child) {
                    Some(paragraphs) if is_figure(child) => paragraphs,
                    _ => vec![child.clone()],
                };
                *children = children.iter().flat_map(unfolded).collect();
            }
            _ => {}
        });
        let blocks = text.blocks()[0].children().iter().cloned();
        blocks.flat_map(manageable).collect()
    }
}

fn is_figure(block: &Node) -> bool {
    matches!(block, Node::Group(Group::Figure(_), _))
}

fn needs_width(block: &Node) -> bool {
    Room::COLUMN.is_overrun_by(block)
        || matches!(block, Node::Group(Group::Table(_), rows) if Grid::of(rows).is_cramped())
}

/// A table that is wider than the page as several, each of which repeats the first column.
fn parted_across(block: Node) -> Vec<Node> {
    let Node::Group(Group::Table(aligns), rows) = &block else {
        return vec![block];
    };
    let part = |others: Vec<usize>| {
        let columns = || [0].into_iter().chain(others.iter().copied());
        let row = |row: &Node| {
            let cells = columns().filter_map(|at| row.children().get(at).cloned());
            Node::Group(Group::Row, cells.collect())
        };
        let aligns = columns().filter_map(|at| aligns.get(at).copied());
        Node::Group(
            Group::Table(aligns.collect()),
            rows.iter().map(row).collect(),
        )
    };
    match Grid::of(rows).pages_across() {
        groups if groups.len() < 2 => vec![block],
        groups => groups.into_iter().map(part).collect(),
    }
}
