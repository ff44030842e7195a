//! Formatted text as a tree, which every output is written from.

use std::borrow::Cow;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use super::layout::{Break, Callout, Figure, Placement};
use super::plainly;
use crate::game::value::id::Id;
use crate::game::value::level_tag::LevelTag;

/// A line break that needs neither a new line nor HTML, so that it can stand in a table's cell.
pub(super) const LINE_BREAK_ENTITY: &str = "&#10;";

/// A sequence of blocks. Cloning is cheap. The data pack holds it as CommonMark.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(into = "String", from = "String")]
pub struct Rich(Arc<Vec<Node>>);

#[derive(Clone, Debug, PartialEq)]
pub enum Node {
    /// May hold `\n` where the author's line was wrapped.
    Text(String),
    Code(String),
    CodeBlock(String),
    LineBreak,
    Rule,
    /// Only among a chapter's own blocks.
    Break(Break),
    /// Starts an item of a task list, and says whether it is ticked.
    Checkbox(bool),
    /// The `{#id}` that ends a heading. It is not printed.
    HeadingId(String),
    LevelTag(LevelTag),
    /// The words of `[cold steel]`, as typed.
    Trait(String),
    /// Once resolved, `target` is a full id.
    Entry {
        target: String,
        label: String,
    },
    /// `![[Entry]]`, alone in its paragraph.
    Embed {
        target: String,
        label: String,
        placement: Placement,
    },
    /// Once resolved, `path` starts at the pack's folder.
    Image {
        path: String,
        alt: String,
    },
    Group(Group, Vec<Node>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Group {
    Paragraph,
    Heading(u8),
    /// Text to read aloud.
    Quote,
    /// Its children are a title, if it has one, and then blocks.
    Callout(Callout),
    /// Its children are a picture, and a title if it has a caption.
    Figure(Figure),
    Title,
    /// With its first number, if it is numbered. Its children are items.
    List(Option<u64>),
    /// Its children are blocks.
    Item,
    /// Its children are rows, of which the first is the header.
    Table(Vec<Align>),
    Row,
    Cell,
    Emphasis,
    Strong,
    Link(Address),
    /// Stands where it is cited, and holds the note on one line. Each text counts from 1.
    Footnote(u32),
}

/// Where a Markdown link leads.
#[derive(Clone, Debug, PartialEq)]
pub struct Address {
    pub url: String,
    /// What a relative `url` names, from the pack's folder. A data pack does not keep it.
    pub file: Option<String>,
}

impl Address {
    pub fn new(url: impl Into<String>) -> Address {
        Address {
            url: url.into(),
            file: None,
        }
    }

    pub fn scheme(&self) -> Option<&str> {
        let (scheme, _) = self.url.split(['/', '?', '#']).next()?.split_once(':')?;
        Some(scheme)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    Left,
    Center,
    Right,
}

impl Align {
    pub fn word(self) -> &'static str {
        match self {
            Align::Left => "left",
            Align::Center => "center",
            Align::Right => "right",
        }
    }
}

impl Node {
    pub fn text(text: impl Into<String>) -> Node {
        Node::Text(text.into())
    }

    pub fn strong(text: impl Into<String>) -> Node {
        Node::Group(Group::Strong, vec![Node::text(text)])
    }

    pub fn emphasis(text: impl Into<String>) -> Node {
        Node::Group(Group::Emphasis, vec![Node::text(text)])
    }

    pub fn entry(id: &Id, label: &str) -> Node {
        Node::Entry {
            target: id.to_string(),
            label: label.into(),
        }
    }

    pub fn paragraph(inline: Node) -> Node {
        Node::Group(Group::Paragraph, vec![inline])
    }

    pub fn heading(level: u8, title: &str) -> Node {
        Node::Group(Group::Heading(level), vec![Node::text(title)])
    }

    /// An empty title is none.
    pub fn callout(sort: Callout, title: Vec<Node>, mut blocks: Vec<Node>) -> Node {
        if !title.is_empty() {
            blocks.insert(0, Node::Group(Group::Title, title));
        } else if sort == Callout::Read {
            return Node::Group(Group::Quote, blocks);
        }
        Node::Group(Group::Callout(sort), blocks)
    }

    pub fn list(items: impl IntoIterator<Item = Rich>) -> Node {
        let item = |item: Rich| Node::Group(Group::Item, item.blocks().into());
        Node::Group(Group::List(None), items.into_iter().map(item).collect())
    }

    /// The first row is the header. A cell that is more than one paragraph holds blocks.
    pub fn table(aligns: Vec<Align>, rows: impl IntoIterator<Item = Vec<Rich>>) -> Node {
        let cell = |text: &Rich| Node::Group(Group::Cell, text.unwrapped().into());
        let row = |cells: Vec<Rich>| Node::Group(Group::Row, cells.iter().map(cell).collect());
        Node::Group(Group::Table(aligns), rows.into_iter().map(row).collect())
    }

    pub fn children(&self) -> &[Node] {
        if let Node::Group(_, children) = self {
            children
        } else {
            &[]
        }
    }

    pub fn is_block(&self) -> bool {
        match self {
            Node::Group(group, _) => !group.is_inline(),
            Node::CodeBlock(_) | Node::Rule | Node::Break(_) | Node::Embed { .. } => true,
            _ => false,
        }
    }
}

impl Group {
    pub fn is_inline(&self) -> bool {
        matches!(
            self,
            Group::Emphasis | Group::Strong | Group::Link(_) | Group::Footnote(_)
        )
    }
}

/// A callout's children as its title and its blocks.
pub fn titled(children: &[Node]) -> (Option<&[Node]>, &[Node]) {
    match children {
        [Node::Group(Group::Title, title), blocks @ ..] => (Some(title), blocks),
        blocks => (None, blocks),
    }
}

pub fn checkbox(is_ticked: bool) -> &'static str {
    if is_ticked { "☑" } else { "☐" }
}

impl Rich {
    pub fn new(blocks: Vec<Node>) -> Rich {
        Rich(Arc::new(blocks))
    }

    pub fn paragraph(inline: Vec<Node>) -> Rich {
        Rich::new(vec![Node::Group(Group::Paragraph, inline)])
    }

    /// Text that is not Markdown.
    pub fn plain(text: impl Into<String>) -> Rich {
        Rich::paragraph(vec![Node::text(text)])
    }

    pub fn blocks(&self) -> &[Node] {
        &self.0
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The same for a text and its clones, for as long as one of them lives.
    pub fn identity(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }

    /// The content of a text that is one paragraph.
    pub fn as_inline(&self) -> Option<&[Node]> {
        match self.blocks() {
            [] => Some(&[]),
            [Node::Group(Group::Paragraph, inline)] => Some(inline),
            _ => None,
        }
    }

    /// The content of a text that is one paragraph, or else its blocks.
    pub fn unwrapped(&self) -> &[Node] {
        self.as_inline().unwrap_or(self.blocks())
    }

    /// This text with `lead` and a space run into its first paragraph.
    pub fn after(&self, mut lead: Vec<Node>) -> Rich {
        let mut rest = self.blocks();
        if let [Node::Group(Group::Paragraph, inline), others @ ..] = rest {
            lead.push(Node::text(" "));
            lead.extend_from_slice(inline);
            rest = others;
        }
        Rich::new(
            [Node::Group(Group::Paragraph, lead)]
                .into_iter()
                .chain(rest.iter().cloned())
                .collect(),
        )
    }

    /// This text with a space and `tail` run into its last paragraph.
    pub fn before(&self, tail: Vec<Node>) -> Rich {
        let mut blocks = self.0.to_vec();
        match blocks.last_mut() {
            Some(Node::Group(Group::Paragraph, inline)) => {
                inline.extend([Node::text(" ")].into_iter().chain(tail))
            }
            _ => blocks.push(Node::Group(Group::Paragraph, tail)),
        }
        Rich::new(blocks)
    }

    /// Visits every node in reading order.
    pub fn visit<'a>(&'a self, visitor: &mut impl FnMut(&'a Node)) {
        visit(self.blocks(), visitor);
    }

    /// A copy in which `editor` has seen every node, in reading order.
    pub fn edited(&self, editor: &mut impl FnMut(&mut Node)) -> Rich {
        fn edit(nodes: &mut [Node], editor: &mut impl FnMut(&mut Node)) {
            for node in nodes {
                editor(node);
                if let Node::Group(_, children) = node {
                    edit(children, editor);
                }
            }
        }
        let mut blocks = self.0.to_vec();
        edit(&mut blocks, editor);
        Rich::new(blocks)
    }

    pub fn to_plain(&self) -> String {
        plain_text(self.blocks())
    }
}

pub fn visit<'a>(nodes: &'a [Node], visitor: &mut impl FnMut(&'a Node)) {
    for node in nodes {
        visitor(node);
        if let Node::Group(_, children) = node {
            visit(children, visitor);
        }
    }
}

/// The words alone, on one line.
pub fn plain_text(nodes: &[Node]) -> String {
    untrimmed_text(nodes).trim().into()
}

pub fn untrimmed_text(nodes: &[Node]) -> String {
    fn gather(nodes: &[Node], plain: &mut String) {
        for node in nodes {
            if node.is_block() && !plain.is_empty() && !plain.ends_with(' ') {
                plain.push(' ');
            }
            match node {
                Node::Text(text) | Node::Code(text) | Node::CodeBlock(text) => plain.push_str(text),
                Node::Entry { label, .. } | Node::Embed { label, .. } => plain.push_str(label),
                Node::Image { alt, .. } => plain.push_str(alt),
                Node::Trait(name) => plain.extend(["[", name, "]"]),
                Node::LevelTag(tag) => plain.push_str(&tag.to_string()),
                Node::LineBreak => plain.push(' '),
                Node::Checkbox(is_ticked) => plain.push_str(checkbox(*is_ticked)),
                Node::Rule | Node::Break(_) | Node::HeadingId(_) => {}
                Node::Group(Group::Footnote(_), note) => gather(&plainly::in_brackets(note), plain),
                Node::Group(Group::List(_) | Group::Table(_), _) => {
                    gather(&on_one_line(std::slice::from_ref(node)), plain)
                }
                Node::Group(_, children) => gather(children, plain),
            }
        }
    }

    let mut plain = String::new();
    gather(nodes, &mut plain);
    plain.replace('\n', " ")
}

/// Text without blocks, for a place that cannot hold them. Breaks part its [`lines`].
pub fn on_one_line(nodes: &[Node]) -> Cow<'_, [Node]> {
    match nodes {
        [Node::Group(Group::Paragraph, inline)] => inline.into(),
        _ if nodes.iter().any(Node::is_block) => lines(nodes).join(&Node::LineBreak).into(),
        inline => inline.into(),
    }
}

/// A line for each paragraph, row and line of code. Items keep their numbers and bullets, as text.
pub fn lines(blocks: &[Node]) -> Vec<Vec<Node>> {
    let mut all = Vec::new();
    for block in blocks {
        match block {
            Node::Rule => {}
            Node::CodeBlock(code) => {
                let filled = code.lines().filter(|line| !line.trim().is_empty());
                all.extend(filled.map(|line| vec![Node::Code(line.into())]));
            }
            Node::Group(Group::List(start), items) => {
                for (item, place) in items.iter().zip(0..) {
                    let marker = match start {
                        Some(start) => format!("{}. ", start + place),
                        None => "• ".into(),
                    };
                    let mut own = lines(item.children()).into_iter();
                    all.push([vec![Node::Text(marker)], own.next().unwrap_or_default()].concat());
                    all.extend(own);
                }
            }
            Node::Group(Group::Row, cells) => {
                let cell = |cell: &Node| on_one_line(cell.children()).into_owned();
                let cells: Vec<Vec<Node>> = cells.iter().map(cell).collect();
                all.push(cells.join(&Node::text(" · ")));
            }
            Node::Group(Group::Quote | Group::Table(_), inner) => all.extend(lines(inner)),
            Node::Group(Group::Paragraph | Group::Heading(_), inline) => all.push(inline.clone()),
            other => match plainly::block(other) {
                Some(plain) => all.extend(lines(&plain)),
                None => all.push(vec![other.clone()]),
            },
        }
    }
    all
}

/// Whether a list is set without space between its items. Markdown can only say so of a whole list,
/// and only if no item needs a blank line within it.
pub fn is_tight(items: &[Node]) -> bool {
    items.iter().all(|item| match item.children() {
        [] | [_] => true,
        [
            Node::Group(Group::Paragraph, _),
            Node::Group(Group::List(None | Some(1)), inner),
        ] => inner
            .first()
            .is_some_and(|first| !plain_text(first.children()).is_empty()),
        _ => false,
    })
}

impl schemars::JsonSchema for Rich {
    fn schema_name() -> Cow<'static, str> {
        "Prose".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({
            "description": "CommonMark with tables and no HTML. \
                            A link to an entry is [label](eem:FULL-ID).",
            "type": "string"
        })
    }
}
