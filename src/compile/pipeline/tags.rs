//! Where each level tag is, and the plain words that it binds to an adversary.

use crate::base::source::{At, Span};
use crate::compile::resolve::resolver::Notes;
use crate::game::model::table::Mention;
use crate::game::prose::{MarkKind, one_line};

/// A level tag that belongs to an adversary.
pub struct Tag {
    pub mention: Mention,
    pub span: Span,
    /// The adversary's name, unless that is a link.
    pub words: Option<Span>,
}

pub fn bound(notes: &Notes<'_>) -> Vec<Tag> {
    // The resolver notes one mention for each sound tag, in the order of its texts.
    let marks = notes
        .prose
        .iter()
        .flat_map(|prose| prose.marks.iter().map(move |mark| (prose, mark)))
        .filter(|(_, mark)| matches!(mark.kind, MarkKind::LevelTag(Ok(_))));

    let mut tags = Vec::new();
    for ((prose, mark), At { value, span }) in marks.zip(&notes.level_tags) {
        let mention = &value.mention;
        if mention.id.is_none() {
            continue;
        }
        let before = prose.words[..mark.range.start].trim_end();
        let start = if mention.inferred {
            label_start(before, &mention.label)
        } else {
            None
        };
        tags.push(Tag {
            mention: mention.clone(),
            span: *span,
            words: start.map(|start| prose.span(start..before.len())),
        });
    }
    tags
}

/// A label has single spaces and composed accents, which the text may not.
fn label_start(text: &str, label: &str) -> Option<usize> {
    let mut starts = text
        .char_indices()
        .rev()
        .take(crate::base::limits::NAME_CHARS)
        .map(|(at, _)| at);
    text.strip_suffix(label)
        .map(str::len)
        .or_else(|| starts.find(|at| one_line(&text[*at..]) == label))
}
