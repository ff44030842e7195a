//! What players can read, and names what they may not.

use std::collections::HashSet;

use crate::base::diagnostic::{DefaultLevel, Diagnostic, Examples, Rule};
use crate::base::source::Span;
use crate::base::words::quoted;
use crate::compile::resolve::resolver::Notes;
use crate::game::model::book::Book;
use crate::game::model::edition::{Scissors, players_texts};
use crate::game::prose::rich::{Callout, Group, Node, Rich};
use crate::game::prose::{MarkKind, Prose};

macro_rules! ring_and {
    ($lines:literal) => {
        concat!(
            "[[item]]\nname = \"Stolen Ring\"\nslots = 0\ngm_only = true\n\n",
            "[[npc]]\nname = \"Miller\"\n",
            $lines
        )
    };
}

pub static SECRET_LEAK: Rule = Rule {
    code: "secret-leak",
    level: DefaultLevel::Warn,
    rule: "Text that players can read has no link to what is marked `gm_only = true`.",
    why: "The players' edition prints such a link as plain words, which still give the name away.",
    examples: Some(Examples {
        bad: ring_and!("description = \"He wears the [[Stolen Ring]].\""),
        good: ring_and!("secret = \"He wears the [[Stolen Ring]].\""),
    }),
};

pub struct LeakChecker<'a> {
    scissors: Scissors<'a>,
    /// The entries' texts that players get. The cut itself says which those are.
    public: HashSet<usize>,
}

impl<'a> LeakChecker<'a> {
    /// `None` for a book in which nothing is marked.
    pub fn new(book: &'a Book) -> Option<LeakChecker<'a>> {
        let mut entries = book.packs().flat_map(|pack| pack.entries().iter());
        let has_marks = book.data().chapters.iter().any(|chapter| chapter.gm_only)
            || entries.any(|entry| {
                entry.head().gm_only == Some(true) || entry.parts().iter().any(|it| it.gm_only)
            });
        has_marks.then(|| LeakChecker {
            scissors: Scissors::new(book),
            public: players_texts(book).iter().map(Rich::identity).collect(),
        })
    }

    pub fn entry(&self, notes: &Notes<'_>) -> Vec<Diagnostic> {
        let is_public = |text: &Rich| self.public.contains(&text.identity());
        let public = notes.linked.iter().filter(|(_, text)| is_public(text));
        public
            .flat_map(|(prose, text)| self.leaks(prose, text))
            .collect()
    }

    /// For one that players get.
    pub fn chapter(&self, notes: &Notes<'_>) -> Vec<Diagnostic> {
        let texts = notes.linked.iter();
        texts
            .flat_map(|(prose, text)| self.leaks(prose, text))
            .collect()
    }

    fn leaks(&self, prose: &Prose, text: &Rich) -> Vec<Diagnostic> {
        let mut links = Vec::new();
        gather_links(text.blocks(), false, &mut links);
        let marks = prose.marks.iter();
        let marks = marks.filter(|it| matches!(it.kind, MarkKind::Link { .. } | MarkKind::Url(_)));

        let mut faults = Vec::new();
        for (link, mark) in links.into_iter().zip(marks) {
            let name = match link {
                Some(Node::Entry { target, label }) if self.scissors.is_marked(target) => label,
                Some(Node::Group(Group::Link(address), _))
                    if let Some(chapter) = self.scissors.marked_chapter(address) =>
                {
                    &chapter.title
                }
                _ => continue,
            };
            faults.push(leak(prose.span(mark.range.clone()), name));
        }
        faults
    }
}

/// One for each link's mark: the link, unless it stands in a secret.
fn gather_links<'t>(nodes: &'t [Node], is_secret: bool, links: &mut Vec<Option<&'t Node>>) {
    for node in nodes {
        let is_link = match node {
            Node::Entry { .. } | Node::Embed { .. } => true,
            Node::Group(Group::Link(address), _) => address.file.is_some(),
            _ => false,
        };
        if is_link {
            links.push((!is_secret).then_some(node));
        }
        let starts_secret = matches!(node, Node::Group(Group::Callout(Callout::Secret), _));
        gather_links(node.children(), is_secret || starts_secret, links);
    }
}

fn leak(span: Span, name: &str) -> Diagnostic {
    SECRET_LEAK.at(
        span,
        format!(
            "players can read this link to {}, which is for the GM only",
            quoted(name)
        ),
        "Move the sentence to `secret` or into a > [!secret] callout. \
         If players may know the name, write it without a link.",
    )
}
