//! Tells a callout from a quote.

use std::ops::Range;

use super::Builder;
use crate::game::prose::marks::Slip;
use crate::game::prose::nodes::callout_marker;
use crate::game::prose::rich::{Callout, Group, Node};

impl Builder<'_> {
    /// Also warns of a marker that was surely meant to keep a secret, and does not.
    pub(super) fn starts_callout(&mut self, quote: Range<usize>) -> bool {
        let text = self.source[quote.clone()].trim_start_matches(['>', ' ', '\t', '\n']);
        let Some((word, _)) = callout_marker(text) else {
            return false;
        };
        let word = word.to_lowercase();
        let is_near = strsim::damerau_levenshtein(&word, Callout::Secret.word()) <= 1
            || (word.split([' ', '-', '_']))
                .any(|part| ["secret", "secrets", "gm", "dm", "spoiler"].contains(&part));
        if is_near && Callout::parse(&word).is_none() {
            let start = quote.end - text.len();
            self.slip(
                Slip::AlmostSecret,
                start..start + text.find(']').unwrap_or(0) + 1,
            );
        }
        true
    }

    /// A plain quote right below a secret may be meant as its second paragraph.
    pub(super) fn warn_if_below_secret(&mut self, quote: Range<usize>, above: Option<&Node>) {
        if let Some(Node::Group(Group::Callout(Callout::Secret), _)) = above {
            let line = self.source[quote.clone()]
                .lines()
                .next()
                .map_or(0, str::len);
            self.slip(Slip::QuoteAfterSecret, quote.start..quote.start + line);
        }
    }
}
