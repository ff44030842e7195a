use std::path::Path;

use super::resolver::{Context, Notes, Resolver};
use crate::base::words::capitalized;
use crate::game::model::pack::Chapter;
use crate::game::prose::Prose;
use crate::game::prose::rich::{Group, Node, Rich, plain_text};

/// The title is the heading that starts the file, or else the file's name.
pub fn build<'a>(path: &str, prose: &'a Prose, context: Context<'a>) -> (Chapter, Notes<'a>) {
    let mut resolver = Resolver::new(context);
    let text = resolver.prose(prose, true);
    let (title, text) = match text.blocks() {
        [Node::Group(Group::Heading(1), title), rest @ ..] if !title.is_empty() => {
            (plain_text(title), Rich::new(rest.to_vec()))
        }
        _ => {
            let stem = Path::new(path)
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy()
                .replace(['-', '_'], " ");
            let words = stem.trim_start_matches(|c: char| c.is_ascii_digit() || c == ' ');
            (
                capitalized(if words.is_empty() { &stem } else { words }),
                text,
            )
        }
    };
    (
        Chapter {
            title,
            text,
            path: path.into(),
        },
        resolver.notes,
    )
}
