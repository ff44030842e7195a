//! A path finds its file, however the name's spaces, accents and capitals are stored.

use crate::common::{MANIFEST, Scratch, creature};

/// A pack that names, as `typed`, each sort of file in the folder `on_disk`.
fn naming(typed: &str, on_disk: &str) -> Scratch {
    let manifest = format!(
        "{MANIFEST}cover = '{typed}/{typed}.svg'\nchapters = ['{typed}.md', 'two.md']\n\
         exclude = ['{typed}.toml']\n[theme]\nfonts = '{typed}'\n\
         [dependencies]\nbog = {{ path = '{typed}/bog' }}"
    );
    let eel = creature("Eel", &format!("image = '{typed}/{typed}.svg'"));
    let two = format!("![A map]({typed}/{typed}.svg) [Back](<{typed}.md#top>)");
    let two = format!("{two} [A font](<{typed}/a.ttf>)");
    Scratch::with(&[
        ("eem.toml", &manifest),
        ("fen.toml", &eel),
        ("two.md", &two),
        (&format!("{on_disk}.md"), "# One\n\n## Top"),
        (&format!("{on_disk}/{on_disk}.svg"), "<svg>"),
        (&format!("{on_disk}/a.ttf"), ""),
        (
            &format!("{on_disk}/bog/eem.toml"),
            &MANIFEST.replace("fen", "bog"),
        ),
    ])
}

#[test]
fn odd_spaces_and_accents_are_found_as_written_or_as_typed() {
    for (plain, odd) in [
        ("my map", "my  map"),
        ("at 9.41 AM", "at 9.41\u{202f}AM"),
        ("my map", "my\u{a0}map"),
        ("caf\u{e9}", "cafe\u{301}"),
    ] {
        for (typed, on_disk) in [(odd, odd), (plain, odd), (odd, plain)] {
            let pack = naming(typed, on_disk);
            pack.write(format!("{on_disk}.toml"), "not content");
            assert_eq!(pack.faults(), [""; 0], "{typed:?} for {on_disk:?}");
            let html = pack.built("html");
            assert!(html.contains("data:image/svg+xml") && !html.contains(".md#top"));
        }
    }
}

#[test]
fn of_two_names_that_look_alike_the_one_written_is_taken() {
    for odd in ["a  b.svg", "a\u{202f}b.svg"] {
        let manifest = format!("{MANIFEST}cover = 'a b.svg'\nchapters = ['one.md']");
        let pack = Scratch::with(&[
            ("eem.toml", &manifest),
            ("one.md", &format!("![A map]({odd})")),
            ("a b.svg", "<svg>plain"),
            (odd, "<svg>odd"),
        ]);
        pack.built("md");
        assert_eq!(pack.read("build/fen-images/a b.svg"), "<svg>plain");
        assert_eq!(pack.read(&format!("build/fen-images/{odd}")), "<svg>odd");
    }
}

#[test]
fn another_letter_case_is_a_warning_that_can_be_mended() {
    let pack = naming("Art", "art");
    let faults = pack.faults();
    assert_eq!(faults.len(), 6, "{faults:?}");
    assert!(faults.iter().all(|fault| fault.starts_with("path-case")));
    pack.run(&["build"]).exits(0);

    pack.run(&["check", "--fix", "--deny-warnings"]).exits(0);
    assert!(pack.read("eem.toml").contains("cover = 'art/art.svg'"));
    assert!(pack.read("two.md").starts_with("![A map](art/art.svg)"));
}

#[test]
fn a_theme_folder_in_capitals_is_used_on_every_disk() {
    let pack = Scratch::pack(&creature("Eel", ""));
    pack.write("Theme/page.html", "Mine.");
    assert_eq!(pack.faults(), ["path-case"]);
    assert_eq!(pack.built("html"), "Mine.");
}

#[test]
fn every_missing_picture_is_reported_and_the_first_have_a_guess() {
    let pack = Scratch::with(&[("eem.toml", &format!("{MANIFEST}chapters = ['one.md']"))]);
    let mut chapter = String::new();
    for number in 0..150 {
        pack.write(format!("picture-{number}.svg"), "<svg>");
        chapter += &format!("![](pictur-{number}.svg)\n\n");
    }
    pack.write("one.md", chapter);

    let faults = pack.diagnostics();
    assert_eq!(faults.len(), 150);
    let help = faults[7]["help"].as_str().unwrap();
    assert!(help.starts_with("Did you mean `picture-7.svg`?"), "{help}");
}

#[test]
fn a_path_in_prose_has_a_limit() {
    let pack = Scratch::with(&[
        ("eem.toml", &format!("{MANIFEST}chapters = ['one.md']")),
        ("one.md", &format!("![]({}a.svg)", "a/".repeat(600))),
    ]);
    assert_eq!(pack.diagnostics()[0]["code"], "input-limit");
}

#[test]
fn a_fault_in_a_dependencys_manifest_is_blamed_on_the_dependency() {
    let long = format!("authors = ['{}']", "a".repeat(300));
    for line in [long.as_str(), "language = 'a → b'"] {
        let manifest = format!("{MANIFEST}[dependencies]\nbog = {{ path = 'bog' }}");
        let pack = Scratch::with(&[
            ("eem.toml", &manifest),
            ("bog/eem.toml", &(MANIFEST.replace("fen", "bog") + line)),
        ]);
        assert_eq!(pack.faults(), ["dependency bog"]);
        assert_eq!(pack.diagnostics()[0]["message"], "bog has 1 error");
    }
}
