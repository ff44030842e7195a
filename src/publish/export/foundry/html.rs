//! Prose as Foundry's HTML, in which `@UUID[…]{…}` is a link and `[[…]]` is a roll.

use super::module::{Module, part_page_id};
use crate::game::prose::rich::{Group, Node, Rich};
use crate::game::value::id::without_part;
use crate::publish::export::losses::Losses;
use crate::publish::render::html::{self, Leaves, escape};

impl Module<'_> {
    pub fn html(&self, text: &[Node], losses: &mut Losses) -> String {
        let text = Rich::new(self.pages.linked(text, losses)).edited(&mut uncode_brackets);
        html::write(text.blocks(), self)
    }

    pub fn link(&self, out: &mut String, uuid: &str, label: &str) {
        let link = format!("@UUID[{uuid}]");
        if label.contains(['{', '}', '[', ']']) {
            self.text(out, label, false);
            out.extend([" ", &link, "{→}"]);
        } else {
            out.extend([&link, "{", &escape(&label.replace('\n', " ")), "}"]);
        }
    }
}

/// Foundry finds its marks in code too, and only in text can they be parted.
fn uncode_brackets(node: &mut Node) {
    match node {
        Node::Code(code) if code.contains('[') => *node = Node::text(&*code),
        Node::CodeBlock(code) if code.contains('[') => {
            let lines = code
                .lines()
                .flat_map(|line| [Node::LineBreak, Node::text(line)]);
            *node = Node::Group(Group::Paragraph, lines.skip(1).collect());
        }
        _ => {}
    }
}

impl Leaves for Module<'_> {
    /// Foundry reads each run of text after decoding it, so an entity would not hide a mark, but
    /// an element does.
    fn text(&self, out: &mut String, text: &str, _: bool) {
        for c in escape(text).chars() {
            let follows_word = !out.is_empty() && !out.ends_with([' ', '>']);
            if (c == '[' && follows_word) || (c == '{' && out.ends_with(']')) {
                out.push_str("<span></span>");
            }
            out.push(if c == '\n' { ' ' } else { c });
        }
    }

    fn entry(&self, out: &mut String, target: &str, label: &str) {
        let Some(page) = self.pages.find(target).map(|place| &self.pages.all[place]) else {
            return self.text(out, label, false);
        };
        let mut uuid = self.journal_uuid(&page.key);
        if self.view.book.part(target).is_some() && without_part(target) == page.key {
            uuid += &format!(".JournalEntryPage.{}", part_page_id(target));
        }
        self.link(out, &uuid, label);
    }

    fn r#trait(&self, out: &mut String, name: &str) {
        self.text(out, &format!("[{name}]"), false);
    }

    fn image(&self, out: &mut String, path: &str, alt: &str) {
        let Some(name) = self.images.name(path) else {
            return self.text(out, alt, false);
        };
        let url = self.url(&format!("images/{name}"));
        out.extend(["<img src=\"", &url, "\" alt=\"", &escape(alt), "\">"]);
    }
}
