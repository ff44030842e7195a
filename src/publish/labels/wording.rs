//! The labels of one language, and the filling in of their `{name}` placeholders.

use std::collections::HashMap;
use std::fmt::{Display, Write};

use crate::game::prose::rich::Node;

pub struct Labels {
    /// Each key with its forms, in the order of the English table.
    listed: Vec<(&'static str, Vec<String>)>,
    /// The game's own terms, by the spelling that their declaration gives them.
    terms: HashMap<&'static str, String>,
}

impl Labels {
    /// `reword` gives this language's text for each English one.
    pub(super) fn new(
        table: &[(&'static str, &[&str])],
        terms: Vec<&'static str>,
        reword: impl Fn(&str) -> String,
    ) -> Labels {
        let forms = |english: &[&str]| english.iter().map(|form| reword(form)).collect();
        Labels {
            listed: table.iter().map(|(key, all)| (*key, forms(all))).collect(),
            terms: terms.into_iter().map(|term| (term, reword(term))).collect(),
        }
    }

    /// Each key with its text, or with its texts for one and for any other count.
    pub fn listed(&self) -> impl Iterator<Item = (&'static str, &[String])> {
        self.listed.iter().map(|(key, forms)| (*key, &forms[..]))
    }

    pub(super) fn text(&self, place: usize) -> &str {
        &self.listed[place].1[0]
    }

    pub(super) fn text_for_count(&self, place: usize, count: i64) -> &str {
        &self.listed[place].1[usize::from(count != 1)]
    }

    /// A word that a pack adds to the vocabulary is its author's, and stays as it is.
    pub fn term<'a>(&'a self, term: &'a str) -> &'a str {
        self.terms.get(term).map_or(term, String::as_str)
    }
}

/// A placeholder that has no value is left as it stands.
pub fn fill(label: &str, values: &[(&str, &dyn Display)]) -> String {
    let mut filled = String::with_capacity(label.len() + 16);
    for (text, value) in pieces(label, values) {
        filled.push_str(text);
        if let Some(value) = value {
            let _ = write!(filled, "{value}");
        }
    }
    filled
}

pub(super) fn fill_with_nodes(label: &str, values: &[(&str, &[Node])]) -> Vec<Node> {
    let mut nodes = Vec::new();
    for (text, value) in pieces(label, values) {
        if !text.is_empty() {
            nodes.push(Node::text(text));
        }
        nodes.extend_from_slice(value.unwrap_or_default());
    }
    nodes
}

/// Each stretch of the label's own text, with the value that follows it.
fn pieces<'a, T: Copy>(
    label: &'a str,
    values: &'a [(&str, T)],
) -> impl Iterator<Item = (&'a str, Option<T>)> {
    label.split_inclusive('}').map(|piece| {
        if let Some((text, placeholder)) = piece.rsplit_once('{')
            && let Some(name) = placeholder.strip_suffix('}')
            && let Some((_, value)) = values.iter().find(|(known, _)| *known == name)
        {
            return (text, Some(*value));
        }
        (piece, None)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_never_taken_for_a_placeholder() {
        let filled = fill("{b}, {a} {c} {{a}", &[("a", &"{b}"), ("b", &"{a}")]);
        assert_eq!(filled, "{a}, {b} {c} {{b}");
    }
}
