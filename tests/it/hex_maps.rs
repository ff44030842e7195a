//! Hex maps and keyed pictures: their checks, their drawing, and each output.

use proptest::prelude::*;
use roxmltree::Document;
use serde_json::{Value, json};

use crate::common::{MANIFEST, Scratch, seeded};

const FEN: &str = r#"
[[hex_map]]
name = "The Fen"
grid = """
. . f ~
. f f ~
"""
legend = { "." = "plains", "~" = "water", f = { terrain = "forest", region = "The Open Fen" } }
hex = [
  { at = "0302", name = "The Stump", text = "A heron waits.", symbol = "tower",
    location = "The Mill" },
  { at = "0102", name = "Eel <Hole> & Co", symbol = "cave", gm_only = true },
]
path = [{ type = "road", through = ["0101", "0302"] }]

[[region]]
name = "The Open Fen"
allow = ["region-tables"]

[[location]]
name = "The Mill"

[[npc]]
name = "Aunt Bo"
home = "The Stump"
wants = "To see [[The Fen#0302]]."
"#;

const DRAWING: &str = "build/fen-images/drawn/the-fen-hex-map.svg";

fn map(grid: &str, lines: &str) -> String {
    format!(
        "[[hex_map]]\nname = \"The Fen\"\ngrid = \"\"\"\n{grid}\n\"\"\"\n\
         legend = {{ \".\" = \"plains\", f = \"forest\", \"~\" = \"water\" }}\n{lines}\n"
    )
}

fn drawn(pack: &Scratch) -> String {
    pack.built("md");
    pack.read(DRAWING)
}

fn words(svg: &str) -> Vec<String> {
    let svg = Document::parse(svg).unwrap();
    let texts = svg.descendants().filter(|node| node.has_tag_name("text"));
    texts.filter_map(|it| it.text()).map(String::from).collect()
}

#[test]
fn a_map_reaches_the_data_pack() {
    let pack = Scratch::pack(FEN);
    assert_eq!(pack.faults(), [""; 0]);
    let map = &pack.data_pack()["hex_maps"][0];
    assert_eq!((&map["columns"], &map["rows"]), (&json!(4), &json!(2)));
    assert_eq!(map["grid"], json!(["..f~", ".ff~"]));
    assert_eq!(map["legend"]["f"]["region"], "fen/region/the-open-fen");
    assert_eq!(map["hexes"][1]["id"], "fen/hex_map/the-fen#0302");
    assert_eq!(map["hexes"][1]["location"], "fen/location/the-mill");
    assert_eq!(map["paths"][0]["through"], json!(["0101", "0302"]));
}

#[test]
fn a_map_is_the_same_however_it_is_typed() {
    let clean = map(". f\n~ f", "hex = [{ at = \"0201\", symbol = \"ruin\" }]");
    let loose = map(
        "\t.f  \n\n  ~\u{a0}f",
        "hex = [{ at = 201, symbol = \"RUINS\" }]",
    );
    let loose = loose.replace("\"water\"", "\"Lake\"").replace('\n', "\r\n");
    let [clean, loose] = [clean, loose].map(|text| Scratch::pack(&text).data_pack());
    assert_eq!(clean, loose);
}

#[test]
fn faults_are_marked_where_they_stand() {
    let hexes = |list: &str| map(". f\n. f", &format!("hex = [{list}]"));
    let path = |list: &str| {
        map(
            ". f",
            &format!("path = [{{ type = 'road', through = {list} }}]"),
        )
    };
    for (text, fault) in [
        (map(". f\n. x\nx f", ""), "invalid-value x"),
        (map("  . f\n  \\u002e é", ""), "invalid-value é"),
        (map(". f f\n. f\n. f ~", ""), "invalid-value . f"),
        (map("", ""), "invalid-value \"\"\""),
        (map(".", "").replace(" f =", " ff ="), "invalid-value ff"),
        (
            map(".", "").replace("plains", "lava"),
            "invalid-value \"lava\"",
        ),
        (hexes("{ at = '0301' }"), "hex-off-map '0301'"),
        (hexes("{ at = '0100' }"), "hex-off-map '0100'"),
        (
            hexes("{ at = '0101' }, { at = '1,1' }"),
            "duplicate-key '1,1'",
        ),
        (hexes("{ at = 'B2' }"), "invalid-value 'B2'"),
        (
            hexes("{ at = '0101', location = 'Mil' }"),
            "unknown-reference Mil",
        ),
        (path("['0101', '0209']"), "hex-off-map '0209'"),
        (path("['0101']"), "invalid-value ['0101']"),
        (map(&format!("{}f", ".".repeat(200)), ""), "input-limit f"),
        (map(&format!("{}f", ".\n".repeat(200)), ""), "input-limit f"),
    ] {
        assert_eq!(Scratch::pack(&text).faults(), [fault], "{text}");
    }
}

#[test]
fn the_drawing_has_names_numbers_a_legend_and_a_scale() {
    let svg = drawn(&Scratch::pack(FEN));
    let words = words(&svg).join("|");
    for expected in [
        "The Fen",
        "0101",
        "0402",
        "The Stump",
        "Eel <Hole> & Co",
        "THE OPEN FEN",
        "Forest",
        "Road",
        "Tower",
        "GM only",
        "1 Hex = 6 miles",
    ] {
        assert!(words.contains(expected), "{expected} is not in {words}");
    }
    assert!(!words.contains("Mountains") && !words.contains("heron"));
    assert!(!svg.contains("opacity") && !svg.contains("rgba"));
}

#[test]
fn every_terrain_and_symbol_has_its_art() {
    let schema: Value = Scratch::empty().run(&["schema", "pack"]).json();
    let all = |name: &str| {
        let definitions = schema.get("$defs").unwrap_or(&schema["definitions"]);
        definitions[name]["enum"].as_array().unwrap().clone()
    };
    let letters = || ('a'..).take(all("Symbol").len());
    let terrains = letters().zip(all("Terrain").into_iter().cycle());
    let legend: String = terrains
        .map(|(it, word)| format!("legend.{it} = {word}\n"))
        .collect();
    let hexes = (1..).zip(all("Symbol"));
    let hexes: String = hexes
        .map(|(at, it)| format!("{{ at = '{at},1', symbol = {it} }},"))
        .collect();
    let row = String::from_iter(letters());
    let text = format!(
        "[[hex_map]]\nname = 'The Fen'\ngrid = '''\n{row}\n{row}'''\n{legend}hex = [{hexes}]"
    );

    let svg = drawn(&Scratch::pack(&text));
    let svg = Document::parse(&svg).unwrap();
    let values = |name| svg.descendants().filter_map(move |it| it.attribute(name));
    assert!(values("id").count() > 36);
    for used in values("href") {
        assert!(values("id").any(|id| id == &used[1..]), "{used}");
    }
}

#[test]
fn each_keyed_hex_links_to_its_key() {
    let html = Scratch::pack(FEN).built("html");
    assert!(html.contains("<a class=\"spot\" href=\"#hex_map-the-fen--0302\""));
    assert!(html.contains("id=\"hex_map-the-fen--0302\""));
    assert!(html.contains(">The Stump (0302)</a>"));
    let (_, key) = html.split_once("id=\"hex_map-the-fen--0302\"").unwrap();
    let (key, _) = key.split_once("</article>").unwrap();
    assert!(
        ["A heron waits.", "The Mill", "Aunt Bo"]
            .iter()
            .all(|it| key.contains(it))
    );
}

#[test]
fn the_scene_lines_up_with_its_picture_and_its_notes_open_the_hexes() {
    let pack = Scratch::pack(&FEN.replace("allow =", "gm_only = true\nallow ="));
    pack.run(&["build", ".", "--to", "foundry"]).exits(0);
    let document = |name: &str| -> Value {
        let path = format!("build/foundry/src/{name}/hex-map-the-fen.json");
        serde_json::from_str(&pack.read(&path)).unwrap()
    };
    let (scene, journal) = (document("scenes"), document("journal"));
    assert_eq!(scene["background"]["src"], "modules/fen/scenes/the-fen.svg");
    assert_eq!(
        (&scene["grid"]["type"], &scene["padding"]),
        (&json!(5), &json!(0))
    );

    // The middle of column 3, row 2 on Foundry's grid of that type.
    let size = scene["grid"]["size"].as_f64().unwrap();
    let middle = [(0.75 * 3.0 + 0.5) * size * 2.0 / 3f64.sqrt(), 2.0 * size];
    let note = &scene["notes"][1];
    assert_eq!(
        [&note["x"], &note["y"]].map(Value::as_f64),
        middle.map(|it| Some(it.round()))
    );
    assert_eq!(note["entryId"], journal["_id"]);
    assert_eq!(note["pageId"], journal["pages"][2]["_id"]);
    assert_eq!(journal["pages"][2]["name"], "0302. The Stump");

    let text = pack.read("build/foundry/scenes/the-fen.svg");
    assert!(
        !text.contains("Eel") && !text.contains("OPEN"),
        "players see the picture"
    );
    let svg = Document::parse(&text).unwrap();
    let numbers = |text: &str| -> Vec<f64> {
        let parts = text.split([' ', '(', ')']);
        parts.filter_map(|it| it.parse().ok()).collect()
    };
    let view = numbers(svg.root_element().attribute("viewBox").unwrap());
    let tower = svg
        .descendants()
        .find(|it| it.attribute("href") == Some("#tower"));
    let tower = numbers(
        tower
            .unwrap()
            .parent()
            .unwrap()
            .attribute("transform")
            .unwrap(),
    );
    for (axis, length) in ["width", "height"].into_iter().enumerate() {
        let pixels = (tower[axis] - view[axis]) * scene[length].as_f64().unwrap() / view[axis + 2];
        assert!((pixels - middle[axis]).abs() < 0.5, "{pixels}");
    }
}

#[test]
fn keys_are_drawn_on_a_locations_picture() {
    let mill = "[[location]]\nname = 'The Mill'\nimage = 'mill.svg'\narea = [\
        { name = 'Porch', at = [20, 50] }, { name = 'Yard' }, { name = 'Loft', at = [80, 25] }]";
    let picture = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 40 20'/>";
    let pack = Scratch::with(&[
        ("eem.toml", MANIFEST),
        ("fen.toml", mill),
        ("mill.svg", picture),
    ]);
    assert!(
        pack.built("md")
            .contains("(fen-images/drawn/the-mill-location.svg)")
    );

    let text = pack.read("build/fen-images/drawn/the-mill-location.svg");
    assert_eq!(words(&text), ["1", "3"]);
    let svg = Document::parse(&text).unwrap();
    let number = |tag: &str, name: &str| -> f64 {
        let node = svg.descendants().find(|it| it.has_tag_name(tag)).unwrap();
        node.attribute(name).unwrap().parse().unwrap()
    };
    let view = svg.root_element().attribute("viewBox").unwrap().split(' ');
    let view: Vec<f64> = view.map(|it| it.parse().unwrap()).collect();
    let width = view[2];
    assert!((width / view[3] - 2.0).abs() < 0.001);
    assert!((number("text", "x") / width - 0.2).abs() < 0.001);
    assert!(
        pack.built("html")
            .contains("class=\"spot\" href=\"#location-the-mill--loft\"")
    );
}

#[test]
fn a_photograph_is_turned_as_its_camera_said() {
    let mill = "[[location]]\nname = 'The Mill'\nimage = 'mill.jpg'\n\
        area = [{ name = 'Porch', at = [20, 50] }]";
    let pack = Scratch::pack(mill);
    // The head of a JPEG of 40 by 20, to be turned a quarter clockwise.
    let exif =
        b"\xff\xe1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let frame = b"\xff\xc0\0\x0b\x08\0\x14\0\x28\x01\x01\x11\0";
    pack.write("mill.jpg", [&b"\xff\xd8"[..], exif, frame].concat());
    pack.built("md");

    let text = pack.read("build/fen-images/drawn/the-mill-location.svg");
    let svg = Document::parse(&text).unwrap();
    let image = svg
        .descendants()
        .find(|it| it.has_tag_name("image"))
        .unwrap();
    let [width, height, matrix] =
        ["width", "height", "transform"].map(|it| image.attribute(it).unwrap());
    assert_eq!(
        svg.root_element().attribute("viewBox").unwrap(),
        format!("0 0 {height} {width}")
    );
    assert_eq!(matrix, format!("matrix(0 1 -1 0 {height} 0)"));
    assert!(height.parse::<f64>().unwrap() < width.parse().unwrap());
}

#[test]
fn a_diff_names_the_hexes_and_letters_that_changed() {
    let pack = Scratch::pack(&map(". f\n. f", "hex = [{ at = '0101', name = 'Stump' }]"));
    pack.write("old.json", pack.built("json"));
    let new = map("~ f .\n~ f .", "hex = [{ at = '0101', name = 'Log' }]");
    pack.write("fen.toml", new.replace("forest", "pines"));
    let notes = pack.run(&["diff", "old.json", "."]).stdout;
    for line in [
        "Grid 2 × 2 to 3 × 2",
        "Grid at 0101 and 0102: \".\" to \"~\"",
        "Legend \"f\": terrain forest to pines",
        "Hex 0101: name Stump to Log",
    ] {
        assert!(notes.contains(line), "{notes}");
    }
}

#[test]
fn a_sign_in_the_legend_is_told_to_take_quotes() {
    for sign in ["~", "."] {
        let pack = Scratch::pack(&map(".", "").replace(&format!("\"{sign}\""), sign));
        let help = pack.diagnostics()[0]["help"].clone();
        assert!(
            help.as_str().unwrap().contains(&format!("\"{sign}\" =")),
            "{help}"
        );
    }
}

#[test]
fn a_packs_maps_have_a_limit_together() {
    let through = "'0101', '200,1', ".repeat(120);
    let one = map(
        &".".repeat(200),
        &format!("path = [{{ type = 'road', through = [{through}] }}]"),
    );
    let all: String = (1..=12)
        .map(|at| one.replace("The Fen", &format!("Fen {at}")))
        .collect();
    assert_eq!(Scratch::pack(&all).faults(), ["input-limit \"Fen 11\""]);
}

#[test]
fn show_prints_the_grid_and_fmt_leaves_it() {
    let pack = Scratch::pack(&map("  . .f\n   ~ f  f", ""));
    let shown = pack.run(&["show", "The Fen"]).exits(0).stdout;
    assert!(
        shown.contains("   01 02 03\n01  .  .  f\n02  ~  f  f\n"),
        "{shown}"
    );
    pack.run(&["fmt"]).exits(0);
    assert!(
        pack.read("fen.toml")
            .contains("\"\"\"\n  . .f\n   ~ f  f\n\"\"\"")
    );
}

/// The box of each line of a name, at the least width that its letters can have.
fn name_boxes(svg: &str) -> Vec<[f64; 4]> {
    let svg = Document::parse(svg).unwrap();
    let mut boxes = Vec::new();
    for group in svg
        .descendants()
        .filter(|it| it.has_attribute("letter-spacing"))
    {
        let size: f64 = group.attribute("font-size").unwrap().parse().unwrap();
        for line in group.children().filter(|it| it.has_tag_name("text")) {
            let [x, y] = ["x", "y"].map(|it| line.attribute(it).unwrap().parse::<f64>().unwrap());
            let half = line.text().unwrap().len() as f64 * size * 0.25;
            boxes.push([x - half, y - 0.7 * size, x + half, y + 0.2 * size]);
        }
    }
    boxes
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn names_never_collide(
        (columns, rows) in (1..30usize, 1..30usize),
        letters in "[.f~]{900}",
        keyed in prop::collection::btree_map(
            0..900usize,
            "[Bb][abnod]{2,9}( [abnod]{2,9}){0,2}",
            1..40,
        ),
    ) {
        let grid: Vec<&str> = (0..rows).map(|row| &letters[row * columns..][..columns]).collect();
        let places = keyed.iter().map(|(at, name)| (at % (columns * rows), name));
        let hexes: String = std::collections::BTreeMap::from_iter(places)
            .into_iter()
            .map(|(at, name)| (at % columns + 1, at / columns + 1, name))
            .map(|(column, row, name)| format!("{{ at = '{column},{row}', name = '{name}' }},"))
            .collect();
        let pack = Scratch::pack(&map(&grid.join("\n"), &format!("hex = [{hexes}]")));

        let boxes = name_boxes(&drawn(&pack));
        prop_assert!(!boxes.is_empty());
        for (at, a) in boxes.iter().enumerate() {
            for b in &boxes[..at] {
                prop_assert!(a[0] >= b[2] || b[0] >= a[2] || a[1] >= b[3] || b[1] >= a[3]);
            }
        }
    }
}
