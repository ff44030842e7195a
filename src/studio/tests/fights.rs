//! The grid of fights, and the form of an ability's `fight`.

use serde_json::{Value, json};

use super::{Page, at, below};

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
