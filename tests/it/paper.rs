//! The settings for paper, and what `check` foresees of the pages. None of it needs typst.

use crate::common::{MANIFEST, Scratch, creature};

fn with_settings(settings: &str) -> Scratch {
    let pack = Scratch::pack(&creature("Eel", ""));
    pack.write("eem.toml", format!("{MANIFEST}{settings}"));
    pack
}

#[test]
fn a_size_is_read_as_people_type_it() {
    let template = "{% set it = book.theme %}\
        {{ it.width | round(1) }} {{ it.height | round(1) }} {{ it.columns }} {{ it.font_size }}";
    for (settings, expected) in [
        ("paper = 'LETTER'", "612.0 792.0 2 10.0"),
        ("paper = '8.5 x 11 in'\ncolumns = 1", "612.0 792.0 1 10.0"),
        ("paper = '6x9'\nfont_size = 10.5", "432.0 648.0 1 10.5"),
        ("paper = '6\" × 9\"'\ncolumns = '2'", "432.0 648.0 2 10.0"),
        (
            "paper = 'digest'\nfont_size = '11 pt'",
            "396.0 612.0 1 11.0",
        ),
        ("paper = '170x240mm'\nfont_size = 9", "481.9 680.3 1 9.0"),
        ("paper = '17,0 X 24 cm'", "481.9 680.3 1 10.0"),
    ] {
        let pack = with_settings(&format!("[theme]\n{settings}"));
        pack.write("theme/page.html", template);
        assert_eq!(pack.built("html"), expected, "{settings}");
    }
}

#[test]
fn a_size_that_cannot_be_meant_says_why() {
    for (settings, help) in [
        ("[theme]\npaper = '170x240'", "170x240mm"),
        ("[theme]\npaper = 'huge'", "6x9"),
        ("[theme]\npaper = 'nanxinf'", "6x9"),
        ("[theme]\nfont_size = 8.2", "from 9 to 24"),
        ("[theme]\ncolumns = 0", "between 1 and 3"),
        ("[print]\nbleed = 3", "\"3mm\" or \"3in\""),
        ("[print]\nbleed = '3in'", "at most 1 in"),
        ("[print]\nspine = '-1mm'", "a length"),
        ("[print]\npage_multiple = 0", "between 1 and 64"),
    ] {
        let faults = with_settings(settings).diagnostics();
        assert_eq!(faults.len(), 1, "{settings}");
        let said = faults[0]["help"].as_str().unwrap();
        assert!(said.contains(help), "{settings}: {said}");
    }
}

#[test]
fn check_warns_of_a_character_that_no_font_has() {
    let pack = Scratch::pack(&creature(
        "Eel",
        "# 鰻 is never printed.\nsocial = '☐ ✓ ★ → ⚀⚅ é Ж ✔\u{fe0f} 蛙 and 🎲'",
    ));
    assert_eq!(pack.faults(), ["missing-glyph 蛙"]);
    let said = pack.run(&["check", "--format", "short"]).exits(0);
    let said = said.stdout + &said.stderr;
    assert!(
        said.contains("U+86D9") && said.contains("U+1F3B2"),
        "{said}"
    );
}

#[test]
fn a_section_is_not_titled_as_a_chapter_is() {
    let pack = Scratch::with(&[
        ("eem.toml", &format!("{MANIFEST}chapters = ['a.md']")),
        ("a.md", "# Tables\nSome."),
        (
            "a.toml",
            "[[table]]\nname = 'Mud'\ndie = 'd6'\nrows.1-6 = 'Mud.'",
        ),
    ]);
    assert!(pack.built("md").contains("## More Tables\n"));
}
