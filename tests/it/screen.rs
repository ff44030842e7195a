//! What the compiler gives the HTML's script, the book's colours, and `srd_text`. What the script
//! does with it all is tested in `tests/external/browser`.

use crate::common::{MANIFEST, Scratch, creature, project};

fn pack(manifest: &str, content: &str) -> Scratch {
    let manifest = format!("{MANIFEST}{manifest}");
    Scratch::with(&[("eem.toml", &manifest), ("fen.toml", content)])
}

fn described(text: &str) -> String {
    creature("Eel", &format!("description = \"{text}\""))
}

/// The text of each element that has this attribute, in the first paragraph of prose.
fn marked(html: &str, attribute: &str) -> Vec<String> {
    let (_, prose) = html.split_once("<div class=\"prose\"").unwrap();
    let (prose, _) = prose.split_once("</p>").unwrap();
    let element = regex::Regex::new(&format!(" {attribute}=[^>]*>([^<]*)<")).unwrap();
    let found = element.captures_iter(prose);
    found.map(|found| found[1].to_owned()).collect()
}

#[test]
fn dice_are_found_as_people_type_them() {
    let text = "Roll d6, 2D8+1, 1d4 + 1d6 - 2, d% or d66; 1d6 – 2 of them flee. Not room D6, \
                add6, 2d20kh1, 1d6*10, 0d6 or `1d6`.";
    assert_eq!(
        marked(&pack("", &described(text)).built("html"), "data-dice"),
        ["d6", "2D8+1", "1d4 + 1d6 - 2", "d%", "d66", "1d6"]
    );
}

#[test]
fn a_level_tag_knows_its_adversary_and_count() {
    let text = "Three Eels (L2-G), a [[Troll]] (L3-B), and Tom's <b> (2xL1-G).";
    let html = pack("", &described(text)).built("html");
    for group in [
        r#"'["adversary-eel",[3,[]],2,"goon"]'"#,
        r#"'["srd--adversary-troll",[1,[]],3,"bruiser"]'"#,
        r#",[2,[]],1,"goon"]'"#,
    ] {
        assert!(html.contains(group), "{group}");
    }
}

#[test]
fn what_is_mentioned_from_the_srd_has_its_numbers() {
    let text = "Two Bandits (L3-B) leave you BLINDED.";
    let markdown = pack("", &described(text)).built("md");
    for numbers in [
        "Courage: Goon (1/L), Bruiser (d6/L), Champion (d12/L)",
        "Champion: Attack +2, Dread 1d10, Actions 2",
        "L3-B: Courage 11 (3d6)",
        "**Blinded** Defense +2",
    ] {
        assert!(markdown.contains(numbers), "{numbers} in {markdown}");
    }
}

#[test]
fn every_condition_of_the_srd_has_numbers() {
    let srd = Scratch::copy_of("content/srd").data_pack();
    let conditions = srd["conditions"].as_array().unwrap().iter();
    let links: String = conditions
        .map(|it| format!("[[{}]] ", it["name"].as_str().unwrap()))
        .collect();
    let markdown = pack("", &described(&links)).built("md");
    let lines = markdown.lines();
    let lines: Vec<_> = lines
        .filter(|line| line.contains("<a id=\"srd--condition"))
        .collect();
    assert_eq!(lines.len(), 18);
    assert!(lines.iter().all(|line| !line.ends_with("**")), "{lines:#?}");
}

#[test]
fn srd_text_prints_what_is_mentioned_in_every_output() {
    let content = described("It leaves you BLEEDING, with a [cleave].");
    let summaries = ["an ally bandages you", "the stated amount of Dread"];
    for (manifest, is_printed) in [("", false), ("srd_text = true", true)] {
        let pack = pack(manifest, &content);
        for target in ["md", "html", "foundry", "obsidian", "homebrewery"] {
            pack.run(&["build", "--to", target, "--out", target])
                .exits(0);
            let files = walkdir::WalkDir::new(pack.path(target)).into_iter();
            let text: String = files
                .filter_map(|file| std::fs::read_to_string(file.unwrap().path()).ok())
                .collect();
            for words in summaries.into_iter().chain(["From the SRD."]) {
                assert_eq!(text.contains(words), is_printed, "{words} in {target}");
            }
            assert!(!text.contains("Getting up costs"), "{target}");
        }
        assert!(!pack.built("json").contains(summaries[0]));
    }
}

#[test]
fn srd_text_is_not_for_sale() {
    let faults = |sale: bool| {
        let manifest = format!(
            "srd_text = true\n[release]\nsale = {sale}\n[lints]\nrelease-notice = \"allow\""
        );
        pack(&manifest, &described("Long.")).faults()
    };
    assert_eq!(faults(true), ["builtin-wording true"]);
    assert_eq!(faults(false), [""; 0]);
}

#[test]
fn init_offers_srd_text_and_says_what_it_is() {
    for (flags, line) in [
        (&[][..], "\n# srd_text = true"),
        (&["--srd-text"], "\nsrd_text = true"),
    ] {
        let folder = Scratch::empty();
        let run = folder.run(&[&["init"], flags].concat()).exits(0);
        assert!(run.stderr.contains("model-written, and may not be sold"));
        assert!(folder.read("eem.toml").contains(line));
        assert_eq!(folder.faults(), [""; 0]);
    }
}

#[test]
fn colours_that_clash_are_reported_and_the_rest_derived() {
    let themed = |colours: &str| pack(&format!("[theme]\n{colours}"), &described("Long."));
    let dark = themed("background = \"#1b1b22\"\ntext = \"#eeeeee\"");
    assert_eq!(dark.faults(), [""; 0]);
    assert!(dark.built("html").contains(":root { --accent: #f0a86e;"));

    let clashing = themed("background = \"#1b1b22\"\ntext = \"#444\"\naccent = \"#8a3b12\"");
    assert_eq!(
        clashing.faults(),
        ["low-contrast \"#444\"", "low-contrast \"#8a3b12\""]
    );
    let message = &clashing.diagnostics()[1]["message"];
    assert!(message.as_str().unwrap().contains("2.2 to 1"), "{message}");
}

#[test]
fn a_copied_search_script_still_gets_its_labels() {
    let pack = pack("", &described("Long."));
    let script = "say(`{{ labels.entries_found shown=${a} total=${b} }}`)";
    pack.write("theme/search.js", script);
    assert!(pack.built("html").contains("say(`${a} of ${b} entries`)"));
}

#[test]
fn the_script_grows_in_step_with_the_book() {
    let ford = std::fs::read_to_string(project("tests/external/browser/pack/ford.toml")).unwrap();
    let (toad, _) = ford.split_once("[[encounter_table]]").unwrap();
    let (toad, damp) = toad.split_at(toad.find("[[condition]]").unwrap());
    let script_bytes = |count: usize| {
        let toads = (0..count).map(|at| toad.replace("Toll Toad", &format!("Toad {at}")));
        let html = pack("", &(toads.collect::<String>() + damp)).built("html");
        html.len() - html.find("<script>").unwrap()
    };
    let each = (script_bytes(60) - script_bytes(10)) / 50;
    assert!(each < 300, "{each} bytes for each adversary");
}
