//! Chapters, images and themes.

use crate::common::{MANIFEST, Scratch, creature};

const SVG: &str = "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 1 1\"/>";

fn book(chapter: &str) -> Scratch {
    Scratch::with(&[
        (
            "eem.toml",
            &format!("{MANIFEST}chapters = [\"text/one.md\", \"text/02-the-end.md\"]"),
        ),
        ("fen.toml", &(creature("Eel", "") + &creature("Pike", ""))),
        ("text/one.md", chapter),
        ("text/02-the-end.md", "## The Mill"),
        ("art/old map.svg", SVG),
    ])
}

#[test]
fn a_chapter_is_checked_like_any_prose() {
    let pack = book(
        "# One\r\n\r\n| Who |\r\n| - |\r\n| [[Eel|eels]] (L9-G) |\r\n\r\n![[Pyke]]\r\n\r\n\
         ![](map.png) 3 hit points",
    );
    assert_eq!(
        pack.faults(),
        [
            "level-tag-mismatch (L9-G)",
            "unknown-reference Pyke",
            "unknown-reference map.png",
            "foreign-term hit points"
        ]
    );
    assert_eq!(pack.diagnostics()[1]["file"], "text/one.md");
}

#[test]
fn an_embedded_entry_is_printed_there_and_not_again() {
    let markdown =
        book("# One\n\nBefore.\n![[pike]]\nAfter, at [the mill](02-the-end.md#the-mill).")
            .built("md");
    let places = [
        "Before.",
        "### Pike",
        "After, at [the mill](#chapter--2--the-mill)",
        "## The end",
        "### Eel",
    ]
    .map(|text| markdown.find(text).expect(text));
    assert!(places.is_sorted() && markdown.matches("### Pike").count() == 1);
}

#[test]
fn images_travel_with_the_markdown_and_inside_the_html() {
    let pack = book("![A map](../art/old%20map.svg)");
    assert!(
        pack.built("md")
            .contains("![A map](fen-images/art/old%20map.svg)")
    );
    assert_eq!(pack.read("build/fen-images/art/old map.svg"), SVG);
    assert!(
        pack.built("html")
            .contains("<img src=\"data:image/svg+xml;base64,")
    );
    assert!(!pack.built("json").contains("svg"));
}

#[cfg(unix)]
#[test]
fn nothing_outside_the_pack_is_read() {
    let outside = Scratch::with(&[("secret.svg", SVG), ("secret.md", "Secret")]);
    let pack = book("");
    std::os::unix::fs::symlink(outside.path(""), pack.path(".door")).unwrap();
    let climb = format!("../{}", outside.path("").file_name().unwrap().display());
    for folder in [
        outside.path("").display().to_string(),
        climb,
        ".door".into(),
    ] {
        pack.write(
            "eem.toml",
            format!(
                "{MANIFEST}chapters = [\"one.md\", \"{folder}/secret.md\"]\n\
                 cover = \"{folder}/secret.svg\""
            ),
        );
        pack.write("one.md", format!("![]({folder}/secret.svg)"));
        pack.write(
            "fen.toml",
            creature("Eel", &format!("image = \"{folder}/secret.svg\"")),
        );
        let faults = pack.diagnostics();
        assert!(
            faults.len() == 4
                && faults
                    .iter()
                    .all(|fault| fault["message"] == "this file lies outside the pack"),
            "{faults:#?}"
        );
    }
}

#[test]
fn a_theme_goes_from_colours_to_the_whole_page() {
    let pack = Scratch::pack(&creature("Eel & Co", ""));
    let plain = pack.built("html");
    for name in ["entry.html", "page.html", "style.css", "search.js"] {
        pack.run(&["template", name]).exits(0);
    }
    assert_eq!(pack.built("html"), plain);
    pack.run(&["template", "entry.html"]).exits(2);
    pack.write(
        "eem.toml",
        format!("{MANIFEST}[theme]\naccent = \"#0A5\"\npaper = \"a5\""),
    );
    pack.write("theme/extra.css", "h1 { color: teal }");
    pack.write("theme/entry.html", "<b>{{ entry.name | upper }}</b>");
    let html = pack.built("html");
    assert!(
        [
            "--accent: #00aa55",
            "size: a5",
            "h1 { color: teal }",
            "<b>EEL &amp; CO</b>"
        ]
        .iter()
        .all(|text| html.contains(text))
    );
    pack.write(
        "theme/page.html",
        "{% for section in sections %}{{ section.entries[0].rendered }}{% endfor %}",
    );
    assert_eq!(pack.built("html"), "<b>EEL &amp; CO</b>");
}

#[test]
fn a_templates_mistake_is_a_fault_in_its_file() {
    let mistakes = [
        ("entry.html", "ok\n{{ entry.nmae }}", "template entry.nmae"),
        ("entry.md", "{{ entry.name | shout }}", "template shout"),
        ("page.html", "{% iff x %}", "template iff"),
        ("entry.htm.html", "", ""),
        ("entyr.html", "", "template"),
    ];
    for (name, text, fault) in mistakes {
        let pack = Scratch::pack(&creature("Eel", ""));
        pack.write(format!("theme/{name}"), text);
        assert_eq!(pack.faults().join("; "), fault);
        assert!(
            pack.diagnostics()
                .iter()
                .all(|fault| fault["file"] == format!("theme/{name}"))
        );
    }
}

#[test]
fn markdown_that_would_lose_words_or_lead_nowhere_is_reported() {
    let sound = "# One\n\n## Top\n\n[a](#top) [b](#one) [c](02-the-end.md#The%20Mill) [d](https://example.com/x.md) \
                 Look out![[Eel]]\n\n![[Pike]]\n\n![A map](../art/old map.svg)\n\n\
                 > | a | b |\n> | - | - |\n> | 1 |\n> | 1 | 2 \\| 3 | |\n> 1 | [[Eel|eels]]\n\n";
    let pack = book(sound);
    assert_eq!(pack.faults(), [""; 0]);
    assert!(
        pack.built("md")
            .contains("![A map](fen-images/art/old%20map.svg)")
    );
    let slips = "[x](#nope) [y](02-the-end.md#top) [z](two.md)\n\n- ![[Eel]]\n\n| a |\n| - |\n\
        | 1 | *two* | three |";
    let marked =
        ["x", "y", "z", "[[Eel]]", "*two* | three"].map(|text| format!("markdown-slip {text}"));
    assert_eq!(book(&format!("{sound}{slips}")).faults(), marked);
}
