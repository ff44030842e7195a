//! Made-up requests of the Studio, with the pack that they are about, as `studio` takes them.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::{Value, json};

use super::texts::{ADVENTURE, MAP, SMALL, damaged_pack, hex_map, pieces};
use crate::author::edit;

/// One of each sort, which all fit `pack`.
pub const REQUESTS: &str = include_str!("../../../tests/fixtures/requests.jsonl");
const SPELLINGS: &str = include_str!("../../../tests/fixtures/spellings.toml");

pub fn pack() -> String {
    [SMALL, ADVENTURE, MAP].join("\n")
}

/// A few of the requests, each aimed at any place and with any value changed.
pub fn damaged() -> impl Strategy<Value = String> {
    let pack = prop_oneof![
        Just(pack()),
        Just(SPELLINGS.into()),
        damaged_pack(),
        hex_map()
    ];
    let request = select(Vec::from_iter(REQUESTS.lines()));
    let requests = prop::collection::vec((request, any::<[Index; 4]>(), value()), 1..10);
    (pack, requests).prop_map(|(pack, requests)| {
        let places = parts(&edit::read(&pack).unwrap_or_default());
        let mut lines = String::new();
        for (request, [changed, aims @ ..], value) in requests {
            let mut request: Value = serde_json::from_str(request).expect("it is JSON");
            let paths = parts(&request)
                .into_iter()
                .filter(|it| is_path_of_place(it));
            // About half of them keep their own place.
            for (path, aim) in paths
                .zip(aims)
                .filter(|(_, aim)| aim.index(2 * places.len()) % 2 == 0)
            {
                if let Some(old @ Value::Array(_)) = request.pointer_mut(&pointer(&path)) {
                    *old = aim.get(&places).clone().into();
                }
            }

            let mut parts = parts(&request);
            parts.retain(|path| path.last().is_none_or(|step| step != "type"));
            let old = request.pointer_mut(&pointer(changed.get::<Vec<Value>>(&parts)));
            if let Some(old) = old.filter(|old| !old.is_object()) {
                *old = value;
            }
            lines += &format!("{request}\n");
        }
        format!("{lines}\x0c{pack}")
    })
}

fn value() -> impl Strategy<Value = Value> {
    let numbers = [
        0,
        1,
        2,
        -1,
        200,
        1000,
        i32::MIN.into(),
        i32::MAX.into(),
        i64::MAX,
    ];
    let names = [
        "name", "rows", "text", "grid", "eem.toml", "one.md", "0101", "1-3", "d66",
    ];
    let plain = prop_oneof![
        select(numbers.to_vec()).prop_map(Value::from),
        select(names.to_vec()).prop_map(Value::from),
        pieces(4).prop_map(Value::from),
        select(vec![Value::Null, json!(true), json!(0.5), json!(u64::MAX)]),
    ];
    plain.prop_recursive(2, 6, 3, move |inner| {
        let key = prop_oneof![select(names.to_vec()).prop_map(String::from), pieces(2)];
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..3).prop_map(Value::from),
            prop::collection::vec((key, inner), 0..3).prop_map(Value::from_iter),
        ]
    })
}

/// The steps to a value itself, and to all that is in it.
fn parts(value: &Value) -> Vec<Vec<Value>> {
    let children: Vec<(Value, &Value)> = match value {
        Value::Object(keys) => keys.iter().map(|(key, it)| (json!(key), it)).collect(),
        Value::Array(list) => (0..).zip(list).map(|(at, it)| (json!(at), it)).collect(),
        _ => Vec::new(),
    };
    let mut all = vec![Vec::new()];
    for (step, child) in children {
        all.extend(
            parts(child)
                .into_iter()
                .map(|rest| [vec![step.clone()], rest].concat()),
        );
    }
    all
}

fn is_path_of_place(steps: &[Value]) -> bool {
    steps.last().is_some_and(|step| step == "path")
}

fn pointer(steps: &[Value]) -> String {
    let step = |step: &Value| format!("/{}", step.to_string().trim_matches('"'));
    steps.iter().map(step).collect()
}
