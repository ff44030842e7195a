//! A new name makes a new id unless the author pinned it. Then only the content shows a rename.

use std::collections::HashMap;

use serde_json::{Map, Value};

use crate::compile::parse::keys::{Inheritance, Key, Shape};
use crate::compile::parse::kinds::shape_of;
use crate::compile::parse::written::all_written;
use crate::game::model::Entry;
use crate::game::model::adversary::{Adversary, STATS_PART};
use crate::game::value::id::{Id, Kind};

pub type EntriesById<'a> = HashMap<&'a Id, Entry<'a>>;

/// Unrelated entries often agree on a few numbers: many an item has one Slot and costs copper.
const TELLING_VALUES: usize = 5;

/// An entry without its id and name, which the ids of its parts do without too.
pub fn content(entry: Entry<'_>) -> Value {
    let mut json = serde_json::to_value(entry).unwrap_or_default();
    if entry.kind().part_noun().is_some() {
        let text = json.to_string().replace(&format!("{}#", entry.id()), "#");
        json = serde_json::from_str(&text).unwrap_or(json);
    }
    if let Some(fields) = json.as_object_mut() {
        fields.retain(|key, _| key != "id" && key != "name");
    }
    json
}

/// The old entry that each new id continues: the only one to go with the same telling content.
pub fn find<'a>(old: &EntriesById<'a>, new: &EntriesById<'a>) -> EntriesById<'a> {
    let gone = only_in(old, new);
    let mut renames = HashMap::new();
    for (content, arrivals) in only_in(new, old) {
        if let ([arrival], Some([former])) = (&arrivals[..], gone.get(&content).map(Vec::as_slice))
            && is_telling(*arrival, new)
        {
            renames.insert(arrival.id(), *former);
        }
    }
    renames
}

/// The entries of one release that the other lacks, by their content.
fn only_in<'a>(
    one: &EntriesById<'a>,
    other: &EntriesById<'a>,
) -> HashMap<(Kind, String), Vec<Entry<'a>>> {
    let mut entries: HashMap<_, Vec<_>> = HashMap::new();
    for (id, entry) in one {
        if !other.contains_key(id) {
            let content = (entry.kind(), content(*entry).to_string());
            entries.entry(content).or_default().push(*entry);
        }
    }
    entries
}

/// Whether the entry says so much of its own that no other would say the same by chance.
fn is_telling(entry: Entry<'_>, pack: &EntriesById<'_>) -> bool {
    let mut own = all_written(entry);
    own.retain(|key, _| key != "id" && key != "name");

    let shape = shape_of(entry.kind());
    if let Some(child) = entry.as_adversary()
        && let Some(parent) = &child.extends
    {
        let parents = pack.get(parent).map(|parent| all_written(*parent));
        own.retain(|name, value| match &parents {
            Some(parents) => parents.get(name) != Some(value),
            None => !shape
                .key(name)
                .is_some_and(|key| may_be_inherited(child, parent, key)),
        });
    }
    record_weight(shape, &own) >= TELLING_VALUES
}

/// Another pack's adversary is not at hand, but what came from the SRD is marked.
fn may_be_inherited(child: &Adversary, parent: &Id, key: &Key) -> bool {
    let is_marked = |part: &str| child.srd_parts.iter().any(|marked| marked == part);
    match key.inheritance {
        Inheritance::Never => false,
        _ if !parent.is_srd() => true,
        Inheritance::AsStat | Inheritance::WithType => is_marked(STATS_PART) || is_marked(key.name),
        Inheritance::AsText => is_marked(key.name),
        Inheritance::ByName => child.abilities.iter().all(|ability| ability.from_srd),
    }
}

fn record_weight(shape: &Shape, record: &Map<String, Value>) -> usize {
    let keys = shape.keys.iter();
    keys.filter_map(|key| Some(weight(key, record.get(key.name)?)))
        .sum()
}

/// The author's own words tell an entry apart by themselves.
fn weight(key: &Key, value: &Value) -> usize {
    match value {
        Value::Array(items) => items.iter().map(|item| weight(key, item)).sum(),
        Value::Object(fields) => key.shape().map_or(0, |shape| record_weight(shape, fields)),
        Value::String(_) if key.is_prose() => TELLING_VALUES,
        Value::String(text) => usize::from(key.default != Some(text)),
        Value::Number(number) => usize::from(key.default != Some(&number.to_string())),
        Value::Bool(is_set) => usize::from(*is_set),
        Value::Null => 0,
    }
}
