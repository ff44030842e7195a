//! Exporting into a folder that already holds files.

use crate::common::{MANIFEST, Run, Scratch, creature};

const EEL: &str = "build/obsidian/Adversaries/Eel.md";
const RECORD: &str = "build/obsidian/.eemc-export.json";
const CONDITION: &str = "[[condition]]\nname = \"Damp\"\ndescription = \"Wet.\"\n";

fn export(pack: &Scratch) -> Run {
    pack.run(&["build", "--to", "obsidian"])
}

fn exported() -> Scratch {
    let pack = Scratch::pack(&creature("Eel", ""));
    export(&pack).exits(0);
    pack
}

#[track_caller]
fn assert_refused(pack: &Scratch, cause: &str) {
    let said = pack
        .run(&["build", "--to", "json,foundry,obsidian"])
        .exits(2)
        .stderr;
    assert!(said.contains(cause), "{said}");
    assert!(!pack.path("build/fen.json").exists() && !pack.path("build/foundry").exists());
}

/// Makes the record list Eel's note under another path.
fn record_as(pack: &Scratch, path: &str) {
    pack.write(
        RECORD,
        pack.read(RECORD).replace(
            "\"Adversaries/Eel.md\"",
            &serde_json::json!(path).to_string(),
        ),
    );
}

#[test]
fn files_of_entries_that_are_gone_are_removed_and_others_stay() {
    let pack = exported();
    pack.write("build/obsidian/Mine.md", "My notes.");
    pack.write("fen.toml", CONDITION);
    assert!(
        export(&pack)
            .exits(0)
            .stderr
            .contains("obsidian: removed 2 files")
    );
    assert!(!pack.path("build/obsidian/Adversaries").exists());
    assert_eq!(pack.read("build/obsidian/Mine.md"), "My notes.");
}

#[test]
fn its_own_files_are_brought_up_to_date_or_put_back() {
    let pack = exported();
    pack.write("fen.toml", creature("Eel", "description = \"Long.\""));
    std::fs::remove_file(pack.path("build/obsidian/Fen.md")).unwrap();
    export(&pack).exits(0);
    assert!(pack.read(EEL).contains("Long.") && pack.path("build/obsidian/Fen.md").exists());
}

#[test]
fn a_file_that_it_did_not_write_stops_the_whole_build() {
    let pack = Scratch::pack(&creature("Eel", ""));
    pack.write(EEL, "Mine.");
    assert_refused(&pack, "what eemc did not write (Adversaries/Eel.md)");
    assert_eq!(pack.read(EEL), "Mine.");
}

#[test]
fn an_edited_file_is_neither_replaced_nor_removed() {
    let pack = exported();
    pack.write(EEL, "Edited.");
    assert_refused(&pack, "edited since the last export (Adversaries/Eel.md)");
    pack.write("fen.toml", CONDITION);
    assert!(
        export(&pack)
            .exits(0)
            .stderr
            .contains("no longer makes it: Adversaries/Eel.md.")
    );
    export(&pack).exits(0);
    assert_eq!(pack.read(EEL), "Edited.");
}

#[test]
fn a_lost_record_is_made_again() {
    let pack = exported();
    let record = pack.read(RECORD);
    std::fs::remove_file(pack.path(RECORD)).unwrap();
    export(&pack).exits(0);
    assert_eq!(pack.read(RECORD), record);
}

#[test]
fn another_packs_export_is_left_alone() {
    let pack = exported();
    pack.write("eem.toml", MANIFEST.replace("fen", "bog"));
    assert_refused(&pack, "another pack, `fen`");
}

#[test]
fn a_damaged_record_is_refused() {
    let pack = exported();
    pack.write(RECORD, "<<<<<<< ours");
    assert_refused(&pack, "is damaged");
}

#[test]
fn the_record_cannot_lead_outside_the_folder() {
    for path in [
        "../../Eel.md",
        "Adversaries/../../../Eel.md",
        "..\\..\\Eel.md",
        "ABSOLUTE",
    ] {
        let pack = exported();
        pack.write("Eel.md", pack.read(EEL));
        record_as(
            &pack,
            &path.replace("ABSOLUTE", pack.path("Eel.md").to_str().unwrap()),
        );
        assert_refused(&pack, "is not a path inside that folder");
        assert!(pack.path("Eel.md").exists());
    }
}

#[cfg(unix)]
#[test]
fn links_are_not_followed() {
    let pack = exported();
    std::fs::rename(pack.path("build/obsidian/Adversaries"), pack.path("moved")).unwrap();
    std::os::unix::fs::symlink(pack.path("moved"), pack.path("build/obsidian/Adversaries"))
        .unwrap();
    assert_refused(&pack, "Adversaries/Eel.md");
    pack.write("fen.toml", CONDITION);
    export(&pack).exits(0);
    assert!(pack.path("moved/Eel.md").exists());
}
