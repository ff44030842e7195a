//! Homebrewery's Markdown, which gives meanings to brackets, braces, colons and more, even after a
//! backslash.

use crate::game::prose::markdown::{self, Dialect};
use crate::game::prose::rich::{Group, Node, Rich};
use crate::publish::export::nodes::is_web_link;

pub struct Homebrewery;

const MARKS: &str = "&<>[]{}|^$:*_\\`~";

fn entity(c: char) -> String {
    format!("&#{};", u32::from(c))
}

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

impl Dialect for Homebrewery {
    fn escaped(&self, c: char, rest: &str) -> Option<String> {
        match c {
            '\n' => Some(" ".into()),
            // These are harmless before a space, and the text stays easier to edit.
            ':' | '&' if rest.starts_with(' ') => None,
            // `-:` aligns a paragraph.
            '-' if rest.starts_with(':') => Some(entity(c)),
            _ => MARKS.contains(c).then(|| entity(c)),
        }
    }

    fn special(&self, out: &mut String, node: &Node, one_line: bool) -> bool {
        let line = |inline: Vec<Node>| markdown::write_cell(&Rich::paragraph(inline), self);
        out.push_str(&match node {
            Node::Trait(name) => line(vec![Node::text(format!("[{name}]"))]),
            Node::CodeBlock(code) if !one_line => {
                format!("<pre><code>{}</code></pre>", encoded(code.trim_end()))
            }
            Node::Code(code) | Node::CodeBlock(code) => format!("<code>{}</code>", encoded(code)),
            // A Markdown link would also define a variable.
            Node::Group(Group::Link(url), label) if is_web_link(url) => {
                format!("<a href=\"{}\">{}</a>", encoded(url), line(label.clone()))
            }
            Node::Group(Group::Link(_), label) => line(label.clone()),
            _ => return false,
        });
        true
    }
}
