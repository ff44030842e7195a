//! Reads where a Markdown link leads.

use std::ops::Range;

use super::{Builder, Events};
use crate::game::prose::marks::{Mark, MarkKind};
use crate::game::prose::names::one_line;
use crate::game::prose::rich::{Address, Node};

impl<'a> Builder<'a> {
    /// The data pack's form of a link.
    pub(super) fn entry_link(
        &mut self,
        id: &str,
        range: Range<usize>,
        events: &mut impl Events<'a>,
    ) -> Node {
        let label = one_line(&self.literal_content(events));
        let target = self.aside(id, self.locate(id, range));
        let kind = MarkKind::Link {
            target: target.clone(),
            label: Some(label.clone()),
            suffix: 0..0,
        };
        self.marks.push(Mark {
            range: target,
            kind,
        });
        Node::Entry {
            target: id.into(),
            label,
        }
    }

    /// Where `target` stands in a link, or the whole link if it was written with escapes.
    pub(super) fn locate(&self, target: &str, link: Range<usize>) -> Range<usize> {
        let found = self.source[link.clone()].rfind(target);
        found.map_or(link.clone(), |at| {
            link.start + at..link.start + at + target.len()
        })
    }

    pub(super) fn target(&self, url: &str, link: &Range<usize>) -> String {
        let start = self.masked[link.clone()].rfind("](").unwrap_or(0);
        self.unmasked(url, link.start + start..link.end)
    }
}

pub fn is_safe_target(address: &Address) -> bool {
    let url = &address.url;
    match address.scheme() {
        _ if url.contains(['\n', '\t']) => false,
        Some(scheme) => ["http", "https", "mailto"]
            .iter()
            .any(|safe| scheme.eq_ignore_ascii_case(safe)),
        None => !url.is_empty() && !url.trim_start().replace('\\', "/").starts_with("//"),
    }
}
