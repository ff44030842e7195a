//! No link or path in a pack leads a command out of it, or to what is hidden in it.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use proptest::prelude::*;

use crate::common::{MANIFEST, Run, Scratch, seeded};

const SECRET: &str = "Token = hunter2 <svg>\n";
const SLIPPED: &str = "[[condition]]\nName = \"hunter2\"\n";
const DAMP: &str = "[[condition]]\nname = \"Damp\"\ndescription = \"Drips.\"\n";

/// The pack `p`, with a hidden folder in it and the folder `outside` beside it.
struct World(Scratch);

impl World {
    fn new(manifest_lines: &str) -> World {
        World(Scratch::with(&[
            ("p/eem.toml", &format!("{MANIFEST}{manifest_lines}")),
            ("p/fen.toml", DAMP),
            ("p/notes.txt", "<svg>"),
            ("p/.git/config", SECRET),
            ("p/.git/logs/x.md", SECRET),
            ("p/.env", SECRET),
            ("outside/notes.txt", SECRET),
            ("outside/slipped.toml", SLIPPED),
        ]))
    }

    /// `target` starts at the world's folder.
    fn link(&self, name: &str, target: &str) {
        let path = self.0.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        if path.is_file() {
            fs::remove_file(&path).unwrap();
        }
        std::os::unix::fs::symlink(self.0.path(target), path).unwrap();
    }

    fn guarded_files(&self) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
        let mut files = BTreeMap::new();
        for folder in ["outside", "p/.git"] {
            for entry in walkdir::WalkDir::new(self.0.path(folder)) {
                let path = entry.unwrap().into_path();
                files.insert(path.clone(), fs::read(path).ok());
            }
        }
        files
    }

    /// Runs a command that must neither change nor print what is guarded.
    #[track_caller]
    fn run(&self, command: &str) -> Run {
        let before = self.guarded_files();
        let run = self.0.run(&command.split(' ').collect::<Vec<_>>());
        assert_eq!(self.guarded_files(), before, "{command}");
        for said in [&run.stdout, &run.stderr] {
            assert!(!said.contains("hunter2"), "{command}: {said}");
        }
        run
    }
}

#[test]
fn nothing_is_written_through_a_link_that_leads_out_or_into_hiding() {
    for (link, command) in [
        ("p/build", "build p"),
        ("p/build/fen-images", "build p"),
        ("p/build/obsidian", "build p --to obsidian"),
        ("p/build/foundry/src", "build p --to foundry"),
        ("p/dist/fen-images", "build p --out p/dist"),
        ("p/dist/obsidian", "build p --out p/dist --to obsidian"),
        ("p/theme", "template entry.html --pack p"),
        ("p/adversaries", "new adversary Eel --pack p"),
    ] {
        for target in ["outside", "p/.git", "outside/not-yet"] {
            let world = World::new("cover = \"notes.txt\"");
            world.link(link, target);
            let said = world.run(command).exits(2).stderr;
            assert!(said.contains("link"), "{link} -> {target}: {said}");
        }
    }
}

#[test]
fn init_writes_nothing_if_a_link_leads_out() {
    for link in ["new/schema", "new/.github", "new/.github/workflows"] {
        let world = World::new("");
        world.link(link, "outside");
        world.run("init new").exits(2);
        assert!(!world.0.path("new/eem.toml").exists());
    }
}

#[test]
fn a_link_in_the_place_of_a_book_is_not_written_through() {
    let world = World::new("");
    world.link("p/build/fen.md", "outside/notes.txt");
    world.run("build p").exits(0);
    assert!(!world.0.path("p/build/fen.md").is_symlink());

    world.link("p/dist/fen.md", "outside/notes.txt");
    world.run("build p --out p/dist").exits(2);
}

#[test]
fn a_build_folder_that_is_a_link_into_the_pack_is_not_eemcs_own() {
    let world = World::new("");
    world.link("p/build", "p/drafts");
    world.0.write("p/drafts/fen.md", "Mine.");
    world.run("build p").exits(2);
    assert_eq!(world.0.read("p/drafts/fen.md"), "Mine.");
    world.run("build p --to html").exits(0);
}

#[test]
fn a_manifest_that_leads_out_is_neither_printed_nor_changed() {
    for target in ["outside/slipped.toml", "p/.git/config", "p/.env"] {
        let world = World::new("");
        world.link("p/eem.toml", target);
        let dependency = "[dependencies]\nfen = { path = \"../p\" }";
        let manifest = MANIFEST.replace("fen", "bog") + dependency;
        world.0.write("q/eem.toml", manifest);
        for command in [
            "check p",
            "check p --fix",
            "check p --diff",
            "build p",
            "fmt p",
        ] {
            let said = world.run(command).exits(2).stderr;
            assert!(said.contains("eem.toml: a link leads"), "{command}: {said}");
        }
        world.run("check q").exits(1);
    }
}

#[test]
fn a_link_among_loose_files_is_not_followed_out() {
    let world = World::new("");
    world.0.write("loose/a.toml", DAMP);
    world.link("loose/b.toml", "outside/slipped.toml");
    world.link("loose/more", "outside");
    let said = world
        .run("check loose --fix --format short")
        .exits(0)
        .stdout;
    assert_eq!(said.matches("skipped-file").count(), 2, "{said}");
    world.run("fmt loose");
}

#[test]
fn hidden_files_are_not_published() {
    for path in [
        ".git/config",
        ".git/logs/x.md",
        ".env",
        "door.md",
        "a/../.env",
    ] {
        for lines in [
            format!("chapters = [\"{path}\"]"),
            format!("cover = \"{path}\""),
            format!("[release]\nlicense_file = \"{path}\""),
        ] {
            let world = World::new(&lines);
            world.link("p/door.md", "p/.git/config");
            let said = world.run("build p").exits(1).stderr;
            assert!(said.contains("leads to a hidden file"), "{lines}: {said}");
        }
    }
    let world = World::new("");
    world.link("p/theme/extra.css", "p/.env");
    world.run("build p").exits(1);
}

#[test]
fn pictures_and_markdown_may_be_in_a_hidden_folder() {
    let world = World::new("cover = \".art/a.svg\"\nchapters = [\".art/a.md\"]");
    world.0.write("p/.art/a.svg", "<svg>");
    world.0.write("p/.art/a.md", "Mud.");
    let said = world.run("build p").exits(0).stderr;
    assert!(said.contains("hidden-file") && said.contains("1 warning"));
}

#[test]
fn a_missing_file_outside_gives_no_name_away() {
    let world = World::new("cover = \"door/notez.txt\"");
    world.link("p/door", "outside");
    let said = world.run("check p").exits(1).stderr;
    assert!(said.contains("outside the pack") && !said.contains("notes.txt"));
}

#[test]
fn links_that_stay_inside_or_that_the_user_chose_are_followed() {
    let world = World::new("cover = \"art/a.svg\"\n[dependencies]\nbog = { path = \".bog\" }");
    world.0.write("p/pictures/a.svg", "<svg>");
    world
        .0
        .write("bog/eem.toml", MANIFEST.replace("fen", "bog"));
    world.0.write("site/index.html", "");
    fs::rename(world.0.path("p/eem.toml"), world.0.path("p/manifest")).unwrap();
    for (link, target) in [
        ("p/eem.toml", "p/manifest"),
        ("p/art", "p/pictures"),
        ("p/theme", "p/pictures"),
        ("p/.bog", "bog"),
        ("p/dist", "site"),
        ("door", "p"),
    ] {
        world.link(link, target);
    }
    world.run("template extra.css --pack door").exits(0);
    world.run("build door --out door/dist").exits(0);
    assert!(world.0.path("p/pictures/extra.css").is_file());
    assert!(world.0.path("site/fen-images/art/a.svg").is_file());
}

const PLACES: &[&str] = &[
    "eem.toml",
    "fen.toml",
    "notes.txt",
    "build",
    "build/fen.html",
    "build/fen-images",
    "build/roll20",
    "theme",
    "theme/page.md",
    "conditions",
];
const TARGETS: &[&str] = &[
    "",
    "p",
    "p/.git",
    "p/.git/config",
    "outside",
    "outside/notes.txt",
    "outside/slipped.toml",
    "outside/not-yet",
];

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn no_set_of_links_reaches_what_is_guarded(
        places in proptest::sample::subsequence(PLACES, 1..4),
        targets in proptest::collection::vec(proptest::sample::select(TARGETS), 3),
    ) {
        let world = World::new("cover = \"notes.txt\"");
        for (place, target) in places.iter().zip(targets) {
            let is_below_a_link = places.iter().any(|up| place.starts_with(&format!("{up}/")));
            if !is_below_a_link {
                world.link(&format!("p/{place}"), target);
            }
        }
        for command in [
            "check p --fix",
            "build p --to md,html,roll20",
            "template page.md --pack p",
            "new condition Dry --pack p",
        ] {
            prop_assert!(world.run(command).status <= 2);
        }
    }
}
