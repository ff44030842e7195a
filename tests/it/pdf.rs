//! The PDF and the cards, read back by Poppler's `pdftotext` and `pdfinfo`.

mod pages;
mod print;

use std::collections::HashSet;
use std::process::Command;

use crate::common::{MANIFEST, Scratch, creature, project};

pub fn poppler(pack: &Scratch, program: &str, arguments: &[&str]) -> String {
    let output = Command::new(program)
        .args(arguments)
        .current_dir(pack.path("build"))
        .output()
        .expect("Poppler is installed");
    String::from_utf8(output.stdout).unwrap()
}

pub fn text(pack: &Scratch, file: &str) -> String {
    poppler(pack, "pdftotext", &["-raw", file, "-"])
}

pub fn assert_has_words(text: &str, words: &[String]) {
    let printed: HashSet<&str> = text.split(|c: char| !c.is_alphanumeric()).collect();
    let lost: Vec<&String> = words
        .iter()
        .filter(|word| !printed.contains(word.as_str()))
        .collect();
    assert!(lost.is_empty(), "lost {lost:?}");
}

pub fn themed(theme: &str, content: &str) -> Scratch {
    Scratch::with(&[
        ("eem.toml", &format!("{MANIFEST}[theme]\n{theme}")),
        ("fen.toml", content),
    ])
}

#[test]
#[cfg_attr(not(feature = "pdf"), ignore = "needs PDF support")]
fn no_word_of_a_long_stat_block_or_table_is_lost() {
    let words: Vec<String> = (0..3800).map(|at| format!("word{at}x")).collect();
    let (in_abilities, in_rows) = words.split_at(1200);
    let ability = |words: &[String]| {
        format!(
            "[[adversary.ability]]\nname = \"{}\"\ntext = \"{}\"\n",
            words[0],
            words[1..].join(" ")
        )
    };
    // The last row is longer than any column.
    let rows: Vec<String> = in_rows[..990]
        .chunks(10)
        .chain([&in_rows[990..]])
        .map(|words| words.join(" "))
        .collect();
    let content = creature(
        "Eel",
        &in_abilities.chunks(20).map(ability).collect::<String>(),
    ) + &format!("[[table]]\nname = \"Long\"\ndie = \"d100\"\nrows = {rows:?}");
    for (paper, size) in [
        ("letter", "612 x 792"),
        ("A4", "(A4)"),
        ("a5", "419.53 x 595.28"),
    ] {
        let pack = themed(&format!("paper = \"{paper}\""), &content);
        pack.run(&["build", "--to", "pdf,cards"]).exits(0);
        let (book, cards) = (text(&pack, "fen.pdf"), text(&pack, "fen-cards.pdf"));
        assert_has_words(&book, &words);
        assert_has_words(&cards, in_abilities);
        assert!(
            book.matches("d100 Result").count() > 2,
            "the header repeats"
        );
        assert!(cards.replace(' ', "").contains("EEL,CARD2"));
        assert!(
            poppler(&pack, "pdfinfo", &["fen.pdf"]).contains(size),
            "{paper}"
        );
    }
}

#[test]
#[cfg_attr(not(feature = "pdf"), ignore = "needs PDF support")]
fn short_stat_blocks_stay_whole() {
    let block = |at: usize| {
        creature(
            &format!("Eel {at}"),
            &format!(
                "description = \"first{at}x\"\nvictory = \"{} last{at}x\"",
                "Glug. ".repeat(at * 7)
            ),
        )
    };
    let pack = Scratch::pack(&(0..20).map(block).collect::<String>());
    pack.run(&["build", "--to", "pdf"]).exits(0);
    let book = text(&pack, "fen.pdf");
    let page_of = |word: String| {
        book.split('\x0c')
            .position(|page| page.contains(&word))
            .unwrap()
    };
    (0..20).for_each(|at| {
        assert_eq!(
            page_of(format!("first{at}x")),
            page_of(format!("last{at}x"))
        )
    });
}

#[test]
#[cfg_attr(not(feature = "pdf"), ignore = "needs PDF support")]
fn the_example_is_a_tagged_book_with_the_same_bytes_each_time() {
    let pack = Scratch::empty();
    let build = || {
        pack.run(&[
            "build",
            project("content/soggy-fen").to_str().unwrap(),
            "--to",
            "pdf,cards",
            "--out",
            "build",
        ])
        .exits(0);
        ["build/soggy-fen.pdf", "build/soggy-fen-cards.pdf"]
            .map(|file| std::fs::read(pack.path(file)).unwrap())
    };
    let first = build();
    assert!(first == build());
    let book = text(&pack, "soggy-fen.pdf");
    assert!(
        [
            "Contents",
            "Adversaries by Level",
            "Credits and Licence",
            "James Parks"
        ]
        .iter()
        .all(|part| book.replace('\n', " ").contains(part))
    );
    let (info, raw) = (
        poppler(&pack, "pdfinfo", &["soggy-fen.pdf"]),
        String::from_utf8_lossy(&first[0]),
    );
    assert!(
        info.contains("Tagged:          yes")
            && !info.contains("Date")
            && raw.contains("/Outlines")
            && raw.contains("/Link")
            && !raw.contains("eemc:")
    );
}

#[test]
#[cfg_attr(not(feature = "pdf"), ignore = "needs PDF support")]
fn authors_text_is_never_typst_code() {
    let pack = Scratch::pack(&creature(
        "#panic() $x$",
        "description = \"#read(\\\"/data.json\\\") = @a <b> // c\"",
    ));
    pack.run(&["build", "--to", "pdf"]).exits(0);
    assert!(text(&pack, "fen.pdf").contains("#read(“/data.json”) = @a <b> // c"));
}

fn refusal(pack: &Scratch, target: &str) -> String {
    let said = pack
        .run(&["build", "--to", &format!("html,{target}")])
        .exits(1)
        .stderr;
    assert!(
        !pack.path("build").exists() && said.contains("Found 1 error"),
        "{said}"
    );
    said
}

#[test]
#[cfg_attr(not(feature = "pdf"), ignore = "needs PDF support")]
fn what_cannot_be_printed_is_reported_against_its_entry() {
    for target in ["pdf", "cards"] {
        let said = refusal(
            &Scratch::pack(&(creature("Pike", "") + &creature("Eel 蛙", ""))),
            target,
        );
        assert!(
            said.contains("[missing-glyph]")
                && said.contains("U+86D9")
                && said.contains("fen.toml:11:13"),
            "{said}"
        );
        let said = refusal(
            &Scratch::pack(&creature(
                "Eel",
                &format!("social = \"Gl{}g\"", "u".repeat(150)),
            )),
            target,
        );
        assert!(
            said.contains("[text-overflow]") && said.contains("fen.toml:9:11"),
            "{said}"
        );
    }
}

#[test]
#[cfg_attr(not(feature = "pdf"), ignore = "needs PDF support")]
fn a_folder_of_fonts_supplies_more_characters() {
    let pack = themed(
        "fonts = \"fonts\"\nheading_font = \"DejaVu Sans\"\nlow_ink = true",
        &creature("Eel ☕", ""),
    );
    pack.write(
        "fonts/more.ttf",
        std::fs::read("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf")
            .expect("DejaVu is installed"),
    );
    pack.run(&["build", "--to", "pdf"]).exits(0);
    assert!(text(&pack, "fen.pdf").contains('☕'));
    assert!(
        refusal(
            &themed("body_font = \"Comic\"", &creature("Eel", "")),
            "pdf"
        )
        .contains("no font called `Comic`")
    );
}

#[test]
#[cfg_attr(not(feature = "pdf"), ignore = "needs PDF support")]
fn a_damaged_image_or_template_is_reported_where_it_is() {
    let pack = Scratch::pack(&creature("Eel", "image = \"eel.png\""));
    pack.write("eel.png", b"\x89PNG\r\n\x1a\nbroken");
    assert!(refusal(&pack, "pdf").contains("the picture `eel.png` is damaged"));
    let pack = Scratch::pack(&creature("Eel", ""));
    pack.write("theme/book.typ", "Fine.\n#nonsense");
    assert!(refusal(&pack, "pdf").contains("theme/book.typ:2:2"));
}

#[test]
#[cfg_attr(not(feature = "pdf"), ignore = "needs PDF support")]
fn a_template_that_takes_too_much_memory_is_stopped() {
    for greedy in [
        "#let long = range(1000000000)",
        "#let long = (1,)\n#for _ in range(40) { long += long }",
    ] {
        let pack = Scratch::pack(&creature("Eel", ""));
        pack.write("theme/parts.typ", greedy);
        // The cards would start it again.
        let said = refusal(&pack, "pdf,cards");
        assert!(
            said.contains("[input-limit]")
                && said.contains("takes more memory")
                && said.contains("theme/parts.typ:1:1"),
            "{said}"
        );
    }
}

#[test]
#[cfg_attr(not(feature = "pdf"), ignore = "needs PDF support")]
fn no_column_of_the_contents_ends_with_a_chapters_title() {
    let chapters: Vec<(String, String)> = (0..40)
        .map(|at| {
            (
                format!("{at}.md"),
                format!("# Title\n{}", "## Scene\nMud.\n".repeat(1 + at * at % 5)),
            )
        })
        .collect();
    let names: Vec<&String> = chapters.iter().map(|(name, _)| name).collect();
    let manifest = format!("{MANIFEST}chapters = {names:?}\n[theme]\npaper = \"a5\"");
    let files = chapters
        .iter()
        .map(|(name, text)| (name.as_str(), text.as_str()));
    let pack = Scratch::with(
        &files
            .chain([("eem.toml", manifest.as_str())])
            .collect::<Vec<_>>(),
    );
    pack.run(&["build", "--to", "pdf"]).exits(0);
    for (page, left) in [("2", "0"), ("2", "210"), ("3", "0")] {
        let column = [
            "-raw", "-f", page, "-l", page, "-x", left, "-W", "210", "-H", "560", "fen.pdf", "-",
        ];
        let text = poppler(&pack, "pdftotext", &column);
        let last = text.lines().rfind(|line| line.starts_with(['T', 'S']));
        assert!(last.is_some_and(|line| line.starts_with("Scene")), "{text}");
    }
}

#[test]
#[cfg_attr(not(feature = "pdf"), ignore = "needs PDF support")]
fn a_wide_table_is_fitted_to_its_column_or_reported() {
    let words = [
        "Bartholomew",
        "Cheesemonger",
        "Melancholic",
        "Wheelbarrow",
        "Smuggles",
    ]
    .map(String::from);
    let table = |words: &[String]| {
        let (header, line) = ("| a ".repeat(words.len()), "| - ".repeat(words.len()));
        format!(
            "[[condition]]\nname = \"Damp\"\ndescription = '''\n{header}\n{line}\n| {}'''",
            words.join(" | ")
        )
    };
    let pack = themed("", &table(&words));
    pack.run(&["build", "--to", "pdf"]).exits(0);
    assert_has_words(
        &poppler(&pack, "pdftotext", &["-layout", "fen.pdf", "-"]),
        &words,
    );
    let address = format!("https://example.com/{}", "the-long/".repeat(15));
    themed("", &table(&[address, "Note".into()]))
        .run(&["build", "--to", "pdf"])
        .exits(0);
    let too_many = vec![words.to_vec(); 6].concat();
    assert!(refusal(&themed("", &table(&too_many)), "pdf").contains("text-overflow"));
}

#[test]
#[cfg_attr(not(feature = "pdf"), ignore = "needs PDF support")]
fn a_pdf_on_no_record_is_replaced_only_if_it_is_eemcs() {
    let pack = Scratch::pack(&creature("Eel", ""));
    let build = || pack.run(&["build", "--to", "pdf,cards", "--out", "dist"]);
    let forget = || std::fs::remove_file(pack.path("dist/.fen.eemc-build")).unwrap();
    build().exits(0);
    forget();
    pack.write("fen.toml", creature("Pike", ""));
    build().exits(0);

    forget();
    pack.write("dist/fen.pdf", "%PDF-1.7 Mine.");
    assert!(build().exits(2).stderr.contains("did not write (fen.pdf)"));
}
