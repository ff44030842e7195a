//! Homebrewery's Markdown, which gives meanings to brackets, braces, colons and more, even after a
//! backslash.

use super::lines::is_range;
use super::measure::is_note;
use crate::game::prose::markdown::{self, Dialect, Setting, Written, entity};
use crate::game::prose::rich::{Align, Group, Node, Rich, checkbox, titled};

struct Homebrewery;

const MARKS: &str = "&<>[]{}|^$:*_\\`~";

/// For text inside an HTML element or attribute, on one line.
fn encoded(text: &str) -> String {
    let encode = |c: char| {
        if MARKS.contains(c) || "\n\"'-.".contains(c) {
            entity(c)
        } else {
            c.into()
        }
    };
    text.chars().map(encode).collect()
}

pub fn written(blocks: &[Node]) -> String {
    markdown::write(&Rich::new(blocks.into()), &Homebrewery)
}

pub fn framed(classes: &str, text: &str) -> String {
    format!("{{{{{classes}\n{text}\n}}}}")
}

/// A header is centred unless its column says otherwise.
fn table(aligns: &[Align], rows: &[Node]) -> String {
    let cell = |cell: &Node| markdown::write_cell(&Rich::new(cell.children().into()), &Homebrewery);
    let row = |row: &Node| row.children().iter().map(cell).collect();
    let text = markdown::table(aligns, rows.iter().map(row));
    let mut lines: Vec<String> = text.lines().map(String::from).collect();
    if let Some(rule) = lines.get_mut(1) {
        *rule = rule.replace("---", ":--");
    }
    lines.join("\n")
}

impl Dialect for Homebrewery {
    fn escaped(&self, _: &str, c: char, rest: &str) -> Option<String> {
        match c {
            '\n' => Some(" ".into()),
            // These are harmless before a space, and the text stays easier to edit.
            ':' | '&' if rest.starts_with(' ') => None,
            // `-:` aligns a paragraph.
            '-' if rest.starts_with(':') => Some(entity(c)),
            _ => MARKS.contains(c).then(|| entity(c)),
        }
    }

    fn inline(&self, node: &Node, setting: Setting) -> Option<Vec<Written>> {
        Some(match node {
            Node::Text(text) if setting == Setting::Cell && is_range(text) => {
                vec![Written::Markup(format!("<nobr>{text}</nobr>"))]
            }
            Node::Checkbox(is_ticked) => vec![Written::Node(Node::text(checkbox(*is_ticked)))],
            Node::Trait(name) => vec![Written::Node(Node::text(format!("[{name}]")))],
            Node::Code(code) => vec![Written::Markup(format!("<code>{}</code>", encoded(code)))],
            Node::Group(Group::Link(address), label) => {
                let mut pieces: Vec<Written> = label.iter().cloned().map(Written::Node).collect();
                // A Markdown link would also define a variable.
                if address.scheme().is_some() {
                    let start = format!("<a href=\"{}\">", encoded(&address.url));
                    pieces.insert(0, Written::Markup(start));
                    pieces.push(Written::Markup("</a>".into()));
                }
                pieces
            }
            _ => return None,
        })
    }

    fn block(&self, node: &Node) -> Option<String> {
        match node {
            Node::Group(Group::Table(aligns), rows) => Some(table(aligns, rows)),
            Node::Group(Group::Quote | Group::Callout(_), children) => {
                let (title, blocks) = titled(children);
                let title = title.map(|words| Node::Group(Group::Heading(5), words.into()));
                let blocks: Vec<Node> = title.into_iter().chain(blocks.iter().cloned()).collect();
                let class = if is_note(node) { "note" } else { "descriptive" };
                Some(framed(class, &written(&blocks)))
            }
            _ => None,
        }
    }

    fn code_block(&self, code: &str) -> Option<String> {
        Some(format!(
            "<pre><code>{}</code></pre>",
            encoded(code.trim_end())
        ))
    }
}
