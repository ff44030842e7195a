//! The book as Homebrewery V3 text. Homebrewery cuts off what overflows a page, so the breaks are placed here.

mod dialect;
mod measure;

use serde_json::json;

use self::measure::{COLUMN, TALLEST};
use super::pages::FILE_LINKS;
use super::{Export, Losses, nodes};
use crate::game::prose::markdown;
use crate::game::prose::rich::{Group, Node, Rich};
use crate::game::value::id::Kind;
use crate::publish::render::Output;
use crate::publish::view::book::{BookView, Part};
use crate::publish::view::{Block, EntryView};

/// The border and margins of a stat block's frame.
const FRAME: usize = 50;
/// The large first letter that follows a chapter's title.
const DROP_CAP: usize = 70;

pub fn export(view: &BookView<'_>) -> Export {
    let (book, about) = (view.book, &view.book.data().pack);
    let mut brew = Brew::default();
    brew.start(&about.name);
    brew.flow(nodes::title_page(book));
    for chapter in &view.chapters {
        brew.start(&chapter.title);
        for part in &chapter.parts {
            match part {
                Part::Entry(entry) => brew.entry(entry),
                other => brew.flow(nodes::part(other)),
            }
        }
    }
    for section in &view.sections {
        brew.start(section.kind.section_title());
        section.entries.iter().for_each(|entry| brew.entry(entry));
    }
    for (title, text) in [
        (nodes::ELSEWHERE, nodes::elsewhere(view)),
        (nodes::CREDITS, nodes::credits(book)),
    ] {
        if !text.is_empty() {
            brew.start(title);
            brew.flow(text);
        }
    }
    brew.place_headings();

    let description = about.description.as_deref().unwrap_or_default();
    // A backtick could close the fence.
    let quoted = |text: &str| json!(text).to_string().replace('`', "\\u0060");
    let (title, description, language) = (
        quoted(&about.name),
        quoted(description),
        quoted(&about.language),
    );
    let metadata = format!(
        "```metadata\ntitle: {title}\ndescription: {description}\nlang: {language}\nrenderer: V3\ntheme: 5ePHB\n```\n\n"
    );
    let text = brew.text + FOOTER;
    let files = vec![
        Output::new("import.txt", metadata + &text),
        Output::new("paste.txt", text),
    ];
    Export {
        target: "homebrewery",
        files,
        losses: brew.losses,
    }
}

const FOOTER: &str = "{{pageNumber,auto}}\n";

/// Follows the text down the two columns of each page, as if no block could break between them.
#[derive(Default)]
struct Brew {
    text: String,
    losses: Losses,
    /// Of the chapter or section.
    title: String,
    /// Headings wait for the block that they belong to.
    headings: Vec<Node>,
    column_height: usize,
    used: usize,
    in_second_column: bool,
}

impl Brew {
    /// A title spans both columns, at the top of a new page.
    fn start(&mut self, title: &str) {
        self.place_headings();
        self.turn_page();
        let heading = nodes::heading(1, title);
        self.column_height = COLUMN.saturating_sub(measure::height(&heading));
        self.title = title.into();
        let heading = self.markdown(vec![heading]);
        self.text.extend([&heading, "\n\n"]);
    }

    fn turn_page(&mut self) {
        if !self.text.is_empty() {
            self.text.extend([FOOTER, "\n\\page\n\n"]);
        }
        (self.column_height, self.used, self.in_second_column) = (COLUMN, 0, false);
    }

    fn place(&mut self, text: &str, height: usize) {
        if self.used + height > self.column_height {
            if self.in_second_column || height > self.column_height {
                self.turn_page();
            } else {
                (self.used, self.in_second_column) = (0, true);
            }
        }
        if height > COLUMN {
            self.losses.add(
                "a block is too tall for a column and may be cut off, in",
                &self.title,
            );
        }
        self.used += height;
        self.text.extend([text, "\n\n"]);
    }

    /// Places the waiting headings together with `text`.
    fn place_headed(&mut self, text: &str, height: usize) {
        if measure::total(&self.headings) + height > COLUMN {
            self.place_headings();
        }
        let headings = std::mem::take(&mut self.headings);
        let height = measure::total(&headings) + height;
        let text = format!("{}\n\n{text}", self.markdown(headings));
        self.place(text.trim_start(), height);
    }

    fn place_headings(&mut self) {
        for heading in std::mem::take(&mut self.headings) {
            let height = measure::height(&heading);
            let text = self.markdown(vec![heading]);
            self.place(&text, height);
        }
    }

    fn flow(&mut self, blocks: Vec<Node>) {
        for block in blocks.into_iter().flat_map(measure::pieces) {
            if matches!(block, Node::Group(Group::Heading(_), _)) {
                self.headings.push(block);
            } else {
                let drop_cap = if self.used == 0 && self.column_height < COLUMN {
                    DROP_CAP
                } else {
                    0
                };
                let height = measure::height(&block) + drop_cap;
                let text = self.markdown(vec![block]);
                self.place_headed(&text, height);
            }
        }
    }

    fn entry(&mut self, entry: &EntryView) {
        if entry.kind != Kind::Adversary {
            // The subtitle stays with the name and the first block.
            self.headings.push(nodes::heading(3, &entry.name));
            let mut body = nodes::entry(entry, 4);
            self.headings.push(body.remove(0));
            self.flow(body);
            return self.place_headings();
        }
        let blocks = entry.blocks.iter().flat_map(|block| {
            // After a rule, a table is styled as a row of stats.
            let rule = matches!(block, Block::Stats(_)).then_some(Node::Rule);
            rule.into_iter().chain(nodes::block(block, 3))
        });
        let body = nodes::opening(entry)
            .into_iter()
            .chain(blocks)
            .chain(nodes::note(entry));
        let room = self
            .column_height
            .saturating_sub(measure::total(&self.headings));
        let frames = frames(&entry.name, body.flat_map(measure::pieces), room);
        // A stat block in two parts gets both columns of one page.
        if frames.len() > 1 && (self.used > 0 || self.in_second_column) {
            self.turn_page();
        }
        for blocks in frames {
            let height = FRAME + measure::total(&blocks);
            let text = format!("{{{{monster,frame\n{}\n}}}}", self.markdown(blocks));
            self.place_headed(&text, height);
        }
    }

    fn markdown(&mut self, blocks: Vec<Node>) -> String {
        let text = Rich::new(blocks);
        text.visit(&mut |node| match node {
            Node::Image { path, .. } => self.losses.add(
                "pictures must be on the web, so a label marks the place of",
                path,
            ),
            Node::Group(Group::Link(url), _)
                if !nodes::is_web_link(url) && !url.starts_with('#') =>
            {
                self.losses.add(FILE_LINKS, url);
            }
            _ => {}
        });
        markdown::write(&text, &dialect::Homebrewery)
    }
}

/// A frame cannot break between columns, so a stat block that is taller than `room` takes several.
fn frames(name: &str, blocks: impl Iterator<Item = Node>, room: usize) -> Vec<Vec<Node>> {
    let (mut frames, mut current) = (Vec::new(), vec![nodes::heading(2, name)]);
    let mut height = FRAME + measure::total(&current);
    for block in blocks {
        // A heading needs room for some of what follows it.
        let ahead = if matches!(block, Node::Group(Group::Heading(_), _)) {
            TALLEST / 6
        } else {
            0
        };
        let added = measure::height(&block);
        if height + added + ahead > room && current.len() > 1 {
            let next = vec![nodes::heading(4, &format!("{name}, continued"))];
            frames.push(std::mem::replace(&mut current, next));
            height = FRAME + measure::total(&current);
        }
        height += added;
        current.push(block);
    }
    frames.push(current);
    frames
}
