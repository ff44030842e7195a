//! The players' edition, and the warning of what it would give away.

mod nothing_leaks;

use crate::common::{MANIFEST, Scratch};

fn pack(content: &str, intro: &str) -> Scratch {
    let chapters = "chapters = [\"intro.md\", { path = \"truth.md\", gm_only = true }]";
    Scratch::with(&[
        ("eem.toml", &format!("{MANIFEST}{chapters}\n")),
        ("fen.toml", content),
        ("intro.md", intro),
        (
            "truth.md",
            "# The Truth\n\n## Who\n\nThe cat took the [[Ring]].",
        ),
    ])
}

const RING: &str = "[[item]]\nname = \"Ring\"\nslots = 0\ngm_only = true\n";
const MILL: &str = "[[location]]\nname = \"Mill\"\n[[location.area]]\nname = \"Loft\"\n";

fn build(pack: &Scratch, more: &[&str]) -> String {
    pack.run(&[&["build"], more].concat()).exits(0).stderr
}

#[test]
fn links_to_what_is_left_out_become_words_and_embeds_go() {
    let pack = pack(
        &format!("{RING}{MILL}"),
        "# Intro\n\n> [!secret] Cat\n> It is here.[^a]\n\n[[Bandit]]s (L1-G) in the [[Mill#Loft]] \
         want a [[Ring|*prize*]].[^b] See [why](truth.md#who), [that](#cat) and [this](#intro).\n\n\
         ![[Ring]]\n\n- > [!secret] Hush\n\n[^a]: Asleep.\n\n[^b]: Gold.",
    );
    let said = build(&pack, &["--edition", "players", "--to", "json"]);
    assert!(said.contains("Entries in the players' edition: 0 of 2. Chapters: 1 of 2."));

    let data: serde_json::Value =
        serde_json::from_str(&pack.read("build/fen-players.json")).unwrap();
    assert_eq!(
        data["chapters"][0]["text"],
        "Bandits (L1-G) in the Loft want a \\*prize\\*.[^1] See why, that and [this](#intro).\n\n\
         [^1]: Gold."
    );
}

#[test]
fn only_what_players_can_read_may_leak() {
    let pack = pack(
        &format!(
            "{RING}{MILL}text = \"[[Ring]]\"\n\
             [[item]]\nname = \"Box\"\ntype = \"magic\"\nslots = 1\ncurse = \"[[Ring]]\"\n\
             description = \"[[Mill]], [[Ring|a band]]\\n\\n> [!secret] [[Ring]]\"\n\
             [[npc]]\nname = \"Bo\"\nknows = [\"[[Ring]]\"]\nsecret = \"[[Ring]]\"\n\
             wants = \"[[The Truth#Who]]\"\n\
             [[npc]]\nname = \"Al\"\nwants = \"[[Ring]]\"\nallow = [\"secret-leak\"]\n"
        ),
        "![[Ring]]\n\n> [!secret]\n> [[Ring]]\n\nThe [[ring]], and [why](truth.md).",
    );
    assert_eq!(
        pack.faults(),
        [
            "secret-leak [[Ring|a band]]",
            "secret-leak [[The Truth#Who]]",
            "secret-leak [[ring]]",
            "secret-leak why"
        ]
    );
}

#[test]
fn the_full_book_marks_the_gms_chapter() {
    let pack = pack(RING, "# Intro");
    let mark = "## The Truth\n\n> **This chapter is for the GM only.**";
    assert!(pack.built("md").contains(mark));
    assert_eq!(pack.data_pack()["chapters"][1]["gm_only"], true);
}

#[test]
fn both_editions_stand_in_one_folder() {
    let pack = pack(RING, "![](a.svg)\n\n> [!secret]\n> ![](b.svg)");
    for name in ["a.svg", "b.svg"] {
        pack.write(name, "<svg xmlns='http://www.w3.org/2000/svg'/>");
    }
    for out in ["build", "site"] {
        for edition in ["full", "players", "full"] {
            let said = build(
                &pack,
                &["--to", "md,foundry", "--out", out, "--edition", edition],
            );
            assert!(!said.contains("emoved"), "{said}");
        }
        for (path, is_there) in [
            ("fen.md", true),
            ("fen-images/b.svg", true),
            ("foundry/fen.zip", true),
            ("fen-players.md", true),
            ("fen-players-images/a.svg", true),
            ("fen-players-images/b.svg", false),
            ("foundry-players/fen-players.zip", true),
        ] {
            assert_eq!(pack.path(out).join(path).exists(), is_there, "{path}");
        }
    }

    // A picture that becomes a secret is taken back.
    pack.write("intro.md", "> [!secret]\n> ![](a.svg)");
    for out in ["build", "site"] {
        build(&pack, &["--to", "md", "--out", out, "--edition", "players"]);
        assert!(!pack.path(out).join("fen-players-images/a.svg").exists());
    }
}

fn players_data(content: &str) -> serde_json::Value {
    let pack = pack(&format!("{RING}{content}"), "Wet.");
    build(&pack, &["--edition", "players", "--to", "json"]);
    serde_json::from_str(&pack.read("build/fen-players.json")).unwrap()
}

#[test]
fn a_secret_exit_is_one_from_both_sides() {
    let data = players_data(
        r#"[[location]]
        name = "Mill"
        gm_only = false
        area = [
          { name = "A", exits = [{ to = "B", gm_only = true }, { to = "C", gm_only = true }, "C"] },
          { name = "B", exits = ["A", "C"] },
          { name = "C", exits = ["A"] },
        ]"#,
    );
    let areas = data["locations"][0]["areas"].as_array().unwrap();
    let ends = |area: &serde_json::Value| -> String {
        let exits = area["exits"].as_array().unwrap().iter();
        let last_letter = |exit: &serde_json::Value| exit["to"].as_str()?.chars().last();
        exits.filter_map(last_letter).collect()
    };
    assert_eq!(areas.iter().map(ends).collect::<Vec<_>>(), ["c", "c", "a"]);
}

#[test]
fn a_hex_with_nothing_for_players_is_not_marked() {
    let data = players_data(&format!(
        r#"{MILL}
        [[npc]]
        name = "Bo"
        home = "Fen#0501"
        [[hex_map]]
        name = "Fen"
        grid = "....."
        legend = {{ "." = "plains" }}
        hex = [
          {{ at = "0101", text = "An ambush." }},
          {{ at = "0201", location = "Mill" }},
          {{ at = "0301", name = "Stump" }},
          {{ at = "0401", symbol = "tower" }},
          {{ at = "0501", text = "A hut." }},
        ]"#
    ));
    let hexes = data["hex_maps"][0]["hexes"].as_array().unwrap();
    let numbers: Vec<_> = hexes
        .iter()
        .map(|hex| hex["at"].as_str().unwrap())
        .collect();
    assert_eq!(numbers, ["0301", "0401", "0501"]);
}
