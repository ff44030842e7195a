//! Markdown that is well formed, and does not print what its author meant.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use super::Linter;
use crate::base::diagnostic::{DefaultLevel, Diagnostic, Examples, Rule};
use crate::base::files::has_extension;
use crate::base::words::quoted;
use crate::game::model::pack::Chapter;
use crate::game::prose::rich::{Group, Node, plain_text};
use crate::game::prose::{MarkKind, Prose};
use crate::game::value::id::slug;

pub static MARKDOWN_SLIP: Rule = Rule {
    code: "markdown-slip",
    level: DefaultLevel::Warn,
    rule: "A table's rows fit its header, an embed has a line to itself, and a link to a heading finds one.",
    why: "Markdown has no errors of its own: it drops the surplus cell, prints the `!`, or leads the reader nowhere.",
    examples: Some(Examples {
        bad: "[[condition]]\nname = \"Damp\"\ndescription = \"\"\"\n| Day | Effect |\n| - | - |\n| 1 | Sniffles | Mould |\n\"\"\"",
        good: "[[condition]]\nname = \"Damp\"\ndescription = \"\"\"\n| Day | Effect |\n| - | - |\n| 1 | Sniffles, mould |\n\"\"\"",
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

/// Each chapter is given with the prose that it was built from.
pub fn check_chapters(chapters: &[Chapter], sources: &[(String, Prose)]) -> Vec<Diagnostic> {
    let headings: HashMap<&Path, HashSet<String>> = chapters
        .iter()
        .map(|chapter| (Path::new(&chapter.path), heading_slugs(chapter)))
        .collect();
    let mut faults = Vec::new();
    for (chapter, (_, prose)) in chapters.iter().zip(sources) {
        faults.extend(misplaced_embeds(prose));
        for mark in &prose.marks {
            let MarkKind::Url(url) = &mark.kind else {
                continue;
            };
            let (path, fragment) = chapter.link_target(url);
            let span = prose.span(mark.range.clone());
            match headings.get(path.as_path()) {
                Some(known) if !fragment.is_empty() && !known.contains(&slug(&fragment)) => {
                    let message = format!("there is no heading at {}", quoted(url));
                    let advice = "After the # come a heading's words, as in #the-mill. To an entry, link with [[Name]].";
                    faults.push(MARKDOWN_SLIP.at(span, message, advice));
                }
                None if has_extension(&path, "md") => {
                    let message = format!("{} is not a chapter of this book", quoted(url));
                    faults.push(MARKDOWN_SLIP.at(
                        span,
                        message,
                        "Check the path, or list the file under `chapters`.",
                    ));
                }
                _ => {}
            }
        }
    }
    faults
}

fn heading_slugs(chapter: &Chapter) -> HashSet<String> {
    let headings = chapter
        .text
        .blocks()
        .iter()
        .filter(|block| matches!(block, Node::Group(Group::Heading(_), _)));
    headings
        .map(|heading| slug(&plain_text(heading.children())))
        .chain([slug(&chapter.title)])
        .collect()
}

/// "Look out![[Troll]]" is an exclamation, so only a `!` that starts a word counts.
fn misplaced_embeds(prose: &Prose) -> Vec<Diagnostic> {
    let mut links = prose
        .marks
        .iter()
        .filter(|mark| matches!(mark.kind, MarkKind::Link { .. }));
    let (mut faults, mut follows_mark) = (Vec::new(), false);
    prose.rich.visit(&mut |node| {
        if matches!(node, Node::Entry { .. } | Node::Embed { .. })
            && let Some(link) = links.next().filter(|_| follows_mark)
        {
            let help =
                "Put it on a line of its own, outside any list, quote or table. For a link, remove the `!`.";
            faults.push(MARKDOWN_SLIP.at(
                prose.span(link.range.clone()),
                "an entry cannot be printed here",
                help,
            ));
        }
        follows_mark = matches!(node, Node::Text(text) if text.rsplit([' ', '\n']).next() == Some("!"));
    });
    faults
}
