//! Building books into a folder that already holds files.

use std::fs;

use crate::common::{MANIFEST, Run, Scratch};

const BOOKS: [&str; 3] = ["fen.md", "fen.html", "fen.json"];

fn illustrated() -> Scratch {
    Scratch::with(&[
        ("eem.toml", &format!("{MANIFEST}chapters = [\"one.md\"]")),
        ("one.md", "![A map](art/old%20map.svg)"),
        ("art/old map.svg", "<svg>1"),
    ])
}

fn build(pack: &Scratch) -> Run {
    pack.run(&["build", "--out", "dist"])
}

fn make_read_only(pack: &Scratch, name: &str) {
    let mut permissions = fs::metadata(pack.path(name)).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(pack.path(name), permissions).unwrap();
}

#[test]
fn the_authors_own_file_stops_the_whole_build() {
    // An author's own book must carry the credit too.
    let credit = illustrated().data_pack()["pack"]["credit"].to_string();
    for name in BOOKS.into_iter().chain(["fen-images/art/old map.svg"]) {
        for text in ["", "Mine. <svg>", &credit] {
            let pack = illustrated();
            pack.write(name, text);
            let said = pack.run(&["build", "--out", "."]).exits(2).stderr;
            assert!(said.contains(&format!("did not write ({name})")), "{said}");
            assert_eq!(pack.read(name), text);
            assert!(BOOKS.iter().all(|b| *b == name || !pack.path(b).exists()));
        }
    }
}

#[test]
fn its_own_books_are_brought_up_to_date_whatever_the_theme_and_formats() {
    let pack = illustrated();
    pack.write("theme/page.html", "{{ book.version }}");
    build(&pack).exits(0);
    pack.run(&["build", "--out", "dist", "--to", "json"])
        .exits(0);
    assert!(pack.path("dist/fen-images/art/old map.svg").exists());

    pack.write("eem.toml", pack.read("eem.toml").replace("1.0.0", "2.0.0"));
    pack.write("art/old map.svg", "<svg>2");
    build(&pack).exits(0);
    assert_eq!(pack.read("dist/fen.html"), "2.0.0");
    assert_eq!(pack.read("dist/fen-images/art/old map.svg"), "<svg>2");
}

#[test]
fn an_edited_or_read_only_book_is_kept() {
    let pack = illustrated();
    build(&pack).exits(0);
    let edited = pack.read("dist/fen.md") + "A note of mine.";
    pack.write("dist/fen.md", &edited);
    make_read_only(&pack, "dist/fen.html");
    pack.write("one.md", "Mud.");

    let said = build(&pack).exits(2).stderr;
    assert!(
        said.contains("edited since the last build (fen.md)"),
        "{said}"
    );
    assert!(said.contains("read-only (fen.html)"), "{said}");
    assert_eq!(pack.read("dist/fen.md"), edited);
}

#[test]
fn its_own_build_folder_needs_no_record() {
    let pack = illustrated();
    pack.write("build/fen.md", "Anything.");
    pack.run(&["build", "--out", "build"]).exits(0);
    assert!(pack.read("build/fen.md").starts_with("# Fen"));
    assert_eq!(fs::read_dir(pack.path("build")).unwrap().count(), 4);
}

#[test]
fn packs_may_share_a_folder() {
    let pack = illustrated();
    for (id, version) in [("fen", "1"), ("bog", "1"), ("fen", "2"), ("bog", "2")] {
        let manifest = MANIFEST.replace("fen", id).replace('1', version);
        pack.write("eem.toml", manifest);
        build(&pack).exits(0);
    }
    assert!(pack.read("dist/fen.md").contains("Version 2.0.0"));
}

#[test]
fn a_picture_that_leaves_the_book_leaves_its_folder() {
    for out in ["build", "dist"] {
        let pack = illustrated();
        let build = || pack.run(&["build", "--out", out]).exits(0).stderr;
        build();
        pack.write(format!("{out}/fen-images/mine.txt"), "Mine.");
        pack.write("one.md", "Mud.");

        assert!(build().contains("Removed 1 file"));
        assert!(!pack.path(format!("{out}/fen-images/art")).exists());
        assert_eq!(pack.read(&format!("{out}/fen-images/mine.txt")), "Mine.");
    }
}

#[test]
fn a_picture_that_the_pack_reads_is_never_stale() {
    let pack = illustrated();
    pack.run(&["build"]).exits(0);
    pack.write("one.md", "![A map](build/fen-images/art/old%20map.svg)");
    pack.run(&["build"]).exits(0);
    assert!(pack.path("build/fen-images/art/old map.svg").exists());
}

/// The fixture is what version 0.1.0 made of [`illustrated`], with a cover added.
#[test]
fn books_from_before_there_were_records_are_replaced() {
    let pack = illustrated();
    pack.copy_in("tests/fixtures/unrecorded", "dist");
    pack.write("dist/fen-images/mine.svg", "<svg>mine");
    pack.write("eem.toml", pack.read("eem.toml").replace("Fen", "Wet Fen"));
    pack.write("art/old map.svg", "<svg>2");

    build(&pack).exits(0);
    for name in BOOKS {
        assert!(pack.read(&format!("dist/{name}")).contains("Wet Fen"));
    }
    assert_eq!(pack.read("dist/fen-images/art/old map.svg"), "<svg>2");
    assert!(!pack.path("dist/fen-images/cover.svg").exists());
    assert!(pack.path("dist/fen-images/mine.svg").exists());
}
