//! A diff as release notes.

use super::{Bump, FieldChange, NamedEntry, ReleaseDiff};
use crate::base::words::printable;
use crate::game::prose::markdown;

#[derive(Clone, Copy, PartialEq)]
pub enum Notation {
    Text,
    Markdown,
}

pub fn write(diff: &ReleaseDiff, notation: Notation) -> String {
    let is_markdown = notation == Notation::Markdown;
    let escaped = |text: &str| {
        if is_markdown {
            markdown::escape(&printable(text))
        } else {
            printable(text)
        }
    };
    let title = |entry: &NamedEntry| {
        let (name, kind) = (
            escaped(&entry.name),
            entry.id.kind().map_or("entry", |kind| kind.noun()),
        );
        if is_markdown {
            format!("**{name}** ({kind})")
        } else {
            format!("{name} ({kind})")
        }
    };
    let bullet = if is_markdown { "- " } else { "  " };
    let renamed = diff.renamed.iter().map(|renamed| {
        let moved = format!("; its id is no longer {}", escaped(renamed.old_id.as_str()));
        format!(
            "{} to {}{}",
            escaped(&renamed.old_name),
            title(&renamed.entry),
            if renamed.old_id == renamed.entry.id {
                ""
            } else {
                &moved
            }
        )
    });
    let changed = diff.changed.iter().map(|changed| {
        let lines = changed
            .changes
            .iter()
            .map(|change| format!("\n  {bullet}{}", escaped(&sentence(change))));
        title(&changed.entry) + &lines.collect::<String>()
    });
    let sections: [(&str, Vec<String>); 5] = [
        ("Added", diff.added.iter().map(title).collect()),
        ("Removed", diff.removed.iter().map(title).collect()),
        ("Renamed", renamed.collect()),
        ("Changed", changed.collect()),
        (
            "The book",
            diff.pack
                .iter()
                .map(|change| escaped(&sentence(change)))
                .collect(),
        ),
    ];
    let heading = |level: usize, text: &str| {
        if is_markdown {
            format!("{} {text}\n", "#".repeat(level))
        } else {
            format!("{text}\n")
        }
    };
    let mut out = heading(
        2,
        &format!(
            "{} {} to {}",
            escaped(&diff.name),
            diff.old_version,
            diff.new_version
        ),
    );
    for (name, items) in sections.iter().filter(|(_, items)| !items.is_empty()) {
        out += &format!(
            "\n{}{}",
            heading(3, name),
            if is_markdown { "\n" } else { "" }
        );
        out.extend(items.iter().map(|item| format!("{bullet}{item}\n")));
    }
    format!("{out}\n{}\n", verdict(diff))
}

fn sentence(FieldChange { field, old, new }: &FieldChange) -> String {
    let is_short = |text: &str| text.chars().count() <= 40;
    match (old, new) {
        (Some(old), Some(new)) if is_short(old) && is_short(new) && old != new => {
            format!("{field} {old} to {new}")
        }
        (Some(_), Some(_)) => format!("{field} reworded"),
        (None, Some(new)) if is_short(new) && !new.is_empty() => format!("{field} {new} added"),
        (None, _) => format!("{field} added"),
        (Some(_), None) => format!("{field} removed"),
    }
}

fn verdict(diff: &ReleaseDiff) -> String {
    let need = match diff.required {
        Bump::None if diff.sufficient => {
            return "Nothing has changed in the entries or the text.".into();
        }
        Bump::None => "Nothing has changed, but a version cannot go down",
        Bump::Patch => "These changes need a patch version",
        Bump::Minor => "These additions need a minor version",
        Bump::Major => {
            "These changes can break packs that build on this one, so they need a major version"
        }
    };
    let (lowest, new) = (&diff.lowest_version, &diff.new_version);
    if diff.sufficient {
        format!("{need}, and {new} is enough.")
    } else {
        format!("{need}: {lowest} or later, not {new}.")
    }
}
