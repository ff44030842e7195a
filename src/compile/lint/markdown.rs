//! Markdown that is well formed, and does not print what its author meant.

use std::collections::HashSet;
use std::path::Path;

use super::Linter;
use crate::base::diagnostic::{DefaultLevel, Diagnostic, Examples, Rule};
use crate::base::files::has_extension;
use crate::base::source::At;
use crate::base::words::quoted;
use crate::game::model::headings::{Destination, Headings};
use crate::game::model::pack::Chapter;
use crate::game::prose::rich::{Address, Node};
use crate::game::prose::{MarkKind, Prose};

pub static MARKDOWN_SLIP: Rule = Rule {
    code: "markdown-slip",
    level: DefaultLevel::Warn,
    rule: "Each mark of Markdown is whole, stands where it works, and finds what it names.",
    why: "Markdown has no errors of its own: it drops the surplus cell, prints the `!`, \
          or leads the reader nowhere.",
    examples: Some(Examples {
        bad: "[[condition]]\nname = \"Damp\"\ndescription = \"\"\"\n\
              | Day | Effect |\n| - | - |\n| 1 | Sniffles | Mould |\n\"\"\"",
        good: "[[condition]]\nname = \"Damp\"\ndescription = \"\"\"\n\
              | Day | Effect |\n| - | - |\n| 1 | Sniffles, mould |\n\"\"\"",
    }),
};

pub fn check_cells(prose: &Prose, linter: &mut Linter<'_>) {
    for mark in prose
        .marks
        .iter()
        .filter(|mark| matches!(mark.kind, MarkKind::SurplusCells))
    {
        linter.report(MARKDOWN_SLIP.at(
            prose.span(mark.range.clone()),
            "this is not printed, as the table's header has no column for it",
            "Add a column to the header and the line below it. For a bar within a cell, write \\|.",
        ));
    }
}

/// Checks the links to headings and files, in chapters and entries alike.
pub struct LinkChecker<'a> {
    headings: Headings,
    /// Whether the pack has a file or folder at a path from its own.
    is_in_pack: &'a (dyn Fn(&str) -> bool + Sync),
}

impl<'a> LinkChecker<'a> {
    pub fn new(chapters: &[Chapter], is_in_pack: &'a (dyn Fn(&str) -> bool + Sync)) -> Self {
        LinkChecker {
            headings: Headings::new(chapters),
            is_in_pack,
        }
    }

    pub fn check(&self, addresses: &[At<Address>]) -> Vec<Diagnostic> {
        addresses
            .iter()
            .filter_map(|address| self.fault(address))
            .collect()
    }

    fn fault(
        &self,
        At {
            value: address,
            span,
        }: &At<Address>,
    ) -> Option<Diagnostic> {
        let (url, file) = (quoted(&address.url), address.file.as_deref()?);
        let (message, help) = match self.headings.find(address) {
            Destination::Found(_) => return None,
            Destination::MissingHeading(_) => (
                format!("there is no heading at {url}"),
                "After the # come a heading's words, as in #the-mill. \
                 To an entry, link with [[Name]].",
            ),
            Destination::OtherFile if has_extension(Path::new(file), "md") => (
                format!("{url} is not a chapter of this book"),
                "Check the path, or list the file under `chapters`.",
            ),
            Destination::OtherFile if (self.is_in_pack)(file) => return None,
            Destination::OtherFile => (
                format!("there is no file {url} in the pack"),
                "Check the path, which starts at this file's folder. \
                 An address on the web starts with https://.",
            ),
        };
        Some(MARKDOWN_SLIP.at(*span, message, help))
    }
}

/// "Look out![[Troll]]" is an exclamation, so only a `!` that starts a word counts.
pub fn misplaced_embeds(prose: &Prose, addresses: &[At<Address>]) -> Vec<Diagnostic> {
    let to_chapters: HashSet<u32> = addresses.iter().map(|it| it.span.start).collect();
    let mut links = prose
        .marks
        .iter()
        .filter(|mark| matches!(mark.kind, MarkKind::Link { .. }));
    let (mut faults, mut follows_mark) = (Vec::new(), false);
    prose.rich.visit(&mut |node| {
        if matches!(node, Node::Entry { .. } | Node::Embed { .. })
            && let Some(link) = links.next()
            && let MarkKind::Link { target, .. } = &link.kind
        {
            let span = prose.span(link.range.clone());
            let is_chapter = to_chapters.contains(&prose.span(target.clone()).start);
            if is_chapter && (follows_mark || matches!(node, Node::Embed { .. })) {
                let help = "Remove the `!`, or move the text here.";
                let message = "a chapter is printed only once, so this is a link to it";
                faults.push(MARKDOWN_SLIP.at(span, message, help));
            } else if follows_mark {
                let help = "Put it on a line of its own, outside any list, quote or table. \
                            For a link, remove the `!`.";
                faults.push(MARKDOWN_SLIP.at(span, "an entry cannot be printed here", help));
            }
        }
        follows_mark = match node {
            Node::Text(text) => text.rsplit([' ', '\n']).next() == Some("!"),
            _ => false,
        };
    });
    faults
}
