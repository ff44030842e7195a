//! Variants, dependencies, and the licence checklist.

use crate::common::{MANIFEST, Scratch, creature, variant};
use serde_json::{Value, json};

fn manifest(id: &str, version: &str, dependencies: &str) -> String {
    format!(
        "[pack]\nid = \"{id}\"\nname = \"{id}\"\nversion = \"{version}\"\n[dependencies]\n\
         {dependencies}"
    )
}

fn only_message(pack: &Scratch) -> String {
    let faults = pack.diagnostics();
    assert_eq!(faults.len(), 1, "{faults:#?}");
    format!(
        "{}: {}",
        faults[0]["code"].as_str().unwrap(),
        faults[0]["message"].as_str().unwrap()
    )
}

#[test]
fn a_variant_replaces_adds_and_drops() {
    let lines = "classes = \"G\"\nwrangle = 0\nwithout = \"Ambush\"\n\
        ability = [{ name = \"Nip\", text = \"x\" }, { name = \"hidden archers\", text = \"y\" }]";
    let data = Scratch::pack(
        &(variant("Cub", "Pup", "")
            + &variant("Pup", "Bandit", &format!("plural = \"Puppen\"\n{lines}"))),
    )
    .data_pack();
    let cub = &data["adversaries"][0];
    let names: Vec<&Value> = cub["abilities"]
        .as_array()
        .unwrap()
        .iter()
        .map(|ability| &ability["name"])
        .collect();
    assert_eq!(
        json!([
            cub["type"],
            cub["parley"],
            cub["plural"],
            cub["dread"],
            names
        ]),
        json!(["critter", null, null, "1d6", ["hidden archers", "Nip"]])
    );
    assert_eq!(cub["courage"].as_array().unwrap().len(), 10);
}

#[test]
fn rules_are_checked_on_the_result_and_reported_once() {
    let child = variant("Elver", "Eel", "");
    assert_eq!(
        Scratch::pack(&(creature("Eel", "actions = 5") + &child)).faults(),
        ["actions-range 5"]
    );
    assert_eq!(
        Scratch::pack(&(creature("Eel", "actions = 5\nallow = \"actions-range\"") + &child))
            .faults(),
        ["actions-range Eel"]
    );
    let gated = variant(
        "Elver",
        "Eel",
        "ability = [{ name = \"Lead\", only = \"C\", text = \"x\" }]",
    );
    assert_eq!(
        Scratch::pack(&(creature("Eel", "") + &gated)).faults(),
        ["ability-gate C"]
    );
    assert_eq!(
        Scratch::pack(&variant("Elver", "Eal", "")).faults(),
        ["unknown-reference Eal"]
    );
    assert_eq!(
        Scratch::pack(&variant("Bandit", "Bandit", "")).faults(),
        ["reference-cycle Bandit"]
    );
}

/// fen → hills → rocks, and fen → rocks.
fn diamond() -> Scratch {
    let goat = creature(
        "Goat",
        "description = \"A *[trusty](1)* friend of the [[Troll]] and [[Pebble]].\"\nblock = 9\n\
         plural = \"Geet\"",
    );
    let traits = "[[trait_table]]\nname = \"Horns\"\ndie = \"d2\"\n\
        rows = [\"[curly] Hooks.\", { text = \"[twin] Again.\", then = \"Horns\" }]";
    let fen = variant(
        "Bog Goat",
        "Goat",
        "block = 0\ndescriptors = \"woolly\"\ncombat = \"Geet (L1-G) kick [[Pebble]]s.\"",
    ) + "[[trait_table]]\nname = \"Fen\"\ndie = \"d2\"\nrows = [\"[curly]\", \"[twin]\"]";
    Scratch::with(&[
        (
            "eem.toml",
            &manifest(
                "fen",
                "1.0.0",
                "hills = { path = \"hills\", version = \"^1.2\" }\nrocks = { path = \"rocks\" }",
            ),
        ),
        ("fen.toml", &fen),
        (
            "hills/eem.toml",
            &manifest(
                "hills",
                "1.4.0",
                "rocks = { path = \"../rocks\", version = \"2\" }\n[vocabulary]\n\
                 descriptors = \"Woolly\"",
            ),
        ),
        ("hills/hills.toml", &(goat + traits)),
        ("rocks/eem.toml", &manifest("rocks", "2.0.0", "")),
        ("rocks/rocks.toml", &creature("Pebble", "")),
    ])
}

fn use_built_hills(pack: &Scratch) {
    pack.run(&["build", "hills", "--to", "json"]).exits(0);
    pack.write(
        "eem.toml",
        pack.read("eem.toml")
            .replace("\"hills\"", "\"hills/build/hills.json\""),
    );
}

#[test]
fn a_folder_and_its_data_pack_give_the_same_result() {
    let pack = diamond();
    assert_eq!(pack.faults(), [""; 0], "a dependency's warnings stay quiet");
    let outputs = || ["md", "html", "json"].map(|format| pack.built(format));
    let from_folder = outputs();
    use_built_hills(&pack);
    assert!(outputs() == from_folder);
    assert_eq!(
        pack.data_pack()["trait_tables"][0]["rows"][1]["then"],
        json!(["fen/trait_table/fen"])
    );
}

#[test]
fn a_data_packs_dependencies_must_be_supplied() {
    let pack = diamond();
    use_built_hills(&pack);
    pack.write(
        "eem.toml",
        pack.read("eem.toml")
            .replace("rocks = { path = \"rocks\" }", ""),
    );
    pack.write("fen.toml", creature("Eel", ""));
    assert_eq!(only_message(&pack), "dependency: hills needs `rocks` ^2");
}

#[test]
fn loops_and_second_versions_name_their_chain() {
    let pack = diamond();
    pack.write(
        "rocks/eem.toml",
        manifest("rocks", "2.0.0", "fen = { path = \"..\" }"),
    );
    assert_eq!(
        pack.diagnostics()[0]["message"],
        "these packs depend on each other in a loop: fen → hills → rocks → fen"
    );
    let pack = diamond();
    pack.write("other/eem.toml", manifest("rocks", "2.1.0", ""));
    pack.write(
        "eem.toml",
        pack.read("eem.toml").replace("\"rocks\"", "\"other\""),
    );
    assert_eq!(
        only_message(&pack),
        "dependency: two versions of rocks are in use: 2.0.0 (fen → hills → rocks) and 2.1.0 (fen \
         → rocks)"
    );
}

#[test]
fn an_unusable_dependency_is_one_fault() {
    let edits = [
        ("\"format\": 1", "\"format\": 2", "needs a newer eemc"),
        (
            "\"block\": 9",
            "\"block\": \"nine\"",
            "`adversaries/0/block` cannot be",
        ),
        ("\"1d2\"", "\"99d99\"", "that no pack can have"),
        (
            "\"1.4.0\"",
            "\"2.0.0\"",
            "hills is at version 2.0.0, and ^1.2 is wanted",
        ),
        ("{", "[", "is not a data pack"),
    ];
    for (sound, edited, said) in edits {
        let pack = diamond();
        use_built_hills(&pack);
        pack.write(
            "hills/build/hills.json",
            pack.read("hills/build/hills.json").replace(sound, edited),
        );
        assert!(only_message(&pack).contains(said), "{said}");
    }
    let pack = diamond();
    pack.write("hills/more.toml", "oops");
    assert_eq!(only_message(&pack), "dependency: hills has 1 error");
}

#[test]
fn names_are_found_in_the_pack_then_its_dependencies_then_the_srd() {
    let pack = diamond();
    pack.write("hills/bandit.toml", creature("Bandit", ""));
    pack.write(
        "fen.toml",
        variant("A", "Bandit", "") + &variant("B", "srd/adversary/bandit", ""),
    );
    let data = pack.data_pack();
    assert_eq!(
        [
            &data["adversaries"][0]["extends"],
            &data["adversaries"][1]["extends"]
        ],
        ["hills/adversary/bandit", "srd/adversary/bandit"]
    );
    pack.write("rocks/bandit.toml", creature("Bandit", ""));
    assert_eq!(pack.faults(), ["ambiguous-reference Bandit"]);
}

fn for_sale(content: &str, rest: &str) -> Scratch {
    let release = "[release]\nsale = true\nnotice = \"Our <notice>.\"\n\
        license_file = \"LICENSE.md\"\nlogo = \"logo.svg\"\n";
    Scratch::with(&[
        (
            "eem.toml",
            &format!("{MANIFEST}chapters = \"one.md\"\n{release}{rest}"),
        ),
        (
            "LICENSE.md",
            "# Terms\n\nBe [[kind]], see page 3 of the Core Rulebook.",
        ),
        (
            "logo.svg",
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 1 1\"/>",
        ),
        ("one.md", "A [[Troll]].\n\n![[Troll]]"),
        ("fen.toml", content),
    ])
}

#[test]
fn a_work_for_sale_is_warned_of_the_builtin_wording() {
    let own_words = variant(
        "B",
        "Skeleton",
        "classes = \"G\"\nability = [{ name = \"Fleshless\", text = \"Mine.\" }]",
    );
    let pack = for_sale(&(variant("A", "Bandit", "") + &own_words), "");
    assert_eq!(
        pack.faults(),
        ["builtin-wording Bandit", "builtin-wording [[Troll]]"]
    );
    let html = pack.built("html");
    for printed in [
        "Our &lt;notice&gt;.",
        "Be [[kind]], see page 3",
        "class=\"logo\" src=\"data:image/svg+xml",
        "From the SRD.",
    ] {
        assert!(html.contains(printed), "{printed}");
    }
}

#[test]
fn an_authors_own_srd_replaces_the_builtin_one() {
    let pack = for_sale(
        &variant("A", "Troll", ""),
        "[dependencies]\nsrd = { path = \"srd\" }",
    );
    pack.write("srd/eem.toml", manifest("srd", "1.0.0", ""));
    pack.write(
        "srd/troll.toml",
        creature(
            "Troll",
            "ability = [{ name = \"Heckle\", text = \"Mine.\" }]",
        ),
    );
    assert_eq!(pack.faults(), [""; 0]);
    assert_eq!(
        pack.data_pack()["adversaries"][0]["abilities"][0]["from_srd"],
        true
    );
    pack.run(&["show", "Bandit"]).exits(2);
}

#[test]
fn a_stat_that_an_inherited_ability_always_replaces_is_reported() {
    let faults = |lines: &str| Scratch::pack(&variant("Chief", "Bandit", lines)).faults();
    assert_eq!(
        faults("classes = \"C\"\nattack = 3\ndread = \"1d10\"\nblock = 1"),
        ["stat-overridden 3"]
    );
    assert_eq!(faults("classes = \"B, C\"\nattack = 1"), [""; 0]);
}

#[test]
fn a_licence_in_plain_text_is_printed_as_it_is_and_an_empty_one_is_none() {
    let pack = for_sale("", "");
    pack.write(
        "eem.toml",
        pack.read("eem.toml").replace("LICENSE.md", "LICENSE.txt"),
    );
    let long = "5. Be *kind* to all those who wade through the fen beside you,";
    pack.write(
        "LICENSE.txt",
        format!("1. Terms\r\n\r\n{long}\r\n   and to eels.\r\n   (a) Always."),
    );
    assert!(pack.built("html").contains(&format!(
        "<p>1. Terms</p><p>{long} and to eels.<br>(a) Always.</p>"
    )));
    pack.write("LICENSE.txt", "\n");
    assert_eq!(pack.faults()[0], "release-notice \"LICENSE.txt\"");
    pack.write(
        "eem.toml",
        pack.read("eem.toml").replace("logo =", "# logo ="),
    );
    assert_eq!(
        pack.faults()[..2],
        ["release-notice [release]", "release-notice \"LICENSE.txt\""]
    );
}

#[test]
fn a_trait_that_a_dependency_borrowed_is_credited_to_the_srd() {
    let pack = Scratch::with(&[
        (
            "eem.toml",
            &manifest("fen", "1.0.0", "hills = { path = \"hills\" }"),
        ),
        (
            "fen.toml",
            &creature("Eel", "description = \"Its tail has [cleave].\""),
        ),
        ("hills/eem.toml", &manifest("hills", "1.0.0", "")),
        (
            "hills/a.toml",
            "[[trait_table]]\nname = \"T\"\ndie = \"d4\"\nrows.1-4 = \"[cleave]\"",
        ),
    ]);
    assert!(pack.built("md").contains("Magnificent Traits from the SRD"));
}
