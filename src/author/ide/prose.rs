//! What could be typed in prose: `[[links]]`, `[traits]` and CONDITIONS.

use std::collections::BTreeSet;

use super::choices::{self, Completion, Offer, Sort};
use crate::compile::pipeline::Analysis;
use crate::game::prose::is_trait_name;

/// `text` is the prose by itself, without quotes, and `offset` is the cursor's byte in it.
pub fn completions(analysis: &Analysis, text: &str, offset: usize) -> Option<Offer> {
    let (before, after) = text.split_at_checked(offset)?;
    let before = before.rsplit(['\n', '\r']).next()?;
    let after = after.split(['\n', '\r']).next()?;

    let open = before.rsplit_once('[');
    let (typed, closer, mut choices) = match open {
        Some((_, typed)) if typed.contains([']', '|']) => {
            return conditions(analysis, before, offset);
        }
        Some((lead, typed)) if lead.ends_with('[') => (typed, "]]", choices::links(analysis)),
        Some((_, typed)) if typed.is_empty() || is_trait_name(typed) => {
            (typed, "]", choices::traits(analysis))
        }
        _ => return conditions(analysis, before, offset),
    };

    let mut end = offset;
    match after.find(['[', ']', '|']) {
        Some(at) if !after[at..].starts_with('[') => end += at,
        _ => {
            for choice in &mut choices {
                choice.text += closer;
            }
        }
    }
    Some((offset - typed.len()..end, choices))
}

fn conditions(analysis: &Analysis, before: &str, offset: usize) -> Option<Offer> {
    let typed = before.rsplit(|c: char| !c.is_alphanumeric()).next()?;
    if typed.is_empty() && !before.ends_with(' ') {
        return None;
    }

    let names = analysis.book.condition_names().map(str::to_uppercase);
    let mut choices = Vec::new();
    for name in BTreeSet::from_iter(names) {
        if name.starts_with(typed) {
            choices.push(Completion::word(&name, Sort::Entry, "Condition"));
        }
    }
    Some((offset - typed.len()..offset, choices))
}
