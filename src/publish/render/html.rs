//! One self-contained page.

use std::fmt::Write;
use std::sync::atomic::{AtomicUsize, Ordering};

use minijinja::{Value, context};

use super::drawing;
use super::jinja::{self, JinjaFormat};
use super::pictures::Pictures;
use super::screen::rolls::{Group as Tagged, Rollable};
use super::screen::{self, dice};
use super::variables::{Markup, safe};
use crate::base::diagnostic::Diagnostic;
use crate::base::diagnostic::reading::INPUT_LIMIT;
use crate::base::limits;
use crate::base::source::Span;
use crate::game::model::table::Rolls;
use crate::game::prose::plainly::{footnotes, notes_in_brackets};
use crate::game::prose::rich::{Align, Figure, Group, Node, Rich, checkbox, is_tight};
use crate::game::value::dice::Dice;
use crate::game::value::level_tag::{LevelTag, Whom};
use crate::publish::view::book::BookView;
use crate::publish::view::links::LinkTarget;

pub fn page(view: &BookView<'_>) -> Result<String, Box<Diagnostic>> {
    let (style, script) = (screen::style(view), screen::script(view));
    let extra = context! { style => safe(style), script => safe(script) };

    let page = Page {
        view,
        pictures: Pictures::new(&view.images),
        tip_bytes: AtomicUsize::new(0),
    };
    let rendered = jinja::page(view, &page, extra);
    if page.has_too_many_tips() {
        return Err(too_many_tips());
    }
    page.pictures.fill_in(rendered?)
}

pub fn escape(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    push_escaped(&mut out, text);
    out
}

fn push_escaped(out: &mut String, text: &str) {
    let mut written = 0;
    for (at, byte) in text.bytes().enumerate() {
        let entity = match byte {
            b'&' => "&amp;",
            b'<' => "&lt;",
            b'>' => "&gt;",
            b'"' => "&quot;",
            _ => continue,
        };
        out.extend([&text[written..at], entity]);
        written = at + 1;
    }
    out.push_str(&text[written..]);
}

/// The parts of formatted text that each HTML output writes in its own way.
pub trait Leaves {
    /// `may_link` is false inside a link.
    fn text(&self, out: &mut String, text: &str, may_link: bool);
    fn entry(&self, out: &mut String, id: &str, label: &str);
    fn r#trait(&self, out: &mut String, name: &str);
    /// `before` holds the nodes that come before it in its line.
    fn tag_attributes(&self, _tag: &LevelTag, _before: &[Node]) -> String {
        String::new()
    }
    fn table_attributes(&self, _rows: &[Node]) -> String {
        String::new()
    }
    fn image(&self, out: &mut String, path: &str, alt: &str);
}

pub fn write(nodes: &[Node], leaves: &dyn Leaves) -> String {
    let mut out = String::with_capacity(64);
    let notes = footnotes(nodes);
    if notes.is_empty() {
        write_nodes(&mut out, nodes, leaves, true);
    } else if nodes.iter().any(Node::is_block) {
        write_nodes(&mut out, nodes, leaves, true);
        out.push_str("<div class=\"footnotes\">");
        for (number, note) in notes {
            let _ = write!(out, "<p><sup>{number}</sup> ");
            write_nodes(&mut out, note, leaves, true);
            out.push_str("</p>");
        }
        out.push_str("</div>");
    } else {
        write_nodes(&mut out, &notes_in_brackets(nodes), leaves, true);
    }
    out
}

fn write_nodes(out: &mut String, nodes: &[Node], leaves: &dyn Leaves, may_link: bool) {
    for (at, node) in nodes.iter().enumerate() {
        match node {
            Node::Text(text) => leaves.text(out, text, may_link),
            Node::Code(code) => out.extend(["<code>", &escape(code), "</code>"]),
            Node::CodeBlock(code) => out.extend(["<pre><code>", &escape(code), "</code></pre>"]),
            Node::LineBreak => out.push_str("<br>"),
            Node::Rule => out.push_str("<hr>"),
            Node::Break(sort) => out.extend(["<div class=\"", sort.word(), "-break\"></div>"]),
            Node::Checkbox(is_ticked) => {
                out.extend(["<span class=\"checkbox\">", checkbox(*is_ticked), "</span>"])
            }
            Node::HeadingId(_) => {}
            Node::Group(Group::Footnote(number), _) => {
                let _ = write!(out, "<sup class=\"note-mark\">{number}</sup>");
            }
            Node::Group(Group::Figure(figure), parts) => write_figure(out, figure, parts, leaves),
            Node::LevelTag(tag) => {
                out.push_str("<span class=\"tag\"");
                if may_link {
                    out.push_str(&leaves.tag_attributes(tag, &nodes[..at]));
                }
                out.extend([">", &tag.to_string(), "</span>"]);
            }
            Node::Trait(name) if may_link => leaves.r#trait(out, name),
            Node::Trait(name) => leaves.text(out, &format!("[{name}]"), false),
            Node::Entry { target, label } | Node::Embed { target, label, .. } if may_link => {
                leaves.entry(out, target, label)
            }
            Node::Entry { label, .. } | Node::Embed { label, .. } => leaves.text(out, label, false),
            Node::Image { path, alt } => leaves.image(out, path, alt),
            Node::Group(Group::Table(columns), rows) => write_table(out, columns, rows, leaves),
            Node::Group(list @ Group::List(_), items) => write_list(out, list, items, leaves),
            Node::Group(group, children) => {
                let (tag, attributes) = element(group);
                out.extend(["<", &tag, &attributes, ">"]);
                write_nodes(
                    out,
                    children,
                    leaves,
                    may_link && !matches!(group, Group::Link(_)),
                );
                out.extend(["</", &tag, ">"]);
            }
        }
    }
}

fn element(group: &Group) -> (std::borrow::Cow<'static, str>, String) {
    let tag = match group {
        Group::Heading(level) => return (format!("h{level}").into(), String::new()),
        Group::Link(to) => return ("a".into(), format!(" href=\"{}\"", escape(&to.url))),
        Group::List(Some(start)) if *start != 1 => {
            return ("ol".into(), format!(" start=\"{start}\""));
        }
        Group::Callout(sort) => {
            return ("div".into(), format!(" class=\"callout {}\"", sort.word()));
        }
        Group::Title => return ("p".into(), " class=\"title\"".into()),
        Group::Figure(_) => "figure",
        Group::Footnote(_) => "sup",
        Group::List(Some(_)) => "ol",
        Group::List(None) => "ul",
        Group::Item => "li",
        Group::Quote => "blockquote",
        Group::Emphasis => "em",
        Group::Strong => "strong",
        Group::Paragraph | Group::Table(_) | Group::Row | Group::Cell => "p",
    };
    (tag.into(), String::new())
}

fn write_figure(out: &mut String, figure: &Figure, parts: &[Node], leaves: &dyn Leaves) {
    out.extend(["<figure class=\"", figure.placement.word(), "\""]);
    if let Some(width) = figure.width {
        let _ = write!(out, " style=\"--width:{width}%\"");
    }
    out.push('>');
    for part in parts {
        if let Node::Group(Group::Title, caption) = part {
            out.push_str("<figcaption>");
            write_nodes(out, caption, leaves, true);
            out.push_str("</figcaption>");
        } else {
            write_nodes(out, std::slice::from_ref(part), leaves, true);
        }
    }
    out.push_str("</figure>");
}

fn write_list(out: &mut String, list: &Group, items: &[Node], leaves: &dyn Leaves) {
    let (tag, attributes) = element(list);
    let is_tight = is_tight(items);
    out.extend(["<", &tag, &attributes, ">"]);
    for item in items {
        out.push_str("<li>");
        match item.children() {
            [Node::Group(Group::Paragraph, inline), rest @ ..] if is_tight => {
                write_nodes(out, inline, leaves, true);
                write_nodes(out, rest, leaves, true);
            }
            blocks => write_nodes(out, blocks, leaves, true),
        }
        out.push_str("</li>");
    }
    out.extend(["</", &tag, ">"]);
}

fn write_table(out: &mut String, columns: &[Align], rows: &[Node], leaves: &dyn Leaves) {
    let attributes = leaves.table_attributes(rows);
    out.extend(["<div class=\"scroll\"><table", &attributes, ">"]);
    for (at, row) in rows.iter().enumerate() {
        let (open, cell, close) = if at == 0 {
            ("<thead><tr>", "th", "</tr></thead>")
        } else {
            ("<tr>", "td", "</tr>")
        };
        out.push_str(open);
        for (content, align) in row.children().iter().zip(columns) {
            let _ = write!(out, "<{cell} style=\"text-align:{}\">", align.word());
            write_nodes(out, content.children(), leaves, true);
            out.extend(["</", cell, ">"]);
        }
        out.push_str(close);
    }
    out.push_str("</table></div>");
}

struct Page<'a> {
    view: &'a BookView<'a>,
    pictures: Pictures<'a>,
    /// The length of all the tips so far. A link of a few letters brings a tip of hundreds.
    tip_bytes: AtomicUsize,
}

impl Page<'_> {
    fn link(&self, out: &mut String, class: &str, target: Option<&LinkTarget>, label: &str) {
        let Some(LinkTarget { anchor, tip }) = target else {
            return push_escaped(out, label);
        };
        out.extend(["<a class=\"", class, "\" href=\"#"]);
        push_escaped(out, anchor);
        if !tip.is_empty() && !self.has_too_many_tips() {
            let start = out.len();
            out.push_str("\" title=\"");
            push_escaped(out, tip);
            self.tip_bytes
                .fetch_add(out.len() - start, Ordering::Relaxed);
        }
        out.push_str("\">");
        push_escaped(out, label);
        out.push_str("</a>");
    }

    /// Whom a tag from a data pack is about.
    fn linked_before(&self, tag: &LevelTag, before: &[Node]) -> Whom {
        let is_blank = |node: &&Node| matches!(node, Node::Text(text) if text.trim().is_empty());
        let (target, label) = match before.iter().rfind(|node| !is_blank(node)) {
            Some(Node::Entry { target, label }) => (self.view.book.get(target), label.as_str()),
            _ => (None, ""),
        };
        Whom {
            adversary: target.map(|entry| entry.id().clone()),
            label: label.into(),
            count: tag.count.clone().unwrap_or(Dice::flat(1)),
        }
    }

    fn has_too_many_tips(&self) -> bool {
        self.tip_bytes.load(Ordering::Relaxed) > limits::PAGE_BYTES
    }
}

fn push_with_dice(out: &mut String, text: &str) {
    let mut written = 0;
    for (range, found) in dice::in_text(text) {
        push_escaped(out, &text[written..range.start]);
        written = range.end;
        out.extend([
            "<span",
            &dice::attributes(&found),
            ">",
            &text[range],
            "</span>",
        ]);
    }
    push_escaped(out, &text[written..]);
}

fn too_many_tips() -> Box<Diagnostic> {
    let message = format!(
        "the text that links show on hover would make the HTML larger than {} MB",
        limits::PAGE_BYTES >> 20
    );
    let help = "Link to entries, traits and Conditions less often, or split the pack into several.";
    INPUT_LIMIT.at(Span::start_of(0), message, help).into()
}

impl Leaves for Page<'_> {
    fn text(&self, out: &mut String, text: &str, may_link: bool) {
        if !may_link {
            return push_escaped(out, text);
        }
        let mut written = 0;
        for (range, target) in self.view.links.conditions(text) {
            push_with_dice(out, &text[written..range.start]);
            written = range.end;
            self.link(out, "condition", Some(target), &text[range]);
        }
        push_with_dice(out, &text[written..]);
    }

    fn tag_attributes(&self, tag: &LevelTag, before: &[Node]) -> String {
        let whom = match &tag.whom {
            Some(whom) => whom,
            None => &self.linked_before(tag, before),
        };
        let group = Tagged::new(whom, tag.level, tag.class, self.view.book);
        format!(" data-group='{}'", screen::json(&group))
    }

    fn table_attributes(&self, rows: &[Node]) -> String {
        match Rollable::of_markdown(rows, self.view.book) {
            Some(rolls) => format!(" class=\"rolls\" data-rolls='{}'", screen::json(&rolls)),
            None => String::new(),
        }
    }

    fn entry(&self, out: &mut String, id: &str, label: &str) {
        self.link(out, "ref", self.view.links.entry(id), label);
    }

    fn r#trait(&self, out: &mut String, name: &str) {
        self.link(
            out,
            "trait",
            self.view.links.r#trait(name),
            &format!("[{name}]"),
        );
    }

    fn image(&self, out: &mut String, path: &str, alt: &str) {
        let (mark, alt) = (self.pictures.mark(path), escape(alt));
        match self.view.drawings.get(path) {
            Some(drawing) => drawing::write(out, drawing, &mark, &alt, self.view.book),
            None => out.extend(["<img src=\"", &mark, "\" alt=\"", &alt, "\">"]),
        }
    }
}

impl JinjaFormat for Page<'_> {
    const EXTENSION: &'static str = ".html";

    fn escape(text: &str) -> String {
        escape(text)
    }
}

impl Markup for Page<'_> {
    fn blocks(&self, text: &Rich) -> Value {
        safe(write(text.blocks(), self))
    }

    fn line(&self, text: &Rich) -> Value {
        safe(write(text.unwrapped(), self))
    }

    fn picture(&self, path: &str) -> Value {
        safe(self.pictures.mark(path))
    }

    fn with_dice(&self, text: &str) -> Value {
        let mut out = String::new();
        push_with_dice(&mut out, text);
        safe(out)
    }

    fn rolls(&self, rolls: &Rolls) -> Option<Value> {
        Some(safe(screen::json(&Rollable::new(rolls, self.view.book))))
    }
}
