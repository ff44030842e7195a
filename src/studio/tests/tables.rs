//! A table's rows and columns.

use serde_json::{Value, json};

use super::{EEL, FINDS, Page, at, below};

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
