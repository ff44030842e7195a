//! Locations, NPCs, shops and characters, and what every kind has for the GM.

use proptest::prelude::*;
use serde_json::json;

use crate::common::{MANIFEST, Scratch, assert_has, creature, each, seeded};

const MILL: &str = r#"
[[location]]
name = "The Mill"

[[location.area]]
name = "Porch"
read = "The wheel creaks."
text = "Up in the [[#loft]] are [[Bandit]]s (2xL1-G)."
exits = ["Loft", { to = "Cellar", text = "a trapdoor", one_way = true }]
at = [20, 65.5]

[[location.area]]
name = "Loft"
exits = [{ to = "1a", secret = "Behind the sacks.", gm_only = true }]

[[location.area]]
name = "Nook"
key = "1a"
gm_only = true

[[location.area]]
name = "Cellar"
secret = "The miller hides here."
"#;

const GEAR: &str = r#"
[[item]]
name = "Gaff"
slots = 2
cost = "silver"

[[class]]
name = "Eel Catcher"
courage = 13
dread = "1d8"
ability = [{ name = "Tickle", level = 1, text = "Catches a fish." },
           { name = "Smoke", level = 2, text = "Keeps a fish." }]
allow = ["class-abilities"]
"#;

const ATTRIBUTES: &str = "attributes = { vim = 2, vigor = 1, knack = 0, knowhow = -1 }";

fn nettle(lines: &str) -> String {
    format!(
        "{GEAR}[[character]]\nname = \"Nettle\"\nclass = \"Eel Catcher\"\n{ATTRIBUTES}\n{lines}\n"
    )
}

fn npc(lines: &str) -> String {
    format!("{MILL}[[npc]]\nname = \"Bo\"\n{lines}\n")
}

fn hut(areas: &str) -> String {
    format!("[[location]]\nname = \"Hut\"\narea = [{areas}]\n")
}

fn shown(pack: &Scratch, name: &str) -> String {
    let text = pack.run(&["show", name]).exits(0).stdout;
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn areas_are_numbered_and_links_print_their_keys() {
    let pack = Scratch::pack(&npc(
        "home = \"Cellar\"\nwants = \"[[The Mill#Cellar]], [[the mill#2|upstairs]], [[The Mill#1a]]\"",
    ));
    assert_eq!(pack.faults(), ["secret-leak [[The Mill#1a]]"]);
    let data = pack.data_pack();
    let areas = &data["locations"][0]["areas"];
    assert_eq!(each(areas, "key"), json!(["1", "2", "1a", "3"]));
    assert_eq!(areas[0]["at"], json!([20.0, 65.5]));
    assert_eq!(areas[0]["adversaries"][0]["count"], "2");
    assert_eq!(data["npcs"][0]["home"], "fen/location/the-mill#cellar");
    assert_eq!(
        data["npcs"][0]["wants"],
        "[Cellar (3)](eem:fen/location/the-mill#cellar), \
         [upstairs (2)](eem:fen/location/the-mill#loft), \
         [Nook (1a)](eem:fen/location/the-mill#nook)"
    );

    let anchor = "location-the-mill--cellar";
    let (id, link) = (format!("id=\"{anchor}\""), format!("#{anchor}"));
    assert_has(&pack.built("html"), &[&id, &link]);
    assert_has(&pack.built("md"), &[&id, &link]);
    pack.run(&["build", "--to", "obsidian"]).exits(0);
    let note = |path: &str| pack.read(&format!("build/obsidian/{path}.md"));
    assert_has(&note("NPCs/Bo"), &["[[The Mill#3. Cellar|Cellar (3)]]"]);
    assert_has(&note("Locations/The Mill"), &["## 3\\. Cellar\n"]);
}

#[test]
fn an_area_lists_its_ways_back_and_who_is_there() {
    let pack = Scratch::pack(
        &(npc("home = \"The Mill#Cellar\"")
            + &hut("{ name = \"Door\", exits = \"The Mill#Porch\" }")),
    );
    assert_has(
        &shown(&pack, "The Mill#Porch"),
        &[
            "loft (2)",
            "Hut, Door (1); Loft (2); Cellar (3), a trapdoor (one way)",
        ],
    );
    assert_has(
        &shown(&pack, "The Mill#Loft"),
        &["Porch (1); Nook (1a) (GM only)", "Behind the sacks."],
    );
    let cellar = shown(&pack, "The Mill#Cellar");
    assert_has(&cellar, &["Here. Bo"]);
    assert!(!cellar.contains("Exits"), "{cellar}");
}

#[test]
fn an_npc_has_the_numbers_of_that_level_and_class() {
    let boss = "[[adversary.ability]]\nname = \"Bossy (B)\"\nset = { dread = \"2d8\" }";
    let stats = |tag| {
        let text = creature("Heron", boss) + &npc(&format!("stats = \"{tag}\""));
        shown(&Scratch::pack(&text), "Bo")
    };
    assert_has(&stats("Heron (L3-B)"), &["11 (3d6)", "2d8", "Bossy"]);
    assert_has(&stats("(L2-C)"), &["13 (2d12)"]);
    let goon = stats("[[Heron]] (l3 – g)");
    assert!(goon.contains("1d6") && !goon.contains("Bossy"), "{goon}");
}

#[test]
fn a_character_gets_courage_and_slots_from_the_rules() {
    let trifles = "\"Pin (0)\", ".repeat(9);
    let pack = Scratch::pack(&nettle(&format!(
        "skills = {{ Might = 1, vitality = 2 }}\nabilities = \"tickle\"\n\
         equipment = [{trifles}\"Rope (50') (1)\", \"gaff\"]"
    )));
    assert_eq!(pack.faults(), [""; 0]);
    let sheet = &pack.data_pack()["characters"][0];
    let fields = [
        "courage",
        "dread",
        "inventory_slots",
        "slots_used",
        "attack",
    ];
    assert_eq!(
        json!(fields.map(|it| &sheet[it])),
        json!([15, "1d8", 23, 4, 0])
    );
    assert_eq!(sheet["equipment"][9]["name"], "Rope (50')");
    assert_has(
        &shown(&pack, "Nettle"),
        &["Tickle. Catches a fish.", "4 of 23"],
    );
}

#[test]
fn an_item_brings_its_price_to_a_shop() {
    let stock = r#"["Gaff", { name = "Gaff", cost = "gold" }, { name = "Rope", cost = "copper" }]"#;
    let pack = Scratch::pack(&format!(
        "{GEAR}[[shop]]\nname = \"Dip's\"\nstock = {stock}"
    ));
    let stock = &pack.data_pack()["shops"][0]["stock"];
    assert_eq!(each(stock, "cost"), json!(["silver", "gold", "copper"]));
    assert_eq!(each(stock, "slots"), json!([2, 2, null]));
}

#[test]
fn each_slip_is_one_fault_at_its_place() {
    let plain_class = nettle("dread = \"1d6\"").replace("class = \"Eel Catcher", "class = \"Bard");
    let shop = |line| format!("{GEAR}[[shop]]\nname = \"Dip's\"\n{line}");
    let load = format!("equipment = [{}]", "\"Gaff\", ".repeat(11));
    for (text, fault) in [
        (
            MILL.replace("[\"Loft\"", "[\"Lofy\""),
            "unknown-reference Lofy",
        ),
        (MILL.replace("#loft", "#attic"), "unknown-reference #attic"),
        (
            npc("") + &hut("{ name = \"A\", exits = \"Loft\" }"),
            "unknown-reference Loft",
        ),
        (hut("{ name = \"A\", exits = \"A\" }"), "invalid-value A"),
        (
            hut("{ name = \"A\" }, { name = \"B\", key = 1 }"),
            "duplicate-key 1",
        ),
        (
            hut("{ name = \"A\", exits = \"B\" }, { name = \"B\" }, { name = \"B\" }"),
            "ambiguous-reference B",
        ),
        (
            hut("{ name = \"A\" }, { name = \"B\", exits = [{ to = 1, one_way = true }] }"),
            "unreachable-area \"B\"",
        ),
        (hut("{ name = \"A\", at = [20] }"), "invalid-value [20]"),
        (hut("{ name = \"A\", at = [20, 101] }"), "invalid-value 101"),
        (
            hut(&format!(
                "{{ name = \"A\", exits = \"Z\" }},{}{{ name = \"Z\" }}",
                "{ name = \"A\" },".repeat(999)
            )),
            "input-limit { name = \"Z\" }",
        ),
        (
            npc("home = \"The Mill#Attic\""),
            "unknown-reference The Mill#Attic",
        ),
        (
            npc("wants = \"[[Troll#Head]]\""),
            "unknown-reference Troll#Head",
        ),
        (
            npc("stats = \"Dragon (L2-C)\""),
            "level-tag-mismatch (L2-C)",
        ),
        (npc("stats = \"Dragon (L5C)\""), "level-tag-format (L5C)"),
        (npc("stats = \"L11-B\""), "level-range L11-B"),
        (npc("stats = \"Dragon\""), "level-tag-format Dragon"),
        (npc("stats = \"Dargon (L5-C)\""), "unknown-reference Dargon"),
        (
            nettle("").replace("vim = 2", "vim = 1"),
            "character-attributes attributes",
        ),
        (nettle("skills = { Might = -4 }"), "character-skill Might"),
        (nettle("skills = { Mite = 1 }"), "unknown-skill Mite"),
        (
            nettle("abilities = [\"Smoke\"]"),
            "character-abilities \"Smoke\"",
        ),
        (
            nettle("abilities = [\"Fly\"]"),
            "character-abilities \"Fly\"",
        ),
        (nettle("level = 11"), "level-range 11"),
        (nettle(&load), "overburdened equipment"),
        (nettle("equipment = [\"Rope\"]"), "unknown-reference Rope"),
        (plain_class, "missing-key [[character]]"),
        (shop("keeper = \"Bo\""), "unknown-reference Bo"),
        (shop("stock = [\"Gaf\"]"), "unknown-reference Gaf"),
    ] {
        assert_eq!(Scratch::pack(&text).faults(), [fault], "{text}");
    }
}

#[test]
fn help_guesses_what_a_newcomer_meant() {
    let map = |lines| format!("[[hex_map]]\nname = \"Fen\"\ngrid = \"~\"\n{lines}\n");
    let unplaced = map("legend.\"~\" = \"water\"\n[[hex_map.hex]]\nat = 0101\nname = \"Jetty\"");
    let tallow = "[[npc]]\nname = \"Odo Tallow\"\n[[shop]]\nname = \"Dip's\"\nkeeper = \"Odo\"";
    for (text, help) in [
        (npc("home = \"Mill\""), "`The Mill`"),
        (tallow.into(), "`Odo Tallow`"),
        (npc("secret = true"), "gm_only = true"),
        (npc("wants = \"[secret] Flour.\""), "> [!secret]"),
        (map("legend.~ = \"water\""), "legend.\"~\""),
        (npc("home = \"Fen#Jetty\"") + &unplaced, "\"0101\""),
    ] {
        let faults = Scratch::pack(&text).diagnostics();
        assert_eq!(faults.len(), 1, "{faults:?}");
        assert_has(faults[0]["help"].as_str().unwrap(), &[help]);
    }

    let forgotten = Scratch::pack(MILL).run(&["build", "HTML"]).exits(2);
    assert_has(&forgotten.stderr, &["write --to html"]);
}

#[test]
fn names_that_look_like_ids_or_areas_are_still_names() {
    let names = ["Shop/Inn Signs", "NPC/Monster Moods", "Potion #9"];
    let items = names.map(|name| format!("[[item]]\nname = \"{name}\"\nslots = 0\n"));
    let links = names.map(|name| format!("[[{name}]]")).join(" ");
    let pack = Scratch::pack(&format!("{}description = \"{links}\"", items.concat()));
    assert_eq!(
        pack.data_pack()["items"][2]["description"],
        "[Shop/Inn Signs](eem:fen/item/shop-inn-signs) \
         [NPC/Monster Moods](eem:fen/item/npc-monster-moods) [Potion #9](eem:fen/item/potion-9)"
    );
}

#[test]
fn every_kind_has_a_picture_and_a_secret_in_every_output() {
    let pack = Scratch::pack("");
    pack.write("a.svg", "<svg xmlns='http://www.w3.org/2000/svg'/>");
    let schema = pack.run(&["schema", "source"]).json();
    let kinds: Vec<&String> = schema["properties"].as_object().unwrap().keys().collect();
    for kind in &kinds {
        let wrote = pack
            .run(&["new", kind, &format!("My {kind}")])
            .exits(0)
            .stderr;
        let path = wrote.trim().strip_prefix("Wrote ").unwrap();
        let keys = "\nimage = \"a.svg\"\nsecret = \"Hush.\"\ngm_only = true\nname =";
        pack.write(path, pack.read(path).replacen("\nname =", keys, 1));
    }

    let markdown = pack.built("md");
    for mark in ["images/a.svg", "Hush.", "· GM only"] {
        assert_eq!(markdown.matches(mark).count(), kinds.len(), "{mark}");
    }
    for target in ["html", "foundry", "obsidian", "homebrewery"] {
        pack.run(&["build", "--to", target, "--out", &format!("build/{target}")])
            .exits(0);
        let files = walkdir::WalkDir::new(pack.path("build").join(target)).into_iter();
        let texts = files.filter_map(|file| std::fs::read_to_string(file.unwrap().path()).ok());
        let text: String = texts.collect();
        for mark in ["Hush.", "· GM only"] {
            assert!(
                text.matches(mark).count() >= kinds.len(),
                "{target}: {mark}"
            );
        }
    }

    pack.run(&["build", "--to", "roll20"]).exits(0);
    let guide = pack.read("build/roll20/README.txt");
    assert_has(&guide, &["My table · GM only", "Secret\n\nHush."]);
}

#[test]
fn another_pack_can_use_areas_classes_and_items() {
    let base = MANIFEST.replace("fen", "base");
    let manifest = format!("{MANIFEST}[dependencies]\nbase = {{ path = \"base\" }}");
    let own =
        nettle("equipment = \"Gaff\"\nquest = \"Reach [[The Mill#Loft]].\"").replace(GEAR, "");
    let pack = Scratch::with(&[
        ("eem.toml", &manifest),
        ("a.toml", &own),
        ("base/eem.toml", &base),
        ("base/a.toml", &format!("{MILL}{GEAR}")),
    ]);
    let sheet = &pack.data_pack()["characters"][0];
    assert_eq!(
        json!([sheet["courage"], sheet["slots_used"]]),
        json!([15, 2])
    );
    assert_has(
        &pack.built("md"),
        &[
            "[Loft (2)](#base--location-the-mill)",
            "id=\"base--location-the-mill\"",
        ],
    );
}

#[test]
fn diff_tells_what_changed_in_areas_and_on_sheets() {
    let old = npc("stats = \"Bandit (L1-G)\"") + &nettle("skills = { Might = 1 }");
    for (from, to, bump, note) in [
        (
            "a trapdoor",
            "a chute",
            "patch",
            "Porch: exit to cellar: text a trapdoor to a chute",
        ),
        (
            "\"Bandit (L1-G)",
            "\"Bandit (L2-B)",
            "patch",
            "Bandit (L1-G) to Bandit (L2-B)",
        ),
        ("Might = 1", "Might = 2", "patch", "Skills: might 1 to 2"),
        (
            "[[npc]]",
            "[[location.area]]\nname = \"Yard\"\nentrance = true\n[[npc]]",
            "minor",
            "Area Yard added",
        ),
        ("Nook", "Niche", "major", "Area Nook removed"),
        ("The Mill", "Old Mill", "major", "The Mill to Old Mill"),
    ] {
        let packs = Scratch::with(&[
            ("old/eem.toml", MANIFEST),
            ("old/a.toml", &old),
            ("new/eem.toml", MANIFEST),
            ("new/a.toml", &old.replace(from, to)),
        ]);
        let notes = packs.run(&["diff", "old", "new"]).stdout;
        assert_has(&notes, &[note, &format!("a {bump} version")]);
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn an_area_is_unreachable_just_when_no_path_leads_there(
        exits in prop::collection::vec((0..6usize, 1..6usize, any::<bool>()), 1..7),
        entrance in 0..6usize,
    ) {
        let exits: Vec<_> = exits.iter().map(|&(from, step, way)| (from, (from + step) % 6, way)).collect();
        let mut areas = String::new();
        for at in 0..6 {
            let own = exits.iter().filter(|exit| exit.0 == at);
            let own: String = own.map(|(_, to, way)| format!("{{ to = \"R{to}\", one_way = {way} }},")).collect();
            areas += &format!("{{ name = \"R{at}\", entrance = {}, exits = [{own}] }},\n", at == entrance);
        }

        let mut reached: Vec<bool> = (0..6).map(|at| at == 0 || at == entrance).collect();
        for &(from, to, one_way) in exits.iter().cycle().take(6 * exits.len()) {
            reached[to] |= reached[from];
            reached[from] |= reached[to] && !one_way;
        }
        let lost = (0..6).filter(|at| !reached[*at]);
        let lost: Vec<String> = lost.map(|at| format!("unreachable-area \"R{at}\"")).collect();
        prop_assert_eq!(Scratch::pack(&hut(&areas)).faults(), lost);
    }
}
