//! Obsidian's Markdown: wiki links, and the marks that it adds to CommonMark.

use crate::game::prose::markdown::{self, Dialect};
use crate::game::prose::rich::{Node, Rich};
use crate::publish::export::names::Images;
use crate::publish::export::pages::Pages;

/// Marks the table in a note, for Dice Roller to find.
pub const BLOCK_ID: &str = "^table";

pub struct Obsidian<'a> {
    pub pages: &'a Pages<'a>,
    pub notes: &'a [String],
    pub images: &'a Images<'a>,
}

impl Obsidian<'_> {
    fn note_of(&self, target: &str) -> Option<&str> {
        Some(&self.notes[self.pages.find(target)?])
    }

    /// A link to a note's table is written as the button that rolls it.
    fn button(&self, node: &Node) -> Option<String> {
        let Node::Entry { target, label } = node else {
            return None;
        };
        let note = self.note_of(target.strip_suffix(BLOCK_ID)?.strip_suffix('#')?)?;
        Some(format!("`dice: {label}[[{note}#{BLOCK_ID}]]`"))
    }
}

/// A wiki link's label takes no escapes.
fn fits_in_link(label: &str) -> bool {
    !label.is_empty() && !label.contains(['[', ']', '|', '\\', '<', '*', '`', '$', '%', '='])
}

/// Plugins run code that starts with `dice`, `=` or `$=`. An unseen character keeps an author's code text.
pub fn disarm_code(node: &mut Node) {
    if let Node::Code(code) | Node::CodeBlock(code) = node
        && ["dice", "=", "$="]
            .iter()
            .any(|start| code.trim_start().starts_with(start))
    {
        code.insert(0, '\u{2060}');
    }
}

impl Dialect for Obsidian<'_> {
    fn escaped(&self, c: char, rest: &str) -> Option<String> {
        match c {
            // Obsidian breaks a line wherever its source does.
            '\n' => Some(" ".into()),
            // Tags, formulas, block ids and highlights.
            '#' | '$' | '^' => Some(format!("\\{c}")),
            '=' | '%' if rest.starts_with(c) => Some(format!("&#{};", u32::from(c))),
            // A wiki link may follow, as in a trait's name.
            '[' if rest.is_empty() => Some("&#91;".into()),
            _ => None,
        }
    }

    fn special(&self, out: &mut String, node: &Node, one_line: bool) -> bool {
        if let Some(button) = self.button(node) {
            out.push_str(&button);
            return true;
        }
        let (file, label) = match node {
            Node::Entry { target, label } | Node::Embed { target, label } => {
                (self.note_of(target), label)
            }
            Node::Image { path, alt } => (self.images.name(path), alt),
            _ => return false,
        };
        let Some(file) = file else { return false };
        let (label, pipe) = (label.replace('\n', " "), if one_line { "\\|" } else { "|" });
        if out.ends_with('!') {
            out.insert(out.len() - 1, '\\');
        }
        out.push_str(&match node {
            Node::Image { .. } if fits_in_link(&label) => format!("![[{file}{pipe}{label}]]"),
            Node::Image { .. } | Node::Embed { .. } => format!("![[{file}]]"),
            _ if label == file => format!("[[{file}]]"),
            _ if fits_in_link(&label) => format!("[[{file}{pipe}{label}]]"),
            _ => format!(
                "{} [[{file}{pipe}→]]",
                markdown::write_cell(&Rich::plain(label), self)
            ),
        });
        true
    }
}
