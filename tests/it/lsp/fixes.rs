use serde_json::json;

use super::editor::Editor;
use crate::common::{Scratch, creature};

const SLIPS: &str = include_str!("../../external/neovim/slips.toml");

#[test]
fn ten_ordinary_slips_get_clean_by_fixes_alone() {
    let mut editor = Editor::new(Scratch::pack(SLIPS));
    assert!(
        editor
            .scratch
            .run(&["check", "--fix"])
            .exits(1)
            .stderr
            .contains("Mended 7 faults in 1 file.")
    );
    editor.type_in("fen.toml", &editor.text("fen.toml"));
    (0..3).for_each(|_| editor.quick_fix("fen.toml"));
    editor.scratch.write("fen.toml", editor.text("fen.toml"));
    editor.scratch.run(&["check", "--deny-warnings"]).exits(0);
}

#[test]
fn the_editor_mends_a_whole_file_as_the_command_does() {
    let mut editor = Editor::new(Scratch::pack(SLIPS));
    editor.type_in("fen.toml", SLIPS);
    let start = json!({ "line": 0, "character": 0 });
    let actions = editor.actions(
        "fen.toml",
        &json!({ "start": start, "end": start }),
        "source.fixAll",
    );
    editor.apply(&actions[0]["edit"]);
    editor.scratch.run(&["check", "--fix"]);
    assert_eq!(editor.text("fen.toml"), editor.scratch.read("fen.toml"));
}

#[test]
fn every_sort_of_guess_leaves_a_clean_file() {
    let others = ["Old \"Tom\" Eel", "Grumbler's Aunt", "Eel"]
        .map(|name| creature(name, ""))
        .concat();
    let mut editor = Editor::new(Scratch::pack(&others));
    let ability =
        |line: &str| format!("[[adversary.ability]]\nname = \"Sulk\"\n{line}\nrows.1-12 = \"a\"");
    for line in [
        "extends = \"Old Tom Ell\"",
        "extends = 'Grumblers Ant'",
        "extends = \"\"\"Bandt\"\"\"",
        "social = \"Fears [[Old Tom Ell]].\"",
        "social = 'Fears [[Grumblers Ant]].'",
        "social = \"Has [cleeve].\"",
        "social = \"A Metle Check.\"",
        "social = \"Loses hit points.\"",
        "social = \"A\\u0007 bell.\"",
        "social = \"Never closed",
        "social = Wants the # 1 spot",
        "social = “Yes” or “no”",
        "social: \"Shy.\"",
        "socail = \"Shy.\"",
        "type = 'creture'",
        "type = \"\"\"creture\"\"\"",
        "id = \"Big Eel\"",
        "size = \"Tiny, Smal\"",
        "size = [\"Tiny\" # or so\n  \"Small\"]",
        "size = [\"Tiny\",, \"Small\"]",
        "descriptors = [\"Aquatik\"]",
        "allow = [\"stat-outlyer\"]\nblock = 9",
        "extends = \"Bandit\"\nwithout = ['Ambsh']",
        "[[adversary.ability]\nname = \"Sulk\"\ntext = \"a\"",
        &ability("check = \"Metle\""),
        &ability("check = 'Metle'"),
        "[[table]]\nname = \"T\"\ndie = \"d4\"\nrows.4-1 = \"a\"",
        "[[item]]\nname = \"Gaff\"\nslots = 1\ntype = \"magnificent\"\ntraits = [\"cleeve\"]",
        "[[conditon]]\nname = \"Damp\"\ndescription = \"Wet.\"",
    ] {
        editor.type_in("a.toml", &creature("Toad", line));
        editor.quick_fix("a.toml");
        assert_eq!(
            editor.faults("a.toml"),
            [""; 0],
            "{line}\n{}",
            editor.text("a.toml")
        );
    }
}
