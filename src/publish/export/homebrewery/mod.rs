//! The book as Homebrewery V3 text. Homebrewery cuts off what overflows a page, so the breaks
//! are placed here.

mod dialect;
mod measure;

use serde_json::json;

use self::measure::{COLUMN, TALLEST};
use super::losses::{FILE_LINKS, Losses};
use super::nodes;
use super::output::Export;
use crate::game::prose::markdown;
use crate::game::prose::rich::{Group, Node, Rich};
use crate::game::value::id::Kind;
use crate::publish::labels::Labels;
use crate::publish::render::Output;
use crate::publish::view::book::{BookView, Part};
use crate::publish::view::{BlockRole, EntryView};

/// The border and margins of a stat block's frame.
const FRAME: usize = 50;
/// The large first letter that follows a chapter's title.
const DROP_CAP: usize = 70;

pub fn export(view: &BookView<'_>) -> Export {
    let about = &view.book.data().pack;
    let mut brew = Brew::new(view.labels);
    brew.start(&about.name);
    brew.flow(nodes::title_page(view));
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
        brew.start(&section.title);
        for entry in &section.entries {
            brew.entry(entry);
        }
    }
    for (title, text) in nodes::back_pages(view) {
        brew.start(title);
        brew.flow(text);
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
        "```metadata\ntitle: {title}\ndescription: {description}\nlang: {language}\n\
         renderer: V3\ntheme: 5ePHB\n```\n\n"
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
struct Brew<'a> {
    labels: &'a Labels,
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

impl Brew<'_> {
    fn new(labels: &Labels) -> Brew<'_> {
        Brew {
            labels,
            text: String::new(),
            losses: Losses::default(),
            title: String::new(),
            headings: Vec::new(),
            column_height: COLUMN,
            used: 0,
            in_second_column: false,
        }
    }

    /// A title spans both columns, at the top of a new page.
    fn start(&mut self, title: &str) {
        self.place_headings();
        self.turn_page();
        let heading = Node::heading(1, title);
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
        let mut last_was_numbered = false;
        for block in self.pieces(blocks) {
            let is_numbered = matches!(block, Node::Group(Group::List(Some(_)), _));
            if matches!(block, Node::Group(Group::Heading(_), _)) {
                self.headings.push(block);
            } else {
                let drop_cap = if self.used == 0 && self.column_height < COLUMN {
                    DROP_CAP
                } else {
                    0
                };
                let height = measure::height(&block) + drop_cap;
                let mut text = self.markdown(vec![block]);
                // Otherwise it would join the list above, and take that one's numbers.
                if is_numbered && last_was_numbered {
                    text.insert_str(0, "<!-- -->\n\n");
                }
                self.place_headed(&text, height);
            }
            last_was_numbered = is_numbered;
        }
    }

    fn entry(&mut self, entry: &EntryView) {
        if entry.kind != Kind::Adversary {
            // The subtitle stays with the name and the first block.
            self.headings.push(Node::heading(3, &entry.name));
            let mut body = nodes::entry(entry, 4);
            self.headings.push(body.remove(0));
            self.flow(body);
            return self.place_headings();
        }

        let mut body = nodes::opening(entry);
        for block in &entry.blocks {
            // After a rule, a table is styled as a row of stats.
            if block.role == BlockRole::Stats {
                body.push(Node::Rule);
            }
            body.extend(block.nodes(3));
        }
        body.extend(nodes::note(entry));

        let room = self
            .column_height
            .saturating_sub(measure::total(&self.headings));
        let frames = frames(&entry.name, self.pieces(body), room, self.labels);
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

    /// Blocks that each fit a column, with a label in the place of each picture.
    fn pieces(&mut self, blocks: Vec<Node>) -> Vec<Node> {
        let labelled = Rich::new(blocks).edited(&mut |node| {
            let Node::Image { path, alt } = node else {
                return;
            };
            let loss = "pictures must be on the web, so a label marks the place of";
            self.losses.add(loss, &*path);
            *node = match alt.as_str() {
                "" => Node::text(self.labels.picture()),
                alt => Node::text(self.labels.described_picture(alt)),
            };
        });
        labelled
            .blocks()
            .iter()
            .cloned()
            .flat_map(measure::pieces)
            .collect()
    }

    fn markdown(&mut self, blocks: Vec<Node>) -> String {
        let text = Rich::new(blocks);
        text.visit(&mut |node| {
            if let Node::Group(Group::Link(address), _) = node
                && address.scheme().is_none()
                && !address.url.starts_with('#')
            {
                self.losses.add(FILE_LINKS, &address.url);
            }
        });
        markdown::write(&text, &dialect::Homebrewery)
    }
}

/// A frame cannot break between columns, so a stat block that is taller than `room` takes
/// several.
fn frames(name: &str, blocks: Vec<Node>, room: usize, labels: &Labels) -> Vec<Vec<Node>> {
    let (mut frames, mut current) = (Vec::new(), vec![Node::heading(2, name)]);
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
            let next = vec![Node::heading(4, &labels.continued(name))];
            frames.push(std::mem::replace(&mut current, next));
            height = FRAME + measure::total(&current);
        }
        height += added;
        current.push(block);
    }
    frames.push(current);
    frames
}
