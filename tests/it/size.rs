//! What is used many times is stored once, or refused for what it is. `bench/limits.py` has the
//! same cases under a cap on memory.

use crate::common::{MANIFEST, Scratch, creature};

fn numbered(count: usize, entry: impl Fn(usize) -> String) -> String {
    (0..count).map(entry).collect()
}

fn with_chapter(content: &str, chapter: &str) -> Scratch {
    let pack = Scratch::pack(content);
    pack.write("eem.toml", format!("{MANIFEST}chapters = [\"one.md\"]\n"));
    pack.write("one.md", chapter);
    pack
}

#[test]
fn too_much_repeated_text_is_refused_with_its_cause() {
    let long = "glug ".repeat(100_000);
    let parent = creature("Eel", &format!("description = \"{long}\""));
    let variant = |at| format!("[[adversary]]\nname = \"E{at}\"\nextends = \"Eel\"\n");
    let traits = |name: &str, row: &str| {
        format!("[[trait_table]]\nname = \"{name}\"\ndie = \"d2\"\nrows.1-2 = \"{row}\"\n")
    };
    let damp = traits("T", &format!("[damp] {long}"));
    let borrower = |at| traits(&format!("T{at}"), "[damp]");
    let item = |at| format!("[[item]]\nname = \"I{at}\"\ntraits = [\"damp\"]\n");
    let rows = "\"An eel.\", ".repeat(1000);
    let table = format!("[[table]]\nname = \"Eels\"\ndie = \"d1000\"\nrows = [{rows}]\n");

    let effect = "the effect of `[damp]` is repeated 400 times";
    for (content, chapter, cause) in [
        (
            parent + &numbered(400, variant),
            String::new(),
            "the text of `Eel` is inherited 400 times",
        ),
        (
            damp.clone() + &numbered(400, borrower),
            String::new(),
            effect,
        ),
        (damp.clone() + &numbered(400, item), String::new(), effect),
        (
            damp + &item(0),
            "![[I0]]\n\n".repeat(400),
            "the effect of `[damp]` is repeated",
        ),
        (
            table,
            "![[Eels]]\n\n".repeat(10_000),
            "`Eels` is embedded 10000 times",
        ),
    ] {
        let faults = with_chapter(&content, &chapter).diagnostics();
        let [fault] = faults.as_slice() else {
            panic!("{cause}: {}", faults.len())
        };
        assert_eq!(fault["code"], "input-limit");
        assert!(
            fault["message"].as_str().unwrap().starts_with(cause),
            "{fault}"
        );
    }
}
