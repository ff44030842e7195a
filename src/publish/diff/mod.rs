//! What changed between two releases of a pack, and the version that this calls for.

mod fields;
mod grid;
pub mod notes;
mod renames;

use std::collections::HashSet;

use semver::Version;
use serde::Serialize;
use serde_json::{Value, json};

use crate::compile::parse::keys::{Form, Key, Shape, ValueType};
use crate::compile::parse::kinds::shape_of;
use crate::game::model::Entry;
use crate::game::model::adversary::Adversary;
use crate::game::model::pack::DataPack;
use crate::game::value::id::Id;
use crate::game::value::range::Levels;
use renames::{EntriesById, content};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Bump {
    None,
    Patch,
    Minor,
    Major,
}

#[derive(Serialize)]
pub struct ReleaseDiff {
    pub name: String,
    pub old_version: String,
    pub new_version: String,
    /// The step in version that the changes call for.
    pub required: Bump,
    /// The lowest version that makes that step.
    pub lowest_version: String,
    pub sufficient: bool,
    pub added: Vec<NamedEntry>,
    pub removed: Vec<NamedEntry>,
    pub renamed: Vec<RenamedEntry>,
    pub changed: Vec<ChangedEntry>,
    /// Changes to the manifest and chapters.
    pub pack: Vec<FieldChange>,
}

#[derive(Serialize)]
pub struct NamedEntry {
    pub id: Id,
    pub name: String,
}

#[derive(Serialize)]
pub struct RenamedEntry {
    #[serde(flatten)]
    pub entry: NamedEntry,
    pub old_id: Id,
    pub old_name: String,
}

#[derive(Serialize)]
pub struct ChangedEntry {
    #[serde(flatten)]
    pub entry: NamedEntry,
    pub bump: Bump,
    pub changes: Vec<FieldChange>,
}

#[derive(Serialize)]
pub struct FieldChange {
    /// "Dread", or "Ability Sulk: text".
    pub field: String,
    /// Absent for something added.
    pub old: Option<String>,
    /// Absent for something removed.
    pub new: Option<String>,
}

fn named(entry: Entry<'_>) -> NamedEntry {
    NamedEntry {
        id: entry.id().clone(),
        name: entry.name().into(),
    }
}

pub fn diff(old: &DataPack, new: &DataPack) -> ReleaseDiff {
    let (old_entries, new_entries) = (by_id(old), by_id(new));
    let renames = renames::find(&old_entries, &new_entries);

    let (mut added, mut renamed, mut changed) = (Vec::new(), Vec::new(), Vec::new());
    for entry in new.entries.iter() {
        let Some(&before) = old_entries.get(entry.id()).or(renames.get(entry.id())) else {
            added.push(named(entry));
            continue;
        };
        if before.id() != entry.id() || before.name() != entry.name() {
            renamed.push(RenamedEntry {
                entry: named(entry),
                old_id: before.id().clone(),
                old_name: before.name().into(),
            });
        }
        changed.extend(entry_changes(before, entry));
    }

    let moved: HashSet<&Id> = renames.values().map(|entry| entry.id()).collect();
    let is_removed = |id: &Id| !new_entries.contains_key(id) && !moved.contains(id);
    let removed: Vec<NamedEntry> = old
        .entries
        .iter()
        .filter(|entry| is_removed(entry.id()))
        .map(named)
        .collect();
    let pack = book_changes(old, new);

    let least = if !removed.is_empty() || !moved.is_empty() {
        Bump::Major
    } else if !added.is_empty() {
        Bump::Minor
    } else if !renamed.is_empty() || !pack.is_empty() {
        Bump::Patch
    } else {
        Bump::None
    };
    let required = changed
        .iter()
        .map(|changed| changed.bump)
        .fold(least, Bump::max);
    let (old_version, new_version) = (version(old), version(new));

    ReleaseDiff {
        name: new.pack.name.clone(),
        old_version: old.pack.version.clone(),
        new_version: new.pack.version.clone(),
        required,
        lowest_version: lowest_version(&old_version, required).to_string(),
        sufficient: is_sufficient(&old_version, &new_version, required),
        added,
        removed,
        renamed,
        changed,
        pack,
    }
}

fn by_id(pack: &DataPack) -> EntriesById<'_> {
    pack.entries
        .iter()
        .map(|entry| (entry.id(), entry))
        .collect()
}

fn entry_changes(old: Entry<'_>, new: Entry<'_>) -> Option<ChangedEntry> {
    let changes = fields::compare("", Some(shape_of(new.kind())), &content(old), &content(new));
    if changes.is_empty() {
        return None;
    }
    let bump = match (old.as_adversary(), new.as_adversary()) {
        (Some(old), Some(new)) => range_bump(old, new),
        _ => parts_bump(old, new),
    };
    Some(ChangedEntry {
        entry: named(new),
        bump,
        changes,
    })
}

/// Changes to the manifest and the chapters.
fn book_changes(old: &DataPack, new: &DataPack) -> Vec<FieldChange> {
    /// A chapter is a Markdown file, so no declaration of keys describes it.
    const CHAPTER: &Shape = &Shape {
        noun: "chapter",
        help: "",
        keys: &[
            Key::new("title", "Title", "", Form::One, ValueType::Line),
            Key::new("text", "Text", "", Form::One, ValueType::Prose),
        ],
    };
    let mut changes = fields::compare("", None, &front_matter(old), &front_matter(new));
    let (before, after) = (json!(old.chapters), json!(new.chapters));
    changes.extend(fields::compare_parts(
        "Chapters",
        Some(CHAPTER),
        &before,
        &after,
    ));
    changes
}

fn front_matter(pack: &DataPack) -> Value {
    let about = &pack.pack;
    json!({
        "title": about.name,
        "authors": about.authors,
        "description": about.description,
        "language": about.language,
        "notice": about.notice,
        "vocabulary": pack.vocabulary,
        "dependencies": pack.dependencies,
    })
}

/// Other packs' level tags depend on an adversary's Levels and Classes.
fn range_bump(old: &Adversary, new: &Adversary) -> Bump {
    let covers = |wide: &Adversary, narrow: &Adversary| {
        let (outer, inner) = (
            wide.level.unwrap_or(Levels::ALL),
            narrow.level.unwrap_or(Levels::ALL),
        );
        let has_classes = wide.classes.is_empty()
            || (!narrow.classes.is_empty()
                && narrow
                    .classes
                    .iter()
                    .all(|class| wide.classes.contains(class)));
        outer.contains(inner.min) && outer.contains(inner.max) && has_classes
    };
    match (covers(new, old), covers(old, new)) {
        (false, _) => Bump::Major,
        (true, false) => Bump::Minor,
        (true, true) => Bump::Patch,
    }
}

/// Other packs can link to an entry's areas or hexes.
fn parts_bump(old: Entry<'_>, new: Entry<'_>) -> Bump {
    let [before, after] = [old.parts(), new.parts()].map(|parts| {
        let slugs = parts.into_iter().map(|part| part.slug.to_owned());
        slugs.collect::<HashSet<_>>()
    });
    if !before.is_subset(&after) {
        Bump::Major
    } else if before != after {
        Bump::Minor
    } else {
        Bump::Patch
    }
}

fn version(pack: &DataPack) -> Version {
    Version::parse(&pack.pack.version).unwrap_or(Version::new(0, 0, 0))
}

fn is_sufficient(old: &Version, new: &Version, required: Bump) -> bool {
    if required == Bump::None {
        return new >= old;
    }
    // A preview of the right version, such as 2.0.0-beta, will do.
    new > old && Version::new(new.major, new.minor, new.patch) >= lowest_version(old, required)
}

/// Before 1.0.0 each step moves one place down, as `^0.3` admits no 0.4.
/// A preview promises nothing.
fn lowest_version(old: &Version, bump: Bump) -> Version {
    let Version {
        major,
        minor,
        patch,
        ..
    } = *old;
    match (bump, major) {
        _ if !old.pre.is_empty() => Version::new(major, minor, patch),
        (Bump::None, _) => old.clone(),
        (Bump::Major, 1..) => Version::new(major.saturating_add(1), 0, 0),
        (Bump::Major, 0) | (Bump::Minor, 1..) => Version::new(major, minor.saturating_add(1), 0),
        (Bump::Minor | Bump::Patch, _) => Version::new(major, minor, patch.saturating_add(1)),
    }
}
