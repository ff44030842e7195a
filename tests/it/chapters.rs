//! Markdown as people write it: from Obsidian, Google Docs, Homebrewery and GitHub.

use crate::common::{MANIFEST, Scratch};

const PICTURE: &str = "<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'/>";

pub fn chapter(text: &str) -> Scratch {
    let manifest = format!("{MANIFEST}chapters = [\"c.md\"]\n");
    Scratch::with(&[
        ("eem.toml", &manifest),
        ("c.md", text),
        ("art/My Map.svg", PICTURE),
        (
            "fen.toml",
            "[[condition]]\nname = \"Damp\"\ndescription = \"Wet.\"",
        ),
    ])
}

/// The chapter as the data pack has it. It must be without fault.
#[track_caller]
fn packed(text: &str) -> String {
    let pack = chapter(text);
    assert_eq!(pack.faults(), [""; 0], "{text}");
    pack.data_pack()["chapters"][0]["text"]
        .as_str()
        .unwrap()
        .into()
}

#[track_caller]
fn html(text: &str) -> String {
    let pack = chapter(text);
    assert_eq!(pack.faults(), [""; 0], "{text}");
    pack.built("html")
}

#[track_caller]
fn assert_holds(output: &str, expected: &str) {
    let (_, body) = output.split_once("</style>").unwrap_or(("", output));
    assert!(body.contains(expected), "no {expected} in\n{body}");
}

#[test]
fn front_matter_is_dropped_and_a_rule_is_not() {
    for matter in [
        "---\ntags: [fen, cave]\nstatus: draft\n---\n\n",
        "\u{feff}---\r\ntags:\r\n  - fen\r\n...\r\n",
        "+++\ntitle = \"x\"\n+++\n",
        "---\n---\n",
        "```metadata\ntitle: x\n```\n\n```css\np {}\n```\n\n",
    ] {
        let pack = chapter(&format!("{matter}# The Cave\n\nIt drips.")).data_pack();
        assert_eq!(pack["chapters"][0]["title"], "The Cave", "{matter}");
        assert_eq!(pack["chapters"][0]["text"], "It drips.");
    }
    assert_eq!(
        packed("---\n\nIt drips.\n\n---\n"),
        "***\n\nIt drips.\n\n***"
    );
    assert_eq!(
        packed("---\nNote: it is dark.\n\nIt drips.\n\n---\n"),
        "***\n\nNote: it is dark.\n\nIt drips.\n\n***"
    );
}

#[test]
fn comments_and_block_ids_are_dropped_but_not_in_code() {
    for (typed, kept) in [
        ("a <!-- [[Nobody]] --> b %%x%% c ^a1-b", "a b c"),
        ("a\n\n<!--\nx\n\n```\n-->\n\nb", "a\n\nb"),
        ("a\n%%\nx\n\ny\n%%\n- b\n\n^list", "a\n\n- b"),
        ("|a|\n|-|\n<!-- x -->\n|b|", "| a |\n| --- |\n| b |"),
        ("> a\n<!-- x -->\n> b", "> a\n> b"),
        ("[//]: # (x)\n\na", "a"),
        ("50%% wet\n\n20%%. Dry", "50%% wet\n\n20%%. Dry"),
        ("Room 3%%x%% a", "Room 3 a"),
        (
            "a\n\n    <!-- x --><br>\n    %%y%% ^z\n\nb",
            "a\n\n```\n<!-- x --><br>\n%%y%% ^z\n```\n\nb",
        ),
        ("a\n    b <!-- x -->", "a\nb"),
        (
            "`<!-- x -->` 2^3 and 100%% \\<!-- y -->",
            "`<!-- x -->` 2^3 and 100%% \\<!-- y -->",
        ),
        (
            "- ```\n  %%x%%\n  ```\n\na<!-- x -->b",
            "- ```\n  %%x%%\n  ```\n\nab",
        ),
    ] {
        assert_eq!(packed(typed), kept);
    }
}

#[test]
fn a_comment_that_is_indented_in_a_list_or_footnote_is_no_code() {
    for above in [
        "- a",
        "1.\ta",
        "-\n  a",
        "- a\nb",
        "- a\n\n  b",
        "a[^1]\n\n[^1]: b",
    ] {
        let text = packed(&format!("{above}\n\n    c <!-- hush -->"));
        assert!(!text.contains("hush"), "{text}");
    }
}

#[test]
fn a_row_that_is_all_comment_gets_only_a_warning() {
    let pack =
        Scratch::pack("[[table]]\nname = \"T\"\ndie = \"d2\"\nrows = [\"<!-- x -->\", \"a\"]");
    assert_eq!(pack.faults(), ["markdown-slip <!-- x -->"]);
}

#[test]
fn a_comment_in_an_entry_is_dropped_too() {
    let pack = Scratch::pack(
        "[[table]]\nname = \"T\"\ndescription = \"Wet.<!-- hush -->\"\ndie = \"d2\"\n\
         rows = [\"Eel %%hush%%\", \"Boot\"]",
    );
    assert_eq!(pack.faults(), [""; 0]);
    assert!(!pack.built("json").contains("hush"));
}

#[test]
fn callouts_footnotes_and_tasks_read_back_from_the_data_pack() {
    for (typed, kept) in [
        ("> [!read]\n> Drip.", "> Drip."),
        ("> [!Read-aloud]\n> Drip.", "> Drip."),
        ("> [!note] *A* b\n> c", "> [!note] *A* b\n>\n> c"),
        (">[!SECRET]-\nlazy", "> [!secret]\n>\n> lazy"),
        ("> [!warning]\n> - a", "> [!note] Warning\n>\n> - a"),
        (
            "> a\n> [!secret] b\n> [!handout]",
            "> a\n\n> [!secret] b\n\n> [!handout]",
        ),
        (
            "{{note\n##### Eels\nMind.\n\n- a\n}}\nb",
            "> [!note] Eels\n>\n> Mind.\n>\n> - a\n\nb",
        ),
        ("a\n{{descriptive,wide Drip.}}", "a\n\n> Drip."),
        (
            "a[^b] c[^A][^b]\n\n[^a]: One\n\n    [[Damp]]\n\n[^b]: Two",
            "a[^1] c[^2][^1]\n\n[^1]: Two\n\n[^2]: One&#10;[Damp](eem:fen/condition/damp)",
        ),
        ("- [ ] a\n- [X] b", "- [ ] a\n- [x] b"),
        (
            "|a|\n|-|\n|b<br>c|\n\nd<BR />e",
            "| a |\n| --- |\n| b&#10;c |\n\nd\\\ne",
        ),
        (
            "[a][R], [r][] and [trusty]\n\n[r]: https://example.com/a_b*",
            "[a](https://example.com/a_b*), [r](https://example.com/a_b*) and [trusty]",
        ),
        ("a\n\\page\n- b\n\\column\n\n## c {#d}", "a\n\n- b\n\n## c"),
    ] {
        assert_eq!(packed(typed), kept);
        assert_eq!(packed(kept), kept);
    }
}

#[test]
fn the_page_shows_each_new_mark() {
    let page = html(
        "# Mill {#top}\n\n> [!secret] The cat\n> Did it.[^1]\n\n[^1]: Twice.\n\n\\page\n\n\
         - [x] Boot<br>Eel\n\n![A map](art/My Map.svg \"The [old] fen\"){width=50% .wide}\n\
         Then ![[My Map.svg#icon|350]]\n![[Damp]]{.wide}\n\n## The Loft {#up}\n\n[Go](#up).",
    );
    for expected in [
        "<div class=\"callout secret\"><p class=\"title\">Secret: The cat</p>",
        "Did it.<sup class=\"note-mark\">1</sup>",
        "<sup>1</sup> Twice.",
        "<div class=\"page-break\"></div>",
        "☑</span> Boot<br>Eel",
        "<figure class=\"wide\" style=\"--width:50%\"><img ",
        "<figcaption>The [old] fen</figcaption></figure><p>Then</p><figure class=\"column\"",
        "href=\"#chapter--1--the-loft\">Go</a>",
    ] {
        assert_holds(&page, expected);
    }
    assert!(!page.contains("{#") && !page.contains("{.wide}"));
}

#[test]
fn obsidians_links_find_headings_and_chapters() {
    let pack =
        chapter("# Fen\n\n[[#Loft]], [[the mill]], [[02-mill#Wheel|it]], [[Damp]].\n\n## Loft");
    pack.write(
        "eem.toml",
        format!("{MANIFEST}chapters = [\"c.md\", \"02-mill.md\", \"damp.md\"]"),
    );
    pack.write("02-mill.md", "# The Mill\n\n## Wheel");
    pack.write("damp.md", "# Damp");
    assert_eq!(pack.faults(), [""; 0]);
    let text = pack.built("md");
    assert_holds(
        &text,
        "[Loft](#chapter--1--loft), [the mill](#chapter--2), [it](#chapter--2--wheel), \
         [Damp](#condition-damp).",
    );

    pack.write("c.md", "[[#Attic]]\n\n![[The Mill]]\n\n![[gone.png]]");
    assert_eq!(
        pack.faults(),
        [
            "markdown-slip #Attic",
            "markdown-slip [[The Mill]]",
            "unknown-reference gone.png"
        ]
    );
}

#[test]
fn a_picture_may_stand_in_the_text() {
    let data = "data:image/png;base64,iVBORw0KGgo=";
    let pack = chapter(&format!("![][image1] ![b]({data})\n\n[image1]: <{data}>"));
    assert_eq!(pack.faults(), [""; 0]);
    assert_eq!(pack.built("md").matches("](fen-images/pasted-").count(), 2);
    assert_eq!(
        std::fs::read_dir(pack.path("build/fen-images"))
            .unwrap()
            .count(),
        1
    );

    pack.write("c.md", "![](data:image/png;base64,AAAA)");
    assert_eq!(pack.faults(), ["invalid-value data:image"]);
}

#[test]
fn what_will_not_print_as_meant_is_told() {
    for (typed, fault) in [
        (
            "<div class=\"a\">\nb\n</div>",
            "raw-markup <div class=\"a\">",
        ),
        ("{{monster,frame\nb\n}}", "raw-markup {{monster,frame"),
        ("a ==b== c", "raw-markup ==b=="),
        ("a \\page b", "raw-markup \\page"),
        ("[[Damp]]{.wide} {name}", "raw-markup {.wide}"),
        ("Wet. [!secret] a", "markdown-slip [!secret]"),
        ("a[^1]\n\n[^1]: b\n    > [!secret] c", "markdown-slip [^1]"),
        ("a <!-- b", "markdown-slip <!--"),
        ("a %%b", "markdown-slip %%"),
        ("a\n\n    > [!secret]\n    > b", "markdown-slip [!secret]"),
        ("> \\[\\!Secret\\] a", "markdown-slip \\[\\!Secret\\]"),
        (
            "---\na: b\nGM-only: true\n---\nc",
            "markdown-slip GM-only: true",
        ),
        ("{{note\na", "markdown-slip {{note"),
        ("> \\page", "markdown-slip \\page"),
        ("> [!secrets]\n> a", "markdown-slip [!secrets]"),
        ("[!secret] a", "markdown-slip [!secret] a"),
        ("> [!secret]\n> a\n\n> b\n> c", "markdown-slip > b"),
        ("é[^1]", "markdown-slip [^1]"),
        ("[^1]: a", "markdown-slip [^1]: a"),
        ("![[My Map.svg]]{width=3in}", "markdown-slip {width=3in}"),
        ("## ![[My Map.svg]]{.wide}", "markdown-slip {.wide}"),
    ] {
        assert_eq!(chapter(typed).faults(), [fault], "{typed}");
    }
    assert_eq!(packed("<name>, a < b > c"), "\\<name>, a \\< b > c");
}

#[test]
fn a_table_under_a_die_is_proved_with_warnings() {
    for (typed, faults) in [
        ("|d4|a|\n|-|-|\n|1–2|b|\n|3, 4|c|", &[][..]),
        ("|Roll (d4)|a|d4|a|\n|-|-|-|-|\n|1|b|3|c|\n|2|d|4|e|", &[]),
        ("|d12|a|\n|-|-|\n|5 or less|b|\n|6-12|c|\n|13+|d|", &[]),
        ("|d6|d8|\n|-|-|\n|Knife|Axe|", &[]),
        ("| **D6** |a|\n|-|-|\n|1-5|b|", &["table-gap **D6**"]),
        ("|d2|a|\n|-|-|\n|1-2|b|\n|2|c|", &["table-overlap 2"]),
        ("|2d6|a|\n|-|-|\n|1-12|b|", &["table-unreachable 1-12"]),
        ("|d2|a|\n|-|-|\n|1|b|\n|two|c|", &["markdown-slip two"]),
    ] {
        let pack = chapter(typed);
        assert_eq!(pack.faults(), faults, "{typed}");
        pack.run(&["check"]).exits(0);
    }
}

#[test]
fn a_table_under_a_die_is_rolled_by_the_words_above_it() {
    let pack = chapter(
        "# Fen\n\n## Loot\n\n|d2|Find|\n|-|-|\n|1-2|Two [[Bandit]]s (L1-G)|\n\n\
         ## Inns\n\n|d2|Sign|Keeper|\n|-|-|-|\n|1-2|Eel|Bo|\n\n|d2|Ale|\n|-|-|\n|1-2|Flat|",
    );
    let rolled = |name| {
        let run = pack.run(&["roll", name, "--format", "json"]).exits(0);
        run.json()["results"][0]["rolls"][0].clone()
    };
    for name in ["loot", "Find", "Fen#Loot"] {
        assert_eq!(rolled(name)["adversaries"][0]["count"], 2, "{name}");
    }
    assert_eq!(rolled("Inns/Sign")["row"]["cells"][1], "Bo");

    let said = pack.run(&["roll", "Inns"]).exits(2).stderr;
    assert!(said.contains("`Fen/Inns/Sign` or `Fen/Inns/Ale`"), "{said}");
}

#[test]
fn a_file_beside_the_chapters_is_listed_or_told_of() {
    let pack = chapter("a");
    for name in ["README.md", "Licence-2.md", "notes/a.md", ".b.md"] {
        pack.write(name, "a");
    }
    assert_eq!(pack.faults(), [""; 0]);
    pack.write("d.md", "a");
    assert_eq!(pack.faults(), ["unlisted-chapter chapters"]);
    pack.write("eem.toml", pack.read("eem.toml") + "exclude = \"d.md\"");
    assert_eq!(pack.faults(), [""; 0]);
}

#[test]
fn a_new_chapter_is_written_and_listed() {
    for (before, after, path) in [
        (
            "",
            "chapters = [\"chapters/the-mill.md\"]\n",
            "chapters/the-mill.md",
        ),
        (
            "chapters = \"c.md\"\n",
            "chapters = [\"c.md\", \"the-mill.md\"]\n",
            "the-mill.md",
        ),
        (
            "chapters = [{ path = \"c.md\", gm_only = true }]\n",
            "chapters = [{ path = \"c.md\", gm_only = true }, \"the-mill.md\"]\n",
            "the-mill.md",
        ),
    ] {
        let pack = chapter("a");
        pack.write("eem.toml", format!("{MANIFEST}{before}"));
        pack.run(&["new", "chapter", "The *Mill*"]).exits(0);
        assert_eq!(pack.read("eem.toml"), format!("{MANIFEST}{after}"));
        assert_eq!(pack.read(path), "# The \\*Mill\\*\n\n");
        assert_eq!(pack.faults(), [""; 0]);
        pack.run(&["fmt", "--check", "eem.toml"]).exits(0);
        pack.run(&["new", "chapter", "the mill"]).exits(2);
    }
}

#[test]
fn a_typed_page_is_told_to_be_a_link() {
    for (typed, wants_link) in [
        ("See page 12.", true),
        ("It is on page XX.", true),
        ("The mill (p. ??) burns.", true),
        ("Turn to page 9.", true),
        ("See page 12 of the Core Rulebook.", false),
    ] {
        let faults = chapter(typed).diagnostics();
        assert_eq!(faults[0]["code"], "page-reference", "{typed}");
        let help = faults[0]["help"].as_str().unwrap();
        assert_eq!(help.contains("[["), wants_link, "{typed}");
    }
}

#[test]
fn a_power_at_the_end_of_a_line_is_no_block_id() {
    let pack =
        Scratch::pack("[[table]]\nname = \"T\"\ndie = \"d2\"\nrows = [\"^1\", \"Level ^2\"]\n");
    let shown = pack.run(&["show", "T"]).exits(0).stdout;
    assert!(
        shown.contains("^1") && shown.contains("Level ^2"),
        "{shown}"
    );
}
