//! What differs from one Markdown output to the next.

use crate::game::prose::rich::Node;

pub trait Dialect {
    /// Where a link to an entry leads. Without a target, the label is printed alone.
    fn entry(&self, _id: &str) -> Option<String> {
        None
    }

    /// Without a target, the image's description is printed.
    fn image(&self, _path: &str) -> Option<String> {
        None
    }

    /// For a dialect with marks of its own: how to write a sign or line end that stands between
    /// what is written and the rest of its text.
    fn escaped(&self, _written: &str, _c: char, _rest: &str) -> Option<String> {
        None
    }

    /// Lets a dialect write a part of a line in its own way.
    fn inline(&self, _node: &Node, _setting: Setting) -> Option<Vec<Written>> {
        None
    }

    /// Lets a dialect write a block in its own way.
    fn block(&self, _node: &Node) -> Option<String> {
        None
    }

    /// Whether it writes footnotes itself. Otherwise they are paragraphs below the text.
    fn has_footnotes(&self) -> bool {
        false
    }

    /// A line break where there can be no new line.
    fn break_in_line(&self) -> &str {
        "<br>"
    }

    fn code_block(&self, _code: &str) -> Option<String> {
        None
    }
}

pub enum Written {
    /// Goes out as it is. It starts and ends with a sign.
    Markup(String),
    Node(Node),
}

/// Where a line of text stands, which decides what would end it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Setting {
    Paragraph,
    Heading,
    /// Any other single line.
    Line,
    Cell,
}

pub fn entity(c: char) -> String {
    format!("&#{};", u32::from(c))
}
