//! Obsidian's Markdown: wiki links, the marks that it adds to CommonMark, and what its plugins do
//! to text before Obsidian gets to see it.

use crate::game::prose::markdown::{Dialect, Setting, Written, callout, entity};
use crate::game::prose::rich::{Group, Node};
use crate::publish::export::names::Images;
use crate::publish::export::pages::Pages;

/// Marks the table in a note, for Dice Roller to find.
pub const BLOCK_ID: &str = "^table";

/// Cannot be seen, and parts two signs that a plugin would act on.
pub const JOINER: char = '\u{2060}';

/// What reads the text first.
#[derive(Clone, Copy, PartialEq)]
pub enum FirstReader {
    Obsidian,
    Statblocks,
    DiceRoller,
}

impl FirstReader {
    /// The signs that a backslash does not hide from it.
    fn marks(self) -> &'static [char] {
        match self {
            FirstReader::Obsidian => &[],
            // It strips the backslash from `\#`, and swaps all that looks like a link for a tag.
            FirstReader::Statblocks => &['#', '[', ']', '<'],
            // It rolls what stands between backticks, and puts the result in with JavaScript's
            // `replace`, to which `$'` and the like are patterns.
            FirstReader::DiceRoller => &['$', '`'],
        }
    }
}

pub struct Obsidian<'a> {
    pub pages: &'a Pages<'a>,
    pub notes: &'a [String],
    pub images: &'a Images<'a>,
    pub reader: FirstReader,
}

impl Dialect for Obsidian<'_> {
    fn escaped(&self, written: &str, c: char, rest: &str) -> Option<String> {
        match c {
            _ if self.reader.marks().contains(&c) => Some(entity(c)),
            // Dice Roller takes the backtick that ends code for one that starts a roll.
            ':' if written.ends_with("`dice") => Some(entity(c)),
            // Obsidian breaks a line wherever its source does.
            '\n' => Some(" ".into()),
            // Tags, formulas, block ids and highlights.
            '#' | '$' | '^' => Some(format!("\\{c}")),
            '=' | '%' if rest.starts_with(c) => Some(entity(c)),
            // A wiki link may follow, as in a trait's name.
            '[' if rest.is_empty() => Some(entity(c)),
            _ => None,
        }
    }

    fn inline(&self, node: &Node, setting: Setting) -> Option<Vec<Written>> {
        let pipe = if setting == Setting::Cell { "\\|" } else { "|" };
        let markup = match node {
            Node::Code(code) => self.code_element(code)?,
            Node::Embed { target, .. } => format!("![[{}]]", self.note_of(target)?),
            Node::Image { path, alt } => match self.images.name(path)? {
                file if fits_in_link(alt) => format!("![[{file}{pipe}{alt}]]"),
                file => format!("![[{file}]]"),
            },
            Node::Entry { target, label } => {
                if let Some(button) = self.button(target) {
                    return Some(vec![Written::Markup(button)]);
                }
                let note =
                    self.note_of(target)?.to_owned() + &self.heading_of(target).unwrap_or_default();
                let label = label.replace('\n', " ");
                if label == note {
                    format!("[[{note}]]")
                } else if fits_in_link(&label) {
                    format!("[[{note}{pipe}{label}]]")
                } else {
                    let link = Written::Markup(format!("[[{note}{pipe}→]]"));
                    return Some(vec![Written::Node(Node::text(label + " ")), link]);
                }
            }
            // Within its line, a note needs no number, which another text of the entry may have.
            Node::Group(Group::Footnote(_), note) if self.reader == FirstReader::Obsidian => {
                let mut pieces = vec![Written::Markup("^[".into())];
                pieces.extend(note.iter().cloned().map(Written::Node));
                pieces.push(Written::Markup("]".into()));
                return Some(pieces);
            }
            _ => return None,
        };
        Some(vec![Written::Markup(markup)])
    }

    fn block(&self, node: &Node) -> Option<String> {
        match node {
            Node::Group(Group::Callout(sort), children) if self.reader == FirstReader::Obsidian => {
                Some(callout(*sort, children, self))
            }
            _ => None,
        }
    }

    fn has_footnotes(&self) -> bool {
        true
    }

    fn code_block(&self, code: &str) -> Option<String> {
        Some(format!(
            "<pre>{}</pre>",
            self.code_element(code.trim_end())?
        ))
    }
}

impl Obsidian<'_> {
    /// Keeps the plugins from acting on an author's code and addresses.
    pub fn disarm(&self, node: &mut Node) {
        match node {
            Node::Code(code) | Node::CodeBlock(code) => {
                *code = code.split_inclusive('\n').map(disarmed_code).collect();
            }
            // A link that Obsidian shows cannot hold another.
            Node::Group(Group::Link(address), label) => {
                if self.reader == FirstReader::DiceRoller {
                    address.url = address.url.replace('$', "%24");
                }
                unlink(label);
            }
            _ => {}
        }
    }

    fn note_of(&self, target: &str) -> Option<&str> {
        Some(&self.notes[self.pages.find(target)?])
    }

    /// What leads on from a note to the heading of an area or a hex, if a link can hold that.
    fn heading_of(&self, target: &str) -> Option<String> {
        let title = self.pages.part_title(target)?;
        (fits_in_link(title) && !title.contains(['#', '^', ':'])).then(|| format!("#{title}"))
    }

    /// A link to a note's table is written as the button that rolls it.
    fn button(&self, target: &str) -> Option<String> {
        let (table, block) = target.rsplit_once('#')?;
        let note = self
            .note_of(table)
            .filter(|_| block.starts_with(BLOCK_ID))?;
        Some(format!("`dice: [[{note}#{block}]]`"))
    }

    /// Markdown's code takes no escapes, so code that a plugin would change is written as HTML.
    fn code_element(&self, code: &str) -> Option<String> {
        // Dice Roller shows a cell outside its table, where the backslash of `\|` would be seen.
        let has_pipe = self.reader == FirstReader::DiceRoller && code.contains('|');
        if !has_pipe && !code.contains(self.reader.marks()) {
            return None;
        }
        let encoded = |c: char| match c {
            _ if c.is_ascii_punctuation() || c == '\n' => entity(c),
            _ => c.into(),
        };
        Some(format!(
            "<code>{}</code>",
            code.chars().map(encoded).collect::<String>()
        ))
    }
}

/// A wiki link's label takes no escapes.
fn fits_in_link(label: &str) -> bool {
    !label.is_empty() && !label.contains(['[', ']', '|', '\\', '<', '*', '`', '$', '%', '='])
}

/// Plugins run code that starts with `dice`, `=` or `$=`.
fn disarmed_code(line: &str) -> String {
    let starts = ["dice", "=", "$="];
    if starts
        .iter()
        .any(|start| line.trim_start().starts_with(start))
    {
        format!("{JOINER}{line}")
    } else {
        line.into()
    }
}

fn unlink(label: &mut [Node]) {
    for node in label {
        match node {
            Node::Entry { label, .. } => *node = Node::text(&*label),
            Node::Trait(name) => *node = Node::text(format!("[{name}]")),
            Node::Group(_, inner) => unlink(inner),
            _ => {}
        }
    }
}
