//! Tables with columns.

use serde_json::{Value, json};

use crate::common::{MANIFEST, Scratch, creature};

const INNS: &str = r#"[[table]]
name = "Inns"
die = "d4"
columns = ["Sign", "Keeper", "Beds"]
rows.1-2 = ["The *Eel*", "A [[Bandit]] (L1-G)", 3]
rows.3-4 = { name = "Shut", cells = ["The Boot", "", 8], then = "Loot" }

[[table]]
name = "Loot"
die = "d2"
rows = ["A spoon.", "A fork."]
"#;

fn apart() -> Scratch {
    Scratch::pack(&INNS.replace("rows.1-2", "roll_each = true\nrows.1-2"))
}

#[test]
fn the_data_pack_has_cells_and_a_text_that_holds_them_all() {
    let data = Scratch::pack(INNS).data_pack();
    let (inns, loot) = (&data["tables"][0], &data["tables"][1]);
    assert_eq!(inns["columns"], json!(["Sign", "Keeper", "Beds"]));
    assert_eq!(inns["rows"][1]["cells"], json!(["The Boot", "", "8"]));
    assert_eq!(inns["rows"][1]["text"], "**Sign:** The Boot · **Beds:** 8");
    assert_eq!(inns["rows"][0]["adversaries"][0]["column"], 1);
    assert!(loot.get("columns").is_none() && loot["rows"][0].get("cells").is_none());
}

#[test]
fn a_row_that_does_not_fit_is_one_fault() {
    let faults = |lines: &str| {
        Scratch::pack(&format!("[[table]]\nname = \"A\"\ndie = \"d2\"\n{lines}")).faults()
    };
    let two = |row: &str| faults(&format!("columns = ['A', 'B']\nrows = [['a', 'b'], {row}]"));
    assert_eq!(two("['c', 1.5]"), [""; 0]);
    for row in ["['c']", "['c', 'd', 'e']", "'c'", "[]", "{ name = 'c' }"] {
        assert_eq!(two(row), [format!("table-columns {row}")]);
    }
    assert_eq!(
        two("{ text = 'c', cells = ['d', 'e'] }"),
        ["table-columns text"]
    );
    assert_eq!(two("['c', true]"), ["invalid-value true"]);
    assert_eq!(two("['', '']"), ["invalid-value ['', '']"]);
    assert_eq!(two("['c', '[[Nobody]]']"), ["unknown-reference Nobody"]);
    assert_eq!(
        faults("rows = [['a', 'b'], ['c', 'd']]"),
        ["table-columns ['a', 'b']"]
    );
    assert_eq!(
        faults("roll_each = true\nrows = ['a', 'b']"),
        ["table-columns roll_each"]
    );
    assert_eq!(faults("columns = ['A']\nrows = ['a', ['b']]"), [""; 0]);

    let many = format!("columns = [{}]\nrows = ['a', 'b']", "'A', ".repeat(33));
    assert_eq!(faults(&many), ["input-limit 'A'"]);
}

#[test]
fn a_book_prints_each_column() {
    let pack = Scratch::pack(INNS);
    let markdown = pack.built("md");
    let lines: Vec<String> = markdown
        .lines()
        .map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "))
        .collect();
    assert!(
        lines.contains(&"| d4 | Sign | Keeper | Beds |".into()),
        "{markdown}"
    );
    assert!(markdown.contains("**Shut.** The Boot"), "{markdown}");
    assert!(apart().built("html").contains("Roll d4 for each column"));

    let wide = Scratch::pack(&INNS.replace("The Boot", &"Boot ".repeat(30)));
    let shown = wide.run(&["show", "Inns"]).exits(0).stdout;
    assert!(shown.contains("1–2  Sign: The Eel\n"), "{shown}");
}

#[test]
fn each_column_is_rolled_apart_with_its_own_adversaries() {
    let arguments = [
        "roll", "Inns", "--times", "40", "--seed", "1", "--format", "json",
    ];
    let rolled = apart().run(&arguments).exits(0).json();
    let mut mixed = 0;
    for result in rolled["results"].as_array().unwrap() {
        let all = result["rolls"].as_array().unwrap();
        let own: Vec<&Value> = all.iter().filter(|roll| roll["depth"] == 0).collect();
        let is_low = |at: usize| own[at]["total"].as_i64() < Some(3);
        for (at, title) in ["Sign", "Keeper", "Beds"].iter().enumerate() {
            assert_eq!(own[at]["column"], *title);
            assert_eq!(own[at]["cell"], own[at]["row"]["cells"][at]);
            let met = own[at]["adversaries"].as_array().unwrap().len();
            assert_eq!(met, usize::from(at == 1 && is_low(1)));
        }
        assert_eq!(all.len(), 3 + usize::from(!is_low(0)));
        mixed += usize::from(is_low(0) != is_low(1));
    }
    assert!(mixed > 10);

    let whole = Scratch::pack(INNS).run(&["roll", "Inns", "--modifier", "-9"]);
    assert!(
        whole
            .stdout
            .contains("Sign: The Eel · Keeper: A Bandit (L1-G) · Beds: 3")
    );
    let odds = apart().run(&["odds", "Inns", "--format", "json"]).json();
    assert_eq!(odds["rows"][1]["cells"], json!(["The Boot", "", "8"]));
}

#[test]
fn an_ability_has_columns_too() {
    let ability = "[[adversary.ability]]\nname = \"Spit\"\ndie = \"d2\"\nroll_each = true\n\
                   columns = [\"What\", \"Where\"]\nrows = [[\"Mud\", \"Eyes\"], [\"Ink\", \"Hat\"]]";
    let pack = Scratch::pack(&creature("Eel", ability));
    let rolled = pack
        .run(&["roll", "Eel/Spit", "--modifier", "9"])
        .exits(0)
        .stdout;
    assert!(
        rolled.contains("Eel/Spit, Where: ") && rolled.contains("  Hat\n"),
        "{rolled}"
    );
    assert!(pack.built("md").contains("Roll for each column."));
    pack.run(&["build", ".", "--to", "obsidian"]).exits(0);
    assert!(
        pack.read("build/obsidian/Adversaries/Eel.md")
            .contains("Ink · Hat")
    );
}

#[test]
fn other_tools_roll_each_column_apart() {
    let pack = apart();
    pack.run(&["build", ".", "--to", "foundry,obsidian,roll20"])
        .exits(0);

    let commands = pack.read("build/roll20/tables.txt");
    assert!(
        commands.contains("--Inns-Beds --Beds: 8 --2 --"),
        "{commands}"
    );

    let note = pack.read("build/obsidian/Tables/Inns.md");
    for part in ["`dice: [[Inns#^table-3]]`", "\n\n^table-3", "**Beds:** 8"] {
        assert!(note.contains(part), "{part} in {note}");
    }

    let table = |name: &str| -> Value {
        let text = pack.read(&format!("build/foundry/src/tables/{name}.json"));
        serde_json::from_str(&text).unwrap()
    };
    let (whole, beds) = (table("table-inns"), table("table-inns-column-2"));
    assert_eq!(
        (&whole["formula"], &beds["formula"]),
        (&json!("1d1"), &json!("1d4"))
    );
    let third = whole["results"][2]["documentUuid"].as_str().unwrap();
    assert!(third.ends_with(beds["_id"].as_str().unwrap()));
}

#[test]
fn a_changed_cell_is_told_once() {
    let changed = INNS.replace("The Boot", "The Shoe");
    let releases = Scratch::with(&[
        ("old/eem.toml", MANIFEST),
        ("old/a.toml", INNS),
        ("new/eem.toml", MANIFEST),
        ("new/a.toml", &changed),
    ]);
    let notes = releases.run(&["diff", "old", "new"]).stdout;
    assert_eq!(notes.matches("The Shoe").count(), 1, "{notes}");
}

#[test]
fn formatting_keeps_cells_in_their_places() {
    let pack = Scratch::pack(
        "[[table]]\nrows.2=[ 'z',1 ]\nrows.1=['b','a']\ncolumns=['B','A']\ndie='1d2'\nname='T'\n",
    );
    pack.run(&["fmt"]).exits(0);
    assert_eq!(
        pack.read("fen.toml"),
        "[[table]]\nname = \"T\"\ndie = \"d2\"\ncolumns = [\"B\", \"A\"]\n\
         rows.1 = ['b', 'a']\nrows.2 = ['z', 1]\n"
    );
}

#[test]
fn a_data_pack_whose_cells_do_not_fit_is_refused() {
    let pack = apart();
    let mut data = pack.data_pack();
    data["tables"][0]["rows"][0]["cells"] = json!(["one"]);
    pack.write("build/damaged.json", data.to_string());
    let run = pack.run(&["diff", "build/damaged.json", "."]);
    assert!(run.stderr.contains("damaged data pack"), "{}", run.stderr);
}
