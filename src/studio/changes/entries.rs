//! Adds, copies and renames whole entries.

use serde_json::{Value, json};

use super::draft::Draft;
use super::lists;
use crate::author::edit::{self, Step};
use crate::author::ide::rename::{rename_entry, retype_part};
use crate::base::diagnostic::Edit;
use crate::base::words::{capitalized, joined};
use crate::compile::pipeline::Analysis;
use crate::compile::resolve::scope::{ANY_KIND, Lookup};
use crate::game::model::Entry;
use crate::game::prose::one_line;
use crate::game::value::id::{Kind, slug};
use crate::studio::describe::{EXTENDS, NAME};
use crate::studio::map::hex_number;
use crate::studio::messages::Place;
use crate::studio::paths::written;
use crate::studio::workspace::{Refusable, Workspace, headers_of, name_of_source};

pub fn add(
    draft: &mut Draft<'_>,
    kind: &str,
    name: Option<String>,
    extends: Option<String>,
) -> Refusable<Place> {
    let kind = Kind::from_key(kind).ok_or("There is no such kind of entry.")?;
    let analysis = draft.workspace.analysis()?;

    let mut entry = json!({});
    let mut wanted = format!(
        "New {}",
        joined(kind.noun().split(' ').map(capitalized), " ")
    );
    if let Some(reference) = extends {
        let Lookup::Found(parent) = analysis.scope.find(&reference, &[kind]) else {
            return Err("That entry is gone, or shares its name with another.".into());
        };
        let is_clear = matches!(
            analysis.scope.find(&parent.name, &[kind]),
            Lookup::Found(found) if found.id == parent.id
        );
        entry[EXTENDS] = if is_clear {
            &parent.name
        } else {
            parent.id.as_str()
        }
        .into();
        wanted = format!("{} Variant", parent.name);
    }
    entry[NAME] = free_name(&name.unwrap_or(wanted), analysis).into();

    let list = Place::new(
        &file_for(kind, draft.workspace, analysis),
        &[kind.key().into()],
    );
    let place = list.child(lists::length(draft, &list)?);
    draft.edit(&place.file, |text| edit::insert(text, &place.path, &entry))?;
    Ok(place)
}

/// A copy that has a name gets one of its own, as two of one name would clash.
pub fn duplicate(draft: &mut Draft<'_>, place: &Place) -> Refusable<Place> {
    let original = draft.value(place)?;
    let copy = lists::duplicate(draft, place)?;

    if let Value::String(name) = &original[NAME]
        && !place.parent().is_rows()
    {
        let name = free_name(&format!("Copy of {name}"), draft.workspace.analysis()?);
        draft.set(&copy.child(NAME), name)?;
    }
    for unique in ["id", "key"] {
        if original.get(unique).is_some() {
            draft.set(&copy.child(unique), Value::Null)?;
        }
    }
    Ok(copy)
}

pub fn rename(draft: &mut Draft<'_>, place: &Place, name: &str) -> Refusable<()> {
    if !place.is_entry() {
        return Err("Only an entry can be renamed.".into());
    }
    let analysis = draft.workspace.analysis()?;
    let entry = draft.workspace.entry(place).ok_or("That entry is gone.")?;
    if draft.value(&place.child(NAME))?.is_null() {
        return draft.set(&place.child(NAME), name);
    }
    draft.patch(rename_entry(analysis, entry.id(), name)?)
}

/// The edits that give an area or a hex the name that was typed, and keep its exits and links. There are
/// none for any other field, or for a name that links could not follow.
pub fn part_renaming(workspace: &Workspace, place: &Place, name: &Value) -> Option<Vec<Edit>> {
    let [_, _, _, Step::Index(at), Step::Key(key)] = place.path.as_slice() else {
        return None;
    };
    let id = match workspace.entry(place).filter(|_| key == NAME)? {
        Entry::Location(location) => &location.areas.get(*at)?.id,
        // Its hexes are in the order of their numbers, not of the file.
        Entry::HexMap(map) => {
            let layout = workspace.layout(&place.file)?;
            let number = hex_number(written(&layout, &place.parent().path)?)?;
            &map.hexes.iter().find(|hex| hex.at == number)?.id
        }
        _ => return None,
    };
    // A name is kept as it is typed, and renaming would trim it.
    let name = name.as_str().filter(|name| one_line(name) == *name)?;
    retype_part(workspace.analysis().ok()?, id, name).ok()
}

/// The file of the last entry of its kind, or else one named for the kind.
fn file_for(kind: Kind, workspace: &Workspace, analysis: &Analysis) -> String {
    if let Some(last) = headers_of(analysis, kind).last() {
        let file = name_of_source(analysis, last.file);
        if workspace.layout(&file).is_some() {
            return file;
        }
    }

    let stem = slug(kind.section_title());
    let file = format!("{stem}.toml");
    if workspace
        .text(&file)
        .is_ok_and(|text| text.trim().is_empty())
    {
        return file;
    }
    workspace.free_name(&stem, "toml")
}

fn free_name(wanted: &str, analysis: &Analysis) -> String {
    let mut name = wanted.to_owned();
    let mut number = 1;
    while !matches!(analysis.scope.find(&name, ANY_KIND), Lookup::Missing) {
        number += 1;
        name = format!("{wanted} {number}");
    }
    name
}
