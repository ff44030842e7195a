//! Text, links and numbers are the same in every output as in the source.

use serde_json::{Value, json};

use crate::common::{MANIFEST, Scratch, assert_has, creature, project};

fn with_chapter(chapter: &str, content: &str) -> Scratch {
    Scratch::with(&[
        ("eem.toml", &format!("{MANIFEST}chapters = ['text/c.md']")),
        ("text/c.md", chapter),
        ("text/m.svg", "<svg xmlns='http://www.w3.org/2000/svg'/>"),
        ("entries/fen.toml", content),
    ])
}

fn damp(description: &str) -> String {
    format!(
        "[[condition]]\nname = 'Damp'\ndescription = {}\n",
        json!(description)
    )
}

fn exported(pack: &Scratch, target: &str, file: &str) -> String {
    pack.run(&["build", "--to", target]).exits(0);
    pack.read(&format!("build/{target}/{file}"))
}

#[test]
fn a_dependent_pack_keeps_its_parents_emphasis_and_drops_its_dead_links() {
    let text = "description = 'Two **[[Bandit]]**s, **a***b*c, at [the *mill*](c.md#mill).'";
    let pack = Scratch::with(&[
        (
            "eem.toml",
            &format!("{MANIFEST}exclude = ['hills']\nchapters = 'c.md'\n{DEPENDENCY}"),
        ),
        ("c.md", "# Mill\n\n![[Goat]]"),
        ("hills/eem.toml", &MANIFEST.replace("fen", "hills")),
        ("hills/hills.toml", &creature("Goat", text)),
    ]);
    let emphasis = "Bandit</a></strong>s, <strong>a</strong><em>b</em>c, at the <em>mill</em>.";
    assert_has(&pack.built("html"), &[emphasis]);
}

const DEPENDENCY: &str = "[dependencies]\nhills = { path = 'hills' }";

#[test]
fn a_list_in_a_row_keeps_its_numbers() {
    let row = json!("Roll a d2:\n\n7. Eel\n8. Toad");
    let pack = Scratch::pack(&format!(
        "[[table]]\nname = 'Catch'\ndie = 'd6'\nrows.1-6 = {row}"
    ));
    let cell = "Roll a d2:<br>7. Eel<br>8. Toad";
    assert_has(&pack.built("md"), &[cell]);
    assert_has(&exported(&pack, "obsidian", "Tables/Catch.md"), &[cell]);
    assert_has(
        &exported(&pack, "homebrewery", "paste.txt"),
        &["<br>7. Eel<br>8. Toad"],
    );
    assert_has(
        &exported(&pack, "roll20", "tables.txt"),
        &["Roll a d2: 7. Eel 8. Toad"],
    );
}

#[test]
fn a_list_is_spaced_alike_in_html_and_markdown() {
    let loose = Scratch::pack(&damp("- a\n\n  b\n- c"));
    assert_has(&loose.built("md"), &["- a\n\n  b\n\n- c"]);
    assert_has(
        &loose.built("html"),
        &["<li><p>a</p><p>b</p></li><li><p>c</p></li>"],
    );

    let nested = Scratch::pack(&damp("- a\n  - b\n- c"));
    assert_has(&nested.built("md"), &["- a\n  - b\n- c"]);
    assert_has(
        &nested.built("html"),
        &["<li>a<ul><li>b</li></ul></li><li>c</li>"],
    );
}

#[test]
fn links_to_headings_work_from_entries_headings_and_titles() {
    let chapter = "# By the [t](#mill)\n\n## Mill\n\n## See [h](#mill)";
    let pack = with_chapter(
        chapter,
        &damp("[e](../text/c.md#mill) [b](#mill) [r](/text/c.md)"),
    );
    assert_eq!(pack.faults(), [""; 0]);
    let (html, markdown) = (pack.built("html"), pack.built("md"));
    for label in ["t", "h", "e", "b"] {
        assert_has(
            &html,
            &[&format!("<a href=\"#chapter--1--mill\">{label}</a>")],
        );
        assert_has(&markdown, &[&format!("[{label}](#chapter--1--mill)")]);
    }
    assert_has(&markdown, &["[r](#chapter--1)"]);
    assert_has(
        &exported(&pack, "obsidian", "Conditions/Damp.md"),
        &["[[By the t|e]]"],
    );
}

#[test]
fn a_rolled_row_links_to_a_chapter() {
    let table = "[[table]]\nname = 'Catch'\ndie = 'd2'\ndescription = '[d](#mill)'\n\
        rows.1-2 = '[r](../text/c.md#mill)'";
    let pack = with_chapter("# Pond\n\n## Mill", table);
    assert_has(
        &exported(&pack, "obsidian", "Tables/Catch.md"),
        &["[[Pond|d]]", "[[Pond\\|r]]"],
    );
    assert_has(
        &exported(&pack, "foundry", "src/tables/table-catch.json"),
        &["]{d}", "]{r}"],
    );
}

#[test]
fn repeated_headings_are_numbered_as_on_github() {
    let headings = "# Pond\n## Treasure\n## Treasure\n## Treasure 1\n## Pond\n## Room 1.2\n";
    let links = [
        ("treasure", "chapter--1--treasure"),
        ("treasure-1", "chapter--1--treasure--1"),
        ("treasure-1-1", "chapter--1--treasure-1"),
        ("pond", "chapter--1"),
        ("pond-1", "chapter--1--pond"),
        ("room-12", "chapter--1--room-1-2"),
        ("room-1-2", "chapter--1--room-1-2"),
    ];
    let text = links
        .map(|(typed, _)| format!("[{typed}](#{typed})"))
        .join(" ");
    let pack = with_chapter(&format!("{headings}\n{text} [none](#treasure-2)"), "");
    assert_eq!(pack.faults(), ["markdown-slip none"]);
    let markdown = pack.built("md");
    for (typed, anchor) in links {
        assert_has(&markdown, &[&format!("[{typed}](#{anchor})")]);
    }
}

#[test]
fn a_link_that_leads_nowhere_is_reported() {
    let chapter = "# Pond\n\n[gone](map.pdf) [here](m.svg?raw=1) [out](../../x) [web](www.a.org)";
    let entry = damp("[a](#mill) [b](c.md) [c](../text/c.md#mill) [d](../text/m.svg)");
    let marked = ["a", "b", "c", "gone", "out", "web"].map(|it| format!("markdown-slip {it}"));
    assert_eq!(with_chapter(chapter, &entry).faults(), marked);

    let allowed = with_chapter("# Pond", &format!("{entry}allow = ['markdown-slip']"));
    assert_eq!(allowed.faults(), [""; 0]);
}

#[test]
fn a_picture_in_a_title_stands_below_it() {
    let pack = with_chapter("# The Pond ![crest](m.svg)\n\nStill. [Top](#the-pond-)", "");
    assert_eq!(pack.faults(), [""; 0]);
    assert_has(
        &pack.built("md"),
        &["## The Pond\n\n![crest](fen-images/text/m.svg)\n\nStill."],
    );
    assert_has(&pack.built("html"), &["<h2>The Pond</h2>", "alt=\"crest\""]);
    assert_has(
        &exported(&pack, "obsidian", "Chapters/The Pond.md"),
        &["![[fen-m.svg|crest]]"],
    );
}

#[test]
fn a_stat_block_holds_nothing_that_its_plugin_would_change() {
    let ability = "[[adversary.ability]]\nname = '1. *Run* #2'\ntext = 'It flees to room #3.'";
    let note = exported(
        &Scratch::pack(&creature("Eel", ability)),
        "obsidian",
        "Adversaries/Eel.md",
    );
    assert_has(
        &note,
        &[
            r#"name: "1\\. \\*Run\\* &#35;2""#,
            r#"desc: "It flees to room &#35;3.""#,
        ],
    );
}

#[test]
fn dice_roller_gets_a_button_for_each_pick_and_a_name_that_it_can_load() {
    let pack = Scratch::pack(
        "[[table]]\nname = 'R&D&copy'\ndie = 'd2'\nrolls = 2\nrows = [\"5$'s worth\", 'A boot.']\n\
         [[table]]\nname = 'Rats & Bats'\ndie = 'd2'\n\
         rows.1-2 = { text = 'Go.', then = 'R&D&copy' }",
    );
    let buttons = "`dice: [[R&D& copy#^table]]` · `dice: [[R&D& copy#^table]]`";
    assert_has(
        &exported(&pack, "obsidian", "Tables/R&D& copy.md"),
        &[buttons, "5&#36;'s worth"],
    );
    assert_has(
        &pack.read("build/obsidian/Tables/Rats & Bats.md"),
        &[buttons],
    );
}

#[test]
fn players_cannot_read_the_compendiums() {
    let pack = Scratch::pack("[[table]]\nname = 'Catch'\ndie = 'd2'\nrows = ['Eel', 'Boot']");
    let module: Value = serde_json::from_str(&exported(&pack, "foundry", "module.json")).unwrap();
    let ownership = json!({"PLAYER": "NONE", "TRUSTED": "NONE", "ASSISTANT": "OWNER"});
    assert_eq!(module["packs"][0]["ownership"], ownership);
    assert_eq!(module["packs"][1]["ownership"], ownership);
}

#[test]
fn an_id_that_windows_reserves_names_no_file_or_module() {
    for id in ["con", "lpt1"] {
        let manifest = MANIFEST.replace("fen", id);
        let pack = Scratch::with(&[("eem.toml", &manifest), ("a.toml", &damp("Wet."))]);
        for _ in 0..2 {
            pack.run(&["build", "--to", "md,html,json,foundry"])
                .exits(0);
        }
        for extension in ["md", "html", "json"] {
            assert!(pack.path(format!("build/{id}_.{extension}")).is_file());
        }
        let module: Value = serde_json::from_str(&pack.read("build/foundry/module.json")).unwrap();
        let module = module["id"].as_str().unwrap();
        assert!(module.starts_with("eem-"));
        assert!(pack.path(format!("build/foundry/{module}.zip")).is_file());
    }
}

#[test]
fn each_template_of_the_first_release_works_beside_the_built_in_ones() {
    let pack = Scratch::copy_of("tests/format-1/source");
    let before = (pack.built("md"), pack.built("html"));
    let markup = regex::Regex::new(r"<[^>]*>|\s").unwrap();
    let words = |html: &str| {
        let main = &html[html.find("<main>").unwrap()..html.find("</main>").unwrap()];
        markup.replace_all(main, "").into_owned()
    };
    for name in [
        "page.html",
        "entry.html",
        "style.css",
        "search.js",
        "page.md",
        "entry.md",
    ] {
        let copy = format!("theme/{name}");
        let released = project("tests/fixtures/released-theme").join(name);
        pack.write(&copy, std::fs::read(released).unwrap());
        assert!(pack.built("md") == before.0, "{name}");
        assert!(words(&pack.built("html")) == words(&before.1), "{name}");
        std::fs::remove_file(pack.path(copy)).unwrap();
    }
}

#[test]
fn a_template_can_use_roles_and_fill_in_labels() {
    let template = "{{ entry.blocks | map(attribute='role') | join(' ') }}: \
        {{ labels.turns | fill(count=1) }}, {{ labels.hexes | fill(count=2) }}, \
        {{ labels.by | fill(authors='<me>') }}";
    let pack = Scratch::pack(&creature("Eel", "description = 'Long.'\nsocial = 'Shy.'"));
    pack.write("theme/entry.html", template);
    let roles = "description stats stats courage guidance guidance";
    assert_has(
        &pack.built("html"),
        &[&format!("{roles}: 1 Turn, 2 Hexes, By &lt;me&gt;")],
    );
}
