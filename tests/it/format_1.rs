//! A source pack and its data pack, as stored with format 1. Neither is ever edited: both must keep opening whole.

use std::collections::BTreeSet;

use crate::common::Scratch;
use serde_json::Value;

fn stored() -> (Scratch, Value) {
    let folder = Scratch::copy_of("tests/format-1");
    let data_pack = serde_json::from_str(&folder.read("every-key.json")).unwrap();
    (folder, data_pack)
}

/// Later releases may add fields, but lose and change none.
#[track_caller]
fn assert_holds(now: &Value, stored: &Value, path: &str) {
    match stored {
        Value::Object(fields) => fields.iter().for_each(|(key, value)| {
            assert_holds(now.get(key).expect(key), value, &format!("{path}/{key}"))
        }),
        Value::Array(items) => {
            assert_eq!(now.as_array().map(Vec::len), Some(items.len()), "{path}");
            items
                .iter()
                .enumerate()
                .for_each(|(at, item)| assert_holds(&now[at], item, &format!("{path}/{at}")));
        }
        _ => assert_eq!(now, stored, "{path}"),
    }
}

#[test]
fn the_source_pack_builds_all_that_its_data_pack_holds() {
    let (folder, data_pack) = stored();
    folder.run(&["check", "source", "--deny-warnings"]).exits(0);
    folder.run(&["build", "source", "--out", "out"]).exits(0);
    assert_holds(
        &serde_json::from_str(&folder.read("out/every-key.json")).unwrap(),
        &data_pack,
        "",
    );
}

#[test]
fn the_data_pack_opens_whole_as_a_dependency() {
    let (folder, data_pack) = stored();
    let dependencies = "[dependencies]\nevery-key = { path = \"../every-key.json\" }\nhills = { path = \"../source/hills\" }";
    folder.write(
        "user/eem.toml",
        format!("{}{dependencies}", crate::common::MANIFEST),
    );
    let entries = data_pack
        .as_object()
        .unwrap()
        .values()
        .filter_map(Value::as_array)
        .flatten();
    let entries: Vec<&Value> = entries
        .filter(|entry| entry["id"].as_str().is_some_and(|id| id.contains('/')))
        .collect();
    assert!(entries.len() >= 10);
    for entry in entries {
        let id = entry["id"].as_str().unwrap();
        assert_holds(
            &folder
                .run(&["show", id, "--pack", "user", "--format", "json"])
                .exits(0)
                .json(),
            entry,
            id,
        );
    }
}

/// A key that comes after format 1 belongs in a newer stored pack, and is to be listed here as an exception.
#[test]
fn the_source_pack_uses_every_key() {
    fn declared(schema: &Value, path: &str, keys: &mut BTreeSet<String>) {
        for (key, inner) in schema["properties"]
            .as_object()
            .into_iter()
            .flatten()
            .filter(|_| path != "/lints")
        {
            keys.insert(format!("{path}/{key}"));
            declared(inner, &format!("{path}/{key}"), keys);
        }
        let inner = ["items", "additionalProperties"]
            .into_iter()
            .filter_map(|key| schema.get(key));
        inner
            .chain(schema["anyOf"].as_array().into_iter().flatten())
            .for_each(|inner| declared(inner, path, keys));
    }
    fn strike_used(value: &Value, path: &str, keys: &mut BTreeSet<String>, all: &BTreeSet<String>) {
        value
            .as_array()
            .into_iter()
            .flatten()
            .for_each(|item| strike_used(item, path, keys, all));
        for (key, inner) in value.as_object().into_iter().flatten() {
            let longer = format!("{path}/{key}");
            keys.remove(&longer);
            // A roll or a dependency's id is a key that no schema lists.
            strike_used(
                inner,
                if all.contains(&longer) { &longer } else { path },
                keys,
                all,
            );
        }
    }
    let (folder, _) = stored();
    for (schema, file) in [
        ("source", "source/entries.toml"),
        ("manifest", "source/eem.toml"),
    ] {
        let mut all = BTreeSet::new();
        declared(&folder.run(&["schema", schema]).json(), "", &mut all);
        let mut unused = all.clone();
        strike_used(
            &toml::from_str(&folder.read(file)).unwrap(),
            "",
            &mut unused,
            &all,
        );
        assert!(all.len() > 20 && unused.is_empty(), "{unused:?}");
    }
}
