//! A source pack and its data pack, as stored with format 1.
//! Neither is ever edited: both must keep opening whole.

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
        Value::Object(fields) => {
            for (key, value) in fields {
                assert_holds(now.get(key).expect(key), value, &format!("{path}/{key}"));
            }
        }
        Value::Array(items) => {
            assert_eq!(now.as_array().map(Vec::len), Some(items.len()), "{path}");
            for (at, item) in items.iter().enumerate() {
                assert_holds(&now[at], item, &format!("{path}/{at}"));
            }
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
    let dependencies = "[dependencies]\nevery-key = { path = \"../every-key.json\" }\n\
                        hills = { path = \"../source/hills\" }";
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

/// Editors check an author's files against the schemas, and other programs a data pack.
#[test]
fn the_stored_files_fit_the_schemas() {
    let (folder, data_pack) = stored();
    let source = |file| toml::from_str::<Value>(&folder.read(file)).unwrap();
    let files = [
        ("source", source("source/entries.toml")),
        ("manifest", source("source/eem.toml")),
        ("pack", data_pack),
    ];
    for (name, file) in files {
        let schema = folder.run(&["schema", name]).json();
        assert_eq!(
            jsonschema::validate(&schema, &file).map_err(|error| error.to_string()),
            Ok(())
        );
    }
}
