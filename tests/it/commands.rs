//! The command line: what it writes, what it refuses, and how it exits.

use std::process::Stdio;

use crate::common::{MANIFEST, Scratch, creature};

#[test]
fn a_new_pack_and_each_new_entry_check_clean() {
    let pack = Scratch::empty();
    pack.run(&["init"]).exits(0);
    assert!(
        pack.read("adversaries.toml")
            .starts_with("#:schema ./schema/source.schema.json\n")
    );
    let schema = pack.run(&["schema", "source"]).json();
    for kind in schema["properties"].as_object().unwrap().keys() {
        pack.run(&["new", kind, &format!("The \"New\" \\ {kind}")])
            .exits(0);
    }
    pack.run(&["new", "table", "Eem"]).exits(0);
    pack.run(&["show", "Eem"]).exits(0);
    assert_eq!(pack.faults(), [""; 0]);
    pack.run(&["build"]).exits(0);
}

#[test]
fn init_and_new_never_overwrite() {
    let pack = Scratch::with(&[
        ("tables.toml", "# mine"),
        ("adversaries/eel.toml", "# mine"),
    ]);
    assert!(
        pack.run(&["init"])
            .exits(0)
            .stderr
            .contains("Kept your tables.toml")
    );
    pack.run(&["init"]).exits(2);
    pack.run(&["new", "adversary", "Eel"]).exits(2);
    assert!(
        pack.run(&["new", "adversary", "toll toad"])
            .exits(2)
            .stderr
            .contains("already has an adversary")
    );
    assert_eq!(
        [pack.read("tables.toml"), pack.read("adversaries/eel.toml")],
        ["# mine"; 2]
    );
}

#[test]
fn a_failed_build_leaves_the_last_one_whole() {
    let pack = Scratch::pack(&creature("Eel", ""));
    let before = pack.built("html");
    pack.write("fen.toml", creature("Pike", "actions = 9"));
    assert!(
        pack.run(&["build"])
            .exits(1)
            .stderr
            .ends_with("Found 1 error, so nothing was written.\n")
    );
    pack.write("fen.toml", creature("Pike", ""));
    std::fs::create_dir(pack.path("build/fen.json")).unwrap();
    pack.run(&["build"]).exits(2);
    assert_eq!(
        (
            pack.read("build/fen.html"),
            std::fs::read_dir(pack.path("build")).unwrap().count()
        ),
        (before, 2)
    );
}

#[test]
fn a_build_never_replaces_a_chapter() {
    let pack = Scratch::with(&[
        ("eem.toml", &format!("{MANIFEST}chapters = [\"fen.md\"]")),
        ("fen.md", "# Mine"),
    ]);
    assert!(
        pack.run(&["build", "--out", "."])
            .exits(2)
            .stderr
            .contains("would replace fen.md")
    );
    assert_eq!(pack.read("fen.md"), "# Mine");
}

#[test]
fn a_pack_is_its_toml_files_less_the_exceptions() {
    let manifest = format!("{MANIFEST}exclude = [\"netlify.toml\", \"drafts\"]");
    let skipped = [
        "netlify.toml",
        "drafts/a.toml",
        ".git/a.toml",
        "._a.toml",
        "build/a.toml",
        "nested/eem.toml",
        "nested/a.toml",
    ];
    let pack = Scratch::with(&[
        ("eem.toml", &manifest),
        ("b/A.TOML", &creature("Pike", "")),
        ("a.toml", &creature("Eel", "")),
    ]);
    skipped.iter().for_each(|name| pack.write(name, "not toml"));
    let data = pack.data_pack();
    assert_eq!(
        [
            &data["adversaries"][0]["name"],
            &data["adversaries"][1]["name"]
        ],
        ["Eel", "Pike"]
    );
    assert!(
        pack.run(&["check", "netlify.toml"])
            .exits(0)
            .stderr
            .contains("was not checked")
    );
    pack.write("c.toml.txt", "");
    assert!(
        pack.run(&["check", "c.toml.txt"])
            .exits(2)
            .stderr
            .contains("end in .toml")
    );
}

#[test]
fn checking_a_file_compiles_its_pack_and_reports_on_the_file() {
    let pack = Scratch::pack(&creature("Eel", "hp = 3"));
    pack.write(
        "sub/more.toml",
        creature("Pike", "description = \"Eats [[Eel]]s.\""),
    );
    pack.run(&["check", "sub/more.toml"]).exits(0);
    let output = pack
        .command(&["check", "--format", "short"])
        .current_dir(pack.path("sub"))
        .output()
        .unwrap();
    assert!(
        output
            .stdout
            .starts_with(b"../fen.toml:9:1: error[unknown-key]: ")
    );
}

#[test]
fn wrong_usage_and_unreadable_paths_exit_with_2() {
    let nowhere = Scratch::empty();
    let calls: [(&[&str], &str); 6] = [
        (&["check"], "eemc init"),
        (&["check", "gone.toml"], "cannot read"),
        (&["build", "--to", "docx"], "possible values"),
        (&["show", "Trol"], "Did you mean `Troll`?"),
        (
            &["show", "Dragon", "--as", "L1-G"],
            "Levels 5–10, as a Champion",
        ),
        (&["explain", "table-gaps"], "Did you mean `table-gap`?"),
    ];
    for (arguments, said) in calls {
        assert!(
            nowhere.run(arguments).exits(2).stderr.contains(said),
            "{arguments:?}"
        );
    }
}

#[test]
fn show_as_applies_the_classs_abilities() {
    let bandit = |tag| {
        Scratch::empty()
            .run(&["show", "bandit", "--as", tag, "--format", "json"])
            .json()
    };
    let stats = |tag| {
        (
            bandit(tag)["dread"].clone(),
            bandit(tag)["abilities"].as_array().unwrap().len(),
        )
    };
    assert_eq!(
        [stats("L3-B"), stats("L3-C")],
        [("1d6".into(), 2), ("1d10".into(), 3)]
    );
}

#[test]
fn colour_follows_the_environment() {
    let pack = Scratch::pack("nonsense");
    let is_coloured = |variables: &[&str]| {
        pack.command(&["check"])
            .envs(variables.iter().map(|name| (name, "1")))
            .output()
            .unwrap()
            .stderr
            .contains(&0x1b)
    };
    assert_eq!(
        [
            &[][..],
            &["CLICOLOR_FORCE"],
            &["CLICOLOR_FORCE", "NO_COLOR"]
        ]
        .map(is_coloured),
        [false, true, false]
    );
}

#[test]
fn a_closed_pipe_is_no_failure() {
    for arguments in [["schema", "source"], ["completions", "bash"]] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = Scratch::empty()
            .command(&arguments)
            .stdout(writer)
            .stderr(Stdio::piped())
            .output()
            .unwrap();
        assert_eq!((output.status.code(), output.stderr.len()), (Some(0), 0));
    }
}

#[test]
fn every_command_has_an_example_in_its_help() {
    let nowhere = Scratch::empty();
    let help = nowhere.run(&["--help"]).stdout;
    let listed = help
        .split("Commands:\n")
        .nth(1)
        .unwrap()
        .split("\n\n")
        .next()
        .unwrap()
        .lines();
    let commands = listed
        .filter(|line| !line.starts_with("   "))
        .filter_map(|line| line.split_whitespace().next());
    for command in commands.filter(|command| *command != "help") {
        assert!(
            nowhere
                .run(&[command, "--help"])
                .exits(0)
                .stdout
                .contains(&format!(" eemc {command}")),
            "{command}"
        );
        assert!(
            nowhere.run(&[command, "--help"]).stdout.contains("Example"),
            "{command}"
        );
    }
}

#[cfg(not(feature = "pdf"))]
#[test]
fn without_the_feature_a_pdf_says_how_to_get_it() {
    assert!(
        Scratch::pack("")
            .run(&["build", "--to", "pdf"])
            .exits(2)
            .stderr
            .contains("--features pdf")
    );
}
