//! One self-contained page.

use std::fmt::Write;

use base64::Engine;
use minijinja::{Value, context};

use super::templates;
use super::variables::{self, Markup};
use crate::base::diagnostic::Diagnostic;
use crate::game::prose::rich::{Align, Group, Node, Rich};
use crate::publish::view::book::BookView;
use crate::publish::view::links::LinkTarget;

pub fn page(view: &BookView<'_>) -> Result<String, Box<Diagnostic>> {
    let text = |name| {
        templates::text(name, &view.book.assets.theme)
            .unwrap_or_default()
            .replace("\r\n", "\n")
    };
    let has_extra = view.book.assets.theme.templates.contains_key("extra.css");
    let style = text("style.css")
        + &if has_extra {
            text("extra.css")
        } else {
            String::new()
        };
    let extra = context! { style => Value::from_safe_string(style), script => Value::from_safe_string(text("search.js")) };
    variables::page(view, &Page(view), extra)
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
    fn image(&self, out: &mut String, path: &str, alt: &str);
}

pub fn write(nodes: &[Node], leaves: &dyn Leaves) -> String {
    let mut out = String::with_capacity(64);
    write_nodes(&mut out, nodes, leaves, true);
    out
}

fn write_nodes(out: &mut String, nodes: &[Node], leaves: &dyn Leaves, may_link: bool) {
    for node in nodes {
        match node {
            Node::Text(text) => leaves.text(out, text, may_link),
            Node::Code(code) => out.extend(["<code>", &escape(code), "</code>"]),
            Node::CodeBlock(code) => out.extend(["<pre><code>", &escape(code), "</code></pre>"]),
            Node::LineBreak => out.push_str("<br>"),
            Node::Rule => out.push_str("<hr>"),
            Node::LevelTag(tag) => {
                out.extend(["<span class=\"tag\">", &tag.to_string(), "</span>"])
            }
            Node::Trait(name) if may_link => leaves.r#trait(out, name),
            Node::Trait(name) => leaves.text(out, &format!("[{name}]"), false),
            Node::Entry { target, label } | Node::Embed { target, label } if may_link => {
                leaves.entry(out, target, label)
            }
            Node::Entry { label, .. } | Node::Embed { label, .. } => leaves.text(out, label, false),
            Node::Image { path, alt } => leaves.image(out, path, alt),
            Node::Group(Group::Table(columns), rows) => write_table(out, columns, rows, leaves),
            Node::Group(group, children) => {
                let (tag, attributes) = element(group);
                out.extend(["<", &tag, &attributes, ">"]);
                let children = match (group, children.as_slice()) {
                    (Group::Item, [Node::Group(Group::Paragraph, inline)]) => inline,
                    _ => children,
                };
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
        Group::Link(url) => return ("a".into(), format!(" href=\"{}\"", escape(url))),
        Group::List(Some(start)) if *start != 1 => {
            return ("ol".into(), format!(" start=\"{start}\""));
        }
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

fn write_table(out: &mut String, columns: &[Align], rows: &[Node], leaves: &dyn Leaves) {
    out.push_str("<div class=\"scroll\"><table>");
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

struct Page<'a>(&'a BookView<'a>);

fn link(out: &mut String, class: &str, target: Option<&LinkTarget>, label: &str) {
    let Some(LinkTarget { anchor, tip }) = target else {
        return push_escaped(out, label);
    };
    out.extend(["<a class=\"", class, "\" href=\"#"]);
    push_escaped(out, anchor);
    if !tip.is_empty() {
        out.push_str("\" title=\"");
        push_escaped(out, tip);
    }
    out.push_str("\">");
    push_escaped(out, label);
    out.push_str("</a>");
}

impl Leaves for Page<'_> {
    fn text(&self, out: &mut String, text: &str, may_link: bool) {
        let mut written = 0;
        for (range, target) in self.0.links.conditions(text).filter(|_| may_link) {
            push_escaped(out, &text[written..range.start]);
            written = range.end;
            link(out, "condition", Some(target), &text[range]);
        }
        push_escaped(out, &text[written..]);
    }

    fn entry(&self, out: &mut String, id: &str, label: &str) {
        link(out, "ref", self.0.links.entry(id), label);
    }

    fn r#trait(&self, out: &mut String, name: &str) {
        link(
            out,
            "trait",
            self.0.links.r#trait(name),
            &format!("[{name}]"),
        );
    }

    fn image(&self, out: &mut String, path: &str, alt: &str) {
        out.extend([
            "<img src=\"",
            &self.image_url(path),
            "\" alt=\"",
            &escape(alt),
            "\">",
        ]);
    }
}

impl Markup for Page<'_> {
    const EXTENSION: &'static str = ".html";

    fn escape(text: &str) -> String {
        escape(text)
    }

    fn blocks(&self, text: &Rich) -> String {
        write(text.blocks(), self)
    }

    fn line(&self, text: &Rich) -> String {
        write(text.as_inline().unwrap_or(text.blocks()), self)
    }

    fn image_url(&self, path: &str) -> String {
        let encode = |image: &crate::game::model::theme::Image| {
            format!(
                "data:{};base64,{}",
                image.media_type,
                base64::engine::general_purpose::STANDARD.encode(&image.bytes)
            )
        };
        self.0
            .book
            .assets
            .images
            .get(path)
            .map(encode)
            .unwrap_or_default()
    }
}
