//! Where things land on the pages of the book.

use regex::Regex;

use super::{assert_has_words, poppler, text, themed};
use crate::common::{MANIFEST, Scratch, creature, project};

/// Some text, with its place in points.
#[derive(Debug)]
pub struct Piece {
    pub text: String,
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

/// The words of each page.
pub fn words(pack: &Scratch, file: &str) -> Vec<Vec<Piece>> {
    let word = Regex::new(r#"xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)">(.*?)<"#).unwrap();
    let piece = |found: regex::Captures<'_>| Piece {
        text: found[5].into(),
        left: found[1].parse().unwrap(),
        top: found[2].parse().unwrap(),
        right: found[3].parse().unwrap(),
        bottom: found[4].parse().unwrap(),
    };
    let all = poppler(pack, "pdftotext", &["-bbox", file, "-"]);
    let pages = all.split("<page ").skip(1);
    let of_page = |page| word.captures_iter(page).map(piece).collect();
    pages.map(of_page).collect()
}

/// The last place of a word: its page, from 1, and the word.
fn find<'a>(pages: &'a [Vec<Piece>], word: &str) -> (usize, &'a Piece) {
    let mut all = (1..=pages.len()).flat_map(|at| pages[at - 1].iter().map(move |it| (at, it)));
    all.rfind(|(_, piece)| piece.text == word).expect(word)
}

/// Its page, and whether it is in the right half of a Letter page.
fn column_of(pages: &[Vec<Piece>], word: &str) -> (usize, bool) {
    let (page, piece) = find(pages, word);
    (page, piece.left > 306.0)
}

pub fn with_chapters(settings: &str, chapters: &[String], content: &str) -> Scratch {
    let names: Vec<String> = (0..chapters.len()).map(|at| format!("{at}.md")).collect();
    let pack = Scratch::pack(content);
    pack.write(
        "eem.toml",
        format!("{MANIFEST}chapters = {names:?}\n{settings}"),
    );
    for (name, chapter) in names.iter().zip(chapters) {
        pack.write(name, chapter);
    }
    pack
}

fn built(pack: &Scratch) -> Vec<Vec<Piece>> {
    pack.run(&["build", "--to", "pdf"]).exits(0);
    words(pack, "fen.pdf")
}

pub fn filler(paragraphs: usize) -> String {
    let paragraph = "The mud goes on and on, and so do we, as far as the old mill. ".repeat(4);
    format!("{paragraph}\n\n").repeat(paragraphs)
}

fn markdown_table(columns: usize, rows: usize) -> String {
    let row = |row: usize| -> String {
        let cells = (0..columns).map(|column| format!("| cell{row}x{column}x "));
        cells.collect::<String>() + "|\n"
    };
    row(0) + &"|-".repeat(columns) + "|\n" + &(1..=rows).map(row).collect::<String>() + "\n"
}

#[test]
#[cfg_attr(not(feature = "pdf"), ignore = "needs PDF support")]
fn the_columns_end_level_at_the_end_of_a_chapter() {
    let chapter = |length: usize| format!("# Mud\n{}end{length}x", filler(length));
    let lengths = [3, 11, 16, 28];
    let pages = built(&with_chapters("", &lengths.map(chapter), ""));
    for length in lengths {
        let (page, last) = find(&pages, &format!("end{length}x"));
        let left = pages[page - 1]
            .iter()
            .filter(|it| it.right < 306.0 && it.top < 730.0);
        let foot = left.map(|it| it.bottom).fold(0.0, f64::max);
        assert!(
            last.left > 306.0 && (foot - last.bottom).abs() < 65.0,
            "{length}"
        );
    }
}

#[test]
#[cfg_attr(not(feature = "pdf"), ignore = "needs PDF support")]
fn no_heading_or_single_row_is_stranded() {
    let section = |at: usize| {
        let rows: String = (0..4 + at % 5)
            .map(|row| format!("|r{at}x{row}|Mud.|\n"))
            .collect();
        format!(
            "{}## head{at}x\n\n|Roll|What|\n|-|-|\n{rows}\n",
            filler(at % 3)
        )
    };
    let chapter = format!("# Mud\n{}", (0..36).map(section).collect::<String>());
    let pages = built(&with_chapters("", &[chapter], ""));
    for at in 0..36 {
        let row = |row: usize| column_of(&pages, &format!("r{at}x{row}"));
        let last = 3 + at % 5;
        assert_eq!(column_of(&pages, &format!("head{at}x")), row(1), "{at}");
        assert_eq!(row(last - 1), row(last), "{at}");
    }
}

#[test]
#[cfg_attr(not(feature = "pdf"), ignore = "needs PDF support")]
fn a_wide_table_spans_the_page_and_a_wider_one_turns() {
    let chapter =
        |columns, rows| format!("# Mud\nSee.\n\n## Under\n{}", markdown_table(columns, rows));
    for (columns, rows, is_turned) in [(8, 3, false), (8, 60, false), (13, 3, true)] {
        let pack = with_chapters("", &[chapter(columns, rows)], "");
        let pages = built(&pack);
        let (page, last) = find(&pages, &format!("cell1x{}x", columns - 1));
        assert!(
            last.left > 450.0 && last.bottom - last.top > 9.0,
            "{last:?}"
        );
        assert_eq!(find(&pages, "Under").0, page);
        find(&pages, &format!("cell{rows}x0x"));
        let sizes = poppler(&pack, "pdfinfo", &["-l", "9", "fen.pdf"]);
        assert_eq!(sizes.contains("792 x 612"), is_turned);
    }
}

#[test]
#[cfg_attr(not(feature = "pdf"), ignore = "needs PDF support")]
fn the_first_link_in_a_section_to_another_spread_has_its_page() {
    let chapter = "# Mud\nA [[Eel]]s (2xL1-G) b [[Eel]] c [[Pike]] d.\n\n\
                   ## Next\nE [[Eel]]'s f.\n\n![[Pike]]";
    let content = creature("Eel", "social = 'first1x'") + &creature("Pike", "");
    let pack = with_chapters("", &[chapter.into()], &content);
    let page = find(&built(&pack), "first1x").0;
    let flat = || {
        let all = text(&pack, "fen.pdf").replace('’', "'");
        all.split_whitespace().collect::<Vec<_>>().join(" ")
    };
    let book = flat();
    let expected =
        format!("A Eels (2xL1-G) (p. {page}) b Eel c Pike d. Next E Eel's (p. {page}) f.");
    assert!(book.contains(&expected), "{book}");
    let index = Regex::new(&format!(
        r"Index E Eel Adversary[ .]+{page} P Pike Adversary[ .]+3 "
    ));
    assert!(index.unwrap().is_match(&book), "{book}");

    let settings = "chapters = ['0.md']\n[theme]\npage_references = false";
    pack.write("eem.toml", format!("{MANIFEST}{settings}"));
    built(&pack);
    assert!(!flat().contains("(p."));
}

#[test]
#[cfg_attr(not(feature = "pdf"), ignore = "needs PDF support")]
fn breaks_notes_and_wide_entries_go_where_they_are_asked_to() {
    let chapter = "# Mud\none1x[^a] [^a]\n\n\\column\n\ntwo2x\n\n\\page\n\nthree3x\n\n\
                   ![[Eel]]{.wide}\n\n[^a]: note1x";
    let pack = with_chapters("", &[chapter.into()], &creature("Eel", ""));
    let pages = built(&pack);
    assert_eq!(column_of(&pages, "two2x"), (3, true));
    assert_eq!(column_of(&pages, "three3x"), (4, false));
    assert_eq!(column_of(&pages, "Actions"), (4, true));
    assert_eq!(text(&pack, "fen.pdf").matches("note1x").count(), 1);
}

#[test]
#[cfg_attr(not(feature = "pdf"), ignore = "needs PDF support")]
fn each_character_and_map_has_a_page_and_areas_are_in_the_index() {
    let character = |name: &str| {
        format!(
            "[[character]]\nname = '{name}'\nclass = 'Poler'\ncourage = 9\ndread = '1d6'\n\
             flaw = '{name}1x'\n"
        )
    };
    let places = "[[hex_map]]\nname = 'Fen'\ngrid = 'ff'\nlegend.f = 'forest'\n\
                  [[location]]\nname = 'Mill'\narea = [{ name = 'Loft', text = 'loft1x' }]\n";
    let pack = Scratch::pack(&(character("Ann") + &character("Bo") + places));
    let pages = built(&pack);
    let page_of = |word| find(&pages, word).0;
    assert_eq!(page_of("Bo1x"), page_of("Ann1x") + 1);
    assert_ne!(page_of("0201"), page_of("loft1x"));
    assert!(pages.iter().all(|page| page.len() > 4), "no page is empty");
    let line = format!(r"Loft Mill 1[ .]+{}\n", page_of("loft1x"));
    assert!(Regex::new(&line).unwrap().is_match(&text(&pack, "fen.pdf")));
}

#[test]
#[cfg_attr(not(feature = "pdf"), ignore = "needs PDF support")]
fn no_type_is_too_small_on_small_paper_and_signs_print() {
    let content = "[[adversary]]\nname = 'Big Troll'\nextends = 'Troll'\nlevel = '1-10'\n\
                   social = 'body1x ☐ ✓ ★ → ⇒ ⚀ ⚅'";
    let size = Regex::new(r#"fontspec id="(\d+)" size="(\d+)""#).unwrap();
    let body = Regex::new(r#"font="(\d+)">.*body1x"#).unwrap();
    let width = Regex::new(r#"height="(\d+)""#).unwrap();
    for settings in [
        "paper = 'a5'\ncolumns = 2",
        "paper = 'digest'\nfont_size = 9",
    ] {
        let pack = themed(settings, content);
        pack.run(&["build", "--to", "pdf"]).exits(0);
        let arguments = ["-xml", "-i", "-zoom", "10", "-stdout", "fen.pdf"];
        let xml = poppler(&pack, "pdftohtml", &arguments);
        let body = body.captures(&xml).unwrap();
        // Poppler allows a zoom of 3 at most.
        let zoom = width.captures(&xml).unwrap()[1].parse::<f64>().unwrap() / 612.0;
        for font in size.captures_iter(&xml) {
            let least = if font[1] == body[1] { 9.0 } else { 7.0 };
            assert!(
                font[2].parse::<f64>().unwrap() >= (least * zoom).floor(),
                "{}",
                &font[0]
            );
        }
        assert!("☐✓★→⇒⚀⚅".chars().all(|sign| xml.contains(sign)));
    }
}

#[test]
#[cfg_attr(not(feature = "pdf"), ignore = "needs PDF support")]
fn a_paragraph_of_very_many_links_is_parted_and_loses_nothing() {
    let words: Vec<String> = (0..250).map(|at| format!("word{at}x")).collect();
    let sentences: String = words
        .iter()
        .map(|word| format!("A {word} [[Eel]]. "))
        .collect();
    let pack = with_chapters("", &[sentences], &creature("Eel", ""));
    built(&pack);
    assert_has_words(&text(&pack, "fen.pdf"), &words);
}

#[test]
#[cfg_attr(not(feature = "pdf"), ignore = "needs PDF support")]
fn a_build_that_fails_on_layout_can_give_a_marked_draft() {
    let pack = Scratch::pack(&creature(
        "Eel",
        &format!("social = 'Gl{}g'", "u".repeat(150)),
    ));
    let said = pack.run(&["build", "--to", "pdf"]).exits(1).stderr;
    assert!(
        said.contains("--draft") && !pack.path("build").exists(),
        "{said}"
    );

    pack.run(&["build", "--to", "pdf,html", "--draft"]).exits(1);
    assert!(!pack.path("build/fen.pdf").exists() && !pack.path("build/fen.html").exists());
    let has_red = |page: &str| {
        let arguments = ["-svg", "-f", page, "-l", page, "fen-draft.pdf", "-"];
        poppler(&pack, "pdftocairo", &arguments).contains("rgb(90.19")
    };
    assert!(has_red("3") && !has_red("2"));
}

#[test]
#[cfg_attr(not(feature = "pdf"), ignore = "needs PDF support")]
fn any_mix_of_released_and_built_in_templates_builds() {
    let chapter = format!(
        "# Mud\n> said1x\n\nSee [[Eel]].\n\n{}",
        markdown_table(3, 2)
    );
    let content = creature("Eel", "social = 'social1x'");
    let words = ["said1x", "cell2x2x", "social1x"].map(String::from);
    let all = ["book.typ", "parts.typ", "cards.typ"];
    for folder in ["released-theme", "labelled-theme"] {
        for names in [&all[..], &["parts.typ"], &["book.typ", "cards.typ"]] {
            let pack = with_chapters("", std::slice::from_ref(&chapter), &content);
            for name in names {
                let released = project("tests/fixtures").join(folder).join(name);
                pack.write(format!("theme/{name}"), std::fs::read(released).unwrap());
            }
            pack.run(&["build", "--to", "pdf,cards,print,png"]).exits(0);
            assert_has_words(&text(&pack, "fen.pdf"), &words);
            assert_has_words(&text(&pack, "fen-interior.pdf"), &words);
            assert_has_words(&text(&pack, "fen-cards.pdf"), &words[2..]);
        }
    }
}
