//! Formatted text as the typst templates get it: strings, and nodes that each have a `type`.

use std::collections::{HashMap, HashSet};

use minijinja::{Value, context};

use super::world::image_path;
use crate::game::prose::rich::{Address, Figure, Group, Node, Rich, checkbox, titled};
use crate::publish::draw::{Drawing, Spot};
use crate::publish::render::variables::Markup;
use crate::publish::view::anchors::anchor;
use crate::publish::view::book::BookView;

pub struct TypstMarkup<'a> {
    view: &'a BookView<'a>,
    images: HashMap<&'a str, String>,
    /// Those of chapters and their headings.
    anchors: HashSet<&'a str>,
    /// Cards are cut apart, so nothing on them can be jumped to.
    has_jumps: bool,
}

impl<'a> TypstMarkup<'a> {
    pub fn new(view: &'a BookView<'a>, has_jumps: bool) -> TypstMarkup<'a> {
        let mut images = HashMap::new();
        for (at, (path, image)) in view.images.iter().enumerate() {
            images.insert(path.as_str(), image_path(at, image));
        }
        let mut anchors = HashSet::new();
        for chapter in &view.chapters {
            anchors.insert(chapter.anchor.as_str());
            anchors.extend(chapter.heading_anchors());
        }
        TypstMarkup {
            view,
            images,
            anchors,
            has_jumps,
        }
    }

    /// Plain text is a string, and anything else a list of strings and nodes.
    fn nodes(&self, nodes: &[Node]) -> Value {
        match nodes {
            [text @ Node::Text(_)] => self.node(text),
            _ => nodes.iter().map(|node| self.node(node)).collect(),
        }
    }

    fn node(&self, node: &Node) -> Value {
        match node {
            Node::Text(text) => text.replace(['\n', '\t'], " ").into(),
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
                let body = vec![Value::from(" ("), body(), Value::from(")")];
                context! { type => "emphasis", role => "footnote", number => *number, body }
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

    fn jump(&self, anchor: Option<&str>, body: Value) -> Value {
        let anchor = if self.has_jumps { anchor } else { None };
        context! { type => "jump", body, anchor }
    }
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
