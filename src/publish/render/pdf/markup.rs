//! Formatted text as the typst templates get it: strings, and nodes that each have a `type`.

use std::collections::{HashMap, HashSet};
use std::sync::{Mutex, MutexGuard};

use minijinja::{Value, context};

use super::references::{Gathered, References};
use super::world::image_path;
use crate::game::prose::rich::{Address, Figure, Group, Node, Rich, checkbox, plain_text, titled};
use crate::publish::draw::{Drawing, Spot};
use crate::publish::render::variables::Markup;
use crate::publish::view::anchors::anchor;
use crate::publish::view::book::BookView;

/// typst's time grows with the square of a paragraph's links and styles, so after this many nodes
/// a new paragraph is started.
const MOST_NODES: usize = 400;

pub struct TypstMarkup<'a> {
    view: &'a BookView<'a>,
    images: HashMap<&'a str, String>,
    /// Those of chapters and their headings.
    anchors: HashSet<&'a str>,
    /// Those of names from other packs that stand alone, and so are not worth turning to.
    bare_names: HashSet<&'a str>,
    /// Cards are cut apart, so they have none, and nothing on them can be jumped to.
    references: Option<&'a References>,
    progress: Mutex<Progress>,
}

#[derive(Default)]
struct Progress {
    links: Gathered,
    /// The page reference of the link that was just written.
    due: Option<Value>,
    is_in_heading: bool,
    /// Each with its section and number.
    footnotes: HashSet<(usize, u32, String)>,
}

impl<'a> TypstMarkup<'a> {
    pub fn new(view: &'a BookView<'a>, references: Option<&'a References>) -> TypstMarkup<'a> {
        let mut images = HashMap::new();
        for (at, (path, image)) in view.images.iter().enumerate() {
            images.insert(path.as_str(), image_path(at, image));
        }
        let mut anchors = HashSet::new();
        for chapter in &view.chapters {
            anchors.insert(chapter.anchor.as_str());
            anchors.extend(chapter.heading_anchors());
        }
        let outsiders = view.elsewhere.iter().flat_map(|group| &group.names);
        let bare_names = outsiders.filter(|it| it.numbers.is_empty());
        TypstMarkup {
            view,
            images,
            anchors,
            bare_names: bare_names.map(|it| it.anchor.as_str()).collect(),
            references,
            progress: Mutex::default(),
        }
    }

    fn progress(&self) -> MutexGuard<'_, Progress> {
        self.progress.lock().expect("one thread writes the data")
    }

    pub fn start_section(&self) {
        self.progress().links.start_section();
    }

    /// The section that this interrupts goes on afterwards.
    pub fn in_own_section(&self, write: impl FnOnce() -> Value) -> Value {
        let outer = self.progress().links.section;
        self.start_section();
        let written = write();
        self.progress().links.section = outer;
        written
    }

    pub fn take_links(&self) -> Gathered {
        std::mem::take(&mut self.progress().links)
    }

    /// Plain text is a string, and anything else a list of strings and nodes.
    fn nodes(&self, nodes: &[Node]) -> Value {
        if let [text @ Node::Text(_)] = nodes {
            return self.node(text);
        }
        let mut values = Vec::with_capacity(nodes.len());
        let (mut due, mut paragraph_start) = (None, 0);
        for (at, node) in nodes.iter().enumerate() {
            let Node::Text(text) = node else {
                if !matches!(node, Node::LevelTag(_)) {
                    values.extend(due.take());
                }
                values.push(self.node(node));
                values.extend(due);
                due = self.progress().due.take();
                continue;
            };

            // A page reference waits for the end of its word, and for a level tag.
            let mut rest = text.as_str();
            let after = rest.trim_start_matches(|c: char| c.is_lowercase() || "'’".contains(c));
            let is_before_tag = matches!(nodes.get(at + 1), Some(Node::LevelTag(_)));
            if due.is_some() && !(is_before_tag && after.trim().is_empty()) {
                values.push(words(&rest[..rest.len() - after.len()]));
                values.extend(due.take());
                rest = after;
            }
            if at - paragraph_start >= MOST_NODES {
                let end = rest.find(". ").map(|stop| stop + 1);
                let (last, first) = rest.split_at(end.or(rest.find(' ')).unwrap_or(0));
                values.extend([words(last), tagged("paragraph", "")]);
                (rest, paragraph_start) = (first.trim_start(), at);
            }
            values.push(words(rest));
        }
        values.extend(due);
        values.into()
    }

    fn node(&self, node: &Node) -> Value {
        match node {
            Node::Text(text) => words(text),
            Node::Trait(name) => format!("[{name}]").into(),
            Node::LevelTag(tag) => tagged("tag", tag.to_string()),
            Node::Code(code) => tagged("code", code.replace('\t', " ")),
            Node::CodeBlock(code) => tagged("code_block", code.trim_end().replace('\t', "  ")),
            Node::LineBreak => tagged("break", ""),
            Node::Rule => tagged("rule", ""),
            Node::Break(sort) => tagged(&format!("{}_break", sort.word()), ""),
            Node::Checkbox(is_ticked) => checkbox(*is_ticked).into(),
            Node::HeadingId(_) => "".into(),
            Node::Image { path, alt } => {
                let drawing = self.view.drawings.get(path).map(|it| self.drawing(it));
                let path = self.picture(path);
                context! { type => "image", body => alt.as_str(), path, drawing }
            }
            Node::Entry { target, label } | Node::Embed { target, label, .. } => {
                let anchor = self.view.links.entry(target).map(|it| it.anchor.as_str());
                self.jump(anchor, label.as_str().into())
            }
            Node::Group(group, children) => self.group(group, children),
        }
    }

    fn group(&self, group: &Group, children: &[Node]) -> Value {
        let body = || self.nodes(children);
        match group {
            Group::Table(columns) => {
                let row = |row: &Node| -> Value {
                    row.children()
                        .iter()
                        .map(|cell| self.nodes(cell.children()))
                        .collect()
                };
                let body: Value = children.iter().map(row).collect();
                let align: Value = columns.iter().map(|align| align.word()).collect();
                context! { type => "table", body, align }
            }
            Group::List(start) => {
                let item = |item: &Node| self.line(&Rich::new(item.children().to_vec()));
                let body: Value = children.iter().map(item).collect();
                context! { type => "list", body, start => *start }
            }
            Group::Link(Address { url, .. }) => match url.strip_prefix('#') {
                Some(anchor) => self.jump(self.anchors.get(anchor).copied(), body()),
                None => context! { type => "link", body => body(), url => url.as_str() },
            },
            Group::Heading(_) => tagged("heading", body()),
            Group::Quote => tagged("quote", body()),
            // A released theme prints nothing for a type that it does not know, so these have an
            // old type and a role.
            Group::Callout(sort) => {
                let (sort, titled) = (sort.word(), titled(children).0.is_some());
                context! { type => "quote", role => "callout", sort, titled, body => body() }
            }
            Group::Figure(Figure { width, placement }) => context! {
                type => "paragraph",
                role => "figure",
                width => *width,
                placement => placement.word(),
                body => children.iter().map(|part| match part {
                    Node::Group(Group::Title, caption) => tagged("emphasis", self.nodes(caption)),
                    picture => self.node(picture),
                }).collect::<Value>(),
            },
            Group::Footnote(number) => {
                let is_repeated = self.is_cited_again(*number, children);
                let body = vec![Value::from(" ("), body(), Value::from(")")];
                let number = *number;
                context! { type => "emphasis", role => "footnote", number, is_repeated, body }
            }
            Group::Title => tagged("paragraph", tagged("strong", body())),
            Group::Emphasis => tagged("emphasis", body()),
            Group::Strong => tagged("strong", body()),
            Group::Paragraph | Group::Item | Group::Row | Group::Cell => match children {
                [image @ Node::Image { .. }] => self.node(image),
                _ => tagged("paragraph", body()),
            },
        }
    }

    fn drawing(&self, drawing: &Drawing) -> Value {
        let spot = |spot: &Spot| {
            let anchor = anchor(&spot.target, self.view.book);
            let (width, height) = (spot.width, spot.height);
            context! { x => spot.x, y => spot.y, width, height, anchor }
        };
        let spots: Value = drawing.spots.iter().map(spot).collect();
        let (width, height) = (drawing.width, drawing.height);
        context! { width, height, page => drawing.is_page, spots }
    }

    /// A footnote is printed once in a section.
    fn is_cited_again(&self, number: u32, note: &[Node]) -> bool {
        let mut progress = self.progress();
        let key = (progress.links.section, number, plain_text(note));
        note.is_empty() || !progress.footnotes.insert(key)
    }

    fn jump(&self, anchor: Option<&str>, body: Value) -> Value {
        let (Some(anchor), Some(references)) = (anchor, self.references) else {
            return context! { type => "jump", body, anchor => () };
        };
        let mut progress = self.progress();
        if progress.is_in_heading || self.bare_names.contains(anchor) {
            return context! { type => "jump", body, anchor };
        }
        let (number, digits) = progress.links.add(anchor, references);
        progress.due = digits.map(|digits| context! { type => "page", body => "", anchor, digits });
        context! { type => "jump", body, anchor, number }
    }
}

fn words(text: &str) -> Value {
    text.replace(['\n', '\t'], " ").into()
}

fn tagged(tag: &str, body: impl Into<Value>) -> Value {
    let body: Value = body.into();
    context! { type => tag, body }
}

impl Markup for TypstMarkup<'_> {
    fn blocks(&self, text: &Rich) -> Value {
        self.nodes(text.blocks())
    }

    fn line(&self, text: &Rich) -> Value {
        self.nodes(text.unwrapped())
    }

    fn heading(&self, text: &Rich) -> Value {
        self.start_section();
        self.progress().is_in_heading = true;
        let heading = self.line(text);
        self.progress().is_in_heading = false;
        heading
    }

    fn picture(&self, path: &str) -> Value {
        self.images.get(path).cloned().into()
    }

    fn row(&self, _anchor: Option<&str>, cells: Value) -> Value {
        cells
    }

    /// typst takes a language without its region.
    fn language<'a>(&self, tag: &'a str) -> &'a str {
        tag.split('-').next().unwrap_or(tag)
    }
}
