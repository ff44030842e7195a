//! What every form does: reading, writing, renaming and fixing.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

use super::{EEL, FINDS, Page, at, below};

#[test]
fn forms_alone_make_an_adversary_and_a_table_that_names_it() {
    let mut page = Page::with("");
    let eel = page.edit(json!({ "type": "add", "kind": "adversary", "name": "Eel" }));

    let faults = page.faults();
    assert!(
        faults.iter().all(|fault| fault["isUnfinished"] == true),
        "{faults:?}"
    );
    let lacking: Vec<&Value> = faults
        .iter()
        .map(|fault| &fault["place"]["path"][2])
        .collect();
    assert_eq!(
        json!(lacking),
        json!(["level", "classes", "parley", "attack", "defense", "dread"])
    );
    let preview = page.ask(json!({ "type": "preview", "of": { "type": "part", "place": eel } }));
    assert!(
        preview["html"]
            .as_str()
            .unwrap()
            .contains("id=\"adversary-eel\"")
    );

    page.set(&eel, "level", json!("1-4"));
    page.set(&eel, "classes", json!(["Goon", "Bruiser"]));
    page.set(&eel, "dread", json!("1d6"));
    page.set(&eel, "attack", json!("+1"));
    page.set(&eel, "defense", json!(-1));
    page.set(&eel, "parley", json!("1"));

    let table = page.edit(json!({ "type": "add", "kind": "encounter_table" }));
    let rows = below(&table, json!("rows"));
    for text in ["2 Eels (L1-G)", "Mud."] {
        page.edit(json!({ "type": "insert", "list": rows, "values": [{ "text": text }] }));
    }
    assert_eq!(page.faults(), [] as [Value; 0]);
    assert_eq!(page.read(&table)["values"]["die"], "d2");
    assert_eq!(page.read(&eel)["users"], json!(["New Encounter Table"]));

    let published = page.ask(json!({ "type": "publish", "target": "html" }));
    assert_eq!(published["files"][0]["path"], "soggy-fen.html");
    let published = page.ask(json!({ "type": "publish", "target": "html", "edition": "players" }));
    assert_eq!(published["files"][0]["path"], "soggy-fen-players.html");
}

#[test]
fn a_form_reads_any_spelling_and_leaves_comments() {
    let mut page = Page::with(EEL);
    let eel = at(json!(["adversary", 0]));
    assert_eq!(
        page.read(&eel)["values"]["classes"],
        json!(["Goon", "Bruiser"])
    );

    page.set(&eel, "attack", json!("2"));
    assert_eq!(page.files["a.toml"], EEL.replace("+1", "+2"));
}

#[test]
fn any_size_and_one_size_replace_each_other() {
    let mut page = Page::with(&format!("{EEL}size = \"Small\"\n"));
    let eel = at(json!(["adversary", 0]));

    page.set(&eel, "size", json!(["Small", "Any"]));
    assert_eq!(page.read(&eel)["values"]["size"], json!(["Any"]));
    page.set(&eel, "size", json!(["Huge", "Any"]));
    assert_eq!(page.read(&eel)["values"]["size"], json!(["Huge"]));
}

#[test]
fn a_variant_shows_what_it_inherits() {
    let mut page = Page::with(EEL);
    let id = "soggy-fen/adversary/eel";
    let variant = page.edit(json!({ "type": "add", "kind": "adversary", "extends": id }));
    page.set(&variant, "attack", json!(3));

    let reading = page.read(&variant);
    assert_eq!(
        reading["values"],
        json!({ "name": "Eel Variant", "extends": "Eel", "attack": 3 })
    );
    assert_eq!(reading["inherited"]["attack"], 1);
    assert_eq!(reading["inherited"]["level"], "1-4");
}

#[test]
fn renaming_mends_links_and_refuses_a_taken_name() {
    let mut page = Page::with(&format!("{EEL}{FINDS}"));
    let rename =
        |name| json!({ "type": "rename", "entry": at(json!(["adversary", 0])), "name": name });
    assert!(
        page.refusal(rename("Finds"))
            .contains("Choose another name")
    );

    page.edit(rename("Moray"));
    assert!(page.files["a.toml"].contains("An [[Moray]]."));
    assert_eq!(page.faults(), [] as [Value; 0]);
}

#[test]
fn a_fault_stands_at_its_field_and_its_fix_mends_it() {
    let mut page = Page::with(&format!("{EEL}{}", FINDS.replace("[[Eel]]", "[[Findz]]")));
    let fault = page.faults().remove(0);
    assert_eq!(fault["place"], at(json!(["table", 0, "rows", 0, "text"])));

    page.edit(json!({ "type": "fix", "fault": fault["id"], "fix": 0 }));
    assert!(page.files["a.toml"].contains("An [[Finds]]."));
    let again = page.refusal(json!({ "type": "fix", "fault": fault["id"], "fix": 0 }));
    assert!(again.contains("has changed"));
}

#[test]
fn a_syntax_error_opens_as_text_and_takes_no_edit() {
    let mut page = Page::with(&format!("{EEL}block = = 1\n"));
    let eel = at(json!(["adversary", 0]));
    assert_eq!(page.read(&eel)["type"], "broken");
    assert_eq!(page.read(&eel)["line"], 10);
    let change = json!({ "type": "set", "place": below(&eel, json!("attack")), "value": 2 });
    assert!(page.refusal(change).contains("line 10 cannot be read"));
}

#[test]
fn completion_counts_in_the_pages_units() {
    let mut page = Page::with(EEL);
    let offer = page.ask(json!({ "type": "complete", "text": "🐟 [[Ee", "cursor": 7 }));
    assert_eq!((&offer["from"], &offer["to"]), (&json!(5), &json!(7)));
    assert_eq!(offer["options"][0]["text"], "Eel]]");
}

/// A value of the sort that a control gives, picked by `choice`.
fn entered(control: &Value, choice: usize) -> Value {
    let texts = [
        "",
        "2",
        "1d6",
        "-1",
        "Eel",
        "a \"b\"\n\\c",
        "[[Eel]] (L1-G)",
        "1-4",
        "é",
    ];
    match control["type"].as_str().unwrap() {
        "flag" => choice.is_multiple_of(2).into(),
        "list" => json!([entered(&control["item"], choice)]),
        "choice" if control["many"] == true => json!([control["choices"][0]]),
        "map" => Value::Null,
        "rows" => json!([texts[choice % texts.len()]]),
        "record" => {
            let fields = control["form"]["fields"].as_array().unwrap();
            let field = &fields[choice % fields.len()];
            json!({ field["key"].as_str().unwrap(): entered(&field["control"], choice / 2) })
        }
        _ => texts[choice % texts.len()].into(),
    }
}

proptest! {
    #![proptest_config(Config {
        cases: 40,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn whatever_is_entered_leaves_an_entry_with_a_form_and_a_preview(
        kind: usize,
        entries in prop::collection::vec(any::<(usize, usize)>(), 0..10),
    ) {
        let mut page = Page::with(EEL);
        let description = page.ask(json!({ "type": "describe" }));
        let kinds = description["kinds"].as_array().unwrap();
        let kind = &kinds[kind % kinds.len()];
        let fields = kind["form"]["fields"].as_array().unwrap();

        let place = page.edit(json!({ "type": "add", "kind": kind["key"] }));
        for (field, choice) in entries {
            let field = &fields[field % fields.len()];
            page.set(&place, field["key"].as_str().unwrap(), entered(&field["control"], choice));
        }

        prop_assert_eq!(&page.read(&place)["type"], "record");
        prop_assert!(page.files["a.toml"].starts_with(EEL));
        prop_assert!(page.faults().iter().all(|fault| fault["isSyntax"] == false));
        page.ask(json!({ "type": "preview", "of": { "type": "book", "at": place } }));
        page.ask(json!({ "type": "balance", "place": place }));
    }
}
