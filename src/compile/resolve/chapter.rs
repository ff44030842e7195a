use std::path::Path;

use super::resolver::{Context, Notes, Resolver};
use crate::base::words::capitalized;
use crate::game::model::pack::Chapter;
use crate::game::prose::rich::{Group, Node, Rich, plain_text};
use crate::game::prose::{Prose, one_line};

pub struct SourceChapter {
    /// From the pack's folder.
    pub path: String,
    pub prose: Prose,
    pub gm_only: bool,
}

pub fn build<'a>(source: &'a SourceChapter, context: Context<'a>) -> (Chapter, Notes<'a>) {
    let mut resolver = Resolver::new(context);
    let text = resolver.prose(&source.prose, true);
    (titled(source, &text), resolver.notes)
}

/// The title is the heading that starts the file, or else the file's name.
pub fn titled(source: &SourceChapter, text: &Rich) -> Chapter {
    let mut chapter = Chapter {
        title: title_of_file(&source.path),
        text: text.clone(),
        gm_only: source.gm_only,
        path: source.path.clone(),
        heading: None,
    };
    // A chapter starts a page in any case.
    let is_break = |block: &&Node| matches!(block, Node::Break(_));
    let breaks = text.blocks().iter().take_while(is_break).count();
    if let [Node::Group(Group::Heading(1), heading), rest @ ..] = &text.blocks()[breaks..]
        && !heading.is_empty()
    {
        take_title(&mut chapter, heading, rest);
    }
    chapter
}

/// A title is also a name in lists and on files, so the heading's pictures go below it.
fn take_title(chapter: &mut Chapter, heading: &[Node], rest: &[Node]) {
    let mut blocks = Vec::new();
    let words = Rich::paragraph(heading.into()).edited(&mut |node| {
        if matches!(node, Node::Image { .. }) {
            blocks.push(Node::paragraph(std::mem::replace(node, Node::text(""))));
        }
    });
    blocks.extend_from_slice(rest);
    chapter.text = Rich::new(blocks);

    // A heading may be a picture alone, whose description will do.
    let titles = [one_line(&words.to_plain()), one_line(&plain_text(heading))];
    if let Some(title) = titles.into_iter().find(|title| !title.is_empty()) {
        chapter.title = title;
    }
    chapter.heading = Some(words);
}

fn title_of_file(path: &str) -> String {
    let stem = Path::new(path).file_stem().unwrap_or_default();
    let stem = stem.to_string_lossy().replace(['-', '_'], " ");
    let words = stem.trim_start_matches(|c: char| c.is_ascii_digit() || c == ' ');
    capitalized(if words.is_empty() { &stem } else { words })
}
