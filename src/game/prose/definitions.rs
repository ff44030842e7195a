//! Finds the lines that define a footnote or a link: `[^1]: words` and `[rules]: address`.

use std::collections::HashSet;
use std::ops::Range;

use super::names::one_line;
use super::sweep::without_markers;
use crate::base::limits;

#[derive(Default)]
pub struct Definitions {
    /// A footnote's starts with its `^`.
    labels: HashSet<String>,
    /// Each link's, from its bracket to the end of its line.
    pub links: Vec<Range<usize>>,
}

impl Definitions {
    pub fn find(text: &str) -> Definitions {
        let mut found = Definitions::default();
        let mut end = 0;
        for line in text.split_inclusive('\n') {
            end += line.len();
            let content = without_markers(line);
            let parts = content.strip_prefix('[').and_then(|it| it.split_once("]:"));
            let Some((label, rest)) = parts.filter(|(label, _)| !label.contains(['[', ']'])) else {
                continue;
            };
            if !label.starts_with('^') {
                if !is_address(rest.trim()) {
                    continue;
                }
                found.links.push(end - content.len()..end);
            }
            found.labels.insert(label_key(label));
        }
        found
    }

    pub fn has(&self, label: &str) -> bool {
        label.len() <= limits::NAME_CHARS && self.labels.contains(&label_key(label))
    }

    pub fn has_footnotes(&self) -> bool {
        self.labels.iter().any(|label| label.starts_with('^'))
    }
}

pub fn label_key(label: &str) -> String {
    one_line(label).to_lowercase()
}

/// `[trusty]: Reroll.` is a trait and its effect, although Markdown would take it for a link.
fn is_address(text: &str) -> bool {
    if text.starts_with('<') {
        return text.contains('>');
    }
    let (address, title) = text.split_once(' ').unwrap_or((text, ""));
    let path = address.split('#').next().unwrap_or_default();
    let has_extension = path.rsplit_once('.').is_some_and(|(_, extension)| {
        extension.len() > 1 && extension.starts_with(|c: char| c.is_ascii_lowercase())
    });
    let is_place = address.starts_with('#') || address.contains("://") || has_extension;
    is_place && (title.is_empty() || title.trim_start().starts_with(['"', '\'', '(']))
}
