//! The table of keys tells the truth about what a pack compiles to.

use std::path::Path;

use serde_json::{Value, json};

use super::{Analysis, Input, compile};
use crate::base::files::Memory;
use crate::compile::parse::data_pack;
use crate::compile::parse::keys::{Inheritance, Key, SYNONYMS, Shape, ValueType};
use crate::compile::parse::kinds::{MANIFEST, entry_keys, key_at, shape_of};
use crate::compile::parse::written::{ABILITY_TABLES, all_written};
use crate::game::value::id::Kind;

fn compiled(content: &str) -> Analysis {
    let root = Path::new("/pack");
    let manifest = "[pack]\nid = \"fen\"\nname = \"Fen\"\nversion = \"1.0.0\"";
    let files = Memory::of(root, [("eem.toml", manifest), ("fen.toml", content)]);
    compile(&Input::Pack(root.into()), &files).unwrap()
}

fn written(content: &str) -> Vec<Value> {
    let analysis = compiled(content);
    let entries = analysis.book.own.entries().iter();
    entries.map(|entry| all_written(entry).into()).collect()
}

/// The first definition that a part of the data pack's schema refers to.
fn definition<'a>(schema: &'a Value, part: &Value) -> &'a Value {
    let text = part.to_string();
    let (_, rest) = text.split_once("#/definitions/").expect(&text);
    &schema["definitions"][rest.split('"').next().unwrap()]
}

/// Otherwise `diff` and inheritance would pass over the key without a word.
#[test]
fn each_key_names_a_field_of_the_data_pack() {
    fn check(schema: &Value, shape: &Shape, record: &Value, unstored: &mut Vec<&str>) {
        let fields = &record["properties"];
        for key in shape.keys {
            let field = fields.get(key.field).or_else(|| {
                definition(schema, fields.get(ABILITY_TABLES)?)["properties"].get(key.field)
            });
            match (field, key.value) {
                (Some(field), ValueType::Record(part)) => {
                    check(schema, part, definition(schema, field), unstored)
                }
                (Some(_), _) | (None, ValueType::File(_)) => {}
                (None, _) => unstored.push(key.name),
            }
        }
    }

    let schema = data_pack::schema().to_value();
    let mut unstored = Vec::new();
    for kind in Kind::all() {
        let data = compiled(&format!("[[{}]]\nname = \"A\"", kind.key()));
        let data = json!(data.book.own.entries());
        let mut lists = data.as_object().unwrap().iter();
        let (list, _) = lists.find(|(_, list)| list[0].is_object()).unwrap();
        let record = definition(&schema, &schema["properties"][list]);
        check(&schema, shape_of(kind), record, &mut unstored);
    }
    unstored.sort();
    unstored.dedup();
    assert_eq!(unstored, ["allow", "from", "without"]);
}

#[test]
fn a_key_that_is_left_out_has_its_declared_default() {
    fn check(shape: &Shape, record: &Value) {
        for key in shape.keys {
            let value = &record[key.name];
            if let Some(default) = key.default {
                assert_eq!(value.to_string().trim_matches('"'), default, "{}", key.name);
            }
            if key.is_list_of_records() {
                check(key.shape().unwrap(), &value[0]);
            }
        }
    }

    for kind in Kind::all() {
        let mut source = format!("[[{}]]\nname = \"A\"\n", kind.key());
        for key in shape_of(kind).keys {
            if key.is_list_of_records() {
                source += &format!("{} = [{{ name = \"B\", die = \"d6\" }}]\n", key.name);
            }
        }
        check(shape_of(kind), &written(&source)[0]);
    }

    let book = compiled("").book;
    let default = |path: [&str; 2]| key_at(MANIFEST, &path).unwrap().default.unwrap();
    let theme = &book.assets.theme;
    assert_eq!(default(["pack", "language"]), book.data().pack.language);
    assert_eq!(default(["theme", "paper"]), theme.paper.to_string());
    assert_eq!(default(["theme", "accent"]), theme.accent);
    assert_eq!(default(["theme", "background"]), theme.background);
    assert_eq!(default(["theme", "text"]), theme.text);
}

/// A value that no key has by default.
fn sample(key: &Key) -> Option<Value> {
    Some(match key.value {
        _ if key.name == "name" => return None,
        ValueType::Line | ValueType::Prose | ValueType::File(_) => json!(key.name),
        ValueType::Number { .. } => json!(3),
        ValueType::Levels => json!("2-5"),
        ValueType::Attempts => json!("2 (D)"),
        value => json!(value.suggestions().get(1)?),
    })
}

#[test]
fn each_key_is_inherited_as_it_is_declared() {
    for key in shape_of(Kind::Adversary).keys {
        let Some(value) = sample(key) else {
            continue;
        };
        let adversaries = written(&format!(
            "[[adversary]]\nname = \"Eel\"\n{} = {value}\n\
             [[adversary]]\nname = \"Elver\"\nextends = \"Eel\"",
            key.name
        ));
        let (parent, child) = (&adversaries[0][key.name], &adversaries[1][key.name]);

        assert!(
            *parent == value || parent[0] == value,
            "{}: {parent}",
            key.name
        );
        assert_eq!(
            child == parent,
            key.inheritance != Inheritance::Never,
            "{}",
            key.name
        );
    }
}

#[test]
fn parts_are_written_by_the_names_of_their_keys() {
    let entries = written(
        "[[adversary]]\nname = \"Eel\"\n\
         [[adversary.ability]]\nname = \"Zap (b)\"\ndie = \"d2\"\nrows = [\"Ow.\", \"*Ow!*\"]\n\
         [[homeland]]\nname = \"Reeds\"\nequipment = [\"Net(2)\", \"Mud\"]",
    );
    let rows = json!([{ "text": "Ow." }, { "text": "*Ow!*" }]);
    assert_eq!(
        entries[0]["ability"],
        json!([{ "name": "Zap", "only": ["Bruiser"], "die": "1d2", "rolls": 1, "rows": rows }])
    );
    assert_eq!(entries[1]["equipment"], json!(["Net (2)", "Mud"]));
}

#[test]
fn a_path_leads_past_rolls_and_the_names_of_a_map() {
    let name = |shape, path: &str| {
        let path: Vec<&str> = path.split('.').collect();
        key_at(shape, &path).map(|key| key.name)
    };
    let adversary = shape_of(Kind::Adversary);
    assert_eq!(name(adversary, "ability.rows.1-5.then"), Some("then"));
    assert_eq!(name(adversary, "ability.rows.then"), Some("then"));
    assert_eq!(name(adversary, "ability.rows.1-5"), Some("rows"));
    assert_eq!(name(adversary, "attack.dread"), None);
    assert_eq!(name(MANIFEST, "dependencies.path.version"), Some("version"));
}

#[test]
fn each_synonym_stands_for_a_key() {
    let keys = entry_keys();
    for (word, meant) in SYNONYMS {
        assert!(keys.iter().any(|key| key.name == *meant), "{word}");
    }
}
