//! The schemas agree with the compiler.

use crate::common::{Scratch, project};
use serde_json::Value;

fn schema(name: &str) -> Value {
    Scratch::empty().run(&["schema", name]).json()
}

fn fits(schema_name: &str, toml: &str) -> bool {
    jsonschema::is_valid(
        &schema(schema_name),
        &toml::from_str::<Value>(toml).unwrap(),
    )
}

#[test]
fn the_schemas_accept_what_eemc_accepts() {
    let files = ["content", "tests/format-1"]
        .into_iter()
        .flat_map(|folder| walkdir::WalkDir::new(project(folder)));
    for file in files
        .map(Result::unwrap)
        .filter(|file| file.path().extension().is_some_and(|found| found == "toml"))
        .filter(|file| file.file_name() != "not-content.toml")
    {
        let name = if file.file_name() == "eem.toml" {
            "manifest"
        } else {
            "source"
        };
        assert!(
            fits(name, &std::fs::read_to_string(file.path()).unwrap()),
            "{}",
            file.path().display()
        );
    }
    let lenient = "[[adversary]]\nname = 7\nlevel = 3\nclasses = \"g, b\"\nparley = \"1(d)\"\nattack = \"+2\"\ndefense = 0\ndread = 3\n\
                   type = \" CREATURE\"\nallow = \"stat-outlier\"\nblock = 4\n[[table]]\nname = \"T\"\ndie = \"D2\"\nrows = [\"a\", { name = \"b\", then = \"T\" }]";
    assert_eq!(Scratch::pack(lenient).faults(), [""; 0]);
    assert!(fits("source", lenient));
}

#[test]
fn the_source_schema_rejects_unknown_keys_and_offers_keywords() {
    assert!(!fits("source", "[[adversary]]\nname = \"Eel\"\nhp = 3"));
    let adversary = &schema("source")["properties"]["adversary"]["items"]["properties"];
    assert!(
        adversary["size"].to_string().contains("\"Huge\"")
            && adversary["allow"].to_string().contains("\"stat-outlier\"")
    );
}

#[test]
fn schemas_are_self_contained_draft_7_and_describe_every_key() {
    fn check(schema: &Value) {
        for (key, property) in schema
            .get("properties")
            .and_then(Value::as_object)
            .into_iter()
            .flatten()
        {
            assert!(
                property["description"]
                    .as_str()
                    .is_some_and(|text| !text.is_empty()),
                "{key}"
            );
        }
        assert!(
            schema["$ref"]
                .as_str()
                .is_none_or(|target| target.starts_with("#/definitions/"))
        );
        schema
            .as_array()
            .into_iter()
            .flatten()
            .chain(
                schema
                    .as_object()
                    .into_iter()
                    .flat_map(|fields| fields.values()),
            )
            .for_each(check);
    }
    for schema in ["source", "manifest", "pack"].map(schema) {
        assert!(
            schema["$schema"].as_str().unwrap().contains("draft-07")
                && jsonschema::draft7::meta::is_valid(&schema)
        );
        check(&schema);
    }
}
