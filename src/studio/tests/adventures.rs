//! The forms of locations, NPCs, shops and characters.

use serde_json::{Value, json};

use super::{Page, at, below};

impl Page {
    #[track_caller]
    fn add_new(&mut self, kind: &str, name: &str) -> Value {
        let place = self.edit(json!({ "type": "add", "kind": kind, "name": name }));
        let faults = self.faults();
        let is_unfinished = |fault: &Value| fault["isUnfinished"] == true;
        assert!(faults.iter().all(is_unfinished), "{faults:?}");
        place
    }

    #[track_caller]
    fn append(&mut self, place: &Value, key: &str, value: Value) -> Value {
        let list = below(place, json!(key));
        self.edit(json!({ "type": "insert", "list": list, "values": [value] }))
    }

    fn offered(&mut self, place: &Value, key: &str) -> Vec<Value> {
        let offers = self.ask(json!({ "type": "suggest", "place": below(place, json!(key)) }));
        let offers = offers.as_array().unwrap().iter();
        offers.map(|offer| offer["text"].clone()).collect()
    }

    #[track_caller]
    fn assert_shows(&mut self, place: &Value, words: &[&str]) {
        assert_eq!(self.faults(), Vec::<Value>::new());
        let of = json!({ "type": "part", "place": place });
        let preview = self.ask(json!({ "type": "preview", "of": of }));
        for word in words {
            assert!(preview["html"].as_str().unwrap().contains(word), "{word}");
        }
    }
}

#[test]
fn forms_alone_make_a_location_with_a_keeper_and_a_shop() {
    let mut page = Page::with("");
    let mill = page.add_new("location", "The Mill");
    let porch = page.append(&mill, "area", json!({}));
    page.set(&porch, "name", json!("Porch"));
    let loft = page.append(&mill, "area", json!({ "name": "Loft" }));
    let exit = page.append(&porch, "exits", json!({}));
    assert_eq!(page.offered(&exit, "to")[..2], ["Porch", "Loft"]);
    page.set(&exit, "to", json!("Loft"));
    page.set(&exit, "text", json!("a ladder"));
    page.set(&porch, "at", json!([20.5, "65"]));
    assert_eq!(page.read(&mill)["inherited"]["area"][1]["key"], "2");
    let values = &page.read(&mill)["values"]["area"][0];
    assert_eq!(values["at"], json!([20.5, 65]));
    assert_eq!(
        values["exits"],
        json!([{ "to": "Loft", "text": "a ladder" }])
    );

    let bo = page.add_new("npc", "Aunt Bo");
    assert!(page.offered(&bo, "home").contains(&json!("The Mill#Loft")));
    page.set(&bo, "home", json!("The Mill#Loft"));
    page.set(&bo, "stats", json!("Bandit (L2-B)"));
    page.append(&bo, "knows", json!("The wheel is stuck."));
    page.assert_shows(&bo, &["7 (2d6)", "Loft (2)", "The wheel is stuck."]);

    let shop = page.add_new("shop", "Sundries");
    page.set(&shop, "keeper", json!("Aunt Bo"));
    let rope = page.append(&shop, "stock", json!({ "name": "Rope" }));
    page.set(&rope, "cost", json!("Copper"));
    page.assert_shows(&shop, &["Aunt Bo", "Rope", "Copper"]);

    // Exits and homes follow a name as it is typed.
    for typed in ["Lof", "Hay", "Hay ", "Hay Loft"] {
        page.set(&loft, "name", json!(typed));
    }
    assert_eq!(page.read(&bo)["values"]["home"], "The Mill#Hay Loft");
    page.assert_shows(&mill, &["Hay Loft (2)", "a ladder"]);
}

#[test]
fn forms_alone_make_a_character() {
    let mut page = Page::with("");
    let nettle = page.add_new("character", "Nettle");
    page.set(&nettle, "class", json!("Ferrier"));
    page.set(&nettle, "courage", json!("15"));
    page.set(&nettle, "dread", json!("1d6"));
    let attributes = below(&nettle, json!("attributes"));
    for (key, modifier) in [
        ("vim", "2"),
        ("vigor", "1"),
        ("knack", "0"),
        ("knowhow", "-1"),
    ] {
        page.set(&attributes, key, json!(modifier));
    }
    assert!(page.offered(&nettle, "skills").contains(&json!("Might")));
    page.set(&below(&nettle, json!("skills")), "Might", json!("2"));
    page.append(&nettle, "equipment", json!({ "name": "Rope (1)" }));
    let ability = page.append(&nettle, "abilities", json!({ "name": "Tickle" }));
    page.set(&ability, "text", json!("Catches a fish."));
    page.assert_shows(&nettle, &["1 of 22", "Catches a fish."]);
}

#[test]
fn gm_only_can_be_yes_no_or_unsaid() {
    let mut page = Page::with("[[location]]\nname = \"The Mill\"\n");
    let mill = at(json!(["location", 0]));
    for (choice, line) in [
        ("No", "gm_only = false\n"),
        ("Yes", "gm_only = true\n"),
        ("", ""),
    ] {
        page.set(&mill, "gm_only", json!(choice));
        assert!(page.files["a.toml"].ends_with(&format!("Mill\"\n{line}")));
        let shown = page.read(&mill)["values"]["gm_only"].clone();
        assert_eq!(shown.as_str().unwrap_or_default(), choice);
    }
}
