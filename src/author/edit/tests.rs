//! Edits change what they are about, and no other byte.

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use crate::author::edit::{self, EditError, Step, child};

fn path(steps: &str) -> Vec<Step> {
    let step = |step: &str| match step.strip_prefix('#') {
        Some(index) => Step::Index(index.parse().unwrap()),
        None => step.into(),
    };
    steps.split(' ').map(step).collect()
}

#[track_caller]
fn set(text: &str, steps: &str, value: Value) -> String {
    edit::set(text, &path(steps), &value).unwrap()
}

#[test]
fn a_new_key_goes_in_the_declared_order() {
    let old = "[[adversary]]\n  name = 'Eel' # slippery\n  # bites\n  dread = \"d6\"\n";
    assert_eq!(
        set(old, "adversary #0 attack", json!(2)),
        "[[adversary]]\n  name = 'Eel' # slippery\n  attack = +2\n  # bites\n  dread = \"d6\"\n"
    );
    assert_eq!(
        set("item = [{ slots = 1 }]", "item #0 name", json!("Net")),
        "item = [{ name = \"Net\", slots = 1 }]"
    );
}

#[test]
fn missing_parents_are_made() {
    let text = set("", "adversary #0 ability #0 set actions", json!(2));
    assert_eq!(
        text,
        "[[adversary]]\n\n[[adversary.ability]]\nset = { actions = 2 }\n"
    );
    assert_eq!(
        set("[pack]\nid = \"p\"\n", "lints stat-outlier", json!("allow")),
        "[pack]\nid = \"p\"\n\n[lints]\nstat-outlier = \"allow\"\n"
    );
    assert_eq!(
        set("[[table]]\nname = \"T\"\n", "table #0 rows 12+", json!("a")),
        "[[table]]\nname = \"T\"\nrows.\"12+\" = \"a\"\n"
    );
}

#[test]
fn prose_takes_its_lines_and_the_files_line_ending() {
    assert_eq!(
        set(
            "\u{feff}[[item]]\r\nname = \"Net\"",
            "item #0 description",
            json!("One.\n\n\"Two\"\\")
        ),
        "\u{feff}[[item]]\r\nname = \"Net\"\r\n\
         description = \"\"\"\r\nOne.\r\n\r\n\"Two\"\\\\\"\"\""
    );
}

#[test]
fn a_shorthand_grows_when_it_must() {
    let old = "[[table]]\nrows.\"1–2\" = 'An eel.' # wet\n";
    assert_eq!(
        set(old, "table #0 rows 1-2 text", json!("A toad.")),
        "[[table]]\nrows.\"1–2\" = \"A toad.\" # wet\n"
    );
    assert_eq!(
        set(old, "table #0 rows #0 name", json!("Eel")),
        "[[table]]\nrows.\"1–2\" = { name = \"Eel\", text = 'An eel.' } # wet\n"
    );
    assert_eq!(
        set(
            "[[adversary]]\nsize = 'Tiny'\n",
            "adversary #0 size #1",
            json!("Huge")
        ),
        "[[adversary]]\nsize = ['Tiny', \"Huge\"]\n"
    );
}

#[test]
fn setting_a_list_leaves_the_elements_that_stay() {
    let old = "[[table]]\nrows = [\n  'a', # one\n  'b', # two\n  'c', # three\n]\n";
    assert_eq!(
        set(old, "table #0 rows", json!(["a", "c"])),
        "[[table]]\nrows = [\n  'a', # one\n  'c', # three\n]\n"
    );
}

#[test]
fn a_cleared_key_leaves_its_comments() {
    let old = "[[item]]\n# Stats\nblock = 1 # the most\nslots = 2\n";
    assert_eq!(
        set(old, "item #0 block", Value::Null),
        "[[item]]\n# Stats\n# the most\nslots = 2\n"
    );
}

const INTERLEAVED: &str = "\
#:schema x
# About the eel
[[adversary]]
name = \"Eel\"

[[table]]
name = \"Loot\"

[[adversary.ability]]
name = \"Bite\"
# only = []

# ---- Big ones ----

[[adversary]]
name = \"Pike\"
";

#[test]
fn an_entry_moves_with_all_its_sections_and_comments() {
    let eel = "# About the eel\n[[adversary]]\nname = \"Eel\"\n\n\
        [[adversary.ability]]\nname = \"Bite\"\n# only = []\n";
    let rest = "#:schema x\n\n[[table]]\nname = \"Loot\"\n\n\
        # ---- Big ones ----\n\n[[adversary]]\nname = \"Pike\"\n";
    let first = path("adversary #0");
    let moved = edit::move_to(INTERLEAVED, &first, 1).unwrap();
    assert_eq!(moved, format!("{rest}\n{eel}"));

    let (left, clipping) = edit::cut(INTERLEAVED, &first).unwrap();
    assert_eq!(left, rest);
    assert_eq!(
        edit::paste("# Mine\r\n", &first, &clipping).unwrap(),
        format!("# Mine\n\n{eel}").replace('\n', "\r\n")
    );
    assert_eq!(
        edit::paste("adversary = []\n", &first, &clipping).unwrap(),
        "adversary = [\n  # About the eel\n  # only = []\n  \
        { name = \"Eel\", ability = [{ name = \"Bite\" }] },\n]\n"
    );
}

#[test]
fn rows_keep_their_comments_when_their_rolls_change() {
    let rows = path("table #0 rows");
    let list = "[[table]]\n# All\nrows = [\n  # first\n  'a',\n  'b', # second\n]\n";
    let keyed = edit::renumber(list, &rows, &["1-3", "4+"]).unwrap();
    assert_eq!(
        keyed,
        "[[table]]\n# All\n# first\nrows.1-3 = 'a'\nrows.\"4+\" = 'b' # second\n"
    );
    assert_eq!(
        edit::renumber(&keyed, &rows, &["4+", "1-3"]).unwrap(),
        "[[table]]\n# All\n# first\nrows.\"4+\" = 'a'\nrows.1-3 = 'b' # second\n"
    );
    assert_eq!(
        edit::rename_key(
            "[[table]]\n[table.rows.1]\ntext = 'a'\n",
            &child(&rows, "1"),
            "1-2"
        )
        .unwrap(),
        "[[table]]\n[table.rows.1-2]\ntext = 'a'\n"
    );
    assert_eq!(
        edit::rename_key(&keyed, &child(&rows, "1-3"), "4+"),
        Err(EditError::Taken(child(&rows, "4+")))
    );
}

#[test]
fn a_refusal_names_its_cause() {
    let why = |text: &str, steps: &str| {
        let error = edit::set(text, &path(steps), &json!(1)).unwrap_err();
        error.to_string()
    };
    assert!(why("[[item]]\nname = Net\n", "item #0 slots").starts_with("line 2 cannot be read"));
    let deep = format!("[[item]]\n{}b = 1", "a.".repeat(40));
    assert_eq!(
        why(&deep, "item #0 slots"),
        "line 2 cannot be read: lists and tables are nested more than 32 deep"
    );
    assert_eq!(
        why("[[item]]\n", "item #2 slots"),
        "the file has no `item › 3`"
    );
}

/// Every spelling, and a different comment wherever one can stand.
const SPELLINGS: &str = include_str!("../../../tests/fixtures/spellings.toml");

fn paths(value: &Value, here: &[Step], all: &mut Vec<Vec<Step>>) {
    let parts: Vec<(Step, &Value)> = match value {
        Value::Object(keys) => keys.iter().map(|(k, v)| (k.as_str().into(), v)).collect(),
        Value::Array(list) => list
            .iter()
            .enumerate()
            .map(|(i, v)| (i.into(), v))
            .collect(),
        _ => Vec::new(),
    };
    for (step, part) in parts {
        all.push(child(here, step));
        paths(part, &all[all.len() - 1].clone(), all);
    }
}

fn at<'a>(value: &'a mut Value, path: &[Step]) -> &'a mut Value {
    path.iter().fold(value, |value, step| match step {
        Step::Index(index) => &mut value[index],
        Step::Key(key) => &mut value[key],
    })
}

/// A table or list that only its parts imply goes with the last of them.
fn pruned(value: &Value) -> Value {
    match value {
        Value::Array(list) => list.iter().map(pruned).collect(),
        Value::Object(keys) => {
            let keys = keys.iter().map(|(key, value)| (key, pruned(value)));
            keys.filter(|(_, value)| *value != json!([]) && *value != json!({}))
                .collect()
        }
        _ => value.clone(),
    }
}

/// Read by another parser than the editor's.
fn value_of(text: &str) -> Value {
    toml::from_str(&text.replace("\r\n", "\n")).unwrap()
}

fn comments(text: &str) -> Vec<&str> {
    let names = text.split("# c").skip(1);
    let mut names: Vec<&str> = names.filter_map(|rest| rest.lines().next()).collect();
    names.sort();
    names
}

fn is_within(short: &str, long: &str) -> bool {
    let mut long = long.bytes();
    short.bytes().all(|byte| long.any(|other| other == byte))
}

/// Makes one edit, and checks it against the same edit of the value.
fn checked(old: &str, action: usize, path: &[Step], to: Index) -> String {
    let mut expected = value_of(old);
    let (last, parent) = path.split_last().unwrap();
    let is_rows = |path: &[Step]| path.last() == Some(&"rows".into());
    let own = at(&mut expected, path).clone();
    let whole = at(&mut expected, parent);
    let count = whole.as_array().map_or(0, Vec::len);

    let new = match (action, last) {
        (0, _) if !own.is_object() && !own.is_array() => {
            *at(&mut expected, path) = json!("N\nW");
            let new = edit::set(old, path, &json!("N\nW")).unwrap();
            let (before, after) = new
                .split_once("\"\"\"\nN\nW\"\"\"")
                .unwrap_or_else(|| new.split_once("\"\"\"\r\nN\r\nW\"\"\"").unwrap());
            assert!(old.starts_with(before) && old.ends_with(after), "{new}");
            edit::set(&new, path, &json!("M")).inspect(|_| *at(&mut expected, path) = json!("M"))
        }
        (1, _) if own.is_object() => {
            let key = *to.get(&["name", "text", "block", "allow", "0", "9"]);
            if own.get(key).is_some() || (is_rows(path) && key.len() > 1) {
                return old.into();
            }
            at(&mut expected, path)[key] = json!("new");
            edit::set(old, &child(path, key), &json!("new")).inspect(|new| {
                assert!(is_within(old, new), "{new}");
            })
        }
        (2, _) => {
            match last {
                Step::Index(index) => drop(whole.as_array_mut().unwrap().remove(*index)),
                Step::Key(key) => drop(whole.as_object_mut().unwrap().remove(key)),
            }
            edit::remove(old, path).inspect(|new| assert!(is_within(new, old), "{new}"))
        }
        (3, Step::Index(index)) => {
            whole.as_array_mut().unwrap().insert(*index, own);
            edit::duplicate(old, path).inspect(|new| assert!(is_within(old, new), "{new}"))
        }
        (4, Step::Index(_)) => {
            let index = to.index(count + 1);
            whole.as_array_mut().unwrap().insert(index, own.clone());
            edit::insert(old, &child(parent, index), &own).inspect(|new| {
                assert!(is_within(old, new), "{new}");
            })
        }
        (5, Step::Index(index)) => {
            let list = whole.as_array_mut().unwrap();
            list.remove(*index);
            list.insert(to.index(count), own);
            edit::move_to(old, path, to.index(count))
        }
        (5, Step::Key(roll)) if is_rows(parent) => {
            let index = to.index(whole.as_object().unwrap().len());
            edit::move_to(old, path, index).inspect(|new| {
                let mut read = edit::read(new).unwrap();
                let rows = at(&mut read, parent).as_object().unwrap();
                assert_eq!(rows.keys().nth(index), Some(roll), "{new}");
            })
        }
        (6, _) if is_rows(path) => {
            let mut read = edit::read(old).unwrap();
            let rows: Vec<Value> = match at(&mut read, path).take() {
                Value::Object(rows) => rows.into_values().collect(),
                list => serde_json::from_value(list).unwrap(),
            };
            let rolls: Vec<String> = (2..rows.len() + 2).map(|roll| roll.to_string()).collect();
            *at(&mut expected, path) = rolls.iter().zip(rows).collect();
            edit::renumber(old, path, &Vec::from_iter(rolls.iter().map(String::as_str)))
        }
        _ => return old.into(),
    };

    let context = format!("action {action} at {path:?} in\n{old}");
    let new = new.unwrap_or_else(|error| panic!("{error}: {context}"));
    assert_eq!(
        pruned(&value_of(&new)),
        pruned(&expected),
        "{context}\n{new}"
    );
    if ![2, 3].contains(&action) {
        assert_eq!(comments(&new), comments(old), "{context}\n{new}");
    }
    assert_eq!(new.starts_with('\u{feff}'), old.starts_with('\u{feff}'));
    let bare_newlines = new.matches('\n').count() - new.matches("\r\n").count();
    assert!(if old.contains('\r') {
        bare_newlines == 0
    } else {
        !new.contains('\r')
    });
    new
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn edits_of_the_text_agree_with_edits_of_its_value_and_keep_the_rest(
        steps in prop::collection::vec((0..7usize, any::<Index>(), any::<Index>()), 1..16),
        (has_bom, is_crlf, is_unended) in any::<(bool, bool, bool)>(),
    ) {
        let mut text = String::from(if is_unended { SPELLINGS.trim_end() } else { SPELLINGS });
        if is_crlf {
            text = text.replace('\n', "\r\n");
        }
        if has_bom {
            text.insert(0, '\u{feff}');
        }

        for (action, place, to) in steps {
            let mut all = Vec::new();
            paths(&value_of(&text), &[], &mut all);
            if action == 6 {
                all.retain(|path| path.last() == Some(&"rows".into()));
            }
            if !all.is_empty() {
                text = checked(&text, action, place.get::<Vec<Step>>(&all), to);
            }
        }
    }
}
