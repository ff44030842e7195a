//! What is used many times is stored once, or refused for what it is. `bench/limits.py` has the
//! same cases under a cap on memory.

use base64::prelude::{BASE64_STANDARD, Engine};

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
    let item = |at| {
        format!(
            "[[item]]\nname = \"I{at}\"\ntype = \"magnificent\"\nslots = 1\ntraits = [\"damp\"]\n"
        )
    };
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

const PICTURE: &str = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 4 3'/>";

fn copies_of_picture(html: &str) -> usize {
    html.matches(&BASE64_STANDARD.encode(PICTURE)).count()
}

#[test]
fn a_picture_is_stored_once_however_often_it_is_shown() {
    for uses in [1, 2000] {
        let pack = with_chapter(&creature("Eel", ""), &"![Map](map.svg)\n\n".repeat(uses));
        pack.write("map.svg", PICTURE);
        let html = pack.built("html");

        assert_eq!(copies_of_picture(&html), 1);
        assert_eq!(
            html.matches("#picture-0\" alt=\"Map\">").count(),
            if uses > 1 { uses } else { 0 }
        );
        assert!(!html.contains('\0'));
    }
}

#[test]
fn a_theme_gets_a_whole_address_wherever_it_is_no_img() {
    let image = "image = \"map.svg\"";
    let pack = Scratch::pack(&(creature("Eel", image) + &creature("Pike", image)));
    pack.write("map.svg", PICTURE);

    for (template, copies) in [
        ("<IMG alt='' SRC='{{ entry.image }}'>", 1),
        ("<img data-src=\"{{ entry.image }}\">", 2),
        (
            "<div style=\"background: url({{ entry.image }})\"></div>",
            2,
        ),
    ] {
        pack.write("theme/entry.html", template);
        assert_eq!(copies_of_picture(&pack.built("html")), copies, "{template}");
    }

    pack.write("map.svg", format!("{PICTURE}{}", " ".repeat(1 << 20)));
    pack.write(
        "theme/entry.html",
        "{% for at in range(200) %}{{ entry.image }}{% endfor %}",
    );
    let said = pack.run(&["build"]).exits(1).stderr;
    assert!(
        said.contains("input-limit") && said.contains("with `map.svg`"),
        "{said}"
    );
}
