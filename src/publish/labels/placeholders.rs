//! Fills in a label's `{name}` placeholders.

use std::fmt::{Display, Write};

use crate::game::prose::rich::Node;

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
