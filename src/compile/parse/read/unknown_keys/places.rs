//! Dotted keys and headers repeat a key, of which the parser keeps only the first place.

use std::ops::Range;

use toml::de::DeValue;

use crate::base::diagnostic::{Diagnostic, Edit};
use crate::base::source::Span;
use crate::compile::parse::read::reader::Toml;

/// Repeats the fixes of a fault about a key wherever else that key is typed for `value`.
pub fn mend_everywhere(
    mut fault: Diagnostic,
    typed: &str,
    value: &Toml<'_>,
    text: &str,
) -> Diagnostic {
    let mut places = vec![fault.span.range()];
    collect(value, 0, text, &mut places);
    places.retain(|place| {
        *place == fault.span.range() || text[place.clone()].trim_matches(['"', '\'']) == typed
    });
    places.sort_by_key(|place| place.start);
    places.dedup();
    for fix in &mut fault.fixes {
        let [Edit { span, text }] = fix.edits.as_slice() else {
            continue;
        };
        let is_insertion = span.start == span.end;
        let edit = |place: &Range<usize>| Edit {
            span: Span::new(
                span.file,
                place.start..if is_insertion { place.start } else { place.end },
            ),
            text: text.clone(),
        };
        fix.edits = places.iter().map(edit).collect();
    }
    fault
}

/// Whether two values would be parts of one, were their keys spelt alike.
pub fn can_join(one: &Toml<'_>, other: &Toml<'_>, text: &str) -> bool {
    let is_dotted = |value: &Toml<'_>| !text[value.span()].starts_with(['[', '{']);
    match (one.get_ref(), other.get_ref()) {
        (DeValue::Table(ones), DeValue::Table(others)) => {
            is_dotted(one) && is_dotted(other) && others.keys().all(|key| !ones.contains_key(key))
        }
        (DeValue::Array(ones), DeValue::Array(others)) => [ones, others].iter().all(|items| {
            items
                .first()
                .is_some_and(|item| header_end(item, text).is_some())
        }),
        _ => false,
    }
}

/// `value` is `depth` keys below the key that is sought.
fn collect(value: &Toml<'_>, depth: usize, text: &str, places: &mut Vec<Range<usize>>) {
    let sought = |key: Range<usize>, depth: usize| {
        (0..depth).try_fold(key, |key, _| {
            last_key(
                text[..key.start]
                    .trim_end_matches([' ', '\t'])
                    .strip_suffix('.')?,
            )
        })
    };
    places.extend(header_end(value, text).and_then(|end| sought(last_key(&text[..end])?, depth)));
    match value.get_ref() {
        DeValue::Array(items) => {
            for item in items {
                collect(item, depth, text, places);
            }
        }
        DeValue::Table(table) => {
            for (key, value) in table {
                places.extend(sought(key.span(), depth + 1));
                collect(value, depth + 1, text, places);
            }
        }
        _ => {}
    }
}

/// Where the name ends in a table's header, if it has one.
fn header_end(value: &Toml<'_>, text: &str) -> Option<usize> {
    let typed = &text[value.span()];
    let is_header = matches!(value.get_ref(), DeValue::Table(_)) && typed.starts_with('[');
    is_header.then(|| value.span().start + typed.trim_end_matches(']').len())
}

fn last_key(text: &str) -> Option<Range<usize>> {
    let text = text.trim_end_matches([' ', '\t']);
    let start = match text.chars().last()? {
        quote @ ('"' | '\'') => text[..text.len() - 1].rfind(quote)?,
        _ => text
            .trim_end_matches(|c: char| c.is_ascii_alphanumeric() || "_-".contains(c))
            .len(),
    };
    Some(start..text.len())
}
