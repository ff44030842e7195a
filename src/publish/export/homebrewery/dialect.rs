//! Homebrewery's Markdown, which gives meanings to brackets, braces, colons and more, even after a
//! backslash.

use crate::game::prose::markdown::{Dialect, Setting, Written, entity};
use crate::game::prose::rich::{Group, Node};

pub struct Homebrewery;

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

    fn inline(&self, node: &Node, _: Setting) -> Option<Vec<Written>> {
        Some(match node {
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

    fn code_block(&self, code: &str) -> Option<String> {
        Some(format!(
            "<pre><code>{}</code></pre>",
            encoded(code.trim_end())
        ))
    }
}
