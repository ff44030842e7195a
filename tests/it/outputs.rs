//! The Markdown, the HTML and the data pack.

use crate::common::{MANIFEST, Scratch, creature, project};
use pulldown_cmark::{Event, Options, Parser, Tag};
use serde_json::{Value, json};

const SMALL: &str = include_str!("../fixtures/small.toml");

#[test]
fn outputs_are_as_reviewed() {
    let pack = Scratch::pack(SMALL);
    let html = pack.built("html");
    insta::assert_snapshot!("markdown", pack.built("md"));
    insta::assert_snapshot!(
        "html",
        &html[html.find("<main>").unwrap()..html.find("</main>").unwrap()]
    );
    insta::assert_snapshot!("data_pack", pack.built("json"));
    insta::assert_snapshot!(
        "terminal",
        pack.run(&["show", "toll toad", "--as", "l3-b"])
            .exits(0)
            .stdout
    );
}

fn all_outputs(pack: &Scratch) -> [String; 3] {
    ["md", "html", "json"].map(|format| pack.built(format))
}

#[test]
fn encodings_and_line_ends_make_no_difference() {
    let text = SMALL.replace(
        "\"He was *here* first.\"",
        "\"\"\"\n  Grümbler\n\n  - one\n  - two\"\"\"",
    );
    let clean = all_outputs(&Scratch::pack(&text));
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{text}")
            .encode_utf16()
            .flat_map(bytes)
            .collect::<Vec<u8>>()
    };
    let typed = text
        .replace('ü', "u\u{308}")
        .replace("- one", "-\u{a0}one")
        .replace("Toll Toad\"", "Toll\u{a0}Toad\"");
    let variants = [
        format!("\u{feff}{text}").into(),
        text.replace('\n', "\r\n").into(),
        typed.into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ];
    for bytes in variants {
        let pack = Scratch::pack("");
        pack.write("fen.toml", bytes);
        assert!(all_outputs(&pack) == clean);
    }
}

#[test]
fn other_encodings_are_refused_without_breaking_links() {
    for bytes in [
        &b"[[condition]]\nname = \"Damp\"\ndescription = \"Gr\xfcmbler\""[..],
        b"#\0\n\0\nname = Damp",
    ] {
        let pack = Scratch::pack(&creature("Eel", "description = \"[[Damp]]\""));
        pack.write("old.toml", bytes);
        assert_eq!(pack.faults(), ["file-encoding"]);
    }
}

#[test]
fn values_are_read_as_people_type_them() {
    let stats =
        |lines: &str| Scratch::pack(&format!("[[adversary]]\nname = \"Eel\"\n{lines}")).data_pack();
    let clean = "level = \"3-8\"\nclasses = [\"G\", \"C\"]\nsize = [\"Small\", \"Large\"]\nnumber = [\"Solo\", \"Group\", \"Horde\"]\n\
                 descriptors = [\"Fast\", \"Undead\"]\nparley = \"1 (D)\"\nattack = 2\ndefense = -1\ndread = \"1d8+1\"";
    let typed = "level = \"3 to 8\"\nclasses = \"champion, g\"\nsize = \"large/ SMALL\"\nnumber = \"any number\"\ntype = \" Creature\"\n\
                 descriptors = \"undead, FAST\"\nparley = \"1(d)\"\nattack = \"+2\"\ndefense = \"–1\"\ndread = \"D8 + 1\"";
    assert_eq!(stats(typed), stats(clean));
}

const HOSTILE: &str = "<script>alert(1)</script> a|b {{ 7 * 7 }} {% raw %} [x](javascript:go) <img src=x onerror=go> &lt; \"q\"";

fn hostile_pack() -> Scratch {
    let text = Value::from(format!("{HOSTILE}\n\n<div>\n\n[trusty]: kept"));
    let name = Value::from(format!("*N*\n# {HOSTILE}"));
    let content = format!(
        "[[table]]\nname = {name}\ndescription = {text}\ndie = \"d2\"\n\
         rows = [{text}, {{ name = {name} }}]\n{}",
        creature(
            "Eel",
            &format!(
                "description = \
                 \"[[table/n-script-alert-1-script-a-b-7-7-raw-x-javascript-go-img-src-x-onerror-go-lt-q]]\"\nability = [{{ name = {name}, text = {text} }}]"
            )
        )
    );
    Scratch::with(&[
        (
            "eem.toml",
            &format!("{MANIFEST}authors = [{name}]\ndescription = {name}"),
        ),
        ("fen.toml", &content),
    ])
}

#[test]
fn authors_text_stays_text_in_markdown() {
    let markdown = hostile_pack().built("md");
    let (mut text, mut cells) = (String::new(), Vec::new());
    for event in Parser::new_ext(&markdown, Options::all()) {
        match event {
            Event::Html(html) | Event::InlineHtml(html) => {
                assert!(
                    ["<a id=", "</a>", "<br>"]
                        .iter()
                        .any(|own| html.starts_with(own)),
                    "{html}"
                )
            }
            Event::Start(Tag::Link { dest_url, .. }) => {
                assert!(dest_url.starts_with('#'), "{dest_url}")
            }
            Event::Start(Tag::TableCell) => cells.push(text.len()),
            Event::Text(piece) => text.push_str(&piece),
            _ => {}
        }
    }
    assert_eq!(
        text.matches("<script>alert(1)</script> a|b {{ 7 * 7 }} {% raw %} [x](javascript:go)")
            .count(),
        10
    );
    assert_eq!(text.matches("[trusty]: kept").count(), 3);
    assert!(text[cells[cells.len() - 1]..].starts_with("*N* # <script>"));
}

#[test]
fn authors_text_stays_text_in_html() {
    let html = hostile_pack().built("html");
    assert_eq!(
        (
            html.matches("<script").count(),
            html.matches("<img").count()
        ),
        (1, 0)
    );
    assert!(
        !html.contains("href=\"javascript")
            && html.contains("&lt;script&gt;alert(1)&lt;/script&gt; a|b {{ 7 * 7 }}")
    );
}

#[test]
fn every_link_of_the_example_has_one_target() {
    let pack = Scratch::copy_of("content");
    pack.run(&["build", "soggy-fen", "--out", "out"]).exits(0);
    for (file, link, end) in [
        ("out/soggy-fen.html", "href=\"#", '"'),
        ("out/soggy-fen.md", "](#", ')'),
    ] {
        let page = pack.read(file);
        let targets: Vec<&str> = page
            .split(link)
            .skip(1)
            .map(|rest| rest.split(end).next().unwrap())
            .collect();
        assert!(targets.len() > 100);
        targets.iter().for_each(|target| {
            assert_eq!(
                page.matches(&format!(" id=\"{target}\"")).count(),
                1,
                "{target} in {file}"
            )
        });
        assert!(
            page.contains("Ben Costa and James Parks")
                && page.contains("Open License")
                && page.contains("unofficial")
        );
    }
}

#[test]
fn the_srds_wording_is_printed_only_when_asked_for() {
    let srd = Scratch::copy_of("content/srd").data_pack();
    let ambush = srd["adversaries"][0]["abilities"][0]["text"]
        .as_str()
        .unwrap();
    let prone = srd["conditions"]
        .as_array()
        .unwrap()
        .iter()
        .find(|condition| condition["name"] == "Prone")
        .unwrap()["description"]
        .as_str()
        .unwrap();
    let linked = all_outputs(&Scratch::pack(&creature(
        "Eel",
        "description = \"A [[Bandit]] lies PRONE.\"",
    )));
    assert!(
        linked
            .iter()
            .all(|page| !page.contains(&ambush[..30]) && !page.contains(&prone[..30]))
    );
    assert!(linked[0].contains("**Bandit** Level 1–10"));
    let extended =
        Scratch::pack("[[adversary]]\nname = \"Bog Bandit\"\nextends = \"Bandit\"").built("md");
    assert!(
        extended.contains(&ambush[..30])
            && extended
                .contains("From the SRD: base stats, Ambush, Hidden Archers and Bandit Leader.")
    );
}

#[test]
fn the_srd_is_whole_and_clean() {
    let pack = Scratch::copy_of("content/srd");
    assert_eq!(pack.faults(), [""; 0]);
    let srd = pack.data_pack();
    let count = |list: &Value| list.as_array().unwrap().len();
    let trait_rows: usize = srd["trait_tables"]
        .as_array()
        .unwrap()
        .iter()
        .map(|table| count(&table["rows"]))
        .sum();
    assert_eq!(
        [
            count(&srd["adversaries"]),
            count(&srd["trait_tables"]),
            trait_rows,
            count(&srd["conditions"])
        ],
        [33, 9, 72, 18]
    );
    let unicorn = Scratch::empty()
        .run(&["show", "Unicorn", "--as", "L5-C", "--format", "json"])
        .json();
    assert_eq!(
        unicorn["courage"],
        json!([{ "level": 5, "class": "champion", "roll": "5d12+15", "average": 48 }])
    );
}

#[test]
fn builds_do_not_depend_on_the_folder_or_the_threads() {
    let pack = Scratch::copy_of("content");
    for (threads, out) in [("1", "one"), ("7", "seven")] {
        assert!(
            pack.command(&["build", "soggy-fen", "--out", out])
                .env("RAYON_NUM_THREADS", threads)
                .output()
                .unwrap()
                .status
                .success()
        );
    }
    let elsewhere = project("content/soggy-fen");
    pack.run(&["build", elsewhere.to_str().unwrap(), "--out", "far"])
        .exits(0);
    for file in ["soggy-fen.md", "soggy-fen.html", "soggy-fen.json"] {
        let read = |folder: &str| pack.read(&format!("{folder}/{file}"));
        assert!(
            read("one") == read("seven") && read("one") == read("far"),
            "{file}"
        );
    }
}

#[test]
fn mentions_carry_their_counts() {
    let rows = [
        "1d4 + 1 Bandits (L1-G)",
        "three [[Troll]]s (L2-B)",
        "2-4 guards (L1-G)",
        "5 pirates (2xL1-G)",
        "Then Old Margery (L3-B)",
        "2–4 guards (L1-G)",
        "2 to 4 guards (L1-G)",
        "3x guards (L1-G)",
        "1,000 guards (L1-G)",
        "After 1d6, 2 guards (L1-G)",
        "A Level 3 [[Bandit]] (L3-B)",
        "1d4 x 10 guards (L1-G)",
        "Twenty guards (L1-G)",
        "A dozen guards (L1-G)",
        "Half a dozen guards (L1-G)",
        "Halflings, a dozen guards (L1-G)",
        "In the area 1d4 guards (L1-G)",
    ];
    let data = Scratch::pack(&format!(
        "[[table]]\nname = \"T\"\ndie = \"d17\"\nrows = {}",
        json!(rows)
    ))
    .data_pack();
    let mentions = data["tables"][0]["rows"]
        .as_array()
        .unwrap()
        .iter()
        .map(|row| &row["adversaries"][0]);
    let counts: Vec<&str> = mentions
        .map(|mention| mention["count"].as_str().unwrap())
        .collect();
    assert_eq!(
        counts,
        [
            "1d4+1", "3", "1d3+1", "2", "1", "1d3+1", "1d3+1", "3", "1000", "2", "1", "1", "20",
            "12", "6", "12", "1d4"
        ]
    );
}

#[test]
fn signs_and_numbers_are_not_taken_for_markdown() {
    let rows = [
        "- 1 to all Checks",
        "+ 2 Dread",
        "12. That many geese.",
        "1d6*10 Coins and 2*d4 *live* eels",
    ];
    let pack = Scratch::pack(&format!(
        "[[table]]\nname = \"T\"\ndie = \"d4\"\nrows = {}",
        json!(rows)
    ));
    let html = pack.built("html");
    for row in rows {
        assert!(
            html.contains(&format!(
                "<td>{}</td>",
                row.replace("*live*", "<em>live</em>")
            )),
            "{row}"
        );
    }
}
