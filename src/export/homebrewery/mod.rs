//! The book as Homebrewery V3 text. Homebrewery cuts off what overflows a page, so the breaks are placed here.

mod dialect;
mod measure;

use serde_json::json;

use self::measure::{COLUMN, TALLEST};
use super::pages::FILE_LINKS;
use super::{Export, Losses, nodes};
use crate::prose::markdown;
use crate::prose::rich::{Group, Node, Rich};
use crate::render::Output;
use crate::value::id::Kind;
use crate::view::book::{BookView, Part};
use crate::view::{Block, EntryView};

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
    for (title, text) in [(nodes::ELSEWHERE, nodes::elsewhere(view)), (nodes::CREDITS, nodes::credits(book))]
    {
        if !text.is_empty() {
            brew.start(title);
            brew.flow(text);
        }
    }
    brew.place_headings();

    let description = about.description.as_deref().unwrap_or_default();
    // A backtick could close the fence.
    let quoted = |text: &str| json!(text).to_string().replace('`', "\\u0060");
    let (title, description, language) = (quoted(&about.name), quoted(description), quoted(&about.language));
    let metadata = format!(
        "```metadata\ntitle: {title}\ndescription: {description}\nlang: {language}\nrenderer: V3\ntheme: 5ePHB\n```\n\n"
    );
    let text = brew.text + FOOTER;
    let files = vec![Output::new("import.txt", metadata + &text), Output::new("paste.txt", text)];
    Export { target: "homebrewery", files, losses: brew.losses }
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
        (self.title, self.used) = (title.into(), DROP_CAP);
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
            self.losses.add("a block is too tall for a column and may be cut off, in", &self.title);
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
                let height = measure::height(&block);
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
        let body = nodes::opening(entry).into_iter().chain(blocks).chain(nodes::note(entry));
        let mut framed = vec![nodes::heading(2, &entry.name)];
        let mut height = FRAME + measure::total(&framed);
        for block in body.flat_map(measure::pieces) {
            // A heading needs room for some of what follows it.
            let ahead = if matches!(block, Node::Group(Group::Heading(_), _)) { TALLEST / 4 } else { 0 };
            let added = measure::height(&block);
            if height + added + ahead > COLUMN && framed.len() > 1 {
                let next = vec![nodes::heading(4, &format!("{}, continued", entry.name))];
                self.frame(std::mem::replace(&mut framed, next), height);
                height = FRAME + measure::total(&framed);
            }
            height += added;
            framed.push(block);
        }
        self.frame(framed, height);
    }

    fn frame(&mut self, blocks: Vec<Node>, height: usize) {
        let text = format!("{{{{monster,frame\n{}\n}}}}", self.markdown(blocks));
        self.place_headed(&text, height);
    }

    fn markdown(&mut self, blocks: Vec<Node>) -> String {
        let text = Rich::new(blocks);
        text.visit(&mut |node| match node {
            Node::Image { path, .. } => {
                self.losses.add("pictures must be on the web, so a label marks the place of", path)
            }
            Node::Group(Group::Link(url), _) if !nodes::is_web_link(url) && !url.starts_with('#') => {
                self.losses.add(FILE_LINKS, url);
            }
            _ => {}
        });
        markdown::write(&text, &dialect::Homebrewery)
    }
}
