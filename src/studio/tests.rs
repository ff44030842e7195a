//! The Studio's requests, as the page makes them.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

use super::Studio;

mod adventures;

struct Page {
    studio: Studio,
    files: BTreeMap<String, String>,
}

impl Page {
    fn with(content: &str) -> Page {
        let mut page = Page {
            studio: Studio::default(),
            files: BTreeMap::new(),
        };
        let mut files = page.ask(json!({ "type": "start", "name": "Soggy Fen" }));
        let content = json!({ "path": "a.toml", "text": content });
        files.as_array_mut().unwrap().push(content);
        page.take(&json!({ "write": files, "remove": [] }));
        page
    }

    fn answer(&mut self, request: &Value) -> Value {
        serde_json::from_str(&self.studio.answer(&request.to_string())).unwrap()
    }

    #[track_caller]
    fn ask(&mut self, request: Value) -> Value {
        let answer = self.answer(&request);
        assert!(answer["refused"].is_null(), "{request}: {answer}");
        answer[request["type"].as_str().unwrap()].clone()
    }

    #[track_caller]
    fn edit(&mut self, change: Value) -> Value {
        let changed = self.ask(json!({ "type": "edit", "change": change }));
        self.take(&changed);
        changed["select"].clone()
    }

    fn refusal(&mut self, change: Value) -> String {
        let answer = self.answer(&json!({ "type": "edit", "change": change }));
        answer["refused"].as_str().unwrap().into()
    }

    fn take(&mut self, changed: &Value) {
        let (write, remove) = (&changed["write"], &changed["remove"]);
        let text = |value: &Value| value.as_str().unwrap().to_owned();
        for file in write.as_array().unwrap() {
            self.files.insert(text(&file["path"]), text(&file["text"]));
        }
        for file in remove.as_array().unwrap() {
            self.files.remove(&text(file));
        }
        self.ask(json!({ "type": "sync", "reset": false, "write": write, "remove": remove }));
    }

    #[track_caller]
    fn set(&mut self, place: &Value, key: &str, value: Value) {
        self.edit(json!({ "type": "set", "place": below(place, json!(key)), "value": value }));
    }

    fn read(&mut self, place: &Value) -> Value {
        self.ask(json!({ "type": "read", "place": place }))
    }

    fn faults(&mut self) -> Vec<Value> {
        let report = self.ask(json!({ "type": "check" }));
        report["faults"].as_array().unwrap().clone()
    }

    /// Each row as its roll and its text.
    fn rows(&mut self, table: &Value) -> Vec<String> {
        let reading = self.read(table);
        let rows = reading["values"]["rows"].as_array().unwrap().iter();
        let text = |value: &Value| value.as_str().unwrap().to_owned();
        rows.map(|row| text(&row["roll"]) + " " + &text(&row["values"]["text"]))
            .collect()
    }
}

fn at(path: Value) -> Value {
    json!({ "file": "a.toml", "path": path })
}

fn below(place: &Value, step: Value) -> Value {
    let mut place = place.clone();
    place["path"].as_array_mut().unwrap().push(step);
    place
}

const EEL: &str = "# Keep me.\n[[adversary]]\nname = \"Eel\"   # and me\nlevel = \"1-4\"\n\
                   classes = \"G, b\"\nparley = 1\nattack = +1\ndefense = -1\ndread = \"1d6\"\n";

const FINDS: &str = "[[table]]\nname = \"Finds\"\ndie = \"d6\"\n\
                     rows.4-6 = \"An [[Eel]].\"\nrows.1-3 = { text = \"A boot.\" }\n";

#[test]
fn cells_follow_their_columns() {
    let mut page = Page::with(
        "[[table]]\nname = \"Inns\"\ndie = \"d6\"\n\
         rows.1-3 = \"Eel\" # mine\nrows.4-6 = { name = \"Shut\", text = \"Boot\" }\n",
    );
    let place = |steps: Value| {
        let steps = steps.as_array().unwrap().iter().cloned();
        steps.fold(at(json!(["table", 0])), |place, step| below(&place, step))
    };
    let cells = |page: &mut Page| -> Value {
        let reading = page.read(&place(json!([])));
        let rows = reading["values"]["rows"].as_array().unwrap().iter();
        rows.map(|row| row["values"]["cells"].clone()).collect()
    };
    let set = |page: &mut Page, steps: Value, value: Value| {
        page.edit(json!({ "type": "set", "place": place(steps), "value": value }));
    };
    let (columns, first) = (place(json!(["columns"])), place(json!(["columns", 0])));

    page.edit(json!({ "type": "insert", "list": columns, "values": ["Sign", "Keeper"] }));
    assert_eq!(cells(&mut page), json!([["Eel", ""], ["Boot", ""]]));
    set(
        &mut page,
        json!(["rows", 0, "cells", 1]),
        json!("[[Nobody]]"),
    );
    set(&mut page, json!(["rows", 1, "cells", 1]), json!("Wick"));
    assert_eq!(
        page.faults()[0]["place"],
        place(json!(["rows", 0, "cells", 1]))
    );
    set(&mut page, json!(["rows", 0, "cells", 1]), json!("Bo"));

    page.edit(json!({ "type": "move", "place": first, "to": place(json!(["columns", 1])) }));
    assert_eq!(cells(&mut page), json!([["Bo", "Eel"], ["Wick", "Boot"]]));
    assert!(page.files["a.toml"].contains("rows.1-3 = [\"Bo\", \"Eel\"] # mine"));
    set(
        &mut page,
        json!(["columns"]),
        json!(["Host", "Beds", "Sign"]),
    );
    set(&mut page, json!(["rows", 0, "name"]), json!("Open"));
    assert_eq!(
        cells(&mut page),
        json!([["Bo", "", "Eel"], ["Wick", "", "Boot"]])
    );
    assert_eq!(page.faults(), [""; 0]);

    page.edit(json!({ "type": "remove", "place": first }));
    page.edit(json!({ "type": "insert", "list": place(json!(["rows"])), "values": [{}] }));
    assert_eq!(
        cells(&mut page),
        json!([["", "Eel"], ["", "Boot"], ["", ""]])
    );
    page.edit(json!({ "type": "remove", "place": columns }));
    assert_eq!(page.rows(&place(json!([]))), ["1-3 Eel", "4-6 Boot", "7 "]);
}

#[test]
fn a_draft_is_imported_as_a_pack_and_other_files_are_named() {
    let mut page = Page::with("");
    let import = |file: Value| json!({ "type": "import", "file": file });
    let text = "# Fen\n\n## Road\n\nMud.\n\n| d2 | Find |\n|-|-|\n| 1 | Eel |\n| 2 | Boot |\n";
    let draft = page.ask(import(json!({ "path": "fen.md", "text": text })));
    let files = draft["pack"].as_array().unwrap();
    let paths: Vec<&Value> = files.iter().map(|file| &file["path"]).collect();
    assert_eq!(
        paths,
        ["chapters/01-road.md", "tables/road.toml", "eem.toml"]
    );
    assert!(draft["html"].as_str().unwrap().contains("Boot"));

    let pasted = page.ask(import(
        json!({ "path": "", "text": "Finds\n1 Eel\n2 Boot" }),
    ));
    assert!(pasted["pack"].is_null() && pasted["entries"][0]["name"] == "Finds");
    let pdf = page.answer(&import(
        json!({ "path": "a.pdf", "base64": "JVBERi0xLjc=" }),
    ));
    assert!(
        pdf["refused"]
            .as_str()
            .unwrap()
            .starts_with("This is a PDF.")
    );
}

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
fn rolls_stay_put_when_rows_move() {
    let mut page = Page::with(&format!("{EEL}{FINDS}"));
    let table = at(json!(["table", 0]));
    let row = |index: usize| at(json!(["table", 0, "rows", index]));
    assert_eq!(page.read(&table)["values"]["rows"][0]["chance"], 0.5);

    page.edit(json!({ "type": "move", "place": row(0), "to": row(1) }));
    assert_eq!(page.rows(&table), ["4-6 A boot.", "1-3 An [[Eel]]."]);

    page.edit(json!({ "type": "duplicate", "place": row(0) }));
    page.edit(json!({ "type": "renumber", "list": below(&table, json!("rows")) }));
    assert_eq!(
        page.rows(&table),
        ["1-2 A boot.", "3-4 A boot.", "5-6 An [[Eel]]."]
    );

    let taken = json!({ "type": "set", "place": below(&row(0), json!("roll")), "value": "3–4" });
    assert!(page.refusal(taken).contains("Another row"));
}

#[test]
fn a_pasted_list_brings_its_die_and_its_rolls() {
    let mut page = Page::with("");
    let table = page.edit(json!({ "type": "add", "kind": "table" }));
    let (list, text) = (
        below(&table, json!("rows")),
        "1-2 A boot.\n3-5 An oar.\n6 Mud.",
    );
    page.edit(json!({ "type": "pasteRows", "list": list, "text": text }));
    assert_eq!(page.rows(&table), ["1-2 A boot.", "3-5 An oar.", "6 Mud."]);
    assert_eq!(page.faults(), [] as [Value; 0]);

    let rolled = page.ask(json!({
        "type": "roll", "place": table,
        "seed": 1, "modifier": 9, "advantage": false, "disadvantage": false,
    }));
    assert_eq!(
        (&rolled[0]["row"], &rolled[0]["text"]),
        (&json!(2), &json!("Mud."))
    );
}

#[test]
fn a_chapter_comes_and_goes_with_its_file() {
    let mut page = Page::with(EEL);
    let manifest = page.files["eem.toml"].clone();
    let chapter = page.edit(json!({ "type": "addChapter", "title": "The Mill" }));
    assert_eq!(chapter["file"], "chapters/the-mill.md");

    let listed = page.ask(json!({ "type": "check" }))["chapters"][0]["listed"].clone();
    let key = json!({ "file": "eem.toml", "path": ["pack", "chapters", 0, "gm_only"] });
    page.edit(json!({ "type": "set", "place": key, "value": true }));
    let chapter = &page.ask(json!({ "type": "check" }))["chapters"][0];
    assert_eq!(
        (&chapter["gmOnly"], &chapter["listed"]),
        (&json!(true), &listed)
    );

    page.edit(json!({ "type": "remove", "place": listed }));
    assert_eq!(
        page.files.keys().collect::<Vec<_>>(),
        ["a.toml", "eem.toml"]
    );
    assert_eq!(page.files["eem.toml"], manifest);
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

#[test]
fn the_grid_of_fights_follows_each_edit_and_the_party() {
    let mut page =
        Page::with("[[adversary]]\nname = \"Chief\"\nextends = \"Bandit\"\nlevel = \"4-5\"\n");
    let place = json!({ "file": "a.toml", "path": ["adversary", 0] });
    let request = |party| json!({ "type": "balance", "place": place, "party": party });
    let wins = |balance: &Value| {
        balance["fights"]["rows"][2]["cells"][1]["winShare"]
            .as_f64()
            .unwrap()
    };

    let usual = page.ask(request(json!({ "courage": "" })));
    assert_eq!(usual["fights"]["header"], json!(["Party wins", "L4", "L5"]));
    assert_eq!(
        usual["party"][1],
        json!({ "key": "courage", "label": "Courage", "value": "13" })
    );
    assert!(usual["findings"].to_string().contains("Hidden Archers"));
    assert!(wins(&page.ask(request(json!({ "pcs": "2" })))) < wins(&usual));

    page.set(&place, "block", json!(3));
    assert!(wins(&page.ask(request(Value::Null))) < wins(&usual));
    let refused = page.answer(&request(json!({ "dread": "lots" })))["refused"].take();
    assert!(refused.as_str().unwrap().starts_with("For Dread, give"));
}

#[test]
fn an_abilitys_fight_is_filled_in_by_its_form() {
    let ability = "[[adversary.ability]]\nname = \"Wail\"\ntext = \"Loud.\"\n";
    let mut page = Page::with(&format!(
        "[[adversary]]\nname = \"A\"\nextends = \"Guard\"\n{ability}"
    ));
    let fight = at(json!(["adversary", 0, "ability", 0, "fight"]));
    page.set(&fight, "when", json!("Action"));
    page.set(&fight, "check", json!("Mettle"));
    page.set(
        &below(&fight, json!("reinforcements")),
        "count",
        json!("1d4"),
    );
    let results = below(&fight, json!("results"));
    page.edit(json!({ "type": "insert", "list": results, "values": [{ "up_to": 5 }] }));
    page.set(&below(&results, json!(0)), "conditions", json!(["Prone"]));

    assert_eq!(page.faults(), [] as [Value; 0], "{}", page.files["a.toml"]);
    let values = page.read(&at(json!(["adversary", 0])))["values"].take();
    assert_eq!(
        values["ability"][0]["fight"]["results"][0]["conditions"],
        json!(["Prone"])
    );
}

#[test]
fn an_entry_can_be_had_as_a_picture() {
    let mut page = Page::with("[[condition]]\nname = \"Damp\"\ndescription = \"Wet.\"");
    let request = |file: &str, path: Value| json!({ "type": "picture", "place": { "file": file, "path": path } });
    let refused = page.answer(&request("eem.toml", json!([])));
    assert_eq!(
        refused["refused"],
        "Only an entry can be made into a picture."
    );

    let published = page.ask(request("a.toml", json!(["condition", 0])));
    assert_eq!(published["faults"], json!([]));
    if cfg!(feature = "pdf") {
        assert_eq!(published["files"][0]["path"], "damp.png");
    }
}

#[test]
fn a_new_pack_prints_the_srds_summaries_only_if_asked() {
    let mut page = Page::with("");
    for is_asked in [false, true] {
        let files = page.ask(json!({ "type": "start", "name": "Fen", "srdText": is_asked }));
        let manifest = files[0]["text"].as_str().unwrap();
        assert_eq!(manifest.contains("srd_text = true"), is_asked);
    }
}

#[test]
fn the_labels_can_be_copied_changed_and_previewed() {
    let mut page = Page::with("[[table]]\nname = 'Butin'\ndie = 'd2'\nrows = ['A.', 'B.']");
    let about = json!({ "file": "eem.toml", "path": ["pack"] });
    page.set(&about, "language", json!("fr"));
    let add = json!({ "type": "addTemplate", "name": "labels.toml" });
    let file = "theme/labels.toml";
    assert_eq!(page.edit(add.clone()), json!({ "file": file, "path": [] }));
    assert!(page.faults().is_empty());

    let mut change = |from: &str, to: &str| {
        let text = page.files[file].replace(from, to);
        page.take(&json!({ "write": [{ "path": file, "text": text }], "remove": [] }));
        // Asking again keeps the author's file.
        page.edit(add.clone());
        let preview = page.ask(json!({ "type": "preview", "of": { "type": "book", "at": null } }));
        (preview["html"].to_string(), page.faults())
    };
    let (html, faults) = change("Résultat\"", "Trouvaille\"");
    assert!(html.contains("Trouvaille") && faults.is_empty());
    let (_, faults) = change("Par {authors}", "Par {auteurs}");
    assert_eq!(faults[0]["place"], json!({ "file": file, "path": [] }));
}
