//! What changed between two releases of a pack, and the version that this calls for.

mod fields;
pub mod notes;

use std::collections::{HashMap, HashSet, VecDeque};

use semver::Version;
use serde::Serialize;
use serde_json::{Value, json};

use crate::compile::parse::keys::{Form, Key, Shape, ValueType};
use crate::compile::parse::kinds::shape_of;
use crate::game::model::Entry;
use crate::game::model::adversary::Adversary;
use crate::game::model::pack::DataPack;
use crate::game::value::id::{Id, Kind};
use crate::game::value::range::Levels;
pub use fields::FieldChange;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Bump {
    None,
    Patch,
    Minor,
    Major,
}

#[derive(Serialize)]
pub struct Diff {
    pub name: String,
    pub old_version: String,
    pub new_version: String,
    /// The step in version that the changes call for.
    pub required: Bump,
    /// The lowest version that makes that step.
    pub lowest_version: String,
    pub sufficient: bool,
    pub added: Vec<Named>,
    pub removed: Vec<Named>,
    pub renamed: Vec<Renamed>,
    pub changed: Vec<Changed>,
    /// Changes to the manifest and chapters.
    pub pack: Vec<FieldChange>,
}

#[derive(Serialize)]
pub struct Named {
    pub id: Id,
    pub name: String,
}

#[derive(Serialize)]
pub struct Renamed {
    #[serde(flatten)]
    pub entry: Named,
    pub old_id: Id,
    pub old_name: String,
}

#[derive(Serialize)]
pub struct Changed {
    #[serde(flatten)]
    pub entry: Named,
    pub bump: Bump,
    pub changes: Vec<FieldChange>,
}

fn named(entry: Entry<'_>) -> Named {
    Named {
        id: entry.id().clone(),
        name: entry.name().into(),
    }
}

/// An entry without its id and name.
fn content(entry: Entry<'_>) -> Value {
    let mut json = serde_json::to_value(entry).unwrap_or_default();
    if let Some(fields) = json.as_object_mut() {
        fields.retain(|key, _| key != "id" && key != "name");
    }
    json
}

pub fn diff(old: &DataPack, new: &DataPack) -> Diff {
    let old_entries: HashMap<&Id, Entry<'_>> = old
        .entries
        .iter()
        .map(|entry| (entry.id(), entry))
        .collect();
    let new_ids: HashSet<&Id> = new.entries.iter().map(Entry::id).collect();
    let gone: Vec<Entry<'_>> = old
        .entries
        .iter()
        .filter(|entry| !new_ids.contains(entry.id()))
        .collect();
    let mut gone_by_content: HashMap<(Kind, String), VecDeque<Entry<'_>>> = HashMap::new();
    for entry in &gone {
        gone_by_content
            .entry((entry.kind(), content(*entry).to_string()))
            .or_default()
            .push_back(*entry);
    }
    let (mut added, mut renamed, mut changed) = (Vec::new(), Vec::new(), Vec::new());
    for entry in new.entries.iter() {
        let after = content(entry);
        // A new name makes a new id unless the author pinned it, and then only the content shows a rename.
        let same_content = || {
            gone_by_content
                .get_mut(&(entry.kind(), after.to_string()))?
                .pop_front()
        };
        let Some(before) = old_entries.get(entry.id()).copied().or_else(same_content) else {
            added.push(named(entry));
            continue;
        };
        if before.id() != entry.id() || before.name() != entry.name() {
            renamed.push(Renamed {
                entry: named(entry),
                old_id: before.id().clone(),
                old_name: before.name().into(),
            });
        }
        let changes = fields::compare("", Some(shape_of(entry.kind())), &content(before), &after);
        if !changes.is_empty() {
            let bump = before
                .as_adversary()
                .zip(entry.as_adversary())
                .map_or(Bump::Patch, |(old, new)| range_bump(old, new));
            changed.push(Changed {
                entry: named(entry),
                bump,
                changes,
            });
        }
    }
    let moved: HashSet<&Id> = renamed.iter().map(|renamed| &renamed.old_id).collect();
    let removed: Vec<Named> = gone
        .iter()
        .filter(|entry| !moved.contains(entry.id()))
        .copied()
        .map(named)
        .collect();
    let pack = book_changes(old, new);
    let causes = [
        (!gone.is_empty(), Bump::Major),
        (!added.is_empty(), Bump::Minor),
        (!renamed.is_empty() || !pack.is_empty(), Bump::Patch),
    ];
    let bumps = causes
        .into_iter()
        .filter(|(applies, _)| *applies)
        .map(|(_, bump)| bump);
    let required = bumps
        .chain(changed.iter().map(|changed| changed.bump))
        .max()
        .unwrap_or(Bump::None);
    let version =
        |pack: &DataPack| Version::parse(&pack.pack.version).unwrap_or(Version::new(0, 0, 0));
    let (old_version, new_version) = (version(old), version(new));
    let lowest = lowest_version(&old_version, required);
    // A preview of the right version, such as 2.0.0-beta, will do.
    let reaches = Version::new(new_version.major, new_version.minor, new_version.patch) >= lowest;
    let sufficient = if required == Bump::None {
        new_version >= old_version
    } else {
        reaches && new_version > old_version
    };
    Diff {
        name: new.pack.name.clone(),
        old_version: old.pack.version.clone(),
        new_version: new.pack.version.clone(),
        required,
        lowest_version: lowest.to_string(),
        sufficient,
        added,
        removed,
        renamed,
        changed,
        pack,
    }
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

/// Before 1.0.0 each step moves one place down, as `^0.3` admits no 0.4. A preview promises nothing.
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
